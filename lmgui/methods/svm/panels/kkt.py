"""Each point's KKT condition. SMO has converged when all of them hold."""

from collections.abc import Sequence

import numpy as np

from lmgui.core.figure import Sheet
from lmgui.core.frame import Frame
from lmgui.core.notation import spell
from lmgui.core.panel import Look, Panel
from lmgui.core.text import Label, Text, fill
from lmgui.methods.svm.panels.multipliers import multipliers, svm_params
from lmgui.numerics.kkt import kkt_state, kkt_tolerance, kkt_violations

WIDE = 480  # pixels, from which the class and the slack fit too


def _draw(frame: Frame, look: Look) -> Sheet:
    data, C, tol = frame.data, svm_params(frame).bound, kkt_tolerance(svm_params(frame).tol)
    alpha, margins = multipliers(frame), data.signs * frame.scores
    target, margin = spell("target"), fill("{$target} {$svm_score}({$input})", {})
    columns: list[Label] = [Text("point"), target, "α", margin, "ξ", "KKT"]
    shown = range(len(columns)) if look.width >= WIDE else (0, 2, 3, 5)

    def row(n: int) -> Sequence[object]:
        a, margin = float(alpha[n]), round(float(margins[n]), 12) + 0.0
        slack = max(0.0, round(1 - margin, 12))
        cells = (n + 1, int(data.signs[n]), a, margin, slack, kkt_state(a, margin, C, tol))
        return [cells[k] for k in shown]

    caption = Text(
        "α = 0 needs {margin} ≥ 1, a free α needs {margin} = 1, and α = C needs {margin} ≤ 1. "
        "Points that break this: {count}.",
        margin=margin,
        count=np.count_nonzero(kkt_violations(alpha, margins, C) > tol),
    )
    headings = [columns[k] for k in shown]
    return Sheet(headings, len(data), row, frame.step.focus, caption, of_samples=True)


KKT = Panel(
    "kkt",
    Text("KKT check"),
    Text("Whether each point's multiplier agrees with its margin, as it must at the optimum."),
    _draw,
    lambda frame: len(frame.data.classes) == 2,
    is_table=True,
)
