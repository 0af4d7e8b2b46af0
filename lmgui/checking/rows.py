"""A student's trace as it arrives, from text or from Python: a table of numbers."""

import re
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from typing import Any

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.outcome import InputError
from lmgui.core.samples import column_names
from lmgui.core.text import Text
from lmgui.data.tables.columns import Column
from lmgui.data.tables.delimited import read_delimited, split_lines
from lmgui.data.tables.grid import MOST_BYTES, TOO_LARGE, check_size
from lmgui.data.tables.layout import ONE_COLUMN, find_columns

BY_HAND = 60  # rows; a longer trace was written by a program
EXACT = 17  # decimal places
EMPTY = Text("The trace is empty. It needs a row of numbers for each step.")

# What `print` puts around numbers in Python and R.
_WRAPPING = re.compile(
    r"^ *\[\d+,?\](?= +[-\d])|,? ?(?:dtype|grad_fn|requires_grad)=[\w.<>]+"
    r"|(?:np\.\w+|array|matrix|tensor)(?=\()|[][()（）]",
    re.MULTILINE,
)
_ACCOUNTANTS_MINUS = re.compile(r"(?<!\w)\((\d[\d.]*)\)")
_FRACTION = re.compile(r"([-+−]?\d{1,9}) ?/ ?([1-9]\d{0,8})")
_NOT_FINITE = re.compile(r"[-+−]?(nan|na|inf|infinity|∞)|#num!|#div/0!", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Rows:
    values: Array  # a row for each step
    names: Sequence[str]  # of the columns; "" where there is none
    places: Array | None = None  # written after the point, which 0.200 shows and 0.2 does not
    cells: Sequence[Sequence[str]] = ()  # as written, a column at a time
    # Why a column cannot be read. That matters only if it holds a weight.
    faults: Mapping[int, InputError] = field(default_factory=dict)


def parse_rows(text: str) -> Rows:
    if len(text) > MOST_BYTES:
        raise InputError(TOO_LARGE)
    if not text.strip():
        raise InputError(EMPTY)
    lines = _labels_as_header(split_lines(_unwrapped(text)))
    grid = read_delimited(lines)
    try:
        columns, _ = find_columns(grid)
    except InputError as error:
        if error.message is not ONE_COLUMN:
            raise
        raise InputError(Text("The trace holds no rows of numbers.")) from None
    values, faults = np.full((len(columns[0].cells), len(columns)), np.nan), {}
    for k, column in enumerate(columns):
        try:
            values[:, k] = _numbers(column, columns, grid.decimal)
        except InputError as error:
            faults[k] = error
    written = {cell for row in grid.rows[:BY_HAND] for cell in row.cells}
    names = [column.name if column.name in written else "" for column in columns]
    places = None
    if len(values) <= BY_HAND:
        places = np.array([[_places(cell) for cell in column.cells] for column in columns]).T
    return Rows(values, names, places, [column.cells for column in columns], faults)


def _unwrapped(text: str) -> str:
    if "/" in text:
        text = _FRACTION.sub(lambda m: repr(int(m[1].replace("−", "-")) / int(m[2])), text)
    text = _ACCOUNTANTS_MINUS.sub(r"-\1", text) if "(" in text else text
    if not any(bracket in text for bracket in "[(（"):
        return text
    # NumPy breaks a long row, and prints a column vector, on several lines.
    joined, depth = [], 0
    for line in text.splitlines():
        depth = max(depth + line.count("[") - line.count("]"), 0)
        joined.append(line + (" " if depth else "\n"))
    whole = "".join(joined)
    if whole.strip().count("\n") == 0:  # one list of rows
        whole = re.sub(r"[])]+,?\s*(?=[\[(]|array)", "\n", text.replace("\n", " "))
    plain = _WRAPPING.sub(" ", whole)
    return re.sub(r"(?<=[\d.]) *, +| +, *", " ", plain) if "." in plain or ", " in plain else plain


def _labels_as_header(lines: list[str]) -> list[str]:
    """Lines such as `step 3: w = 0.5 1.2, b = 0.1`, as a table."""
    filled = [line for line in lines if line.strip()]
    if not all(re.search(r"[^\W\d]\w* *[=:：] *[-+−.\d]", line) for line in filled[:3]):
        return lines

    def parts(line: str) -> list[tuple[str, list[str]]]:
        pieces = re.split(r"(?<![\w.])(?!nan|inf)([^\W\d]\w*)", line, flags=re.IGNORECASE)
        named = zip(pieces[1::2], pieces[2::2], strict=True)
        return [(name, re.findall(r"[^\s,;:=：|]+", rest)) for name, rest in named]

    header = _names_of(parts(filled[0] if filled else ""))
    rows = ([cell for _, cells in parts(line) for cell in cells] for line in filled)
    return ["\t".join(cells) for cells in (header, *rows)]


def _names_of(parts: Iterable[tuple[str, Sized]]) -> list[str]:
    """One for each column. A part with several numbers gives w1, w2 and so on."""
    return [
        name if len(part) == 1 or not name else f"{name}{k}"
        for name, part in parts
        for k in range(1, len(part) + 1)
    ]


def _numbers(column: Column, neighbours: Sequence[Column], decimal: str) -> Array:
    values, kept = np.full(len(column.cells), np.nan), np.isfinite(column.rough_values)
    for n in np.flatnonzero(~kept).tolist():
        if not column.cells[n]:
            message = Text("Line {line} of the trace lacks a number.", line=column.lines[n])
            raise InputError(message)
        kept[n] = not (_NOT_FINITE.fullmatch(column.cells[n]) or np.isinf(column.rough_values[n]))
    values[kept] = column.numbers(kept, neighbours, decimal)[0]
    return values


def _places(cell: str) -> int:
    """A program writes 0.0 for 0 and 3.0 for 3, so those show no places."""
    try:
        exponent = Decimal(cell.replace(",", ".").replace("−", "-")).as_tuple().exponent
    except InvalidOperation:
        return 0
    return min(-exponent, EXACT) if isinstance(exponent, int) and exponent < -1 else 0


def rows_of(history: Any) -> Rows:
    """From what students keep: arrays, column vectors, (w, b) pairs, dicts or a data frame."""
    if isinstance(history, Mapping):  # a list for each name
        history = [dict(zip(history, row, strict=False)) for row in zip(*history.values())]  # noqa: B905
    names: Sequence[str] = column_names(history)
    if hasattr(history, "columns"):
        history = history.to_numpy()
    if not isinstance(history, Iterable) or getattr(history, "ndim", 1) == 0:
        message = Text("The trace must be a list with a row for each step, not {kind}.")
        raise InputError(message.filled(kind=type(history).__name__))
    rows: list[Array] = []
    for n, row in enumerate(history):
        try:
            parts = _parts(row)
        except (TypeError, ValueError, OverflowError):
            message = Text("Row {row} of the trace holds something that is not a number.", row=n)
            raise InputError(message) from None
        rows.append(np.concatenate([[], *parts.values()]))
        check_size(len(rows), len(rows[0]))
        if len(rows[-1]) != len(rows[0]):
            message = Text("Row {row} of the trace has {count} numbers, but row 0 has {first}.")
            raise InputError(message.filled(row=n, count=len(rows[-1]), first=len(rows[0])))
        names = names or _names_of(parts.items())
    if not rows or not len(rows[0]):
        raise InputError(EMPTY)
    return Rows(np.array(rows), names)


def _parts(row: Any) -> dict[str, Array]:
    if isinstance(row, Mapping):
        return {str(name): _flat(part) for name, part in row.items()}
    if isinstance(row, tuple | list) and len(row) == 2:
        first, second = map(_flat, row)
        if len(first) > 1 == len(second) or len(first) == 1 < len(second):
            return {"w": first, "b": second} if len(first) > 1 else {"b": first, "w": second}
    return {"": _flat(row)}


def _flat(value: Any) -> Array:
    if isinstance(value, tuple | list) and not all(isinstance(x, int | float) for x in value):
        return np.concatenate([_flat(part) for part in value])
    if value is None:
        raise TypeError
    return np.asarray(value.tolist() if hasattr(value, "detach") else value, float).ravel()
