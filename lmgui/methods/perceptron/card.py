"""The perceptron's model card: its criterion, its update and Novikoff's bound (Li Hang 2)."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.marks import Arrow, Box, Line, Mark, Rule, segments
from lmgui.core.model_card import MODEL, OBJECTIVE, PARTS, CardLine, Case, Statement, Window
from lmgui.core.text import Label, Text, fill
from lmgui.methods.shared.card import marks as m
from lmgui.methods.shared.card import symbols as s
from lmgui.methods.shared.card.answer import ANSWER_LINE
from lmgui.numerics.basis import LINEAR, Basis
from lmgui.numerics.novikoff import Widest, widest_margin

MOST_DRAWN = 200
MOST_FOR_BAND = 5_000  # points: the band is found while the canvas waits


def _margins(case: Case) -> Array:
    margins: Array = s.tidy(case.data.signs * case.scores, np.abs(case.scores).max())
    return margins


def _mistakes(case: Case) -> Array:
    return np.flatnonzero(_margins(case) <= 0)


def _signed_score(case: Case) -> str:
    return rf"$target:each \, {s.bracketed(s.score(case))}"


def model(case: Case) -> Statement:
    rule = rf"f($input) = \mathrm{{sign}}({s.score(case, '$input')})"
    return Statement(s.about_the_sign(case), rule, *s.weight_lines(case))


def _criterion(case: Case, sentence: Text) -> Statement:
    costs = np.abs(_margins(case)[_mistakes(case)])
    rule = rf"{s.objective()} = -\sum_{{$index \in $mistakes}} {_signed_score(case)}"
    total = "{$objective} = {terms} = {total}" if len(costs) > 1 else "{$objective} = {total}"
    values = {"terms": s.added(costs), "total": costs.sum(), "count": len(costs)}
    return Statement(sentence, rule, [Text("Mistakes: {count}"), total], values)


def objective(case: Case) -> Statement:
    sentence = Text(
        "The perceptron criterion adds up how wrong the scores are, over the set {$mistakes} of "
        "the points that are not strictly on their own side."
    )
    return _criterion(case, sentence)


def fewest_mistakes(case: Case) -> Statement:
    sentence = Text(
        "The pocket keeps the weights with the fewest mistakes that a perceptron has met so far."
    )
    rule = rf"$mistakes = \{{$index : {_signed_score(case)} \leq 0\}}"
    return Statement(sentence, rule, [Text("Mistakes: {count}")], {"count": len(_mistakes(case))})


def criterion(case: Case) -> Statement:
    sentence = Text(
        "A count of mistakes has no slope to follow. So each mistake in {$mistakes} costs the "
        "size of its score, which grows with its distance from the boundary."
    )
    return _criterion(case, sentence)


def _one_mistake(case: Case) -> tuple[int, Array, Array, list[Label]]:
    """A mistake, its features, the weights that make it, and what must be said about them."""
    model, wrong = s.linear(case), _mistakes(case)
    n, w, said = case.sample(), model.weights, list[Label]()
    if not len(wrong):
        none = Text("No mistake is left, so go back to weights of zero, where every point is one.")
        w, said = np.zeros(len(w)), [none]
    elif case.chosen not in wrong:
        n = int(wrong[0])
    return n, model.basis(case.data.X[n : n + 1])[0], w, said


def gradient(case: Case) -> Statement:
    n, φ, _, said = _one_mistake(case)
    said.append(
        Text("One mistake's cost is linear in the weights. For point {i}, its gradient is:")
    )
    t, slope = case.data.signs[n], f" $objective = -$target:each {s.features(case)}"
    rule, working = r"\nabla" + slope, ["∇{$objective} = −{t:p} × {φ} = {slope}"]
    if s.is_apart():
        rule = rf"\nabla_{{$normal}}{slope}, \quad \nabla_{{$bias}} $objective = -$target:each"
        working, φ = [*working, "∂{$objective}/∂{$bias} = {on_bias}"], φ[1:]
    values = {"i": case.number(n), "t": t, "φ": φ, "slope": -t * φ, "on_bias": -t}
    return Statement(said, rule, working, values)


def _rate(case: Case) -> float:
    return float(getattr(case.params, "eta", 1.0))


def update(case: Case) -> Statement:
    n, φ, w, said = _one_mistake(case)
    said.append(
        Text("A step against that gradient moves the score of point {i} towards its own side.")
    )
    t, η = case.data.signs[n], _rate(case)
    new, step = s.tidy(w + η * t * φ, w), r"+ $rate \, $target:each"
    rule = rf"$weights \leftarrow $weights {step} {s.features(case)}"
    working = ["{$weights} = {old} + {η} × {t:p} × {φ} = {new}"]
    values = {"i": case.number(n), "η": η, "t": t, "old": w, "φ": φ, "new": new}
    if s.is_apart():
        rule = rule.replace("$weights", "$normal") + rf", \quad $bias \leftarrow $bias {step}"
        working = [
            working[0].replace("$weights", "$normal"),
            "{$bias} = {b} + {η} × {t:p} = {new_b}",
        ]
        values |= {"old": w[1:], "φ": φ[1:], "new": new[1:], "b": w[0], "new_b": new[0]}
    return Statement(said, rule, working, values)


@lru_cache(maxsize=2)
def _widest(basis: Basis, data: Dataset) -> Widest | None:
    return widest_margin(basis(data.X), data.signs)


def bound(case: Case) -> Statement:
    sentence = Text(
        "Novikoff's theorem bounds the updates from a zero start. {$radius} is the length of the "
        "longest feature vector, and {$margin} the widest margin that weights of length 1 "
        "achieve. Both count the feature 1 that carries the bias."
    )
    rule = r"k \leq ($radius / $margin)^2"
    basis = s.linear(case).basis
    if (widest := _widest(basis, case.data)) is None:
        none = Text(
            "No boundary was found that separates these classes, so there is no bound to give."
        )
        radius = np.linalg.norm(basis(case.data.X), axis=1).max()
        return Statement([sentence, none], rule, ["{$radius} = {R}"], {"R": radius})
    working: list[Label] = [
        "({$radius}/{$margin})² = ({R} / {γ})² = {bound}",
        Text("So k, the number of updates, is at most {most}."),
    ]
    most = math.floor(widest.bound * (1 + 1e-9))
    values = {"R": widest.radius, "γ": widest.margin, "bound": widest.bound, "most": most}
    return Statement(sentence, rule, working, values)


def draw_criterion(case: Case, window: Window) -> list[Mark]:
    wrong = _mistakes(case)[:MOST_DRAWN]
    if not (plane := m.drawable(case.model.hyperplane())):
        return []
    X, w = case.data.X[wrong], plane[0]
    feet = X - np.outer(case.scores[wrong], w / (w @ w))
    layer = m.legend("wrong", Text("distance of a mistake"))
    return [Line(segments(X, feet), 2.2, ink="accent", layer=layer)] if len(wrong) else []


def draw_gradient(case: Case, window: Window) -> list[Mark]:
    n, φ, _, _ = _one_mistake(case)
    marks: list[Mark] = [m.rings(case, [n])]
    if s.linear(case).basis == LINEAR and len(φ) == 3:
        ends = np.array([(0, 0), case.data.signs[n] * φ[1:]])
        marks.append(Arrow(ends, fill("{$target}{$input}", {}), 2.4, ink="accent"))
    return marks


def draw_update(case: Case, window: Window) -> list[Mark]:
    n, φ, w, _ = _one_mistake(case)
    new = replace(s.linear(case), weights=w + _rate(case) * case.data.signs[n] * φ)
    plane, layer = m.drawable(new.hyperplane()), m.legend("updated", Text("after the update"))
    return [m.rings(case, [n]), *([m.level_line(plane, 0, window, layer)] if plane else [])]


def _reach(case: Case) -> float:
    """How far from the origin the inputs go: a feature vector is 1 above its input."""
    return float(np.linalg.norm(case.data.X, axis=1).max())


def bound_box(case: Case) -> Box | None:
    r = 1.08 * _reach(case)
    return (-r, r, -r, r) if s.linear(case).basis == LINEAR and case.data.X.shape[1] == 2 else None


def draw_bound(case: Case, window: Window) -> list[Mark]:
    if s.linear(case).basis != LINEAR:
        return []
    X, r = case.data.X, _reach(case)
    widest = _widest(LINEAR, case.data) if len(X) <= MOST_FOR_BAND else None
    longest = m.legend("radius", "‖(1, {$input})‖ = {$radius}")
    within = m.legend("margin", Text("margin below {$margin}"))
    marks: list[Mark]
    if X.shape[1] == 1:
        marks = [Rule(x=x, ink="second", layer=longest, key=str(x > 0)) for x in (-r, r)]
        if widest and widest.w[1]:
            edges = (np.array([-1, 1]) * widest.margin - widest.w[0]) / widest.w[1]
            for k, x in enumerate(edges):
                marks.append(Rule(x=x, ink="accent", layer=within, key=str(k)))
        return marks
    farthest = X[np.linalg.norm(X, axis=1).argmax()]
    marks = [
        Line(m.circle(np.zeros(2), r), 2, ink="second", layer=longest),
        Line(np.array([(0, 0), farthest]), 1.4, "dashed", ink="second"),
    ]
    if widest and (plane := m.drawable((widest.w[1:], float(widest.w[0])))):
        marks.append(m.band(plane, widest.margin, window, within))
        marks.append(m.level_line(plane, 0, window, None))
    return marks


_DERIVATION = (
    CardLine("criterion", Text("The perceptron criterion"), criterion, draw_criterion),
    CardLine("gradient", Text("The gradient at one mistake"), gradient, draw_gradient),
    CardLine("update", Text("The update"), update, draw_update),
    CardLine(
        "bound", Text("Novikoff's bound"), bound, draw_bound, hides=("shading",), reach=bound_box
    ),
    ANSWER_LINE,
)
_MODEL = CardLine(MODEL, PARTS[MODEL], model)
PERCEPTRON_CARD = (_MODEL, CardLine(OBJECTIVE, PARTS[OBJECTIVE], objective), *_DERIVATION)
POCKET_CARD = (_MODEL, CardLine(OBJECTIVE, PARTS[OBJECTIVE], fewest_mistakes), *_DERIVATION)
