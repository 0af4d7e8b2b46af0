"""The perceptron, in either form. Any mistake may be the one that is corrected."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any, cast

import numpy as np

from lmgui.checking.digits import roundest
from lmgui.checking.rule import NUMBERS_AT_ONCE, Options, ProportionalRule, first_step, of_the_data
from lmgui.checking.walk import Place, Walk
from lmgui.core.algorithm import UPDATE, Measures, Solver
from lmgui.core.arrays import Array
from lmgui.core.model import Model
from lmgui.methods.perceptron.algorithm import dual_perceptron, perceptron
from lmgui.methods.perceptron.solver import DualPerceptron, Perceptron
from lmgui.models.linear import LinearModel
from lmgui.models.perceptron import DualPerceptronModel
from lmgui.numerics.separability import features_of, is_separable

STALLED = 20  # passes with no correction, though there are mistakes
FIRST = -1  # in place of the point to go on from: always the first mistake in the list


class PerceptronRule(ProportionalRule):
    has_fixed_steps = True
    often_skips = True  # as with a row for each pass

    @cached_property
    def Φ(self) -> Array:
        return self.loss.phi

    @property
    def rows_at_once(self) -> int:
        return max(1, NUMBERS_AT_ONCE // self.Φ.size)

    @of_the_data
    def _corrections(self) -> Array:
        """What correcting each point adds to the weights."""
        t, zero = self.data.signs, np.zeros(self.Φ.shape[1])
        runs = (perceptron(self.Φ[[n]], t[[n]], zero.copy(), 1, lambda _: 0) for n in range(len(t)))
        return np.array([first_step(run)["w"] for run in runs])

    def _dual_correction(self, n: int) -> Array:
        t, zero = self.data.signs, np.zeros(len(self.Φ))
        run = dual_perceptron(lambda _: zero, t, zero.copy(), zero.copy(), 1, lambda _: n)
        return np.append(first_step(run)["α"], t[n])[: self.table.values.shape[1]]

    def weights(self, rows: Array) -> Array:
        if not self.table.has_alphas:
            return rows
        w: Array = rows[..., : len(self.Φ)] @ self._corrections
        if rows.shape[-1] > len(self.Φ):
            w[..., 0] = rows[..., -1]
        return w

    def margins(self, rows: Array) -> Array:
        margins: Array = self.data.signs * (self.weights(rows) @ self.Φ.T)
        return margins

    def standing(self, at: Array) -> tuple[Array, Array]:
        """At these rows, which points may be mistakes, and which may be on the boundary."""
        rows, written = self.table.values[at], 0 if self.table.is_whole else self.table.doubt[at]
        doubt = written + self.table.noise * np.abs(rows)
        if self.table.has_alphas:
            doubt = doubt[:, : len(self.Φ)] @ np.abs(self.Φ)
        margins, in_doubt = self.margins(rows), doubt @ np.abs(self.Φ).T
        return margins <= in_doubt, np.abs(margins) <= in_doubt

    def options(self, at: Array) -> Options:
        t, (wrong, tie) = self.data.signs, self.standing(at - 1)
        # A point on the boundary is tried both as a mistake and as none.
        times = np.stack([self.variant.corrections(t, each, tie) for each in (wrong, wrong & ~tie)])
        if self.table.has_alphas:  # the α that changed most says which point it was
            points = np.abs(self.table.changes(at)[:, : len(t)]).argmax(axis=1)[:, None]
            known = {n: self._dual_correction(n) for n in set(points.ravel().tolist())}
            moves = np.array([known[n] for n in points.ravel().tolist()])[:, None]
            times = np.take_along_axis(times, points[None], axis=2)
            moves = np.roll(self.variant.moves(np.roll(moves, 1, 2), len(t)), -1, 2)
        else:
            points, moves = np.arange(len(t))[None], self.variant.moves(self._corrections, len(t))
        if self.variant.together and not self.table.has_alphas:
            moves = (np.nan_to_num(times) @ moves).swapaxes(0, 1)
            return Options(moves, 0 * moves, np.array([-1]))
        are_alike = np.array_equal(times[0], times[1], equal_nan=True)
        if are_alike or np.isnan(times[1][tie[:, : times.shape[2]]]).all():
            times = times[:1]
        moves = np.concatenate([each[:, :, None] * moves for each in times], axis=1)
        return Options(moves, 1e-6 * np.abs(moves), np.tile(points, len(times)))

    def counted_rates(self, at: Array) -> Iterator[float]:
        """Every correction moves the bias, or one α, by the rate."""
        counted = slice(None) if self.table.has_alphas else slice(1)
        changes = np.abs(self.table.changes(at)[:, counted]).ravel()
        leeways = self.table.leeway(at)[:, counted].ravel()
        if (moved := changes > leeways + 1e-9 * changes.max(initial=0)).any():  # 3e-18 is 0
            least = np.flatnonzero(moved)[changes[moved].argmin()]
            low, high = changes[least] - leeways[least], changes[least] + leeways[least]
            yield from (roundest(low / times, high / times) for times in range(1, 7))

    def may_repeat(self, at: Array) -> Array:
        """Unless every point is surely a mistake, or the mistakes are never visited."""
        wrong, tie = self.standing(at - 1)
        sure, t = wrong & ~tie, self.data.signs
        is_stalled = (self._waits[at] > STALLED * len(t)) & sure.any(axis=1)
        is_stalled |= self._is_one_sided & (self._waits[at] > 2 * len(t)) & sure.any(axis=1)
        may: Array = ~sure.all(axis=1) & ~is_stalled
        return may

    @cached_property
    def _waits(self) -> Array:
        """For each row, how many have gone by since one changed."""
        every = np.arange(len(self.table.values))
        changed = np.append(True, self.table.changes(every[1:]).any(axis=1))
        waits: Array = every - np.maximum.accumulate(every * changed)
        return waits

    @cached_property
    def _is_one_sided(self) -> bool:
        """Whether no point of the negative class is ever corrected, and the run ends waiting."""
        biases = self.weights(self.table.values)[:, 0]
        return bool((np.diff(biases) >= 0).all() and self._waits[-1] > 2 * len(self.Φ))

    def is_finished(self) -> bool:
        margins = self.margins(self.table.values[-1])
        wrong, tie = self.standing(np.array([-1]))
        return not (wrong & ~tie).any() and not (np.abs(margins) < 1e-12).any()

    def can_finish(self) -> bool | None:
        return is_separable(features_of(self.loss.basis, self.data.X), self.data.signs)

    def model(self, row: Array) -> Model:
        if self.table.has_alphas:
            return DualPerceptronModel(self.weights(row), self.loss.basis, alpha=row[: len(self.Φ)])
        return LinearModel(row, self.loss.basis)

    def solver_at(self, row: int, rate: float, choices: Array) -> Solver:
        before, wanted = self.table.values[row - 1], iter(choices[:, 0].tolist())
        start = self.weights(before)
        kind = DualPerceptron if self.table.has_alphas else Perceptron
        solver: Any = kind(self.data, replace(self.p, eta=rate, start=tuple(start)))
        own = solver.choose_mistake

        def choose(margins: Array) -> int | None:
            n = next(wanted, -1)
            return n if n >= 0 and margins[n] <= 1e-9 else own(margins)

        solver.choose_mistake = choose
        if self.table.has_alphas:
            α, X, f = before[: len(self.Φ)].copy(), self.Φ[:, 1:], self.Φ @ start
            solver.start = start - α @ self._corrections
            solver.algorithm = lambda: dual_perceptron(
                lambda n: X @ X[n], solver.t, α, f, rate, choose
            )
        return cast(Solver, solver)

    def measures(self, row: Array, model: Model) -> Measures:
        here = self.loss.at(self.weights(row))
        return {"objective": here.value, "mistakes": int(np.count_nonzero(here.errors))}


class SkippingPerceptron(Walk, PerceptronRule):
    """It goes through the list, or always takes the first mistake in it."""

    is_loose = True

    @property
    def patience(self) -> int:  # type: ignore[override]
        return 20 + 3 * len(self.Φ)

    @property
    def is_worth_trying(self) -> bool:
        """It makes plain corrections, one at a time."""
        readings = {entry.id for entry in self.variant.readings}
        return super().is_worth_trying and readings.isdisjoint({"doubled", "batch"})

    @property
    def oddness(self) -> int:
        """A bias takes few values, so a column that takes many is hardly the bias."""
        return len(np.unique(self.table.values[:, 0]))

    def may_stay(self, row: int) -> bool:
        return bool(self.may_repeat(np.array([row]))[0])

    def starts(self, w: Array, state: int) -> list[Place]:
        return [Place(w, each) for each in dict.fromkeys((state, 0, FIRST))]

    def run(self, place: Place, rate: float) -> Iterator[Place]:
        """One run for each view of a point on the boundary, taking turns."""
        runs = [self._run(place, rate, ties) for ties in ((-1, 1), (-1,), (1,))]
        if not self._meets_ties:
            runs = runs[:1]
        while runs:
            for run in list(runs):
                if found := next(run, None):
                    yield found
                else:
                    runs.remove(run)

    @cached_property
    def _meets_ties(self) -> bool:
        return not self.table.values[0].any() or not (self.Φ % 0.5).any()

    def _run(self, place: Place, rate: float, ties: tuple[int, ...]) -> Iterator[Place]:
        t, row, state, n = self.data.signs, place.w, place.state, 0
        tiny = 1e-12 * rate * np.abs(self.Φ).max() ** 2
        limits = np.where(np.isin(t, ties), tiny, -tiny)

        def choose(margins: Array) -> int | None:
            nonlocal state, n
            if not len(mistakes := np.flatnonzero(margins <= limits)):
                return None
            n = int(mistakes[np.searchsorted(mistakes, max(state, 0)) % len(mistakes)])
            state = FIRST if state == FIRST else n + 1
            return n

        for phase, v in perceptron(self.Φ, t, self.weights(row).copy(), rate, choose):
            if phase is UPDATE:
                if self.table.has_alphas:
                    row = row + rate * self._dual_correction(n)
                else:
                    row = v["w"].copy()
                yield Place(row, state)

    def rates(self, at: Array) -> Iterator[float]:
        yield from self.counted_rates(at)
        # From zero, the rate only scales the run.
        first = self.table.values[1]
        for place in islice(self.run(Place(self.table.values[0], 0), 1), self.patience):
            self.steps_taken += 1
            rate = float(place.w @ first / (place.w @ place.w))
            if rate > 0 and (np.abs(rate * place.w - first) <= self.reach(1)).all():
                yield float(f"{rate:.2g}")
                yield rate
