"""The textbooks' choices of pair. They look at every point, and take the bias from the pair."""

from abc import abstractmethod

import numpy as np

from lmgui.core.algorithm import Phase, Phases
from lmgui.core.arrays import Array
from lmgui.core.text import Text
from lmgui.methods.svm.kernel_matrix import KernelRows
from lmgui.methods.svm.pair_rule import Kernel, Pair, PairRule, as_by_hand
from lmgui.numerics.conditioning import require_finite

CENTRE = Phase("bias", Text("Bias"), ends_iteration=True)


class TextbookRule(PairRule):
    def __init__(self, K: KernelRows, y: Array, C: float, tol: float, seed: int) -> None:
        super().__init__(K, y, np.ones(len(y)), C, tol)
        self.pair = -1, -1
        self._row, self._random = K.row, np.random.default_rng(seed)
        self._biases = y.copy()
        self.set_bias(0.0)

    @abstractmethod
    def _first(self, violations: Array) -> int:
        """`violations` are 0 but for the points that break their condition and can move."""

    @abstractmethod
    def _second(self, gaps: Array) -> int:
        """`gaps` are |Eᵢ − Eⱼ| for the points that can move with the first, and otherwise 0."""

    @property
    def is_stuck(self) -> bool:
        """Whether α is optimal, and only b breaks the KKT conditions."""
        return not (self.is_optimal or self._movable_violations().any())

    def kernel(self) -> Kernel:
        return lambda m, n: float(self._row(m)[n])

    def error(self, n: int) -> float:
        return as_by_hand(self.b - self._biases.item(n))

    def update_errors_and_bias(self, Δ_i: float, b_1: float, b_2: float) -> float:
        if Δ_i:
            i, j = self.pair
            change = self.ys[i] * Δ_i * (self._row(i) - self._row(j))
            self._biases = require_finite(self._biases - change)
            free_i, free_j = (0 < self.alphas[n] < self.C for n in self.pair)
            self.set_bias(b_1 if free_i else b_2 if free_j else (b_1 + b_2) / 2)
        return self.b

    def biases(self) -> Array:
        return self._biases

    def set_bias(self, b: float) -> None:
        self.b, self.moves = as_by_hand(b), self.moves + 1
        self.floors, self.ceilings = self._biases + self._bars()
        self.violation = float(max(self.floors.max() - self.b, self.b - self.ceilings.min()))
        self.resolution = self._least_resolution + self.rounding()

    def _choose(self) -> Pair | None:
        violations = self._movable_violations()
        if not violations.any():
            return None
        i = self._first(violations)
        gaps = np.maximum(self.floors[i] - self.ceilings, self.floors - self.ceilings[i])
        return self._take((i, self._second(np.where(gaps > self.resolution, gaps, 0))))

    def _movable_violations(self) -> Array:
        floors, ceilings = self.floors, self.ceilings
        violations = np.maximum(floors - self.b, self.b - ceilings)
        can_move = np.maximum(floors - ceilings.min(), floors.max() - ceilings) > self.resolution
        return np.where(can_move & (violations > max(self.tol, self.resolution)), violations, 0)


class Platt(TextbookRule):
    """Platt 1998, as in Li Hang 7.4.2."""

    def _first(self, violations: Array) -> int:
        free = violations * (self.floors == self.ceilings)
        return _first_largest(free if free.any() else violations)

    def _second(self, gaps: Array) -> int:
        return _first_largest(gaps)


class Simplified(TextbookRule):
    """The simplified SMO of Stanford's CS229."""

    def _first(self, violations: Array) -> int:
        violators = np.flatnonzero(violations)
        return int(violators[np.searchsorted(violators, self.pair[0], "right") % len(violators)])

    def _second(self, gaps: Array) -> int:
        return int(self._random.choice(np.flatnonzero(gaps)))


def _first_largest(values: Array) -> int:
    """A tie goes to the earlier point, as by hand, whatever rounding says."""
    return int((values >= (1 - 1e-12) * values.max()).argmax())


def centre_bias(rule: TextbookRule) -> Phases:
    least, most = rule.floors.max(), rule.ceilings.min()  # that the KKT conditions allow
    b = float(least + most) / 2
    rule.set_bias(b)
    rule.was_clipped = rule.changed_support = False
    yield CENTRE(least=least, most=most, b=b)
