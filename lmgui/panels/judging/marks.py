"""How every picture draws held-out samples, those of a lit cell, and resampled fits."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.marks import Layer, Line, Mark, Points, class_points, segments
from lmgui.core.text import Text
from lmgui.panels.judging.resampling import Resampled

HELD_OUT = Layer("held-out", Text("held out"))
LIT = Layer("lit", Text("in the lit cell"))
MOST_RANGES = 300


def hollow_points(xy: Array, slots: Array | None, size: float) -> list[Mark]:
    """`slots` is None in regression."""
    size = min(0.85 * size, float(np.interp(len(xy), (30, 150, 600, 5_000), (10, 8, 6, 4))))
    if slots is None:
        return [Points(xy, size=0.7 * size, ring=1, ink="muted", opacity=0.8, layer=HELD_OUT)]
    # It is drawn nowhere, and gives the legend a key that is of no class.
    key = Points(np.full((1, 2), np.nan), size=7, ring=1.2, ink="muted", layer=HELD_OUT)
    classes = class_points(xy, slots, size)
    return [key, *(replace(each, ring=1.2, samples=None, layer=HELD_OUT) for each in classes)]


def lit_points(xy: Array) -> Points:
    return Points(xy, size=22 if len(xy) < 200 else 13, ink="second", opacity=0.38, layer=LIT)


def fit_lines(found: Resampled, outlines: Sequence[Array]) -> list[Mark]:
    layer = Layer("resampled", found.title)
    return [
        Line(xy, 1.1, ink="second", opacity=0.45, layer=layer, key=str(k))
        for k, xy in enumerate(outlines)
    ]


def fit_ranges(found: Resampled | None, place: Callable[[Array], Array]) -> list[Mark]:
    """From each sample's lowest score to its highest. `place` takes a score for every sample."""
    if found is None or found.scores is None:
        return []
    some = slice(None, None, 1 + found.scores.shape[1] // MOST_RANGES)
    low, high = place(found.scores.min(axis=0)), place(found.scores.max(axis=0))
    return fit_lines(found, [segments(low[some], high[some])])
