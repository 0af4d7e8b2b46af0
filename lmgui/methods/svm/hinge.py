"""The linear SVM as a penalised loss (Li Hang 7.2.4), by subgradient descent (Shor 1985).

    minimise E(w, b) = Σ max(0, 1 − yᵢf(xᵢ)) + λ‖w‖²

It has the same minimiser as the soft margin with C = 1/(2λ).
"""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from lmgui.core.algorithm import START, UPDATE, Phases, Variables
from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.narration import Narration
from lmgui.core.notation import AS_SVM
from lmgui.core.outcome import Ending, Outcome, Remedy, converged
from lmgui.core.params import number
from lmgui.core.step import Step
from lmgui.core.symbols import symbol
from lmgui.core.text import Text
from lmgui.methods.shared.descent import GRADIENT, PREDICT, DescentSolver
from lmgui.methods.shared.descent_narration import DESCENT_SYMBOLS, terms_of
from lmgui.methods.shared.descent_params import Batches, Descent
from lmgui.methods.shared.events import MISTAKE_EVENTS, OBJECTIVE_RISES
from lmgui.methods.shared.linear_classifier import LinearClassifier
from lmgui.methods.shared.linear_params import resume
from lmgui.methods.shared.multiclass import PairwiseClasses
from lmgui.methods.shared.optimum import optimum_by
from lmgui.methods.shared.weight_lines import product, weight_lines
from lmgui.methods.svm.card import HINGE_CARD
from lmgui.methods.svm.method import SVM
from lmgui.models.hinge import HingeModel
from lmgui.numerics.basis import LINEAR
from lmgui.numerics.losses import HingeLoss, Loss
from lmgui.panels.losses import losses_panel
from lmgui.panels.terms import TERMS
from lmgui.panels.weight_space import weight_space

_MARGIN = "$target:each $svm_score($input:each)"


def hinge_descent(batches: Batches, w: Array, η: float, λ: Array) -> Phases:
    yield START(w=w)  # b is w[0], and its λ is 0
    for k, (batch, X, y) in enumerate(batches, start=1):
        margins = y * (X @ w)
        yield PREDICT(k=k, batch=batch, margins=margins)
        gradient = -X.T @ (y * (margins < 1)) + 2 * λ * w
        yield GRADIENT(gradient=gradient)
        w = w - η / math.sqrt(k) * gradient / len(y)
        yield UPDATE(w=w)


@dataclass(frozen=True, kw_only=True)
class Penalty:
    lam: float = number(
        Text("Penalty λ"),
        Text("The price of a narrow band. More widens it, and lets more points inside."),
        0.5,
        0,
        1e12,
        slider=(1e-3, 1e3),
        log=True,
        note=lambda p: Text("C = 1/(2λ) = {C}", C=0.5 / p.lam if p.lam else math.inf),
    )


@dataclass(frozen=True, kw_only=True)
class HingeParams(Descent, PairwiseClasses, Penalty):
    def loss(self, data: Dataset) -> Loss:
        ridge = np.append(0.0, np.full(data.X.shape[1], 2 * self.lam))  # b is free
        return HingeLoss(data, LINEAR, ridge)

    def boldness(self, data: Dataset) -> float:
        """Off the origin, L is large and b has far to go. A hinge cannot blow up, so hurry."""
        is_off_origin = (
            len(data) and np.sum(data.X.mean(axis=0) ** 2) > 3 * data.X.var(axis=0).sum()
        )
        return 10 if is_off_origin else 1


class HingeDescent(DescentSolver):
    model_type = HingeModel
    p: HingeParams

    def algorithm(self) -> Phases:
        return hinge_descent(self.batches(self.data.signs), self.start, self.p.eta, self.λ / 2)

    def settled(self, steepness: float) -> Outcome:
        return converged(Text("The subgradient has all but vanished, so this is a minimum."))

    def diagnose(self, v: Variables, outcome: Outcome) -> Outcome:
        if outcome.ending is Ending.CONVERGED:
            return outcome
        p, value = self.p, self.loss.value(v["w"])
        best = _by_smo(self.data, p) if p.max_steps >= 1000 else None
        if best is None or value <= 1.05 * (least := self.loss.value(best)):
            message = Text(
                "Stopped at the limit of {limit} steps, as is usual: at a corner of the objective "
                "the slope never vanishes. More steps come closer, and the support vector "
                "machine solves it exactly."
            )
            return Outcome(Ending.STEP_LIMIT, message.filled(limit=p.max_steps), outcome.remedy)
        if len(self.recent) > 1 and np.std(np.diff(self.recent)) > 0.01 * (value - least):
            message = Text(
                "Stopped at the limit of {limit} steps at {value}, though the minimum is {least}. "
                "The steps are still so long that they jump to and fro: {$rate} is too large."
            )
            remedy = Remedy(Text("Take shorter steps"), {"eta": float(f"{p.eta / 10:.2g}")})
        else:
            message = Text(
                "Stopped at the limit of {limit} steps at {value}, though the minimum is {least}. "
                "The steps shrink as 1/√k, so they must start long enough to get there."
            )
            remedy = Remedy(Text("Take longer steps"), {"eta": float(f"{100 * p.eta:.2g}")})
        message = message.filled(limit=p.max_steps, value=value, least=least)
        return Outcome(Ending.STEP_LIMIT, message, remedy)


