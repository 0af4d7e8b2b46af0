"""Gradient descent, on all the points or on a few at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, repeat, takewhile
from typing import Any, cast

import numpy as np

from lmgui.checking.digits import SINGLE
from lmgui.checking.rule import NUMBERS_AT_ONCE, Options, ProportionalRule, first_step
from lmgui.checking.variant import same
from lmgui.core.algorithm import Phases, Solver
from lmgui.core.arrays import Array
from lmgui.core.model import Model
from lmgui.methods.logistic.algorithm import logistic_descent
from lmgui.methods.regression.algorithm import regression_descent
from lmgui.methods.shared.descent_params import batches, smoothness
from lmgui.methods.svm.hinge import hinge_descent

ALGORITHMS: dict[str, Callable[..., Phases]] = {
    "regression-gd": regression_descent,
    "logistic-gd": logistic_descent,
    "svm-hinge": hinge_descent,
}
MOST_SEQUENTIAL = 50  # weights


class Blocks:
    """Copies of a problem side by side are one problem, whose Φ has theirs along its diagonal.

    So one step of the method's own algorithm works out thousands of rows.
    """

    def __init__(self, Φ: Array, back: Array) -> None:
        self._Φ, self._back = Φ, back  # (points, weights), or one such for each copy

    @property
    def T(self) -> "Blocks":
        return Blocks(self._back.swapaxes(-1, -2), self._Φ.swapaxes(-1, -2))

    def __neg__(self) -> "Blocks":
        return Blocks(-self._Φ, -self._back)

    def __matmul__(self, vector: Array) -> Array:
        parts = vector.reshape(-1, self._Φ.shape[-1])
        if self._Φ.ndim == 2:
            return (parts @ self._Φ.T).ravel()
        product: Array = np.einsum("cij,cj->ci", self._Φ, parts).ravel()
        return product


class Descent(ProportionalRule):
    @cached_property
    def is_hinge(self) -> bool:
        return self.problem.method.id == "svm-hinge"

    @cached_property
    def t(self) -> Array:
        return self.variant.targets(self.data.signs if self.is_hinge else self.data.y * 1.0)

    @cached_property
    def λ(self) -> Array:
        return self.variant.ridge(self.loss.ridge, len(self.data))

    @cached_property
    def _back(self) -> Array:
        return self.variant.features(self.loss.phi)

    @property
    def is_loose(self) -> bool:  # type: ignore[override]
        return self.variant.stochastic

    @cached_property
    def size(self) -> int:
        """Of a batch."""
        if not self.variant.stochastic:
            return len(self.data)
        size: int = self.p.batch_size(len(self.data))
        return size if size < len(self.data) else 1

    @property
    def rows_at_once(self) -> int:
        if not self.variant.stochastic:
            return super().rows_at_once
        return max(1, NUMBERS_AT_ONCE // self.loss.phi.size)

    def rate_for(self, asked: float) -> float:
        count = self.size if self.size > 1 else 1 / len(self.data)  # one point's share of a mean
        return float(asked * self.variant.factor * count**self.variant.power)

    def stable_below(self) -> float | None:
        return None if self.is_hinge else 2 / smoothness(self.loss, self.size)

    def moves(self, W: Array, k: Array, points: Array | None = None) -> Array:
        """The step from each row of W at a rate of 1: on all the points, or on its own few."""
        which = slice(None) if points is None else points
        Φ = cast(Array, Blocks(self.loss.phi[which], self._back[which]))
        t = (self.t[None].repeat(len(W), axis=0) if points is None else self.t[points]).ravel()
        share = len(t) / len(W) / len(self.t) / (1 + self.is_hinge)
        λ = (share * self.λ)[None].repeat(len(W), axis=0).ravel()
        algorithm, w = ALGORITHMS[self.problem.method.id], W.ravel()
        if self.variant.errors:  # least squares has these errors, if it is given these targets
            algorithm, t = regression_descent, Φ @ w - self.variant.errors(Φ @ w, t)
        # Its mean is over the points of all the copies.
        stepped = first_step(algorithm(repeat((None, Φ, t)), w, len(W), λ))["w"].reshape(W.shape)
        return self.variant.moves(stepped - W, len(self.t)) * self.decay(k)[:, None]

    def decay(self, k: Array) -> Array:
        return 1 / np.sqrt(self.variant.schedule(k)) if self.is_hinge else np.ones(len(k))

    def target(self, at: Array) -> tuple[Array, Array]:
        changes, leeway = super().target(at)
        if self.variant.sources:
            changes = self.table.values[at] - self.variant.sources(self.table.values[at - 1])
            leeway = leeway + self.variant.sources(self.table.doubt[at - 1])
        if self.variant.carried:
            earlier, has_one = np.maximum(at - 1, 1), (at > 1)[:, None]
            changes = changes - has_one * self.table.changes(earlier)
            leeway = leeway + has_one * self.table.leeway(earlier)
        if self.variant.truncated and self.table.is_whole:
            towards = np.sign(self.table.values[at])
            changes, leeway = changes + towards / 2, 1 - np.abs(towards) / 2
        return changes, leeway

    def options(self, at: Array) -> Options:
        source = 0 * at if self.variant.stale else at - 1
        before, doubt = self.table.values[source], self.table.doubt[source]
        moves = self._all_moves(before, at)
        if self.variant.groups and before.shape[1] <= MOST_SEQUENTIAL:
            mixed, doubt = before.copy(), np.maximum(doubt, self.table.slack[at])
            for group in self.variant.groups(before.shape[1]):
                moves[..., group] = self._all_moves(mixed, at)[..., group]
                mixed[:, group] = self.table.values[at][:, group]
        spread = self._spread(before, doubt) * self.decay(at)[:, None, None]
        spread = np.abs(self.variant.moves(spread, len(self.t)))
        if not self.variant.stochastic:
            return Options(moves, spread, np.array([-1]))
        if self.size == 1:
            return Options(moves, spread, np.arange(len(self.t)))
        return Options(self._by_batch(moves, at), self._by_batch(spread, at), np.array([-1]))

    def _all_moves(self, W: Array, at: Array) -> Array:
        if not self.variant.stochastic:
            return self.moves(W, at)[:, None]
        count = len(self.t)
        points = np.tile(np.arange(count), len(W))[:, None]
        moves = self.moves(W.repeat(count, axis=0), at.repeat(count), points)
        return moves.reshape(len(W), count, -1)

    def _by_batch(self, each: Array, at: Array) -> Array:
        """Means over any run of neighbours, over the short last one, and over lmgui's own."""
        count, size = len(self.t), self.size
        sums = np.concatenate([0 * each[:, :1], each, each[:, :size]], axis=1).cumsum(axis=1)
        runs = (sums[:, size : count + size] - sums[:, :count]) / size
        last = each[:, -(count % size or size) :].mean(axis=1, keepdims=True)
        own = each[np.arange(len(at))[:, None], self._own_batches[at - 1]]
        return np.concatenate([runs, last, own.mean(axis=1, keepdims=True)], axis=1)

    @cached_property
    def _own_batches(self) -> Array:
        drawn = batches(self.p, self.t, self.t)
        return np.array([rows for rows, _, _ in islice(drawn, len(self.table.values))])

    def _spread(self, W: Array, doubt: Array) -> Array:
        """The most that doubt about the weights, and rounding in the sums, does to a move."""
        Φ, size = self.loss.phi, np.abs(self.loss.phi)
        in_scores = (doubt + SINGLE * np.abs(W)) @ size.T
        if self.is_hinge:  # a point so near to its margin may or may not have pulled
            in_errors = SINGLE + (np.abs(self.t * (W @ Φ.T) - 1) <= in_scores)
        else:
            curvature = 1 if self.variant.errors else self.loss.curvature
            in_errors = curvature * in_scores + SINGLE * (1 + np.abs(self.t))
        in_penalty = self.λ * (doubt + SINGLE * np.abs(W)) / len(Φ)
        back = np.abs(self._back)
        if self.variant.stochastic:
            each: Array = in_errors[:, :, None] * back + in_penalty[:, None]
            return each
        whole: Array = (in_errors @ back / len(Φ) + in_penalty)[:, None]
        return whole

    def is_finished(self) -> bool:
        last, doubt = self.table.values[-1:], self.table.doubt[-1]
        gradient = self.varied(stochastic=False, schedule=same).moves(last, np.ones(1))[0]
        in_doubt = 0 if self.is_hinge else np.abs(self.loss.bound) @ doubt / len(self.t)
        return bool(np.linalg.norm(np.maximum(np.abs(gradient) - in_doubt, 0)) <= self.p.tol)

    def model(self, row: Array) -> Model:
        return self._solver.model({"w": row})

    @cached_property
    def _solver(self) -> Solver:
        return self.problem.method.solver(self.data, self.p)

    def solver_at(self, row: int, rate: float, choices: Array) -> Solver:
        rate *= self.decay(np.array([row])).item()
        start = tuple(self.table.values[row - 1])
        p = replace(self.p, start=start, eta=rate, batch=self.size, tol=-1)
        solver: Any = self.problem.method.solver(self.data, p)
        solver.λ = self.λ * self.size / len(self.t)
        points, own = takewhile(lambda n: n >= 0, choices[:, 0].tolist()), solver.batches
        solver.batches = lambda t: chain(
            (((n,), self.loss.phi[[n]], t[[n]]) for n in points), own(t)
        )
        return cast(Solver, solver)
