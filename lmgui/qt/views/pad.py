"""A pad to draw an image on, and see it scored as it is drawn."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lmgui.core.arrays import Array
from lmgui.core.figure import HIDDEN, Figure, Plot
from lmgui.core.marks import Heatmap
from lmgui.core.model import UNDECIDED
from lmgui.core.text import Label, Text
from lmgui.documents import editing
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.notices import Notice
from lmgui.qt.views.figure_view import FigureView
from lmgui.qt.widgets.basic import STRETCH, button, column, explain, label, literal

HOW = Text("Drag to draw in white. The right button rubs out.")


class _Paper(FigureView):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._last = QPointF()
        explain(self, HOW, Text("Drawing pad"))
        self.setCursor(Qt.CursorShape.CrossCursor)

    @property
    def image(self) -> Array:
        data = self.state.scene.data
        shape = data.X.shape[1:] if data.is_images else (1, 1)
        return self.state.sketches.setdefault(shape, np.zeros(shape))

    def verdict(self) -> Label:
        frame = self.state.frame
        if frame is None or frame.data.X.shape[1:] != self.image.shape:
            return ""
        scores = frame.model.scores(self.image[None])
        if (decision := int(frame.model.decide(scores)[0])) == UNDECIDED:
            return Text("undecided")
        name = frame.data.classes[decision]
        if scores.ndim > 1:
            return name
        return Text("{name}: score {score:+.2f}", name=name, score=scores[0])

    def make_figure(self, width: float, height: float) -> Figure:
        rows, columns = self.image.shape
        picture = Heatmap(self.image, (0, columns, 0, rows), (0, 1), "grey")
        return Figure([Plot([picture], HIDDEN, HIDDEN, self.verdict() or " ", equal=True)])

    def wipe(self) -> None:
        self.image[:] = 0
        self.redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last = event.position()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (event.buttons() and self.placed):
            return
        image, place = self.image, self.placed[0].place
        down, across = np.indices(image.shape) + 0.5
        radius = max(0.5, max(image.shape) / 15)
        for x, y in np.linspace(place(self._last), place(event.position()), 16):
            ink = np.clip(radius + 0.5 - np.hypot(across - x, len(image) - down - y), 0, 1)
            is_rubbing = event.buttons() & Qt.MouseButton.RightButton
            image[:] = np.minimum(image, 1 - ink) if is_rubbing else np.maximum(image, ink)
        self._last = event.position()
        self.redraw()


class Pad(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, theme = state, state.theme
        self.paper = _Paper(state)
        self.paper.setFixedHeight(theme.px(210))
        self.paper.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        help = Text("Add the drawing to the training images, in this class.")
        self.adders = [button("", help, partial(self._add, k)) for k in (0, 1)]
        self.wipe = button(Text("Wipe"), Text("Start a new drawing."), self._wipe)
        parts = (self.paper, label(HOW, "note", wrap=True), self.wipe, *self.adders, STRETCH)
        self.setLayout(layout := column(*parts, gap=theme.px(6)))
        layout.setContentsMargins(*[theme.px(6)] * 4)
        self.setFixedWidth(theme.px(200))
        state.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        data = self._state.scene.data
        for adder, name in zip(self.adders, data.classes if data.is_images else (), strict=False):
            adder.setText(literal(Text("Add to {name}", name=name[:16])))

    def _wipe(self) -> None:
        state, drawing = self._state, self.paper.image.copy()
        self.paper.wipe()
        if drawing.any():
            undo = (
                Text("Undo"),
                lambda: state.set(sketches=state.sketches | {drawing.shape: drawing}),
            )
            state.notices.tell(Notice(Text("The drawing was wiped."), [undo]), briefly=True)

    def _add(self, label: int) -> None:
        scene = editing.added(self._state.scene, self.paper.image[None], label)
        self._state.document.edit(scene.with_view(chosen=len(scene.data) - 1))
        self.paper.wipe()
