"""Draws the model card: its open part in the window, or all of it in columns on a page."""

import re
from collections.abc import Callable, Container
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from lmgui.core.figure import Figure
from lmgui.core.marks import Ink
from lmgui.core.model_card import DERIVATION
from lmgui.qt.paint.figure import paint_figure
from lmgui.qt.paint.formulas import formula
from lmgui.qt.paint.lettering import SHRINKS, paragraph
from lmgui.qt.paint.matrix import Grid
from lmgui.qt.paint.spots import Maths, Piece, Words
from lmgui.qt.theme import Theme
from lmgui.views.card import Matrix
from lmgui.views.model_card import Cells, Entry, ModelCard

WORDS, SMALL, EQUATION, RULE = 13, 12, 15, 15.5  # type sizes
INSET, COLUMN, GUTTER, GAP = 150, 340, 26, 9
LONG = 70  # characters of an equation, beyond which it is not set large
LEADING = 1.15  # of a table's rows
EARLIER = 0.7  # the opacity of the lines that have been passed


def _unbroken(line: str) -> str:
    """So that a line breaks before an operator, and not inside a short vector or a name."""
    short = r"\([^()]{1,26}\)|\[[^\[\]]{1,26}\]"
    line = re.sub(short, lambda match: match[0].replace(" ", "\xa0"), line)
    return re.sub(r"(?<= [=+−×/·]) | (?=[×·] )", "\xa0", line)


class Block:
    """Laid out once, from the top down, and then drawn wherever it is wanted."""

    def __init__(self, theme: Theme, width: float, ready: Container[str]) -> None:
        self._theme, self._width, self._ready = theme, width, ready
        self.height = 0.0
        self._drawing: list[Callable[[QPainter], None]] = []
        self.pieces: list[Piece] = []

    def draw(self, painter: QPainter, left: float, top: float, opacity: float = 1.0) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(left, top)
        painter.setOpacity(opacity)
        for draw in self._drawing:
            draw(painter)
        painter.restore()

    def entry(self, entry: Entry, title: str = "", in_brief: bool = False) -> "Block":
        self.text(title, SMALL if in_brief else WORDS, "ink" if in_brief else "accent", 2)
        if not in_brief:
            self.text(entry.sentence, WORDS, "muted" if entry.facts else "ink", 3)
        self.rules(entry.rules, RULE * (0.85 if in_brief else 1))
        if in_brief:
            return self
        for line in entry.working:
            self.text(_unbroken(line), WORDS, gap=4)
        for name, cells in entry.matrices:
            self.matrix(Matrix(name, cells))
        for fact in entry.facts:
            self.text(str(fact.label), SMALL, "muted", 6)
            is_large = fact.is_main and len(fact.text) < LONG
            self.text(_unbroken(fact.text), EQUATION if is_large else WORDS, gap=1)
        self.text(entry.table_title, SMALL, "muted", 6)
        if entry.table:
            self.table(entry.table)
        if entry.inset:
            self.inset(entry.inset)
        return self

    def text(self, words: str, size: float, ink: Ink = "ink", gap: int = 0) -> None:
        if words:
            top = self.height + self._theme.px(gap)
            self.height = top + self._write(words, size, ink, QPointF(0, top), self._width)

    def rules(self, rules: tuple[str, ...], size: float) -> None:
        """One that goes on with an operator joins the one before, if there is room."""
        theme, rows = self._theme, list[list[str]]()
        size *= theme.scale
        set_out = {r: f for r in rules if r in self._ready and (f := formula(r, theme.ink))}
        for rule in set_out:
            taken = sum(set_out[each].width + 0.3 for each in rows[-1]) if rows else 0
            if rows and rule[0] in "+-=" and (taken + set_out[rule].width) * size <= self._width:
                rows[-1].append(rule)
            else:
                rows.append([rule])
        for row in rows:
            parts, left = [set_out[rule] for rule in row], size * (row[0][0] in "+-=")
            fitted = min(size, (self._width - left) / sum(part.width for part in parts))
            baseline = self.height + theme.px(5) + fitted * max(part.ascent for part in parts)
            for rule, part in zip(row, parts, strict=True):
                top = baseline - fitted * part.ascent
                self.pieces.append(Maths(rule, fitted, QPointF(left, top)))
                self._drawing.append(partial(part.draw, left=left, top=top, size=fitted))
                left += fitted * (part.width + 0.3)
                self.height = max(self.height, top + fitted * part.height + theme.px(1))

    def matrix(self, matrix: Matrix) -> None:
        grid, top = Grid(matrix, self._theme, self._width), self.height + self._theme.px(5)
        self._write(f"{matrix.name} =", grid.size, "ink", QPointF(0, top + grid.name_top), 1e4)
        self._drawing.append(partial(grid.draw, left=0, top=top))
        self.height = top + grid.height

    def table(self, cells: Cells) -> None:
        """Its first row names the columns, and has a line under it."""
        theme = self._theme
        for shrink in SHRINKS:
            size = (SMALL + 0.5) * shrink
            advance = theme.metrics(size).horizontalAdvance
            gap = advance("    ")
            widths = [max(map(advance, column)) + gap for column in zip(*cells, strict=True)]
            if sum(widths) + gap <= self._width:
                break
        top, line = self.height + theme.px(2), theme.metrics(size).height() * LEADING
        self.height = top + line * len(cells)
        for k, row in enumerate(cells):
            right = -gap / 2
            for width, cell in zip(widths, row, strict=True):
                right += width
                corner = QPointF(right - advance(cell), top + k * line)
                self._write(cell, size, "ink" if k else "muted", corner, 1e4)

        def underline(painter: QPainter) -> None:
            painter.setPen(QPen(theme.colour("faint"), theme.scale))
            painter.drawPolyline([QPointF(0, top + line), QPointF(sum(widths), top + line)])

        self._drawing.append(underline)

    def inset(self, figure: Figure) -> None:
        rect = QRectF(0, round(self.height) + self._theme.px(3), self._width, self._theme.px(INSET))
        self._drawing.append(lambda painter: paint_figure(painter, figure, rect, self._theme))
        self.height = rect.bottom()

    def _write(self, words: str, size: float, ink: Ink, corner: QPointF, width: float) -> float:
        layout, height = paragraph(words, self._theme, size, width)

        def draw(painter: QPainter) -> None:
            painter.setPen(self._theme.colour(ink))
            layout.draw(painter, corner)

        self._drawing.append(draw)
        self.pieces.append(Words(words, layout, corner))
        return height


