"""What each sub-step of SMO says."""

import math

import numpy as np

from lmgui.core.algorithm import START, UPDATE, Variables
from lmgui.core.narration import Narration
from lmgui.core.step import Script, Step
from lmgui.core.text import Label, Text
from lmgui.methods.svm.algorithm import CLIP, PICK, SOLVE
from lmgui.methods.svm.leaps import LEAP
from lmgui.methods.svm.pair_rule import add, room
from lmgui.methods.svm.second_order_rule import SecondOrder
from lmgui.methods.svm.solver import Svm
from lmgui.methods.svm.textbook_rules import CENTRE

_ETA = r"\eta = $kernel_{ii} + $kernel_{jj} - 2$kernel_{ij}"
_STEP = r"\Delta = $target:j (E_i - E_j)\,/\,\eta"
_STEP_WORKED = "Δ = {y_j} × ({E_i} − {E_j:p}) / {η} = {step}"
_ENDS = {  # by whether the two points are of one class: with a box, then without
    False: (
        r"L = \max(0,\ \alpha_j - \alpha_i)" "\n" r"H = \min(C,\ C + \alpha_j - \alpha_i)",
        ("L = max(0, {α_j} − {α_i}) = {L}", "H = min({C}, {C} + {α_j} − {α_i}) = {H}"),
        r"L = \max(0,\ \alpha_j - \alpha_i),\quad H = \infty",
        ("L = max(0, {α_j} − {α_i}) = {L}",),
    ),
    True: (
        r"L = \max(0,\ \alpha_i + \alpha_j - C)" "\n" r"H = \min(C,\ \alpha_i + \alpha_j)",
        ("L = max(0, {α_i} + {α_j} − {C}) = {L}", "H = min({C}, {α_i} + {α_j}) = {H}"),
        r"L = 0,\quad H = \alpha_i + \alpha_j",
        ("H = {α_i} + {α_j} = {H}",),
    ),
}
_BIASES = "\n".join(
    rf"b_{k} = b - E_{n} - $target:i $kernel_{{{ki}}} \Delta\alpha_i"
    rf" - $target:j $kernel_{{{kj}}} \Delta\alpha_j"
    for k, n, ki, kj in ((1, "i", "ii", "ij"), (2, "j", "ij", "jj"))
)
_BIASES_WORKED = (
    "b₁ = {old_b} − {E_i:p} − {y_i:p} × {K_ii:p} × {Δ_i:p} − {y_j:p} × {K_ij:p} × {Δ_j:p} = {b_1}",
    "b₂ = {old_b} − {E_j:p} − {y_i:p} × {K_ij:p} × {Δ_i:p} − {y_j:p} × {K_jj:p} × {Δ_j:p} = {b_2}",
)
_CHANGES = ("α{i:sub}: {α_i} → {new_i}\t{standing_i}", "α{j:sub}: {α_j} → {new_j}\t{standing_j}")


def _start(svm: Svm, step: Step) -> Narration:
    if step.measures["support"]:
        return Narration(Text("The multipliers start where the last run left them."))
    if svm.training.origin.any():
        sentence = Text(
            "Every α starts at 0. The points are so far from the origin that {$kernel} and b are "
            "worked out from {origin}, which changes no α and loses no digits."
        )
        return Narration(sentence, values={"origin": svm.training.origin})
    return Narration(
        Text(
            "Every α starts at 0, so there is no boundary yet. SMO will raise the dual "
            "by changing two multipliers at a time."
        ),
        r"\max_\alpha\ \sum \alpha_i - \frac{1}{2} \sum\sum \alpha_i \alpha_j"
        r" $target:i $target:j $kernel_{ij}"
        "\n"
        r"\sum \alpha_i $target:i = 0,\quad 0 \leq \alpha_i"
        + r" \leq C"
        * (svm.p.margin == "soft"),
    )


