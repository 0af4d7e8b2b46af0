"""What the canvas adds for judging a model: held-out points, a lit cell, and other fits."""

from functools import lru_cache

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.frame import Frame
from lmgui.core.marks import Box, Layer, Line, Mark, pairs
from lmgui.core.text import Text
from lmgui.panels.judging.fitting import Fit
from lmgui.panels.judging.marks import fit_lines, hollow_points, lit_points
from lmgui.panels.judging.resampling import Resampled
from lmgui.views.canvas import geometry, s_curve
from lmgui.views.canvas.surface import Surface
from lmgui.views.judging import lit_rows
from lmgui.views.view import ViewedScene

MEAN_FIT = Layer("mean-fit", Text("their mean"))
# Layers that would be lost among twenty curves, and so start off while those are drawn.
IN_THE_WAY = {"basis-curves": False, "noise-band": False, "residuals": False}
FIT_CELLS = 64  # along the longer side: twenty surfaces must cost about as much as one


def _places(scene: ViewedScene, side: int, data: Dataset) -> Array:
    if s_curve.is_shown(scene, side):
        return pairs(data.X[:, 0], np.take(data.slots, data.y) == s_curve.classes(scene.data)[1])
    return geometry.places(data, scene.is_regression(side))


def held_out_marks(scene: ViewedScene, side: int, size: float) -> list[Mark]:
    if not (held_out := scene.data.held_out):
        return []
    slots = None if scene.is_regression(side) else held_out.y
    return hollow_points(_places(scene, side, held_out), slots, size)


def lit_marks(scene: ViewedScene, side: int, frame: Frame) -> list[Mark]:
    """The frame's own samples: those of a class that has no training sample are not among them."""
    data = frame.problem.raw
    parts = zip((data, data.held_out), lit_rows(frame, scene.view), strict=True)
    return [
        lit_points(_places(scene, side, part)[rows]) for part, rows in parts if part and len(rows)
    ]


def resampled_marks(found: Resampled, box: Box, aspect: float, on_s_curve: bool) -> list[Mark]:
    cells = round(FIT_CELLS * min(aspect, 1)) + 8, round(FIT_CELLS * min(1 / aspect, 1)) + 8
    outlines = [_outline(fit, box, cells, on_s_curve) for fit in found.fits]
    marks = fit_lines(found, outlines)
    if outlines and found.problem.method.regression:
        marks.append(Line(np.mean(outlines, axis=0), 3.0, ink="second", layer=MEAN_FIT))
    return marks


@lru_cache(maxsize=40)
def _outline(fit: Fit, box: Box, cells: tuple[int, int], on_s_curve: bool) -> Array:
    surface = Surface(fit.problem, fit.model, box, cells)
    if on_s_curve and len(curve := s_curve.curve_of(surface)):
        return curve
    return surface.outline
