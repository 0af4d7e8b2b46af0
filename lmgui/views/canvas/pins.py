"""Pins: a boundary or a curve, kept as a labelled ghost to hold against what comes next."""

import zlib
from itertools import product

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.frame import Frame
from lmgui.core.marks import Anchor, Box, Captions, Layer, Line, Mark
from lmgui.core.params import parameters, settings_of
from lmgui.core.text import Label, Text
from lmgui.views.annotations import Origin, Pin, path_of, points_of
from lmgui.views.canvas import geometry, s_curve
from lmgui.views.canvas.surface import PEN_UP, Surface
from lmgui.views.judging import thresholded
from lmgui.views.settings import setting_words
from lmgui.views.view import ViewedScene

PINS = Layer("pins", Text("pinned lines"), in_legend=False)
NEAR_CELLS, FAR_CELLS = 180, 100
WIDEST = 2.4  # the width over the height of the widest canvas that is traced finely
FAR = 3  # how far beyond the view it is traced at all, in the view's own size
MOST_DIFFERENCES, MOST_PLACES = 2, 30
LABEL_SIZE = (0.3, 0.08)  # roughly, as shares of the view
SIDES: dict[Anchor, tuple[int, int]] = {"ne": (1, 1), "nw": (-1, 1), "se": (1, -1), "sw": (-1, -1)}


def pin_of(scene: ViewedScene, side: int, frame: Frame) -> Pin | None:
    """None if the model has no line in view."""
    frame, box = thresholded(frame, scene.view), _box(scene, side)
    equal = geometry.has_equal_scales(scene.data, scene.is_regression(side), box)
    near = geometry.widened(box, WIDEST if equal else None, 0.3)
    with np.errstate(all="ignore"):
        fine = _traced(scene, side, frame, near, NEAR_CELLS)
        coarse = _traced(scene, side, frame, geometry.widened(near, None, FAR), FAR_CELLS)
    # Of the coarse line, only what lies beyond the fine one is kept.
    beyond = ~geometry.is_inside(coarse, near) & np.isfinite(coarse).all(axis=1)
    kept = beyond | np.roll(beyond, 1) | np.roll(beyond, -1)
    coarse = np.where(kept[:, None], coarse, np.nan)
    if not len(seen := _in_view(fine, box)):
        return None
    labels = points_of(tuple(pin.label_at for pin in scene.view.pins))
    taken = [s_curve.places_in(scene, side)[:500], labels]
    at, anchor = _clearest(seen, fine, np.vstack(taken), box)
    path = path_of(np.vstack([fine, PEN_UP, coarse]))
    return Pin(path, _axes(scene, side), _origin(frame), (float(at[0]), float(at[1])), anchor)


def pin_marks(scene: ViewedScene, side: int, frame: Frame | None) -> list[Mark]:
    marks: list[Mark] = []
    for k, pin in enumerate(scene.view.pins):
        if pin.axes != _axes(scene, side):
            continue
        xy, box, key = points_of(pin.path), _box(scene, side), f"pin {k}"
        at = np.array([pin.label_at])
        if not geometry.is_inside(at, box)[0] and len(seen := _in_view(xy, box)):
            at = seen[None, len(seen) // 2]
        label, anchor = _label(pin.origin, frame), pin.label_side
        marks += [
            Line(xy, 2.2, "dashed", ink="rival", opacity=0.8, layer=PINS, key=key),
            Captions(at, [label], anchor, gap=7, bold=True, ink="rival", layer=PINS, key=key),
        ]
    return marks


def _box(scene: ViewedScene, side: int) -> Box:
    box = scene.view.box or geometry.fitted_box(scene.data, scene.is_regression(side))
    return (*box[:2], *s_curve.span(scene.view)) if s_curve.is_shown(scene, side) else box


def _axes(scene: ViewedScene, side: int) -> str:
    if s_curve.is_shown(scene, side):
        return "probability"
    return "plane" if scene.data.X.shape[1] == 2 else "line"


def _traced(scene: ViewedScene, side: int, frame: Frame, box: Box, cells: int) -> Array:
    if s_curve.is_shown(scene, side):
        return s_curve.curve(frame, frame.model, box)
    size = (cells, cells)
    return Surface(frame.problem, frame.model, box, size, threshold=frame.threshold).outline


def _in_view(xy: Array, box: Box) -> Array:
    """Places on the line, well inside the box if there are any."""
    places = np.vstack([xy, (xy[1:] + xy[:-1]) / 2]) if len(xy) < 20 else xy
    inner = places[geometry.is_inside(places, geometry.widened(box, None, -0.08))]
    around = geometry.widened(box, None, 0.3)
    return inner if len(inner) else places[geometry.is_inside(places, around)]


def _clearest(places: Array, line: Array, taken: Array, box: Box) -> tuple[Array, Anchor]:
    """The place, and the side of it, where a label is in view and covers least."""
    size = np.array([box[1] - box[0], box[3] - box[2]])

    def clutter(choice: tuple[Array, Anchor]) -> float:
        at, reach = choice[0], size * LABEL_SIZE * SIDES[choice[1]]
        crossed, covered = ((xy - at) / reach for xy in (line, taken))
        is_crossed = (np.abs(crossed - 0.55) < 0.45).all(axis=1).any()
        is_out = not geometry.is_inside((at + reach)[None], box)[0]
        nearness = np.exp(-(np.abs(2 * covered - 1).max(axis=1, initial=0) ** 2)).sum()
        return float(nearness + 2 * is_crossed + is_out)

    return min(product(places[:: 1 + len(places) // MOST_PLACES], SIDES), key=clutter)


def _origin(frame: Frame) -> Origin:
    problem, data = frame.problem, frame.problem.raw
    params = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in settings_of(problem.asked).items()
    }
    checksum = zlib.crc32(data.X.tobytes() + data.y.tobytes())
    # Until its last sub-step, an iteration shows the model before it.
    step = None if frame.is_result else max(frame.model_index, 0)
    return Origin(problem.method.id, str(problem.method.title), params, len(data), checksum, step)


def _label(then: Origin, frame: Frame | None) -> Label:
    """What tells the pinned line from the present one."""
    if frame is None:
        return Text("pinned")
    now = _origin(frame)
    differences: list[Label] = []
    if then.method != now.method:
        differences.append(then.title)
    else:
        for name, parameter in parameters(frame.params).items():
            if (value := then.params.get(name, now.params[name])) != now.params[name]:
                differences.append(setting_words(parameter, value))
    if then.samples != now.samples:
        differences.append(Text("{$count} = {n}", n=then.samples))
    elif then.checksum != now.checksum:
        differences.append(Text("earlier points"))
    del differences[MOST_DIFFERENCES:]
    if then.step is not None:
        differences.append(Text("step {n}", n=then.step))
    elif now.step is not None and not differences:
        differences.append(Text("the result"))
    return ", ".join(map(str, differences)) or Text("pinned")
