"""The losses of logistic regression, for two classes and for K (Bishop 4.3.2 and 4.3.4)."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import combinations_with_replacement

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.numerics.basis import Basis, sigmoid
from lmgui.numerics.conditioning import EPSILON
from lmgui.numerics.losses import Evaluation, Loss, one_hot, weighted_gram

MANY = 4096  # samples


class LogisticLoss(Loss):
    """The cross-entropy ln(1 + e⁻ᵐ), in the margin m = ±wᵀφ."""

    curvature = 0.25

    def costs(self, activations: Array) -> Array:
        margins = self.data.signs * activations
        # ln(1 + e⁻ᵐ) = ln(1 + exp(−|m|)) − min(m, 0), in place for speed.
        costs: Array = np.abs(margins)
        costs *= -1
        np.log1p(np.exp(costs, out=costs), out=costs)
        costs -= np.minimum(margins, np.zeros(margins.shape[-1]), out=margins)
        return costs

    def errors(self, activations: Array) -> Array:
        errors = sigmoid(self._against * activations)
        errors *= self._against
        return errors

    def value(self, w: Array) -> float:
        if len(self.phi) < MANY:
            return super().value(w)
        return self._sum(self.phi @ w)[0] + float(self.ridge * w @ w) / 2

    def cost_and_errors(self, activations: Array) -> tuple[float, Array]:
        if len(activations) < MANY:
            return super().cost_and_errors(activations)
        if not activations.any():  # the usual start
            return len(activations) * np.log(2), self._against / 2
        cost, small, is_wrong = self._sum(activations)
        errors = np.maximum(small, is_wrong)
        small += 1
        errors /= small
        errors *= self._against
        return cost, errors

    def _sum(self, activations: Array) -> tuple[float, Array, Array]:
        """Σ costs, with few logarithms; and exp(−|m|) and m ≤ 0, which the errors need too."""
        wrongness = self._against * activations
        is_wrong, small = wrongness >= 0, np.copysign(activations, -1)
        np.exp(small.clip(-700, 0, out=small), out=small)
        excess = float(wrongness.clip(0, np.inf, out=wrongness).sum())
        return _sum_log1p(small) + excess, small, is_wrong

    def hessian(self, here: Evaluation) -> Array:
        hessian: Array = weighted_gram(self.phi, variances(here)) + np.diag(self.ridge)
        return hessian

    @cached_property
    def _against(self) -> Array:
        return -self.data.signs


class SoftmaxLoss(Loss):
    """The cross-entropy of K classes."""

    curvature = 0.5

    def __init__(self, data: Dataset, basis: Basis, ridge: Array) -> None:
        super().__init__(data, basis, ridge)
        self.targets = one_hot(data)
        self.shape = (len(data.classes), len(ridge))

    def costs(self, activations: Array) -> Array:
        own = (activations * self.targets).sum(axis=-2, keepdims=True)
        return log_sum_exp(activations - own, axis=-2)

    def errors(self, activations: Array) -> Array:
        errors: Array = softmax(activations, axis=-2) - self.targets
        return errors

    def hessian(self, here: Evaluation) -> Array:
        classes = np.eye(self.shape[0])
        blocks = softmax_hessian(
            partial(weighted_gram, self.phi), softmax(here.activations, axis=0), classes
        )
        hessian: Array = blocks + np.kron(classes, np.diag(self.ridge))
        return hessian

    def mistakes(self, activations: Array) -> int:
        return int(np.count_nonzero(activations.argmax(axis=0) != self.data.y))


def _sum_log1p(values: Array) -> float:
    """Σ ln(1 + v), for v from 0 to 1, in pairs: ln(1 + a) + ln(1 + b) = ln(1 + a + b + ab)."""
    total = 0.0
    for _ in range(4):
        half = len(values) // 2
        a, b = values[:half], values[half : 2 * half]
        total += float(np.log1p(values[2 * half :]).sum())
        values = a + b + a * b
    return total + float(np.log1p(values).sum())


def variances(here: Evaluation) -> Array:
    """Rₙₙ = yₙ(1 − yₙ) for the logistic loss, kept above 0."""
    wrong = np.abs(here.errors)
    R: Array = np.maximum(1 - wrong, EPSILON / 2)
    R *= wrong
    return R


def softmax_hessian(gram: Callable[[Array], Array], y: Array, codes: Array) -> Array:
    """Σₙ Cᵀ(diag yₙ − yₙyₙᵀ)C ⊗ φₙφₙᵀ, for probabilities y of shape (K, N) and codes C.

    `gram` gives ΦᵀRΦ for the diagonal of R.
    """
    means, indices = codes.T @ y, range(codes.shape[1])
    parts = {
        (j, k): gram((codes[:, j] * codes[:, k]) @ y - means[j] * means[k])
        for j, k in combinations_with_replacement(indices, 2)
    }
    return np.block([[parts[min(j, k), max(j, k)] for k in indices] for j in indices])


def softmax(scores: Array, axis: int) -> Array:
    powers = np.exp(scores - scores.max(axis=axis, keepdims=True))
    shares: Array = powers / powers.sum(axis=axis, keepdims=True)
    return shares


def log_sum_exp(scores: Array, axis: int) -> Array:
    top = scores.max(axis=axis, keepdims=True)
    total: Array = top.squeeze(axis) + np.log(np.exp(scores - top).sum(axis=axis))
    return total


def σ(a: Array) -> Array:
    """The logistic sigmoid, or the softmax if there is a column for each class."""
    return sigmoid(a) if a.ndim == 1 else softmax(np.asfortranarray(a), axis=1)
