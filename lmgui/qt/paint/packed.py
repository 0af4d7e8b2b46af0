"""NumPy arrays handed to Qt whole, since a Python object for each point would take too long."""

from typing import Any

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter, QPixmap, QPolygonF
from shiboken6 import Shiboken

from lmgui.core.arrays import Array


def polygon(pixels: Array) -> QPolygonF:
    """Of at least one point."""
    points = QPolygonF()
    points.resize(len(pixels))
    memory: Any = Shiboken.VoidPtr(points.data(), 16 * len(pixels), True)  # type: ignore[call-arg, arg-type]
    np.frombuffer(memory).reshape(-1, 2)[:] = pixels
    return points


def draw_lines(painter: QPainter, rows: Array) -> None:
    """A row is x and y of one end, then of the other."""
    if len(rows := _as_doubles(rows, 4)):
        painter.drawLines(_first(rows, QLineF), len(rows))


def draw_fragments(painter: QPainter, rows: Array, pixmap: QPixmap) -> None:
    """A row holds the ten fields of a QPainter.PixmapFragment."""
    if len(rows := _as_doubles(rows, 10)):
        painter.drawPixmapFragments(_first(rows, QPainter.PixmapFragment), len(rows), pixmap)


def _as_doubles(rows: Array, fields: int) -> Array:
    return np.ascontiguousarray(rows, float).reshape(len(rows), fields)


def _first(rows: Array, kind: type) -> Any:
    """The start of a C array, which lives only as long as `rows`."""
    return Shiboken.wrapInstance(rows.ctypes.data, kind)
