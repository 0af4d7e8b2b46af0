"""What a person leaves on a picture: pinned lines, and strokes of the pen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.figure import Plot
from lmgui.core.marks import Anchor, Line

Place = tuple[float, float]
Path = tuple[Place | None, ...]  # None lifts the pen
MOST_PINS = 6
PEN_WIDTH = 3.0


@dataclass(frozen=True)
class Origin:
    """Where a line came from, as far as is needed to tell it from another."""

    method: str
    title: str  # the method's
    params: Mapping[str, Any]
    samples: int
    checksum: int  # of the samples
    step: int | None  # None is the result


@dataclass(frozen=True)
class Pin:
    """A boundary or a curve as it was traced, so that it needs neither its data nor its run."""

    path: Path
    axes: str  # what a place meant; it is drawn only where a place means the same
    origin: Origin
    label_at: Place
    label_side: Anchor = "ne"


@dataclass(frozen=True)
class Stroke:
    path: Path  # in its plot's own coordinates, so that it stays on what it marks
    picture: str  # the canvas of a side, or a panel
    plot: int = 0


def picture_name(view: str, side: int) -> str:
    """By which a stroke knows a side's canvas, or one of its panels."""
    return f"{view} {side}"


def inked(plots: Sequence[Plot], strokes: Sequence[Stroke], picture: str) -> list[Plot]:
    """For paper. On screen the pen draws on a sheet of its own."""
    plots = list(plots)
    for stroke in strokes:
        if stroke.picture == picture and stroke.plot < len(plots):
            line = Line(points_of(stroke.path), PEN_WIDTH, ink="bad")
            plot = plots[stroke.plot]
            plots[stroke.plot] = replace(plot, marks=[*plot.marks, line])
    return plots


def path_of(xy: Array) -> Path:
    is_drawn = np.isfinite(xy).all(axis=1)
    follows_ink = np.concatenate([[False], is_drawn])[:-1]
    kept = xy[is_drawn | follows_ink].tolist()
    return tuple((x, y) if np.isfinite([x, y]).all() else None for x, y in kept)


def points_of(path: Path) -> Array:
    return np.array([place or (np.nan, np.nan) for place in path], float).reshape(-1, 2)
