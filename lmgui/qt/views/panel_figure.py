"""A panel's figure, and the mouse on it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Protocol

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from lmgui.core.figure import Figure, Plot, Sheet
from lmgui.core.frame import Frame
from lmgui.core.marks import Box
from lmgui.core.panel import Panel
from lmgui.qt.paint.figure import paint_reading
from lmgui.qt.paint.scales import Placed
from lmgui.qt.state.app_state import AppState
from lmgui.qt.views.explorable_view import ExplorableView
from lmgui.views.readout import reading
from lmgui.views.zoom import UNTOUCHED, Zoom, has_axes

Cursor = Qt.CursorShape


class PanelHost(Protocol):
    panel: Panel | None
    frame: Frame | None

    @property
    def side(self) -> int: ...

    def drawn(self, width: float, height: float) -> Figure | Sheet: ...

    def set_options(self, changes: Mapping[str, object]) -> None: ...


class PanelFigure(ExplorableView):
    def __init__(self, state: AppState, host: PanelHost, turn: int) -> None:
        super().__init__(state, turn)
        self._host = host
        self._held: tuple[Placed, QPointF] | None = None
        self._held_in: object = None
        self._drawn: object = None  # the panel, and the choice that led to it
        self._pictured: Frame | None = None
        self.is_veiled = False
        self._pointer: QPointF | None = None
        self.reading = ""  # of the place under the pointer

    @property
    def subject(self) -> str | None:
        return self._host.panel.id if self._host.panel else None

    def redraw(self) -> None:
        """During a preview, the last whole run's curve stays, but faintly."""
        frame, panel = self._host.frame, self._host.panel
        is_kept = panel and panel.of_history and self._drawn == (panel, self.state.scene.view.panel)
        is_veiled = bool(is_kept and frame and not frame.run.record)
        if not is_veiled:
            super().redraw()
        elif not self.is_veiled:
            if self._painted:  # a redraw that is still owed would find no curve
                self._figure = self._painted[1]
            self.update()
        self.is_veiled = is_veiled

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.reading = ""
        if self.is_veiled:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), self.state.theme.colour("paper", 0.8))
        elif self._pointer is not None and (placed := self.plot_at(self._pointer)):
            theme, scales = self.state.theme, (placed.x, placed.y)
            size = placed.rect.width() / theme.scale, placed.rect.height() / theme.scale
            self.reading = str(reading(placed.plot, scales, size, *placed.place(self._pointer)))
            with QPainter(self) as painter:
                paint_reading(painter, self.reading, self._pointer, QRectF(self.rect()), theme)

    def make_figure(self, width: float, height: float) -> Figure:
        drawn = self._host.drawn(width, height)
        self._drawn = self._host.panel, self.state.scene.view.panel
        self._pictured = self._host.frame
        return drawn if isinstance(drawn, Figure) else Figure([])

    @property
    def _zoom(self) -> Zoom:
        return self.state.scene.view.zooms.get(self.subject or "", UNTOUCHED)

    def _set_zoom(self, zoom: Zoom) -> None:
        if self.subject and zoom != self._zoom:
            zooms = {**self.state.scene.view.zooms, self.subject: zoom}
            self.state.document.set_view(zooms={k: z for k, z in zooms.items() if z != UNTOUCHED})

    def show_range(self, index: int, box: Box) -> None:
        with self.state.motion.following_hand():
            self._set_zoom(self._zoom.showing(index, [each.plot for each in self.placed], box))

    def show_all(self) -> None:
        self._set_zoom(self._zoom.whole())

    def forget_range(self) -> None:
        """For when the axes come to mean something else."""
        self._set_zoom(replace(self._zoom, boxes={}))

    def needs_way_back(self) -> bool:
        return any(each.plot.x.zoom for each in self.placed)

    def switch_scale(self, along: int) -> None:
        zoom, is_log = self._zoom.whole(), not self.logs[along]
        self._set_zoom(replace(zoom, log_y=is_log) if along else replace(zoom, log_x=is_log))

    def is_dragged_to_pan(self, plot: Plot) -> bool:
        return not (_takes_clicks(plot) or plot.drag) and bool(has_axes(plot) or plot.x.zoom)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pixel, self._pointer = event.position(), None
        placed, sample = self.plot_at(pixel), self.sample_at(pixel)
        if placed is None or event.button() != Qt.MouseButton.LeftButton:
            return
        plot = placed.plot
        if plot.pick and not plot.slides:
            self._host.set_options(plot.pick(*placed.place(pixel)))
        elif _takes_clicks(plot) or plot.drag:
            self._held, self._held_in = (placed, pixel), self._circumstances()
            if plot.click or plot.pick:
                self.state.document.begin()
            self.mouseMoveEvent(event)
        if sample is not None and sample < len(self.state.scene.data) and not _takes_clicks(plot):
            self.state.choose(sample)

    def _circumstances(self) -> object:
        """A key may change these in the middle of a drag, which then means nothing."""
        host, scene = self._host, self.state.scene
        return host.panel, host.side, scene.sides[host.side].method_id, scene.data

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held and self._held_in != self._circumstances():
            self.mouseReleaseEvent(event)
        if self._held is None:
            self._hover(event)
            return
        placed, start = self._held
        plot, rect, pixel = placed.plot, placed.rect, event.position()
        moved = (pixel - start) / self.state.theme.scale
        pixel.setX(min(max(pixel.x(), rect.left()), rect.right()))
        pixel.setY(min(max(pixel.y(), rect.top()), rect.bottom()))
        if plot.drag:
            self._host.set_options(plot.drag(moved.x(), moved.y()))
        elif plot.pick:
            self._host.set_options(plot.pick(*placed.place(pixel)))
        elif plot.click:
            self._configure(plot.click(*placed.place(pixel)))
        else:
            self.state.seek(round(placed.place(pixel)[0]))
        if not moved.isNull():
            self.state.motion.land()

    def _configure(self, settings: Mapping[str, object]) -> None:
        """Until it is redrawn, the picture may be of the method that was chosen before."""
        side, frame = self._host.side, self._pictured
        if frame and frame.problem.method.id == self.state.scene.sides[side].method.id:
            self.state.configure(settings, side)

    def _hover(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._pointer = event.position()
        plot = placed.plot if (placed := self.plot_at(self._pointer)) else None
        is_clickable = plot and _takes_clicks(plot)
        shape = Cursor.PointingHandCursor if is_clickable else Cursor.ArrowCursor
        self.setCursor(Cursor.OpenHandCursor if plot and plot.drag else shape)
        self.update()

    def mouseReleaseEvent(self, event: QEvent) -> None:
        if self._held:
            self._held = None
            self.state.document.end()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        super().leaveEvent(event)

    def hideEvent(self, event: QEvent) -> None:
        self.mouseReleaseEvent(event)


def _takes_clicks(plot: Plot) -> bool:
    return bool(plot.click or plot.pick or plot.seeks)
