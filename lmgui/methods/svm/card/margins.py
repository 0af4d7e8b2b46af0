"""From the margin to the primal problem, and from slack to the hinge loss (Li Hang 7.1, 7.2)."""

import math

import numpy as np

from lmgui.core.arrays import spread_out
from lmgui.core.figure import Axis, Figure, Plot
from lmgui.core.marks import Line, Rule, class_points, pairs
from lmgui.core.model_card import Case, Statement
from lmgui.core.notation import spell
from lmgui.core.text import Label, Text
from lmgui.methods.shared.card import symbols as s
from lmgui.methods.svm.card.machine import (
    EXPANSION,
    HALF_SQUARE,
    SLACK,
    is_soft,
    machine,
    margin,
    score,
)

HINGE = r"\max(0, \, 1 - $target:each $svm_score($input:each))"
MOST_PLOTTED = 200


def model(case: Case) -> Statement:
    said = [s.about_the_sign(case)]
    rule = f"$svm_score($input) = {score(case, '$input')}"
    if plane := machine(case).plane:
        said += [Text("An image counts as one long vector of its pixels.")] * case.data.is_images
        working = ["{$normal} = {w}", "{$svm_bias} = {b}"]
        return Statement(said, rule, working, {"w": plane[0], "b": plane[1]})
    said.append(
        Text(
            "The hyperplane lies in the space of the features {$feature_map}({$input}), "
            "which only the kernel reaches."
        )
    )
    rule += f"\n= {EXPANSION}"
    return Statement(said, rule, ["{$svm_bias} = {b}"], {"b": case.model.report()["b"]})


def _hard_problem(case: Case, said: list[Label]) -> Statement:
    svm = machine(case)
    rule = rf"\min \, $primal = {HALF_SQUARE}" "\n" rf"\text{{s.t. }} {margin(case)} \geq 1"
    working: list[Label] = [
        "{$primal} = {length}² / 2 = {P}",
        Text("Smallest functional margin: {least}"),
    ]
    values = {"length": svm.length, "P": svm.length**2 / 2, "least": svm.margins.min()}
    return Statement(said, rule, working, values)


def _soft_problem(case: Case, said: list[Label]) -> Statement:
    rule = (
        rf"\min \, $primal = {HALF_SQUARE} + $slack_penalty {s.SUM}{SLACK}"
        "\n"
        rf"\text{{s.t. }} {margin(case)} \geq 1 - {SLACK}, \;\; {SLACK} \geq 0"
    )
    svm = machine(case)
    terms, total = svm.slack[svm.slack > 0], svm.slack.sum()
    values = {"length": svm.length, "C": svm.C, "terms": s.added(terms), "slack": total}
    is_sum = np.count_nonzero(svm.slack) > 1
    working = ["∑{$slack} = {terms} = {slack}" if is_sum else "∑{$slack} = {slack}"]
    if math.isfinite(svm.C):
        working.append("{$primal} = {length}² / 2 + {C} × {slack} = {P}")
        values["P"] = svm.length**2 / 2 + svm.C * total
    return Statement(said, rule, working, values)


def objective(case: Case) -> Statement:
    if not is_soft(case):
        sentence = Text("Training finds the widest band that has every point on its own side.")
        return _hard_problem(case, [sentence])
    sentence = Text(
        "Training trades a wide band against the slack {$slack} of the points that fall "
        "short of their margin, at a price of {$slack_penalty} a unit."
    )
    return _soft_problem(case, [sentence])


def example(case: Case) -> int:
    """Unless one is chosen, the point with the smallest margin."""
    return case.sample(machine(case).margins.argmin())


def margins(case: Case) -> Statement:
    sentence = Text(
        "A point's functional margin is its score, made positive on its own side. Divided by "
        "‖{$normal}‖ it is the geometric margin: the signed distance from the hyperplane."
    )
    rule = (
        f"$functional_margin_{{$index}} = {margin(case)}\n"
        r"$margin_{$index} = $functional_margin_{$index} / \|$normal\|"
    )
    svm, n = machine(case), example(case)
    values = {"i": case.number(n), "y": case.data.signs[n], "f": case.scores[n]}
    values |= {"functional": svm.margins[n], "length": svm.length}
    working = ["{$functional_margin}{i:sub} = {y} × {f:p} = {functional}"]
    if not svm.length:
        return Statement([sentence, s.NO_HYPERPLANE], rule, working, values)
    working.append("{$margin}{i:sub} = {functional} / {length} = {geometric}")
    return Statement(sentence, rule, working, {**values, "geometric": svm.margins[n] / svm.length})


