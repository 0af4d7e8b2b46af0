"""One way in which a trace may have been made: the method's own rule, with a few things changed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from lmgui.checking.columns import Table
from lmgui.core.arrays import Array
from lmgui.core.text import Text

REGRESSION, LOGISTIC, HINGE = ("regression-gd",), ("logistic-gd",), ("svm-hinge",)
NEWTON, PERCEPTRON, SMO = ("logistic-newton",), ("perceptron",), ("svm",)
DESCENT = REGRESSION + LOGISTIC + HINGE
WEIGHTS = DESCENT + NEWTON + PERCEPTRON
ALL = WEIGHTS + SMO


class Situation(NamedTuple):
    """What decides whether an entry is worth trying."""

    params: Any
    table: Table
    has_rate: bool  # η was set
    has_words: bool  # the classes are words, so either could be the positive one


@dataclass(frozen=True, eq=False)
class Entry:
    """A reading or a cause."""

    id: str
    words: Text
    methods: tuple[str, ...]
    ways: Sequence[Mapping[str, Any]] = ()  # each sets some fields of a `Variant`
    when: Callable[[Situation], object] = lambda _: True
    rarity: int = 1  # mixes are tried in the order of its sum; a cause above 1 is only tried alone


Change: TypeAlias = Callable[[Array], Array]


def same(values: Array) -> Array:
    return values


@dataclass(frozen=True, eq=False)
class Variant:
    readings: tuple[Entry, ...] = ()
    causes: tuple[Entry, ...] = ()

    turned: bool = False  # the bias is at the other end of the row
    inputs: Change = same
    swapped: bool = False  # the two classes
    ridge: Callable[[Array, int], Array] = lambda λ, count: λ
    factor: float = 1  # on the η that was set
    power: int = 0  # of N, likewise
    finds_rate: bool = False  # even though it was set
    stochastic: bool = False
    skips: bool = False
    is_far: bool = False  # hundreds of steps may be skipped, which is tried last
    schedule: Change = same  # from the step's number to the k of η/√k

    targets: Change = same
    # Each point's y − t, from the scores (a row for each step) and the targets.
    errors: Callable[[Array, Array], Array] | None = None
    features: Change = same  # Φ, where it multiplies the errors
    moves: Callable[[Array, int], Array] = lambda moves, count: moves
    # From the number of weights, the groups in which they are updated, one after another.
    groups: Callable[[int], Sequence[slice]] | None = None
    stale: bool = False  # the gradient is that of the start
    carried: bool = False  # the gradient is added to the one before
    truncated: bool = False
    sources: Change | None = None  # from the old weights, those that the step is added to
    ignores_bias: bool = False  # it may move in any way
    weighing: Callable[[Array], Array] = same  # Newton's R
    # How many of the perceptron's corrections a point gets, NaN for none: from its target,
    # whether it is a mistake, and whether it lies on the boundary.
    corrections: Callable[[Array, Array, Array], Array] = lambda t, wrong, tie: np.where(
        wrong, 1, np.nan
    )
    together: bool = False  # all the mistakes are corrected at once
    bias_sign: int = 1  # in SMO's f
    # SMO's new αᵢ and αⱼ, from the variables of the right step.
    pair: Callable[[Mapping[str, Any]], tuple[float, float]] | None = None
    # For SMO, the row that a point's error dates from, given the last in which its α moved.
    refreshed: Callable[[int], int] | None = None
    bias: Callable[[Mapping[str, Any]], Sequence[float]] | None = None  # likewise, the b it may be

    def with_reading(self, entry: Entry, way: Mapping[str, Any]) -> "Variant":
        return replace(self, readings=(*self.readings, entry), **way)

    def with_cause(self, entry: Entry, way: Mapping[str, Any]) -> "Variant":
        if then := way.get("moves"):
            way = {**way, "moves": lambda moves, count: then(self.moves(moves, count), count)}
        return replace(self, causes=(*self.causes, entry), **way)
