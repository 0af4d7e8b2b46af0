"""Basis functions φ (Bishop 3.1). Every basis starts with φ₀ = 1, which carries the bias."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement, groupby

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.scaling import Scaling
from lmgui.core.text import subscript, superscript

BLOCK, CACHED = 4096, 40_000  # the fewest samples at a time, and the entries that a cache holds
FAINTEST = 1e-290  # near underflow, a processor multiplies many times more slowly


class Basis(ABC):
    @abstractmethod
    def __call__(self, X: Array) -> Array:
        """The design matrix Φ, of shape (N, M). Its columns are contiguous, for speed."""

    @abstractmethod
    def names(self, inputs: int) -> list[str]:
        """The formula of each φⱼ, for this many inputs."""


@dataclass(frozen=True)
class Polynomial(Basis):
    """All monomials up to a degree, by total degree: 1, x₁, x₂, x₁², x₁x₂, x₂², …"""

    degree: int

    def __call__(self, X: Array) -> Array:
        terms = _terms(X.shape[1], self.degree)
        rows = np.empty((len(terms), len(X)))
        rows[0] = 1.0
        if self.degree:
            # A block at a time, the transposition stays in the processor's cache.
            for block in blocks(*X.shape):
                rows[1 : 1 + X.shape[1], block] = X[block].T
        for term, j in terms.items():
            if len(term) > 1:
                np.multiply(rows[terms[term[:-1]]], rows[terms[term[-1:]]], out=rows[j])
        return rows.T

    def names(self, inputs: int) -> list[str]:
        return [_monomial_name(term, inputs) for term in _terms(inputs, self.degree)]


LINEAR = Polynomial(1)


@dataclass(frozen=True, eq=False)
class ScaledPolynomial(Basis):
    """The same monomials of u = (x − shift)/scale, which do not drown in rounding errors."""

    plain: Polynomial
    shift: Array
    scale: Array

    def __call__(self, X: Array) -> Array:
        return self.plain((X - self.shift) / self.scale)

    def names(self, inputs: int) -> list[str]:
        return [name.replace("x", "u") for name in self.plain.names(inputs)]

    def expansion(self) -> Array:
        """The matrix whose column j writes monomial j of u in the monomials of x."""
        inputs, degree = len(self.shift), self.plain.degree
        terms = _terms(inputs, degree)
        lower = [term for term in terms if len(term) < degree]
        times = [[terms[tuple(sorted((*term, d)))] for term in lower] for d in range(inputs)]
        matrix = np.zeros((len(terms), len(terms)), self.shift.dtype)  # it may hold decimals
        matrix[0, 0] = 1
        for term, j in list(terms.items())[1:]:
            d = term[-1]
            factor = matrix[:, terms[term[:-1]]] / self.scale[d]
            matrix[:, j] = -self.shift[d] * factor
            matrix[times[d], j] += factor[: len(lower)]
        return matrix


@dataclass(frozen=True, eq=False)
class Gaussians(Basis):
    """exp(−‖x − μⱼ‖²/(2s²)) for each μⱼ of a grid, with the last input running fastest."""

    centres: Array  # (inputs, centres an axis)
    width: float

    def __call__(self, X: Array) -> Array:
        ones = bumps = np.ones((1, len(X)))
        for x, centres in zip(X.T, self.centres, strict=True):
            along = np.exp(-0.5 * ((x - centres[:, None]) / self.width) ** 2)
            bumps = (bumps[:, None] * along).reshape(len(bumps) * len(along), len(X))
        bumps[bumps < FAINTEST] = 0
        return np.vstack([ones, bumps]).T

    def names(self, inputs: int) -> list[str]:
        return _numbered(self.centres.shape[1] ** inputs)


@dataclass(frozen=True, eq=False)
class Sigmoids(Basis):
    """σ((xᵢ − μⱼ)/s) along each axis in turn."""

    centres: Array  # (inputs, centres an axis)
    width: float

    def __call__(self, X: Array) -> Array:
        axes = zip(X.T, self.centres, strict=True)
        steps = [sigmoid((x - centres[:, None]) / self.width) for x, centres in axes]
        return np.vstack([np.ones(len(X)), *steps]).T

    def names(self, inputs: int) -> list[str]:
        return _numbered(self.centres.size)


@dataclass(frozen=True, eq=False)
class Standardised(Basis):
    """Another basis, each function but φ₀ with mean 0 and sample deviation 1 on some inputs."""

    plain: Basis
    scaling: Scaling

    @classmethod
    def on(cls, plain: Basis, X: Array) -> "Standardised":
        """A function that is constant on them is only shifted."""
        columns = plain(X)[:, 1:]
        whole = Scaling.of(columns)
        correction = math.sqrt(len(X) / max(len(X) - 1, 1))  # from N to N − 1
        varies = (columns != columns[0]).any(axis=0)
        return cls(plain, Scaling(whole.mean, np.where(varies, correction * whole.spread, 1.0)))

    def __call__(self, X: Array) -> Array:
        phi = self.plain(X)
        phi[:, 1:] = self.scaling.apply(phi[:, 1:])
        return phi

    def names(self, inputs: int) -> list[str]:
        return ["1", *(f"({name} − μ)/s" for name in self.plain.names(inputs)[1:])]


def unscaled(basis: Basis) -> Basis:
    """It spans the same functions."""
    return basis.plain if isinstance(basis, Standardised) else basis


def monomials(X: Array, degree: int) -> Array:
    """The polynomial features without the constant column."""
    return Polynomial(degree)(X)[:, 1:]


def sigmoid(a: Array) -> Array:
    """1/(1 + e⁻ᵃ), accurate in both tails. The exponent is capped below overflow."""
    sigma: Array = a.clip(-700.0, np.inf)
    np.exp(np.negative(sigma, out=sigma), out=sigma)
    sigma += 1
    return np.reciprocal(sigma, out=sigma)


def blocks(count: int, width: int) -> list[slice]:
    size = max(BLOCK, CACHED // width)
    return [slice(start, start + size) for start in range(0, count, size)]


@cache
def _terms(inputs: int, degree: int) -> dict[tuple[int, ...], int]:
    """Each monomial, as the inputs that it multiplies, and its column."""
    by_degree = (combinations_with_replacement(range(inputs), k) for k in range(degree + 1))
    return {term: j for j, term in enumerate(term for terms in by_degree for term in terms)}


def _monomial_name(term: tuple[int, ...], inputs: int) -> str:
    name = ""
    for d, repeats in groupby(term):
        power = len(list(repeats))
        name += "x" + (subscript(d + 1) if inputs > 1 else "")
        name += superscript(power) if power > 1 else ""
    return name or "1"


def _numbered(count: int) -> list[str]:
    return ["1", *("φ" + subscript(j + 1) for j in range(count))]
