"""Both ways of training logistic regression set to work, and whether there is an optimum."""

import numpy as np

from lmgui.core.algorithm import Measures, Phase, Phases, Solver, Variables
from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.outcome import Ending, Outcome
from lmgui.core.text import Text
from lmgui.methods.logistic.algorithm import HALVE, logistic_descent, newton
from lmgui.methods.logistic.hessian import Hessian, solve
from lmgui.methods.logistic.params import NewtonParams
from lmgui.methods.shared.descent import GRADIENT, DescentSolver
from lmgui.methods.shared.linear_params import PENALISE, STANDARDISE
from lmgui.methods.shared.minimum import AT_ROUNDING, at_minimum, gradient_vanished
from lmgui.models.linear import flat
from lmgui.models.logistic import LogisticModel
from lmgui.numerics.conditioning import EPSILON
from lmgui.numerics.cross_entropy import σ
from lmgui.numerics.losses import Loss, one_hot
from lmgui.numerics.separability import features_of, is_quasi_separable

# A Newton step that changes no log odds by more lowers E (Bach, Electron. J. Statist. 2010).
SAFE_CHANGE = 1.7

UNBOUNDED = Outcome(
    Ending.UNBOUNDED,
    Text(
        "A boundary can keep classes apart with no point on its wrong side, so larger weights "
        "always fit better and there is no finite optimum. Add a penalty λ."
    ),
    PENALISE,
)
UNDECIDED = Text(
    "Training stopped, but whether a finite optimum exists could not be decided in time: this "
    "basis may keep the classes apart. With a penalty λ there always is one."
)
SWAMPED = Text(
    "The terms of each score are so large that rounding errors swamp the step, short of the "
    "minimum. Add a penalty, standardise the inputs, or start nearer to zero."
)


def targets(data: Dataset) -> Array:
    return data.y.astype(float) if len(data.classes) == 2 else one_hot(data).T


def unless_unbounded(loss: Loss, w: Array, outcome: Outcome) -> Outcome:
    if loss.ridge.any():
        return outcome
    here = loss.at(flat(w))
    # Below ln 2, every point gives its own class more than half, so this model separates them.
    if loss.costs(here.activations).max() < 0.69:
        return UNBOUNDED
    y = σ(loss.phi @ w)
    solve(H := Hessian(loss, w, y * (1 - y)), here.gradient.reshape(loss.shape).T)
    if H.proves_an_optimum and not loss.whitening.is_blurred:
        return outcome
    apart = is_quasi_separable(features_of(loss.basis, loss.data.X), loss.data.y)
    if apart is None and outcome.ending is not Ending.DIVERGED:
        return Outcome(Ending.STEP_LIMIT, UNDECIDED, PENALISE)
    return UNBOUNDED if apart else outcome


class LogisticDescent(DescentSolver):
    model_type = LogisticModel

    def algorithm(self) -> Phases:
        return logistic_descent(self.batches(targets(self.data)), self.start, self.p.eta, self.λ)

    def diagnose(self, v: Variables, outcome: Outcome) -> Outcome:
        return unless_unbounded(self.loss, v["w"], super().diagnose(v, outcome))


class Newton(Solver):
    is_lazy = True  # E never rises, so it cannot overflow

    def __init__(self, data: Dataset, p: NewtonParams) -> None:
        self.data, self.p, self.loss = data, p, p.loss(data)
        self._H: Hessian | None = None
        self._R: Array = np.empty(0)  # that H was made from
        self._known = b"", 0.0  # the weights last tried, and their E

    def algorithm(self) -> Phases:
        loss = self.loss
        w = self.p.initial_weights(loss.size).reshape(loss.shape).T
        λ = (loss.ridge * np.ones(loss.shape)).T
        return newton(loss.phi, targets(self.data), w, λ, self.hessian, self.E_rises)

    def hessian(self, w: Array, R: Array) -> Hessian:
        self._H, self._R = Hessian(self.loss, w, R), R
        return self._H

    def E_rises(self, w: Array, new: Array) -> bool:
        """E takes logarithms, so it is computed only when a bound cannot tell."""
        # E curves most at zero, so the step from there is never too long.
        if self._noise(new) < 1e-8 and (not w.any() or self._is_short(new - w)):
            return False
        before = self._known[1] if self._known[0] == w.tobytes() else self.loss.value(flat(w))
        value = self.loss.value(flat(new))
        rises = not value <= before
        self._known = (w.tobytes(), before) if rises else (new.tobytes(), value)
        return rises

    def model(self, v: Variables) -> LogisticModel:
        return LogisticModel(v["w"], self.loss.basis)

    def measures(self, v: Variables) -> Measures:
        return self.loss.measures(self.loss.at(flat(v["w"]))) | {"halvings": v.get("halvings", 0)}

    def stop(self, phase: Phase, v: Variables) -> Outcome | None:
        if phase is GRADIENT:
            return self._if_level(v["w"], float(np.hypot.reduce(v["gradient"], None, initial=0)))
        if phase is HALVE:
            gain, lost = np.sum(v["gradient"] * v["step"]), self._noise(v["w"]) * self._known[1]
            if gain < lost / 100:  # what is left of the step could not show in E
                return self._out_of_digits(v["w"], gain * 2.0 ** v["halvings"] < 100 * lost)
        return None

    def diagnose(self, v: Variables, outcome: Outcome) -> Outcome:
        if self._H and self._H.proves_an_optimum and not self.loss.whitening.is_blurred:
            return outcome
        return unless_unbounded(self.loss, v["w"], outcome)

    def _is_short(self, step: Array) -> bool:
        most = SAFE_CHANGE / step.ndim
        if np.max(self.loss.reach @ np.abs(step)) < most:  # without a pass over the data
            return True
        δ = np.abs(self.loss.phi @ step)
        largest = float(δ.max())
        if largest < most:
            return True
        if step.ndim > 1 or not largest < 100:  # what follows needs two classes and a finite eᵟ
            return False
        # The same bound, point by point: E gains at least ΣRδ², and loses at most ΣR(eᵟ − δ − 1).
        return bool((self._R + EPSILON) @ (np.expm1(δ) - δ) < 0.95 * self._R @ δ**2)

    def _if_level(self, w: Array, length: float) -> Outcome | None:
        loss, count, noise = self.loss, len(self.data), self._noise(w)
        if length / count > max(self.p.tol, noise * np.hypot.reduce(loss.reach)):
            return None  # the usual case, found without a pass over the data
        here = loss.at(flat(w))
        if loss.is_minimum(here, self.p.tol):
            return at_minimum(loss, gradient_vanished(here.steepness))
        if np.sum(loss.white_gradient(here) ** 2) <= count * noise**2:
            return self._out_of_digits(w, is_close=True)
        return None

    def _out_of_digits(self, w: Array, is_close: bool) -> Outcome:
        if is_close and self._noise(w) < 1e-4:
            return at_minimum(self.loss, AT_ROUNDING)
        remedy = STANDARDISE if self.p.basis in ("linear", "polynomial") else PENALISE
        return unless_unbounded(self.loss, w, Outcome(Ending.DIVERGED, SWAMPED, remedy))

    def _noise(self, w: Array) -> float:
        """The error to expect in one score."""
        return EPSILON * (1 + float(np.max(self.loss.reach @ np.abs(w))))
