"""A linear classifier of images: f(X) = tr(WᵀX) + b."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from lmgui.core.arrays import Array, locked
from lmgui.core.dataset import Dataset
from lmgui.core.model import Model
from lmgui.core.text import Label, Text

NEGLIGIBLE = 1e-8  # of the largest singular value; smaller ones do not count towards the rank

IMAGE_LABELS: dict[str, Label] = {
    "rank": Text("rank"),
    "accuracy": Text("training %"),
    "held_out": Text("held-out %"),
}


class MatrixModel(Model):
    def __init__(
        self,
        W: Array,
        b: float,
        alpha: Array | None = None,
        C: float = math.inf,
        *,
        scores: Array | None = None,
        factors: tuple[Array, Array] | None = None,
        singular_values: Array | None = None,
    ) -> None:
        self.W = locked(W)
        self.b = float(b)
        self.alpha = None if alpha is None else locked(alpha)
        self.C = C
        # A solver that has the training scores already saves a pass over every pixel.
        self._training_scores = None if scores is None else locked(scores)
        # (W_y, W_x), if W was trained as W_y W_xᵀ.
        self.factors = None if factors is None else (locked(factors[0]), locked(factors[1]))
        if singular_values is not None:
            self.singular_values = locked(singular_values)

    def scores(self, X: Array) -> Array:
        return inner_products(X, self.W) + self.b

    def training_scores(self, data: Dataset) -> Array:
        return self.scores(data.X) if self._training_scores is None else self._training_scores

    @cached_property
    def singular_values(self) -> Array:
        return locked(np.linalg.svd(self.W, compute_uv=False))

    @property
    def rank(self) -> int:
        return rank_of(self.singular_values)

    @property
    def support(self) -> Array:
        """The indices of the support matrices."""
        return np.flatnonzero(() if self.alpha is None else self.alpha > 0)

    def accuracy(self, data: Dataset) -> float:
        """In per cent."""
        return 100 * float(np.mean(self.predict(data.X) == data.y))

    def report(self) -> dict[str, Any]:
        report = {"W": self.W, "b": self.b, "rank": self.rank}
        if self.alpha is not None:
            report |= {"alpha": self.alpha, "support": self.support}
        return report

    def facts(self, data: Dataset, n: int) -> Sequence[tuple[Label, object]]:
        margin = float(data.signs[n] * self.training_scores(data)[n])
        facts: list[tuple[Label, object]] = [
            (Text("functional margin"), margin),
            ("ξ", max(0.0, 1 - margin)),
        ]
        return facts if self.alpha is None else [*facts, ("α", float(self.alpha[n]))]

    @property
    def nbytes(self) -> int:
        return super().nbytes + sum(factor.nbytes for factor in self.factors or ())


def inner_products(X: Array, W: Array) -> Array:
    """⟨W, Xᵢ⟩ = tr(WᵀXᵢ) for each image."""
    products: Array = X.reshape(len(X), W.size) @ W.ravel()
    return products


def rank_of(singular_values: Array) -> int:
    return int(np.count_nonzero(singular_values > NEGLIGIBLE * singular_values[0]))


def image_measures(model: MatrixModel, data: Dataset) -> dict[str, float]:
    """What every image method reports at each step. Accuracies are in per cent."""
    mistakes = model.count_mistakes(data)
    measures = {
        "rank": model.rank,
        "mistakes": mistakes,
        "accuracy": 100 * (1 - mistakes / len(data)),
    }
    if data.held_out:
        measures["held_out"] = model.accuracy(data.held_out)
    return measures
