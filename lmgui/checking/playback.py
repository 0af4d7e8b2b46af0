"""A student's rows as a run that can be played, and the reference run that goes beside it."""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from lmgui.checking.narration import SCRIPT, Reader
from lmgui.checking.rule import Rule
from lmgui.checking.variant import same
from lmgui.checking.verdict import Verdict
from lmgui.checking.work import Help, Marking
from lmgui.core.algorithm import START, UPDATE, Measures, Phases, Variables
from lmgui.core.common_params import MOST_STEPS
from lmgui.core.driver import drive
from lmgui.core.method import Method
from lmgui.core.model import Model
from lmgui.core.outcome import Ending, Outcome
from lmgui.core.problem import Problem
from lmgui.core.scaling import Scaling
from lmgui.core.step import Steps
from lmgui.core.text import Text
from lmgui.core.trace import Event, is_set

YOURS, REFERENCE = Text("Your work"), Text("Reference")
SHARED_PANELS = ("weight-space", "weights", "losses")  # that ask nothing of a solver


def your_rows(count: int) -> Phases:
    yield START(row=0)
    for row in range(1, count):  # lmgui sees your numbers, and never your code
        yield UPDATE(row=row)


class YourRows(Reader):
    def __init__(self, verdict: Verdict, help: Help) -> None:
        super().__init__(verdict, help)
        rule = verdict.rule
        self._rule, self._rows = rule, rule.table.values
        if rule.variant.swapped:  # the picture keeps the scene's own classes
            self._rule = rule.varied(swapped=False)
            is_alpha = np.arange(self._rows.shape[1]) < len(rule.data) * rule.table.has_alphas
            self._rows = np.where(is_alpha, self._rows, -self._rows)

    def algorithm(self) -> Phases:
        return your_rows(len(self._rows))

    def model(self, v: Variables) -> Model:
        return self._rule.model(self._rows[v["row"]])

    def measures(self, v: Variables) -> Measures:
        row, right = v["row"], self.verdict.marks.right
        measures = self._rule.measures(self._rows[row], self.model(v))
        return {**measures, "_wrong": row < len(right) and not right[row]}

    def ending(self, v: Variables) -> Outcome:
        if self.verdict.count == 1 and self.verdict.agrees:
            return _titled(Text("No steps yet"), Ending.NEEDS_DATA)
        if self.verdict.is_open:
            return replace(_titled(Text("Not confirmed")), has_caveat=True)
        if (row := self.verdict.first_difference) is None:
            return _titled(Text("Every row is right"))
        return replace(_titled(Text("Differs at row {row}", row=row)), has_caveat=True)

    def overflow(self, v: Variables) -> Outcome:
        return self.ending(v)


def _titled(title: Text, ending: Ending = Ending.CONVERGED) -> Outcome:
    return Outcome(ending, title, title=title)


@cache
def _as_yours(method: Method[Any]) -> Method[Any]:
    return replace(
        method,
        title=YOURS,
        script=SCRIPT,
        resume=None,
        choose_pair=None,
        panels=tuple(panel for panel in method.panels if panel.id in SHARED_PANELS),
        events=(Event("wrong", Text("a row is wrong"), "_wrong", is_set),),
    )


@cache
def _as_reference(method: Method[Any]) -> Method[Any]:
    return replace(method, title=REFERENCE, resume=None, choose_pair=None)


class Checked(Problem):
    """One side of a check. Its run begins by marking the work, if the other has not."""

    def __init__(self, marking: Marking, help: Help, is_yours: bool) -> None:
        vars(self).update(vars(marking.problem))
        self.method = (_as_yours if is_yours else _as_reference)(self.method)
        self.marking, self._help, self._is_yours = marking, help, is_yours

    def steps(self, warm: Model | None = None, watched: bool = True) -> Steps:
        if (verdict := self.marking.done()) is None:
            return self.lacking or _titled(Text("Cannot check"), Ending.NEEDS_DATA)
        rule = verdict.rule
        if rule.variant.inputs is not same:
            self._scale_inputs_like(rule)
        if self._is_yours:
            return (yield from drive(YourRows(verdict, self._help), SCRIPT, MOST_STEPS, watched))
        if rule.variant.swapped:
            return (yield from self.marking.problem.steps(None, watched))
        # It makes the student's own choices wherever they are open to it.
        solver = rule.solver_at(1, verdict.rate, verdict.marks.choices[1:])
        solver.cast = self.cast
        outcome = yield from drive(solver, self.method.script, self._length(verdict), watched)
        is_cut = outcome.ending is Ending.STEP_LIMIT
        return _titled(Text("As far as your work goes")) if is_cut else outcome

    def _length(self, verdict: Verdict) -> int:
        table = verdict.rule.table
        if not verdict.rule.variant.skips:
            return len(table.values) - 1
        if table.counts is not None and table.counts[-1] > 2 * len(table.values):
            return int(min(np.ptp(table.counts), MOST_STEPS))
        return int(self.params.max_steps)

    def _scale_inputs_like(self, rule: Rule) -> None:
        raw, scaled = self.raw.X, rule.data.X
        spread = np.where(np.ptp(scaled, axis=0), np.ptp(raw, axis=0) / np.ptp(scaled, axis=0), 1)
        self.scaling = Scaling(raw.mean(axis=0) - spread * scaled.mean(axis=0), spread)
        self.data = self.scaling.apply_to(self.raw)
