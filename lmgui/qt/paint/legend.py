"""The key under a plot, made from the layers of its marks."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QPainter

from lmgui.core.figure import Plot
from lmgui.core.marks import Area, Arrow, Dash, Ink, Line, Mark, Points, Rule
from lmgui.qt.paint.cached_drawing import CachedDrawing
from lmgui.qt.paint.lettering import fitted
from lmgui.qt.paint.marks import SMALL_TYPE, line_pen
from lmgui.qt.paint.shapes import Symbol
from lmgui.qt.theme import Theme

ROW, GAP, LONGEST = 19, 13, 190
ROOMY = 900  # a steady legend narrower than this keeps a second row in reserve


class _Stroke(NamedTuple):
    ink: Ink
    opacity: float
    width: float
    dash: Dash


class _Patch(NamedTuple):
    ink: Ink
    opacity: float
    hatched: bool


_Key = Symbol | _Stroke | _Patch


class Legend:
    def __init__(self, plot: Plot, theme: Theme, width: float) -> None:
        self._theme, self._width = theme, width
        firsts: dict[str, tuple[_Key, str]] = {}
        for mark in plot.marks if plot.legend is None else plot.legend:
            layer, is_drawn = mark.layer, len(getattr(mark, "xy", [0]))
            if is_drawn and layer and layer.in_legend and layer.id not in firsts:
                firsts[layer.id] = _key(mark), str(layer.label)
        self._entries = entries = _entries_of(tuple(firsts.values()), theme, width)
        self._status, self._status_width = _status_of(str(plot.status), theme, int(width))
        is_full = entries.end and self._status and entries.end + self._status_width > width
        self._status_row = entries.last_row + bool(is_full)
        rows = self._status_row + bool(firsts or self._status)
        if plot.steady:
            rows = max(rows, 1 + sum(width < theme.px(ROOMY) / k for k in (1, 2.2)))
            self._status_row = rows - 1
        self.height = rows * theme.px(ROW)

    def draw(self, painter: QPainter, left: float, top: float) -> None:
        theme = self._theme
        if self._entries.end:
            self._entries.picture.draw(painter, left, top)
        if self._status:
            painter.setFont(theme.font(SMALL_TYPE, bold=True))
            painter.setPen(theme.colour("ink"))
            baseline = top + self._status_row * theme.px(ROW) + self._entries.baseline
            painter.drawText(
                QPointF(left + self._width - self._status_width, baseline), self._status
            )


class _Entries:
    """Keys with their words, row after row."""

    def __init__(self, wanted: tuple[tuple[_Key, str], ...], theme: Theme, width: float) -> None:
        metrics, height = theme.metrics(SMALL_TYPE), theme.px(ROW)
        self._theme = theme
        self._placed: list[tuple[_Key, QRectF, str]] = []
        self.baseline = (height + metrics.ascent() - metrics.descent()) / 2
        self.end, self.last_row = 0.0, 0
        for key, words in wanted:
            text, advance = fitted(words, metrics, theme.px(LONGEST))
            indent = theme.px(25 if isinstance(key, _Stroke) else 19)
            needed = indent + advance
            if self.end and self.end + needed > width:
                self.end, self.last_row = 0.0, self.last_row + 1
            box = QRectF(self.end, self.last_row * height, indent - theme.px(5), height)
            self._placed.append((key, box, text))
            self.end += needed + theme.px(GAP)
        size = QSizeF(width if self.last_row else self.end, (self.last_row + 1) * height)
        self.picture = CachedDrawing(size, self._draw)

    def _draw(self, painter: QPainter) -> None:
        theme = self._theme
        painter.setFont(theme.font(SMALL_TYPE))
        for key, box, text in self._placed:
            middle = box.center()
            if isinstance(key, Symbol):
                key.draw(painter, theme, [(middle.x(), middle.y())])
            elif isinstance(key, _Stroke):
                painter.setPen(line_pen(theme, *key))
                painter.drawLine(QLineF(box.left(), middle.y(), box.right(), middle.y()))
            else:
                style = Qt.BrushStyle.BDiagPattern if key.hatched else Qt.BrushStyle.SolidPattern
                patch = box.adjusted(0, theme.px(4), 0, -theme.px(4))
                painter.fillRect(patch, QBrush(theme.colour(key.ink, key.opacity), style))
            painter.setPen(theme.colour("muted"))
            painter.drawText(QPointF(box.right() + theme.px(5), box.top() + self.baseline), text)


_entries_of = lru_cache(maxsize=16)(_Entries)


@lru_cache(maxsize=16)
def _status_of(words: str, theme: Theme, width: int) -> tuple[str, float]:
    return fitted(words, theme.metrics(SMALL_TYPE, bold=True), width)


def _key(mark: Mark) -> _Key:
    if isinstance(mark, Points):
        size = 12 if mark.ring and mark.size > 7 else min(max(mark.size, 7), 11)
        return Symbol(mark.shape, mark.ink, size, mark.ring, mark.opacity)
    if isinstance(mark, Line | Rule | Arrow):
        return _Stroke(mark.ink, mark.opacity, mark.width, getattr(mark, "dash", "solid"))
    return _Patch(mark.ink, mark.opacity, isinstance(mark, Area) and mark.hatched)
