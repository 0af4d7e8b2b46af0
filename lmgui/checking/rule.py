"""A rule says which rows follow from those before them, under one variant of a method."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar, cast
from weakref import WeakKeyDictionary

import numpy as np

from lmgui.checking.columns import Table
from lmgui.checking.digits import roundest
from lmgui.checking.variant import Variant, same
from lmgui.core.algorithm import Measures, Phases, Solver
from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.model import Model
from lmgui.core.problem import Problem
from lmgui.numerics.losses import Loss

MOST_CANDIDATES = 200
NUMBERS_AT_ONCE = 400_000

T = TypeVar("T")
_KNOWN: WeakKeyDictionary[Problem, dict[object, Any]] = WeakKeyDictionary()


class Marks(NamedTuple):
    right: Array
    expected: Array  # the right row that is nearest to theirs; NaN if there is none to show
    wrong_cells: Array
    choices: Array  # the point, or the pair of points, that leads there; −1 for none


def joined(parts: list[Marks]) -> Marks:
    return Marks(*map(np.concatenate, zip(*parts, strict=True)))


def first_step(phases: Phases) -> dict[str, Any]:
    """An algorithm's variables after one iteration."""
    variables = next(phases)[1]
    for phase, yielded in phases:
        variables |= yielded
        if phase.ends_iteration:
            break
    return variables


def of_the_data(work_out: Callable[[Any], T]) -> "cached_property[T]":
    """A property that is shared by all the rules that see the same data. There may be thousands."""

    def shared(rule: "Rule") -> T:
        known = _KNOWN.setdefault(rule.problem, {})
        if (key := (work_out, rule.variant.inputs, rule.variant.swapped)) not in known:
            known[key] = work_out(rule)
        return cast(T, known[key])

    return cached_property(shared)


