"""What a check found, as facts and in words."""

import math
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from lmgui.checking.readings import UNCONFIRMED
from lmgui.checking.rule import Marks, Rule
from lmgui.checking.variant import Entry
from lmgui.core.notation import spell
from lmgui.core.text import Label, Text, show, subscript

CANNOT_TELL_DESCENT = Text(
    "lmgui cannot tell whether this is right. The rows go downhill as they might with shuffled "
    "passes, batches or a changing rate, but such steps cannot be redone. If each row should be "
    "one plain step, something is wrong. Record every update to be sure."
)
CANNOT_TELL = {
    "perceptron": Text(
        "lmgui cannot tell whether this is right. Each row could be several corrections in an "
        "order that it cannot redo. If each should be one correction, something is wrong. Record "
        "every update to be sure."
    ),
    "svm": Text(
        "lmgui cannot tell whether this is right. The rows keep the constraints and raise the "
        "dual, but the steps between them cannot be redone. Record every update to be sure."
    ),
}


@dataclass(frozen=True, eq=False)
class Verdict:
    rule: Rule  # the right one, under the readings that were found
    rate: float  # that the rows were marked by
    eta: float | None  # that the student used, if it could be told
    marks: Marks  # for each row from the start; a long wrong trace is marked only in part
    count: int  # of the rows, finite or not
    first_difference: int | None
    causes: tuple[Entry, ...]
    readings: tuple[Entry, ...]
    finished: bool
    remark: Label = ""  # on how a right trace ends

    @property
    def agrees(self) -> bool:
        return self.first_difference is None

    @property
    def is_open(self) -> bool:
        """No fault was found, but the steps could not be redone."""
        return self.agrees and not self.rule.is_sure

    @property
    def names(self) -> list[str]:
        table = self.rule.table
        return symbols(table.values.shape[1], len(self.rule.data) if table.has_alphas else 0)

    @property
    def message(self) -> Label:
        why = (cause.words for cause in self.causes)
        return sentences(self.headline, *why, self.remark, self.manner)

    @property
    def headline(self) -> Text:
        row = self.first_difference
        if self.is_open:
            return CANNOT_TELL.get(self.rule.problem.method.id, CANNOT_TELL_DESCENT)
        if row is None:
            if self.count == 1:
                return Text("There is only the start, and any start is right. Add the next row.")
            if self.eta is None:
                return Text("Every row follows from the one before.")
            return Text(
                "Every row follows from the one before, with {$rate} = {eta}.", eta=self.eta
            )
        if row == 0:
            return Text("Row 0 cannot be a start.")
        if len(cells := self.differences(row)) == 0:
            return Text("Row {row} does not follow from row {last}.", row=row, last=row - 1)
        message = Text("Row {row} does not follow from row {last}: {name} is {yours}, not {right}.")
        name, yours, right = cells[0]
        return message.filled(row=row, last=row - 1, name=name, yours=yours, right=right)

    @property
    def manner(self) -> Label:
        if not (readings := [entry for entry in self.readings if entry is not UNCONFIRMED]):
            return ""
        words: Label = readings[0].words
        for entry in readings[1:]:
            words = Text("{first}; {second}", first=words, second=entry.words)
        return Text("It was read like this: {readings}.", readings=words)

    def differences(self, row: int) -> list[tuple[str, str, str]]:
        """For each wrong cell: its name, their number and the right one."""
        if row >= len(self.marks.right) or (self.eta is None and self.rule.has_rate):
            return []
        theirs, right, names = self.rule.table.values[row], self.marks.expected[row], self.names
        cells = np.flatnonzero(self.marks.wrong_cells[row] & np.isfinite(right))
        return [(names[k], *_told_apart(theirs[k], right[k])) for k in cells.tolist()]

    def report(self) -> dict[str, Any]:
        return {
            "verdict": "agrees" if self.agrees else "differs",
            "first_difference": self.first_difference,
            "cause": self.causes[0].id if self.causes else None,
            "readings": [entry.id for entry in self.readings],
            "eta": self.eta if self.eta is not None and math.isfinite(self.eta) else None,
            "finished": self.finished,
            "message": str(self.message),
        }


def _told_apart(first: float, second: float) -> tuple[str, str]:
    """With more digits than usual, if the usual ones are the same."""
    shown = show(first), show(second)
    for digits in range(6, 18):
        if shown[0] == shown[1]:
            shown = f"{first:.{digits}g}", f"{second:.{digits}g}"
    return shown[0].replace("-", "−"), shown[1].replace("-", "−")


def symbols(width: int, alphas: int = 0) -> list[str]:
    """A trace's columns in the present notation: weights, or this many multipliers and then b."""
    if alphas:
        multipliers = [spell("lagrange") + subscript(n + 1) for n in range(alphas)]
        return multipliers + ["b"] * (width - alphas)
    letter = spell("normal" if spell("bias") == "b" else "weights")
    return [spell("bias"), *(letter + subscript(j) for j in range(1, width))]


def sentences(*parts: Label) -> Label:
    """One after another, with a space between them where the language has one."""
    parts = tuple(part for part in parts if part) or ("",)
    return reduce(lambda first, second: Text("{first} {second}", first=first, second=second), parts)
