"""Finding the table in a grid: its header and data, among titles, comments and empty columns."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice

from lmgui.core.outcome import InputError
from lmgui.core.text import Text, shortened, subscript
from lmgui.data.tables.cells import is_number, lacks_number
from lmgui.data.tables.columns import Column
from lmgui.data.tables.delimited import COMMENT_MARKS
from lmgui.data.tables.grid import Grid, Row
from lmgui.data.tables.writing import unguarded

SAMPLE_ROWS = 100
MOST_HEADINGS = 1000
INDEX_NAMES = ("", "#", "Unnamed: 0")
INDEX_LEFT_OUT = Text("The first column only labels the rows, so it was left out.")
ONE_COLUMN = Text(
    "The table needs two columns, an input and a target. "
    "Part them with commas, semicolons, tabs or spaces."
)

_RULE = re.compile(r"[-=:+_]{3,}|```\w*|[,;|]+")
_BOTCHED_NUMBER = re.compile(r"[-+.,\s]*\d[-+.,\s\d]*")
_UNIT = re.compile(r"[(\[].*[)\]]")


def find_columns(grid: Grid, has_labels: bool = False) -> tuple[list[Column], list[Text]]:
    """The columns that hold data, and notes on whatever else was there."""
    rows = [row for row in grid.rows if not all(map(_RULE.fullmatch, filter(None, row.cells)))]
    if not rows:
        raise InputError(Text("The table is empty."))
    body = _Body(rows, grid.aligned)
    header, data, notes = _split(rows, body)
    if not data:
        raise InputError(Text("The table has a heading, but no rows of data."))
    names = header.cells if header else []
    width = body.width
    if header:
        width = max(_extent(names), width if len(names) >= width else 0)
    table = [_fitted(row, width, grid.aligned) for row in data]
    names = [" ".join(unguarded(name).split()) for name in names] + [""] * width
    found = [(names[k], [cells[k] for cells in table]) for k in range(width)]

    if empty := [name for name, cells in found if name and not any(cells)]:
        message = Text("Columns with no values were left out: {names}.")
        notes.append(message.filled(names=", ".join(empty)))
    found = [(name, cells) for name, cells in found if any(cells)]
    if header and len(found) > 2 - has_labels and _is_index(*found[0]):
        notes.append(INDEX_LEFT_OUT)
        del found[0]
    lines = [row.line for row in data]
    named = zip(unique_names([name for name, _ in found], has_labels), found, strict=True)
    columns = [Column(name, cells, lines) for name, (_, cells) in named]
    # One column of numbers is a table once it has a file of labels.
    if not columns or not (columns[1:] or columns[0].is_numeric):
        raise InputError(ONE_COLUMN)
    if not found[-1][0] and (name := "x" + subscript(len(found))) not in names:
        columns[-1].input_name = name
    return columns, notes


class _Body:
    """What the rows of data look like, judged from the first ones that hold a number."""

    def __init__(self, rows: Sequence[Row], aligned: bool) -> None:
        top = [row.cells for row in rows[:MOST_HEADINGS]]
        numbered = list(islice((c for c in top if any(map(is_number, c))), SAMPLE_ROWS))
        self.sample = [cells for cells in numbered if not _is_marked(cells)] or numbered
        self.aligned = aligned
        extents = Counter(map(_extent, self.sample))
        self.width = extents.most_common(1)[0][0] if extents else max(map(_extent, top))
        self.numeric: set[int] = set()
        for k in range(self.width):
            votes = [is_number(cell) for cell in self.column(k) if not lacks_number(cell)]
            if votes and 2 * sum(votes) >= len(votes):
                self.numeric.add(k)
        self.words = {word for c in self.sample if self.is_sound(c) for word in self._labels(c)}

    def column(self, k: int) -> list[str]:
        return [cells[k] for cells in self.sample if k < len(cells)]

    def _amounts(self, cells: list[str]) -> list[str]:
        """The cells that stand where numbers should."""
        return [c for k, c in enumerate(cells) if k in self.numeric and not lacks_number(c)]

    def _labels(self, cells: list[str]) -> set[tuple[int, str]]:
        return {(k, cell) for k, cell in enumerate(cells) if cell and k not in self.numeric}

    def is_sound(self, cells: list[str]) -> bool:
        """Data beyond doubt."""
        amounts = self._amounts(cells)
        return _extent(cells) >= self.width and bool(amounts) and all(map(is_number, amounts))

    def may_be_data(self, cells: list[str]) -> bool:
        """Data, perhaps with a slip or a gap in it."""
        amounts = self._amounts(cells)
        if any(is_number(cell) or _BOTCHED_NUMBER.fullmatch(cell) for cell in amounts):
            return True
        return len(amounts) < 2 and not self.words.isdisjoint(self._labels(cells))

    def may_be_names(self, cells: list[str]) -> bool:
        """Names, perhaps with years among them."""
        amounts = self._amounts(cells)
        words = [c for c in amounts if not is_number(c) and not _BOTCHED_NUMBER.fullmatch(c)]
        if len(words) == len(amounts):
            return bool(words) or not self.may_be_data(cells)
        whole = all(cell in words or cell.isdecimal() for cell in amounts)
        return bool(words) and whole and self.words.isdisjoint(self._labels(cells))

    def is_numbering(self, cells: list[str]) -> bool:
        """The header 0, 1, 2 that pandas writes for columns with no names."""
        amounts = self._amounts(cells)
        if len(amounts) < 2 or self.width < 3 or amounts != list(map(str, range(len(amounts)))):
            return False
        if not cells[0] and 0 in self.numeric:
            return all(map(str.isdecimal, self.column(0)[1:]))
        below = [cell for row in self.sample[1:] for cell in row[:2]]
        return bool(below) and all("." in cell for cell in below)

    def fits(self, cells: list[str]) -> bool:
        return _extent(cells) <= self.width <= len(cells)


def _split(rows: list[Row], body: _Body) -> tuple[Row | None, list[Row], list[Text]]:
    """The header, the rows of data, and notes on the lines that were skipped."""
    comments = {r.line: r for r in rows if _is_marked(r.cells) and not body.is_sound(r.cells)}
    rows = [row for row in rows if row.line not in comments]
    sound = (n for n, row in enumerate(rows[:MOST_HEADINGS]) if body.is_sound(row.cells))
    after_full_row = (n for n, row in enumerate(rows, 1) if _extent(row.cells) >= body.width)
    start = next(chain(sound, after_full_row), 0)
    if rows[start:] and body.is_numbering(rows[start].cells):
        start += 1
        header: Row | None = rows[start - 1]
    else:
        header = _header(rows[:start], body, rows[start].line if rows[start:] else 0)

    notes = []
    if header and body.may_be_data(header.cells):
        notes.append(Text("Line {line} was taken as the names of the columns.", line=header.line))
    doubtful = [row for row in rows[:start] if not header or row.line > header.line]
    data = [row for row in doubtful if body.may_be_data(row.cells)]
    if not header:  # a short row of words with a number in it is a title
        data = [r for r in data if _extent(r.cells) >= body.width or not body.may_be_names(r.cells)]
    used = {row.line for row in data} | {header.line if header else 0}
    if skipped := [str(row.line) for row in rows[:start] if row.line not in used]:
        message = Text("Lines above the data were skipped as headings: {lines}.")
        notes.append(message.filled(lines=shortened(", ".join(skipped))))
    # Files that were joined together repeat their header.
    data += [row for row in rows[start:] if not header or row.cells != header.cells]
    if data and not header:
        header = _commented_header(comments.get(data[0].line - 1), body)
    return header, data, notes


def _header(above: list[Row], body: _Body, first_data_line: int) -> Row | None:
    def rank(row: Row) -> tuple[bool, bool, int, int]:
        names = {c for c in row.cells if not lacks_number(c) and not _UNIT.fullmatch(c)}
        full = body.fits(row.cells) or (not body.aligned and len(row.cells) > body.width)
        return full, not body.may_be_data(row.cells), len(names), row.line

    least = min(2, body.width)
    named = [r for r in above if sum(map(bool, r.cells)) >= least and body.may_be_names(r.cells)]
    if not named:
        return None
    best = max(named, key=rank)
    if rank(best)[0]:
        return best
    best = named[-1]
    labels = body.column(0)
    counted = 0 not in body.numeric or labels == [str(n + 1) for n in range(len(labels))]
    if body.may_be_data(best.cells):
        return None
    if len(best.cells) == body.width - 1 and counted and len(set(labels)) == len(labels):
        return Row(best.line, ["", *best.cells])  # R gives its row names no heading
    # A short header right above the data is no title: the rows have cells too many.
    return best if not body.aligned and best.line + 1 == first_data_line else None


def _commented_header(comment: Row | None, body: _Body) -> Row | None:
    """NumPy writes its header as a comment."""
    if comment is None:
        return None
    cells = [comment.cells[0].lstrip("#%/ "), *comment.cells[1:]]
    if body.aligned and not cells[0]:
        del cells[0]
    is_header = body.fits(cells) and not body.may_be_data(cells)
    return Row(comment.line, cells) if is_header else None


def _is_marked(cells: list[str]) -> bool:
    return cells[0].startswith(COMMENT_MARKS) and not lacks_number(cells[0])


def _extent(cells: list[str]) -> int:
    """The number of cells up to the last one that is filled."""
    return next((k for k in range(len(cells), 0, -1) if cells[k - 1]), 0)


def _fitted(row: Row, width: int, aligned: bool) -> list[str]:
    if len(row.cells) < width:
        # Between spaces, there is no telling which cell is the missing one.
        return [""] * width if aligned else row.cells + [""] * (width - len(row.cells))
    if any(row.cells[width:]):
        extra = next(k for k in range(width, len(row.cells)) if row.cells[k])
        message = Text(
            "Line {line} has {count} cells, but the table has {width} columns: “{cell}” in column "
            "{column} is extra. A decimal comma, or a separator inside a name, needs quotes."
        )
        message = message.filled(line=row.line, count=_extent(row.cells), width=width)
        raise InputError(message.filled(cell=shortened(row.cells[extra]), column=extra + 1))
    return row.cells


def _is_index(name: str, cells: list[str]) -> bool:
    if name not in INDEX_NAMES:
        return False
    if all(map(str.isdecimal, filter(None, cells))):
        return 2 * len(set(cells)) >= len(cells)
    return len(set(cells)) == len(cells) and not any(map(is_number, cells))


def unique_names(names: list[str], has_labels: bool = False) -> list[str]:
    """A name for every column, and no name twice."""
    unique: dict[str, None] = {}
    for k, given in enumerate(names, 1):
        name = given or ("t" if k == len(names) and not has_labels else "x" + subscript(k))
        while name in unique:
            name = f"{name} ({k})"
        unique[name] = None
    return list(unique)
