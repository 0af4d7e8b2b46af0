"""What the card needs of a support vector machine, however it was trained."""

import math
from dataclasses import dataclass

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.model_card import Case
from lmgui.methods.shared.card import symbols as s
from lmgui.methods.shared.card.marks import Plane
from lmgui.models.kernel import KernelModel
from lmgui.models.matrix import MatrixModel

HALF_SQUARE = r"\frac{1}{2} \|$normal\|^2"
ALPHA, SLACK = "$lagrange_{$index}", "$slack_{$index}"
EXPANSION = f"{s.SUM}{ALPHA} $target:each $kernel($input:each, $input) + $svm_bias"


@dataclass(frozen=True, eq=False)
class Machine:
    plane: Plane | None  # None with a kernel, whose w is never built
    length: float  # ‖w‖
    margins: Array  # the functional margins
    alpha: Array
    C: float  # infinite for a hard margin

    @property
    def slack(self) -> Array:
        slack: Array = s.tidy(np.maximum(1 - self.margins, 0), 10)
        return slack

    @property
    def support(self) -> Array:
        return np.flatnonzero(self.alpha > 0)


def machine(case: Case) -> Machine:
    model, margins = case.model, case.data.signs * case.scores
    if isinstance(model, KernelModel):
        return Machine(model.hyperplane(), model.length, margins, model.alpha, model.training.C)
    plane, alpha = model.hyperplane(), np.zeros(len(margins))
    if isinstance(model, MatrixModel):
        plane, C = (model.W.ravel(), model.b), model.C
        alpha = alpha if model.alpha is None else model.alpha
    else:
        C = 0.5 / case.params.lam if case.params.lam else math.inf
    assert plane is not None
    return Machine(plane, float(np.hypot.reduce(plane[0], initial=0.0)), margins, alpha, C)


def largest(svm: Machine | KernelModel, most: int) -> Array:
    """The support vectors with the largest multipliers, the largest first."""
    return svm.support[np.argsort(-svm.alpha[svm.support], kind="stable")[:most]]


def has_kernel(case: Case) -> bool:
    return isinstance(case.model, KernelModel) and not case.model.training.is_linear


def is_soft(case: Case) -> bool:
    return bool(getattr(case.params, "margin", "soft") == "soft")


def mapped(case: Case, x: str = "$input:each") -> str:
    return f"$feature_map({x})" if has_kernel(case) else x


def score(case: Case, x: str = "$input:each") -> str:
    return s.dot("$normal", mapped(case, x)) + " + $svm_bias"


def margin(case: Case) -> str:
    return f"$target:each ({score(case)})"
