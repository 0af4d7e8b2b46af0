"""What several cards draw on the canvas."""

from collections.abc import Sequence

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.marks import Anchor, Area, Captions, Layer, Line, Mark, Points, pairs
from lmgui.core.model_card import Case, Window
from lmgui.core.text import Label, fill
from lmgui.models.linear import on_canvas

Plane = tuple[Array, float]


def legend(name: str, label: Label) -> Layer:
    """A string is a template of symbols."""
    return Layer(f"card-{name}", fill(label, {}) if isinstance(label, str) else label)


def caption(at: Array, template: str, anchor: Anchor = "ne", **values: object) -> Captions:
    return Captions(at[None], [fill(template, values)], anchor, 9, bold=True, ink="accent")


def rings(case: Case, samples: Sequence[int] | Array, layer: Layer | None = None) -> Points:
    xy = on_canvas(case.data.X[np.asarray(samples, np.intp)])
    return Points(xy, size=26, ring=2.4, ink="accent", layer=layer)


def drawable(plane: Plane | None) -> Plane | None:
    """If it is a line in the plane of two inputs."""
    return plane if plane and len(plane[0]) == 2 and 0 < np.hypot(*plane[0]) < np.inf else None


def across(plane: Plane, level: float, window: Window) -> Array:
    """Two ends, both out of view, of the line on which the score is `level`."""
    (w, b), corners = plane, np.reshape(window.box, (2, 2)).T
    length, middle = np.hypot(*w), corners.mean(axis=0)
    foot = middle - (w @ middle + b - level) / length * w / length
    along = np.array([-w[1], w[0]]) / length * np.hypot(*np.ptp(corners, axis=0))
    return np.array([foot - along, foot + along])


def level_line(plane: Plane, level: float, window: Window, layer: Layer | None) -> Line:
    ends = across(plane, level, window)
    return Line(ends, 2, "dashed", ink="accent", layer=layer, key=str(level))


def band(plane: Plane, half: float, window: Window, layer: Layer) -> Area:
    """Where the score is within `half` of 0."""
    outline = np.vstack([across(plane, -half, window), across(plane, half, window)[::-1]])
    return Area(outline, ink="accent", opacity=0.18, layer=layer)


def perpendicular(plane: Plane, x: Array, window: Window) -> tuple[Array, list[Mark]]:
    """The foot of the perpendicular from x, and the stroke to it with its right angle."""
    w, b = plane
    normal, r = w / np.hypot(*w), (w @ x + b) / np.hypot(*w)
    foot = x - r * normal
    side = min(9 * min(window.pixel), abs(r))
    up, along = side * np.sign(r) * normal, side * np.array([-normal[1], normal[0]])
    corner = foot + np.array([up, up + along, along])
    return foot, [Line(np.array([x, foot]), 2.6, ink="accent"), Line(corner, 1.2, ink="accent")]


def circle(centre: Array, radius: float) -> Array:
    angles = np.linspace(0, 2 * np.pi, 181)
    outline: Array = centre + radius * pairs(np.cos(angles), np.sin(angles))
    return outline


def strokes(curves: Sequence[Array]) -> Array:
    """Several curves as the points of one mark."""
    lift = np.full((1, 2), np.nan)
    return np.vstack([lift, *(part for curve in curves for part in (curve, lift))])[1:]
