"""A model's score, written out in the data's own units and column names."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, islice, product

import numpy as np

from lmgui.core.arrays import Array, spread_out
from lmgui.core.model import Model
from lmgui.core.problem import Problem
from lmgui.core.text import superscript
from lmgui.methods.shared.card.symbols import tidy
from lmgui.models.gaussian import GaussianModel
from lmgui.models.kernel import KernelModel
from lmgui.models.linear import LinearModel
from lmgui.numerics.basis import (
    LINEAR,
    Gaussians,
    Polynomial,
    ScaledPolynomial,
    Sigmoids,
    Standardised,
)
from lmgui.numerics.kernels import GaussianKernel, PolynomialKernel

FEWEST_DIGITS, MOST_DIGITS = 5, 16
CLOSE = 1e-3  # of the scores' range: how well the equation as printed must give them
CHECKED = 100  # points
MOST_QUADRATIC = 40  # inputs
_ESCAPES = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}


def latex_text(words: str) -> str:
    escaped = re.sub(r"[\\~^{}$&#%_]", lambda m: _ESCAPES.get(m[0], "\\" + m[0]), words)
    return rf"\text{{{escaped}}}"


@dataclass(frozen=True)
class Pen:
    """Writes mathematics as plain text or as LaTeX."""

    names: Sequence[str]
    is_latex: bool = False
    digits: int = FEWEST_DIGITS

    def name(self, name: str) -> str:
        if not self.is_latex:
            return name if re.fullmatch(r"[^\W\d]\w*", name) else f"[{name}]"
        if simple := re.fullmatch(r"([A-Za-z])(\d*|[₀-₉]+)", name):
            index = simple[2].translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789"))
            return f"{simple[1]}_{{{index}}}" if index else name
        return latex_text(name)

    def number(self, value: float) -> str:
        written = f"{value + 0.0:.{self.digits}g}"
        if self.is_latex:
            return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", written)
        return written.replace("e+", "e").replace("-", "−")

    def power(self, base: str, power: int) -> str:
        raised = f"^{{{power}}}" if self.is_latex else superscript(power)
        return base if power == 1 else base + raised

    def product(self, factors: Sequence[str]) -> str:
        return (r"\," if self.is_latex else "·").join(factors)

    def exp(self, exponent: str) -> str:
        return rf"\exp(-{exponent})" if self.is_latex else f"exp(−{exponent})"

    def scaled(self, d: int, shift: float, scale: float) -> str:
        """(x − shift)/scale, in brackets, for input d."""
        x = self.sum([(1.0, self.name(self.names[d])), (-shift, "")])
        if scale == 1:
            return f"({x})" if shift else x
        return f"(({x})/{self.number(scale)})" if shift else f"({x}/{self.number(scale)})"

    def sum(self, terms: Sequence[tuple[float, str]], is_cut: bool = False) -> str:
        minus, written = "-" if self.is_latex else "−", ""
        for coefficient, factor in (term for term in terms if term[0]):
            size = self.number(abs(coefficient))
            term = self.product([f for f in ("" if size == "1" and factor else size, factor) if f])
            sign = minus if coefficient < 0 else "+"
            written += f" {sign} {term}" if written else sign.strip("+") + term
        return (written or "0") + is_cut * (r" + \cdots" if self.is_latex else " + …")


@dataclass(frozen=True, eq=False)
class Equation:
    """A constant, plus weights times functions of the person's own inputs."""

    weights: Array  # the constant first
    functions: Callable[[Pen], Iterator[str]]
    digits: int = FEWEST_DIGITS
    size: int = 1  # roughly how many numbers each term takes to write

    def written(self, pen: Pen, most: int, constant_first: bool = False) -> str:
        """In at most about so many numbers."""
        pen = Pen(pen.names, pen.is_latex, self.digits)
        count = max(most // self.size, int(self.size <= 4 * most))
        terms = list(zip(self.weights[1:], islice(self.functions(pen), count), strict=False))
        is_cut, constant = len(terms) < len(self.weights) - 1, [(self.weights[0], "")]
        return pen.sum(constant + terms if constant_first or is_cut else terms + constant, is_cut)


def equations_of(model: Model, problem: Problem) -> list[Equation]:
    """One for each of its scores; none if they cannot be written out."""
    if problem.raw.is_images:
        return []
    inputs, scaling = problem.raw.X.shape[1], problem.scaling
    units = (scaling.mean, scaling.spread) if scaling else (np.zeros(inputs), np.ones(inputs))
    X = problem.raw.X[spread_out(len(problem.raw), CHECKED)]
    if isinstance(model, KernelModel) and not model.training.is_linear:
        return [_kernel_sum(model, X, *units)]
    if isinstance(model, GaussianModel):
        return _gaussian(model, X, *units)
    if not isinstance(model, LinearModel):
        if (plane := model.hyperplane()) is None:
            return []
        model = LinearModel(np.append(plane[1], plane[0]))
    while model.twin:
        model = model.twin
    return [_linear(LinearModel(w, model.basis), X, *units) for w in np.atleast_2d(model.weights.T)]


def _linear(model: LinearModel, X: Array, mean: Array, spread: Array) -> Equation:
    w, basis = model.weights, model.basis
    if isinstance(basis, Standardised):
        slopes = w[1:] / basis.scaling.spread
        w, basis = np.append(w[0] - slopes @ basis.scaling.mean, slopes), basis.plain
    if isinstance(basis, ScaledPolynomial):
        mean, spread, basis = mean + spread * basis.shift, spread * basis.scale, basis.plain
    if isinstance(basis, Polynomial):
        return _polynomial(w, ScaledPolynomial(basis, mean, spread), X)
    assert isinstance(basis, Gaussians | Sigmoids)
    centres, widths = mean[:, None] + spread[:, None] * basis.centres, spread * basis.width
    digits = _digits_for(w, basis((X - mean) / spread), centres, widths)
    if isinstance(basis, Gaussians):
        return _bumps(w, np.array(list(product(*centres))), widths, digits)

    def steps(pen: Pen) -> Iterator[str]:
        for d, row in enumerate(centres):
            yield from (f"(1/(1 + {pen.exp(pen.scaled(d, at, widths[d]))}))" for at in row)

    return Equation(w, steps, digits, 3)


def _polynomial(w: Array, basis: ScaledPolynomial, X: Array) -> Equation:
    """In powers of the inputs themselves, unless no number of digits would do for that."""
    plain, shift, scale = basis.plain, basis.shift, basis.scale
    if plain == LINEAR:
        raw = np.append(w[0] - w[1:] @ (shift / scale), w[1:] / scale)
    else:
        raw = basis.expansion() @ w if plain.degree else w
    design = plain(X)
    sizes = np.abs(design).max(axis=0)
    raw = np.where(tidy(raw * sizes, np.abs(basis(X) @ w).max()) == 0, 0.0, raw)
    digits = _digits(raw, design, basis(X) @ w)
    if digits or plain == LINEAR:
        w, shift, scale = raw, np.zeros(len(shift)), np.ones(len(shift))

    def monomials(pen: Pen) -> Iterator[str]:
        for degree in range(1, plain.degree + 1):
            for term in combinations_with_replacement(range(len(shift)), degree):
                powers = Counter(term).items()
                factors = [pen.power(pen.scaled(d, shift[d], scale[d]), k) for d, k in powers]
                yield pen.product(factors)

    return Equation(w, monomials, digits or MOST_DIGITS)


def _bumps(w: Array, centres: Array, widths: Array, digits: int) -> Equation:
    def bumps(pen: Pen) -> Iterator[str]:
        for centre in centres:
            squares = [pen.power(pen.scaled(d, at, widths[d]), 2) for d, at in enumerate(centre)]
            yield pen.exp((f"({' + '.join(squares)})" if squares[1:] else squares[0]) + "/2")

    return Equation(w, bumps, digits, 1 + 2 * len(widths))


def _kernel_sum(model: KernelModel, X: Array, mean: Array, spread: Array) -> Equation:
    training, support = model.training, model.support
    kernel, points = training.kernel, training.points[support]
    w = np.append(model.bias, model.alpha[support] * training.y[support])
    design = np.column_stack([np.ones(len(X)), kernel(points, (X - mean) / spread).T])
    if isinstance(kernel, GaussianKernel):
        centres, widths = mean + spread * points, spread * kernel.sigma
        return _bumps(w, centres, widths, _digits_for(w, design, centres.T, widths))
    assert isinstance(kernel, PolynomialKernel)

    def powers(pen: Pen) -> Iterator[str]:
        for slopes in points / spread:
            terms = [*zip(slopes, map(pen.name, pen.names), strict=True), (1 - slopes @ mean, "")]
            yield pen.power(f"({pen.sum(terms)})", kernel.degree)

    digits = _digits_for(kernel.degree * w, design, mean[:, None], spread)
    return Equation(w, powers, digits, 2 + len(mean))


def _gaussian(model: GaussianModel, X: Array, mean: Array, spread: Array) -> list[Equation]:
    """ln πₖ + ln N(x | μₖ, Σₖ), which is a polynomial; with two classes, their difference."""
    shift, scale = mean + spread * model.units.mean, spread * model.units.spread
    is_shared, inputs = len(model.covariances) == 1, len(mean)
    if not is_shared and inputs > MOST_QUADRATIC:
        return []
    rows, constants = [], model.log_joint(model.units.mean[None])[0]
    for k, μ in enumerate(model.means):
        covariance = model.covariances[0 if is_shared else k]
        slopes = np.linalg.solve(covariance, μ)
        if is_shared:
            rows.append(np.append(np.log(model.priors[k]) - slopes @ μ / 2, slopes))
        else:
            curving = np.linalg.inv(covariance) * (np.eye(inputs) / 2 - 1)
            rows.append(np.concatenate([[constants[k]], slopes, curving[np.triu_indices(inputs)]]))
    basis = ScaledPolynomial(Polynomial(1 if is_shared else 2), shift, scale)
    return [_polynomial(w, basis, X) for w in ([rows[1] - rows[0]] if len(rows) == 2 else rows)]


def _digits(w: Array, design: Array, scores: Array) -> int:
    """The fewest with which the weights still give the scores; 0 if none will do."""
    allowed = CLOSE * (np.ptp(scores) or np.abs(scores).max())
    for digits in range(FEWEST_DIGITS, MOST_DIGITS + 1):
        rounded = np.array([float(f"{value:.{digits}g}") for value in w.tolist()])
        if np.abs(design @ rounded - scores).max() <= allowed:
            return digits
    return 0


def _digits_for(w: Array, design: Array, centres: Array, widths: Array) -> int:
    """Enough for terms that cancel, and for centres that are far from 0 for their width."""
    cancelling = (np.abs(design) @ np.abs(w)).max() / (np.ptp(design @ w) or np.inf)
    far = np.abs(centres / widths[:, None]).max(initial=1.0)
    needed = np.nan_to_num(cancelling * far / CLOSE, nan=1.0)
    return int(np.clip(math.ceil(math.log10(max(needed, 1))) + 1, FEWEST_DIGITS, MOST_DIGITS))
