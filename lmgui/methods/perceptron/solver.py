"""The perceptron set to work: which mistake it corrects, and what its end means."""

import numpy as np

from lmgui.core.algorithm import Phases, Variables
from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.outcome import Ending, Outcome, Remedy, converged
from lmgui.core.text import Text
from lmgui.methods.perceptron.algorithm import dual_perceptron, perceptron
from lmgui.methods.perceptron.params import PerceptronParams
from lmgui.methods.shared.linear_classifier import LinearSolver
from lmgui.methods.shared.linear_params import STANDARDISE, is_badly_scaled
from lmgui.models.perceptron import DualPerceptronModel
from lmgui.numerics.conditioning import require_finite
from lmgui.numerics.novikoff import novikoff_bound
from lmgui.numerics.separability import features_of, is_separable

CRAWLING = Text(
    "Stopped at the step limit. The classes can be separated, but the scale or offset of the "
    "inputs makes (R/γ)² huge. Standardise them."
)
UNDECIDED = Text(
    "Stopped at the step limit. Whether this basis can separate the classes could not be decided "
    "in time, so more steps may or may not end it."
)
CYCLING = Text(
    "No boundary in this basis separates the classes, so the perceptron would go round for "
    "ever. Try a richer basis, or a method that allows mistakes."
)


class Perceptron(LinearSolver):
    p: PerceptronParams

    def __init__(self, data: Dataset, p: PerceptronParams) -> None:
        super().__init__(data, p)
        self.start = p.initial_weights(self.Φ.shape[1])
        self.bound = None if any(p.start) else novikoff_bound(self.Φ, self.t)
        self._random = np.random.default_rng(p.seed)
        self._last = -1
        # A margin that is 0 by hand must be 0 here, though 0.1 + 0.2 − 0.3 is not.
        sizes = np.abs(self.Φ)
        self._rounding = 1e-13 * p.eta * (sizes @ sizes.max(axis=0))

    def algorithm(self) -> Phases:
        return perceptron(self.Φ, self.t, self.start.copy(), self.p.eta, self.choose_mistake)

    def choose_mistake(self, margins: Array) -> int | None:
        mistakes = np.flatnonzero(require_finite(margins) <= self._rounding)
        if not len(mistakes):
            return None
        if self.p.order == "random":
            place = int(self._random.integers(len(mistakes)))
        elif self.p.order == "cyclic":
            place = int(np.searchsorted(mistakes, self._last, side="right")) % len(mistakes)
        else:
            place = 0
        self._last = int(mistakes[place])
        return self._last

    def margins(self, w: Array) -> Array:
        margins = super().margins(w)
        return np.where(np.abs(margins) <= self._rounding, 0.0, margins)

    def ending(self, v: Variables) -> Outcome:
        if self.bound is None:
            message = Text("Every point is on its own side. Updates made: {updates}.")
        else:
            message = Text(
                "Every point is on its own side. Updates made: {updates}; "
                "Novikoff's bound (R/γ)² allows {bound}."
            )
        return converged(message.filled(updates=v["iteration"], bound=self.bound))

    def diagnose(self, v: Variables, outcome: Outcome) -> Outcome:
        p, X = self.p, self.data.X
        if outcome.ending is Ending.CONVERGED:
            return outcome
        separable = self.bound is not None or is_separable(features_of(self.basis, X), self.t)
        if separable is None:
            return Outcome(Ending.STEP_LIMIT, UNDECIDED, outcome.remedy)
        if separable:
            is_crawling = not p.standardize and is_badly_scaled(X)
            return Outcome(Ending.STEP_LIMIT, CRAWLING, STANDARDISE) if is_crawling else outcome
        if p.basis in ("linear", "polynomial"):
            degree = 2 if p.basis == "linear" else p.degree + 1
            label = Text("Try degree {degree}", degree=degree)
            remedy = Remedy(label, {"basis": "polynomial", "degree": degree, "start": ()})
        else:
            remedy = Remedy(Text("Add centres"), {"centres": p.centres + 2, "start": ()})
        can_grow = p.degree < 12 if p.basis == "polynomial" else p.centres < 15
        return Outcome(Ending.NOT_SEPARABLE, CYCLING, remedy if can_grow else None)


class DualPerceptron(Perceptron):
    def algorithm(self) -> Phases:
        X, α, scores = self.Φ[:, 1:], np.zeros(len(self.t)), self.Φ @ self.start
        return dual_perceptron(
            lambda n: X @ X[n], self.t, α, scores, self.p.eta, self.choose_mistake
        )

    def weights(self, v: Variables) -> Array:
        w: Array = self.start + (v["α"] * self.t) @ self.Φ
        return w

    def model(self, v: Variables) -> DualPerceptronModel:
        return DualPerceptronModel(self.weights(v), self.basis, alpha=v["α"])
