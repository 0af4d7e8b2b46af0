"""The one clock by which every picture glides, and the rule for when it does."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from time import perf_counter

from PySide6.QtCore import QEvent, QObject, QSettings, Qt, QTimer, Signal

from lmgui.qt.state.document import Document
from lmgui.qt.state.player import FRAME_MS, Player
from lmgui.qt.state.solver_model import SolverModel
from lmgui.views.glide import STEP_SECONDS, eased

HURRIED = 0.1  # seconds; changes that keep coming closer than this are motion already
BEGUN = 0.25  # a glide that has got no further just goes on, to a picture that has come late
CROWD = 1_500  # samples; more would take several frames to draw at each place on their way
Kind = QEvent.Type
INPUT = {Kind.ShortcutOverride, Kind.KeyPress, Kind.MouseButtonPress, Kind.Wheel}


class Motion(QObject):
    """It looks for changes as a picture is painted, so all that one action did is one glide."""

    moved = Signal()

    def __init__(
        self, document: Document, models: Sequence[SolverModel], player: Player, parent: QObject
    ) -> None:
        super().__init__(parent)
        self.is_on = bool(QSettings().value("motion", True, bool))
        self.number = 0  # of the glide
        self.fraction = 1.0  # of the way there, which is the same for every view
        self._document, self._models, self._player = document, models, player
        self._seen: tuple[object, object, object] = (None, None, None)
        self._started = self._seconds = self._asked = 0.0
        self._in_a_row = self._edits = 0
        self._is_steady = False
        self._data = document.scene.data
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def is_gliding(self) -> bool:
        return self.fraction < 1

    def toggle(self) -> None:
        self.is_on = not self.is_on
        QSettings().setValue("motion", self.is_on)
        self.land()

    def land(self) -> None:
        self._seen, self._data = self._subject(), self._document.scene.data
        self._stop()

    @contextmanager
    def following_hand(self) -> Iterator[None]:
        """What is changed in here is shown at once."""
        yield
        self.land()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.is_gliding and event.type() in INPUT:
            self._stop()
        return False

    def notice(self) -> None:
        before, self._seen = self._seen, self._subject()
        self._edits *= self._document.in_gesture
        if before == self._seen:
            return
        is_edited, is_sought, is_new = (a != b for a, b in zip(before, self._seen, strict=True))
        self._edits += is_edited and self._document.in_gesture
        old, self._data = self._data, self._document.scene.data
        if old is not self._data and max(len(old), len(self._data)) > CROWD:
            self._stop()
            return
        now, player = perf_counter(), self._player
        if not is_edited and player.has_stepped:
            if is_new:
                self._start(player.take_step(), is_steady=True)
            return
        if is_edited or is_sought:
            self._in_a_row = self._in_a_row + 1 if now - self._asked < HURRIED else 1
            self._asked = now
        is_hurried = self._in_a_row > 2 and now - self._asked < STEP_SECONDS
        # Gliding after a run in progress would never end, and would take the solver's time.
        is_live = any(model.is_live for model in self._models)
        if is_hurried or self._edits > 1 or (is_live and not is_edited and self.fraction > BEGUN):
            self._stop()
        elif self.fraction > BEGUN or ((is_edited or is_sought) and self._in_a_row == 1):
            self._start(STEP_SECONDS / player.tempo)

    def _subject(self) -> tuple[object, object, object]:
        """What was asked for, where the cursors are, and the frames that have come of it."""
        scene, frames = self._document.scene, [model.frame for model in self._models]
        view, sides = scene.view, [(side.method_id, side.settings) for side in scene.sides]
        return (
            (scene.data, sides, view.options, view.layers, view.box, view.zooms),
            [(model.step, model.substep) for model in self._models],
            [frame and (frame.run, frame.index, frame.substep) for frame in frames],
        )

    def _start(self, seconds: float, is_steady: bool = False) -> None:
        if not (self.is_on and seconds):
            self._stop()
            return
        self.number += 1
        # It begins a frame in, since the old picture is on the screen already.
        self._started, self._seconds = perf_counter() - FRAME_MS / 1000, seconds
        self._is_steady = is_steady
        self._timer.start()
        self._tick()

    def _tick(self) -> None:
        t = (perf_counter() - self._started) / self._seconds
        self.fraction = 1.0 if t >= 1 else t if self._is_steady else eased(t)
        if not self.is_gliding:
            self._timer.stop()
        self.moved.emit()

    def _stop(self) -> None:
        if self.is_gliding:
            self.fraction = 1.0
            self._timer.stop()
            self.moved.emit()
