"""Regression's model card: from Gaussian noise to the normal equations (Bishop 3.1)."""

import math
from dataclasses import replace

import numpy as np

from lmgui.core.arrays import Array, spread_out
from lmgui.core.marks import Area, Arrow, Line, Mark, pairs, segments
from lmgui.core.model_card import MODEL, OBJECTIVE, PARTS, CardLine, Case, Statement, Window
from lmgui.core.text import Label, Text
from lmgui.methods.shared.card import descent
from lmgui.methods.shared.card import symbols as s
from lmgui.methods.shared.card.answer import ANSWER_LINE
from lmgui.methods.shared.card.marks import legend, strokes
from lmgui.methods.shared.normal_equations import closed_form

BELLS, MOST_SQUARES = 6, 150
IN_THE_WAY = ("noise-band", "basis-curves")
UNDER_BELLS = (*IN_THE_WAY, "residuals")
TARGETS = r"\mathbf{$target}"
EXACT = Text("This curve passes through every point, so the data shows no noise to measure.")


def residuals(case: Case) -> Array:
    errors: Array = s.tidy(case.scores - case.data.y, 10 * np.abs(case.data.y).max())
    return errors


def _noise(case: Case) -> float:
    """1/√β, at the likeliest β."""
    return float(np.sqrt(np.mean(residuals(case) ** 2)))


def model(case: Case) -> Statement:
    sentence = Text("The prediction is a weighted sum of the features, plus a bias.")
    rule = "$hypothesis($input) = " + s.score(case, "$input")
    return Statement(sentence, rule, *s.weight_lines(case))


def objective(case: Case) -> Statement:
    sentence = Text("Training minimises the sum of the squared residuals.")
    if s.is_mean():
        sentence = Text("Training minimises half the mean of the squared residuals.")
    said = [sentence, *s.about_the_penalty(case)]
    half = r"\frac{1}{2 $count}" if s.is_mean() else r"\frac{1}{2}"
    rule = f"{s.objective()} = {half} {s.SUM}($hypothesis($input:each) - $target:each)^2"
    squares = float(np.sum(residuals(case) ** 2))
    values = {"squares": squares, **descent.objective_values(case, squares / 2)}
    working = [descent.objective_line(case, "{squares} / 2")]
    return Statement(said, rule + (s.penalty(case) and "\n" + s.penalty(case)), working, values)


def noise(case: Case) -> Statement:
    sentence = Text(
        "Suppose that each target is the curve's value plus Gaussian noise of precision "
        "{$precision}. The likeliest variance, 1/{$precision}, is the mean squared residual."
    )
    rule = (
        r"p($target \mid $input) = \mathcal{N}($target \mid $hypothesis($input), $precision^{-1})"
    )
    values = {"squares": np.sum(residuals(case) ** 2), "count": len(case.data)}
    values |= {"variance": _noise(case) ** 2, "deviation": _noise(case)}
    working = [
        "1/{$precision} = {squares} / {count} = {variance}",
        "1/√{$precision} = √({variance}) = {deviation}",
    ]
    return Statement([sentence, *[EXACT] * (not _noise(case))], rule, working, values)


def likelihood(case: Case) -> Statement:
    sentence = Text(
        "The points are independent, so the likelihood is the product of their densities: the "
        "height of each point's Gaussian at its target."
    )
    rule = (
        rf"p({TARGETS}) = \prod_{{$index}} "
        r"\mathcal{N}($target:each \mid $hypothesis($input:each), $precision^{-1})"
    )
    if not (σ := _noise(case)):
        return Statement([sentence, EXACT], rule)
    logs = -((residuals(case) / σ) ** 2) / 2 - np.log(σ * math.sqrt(2 * math.pi))
    values = {"heights": s.added(np.exp(logs), "×"), "logs": s.added(logs), "total": logs.sum()}
    return Statement(sentence, rule, ["p = {heights}", "ln p = {logs} = {total}"], values)


def squares(case: Case) -> Statement:
    sentence = Text(
        "The logarithm turns the product into a sum, and only the squared residuals depend on the "
        "weights. So the likeliest curve is the one whose squares have the least area."
    )
    rule = (
        rf"-\ln p = \frac{{$precision}}{{2}} {s.SUM}($hypothesis($input:each) - $target:each)^2"
        "\n"
        r"+ \frac{$count}{2} \ln \frac{2 \pi}{$precision}"
    )
    areas = residuals(case) ** 2
    working = [Text("Total area = {areas} = {total}")]
    return Statement(sentence, rule, working, {"areas": s.added(areas), "total": areas.sum()})


def gradient(case: Case) -> Statement:
    sentence = Text(
        "Each point adds its residual times its features to the gradient. At the minimum the "
        "gradient is zero."
    )
    return descent.gradient_statement(case, residuals(case), sentence)


def normal_equations(case: Case) -> Statement:
    sentence = Text(
        "A zero gradient is one linear equation for each weight: the normal equations. Each row "
        "of {$design} holds one point's features."
    )
    Φ = s.first_columns(case)
    left = s.bracketed("$design^T $design" + s.plus_ridge(case))
    sizes = np.abs(Φ).T
    matrices = {
        "{$design}ᵀ{$design}": s.tidy(Φ.T @ Φ, sizes @ sizes.T),
        "{$design}ᵀ{$target}": s.tidy(Φ.T @ case.data.y, sizes @ np.abs(case.data.y))[:, None],
    }
    rule = f"{left} $weights = $design^T {TARGETS}"
    return Statement([sentence, *s.about_the_bias(case)], rule, matrices=matrices)


