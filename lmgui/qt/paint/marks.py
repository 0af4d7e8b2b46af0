"""Draws each kind of mark."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, ClassVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPen, QPolygonF

from lmgui.core.arrays import Array
from lmgui.core.marks import (
    Anchor,
    Area,
    Arrow,
    Bars,
    Captions,
    Dash,
    Heatmap,
    Ink,
    Line,
    Mark,
    Points,
    Regions,
    Rule,
    segments,
)
from lmgui.qt.paint import rasters
from lmgui.qt.paint.cached_drawing import is_vector, restore_with_clip
from lmgui.qt.paint.sample_stamps import SampleStamps, depths
from lmgui.qt.paint.scales import Placed
from lmgui.qt.paint.shapes import Symbol, sprites, stamp
from lmgui.qt.paint.strokes import clipped, path_through, stroke_quickly, surroundings
from lmgui.qt.theme import Theme

SMALL_TYPE = 12
HATCH_GAP, ARROW_GAP = 8, 5
BACKING = 0.82  # the opacity of the paper behind words, through which points still show
SAMPLES = object()
ROUGH_BLOCK = 5  # pixels; smoothing each pixel of a large field takes three times as long
_DASHES = {"dashed": (4.5, 3.0), "dotted": (1.5, 3.0)}  # in pixels


class MarkPainter:
    def __init__(self, painter: QPainter, theme: Theme, placed: Placed) -> None:
        self.painter, self.theme, self.placed = painter, theme, placed
        self.is_vector = is_vector(painter)
        self.density = painter.deviceTransform().m11()
        middle, half = placed.rect.center().toTuple(), (placed.rect.size() / 2).toTuple()
        self._view = np.array([middle, half])[:, :, None]
        self._low, self._high = surroundings(placed.rect)

    def draw_all(self, marks: Sequence[Mark], stamps: SampleStamps) -> None:
        present = (mark for mark in marks if len(getattr(mark, "xy", [0])))
        for company, run in groupby(present, _company):
            together: list[Any] = list(run)
            if company is SAMPLES:
                self._samples(together, stamps)
            elif company and len(together) > 1 and not self.is_vector:
                self._tiles(together)
            else:
                for mark in together:
                    self._DRAW[type(mark)](self, mark)

    def _samples(self, classes: list[Points], stamps: SampleStamps) -> None:
        symbols = tuple(map(Symbol.of, classes))
        places = [self.placed.pixels(mark.xy) for mark in classes]
        samples = [np.asarray(mark.samples) for mark in classes]
        if not self.is_vector:
            strip = sprites(symbols, self.theme, self.density)
            stamps.draw(self.painter, self.placed.rect, strip, places, samples)
            return
        kinds, pixels = np.repeat(range(len(classes)), list(map(len, places))), np.vstack(places)
        order = depths(np.concatenate(samples)).argsort()
        for n in order[self._is_in_sight(pixels, classes[0].size)[order]]:
            symbols[kinds[n]].draw(self.painter, self.theme, [pixels[n].tolist()])

    def _points(self, mark: Points) -> None:
        symbol, pixels = Symbol.of(mark), self._in_sight(self.placed.pixels(mark.xy), mark.size)
        if self.is_vector or len(pixels) < 3:
            symbol.draw(self.painter, self.theme, pixels.tolist())
        else:
            stamp(self.painter, sprites((symbol,), self.theme, self.density), pixels, self.density)

    def _line(self, mark: Line) -> None:
        self._stroke(self.placed.pixels(mark.xy), mark, mark.width, mark.dash)

    def _rule(self, mark: Rule) -> None:
        rect = self.placed.rect
        x, y = self.placed.pixels(np.array([mark.x, mark.y], float))[0]
        if mark.x is not None:
            ends = [[x, rect.top()], [x, rect.bottom()]]
        else:
            ends = [[rect.right(), y], [rect.left(), y]]
        self._stroke(np.array(ends), mark, mark.width, mark.dash)
        for place in self._in_sight(np.array(ends[:1]), 0) if mark.label else ():
            self._caption(mark, place, str(mark.label), "se" if mark.y is None else "nw", 3)

    def _arrow(self, mark: Arrow) -> None:
        tail, head = np.clip(self.placed.pixels(mark.xy), -1e9, 1e9)
        length = math.dist(tail, head)
        if not length > 0.5:
            return
        along = (head - tail) / length
        barb = min((5 + 2 * mark.width) * self.theme.scale, length)
        base, across = head - barb * along, 0.45 * barb * along[::-1] * (1, -1)
        self._stroke(np.array([tail, base]), mark, mark.width, "solid")
        if len(self._in_sight(head[None], 0)):
            self.painter.setPen(Qt.PenStyle.NoPen)
            self.painter.setBrush(self.theme.colour(mark.ink, mark.opacity))
            corners = (head, base + across, base - across)
            self.painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
            anchor: Anchor = "e" if along[0] >= 0 else "w"
            self._caption(mark, head, str(mark.label), anchor, ARROW_GAP, bold=True)

    def _area(self, mark: Area) -> None:
        path = path_through(np.clip(self.placed.pixels(mark.xy), -2e4, 2e4))
        if not mark.hatched:
            self.painter.fillPath(path, self.theme.colour(mark.ink, mark.opacity))
            return
        rect = self.placed.rect
        xs = np.arange(rect.left() - rect.height(), rect.right(), HATCH_GAP * self.theme.scale)
        feet = np.column_stack([xs, np.full_like(xs, rect.bottom())])
        self.painter.save()
        self.painter.setClipPath(path, Qt.ClipOperation.IntersectClip)
        hatching = segments(feet, feet + rect.height() * np.array([1, -1]))
        self._stroke(hatching, mark, 1.0, "solid")
        restore_with_clip(self.painter)

    def _bars(self, mark: Bars) -> None:
        xy, half = np.asarray(mark.xy, float).reshape(-1, 2), np.array([mark.width / 2, 0])
        tops = np.clip(self.placed.pixels(xy - half), -2e4, 2e4)
        rights = self.placed.pixels(xy + half)[:, 0]
        floor = self.placed.rect.bottom()
        if not self.placed.y.log:
            floor = float(self.placed.pixels(np.zeros(2))[0, 1].clip(-2e4, 2e4))
        heights, widths = np.abs(floor - tops[:, 1]), np.maximum(rights - tops[:, 0], 1.0)
        boxes = np.column_stack([tops[:, 0], np.minimum(tops[:, 1], floor), widths, heights])
        colour = self.theme.colour(mark.ink, mark.opacity)
        for box in boxes[np.isfinite(boxes).all(axis=1) & (heights > 0)].tolist():
            self.painter.fillRect(QRectF(*box), colour)

    def _captions(self, mark: Captions) -> None:
        pixels = self.placed.pixels(mark.xy)
        for k in self._is_in_sight(pixels, 0).nonzero()[0].tolist():
            self._caption(mark, pixels[k], str(mark.texts[k]), mark.anchor, mark.gap, mark.bold)

    def _heatmap(self, mark: Heatmap) -> None:
        self._image(rasters.heatmap_image([mark], self.theme), mark, mark.smooth)

    def _tiles(self, marks: list[Heatmap]) -> None:
        strip = rasters.heatmap_image(marks, self.theme)
        width, height = strip.width(), strip.height() // len(marks)
        self.painter.setOpacity(marks[0].opacity)
        for k, mark in enumerate(marks):
            own = QRectF(0, k * height, width, height)
            self.painter.drawImage(self.placed.pixel_box(mark.box), strip, own)
        self.painter.setOpacity(1)

    def _regions(self, mark: Regions) -> None:
        image = rasters.regions_image(mark, self.theme)
        blocks = (self.placed.pixel_box(mark.box).size() / ROUGH_BLOCK).toSize()
        is_rough = mark.rough and not self.is_vector and 0 < blocks.width() * blocks.height() < 1e6
        if is_rough:
            image = image.scaled(blocks, mode=Qt.TransformationMode.SmoothTransformation)
        self._image(image, mark, smooth=not is_rough)

    def _image(self, image: QImage, mark: Heatmap | Regions, smooth: bool) -> None:
        target = self.placed.pixel_box(mark.box)
        if not 0 < target.width() * target.height() < 1e12:
            return
        if self.is_vector and not smooth:  # viewers blur small pictures, so give them a large one
            image = image.scaled(image.size() * max(1, int(2 * target.width() / image.width())))
        self.painter.save()
        self.painter.setOpacity(mark.opacity)
        if smooth:
            self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.painter.drawImage(target, image)
        self.painter.restore()

    def _stroke(self, pixels: Array, mark: Mark, width: float, dash: Dash) -> None:
        pen = QPen(line_pen(self.theme, mark.ink, mark.opacity, width, dash))
        pixels = clipped(pixels, self._low, self._high)
        if self.is_vector:
            self.painter.strokePath(path_through(pixels), pen)
        else:
            stroke_quickly(self.painter, pixels, pen, self.density)

    def _is_in_sight(self, pixels: Array, size: float) -> Array:
        middle, half = self._view
        across, up = np.abs(pixels.T - middle) <= half + (size * self.theme.scale + 1)
        return np.asarray(across & up)

    def _in_sight(self, pixels: Array, size: float) -> Array:
        return pixels.compress(self._is_in_sight(pixels, size), axis=0)

    def _caption(
        self, mark: Mark, place: Array, text: str, anchor: Anchor, gap: float, bold: bool = False
    ) -> None:
        if not text:
            return
        size = (SMALL_TYPE + bold) * (mark.size if isinstance(mark, Captions) else 1)
        metrics, lines = self.theme.metrics(size, bold), text.split("\n")
        widths = [metrics.horizontalAdvance(line) for line in lines]
        width, height = max(widths), metrics.height() * len(lines)
        x, y = label_corner(place, width, height, anchor, gap * self.theme.scale, self.placed.rect)
        if isinstance(mark, Captions) and mark.backed:
            slip, pad = QRectF(x, y, width, height), self.theme.px(2)
            paper = self.theme.colour("paper", BACKING * mark.opacity)
            self.painter.fillRect(slip.adjusted(-pad, 0, pad, 0), paper)
        self.painter.setFont(self.theme.font(size, bold))
        self.painter.setPen(self.theme.colour(mark.ink, mark.opacity))
        for k, (line, taken) in enumerate(zip(lines, widths, strict=True)):
            baseline = y + metrics.ascent() + k * metrics.height()
            self.painter.drawText(QPointF(x + (width - taken) / 2, baseline), line)

    _DRAW: ClassVar[dict[type[Mark], Callable[..., None]]] = {
        Points: _points,
        Line: _line,
        Rule: _rule,
        Arrow: _arrow,
        Area: _area,
        Bars: _bars,
        Captions: _captions,
        Heatmap: _heatmap,
        Regions: _regions,
    }


def label_corner(
    place: Array, width: float, height: float, anchor: Anchor, gap: float, within: QRectF
) -> tuple[float, float]:
    """Its top left. It slides in from the edge, so that none of it is cut off."""
    east, south = ("e" in anchor) - ("w" in anchor), ("s" in anchor) - ("n" in anchor)
    gap *= 0.75 if east and south else 1
    x = float(place[0]) + east * gap + (east - 1) * width / 2
    y = float(place[1]) + south * gap + (south - 1) * height / 2
    return (
        max(within.left(), min(x, within.right() - width)),
        max(within.top(), min(y, within.bottom() - height)),
    )


def _company(mark: Mark) -> object:
    """Neighbouring marks for which this is the same, and not None, are drawn together."""
    if isinstance(mark, Points) and mark.shape == "class" and mark.samples is not None:
        return SAMPLES
    if isinstance(mark, Heatmap) and not mark.smooth:
        return np.shape(mark.values), mark.span, mark.colours, mark.ink, mark.opacity
    return None


@lru_cache(maxsize=128)
def line_pen(theme: Theme, ink: Ink, opacity: float, width: float, dash: Dash) -> QPen:
    pen = QPen(theme.colour(ink, opacity), width * theme.scale)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap if dash == "solid" else Qt.PenCapStyle.FlatCap)
    if dash != "solid":
        pen.setDashPattern([length / math.sqrt(width) for length in _DASHES[dash]])
    return pen
