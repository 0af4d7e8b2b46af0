"""From the Lagrangian to the dual, and why only some points count (Li Hang 7.1.4, 7.2.2)."""

import numpy as np

from lmgui.core.model_card import Case, Statement, Table
from lmgui.core.text import Label, Text, show
from lmgui.methods.shared.card import symbols as s
from lmgui.methods.svm.card.machine import (
    ALPHA,
    HALF_SQUARE,
    SLACK,
    has_kernel,
    is_soft,
    machine,
    mapped,
    margin,
)

MU = "$slack_lagrange_{$index}"
MOST_ROWS = 6


def lagrangian(case: Case) -> Statement:
    said = [
        Text(
            "Give each point's constraint a multiplier {$lagrange} ≥ 0, which charges for "
            "breaking it. The Lagrangian is minimised over {$normal} and {$svm_bias}, and "
            "maximised over the multipliers."
        )
    ]
    rule = f"$lagrangian = {HALF_SQUARE}\n- {s.SUM}{ALPHA} [{margin(case)} - 1]"
    if is_soft(case):
        said.append(
            Text(
                "Each {$slack} ≥ 0 has a multiplier {$slack_lagrange} too. The last sum vanishes "
                "at a minimum over the slack."
            )
        )
        rule += f"\n+ {s.SUM}($slack_penalty - {ALPHA} - {MU}) {SLACK}"
    svm = machine(case)
    charge = s.tidy(svm.alpha @ (svm.margins - 1), 10 * svm.alpha.sum())
    values = {"length": svm.length, "charge": charge, "L": svm.length**2 / 2 - charge}
    return Statement(said, rule, ["{$lagrangian} = {length}² / 2 − {charge:p} = {L}"], values)


def stationarity(case: Case) -> Statement:
    said = [
        Text(
            "At the minimum its derivatives in {$normal} and {$svm_bias} are zero. So {$normal} "
            "is built from the points themselves, and the two classes' multipliers balance."
        )
    ]
    rule = f"$normal = {s.SUM}{ALPHA} $target:each {mapped(case)}\n{s.SUM}{ALPHA} $target:each = 0"
    if is_soft(case):
        rule += rf", \quad {ALPHA} + {MU} = $slack_penalty"
    svm, X = machine(case), case.data.X
    signed = (svm.alpha * case.data.signs)[svm.support]
    working = ["∑{$lagrange}{$target} = {signed} = {balance}"]
    values = {"signed": s.added(signed), "balance": s.tidy(signed.sum(), 1e3 * svm.alpha.sum())}
    if svm.plane and len(signed):
        first = zip(signed[: s.MOST_TERMS], svm.support, strict=False)
        terms = [f"{show(weight)} × {show(X[n].ravel())}" for weight, n in first]
        values |= {"terms": s.added(terms, count=len(signed)), "w": svm.plane[0]}
        working.insert(0, "{$normal} = {terms} = {w}")
        if X.shape[1:] == (2,):
            said.append(
                Text(
                    "Because they balance, the points may be measured from any origin, "
                    "such as the cross."
                )
            )
    return Statement(said, rule, working, values)


def dual(case: Case) -> Statement:
    sentence = Text(
        "Putting those back leaves the dual: a quadratic programme in {$lagrange} alone, where "
        "points appear only in inner products. Its maximum equals the primal's minimum."
    )
    inner = "$kernel($input:i, $input:j)" if has_kernel(case) else s.dot("{$input:i}", "$input:j")
    box = r" \leq $slack_penalty" * is_soft(case)
    rule = (
        r"\max \, $dual = \sum_i $lagrange_i"
        "\n"
        rf"- \frac{{1}}{{2}} \sum_i \sum_j $lagrange_i $lagrange_j $target:i $target:j \, {inner}"
        "\n"
        rf"\text{{s.t. }} \sum_i $lagrange_i $target:i = 0, \;\; 0 \leq $lagrange_i{box}"
    )
    svm = machine(case)
    half, total = svm.length**2 / 2, svm.alpha.sum()
    primal = half + (svm.C * svm.slack.sum() if is_soft(case) else 0)
    working: list[Label] = ["{$dual} = {total} − {square} / 2 = {D}", "{$primal} = {P}"]
    if not is_soft(case) and svm.margins.min() < 0.99:
        working[1] = Text("{$primal} = {P}, but its constraints do not hold yet")
    values = {"total": total, "square": 2 * half, "D": total - half, "P": primal}
    return Statement(sentence, rule, working, values)


def slackness(case: Case) -> Statement:
    sentence = Text(
        "At the optimum, either a multiplier is 0 or its constraint is tight. So a point beyond "
        "its margin has {$lagrange} = 0, and only the support vectors shape the boundary."
    )
    said, svm = [sentence], machine(case)
    excess, name = svm.margins - 1, "{$functional_margin} − 1"
    rule = f"{ALPHA} ($functional_margin_{{$index}} - 1) = 0"
    if is_soft(case):
        said.append(
            Text(
                "0 < {$lagrange} < {$slack_penalty} puts a point on its margin, and "
                "slack needs {$lagrange} = {$slack_penalty}."
            )
        )
        rule = (
            f"{ALPHA} ($functional_margin_{{$index}} - 1 + {SLACK}) = 0\n"
            f"($slack_penalty - {ALPHA}) {SLACK} = 0"
        )
    said.append(Text("Training stops within its tolerance of that."))
    # Some of each kind: on the margin, at C, and beyond the margin.
    kinds = [(svm.alpha > 0) & (svm.alpha < svm.C), svm.alpha >= svm.C, svm.alpha <= 0]
    ranks = sum(np.cumsum(kind) * kind for kind in kinds)
    shown = np.sort(np.argsort(ranks, kind="stable")[:MOST_ROWS])
    if case.chosen is not None:
        shown = np.union1d(shown, [case.chosen])
    rows = [[case.number(n), svm.alpha[n], s.tidy(excess[n], 10)] for n in shown]
    return Statement(said, rule, table=Table(["{$index}", "{$lagrange}", name], rows, len(excess)))