def blocks_of(
    card: ModelCard, theme: Theme, width: float, ready: Container[str], is_whole: bool = False
) -> list[Block]:
    """One for each entry. Unless the card is whole, all but the last are in brief."""
    blocks, count = [], 0
    for entry in card.entries:
        block, is_last = Block(theme, width, ready), entry is card.entries[-1]
        count += entry.part == DERIVATION
        if (entry is card.entries[0]) if is_whole else is_last:
            for note in card.notes:
                block.text(note, SMALL, "muted", 2)
        title = f"{count}. {entry.title}" if entry.part == DERIVATION else entry.title * is_whole
        blocks.append(block.entry(entry, title, in_brief=not (is_whole or is_last)))
    return blocks


def paint_open_part(painter: QPainter, card: ModelCard, rect: QRectF, theme: Theme) -> None:
    """The open line, under as many of the earlier ones as there is room for."""
    for shrink in SHRINKS:
        blocks = blocks_of(card, theme.scaled(theme.scale * shrink), rect.width(), set(card.rules))
        if blocks[-1].height <= rect.height():
            break
    while blocks[1:] and sum(block.height + theme.px(GAP) for block in blocks) > rect.height():
        del blocks[0]
    top = rect.top()
    for block in blocks:
        block.draw(painter, rect.left(), top, 1 if block is blocks[-1] else EARLIER)
        top += block.height + theme.px(GAP)


def paint_model_card(painter: QPainter, card: ModelCard, rect: QRectF, theme: Theme) -> None:
    """All of it, in the largest type at which its columns fit."""
    rules = set(card.rules)
    for share in (1.6 * 0.92**k for k in range(24)):
        sized = theme.scaled(round(theme.scale * share, 2))
        count = max(round(rect.width() / sized.px(COLUMN + GUTTER)), 1)
        pitch = (rect.width() + sized.px(GUTTER)) / count
        column, top, placed = 0, 0.0, []
        for block in blocks_of(card, sized, pitch - sized.px(GUTTER), rules, is_whole=True):
            if top and top + block.height > rect.height():
                column, top = column + 1, 0.0
            placed.append((block, column, top))
            top += block.height + sized.px(14)
        if column < count and all(block.height <= rect.height() for block, _, _ in placed):
            break
    for block, column, top in placed:
        block.draw(painter, rect.left() + column * pitch, rect.top() + top)
