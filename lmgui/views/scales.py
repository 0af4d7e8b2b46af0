"""What range an axis shows, and how values are spread along it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.figure import Axis, Plot
from lmgui.core.marks import Bars, Heatmap, Mark, Regions, Rule

Values = TypeVar("Values", Array, float)


@dataclass(frozen=True)
class Scale:
    """An axis with its span and its words settled. `low` and `high` are its ends after `warp`."""

    label: str
    shown: bool
    whole: bool
    log: bool
    from_zero: bool  # its span starts at 0, so that a log scale shows log(1 + x)
    named: tuple[tuple[float, str], ...] | None  # ticks in place of the automatic ones
    low: float = 0.0
    high: float = 1.0

    @classmethod
    def of(cls, axis: Axis, marks: Iterable[Mark], along: int) -> "Scale":
        from_zero = bool(axis.span is not None and axis.span[0] == 0)
        ticks = axis.ticks
        named = None if ticks is None else tuple((at, str(ticks[at])) for at in ticks)
        scale = partial(cls, str(axis.label), axis.shown, axis.whole, axis.log, from_zero, named)
        bare = scale()
        for span in filter(None, (axis.zoom, axis.span)):
            low, high = (float(bare.warp(end)) for end in span)
            if math.isfinite(high - low) and low < high:
                return scale(low, high)
        values = bare.warp(np.concatenate([[], *(_extent(mark, along) for mark in marks)]))
        values = np.clip(values[np.isfinite(values)], -1e300, 1e300)
        if not len(values):
            return bare
        low, high = float(values.min()), float(values.max())
        room = max(0.06 * (high - low), abs(high) * 1e-9) if high - low > 1e-290 else 0
        room = room or abs(high) * 0.1 or 1.0
        return scale(low - room, high + room)

    def warp(self, values: Values) -> Values:
        if not self.log:
            return values
        with np.errstate(all="ignore"):
            warped: Values = np.log10(values + self.from_zero)
        return warped

    def unwarp(self, values: Values) -> Values:
        if not self.log:
            return values
        plain: Values = 10 ** np.minimum(values, 308.0) - self.from_zero
        return plain

    def fraction(self, values: Values) -> Values:
        return (self.warp(values) - self.low) / (self.high - self.low)

    def at(self, fraction: float) -> float:
        return float(self.unwarp(self.low + fraction * (self.high - self.low)))

    @property
    def has_plain_ticks(self) -> bool:
        """Whether the named ticks are just the numbers at which they stand."""
        named = self.named or ()
        return len(named) > 2 and all(text == f"{at:g}" for at, text in named)

    @property
    def can_show(self) -> bool:
        """Whether its ends are still numbers, and still apart, once they are unwarped."""
        return not self.log or (
            self.low > -300 and self.high < 300 and self.high - self.low > 1e-12
        )

    def between(self, low: float, high: float) -> "Scale":
        return replace(self, low=low, high=high)


def scales_of(plot: Plot) -> tuple[Scale, Scale]:
    return Scale.of(plot.x, plot.marks, 0), Scale.of(plot.y, plot.marks, 1)


def _extent(mark: Mark, along: int) -> Array:
    if isinstance(mark, Heatmap | Regions):
        return np.array(mark.box[2 * along : 2 * along + 2], float)
    if isinstance(mark, Rule):
        at = (mark.x, mark.y)[along]
        return np.array([] if at is None else [at], float)
    values = np.asarray(getattr(mark, "xy", ()), float).reshape(-1, 2)[:, along]
    if isinstance(mark, Bars):
        edges = [[0.0]] if along else [values - mark.width / 2, values + mark.width / 2]
        return np.concatenate([values, *edges])
    return values
