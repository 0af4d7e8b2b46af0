"""Puts the canvas together, from the back to the front."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.figure import Axis, Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import (
    Area,
    Box,
    Captions,
    Ink,
    Layer,
    Line,
    Mark,
    Points,
    Rule,
    class_points,
    pairs,
    segments,
)
from lmgui.core.model import BOUNDARY
from lmgui.core.text import Label, Text
from lmgui.models.regression import NOISE_BAND
from lmgui.panels.judging.resampling import Resampled
from lmgui.panels.summary import quality
from lmgui.views.canvas import geometry, judging, meaning, probe, s_curve
from lmgui.views.canvas.layers import switched
from lmgui.views.canvas.lighting import glows
from lmgui.views.canvas.pin_labels import with_labels_apart
from lmgui.views.canvas.pins import pin_marks
from lmgui.views.canvas.samples import (
    RESIDUALS,
    focus_marks,
    mistake_marks,
    number_marks,
    point_size,
)
from lmgui.views.canvas.surface import CURVE, PEN_UP, RESTING_CELLS, Traced, surface
from lmgui.views.judging import thresholded
from lmgui.views.view import ViewedScene

GHOST = Layer("ghost", Text("a step ago"))
TRUTH = Layer("truth", Text("true curve"))
MOST_RESIDUALS, CROWD, SMALL_CROWD = 2_000, 1_000, 200
AXES_ROOM = (56, 62)  # about what the ticks and the legend take, in pixels


@dataclass(frozen=True, eq=False)
class CanvasLook:
    width: float
    height: float
    cells: int = RESTING_CELLS  # along the longer side
    rival: Frame | None = None  # overlaid
    rival_title: Label = ""
    pointer: tuple[float, float] | None = None
    pointed: int | None = None  # the sample under the pointer
    probing: bool = False  # the probe follows the pointer, rather than staying where it is pinned
    extras: Sequence[Mark] = ()  # drawn on top: a selection, a guess
    lit: tuple[str, ...] = ()  # the layers that glow
    title: Label = ""
    resampled: Resampled | None = None


@dataclass(frozen=True, eq=False)
class Canvas:
    plot: Plot
    layers: dict[Layer, bool]  # all that this picture has, and whether each is shown


def draw_canvas(scene: ViewedScene, side: int, frame: Frame | None, look: CanvasLook) -> Canvas:
    """The points are the scene's own. The frame may be a moment older, while one is dragged."""
    data, view, regression = scene.data, scene.view, scene.is_regression(side)
    frame, rival = (_if_it_fits(each, data, regression) for each in (frame, look.rival))
    box = view.box or meaning.taking_in(geometry.fitted_box(data, regression), frame, view)
    on_s_curve = s_curve.is_shown(scene, side)
    if on_s_curve:
        box = (*box[:2], *s_curve.span(view))
    equal = geometry.has_equal_scales(data, regression, box)
    pixels = look.width - AXES_ROOM[0], look.height - AXES_ROOM[1]
    aspect = max(pixels[0], 1) / max(pixels[1], 1)
    seen = geometry.widened(box, aspect if equal else None, 0)
    covered = geometry.widened(box, aspect if equal else None, 0.14 if equal else 0.01)
    across, up = (max(round(look.cells * min(side, 1)), 8) for side in (aspect, 1 / aspect))
    xy = s_curve.places_in(scene, side)
    frame, rival = (each and thresholded(each, view) for each in (frame, rival))
    size = point_size(len(data))

    back: list[Mark] = [Rule(y=0, ink="faint", dash="solid")] if data.X.shape[1] == 1 else []
    back = s_curve.guides(frame.threshold if frame else 0) if on_s_curve else back
    front: list[Mark] = []
    readout: list[tuple[Label, Ink]] = []
    with np.errstate(all="ignore"):
        if regression and data.truth is not None:
            back.append(Line(data.truth, 1.6, "dashed", ink="good", layer=TRUTH))
        back += judging.held_out_marks(scene, side, size)
        if frame and look.resampled:
            back += judging.resampled_marks(look.resampled, covered, aspect, on_s_curve)
        if frame:
            is_previewed = frame.problem.is_iterative and not frame.run.record  # it has no steps
            of_step = () if is_previewed or meaning.is_deriving(frame, view) else frame.step.marks
            back = judging.lit_marks(scene, side, frame) + back
            back = _model_marks(frame, covered, (across, up), back, size, on_s_curve, of_step)
            if len(data) > SMALL_CROWD:  # or the points would bury the words
                back = [replace(m, backed=True) if isinstance(m, Captions) else m for m in back]
            front = [mark for mark in back if _is_landmark(mark)]
            back = [mark for mark in back if not _is_landmark(mark)]
            front += focus_marks(frame, xy) + probe.normal_marks(frame, box)
        if rival:
            other = surface(rival.problem, rival.current, covered, (across, up), rival.threshold)
            outline, source = other.outline, None if on_s_curve else Traced(other)
            if on_s_curve:
                outline = np.vstack([outline, PEN_UP, s_curve.curve(rival, rival.model, covered)])
            layer = Layer("rival", look.rival_title)
            back.append(Line(outline, 2.4, ink="rival", layer=layer, source=source))
        if frame and (target := _probed(scene, frame, look, xy)):
            front += probe.probe_marks(frame, target[0], on_s_curve)
            if not view.layers.get(probe.NORMAL.id):
                front += probe.normal_marks(frame, box, None)
            readout = probe.probe_readout(frame, *target)
        elif frame and look.pointer:
            readout = probe.brief_readout(frame, np.array(look.pointer), on_s_curve)
        if frame and equal and _is_out_of_view(frame, back, seen):
            readout.append((Text("The boundary is out of view."), "muted"))
        # A count of correct points would belie the picture, if a point has moved since.
        status = quality(frame) if frame and (regression or frame.problem.given is data) else ""
    slots = np.zeros(len(data), np.intp) if regression else data.y
    points = [
        point if regression else replace(point, layer=_class_layer(data, point.ink))
        for point in class_points(xy, slots, size)
    ]
    switches = {**(judging.IN_THE_WAY if look.resampled else {}), **meaning.switches(frame, view)}
    meant = meaning.marks(frame, view, seen, pixels, on_s_curve)
    back += [mark for mark in meant if isinstance(mark, Area)]
    front += [mark for mark in meant if not isinstance(mark, Area)]
    marks = [
        *_grid(covered, box, equal, view.snap),
        *back,
        *pin_marks(scene, side, frame),
        *points,
        *number_marks(xy, frame, switches),
        *front,
    ]
    drawn, layers = switched(marks, switches)
    if s_curve.is_offered(scene, side):
        layers[s_curve.S_CURVE] = on_s_curve
    hidden = {layer.id for layer, shown in layers.items() if not shown}
    marks = glows(marks, look.lit, hidden) + drawn
    marks = with_labels_apart(marks, seen, pixels)
    marks.sort(key=lambda mark: mark.layer is None or mark.layer.id != "shading")
    if len(data) > CROWD:  # or the points would bury the line
        marks.sort(key=lambda mark: mark.layer in (BOUNDARY, CURVE, s_curve.S_CURVE))
    names: list[Label] = [*scene.axis_names(side), Text("score")]
    plot = Plot(
        [*marks, *look.extras],
        Axis(names[0], box[:2]),
        s_curve.axis(data, view) if on_s_curve else Axis(names[1], box[2:]),
        title=look.title,
        readout=readout,
        status=status if view.layers.get((CURVE if regression else BOUNDARY).id, True) else "",
        equal=equal,
        steady=True,
    )
    return Canvas(plot, layers)


