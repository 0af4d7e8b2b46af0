"""Pieces of formulas whose shape differs between the books, and sums written out."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.model_card import Case
from lmgui.core.notation import notation
from lmgui.core.text import Label, Text, show
from lmgui.models.linear import LinearModel
from lmgui.numerics.basis import LINEAR

SUM = r"\sum_{$index} "
MOST_TERMS = 5
CORNER = 5  # the most rows and columns of a matrix that are worked out
NO_HYPERPLANE = Text("The weights are all zero, so there is no hyperplane yet.")


def is_apart() -> bool:
    """Whether the book keeps w and b apart."""
    return notation() == "lihang"


def is_mean() -> bool:
    """Whether the book divides a sum of losses by the number of samples."""
    return notation() == "ng"


def dot(a: str, b: str) -> str:
    return rf"{a} \cdot {b}" if is_apart() else f"{a}^T {b}"


def linear(case: Case) -> LinearModel:
    assert isinstance(case.model, LinearModel)
    return case.model


def features(case: Case, x: str = "$input:each") -> str:
    return x if linear(case).basis == LINEAR else f"$basis({x})"


def score(case: Case, x: str = "$input:each") -> str:
    φ = features(case, x)
    return dot("$normal", φ) + " + $bias" if is_apart() else dot("$weights", φ)


def stacked_features(case: Case) -> str:
    """With the 1 that carries the bias."""
    return f"(1, {features(case)})" if is_apart() else features(case)


def class_score(case: Case) -> str:
    φ = features(case, "$input")
    return dot("$normal_k", φ) + " + $bias_k" if is_apart() else dot("$weights_k", φ)


def class_penalty(case: Case, is_divided: bool = False) -> str:
    if not case.params.lam:
        return ""
    share = r"\frac{$penalty}{2 $count}" if is_divided else r"\frac{$penalty}{2}"
    if case.params.penalize_bias:
        return "\n" rf"+ {share} \|$class_weights\|^2"
    return "\n" rf"+ {share} \sum_{{j \geq 1, k}} $class_weights_{{jk}}^2"


def bracketed(formula: str) -> str:
    return f"({formula})" if " + " in formula else formula


def objective() -> str:
    return "$objective($normal, $bias)" if is_apart() else "$objective($weights)"


def mean_of(formula: str) -> str:
    """On the book's scale."""
    return r"\frac{1}{$count} " + formula if is_mean() else formula


def penalty(case: Case) -> str:
    if not case.params.lam:
        return ""
    share = r" + \frac{$penalty}{2 $count}" if is_mean() else r" + \frac{$penalty}{2}"
    if not case.params.penalize_bias:
        return share + (r" \|$normal\|^2" if is_apart() else r" \sum_{j \geq 1} $weights_j^2")
    return share + (r" (\|$normal\|^2 + $bias^2)" if is_apart() else r" \|$weights\|^2")


def plus_ridge(case: Case, times: str = "") -> str:
    """+ λI, or with `times` + λw."""
    if not case.params.lam:
        return ""
    identity = "" if times and case.params.penalize_bias else "$identity "
    return f" + $penalty {identity}{times}"


def about_the_penalty(case: Case) -> list[Label]:
    return [Text("A penalty on large weights is added to it.")] if case.params.lam else []


def about_the_bias(case: Case) -> list[Label]:
    """What a matrix formula needs said."""
    if case.params.lam and not case.params.penalize_bias:
        return [Text("The bias is not penalised, so its entry of {$identity} is 0.")]
    return []


def about_the_sign(case: Case) -> Text:
    sentence = Text("The class is the sign of the score: +1 for {name}, and −1 for {other}.")
    return sentence.filled(name=case.data.classes[1], other=case.data.classes[0])


def first_columns(case: Case) -> Array:
    """Of the design matrix: one more than is shown, so that the card can tell that it goes on."""
    return linear(case).basis(case.data.X)[:, : CORNER + 1]


def weight_lines(case: Case) -> tuple[list[str], dict[str, Any]]:
    """The features and the weights as lines of working, and their values."""
    model = linear(case)
    names = tuple(model.basis.names(case.data.X.shape[1])[is_apart() :])
    lines = ["{$basis}({$input}) = {names}"] if model.basis != LINEAR else []
    if model.basis == LINEAR and not is_apart():
        lines = ["{$input} = {names}"]
    w = model.weights
    if w.ndim == 1:
        lines += ["{$normal} = {w}", "{$bias} = {b}"] if is_apart() else ["{$weights} = {weights}"]
    return lines, {"names": names, "weights": w, "w": w[1:], "b": w[0]}


def added(terms: Array | Sequence[Any], sign: str = "+", count: int = 0) -> str:
    """The first few terms, as a sum: 1 + 2 − 3 + …. `count` is how many there are in all."""
    count = count or len(terms)
    shown = [show(term) for term in terms[: MOST_TERMS if count <= MOST_TERMS else 3]]
    written = f" {sign} ".join(shown + ["…"] * (count > len(shown))) or "0"
    return written.replace("+ −", "− ")


def tidy(values: Any, scale: Any) -> Any:
    """0 in place of what is only the rounding error of numbers as large as `scale`."""
    return np.where(np.abs(values) <= 1e-13 * np.abs(scale), 0.0, values)[()]
