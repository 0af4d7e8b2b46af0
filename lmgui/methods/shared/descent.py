"""What every gradient descent shares: its phases, its stopping rule, and why it may not stop.

minimise E(w)   by   w ← w − η ∇E/N,   which is stable for η < 2/L
"""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from lmgui.core.algorithm import START, UPDATE, Measures, Phase, Solver, Variables
from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.model import Model
from lmgui.core.outcome import Ending, Outcome, Remedy
from lmgui.core.params import AUTO
from lmgui.core.text import Text
from lmgui.methods.shared.descent_params import Batches, Descent, batches, smoothness
from lmgui.methods.shared.linear_params import STANDARDISE, is_badly_scaled
from lmgui.methods.shared.minimum import AT_ROUNDING, at_minimum, gradient_vanished
from lmgui.models.linear import LinearModel, flat
from lmgui.numerics.conditioning import require_finite
from lmgui.numerics.losses import Evaluation

PREDICT = Phase("predict", Text("Predict"), abridged=True)
GRADIENT = Phase("gradient", Text("Gradient"))

BLOW_UP = 1e12  # times the first objective
RECENT = 200  # steps, by which a run that met its limit is judged
LONG = 1000  # steps, after which a run that is not done needs more than patience
STABLE = Remedy(Text("Use a stable {$rate}"), {"eta": AUTO})


