"""A plot's axes: the room that they leave for the marks, their ticks and their names."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPen

from lmgui.core.figure import Plot
from lmgui.qt.paint.lettering import Lettering, lettering, write
from lmgui.qt.paint.scales import Scale
from lmgui.qt.theme import Theme

PAD, TICK_ROW, TICK_TYPE = 7, 19, 11.5
TICK_GAP = (75, 55)  # about how far apart ticks are, across and up
Rect = tuple[float, float, float, float]  # left, top, width, height: a QRectF has no hash
ELIDE = Qt.TextElideMode.ElideRight


class Axes:
    def __init__(self, x: Scale, y: Scale, equal: bool, cell: Rect, theme: Theme) -> None:
        self._theme, self._cell = theme, QRectF(*cell)
        self._metrics = theme.metrics(TICK_TYPE)
        self._words: list[Lettering] = []
        self._grid: list[QLineF] = []
        self.rect = rect = self._cell.adjusted(0, 0, 0, -theme.px(TICK_ROW) * x.shown)
        y_label = self._make_room(y) if y.shown else ""
        rect.setSize(rect.size().expandedTo(QSizeF(2, 2)))
        if equal:
            ratio = abs((x.high - x.low) / (y.high - y.low)) * rect.height() / rect.width()
            x, y = x.stretched(max(1, 1 / ratio)), y.stretched(max(1, ratio))
        self.x, self.y = x, y
        if x.shown:
            self._label_across()
        if y.shown:
            self._label_up(y_label)

    def draw(self, painter: QPainter, plot: Plot) -> None:
        theme = self._theme
        if self.x.shown and not plot.steady:
            painter.setPen(QPen(theme.colour("faint", 0.6), 1))
            painter.drawLine(QLineF(self.rect.bottomLeft(), self.rect.bottomRight()))
        if plot.grid:
            painter.setPen(QPen(theme.colour("faint", 0.45), 1))
            painter.drawLines(self._grid)
        painter.setFont(theme.font(TICK_TYPE))
        painter.setPen(theme.colour("muted"))
        write(painter, self._words)

    def _make_room(self, y: Scale) -> str:
        """For the ticks on the left. Returns y's name, unless it needs a line of its own."""
        theme, metrics, rect, label = self._theme, self._metrics, self.rect, y.label
        rows = y.ticks(rect.height() / theme.px(TICK_GAP[1]))
        widest = max([theme.px(26), *(metrics.horizontalAdvance(text) for _, text in rows)])
        if metrics.horizontalAdvance(label) > widest:
            heading, label = metrics.elidedText(label, ELIDE, rect.width()), ""
            self._words.append(lettering(heading, rect.left(), rect.top()))
            rect.setTop(rect.top() + metrics.height() + theme.px(3))
        rect.setLeft(rect.left() + min(widest, 0.35 * self._cell.width()) + theme.px(6))
        return label

    def _label_across(self) -> None:
        theme, metrics, rect = self._theme, self._metrics, self.rect
        top = rect.bottom() + theme.px(3)
        free_from, free_to = self._cell.left() - theme.px(PAD), rect.right() + theme.px(PAD)
        if label := metrics.elidedText(self.x.label, ELIDE, rect.width() * 0.6):
            left = rect.right() - metrics.horizontalAdvance(label)
            self._words.append(lettering(label, left, top))
            free_to = left - theme.px(6)
        for fraction, text in _ticks(self.x, rect.width() / theme.px(TICK_GAP[0])):
            width = metrics.horizontalAdvance(text)
            left = rect.left() + fraction * rect.width() - width / 2
            if free_from <= left and left + width <= free_to:
                self._words.append(lettering(text, left, top))
                free_from = left + width + theme.px(5)

    def _label_up(self, label: str) -> None:
        theme, metrics, rect = self._theme, self._metrics, self.rect
        right, free_from = rect.left() - theme.px(6), -np.inf
        if label:
            left = right - metrics.horizontalAdvance(label)
            self._words.append(lettering(label, left, rect.top()))
            free_from = rect.top() + metrics.height()
        for fraction, text in reversed(_ticks(self.y, rect.height() / theme.px(TICK_GAP[1]))):
            level = rect.bottom() - fraction * rect.height()
            self._grid.append(QLineF(rect.left(), level, rect.right(), level))
            if (top := level - metrics.height() / 2) >= free_from:
                text = metrics.elidedText(text, ELIDE, right - self._cell.left() + 2)
                self._words.append(lettering(text, right - metrics.horizontalAdvance(text), top))
                free_from = top + metrics.height() - theme.px(2)


def _ticks(scale: Scale, room: float) -> list[tuple[float, str]]:
    """How far along the axis each tick is, and its label, in order."""
    ticks = scale.ticks(room)
    fractions = scale.fraction(np.array([at for at, _ in ticks], float))
    return sorted(zip(fractions.tolist(), (text for _, text in ticks), strict=True))


# Axes hold still during playback and drags, so they are laid out once.
axes_of = lru_cache(maxsize=32)(Axes)
