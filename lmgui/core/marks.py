"""Things to draw, as plain data in a plot's own coordinates.

Sizes and widths are in pixels at the normal type size; the theme scales them and picks the colours.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.text import Label

# A role, or a class's slot. "accent" means "this step" and nothing else; "rival" is the other
# side of a comparison; "second" is a second series, such as the dual or the held-out error.
# "past" is the step before. It is a colour of its own, since Qt is slow at translucent lines.
Ink: TypeAlias = (
    Literal["ink", "muted", "past", "faint", "paper", "accent", "second", "rival", "good", "bad"]
    | int
)
Dash: TypeAlias = Literal["solid", "dashed", "dotted"]
# "class" is the shape of the class whose slot is the ink.
Shape: TypeAlias = Literal["class", "dot", "square", "star", "cross"]
# The side of its point on which a caption sits, by the compass.
Anchor: TypeAlias = Literal["c", "n", "s", "e", "w", "ne", "nw", "se", "sw"]
Box: TypeAlias = tuple[float, float, float, float]  # x from, x to, y from, y to


@dataclass(frozen=True)
class Layer:
    """An entry in the legend. On the canvas, also a switch in the Layers menu."""

    id: str
    label: Label
    shown: bool = True  # until the user says otherwise
    in_legend: bool = True


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    ink: Ink = "ink"
    opacity: float = 1.0
    layer: Layer | None = None
    key: str = ""  # tells it from others of its kind, ink and layer, so that it can glide
    source: object = None  # the field that it was traced from, which glides in its place


@dataclass(frozen=True, eq=False)
class Points(Mark):
    xy: Array  # (N, 2)
    shape: Shape = "dot"
    size: float = 9.0  # across
    ring: float = 0.0  # if not 0, only an outline of this width
    samples: Array | None = None  # which sample each is, so that pointing marks it in every view


@dataclass(frozen=True, eq=False)
class Line(Mark):
    xy: Array  # (N, 2); a row of NaN lifts the pen
    width: float = 2.0
    dash: Dash = "solid"


@dataclass(frozen=True, eq=False)
class Arrow(Mark):
    xy: Array  # (2, 2): the tail, then the head
    label: Label = ""
    width: float = 2.0


@dataclass(frozen=True, eq=False)
class Area(Mark):
    xy: Array  # (N, 2) round a polygon; a row of NaN starts another, or a hole
    hatched: bool = False


@dataclass(frozen=True, eq=False)
class Captions(Mark):
    xy: Array  # (N, 2)
    texts: Sequence[Label]
    anchor: Anchor = "ne"
    gap: float = 6.0
    bold: bool = False
    size: float = 1.0  # as a share of the usual
    backed: bool = False  # by thin paper, for words that may fall among many points


@dataclass(frozen=True, eq=False)
class Bars(Mark):
    xy: Array  # (N, 2): the middle of each bar's top. Bars stand on 0
    width: float = 0.8  # in the plot's own units
    samples: Array | None = None


@dataclass(frozen=True, eq=False)
class Rule(Mark):
    """A line right across the plot, at this x or this y."""

    x: float | None = None
    y: float | None = None
    label: Label = ""
    width: float = 1.0
    dash: Dash = "dashed"


@dataclass(frozen=True, eq=False)
class Heatmap(Mark):
    """A matrix as a picture, first row at the top.

    "diverging" runs from the first class's colour at `span[0]`, through the paper, to the second
    class's; "grey" from black to white; "tint" from the paper to the ink.
    """

    values: Array
    box: Box
    span: tuple[float, float]
    colours: Literal["diverging", "grey", "tint"] = "diverging"
    smooth: bool = False
    sample: int | None = None  # the sample that it shows, if it shows one


@dataclass(frozen=True, eq=False)
class Regions(Mark):
    """A shaded field, first row at the top: each cell's class slot, and its strength in 0 to 1."""

    slots: Array
    strength: Array
    box: Box
    rough: bool = False  # it is moving, so a screen may draw it in small blocks


def pairs(x: Array | Sequence[float], y: Array | Sequence[float] | float) -> Array:
    """The (N, 2) array of these coordinates."""
    return np.column_stack(np.broadcast_arrays(np.asarray(x, float), np.asarray(y, float)))


def segments(starts: Array, ends: Array) -> Array:
    """Separate strokes from each start to its end, as the points of one `Line`."""
    return np.stack([starts, ends, np.full(np.shape(starts), np.nan)], axis=1).reshape(-1, 2)


def class_points(xy: Array, slots: Array, size: float = 9.0) -> list[Points]:
    """One mark a class, for one point a sample. `slots` holds each sample's class slot."""
    groups = [(k, (slots == k).nonzero()[0]) for k in np.bincount(slots).nonzero()[0].tolist()]
    return [Points(xy.take(rows, 0), "class", size, samples=rows, ink=k) for k, rows in groups]
