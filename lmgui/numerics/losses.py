"""Objectives of the form E(w) = Σₙ cost(wᵀφₙ, tₙ) + ½ Σⱼ λⱼwⱼ², and their gradients.

Weights are always one flat list, class after class. Activations have the samples last.
"""

import math
from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.numerics.basis import Basis, blocks
from lmgui.numerics.conditioning import Whitening, whiten
from lmgui.numerics.short_calls import product, row_products

STEEPNESS = "slope"  # ‖∇E‖/N
NARROW = 12  # basis functions; up to here a plain product is quicker than a symmetric one


class Evaluation(NamedTuple):
    """All that a loss knows at one w."""

    w: Array
    activations: Array  # wᵀφₙ
    errors: Array  # the slope of each cost in its activation: yₙ − tₙ for the smooth losses
    cost: float  # E without the penalty
    value: float  # E
    gradient: Array  # ∇E
    steepness: float  # ‖∇E‖/N


class Loss(ABC):
    curvature = 1.0  # the most that a cost can bend
    _known: tuple[bytes, Evaluation] | None = None

    def __init__(self, data: Dataset, basis: Basis, ridge: Array) -> None:
        self.data = data
        self.basis = basis
        self.ridge = ridge  # λ for each basis function
        self.phi = basis(data.X)
        self.shape: tuple[int, ...] = ridge.shape  # of the weights: (M,) or (K, M)

    @abstractmethod
    def costs(self, activations: Array) -> Array: ...

    @abstractmethod
    def errors(self, activations: Array) -> Array: ...

    def cost_and_errors(self, activations: Array) -> tuple[float, Array]:
        return float(self.costs(activations).sum()), self.errors(activations)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def at(self, w: Array) -> Evaluation:
        """The last answer is kept, since a run asks about each iterate more than once."""
        key, known = w.tobytes(), self._known
        if known is None or known[0] != key:
            known = self._known = key, self._evaluate(w)
        return known[1]

    def _evaluate(self, w: Array) -> Evaluation:
        weights = w.reshape(self.shape)
        activations = weights @ self.phi.T
        (cost, errors), pull = self.cost_and_errors(activations), self.ridge * weights
        value = cost + float(pull.ravel() @ w) / 2
        gradient = (errors @ self.phi + pull).ravel()
        steepness = math.hypot(*gradient.tolist()) / len(self.phi)
        return Evaluation(w, activations, errors, cost, value, gradient, steepness)

    def value(self, w: Array) -> float:
        """E alone, which is quicker."""
        return float(self.values(w[None])[0])

    def values(self, many: Array) -> Array:
        """E at each row of weights."""
        weights = many.reshape(-1, *self.shape)
        penalty = (self.ridge * weights * weights).reshape(many.shape).sum(axis=1) / 2
        values: Array = self.costs(weights @ self.phi.T).sum(axis=-1) + penalty
        return values

    def thinned(self, most: int) -> "Loss":
        """Nearly proportional to this loss, from an evenly spread sample of the points."""
        if len(self.phi) <= most:
            return self
        rows = np.linspace(0, len(self.phi) - 1, most).astype(np.intp)
        return type(self)(self.data.rows(rows), self.basis, self.ridge * most / len(self.phi))

    def hessian(self, here: Evaluation) -> Array:
        """∇∇E, or for a loss with corners that of least squares."""
        return self.bound

    @cached_property
    def bound(self) -> Array:
        """A matrix that the Hessian for one class never exceeds."""
        bound: Array = self.curvature * self.gram + np.diag(self.ridge)
        return bound

    @cached_property
    def gram(self) -> Array:
        return row_products(self.phi.T)

    @cached_property
    def reach(self) -> Array:
        """The largest size of each basis function."""
        reach: Array = np.maximum(self.phi.max(axis=0), -self.phi.min(axis=0))
        return reach

    def measures(self, here: Evaluation) -> dict[str, float]:
        mistakes = self.mistakes(here.activations)
        return {"objective": here.value, "mistakes": mistakes, STEEPNESS: here.steepness}

    def mistakes(self, activations: Array) -> int:
        return int(np.count_nonzero((activations >= 0) != self.data.y))

    @cached_property
    def whitening(self) -> Whitening:
        return whiten(self.basis, self.data.X, self.phi, self.gram, self.ridge)

    def white_gram(self, weights: Array) -> Array:
        """ΦᵀRΦ in the coordinates of `whitening`."""
        white = self.whitening
        if white.condition > 100:  # the product would lose digits, so change coordinates first
            return weighted_gram(self._white_phi, weights)
        is_even = white.design is self.phi and not np.ptp(weights)  # as it is at w = 0
        plain = weights[0] * self.gram if is_even else weighted_gram(white.design, weights)
        gram: Array = white.axes.T @ plain @ white.axes
        return gram

    @cached_property
    def _white_phi(self) -> Array:
        return product(self.whitening.axes.T, self.whitening.design.T).T

    def white_gradient(self, here: Evaluation) -> Array:
        """∇E in the coordinates of `whitening`, which have no units."""
        white = self.whitening
        gradient = here.gradient.reshape(self.shape)
        if white.design is not self.phi:
            pull = self.ridge * here.w.reshape(self.shape)
            gradient = here.errors @ white.design + pull @ white.expansion
        white_gradient: Array = gradient @ white.axes
        return white_gradient

    def is_minimum(self, here: Evaluation, tol: float) -> bool:
        """Whether ‖∇E‖/N ≤ tol, and not merely because the inputs or targets are tiny."""
        if not here.steepness <= tol:
            return False
        return bool(np.sum(self.white_gradient(here) ** 2) <= tol * self.scale)

    @cached_property
    def scale(self) -> float:
        """The size of a poor E, against which a possible gain counts as small."""
        return len(self.phi)


