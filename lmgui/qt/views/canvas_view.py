"""The canvas: one side's picture, and the mouse on it."""

from time import perf_counter

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent

from lmgui.core.figure import Figure
from lmgui.core.marks import Box, Layer, Mark, Points
from lmgui.core.text import Text
from lmgui.documents.pictures import is_overlaid, side_title
from lmgui.qt.paint.scales import Placed
from lmgui.qt.state import asking
from lmgui.qt.state.app_state import ADD, ERASE, LASER, PROBE, SELECT, SPRAY, AppState
from lmgui.qt.views import gestures
from lmgui.qt.views.explorable_view import ExplorableView
from lmgui.views.canvas import geometry, s_curve
from lmgui.views.canvas.picture import CanvasLook, draw_canvas
from lmgui.views.canvas.surface import MOVING_CELLS, RESTING_CELLS
from lmgui.views.zoom import loses_samples

Button = Qt.MouseButton
REST_MS, HOLD_MS = 180, 30
FEW = 10  # points, which may be close together in a view that is not too large
SLOW, COARSE_CELLS = 0.03, 64  # a picture that takes this many seconds makes do with fewer cells


class CanvasView(ExplorableView):
    def __init__(self, state: AppState, side: int) -> None:
        super().__init__(state)
        self.side = side
        self.setAccessibleName(str(Text("Canvas")))
        self._gesture: gestures.Gesture | None = None
        self._button = Button.NoButton
        self._pointer: QPointF | None = None
        self._pictured: object = None
        self._cells = MOVING_CELLS
        self._is_slow = False
        self._seconds = 0.0
        self._framing: tuple[object, object, bool] = (None, None, False)
        self._rest, self._holding = QTimer(self, singleShot=True), QTimer(self)
        state.lit_changed.connect(self.redraw)
        self._rest.timeout.connect(self._refine)
        self._holding.timeout.connect(self._hold)

    def make_figure(self, width: float, height: float) -> Figure:
        state, scene = self.state, self.state.scene
        if self.side >= len(state.models) or not geometry.fits_canvas(scene.data):
            return Figure([])
        frame, overlaid = state.models[self.side].frame, is_overlaid(scene)
        pictured = (frame and frame.current, scene.view.box, width, height)
        if is_new := pictured != self._pictured:
            self._pictured = pictured
            self._cells = COARSE_CELLS if self._is_slow else MOVING_CELLS
            self._rest.start(REST_MS)
        placed = self.plot_at(self._pointer) if self._pointer is not None else None
        look = CanvasLook(
            width,
            height,
            self._cells,
            rival=state.models[1].frame if overlaid else None,
            rival_title=side_title(scene, 1) if overlaid else "",
            pointer=placed.place(self._pointer) if placed and self._pointer is not None else None,
            pointed=state.pointed,
            probing=state.tool == PROBE,
            lit=state.lit if self.side == state.active else (),
            extras=self._extras(),
            resampled=state.resampler.found[self.side],
            title=side_title(scene, self.side) if len(scene.sides) == 2 else "",
        )
        started = perf_counter()
        canvas = draw_canvas(scene, self.side, frame, look)
        if is_new:
            self._seconds = perf_counter() - started
            self._is_slow = self._seconds > (SLOW / 3 if self._is_slow else SLOW)
        if self.side == state.active or overlaid:
            state.layers = canvas.layers
        return Figure([canvas.plot])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        placed = self.plot_at(event.position())
        if placed is None or self._gesture is not None:
            return
        keeps_side = is_overlaid(self.state.scene) or asking.is_asking(self.state)
        if self.state.active != self.side and not keeps_side:
            self.state.set(active=self.side)
        self._pointer, self._button = None, event.button()
        self._gesture = self._gesture_for(event, placed)
        if self._gesture:
            self._gesture.press()
            self._holding.start(HOLD_MS)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._gesture:
            self._gesture.move_to(event.position())
            return
        super().mouseMoveEvent(event)
        tool, shapes = self.state.tool, Qt.CursorShape
        can_grab = self.state.pointed is not None and tool in (ADD, SELECT, LASER)
        usual = shapes.BlankCursor if tool == LASER else shapes.CrossCursor
        self.setCursor(shapes.OpenHandCursor if can_grab else usual)
        before, self._pointer = self._pointer, None if tool == LASER else event.position()
        if before != self._pointer:
            self.redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == self._button:
            self._let_go()

    def hideEvent(self, event: QEvent) -> None:
        self._let_go()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._pointer = None
        self.redraw()

    def show_range(self, index: int, box: Box) -> None:
        state, zooms = self.state, self.state.scene.view.zooms
        if s_curve.is_shown(state.scene, self.side):
            zooms = s_curve.showing(state.scene.view, box)
            box = (*box[:2], *(state.scene.view.box or geometry.HOME)[2:])
        with state.motion.following_hand():
            state.document.set_view(box=box, zooms=zooms)

    def show_all(self) -> None:
        self.state.document.set_view(box=None, zooms=s_curve.showing(self.state.scene.view, None))

    def needs_way_back(self) -> bool:
        placed, data = self.placed[0], self.state.scene.data
        is_still = self._gesture is None and self.glide_frame is None
        if is_still and self._framing[:2] != (data, placed.box):
            least = geometry.HOME[1] - geometry.HOME[0] if len(data) < FEW else 0
            self._framing = data, placed.box, loses_samples(placed.plot, placed.box, least)
        return self._framing[2]

    def _gesture_for(self, event: QMouseEvent, placed: Placed) -> gestures.Gesture | None:
        state, pixel = self.state, event.position()
        context, sample = (state, self.side, placed, pixel), self.sample_at(pixel)
        if sample is not None and sample >= len(state.scene.data):
            sample = None
        is_right = event.button() == Button.RightButton
        if state.guess and asking.is_asking(state):
            if state.guess.ends is not None:
                return gestures.PlaceLine(*context)
            if sample is not None:
                asking.pick(state, sample)
            return None
        if state.tool == PROBE:
            state.document.set_view(probe=None if is_right else placed.place(pixel), chosen=sample)
            return None
        if state.tool == ERASE:
            return gestures.Erase(*context)
        label = int(state.label == 0) if is_right else state.label
        if state.scene.sides[self.side].method.regression and state.scene.data.X.shape[1] == 2:
            label = 0
        if state.tool == SPRAY:
            return gestures.Spray(*context, label)
        if sample is not None and not is_right:
            return gestures.DragPoints(*context, sample)
        if state.tool == SELECT or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            return gestures.Select(*context)
        if state.tool == LASER:
            return None
        if s_curve.is_shown(state.scene, self.side) and not is_right and label < 2:
            label = s_curve.classes(state.scene.data)[int(placed.place(pixel)[1] > 0.5)]
        return gestures.Add(*context, len(state.scene.data), label)

    def _extras(self) -> list[Mark]:
        state, scene = self.state, self.state.scene
        xy = s_curve.places_in(scene, self.side)
        selected = Layer("selected", Text("selected"))
        marks: list[Mark] = [
            Points(xy[list(state.selection)], size=24, ink="second", opacity=0.3, layer=selected)
        ]
        if state.guess and self.side == state.active:
            marks += state.guess.marks(xy)
        return marks + (self._gesture.marks() if self._gesture else [])

    def _hold(self) -> None:
        if self._gesture:
            self._gesture.hold()

    def _let_go(self) -> None:
        gesture, self._gesture = self._gesture, None
        self._holding.stop()
        if gesture:
            gesture.release()
            self.redraw()

    def _refine(self) -> None:
        """At rest, spend a little longer on smoother lines."""
        if self.state.is_settled and not self.state.motion.is_gliding:
            is_quick = self._seconds < SLOW / 3 and not self._is_slow
            self._cells = RESTING_CELLS if is_quick else RESTING_CELLS // 2
            self.redraw()
        else:
            self._rest.start(REST_MS)
