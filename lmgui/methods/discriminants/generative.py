"""The generative Gaussian classifier (Bishop 4.2.2): model each class, then apply Bayes' theorem.

minimise E = −Σ ln {πₖ N(xₙ | μₖ, Σₖ)},   where k is the class of point n
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lmgui.core.algorithm import START, Measures, Phase, Phases, Solver, Variables
from lmgui.core.arrays import Array
from lmgui.core.common_params import OnPoints
from lmgui.core.dataset import Dataset
from lmgui.core.narration import Narration
from lmgui.core.notation import AS_DISCRIMINANT, ON_INPUTS
from lmgui.core.outcome import Outcome, converged
from lmgui.core.params import choice
from lmgui.core.scaling import Scaling
from lmgui.core.step import Step
from lmgui.core.symbols import CLASS_NUMBER, GAUSSIAN, OTHER_CLASS, PROBABILITY
from lmgui.core.text import Text
from lmgui.methods.discriminants.generative_card import GENERATIVE_CARD
from lmgui.methods.shared.linear_classifier import LinearClassifier
from lmgui.methods.shared.multiclass import NativeClasses
from lmgui.models.gaussian import JITTER, GaussianModel, mean_marks, regularised
from lmgui.numerics.conditioning import safe_units
from lmgui.numerics.short_calls import row_products
from lmgui.panels.lift import LIFT

PRIORS = Phase("priors", Text("Priors"))
MEANS = Phase("means", Text("Means"))
SPREAD = Phase("covariance", Text("Spread"), ends_iteration=True)

FITTED = Text("Solved in closed form: these Gaussians make the data likeliest.")
REGULARISED = Text(
    "Solved in closed form. A covariance was singular, because some points have no spread in "
    "one direction, so it was regularised by adding {jitter} of each input's variance.",
    jitter=JITTER,
)


@dataclass(frozen=True, kw_only=True)
class Covariance:
    covariance: str = choice(
        Text("Covariance"),
        Text("One shape for all classes, one for each, or one for each with no tilt."),
        "shared",
        {"shared": Text("Shared"), "separate": Text("Separate"), "diagonal": Text("Diagonal")},
    )


@dataclass(frozen=True, kw_only=True)
class GenerativeParams(OnPoints, NativeClasses, Covariance):
    pass


def generative(X: Array, classes: list[Array], tie: Callable[[Array, Array], Array]) -> Phases:
    yield START(Σ=covariance(X)[None])  # one Gaussian for all
    π = np.array([len(X_k) / len(X) for X_k in classes])
    yield PRIORS(π=π)
    μ = np.array([X_k.mean(axis=0) for X_k in classes])
    yield MEANS(μ=μ)
    Σ = np.array([covariance(X_k) for X_k in classes])
    Σ = tie(Σ, π)  # shared: Σₖ πₖΣₖ; diagonal: the variances alone
    yield SPREAD(π=π, μ=μ, Σ=Σ)


def covariance(points: Array) -> Array:
    """By maximum likelihood: divided by N."""
    return row_products((points - points.mean(axis=0)).T) / len(points)


TIES: dict[str, Callable[[Array, Array], Array]] = {
    "separate": lambda Σ, π: Σ,
    "shared": lambda Σ, π: np.tensordot(π, Σ, 1)[None],
    "diagonal": lambda Σ, π: Σ * np.eye(Σ.shape[-1]),
}


class Generative(Solver):
    def __init__(self, data: Dataset, p: GenerativeParams) -> None:
        self.data, self.p = data, p
        self.units, self.safe = Scaling.of(data.X), safe_units(data.X)

    def algorithm(self) -> Phases:
        X = self.data.X / self.safe
        classes = [X[self.data.y == k] for k in range(len(self.data.classes))]
        return generative(X, classes, TIES[self.p.covariance])

    def model(self, v: Variables) -> GaussianModel:
        count = len(self.data.classes)
        priors, means = np.full(count, 1 / count), np.zeros((count, len(self.safe)))
        if v["iteration"]:
            priors, means = v["π"], self.units.apply(v["μ"] * self.safe)
        return GaussianModel(self.units, priors, means, self._standardised(v["Σ"])[0])

    def measures(self, v: Variables) -> Measures:
        data, model = self.data, self.model(v)
        objective = -float(model.log_joint(data.X)[np.arange(len(data)), data.y].sum())
        return {"objective": objective, "mistakes": model.count_mistakes(data)}

    def ending(self, v: Variables) -> Outcome:
        return converged(REGULARISED if self._standardised(v["Σ"])[1] else FITTED)

    def _standardised(self, Σ: Array) -> tuple[Array, bool]:
        spread = self.units.spread / self.safe
        return regularised(Σ / spread / spread[:, None])


def start(solver: Generative, step: Step) -> Narration:
    return Narration(
        Text("Before the labels are read, all classes share one Gaussian, and none is likelier."),
        r"p($class_k \mid x) \propto \pi_k\, \mathcal{N}(x \mid \mu_k, \Sigma_k)",
        results=["−ln p = {objective}"],
    )


def priors(solver: Generative, step: Step) -> Narration:
    data = solver.data
    return Narration(
        Text("A class's prior is its share of the points: {name} has {members} of {count}."),
        r"\pi_k = $count_k / $count",
        ["π₁ = {members} / {count} = {π[0]}"],
        ["π = {π}"],
        values={"name": data.classes[0], "members": np.sum(data.y == 0), "count": len(data)},
    )


def means(solver: Generative, step: Step) -> Narration:
    μ, first = step.values["μ"] * solver.safe, solver.data.X[solver.data.y == 0]
    return Narration(
        Text("The likeliest centre for a class's Gaussian is the mean of its own points."),
        r"\mu_k = \frac{1}{$count_k} \sum_{$index \in $class_k} $input:each",
        ["μ₁ = {total} / {members} = {μ[0]}"],
        ["μ₂ = {μ[1]}"],
        [mean_marks(μ, "accent")] if μ.shape[1] <= 2 else [],
        {"μ": μ, "total": first.sum(axis=0), "members": len(first)},
    )


def spread(solver: Generative, step: Step) -> Narration:
    outer = r"\sum_{$index \in $class_k} ($input:each - \mu_k)($input:each - \mu_k)^T"
    rule = r"\Sigma_k = \frac{1}{$count_k} " + outer
    sentence = Text(
        "Each class gets the covariance of its own points. Where these differ, boundaries curve."
    )
    if solver.p.covariance == "shared":
        rule = r"\Sigma = \frac{1}{$count} \sum_k " + outer
        sentence = Text(
            "The classes pool their scatter into one covariance. The quadratic terms of their "
            "densities then cancel, so boundaries are straight."
        )
    elif solver.p.covariance == "diagonal":
        rule = r"\Sigma_k = \mathrm{diag}\, \frac{1}{$count_k} " + outer
        sentence = Text(
            "Naive Bayes takes the inputs to be independent within a class, so each ellipse "
            "lies along the axes."
        )
    Σ = step.model.report()["covariances"]
    matrices = {"Σ": Σ[0]} if solver.p.covariance == "shared" else {"Σ₁": Σ[0], "Σ₂": Σ[1]}
    results = ["−ln p = {objective}"]
    return Narration(sentence, rule, results=results, matrices=matrices)


GENERATIVE = LinearClassifier(
    "generative",
    Text("Gaussian generative"),
    Text("Fits a Gaussian to each class, and classifies by Bayes' theorem."),
    GenerativeParams,
    Generative,
    {START: start, PRIORS: priors, MEANS: means, SPREAD: spread},
    card=GENERATIVE_CARD,
    panels=(LIFT,),
    labels={"objective": "−ln p"},
    cast={**AS_DISCRIMINANT, **ON_INPUTS, "function": "discriminant"},
    symbols=(
        *("input", "prior", "centre", "covariance"),
        *(CLASS_NUMBER, OTHER_CLASS, GAUSSIAN, PROBABILITY),
    ),
)
