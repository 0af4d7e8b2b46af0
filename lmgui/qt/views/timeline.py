"""One side's cursor along its run, with the run's events as ticks."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from lmgui.core.arrays import Array
from lmgui.core.text import Text
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.marking import first_difference
from lmgui.qt.widgets.basic import explain

EVEN = 60  # about this many steps are evenly spaced; later ones close up, as on a log scale


class Timeline(QWidget):
    def __init__(self, state: AppState, side: int) -> None:
        super().__init__()
        self._state, self._side = state, side
        self._ticks: tuple[object, list[QLineF]] = (None, [])
        self._shown: object = None
        self._last_at_press: int | None = None
        help = Text("Drag to any step. Ticks mark events, and early steps get the most room.")
        explain(self, help, Text("Timeline"))
        self.setMinimumSize(state.theme.px(80), state.theme.px(20))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        state.changed.connect(self._refresh)
        state.waiting.connect(self._refresh)

    def x_of(self, steps: Array | int, last: int) -> Array:
        share = np.log1p(np.asarray(steps) / EVEN) / math.log1p(max(last, 1) / EVEN)
        return np.asarray(self._margin + share * (self.width() - 2 * self._margin))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last_at_press = self._state.models[self._side].last
        self._state.active = self._side
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (last := self._last_at_press) is not None:
            share = (event.position().x() - self._margin) / (self.width() - 2 * self._margin)
            step = round(EVEN * math.expm1(min(max(share, 0), 1) * math.log1p(last / EVEN)))
            self._state.seek(None if step >= last else step, side=self._side)

    def mouseReleaseEvent(self, event: QEvent) -> None:
        self._last_at_press = None

    def hideEvent(self, event: QEvent) -> None:
        self._last_at_press = None  # its side may have gone, in the middle of a drag

    def paintEvent(self, event: QPaintEvent) -> None:
        state, theme = self._state, self._state.theme
        if self._side >= len(state.models):
            return
        step, last = self._cursor()
        y, x = self.height() / 2 - theme.px(1), float(self.x_of(step, last))
        colour = theme.colour("rival" if self._side else "accent")
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("paper"))
            painter.setPen(QPen(theme.colour("muted", 0.8), 1))
            painter.translate(0, y)
            painter.drawLines(self._event_ticks())
            painter.translate(0, -y)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for right, brush in ((self.width() - self._margin, QColor(theme.border)), (x, colour)):
                painter.setBrush(brush)
                groove = QRectF(self._margin, y - theme.px(2.5), right - self._margin, theme.px(5))
                painter.drawRoundedRect(groove, theme.px(2), theme.px(2))
            if not self._side and (row := first_difference(state)) is not None:
                place = round(float(self.x_of(min(row, last), last)))
                painter.setBrush(theme.colour("bad"))
                painter.drawRect(QRectF(place - theme.px(1.5), 0, theme.px(3), self.height()))
            painter.setPen(QPen(colour, 2 * theme.scale))
            painter.setBrush(theme.colour("paper"))
            painter.drawEllipse(QPointF(x, y), theme.px(7), theme.px(7))

    @property
    def _margin(self) -> int:
        return self._state.theme.px(9)

    def _event_ticks(self) -> list[QLineF]:
        """Measured down from the groove."""
        model = self._state.models[self._side]
        if (run := model.run) is None or model.is_training or model.is_preview:
            return []
        if self._ticks[0] != (key := (id(run), run.problem, run.last, self.width())):
            found = [event.iterations(run.trace) for event in run.problem.method.events]
            # An event that happens at nearly every step marks nothing.
            rare = [steps for steps in found if len(steps) <= max(0.7 * run.last, 1)]
            places = self.x_of(np.concatenate([[], *rare]), run.last)
            top, bottom = self._state.theme.px(6), self._state.theme.px(10)
            self._ticks = key, [QLineF(x, top, x, bottom) for x in sorted(set(places.round()))]
        return self._ticks[1]

    def _cursor(self) -> tuple[int, int]:
        """The step, and the last step. A preview has no steps to choose among."""
        model = self._state.models[self._side]
        return (1, 1) if model.is_preview else (model.position, model.last)

    def _refresh(self) -> None:
        if self._side < len(self._state.models):
            snapshot = (self._cursor(), self._event_ticks(), first_difference(self._state))
            if snapshot != self._shown:
                self._shown = snapshot
                self.update()
