"""What a classifier starts from, if its model is wᵀφ(x): parameters, a solver and a method."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from lmgui.core.algorithm import Measures, Solver, Variables
from lmgui.core.arrays import Array
from lmgui.core.common_params import OnPoints, random_seed, step_limit, tolerance
from lmgui.core.dataset import Dataset
from lmgui.core.marks import Layer, Line, Mark
from lmgui.core.method import Method, P
from lmgui.core.panel import Panel
from lmgui.core.step import Steps
from lmgui.core.trace import NO_MISTAKES, Event
from lmgui.methods.shared.linear_params import Bases, check_size
from lmgui.methods.shared.multiclass import PairwiseClasses, many_classes
from lmgui.models.linear import LinearModel
from lmgui.numerics.basis import LINEAR
from lmgui.numerics.conditioning import require_finite
from lmgui.panels.weights import WEIGHTS


@dataclass(frozen=True, kw_only=True)
class LinearParams(OnPoints, PairwiseClasses, Bases):
    max_steps: int = step_limit(1000)
    tol: float = tolerance(0.0)
    seed: int = random_seed()


@dataclass(frozen=True, eq=False)
class LinearClassifier(Method[P]):
    check: Callable[[Dataset, P], None] | None = check_size
    many_classes: Callable[..., Steps] | None = many_classes
    panels: tuple[Panel, ...] = (WEIGHTS,)
    events: tuple[Event, ...] = (NO_MISTAKES,)


class LinearSolver(Solver):
    """Its parameters `p` inherit `Bases`, and its algorithm yields `w`. The targets are ±1."""

    def __init__(self, data: Dataset, p: Any) -> None:
        self.data, self.p, self.basis = data, p, p.basis_for(data)
        self.Φ, self.t = self.basis(data.X), data.signs

    def weights(self, v: Variables) -> Array:
        w: Array = v["w"]
        return w

    def model(self, v: Variables) -> LinearModel:
        return LinearModel(self.weights(v), self.basis)

    def measures(self, v: Variables) -> Measures:
        """The perceptron criterion, unless a solver minimises something else."""
        margins = self.margins(self.weights(v))
        wrong = margins[margins <= 0]
        return {"objective": abs(float(wrong.sum())), "mistakes": len(wrong)}

    def margins(self, w: Array) -> Array:
        margins: Array = self.t * require_finite(self.Φ @ w)
        return margins

    def mistakes(self, w: Array) -> Array:
        """The points with tₙwᵀφₙ ≤ 0."""
        return np.flatnonzero(self.margins(w) <= 0)

    def boundary(self, v: Array, layer: Layer) -> list[Mark]:
        """The canvas draws the model. This is the line of other weights, where they have one."""
        X = self.data.X
        if self.basis != LINEAR or X.shape[1] != 2 or not (length := np.hypot(v[1], v[2])):
            return []
        normal, middle = v[1:] / length, X.mean(axis=0)
        foot = middle - (normal @ middle + v[0] / length) * normal
        ends = foot + 9 * np.ptp(X, axis=0).max() * np.outer([-1, 1], [-normal[1], normal[0]])
        return [Line(ends, dash="dashed", ink="accent", layer=layer)]
