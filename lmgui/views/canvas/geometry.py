"""Where things are on the canvas, in the person's own units."""

from dataclasses import replace
from typing import Any

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.marks import Box, Mark, pairs
from lmgui.core.outcome import InputError
from lmgui.core.problem import Problem
from lmgui.numerics.rounding import round_step
from lmgui.views.zoom import FARTHEST

HOME: Box = (-3.2, 3.2, -3.2, 3.2)
FLATTEST = 25  # data flatter than this would be a mere line at equal scales


def fits_canvas(data: Dataset) -> bool:
    return not data.is_images and data.X.shape[1] <= 2


def places(data: Dataset, regression: bool) -> Array:
    """(N, 2). Points with one input lie on a line, or in regression at their class's number."""
    if data.X.shape[1] == 2:
        return data.X
    try:
        return pairs(data.X[:, 0], data.with_numbers().y if regression else 0.0)
    except InputError:
        return pairs(data.X[:, 0], 0.0)


def fitted_box(data: Dataset, regression: bool) -> Box:
    if not len(data) or not fits_canvas(data):
        return HOME
    xy = places(data, regression)
    if regression and data.truth is not None:
        xy = np.vstack([xy, data.truth])
    elif data.held_out:
        xy = np.vstack([xy, places(data.held_out, regression)])
    xy = np.clip(xy, -FARTHEST, FARTHEST)
    middle, half = (xy.max(axis=0) + xy.min(axis=0)) / 2, np.ptp(xy, axis=0) / 2
    # A constant coordinate borrows the other's extent, so the view keeps its height.
    half = np.where(half > 0, half, half.max() or 2.0)
    half *= (1.12, 1.4) if regression else 1.6 if len(data) < 10 else 1.15
    half = np.maximum(half, np.maximum(np.abs(middle) * 1e-12, 1 / FARTHEST))
    if data.X.shape[1] == 1 and not regression:
        half[1] = HOME[3]
    (left, bottom), (right, top) = (middle - half).tolist(), (middle + half).tolist()
    return left, right, bottom, top


def has_equal_scales(data: Dataset, regression: bool, box: Box) -> bool:
    width, height = box[1] - box[0], box[3] - box[2]
    in_proportion = width < FLATTEST * height and height < FLATTEST * width
    return not regression and data.X.shape[1] == 2 and in_proportion


def widened(box: Box, aspect: float | None, margin: float) -> Box:
    """The box grown to this width over height, if one is given, and then by a margin."""
    left, right, bottom, top = box
    wide, high = (right - left) / 2, (top - bottom) / 2
    x, y = left + wide, bottom + high
    if aspect:
        wide, high = max(wide, high * aspect), max(high, wide / aspect)
    wide, high = wide * (1 + margin), high * (1 + margin)
    return x - wide, x + wide, y - high, y + high


def grown_to_hold(box: Box, xy: Array, seen: Box) -> Box:
    """About its middle and within what is seen of it at equal scales, so that nothing moves."""
    grown, xy = list(box), xy[is_inside(xy, seen)]
    for axis in (0, 1):
        low, high = box[2 * axis : 2 * axis + 2]
        middle = (low + high) / 2
        reach = float(np.abs(xy[:, axis] - middle).max(initial=0))
        room = seen[2 * axis + 1] - middle  # may be none: the view can move in mid-drag
        if min(reach, room) > high - middle:
            half = min(1.1 * reach, room)
            grown[2 * axis : 2 * axis + 2] = middle - half, middle + half
    left, right, bottom, top = grown
    return left, right, bottom, top


def snap_steps(box: Box, equal: bool) -> tuple[float, float]:
    across, up = (round_step((high - low) / 16) for low, high in (box[:2], box[2:]))
    return (min(across, up),) * 2 if equal else (across, up)


def _shift_and_scale(problem: Problem) -> tuple[Array, Array]:
    shift, scale = np.zeros(2), np.ones(2)
    if problem.scaling:
        inputs = len(problem.scaling.mean)
        shift[:inputs], scale[:inputs] = problem.scaling.mean, problem.scaling.spread
    return shift, scale


def solver_box(problem: Problem, box: Box) -> Box:
    if not problem.scaling:
        return box
    shift, scale = _shift_and_scale(problem)
    left, right, bottom, top = ((np.array(box) - shift.repeat(2)) / scale.repeat(2)).tolist()
    return left, right, bottom, top


def own_units(problem: Problem, xy: Array) -> Array:
    shift, scale = _shift_and_scale(problem)
    moved: Array = xy * scale + shift
    return moved


def unscaled(problem: Problem, mark: Mark) -> Mark:
    """A mark of the solver's, moved to where the person's own points are."""
    if not problem.scaling:
        return mark
    shift, scale = _shift_and_scale(problem)
    changes: dict[str, Any] = {}
    if (xy := getattr(mark, "xy", None)) is not None:
        changes["xy"] = own_units(problem, xy)
    for axis, name in enumerate("xy"):
        if (at := getattr(mark, name, None)) is not None:
            changes[name] = at * scale[axis] + shift[axis]
    return replace(mark, **changes)


def is_inside(xy: Array, box: Box) -> Array:
    return np.asarray(((xy >= box[::2]) & (xy <= box[1::2])).all(axis=1))


def contains_all(box: Box | None, data: Dataset) -> bool:
    if box is None or not fits_canvas(data):
        return False
    return bool(is_inside(places(data, regression=False), box).all())
