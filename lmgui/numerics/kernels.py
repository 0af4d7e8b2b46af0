"""Kernels: inner products in a feature space that is never built (Li Hang 7.3)."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from lmgui.core.arrays import Array

BLOCK = 100_000  # kernel values held at a time
FEW_INPUTS, FEW_POINTS = 8, 300
MANY_CENTRES = 100  # with fewer, interpolating a grid saves no time
FAINTEST = -300.0  # a lower exponent adds nothing to a sum, and arithmetic near underflow is slow

Index: TypeAlias = Array | slice


class Kernel(ABC):
    @abstractmethod
    def __call__(self, A: Array, B: Array) -> Array:
        """K(a, b), with a row for each a. Quickest when B is the larger, stored by columns."""

    @abstractmethod
    def diagonal(self, X: Array) -> Array:
        """K(x, x)."""

    def among(self, X: Array) -> Callable[[Index, Index], Array]:
        """From some rows and some columns of X's kernel matrix to their entries."""
        # One array twice over gives an exactly symmetric product.
        return lambda rows, columns: self(A := X[rows], A if columns is rows else X[columns])

    def sums(self, centres: Array, weights: Array, X: Array) -> Array:
        """Σₘ weightₘ K(centreₘ, x) for each x."""
        X = np.asfortranarray(X)
        total, rows = np.zeros(len(X)), 1 + BLOCK // (1 + len(X))
        for start in range(0, len(centres), rows):
            total += weights[start : start + rows] @ self(centres[start : start + rows], X)
        return total

    def grid_sums(self, centres: Array, weights: Array, xs: Array, ys: Array) -> Array:
        """`sums` for all (x, y), with x running fastest."""
        return self.sums(centres, weights, _grid(xs, ys))

    def plane_sums(
        self, centres: Array, weights: Array, origin: Array, steps: Array, xs: Array, ys: Array
    ) -> Array:
        """The same for all origin + x·steps[0] + y·steps[1]. The steps are at right angles."""
        return self.sums(centres, weights, origin + _grid(xs, ys) @ steps)


@dataclass(frozen=True)
class LinearKernel(Kernel):
    """x·z"""

    def __call__(self, A: Array, B: Array) -> Array:
        products: Array = A @ B.T
        return products

    def diagonal(self, X: Array) -> Array:
        squares: Array = np.einsum("nd,nd->n", X, X)
        return squares

    def sums(self, centres: Array, weights: Array, X: Array) -> Array:
        total: Array = X @ (weights @ centres)
        return total


@dataclass(frozen=True)
class PolynomialKernel(Kernel):
    """(x·z + 1)ᵖ"""

    degree: int

    def __call__(self, A: Array, B: Array) -> Array:
        return self._raised(A @ B.T + 1)

    def diagonal(self, X: Array) -> Array:
        return self._raised(LinearKernel().diagonal(X) + 1)

    def grid_sums(self, centres: Array, weights: Array, xs: Array, ys: Array) -> Array:
        """The sum is a polynomial in x and y, with the multinomial theorem's coefficients."""
        p, powers = self.degree, range(self.degree + 1)
        counts = np.array([[math.comb(p, k) * math.comb(p - k, m) for m in powers] for k in powers])
        across, down, x, y = (np.vander(v, p + 1, increasing=True) for v in (*centres.T, xs, ys))
        total: Array = y @ (counts * ((down.T * weights) @ across)) @ x.T
        return total.ravel()

    def _raised(self, base: Array) -> Array:
        """By multiplying, which is many times quicker than a general power."""
        power = base.copy()
        for _ in range(self.degree - 1):
            power *= base
        return power


