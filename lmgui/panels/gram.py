"""The Gram matrix: all that a dual method knows about the samples."""

from collections.abc import Callable
from functools import partial

import numpy as np

from lmgui.core.arrays import Array, spread_out
from lmgui.core.figure import Axis, Figure, Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import Bars, Captions, Heatmap, Line, Mark, Points, pairs
from lmgui.core.notation import spell
from lmgui.core.panel import Look, Panel
from lmgui.core.text import Text, show

MOST_SHOWN = 120
MOST_IN_ORDER = 12  # more samples than this are sorted by class, then by the first input
NUMBER_CELL = 38  # pixels that a cell needs to hold its number


def gram_panel(
    kernel: Callable[[Frame, Array, Array], Array],
    applies: Callable[[Frame], bool] = lambda frame: True,
    role: str = "kernel",
) -> Panel:
    """`kernel` gives the matrix of K(a, b) for two sets of inputs."""

    def draw(frame: Frame, look: Look) -> Figure:
        shown = _shown(frame)
        count = len(shown)
        with np.errstate(all="ignore"):
            K = np.nan_to_num(kernel(frame, frame.data.X[shown], frame.data.X[shown]))
        largest = float(np.abs(K).max()) or 1.0
        numbered = count * NUMBER_CELL <= min(look.width, look.height - 70)
        box = (0, count, 0, count)
        strength = 0.45 if numbered else 1.0  # pale, behind numbers
        picture = (
            Heatmap(K, box, (-largest, largest), opacity=strength)
            if K.min() < 0
            else Heatmap(K, box, (0, largest), "tint", opacity=0.75 * strength)
        )
        marks = [picture, *_class_strip(frame.slots[shown]), *_focus(shown, frame)]
        middles = np.arange(count) + 0.5
        if numbered:
            cells = pairs(np.tile(middles, count), np.repeat(middles[::-1], count))
            texts = [f"{value + 0.0:.3g}".replace("-", "−") for value in K.ravel()]
            marks.append(Captions(cells, texts, "c", 0))
        strip = count / 20
        if count <= MOST_IN_ORDER:
            names = [str(n + 1) for n in shown]
            marks.append(Captions(pairs(middles, -strip), names, "s", 2, ink="muted"))
            marks.append(Captions(pairs(0 * middles, middles[::-1]), names, "w", ink="muted"))
        axis = Axis(span=(-(3 if count <= MOST_IN_ORDER else 1) * strip, count), shown=False)
        plot = Plot(marks, axis, axis, equal=True, read=partial(_reading, spell(role), K, shown))
        return Figure([plot], _caption(K, len(frame.data)).filled(K=spell(role)))

    help = Text("Every pair's inner product, or kernel value: all that the dual sees of inputs.")
    return Panel("gram", Text("Gram matrix"), help, draw, applies)


def _reading(name: str, K: Array, shown: Array, x: float, y: float) -> str:
    if not (0 < x < len(K) and 0 < y < len(K)):
        return ""
    row, column = int(len(K) - y), int(x)
    first, second = (spell("input", shown[k] + 1) for k in (row, column))
    return f"{name}({first}, {second}) = {show(K[row, column])}"


def _shown(frame: Frame) -> Array:
    count = len(frame.data)
    if count <= MOST_IN_ORDER:
        return np.arange(count)
    by_class = np.lexsort((frame.data.X.reshape(count, -1)[:, 0], frame.data.y))
    return by_class.take(spread_out(count, MOST_SHOWN))


def _class_strip(slots: Array) -> list[Mark]:
    """A bar under each run of columns of one class."""
    starts = np.flatnonzero(np.diff(slots, prepend=-1))
    return [
        Bars(pairs([(start + end) / 2], -len(slots) / 25), int(end - start), ink=int(slots[start]))
        for start, end in zip(starts, [*starts[1:], len(slots)], strict=True)
    ]


def _focus(shown: Array, frame: Frame) -> list[Mark]:
    """The rows that this step read: outlined if they are tall enough, else pointed at."""
    count = len(shown)
    rows = np.flatnonzero(np.isin(shown, frame.focus[:2]))
    if count > MOST_IN_ORDER:
        return [Points(pairs(np.full(len(rows), -count / 40), count - 0.5 - rows), ink="accent")]
    outline = pairs([0, count, count, 0, 0], [0, 0, 1, 1, 0])
    return [Line(outline + np.array([0, count - 1 - row]), 1.5, ink="accent") for row in rows]


def _caption(K: Array, total: int) -> Text:
    if total <= MOST_IN_ORDER:
        caption = Text("{K} for every pair of samples, from {low} to {high}.")
    elif len(K) == total:
        caption = Text("{K} for every pair of samples, grouped by class, from {low} to {high}.")
    else:
        caption = Text("{K} for {count} of the {total} samples, by class, from {low} to {high}.")
    low = 0.0 if abs(K.min()) < 1e-4 * K.max() else K.min()
    return caption.filled(low=low, high=K.max(), count=len(K), total=total)