def _if_it_fits(frame: Frame | None, data: Dataset, regression: bool) -> Frame | None:
    if frame is None or frame.problem.method.regression != regression or not len(data):
        return None
    return frame if frame.data.X.shape[1:] == (1 if regression else data.X.shape[1],) else None


def _is_landmark(mark: Mark) -> bool:
    """Such as a class's mean, which lies just where the points would hide it."""
    if isinstance(mark, Captions):
        return mark.backed
    return isinstance(mark, Points) and mark.shape in ("cross", "star")


def _is_out_of_view(frame: Frame, marks: list[Mark], box: Box) -> bool:
    if (frame.scores == frame.scores[:1]).all():  # there may be no boundary at all
        return False
    lines = [mark.xy for mark in marks if isinstance(mark, Line) and mark.layer is BOUNDARY]
    return bool(lines) and not any(geometry.is_inside(xy, box).any() for xy in lines)


def _class_layer(data: Dataset, slot: Ink) -> Layer:
    assert isinstance(slot, int)
    return Layer(f"class-{slot}", data.classes[slot])


def _model_marks(
    frame: Frame,
    box: Box,
    cells: tuple[int, int],
    under: list[Mark],
    size: float,
    on_s_curve: bool,
    of_step: Sequence[Mark],
) -> list[Mark]:
    problem, model, data = frame.problem, frame.model, frame.data
    now = surface(problem, frame.current, box, cells, frame.threshold)
    marks = [*under] if problem.method.regression else [*now.shading, *under]
    own = [*model.marks(data, geometry.solver_box(problem, box)), *of_step]
    if frame.run.record and not frame.is_result:  # until then, the residuals are not the noise
        own = [mark for mark in own if mark.layer is not NOISE_BAND]
    own = [geometry.unscaled(problem, mark) for mark in own]
    if problem.is_iterative and frame.previous and frame.before:
        ghost = surface(problem, frame.before, box, cells, frame.threshold).outline
        if on_s_curve:
            ghost = s_curve.curve(frame, frame.previous, box)
        marks.append(Line(ghost, 1.8, ink="past", layer=GHOST))
    X = problem.raw.X
    if problem.method.regression:
        some = slice(None, None, -(-len(X) // MOST_RESIDUALS))
        ends = pairs(X[some, 0], data.y[some]), pairs(X[some, 0], frame.scores[some])
        residuals = Line(segments(*ends), 1.0, ink="bad", opacity=0.7, layer=RESIDUALS)
        return [*marks, *own, residuals, *now.lines]
    if on_s_curve:
        return [*marks, *s_curve.lines(now), mistake_marks(frame, pairs(X[:, 0], data.y), size)]
    xy = geometry.places(problem.raw, False)
    return [*marks, *now.lines, *own, mistake_marks(frame, xy, size)]


def _grid(covered: Box, box: Box, equal: bool, snap: bool) -> list[Mark]:
    if not snap:
        return []
    (left, right, bottom, top), (dx, dy) = covered, geometry.snap_steps(box, equal)
    xs = np.arange(np.ceil(left / dx), right / dx)[:200] * dx
    ys = np.arange(np.ceil(bottom / dy), top / dy)[:200] * dy
    upright = segments(pairs(xs, bottom), pairs(xs, top))
    level = segments(pairs(ys, left)[:, ::-1], pairs(ys, right)[:, ::-1])
    return [Line(np.vstack([upright, level]), 1.0, ink="muted", opacity=0.18)]


def _probed(
    scene: ViewedScene, frame: Frame, look: CanvasLook, xy: Array
) -> tuple[Array, int | None] | None:
    """The place that the probe reads, and the sample there."""
    place, sample = look.pointer, look.pointed
    if place is None or not look.probing:
        place, sample = scene.view.probe, scene.view.chosen
    if place is None:
        return None
    if sample is not None and sample < len(xy) == len(frame.data):
        return xy[sample], sample
    return np.array(place), None
