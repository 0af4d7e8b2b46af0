"""Playback: one Play for all the solver models."""

from collections.abc import Callable, Sequence
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from lmgui.core.text import Text
from lmgui.qt.state.solver_model import SolverModel

FRAME_MS = 16
FEWEST_FRAMES = 2.5  # of a step that is worth gliding
TEMPOS = (0.125, 0.25, 0.5, 1, 2, 4, 8)
AUTO = 0  # a speed that starts slowly and gathers pace, for runs of any length
SPEEDS = {AUTO: Text("Auto speed"), 1: Text("1 step/s")} | {
    n: Text("{n} steps/s", n=n) for n in (2, 4, 10, 30, 100, 1000)
}


class Player(QObject):
    changed = Signal()

    def __init__(self, models: Sequence[SolverModel], parent: QObject) -> None:
        super().__init__(parent)
        self.speed = AUTO
        self.tempo: float = 1  # it multiplies the speed of all that moves
        self._models = models
        self._until: Callable[[], int | None] = lambda: None
        self._owed = self._then = 0.0
        self._glide: float | None = None
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    @property
    def has_stepped(self) -> bool:
        return self._glide is not None

    def take_step(self) -> float:
        """Seconds for the latest step to glide: until the next, or 0 if steps outrun frames."""
        seconds, self._glide = self._glide or 0.0, None
        return seconds

    def set_speed(self, speed: int) -> None:
        self.speed = speed
        self.set_tempo(1)

    def set_tempo(self, tempo: float) -> None:
        self.tempo = tempo
        self.changed.emit()

    def hasten(self, notches: int) -> None:
        notch = TEMPOS.index(self.tempo) + notches
        self.set_tempo(TEMPOS[min(max(notch, 0), len(TEMPOS) - 1)])

    def play(self, until: Callable[[], int | None] = lambda: None) -> None:
        """`until` is asked at each tick, since the run may not have got that far yet."""
        self._until, self._owed, self._then = until, 1.0, perf_counter()
        if all(model.at_end for model in self._models):
            self._owed = 0
            for model in self._models:
                model.seek(0)
        self._timer.start(FRAME_MS)
        self.changed.emit()

    def pause(self) -> None:
        self._glide = None
        self._halt()

    def _halt(self) -> None:
        if self.is_playing:
            self._timer.stop()
            self.changed.emit()

    def _tick(self) -> None:
        models, now = self._models, perf_counter()
        elapsed, self._then = now - self._then, now
        self._owed += min(elapsed, 0.25) * self._pace()
        due = int(self._owed)
        self._owed -= due
        if (until := self._until()) is not None:
            due = min(due, until - models[0].position)
        if due > 0 and not any(model.is_replaying for model in models):
            due = min(model.affordable(due) for model in models)
            for model in models:
                model.move(due)
            seconds = 1 / self._pace()
            has_time = due == 1 and seconds > FEWEST_FRAMES * max(elapsed, FRAME_MS / 1000)
            self._glide = seconds if has_time else 0.0
        has_arrived = until is not None and models[0].position >= until
        if has_arrived or all(model.at_end and not model.is_training for model in models):
            self._halt()

    def _pace(self) -> float:
        """In steps a second."""
        furthest = max(model.position for model in self._models)
        return self.tempo * (self.speed or max(2.5, 0.55 * furthest))
