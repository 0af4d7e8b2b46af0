"""A kernel matrix: held whole, or as rows that are computed when they are needed."""

from functools import lru_cache
from typing import TypeAlias
from weakref import WeakValueDictionary

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.numerics.conditioning import require_finite
from lmgui.numerics.kernels import Kernel, LinearKernel, is_wide

CACHE_BYTES = 48_000_000
STACK_BYTES = 400_000  # of rows that are summed at once, and stay in the processor's cache


class KernelRows:
    def __init__(self, kernel: Kernel, points: Array) -> None:
        require_finite(4 * LinearKernel().diagonal(points))  # even a Gaussian squares distances
        self.diagonal = kernel.diagonal(points)
        self._points, self._is_linear = points, isinstance(kernel, LinearKernel)
        self._entries = entries = kernel.among(points)
        cached = lru_cache(maxsize=CACHE_BYTES // self.diagonal.nbytes)
        self.row = cached(lambda n: entries(slice(n, n + 1), slice(None))[0])
        # With many inputs, most points are free, and a sum has hundreds of rows.
        self._stack = STACK_BYTES // self.diagonal.nbytes if is_wide(points) else 0

    def block(self, samples: Array) -> Array:
        """The kernel matrix of these samples alone."""
        return self._entries(samples, samples)

    def combine(self, rows: Array, weights: Array) -> Array:
        """The weighted sum of these rows."""
        if self._is_linear:
            total: Array = self._points.dot(weights.dot(self._points[rows]))
            return total
        total, samples = np.zeros(len(self._points)), rows.tolist()
        if self._stack > 1:
            for start in range(0, len(samples), self._stack):
                part = slice(start, start + self._stack)
                total += weights[part].dot([self.row(n) for n in samples[part]])
        else:
            term = np.empty_like(total)
            for n, weight in zip(samples, weights.tolist(), strict=True):
                total += np.multiply(self.row(n), weight, out=term)
        return total

    def difference(self, i: int, j: int, weight: float) -> Array:
        """Row i less row j, weighted: a quicker `combine` for a pair."""
        if self._is_linear:
            change: Array = self._points.dot(weight * (self._points[i] - self._points[j]))
        else:
            change = self.row(i) - self.row(j)
            change *= weight
        return change


_in_use: WeakValueDictionary[tuple[Dataset, Kernel], KernelRows] = WeakValueDictionary()


def shared_rows(data: Dataset, kernel: Kernel, points: Array) -> KernelRows:
    """A run, its scout and its replays need the same rows, and one cache holds them for all."""
    return _in_use.get((data, kernel)) or _in_use.setdefault(
        (data, kernel), KernelRows(kernel, points)
    )


class WholeMatrix:
    def __init__(self, K: Array) -> None:
        self._K = K
        self.diagonal: Array = K.diagonal().clip(min=0)

    def block(self, samples: Array) -> Array:
        return self._K if len(samples) == len(self._K) else self._K[samples[:, None], samples]

    def combine(self, rows: Array, weights: Array) -> Array:
        if 4 * len(rows) < len(self._K):
            total: Array = weights @ self._K[rows]
        else:  # copying so many rows would take longer than multiplying them all
            total = np.bincount(rows, weights, len(self._K)) @ self._K
        return total

    def difference(self, i: int, j: int, weight: float) -> Array:
        return self.combine(np.array([i, j]), np.array([weight, -weight]))


KernelMatrix: TypeAlias = KernelRows | WholeMatrix
