"""One moment of a run: all that a view is given."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.held_out import scores_if_ready
from lmgui.core.model import Model
from lmgui.core.outcome import Outcome
from lmgui.core.problem import Problem
from lmgui.core.run import Replay, Run
from lmgui.core.step import Iteration, Step
from lmgui.core.trace import Trace


@dataclass(frozen=True, eq=False)
class Frame:
    run: Run
    index: int
    steps: Iteration
    substep: int
    before: Step | None  # the end of the iteration before, if it is at hand
    threshold: float = 0.0  # the score from which, of two classes, the second is chosen
    hides_focus: bool = False  # the view has switched off the marks of the step's own points

    @property
    def problem(self) -> Problem:
        return self.run.problem

    @cached_property
    def data(self) -> Dataset:
        """As the solver saw it."""
        return self.problem.data

    @property
    def params(self) -> object:
        """A panel narrows these to the class or the protocol that it reads."""
        return self.problem.params

    @property
    def step(self) -> Step:
        return self.steps[self.substep]

    @property
    def focus(self) -> tuple[int, ...]:
        """The samples to mark as this step's."""
        return () if self.hides_focus else tuple(self.step.focus)

    @property
    def current(self) -> Step:
        """The step whose model is on show: during a sub-step, still the iteration before."""
        return self.steps[-1] if self.step.ends_iteration or not self.before else self.before

    @property
    def model_index(self) -> int:
        """The iteration that `current` ends."""
        return self.index - (not self.step.ends_iteration)

    @cached_property
    def model(self) -> Model:
        return self.current.model

    @property
    def previous(self) -> Model | None:
        """The model that this step replaced."""
        return self.before.model if self.before and self.step.ends_iteration else None

    @property
    def final(self) -> Model:
        """The run's latest model. Scale axes by it, and they hold still during playback."""
        return (self.run.result or self.current).model

    @property
    def trace(self) -> Trace:
        """The whole run so far, future included. Empty during a preview."""
        return self.run.trace

    @property
    def outcome(self) -> Outcome | None:
        return self.run.outcome

    @property
    def is_result(self) -> bool:
        at_end = self.index == self.run.last and self.step.ends_iteration
        return at_end and self.outcome is not None

    @cached_property
    def scores(self) -> Array:
        """The model's scores on the training data."""
        return self.model.training_scores(self.data)

    @property
    def held_out_scores(self) -> Array | None:
        return scores_if_ready(self.problem, self.model)

    def decide(self, scores: Array) -> Array:
        return self.model.decide(scores - self.threshold)

    @cached_property
    def slots(self) -> Array:
        """Each sample's class slot, for its shape and colour; 0 in regression."""
        data = self.data
        return np.array(data.slots)[data.y] if data.classes else np.zeros(len(data), np.intp)

    def path(self, most: int = 400) -> list[tuple[int, Model]]:
        """Kept iterates of the whole run by index: the opening, a spread of the rest, the last."""
        kept = self.run.history.kept()
        if len(kept) > most:
            spread = np.unique(np.geomspace(1, len(kept), most).round().astype(int)) - 1
            kept = [kept[k] for k in spread]
        return [(index, iteration[-1].model) for index, iteration in kept]


def frame_at(run: Run, index: int | None = None, substep: int = -1) -> Frame:
    """The frame at an iteration (the latest by default), replaying the run if it must."""
    frame = next(filter(None, frames_at(run, [run.last if index is None else index])))
    return replace(frame, substep=clamp_substep(frame.steps, substep))


def frames_at(run: Run, indices: Iterable[int]) -> Iterator[Frame | None]:
    """The frames at rising indices. While it replays, it yields None every few milliseconds."""
    replay = Replay(run.problem, 0)
    for wanted in indices:
        index = replay.target = min(wanted, run.last)
        while (frame := whole_frame(run, index, replay)) is None:
            replay.advance(0.005)
            yield None
        yield frame


def whole_frame(run: Run, index: int, replay: Replay | None = None) -> Frame | None:
    """The frame at the end of an iteration, if both it and the one before are at hand."""
    steps, before = (run.history.get(k) or (replay and replay.get(k)) for k in (index, index - 1))
    if not steps or (index > 0 and run.record and not before):
        return None
    return Frame(run, index, steps, len(steps) - 1, before[-1] if before else None)


def clamp_substep(steps: Iteration, substep: int) -> int:
    return len(steps) - 1 if substep < 0 else min(substep, len(steps) - 1)
