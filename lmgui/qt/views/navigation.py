"""Zooming and panning, which are the same on every plot, by mouse or trackpad."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QNativeGestureEvent, QWheelEvent

from lmgui.core.figure import Plot
from lmgui.core.marks import Box
from lmgui.qt.paint.scales import Placed
from lmgui.qt.views.figure_view import FigureView

Button, Modifier = Qt.MouseButton, Qt.KeyboardModifier
NOTCH = 120  # a wheel's click, in Qt's units
ZOOM_A_NOTCH, PIXELS_A_NOTCH = 0.85, 40
LEAP = 10  # the most that one event zooms by
JITTER = 3  # pixels that a click may wander without becoming a drag


class Navigator(QObject):
    """It takes its events before the view does, and leaves it the rest."""

    def __init__(
        self,
        view: FigureView,
        show_range: Callable[[int, Box], None],
        is_dragged_to_pan: Callable[[Plot], bool],
    ) -> None:
        super().__init__(view)
        self._view, self._show_range, self._is_dragged_to_pan = view, show_range, is_dragged_to_pan
        self._held: int | None = None  # the plot that is being dragged
        self._last = QPointF()
        self._is_drag = False
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            return self._mouse(event)
        if isinstance(event, QWheelEvent) and not event.buttons():
            return self._wheel(event)
        if isinstance(event, QNativeGestureEvent):
            is_pinch = event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
            return is_pinch and self.zoom(event.position(), 1 / max(1 + event.value(), 0.2))
        return False

    def zoom(self, pixel: QPointF, factor: float) -> bool:
        """About a pixel. Over an axis's numbers, only that axis, unless the scales are equal."""
        if (index := self._index_at(pixel)) is None:
            return False
        placed, factor = self._view.placed[index], min(max(factor, 1 / LEAP), LEAP)
        across = factor if placed.plot.equal or pixel.x() >= placed.rect.left() else 1
        up = factor if placed.plot.equal or pixel.y() <= placed.rect.bottom() else 1
        self._show(index, self._view.drawing.plots[index].zoom(pixel, across, up))
        return True

    def _pan(self, index: int, pixels: QPointF) -> None:
        self._show(index, self._view.drawing.plots[index].pan(pixels))

    def _show(self, index: int, placed: Placed) -> None:
        self._show_range(index, placed.box)
        self._view.update()  # if the view would have none of it, painting puts the range back

    def _index_at(self, pixel: QPointF) -> int | None:
        for index, placed in reversed(list(enumerate(self._view.placed))):
            if placed.plot.marks and self._view.drawing.plots[index].geometry().contains(pixel):
                return index
        return None

    def _wheel(self, event: QWheelEvent) -> bool:
        pixel, notches = event.position(), QPointF(event.angleDelta()) / NOTCH
        if (index := self._index_at(pixel)) is None:
            return False
        if event.modifiers() & Modifier.ControlModifier:  # which is how Windows reports a pinch
            return self.zoom(pixel, ZOOM_A_NOTCH ** notches.y())
        if event.phase() != Qt.ScrollPhase.NoScrollPhase:  # two fingers, which may go any way
            pixels = QPointF(event.pixelDelta())
            pixels = notches * PIXELS_A_NOTCH if pixels.isNull() else pixels
        elif abs(notches.x()) > abs(notches.y()) or event.modifiers() & Modifier.ShiftModifier:
            pixels = QPointF((notches.x() or notches.y()) * PIXELS_A_NOTCH, 0)
        else:
            return self.zoom(pixel, ZOOM_A_NOTCH ** notches.y())
        if not pixels.isNull():
            self._pan(index, pixels)
        return True

    def _mouse(self, event: QMouseEvent) -> bool:
        pixel, kind = event.position(), event.type()
        if kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            return self._press(event)
        if not event.buttons():
            self._held = None
        if kind != QEvent.Type.MouseMove or self._held is None:
            return False
        self._is_drag |= (pixel - self._last).manhattanLength() > JITTER
        if self._is_drag and self._held < len(self._view.placed):
            self._pan(self._held, pixel - self._last)
            self._last = pixel
        return True

    def _press(self, event: QMouseEvent) -> bool:
        button, index = event.button(), self._index_at(event.position())
        is_ours = button == Button.MiddleButton or bool(event.modifiers() & Modifier.AltModifier)
        if event.buttons() != button:  # one gesture at a time
            return is_ours or self._held is not None
        self._held, self._last, self._is_drag = None, event.position(), False
        if index is not None:
            is_free = self._is_dragged_to_pan(self._view.placed[index].plot)
            self._held = index if is_ours or (is_free and button == Button.LeftButton) else None
        return is_ours
