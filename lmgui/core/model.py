"""What every trained model can do. Inputs are as the solver saw them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.marks import Box, Dash, Ink, Layer, Mark
from lmgui.core.text import Label, Text

UNDECIDED = -1
BOUNDARY = Layer("boundary", Text("boundary"))
MARGINS = Layer("margins", Text("margins"))


@dataclass(frozen=True, eq=False)
class Level:
    """The line on which `values`, one for each scored place, equal `at`. NaN hides it."""

    values: Array
    at: float = 0.0
    layer: Layer = BOUNDARY
    ink: Ink = "ink"
    width: float = 2.4
    dash: Dash = "solid"


def margin_levels(scores: Array) -> list[Level]:
    return [Level(scores, at, MARGINS, width=1.0, dash="dashed") for at in (-1.0, 1.0)]


class Model(ABC):
    """One iterate. It never changes, so its arrays must be `locked`.

    The defaults suit a classifier. For regression, `scores` are the predictions.
    """

    @abstractmethod
    def scores(self, X: Array) -> Array:
        """y(x) for each input: shape (N,), or (N, K) with several discriminants."""

    @abstractmethod
    def report(self) -> dict[str, Any]:
        """The public description: `w`, `b`, `alpha`, `support`, `W` and `rank`, as they apply."""

    def training_scores(self, data: Dataset) -> Array:
        """The scores of the data it was trained on, for a model that has them already."""
        return self.scores(data.X)

    def grid_scores(self, xs: Array, ys: Array) -> Array:
        """The scores of all (x, y), with x running fastest, for a model with a quicker way."""
        return self.scores(np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))]))

    def decide(self, scores: Array) -> Array:
        """The class index for each score, or UNDECIDED. A score of 0 counts as positive."""
        return (scores >= 0).astype(np.intp) if scores.ndim == 1 else scores.argmax(axis=1)

    def predict(self, X: Array) -> Array:
        return self.decide(self.scores(X))

    def count_mistakes(self, data: Dataset) -> int:
        """On the data that it was trained on."""
        return int(np.count_nonzero(self.decide(self.training_scores(data)) != data.y))

    def probabilities(self, scores: Array) -> Array | None:
        """(N, K) class probabilities, if the model has them."""
        return None

    def confidence(self, scores: Array) -> Array:
        """How deeply to shade each place, from 0 on a boundary to 1."""
        depth: Array
        if (probabilities := self.probabilities(scores)) is not None:
            chance = 1 / probabilities.shape[1]
            depth = (probabilities.max(axis=1) - chance) / (1 - chance)
        elif scores.ndim == 1:
            depth = np.tanh(np.abs(scores))
        else:
            ranked = np.sort(scores, axis=1)
            gain = max(2, (scores.shape[1] - 1) ** 2 / 2)  # among more classes, a win is by less
            depth = np.tanh(gain * (ranked[:, -1] - ranked[:, -2]))
        return depth

    def levels(self, scores: Array) -> Sequence[Level]:
        """The contours to draw, given the scores on a grid."""
        if scores.ndim == 1:
            return [Level(scores)]
        leads = (
            scores[:, k] - np.delete(scores, k, axis=1).max(axis=1) for k in range(scores.shape[1])
        )
        return [Level(lead) for lead in leads]

    def marks(self, data: Dataset, box: Box) -> Sequence[Mark]:
        """Its own geometry in the visible box, each mark with a layer: rings, arrows, ellipses.

        Called only for what the canvas can show: a classifier with one input (its points lie on
        the line y = 0, and y is the score) or two, or regression with one (y is the target).
        """
        return ()

    def hyperplane(self) -> tuple[Array, float] | None:
        """(w, b) if the score is wᵀx + b in the inputs themselves."""
        return None

    def facts(self, data: Dataset, n: int) -> Sequence[tuple[Label, object]]:
        """What the probe adds about sample n, such as its margins, ξ and α."""
        return ()

    def task(self) -> Label:
        """Which part of the problem is being trained, if not all of it."""
        return ""

    def columns(self) -> dict[str, float]:
        """A few numbers for the iteration table, by symbol: b, w₁, w₂."""
        return {}

    @property
    def nbytes(self) -> int:
        """Roughly what keeping it costs. Override it if arrays are shared between iterates."""
        return sum(value.nbytes for value in vars(self).values() if isinstance(value, np.ndarray))
