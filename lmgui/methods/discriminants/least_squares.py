"""Classification by least squares (Bishop 4.1.3): regress on one-hot targets.

minimise E(W) = ½ tr{(ΦW − T)ᵀ(ΦW − T)} + (λ/2)‖W‖²,   so   W = (λI + ΦᵀΦ)⁻¹ΦᵀT
"""

from dataclasses import dataclass, replace

import numpy as np

from lmgui.core.algorithm import START, Measures, Variables
from lmgui.core.common_params import OnPoints
from lmgui.core.dataset import Dataset
from lmgui.core.narration import Narration
from lmgui.core.notation import AS_DISCRIMINANT
from lmgui.core.outcome import Outcome
from lmgui.core.step import Step
from lmgui.core.symbols import CLASS_NUMBER, OTHER_CLASS
from lmgui.core.text import Text
from lmgui.methods.discriminants.least_squares_card import LEAST_SQUARES_CARD
from lmgui.methods.shared.linear_classifier import LinearClassifier
from lmgui.methods.shared.linear_params import Ridge
from lmgui.methods.shared.multiclass import NativeClasses
from lmgui.methods.shared.normal_equations import (
    SETTING_UP,
    SOLVE,
    NormalEquations,
    closed_form,
    inverse,
)
from lmgui.methods.shared.weight_lines import weight_lines
from lmgui.models.linear import LinearModel
from lmgui.numerics.losses import SquaredLoss, one_hot
from lmgui.panels.lift import LIFT
from lmgui.panels.losses import losses_panel
from lmgui.panels.weight_space import weight_space
from lmgui.panels.weights import WEIGHTS

_OBJECTIVE = "{$objective} = {objective}"


@dataclass(frozen=True, kw_only=True)
class LeastSquaresParams(OnPoints, NativeClasses, Ridge):
    def loss(self, data: Dataset) -> SquaredLoss:
        """For two classes, in the difference w₊ − w₋ alone."""
        targets = data.signs if len(data.classes) == 2 else one_hot(data)
        return SquaredLoss(data, self.basis_for(data), self.ridge(data), targets)


class LeastSquares(NormalEquations):
    def __init__(self, data: Dataset, p: LeastSquaresParams) -> None:
        super().__init__(SquaredLoss(data, p.basis_for(data), p.ridge(data), one_hot(data)))

    def model(self, v: Variables) -> LinearModel:
        return _discriminant(self.functions(v))

    def measures(self, v: Variables) -> Measures:
        loss, data = self.loss, self.loss.data
        penalty = np.sum(loss.ridge * v["w"].T * v["w"].T) / 2
        objective = float(loss.costs(self.functions(v).scores(data.X).T).sum() + penalty)
        return {"objective": objective, "mistakes": self.model(v).count_mistakes(data)}

    def ending(self, v: Variables) -> Outcome:
        outcome = super().ending(v)
        return replace(outcome, message=outcome.message.filled(cast=self.cast))


def start(solver: LeastSquares, step: Step) -> Narration:
    return Narration(
        Text(
            "Each class gets a function that should be 1 on its own points and 0 on all the others."
        ),
        r"$objective = \frac{1}{2} \|$design $class_weights - $one_hot\|^2"
        + r" + \frac{$penalty}{2} \sum_k \|$penalised_k\|^2" * bool(solver.loss.ridge.any()),
        results=[_OBJECTIVE],
    )


def solve(solver: LeastSquares, step: Step) -> Narration:
    rule, W = f"$class_weights = {inverse(solver)} $design^T $one_hot", step.values["w"]
    if W.shape[1] > 2:
        sentence = Text(
            "One solve fits all the functions, and the largest wins. A class that lies between "
            "others may never be the largest."
        )
        return Narration(sentence, rule, results=[_OBJECTIVE])
    return Narration(
        Text(
            "The difference {$weights} of the two columns fits targets of ±1. Squared error also "
            "punishes points for being too correct, so far ones pull the boundary."
        ),
        rule,
        results=(*weight_lines("{$weights} = {w}", w=W[:, 1] - W[:, 0]), _OBJECTIVE),
    )


def _discriminant(fit: LinearModel) -> LinearModel:
    W = fit.weights
    twin = _discriminant(fit.twin) if fit.twin else None
    return LinearModel(W[:, 1] - W[:, 0] if W.shape[1] == 2 else W, fit.basis, twin)


LEAST_SQUARES = LinearClassifier(
    "least-squares",
    Text("Least-squares classifier"),
    Text("Fits each class's indicator by least squares: simple, and easily misled by outliers."),
    LeastSquaresParams,
    LeastSquares,
    {START: start, **SETTING_UP, SOLVE: solve},
    card=LEAST_SQUARES_CARD,
    panels=(weight_space(closed_form), losses_panel("squared"), WEIGHTS, LIFT),
    cast=AS_DISCRIMINANT,
    code_roles={"Φ": "design", "t": "one_hot", "w": "class_weights"},
    symbols=(CLASS_NUMBER, OTHER_CLASS),
)
