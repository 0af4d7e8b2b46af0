"""Logistic regression's model card: from the sigmoid to reweighted least squares (Bishop 4.3)."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.model_card import MODEL, OBJECTIVE, PARTS, CardLine, Case, Statement
from lmgui.core.text import Label, Text
from lmgui.methods.logistic import card_pictures as pictures
from lmgui.methods.logistic import softmax_card as softmax
from lmgui.methods.shared.card import descent
from lmgui.methods.shared.card import symbols as s
from lmgui.methods.shared.card.answer import ANSWER_LINE
from lmgui.numerics.basis import sigmoid
from lmgui.numerics.losses import weighted_gram

MOST_WORK = 50_000_000  # products in the Hessian, for a step to be worked out
WORST_CONDITION = 1e11


def _errors(case: Case) -> Array:
    if case.scores.ndim > 1:
        return softmax.errors(case)
    errors: Array = -case.data.signs * sigmoid(-case.data.signs * case.scores)
    return errors


def _variances(case: Case) -> Array:
    variances: Array = sigmoid(case.scores) * sigmoid(-case.scores)
    return variances


def model(case: Case) -> Statement:
    sentence = Text(
        "The probability of class {name} is the logistic sigmoid of a score: a weighted sum of "
        "the features, plus a bias."
    )
    chance = r"P(Y = 1 \mid $input)" if s.is_apart() else "$hypothesis($input)"
    working, values = s.weight_lines(case)
    rule = f"{chance} = $sigmoid({s.score(case, '$input')})"
    return Statement(sentence, rule, working, {**values, "name": case.data.classes[1]})


def _cross_entropy(case: Case, said: list[Label]) -> Statement:
    y = descent.fitted()
    rule = (
        f"{s.objective()} = -{s.mean_of(s.SUM)}[$target:each \\ln {y}\n"
        rf"+ (1 - $target:each) \ln (1 - {y})]{s.penalty(case)}"
    )
    return softmax.sum_statement(case, said, rule, pictures.costs_of(case))


def objective(case: Case) -> Statement:
    sentence = Text(
        "Training minimises the cross-entropy between the targets, 1 for {name} and "
        "otherwise 0, and their predicted probabilities.",
        name=case.data.classes[1],
    )
    return _cross_entropy(case, [sentence, *s.about_the_penalty(case)])


def sigmoid_line(case: Case) -> Statement:
    sentence = Text(
        "The score {$activation} is the log odds of {name}. The sigmoid turns it into a "
        "probability, which is ½ where the score is 0. For point {i}:"
    )
    rule = (
        f"$activation:each = {s.score(case)}\n{descent.fitted()} = $sigmoid($activation:each)"
        r" = \frac{1}{1 + \exp(-$activation:each)}"
    )
    n = pictures.example(case)
    values = {"i": case.number(n), "a": case.scores[n], "y": sigmoid(case.scores[n : n + 1])[0]}
    working = ["{$activation:i} = {a}", "{$prediction:i} = 1 / (1 + exp(−{a:p})) = {y}"]
    return Statement(sentence, rule, working, {**values, "name": case.data.classes[1]})


def likelihood(case: Case) -> Statement:
    sentence = Text(
        "Each point contributes the probability that the model gives to its own class. The "
        "likelihood is their product."
    )
    y = descent.fitted()
    rule = (
        rf"p(\mathbf{{$target}}) = \prod_{{$index}} {{{y}}}^{{$target:each}} (1 - "
        rf"{y})^{{1 - $target:each}}"
    )
    return softmax.product_statement(sentence, rule, pictures.costs_of(case))


def cross_entropy(case: Case) -> Statement:
    sentence = Text(
        "Minus the logarithm of the likelihood is the cross-entropy. A point costs little if its "
        "own class is likely, and without limit as it becomes unlikely."
    )
    return _cross_entropy(case, [sentence])


def gradient(case: Case) -> Statement:
    sentence = Text(
        "The sigmoid's slope cancels, and leaves each point's error times its features, just as "
        "in least squares. At a minimum the gradient is zero."
    )
    return descent.gradient_statement(case, _errors(case), sentence)


def hessian(case: Case) -> Statement:
    sentence = Text(
        "The Hessian weighs each point by the variance of its prediction, which is largest on "
        "the boundary. No variance is negative, so the objective is convex."
    )
    y, R = descent.fitted(), _variances(case)
    Φ = s.first_columns(case)
    H = weighted_gram(Φ, R) + np.diag(case.params.ridge(case.data)[: Φ.shape[1]])
    product = "$design^T $variances $design" + s.plus_ridge(case)
    rule = (
        f"$hessian = {s.mean_of(s.bracketed(product) if s.is_mean() else product)}\n"
        f"$variances_{{$index $index}} = {y} (1 - {y})"
    )
    n = pictures.example(case)
    chance, rest = sigmoid(case.scores[n] * np.array([1, -1]))
    working = [Text("Point {i} weighs {y} × {rest} = {R}")]
    values = {"i": case.number(n), "y": chance, "rest": rest, "R": R[n]}
    matrices = {"{$hessian}": H / descent.divisor(case)}
    return Statement([sentence, *s.about_the_bias(case)], rule, working, values, matrices)


def _newton_step(case: Case) -> Array | None:
    """None if it would be slow, or lost in rounding."""
    model = s.linear(case)
    if len(case.data) * len(model.weights) ** 2 > MOST_WORK:
        return None
    H = weighted_gram(model.basis(case.data.X), _variances(case))
    H += np.diag(case.params.ridge(case.data))
    sizes = np.sqrt(np.diag(H))
    scaled = H / sizes / sizes[:, None]
    if not np.isfinite(scaled).all() or np.linalg.cond(scaled) > WORST_CONDITION:
        return None
    step: Array = np.linalg.solve(scaled, descent.gradient_of(case, _errors(case)) / sizes) / sizes
    return step


def newton(case: Case) -> Statement:
    sentence = Text(
        "Newton's step is a weighted least-squares fit to the working responses {$response}. "
        "Both they and {$variances} change with the weights, so the fit is repeated (IRLS)."
    )
    y = descent.fitted()
    rule = (
        r"$weights \leftarrow $weights - $hessian^{-1} \nabla $objective"
        "\n"
        rf"= ($design^T $variances $design{s.plus_ridge(case)})^{{-1}} $design^T "
        rf"$variances \mathbf{{$response}}"
        "\n"
        rf"$response:each = $activation:each - ({y} - $target:each) / $variances_{{$index $index}}"
    )
    n = pictures.example(case)
    a, error, R = case.scores[n], _errors(case)[n], _variances(case)[n]
    working: list[Label] = ["{$response:i} = {a} − {error:p} / {R} = {z}"]
    values = {"i": case.number(n), "a": a, "error": error, "R": R, "z": a - error / R}
    if (step := _newton_step(case)) is not None:
        working.append(Text("The fit gives {$weights} = {new}"))
        values["new"] = s.linear(case).weights - step
    return Statement([sentence, *s.about_the_bias(case)], rule, working, values)


def _line(
    id: str,
    title: Text,
    two: Callable[[Case], Statement],
    many: Callable[[Case], Statement],
    marks: pictures.OnCurve | None = None,
) -> CardLine:
    """For two classes or for more. With one input the canvas has the S-curve; else the card."""

    def say(case: Case) -> Statement:
        if case.scores.ndim > 1:
            return many(case)
        if marks and case.data.X.shape[1] > 1:
            return replace(two(case), inset=pictures.inset(case, marks))
        return two(case)

    return CardLine(id, title, say, marks and pictures.on_canvas(marks))


_OPENING = (
    _line(MODEL, PARTS[MODEL], model, softmax.model),
    _line(OBJECTIVE, PARTS[OBJECTIVE], objective, softmax.objective),
    _line(
        "sigmoid", Text("From score to probability"), sigmoid_line, softmax.chances, pictures.chance
    ),
    _line(
        "likelihood", Text("The likelihood"), likelihood, softmax.likelihood, pictures.own_chances
    ),
    _line(
        "cross-entropy",
        Text("The cross-entropy"),
        cross_entropy,
        softmax.objective,
        pictures.losses,
    ),
    _line("gradient", Text("The gradient"), gradient, softmax.gradient, pictures.errors),
)
_CLOSING = (
    _line("hessian", Text("The Hessian"), hessian, softmax.hessian, pictures.variances),
    _line("newton", Text("Newton's step"), newton, softmax.newton, pictures.variances),
    ANSWER_LINE,
)
NEWTON_CARD = (*_OPENING, *_CLOSING)
DESCENT_CARD = (*_OPENING, descent.update_line(_errors), *_CLOSING)
