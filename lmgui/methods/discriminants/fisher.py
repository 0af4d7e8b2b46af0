"""Fisher's linear discriminant (Fisher 1936; Bishop 4.1.4): the best line to project onto.

maximise J(w) = (wᵀ(m₊ − m₋))² / wᵀS_W w,   so   w ∝ S_W⁻¹(m₊ − m₋)
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lmgui.core.algorithm import START, Measures, Phase, Phases, Solver, Variables
from lmgui.core.arrays import Array
from lmgui.core.common_params import OnPoints
from lmgui.core.dataset import Dataset
from lmgui.core.marks import Mark
from lmgui.core.narration import Narration
from lmgui.core.notation import AS_DISCRIMINANT, ON_INPUTS
from lmgui.core.outcome import Outcome, converged
from lmgui.core.scaling import Scaling
from lmgui.core.step import Step
from lmgui.core.symbols import CLASS_NUMBER, symbol
from lmgui.core.text import Text
from lmgui.methods.discriminants.fisher_card import FISHER_CARD
from lmgui.methods.discriminants.projection_panel import PROJECTION
from lmgui.methods.shared.linear_classifier import LinearClassifier
from lmgui.methods.shared.multiclass import PairwiseClasses
from lmgui.models.fisher import FisherModel
from lmgui.models.gaussian import JITTER, ellipses, regularised
from lmgui.numerics.conditioning import safe_units
from lmgui.numerics.short_calls import row_products

SCATTER = Phase("scatter", Text("Scatter"))
SOLVE = Phase("solve", Text("Solve"), ends_iteration=True)

SOLVED = Text("Solved in closed form: no other direction has a larger J.")
REGULARISED = Text(
    "Solved in closed form. The scatter was singular, because the classes have no spread in "
    "one direction, so it was regularised by adding {jitter} of each input's variance.",
    jitter=JITTER,
)
SAME_MEANS = Text(
    "The two classes have the same mean, so J = 0 in every direction and this one is as good as "
    "any. Try a method that can draw a curved boundary."
)


@dataclass(frozen=True, kw_only=True)
class FisherParams(OnPoints, PairwiseClasses):
    pass


def fisher(X_plus: Array, X_minus: Array, solve: Callable[[Array, Array], Array]) -> Phases:
    m_plus, m_minus = X_plus.mean(axis=0), X_minus.mean(axis=0)
    w = unit(m_plus - m_minus)
    yield START(m_plus=m_plus, m_minus=m_minus, w=w)
    S_W = scatter(X_plus - m_plus) + scatter(X_minus - m_minus)
    yield SCATTER(S_W=S_W)
    w = unit(solve(S_W, m_plus - m_minus))
    yield SOLVE(w=w)


def scatter(centred: Array) -> Array:
    """Σ ddᵀ over its rows d."""
    return row_products(centred.T)


def unit(w: Array) -> Array:
    """Of length 1. No direction at all becomes the first axis."""
    length = np.hypot.reduce(w, initial=0.0)
    direction: Array = w / length if length else np.eye(len(w))[0]
    return direction


class Fisher(Solver):
    def __init__(self, data: Dataset, p: FisherParams) -> None:
        self.data, self.units, self.safe = data, Scaling.of(data.X), safe_units(data.X)
        self.minus, self.plus = (data.X[data.y == k] / self.safe for k in (0, 1))
        self.spread = self.units.spread / self.safe
        # In standardised units, where it is plain whether the scatter is singular.
        S_W = sum(scatter((X - X.mean(axis=0)) / self.spread) for X in (self.minus, self.plus))
        self.pooled, self.is_singular = regularised(np.asarray(S_W) / len(data))

    def algorithm(self) -> Phases:
        return fisher(self.plus, self.minus, self.solve)

    def solve(self, S_W: Array, gap: Array) -> Array:
        standard = S_W / np.outer(self.spread, self.spread)
        standard += self.is_singular * len(self.data) * JITTER * np.eye(len(gap))
        w: Array = np.linalg.solve(standard, gap / self.spread) / self.spread
        return w

    def model(self, v: Variables) -> FisherModel:
        w = unit(v["w"] / self.safe if v["iteration"] else v["w"] * self.safe)
        return FisherModel(np.append(-w @ self.units.mean, w))

    def criterion(self, v: Variables) -> dict[str, float]:
        """J, with the gap between the projected means and the scatter round them."""
        along = self.model(v).weights[1:] * self.units.spread
        size = np.abs(along).max()
        along = along / size
        gap = along @ ((v["m_plus"] - v["m_minus"]) / self.spread)
        within = len(self.data) * along @ self.pooled @ along
        return {"J": float(gap**2 / within), "gap": gap * size, "within": within * size**2}

    def measures(self, v: Variables) -> Measures:
        mistakes = self.model(v).count_mistakes(self.data)
        return {"objective": self.criterion(v)["J"], "mistakes": mistakes}

    def stop(self, phase: Phase, v: Variables) -> Outcome | None:
        coincide = np.abs((v["m_plus"] - v["m_minus"]) / self.spread).max() < 1e-12
        return converged(SAME_MEANS) if coincide else None

    def ending(self, v: Variables) -> Outcome:
        return converged(REGULARISED if self.is_singular else SOLVED)


def start(solver: Fisher, step: Step) -> Narration:
    sentence = Text(
        "The obvious line to project onto joins the class means. It keeps them furthest apart, "
        "but ignores how widely each class spreads along it."
    )
    rule = r"J(w) = \frac{(w^T $mean_+ - w^T $mean_-)^2}{w^T S_W w}"
    return _with_criterion(sentence, rule, solver, step)


def spread(solver: Fisher, step: Step) -> Narration:
    marks: list[Mark] = []
    if len(solver.pooled) == 2:
        for name in ("m_minus", "m_plus"):
            mean = solver.units.apply(step.values[name] * solver.safe)
            marks += ellipses(solver.units, mean, solver.pooled, "accent")
    return Narration(
        Text("The within-class scatter adds up how each class spreads round its own mean."),
        r"S_W = \sum_k \sum_{$index \in $class_k} ($input:each - $mean_k)($input:each - $mean_k)^T",
        marks=marks,
        matrices={"S_W": step.values["S_W"] * solver.safe * solver.safe[:, None]},
    )


def solve(solver: Fisher, step: Step) -> Narration:
    sentence = Text(
        "Dividing by the scatter turns w away from where the classes are wide. The threshold "
        "is the projected mean of all the points."
    )
    rule = r"w \propto S_W^{-1} ($mean_+ - $mean_-), \quad $bias = -w^T \bar x"
    return _with_criterion(sentence, rule, solver, step)


def _with_criterion(sentence: Text, rule: str, solver: Fisher, step: Step) -> Narration:
    weights = solver.model(step.values).weights
    values = {**solver.criterion(step.values), "w": weights[1:], "b": weights[0]}
    apart = (step.values["m_plus"] - step.values["m_minus"]) * solver.safe
    results = ("{$mean}₊ − {$mean}₋ = {apart}", "w = {w}", "{$bias} = {b}")
    working = ["J = {gap:p}² / {within} = {J}"]
    return Narration(sentence, rule, working, results, values=values | {"apart": apart})


FISHER = LinearClassifier(
    "fisher",
    Text("Fisher's discriminant"),
    Text("Projects onto the line that best parts the class means, for the spread of the classes."),
    FisherParams,
    Fisher,
    {START: start, SCATTER: spread, SOLVE: solve},
    card=FISHER_CARD,
    panels=(PROJECTION,),
    labels={"objective": "J"},
    cast={**AS_DISCRIMINANT, **ON_INPUTS},
    code_roles={"m": "mean"},
    symbols=(
        *("normal", "ratio", "scatter", "input", CLASS_NUMBER),
        symbol("x̄", Text("The mean of all the points.")),
    ),
)