def _pick(svm: Svm, step: Step) -> Narration:
    v = step.values
    if v["iteration"] <= len(svm.p.given_pairs):
        sentence = Text(
            "Points {i} and {j} are the next of the given pairs. A point's error E is its score "
            "minus its target."
        )
    elif svm.p.pairs == "platt":
        sentence = Text(
            "Point {i} breaks its KKT condition most, of those that can move, free ones first. "
            "Of its possible partners, point {j} differs most in its error E."
        )
    elif svm.p.pairs == "simplified":
        sentence = Text(
            "Point {i} is the next in the list that breaks its KKT condition and can move. "
            "Point {j} is drawn at random from its possible partners. E is each one's error."
        )
    elif isinstance(svm.rule, SecondOrder) and svm.rule.is_shrunken:
        sentence = Text(
            "Only a working set of the points is searched. In it, point {i} has the lowest error "
            "E of those whose α{$target} can rise, and point {j} promises the largest gain with it."
        )
    else:
        sentence = Text(
            "Point {i} has the lowest error E of those whose α{$target} can rise, and point {j} "
            "promises the largest gain with it."
        )
    return Narration(
        sentence,
        r"E_i = $svm_score($input:i) - $target:i",
        ("E{i:sub} = {f_i} − {y_i:p} = {E_i}", "E{j:sub} = {f_j} − {y_j:p} = {E_j}"),
        values={"f_i": _score(v["y_i"], v["E_i"]), "f_j": _score(v["y_j"], v["E_j"])},
    )


def _score(y: float, E: float) -> float | str:
    """Near a margin it gets more digits, or the working would read 1 − 1 = 3e−06."""
    if not 1e-13 < abs(E) < 1e-3:
        return y + E
    return f"{y + E:.{1 - math.floor(math.log10(abs(E)))}f}".rstrip("0").replace("-", "−")


def _solve(svm: Svm, step: Step) -> Narration:
    v = step.values
    if v["η"] <= 0:
        sentence = Text(
            "The kernel cannot tell points {i} and {j} apart, so η is 0. Along their line the "
            "dual is straight, and has no top."
        )
        return Narration(sentence, _ETA + " = 0")
    return Narration(
        Text(
            "Only α{i:sub} and α{j:sub} may move, along the line that keeps ∑α{$target} = 0. On it "
            "the dual is a parabola of curvature η. Adding Δ to α{j:sub} would reach its top."
        ),
        _ETA + "\n" + _STEP,
        ("η = {K_ii} + {K_jj} − 2 × {K_ij:p} = {η}", _STEP_WORKED),
        (Text("α{j:sub} + Δ = {top}\tunclipped"),),
        values={"top": v["α_j"] + v["step"]},
    )


def _clip(svm: Svm, step: Step) -> Narration:
    v, C = step.values, svm.p.bound
    if not v["Δ_j"]:
        sentence = _why_stuck(v, C)
    elif v["Δ_j"] == v["step"]:
        sentence = Text(
            "Both multipliers stay in the box while α{j:sub} is between L and H. "
            "The top, {top}, is in that range, so there is nothing to clip."
        )
    else:
        sentence = Text(
            "Both multipliers stay in the box only while α{j:sub} is between L and H. "
            "The dual would go on rising past {end}, so α{j:sub} is clipped there."
        )
    boxed_rule, boxed, open_rule, opened = _ENDS[v["y_i"] == v["y_j"]]
    rule, working = (open_rule, opened) if math.isinf(C) else (boxed_rule, boxed)
    values = {"top": v["α_j"] + v["step"], "end": "H" if v["step"] > 0 else "L"}
    return Narration(sentence, rule, working, _CHANGES, values=values | _changes(v, C))


def _update(svm: Svm, step: Step) -> Narration:
    v, C = step.values, svm.p.bound
    if not svm.is_watched:  # it kept no sub-steps
        return Narration(Text("Two multipliers have moved."))
    values = _changes(v, C) | {"old_b": step.before["b"], "gap": abs(v["E_i"] - v["E_j"])}
    if not v["Δ_j"]:
        return Narration(_why_stuck(v, C), results=(*_CHANGES, "b = {b}"), values=values)
    if svm.p.pairs != "second-order":
        sentence, source = _bias_of_pair(0 < v["new_i"] < C, 0 < v["new_j"] < C)
        results = (*_CHANGES, "b = {b}\t" + source)
        return Narration(sentence, _BIASES, _BIASES_WORKED, results, values=values)
    if v["Δ_j"] == v["step"]:
        sentence = Text(
            "The errors E of points {i} and {j} differed by {gap}. The best move for the pair "
            "stays inside the box, and makes them equal."
        )
    else:
        sentence = Text(
            "The errors E of points {i} and {j} differed by {gap}. The best move for the pair "
            "would leave the box, so it stops at the edge."
        )
    rule = _STEP + "\n" + r"\alpha_j \leftarrow \mathrm{clip}(\alpha_j + \Delta,\ L,\ H)"
    working = (_STEP_WORKED,) if v["η"] > 0 else ()
    return Narration(sentence, rule, working, (*_CHANGES, _mean_bias(step, C)), values=values)


