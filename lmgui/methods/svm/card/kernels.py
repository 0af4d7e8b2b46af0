"""A kernel is an inner product of features, and the score a sum of bumps (Li Hang 7.3)."""

import math
from collections import Counter
from itertools import combinations_with_replacement

import numpy as np

from lmgui.core.arrays import Array, spread_out
from lmgui.core.figure import Axis, Figure, Plot
from lmgui.core.marks import Area, Bars, Line, Mark, Rule, pairs
from lmgui.core.model_card import Case, Statement, Window
from lmgui.core.notation import spell
from lmgui.core.text import Label, Text, superscript
from lmgui.methods.shared.card import marks as m
from lmgui.methods.shared.card import symbols as s
from lmgui.methods.svm.card.machine import EXPANSION, largest
from lmgui.models.kernel import KernelModel
from lmgui.models.linear import on_canvas
from lmgui.numerics.basis import Polynomial
from lmgui.numerics.kernels import GaussianKernel, PolynomialKernel

K = "$kernel($input, $other_input)"
MOST_FEATURES, MOST_GRAM, MOST_BARS, MOST_BUMPS = 2_000, 200, 30, 60
PAST = 0.4  # how far the section goes beyond its two points, as a share of their distance


def _model(case: Case) -> KernelModel:
    assert isinstance(case.model, KernelModel)
    return case.model


def _pair(case: Case) -> tuple[int, int]:
    """In the whole set: as typed, or else the chosen point and one of the other class."""
    count, typed = len(case.frame.data), case.options.pair
    if len(typed) == 2 and all(n.is_integer() and 1 <= n <= count for n in typed):
        return int(typed[0]) - 1, int(typed[1]) - 1
    alpha, y = _model(case).alpha, case.data.y
    first = case.sample(alpha.argmax())
    second = np.where(y != y[first], alpha, -1).argmax()
    return case.number(first) - 1, case.number(second) - 1


def _about_the_pair(case: Case) -> list[Label]:
    typed, count = case.options.pair, len(case.frame.data)
    is_used = not typed or tuple(n + 1 for n in _pair(case)) == typed
    return [] if is_used else [Text("Type two point numbers from 1 to {count}.", count=count)]


def _polynomial_features(x: Array, degree: int) -> Array:
    """Each monomial, times the root of its multinomial coefficient."""
    counts = [
        math.perm(degree, k) / math.prod(map(math.factorial, Counter(term).values()))
        for k in range(degree + 1)
        for term in combinations_with_replacement(range(len(x)), k)
    ]
    features: Array = np.sqrt(counts) * Polynomial(degree)(x[None])[0]
    return features


def inner_product(case: Case) -> Statement:
    said: list[Label] = [
        Text(
            "The dual needs only inner products of features. A kernel gives them straight from "
            "the inputs, without building the features {$feature_map}."
        )
    ]
    (i, j), kernel, X = _pair(case), _model(case).training.kernel, case.frame.data.X
    x, z, name = X[i], X[j], "{$kernel}({$input:i}, {$input:j})"
    rule = f"{K} = {s.dot('$feature_map($input)', '$feature_map($other_input)')}\n= "
    values = {"i": i + 1, "j": j + 1, "x": x, "z": z, "K": kernel(x[None], z[None])[0, 0]}
    working = ["{$input:i} = {x},  {$input:j} = {z}"]
    product = "{$feature_map}({$input:i})·{$feature_map}({$input:j}) = {terms} = {K}"
    if isinstance(kernel, PolynomialKernel):
        p, count = kernel.degree, math.comb(len(x) + kernel.degree, kernel.degree)
        said.append(
            Text("These are the {count} monomials up to degree {p}, each with a fixed factor.")
        )
        rule += f"({s.dot('$input', '$other_input')} + 1)^{{$kernel_degree}}"
        working.append(name + " = ({dot} + 1){power} = {K}")
        values |= {"count": count, "p": p, "dot": x @ z, "power": superscript(p) if p > 1 else ""}
        if count <= MOST_FEATURES:
            ψx, ψz = _polynomial_features(x, p), _polynomial_features(z, p)
            working += [
                "{$feature_map}({$input:i}) = {ψx}",
                "{$feature_map}({$input:j}) = {ψz}",
                product,
            ]
            values |= {"ψx": ψx, "ψz": ψz, "terms": s.added(ψx * ψz)}
    else:
        assert isinstance(kernel, GaussianKernel)
        said.append(
            Text(
                "There are infinitely many. Measured from the data's mean, each degree "
                "of monomials adds one term."
            )
        )
        rule += r"\exp(-\|$input - $other_input\|^2 / 2 $kernel_width^2)"
        u, v = (np.array([x, z]) - X.mean(axis=0)) / kernel.sigma
        series = np.array([(u @ v) ** k / math.factorial(k) for k in range(6)])
        terms = np.exp(-(u @ u + v @ v) / 2) * series
        working += [name + " = exp(−{apart}² / (2 × {σ}²)) = {K}", product]
        values |= {"apart": np.linalg.norm(x - z), "σ": kernel.sigma, "terms": s.added(terms)}
    return Statement([*said, *_about_the_pair(case)], rule, working, values)


