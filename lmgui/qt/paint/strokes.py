"""Polylines in pixels, made safe and quick for Qt."""

from itertools import pairwise

import numpy as np
from pyqtgraph.functions import arrayToQPath, create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from lmgui.core.arrays import Array

FAR = 1e12  # pixels; a diverging curve goes further, but looks the same
# Qt draws a line of one pixel thirty times as fast as a wider one, so it stands in up to here.
HAIRLINE = 1.25
# Qt's time for a wide line grows with the square of its points, but not for separate segments.
LONG = 30
SEAM = 0.2  # pixels by which a segment runs past each end; less leaves a pale joint, more a dark


def path_through(pixels: Array) -> QPainterPath:
    x, y = pixels.T
    is_drawn = np.isfinite(x + y)
    goes_on = np.append(is_drawn[1:], False)[is_drawn] if len(x) else is_drawn
    path: QPainterPath = arrayToQPath(x[is_drawn], y[is_drawn], goes_on, finiteCheck=False)
    return path


def stroke_quickly(painter: QPainter, pixels: Array, pen: QPen, density: float) -> None:
    """For a screen or a bitmap, which has `density` of its own pixels to each of ours."""
    width = pen.widthF() * density
    if width < HAIRLINE:
        _as_hairlines(painter, pixels, pen, width)
    elif len(pixels) > LONG and pen.style() == Qt.PenStyle.SolidLine:
        _as_segments(painter, pixels, pen, SEAM / density)
    else:
        _run_by_run(painter, pixels, pen)


def _as_hairlines(painter: QPainter, pixels: Array, pen: QPen, width: float) -> None:
    """A line of one pixel, with as much ink as one of this width."""
    is_faint = width > 1 or pen.style() != Qt.PenStyle.SolidLine
    colour = pen.color()
    passes = 2 if is_faint and colour.alpha() == 255 else 1
    colour.setAlphaF(min(colour.alphaF() * width, 1))
    pen.setColor(colour)
    pen.setWidthF(0)  # Qt's way of saying one pixel of the device
    _run_by_run(painter, pixels, pen, passes)


def _run_by_run(painter: QPainter, pixels: Array, pen: QPen, passes: int = 1) -> None:
    gaps = (~np.isfinite(pixels[:, 0] + pixels[:, 1])).nonzero()[0].tolist()
    if len(gaps) > LONG:
        path = path_through(pixels)
        for _ in range(passes):
            painter.strokePath(path, pen)
        return
    painter.setPen(pen)
    for before, after in pairwise([-1, *gaps, len(pixels)]):
        if after - before > 2:
            polygon = create_qpolygonf(after - before - 1)
            ndarray_from_qpolygonf(polygon)[:] = pixels[before + 1 : after]
            for _ in range(passes):
                painter.drawPolyline(polygon)


def _as_segments(painter: QPainter, pixels: Array, pen: QPen, seam: float) -> None:
    places = np.ascontiguousarray(pixels).view(complex)[:, 0]
    steps = places[1:] - places[:-1]
    lengths = np.abs(steps)
    drawn = (lengths > 0).nonzero()[0]
    overrun = steps[drawn] * np.minimum(seam / lengths[drawn], 0.2)
    lines = PrimitiveArray(QLineF, 4)
    lines.resize(len(drawn))
    ends = lines.ndarray().view(complex)
    ends[:, 0], ends[:, 1] = places[drawn] - overrun, places[drawn + 1] + overrun
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    painter.setPen(pen)
    painter.drawLines(*lines.drawargs())


def clipped(pixels: Array, rect: QRectF) -> Array:
    """Only what lies near the rectangle: Qt would dash every pixel of a line a mile long."""
    left, top, right, bottom = rect.left(), rect.top(), rect.right(), rect.bottom()
    margin = 20 + 0.2 * max(right - left, bottom - top)
    low, high = np.array([[left - margin, top - margin], [right + margin, bottom + margin]])
    if not np.count_nonzero((pixels < low) | (pixels > high)):
        return pixels
    pixels = np.clip(pixels, -FAR, FAR)
    starts, steps = pixels[:-1], np.diff(pixels, axis=0)
    with np.errstate(all="ignore"):  # Liang and Barsky's method, for all the segments at once
        to_low, to_high = (low - starts) / steps, (high - starts) / steps
        enter = np.minimum(to_low, to_high).max(axis=1).clip(min=0)
        leave = np.maximum(to_low, to_high).min(axis=1).clip(max=1)
    kept = np.flatnonzero(enter <= leave)
    if not len(kept):
        return pixels[:0]
    heads = starts[kept] + enter[kept, None] * steps[kept]
    tails = starts[kept] + leave[kept, None] * steps[kept]
    joined = np.append(False, (np.diff(kept) == 1) & (leave[kept[:-1]] == 1))
    triples = np.stack([np.full_like(heads, np.nan), heads, tails], axis=1)
    return np.asarray(triples[np.column_stack([~joined, ~joined, np.ones_like(joined)])])