def _bias_of_pair(is_free_i: bool, is_free_j: bool) -> tuple[Text, str]:
    if is_free_i:
        return Text(
            "The pair has moved. α{i:sub} is free, so point {i} must lie on its margin, and the "
            "bias b₁ puts it there."
        ), "b₁"
    if is_free_j:
        return Text(
            "The pair has moved. Only α{j:sub} is free, so point {j} must lie on its margin, and "
            "the bias b₂ puts it there."
        ), "b₂"
    return Text(
        "The pair has moved, and neither multiplier is free. Any bias between b₁ and b₂ meets "
        "both points' KKT conditions, so b is their mean."
    ), "(b₁ + b₂)/2"


def _why_stuck(v: Variables, C: float) -> Text:
    if v["L"] >= v["H"]:
        return Text(
            "Points {i} and {j} cannot move: L = H = {H}. The line that keeps ∑α{$target} = 0 "
            "touches the box only at a corner."
        )
    step_i = -v["y_i"] * v["y_j"] * v["step"]
    if not v["step"] or min(room(v["α_i"], step_i, C), room(v["α_j"], v["step"], C)) > 0:
        return Text(
            "Points {i} and {j} cannot move: their errors are equal, so no move of this pair "
            "raises the dual."
        )
    return Text(
        "Points {i} and {j} cannot move: the dual rises only out of the box, and α{j:sub} is "
        "already at that end of the range from L = {L} to H = {H}."
    )


def _changes(v: Variables, C: float) -> dict[str, object]:
    values: dict[str, object] = {"C": C}
    for n in "ij":
        new = values[f"new_{n}"] = add(v[f"α_{n}"], v[f"Δ_{n}"], C)
        standing = Text("at 0") if new <= 0 else Text("at C") if new >= C else Text("free")
        values[f"standing_{n}"] = standing
    return values


def _mean_bias(step: Step, C: float) -> Label:
    alpha = step.model.report()["alpha"]
    if count := np.count_nonzero((alpha > 0) & (alpha < C)):
        return Text("b = {b}\tmean over {count} free", count=count)
    return Text("b = {b}\tleast KKT violation")


def _leap(svm: Svm, step: Step) -> Narration:
    v = step.values
    if v["δ"] < v["best"]:
        sentence = Text(
            "A leap is a short cut for long runs, and not part of SMO. {count} free multipliers "
            "move at once towards equal errors E, until α{i:sub} meets the edge of the box."
        )
    else:
        sentence = Text(
            "A leap is a short cut for long runs, and not part of SMO. {count} free multipliers "
            "move at once towards equal errors E, for as long as the dual rises."
        )
    now = step.model.report()["alpha"][v["n"]]
    errors = (step.model.training_scores(svm.data) - svm.data.signs)[v["F"]]
    return Narration(
        sentence,
        r"\sum\nolimits_j $kernel_{ij} $target:j \Delta\alpha_j + \Delta b = -E_i"
        "\n"
        r"\sum\nolimits_j $target:j \Delta\alpha_j = 0",
        results=(
            Text("spread of E: {spread} → {after}"),
            "α{i:sub}: {α_n} → {now}",
            _mean_bias(step, svm.p.bound),
        ),
        values={"count": len(errors), "after": np.ptp(errors), "now": now},
    )


def _centre(svm: Svm, step: Step) -> Narration:
    return Narration(
        Text(
            "No pair can raise the dual, but the last b breaks a KKT condition. They all hold "
            "for any b from {least} to {most}, so b goes to the middle."
        ),
        working=("b = ({least} + {most:p}) / 2 = {b}",),
    )


SCRIPT: Script = {
    START: _start,
    PICK: _pick,
    SOLVE: _solve,
    CLIP: _clip,
    UPDATE: _update,
    LEAP: _leap,
    CENTRE: _centre,
}