class DescentSolver(Solver):
    model_type = LinearModel

    def __init__(self, data: Dataset, p: Descent) -> None:
        self.data, self.p, self.loss = data, p, p.loss(data)
        self.start = p.initial_weights(self.loss.size).reshape(self.loss.shape).T
        self.size = p.batch_size(len(data))
        # A batch bears its share of the penalty. With K classes, w has a column for each.
        self.λ = (self.loss.ridge * (self.size / len(data)) * np.ones(self.loss.shape)).T
        self._first = self.loss.at(flat(self.start)).value
        self.recent: deque[float] = deque(maxlen=min(RECENT, 2 + p.max_steps // 2))

    @classmethod
    def warm(cls, data: Dataset, p: Descent, model: Model) -> Self | None:
        """Only where a run from the true start would converge too, so that both end alike."""
        loss = p.loss(data)
        if not isinstance(model, LinearModel) or model.weights.T.shape != loss.shape:
            return None
        is_stable = 0 < p.eta * smoothness(loss) < 1.9
        if p.batch_size(len(data)) < len(data) or not is_stable or not p.tol:
            return None
        hessian = require_finite(loss.hessian(loss.at(model.vector)))
        curvatures = np.linalg.eigvalsh(hessian) / len(data)
        # Softmax ignores what is added to every class, so that many curvatures are idle.
        idle = loss.shape[-1] if len(loss.shape) > 1 else 0
        if not p.eta * curvatures[idle] * p.max_steps > -math.log(p.tol):
            return None
        return cls(data, replace(p, start=tuple(model.vector)))

    def batches(self, targets: Array) -> Batches:
        return batches(self.p, self.loss.phi, targets)

    def slope(self, v: Variables) -> Array:
        """The mean gradient, as one list."""
        return flat(v["gradient"]) / self.size

    @cached_property
    def L(self) -> float:
        return smoothness(self.loss, self.size)

    def model(self, v: Variables) -> LinearModel:
        return self.model_type(v["w"], self.loss.basis)

    def measures(self, v: Variables) -> Measures:
        return self.loss.measures(self.loss.at(flat(v["w"])))

    def focus(self, phase: Phase, v: Variables) -> Sequence[int]:
        return v.get("batch") or ()

    def stop(self, phase: Phase, v: Variables) -> Outcome | None:
        if phase is START:
            require_finite(self.loss.gram)
            # A stable descent cannot blow up, so unless someone looks, E need not be computed.
            is_whole = self.size == len(self.data)
            self.is_lazy = not self.is_watched and is_whole and self.p.eta * self.L < 2
        elif not (self._is_telling(phase, v) if self.is_lazy else phase is UPDATE):
            return None
        here = self.loss.at(flat(v["w"]))
        if phase is not GRADIENT:
            self.recent.append(here.value)
        if here.value > BLOW_UP * (1 + self._first):
            return self.overflow(v)
        return self.settled(here.steepness) if self.loss.is_minimum(here, self.p.tol) else None

    def _is_telling(self, phase: Phase, v: Variables) -> bool:
        """Whether w may be the minimum, or is one of the last, by which the run will be judged."""
        if phase is GRADIENT:
            return bool(np.abs(v["gradient"]).max() <= self._level)
        return phase is UPDATE and LONG <= self.p.max_steps < v["iteration"] + RECENT

    @cached_property
    def _level(self) -> float:
        """No entry of the gradient is larger at a minimum, even with its rounding errors."""
        return self.size * (2 * self.p.tol + 1e-13 * float(self.loss.reach.max()))

    def settled(self, steepness: float) -> Outcome:
        return at_minimum(self.loss, gradient_vanished(steepness))

    def overflow(self, v: Variables) -> Outcome:
        if not np.isfinite(self.loss.gram).all() or self.p.eta * self.L < 1:
            return super().overflow(v)
        message = Text(
            "The weights blew up: with {$rate} = {eta}, each step overshoots by more than the "
            "last. Descent is stable for {$rate} below {limit}."
        )
        return Outcome(Ending.DIVERGED, message.filled(eta=self.p.eta, limit=2 / self.L), STABLE)

    def diagnose(self, v: Variables, outcome: Outcome) -> Outcome:
        if outcome.ending is Ending.CONVERGED:
            return outcome
        here = self.loss.at(flat(v["w"]))
        if np.sum(self.loss.white_gradient(here) ** 2) <= 1e-26 * self.loss.scale:
            return at_minimum(self.loss, AT_ROUNDING)
        if not (advice := self._advice(here)):
            return outcome
        cause, remedy = advice
        message = Text("Stopped at the limit of {limit} steps. {cause}")
        cause = cause.filled(eta=self.p.eta, limit=2 / self.L)
        return Outcome(outcome.ending, message.filled(limit=self.p.max_steps, cause=cause), remedy)

    def _advice(self, here: Evaluation) -> tuple[Text, Remedy] | None:
        """Tells rising, cycling, jitter and crawling apart. None if it only needs more steps."""
        p, values = self.p, np.array(self.recent)
        is_batched, is_long = self.size < len(self.data), p.max_steps >= LONG
        boldness = p.eta * self.L
        rises = (np.diff(values) > 1e-9 * values[1:]).any()
        if boldness >= 2 and here.value > self._first:
            return Text(
                "{$objective} is above where it began: {$rate} = {eta} is too large, so the steps "
                "overshoot. Descent is stable for {$rate} below {limit}."
            ), STABLE
        if not is_batched and boldness > 1.9 and (rises or (is_long and self._turns_back(here))):
            return Text(
                "{$rate} = {eta} is too large, so {$weights} bounces from side to side instead "
                "of settling. Choose {$rate} well below {limit}."
            ), STABLE
        if not is_long:
            return None
        earlier, later = np.array_split(values, 2)
        if is_batched and rises and earlier.mean() - later.mean() < later.std():
            return Text(
                "Each batch pulls its own way, so {$weights} jitters instead of settling. "
                "A smaller {$rate} or a larger batch jitters less."
            ), Remedy(Text("Use all points"), {"batch": "all"})
        if boldness < 0.05:
            return Text(
                "With {$rate} = {eta} descent crawls. It is stable for any {$rate} below {limit}."
            ), Remedy(Text("Take longer steps"), {"eta": AUTO})
        if not p.standardize and is_badly_scaled(self.data.X):
            return Text(
                "The scale or offset of the inputs makes {$objective} a narrow valley, along which "
                "descent crawls. Standardise them."
            ), STANDARDISE
        return None

    def _turns_back(self, here: Evaluation) -> bool:
        there = self.loss.at(here.w - self.p.eta * here.gradient / len(self.data))
        return bool(here.gradient @ there.gradient < 0)
