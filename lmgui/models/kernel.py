"""A support vector machine: f(x) = Σ αᵢyᵢK(xᵢ, x) + b."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lmgui.core.arrays import Array, locked
from lmgui.core.dataset import Dataset
from lmgui.core.marks import Box, Mark
from lmgui.core.model import Level, Model, margin_levels
from lmgui.core.text import Label, Text
from lmgui.models.margin_marks import band_marks, slack_marks, support_rings
from lmgui.numerics.kernels import Kernel, LinearKernel
from lmgui.numerics.kkt import kkt_state


@dataclass(frozen=True, eq=False)
class Training:
    """What all the iterates of one run share."""

    kernel: Kernel
    points: Array  # the inputs, measured from `origin`
    origin: Array  # zero, unless the linear kernel's inputs are far from it
    y: Array
    C: float  # infinite for a hard margin
    tol: float

    @cached_property
    def is_linear(self) -> bool:
        return isinstance(self.kernel, LinearKernel)

    def weights(self, alpha: Array) -> Array:
        """w = Σ αᵢyᵢxᵢ, for the linear kernel."""
        w: Array = (alpha * self.y).dot(self.points)
        return w


class KernelModel(Model):
    def __init__(self, training: Training, alpha: Array, bias: float, scores: Array) -> None:
        self.training = training
        self.alpha = locked(alpha)
        self.bias = bias  # b, for inputs measured from the training's origin
        self._scores = locked(scores)

    @property
    def own_scores(self) -> Array:
        return self._scores

    @cached_property
    def support(self) -> Array:
        return locked(self.alpha.nonzero()[0], np.intp)

    @cached_property
    def length(self) -> float:
        """‖w‖ in the feature space: ‖w‖² = Σ αᵢyᵢ(f(xᵢ) − b)."""
        return math.sqrt(max(0.0, (self.alpha * self.training.y) @ (self.own_scores - self.bias)))

    @property
    def margins(self) -> Array:
        return self.training.y * self.own_scores

    @cached_property
    def objectives(self) -> tuple[float, float]:
        """The primal and the dual."""
        C, half_square = self.training.C, self.length**2 / 2
        slack = C * float(np.maximum(1 - self.margins, 0).sum()) if math.isfinite(C) else 0.0
        return half_square + slack, float(self.alpha.sum()) - half_square

    def weights_and_bias(self) -> tuple[Array, float]:
        """For the linear kernel, and inputs measured from the true origin."""
        w = self.training.weights(self.alpha)
        return w, self.bias - float(w.dot(self.training.origin))

    def scores(self, X: Array) -> Array:
        X = X.reshape(len(X), len(self.training.origin))  # an image is one long vector
        return self.training.kernel.sums(*self._expansion(), X - self.training.origin) + self.bias

    def training_scores(self, data: Dataset) -> Array:
        return self.own_scores

    def grid_scores(self, xs: Array, ys: Array) -> Array:
        x0, y0 = self.training.origin
        return self.training.kernel.grid_sums(*self._expansion(), xs - x0, ys - y0) + self.bias

    def plane_scores(self, origin: Array, steps: Array, xs: Array, ys: Array) -> Array:
        kernel, origin = self.training.kernel, origin - self.training.origin
        return kernel.plane_sums(*self._expansion(), origin, steps, xs, ys) + self.bias

    def hyperplane(self) -> tuple[Array, float] | None:
        return self.weights_and_bias() if self.training.is_linear else None

    def report(self) -> dict[str, Any]:
        plane = self.hyperplane()
        weights = {"w": plane[0], "b": plane[1]} if plane else {"b": self.bias}
        return weights | {"alpha": self.alpha, "support": self.support}

    def levels(self, scores: Array) -> Sequence[Level]:
        # With no support vector f is constant, and rounding alone would draw the lines.
        return [*margin_levels(scores), Level(scores)] if len(self.support) else []

    def marks(self, data: Dataset, box: Box) -> Sequence[Mark]:
        plane = self.hyperplane()
        return [
            *slack_marks(data, self.own_scores, plane),
            *support_rings(data, self.alpha, self.training.C),
            *(band_marks(*plane, box) if plane and data.X.shape[1] == 2 else ()),
        ]

    def facts(self, data: Dataset, n: int) -> Sequence[tuple[Label, object]]:
        margin, alpha = float(self.margins[n]), float(self.alpha[n])
        geometric = [(Text("geometric margin"), margin / self.length)] if self.length else []
        return [
            (Text("functional margin"), margin),
            *geometric,
            ("ξ", max(0.0, 1 - margin)),
            ("α", alpha),
            ("KKT", kkt_state(alpha, margin, self.training.C, self.training.tol)),
        ]

    def _expansion(self) -> tuple[Array, Array]:
        support = self.support
        return self.training.points[support], self.alpha[support] * self.training.y[support]
