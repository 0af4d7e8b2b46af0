"""The pocket algorithm (Gallant 1990): run the perceptron, and keep the best weights it finds.

minimise the number of mistakes, which are the points with tₙwᵀφₙ ≤ 0
"""

from collections.abc import Callable

import numpy as np

from lmgui.core.algorithm import START, Measures, Phase, Phases, Variables
from lmgui.core.arrays import Array
from lmgui.core.marks import Layer
from lmgui.core.narration import Narration
from lmgui.core.outcome import Ending, Outcome, converged
from lmgui.core.step import Step
from lmgui.core.symbols import symbol
from lmgui.core.text import Text
from lmgui.core.trace import NO_MISTAKES, Event, changes
from lmgui.methods.perceptron.card import POCKET_CARD
from lmgui.methods.perceptron.symbols import SYMBOLS
from lmgui.methods.shared.linear_classifier import LinearClassifier, LinearParams, LinearSolver
from lmgui.methods.shared.weight_lines import weight_lines

CORRECT = Phase("update", Text("Update"))
COMPARE = Phase("compare", Text("Compare"), ends_iteration=True)
ROAMING = Layer("roaming", "v")


def pocket(
    Φ: Array, t: Array, w: Array, mistakes: Callable[[Array], Array], choose: Callable[[Array], int]
) -> Phases:
    v = w  # the perceptron; w is the pocket
    yield START(w=w, v=v)
    while True:
        n = choose(mistakes(v))
        v = v + t[n] * Φ[n]
        yield CORRECT(n=n, v=v)
        w = v if len(mistakes(v)) < len(mistakes(w)) else w
        yield COMPARE(w=w, v=v)


class Pocket(LinearSolver):
    def algorithm(self) -> Phases:
        w, random = np.zeros(self.Φ.shape[1]), np.random.default_rng(self.p.seed)
        return pocket(self.Φ, self.t, w, self.mistakes, random.choice)

    def measures(self, v: Variables) -> Measures:
        best, roaming = len(self.mistakes(v["w"])), len(self.mistakes(v["v"]))
        return {"objective": best, "mistakes": best, "roaming": roaming}

    def stop(self, phase: Phase, v: Variables) -> Outcome | None:
        """`tol` is the share of the points that may stay wrong."""
        if phase is CORRECT or (best := len(self.mistakes(v["w"]))) > self.p.tol * len(self.t):
            return None
        return converged(Text("The pocket is good enough. Mistakes left: {best}.", best=best))

    def diagnose(self, v: Variables, outcome: Outcome) -> Outcome:
        """Where the classes overlap, the step limit is the usual way to stop."""
        message = Text(
            "Stopped at the step limit, with the best weights so far in the pocket. "
            "Mistakes left: {best}. More steps may find better ones."
        ).filled(best=len(self.mistakes(v["w"])))
        return Outcome(outcome.ending, message) if outcome.ending is Ending.STEP_LIMIT else outcome


OPENING = Text("A perceptron v will roam, and the pocket {$weights} will keep the best v so far.")


def correct(solver: Pocket, step: Step) -> Narration:
    n = step.values["n"]
    return Narration(
        Text(
            "The perceptron v gets point {i} wrong, so it turns towards it. The pocket stays put."
        ),
        r"v \leftarrow v + $target:each $features:each",
        ["v = {before[v]} + {t:p} × {φ} = {v}"],
        marks=solver.boundary(step.values["v"], ROAMING),
        values={"t": solver.t[n], "φ": solver.Φ[n]},
    )


def compare(solver: Pocket, step: Step) -> Narration:
    count, best = step.measures["roaming"], len(solver.mistakes(step.before["w"]))
    swap = Text("v makes fewer mistakes than the pocket ({count} against {best}), so it goes in.")
    keep = Text("v makes no fewer mistakes than the pocket ({count} against {best}), which stays.")
    return Narration(
        swap if count < best else keep,
        r"$weights \leftarrow " + ("v" if count < best else "$weights"),
        results=weight_lines("{$weights} = {w}", w=step.values["w"]),
        marks=solver.boundary(step.values["v"], ROAMING),
        values={"count": count, "best": best},
    )


POCKET = LinearClassifier(
    "pocket",
    Text("Pocket perceptron"),
    Text("Runs the perceptron and keeps its best weights, so the classes may overlap."),
    LinearParams,
    Pocket,
    {START: Narration(OPENING), CORRECT: correct, COMPARE: compare},
    card=POCKET_CARD,
    events=(Event("swap", Text("the pocket changes"), "mistakes", changes), NO_MISTAKES),
    symbols=(
        *SYMBOLS,
        symbol("v", Text("The roaming perceptron's weights, bias first."), "roaming"),
    ),
    labels={"roaming": Text("mistakes of v")},
)
