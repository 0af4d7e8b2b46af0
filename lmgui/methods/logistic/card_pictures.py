"""What the logistic card's lines mean, drawn on the S-curve over targets at 0 and 1."""

from collections.abc import Callable, Sequence

import numpy as np

from lmgui.core.arrays import Array, spread_out
from lmgui.core.figure import Axis, Figure, Plot
from lmgui.core.marks import Captions, Line, Mark, Points, class_points, pairs, segments
from lmgui.core.model_card import Case, Window
from lmgui.core.text import Label, Text
from lmgui.methods.shared.card.marks import legend, rings
from lmgui.numerics.basis import sigmoid

MOST_POINTS = 150
# Marks, given where each sample lies along the curve: at its input, or at its score.
OnCurve = Callable[[Case, Array], list[Mark]]


def example(case: Case) -> int:
    """Unless one is chosen, a point on the curve's shoulder."""
    return case.sample(np.abs(case.scores - 1).argmin())


def costs_of(case: Case) -> Array:
    costs: Array = np.logaddexp(0, -case.data.signs * case.scores)
    return costs


def chance(case: Case, x: Array) -> list[Mark]:
    n = example(case)
    top = pairs(x[n : n + 1], sigmoid(case.scores[n : n + 1]))
    stroke = np.vstack([[x[n], case.data.y[n]], top])
    return [Line(stroke, 1.6, "dashed", ink="accent"), Points(top, size=11, ink="accent")]


def _upright(case: Case, x: Array, feet: Array, name: str, label: Label) -> list[Mark]:
    some = spread_out(len(x), MOST_POINTS)
    lines = segments(pairs(x[some], feet[some]), pairs(x[some], sigmoid(case.scores[some])))
    return [Line(lines, 1.6, ink="accent", opacity=0.7, layer=legend(name, label))]


def own_chances(case: Case, x: Array) -> list[Mark]:
    return _upright(case, x, 1.0 - case.data.y, "own", Text("probability of its own class"))


def errors(case: Case, x: Array) -> list[Mark]:
    return _upright(case, x, case.data.y, "errors", "{$prediction} − {$target}")


def losses(case: Case, x: Array) -> list[Mark]:
    costs = costs_of(case)
    n = case.sample(costs.argmax())
    words = Text("costs {loss:.3g}", loss=costs[n])
    at = pairs(x[n : n + 1], float(case.data.y[n]))
    label = Captions(at, [words], "se" if case.data.y[n] else "ne", bold=True, ink="accent")
    return [*errors(case, x), label]


def variances(case: Case, x: Array) -> list[Mark]:
    some = spread_out(len(x), MOST_POINTS)
    R = sigmoid(case.scores[some]) * sigmoid(-case.scores[some])
    lines = segments(pairs(x[some], 0.0), pairs(x[some], R))
    return [Line(lines, 2, ink="accent", layer=legend("variances", "{$variances}"))]


def on_canvas(marks: OnCurve) -> Callable[[Case, Window], Sequence[Mark]]:
    def draw(case: Case, window: Window) -> Sequence[Mark]:
        if case.scores.ndim > 1:
            return []
        if window.on_s_curve:
            return marks(case, case.data.X[:, 0])
        return [rings(case, [example(case)])] if marks in (chance, variances) else []

    return draw


def inset(case: Case, marks: OnCurve) -> Figure | None:
    a, data = case.scores, case.data
    if not np.isfinite(reach := max(4.0, 1.05 * np.abs(a).max())):
        return None
    along, some = np.linspace(-reach, reach, 301), spread_out(len(a), MOST_POINTS)
    points = class_points(pairs(a[some], data.y[some]), np.array(data.slots)[data.y[some]], 6)
    curve = Line(pairs(along, sigmoid(along)), 2.2, ink="second")
    x = Axis(Text("score {$activation}"), (-reach, reach))
    y = Axis("", (-0.1, 1.1), ticks={0: "0", 0.5: "0.5", 1: "1"})
    return Figure([Plot([curve, *marks(case, a), *points], x, y)])
