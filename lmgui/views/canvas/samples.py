"""What a canvas draws on its points: mistakes, this step's halos, and numbers."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.frame import Frame
from lmgui.core.marks import Captions, Layer, Mark, Points
from lmgui.core.text import Text
from lmgui.panels.summary import mistaken

MISTAKES = Layer("mistakes", Text("mistake"))
RESIDUALS = Layer("residuals", Text("residuals"))
FOCUS = Layer("focus", Text("this step's points"), in_legend=False)
MOST_NUMBERED = 300


@lru_cache(maxsize=4)
def point_size(count: int) -> float:
    return float(np.interp(count, (12, 150, 600, 5_000), (12, 10, 7, 4.5)))


def mistake_marks(frame: Frame, xy: Array, size: float) -> Points:
    wrong = mistaken(frame).nonzero()[0]
    return mistake_squares(xy.take(wrong, 0), size, wrong)


def mistake_squares(xy: Array, size: float, samples: Array | None = None) -> Points:
    return Points(xy, "square", size + 4, 1.2, samples, ink="bad", layer=MISTAKES)


def _focus(frame: Frame | None, samples: int) -> Array:
    if frame is None or len(frame.data) != samples or not frame.run.record:
        return np.empty(0, np.intp)
    return np.array(frame.step.focus, np.intp)


def focus_marks(frame: Frame, xy: Array) -> list[Mark]:
    focus = _focus(frame, len(xy))
    size = 34 if len(focus) < 3 else 20
    halo = Points(xy[focus], size=size, samples=focus, opacity=0.28, ink="accent", layer=FOCUS)
    named = focus if len(focus) < 3 else focus[:0]
    numbers = [str(n + 1) for n in named]
    return [halo, Captions(xy[named], numbers, gap=13, bold=True, ink="accent", layer=FOCUS)]


def number_marks(xy: Array, frame: Frame | None, switches: Mapping[str, bool]) -> list[Mark]:
    if len(xy) > MOST_NUMBERED:
        return []
    has_focus = frame is not None and frame.trace.has_focus
    layer = Layer("numbers", Text("point numbers"), has_focus and len(xy) <= 12, in_legend=False)
    if not switches.get(layer.id, layer.shown):
        return [Captions(xy[:0], [], layer=layer)]  # only its switch is needed
    focus = _focus(frame, len(xy))
    is_named = len(focus) < 3 and switches.get(FOCUS.id, True)
    others = np.setdiff1d(np.arange(len(xy)), focus if is_named else [])
    return [Captions(xy[others], [str(n + 1) for n in others], gap=8, ink="muted", layer=layer)]
