"""The logistic card's lines for more than two classes (Bishop 4.3.4)."""

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.model_card import Case, Statement
from lmgui.core.text import Label, Text
from lmgui.methods.shared.card import descent
from lmgui.methods.shared.card import symbols as s
from lmgui.numerics.cross_entropy import log_sum_exp, softmax
from lmgui.numerics.losses import one_hot, weighted_gram

Y, T = "$prediction_{$index k}", "$target_{$index k}"
SOFTMAX = r"\frac{\exp $activation_k}{\sum_j \exp $activation_j}"


def errors(case: Case) -> Array:
    differences: Array = softmax(case.scores, axis=1) - one_hot(case.data).T
    return differences


def _losses(case: Case) -> Array:
    own = case.scores[np.arange(len(case.data)), case.data.y]
    losses: Array = log_sum_exp(case.scores, 1) - own
    return losses


def product_statement(sentence: Text, rule: str, losses: Array) -> Statement:
    values = {"chances": s.added(np.exp(-losses), "×"), "total": -losses.sum()}
    return Statement(sentence, rule, ["p = {chances}", "ln p = {total}"], values)


def sum_statement(case: Case, said: list[Label], rule: str, losses: Array) -> Statement:
    values = {"terms": s.added(losses), "total": losses.sum()}
    values |= descent.objective_values(case, float(losses.sum()))
    working: list[Label] = [Text("Cross-entropy = {terms} = {total}")]
    if case.params.lam or s.is_mean():
        working.append(descent.objective_line(case, "{total}"))
    return Statement(said, rule, working, values)


def model(case: Case) -> Statement:
    sentence = Text(
        "Each class k has a score, with weights of its own: a column of {$class_weights}, bias "
        "first. The softmax turns the scores into probabilities."
    )
    rule = f"$activation_k = {s.class_score(case)}\n$prediction_k = {SOFTMAX}"
    matrices = {"{$class_weights}": s.linear(case).weights}
    return Statement(sentence, rule, *s.weight_lines(case), matrices)


def objective(case: Case) -> Statement:
    sentence = Text(
        "Training minimises the cross-entropy: minus the logarithm of the probability of each "
        "point's own class, added up."
    )
    rule = rf"$objective = -{s.mean_of(s.SUM)}\sum_k {T} \ln {Y}"
    rule += s.class_penalty(case, s.is_mean())
    return sum_statement(case, [sentence, *s.about_the_penalty(case)], rule, _losses(case))


def chances(case: Case) -> Statement:
    sentence = Text("The softmax makes the scores positive, and their sum 1. For point {i}:")
    n = case.sample()
    values = {"i": case.number(n), "a": case.scores[n], "y": softmax(case.scores[[n]], axis=1)[0]}
    working = ["{$activation} = {a}", "{$prediction} = {y}"]
    return Statement(sentence, f"$prediction_k = {SOFTMAX}", working, values)


def likelihood(case: Case) -> Statement:
    sentence = Text(
        "A target is 1 for the point's own class and 0 for the others, so the likelihood is the "
        "product of the probabilities of the points' own classes."
    )
    rule = rf"p($one_hot) = \prod_{{$index}} \prod_k {{{Y}}}^{{{T}}}"
    return product_statement(sentence, rule, _losses(case))


def gradient(case: Case) -> Statement:
    sentence = Text(
        "For each class's weights, each point adds its error times its features. At a minimum "
        "the gradient is zero."
    )
    total = f"{s.SUM}({Y} - {T}) {s.stacked_features(case)}" + s.plus_ridge(case, "$weights_k")
    rule = r"\nabla_k $objective = " + s.mean_of(f"[{total}]" if s.is_mean() else total)
    slopes = descent.gradient_of(case, errors(case)) / descent.divisor(case)
    return Statement([sentence, *s.about_the_bias(case)], rule, matrices={"∇{$objective}": slopes})


def hessian(case: Case) -> Statement:
    sentence = Text(
        "The Hessian has a block for each pair of classes j and k. It never curves down, so the "
        "objective is convex. Its first block, without any penalty:"
    )
    φ, y = s.stacked_features(case), softmax(case.scores, axis=1)[:, 0]
    rule = (
        rf"$hessian_{{jk}} = {s.mean_of(s.SUM)}{Y} ($identity_{{jk}} - $prediction_{{$index j}}) "
        f"{φ} {{{φ}}}^T"
    )
    block = weighted_gram(s.first_columns(case), y * (1 - y))
    return Statement(sentence, rule, matrices={"{$hessian}₁₁": block / descent.divisor(case)})


def newton(case: Case) -> Statement:
    sentence = Text(
        "Newton's step moves the weights of all the classes at once, to the minimum of the "
        "quadratic that has this gradient and Hessian."
    )
    length = np.linalg.norm(descent.gradient_of(case, errors(case))) / descent.divisor(case)
    rule = r"$weights \leftarrow $weights - $hessian^{+} \nabla $objective"
    return Statement(sentence, rule, ["‖∇{$objective}‖ = {length}"], {"length": length})
