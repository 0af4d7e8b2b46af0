"""Steps that were skipped, and taken in an order that is not known, cannot be redone.

These rules ask only what any such run must show, so a trace that passes is not confirmed.
"""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lmgui.checking.descent import Descent
from lmgui.checking.fit import SOLID, Fit
from lmgui.checking.perceptron import PerceptronRule
from lmgui.checking.rule import Marks, Rule, of_the_data
from lmgui.core.arrays import Array

MOST_ROWS = 40  # that are looked at from the start, and as many from all over
BY_CHANCE = 5  # rows that a pattern may last without meaning anything


class Unseen(Rule):
    is_sure = False

    @abstractmethod
    def is_plausible(self, rate: float | None) -> bool: ...

    @abstractmethod
    def may_explain(self, fault: Fit) -> bool:
        """Whether what looks like this fault could come of several right steps in one row."""

    @property
    @abstractmethod
    def misfit(self) -> float:
        """From 0 to 1. It tells which reading of the columns and inputs is the likeliest."""

    @cached_property
    def moving(self) -> Array:
        rows = 1 + np.flatnonzero(np.diff(self.table.values, axis=0).any(axis=1))
        spread = np.linspace(0, len(rows) - 1, min(len(rows), MOST_ROWS)).astype(int)
        return np.union1d(rows[:MOST_ROWS], rows[spread])

    def mark(self, at: Array, rate: float) -> Marks:
        return self.bare_marks(np.ones(len(at), bool))