@dataclass(frozen=True)
class GaussianKernel(Kernel):
    """exp(−‖x − z‖²/(2σ²))"""

    sigma: float

    def __call__(self, A: Array, B: Array) -> Array:
        exponents = _squared_distances(A, B)
        exponents *= -0.5 / self.sigma**2
        exponents[exponents < FAINTEST] = FAINTEST  # several times as quick as `maximum`
        values: Array = np.exp(exponents, out=exponents)
        return values

    def diagonal(self, X: Array) -> Array:
        return np.ones(len(X))

    def among(self, X: Array) -> Callable[[Index, Index], Array]:
        """It has fewer passes over X if no exponent can be faint, and one for many inputs."""
        Z = (X - X.mean(axis=0)) / self.sigma
        halves, ones = LinearKernel().diagonal(Z) / 2, np.ones(len(X))
        if not 4 * halves.max() < -FAINTEST:
            return super().among(X)

        def from_differences(rows: Index, columns: Index) -> Array:
            exponents = _squared_distances(X[rows], X[columns])
            exponents *= -0.5 / self.sigma**2
            return np.exp(exponents, out=exponents)

        if not is_wide(X):
            return from_differences
        left, right = np.column_stack([Z, -halves, ones]), np.vstack([Z.T, ones, -halves])

        def from_products(rows: Index, columns: Index) -> Array:
            """−½‖a − z‖² = a·z − ½‖a‖² − ½‖z‖², all small enough here to cancel safely."""
            exponents: Array = left[rows].dot(right[:, columns])
            return np.exp(exponents, out=exponents)

        return from_products

    def grid_sums(self, centres: Array, weights: Array, xs: Array, ys: Array) -> Array:
        """A wide bump changes smoothly with its centre, so bumps at a few nodes stand for all."""
        if len(centres) >= MANY_CENTRES:
            columns = np.ascontiguousarray(centres.T)
            low, high = columns.min(axis=1, keepdims=True), columns.max(axis=1, keepdims=True)
            reach = np.maximum((high - low) / 2, self.sigma / 2)
            count = 14 + 8 * float(reach.max()) / self.sigma  # for errors as small as rounding
            if count < max(len(xs), len(ys)):
                nodes, shares = _shared_out((columns - low) / reach - 1, weights, math.ceil(count))
                x_nodes, y_nodes = (low + reach * (1 + nodes))[:, :, None]
                total: Array = self(ys[:, None], y_nodes) @ shares @ self(x_nodes, xs[:, None])
                return total.ravel()
        return self._on_grid(centres, weights, xs, ys).ravel()

    def plane_sums(
        self, centres: Array, weights: Array, origin: Array, steps: Array, xs: Array, ys: Array
    ) -> Array:
        """On a plane, a bump is a lower bump of the same width, about its centre's foot."""
        lengths = np.hypot.reduce(steps, axis=1)
        axes, offsets = steps / lengths[:, None], centres - origin
        feet = offsets @ axes.T
        heights = self(np.zeros((1, len(origin))), offsets - feet @ axes)[0]
        return self.grid_sums(feet, weights * heights, xs * lengths[0], ys * lengths[1])

    def _on_grid(self, centres: Array, weights: Array, xs: Array, ys: Array) -> Array:
        """A bump is the product of a bump along each axis, so a grid is one matrix product."""
        total, rows = np.zeros((len(ys), len(xs))), 1 + BLOCK // (len(xs) + len(ys))
        for start in range(0, len(centres), rows):
            part = slice(start, start + rows)
            across = self(centres[part, :1], xs[:, None])
            down = self(centres[part, 1:], ys[:, None])
            down *= weights[part, None]
            total += down.T @ across
        return total


def is_wide(X: Array) -> bool:
    """Whether matrix products save enough to be worth their different rounding."""
    return X.shape[1] > FEW_INPUTS and len(X) > FEW_POINTS


def _grid(xs: Array, ys: Array) -> Array:
    return np.array([np.tile(xs, len(ys)), np.repeat(ys, len(xs))]).T


def _shared_out(places: Array, weights: Array, count: int) -> tuple[Array, Array]:
    """Chebyshev's nodes, and the weights at these places in [−1, 1]² moved to a grid of them."""
    polynomials = np.empty((count, *places.shape))
    polynomials[0], polynomials[1], doubled = 1, places, 2 * places
    for before, now, after in zip(polynomials, polynomials[1:], polynomials[2:], strict=False):
        np.multiply(doubled, now, out=after)
        after -= before
    across, down = polynomials.swapaxes(0, 1)
    down *= weights
    nodes, transform = _chebyshev(count)
    return nodes, transform.T @ (down @ across.T) @ transform


@lru_cache(maxsize=8)
def _chebyshev(count: int) -> tuple[Array, Array]:
    """The nodes, and the matrix that takes values at them to a series' coefficients."""
    angles = np.pi * (np.arange(count) + 0.5) / count
    transform = 2 / count * np.cos(np.outer(np.arange(count), angles))
    transform[0] /= 2
    return np.cos(angles), transform


def _squared_distances(A: Array, B: Array) -> Array:
    if A.shape[1] > FEW_INPUTS:
        A, B = A - A[:1], B - A[:1]  # or far-off inputs would cancel to nothing
        squares = LinearKernel().diagonal
        if len(A) == 1:  # one of SMO's rows, measured from itself
            return squares(B)[None]
        expanded: Array = squares(A)[:, None] + squares(B)
        expanded -= 2 * A @ B.T
        expanded[expanded < 0] = 0
        return expanded
    total: Array = A[:, :1] - B[:, 0]
    total *= total
    for d in range(1, A.shape[1]):
        differences = A[:, d, None] - B[:, d]
        differences *= differences
        total += differences
    return total