def rescale(case: Case) -> Statement:
    said = [
        Text(
            "Multiplying {$normal} and {$svm_bias} by {$factor} moves the lines where the score "
            "is ±1, but not the boundary, and changes no distance. So we are free to choose the "
            "scale at which the nearest point has a functional margin of 1."
        )
    ]
    rule = (
        r"($normal, $svm_bias) \to ($factor \, $normal, $factor \, $svm_bias)"
        "\n"
        r"\min_{$index} $functional_margin_{$index} = 1"
    )
    svm, c = machine(case), case.options.factor
    if not svm.length:
        return Statement([*said, s.NO_HYPERPLANE], rule)
    n = svm.margins.argmin()
    least = svm.margins[n]
    values = {"i": case.number(n), "c": c, "least": least, "scaled": c * least}
    values |= {"length": svm.length, "geometric": least / svm.length}
    working: list[Label] = [
        "{$functional_margin}{i:sub} = {c} × {least:p} = {scaled}",
        "{$margin}{i:sub} = {scaled} / ({c} × {length}) = {geometric}",
    ]
    if least > 0:
        working.append(Text("The nearest is at 1 when {$factor} = {needed}", needed=1 / least))
    else:
        said.append(
            Text("Here point {i} is not on its own side, so no scale can do that: it needs slack.")
        )
    return Statement(said, rule, working, values)


def primal(case: Case) -> Statement:
    said: list[Label] = [
        Text(
            "At that scale the margin is 1/‖{$normal}‖, so the widest band has the shortest "
            "{$normal}. This is a quadratic programme: a convex quadratic, under linear "
            "constraints."
        )
    ]
    if machine(case).margins.min() < 0.99:
        said.append(Text("The present weights do not meet these constraints."))
    hard = _hard_problem(case, said)
    if not (length := machine(case).length):
        return hard
    working = [*hard.working, "2/‖{$normal}‖ = 2 / {length} = {width}"]
    return Statement(said, hard.rule, working, {**hard.values, "width": 2 / length})


def slack(case: Case) -> Statement:
    said: list[Label] = [
        Text(
            "If the classes overlap, no hyperplane meets every constraint. A soft margin lets "
            "each point fall short by a slack {$slack}, and charges {$slack_penalty} for each unit."
        )
    ]
    if not is_soft(case):
        said.append(Text("This margin is hard, as if {$slack_penalty} were infinite."))
    return _soft_problem(case, said)


def _hinge_inset(case: Case) -> Figure | None:
    all_margins = machine(case).margins
    some = spread_out(len(all_margins), MOST_PLOTTED)
    low, high = min(all_margins.min(), -1) - 0.2, max(all_margins.max(), 2) + 0.2
    if not np.isfinite(high - low):
        return None
    places = pairs(all_margins[some], np.maximum(1 - all_margins[some], 0))
    marks = [
        Rule(x=1, ink="muted"),
        Line(pairs([low, 1, high], [1 - low, 0, 0]), 2, ink="accent"),
        *class_points(places, np.array(case.data.slots)[case.data.y[some]], 7),
    ]
    x = Axis(Text("functional margin"), (low, high))
    y = Axis(spell("slack"), (-0.1 * (1 - low), 1 - low))
    return Figure([Plot(marks, x, y)])


def hinge(case: Case) -> Statement:
    sentence = Text(
        "The least slack that a point can have is its hinge loss. Putting that in removes the "
        "constraints: the soft margin is the hinge loss plus a penalty, with {$penalty} = "
        "1/(2{$slack_penalty})."
    )
    rule = f"{SLACK} = {HINGE}\n" rf"\min \, {s.SUM}{SLACK} + $penalty \|$normal\|^2"
    svm, n = machine(case), example(case)
    values = {"i": case.number(n), "margin": svm.margins[n], "slack": svm.slack[n]}
    working = ["{$slack}{i:sub} = max(0, 1 − {margin:p}) = {slack}"]
    if math.isfinite(svm.C):
        working.append("{$penalty} = 1 / (2 × {C}) = {lam}")
    values |= {"C": svm.C, "lam": 0.5 / svm.C}
    return Statement(sentence, rule, working, values, inset=_hinge_inset(case))


def hinge_objective(case: Case) -> Statement:
    sentence = Text(
        "Training minimises the hinge loss of the points that fall short of their margin, plus a "
        "penalty that favours a wide band."
    )
    rule = f"$objective = {s.SUM}{HINGE}\n" r"+ $penalty \|$normal\|^2"
    svm, λ = machine(case), case.params.lam
    values = {"slack": svm.slack.sum(), "lam": λ, "length": svm.length}
    working = ["{$objective} = {slack} + {lam} × {length}² = {E}"]
    return Statement(sentence, rule, working, {**values, "E": svm.slack.sum() + λ * svm.length**2})


def subgradient(case: Case) -> Statement:
    sentence = Text(
        "The hinge has a slope only where the functional margin is below 1. Those points pull on "
        "the hyperplane, the penalty shrinks {$normal}, and descent steps against the sum."
    )
    short = r"\sum_{$functional_margin_{$index} < 1} $target:each"
    rule = (
        rf"\nabla_{{$normal}} $objective = 2 $penalty $normal - {short} $input:each"
        "\n"
        rf"\partial $objective / \partial $svm_bias = -{short}"
    )
    svm = machine(case)
    assert svm.plane is not None
    pulls = case.data.signs * (svm.margins < 1)
    w, λ, pull = svm.plane[0], case.params.lam, pulls @ case.data.X
    values = {"lam": λ, "w": w, "pull": pull, "slope": 2 * λ * w - pull, "on_bias": -pulls.sum()}
    working = [
        "∇{$objective} = 2 × {lam} × {w} − {pull} = {slope}",
        "∂{$objective}/∂{$svm_bias} = {on_bias}",
    ]
    return Statement(sentence, rule, working, values)
