"""What the lines of the SVM's card mean, on the canvas."""

import numpy as np

from lmgui.core.marks import Arrow, Captions, Line, Mark, Points, pairs
from lmgui.core.model_card import Case, Window
from lmgui.core.text import Text, fill
from lmgui.methods.shared.card import marks as m
from lmgui.methods.svm.card.machine import largest, machine
from lmgui.methods.svm.card.margins import example
from lmgui.models.linear import on_canvas
from lmgui.models.margin_marks import slack_marks
from lmgui.numerics.rounding import round_step

MOST_ARROWS, MOST_LABELS = 40, 12
ROOM = 0.3  # of the view's shorter side: how far the arrows may go from where they start


def margins(case: Case, window: Window) -> list[Mark]:
    svm, n = machine(case), example(case)
    if not (plane := m.drawable(svm.plane)):
        return [m.rings(case, [n])]
    x = case.data.X[n]
    foot, marks = m.perpendicular(plane, x, window)
    values = {"i": case.number(n), "value": svm.margins[n] / svm.length}
    label = m.caption((x + foot) / 2, "{$margin}{i:sub} = {value}", "e", **values)
    return [*marks, m.rings(case, [n]), label]


def rescaled(case: Case, window: Window) -> list[Mark]:
    svm, c = machine(case), case.options.factor
    layer = m.legend("rescaled", "{$factor}·{$svm_score}({$input}) = ±1")
    marks: list[Mark] = [m.rings(case, [int(svm.margins.argmin())])]
    if case.data.X.shape[1] == 1:
        x = np.linspace(window.box[0], window.box[1], 200)
        layer = m.legend("rescaled", "{$factor}·{$svm_score}({$input})")
        curve = pairs(x, c * case.model.scores(x[:, None]))
        marks.append(Line(curve, 2, ink="accent", layer=layer))
    elif plane := m.drawable(svm.plane):
        ends = m.strokes([m.across(plane, level / c, window) for level in (-1, 1)])
        marks.append(Line(ends, 2.2, "dashed", ink="accent", layer=layer))
    return marks


def band(case: Case, window: Window) -> list[Mark]:
    plane = m.drawable(machine(case).plane)
    return [m.band(plane, 1, window, m.legend("band", "2/‖{$normal}‖"))] if plane else []


def slack(case: Case, window: Window) -> list[Mark]:
    svm, layer = machine(case), m.legend("slack", Text("slack ξ"))
    if not svm.slack.any():
        return []
    strokes = slack_marks(case.data, case.scores, svm.plane, layer)
    return strokes or [m.rings(case, np.flatnonzero(svm.margins < 0.99), layer)]


def multipliers(case: Case, window: Window) -> list[Mark]:
    """The support vectors' multipliers, or the largest of them."""
    svm, template = machine(case), "{$lagrange}{i:sub} = {α:.3g}"
    shown = largest(svm, MOST_LABELS)
    labels = [fill(template, {"i": case.number(n), "α": svm.alpha[n]}) for n in shown]
    return [Captions(on_canvas(case.data.X[shown]), labels, "sw", 11, bold=True, ink="accent")]


def tip_to_tail(case: Case, window: Window) -> list[Mark]:
    """Σαy = 0, so any origin gives the same sum. From their own middle, the arrows are short."""
    svm, data = machine(case), case.data
    if not m.drawable(svm.plane) or not len(support := svm.support):
        return multipliers(case, window)
    alpha, X = svm.alpha[support], data.X[support]
    origin = alpha @ X / alpha.sum()
    order = np.argsort(-data.signs[support], kind="stable")
    steps = ((alpha * data.signs[support])[:, None] * (X - origin))[order]
    path = np.vstack([np.zeros(2), steps.cumsum(axis=0)])
    fit = ROOM * np.ptp(np.reshape(window.box, (2, 2)), axis=1).min() / np.abs(path).max()
    if not 0 < fit < np.inf:
        return []
    scale = 1.0 if 0.8 <= fit <= 2 else round_step(fit)
    path = origin + scale * path
    layer = m.legend("arrows", Text("arrows drawn × {scale}", scale=scale))
    marks: list[Mark] = [
        Arrow(path[[0, -1]], fill("{$normal}", {}), 6, ink="accent", opacity=0.55),
        Points(origin[None], "cross", 12, layer=layer if scale != 1 else None),
    ]
    if len(support) > MOST_ARROWS:
        return [*marks, Line(path, 1.4, ink="second")]
    for k, n in enumerate(support[order]):
        slot, ends = data.slots[data.y[n]], path[k : k + 2]
        marks.append(Line(np.array([origin, data.X[n]]), 1, "dotted", ink=slot, key=str(n)))
        marks.append(Arrow(ends, "", 2.4, ink=slot, key=str(n)))
        if len(support) <= 5:
            term = fill("{$lagrange}{i:sub}{$target:i}{$input:i}", {"i": case.number(n)})
            marks.append(Captions(ends.mean(axis=0)[None], [term], "e", ink=slot, key=str(n)))
    return marks
