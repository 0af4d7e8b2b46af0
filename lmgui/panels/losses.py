"""The loss functions side by side, against the margin (Bishop, figure 7.5)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.figure import Axis, Figure, Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import Dash, Ink, Layer, Line, Mark, Points, pairs
from lmgui.core.panel import Look, Panel
from lmgui.core.text import Label, Text

REACH = 3.0  # of the margin axis, unless most points lie further out
MOST_POINTS = 1000


@dataclass(frozen=True)
class Loss:
    label: Label
    formula: Label
    of: Callable[[Array], Array]
    ink: Ink
    dash: Dash


LOSSES = {
    "zero-one": Loss("0–1", "", lambda m: 1.0 * (m <= 0), "muted", "solid"),
    "perceptron": Loss(
        Text("perceptron"), Text("max(0, −margin)"), lambda m: np.maximum(0, -m), "muted", "dashed"
    ),
    "hinge": Loss(
        Text("hinge"), Text("max(0, 1 − margin)"), lambda m: np.maximum(0, 1 - m), "bad", "dashed"
    ),
    "logistic": Loss(
        Text("logistic"),
        Text("ln(1 + exp(−margin))"),
        lambda m: np.logaddexp(0, -m),
        "second",
        "solid",
    ),
    "squared": Loss(
        Text("squared"), Text("(1 − margin)²"), lambda m: (1 - m) ** 2, "muted", "dotted"
    ),
}


def losses_panel(active: Literal["perceptron", "hinge", "logistic", "squared"]) -> Panel:
    """All five losses, with the samples on the one that the method minimises."""
    own = LOSSES[active]

    def draw(frame: Frame, look: Look) -> Figure:
        typical = float(np.median(np.abs(frame.final.training_scores(frame.data))))
        reach = 2 * typical if REACH < typical < 1e100 else REACH
        left, right, bottom, top = look.boxes.get(0, (-reach, reach, 0, reach + 1.2))
        grid = np.union1d(np.linspace(left, right, 121), [0, 1e-9, 1])
        marks: list[Mark] = []
        for id, loss in LOSSES.items():
            if loss is not own:
                curve, layer = pairs(grid, loss.of(grid)), Layer(id, loss.label)
                marks.append(Line(curve, 1.3, loss.dash, ink=loss.ink, layer=layer))
        marks.append(Line(pairs(grid, own.of(grid)), 2.4, layer=Layer(active, own.label)))

        margins = frame.data.signs * frame.scores
        with np.errstate(all="ignore"):
            xy = pairs(margins, own.of(margins))
        inside = ((xy >= (left, bottom)) & (xy <= (right, top))).all(axis=1)
        marks += _samples(xy, np.flatnonzero(inside), frame)
        readout: list[tuple[Label, Ink]] = [(own.formula, "ink")]
        if not inside.all():
            readout.append((Text("{count} off the plot", count=np.count_nonzero(~inside)), "muted"))
        x = Axis(Text("functional margin"), (-reach, reach))
        y = Axis(Text("loss"), (-0.05 * (reach + 1.2), reach + 1.2))
        return Figure([Plot(marks, x, y, readout=readout)])

    help = Text("What each loss charges for a margin (target × score), and where the points lie.")
    return Panel("losses", Text("Losses"), help, draw, lambda frame: len(frame.data.classes) == 2)


def _samples(xy: Array, inside: Array, frame: Frame) -> list[Mark]:
    shown = inside[:: 1 + len(inside) // MOST_POINTS]
    used = np.intersect1d(inside, frame.focus).astype(np.intp)
    marks: list[Mark] = [Points(xy[used], size=18, ink="accent", opacity=0.35)]
    for slot in frame.data.slots:
        rows = shown[frame.slots[shown] == slot]
        marks.append(Points(xy[rows], "class", 8, samples=rows, ink=slot))
    return marks
