"""A widget that paints a figure, and knows which sample is under the pointer."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from lmgui.core.figure import Figure
from lmgui.core.marks import Bars, Heatmap, Points
from lmgui.qt.paint.figure import Drawing
from lmgui.qt.paint.scales import Placed
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.turns import MAIN
from lmgui.views.glide import between
from lmgui.views.hall import for_hall

REACH = 10  # pixels


class FigureView(QWidget):
    """The figure is made while painting, so a view that is hidden costs nothing."""

    def __init__(self, state: AppState, turn: int = MAIN) -> None:
        super().__init__()
        self.state, self._turn = state, turn
        self.placed: list[Placed] = []
        self.glide_frame: Figure | None = None  # what was last painted, if it was not real
        self._figure: Figure | None = None
        self._painted: tuple[object, Figure] | None = None  # the last real figure, and of what
        self._glide: tuple[int, Figure | None] = (0, None)  # its number, and where it set out from
        self.drawing = Drawing(self)
        self.setMouseTracking(True)
        self.setMinimumSize(120, 90)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        state.turns.came[turn].connect(self.redraw)
        state.pointed_changed.connect(self.update)
        state.motion.moved.connect(self._move_on)

    def make_figure(self, width: float, height: float) -> Figure:
        raise NotImplementedError

    @property
    def subject(self) -> object:
        """A picture glides only into another of the same subject."""
        return None

    def redraw(self) -> None:
        self._figure = None
        self.update()

    def resizeEvent(self, event: QEvent) -> None:
        if self._turn not in self.state.turns.owed:
            self._figure = None

    def showEvent(self, event: QEvent) -> None:
        self._figure = self._painted = None
        if window := self.window().windowHandle():  # it sees input before any shortcut does
            window.installEventFilter(self.state.motion)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.state.theme
        self.state.motion.notice()
        with QPainter(self) as painter:
            try:
                self._figure = self._figure or self._made()
            except Exception:
                painter.fillRect(self.rect(), theme.colour("paper"))  # better blank than stale
                raise
            shown = self._on_the_way_to(self._figure)
            self.placed = self.drawing.paint(painter, shown, QRectF(self.rect()), theme, True)
            if self.state.pointed is not None:
                self._mark(painter, self.state.pointed)
        self.glide_frame = None if shown is self._figure else shown
        if self.glide_frame:  # the mouse knows only what is real
            pairs = zip(self.placed, self._figure.plots, strict=True)
            self.placed = [replace(placed, plot=plot) for placed, plot in pairs]

    def _made(self) -> Figure:
        scale = self.state.theme.scale
        figure = self.make_figure(self.width() / scale, self.height() / scale)
        return for_hall(figure) if self.state.presenting else figure

    def _on_the_way_to(self, figure: Figure) -> Figure:
        motion, painted, self._painted = self.state.motion, self._painted, (self.subject, figure)
        last = painted[1] if painted and painted[0] == self.subject else None
        if self._glide[0] != motion.number or last is None or not motion.is_gliding:
            self._glide = motion.number, last if motion.is_gliding else None
        start = self._glide[1]
        return between(start, figure, motion.fraction) if start else figure

    def _move_on(self) -> None:
        if self.glide_frame:
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.state.point_at(self.sample_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self.state.point_at(None)

    def plot_at(self, pixel: QPointF) -> Placed | None:
        return next((each for each in reversed(self.placed) if each.rect.contains(pixel)), None)

    def sample_at(self, pixel: QPointF) -> int | None:
        if (placed := self.plot_at(pixel)) is None:
            return None
        found, nearest = None, REACH * self.state.theme.scale
        for mark in placed.plot.marks:
            if isinstance(mark, Heatmap) and mark.sample is not None:
                if placed.pixel_box(mark.box).contains(pixel):
                    return int(mark.sample)
            elif isinstance(mark, Points | Bars) and mark.samples is not None and len(mark.samples):
                dx, dy = (placed.pixels(mark.xy) - (pixel.x(), pixel.y())).T
                away = np.nan_to_num(
                    np.abs(dx) if isinstance(mark, Bars) else np.hypot(dx, dy), nan=1e9
                )
                if away.min() <= nearest:
                    found, nearest = int(mark.samples[away.argmin()]), away.min()
        return found

    def _mark(self, painter: QPainter, sample: int) -> None:
        theme = self.state.theme
        painter.setPen(QPen(theme.colour("second"), 2.5 * theme.scale))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for placed in self.placed:
            places = set()  # a point and its rings are in one place
            for mark in placed.plot.marks:
                if isinstance(mark, Heatmap) and mark.sample == sample:
                    painter.drawRect(placed.pixel_box(mark.box))
                elif isinstance(mark, Points | Bars) and mark.samples is not None:
                    places |= {*map(tuple, mark.xy[mark.samples == sample].tolist())}
            for x, y in placed.pixels(np.array(list(places))).tolist() if places else ():
                if placed.rect.adjusted(-2, -2, 2, 2).contains(QPointF(x, y)):
                    painter.drawEllipse(QPointF(x, y), theme.px(9), theme.px(9))
