"""The lift of one input: to the parabola (x, x²), or to the score itself."""

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.figure import Axis, Figure, Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import Box, Line, Mark, Points, Rule, pairs, segments
from lmgui.core.model import BOUNDARY, MARGINS
from lmgui.core.text import Label, Text
from lmgui.panels.lift.scene import (
    Quadratic,
    Stage,
    has_margins,
    sample_marks,
    score_reach,
    shown_samples,
)

CURVE_POINTS = 241
MOST_STEMS = 80


def parabola(frame: Frame, stage: Stage, score: Quadratic, rise: float, box: Box | None) -> Figure:
    """A quadratic score is a straight line in (x, x²): exactly the one drawn."""
    middle, reach = float(stage.middle[0]), float(stage.reach[0])
    vertex = 0.0 if stage.is_near_origin else middle
    grid, span = _grid(stage, box)
    xs = middle + reach * grid
    heights = (xs - vertex) ** 2
    top = max((end - vertex) * (end - vertex) for end in span) or 1.0

    # With z = (x − vertex)², the score is A·z/reach² + slope·u + constant.
    A, shift = float(score.A[0, 0]), (middle - vertex) / reach
    slope, constant = float(score.w[0]) - 2 * A * shift, score.b - A * shift**2

    def line(level: float) -> Array:
        if A:
            return pairs(xs, rise * reach * reach * (level - constant - slope * grid) / A)
        crossing = middle + reach * (level - constant) / slope
        return pairs([crossing, crossing], [-top, 2 * top])

    marks: list[Mark] = [Line(pairs(xs, rise * heights), 1.3, ink="muted")]
    if A or slope:
        if has_margins(frame):
            marks += [Line(line(level), 1.0, "dashed", layer=MARGINS) for level in (-1, 1)]
        marks.append(Line(line(0), 2.4, layer=BOUNDARY))
    roots = np.roots([A, score.w[0], score.b])
    cuts = middle + reach * roots[np.isreal(roots) & (np.abs(roots) <= 1)].real
    marks += _drops(pairs(cuts, rise * (cuts - vertex) ** 2))
    marks += _risen(frame, rise * (frame.data.X[:, 0] - vertex) ** 2)
    name = frame.data.input_names[0]
    label: Label = Text("({x} − {middle:p})²", x=name, middle=vertex) if vertex else f"{name}²"
    caption = Text("Up here the model is a straight line. Its cuts drop back as the boundary.")
    plot = Plot(marks, Axis(name, span), Axis(label, (-0.1 * top, top)))
    return Figure([plot], caption)


def score_curve(frame: Frame, stage: Stage, rise: float, box: Box | None) -> Figure:
    grid, span = _grid(stage, box)
    xs = stage.to_inputs(grid[:, None])
    scores, ends = frame.model.scores(xs), xs[[0, -1], 0]
    marks: list[Mark] = [
        Line(pairs(xs[:, 0], rise * scores), 1.3, ink="muted"),
        Line(pairs(ends, 0), 2.4, layer=BOUNDARY),
    ]
    if has_margins(frame):
        marks += [Line(pairs(ends, rise * at), 1.0, "dashed", layer=MARGINS) for at in (-1, 1)]
    marks += _risen(frame, rise * frame.scores)
    reach = score_reach(frame)
    x = Axis(frame.data.input_names[0], span)
    caption = Text("Each point rises to its score. The boundary is where the curve crosses 0.")
    return Figure([Plot(marks, x, Axis(Text("score"), (-reach, reach)))], caption)


def _grid(stage: Stage, box: Box | None) -> tuple[Array, tuple[float, float]]:
    """Places across the view, on a stage from −1 to 1; and the inputs at the stage's ends."""
    middle, reach = float(stage.middle[0]), float(stage.reach[0])
    ends = (np.array(box[:2]) - middle) / reach if box else (-1, 1)
    return np.linspace(ends[0], ends[1], CURVE_POINTS), (middle - reach, middle + reach)


def _drops(cuts: Array) -> list[Mark]:
    feet = pairs(cuts[:, 0], 0)
    return [
        Rule(y=0, dash="solid", ink="muted"),
        Line(segments(cuts, feet), 1.3, "dotted", layer=BOUNDARY),
        Points(feet, "cross", 9, layer=BOUNDARY),
    ]


def _risen(frame: Frame, heights: Array) -> list[Mark]:
    samples = shown_samples(frame)
    xy = pairs(frame.data.X[samples, 0], heights[samples])
    stems = Line(segments(pairs(xy[:, 0], 0), xy), 1.0, ink="faint")
    return [stems] * (len(samples) <= MOST_STEMS) + sample_marks(xy, samples, frame, 8)
