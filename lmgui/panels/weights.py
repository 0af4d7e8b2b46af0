"""The table of weights (Bishop, table 1.1)."""

import numpy as np

from lmgui.core.figure import Sheet
from lmgui.core.frame import Frame
from lmgui.core.panel import Look, Panel
from lmgui.core.text import Label, Text, subscript
from lmgui.models.linear import LinearModel


def has_weights(frame: Frame) -> bool:
    """Whether there is one set of weights, rather than a team of classifiers."""
    return isinstance(frame.model, LinearModel)


def _draw(frame: Frame, look: Look) -> Sheet:
    model = frame.model
    assert isinstance(model, LinearModel)
    names = model.basis.names(frame.data.X.shape[1])
    W = model.weights.reshape(len(names), -1)
    headings: list[Label] = list(frame.data.classes) if W.shape[1] > 1 else [Text("weight")]
    if W.shape[1] == 1 and isinstance(frame.final, LinearModel) and frame.index < frame.run.last:
        W = np.column_stack([W, frame.final.weights])
        headings.append(Text("at the end"))

    label = frame.problem.method.label

    def row(j: int) -> list[object]:
        return [label("w" + subscript(j) if j else "b"), names[j], *W[j]]

    length = float(np.hypot.reduce(model.vector, initial=0.0))
    caption = Text("With the bias, ‖{$weights}‖ = {length}.", length=length)
    return Sheet(["", Text("feature"), *headings], len(names), row, caption=caption)


WEIGHTS = Panel(
    "weights",
    Text("Weights"),
    Text("Each feature and its weight. Huge weights of opposite sign often mean overfitting."),
    _draw,
    has_weights,
    is_table=True,
)
