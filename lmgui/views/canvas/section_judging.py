"""What a slice through many inputs adds for judging a model, as `judging` does for the canvas."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.frame import Frame
from lmgui.core.marks import Mark
from lmgui.core.model import Level, Model
from lmgui.core.panel import Look
from lmgui.core.scaling import Scaling
from lmgui.panels.judging.fitting import Fit
from lmgui.panels.judging.marks import hollow_points, lit_points
from lmgui.views.canvas.samples import mistake_squares
from lmgui.views.canvas.section import Section


@dataclass(frozen=True)
class Rescaled(Model):
    """Another sample's fit, on inputs that are scaled as the frame's own are."""

    fit: Fit
    scaling: Scaling | None

    def scores(self, X: Array) -> Array:
        raw = X * self.scaling.spread + self.scaling.mean if self.scaling else X
        return self.fit.model.scores(self.fit.problem.to_solver(raw))

    def levels(self, scores: Array) -> Sequence[Level]:
        return self.fit.model.levels(scores)

    def report(self) -> dict[str, Any]:
        return self.fit.model.report()


def unseen_marks(frame: Frame, section: Section, look: Look, size: float) -> list[Mark]:
    marks: list[Mark] = [lit_points(section.xy[list(look.lit[0])])]
    if held_out := frame.data.held_out:
        xy = section.projected(held_out.X)
        marks.append(lit_points(xy[list(look.lit[1])]))
        marks += hollow_points(xy, np.take(held_out.slots, held_out.y), size)
        if (scores := frame.held_out_scores) is not None:  # here, their places do not tell
            marks.append(mistake_squares(xy[frame.decide(scores) != held_out.y], size))
    return marks