class SquaredLoss(Loss):
    """½(y − t)², for targets of shape (N,) or (K, N)."""

    def __init__(self, data: Dataset, basis: Basis, ridge: Array, targets: Array) -> None:
        super().__init__(data, basis, ridge)
        self.targets = targets
        self.shape = (*targets.shape[:-1], len(ridge))

    def costs(self, activations: Array) -> Array:
        costs: Array = self.errors(activations) ** 2 / 2
        return costs

    def errors(self, activations: Array) -> Array:
        errors: Array = activations - self.targets
        return errors

    def values(self, many: Array) -> Array:
        """From the sums ΦᵀΦ and Φᵀt, which is quick for any number of points."""
        weights = many.reshape(-1, *self.shape)
        terms = (weights @ self.bound / 2 - self.moments) * weights
        values: Array = terms.reshape(many.shape).sum(axis=1) + self._at_zero
        return values

    def thinned(self, most: int) -> Loss:
        return self

    @cached_property
    def moments(self) -> Array:
        """Φᵀt."""
        moments: Array = self.targets @ self.phi
        return moments

    @cached_property
    def _at_zero(self) -> float:
        return float(np.sum(self.targets**2)) / 2

    def measures(self, here: Evaluation) -> dict[str, float]:
        fit = likelihood(here.cost, len(self.phi))
        return {"objective": here.value, STEEPNESS: here.steepness, **fit}

    @cached_property
    def scale(self) -> float:
        t = self.targets
        return len(self.phi) * float(np.var(t) if np.ptp(t) else np.mean(t**2) or 1.0)


class PerceptronLoss(Loss):
    """max(0, −m), in the margin m = ±wᵀφ."""

    corner = 0.0

    def costs(self, activations: Array) -> Array:
        costs: Array = np.maximum(self.corner - self.data.signs * activations, 0)
        return costs

    def errors(self, activations: Array) -> Array:
        errors: Array = -self.data.signs * (self.data.signs * activations <= self.corner)
        return errors


def one_hot(data: Dataset) -> Array:
    """Tᵀ, of shape (K, N)."""
    targets: Array = (data.y == np.arange(len(data.classes))[:, None]).astype(float)
    return targets


def weighted_gram(phi: Array, weights: Array) -> Array:
    """ΦᵀRΦ, without a second array the size of Φ."""
    gram = np.zeros((phi.shape[1], phi.shape[1]))
    roots = np.sqrt(weights) if len(gram) > NARROW and (weights >= 0).all() else None
    for block in blocks(*phi.shape):
        if roots is None:
            gram += (phi[block].T * weights[block]) @ phi[block]
        else:  # a matrix times its own transpose is half the work
            half = phi[block].T * roots[block]
            gram += half @ half.T
    return gram


class HingeLoss(PerceptronLoss):
    """max(0, 1 − m): the perceptron's loss, with its corner moved out to the margin."""

    corner = 1.0

    def errors(self, activations: Array) -> Array:
        """A point right on its margin costs nothing, so it does not pull."""
        signs = self.data.signs
        return np.where(signs * activations < 1, -signs, 0.0)


def likelihood(data_error: float, count: int) -> dict[str, float]:
    """β and ln p at the best β, given E_D. An exact fit has neither: both grow without bound."""
    beta = count / (2 * data_error) if data_error > 0 else math.inf
    if not 0 < beta < math.inf:
        return {}
    return {"β": beta, "ln p": count / 2 * (math.log(beta) - math.log(2 * math.pi) - 1)}
