"""The model card as plain words and formulas, and which of its lines the picture illustrates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from lmgui.core.figure import Figure
from lmgui.core.frame import Frame
from lmgui.core.model_card import (
    ANSWER,
    DERIVATION,
    MODEL,
    CardLine,
    CardOptions,
    Case,
    Fact,
    Statement,
)
from lmgui.core.notation import casting, noting, spell_latex
from lmgui.core.outcome import Ending
from lmgui.core.text import Label, Text, fill, show
from lmgui.methods.shared.card.equations import latex_text
from lmgui.methods.shared.card.symbols import CORNER
from lmgui.models.voting import VotingModel
from lmgui.views.card import matrix_cells
from lmgui.views.judging import thresholded
from lmgui.views.symbol_key import Key, key_of
from lmgui.views.view import View

Cells = tuple[tuple[str, ...], ...]
STANDARDISED = Text("For the standardised inputs. The answer is in the data's own units.")


@dataclass(frozen=True, eq=False)
class Entry:
    """One line of the card, in the present language and notation."""

    id: str
    part: str
    title: str
    sentence: str
    rules: tuple[str, ...]  # LaTeX
    working: tuple[str, ...]
    matrices: tuple[tuple[str, Cells], ...]
    facts: tuple[Fact, ...]  # their labels are strings
    table_title: str
    table: Cells  # its first row names the columns
    inset: Figure | None
    statement: Statement  # the templates that all this was filled from
    key: Key = ()

    def numbers(self) -> list[str]:
        """All that comes between the rules and the table, as lines of text."""
        lines = [*self.working, *(f"{name} = {show(rows)}" for name, rows in self.matrices)]
        for label, text, *_ in self.facts:
            lines.append(str(Text("{name}: {value}", name=label, value=text)) if label else text)
        return [*lines, self.table_title] if self.table_title else lines

    def __str__(self) -> str:
        widths = [max(map(len, cells)) for cells in zip(*self.table, strict=True)]
        rows = ["  " + "  ".join(map(str.rjust, row, widths)) for row in self.table]
        return "\n".join(filter(None, [self.sentence, *self.numbers(), *rows]))

    def as_latex(self) -> str:
        """The facts and the table, to paste into a document that loads amsmath."""
        lines = [latex_text(self.sentence)] if self.sentence else []
        for fact in self.facts:
            label = [latex_text(f"{fact.label}:")] if fact.label else []
            lines.append(r" \quad ".join([*label, fact.latex or latex_text(fact.text)]))
        if self.table and (table := self.statement.table):
            names = [spell_latex(str(name).strip("{}")) for name in table.columns]
            cells = [
                [cell.replace("−", "-").replace("…", r"\ldots") for cell in row]
                for row in self.table[1:]
            ]
            rows = r" \\ ".join(" & ".join(row) for row in (names, *cells))
            lines += [
                latex_text(self.table_title),
                rf"\begin{{array}}{{{'r' * len(names)}}} {rows} \end{{array}}",
            ]
        return "\\begin{gather*}\n" + " \\\\\n".join(lines) + "\n\\end{gather*}"


@dataclass(frozen=True, eq=False)
class ModelCard:
    entries: tuple[Entry, ...] = ()
    notes: tuple[str, ...] = ()  # about all but the answer: which classifier, and in what units

    @property
    def rules(self) -> list[str]:
        return [rule for entry in self.entries for rule in entry.rules]

    def __str__(self) -> str:
        return "\n\n".join([*self.notes, *(f"{entry.title}\n{entry}" for entry in self.entries)])


def is_in_front(frame: Frame | None, view: View) -> bool:
    """Unless the view chooses, at the result; but a run that blew up has no model to speak of."""
    if frame is None or not frame.problem.method.card:
        return False
    if view.card != "auto":
        return view.card == "model"
    has_diverged = frame.outcome is not None and frame.outcome.ending is Ending.DIVERGED
    return (frame.is_result or not frame.run.record) and not has_diverged


def case_of(frame: Frame, view: View) -> Case:
    return _case(thresholded(frame, view), view.parsed(MODEL, CardOptions), view.chosen)


@lru_cache(maxsize=4)  # the card and the picture ask about each frame
def _case(frame: Frame, options: CardOptions, chosen: int | None) -> Case:
    model = frame.model
    chosen = chosen if chosen is not None and chosen < len(frame.data) else None
    if not isinstance(model, VotingModel):
        return Case(frame, model, frame.data, options, chosen)
    k = (len(model.members) if model.training else min(options.classifier, len(model.members))) - 1
    contest = model.contests[k]
    own = next(iter(np.flatnonzero(contest.rows == chosen).tolist()), None)
    return Case(frame, model.members[k], contest.data, options, own, contest.rows, contest.title)


@lru_cache(maxsize=4)
def lines_of(case: Case) -> tuple[CardLine, ...]:
    return tuple(line for line in case.frame.problem.method.card if line.applies(case))


def line_of(case: Case, view: View) -> CardLine:
    """The one that is open: by default the answer, or before the result the model."""
    lines = {line.id: line for line in lines_of(case)}
    is_over = case.frame.is_result or not case.frame.run.record
    return lines.get(view.line) or lines[ANSWER if is_over else MODEL]


@lru_cache(maxsize=2)  # the cards and the picture ask many times about each frame
def illustrated(frame: Frame | None, view: View) -> tuple[Case, CardLine] | None:
    """The line whose meaning the picture shows. It does so even if the cards are hidden."""
    if frame is None or not is_in_front(frame, view):
        return None
    case = case_of(frame, view)
    return case, line_of(case, view)


def open_part(case: Case, view: View) -> ModelCard:
    """What the window shows: one part, and of a derivation the lines so far."""
    lines, line = lines_of(case), line_of(case, view)
    earlier = [each for each in lines[: lines.index(line)] if each.part == line.part == DERIVATION]
    return _card(case, [*earlier, line])


def is_asked_for(view: View) -> bool:
    """By the scene itself, and not merely because a run has reached its result."""
    return bool(view.line) or view.card == "model"


def whole_card(frame: Frame | None, view: View) -> ModelCard:
    if frame is None:
        return ModelCard()
    return _card(case := case_of(frame, view), lines_of(case))


def answer_of(case: Case, in_full: bool = False) -> Entry | None:
    lines = [line for line in lines_of(case) if line.id == ANSWER]
    return _entry(replace(case, in_full=in_full), lines[0]) if lines else None


def _card(case: Case, lines: Sequence[CardLine]) -> ModelCard:
    notes = [case.task, STANDARDISED if case.frame.problem.scaling else ""]
    is_noted = any(line.id != ANSWER for line in lines)
    entries = tuple(_entry(case, line) for line in lines)
    return ModelCard(entries, tuple(str(note) for note in notes if note and is_noted))


def _entry(case: Case, line: CardLine) -> Entry:
    with np.errstate(all="ignore"), casting(case.frame.problem.cast), noting() as roles:
        entry = _filled(line, line.say(case))
    key, data = key_of(roles, case.frame.problem.method), case.frame.data
    if entry.facts:  # a column or a class may be named like a symbol
        names = {*data.input_names, *data.classes, data.target_name} - {"x", "t"}
        key = tuple(each for each in key if each.letter not in names)
    return replace(entry, key=key)


def _filled(line: CardLine, said: Statement) -> Entry:
    def words(template: Label) -> str:
        if isinstance(template, Text):
            return str(template.filled(**{**said.values, **template.values}))
        return fill(template, said.values)

    sentences = [said.sentence] if isinstance(said.sentence, Text | str) else said.sentence
    table: Cells = ()
    if said.table:
        rows = [tuple(map(show, row)) for row in said.table.rows]
        rest = [("…",) * len(said.table.columns)] * (len(rows) < said.table.length)
        table = (tuple(map(words, said.table.columns)), *rows, *rest)
    return Entry(
        line.id,
        line.part,
        str(line.title),
        " ".join(map(words, sentences)).replace("。 ", "。"),
        tuple(spell_latex(said.rule).splitlines()),
        tuple(map(words, said.working)),
        tuple((words(name), matrix_cells(m, CORNER, 3)) for name, m in said.matrices.items()),
        tuple(fact._replace(label=str(fact.label)) for fact in said.facts),
        str(said.table.title) if said.table else "",
        table,
        said.inset,
        said,
    )