class UnseenDescent(Unseen, Descent):
    """Whatever its order, batches and rates, descent follows the gradient, give or take chance."""

    @of_the_data
    def _axes(self) -> Array:
        return np.linalg.eigh(np.nan_to_num(self.loss.gram))[1]

    @cached_property
    def _ends(self) -> tuple[Array, Array]:
        """The way downhill, at each end of each change."""
        rows = self.table.values[np.append(self.moving - 1, self.moving)]
        before, after = np.split(self.moves(rows, np.ones(len(rows))) @ self._axes, 2)
        return before, after

    @cached_property
    def _changes(self) -> Array:
        changes: Array = self.table.changes(self.moving) @ self._axes
        return changes

    @cached_property
    def _strays(self) -> Array:
        """What is left of each change by the best step along a gradient between those two."""
        changes, (before, after) = self._changes[:, None], self._ends
        low, high = np.minimum(before, after)[:, None], np.maximum(before, after)[:, None]
        leeway = (self.table.leeway(self.moving) @ np.abs(self._axes))[:, None]
        lengths = 10 * _norms(self._changes) / np.maximum(_norms(before), 1e-300)
        rows = np.arange(len(changes))
        for span in (1000, 2, 1.07):
            tried = lengths[:, None, None] * span ** np.linspace(-1, 1, 21)[:, None]
            strays = changes - changes.clip(tried * low - leeway, tried * high + leeway)
            best = _norms(strays).argmin(axis=1)
            lengths = tried[rows, best, 0]
        return np.asarray(strays[rows, best])

    @cached_property
    def misfit(self) -> float:
        if not len(self.moving):
            return 0.0
        return float(np.nan_to_num(_norms(self._strays).sum() / _norms(self._changes).sum(), nan=1))

    @cached_property
    def is_erratic(self) -> bool:
        """Chance strays anew at every row, whereas a wrong formula strays the same way again."""
        strays = self._strays[:MOST_ROWS]
        for lag in (1, 2):
            old, new = strays[:-lag], strays[lag:]
            sizes = _norms(old) + _norms(new)
            turns = _norms(new - old)[sizes > 0] / sizes[sizes > 0]
            if len(turns) < 2 * (lag == 1) or (len(turns) > 1 and np.median(turns) < 0.55 / lag):
                return False
        return True

    @cached_property
    def _losses(self) -> Array:
        rows = self.table.values[np.append(0, self.moving)]
        losses: Array = self.loss.values(rows) + rows**2 @ (self.λ - self.loss.ridge) / 2
        return losses

    @property
    def is_rising(self) -> bool:
        return not self._losses[-1] < self._losses[0]

    def is_plausible(self, rate: float | None) -> bool:
        if len(self.moving) < 2 or self._has_a_frozen_weight():
            return False
        if self.is_hinge:  # its gradient jumps, so the two ends say little about the way between
            return self.misfit < 0.3 and not (self.is_rising or self._strays_from_the_start())
        before, after = self._ends
        # A fixed order bends a step aside, by a share of how much the gradient changes over it.
        bends = np.minimum(np.nan_to_num(_norms(after - before) / _norms(before)), 1)
        if self.misfit <= 0.1 * np.average(bends, weights=_norms(self._changes)):
            return not self.is_rising or self._has_settled()
        if not self.is_erratic:
            return False
        is_steady = np.mean(np.diff(self._losses) < 0) > 0.7 and self.misfit < 0.55
        return (is_steady and not self.is_rising) or self._has_settled()

    def may_explain(self, fault: Fit) -> bool:
        """A pass of hinge steps is one step on all the points, give or take a few whole points."""
        if not self.is_hinge or fault.rule.variant.causes:
            return False
        if fault.rule.is_sequential or fault.rule.is_loose:
            return fault.rule.is_sequential
        is_wrong = np.isin(fault.marked, fault.wrong)
        extra = self.table.values[fault.wrong, 0] - fault.marks.expected[is_wrong, 0]
        points = extra * len(self.t) / fault.rate
        is_whole = np.abs(points - points.round()) < 0.1
        return bool(
            is_whole.all() and fault.marks.wrong_cells[is_wrong].sum(axis=1).max(initial=0) > 1
        )

    def _strays_from_the_start(self) -> bool:
        """While the same points pull, every order of them leads the same way."""
        (before, after), (first, second) = self._ends, self._changes[:2]
        is_alike = np.allclose(before[0], after[1]) and np.allclose(first, second)
        return bool(is_alike and _norms(self._strays[0]) > 0.02 * _norms(first))

    def _has_a_frozen_weight(self) -> bool:
        values = self.table.values
        pull = np.abs(self._ends[0] @ self._axes.T).sum(axis=0)
        is_pulled = pull / pull.max() * np.ptp(values, axis=0).max() > 20 * self.table.slack[-1]
        is_frozen = (np.ptp(values, axis=0) == 0) & is_pulled & (pull > 1e-6 * pull.max())
        return len(self.moving) > BY_CHANCE and bool(is_frozen.any())

    def _has_settled(self) -> bool:
        """Whether the later rows are near the least loss, or much nearer than the start."""
        later = np.quantile(self._losses[(len(self._losses) + 1) // 2 :], 0.4)
        start = min(self._losses[0], self.loss.value(0 * self.table.values[0]))
        return bool(later <= max(1.2 * self._least_loss, (start + self._least_loss) / 2))

    @of_the_data
    def _least_loss(self) -> float:
        """Roughly."""
        loss, inverse = self.loss, np.linalg.pinv(np.nan_to_num(self.loss.bound))
        w, values = np.zeros(loss.size), []
        for _ in range(20):
            values.append(loss.at(w).value)
            w = w - inverse @ loss.at(w).gradient
        return min(values)


class UnseenPerceptron(Unseen, PerceptronRule):
    """It moves only if it has a mistake, and its bias and multipliers move by whole corrections."""

    @cached_property
    def misfit(self) -> float:
        if not len(self.moving):
            return 0.0
        later = self.table.values[self.moving[len(self.moving) // 2 :]]
        return float(np.mean(self.margins(later) <= 0))

    def is_plausible(self, rate: float | None) -> bool:
        at = self.moving
        if not len(at) or not self.standing(at - 1)[0].any(axis=1).all():
            return False
        if self._waits[-1] > 2 * len(self.Φ) and not self.is_finished():
            return False
        rates: Iterator[float] = iter([rate]) if rate else self.counted_rates(at)
        if not rate and len(at) <= BY_CHANCE:  # some odd rate would suit any few numbers
            rates = (each for each in rates if each == float(f"{each:.1g}"))
        rate = next(filter(self._counts_whole, rates), None)
        if self.table.has_alphas:
            grown = self.table.changes(at)[:, : len(self.Φ)] > 0
            return bool(rate and (grown & self.standing(at - 1)[0]).any(axis=1).all())
        if not self.table.changes(at)[:, 0].any():  # as many corrections of one class as the other
            return len(at) < BY_CHANCE and self.misfit < 0.3
        return bool(rate and self.misfit < 0.6 and not self._has_one_step_a_row(rate))

    def may_explain(self, fault: Fit) -> bool:
        if fault.rule.variant.causes:
            is_plain = not fault.rule.variant.readings and self.Φ.shape[1] > 2
            return fault.support < SOLID - is_plain
        return fault.rule.is_sequential or self.is_plausible(fault.rate)

    def _counts_whole(self, rate: float) -> bool:
        counted = slice(len(self.Φ) if self.table.has_alphas else 1)
        counts = self.table.changes(self.moving)[:, counted] / rate
        leeway = self.table.leeway(self.moving)[:, counted] / rate
        remainders = np.abs(counts - counts.round())
        is_whole = (remainders <= leeway + 1e-6).all()
        is_sound = not self.table.has_alphas or (counts >= -leeway).all()
        # A bias of 0.01 beside weights of four places was not rounded.
        is_exact = remainders.max() < 1e-4
        finest = self.table.leeway(self.moving).min() / rate if is_exact else leeway.min()
        # Corrections of the two classes nearly cancel in the bias.
        is_telling = finest < 0.25 and (self.table.has_alphas or np.abs(counts).mean() < 5)
        return bool(is_whole and is_sound and is_telling)

    def _has_one_step_a_row(self, rate: float) -> bool:
        """Then a row that is no single correction is wrong."""
        at, values = self.moving, self.table.values
        marks = PerceptronRule.mark(self, at, rate)
        changed = np.count_nonzero(self.table.changes(at), axis=1)
        is_slip = ((marks.wrong_cells.sum(axis=1) == 1) | (changed == 1)) & (values.shape[1] > 2)
        is_single = np.abs(np.abs(self.table.changes(at)[:, 0]) / rate - 1) < 0.5
        ends_idle = at[-1] < len(values) - 1 and at[-1] == len(at)  # as a row for each pass does
        is_telling = len(at) > 2 * BY_CHANCE or (marks.right.sum() > 1 and not ends_idle)
        return bool((marks.right | is_slip | (is_single & is_telling)).all())


def _norms(vectors: Array) -> Array:
    norms: Array = np.sqrt((vectors * vectors).sum(axis=-1))
    return norms