class Rule(ABC):
    has_rate = False
    is_sure = True  # it redoes every step, so a row that passes is right
    is_loose = False  # it allows so many rows that a fault's numbers may fit by chance
    is_sequential = False  # it can mark rows only from the first on
    steps_taken = 0  # between rows, by such a rule
    has_fixed_steps = False  # a point's step is always the same, so a repeat of one proves little
    often_skips = False  # so a long search for skipped steps is worth while
    meant: Mapping[int, int] = {}  # the point that a row was taken for, if a cause has shown it

    def __init__(self, problem: Problem, table: Table, variant: Variant) -> None:
        self.problem, self.variant, self.as_written = problem, variant, table
        self.table = table.turned if variant.turned else table
        self.p = problem.params

    def varied(self, **changes: Any) -> Self:
        """For the same trace, with these fields of its variant changed."""
        return type(self)(self.problem, self.as_written, replace(self.variant, **changes))

    @of_the_data
    def data(self) -> Dataset:
        """As the student's program saw it."""
        data = self.problem.data
        if self.variant.inputs is not same:
            data = data.replace(X=self.variant.inputs(self.problem.raw.X), held_out=None)
        return data.with_order([1, 0]) if self.variant.swapped else data

    @property
    def is_worth_trying(self) -> bool:
        return not self.variant.is_far

    @property
    def oddness(self) -> int:
        """Of two slow rules, the one with less is tried first."""
        return 0

    @abstractmethod
    def mark(self, at: Array, rate: float) -> Marks:
        """The rows with these numbers, each from 1."""

    def bare_marks(self, right: Array) -> Marks:
        """With no right rows to show."""
        unknown = np.full((len(right), self.table.values.shape[1]), np.nan)
        cells = np.broadcast_to(~right[:, None], unknown.shape)
        return Marks(right, unknown, cells, np.full((len(right), 2), -1))

    @abstractmethod
    def is_finished(self) -> bool:
        """Whether the last row meets the method's stopping rule."""

    @abstractmethod
    def model(self, row: Array) -> Model: ...

    def measures(self, row: Array, model: Model) -> Measures:
        return self.loss.measures(self.loss.at(row))

    @of_the_data
    def loss(self) -> Loss:
        loss: Loss = self.p.loss(self.data)
        return loss

    @abstractmethod
    def solver_at(self, row: int, rate: float, choices: Array) -> Solver:
        """The method's own solver, from the row before this one, making these choices first."""

    def rates(self, at: Array) -> Iterator[float]:
        """Those that may explain these rows, the likeliest first."""
        yield 1.0

    def rate_for(self, asked: float) -> float:
        return asked

    def stable_below(self) -> float | None:
        return None

    @property
    def rows_at_once(self) -> int:
        return max(1, NUMBERS_AT_ONCE // (len(self.data) + self.table.values.shape[1]))

    def may_repeat(self, at: Array) -> Array:
        """Which of these rows could rightly be the same as the one before: a stray one can."""
        earlier = np.maximum(at - 1, 1)
        stray: Array = self.table.changes(earlier).any(axis=1) | (at == 1)
        return stray


class Options(NamedTuple):
    """The steps that each row could rightly take. Shapes are (rows, options, weights)."""

    moves: Array  # at a rate of 1; NaN where the option is not open
    spread: Array  # what rounding may do to them
    choices: Array  # for each option, or for each row and option


class ProportionalRule(Rule):
    """A step is the rate times one of a few moves, so each row allows an interval of rates."""

    has_rate = True

    @abstractmethod
    def options(self, at: Array) -> Options: ...

    def target(self, at: Array) -> tuple[Array, Array]:
        """The changes to be explained, and how closely."""
        changes, leeway = self.table.changes(at), self.table.leeway(at)
        if self.variant.ignores_bias and not self.table.has_alphas:
            leeway[:, 0] = math.inf
        return changes, leeway

    def mark(self, at: Array, rate: float) -> Marks:
        (moves, spread, choices), rows = self.options(at), np.arange(len(at))
        changes, leeway = self.target(at)
        misses = np.abs(changes[:, None] - rate * moves)
        is_off = ~(misses <= leeway[:, None] + np.minimum(rate * spread, self._most_spread(at)))
        # The nearest is the one with the fewest wrong cells.
        distances = np.nan_to_num(misses.sum(axis=2), nan=np.inf, posinf=np.inf)
        remoteness = is_off.sum(axis=2) + 1 - 1 / (1 + distances)
        if self.meant:
            meant = np.array([self.meant.get(row, -1) for row in at.tolist()])[:, None]
            remoteness[(choices == meant) & (distances < np.inf) & (remoteness > 1)] = 1
        best = remoteness.argmin(axis=1)
        expected = self.table.values[at] - changes + rate * moves[rows, best]
        chosen = np.broadcast_to(choices, moves.shape[:2])[rows, best]
        cells = is_off[rows, best]
        return Marks(~cells.any(axis=1), expected, cells, np.column_stack([chosen, 0 * at - 1]))

    def rates(self, at: Array) -> Iterator[float]:
        """The rate that suits the most rows, and of those the earliest."""
        moves, spread, _ = self.options(at)
        changes, leeway = (part[:, None] for part in self.target(at))
        low, high = _interval(changes, moves, leeway, spread)
        if not (low <= high).any():
            return
        capped = _interval(changes, moves, leeway + self._most_spread(at), 0 * spread)
        low, high = np.maximum(low, capped[0]), np.minimum(high, capped[1])
        is_open = (low <= high) & (high > 0)
        tells = is_open & moves.any(axis=2)  # a point that does not pull says nothing of the rate
        ends = np.concatenate([low[tells & (low > 0)], high[tells & (high < math.inf)]])
        if len(ends) > MOST_CANDIDATES:  # the earliest rows' come first
            ends = ends[: max(MOST_CANDIDATES, 2 * moves.shape[1])]
        if not len(ends):
            return
        votes = np.zeros(len(ends))
        for row, (lows, highs) in enumerate(zip(low, high, strict=True)):
            lows, highs = np.sort(lows[is_open[row]]), np.sort(highs[is_open[row]])
            suits = np.searchsorted(lows, ends, "right") > np.searchsorted(highs, ends, "left")
            votes += suits * (1 + 0.1 / 2**row)
        best = ends[votes.argmax()]
        holds = is_open & (low <= best) & (best <= high)
        least, most = max(low[holds].max(), 0.0), high[holds].min()
        yield roundest(least, min(most, 3 * least) if least else most)

    def _most_spread(self, at: Array) -> Array | float:
        """Among many options one has no gradient, and at a huge rate would explain anything."""
        if not (self.is_loose or self.variant.causes):
            return math.inf
        changes, leeway = self.target(at)
        leeway = np.where(leeway < math.inf, leeway, 0)
        most: Array = np.abs(changes).max(axis=1) / 4 + 2 * np.linalg.norm(leeway, axis=1)
        return most[:, None, None]


def _interval(changes: Array, moves: Array, leeway: Array, spread: Array) -> tuple[Array, Array]:
    """The rates η with |change − η move| ≤ leeway + η spread, in every weight."""
    low, high = np.zeros(moves.shape[:2]), np.full(moves.shape[:2], math.inf)
    for slope, limit in ((moves - spread, changes + leeway), (-moves - spread, leeway - changes)):
        ratio = limit / slope  # η × slope ≤ limit
        is_shut = np.isnan(slope) | ((slope == 0) & (limit < 0))
        low = np.maximum(low, np.where(slope < 0, ratio, 0).max(axis=2))
        high = np.minimum(
            high, np.where(slope > 0, ratio, np.where(is_shut, -1, np.inf)).min(axis=2)
        )
    return low, high
