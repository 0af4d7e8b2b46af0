"""The lines that regression and logistic regression share: their gradients have one form."""

from collections.abc import Callable

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.model_card import CardLine, Case, Statement
from lmgui.core.text import Label, Text
from lmgui.methods.shared.card import symbols as s

Errors = Callable[[Case], Array]  # prediction minus target, for each sample


def fitted() -> str:
    """The prediction for one sample."""
    return "$hypothesis($input:each)" if s.is_mean() else "$prediction:each"


def divisor(case: Case) -> int:
    return len(case.data) if s.is_mean() else 1


def objective_line(case: Case, loss: str) -> str:
    """The working for a sum of losses, with the penalty and on the book's scale."""
    if case.params.lam:
        loss += " + {penalty}"
    if s.is_mean():
        loss = f"({loss}) / {{count}}" if " + " in loss else loss + " / {count}"
    return "{$objective} = " + loss + " = {objective}"


def objective_values(case: Case, loss: float) -> dict[str, float]:
    w = s.linear(case).weights
    penalty = float(np.sum(case.params.ridge(case.data) * w.T * w.T)) / 2
    total = (loss + penalty) / divisor(case)
    return {"penalty": penalty, "objective": total, "count": len(case.data)}


def gradient_of(case: Case, errors: Array) -> Array:
    """Of the sum, in the shape of the weights."""
    model = s.linear(case)
    Φ, pull = model.basis(case.data.X), (case.params.ridge(case.data) * model.weights.T).T
    gradient: Array = s.tidy(Φ.T @ errors + pull, np.abs(Φ).T @ np.abs(errors))
    return gradient


def gradient_statement(case: Case, errors: Array, sentence: Text) -> Statement:
    n, error = case.sample(np.abs(errors).argmax()), f"({fitted()} - $target:each)"
    φ = s.linear(case).basis(case.data.X[n : n + 1])[0]
    gradient = gradient_of(case, errors) / divisor(case)
    total = f"{s.SUM}{error} {s.features(case)}"
    in_matrices = r"$design^T (\mathbf{$prediction} - \mathbf{$target})"
    working: list[Label] = [Text("Point {i} adds {error:p} × {φ} = {term}")]
    if s.is_apart():
        λ = " + $penalty " * bool(case.params.lam)
        on_bias = λ + "$bias" if λ and case.params.penalize_bias else ""
        rules = [
            rf"\nabla_{{$normal}} $objective = {total}" + (λ and λ + "$normal"),
            rf"\partial $objective / \partial $bias = {s.SUM}{error}{on_bias}",
        ]
        working += ["∇{$objective} = {slope}", "∂{$objective}/∂{$bias} = {on_bias}"]
        φ = φ[1:]
    else:
        pull = s.plus_ridge(case, "$weights")
        sums = [
            f"[{each}{pull}]" if pull and s.is_mean() else each + pull
            for each in (total, in_matrices)
        ]
        rules = [r"\nabla $objective = " + s.mean_of(sums[0]), "= " + s.mean_of(sums[1])]
        working.append("∇{$objective} = {gradient}")
    values = {"i": case.number(n), "error": errors[n], "φ": φ, "term": errors[n] * φ}
    values |= {"gradient": gradient, "slope": gradient[1:], "on_bias": gradient[0]}
    said = [sentence, *([] if s.is_apart() else s.about_the_bias(case))]
    return Statement(said, "\n".join(rules), working, values)


def update_line(errors: Errors) -> CardLine:
    def say(case: Case) -> Statement:
        w, η = s.linear(case).weights.T.ravel(), case.params.eta
        slope = gradient_of(case, errors(case)).T.ravel() / len(case.data)
        sentence = Text(
            "Gradient descent steps against the mean gradient. A step over all the points would "
            "take these weights to:"
        )
        return Statement(
            [*s.about_the_bias(case), sentence],
            r"$weights \leftarrow $weights - $rate \, $mean_gradient",
            ["{$weights} = {old} − {η} × {slope} = {new}"],
            {"old": w, "η": η, "slope": slope, "new": w - η * slope},
        )

    return CardLine("update", Text("The update"), say)
