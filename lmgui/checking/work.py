"""A student's work as a scene keeps it, and the marking of it."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from lmgui.checking.judge import can_check, is_dual, judge, rate_set_in, weight_count
from lmgui.checking.readings import READINGS, SKIPS
from lmgui.checking.rows import parse_rows
from lmgui.checking.verdict import Verdict, symbols
from lmgui.core.outcome import InputError
from lmgui.core.params import AUTO, parameters
from lmgui.core.problem import Problem
from lmgui.core.text import Label, as_typed

Cells = Sequence[Sequence[str]]


class Help(IntEnum):
    """How much is given away about a wrong row."""

    MARK = 0
    HINT = 1
    WORKING = 2


@dataclass(frozen=True)
class Work:
    text: str = ""  # the trace. With none, there is only the method's start
    is_typed: bool = True  # then it is a header and rows, parted by tabs
    is_exercise: bool = False  # then only the stated rule is right
    help: Help = Help.MARK
    file: str = ""  # that is being watched. It is never saved

    def with_cells(self, header: Sequence[str], rows: Cells) -> "Work":
        text = "\n".join("\t".join(cells) for cells in (header, *rows))
        return replace(self, text=text, is_typed=True, help=Help.MARK, file="")


def alpha_count(problem: Problem) -> int:
    return len(problem.data) * is_dual(problem)


def blank(problem: Problem) -> tuple[list[str], list[str]]:
    """The header and the start of a table that is to be typed."""
    if count := alpha_count(problem):
        return [*(f"alpha{n + 1}" for n in range(count)), "b"], ["0"] * (count + 1)
    start = problem.asked.initial_weights(weight_count(problem)).tolist()
    header = ["b", *(f"w{j}" for j in range(1, len(start)))]
    return header, [as_typed(value) for value in start]


class Marking:
    """It is slow, so a run does it, off the window's thread. Others look at what is there."""

    def __init__(self, problem: Problem, work: Work) -> None:
        self.problem, self.work = problem, work
        self.verdict: Verdict | None = None
        self.fault: Label = ""  # why there is no verdict
        self.header: Sequence[str] = ()
        self.columns: Cells = ()
        self._lock = threading.Lock()
        try:
            can_check(problem)
        except InputError as error:
            self.fault = error.message
        if work.is_typed and (work.text or not self.fault):
            lines = [line.split("\t") for line in work.text.split("\n")]
            self.header, *rows = lines if work.text else blank(problem)
            self.columns = list(zip(*rows, strict=False))

    @property
    def is_done(self) -> bool:
        return bool(self.verdict or self.fault)

    @property
    def titles(self) -> Sequence[str]:
        """Of the columns: their own, or else the present notation's."""
        if not self.fault and list(self.header) == blank(self.problem)[0]:
            return symbols(len(self.header), alpha_count(self.problem))
        found = self.verdict
        named = dict(zip(found.rule.table.columns, found.names, strict=True)) if found else {}
        return [name or named.get(k, "") for k, name in enumerate(self.header)]

    def done(self) -> Verdict | None:
        with self._lock:
            if not self.is_done:
                try:
                    self.verdict = self._judged()
                except InputError as error:
                    self.fault = error.message
        return self.verdict

    def _judged(self) -> Verdict:
        work, problem = self.work, self.problem
        rows = parse_rows(work.text or work.with_cells(self.header, [blank(problem)[1]]).text)
        if not work.is_typed:
            self.header, self.columns = rows.names, rows.cells
        rate, declared = rate_set_in(problem), parameters(problem.asked).get("eta")
        if declared and declared.default != AUTO:  # by hand, the rate on show is the one meant
            is_set = work.is_typed or problem.asked.eta != declared.default
            rate = problem.asked.eta if is_set else None
        readings = [entry for entry in READINGS if not (work.is_typed and entry is SKIPS)]
        return judge(problem, rows, rate, () if work.is_exercise else readings)
