"""The symbols for points. A class is a shape as well as a colour, so it survives greyscale."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QTransform

from lmgui.core.arrays import Array
from lmgui.core.marks import Ink, Points, Shape
from lmgui.qt.paint.packed import Packed
from lmgui.qt.theme import Theme

CLASS_SHAPES = ("dot", "up", "square", "diamond", "down", "plus", "star", "cross", "pentagon")
_FRAGMENTS = Packed(QPainter.PixmapFragment, 10)


def _polygon(corners: int, radii: tuple[float, ...], turn: float = 0) -> QPolygonF:
    angles = (2 * math.pi * (k / corners + turn) for k in range(corners))
    spokes = [(radii[k % len(radii)], angle) for k, angle in enumerate(angles)]
    return QPolygonF([QPointF(r * math.sin(a), -r * math.cos(a)) for r, a in spokes])


def _plus() -> QPolygonF:
    arm = [(-0.17, -0.58), (0.17, -0.58), (0.17, -0.17)]
    turns = [QTransform().rotate(90 * k) for k in range(4)]
    return QPolygonF([turn.map(QPointF(*corner)) for turn in turns for corner in arm])


@cache
def outline(name: str) -> QPainterPath:
    """The symbol, about 1 across."""
    path = QPainterPath()
    if name == "dot":
        path.addEllipse(QRectF(-0.5, -0.5, 1, 1))
        return path
    polygons = {
        "up": _polygon(3, (0.66,)),
        "down": _polygon(3, (0.66,), 0.5),
        "square": _polygon(4, (0.66,), 0.125),
        "diamond": _polygon(4, (0.64,)),
        "pentagon": _polygon(5, (0.56,)),
        "star": _polygon(10, (0.72, 0.32)),
        "plus": _plus(),
        "cross": QTransform().rotate(45).map(_plus()),
    }
    path.addPolygon(polygons[name])
    path.closeSubpath()
    return path


class Symbol(NamedTuple):
    shape: Shape
    ink: Ink
    size: float
    ring: float
    opacity: float

    @classmethod
    def of(cls, mark: Points) -> "Symbol":
        return cls(mark.shape, mark.ink, round(float(mark.size), 1), mark.ring, mark.opacity)

    def draw(self, painter: QPainter, theme: Theme, places: Iterable[Sequence[float]]) -> None:
        pen, brush, path = _drawing(self, theme)
        painter.setPen(pen)
        painter.setBrush(brush)
        for x, y in places:
            painter.drawPath(path.translated(x, y))


@lru_cache(maxsize=256)
def _drawing(symbol: Symbol, theme: Theme) -> tuple[QPen, QBrush, QPainterPath]:
    shape, ink, size, ring, opacity = symbol
    name: str = shape
    if shape == "class":
        name = "dot" if isinstance(ink, str) else CLASS_SHAPES[ink % len(CLASS_SHAPES)]
    colour, across = theme.colour(ink, opacity), size * theme.scale
    path = QTransform.fromScale(across, across).map(outline(name))
    if ring:
        return QPen(colour, ring * theme.scale), QBrush(), path
    has_rim = opacity == 1 and size >= 6  # it parts points that overlap
    rim = QPen(theme.colour("paper"), theme.scale) if has_rim else QPen(Qt.PenStyle.NoPen)
    return rim, QBrush(colour), path


@lru_cache(maxsize=256)
def sprites(symbols: tuple[Symbol, ...], theme: Theme, density: float) -> QPixmap:
    """The symbols as a strip of small squares: stamping them is far quicker than drawing them."""
    reach = max(0.72 * symbol.size + symbol.ring + 1 for symbol in symbols)
    side = 2 * math.ceil(reach * theme.scale * density)
    pixmap = QPixmap(side * len(symbols), side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(density, density)
        for k, symbol in enumerate(symbols):
            symbol.draw(painter, theme, [((k + 0.5) * side / density, side / 2 / density)])
    return pixmap


def stamp(
    painter: QPainter, strip: QPixmap, places: Array, density: float, kinds: Array | int = 0
) -> None:
    """At each place, the square of the strip that `kinds` names."""
    if not len(places):
        return
    side, rows = strip.height(), _FRAGMENTS.rows(len(places))
    rows[:] = (0, 0, 0, 0, side, side, 1 / density, 1 / density, 0, 1)
    rows[:, :2] = np.rint(places * density) / density
    rows[:, 2] = side * kinds
    painter.drawPixmapFragments(_FRAGMENTS.first, len(places), strip)
