"""Keeps a solver model for each side of the document, and what the views share besides."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from lmgui.core.arrays import Array
from lmgui.core.frame import Frame
from lmgui.core.marks import Layer
from lmgui.core.outcome import InputError
from lmgui.documents.beat import Cursor
from lmgui.documents.scene import Scene, Side
from lmgui.qt.state.document import Document
from lmgui.qt.state.motion import Motion
from lmgui.qt.state.notices import Notices
from lmgui.qt.state.player import Player
from lmgui.qt.state.resampler import Resampler
from lmgui.qt.state.solver_model import SolverModel
from lmgui.qt.state.turns import MAIN, Turns
from lmgui.qt.theme import LIGHT, Theme
from lmgui.views.quiz import Guess

ADD, SELECT, SPRAY, ERASE, PROBE = "add", "select", "spray", "erase", "probe"
LASER, PEN = "laser", "pen"  # a presenter's tools


class AppState(QObject):
    changed = Signal()
    pointed_changed = Signal()
    test_file_wanted = Signal()
    lit_changed = Signal()
    term_wanted = Signal(object)  # from the glossary
    waiting = Signal()  # for a replay; only the cursor has changed

    def __init__(self, scene: Scene, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = Document(scene, self)
        self.models: list[SolverModel] = []
        self.player = Player(self.models, self)
        self.motion = Motion(self.document, self.models, self.player, self)
        self.turns = Turns(self)
        self.notices = Notices(self)
        self.resampler = Resampler(self)
        self.theme: Theme = LIGHT
        self.presenting = self.hides_card = False
        self.notation = ""  # if one has been chosen, by the person or by what is open
        self.sheet = ""  # what a presenter has called up over the picture
        self._active = 0
        self.tool = ADD
        self.label = 0  # the class that a click adds
        self.selection: tuple[int, ...] = ()
        self.pointed: int | None = None  # the sample under the pointer, in whichever view
        self.lit: tuple[str, ...] = ()  # the layers that a card's symbol under the pointer means
        self.welcomes = False  # the first example is on show, with the ways in
        self.guess: Guess | None = None
        self.editor_open = False  # the point table, or for images the drawing pad
        self.sketches: dict[tuple[int, ...], Array] = {}  # what is on the pad, by its shape
        self.layers: dict[Layer, bool] = {}  # what the canvas last had to draw, for the menus
        self.findings: dict[str, Any] = {}  # of each panel's latest job, for export
        self._trained_on: list[object] = []
        self._samples = len(scene.data)
        self._is_syncing = False
        self.document.changed.connect(self._sync)
        self.document.loaded.connect(self._reload)
        self.changed.connect(self._follow)
        self.resampler.changed.connect(self._part_changed)
        self.player.changed.connect(self._part_changed)
        self._reload()

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def side(self) -> Side:
        return self.scene.sides[self.active]

    @property
    def model(self) -> SolverModel:
        return self.models[self.active]

    @property
    def frame(self) -> Frame | None:
        return self.model.frame

    @property
    def rival(self) -> Frame | None:
        return self.models[1 - self.active].frame if len(self.models) == 2 else None

    @property
    def is_settled(self) -> bool:
        return not any(model.is_training or model.is_replaying for model in self.models)

    @property
    def is_at_result(self) -> bool:
        return all(m.step is None or (m.at_end and not m.is_training) for m in self.models)

    @property
    def cursors(self) -> list[Cursor]:
        return [(model.step, model.substep) for model in self.models]

    def snapshot(self) -> Scene:
        """The scene with each cursor where it now is."""
        pairs = zip(self.scene.sides, self.models, strict=True)
        sides = [replace(side, step=model.step, substep=model.substep) for side, model in pairs]
        return replace(self.scene, sides=tuple(sides), notation=self.notation)

    @property
    def active(self) -> int:
        """The side that the controls, the card, the panels and any question belong to."""
        return self._active

    @active.setter
    def active(self, side: int) -> None:
        if side != self._active:
            self._active, self.guess = side, None

    def set(self, **state: Any) -> None:
        for name, value in state.items():
            getattr(self, name)  # a misspelt name must not quietly make a new attribute
            setattr(self, name, value)
        self.changed.emit()

    def point_at(self, sample: int | None) -> None:
        if sample != self.pointed:
            self.pointed = sample
            self.pointed_changed.emit()

    def light(self, layers: tuple[str, ...]) -> None:
        if layers != self.lit:
            self.lit = layers
            self.lit_changed.emit()

    def choose(self, sample: int | None) -> None:
        self.selection = () if sample is None else (sample,)
        self.document.set_view(chosen=sample, probe=None)

    def configure(self, settings: Mapping[str, object], side: int | None = None) -> None:
        side = self.active if side is None else side
        merged = {**self.scene.sides[side].settings, **settings}
        self.document.edit(self.scene.with_side(side, settings=merged))

    def seek(self, step: int | None, substep: int = -1, side: int | None = None) -> None:
        """One side's cursor, or else all of them."""
        self.take_control()
        for model in self.models if side is None else [self.models[side]]:
            model.seek(step, substep)

    def move(self, direction: int, by_substep: bool = False) -> None:
        self.take_control()
        # Going back, a side that ended early waits at its result until the other gets there.
        furthest = max(model.position for model in self.models)
        for model in self.models:
            if direction < 0 and model.at_end and model.position < furthest:
                continue
            if by_substep:
                model.move_substep(direction)
            else:
                model.move(direction)

    def toggle_play(self) -> None:
        self.guess = None
        if self.player.is_playing:
            self.player.pause()
        else:
            self.player.play()

    def stop(self) -> None:
        self.player.pause()
        for model in self.models:
            model.stop()

    def go_on(self) -> None:
        for model in self.models:
            model.go_on()

    def take_control(self) -> None:
        """Whoever moves the cursor ends playback, and any question."""
        self.guess = None
        self.player.pause()

    def close(self) -> None:
        self.player.pause()
        self.motion.land()
        self.resampler.close()
        for model in self.models:
            model.close()
        while self.notices.is_busy:
            self.notices.cancel()

    def _reload(self) -> None:
        self._is_syncing = True  # no view may see the new scene with the old runs
        self.take_control()
        self.active, self.selection, self.pointed, self.welcomes = 0, (), None, False
        # Editing a lesson loads its scene again and again, and a finished run is still good.
        is_kept = self._trained_on == self._tasks() and all(
            model.has_ended and not model.is_preview for model in self.models
        )
        self._match_sides()
        for side, model in zip(self.scene.sides, self.models, strict=True):
            model.step, model.substep = side.step, side.substep
            if is_kept:
                model.show()
            else:
                model.frame, self._trained_on = None, []
        self._sync()
        if MAIN in self.turns.owed:  # the last scene must not stand under the new title
            self.turns.came[MAIN].emit()

    def _match_sides(self) -> None:
        while len(self.models) > len(self.scene.sides):
            model = self.models.pop()
            model.close()
            model.deleteLater()
        while len(self.models) < len(self.scene.sides):
            model = SolverModel(self)
            model.step = self.models[0].step if self.models else None
            model.changed.connect(self._part_changed)
            model.waiting.connect(self.waiting)
            self.models.append(model)
        self.active = min(self.active, len(self.models) - 1)

    def _sync(self) -> None:
        scene, following_hand = self.scene, self.document.in_gesture
        self._match_sides()
        self.label = min(self.label, len(scene.data.classes) - 1)
        if len(scene.data) < self._samples:
            self.selection, self.pointed = (), None
        self._samples = len(scene.data)
        wanted, self._is_syncing = self._tasks(), True
        try:
            for side, model in enumerate(self.models):
                is_stale = wanted[side : side + 1] != self._trained_on[side : side + 1]
                if is_stale or (model.is_preview and not following_hand):
                    self.guess = None
                    self.notices.dismiss()  # it was about what has just been changed
                    try:
                        model.train(scene.problem(side), following_hand)
                    except InputError as refusal:
                        model.refuse(refusal)
        finally:
            self._trained_on, self._is_syncing = wanted, False
            self.changed.emit()

    def _tasks(self) -> list[object]:
        """All that each side's run depends on."""
        scene = self.scene
        return [(scene.data, side.method_id, side.settings, scene.work) for side in scene.sides]

    def _follow(self) -> None:
        self.resampler.follow(self.scene, self.models)
        self.turns.follow_change(any(m.is_training and not m.is_preview for m in self.models))

    def _part_changed(self) -> None:
        if not self._is_syncing:
            self.changed.emit()
