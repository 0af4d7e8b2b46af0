"""The student's rows, each marked right or wrong. The last row is empty, for the next step."""

import math
import re
from itertools import product
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableView, QWidget

from lmgui.checking.rows import BY_HAND
from lmgui.checking.work import Help, Marking
from lmgui.core.outcome import InputError
from lmgui.core.text import Text, as_typed, show
from lmgui.qt.state import marking
from lmgui.qt.state.app_state import AppState
from lmgui.qt.views.point_table import TYPING_KEYS
from lmgui.qt.views.sheet_view import ROOT, Index
from lmgui.qt.widgets.basic import Key, KeyClaim, explain
from lmgui.qt.widgets.numbers import cell_number, typed_number

Role = Qt.ItemDataRole
LONGEST_CELL = 8  # characters that are shown as they were written


class _Rows(QAbstractTableModel):
    def __init__(self, state: AppState, parent: QTableView) -> None:
        super().__init__(parent)
        self._state = state
        self.marking: Marking | None = None
        self.written = 0  # rows
        self.draft: dict[int, str] = {}
        self._titles: list[str] = []
        self._is_open = False  # to typing

    def refresh(self) -> None:
        found, work = marking.marking_of(self._state), self._state.scene.work
        if found and not found.is_done and not found.columns:
            return  # the old rows stay until the new ones have been read
        titles = list(found.titles) if found else []
        count = len(found.columns[0]) if found and found.columns else 0
        is_open = bool(titles and work and not work.file and count < BY_HAND)
        if (titles, is_open) != (self._titles, self._is_open) or count < self.written:
            self.beginResetModel()
            self.marking, self._titles, self._is_open = found, titles, is_open
            self.written, self.draft = count, {}
            self.endResetModel()
        elif count > self.written:
            self.beginInsertRows(ROOT, self.written + is_open, count + is_open - 1)
            self.marking, self.written, self.draft = found, count, {}
            self.endInsertRows()
        self.marking = found
        self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, max(count - 1, 0))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.written + self._is_open

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._titles)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if self._is_open else flags

    def is_right(self, row: int) -> bool | None:
        verdict = self.marking and self.marking.verdict
        if verdict and row < len(verdict.marks.right):
            return bool(verdict.marks.right[row])
        return False if verdict and row == verdict.first_difference else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Horizontal:
            return self._titles[section] if role == Role.DisplayRole else None
        is_right = self.is_right(section)
        if role == Role.ForegroundRole:
            return self._state.theme.colour({True: "good", False: "bad", None: "muted"}[is_right])  # type: ignore[arg-type]
        mark = {True: "✓", False: "✗", None: ""}[is_right]
        return f"{section} {mark}" if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, column, theme = index.row(), index.column(), self._state.theme
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == Role.BackgroundRole:
            if self.is_right(row) is False:
                return theme.colour("bad", 0.3 if self._is_wrong(row, column) else 0.08)
            is_current = row == self._state.models[0].position
            return theme.colour("accent", 0.1) if is_current else None
        if role not in (Role.DisplayRole, Role.EditRole):
            return None
        cell = self.cell(row, column)
        if role == Role.DisplayRole and len(cell) > LONGEST_CELL:
            value = typed_number(cell, may_be_grouped=False)
            return show(value) if math.isfinite(value) else cell
        return cell.replace("-", "−") if role == Role.DisplayRole else cell

    def cell(self, row: int, column: int) -> str:
        if self.marking and row < self.written:
            return self.marking.columns[column][row]
        return self.draft.get(column, "")

    def first_wrong_cell(self, row: int) -> int:
        """Or 0, if there is none to show."""
        columns = range(self.columnCount() if self.is_right(row) is False else 0)
        return next((column for column in columns if self._is_wrong(row, column)), 0)

    def _is_wrong(self, row: int, column: int) -> bool:
        verdict, work = self.marking and self.marking.verdict, self._state.scene.work
        if not (verdict and work and work.help > Help.MARK and row < len(verdict.marks.right)):
            return False
        columns = list(verdict.rule.table.columns)
        return column in columns and bool(verdict.marks.wrong_cells[row, columns.index(column)])

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        row, column, text = index.row(), index.column(), "".join(str(value).split())
        if not text or text == self.cell(row, column):
            return False
        try:
            text = _tidied(text)
        except InputError as error:
            self._state.notices.warn(error.message)
            return False
        if row == self.written:
            self.draft[column] = text
        cells = [text if k == column else self.cell(row, k) for k in range(len(self._titles))]
        if all(cells):
            marking.write_row(self._state, row, cells)
        return True


