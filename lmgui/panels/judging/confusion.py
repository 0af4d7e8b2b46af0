"""The confusion matrix and, for two classes, the ROC curve with its threshold (Bishop 1.5)."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lmgui.core.arrays import Array, spread_out
from lmgui.core.dataset import Dataset
from lmgui.core.figure import HIDDEN, Axis, Figure, Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import Area, Captions, Heatmap, Ink, Line, Mark, Points, pairs
from lmgui.core.model import UNDECIDED
from lmgui.core.panel import Look, Panel
from lmgui.core.params import flag, number, vector
from lmgui.core.text import Label, Text, shortened
from lmgui.numerics.metrics import Roc, confusion, roc

MOST_VERTICES = 1000  # of the curve, as drawn
ROOMY = 560  # pixels across, for an axis to have its full name
LONGEST_NAME = 10
# The places of the matrix and the curve.
SIDE_BY_SIDE = (0, 0, 0.46, 1), (0.48, 0, 0.52, 1)
STACKED = (0, 0, 1, 0.4), (0, 0.42, 1, 0.58)


@dataclass(frozen=True, kw_only=True)
class ConfusionOptions:
    held_out: bool = flag(
        Text("Held out"),
        Text("Count the held-out samples, rather than the training ones."),
        True,
        when=lambda _, data: bool(data.held_out),
    )
    threshold: float = number(
        Text("Threshold"),
        Text("A score from here up counts as the second class. The trained model uses 0."),
        0,
        -1e300,
        1e300,
        when=lambda _, data: len(data.classes) == 2,
    )
    cell: tuple[float, ...] = vector(
        Text("Cell"),
        Text("The row and the column, from 1, of the cell whose samples are lit."),
        when=lambda *_: False,
    )


class Judged(NamedTuple):
    """The samples that are counted, and what the model makes of them."""

    data: Dataset
    scores: Array
    columns: Array  # the predicted class; undecided samples have a column after the last
    is_held_out: bool

    @classmethod
    def of(cls, frame: Frame, options: ConfusionOptions) -> "Judged | None":
        """None while the held-out samples are being scored."""
        data, scores, held_out = frame.data, frame.scores, frame.data.held_out
        if held_out and options.held_out:
            if frame.held_out_scores is None:
                return None
            data, scores = held_out, frame.held_out_scores
        decisions = frame.decide(scores)
        columns = np.where(decisions == UNDECIDED, len(data.classes), decisions)
        return cls(data, scores, columns, data is held_out)

    def rows_in(self, cell: tuple[float, ...]) -> Array:
        if len(cell) != 2:
            return np.empty(0, np.intp)
        return np.flatnonzero((self.data.y == cell[0] - 1) & (self.columns == cell[1] - 1))


def at_threshold(frame: Frame, options: ConfusionOptions) -> Frame:
    if options.threshold == frame.threshold or len(frame.data.classes) != 2:
        return frame
    return replace(frame, threshold=options.threshold)


def draw(frame: Frame, look: Look) -> Figure:
    options = look.options or ConfusionOptions()
    frame = at_threshold(frame, options)
    if (judged := Judged.of(frame, options)) is None:
        return Figure([], Text("Scoring the held-out samples…"))
    plots, caption = [_matrix(judged, options.cell)], Text("Click a cell to light its samples.")
    if judged.scores.ndim == 1 and (curve := roc(judged.data.y == 1, judged.scores)):
        beside = _roc(judged, curve, look.width > ROOMY)
        first, second = SIDE_BY_SIDE if look.width > 0.9 * look.height else STACKED
        plots = [replace(plots[0], place=first), replace(beside, place=second)]
        caption = _rates(frame, judged)
    if judged.data.is_images and len(rows := judged.rows_in(options.cell)):
        plots = [*map(_raised, plots), _strip(judged.data.X, rows, look)]
    return Figure(plots, caption)


def _matrix(judged: Judged, lit: tuple[float, ...]) -> Plot:
    classes = len(judged.data.classes)
    counts = confusion(judged.data.y, judged.columns, classes + 1)[:classes]
    counts = counts if counts[:, -1].any() else counts[:, :-1]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    marks: list[Mark] = []
    for (row, column), count in np.ndenumerate(counts):
        ink: Ink = "muted" if not count else "good" if row == column else "bad"
        marks.append(Area(_square(row, column), ink=ink, opacity=0.1 + 0.4 * shares[row, column]))
        if lit == (row + 1, column + 1):
            marks.append(Line(_square(row, column), 2.5, ink="second"))
        marks.append(Captions(pairs([column], -row), [str(count)], "c", 0, bold=True))
    names: list[Label] = [shortened(name, LONGEST_NAME) for name in judged.data.classes]
    high, wide = counts.shape

    def pick(x: float, y: float) -> dict[str, object]:
        cell = (min(max(round(-y), 0), high - 1) + 1, min(max(round(x), 0), wide - 1) + 1)
        return {"cell": () if cell == lit else cell}

    across: dict[float, Label] = dict(enumerate([*names, "?"][:wide]))
    down: dict[float, Label] = {-row: name for row, name in enumerate(names)}
    return Plot(
        marks,
        Axis(span=(-0.5, wide - 0.5), ticks=across),
        Axis(Text("true ↓  predicted →"), (0.5 - high, 0.5), ticks=down),
        pick=pick,
    )


def _square(row: int, column: int) -> Array:
    across, up = 0.48 * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
    return pairs(column + across, up - row)


def _roc(judged: Judged, curve: Roc, is_roomy: bool) -> Plot:
    xy = pairs(curve.false_rate, curve.true_rate)
    drawn = xy[spread_out(len(xy), MOST_VERTICES)]
    truth, said = judged.data.y == 1, judged.columns == 1
    here = pairs([said[~truth].mean()], said[truth].mean())
    ink: Ink = "second" if judged.is_held_out else "ink"
    marks = [
        Area(np.vstack([drawn, [1, 0]]), ink=ink, opacity=0.08),
        Line(pairs([0, 1], np.array([0, 1])), 1.0, "dotted", ink="muted"),
        Line(drawn, 1.8, ink=ink),
        Captions(pairs([1], 0), [f"AUC {curve.area:.3f}"], "nw", 4, bold=True, ink=ink),
        Points(here, size=12, ink="accent"),
    ]

    def pick(x: float, y: float) -> dict[str, object]:
        nearest = int(np.hypot(*(xy - (x, y)).T).argmin())
        return {"threshold": _plainest(float(curve.thresholds[nearest]), judged.scores)}

    ticks: dict[float, Label] = {0: "0", 0.5: "0.5", 1: "1"}
    return Plot(
        marks,
        Axis(Text("false positive rate") if is_roomy else "FPR", (-0.04, 1.04), ticks=ticks),
        Axis(Text("true positive rate"), (-0.04, 1.04), ticks=ticks),
        pick=pick,
        slides=True,
    )


def _plainest(threshold: float, scores: Array) -> float:
    """With the fewest digits that part the scores in the same way; 0 if that does."""
    above = np.count_nonzero(scores >= threshold)
    candidates = (0.0, *(float(f"{threshold:.{digits}g}") for digits in range(2, 17)))
    return next((c for c in candidates if np.count_nonzero(scores >= c) == above), threshold)


def _rates(frame: Frame, judged: Judged) -> Text:
    truth, said = judged.data.y == 1, judged.columns == 1
    hits = np.count_nonzero(truth & said)
    words = Text(
        "{name}: precision {precision}, recall {recall}.",
        name=shortened(judged.data.classes[1], LONGEST_NAME),
        precision=f"{hits / np.count_nonzero(said):.2f}" if said.any() else "—",
        recall=f"{hits / np.count_nonzero(truth):.2f}",
    )
    if (chances := frame.model.probabilities(np.array([frame.threshold]))) is None:
        return words
    return Text("{rates} Threshold: p = {p}.", rates=words, p=f"{chances[0, 1]:.3g}")


def _raised(plot: Plot) -> Plot:
    left, top, width, height = plot.place
    return replace(plot, place=(left, 0.78 * top, width, 0.78 * height))


def _strip(X: Array, rows: Array, look: Look) -> Plot:
    """The first images of the lit cell, since held-out ones are in no other picture."""
    aspect = X.shape[2] / X.shape[1]
    room = max(int(look.width / (0.17 * look.height * aspect)), 1)
    images = X[rows[:room]]
    span = float(images.min()), float(images.max()) + 1e-12
    marks = [
        Heatmap(image, (k * aspect, (k + 0.94) * aspect, 0, 0.94), span, "grey")
        for k, image in enumerate(images)
    ]
    x, y = replace(HIDDEN, span=(0, room * aspect)), replace(HIDDEN, span=(0, 1))
    return Plot(marks, x, y, equal=True, place=(0, 0.8, 1, 0.2))


CONFUSION = Panel(
    "confusion",
    Text("Confusion"),
    Text(
        "Which classes are taken for which. Click a cell to light its samples, or drag along the "
        "ROC curve to move the boundary."
    ),
    draw,
    applies=lambda frame: not frame.problem.method.regression,
    options=ConfusionOptions,
)
