"""Polylines in pixels, made safe and quick for Qt."""

from itertools import pairwise

import numpy as np
from pyqtgraph.functions import arrayToQPath, arrayToQPolygonF
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from lmgui.core.arrays import Array
from lmgui.qt.paint.packed import Packed

FAR = 1e12  # pixels; a diverging curve goes further, but looks the same
# Qt draws a line of one pixel thirty times as fast as a wider one, so it stands in up to here.
HAIRLINE = 1.25
# Qt's time for a wide line grows with the square of its points, but not for separate segments.
LONG = 30
SEAM = 0.2  # pixels by which a segment runs past each end; less leaves a pale joint, more a dark
_LINES = Packed(QLineF, 4)


def path_through(pixels: Array) -> QPainterPath:
    path: QPainterPath = arrayToQPath(*pixels.T, connect="finite")
    return path


def stroke_quickly(painter: QPainter, pixels: Array, pen: QPen, density: float) -> None:
    """For a screen or a bitmap, which has `density` of its own pixels to each of ours."""
    width, is_solid = pen.widthF() * density, pen.style() == Qt.PenStyle.SolidLine
    passes = 1
    if width < HAIRLINE:  # a line of one pixel, with as much ink as one of this width
        colour = pen.color()
        passes += colour.alpha() == 255 and (width > 1 or not is_solid)
        colour.setAlphaF(min(colour.alphaF() * width, 1))
        pen.setColor(colour)
        pen.setWidthF(0)  # Qt's way of saying one pixel of the device
    is_long, is_wide = is_solid and len(pixels) > LONG, width >= HAIRLINE
    if is_long and is_wide and pen.color().alpha() < 255:  # every seam of segments would show
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        painter.setPen(pen)
        for run in _runs(pixels):
            for start in range(0, len(run) - 1, LONG):
                painter.drawPolyline(arrayToQPolygonF(*run[start : start + LONG + 1].T))
    elif is_long and (is_wide or _is_in_bits(pixels)):
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        painter.setPen(pen)
        rows = _segments(pixels, SEAM / density)
        _LINES.rows(len(rows))[:] = rows
        for _ in range(passes if len(rows) else 0):
            painter.drawLines(_LINES.first, len(rows))
    else:
        painter.setPen(pen)
        for run in [arrayToQPolygonF(*run.T) for run in _runs(pixels)] * passes:
            painter.drawPolyline(run)


def _runs(pixels: Array) -> list[Array]:
    """The stretches between the rows that lift the pen."""
    gaps = (~np.isfinite(pixels[:, 0] + pixels[:, 1])).nonzero()[0].tolist()
    ends = pairwise([-1, *gaps, len(pixels)])
    return [pixels[before + 1 : after] for before, after in ends if after - before > 2]


def _is_in_bits(pixels: Array) -> bool:
    return bool(np.count_nonzero(np.isnan(pixels[:, 0])) > LONG)


def _segments(pixels: Array, seam: float) -> Array:
    places = np.ascontiguousarray(pixels).view(complex)[:, 0]
    steps = places[1:] - places[:-1]
    lengths = np.abs(steps)
    drawn = (lengths > 0).nonzero()[0]
    overrun = steps[drawn] * np.minimum(seam / lengths[drawn], 0.2)
    ends = np.empty((len(drawn), 2), complex)
    ends[:, 0], ends[:, 1] = places[drawn] - overrun, places[drawn + 1] + overrun
    return ends.view(float)


def crossings(starts: Array, steps: Array, low: Array, high: Array) -> tuple[Array, Array]:
    """How far along each segment it enters a box, and leaves it (Liang and Barsky)."""
    with np.errstate(all="ignore"):
        to_low, to_high = (low - starts) / steps, (high - starts) / steps
        enter = np.minimum(to_low, to_high).max(axis=1).clip(min=0)
        return enter, np.maximum(to_low, to_high).min(axis=1).clip(max=1)


def surroundings(rect: QRectF) -> Array:
    """The corners of a box with room to spare round the rectangle."""
    margin = 20 + 0.2 * max(rect.width(), rect.height())
    return np.array(rect.adjusted(-margin, -margin, margin, margin).getCoords()).reshape(2, 2)


def clipped(pixels: Array, low: Array, high: Array) -> Array:
    """Only what lies between these corners: Qt would dash every pixel of a line a mile long."""
    if not np.count_nonzero((pixels < low) | (pixels > high)):
        return pixels
    pixels = np.clip(pixels, -FAR, FAR)
    starts, steps = pixels[:-1], np.diff(pixels, axis=0)
    enter, leave = crossings(starts, steps, low, high)
    kept = np.flatnonzero(enter <= leave)
    if not len(kept):
        return pixels[:0]
    heads = starts[kept] + enter[kept, None] * steps[kept]
    tails = starts[kept] + leave[kept, None] * steps[kept]
    joined = np.append(False, (np.diff(kept) == 1) & (leave[kept[:-1]] == 1))
    triples = np.stack([np.full_like(heads, np.nan), heads, tails], axis=1)
    return np.asarray(triples[np.column_stack([~joined, ~joined, np.ones_like(joined)])])
