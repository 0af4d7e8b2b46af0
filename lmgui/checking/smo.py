"""SMO. Any pair may be chosen, and the rows show which it was."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, cast

import numpy as np

from lmgui.checking.rule import Marks, Rule, first_step, of_the_data
from lmgui.core.algorithm import Measures, Solver
from lmgui.core.arrays import Array
from lmgui.core.model import Model
from lmgui.methods.svm.algorithm import smo
from lmgui.methods.svm.pair_rule import Pair, PairRule
from lmgui.methods.svm.params import OPENING
from lmgui.methods.svm.solver import svm
from lmgui.methods.svm.textbook_rules import TextbookRule
from lmgui.models.kernel import KernelModel, Training
from lmgui.numerics.kkt import kkt_tolerance


@dataclass
class GivenPair:
    """All that SMO asks of a pair rule, for one step."""

    pair: Pair
    errors: Array
    α_j: float

    def choose_pair(self) -> Pair:
        return self.pair

    def error(self, n: int) -> float:
        return float(self.errors.item(n))

    def clip(self, step: float, L: float, H: float) -> float:
        return min(max(self.α_j + step, L), H) - self.α_j

    def update_errors_and_bias(self, Δ_i: float, b_1: float, b_2: float) -> float:
        return (b_1 + b_2) / 2


def _distance(α: Array, tried: tuple[Array, Array, Pair]) -> tuple[bool, int, bool, int]:
    """Of the pairs that a row may have meant, one that cannot move is the least likely."""
    expected, is_off, _ = tried
    is_still = np.array_equal(expected[: len(α)], α)
    return bool(is_off.any()), int(is_off[: len(α)].sum()), is_still, int(is_off.sum())


class SmoRule(Rule):
    @of_the_data
    def K(self) -> Array:
        K: Array = self.p.kernel_function(self._points, self._points)
        return K

    @cached_property
    def _points(self) -> Array:
        return self.data.X.reshape(len(self.data), -1)

    @property
    def is_loose(self) -> bool:  # type: ignore[override]
        return self.variant.skips

    @property
    def is_sure(self) -> bool:  # type: ignore[override]
        return not self.variant.skips

    @property
    def has_bias(self) -> bool:
        return bool(self.table.values.shape[1] > len(self.data))

    @cached_property
    def alphas(self) -> Array:
        """The table without b."""
        return self.table.values[:, : len(self.data)]

    def bias_in(self, row: Array) -> float:
        """As it is added to f."""
        return float(self.variant.bias_sign * row[-1]) if self.has_bias else 0.0

    def sums(self, α: Array) -> Array:
        """Σ αᵢyᵢK(xᵢ, x) at every point."""
        sums: Array = (α * self.data.signs) @ self.K
        return sums

    def doubt(self, at: Array, of: Array) -> Array:
        """A multiplier that has never moved is exactly what it says."""
        α, count = self.alphas[at], len(self.data)
        doubt: Array = of[at, :count] * ((α != 0) | self._has_moved[at]) + self.table.noise * abs(α)
        return doubt

    @cached_property
    def _has_moved(self) -> Array:
        moved: Array = np.logical_or.accumulate(self.alphas != 0)
        return moved

    def is_feasible(self, at: Array) -> tuple[Array, Array]:
        """Whether each row is in the box, and whether it has Σαy = 0."""
        α = self.alphas[at]
        slack = self.doubt(at, self.table.slack) + 1e-9 * np.abs(α).max(initial=1e-3)
        # By hand, the rounding of earlier rows is carried along.
        carried = np.minimum(at, 3) * slack.sum(axis=1) + self.table.slack[at].max(axis=1)
        in_box = ((α >= -slack) & (α <= self.p.bound + slack)).all(axis=1)
        return in_box, np.abs(α @ self.data.signs) <= carried

    def mark(self, at: Array, rate: float) -> Marks:
        table, count = self.table, len(self.data)
        before, after = table.values[at - 1], table.values[at]
        expected, choices = after.copy(), np.full((len(at), 2), -1)
        leeway, changes = table.leeway(at), np.abs(table.changes(at)[:, :count])
        sums, doubt = self.sums(before[:, :count]), self.doubt(at - 1, table.doubt)
        cells = np.zeros(after.shape, bool)
        has_moved = changes > 1e-9 * np.abs(before[:, :count]).max(initial=1e-3)
        for k in np.flatnonzero(has_moved.any(axis=1)).tolist():
            moved = np.flatnonzero(has_moved[k])
            if self.variant.skips or (changes[k] <= leeway[k, :count]).all():
                continue
            pairs = self._pairs(moved, changes[k])
            errors = self._errors(int(at[k]) - 1, sums[k], moved)
            tried = (self._step(before[k], after[k], errors, doubt[k], leeway[k], p) for p in pairs)
            best = next(tried)
            for other in tried if best[1].any() else ():
                best = min(best, other, key=partial(_distance, before[k, :count]))
            expected[k], cells[k], choices[k] = best
        if self.variant.skips:
            is_sound = self._gains(at, sums, doubt) & self._shows_several_steps
            cells[:] = ~is_sound[:, None] & (after != before)
            expected[:] = math.nan
        return Marks(cells.sum(axis=1) == 0, expected, cells, choices)

    @cached_property
    def _shows_several_steps(self) -> bool:
        """If nearly every row moves just a pair, each is one step, and must be right as one."""
        moved = np.count_nonzero(np.diff(self.alphas, axis=0), axis=1)
        return bool(np.sum(moved > 2) >= max(1, np.sum(moved == 2) / 20))

    def _errors(self, row: int, sums: Array, moved: Array) -> Array:
        """E at this row, as the student's program has it."""
        values, y = self.table.values, self.data.signs
        f = sums + self.bias_in(values[row])
        if self.variant.refreshed:
            for n in moved[:3].tolist():
                moves = np.flatnonzero(np.diff(values[: row + 1, n]))
                then = self.variant.refreshed(moves[-1] + 1 if len(moves) else 0)
                f[n] = self.alphas[then] * y @ self.K[n] + self.bias_in(values[then])
        errors: Array = self.variant.errors(f, y) if self.variant.errors else f - y
        return errors

    def _pairs(self, moved: Array, changes: Array) -> list[Pair]:
        if len(moved) == 1:  # its partner's change was forgotten, or lost in rounding
            j = int(moved[0])
            return [(i, j) for i in range(min(len(changes), 50)) if i != j]
        largest = sorted(moved[np.argsort(-changes[moved])[:3]].tolist())
        return [(i, j) for i in largest for j in largest if i != j]

    def _step(
        self, before: Array, after: Array, errors: Array, doubt: Array, leeway: Array, pair: Pair
    ) -> tuple[Array, Array, Pair]:
        (i, j), y, K, C = pair, self.data.signs, self.K, self.p.bound
        b = self.bias_in(before)
        rule = cast(PairRule, GivenPair(pair, errors, before[j]))
        α, ys = {i: before.item(i), j: before.item(j)}, {i: y.item(i), j: y.item(j)}
        v = first_step(smo(K.item, cast(Any, ys), C, cast(Any, α), b, rule)) | {"C": C, "old_b": b}
        expected, leeway = before.copy(), leeway.copy()
        # Outside the box, where a fault has left it, α is not drawn back to the edge.
        plain = v["α_i"] + v["Δ_i"], v["α_j"] + v["Δ_j"]
        expected[[i, j]] = self.variant.pair(v) if self.variant.pair else plain
        in_step = doubt @ np.abs(K[i] - K[j]) / max(v["η"], 1e-9) + 1e-7 * abs(v["Δ_j"])
        is_clipped = not v["L"] - in_step < v["α_j"] + v["step"] < v["H"] + in_step
        in_pair = doubt[i] + doubt[j] + in_step * (not is_clipped or bool(self.variant.pair))
        leeway[[i, j]] += in_pair
        is_plain = abs(expected[i] - plain[0]) + abs(expected[j] - plain[1]) < 1e-12
        is_off = ~(np.abs(after - expected) <= leeway)
        if self.has_bias:
            # b may come from the pair as it was rounded, or as it was before that.
            apart = np.minimum(leeway, np.abs(after - expected) + in_pair)[[i, j]]
            near = np.abs(K[[i, j]])
            in_b = leeway[-1] + (near @ doubt + near[:, [i, j]] @ apart).max()
            b = self._bias(v, after, expected, leeway, in_b) * self.variant.bias_sign
            expected[-1], is_off[-1] = b, abs(after[-1] - b) > in_b and is_plain
        return expected, is_off, pair

    def _bias(
        self, v: Mapping[str, Any], after: Array, new: Array, leeway: Array, in_b: float
    ) -> float:
        """Of the biases that some textbook or library would take, the one nearest to theirs."""
        theirs, C = self.bias_in(after), self.p.bound
        if self.variant.bias:
            return float(min(self.variant.bias(v), key=lambda b: abs(b - theirs)))
        ends = {v["b_1"]: v["i"], v["b_2"]: v["j"]}
        free = [b for b, n in ends.items() if leeway[n] < new[n] < C - leeway[n]]
        low, high = (free[0], free[0]) if free else (min(ends), max(ends))
        if low - in_b <= theirs <= high + in_b:
            return float(min(max(theirs, low), high))
        fits = (b for b in self._overall_biases(new[:-1]) if abs(b - theirs) <= 2 * in_b)
        return float(theirs if next(fits, None) is not None else (low + high) / 2)

    def _overall_biases(self, α: Array) -> list[float]:
        """The middle of what the KKT conditions allow, and the means over the support vectors."""
        α = np.where(np.abs(α) < 1e-12, 0, np.where(abs(α - self.p.bound) < 1e-12, self.p.bound, α))
        biases = self.data.signs - self.sums(α)
        groups = ((α > 0) & (α < self.p.bound), α > 0)
        return [sum(self._limits(α)) / 2, *(biases[g].mean() for g in groups if g.any())]

    def _limits(self, α: Array, slack: Array | float = 0) -> tuple[float, float]:
        """The highest floor and the lowest ceiling that the points set for b."""
        y, biases = self.data.signs, self.data.signs - self.sums(α)
        can_grow, can_shrink = α < self.p.bound - slack, α > slack
        floors = np.where(y > 0, can_grow, can_shrink)
        ceilings = np.where(y > 0, can_shrink, can_grow)
        return biases[floors].max(initial=-math.inf), biases[ceilings].min(initial=math.inf)

    def _gains(self, at: Array, sums: Array, doubt: Array) -> Array:
        """Unseen steps cannot be redone, but they keep α feasible and raise the dual."""
        y, old, new = self.data.signs, self.alphas[at - 1], self.alphas[at]
        slopes = 1 - y * (sums + self.sums(new)) / 2  # half way between the rows
        doubt = doubt + self.doubt(at, self.table.slack)
        gains = ((new - old) * slopes + doubt * (1 + np.abs(slopes))).sum(axis=1)
        is_sound: Array = (gains >= 0) & np.logical_and(*self.is_feasible(at))
        return is_sound

    def may_repeat(self, at: Array) -> Array:
        return np.ones(len(at), bool)

    def is_finished(self) -> bool:
        doubt = self.doubt(np.array([-1]), self.table.doubt)[0]
        floor, ceiling = self._limits(self.alphas[-1], np.minimum(doubt, 1e-6))
        tolerance = kkt_tolerance(self.p.tol) + (doubt @ abs(self.K)).max()
        return bool(floor - ceiling <= 2 * tolerance)

    def model(self, row: Array) -> Model:
        α, b = row[: len(self.data)], self.bias_in(row)
        if not self.has_bias:
            b = float(np.nan_to_num(sum(self._limits(α)) / 2, posinf=0, neginf=0))
        return KernelModel(self._training, α, b, self.sums(α) + b)

    def measures(self, row: Array, model: Model) -> Measures:
        assert isinstance(model, KernelModel)
        return dict(zip(("b", "objective", "dual"), (model.bias, *model.objectives), strict=True))

    @cached_property
    def _training(self) -> Training:
        p, origin = self.p, np.zeros(self._points.shape[1])
        return Training(p.kernel_function, self._points, origin, self.data.signs, p.bound, p.tol)

    def solver_at(self, row: int, rate: float, choices: Array) -> Solver:
        pairs = choices[choices[:, 0] >= 0][:OPENING].ravel()
        solver = svm(self.data, replace(self.p, pairs="platt", first_pairs=tuple(pairs + 1.0)))
        before, rule = self.table.values[row - 1], solver.rule
        assert isinstance(rule, TextbookRule)
        α = before[: len(self.data)].clip(0, self.p.bound)
        rule.alpha[:], rule.biases()[:] = α, rule.y - rule.K.combine(np.arange(len(α)), α * rule.y)
        rule.set_bias(self.bias_in(before))
        return solver
