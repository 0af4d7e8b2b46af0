"""What a plot says about the place under the pointer."""

import math

import numpy as np

from lmgui.core.figure import Plot
from lmgui.core.marks import Bars, Heatmap, Line, Points
from lmgui.core.text import Label, show
from lmgui.views.scales import Scale

REACH = 9  # pixels


def reading(
    plot: Plot, scales: tuple[Scale, Scale], size: tuple[float, float], x: float, y: float
) -> Label:
    """A point's or a bar's own values if one is near, or else the place's. `size` is in pixels."""
    if plot.read:
        return plot.read(x, y)
    if cell := _cell(plot, x, y):
        return cell
    if all(scale.named and not scale.has_plain_ticks for scale in scales):
        return ""  # a table, which says it all itself
    across, up = scales
    if found := _nearest(plot, scales, size, x, y):
        facts = [_stated(across, found[0]), _stated(up, found[1])]
    elif across.whole:  # the pointer's height would read as the value at that step or sample
        facts = [_stated(across, round(x))]
    else:
        x, y = _rounded(x, across, size[0]), _rounded(y, up, size[1])
        facts = [_stated(across, x), _stated(up, y)]
    return "   ".join(filter(None, facts))


def _stated(scale: Scale, value: float) -> str:
    if not scale.shown:
        return ""
    if scale.named and not scale.has_plain_ticks:  # a place stands for something else
        return next((text for at, text in scale.named if at == round(value)), "")
    number = show(int(value) if scale.whole and value % 1 == 0 else float(value))
    return f"{scale.label} = {number}" if scale.label else number


def _cell(plot: Plot, x: float, y: float) -> str:
    """The entry of a matrix, by its row and column."""
    for mark in reversed(plot.marks):
        if isinstance(mark, Heatmap) and not mark.smooth and min(np.shape(mark.values)) > 1:
            left, right, bottom, top = mark.box
            if left < x < right and bottom < y < top:
                rows, columns = np.shape(mark.values)
                row = min(int(rows * (top - y) / (top - bottom)), rows - 1)
                column = min(int(columns * (x - left) / (right - left)), columns - 1)
                return f"({row + 1}, {column + 1}):  {show(float(mark.values[row, column]))}"
    return ""


def _nearest(
    plot: Plot, scales: tuple[Scale, Scale], size: tuple[float, float], x: float, y: float
) -> list[float] | None:
    found, nearest = None, REACH
    for mark in plot.marks:
        is_series = isinstance(mark, Line) and scales[0].whole
        if isinstance(mark, Points | Bars | Line) and len(mark.xy):
            with np.errstate(all="ignore"):
                across, up = (
                    (scale.fraction(mark.xy[:, k]) - scale.fraction((x, y)[k])) * size[k]
                    for k, scale in enumerate(scales)
                )
                away = np.hypot(across, up)
            if isinstance(mark, Bars):
                away = np.where(np.abs(mark.xy[:, 0] - x) < mark.width / 2, 0, np.abs(across))
            elif is_series:  # whichever curve is nearest, at the pointer's step
                away = np.where(mark.xy[:, 0] == round(x), REACH * np.abs(up) / size[1], np.inf)
            elif isinstance(mark, Line):
                continue
            away = np.where(np.isnan(away), np.inf, away)
            if away.min() <= nearest:
                found, nearest = mark.xy[away.argmin()].tolist(), away.min()
                if isinstance(mark, Bars) and mark.samples is not None and mark.width > 1:
                    found[0] = mark.samples[away.argmin()] + 1  # it stands for its neighbours
    return found


def _rounded(value: float, scale: Scale, pixels: float) -> float:
    """To about a pixel, since the pointer knows no more."""
    step = abs(scale.at(float(scale.fraction(value)) + 1 / pixels) - value)
    return round(value, -math.floor(math.log10(step))) if 0 < step < math.inf else value
