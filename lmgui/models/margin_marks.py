"""An SVM's geometry on the canvas: support vectors, slack, and the width of the band."""

import math
from dataclasses import replace

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.marks import Anchor, Box, Captions, Layer, Line, Mark, Points, pairs, segments
from lmgui.core.text import Text
from lmgui.models.linear import on_canvas

FREE = Layer("free-support", "0 < α < C")
AT_C = Layer("bound-support", "α = C")
SUPPORT = Layer("support", Text("support vectors"))
SLACK = Layer("slack", Text("slack ξ"), shown=False)
SHOWN_SLACK = replace(SLACK, id="hinge-slack", shown=True)  # where slack is the loss itself
BAND = Layer("band", Text("band width"), in_legend=False)


def support_rings(data: Dataset, alpha: Array, C: float) -> list[Mark]:
    free, bound = ((alpha > 0) & (alpha < C)).nonzero()[0], (alpha >= C).nonzero()[0]
    # The rings shrink in a crowd, as the points do.
    scale = float(np.interp(len(data), (150, 1_000, 5_000), (1, 0.65, 0.45)))

    def rings(samples: Array, width: float, layer: Layer) -> Points:
        xy = on_canvas(data.X.take(samples, 0))
        return Points(xy, size=21 * scale, ring=width * scale, samples=samples, layer=layer)

    if math.isinf(C):
        return [rings(free, 1.1, SUPPORT)]
    return [rings(bound, 2.4, AT_C), rings(free, 1.1, FREE)]


def slack_marks(
    data: Dataset, scores: Array, plane: tuple[Array, float] | None, layer: Layer = SLACK
) -> list[Mark]:
    """From each point to its own margin, where that is a straight path.

    With one input the height is the score, and the stroke is ξ itself; in the plane it is ξ/‖w‖.
    """
    short = (data.signs * scores < 1).nonzero()[0]
    y, f = data.signs[short], scores[short]
    if data.X.shape[1] == 1:
        starts, ends = pairs(data.X[short, 0], f), pairs(data.X[short, 0], y)
    elif plane and (squared := plane[0] @ plane[0]):
        starts = data.X[short]
        ends = starts + np.outer(y - f, plane[0] / squared)
        layer = replace(layer, label=Text("slack ξ/‖w‖"))
    else:
        return []
    return [Line(segments(starts, ends), 1.4, ink="bad", layer=layer)]


def band_marks(w: Array, b: float, box: Box) -> list[Mark]:
    """A ruler from margin to margin, near the edge of the view, where points are few."""
    length = float(np.hypot(*w))
    if not length:
        return []
    normal = w / length
    along = np.array([-normal[1], normal[0]]) * (1 if normal[0] >= 0 else -1)
    low, high = np.array(box[::2]), np.array(box[1::2])
    middle, size = (low + high) / 2, high - low
    foot = middle - (w @ middle + b) / length * normal
    across = np.array([-normal, normal]) / length
    rulers = foot + np.linspace(1, -1, 200)[:, None, None] * size.max() * along + across
    fits = (np.abs(rulers - middle) <= 0.35 * size).all(axis=(1, 2))
    if not fits.any():
        return []
    ruler = rulers[fits.argmax()]
    label = Text("2/‖w‖ = {width}", width=2 / length)
    lower, upper = ruler[np.argsort(ruler[:, 1])]
    outwards: Anchor = "ne" if upper[0] >= lower[0] else "nw"
    return [
        Line(ruler, 1.2, ink="muted", layer=BAND),
        Points(ruler, size=4, ink="muted", layer=BAND),
        Captions(upper[None], [label], outwards, ink="muted", layer=BAND),
    ]
