"""Logistic regression on one input: targets at 0 and 1, and the probability between them."""

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.figure import Axis
from lmgui.core.frame import Frame
from lmgui.core.marks import Box, Layer, Line, Mark, Rule, pairs
from lmgui.core.model import BOUNDARY, Model
from lmgui.core.text import Text
from lmgui.numerics.basis import sigmoid
from lmgui.views.canvas import geometry
from lmgui.views.canvas.surface import Surface, Traced
from lmgui.views.view import View, ViewedScene
from lmgui.views.zoom import UNTOUCHED, Zoom

S_CURVE = Layer("s-curve", Text("S-curve"))
SPAN = (-0.15, 1.2)  # with room above for a read-out
CURVE_POINTS = 600


def is_offered(scene: ViewedScene, side: int) -> bool:
    data = scene.data
    return data.X.shape[1:] == (1,) and scene.is_logistic(side) and len(np.unique(data.y)) <= 2


def is_shown(scene: ViewedScene, side: int) -> bool:
    """With its layer switched off, the height is the score, as for any other classifier."""
    return scene.view.layers.get(S_CURVE.id, True) and is_offered(scene, side)


def span(view: View) -> tuple[float, float]:
    """The probabilities in view. The canvas's own box keeps its height for the scores."""
    zoomed = view.zooms.get(S_CURVE.id, UNTOUCHED).boxes.get(0)
    return zoomed[2:] if zoomed else SPAN


def showing(view: View, box: Box | None) -> dict[str, Zoom]:
    """The view's zooms, with this range of probabilities in place of any other."""
    others = {name: zoom for name, zoom in view.zooms.items() if name != S_CURVE.id}
    if box is None or np.allclose(box[2:], SPAN):
        return others
    return {**others, S_CURVE.id: Zoom({0: box})}


def classes(data: Dataset) -> tuple[int, int]:
    """The classes whose targets are 0 and 1. A scene may also have classes with no points."""
    low, high = (int(data.y.min()), int(data.y.max())) if len(data) else (0, 0)
    return (low, high) if low < high else (0, max(high, 1))


def places_in(scene: ViewedScene, side: int) -> Array:
    """Where this side's canvas draws each point."""
    data = scene.data
    if is_shown(scene, side):
        return pairs(data.X[:, 0], data.y == classes(data)[1])
    return geometry.places(data, scene.is_regression(side))


def axis(data: Dataset, view: View) -> Axis:
    names = data.classes[classes(data)[1] :] or ("1",)
    ticks = {at: f"{at:g}" for at in (0, 0.25, 0.5, 0.75, 1)} if span(view) == SPAN else None
    return Axis(f"p({names[0]} | {data.input_names[0]})", span(view), ticks=ticks)


def guides(threshold: float) -> list[Mark]:
    chance = float(sigmoid(np.array([threshold]))[0])
    layer = Layer("threshold", Text("threshold {p}", p=f"{chance:.3g}"))
    targets = [Rule(y=target, ink="faint", dash="solid") for target in (0, 1)]
    return [*targets, Rule(y=chance, ink="muted", layer=layer)]


def chance(frame: Frame, model: Model, x: Array) -> Array:
    """Points of the curve at these inputs, or none if the model gives no probability."""
    probabilities = model.probabilities(model.scores(frame.problem.to_solver(x[:, None])))
    return np.empty((0, 2)) if probabilities is None else pairs(x, probabilities[:, 1])


def curve(frame: Frame, model: Model, box: Box) -> Array:
    return chance(frame, model, np.linspace(box[0], box[1], CURVE_POINTS))


def lines(surface: Surface) -> list[Mark]:
    return [
        Line(surface.outline, 1.4, layer=BOUNDARY, source=Traced(surface)),
        Line(curve_of(surface), 2.6, ink="second", layer=S_CURVE, source=Traced(surface, curve_of)),
    ]


def curve_of(surface: Surface) -> Array:
    found = surface.model.probabilities(surface.scores)
    return np.empty((0, 2)) if found is None else pairs(surface.curve[:, 0], found[:, 1])
