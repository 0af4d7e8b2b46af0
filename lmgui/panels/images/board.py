"""Lays pictures out in pixels, from the top left corner. The image panels all draw on one."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.figure import Axis, Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import Anchor, Area, Box, Captions, Heatmap, Ink, Line, Mark, pairs
from lmgui.core.text import Label, shortened
from lmgui.models.matrix import MatrixModel

LINE = 18  # the height of a line of text
BORDER = 14  # what a figure keeps clear round its plots, both sides together


@dataclass(frozen=True)
class Rect:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    @property
    def halfway_down(self) -> float:
        return self.top + self.height / 2

    @property
    def box(self) -> Box:
        return self.left, self.right, -self.bottom, -self.top

    @property
    def outline(self) -> Array:
        """Its corners, closed, and then a lift of the pen."""
        left, right, bottom, top = self.box
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        return np.array([*corners, (np.nan, np.nan)])

    def inset(self, left: float, top: float, right: float, bottom: float) -> "Rect":
        width, height = self.width - left - right, self.height - top - bottom
        return Rect(self.left + left, self.top + top, max(width, 1), max(height, 1))

    def fitting(self, shape: tuple[int, ...]) -> "Rect":
        """The largest place for a picture with square pixels, centred along the top."""
        scale = min(self.height / shape[0], self.width / shape[1])
        width, height = scale * shape[1], scale * shape[0]
        return Rect(self.middle - width / 2, self.top, width, height)

    def cells(self, rows: int, columns: int) -> list["Rect"]:
        width, height = self.width / columns, self.height / rows
        return [
            Rect(self.left + column * width, self.top + row * height, width, height)
            for row in range(rows)
            for column in range(columns)
        ]


class Board:
    def __init__(self, width: float, height: float) -> None:
        self.rect = Rect(0, 0, max(width, 20), max(height, 20))
        self.marks: list[Mark] = []

    @classmethod
    def filling(cls, width: float, height: float, lines: int = 0) -> "Board":
        """All of a figure of this size, but for its border and so many lines of text."""
        return cls(width - BORDER, height - BORDER - lines * LINE)

    def plot(self, **more: Any) -> Plot:
        x = Axis(span=(0, self.rect.width), shown=False)
        y = Axis(span=(-self.rect.height, 0), shown=False)
        return Plot(self.marks, x, y, equal=True, **more)

    def write(
        self, x: float, y: float, text: Label, anchor: Anchor, ink: Ink = "ink", bold: bool = False
    ) -> None:
        self.marks.append(Captions(pairs([x], -y), [text], anchor, 0, bold, ink=ink))

    def heading(self, rect: Rect, text: Label, ink: Ink = "muted", bold: bool = False) -> None:
        self.write(rect.middle, rect.top - 2, text, "n", ink, bold)

    def weights(self, rect: Rect, W: Array, reach: float = 0.0, opacity: float = 1.0) -> None:
        """A matrix on the diverging scale, from −reach to reach: by default, its own."""
        reach = reach or reach_of(W)
        self.marks.append(Heatmap(W, rect.box, (-reach, reach), opacity=opacity))
        self.frame(rect, "faint")

    def image(
        self, rect: Rect, X: Array, span: tuple[float, float], sample: int | None = None
    ) -> None:
        self.marks.append(Heatmap(X, rect.box, span, "grey", sample=sample))

    def frame(self, rect: Rect, ink: Ink, width: float = 1.0) -> None:
        self.marks.append(Line(rect.outline, width, ink=ink))

    def meter(self, rect: Rect, percent: float, ink: Ink) -> None:
        """An accuracy as a bar from 0 to 100, with a notch at chance."""
        filled = Rect(rect.left, rect.top, rect.width * percent / 100, rect.height)
        self.marks += [Area(rect.outline, ink="faint", opacity=0.5), Area(filled.outline, ink=ink)]
        self.marks.append(Line(pairs([rect.middle] * 2, [-rect.top, -rect.bottom]), 1, ink="paper"))


def has_matrix(frame: Frame) -> bool:
    return isinstance(frame.model, MatrixModel)


def matrices(frame: Frame) -> tuple[MatrixModel, MatrixModel]:
    """The model on show, and the run's latest."""
    model, final = frame.model, frame.final
    assert isinstance(model, MatrixModel)
    assert isinstance(final, MatrixModel)
    return model, final


def reach_of(*candidates: Array) -> float:
    """The end of a diverging scale, from the first of these that is not all zero."""
    return next(filter(None, (float(np.abs(values).max()) for values in candidates)), 1.0)


def grey_span(X: Array) -> tuple[float, float]:
    """Black and white for a set of images, such that noise's outliers do not wash them out."""
    some = np.sort(X[:: max(1, len(X) * X[0].size // 20_000)], axis=None)
    low, high = some[len(some) // 100], some[-1 - len(some) // 100]
    if low == high:  # thin strokes on a plain ground
        low, high = X[:50].min(), X[:50].max()
    return float(low), float(high if high > low else low + 1)


def short(name: str) -> str:
    return shortened(name, 14)
