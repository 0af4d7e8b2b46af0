"""The least-squares classifier's model card (Bishop 4.1.3)."""

import numpy as np

from lmgui.core.marks import Mark
from lmgui.core.model_card import MODEL, OBJECTIVE, PARTS, CardLine, Case, Statement, Window
from lmgui.core.text import Label, Text
from lmgui.methods.discriminants.distance_card import DISTANCE_LINES
from lmgui.methods.shared.card import marks as m
from lmgui.methods.shared.card import symbols as s
from lmgui.methods.shared.card.answer import ANSWER_LINE
from lmgui.models.linear import LinearModel
from lmgui.numerics.losses import one_hot

DIFFERENCE = Text("With two classes, only the difference of their two scores matters.")


def _fit(case: Case) -> LinearModel | None:
    """A function for each class, which a two-class model keeps only the difference of."""
    if case.scores.ndim > 1:
        return s.linear(case)
    W = case.frame.current.values.get("w") if case.rows is None else None
    return None if W is None else LinearModel(W, s.linear(case).basis)


def _example(case: Case) -> int:
    """Unless one is chosen, the point with the most extreme score."""
    return case.sample(np.abs(case.scores).reshape(len(case.data), -1).max(axis=1).argmax())


def model(case: Case) -> Statement:
    sentence = Text(
        "Each class k has a linear score, and a point goes to the class whose score is largest."
    )
    working, values = s.weight_lines(case)
    if case.scores.ndim == 1:
        rule = "$svm_score($input) = " + s.score(case, "$input")
        return Statement([sentence, DIFFERENCE], rule, working, values)
    rule = "$svm_score_k($input) = " + s.class_score(case)
    return Statement(sentence, rule, working, values, {"{$class_weights}": s.linear(case).weights})


def objective(case: Case) -> Statement:
    sentence = Text(
        "Training minimises the squared differences between the scores and one-hot targets."
    )
    rule = r"$objective = \frac{1}{2} \|$design $class_weights - $one_hot\|^2"
    total: Label = "{$objective} = {E}"
    if case.rows is not None:
        total = Text("Over all the classifiers, {$objective} = {E}")
    said, E = [sentence, *s.about_the_penalty(case)], case.frame.current.measures["objective"]
    return Statement(said, rule + s.class_penalty(case), [total], {"E": E})


def targets(case: Case) -> Statement:
    sentence = Text(
        "A point's target is 1 for its own class and 0 for the others. Each class's score is a "
        "regression on those targets, so it is no probability: it can be negative, or above 1."
    )
    rule = (
        rf"$objective = \frac{{1}}{{2}} {s.SUM}\sum_k ($svm_score_k($input:each) - "
        r"$target_{$index k})^2"
    )
    n, fit = _example(case), _fit(case)
    working = ["{$target:i} = {t}"]
    values: dict[str, object] = {"i": case.number(n), "t": one_hot(case.data)[:, n]}
    if fit and (case.scores.ndim > 1 or not s.linear(case).twin or len(fit.weights) < 5):
        working.append("{$svm_score}({$input:i}) = {y}")
        values["y"] = fit.scores(case.data.X[n : n + 1])[0]
    return Statement(sentence, rule + s.class_penalty(case), working, values)


def solution(case: Case) -> Statement:
    sentence = Text(
        "The rows of {$design} are the points' features, and those of {$one_hot} their targets. "
        "A zero gradient gives the normal equations, with a column of weights for each class."
    )
    left = s.bracketed("$design^T $design" + s.plus_ridge(case))
    solved = f"{left}^{{-1}} $design^T" if case.params.lam else "$design^+"
    rule = f"{left} $class_weights = $design^T $one_hot\n$class_weights = {solved} $one_hot"
    Φ, T = s.first_columns(case), one_hot(case.data).T
    matrices = {"{$design}ᵀ{$design}": Φ.T @ Φ, "{$design}ᵀ{$one_hot}": Φ.T @ T}
    said = [sentence, *s.about_the_bias(case)]
    said += [] if case.params.lam else [Text("The pseudo-inverse {$design}⁺ solves them.")]
    return Statement(said, rule, matrices=matrices)


def draw_targets(case: Case, window: Window) -> list[Mark]:
    plane = m.drawable(case.model.hyperplane())
    layer = m.legend("targets", Text("where the scores differ by 1"))
    lines = [m.level_line(plane, level, window, layer) for level in (-1, 1)] if plane else []
    return [*lines, m.rings(case, [_example(case)])]


LEAST_SQUARES_CARD = (
    CardLine(MODEL, PARTS[MODEL], model),
    CardLine(OBJECTIVE, PARTS[OBJECTIVE], objective),
    *DISTANCE_LINES,
    CardLine("one-hot", Text("One-hot targets"), targets, draw_targets),
    CardLine("normal-equations", Text("The normal equations"), solution),
    ANSWER_LINE,
)
