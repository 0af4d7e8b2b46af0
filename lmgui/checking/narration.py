"""The card for a student's row: right or wrong, then a hint, then the working."""

from abc import ABC
from itertools import islice

from lmgui.checking.causes import SLIP, UNKNOWN
from lmgui.checking.verdict import Verdict, sentences
from lmgui.checking.work import Help
from lmgui.core.algorithm import START, UPDATE, Solver
from lmgui.core.driver import drive
from lmgui.core.narration import Narration
from lmgui.core.step import Iteration, Script, Step
from lmgui.core.text import Label, Text

MOST_RESULTS = 4
_DESCENT = Text("Start from row {last}: the predictions, then the gradient, then the step.")
HINTS = {
    "perceptron": Text("Find a point that row {last} gets wrong, and correct that one alone."),
    "logistic-newton": Text("Start from row {last}: the probabilities, R, the gradient, then H."),
    "svm": Text("Start from row {last}: the pair's errors, η, the clip to [L, H], then b."),
}


class Reader(Solver, ABC):
    """What a narration needs of the run that plays a student's rows."""

    def __init__(self, verdict: Verdict, help: Help) -> None:
        self.verdict, self.help = verdict, help
        self.cast = verdict.rule.problem.cast


def hint(verdict: Verdict, row: int) -> Label:
    """Where to look, and why, but none of the right numbers."""
    names = [name for name, _, _ in verdict.differences(row)]
    where: Label = Text("Look again at {names}.", names=", ".join(names[:MOST_RESULTS]))
    return sentences(where if names else "", advice(verdict, row))


def advice(verdict: Verdict, row: int) -> Label:
    why: list[Label] = [c.words for c in verdict.causes if c not in (SLIP, UNKNOWN)]
    if not why and row:
        why = [HINTS.get(verdict.rule.problem.method.id, _DESCENT).filled(last=row - 1)]
    return sentences(*why)


def worked(verdict: Verdict, row: int) -> Iteration:
    """The method's own step from the student's row before this one, if there is one to show."""
    rule, marks = verdict.rule, verdict.marks
    has_choice = rule.table.has_alphas or rule.is_loose or rule.problem.method.id == "perceptron"
    if rule.variant.skips or rule.variant.together or (verdict.eta is None and rule.has_rate):
        return ()
    if has_choice and marks.choices[row, 0] < 0:
        return ()
    solver = rule.solver_at(row, verdict.rate, marks.choices[row : row + 1])
    solver.cast = rule.problem.cast
    for iteration in islice(drive(solver, rule.problem.method.script, 1), 1, 2):
        iteration[-1].freeze()
        return iteration
    return ()


def working_lines(steps: Iteration) -> list[str]:
    lines = []
    for step in steps:
        working = [step.say(line) for line in step.narration.working]
        results = [step.say(line).partition("\t")[0] for line in step.narration.results]
        if step.ends_iteration:  # the card's own results set the right row beside the student's
            lines += working or results[:1]
        else:
            lines += [*working, ",  ".join(results)] if results else working
    return list(dict.fromkeys(lines))


def _start(reader: Reader, step: Step) -> Narration:
    if not reader.verdict.marks.right[0]:
        return Narration(_said(Text("Row 0 cannot be a start."), hint(reader.verdict, 0)))
    return Narration(Text("Row 0 is your start. Each row is marked from your own row before it."))


def _row(reader: Reader, step: Step) -> Narration:
    verdict, row = reader.verdict, step.values["row"]
    if row >= len(verdict.marks.right):
        return Narration(Text("So many rows before this one are wrong that it was not marked."))
    if verdict.is_open:
        return Narration(Text("The steps that lead to row {row} cannot be redone.", row=row))
    is_right = verdict.marks.right[row]
    sentence = Text("Row {row} does not follow from row {last}.")
    if is_right:
        sentence = Text("Row {row} follows from row {last}.")
    sentence = sentence.filled(row=row, last=row - 1)
    if not is_right and reader.help < Help.WORKING:
        return Narration(_said(sentence, hint(verdict, row) if reader.help else ""))
    repeats = not verdict.rule.table.changes(row).any()
    steps = () if is_right and repeats else worked(verdict, row)
    results = [
        Text("{name} should be {right}\tyou have {yours}", name=name, right=right, yours=yours)
        for name, yours, right in verdict.differences(row)[:MOST_RESULTS]
    ]
    remark: Label = ""
    if not is_right and verdict.eta is None and verdict.rule.has_rate:
        remark = Text("Set {$rate} to see what it should be.")
    elif not is_right and not steps:
        remark = hint(verdict, row)
    rule = steps[-1].narration.rule if steps and verdict.rule.problem.method.id != "svm" else ""
    return Narration(_said(sentence, remark), rule, working_lines(steps), results)


def _said(first: Label, second: Label) -> Text:
    return Text("{first} {second}", first=first, second=second)


SCRIPT: Script = {START: _start, UPDATE: _row}
