"""Choosing how a file is read, and its target, inputs and classes."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QDialog, QLineEdit, QTableWidget, QTableWidgetItem, QWidget

from lmgui.core.dataset import MAX_CLASSES
from lmgui.core.outcome import InputError
from lmgui.core.text import Label, Text
from lmgui.data.tables.proposal import proposal, proposed_target, usable_inputs
from lmgui.data.tables.selection import Choices, Selection, parse_shape
from lmgui.data.tables.table import Table
from lmgui.documents.origin import Origin
from lmgui.qt.dialogs import prompts
from lmgui.qt.state.notices import Notices, Task
from lmgui.qt.state.worker import in_background
from lmgui.qt.widgets.basic import STRETCH, Picker, button, column, explain, holder, label, row
from lmgui.qt.widgets.checklist import Checklist

PREVIEW_ROWS, PREVIEW_COLUMNS, MOST_CLASSES_LISTED = 8, 2000, 1000
QUICK_TO_READ = 500_000  # values; more than that are not read until the choice is made
FEWEST_PIXELS = 4
ENCODINGS = ("utf-8", "gb18030", "big5", "utf-16", "cp1252", "cp1250", "cp1251", "cp932", "cp949")


class TablePreview(QDialog):
    """When it is accepted, `origin` holds the choices and `selection` what they select."""

    def __init__(self, parent: QWidget, origin: Origin, table: Table) -> None:
        super().__init__(parent)
        self.origin, self._table = origin, table
        self.selection: Selection | None = None
        self.reading = Notices(self)
        self.setWindowTitle(str(Text("Choose what to learn from")))
        self._make_controls()
        self._lay_out()
        self.sheet.picked.connect(lambda name: self._read_again(sheet=name))
        self.encoding.picked.connect(lambda name: self._read_again(encoding=name))
        self.target.picked.connect(self._target_changed)
        self.task.picked.connect(self._task_changed)
        self.shape.textEdited.connect(self._shape_changed)
        self.inputs.changed.connect(self._try)
        self.classes.changed.connect(self._try)
        self.reading.changed.connect(self._show_reading)
        self.finished.connect(lambda: self.reading.cancel())
        self._show_table(keeps_choices=origin.regression is not None)

    def _make_controls(self) -> None:
        self.cells = QTableWidget()
        self.cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.sheet = Picker({}, Text("Which part of the file to use."), Text("Sheet"))
        self.encoding = Picker({}, Text("Change it if the text is garbled."), Text("Encoding"))
        self.target = Picker({}, Text("The column to predict."), Text("Target"))
        tasks = {False: Text("classes"), True: Text("numbers (regression)")}
        self.task = Picker(tasks, Text("What the target holds."), Text("Target"))
        help = Text("Read the targets from a file of their own, in the order of the samples.")
        self.labels = button(Text("File of labels…"), help, self._browse_labels)
        self.shape = QLineEdit(placeholderText=str(Text("no image")))
        help = Text("If each row holds the pixels of an image: its size, such as 28x28.")
        explain(self.shape, help, Text("Image size"))
        help = Text("The canvas shows two inputs, or one in regression.")
        self.inputs = Checklist(Text("Inputs"), help)
        self.classes = Checklist(Text("Classes"), Text("Rows of other classes are left out."))
        self.status = label(role="note", wrap=True)
        self.open_button = button(Text("Open"), "", self.accept)
        self.open_button.setDefault(True)

    def _lay_out(self) -> None:
        self._sheet_title = label()
        self._sheet_part = holder(column(self._sheet_title, self.sheet))
        self._target_part = holder(column(label(Text("Target")), self.target, self.task))
        self._encoding_part = holder(column(label(Text("Encoding")), self.encoding, STRETCH))
        self._shape_part = holder(column(label(Text("Image size")), self.shape, STRETCH))
        pair = row(self._encoding_part, self._shape_part, gap=8)
        first = column(self._sheet_part, self._target_part, self.labels, pair, STRETCH, gap=8)
        parts = (first, self.inputs, self.classes)
        self._choices = holder(row(*parts, gap=12, grow=parts[1:] if self._table.images else parts))
        cancel = button(Text("Cancel"), "", self.reject)
        buttons = row(self.status, cancel, self.open_button, gap=8, grow=[self.status])
        self.setLayout(layout := column(self.cells, self._choices, buttons, gap=10))
        layout.setContentsMargins(14, 14, 14, 14)
        self.resize(*((460, 400) if self._table.images else (780, 580)))

    def _browse_labels(self) -> None:
        if path := prompts.file_to_open(self, "*"):
            self._read_again(labels=str(path))

    def _read_again(self, **changes: Any) -> None:
        origin = replace(self.origin, choices=replace(self.origin.choices, **changes))
        self.reading.run(Text("Reading…"), self._reading(origin))

    def _reading(self, origin: Origin) -> Task:
        self._table = yield from in_background(partial(origin.read, to_preview=True))
        self.origin = origin
        self._show_table()

    def _show_reading(self) -> None:
        is_busy, notice = self.reading.is_busy, self.reading.current
        self._choices.setEnabled(not is_busy)
        self.open_button.setEnabled(not is_busy and self.selection is not None)
        if notice:
            self.status.setText(str(notice.message))
        if not is_busy:
            self._show_source()

    def _show_source(self) -> None:
        table, labels = self._table, self.origin.choices.labels
        self._sheet_title.setText(str(Text("Held out") if table.held_out else Text("Sheet")))
        self.sheet.offer({name: name for name in table.sheets})
        self.sheet.show_key(table.sheet)
        self._sheet_part.setVisible(len(table.sheets) > 1)
        used = (table.encoding or "").lower().removesuffix("-sig").replace("ascii", "utf-8")
        self.encoding.offer({name: name.upper() for name in (*ENCODINGS, used) if name})
        self.encoding.show_key(used)
        self._encoding_part.setVisible(bool(used))
        self.labels.setVisible(bool(self.origin.file and (labels or not table.knows_target)))
        explain(self.labels, Path(labels).name if labels else self.labels.accessibleDescription())

    def _show_table(self, keeps_choices: bool = False) -> None:
        table, made = self._table, self.origin.choices
        self._show_source()
        self._show_cells()
        for part in (self.cells, self.inputs, self._target_part):
            part.setVisible(not table.images)
        self._shape_part.setVisible(len(table.columns) > FEWEST_PIXELS)
        self.target.offer({} if table.lacks_target else {name: name for name in table.columns})
        if table.lacks_target:
            self._try()
        elif keeps_choices and (made.target is None or made.target in table.columns):
            self.target.show_key(made.target or table.columns[-1])
            self.task.show_key(self.origin.regression)
            self._show_choices(made)
        else:
            self.target.show_key(proposed_target(table))
            self._target_changed()

    def _show_cells(self) -> None:
        names, rows = self._table.columns[:PREVIEW_COLUMNS], self._table.preview(PREVIEW_ROWS)
        self.cells.setRowCount(len(rows))
        self.cells.setColumnCount(len(names))
        self.cells.setHorizontalHeaderLabels(names)
        for r, cells in enumerate(rows):
            for c, cell in enumerate(cells[: len(names)]):
                self.cells.setItem(r, c, QTableWidgetItem(cell))
        self.cells.resizeColumnsToContents()

    def _target_changed(self) -> None:
        table, target = self._table, str(self.target.key)
        is_classes = table.looks_like_classes(target) or table.find(target) is table.likelier_target
        self.task.show_key(table.is_numeric(target) and not is_classes)
        self._task_changed()

    def _task_changed(self) -> None:
        self._show_choices(proposal(self._table, str(self.target.key), bool(self.task.key)))

    def _show_choices(self, choices: Choices) -> None:
        table, target = self._table, str(self.target.key)
        usable = usable_inputs(table, target)
        self.inputs.offer(usable, usable if choices.features is None else choices.features)
        names = () if self.task.key else table.distinct(target)[:MOST_CLASSES_LISTED]
        self.classes.offer(names, names if choices.classes is None else choices.classes)
        self.shape.setText("{}x{}".format(*choices.shape) if choices.shape else "")
        for part in (self.classes, self.shape):
            part.setEnabled(not self.task.key)
        self._try()

    def _shape_changed(self, text: str) -> None:
        with suppress(InputError):
            if math.prod(parse_shape(text)) == len(self.inputs.names):
                self.inputs.tick_all()
        self._try()

    def _try(self) -> None:
        self.selection = None
        status: Label
        try:
            origin = self._chosen()
            selection = Selection(self._table, origin.choices, origin.regression)
            status = self._described(selection)
            self.origin, self.selection = origin, selection
        except InputError as error:
            status = error.message
        self.status.setText(str(status))
        self.open_button.setEnabled(self.selection is not None)

    def _chosen(self) -> Origin:
        if self._table.lacks_target:
            raise InputError(Text("It holds no labels. Choose the file that does."))
        regression, classes, size = bool(self.task.key), self.classes.checked, self.shape.text()
        choices = replace(
            self.origin.choices,
            target=None if self._table.images else str(self.target.key),
            features=None if self._table.images else self.inputs.checked,
            classes=None if regression else classes,
            shape=parse_shape(size) if size.strip() else None,
        )
        most = MOST_CLASSES_LISTED if self._table.images or choices.shape else MAX_CLASSES
        if not regression and not 0 < len(classes) <= most:
            most = min(most, len(self.classes.names))
            raise InputError(Text("Choose from 1 to {most} classes.", most=most))
        return replace(self.origin, choices=choices, regression=regression)

    def _described(self, selection: Selection) -> Label:
        if selection.shape:
            rows, columns = selection.shape
            images = Text("Images of {rows}×{columns}: {count}.", rows=rows, columns=columns)
            return images.filled(count=selection.count)
        if selection.count * len(selection.inputs) <= QUICK_TO_READ:
            selection.dataset()  # so that a slip in a cell is named here
        status = Text("Samples: {count}.", count=selection.count)
        if len(selection.inputs) > 2:
            return Text("{count} The picture will be a slice or a projection.", count=status)
        return status
