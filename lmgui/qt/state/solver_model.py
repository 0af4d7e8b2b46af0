"""One run and a cursor in it. Every view of a method shows this model's frame."""

import math
from dataclasses import replace
from time import perf_counter

from PySide6.QtCore import QObject, Signal

from lmgui.core.frame import Frame, clamp_substep, whole_frame
from lmgui.core.outcome import Ending, InputError
from lmgui.core.problem import Problem
from lmgui.core.run import Replay, Run, Scout
from lmgui.core.scouting import Scouting
from lmgui.qt.state.turns import PICTURES
from lmgui.qt.state.worker import BackgroundRunner

HOLD = 0.25  # seconds for which the old picture waits for the new result
FIRST_HOLD = 1.0  # and for which the bare points wait for a scout's
REFRESH = 0.1  # seconds between pictures of a run in progress
BUSY = 0.8  # of the time goes on training, however slowly those pictures are painted
PREVIEW = 0.12  # seconds that a preview may take before the hand's next place replaces it
MANY = 1_000  # samples; with more, painting the edit comes before the first slice of training
REPLAY = 0.005  # seconds of a frame of playback that may go on replaying
INSTANT = 0.004  # a run this quick needs no preview


class SolverModel(QObject):
    changed = Signal()
    waiting = Signal()  # the cursor has moved on, but the frame stays until a replay gets there

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.run: Run | None = None
        self.refusal: InputError | None = None  # why there is no run
        self.frame: Frame | None = None
        self.step: int | None = None  # None follows the result
        self.substep = -1
        self._replay: Replay | None = None
        self._scouting: Scouting | None = None
        self._waiting: Problem | None = None  # the next preview
        self._is_showing = False
        self._started = self._shown = self._hold_until = self._cost = self._worked = 0.0
        self._training, self._replaying = BackgroundRunner(self), BackgroundRunner(self)
        self._training.progressed.connect(self._trained)
        self._replaying.progressed.connect(self._replayed)
        for runner in (self._training, self._replaying):
            runner.failed.connect(self._failed)

    @property
    def is_training(self) -> bool:
        return self._training.is_busy

    @property
    def is_live(self) -> bool:
        """Whether the picture is following a run in progress."""
        return self.is_training and self.step is None and self._early_result is None

    @property
    def _early_result(self) -> Scout | None:
        """It stands in for the end of the run, and for any step that is not yet recorded."""
        is_ahead = self.is_training and (self.step is None or self.step > self.last)
        return self._scouting.result if self._scouting and is_ahead else None

    @property
    def is_replaying(self) -> bool:
        return self._replaying.is_busy

    @property
    def is_stopped(self) -> bool:
        return self.run is not None and self.run.outcome is None and not self.is_training

    @property
    def has_ended(self) -> bool:
        return self.run is not None and self.run.outcome is not None and not self.is_training

    @property
    def is_preview(self) -> bool:
        return self.run is not None and not self.run.record

    @property
    def last(self) -> int:
        return max(self.run.last, 0) if self.run else 0

    @property
    def position(self) -> int:
        """The iteration that the cursor is on; the frame gets there as soon as it can."""
        return self.last if self.step is None else min(self.step, self.last)

    @property
    def completed(self) -> int:
        """The last iteration that the cursor has seen the end of."""
        return self.position - (self.substep != -1)

    @property
    def at_end(self) -> bool:
        return self.position == self.last and (self.step is None or self.substep == -1)

    def refuse(self, refusal: InputError) -> None:
        self.close()
        self.run, self.frame, self.refusal = None, None, refusal
        self.changed.emit()

    def train(self, problem: Problem, following_hand: bool = False) -> None:
        frame = self.frame
        if frame and not _is_continuation(frame.problem, problem):
            self.frame = frame = None
        if following_hand and self.step is None and (self._cost > INSTANT or self.is_training):
            self._waiting = problem
            if not (self.is_preview and self.is_training):
                self._start_preview()
            return
        self._waiting = None
        # A converged preview is the answer already, so it stays until the true run catches up.
        is_preview = frame and not frame.run.record and not isinstance(frame.run, Scout)
        outcome = frame.outcome if frame and is_preview else None
        is_answer = outcome is not None and outcome.ending == Ending.CONVERGED
        is_known = is_answer and frame is not None and _is_same(frame.problem, problem)
        scouts = self.step is None and not is_known
        self._start(Run(problem), math.inf if is_answer else HOLD, following_hand, scouts)

    def seek(self, step: int | None, substep: int = -1) -> None:
        run = self.run
        if step is not None and run and run.outcome and step >= run.last and substep == -1:
            step = None if run.last > 0 else step
        self.step, self.substep = step if step is None else max(step, 0), substep
        if step is not None:
            self._hold_until = 0
        if self._scouting:
            self._scouting.is_wanted = step is None
        self.show()

    def move(self, iterations: int) -> None:
        """From part way through an iteration, the first move forward completes it."""
        if iterations > 0 and self.step is None:
            return
        here = self.position
        if result := self._early_result:
            here = result.last if self.step is None else min(self.step, result.last)
        wanted = here + iterations - (self.substep != -1 and iterations > 0)
        # A step that is still being computed is waited for, so that no key press is lost.
        self.seek(wanted if self.is_training else min(wanted, self.last))

    def affordable(self, iterations: int) -> int:
        """In one frame of playback. What must be replayed is slowed down, not made jerky."""
        if self._replay and self.run and not whole_frame(self.run, self.position + iterations):
            return int(min(iterations, 1 + REPLAY * self._replay.pace))
        return iterations

    def move_substep(self, direction: int) -> None:
        frame = self.frame
        if frame is None or frame.index != self.position or (direction > 0 and self.at_end):
            return
        substep = frame.substep + direction
        if substep < 0:
            self.seek(frame.index - 1)
        elif substep < len(frame.steps):
            self.seek(frame.index, -1 if substep == len(frame.steps) - 1 else substep)
        else:
            self.seek(frame.index + 1, 0)

    def stop(self) -> None:
        """A step that was still being looked for is given up for the one on show."""
        was_replaying = self.is_replaying
        self.close()
        self._hold_until = 0
        if was_replaying and self.frame:
            self.step, self.substep = self.frame.index, -1
            self.changed.emit()
        else:
            self.show()

    def go_on(self) -> None:
        if not (self.run and self._scouting and self.is_stopped):
            return
        if self._training.was_interrupted:
            self._start(Run(self.run.problem), HOLD, following_hand=False)
        else:
            self._training.start(self._scouting.advance)

    def close(self) -> None:
        self._training.drop()
        self._replaying.drop()
        self._waiting = self._replay = None

    def _start(self, run: Run, hold: float, following_hand: bool, scouts: bool = False) -> None:
        self._training.drop()
        self._replaying.drop()
        self.run, self.refusal, self._replay = run, None, None
        self._started = perf_counter()
        self._hold_until, self._shown = self._started + hold, self._started
        self._scouting, self._worked = Scouting(run, scouts), 0.0
        if following_hand or len(run.problem.data) <= MANY:
            self._training.start(self._scouting.advance)
        else:
            self._training.start_later(self._scouting.advance)
            self._training.give_way(len(PICTURES))

    def _start_preview(self) -> None:
        assert self._waiting is not None
        problem, self._waiting = self._waiting, None
        frame = self.frame
        is_sound = frame and not (frame.outcome and frame.outcome.ending == Ending.DIVERGED)
        preview = Run(problem, False, frame.model if frame and is_sound else None)
        self._start(preview, PREVIEW, following_hand=True)

    def _trained(self, done: bool) -> None:
        now = perf_counter()
        if not self.is_preview:
            self._cost = now - self._started
        is_overtaken = self._waiting is not None and (done or now > self._hold_until)
        is_reached = self.step is not None and self.step <= self.last
        awaited = self._takes_any_step(now) or (
            is_reached and not (self.frame and self.frame.run is self.run)
        )
        result = self._early_result
        has_news = result is not None and not (self.frame and self.frame.run is result)
        if done or is_overtaken or awaited or has_news or self._is_due(now):
            self._training.give_way(0 if self.is_preview else len(PICTURES))
            self.show()
        if is_overtaken:
            self._start_preview()
        elif done and not self.is_training:
            self._scouting = None

    def _takes_any_step(self, now: float) -> bool:
        """Rather than none, unless it would flash by just ahead of the result."""
        is_scouting = self.is_training and self._scouting and self._scouting.is_searching
        return self.frame is None and not (is_scouting and now < self._started + FIRST_HOLD)

    def _is_due(self, now: float) -> bool:
        """For another picture of a run in progress."""
        assert self._scouting is not None
        worked, passed = self._scouting.seconds - self._worked, now - self._shown
        if now < self._hold_until or self._early_result or self._scouting.is_searching:
            return worked > 5 * REFRESH  # little but the timeline would change
        return passed > REFRESH and worked > min(BUSY * passed, 5 * REFRESH)

    def _replayed(self, done: bool) -> None:
        if done and not self._is_showing:
            self.show()

    def _failed(self, error: Exception) -> None:
        if isinstance(error, InputError):
            self.refuse(error)
            return
        self.run = self.frame = None
        self.changed.emit()
        raise error

    def show(self) -> None:
        """Brings the frame to the cursor, or as near as it can get for now."""
        self._shown = perf_counter()
        run, before, scouting = self.run, self.frame, self._scouting
        self._worked = scouting.seconds if scouting else 0.0
        if result := self._early_result:
            is_shown = before is not None and before.run is result
            self.frame = before if is_shown else whole_frame(result, result.last)
        elif run is not None:
            is_there = run.outcome or (self.step is not None and self.step <= run.last)
            has_waited = self._shown >= self._hold_until
            if run.last < 0:
                self.frame = None if run.outcome else self.frame
            elif is_there or self._takes_any_step(self._shown) or (before and has_waited):
                self._is_showing = True  # a short replay ends in here
                try:
                    self.frame = self._frame_of(run)
                finally:
                    self._is_showing = False
        is_waiting = self.is_replaying and self.frame is before and not self.is_training
        (self.waiting if is_waiting else self.changed).emit()

    def _frame_of(self, run: Run) -> Frame:
        index = self.position
        if self._replaying.was_interrupted:
            self._replay = None
        if frame := whole_frame(run, index, self._replay):
            self._replaying.drop()
            substep = -1 if self.step is None else self.substep
            if 0 <= substep >= len(frame.steps) - 1:
                self.substep = -1
            return replace(frame, substep=clamp_substep(frame.steps, substep))
        kept, steps = run.history.at_or_before(index)
        nearest = Frame(run, kept, steps, len(steps) - 1, None)
        if self.step is None and kept == index:
            self._replaying.drop()
            return nearest  # the head of a run in progress, which does without its ghost
        if self._replay is None or self._replay.position >= index:
            self._replaying.drop()
            self._replay = Replay(run.problem, index)
        self._replay.target = index
        if not self.is_replaying:
            self._replaying.start(self._replay.advance)
        if frame := whole_frame(run, index, self._replay):
            return self._frame_of(run)
        # Until the replay gets there, show the closest real iterate, under its own number.
        shown = self.frame
        is_closer = shown and shown.run is run and abs(shown.index - index) < index - kept
        return shown if shown and is_closer else nearest


def _is_same(old: Problem, new: Problem) -> bool:
    return old.given is new.given and old.settings == new.settings


def _is_continuation(old: Problem, new: Problem) -> bool:
    """Whether the old picture may stand in while the new one is computed."""
    same_kind = old.data.X.shape[1:] == new.data.X.shape[1:] and old.data.slots == new.data.slots
    return old.method is new.method and same_kind
