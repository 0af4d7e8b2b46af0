"""Matrices and shaded fields as images, by table look-up."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor, QImage

from lmgui.core.arrays import Array
from lmgui.core.marks import Heatmap, Ink, Regions
from lmgui.qt.theme import Theme

SHADES = 256


def heatmap_image(marks: Sequence[Heatmap], theme: Theme) -> QImage:
    """Heatmaps of one shape and look, one under another."""
    first = marks[0]
    low, high = first.span
    with np.errstate(all="ignore"):
        fraction = (np.vstack([mark.values for mark in marks], dtype=float) - low) / (high - low)
    fraction[np.isnan(fraction)] = 0.5
    return _image(_heatmap_table(theme, first.colours, first.ink).take(_shades(fraction)))


def regions_image(mark: Regions, theme: Theme) -> QImage:
    entries = SHADES * mark.slots + _shades(mark.strength)
    return _image(_regions_table(theme).take(entries, mode="wrap"))


def _shades(fraction: Array) -> Array:
    """The nearest shade; the first for NaN."""
    return np.asarray(np.minimum(np.fmax(fraction, 0), 1) * (SHADES - 1) + 0.5, dtype=np.intp)


@lru_cache(maxsize=32)
def _heatmap_table(theme: Theme, colours: str, ink: Ink) -> Array:
    paper, first, second = theme.colour("paper"), theme.colour(0), theme.colour(1)
    if colours == "grey":
        return _ramp([QColor("black"), QColor("white")])
    if colours == "tint":
        return _ramp([paper, theme.colour(ink)])
    ends = 170 if paper.lightness() > 127 else 70  # further from the paper, for more contrast
    return _ramp([first.darker(ends), first, paper, second, second.darker(ends)], (0.2, 0.5, 0.8))


@lru_cache(maxsize=8)
def _regions_table(theme: Theme) -> Array:
    paper = theme.colour("paper")
    ramps = [_ramp([paper, QColor(name)], reach=theme.shade) for name in theme.classes]
    return np.concatenate(ramps)


def _ramp(colours: list[QColor], stops: tuple[float, ...] = (), reach: float = 1.0) -> Array:
    """SHADES packed pixels that pass through these colours."""
    at = np.linspace(0, reach, SHADES)
    pixels = np.full(SHADES, 0xFF000000, np.uint32)
    for shift in (16, 8, 0):
        channel = [colour.rgb() >> shift & 0xFF for colour in colours]
        pixels |= np.interp(at, (0, *stops, 1), channel).round().astype(np.uint32) << shift
    return pixels


def _image(pixels: Array) -> QImage:
    pixels = np.ascontiguousarray(np.atleast_2d(pixels))
    height, width = pixels.shape
    return QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_RGB32).copy()