def _solution(case: Case, lam: float) -> tuple[list[Label], dict[str, object]]:
    w = closed_form(case.data, replace(case.params, lam=lam))
    if w is None:
        return [], {}
    values = {"w": w, "length": np.hypot.reduce(w, initial=0.0)}
    return [Text("A solution: {$weights} = {w}"), "‖{$weights}‖ = {length}"], values


def pseudo_inverse(case: Case) -> Statement:
    sentence = Text(
        "With no penalty, the pseudo-inverse {$design}⁺ solves them. It exists even when "
        "{$design}ᵀ{$design} has no inverse, and many weights fit equally well."
    )
    rule = (
        rf"$weights = $design^+ {TARGETS}, \quad $design^+ = ($design^T $design)^{{-1}} $design^T"
    )
    return Statement(sentence, rule, *_solution(case, 0.0))


def ridge(case: Case) -> Statement:
    sentence = Text(
        "Ridge regression penalises the squared weights. That adds {$penalty} along the diagonal, "
        "and pulls the penalised weights towards zero. Here {$penalty} = {lam}."
    )
    rule = rf"$weights = ($design^T $design + $penalty $identity)^{{-1}} $design^T {TARGETS}"
    working, values = _solution(case, case.params.lam)
    said = [sentence, *s.about_the_bias(case)]
    return Statement(said, rule, working, {**values, "lam": case.params.lam})


def _bells(case: Case, window: Window, at: Array) -> list[Mark]:
    """Each stands on its side, on the upright line through its input."""
    if not (σ := _noise(case)):
        return []
    u, layer = np.linspace(-3, 3, 41), legend("noise", Text("Gaussian noise"))
    heights = _bell_height(window) * np.exp(-(u**2) / 2)
    means = case.model.scores(at[:, None])
    bells = [pairs(x + heights, mean + σ * u) for x, mean in zip(at, means, strict=True)]
    return [
        Area(strokes(bells), ink="accent", opacity=0.18),
        Line(segments(pairs(at, means - 3 * σ), pairs(at, means + 3 * σ)), 1, ink="muted"),
        Line(strokes(bells), 1.8, ink="accent", layer=layer),
    ]


def _bell_height(window: Window) -> float:
    return (window.box[1] - window.box[0]) / (2.6 * BELLS)


def draw_noise(case: Case, window: Window) -> list[Mark]:
    x = case.data.X[:, 0]
    return _bells(case, window, np.linspace(x.min(), x.max(), BELLS))


def draw_likelihood(case: Case, window: Window) -> list[Mark]:
    x, t = case.data.X[:, 0], case.data.y
    some = np.unique([np.abs(x - at).argmin() for at in np.linspace(x.min(), x.max(), BELLS)])
    heights = _bell_height(window) * np.exp(-((residuals(case)[some] / _noise(case)) ** 2) / 2)
    lines = segments(pairs(x[some], t[some]), pairs(x[some] + heights, t[some]))
    layer = legend("density", Text("density at the target"))
    return [*_bells(case, window, x[some]), Line(lines, 3.5, ink="second", layer=layer)]


def draw_squares(case: Case, window: Window) -> list[Mark]:
    """Square on the screen, whatever the axes' scales."""
    some = spread_out(len(case.data), MOST_SQUARES)
    layer = legend("squares", Text("squared residuals"))
    x, t, y = case.data.X[some, 0], case.data.y[some], case.scores[some]
    far = x + np.abs(y - t) * window.pixel[0] / window.pixel[1]
    outlines = np.stack([pairs(x, t), pairs(far, t), pairs(far, y), pairs(x, y), pairs(x, t)], 1)
    # One mark would leave holes where squares overlap.
    filled = [Area(each, ink="accent", opacity=0.12, key=str(n)) for n, each in enumerate(outlines)]
    return [*filled, Line(strokes(list(outlines)), 1, ink="accent", layer=layer)]


def draw_pull(case: Case, window: Window) -> list[Mark]:
    n = case.sample(np.abs(residuals(case)).argmax())
    ends = pairs([case.data.X[n, 0]] * 2, [case.scores[n], case.data.y[n]])
    return [Arrow(ends, Text("point {n} pulls", n=case.number(n)), 2.6, ink="accent")]


_OPENING = (
    CardLine(MODEL, PARTS[MODEL], model),
    CardLine(OBJECTIVE, PARTS[OBJECTIVE], objective),
    CardLine("noise", Text("Gaussian noise"), noise, draw_noise, hides=UNDER_BELLS),
    CardLine("likelihood", Text("The likelihood"), likelihood, draw_likelihood, hides=UNDER_BELLS),
    CardLine("squares", Text("The sum of squares"), squares, draw_squares, hides=IN_THE_WAY),
    CardLine("gradient", Text("The gradient"), gradient, draw_pull, hides=IN_THE_WAY),
)
_CLOSING = (
    CardLine("normal-equations", Text("The normal equations"), normal_equations),
    CardLine("pseudo-inverse", Text("The pseudo-inverse"), pseudo_inverse),
    CardLine("ridge", Text("Ridge regression"), ridge),
    ANSWER_LINE,
)
CLOSED_FORM_CARD = (*_OPENING, *_CLOSING)
DESCENT_CARD = (*_OPENING, descent.update_line(residuals), *_CLOSING)
