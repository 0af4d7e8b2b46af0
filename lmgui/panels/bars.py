"""One bar a sample: multipliers, counts of updates, or weights."""

import math
from collections.abc import Callable

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.figure import Axis, Figure, Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import Bars, Captions, Mark, Points, Rule, pairs
from lmgui.core.panel import Look, Panel
from lmgui.core.text import Label, Text

LIMIT = Text("limit {bound}")
MOST_NAMED = 2  # of this step's samples; more labels would collide
TOO_HIGH = 5  # a ceiling this many times the tallest bar would flatten them all


def sample_bars(
    id: str,
    title: Label,
    help: Text,
    values: Callable[[Frame], Array | None],
    ceiling: Callable[[Frame], float | None] | None = None,
    applies: Callable[[Frame], bool] = lambda frame: True,
    ceiling_label: Text = LIMIT,
) -> Panel:
    """`values` are not negative. `ceiling` is their upper bound, if they have one."""

    def draw(frame: Frame, look: Look) -> Figure:
        count = len(frame.data)
        heights = _or_zeros(values(frame), count)
        tallest = max(heights.max(), _or_zeros(values(_latest(frame)), count).max())
        bound = ceiling(frame) if ceiling else None
        marks = _bars(heights, frame.slots, int(look.width / 2)) + _focus(heights, frame)
        status = Text("{count} of {total} above 0", count=np.count_nonzero(heights), total=count)
        top = _rounded_up(tallest)
        if bound is not None and bound <= TOO_HIGH * (tallest or math.inf):
            top = max(bound, tallest)
            marks.append(Rule(y=bound, label=ceiling_label.filled(bound=bound), ink="muted"))
        x = Axis(Text("sample"), (0.3, count + 0.7), whole=True)
        return Figure([Plot(marks, x, Axis(title, (0, 1.15 * top)), status=status)])

    return Panel(id, title, help, draw, applies)


def _or_zeros(values: Array | None, count: int) -> Array:
    return np.zeros(count) if values is None else np.where(np.isfinite(values), values, 0.0)


def _latest(frame: Frame) -> Frame:
    index, steps = frame.run.history.latest or (frame.index, frame.steps)
    return Frame(frame.run, index, steps, len(steps) - 1, None)


def _rounded_up(height: float) -> float:
    """The next of 1, 2, 5, 10, …, so that the axis seldom moves."""
    if height < 1e-300:
        return 1.0
    unit = 10.0 ** math.floor(math.log10(height))
    return next((unit * k for k in (1, 2, 5) if unit * k >= height), 10 * unit)


def _bars(heights: Array, slots: Array, most: int) -> list[Mark]:
    """When there are more samples than room, each run of neighbours shows its tallest."""
    run = -(-len(heights) // max(most, 1))
    runs = np.pad(heights, (0, -len(heights) % run)).reshape(-1, run)
    starts = run * np.arange(len(runs))
    shown = starts + runs.argmax(axis=1)
    xy = pairs(starts + (run + 1) / 2, heights[shown])
    marks: list[Mark] = []
    for slot in np.unique(slots[shown]):
        own = (slots[shown] == slot) & (heights[shown] > 0)
        marks.append(Bars(xy[own], 0.8 * run, shown[own], ink=int(slot)))
    return marks


def _focus(heights: Array, frame: Frame) -> list[Mark]:
    used = np.array(frame.focus, np.intp)
    if not len(used):
        return []
    xy = pairs(used + 1, heights[used])
    marks: list[Mark] = [
        Bars(xy, samples=used, ink="accent"),
        Points(xy, size=6, samples=used, ink="accent"),  # seen even when the bar has no height
    ]
    if len(used) <= MOST_NAMED:
        marks.append(Captions(xy, [str(n + 1) for n in used], "n", bold=True, ink="accent"))
    return marks
