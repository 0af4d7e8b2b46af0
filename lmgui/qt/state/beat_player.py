"""Plays a scene's beats, either way: numbers sweep, then the run plays, then a question is put."""

from dataclasses import replace
from enum import Enum, auto
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from lmgui.documents.beat import Beat, Cursor, beat_between
from lmgui.documents.moments import Moment, carried
from lmgui.documents.scene import Scene
from lmgui.documents.sweeps import RATE, sweep
from lmgui.qt.state import asking
from lmgui.qt.state.app_state import AppState


class _Phase(Enum):
    RESTING = auto()
    SWEEPING = auto()
    STARTING = auto()  # until the run has a step to play
    PLAYING = auto()
    PAUSED = auto()  # by the lecturer, short of the beat's step
    SEEKING = auto()  # until the run has the beat's event
    ASKING = auto()  # until the run has the answer


class BeatPlayer(QObject):
    changed = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._state, self._document = state, state.document
        self.moments: tuple[Moment, ...] = ()
        self.cursors: list[Cursor] | None = None  # where it left the sides; None until it has
        self._phase, self._beat, self._direction = _Phase.RESTING, 0, 1
        self._moves = self._plays = self._is_advancing = False
        self._way: list[Beat] = []
        self._from, self._started, self._seconds, self._shown = state.scene, 0.0, 0.0, 0
        self._timer = QTimer(self, interval=500 // RATE, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        state.changed.connect(self._advance)

    @property
    def beat(self) -> int:
        """How many have been played."""
        return self._document.work.beat

    @property
    def moment(self) -> Moment:
        return self.moments[self.beat]

    @property
    def is_moving(self) -> bool:
        return self._phase in (_Phase.SWEEPING, _Phase.STARTING, _Phase.PLAYING)

    @property
    def is_going_back(self) -> bool:
        return self.is_moving and self._direction < 0

    def stop(self) -> None:
        self._phase, self.cursors = _Phase.RESTING, None
        self._timer.stop()

    def arrive(self, seeks: bool) -> None:
        """The document has been put at some beat, with no motion."""
        self._beat, self._moves, self._plays = self.beat, seeks, False
        self._enter(_Phase.SEEKING)
        if self._phase != _Phase.RESTING:  # the caption must not wait for the run
            self.changed.emit()

    def go(self, direction: int, beat: Beat) -> None:
        """To the next or the previous moment, over whatever the lecturer has made of this one."""
        state, seen = self._state, self._state.scene
        is_short = self._moves and self._phase != _Phase.RESTING
        self.stop()
        self._document.end()
        k, prepared = self.beat, self._document.work.prepared
        old, new = self.moment, self.moments[k + direction]
        is_answer = direction > 0 and old.is_asking and state.guess is not None
        if not is_answer:
            state.take_control()
        elif asking.is_asking(state):
            asking.reveal(state)
        differs = _place(old) != _place(new) and not is_answer
        self._moves = is_short or differs or beat.moves_cursor or new.is_asking
        self._plays = self._moves and direction > 0 and beat.seconds > 0
        final = carried(state.scene, prepared[k], prepared[k + direction])
        self._way = sweep(seen, replace(beat_between(seen, final), seconds=beat.seconds))
        self._from, self._started = seen, perf_counter()
        self._seconds = beat.seconds / state.player.tempo
        self._beat, self._shown, self._direction = k + direction, 0, direction
        passing = self._way[0].applied(seen) if self._way else None
        self._document.show_beat(final, self._beat, passing)
        self.changed.emit()
        if self._way:
            self._timer.start()
        self._enter(_Phase.SWEEPING)

    def land(self) -> None:
        if self.is_moving:
            self._plays = False
            self._document.end()
            self._enter(_Phase.SEEKING)

    def resume(self) -> bool:
        """Whether there was a paused beat to play on."""
        if is_short := self._phase == _Phase.PAUSED and self._steps_to_go() > 0:
            self._enter(_Phase.STARTING)
        return is_short

    def _tick(self) -> None:
        due = int((perf_counter() - self._started) / self._seconds * len(self._way))
        if self._phase != _Phase.SWEEPING:
            self._timer.stop()
        elif due >= len(self._way):
            self._document.end()
        elif due > self._shown:
            self._shown = due
            self._document.show_passing(self._way[due].applied(self._from))

    def _enter(self, phase: _Phase) -> None:
        self._phase, self.cursors = phase, None
        self._advance()

    def _advance(self) -> None:
        if self._is_advancing or not self.moments:
            return
        self._is_advancing = True  # each phase changes the state, which calls this again
        try:
            if self._beat != self.beat:  # by Undo or Redo
                self._beat, self._phase = self.beat, _Phase.RESTING
                self.changed.emit()
            while (phase := self._next_phase()) != self._phase:
                self._phase = phase
                if phase in (_Phase.RESTING, _Phase.PAUSED):
                    self.cursors = self._state.cursors
                    self.changed.emit()
        finally:
            self._is_advancing = False

    def _next_phase(self) -> _Phase:
        state, phase = self._state, self._phase
        if phase == _Phase.SWEEPING and not self._document.is_passing:
            return _Phase.STARTING if self._plays else _Phase.SEEKING
        is_at_end = all(model.at_end for model in state.models)
        if phase == _Phase.STARTING and (state.is_settled or not is_at_end):
            if is_at_end or self._steps_to_go() <= 1:
                return _Phase.SEEKING
            state.player.play(until=self._target)
            return _Phase.PLAYING
        if phase == _Phase.PLAYING and not state.player.is_playing:
            return _Phase.PAUSED if self._steps_to_go() > 0 else _Phase.SEEKING
        if phase == _Phase.SEEKING:
            return self._seek()
        if phase == _Phase.ASKING and (state.is_settled or not self.moment.is_asking):
            if self.moment.is_asking:
                asking.ask(state, self.moment.question)
            return _Phase.RESTING
        return phase

    def _seek(self) -> _Phase:
        state = self._state
        if self._moves:
            state.player.pause()
            if self.moment.stop and self._target() is None and not state.is_settled:
                return _Phase.SEEKING
            sides = self._destination().sides
            for k, side in enumerate((*sides, sides[0])[: len(state.models)]):
                state.seek(side.step, side.substep, side=k)
        return _Phase.ASKING

    def _destination(self) -> Scene:
        run = self._state.models[0].run
        return self.moment.located(run) if run else self.moment.scene

    def _target(self) -> int | None:
        return self._destination().sides[0].step

    def _steps_to_go(self) -> float:
        state, target = self._state, self._target()
        if state.is_at_result:
            return 0
        return float("inf") if target is None else target - state.models[0].position


def _place(moment: Moment) -> object:
    return moment.stop, {(side.step, side.substep) for side in moment.scene.sides}