def start(solver: HingeDescent, step: Step) -> Narration:
    return Narration(
        Text(
            "Every point whose functional margin is below 1 pays the shortfall, its hinge loss, "
            "and λ charges for a narrow band."
        ),
        rf"$objective = \sum_$index \max(0,\, 1 - {_MARGIN}) + \lambda \|w\|^2",
        results=(
            "{$objective} = {objective}",
            *weight_lines("{$weights} = {w}", w=step.values["w"]),
        ),
    )


def predict(solver: HingeDescent, step: Step) -> Narration:
    rows = list(step.focus) or slice(None)
    y, X = solver.data.signs[rows], solver.loss.phi[rows]
    short = np.count_nonzero(y * (X @ (w := step.values["w"])) < 1)
    return Narration(
        Text("Points whose margin is below 1 have a hinge loss: {short} of the {count} consulted."),
        f"{_MARGIN} = $target:each ($score:each)",
        ["{$target:i} {$svm_score}({$input:i}) = {y} × ({product} + {b:p}) = {margins[0]}"],
        values={
            "short": short,
            "count": len(y),
            "i": 1,
            "y": y[0],
            "b": w[0],
            "product": product(w[1:], X[0, 1:]),
        },
    )


def gradient(solver: HingeDescent, step: Step) -> Narration:
    size = "|B|" if step.focus else "$count"
    return Narration(
        Text(
            "Each point with a hinge loss gives a term, and the penalty gives one for w. "
            "At a corner of {$objective}, this is one subgradient of many."
        ),
        rf"d = -\frac{{1}}{{{size}}} \sum_{{{_MARGIN} < 1}} $target:each (1, $input:each)"
        r" + \frac{2 \lambda}{$count} (0, w)",
        results=weight_lines("d = {g}", g=solver.slope(step.values)),
        terms=partial(terms_of, solver.loss, step.values, solver.size, Text("−{$target} or 0")),
    )


def update(solver: HingeDescent, step: Step) -> Narration:
    v, old = step.values, step.before["w"]
    values = {"rate": v["η"] / math.sqrt(v["k"]), "before": solver.loss.value(old)}
    moved = "{$weights} = {old} − {rate} × {d} = {w}"
    return Narration(
        Text(
            "The weights step against the subgradient. Steps shorten, because the slope stays "
            "steep at a corner of {$objective}."
        ),
        r"(b, w) \leftarrow (b, w) - \frac{$rate}{\sqrt{k}}\, d",
        [
            "{$rate}/√k = {η} / √({k}) = {rate}",
            *weight_lines(moved, old=old, d=solver.slope(v), w=v["w"]),
        ],
        ["{$objective}: {before} → {objective}"],
        values=values,
    )


def _by_smo(data: Dataset, p: HingeParams) -> Array | None:
    """Only where it is quick, since a panel waits for it."""
    if not 1e-4 <= p.lam <= 1e4 or len(data) > 2000:
        return None
    return optimum_by(SVM, data, {"C": 0.5 / p.lam, "max_steps": 3000})


SVM_HINGE = LinearClassifier(
    "svm-hinge",
    Text("SVM, hinge loss"),
    Text("Reaches the linear soft margin by descending the hinge loss."),
    HingeParams,
    HingeDescent,
    {START: start, PREDICT: predict, GRADIENT: gradient, UPDATE: update},
    resume=resume,
    card=HINGE_CARD,
    panels=(losses_panel("hinge"), weight_space(_by_smo), TERMS),
    events=(*MISTAKE_EVENTS, OBJECTIVE_RISES),
    cast=AS_SVM,
    code_roles={"y": "target", "w": "weights", "η": "rate"},
    symbols=(
        *("normal", "svm_bias", "penalty", *DESCENT_SYMBOLS),
        symbol("k", Text("The number of this step.")),
    ),
)
