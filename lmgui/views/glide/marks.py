"""How each kind of mark gets from one frame to the next. What cannot move there fades."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, TypeGuard, TypeVar

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.figure import Plot
from lmgui.core.marks import (
    Area,
    Arrow,
    Bars,
    Box,
    Captions,
    Heatmap,
    Line,
    Mark,
    Points,
    Regions,
    Rule,
    pairs,
)
from lmgui.views.glide.pairing import (
    are_alike,
    as_complex,
    paired_paths,
    paired_strokes,
    shared_rows,
)
from lmgui.views.scales import Scale, Values

AnyMark = TypeVar("AnyMark", bound=Mark)
Key = tuple[object, ...]
SHADES = 32  # of opacity; the painter keeps a symbol's picture for each
FEW_CORNERS = 12
BUD = 0.4  # a new ring starts at this much of its size
LEFT_BEHIND = {"ghost"}  # layers that mark where something was, and so do not travel


def mix(a: Values, b: Values, t: float) -> Values:
    return a if a is b else a + (b - a) * t


def mix_boxes(a: Box, b: Box, t: float) -> Box:
    left, right, bottom, top = (mix(p, q, t) for p, q in zip(a, b, strict=True))
    return left, right, bottom, top


def faded(mark: AnyMark, share: float) -> AnyMark:
    return replace(mark, opacity=round(mark.opacity * share * SHADES) / SHADES)


def keyed(marks: Sequence[Mark]) -> dict[Key, Mark]:
    """Marks that are alike in all that names them are matched in their order."""
    seen: Counter[Key] = Counter()
    found: dict[Key, Mark] = {}
    for mark in marks:
        form = getattr(mark, "shape", None), getattr(mark, "sample", None)
        key = (type(mark), mark.layer and mark.layer.id, mark.ink, mark.key, *form)
        found[*key, seen[key]] = mark
        seen[key] += 1
    return found


def mix_regions(a: Regions, b: Regions, t: float) -> Regions:
    """Where the class changes, one shade pales to nothing before the other deepens."""
    lead = mix(np.where(a.slots == b.slots, a.strength, -a.strength), b.strength, t)
    slots = np.where(lead < 0, a.slots, b.slots)
    return replace(b, slots=slots, strength=np.abs(lead), box=mix_boxes(a.box, b.box, t))


class MarkBlend:
    def __init__(self, before: Plot, after: Plot, scales: tuple[Scale, Scale], t: float) -> None:
        self._plots, self._scales, self._t = (before, after), scales, t

    def of(self, a: Mark | None, b: Mark) -> list[Mark]:
        if a is None:
            return [self._arriving(self._on_its_bar(b))]
        if a is b:
            return [b]
        if self._stands_on_a_bar(b):
            return [self.leaving(a), faded(self._on_its_bar(b), self._t)]
        stays_put = b.source is not None or (b.layer and b.layer.id in LEFT_BEHIND)
        if not stays_put and (marks := self._BLEND[type(b)](self, a, self._restyled(a, b))):
            return marks
        if isinstance(b, Line) and isinstance(a, Line) and np.array_equal(a.xy, b.xy, True):
            return [b]
        return [faded(a, 1 - self._t), faded(b, self._t)]

    def leaving(self, mark: Mark) -> Mark:
        return faded(self._on_its_bar(mark), 1 - self._t)

    def _restyled(self, a: Mark, b: Mark) -> Mark:
        changes: dict[str, Any] = {
            name: round(mix(getattr(a, name), getattr(b, name), self._t), 2)
            for name in ("opacity", "size")
            if getattr(a, name, None) != getattr(b, name, None)
        }
        return replace(b, **changes) if changes else b

    def _arriving(self, mark: Mark) -> Mark:
        if isinstance(mark, Points) and mark.ring:
            mark = replace(mark, size=mark.size * mix(BUD, 1, self._t))
        return faded(mark, self._t)

    def _along(self, axis: int, a: Values, b: Values) -> Values:
        """Evenly on the screen, which on a log scale is not evenly in value."""
        scale = self._scales[axis]
        return scale.unwarp(mix(scale.warp(a), scale.warp(b), self._t))

    def _places(self, a: Array, b: Array) -> Array:
        if a is b or np.array_equal(a, b):
            return b
        a, b = np.asarray(a, float), np.asarray(b, float)
        if any(scale.log for scale in self._scales):
            moved = np.column_stack([self._along(k, a[:, k], b[:, k]) for k in (0, 1)])
        else:
            moved = mix(a, b, self._t)
        return np.where(np.isfinite(moved), moved, b)

    @cached_property
    def _samples(self) -> tuple[Array, Array] | None:
        """Where each sample is, before and after, if their numbers still mean the same."""
        tables = []
        for plot in self._plots:
            marks = [m for m in plot.marks if isinstance(m, Points) and m.shape == "class"]
            known = [(m.samples, m.xy) for m in marks if m.samples is not None and len(m.xy)]
            table = np.full((1 + max((rows.max() for rows, _ in known), default=-1), 2), np.nan)
            for rows, xy in known:
                table[rows] = xy
            tables.append(table)
        return (tables[0], tables[1]) if len(tables[0]) == len(tables[1]) else None

    def _points(self, a: Points, b: Points) -> list[Mark]:
        if a.xy.shape == b.xy.shape and np.array_equal(a.xy, b.xy):
            return [b]
        if a.samples is not None and b.samples is not None and self._samples:
            old, new = shared_rows(a.samples, b.samples)
        elif len(a.xy) == len(b.xy) and b.samples is None:
            old = new = np.arange(len(b.xy))
        else:
            old, new = shared_rows(as_complex(a.xy), as_complex(b.xy))
        samples = None if b.samples is None else b.samples[new]
        kept = replace(b, xy=self._places(a.xy[old], b.xy[new]), samples=samples)
        if len(a.xy) == len(b.xy) == len(new):
            return [kept]
        return [
            kept,
            faded(self._others(a, old, 0), 1 - self._t),
            self._arriving(self._others(b, new, 1)),
        ]

    def _others(self, mark: Points, shared: Array, side: int) -> Points:
        """Those of one frame alone. A ring on a sample that is moving goes along with it."""
        rows = np.delete(np.arange(len(mark.xy)), shared)
        xy = mark.xy[rows]
        if len(rows) and mark.samples is not None and (tables := self._samples):
            samples = mark.samples[rows]
            if samples.max() < len(tables[0]) and np.array_equal(tables[side][samples], xy):
                xy = self._places(tables[0][samples], tables[1][samples])
        return replace(mark, xy=xy, samples=None)

    def _line(self, a: Line, b: Line) -> list[Mark]:
        ends = paired_strokes(a.xy, b.xy) or paired_paths(a.xy, b.xy)
        return [replace(b, xy=self._places(*ends))] if ends else []

    def _arrow(self, a: Arrow, b: Arrow) -> list[Mark]:
        """It turns about its tail, or an arrow that reverses would shrink to nothing."""
        xy = self._places(a.xy, b.xy).copy()
        old, new = (complex(*(mark.xy[1] - mark.xy[0])) for mark in (a, b))
        if old and new and self._plots[1].equal:
            if (new / old).real < 0 and math.dist(a.xy[0], b.xy[0]) > abs(new) / 2:
                return []  # it is another arrow, somewhere else
            angle = np.angle(old) + self._t * np.angle(new / old)
            length = mix(abs(old), abs(new), self._t)
            xy[1] = xy[0] + length * np.array([np.cos(angle), np.sin(angle)])
        return [replace(b, xy=xy)]

    def _area(self, a: Area, b: Area) -> list[Mark]:
        if not are_alike(a.xy, b.xy):
            return []
        start = a.xy
        if 0 < len(start) <= FEW_CORNERS and np.isfinite(start).all():  # any corner may be first
            orders = [np.roll(xy, k, axis=0) for xy in (start, start[::-1]) for k in range(len(xy))]
            start = min(orders, key=lambda xy: float(np.square(xy - b.xy).sum()))
        return [replace(b, xy=self._places(start, b.xy))]

    def _captions(self, a: Captions, b: Captions) -> list[Mark]:
        names = [np.array([str(text) for text in mark.texts], str) for mark in (a, b)]
        are_same = np.array_equal(names[0], names[1])
        are_numbered = not are_same and all(name.isdigit() for name in names[1])
        if a.xy.shape == b.xy.shape and (not are_numbered or np.array_equal(a.xy, b.xy)):
            return [replace(b, xy=self._places(a.xy, b.xy))]
        old, new = shared_rows(*names)

        def others(mark: Captions, texts: Array, shared: Array) -> Captions:
            rows = np.delete(np.arange(len(texts)), shared)
            return replace(mark, xy=mark.xy[rows], texts=texts[rows].tolist())

        return [
            replace(b, xy=self._places(a.xy[old], b.xy[new]), texts=names[1][new].tolist()),
            faded(others(a, names[0], old), 1 - self._t),
            faded(others(b, names[1], new), self._t),
        ]

    def _bars(self, a: Bars, b: Bars) -> list[Mark]:
        places = np.union1d(a.xy[:, 0], b.xy[:, 0])
        heights = np.zeros((2, len(places)))  # a bar that is missing has no height
        for row, mark in zip(heights, (a, b), strict=True):
            row[np.searchsorted(places, mark.xy[:, 0])] = mark.xy[:, 1]
        xy = self._places(*(np.column_stack([places, row]) for row in heights))
        return [replace(b, xy=xy, samples=None)]

    @cached_property
    def _heights(self) -> list[dict[float, float]]:
        """Of the bars, before and after, by their places."""
        return [
            {x: y for m in plot.marks if isinstance(m, Bars) for x, y in m.xy.tolist()}
            for plot in self._plots
        ]

    def _stands_on_a_bar(self, mark: Mark) -> TypeGuard[Bars | Points | Captions]:
        """What picks out a step's bars comes and goes with the step, and grows with them."""
        if mark.ink != "accent" or not isinstance(mark, Bars | Points | Captions):
            return False
        tops = filter(None, self._heights)
        return any(all(each.get(x) == y for x, y in mark.xy.tolist()) for each in tops)

    def _on_its_bar(self, mark: Mark) -> Mark:
        if not self._stands_on_a_bar(mark):
            return mark
        xs = mark.xy[:, 0]
        ends = (pairs(xs, [each.get(x, 0.0) for x in xs.tolist()]) for each in self._heights)
        return replace(mark, xy=self._places(*ends))

    def _rule(self, a: Rule, b: Rule) -> list[Mark]:
        if a.x is not None and b.x is not None:
            return [replace(b, x=float(self._along(0, float(a.x), float(b.x))))]
        if a.y is not None and b.y is not None:
            return [replace(b, y=float(self._along(1, float(a.y), float(b.y))))]
        return []

    def _heatmap(self, a: Heatmap, b: Heatmap) -> list[Mark]:
        if np.shape(a.values) != np.shape(b.values) or a.colours != b.colours:
            return []
        t, is_same = self._t, b.sample is not None or a.values is b.values
        if is_same and a.box == b.box:
            return [b]
        values = b.values if is_same else mix(np.asarray(a.values, float), b.values, t)
        span = mix(a.span[0], b.span[0], t), mix(a.span[1], b.span[1], t)
        return [replace(b, values=values, span=span, box=mix_boxes(a.box, b.box, t))]

    def _regions(self, a: Regions, b: Regions) -> list[Mark]:
        return [mix_regions(a, b, self._t)] if a.slots.shape == b.slots.shape else []

    _BLEND: ClassVar[dict[type[Mark], Callable[..., list[Mark]]]] = {
        Points: _points,
        Line: _line,
        Arrow: _arrow,
        Area: _area,
        Captions: _captions,
        Bars: _bars,
        Rule: _rule,
        Heatmap: _heatmap,
        Regions: _regions,
    }