def _tidied(text: str) -> str:
    """A fraction or a plain decimal stays as it was written."""
    if re.fullmatch(r"[-+−]?\d{1,9}/[1-9]\d{0,8}", text, re.ASCII):
        return text
    number = cell_number(text)
    return text if re.fullmatch(r"-?\d*\.?\d+", text, re.ASCII) else as_typed(number)


class WorkTable(QTableView):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, self._shown_row = state, -1
        self.rows = _Rows(state, self)
        self.setModel(self.rows)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.verticalHeader().setDefaultSectionSize(state.theme.px(24))
        self.verticalHeader().setMinimumWidth(state.theme.px(40))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        help = Text(
            "Type each step's numbers in the last row. Enter in an empty cell repeats the number "
            "above it, and Delete removes a row."
        )
        explain(self, help, Text("Your work"))
        keys = (*TYPING_KEYS, Key.Key_Delete, Key.Key_Plus, Key.Key_Slash)
        self.installEventFilter(KeyClaim(self, keys))
        self.clicked.connect(self._go_to)

    def refresh(self) -> None:
        before = self.rows.marking, self.rows.written
        self.rows.refresh()
        if (self.rows.marking, self.rows.written) != before:
            self._fit_numbers()
            self._shown_row = -1
        if not self.currentIndex().isValid():
            self.go_to_blank()
        model = self._state.models[0]  # a long trace's rows are there before its run reaches them
        row = min(model.step or model.position, self.rows.written - 1)
        if row != self._shown_row:
            self._shown_row = row
            self.scrollTo(self.rows.index(min(row + 1, self.rows.rowCount() - 1), 0))
            self.scrollTo(self.rows.index(row, self.rows.first_wrong_cell(row)))
        self.viewport().update()

    def _fit_numbers(self) -> None:
        """The table scrolls sideways rather than cut a number short."""
        rows, columns = self.rows.written, self.rows.columnCount()
        cells = product(range(0, rows, 1 + rows // BY_HAND), range(0, columns, 1 + columns // 12))
        texts = {self.rows.data(self.rows.index(*cell)) for cell in cells}
        widest = max(map(self.fontMetrics().horizontalAdvance, {"0.00", *texts}))
        self.horizontalHeader().setMinimumSectionSize(widest + self._state.theme.px(10))

    def go_to_blank(self) -> None:
        if (blank := self._next_blank()).isValid():
            self.setCurrentIndex(blank)

    def moveCursor(
        self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        is_last = self.currentIndex().row() == self.rows.written
        if action == self.CursorAction.MoveNext and is_last and self.rows.draft:
            return self._next_blank()  # never round to the start, to overwrite it
        return super().moveCursor(action, modifiers)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            self.go_to_blank()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        here, is_editing = self.currentIndex(), self.state() == self.State.EditingState
        is_open = bool(self.rows.flags(here) & Qt.ItemFlag.ItemIsEditable) and not is_editing
        if event.key() in (Key.Key_Return, Key.Key_Enter):
            if is_open and here.row() == self.rows.written:
                self.rows.setData(here, self.rows.cell(here.row() - 1, here.column()))
                self.go_to_blank()
        elif event.key() == Key.Key_Delete and is_open and here.row() < self.rows.written:
            marking.write_row(self._state, here.row(), None)
        else:
            super().keyPressEvent(event)
            if event.key() in (Key.Key_Up, Key.Key_Down):
                self._go_to(self.currentIndex())

    def _next_blank(self) -> QModelIndex:
        blank = (k for k in range(self.rows.columnCount()) if k not in self.rows.draft)
        return self.rows.index(self.rows.written, next(blank, 0))

    def _go_to(self, index: QModelIndex) -> None:
        if 0 <= index.row() < self.rows.written:
            self._state.active = 0
            self._state.seek(index.row())
