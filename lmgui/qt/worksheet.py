"""Check my work: the task if there is one, the student's table, and what its marking found."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from lmgui.checking.exercises import EXERCISES, points_of, task_of
from lmgui.checking.narration import advice
from lmgui.checking.verdict import sentences
from lmgui.checking.work import Help, Marking, Work
from lmgui.core.text import Label, Text
from lmgui.qt.files.traces import Traces
from lmgui.qt.state import marking
from lmgui.qt.state.app_state import AppState
from lmgui.qt.views.live_menus import add_entry, live
from lmgui.qt.views.work_table import WorkTable
from lmgui.qt.widgets.basic import STRETCH, button, column, compact, label, row, say
from lmgui.qt.widgets.icons import glyph_button

MOST_POINTS = 8  # that an exercise lists
WELCOME = Text(
    "Choose your method on the left, and your data with File → Open. Then type your weights "
    "after each step, or open or paste the table that your program wrote."
)


def fill_exercises(traces: Traces, menu: QMenu) -> None:
    for method_id, exercise in EXERCISES.items():
        add_entry(menu, exercise.title, partial(traces.exercise, method_id))


class Worksheet(QFrame):
    def __init__(self, state: AppState, traces: Traces, stage: QWidget) -> None:
        super().__init__()
        self._state, theme = state, state.theme
        self.heading, self.task = label(role="title"), label(wrap=True)
        self.table, self.message = WorkTable(state), label(wrap=True)
        self.source = label(role="note", wrap=True)
        self.close_button = glyph_button("close", Text("Stop checking."), traces.toggle, theme, 16)
        help = Text("Open a trace. It is checked again whenever your program rewrites it.")
        self.open = button(Text("Open…"), help, traces.browse)
        self.paste = button(Text("Paste"), Text("Check the rows that you copied."), traces.paste)
        help = Text("Remove your rows. Undo brings them back.")
        self.clear = button(Text("Clear"), help, partial(marking.clear, state))
        self.exercise = button(f"{Text('Exercise')} ▾", Text("Give me an exercise"))
        self.exercise.setMenu(live(QMenu(self), partial(fill_exercises, traces)))
        help = Text("Say more about the wrong row, on the card.")
        self.help = button("", help, partial(marking.help_more, state))
        buttons = (self.open, self.paste, self.clear, self.exercise)
        compact(*buttons, self.help)
        layout = column(
            row(self.heading, STRETCH, self.close_button),
            self.task,
            self.table,
            self.source,
            self.message,
            row(self.help, STRETCH),
            row(*buttons),
            gap=theme.px(6),
            grow=[self.table],
        )
        layout.setContentsMargins(theme.margins(10, 4, 7, 6))
        self.setLayout(layout)
        self.setMinimumWidth(theme.px(265))
        self.setMaximumWidth(theme.px(310))
        if beside := stage.layout():
            beside.addWidget(self)
        state.changed.connect(self.refresh)
        self.refresh()

    def sizeHint(self) -> QSize:
        return QSize(self.maximumWidth(), 0)

    def showEvent(self, event: QEvent) -> None:
        if not event.spontaneous():
            self.table.setFocus()

    def refresh(self) -> None:
        work, found = self._state.scene.work, marking.marking_of(self._state)
        self.setVisible(work is not None)
        if work is None:
            return
        self.table.refresh()
        self.heading.setText(str(Text("Exercise") if work.is_exercise else Text("Check my work")))
        task = ""
        exercise = found.problem if work.is_exercise and found and not found.fault else None
        if exercise and len(exercise.data) <= MOST_POINTS:
            task = "\n".join(map(str, [task_of(exercise), "", *points_of(exercise)]))
        say(self.task, task)
        say(self.source, Text("Watching {name}", name=Path(work.file).name) if work.file else "")
        say(self.message, _status(found, work) if found else "")
        is_wrong = bool(found and found.verdict and not found.verdict.agrees)
        self.help.setVisible(is_wrong and work.help < Help.WORKING)
        self.help.setText(str(Text("Show the working") if work.help else Text("Give me a hint")))
        self.clear.setEnabled(bool(work.text or work.file))


def _status(found: Marking, work: Work) -> Label:
    verdict = found.verdict
    if verdict is None:
        return found.fault or Text("Checking…")
    if not work.text:
        return Text("Type row 1 in the empty row.") if work.is_exercise else WELCOME
    if not verdict.agrees and work.help < Help.WORKING:
        return Text("Row {row} is wrong. Try it again, or ask.", row=verdict.first_difference)
    if verdict.agrees and work.is_exercise:
        is_done = verdict.finished or verdict.count > found.problem.asked.max_steps
        ending = Text("That finishes the exercise.") if is_done else Text("Go on to the next.")
        return sentences(Text("Every row follows from the one before."), ending)
    if work.is_exercise and (row := verdict.first_difference) is not None:
        return sentences(verdict.headline, advice(verdict, row))
    return verdict.message