def mercer(case: Case) -> Statement:
    said: list[Label] = [
        Text(
            "Mercer's condition: a symmetric function is such an inner product exactly when no "
            "Gram matrix {$gram} of it has a negative eigenvalue. That also keeps the dual concave."
        )
    ]
    rule = r"$gram_{ij} = $kernel($input:i, $input:j), \quad $eigenvalue_j($gram) \geq 0"
    X = case.data.X[spread_out(len(case.data), MOST_GRAM)]
    if len(X) < len(case.data):
        said.append(Text("This is the matrix of {count} of the points.", count=len(X)))
    if not np.isfinite(G := _model(case).training.kernel(X, X)).all():
        return Statement(said, rule)
    eigenvalues = np.linalg.eigvalsh(G)[::-1]
    eigenvalues = s.tidy(eigenvalues, eigenvalues[0])
    top = eigenvalues[:MOST_BARS]
    bars = Bars(pairs(np.arange(1, len(top) + 1), top), ink="second")
    x = Axis("k", (0.4, len(top) + 0.6), whole=True)
    y = Axis(spell("eigenvalue"), (0, 1.1 * top[0]))
    working = [Text("Eigenvalues: {all}"), Text("The smallest: {least}")]
    values = {"all": eigenvalues, "least": eigenvalues[-1]}
    return Statement(said, rule, working, values, inset=Figure([Plot([bars], x, y)]))


def _bump_marks(case: Case, along: Array, X: Array) -> list[Mark]:
    """Each support vector's term at these inputs, in its class's colour."""
    model, marks = _model(case), list[Mark]()
    drawn, signed = largest(model, MOST_BUMPS), model.alpha * case.data.signs
    for k, slot in enumerate(case.data.slots):
        own = drawn[case.data.y[drawn] == k]
        bumps = signed[own, None] * model.training.kernel(case.data.X[own], X)
        curves = m.strokes([pairs(along, bump) for bump in bumps])
        layer = m.legend(f"bumps-{k}", ("−", "+")[k] + "{$lagrange}{$kernel}")
        marks.append(Line(curves, 1.2, ink=slot, opacity=0.7, layer=layer))
    return marks


def _section(case: Case, along: Array) -> Array:
    i, j = _pair(case)
    X = case.frame.data.X
    places: Array = X[i] + np.outer(along, X[j] - X[i])
    return places


def expansion(case: Case) -> Statement:
    said: list[Label] = [
        Text(
            "So the score is a sum with one term for each support vector: the kernel round it, "
            "times its multiplier, upwards for one class and downwards for the other."
        )
    ]
    rule = f"$svm_score($input) = {EXPANSION}"
    model, (i, j) = _model(case), _pair(case)
    support, x = model.support, case.frame.data.X[i : i + 1]
    signed = (model.alpha * case.data.signs)[support]
    terms = signed * model.training.kernel(x, case.data.X[support])[0]
    terms = terms[np.argsort(-np.abs(terms))]
    values = {"i": i + 1, "terms": s.added(terms), "b": model.bias, "f": terms.sum() + model.bias}
    inset = None
    if case.data.X.shape[1] > 1:
        along = np.linspace(-PAST, 1 + PAST, 120)
        total = pairs(along, model.scores(X := _section(case, along)))
        marks = [Rule(y=0, ink="faint", dash="solid"), *_bump_marks(case, along, X)]
        marks.append(Line(total, 2.6, layer=m.legend("sum", "{$svm_score}")))
        ticks = {0.0: spell("input", i + 1), 1.0: spell("input", j + 1)}
        inset = Figure([Plot(marks, Axis("", (-PAST, 1 + PAST), ticks=ticks))])
        said.append(Text("Below, they are cut along the line through two points."))
    if len(support) > MOST_BUMPS:
        said.append(Text("Only the {count} with the largest multipliers are drawn."))
        values["count"] = MOST_BUMPS
    working = ["{$svm_score}({$input:i}) = {terms} + {b:p} = {f}"]
    return Statement([*said, *_about_the_pair(case)], rule, working, values, inset=inset)


def draw_pair(case: Case, window: Window) -> list[Mark]:
    i, j = _pair(case)
    xy = on_canvas(case.frame.data.X[[i, j]])
    labels = [m.caption(at, "{$input:i}", "sw", i=n + 1) for at, n in zip(xy, (i, j), strict=True)]
    return [Line(xy, 2, "dashed", ink="accent"), *labels]


def draw_bumps(case: Case, window: Window) -> list[Mark]:
    model = _model(case)
    if case.data.X.shape[1] == 1:
        along = np.linspace(window.box[0], window.box[1], 200)
        return _bump_marks(case, along, along[:, None])
    marks: list[Mark] = []
    if isinstance(kernel := model.training.kernel, GaussianKernel):
        drawn = largest(model, MOST_BUMPS)
        layer = m.legend("bumps", Text("a bump, out to {$kernel_width}"))
        faintness = 0.16 / max(1, len(drawn) / 8) ** 0.7
        for n in drawn:
            disc = m.circle(case.data.X[n], kernel.sigma)[::3]
            slot = case.data.slots[case.data.y[n]]
            opacity = faintness * float(model.alpha[n] / model.alpha.max())
            marks.append(Area(disc, ink=slot, opacity=opacity, key=str(n)))
            marks.append(Line(disc, 0.8, ink=slot, opacity=0.3, layer=layer, key=str(n)))
    section = Line(_section(case, np.array([-PAST, 1 + PAST])), 2.4, ink="accent")
    return [*marks, section, *draw_pair(case, window)[1:]]
