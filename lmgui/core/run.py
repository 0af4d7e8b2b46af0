"""Drives a solver, a slice of time at a time, and remembers what it yields."""

import math
from collections import deque
from collections.abc import Iterator
from time import perf_counter

import numpy as np

from lmgui.core.history import BUDGET, History
from lmgui.core.model import Model
from lmgui.core.outcome import Outcome
from lmgui.core.problem import Problem
from lmgui.core.step import Iteration, Step, Steps, size_of
from lmgui.core.trace import Trace


class Iterations:
    """A problem's iterations, numbered. Freeze one before asking for the next."""

    def __init__(self, problem: Problem, warm: Model | None = None, watched: bool = True) -> None:
        # The generator must not refer to `self`: in a cycle, a dropped run would hold its memory.
        self._ending: list[Outcome] = []
        self._groups = enumerate(_until_outcome(problem.steps(warm, watched), self._ending))

    def __iter__(self) -> Iterator[tuple[int, Iteration]]:
        return self._groups

    @property
    def outcome(self) -> Outcome | None:
        return self._ending[0] if self._ending else None


def _until_outcome(steps: Steps, ending: list[Outcome]) -> Iterator[Iteration]:
    ending.append((yield from steps))


class Run:
    """With `record` off it keeps only the latest iterate and no sub-steps, which is quicker."""

    shows_progress = True  # or else it has no iterate until it has ended

    def __init__(
        self,
        problem: Problem,
        record: bool = True,
        warm: Model | None = None,
        budget: int = BUDGET,
    ) -> None:
        self.problem = problem
        self.record = record
        self.trace = Trace()
        self.history = History(budget if record else 0)
        self.outcome: Outcome | None = None
        self.seconds = 0.0  # spent on it so far
        self._iterations = Iterations(problem, warm, watched=record)
        self._unkept: tuple[int, Iteration] | None = None

    @property
    def last(self) -> int:
        """The index of the latest iteration; −1 before there is one."""
        latest = self.history.latest
        return latest[0] if latest else -1

    @property
    def result(self) -> Step | None:
        """The latest step with a model."""
        latest = self.history.latest
        return latest[1][-1] if latest else None

    def advance(self, seconds: float = math.inf) -> bool:
        """Work for about this long, or to the end. Returns whether the run has ended."""
        started = perf_counter()
        with np.errstate(all="ignore"):
            for index, iteration in self._iterations:
                if self.record:
                    self.trace.append(iteration)
                    self.history.add(index, iteration)
                else:
                    self._unkept = index, iteration
                if perf_counter() - started >= seconds:
                    break
            if self._unkept and (self.shows_progress or self._iterations.outcome):
                self.history.add(*self._unkept)
                self._unkept = None
        self.outcome = self._iterations.outcome
        self.seconds += perf_counter() - started
        return self.outcome is not None

    def finish(self) -> "Run":
        self.advance()
        return self


class Scout(Run):
    """The same run, sent ahead for its result, since that need not wait for the recording."""

    shows_progress = False

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem, record=False)


class Replay:
    """Runs a problem again to recover iterations that its history let go.

    It keeps a stretch before its first target, so stepping back is instant. It can go on forwards
    to other targets, as playback does, and keeps each of those with the iteration before.
    """

    STRETCH = 200

    def __init__(self, problem: Problem, target: int) -> None:
        self.target = target
        self.position = -1
        self.pace = math.inf  # iterations a second, of late
        self._stretch = range(target - self.STRETCH, target)
        self._iterations = Iterations(problem)
        self._kept: dict[int, Iteration] = {}
        self._sizes: deque[tuple[int, int]] = deque()
        self._bytes = 0

    def get(self, index: int) -> Iteration | None:
        return self._kept.get(index)

    def advance(self, seconds: float = math.inf) -> bool:
        """Returns whether the target has been reached."""
        started, first = perf_counter(), self.position
        if self.position >= self.target:
            return True
        with np.errstate(all="ignore"):
            for index, iteration in self._iterations:
                if index in self._stretch or index >= self.target - 1:
                    self._keep(index, iteration)
                self.position = index
                if (taken := perf_counter() - started) >= seconds or index >= self.target:
                    self.pace = (index - first) / max(taken, 1e-6)
                    return index >= self.target
        return True

    def _keep(self, index: int, iteration: Iteration) -> None:
        iteration[-1].freeze()
        size = size_of(iteration)
        self._kept[index] = iteration
        self._sizes.append((index, size))
        self._bytes += size
        while self._bytes > BUDGET // 2 and len(self._sizes) > 2:
            oldest, size = self._sizes.popleft()
            del self._kept[oldest]
            self._bytes -= size
