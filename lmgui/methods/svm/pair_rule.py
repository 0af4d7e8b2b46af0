"""What stands behind the names that SMO calls: how it chooses its pair, its errors and its bias.

A rule keeps bₙ = yₙqₙ − Σₘ αₘyₘKₘₙ, the bias that would put point n on its margin, so that
Eₙ = b − bₙ. By the KKT conditions bₙ is a floor for b if αₙyₙ can still rise, and a ceiling if it
can still fall. α is optimal when no floor is above a ceiling. The SVM itself has every qₙ = 1.
"""

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, MutableSequence
from typing import TypeAlias, cast

import numpy as np

from lmgui.core.arrays import Array
from lmgui.methods.svm.kernel_matrix import KernelMatrix
from lmgui.numerics.conditioning import EPSILON

ON_EDGE = 1 - 1e-12  # of the way to the box's edge: only rounding keeps a move from the rest

Floats: TypeAlias = MutableSequence[float]
Kernel: TypeAlias = Callable[[int, int], float]
Pair: TypeAlias = tuple[int, int]


def add(α: float, Δ: float, C: float) -> float:
    """α + Δ, exactly on the edge of the box if only rounding keeps it off."""
    if Δ > 0:
        return α + Δ if ON_EDGE * (C - α) > Δ else C
    return α + Δ if ON_EDGE * α > -Δ else 0.0


def room(α: float, direction: float, C: float) -> float:
    return C - α if direction > 0 else α


class PairRule(ABC):
    pair: Pair  # the latest
    violation: float  # of the KKT conditions, at its worst

    def __init__(
        self, K: KernelMatrix, y: Array, q: Array, C: float, tol: float, alpha: Array | None = None
    ) -> None:
        self.K, self.y, self.C, self.tol = K, y, C, tol
        self.alpha = np.zeros(len(y)) if alpha is None else np.array(alpha, float)
        # The same memory as plain floats, whose arithmetic is several times quicker than NumPy's.
        self.alphas, self.ys = cast(Floats, self.alpha.data), cast(Floats, y.data)
        self.b = 0.0
        self.pairs_left = self.moves = 0
        self.given: deque[Pair] = deque()  # a person's pairs, which come first
        self.resolution = 0.0  # a smaller violation may be nothing but rounding
        self.was_clipped = self.changed_support = False  # the latest move
        self._is_given = False
        self._lengths = np.sqrt(K.diagonal)
        self._longest = float(self._lengths.max())
        self._least_resolution = 8 * EPSILON * float(np.abs(q).max())
        if not math.isfinite(self._longest):
            raise OverflowError
        # The α at which αy can rise no further, and that at which it can fall no further.
        self._ends = np.where([y > 0, y < 0], C, 0.0)

    @property
    def is_optimal(self) -> bool:
        return self.violation <= self.tol or self.violation <= self.resolution

    def choose_pair(self) -> Pair | None:
        if not self.pairs_left:
            return None
        self.pairs_left -= 1
        self._is_given = bool(self.given)
        if self._is_given:
            return self._take(self.given.popleft())
        return None if self.is_optimal else self._choose()

    def clip(self, step: float, L: float, H: float) -> float:
        """Measured from whichever multiplier meets its edge, since H − αⱼ would lose digits."""
        (i, j), α, y = self.pair, self.alphas, self.ys
        if self._is_given and abs(self.error(i) - self.error(j)) <= self.resolution:
            Δ = 0.0
        elif L < α[j] + step < H:
            Δ = step
        else:
            rooms = room(α[j], step, self.C), room(α[i], -y[i] * y[j] * step, self.C)
            if math.isinf(Δ := math.copysign(min(abs(step), *rooms), step)):
                raise OverflowError
        self.was_clipped = step != Δ
        ends = α[i], α[j], add(α[i], -y[i] * y[j] * Δ, self.C), add(α[j], Δ, self.C)
        self.changed_support = Δ != 0 and 0 in ends
        return Δ

    def rounding(self) -> float:
        """About the most that rounding can have done to a bₙ."""
        return EPSILON * self._longest * float(self.alpha.dot(self._lengths))

    @abstractmethod
    def kernel(self) -> Kernel:
        """It need know only the points of the latest pair."""

    @abstractmethod
    def error(self, n: int) -> float:
        """Of a point of the latest pair."""

    @abstractmethod
    def update_errors_and_bias(self, Δ_i: float, b_1: float, b_2: float) -> float:
        """After the pair's multipliers have changed. Returns the new b."""

    @abstractmethod
    def biases(self) -> Array:
        """Every bₙ."""

    def bias(self) -> float:
        return self.b

    @abstractmethod
    def _choose(self) -> Pair | None: ...

    def _take(self, pair: Pair) -> Pair:
        self.pair = pair
        return pair

    def _bars(self) -> Array:
        """What turns each bₙ into its floor, and into its ceiling: 0, or ∓∞ if it sets none."""
        at_top, at_bottom = self.alpha == self._ends
        return np.array([np.where(at_top, -math.inf, 0), np.where(at_bottom, math.inf, 0)])


def as_by_hand(value: float) -> float:
    """What is 0 by hand is 0 here."""
    return 0.0 if abs(value) < 16 * EPSILON else value
