"""What a solver of two classes starts from, if its model is wᵀφ(x)."""

from typing import Any

import numpy as np

from lmgui.core.algorithm import Solver, Variables
from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.marks import Layer, Line, Mark
from lmgui.models.linear import LinearModel
from lmgui.numerics.basis import LINEAR
from lmgui.numerics.conditioning import require_finite


class LinearSolver(Solver):
    """Its parameters `p` inherit `Bases`, and its algorithm yields `w`. The targets are ±1."""

    def __init__(self, data: Dataset, p: Any) -> None:
        self.data, self.p, self.basis = data, p, p.basis_for(data)
        self.Φ, self.t = self.basis(data.X), data.signs

    def model(self, v: Variables) -> LinearModel:
        return LinearModel(v["w"], self.basis)

    def mistakes(self, w: Array) -> Array:
        """The points with tₙwᵀφₙ ≤ 0."""
        return np.flatnonzero(self.t * require_finite(self.Φ @ w) <= 0)

    def boundary(self, v: Array, layer: Layer) -> list[Mark]:
        """The canvas draws the model. This is the line of other weights, where they have one."""
        X = self.data.X
        if self.basis != LINEAR or X.shape[1] != 2 or not (length := np.hypot(v[1], v[2])):
            return []
        normal, middle = v[1:] / length, X.mean(axis=0)
        foot = middle - (normal @ middle + v[0] / length) * normal
        ends = foot + 9 * np.ptp(X, axis=0).max() * np.outer([-1, 1], [-normal[1], normal[0]])
        return [Line(ends, dash="dashed", ink="accent", layer=layer)]
