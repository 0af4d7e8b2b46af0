"""The points as a table, to type and edit exact coordinates and classes."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableView, QWidget

from lmgui.core.outcome import InputError
from lmgui.core.text import Text, as_typed, show
from lmgui.documents import editing
from lmgui.documents.scene import Scene
from lmgui.qt.state import naming
from lmgui.qt.state.app_state import AppState
from lmgui.qt.views.sheet_view import ROOT, Index
from lmgui.qt.widgets.basic import Key, KeyClaim, explain, tooltip
from lmgui.qt.widgets.numbers import cell_number
from lmgui.views.canvas.geometry import contains_all, fits_canvas

Role = Qt.ItemDataRole
TYPING_KEYS = (
    *(Key.Key_Left, Key.Key_Right, Key.Key_Home, Key.Key_End, Key.Key_Period, Key.Key_Minus),
    *(Key(code) for code in (*range(Key.Key_0, Key.Key_9 + 1), *range(Key.Key_A, Key.Key_Z + 1))),
)


class _Points(QAbstractTableModel):
    """The last row is empty. It becomes a point once all its coordinates have been typed."""

    def __init__(self, state: AppState, parent: QTableView) -> None:
        super().__init__(parent)
        self._state, self._data = state, state.scene.data
        self._titles: list[str] = []
        self._draft: dict[int, float] = {}

    def refresh(self) -> None:
        data = self._state.scene.data
        if data.is_images:
            return
        has_class = not self._state.side.method.regression or data.X.shape[1] == 1
        titles = list(self._state.scene.axis_names(self._state.active))
        if has_class:
            titles.append(str(Text("class")))
        old, new = len(self._data), len(data)
        if titles != self._titles or new < old:
            self.beginResetModel()
            self._data, self._titles, self._draft = data, titles, {}
            self.endResetModel()
        elif new > old:
            self.beginInsertRows(ROOT, old + 1, new)
            self._data, self._draft = data, {}
            self.endInsertRows()
        self._data = data

    def next_blank(self) -> QModelIndex:
        blank = (k for k in range(self._data.X.shape[1]) if k not in self._draft)
        return self.index(len(self._data), next(blank, 0))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._data) + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._titles)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if role == Role.ToolTipRole and orientation == Qt.Orientation.Horizontal:
            return tooltip(self._titles[section])  # whole, if it was cut short
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self._titles[section]
        return str(section + 1) if section < len(self._data) else "+"

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        data, row, column = self._data, index.row(), index.column()
        if role == Role.BackgroundRole:
            is_lit = row == self._state.pointed or row in self._state.selection
            return self._state.theme.colour("second", 0.18) if is_lit else None
        if role not in (Role.DisplayRole, Role.EditRole):
            return None
        if column == data.X.shape[1]:
            return data.classes[data.y[row]] if row < len(data) else ""
        value = data.X[row, column] if row < len(data) else self._draft.get(column)
        if value is None:
            return ""
        return show(value) if role == Role.DisplayRole else as_typed(value)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        text = str(value).strip()
        if not text or text == self.data(index, Role.EditRole):
            return False
        return naming.attempt(self._state, lambda: self._typed(index.row(), index.column(), text))

    def _typed(self, row: int, column: int, text: str) -> Scene:
        scene, data = self._state.scene, self._data
        if column == data.X.shape[1]:
            if row == len(data):
                raise InputError(Text("Type the new point's coordinates first."))
            return editing.relabelled(scene, row, text)
        if row < len(data):
            place = data.X[row].copy()
            place[column] = cell_number(text)
            scene = editing.moved(scene, [row], place[None])
        else:
            self._draft[column] = cell_number(text)
            if len(self._draft) == data.X.shape[1]:
                place = np.array([[self._draft[k] for k in sorted(self._draft)]])
                scene = editing.added(scene, place, self._state.label)
        is_lost = fits_canvas(data) and not contains_all(scene.view.box, scene.data)
        return scene.with_view(box=None) if is_lost else scene


class PointTable(QTableView):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.points = _Points(state, self)
        self.setModel(self.points)
        self.setFixedWidth(state.theme.px(250))
        self.setMouseTracking(True)
        self.setWordWrap(False)
        self.verticalHeader().setDefaultSectionSize(state.theme.px(22))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        help = Text("Type in a cell to change it, or in the last row to add a point.")
        explain(self, help, Text("Points"))
        self.installEventFilter(KeyClaim(self, TYPING_KEYS))
        self.entered.connect(self._entered)
        self.selectionModel().selectionChanged.connect(self._selected)
        state.changed.connect(self.refresh)
        state.pointed_changed.connect(self.refresh)

    def showEvent(self, event: QEvent) -> None:
        self.refresh()
        if not event.spontaneous():
            self.setCurrentIndex(self.points.next_blank())
            self.setFocus()

    def moveCursor(
        self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        is_new_row = self.currentIndex().row() == self.points.rowCount() - 1
        is_last = self.currentIndex().column() >= self._state.scene.data.X.shape[1] - 1
        if action == self.CursorAction.MoveNext and is_new_row and is_last:
            return self.points.next_blank()  # never round to the first point, to overwrite it
        return super().moveCursor(action, modifiers)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes down, or from the newest point to the first blank cell."""
        here = self.currentIndex()
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            is_old = here.row() < self.points.rowCount() - 2
            self.setCurrentIndex(
                here.siblingAtRow(here.row() + 1) if is_old else self.points.next_blank()
            )

    def leaveEvent(self, event: QEvent) -> None:
        self._state.point_at(None)

    def refresh(self) -> None:
        if self.isVisible():
            self.points.refresh()
            self._fit_names()
            self.viewport().update()

    def _fit_names(self) -> None:
        """A table of many inputs scrolls anyway, so its columns may be as wide as their names."""
        names, px = self._state.scene.data.input_names, self._state.theme.px
        longest = max(names, key=len) if len(names) > 2 else ""
        wanted = self.fontMetrics().horizontalAdvance(longest) + px(10)
        self.horizontalHeader().setMinimumSectionSize(min(max(wanted, px(64)), px(105)))

    def _entered(self, index: QModelIndex) -> None:
        self._state.point_at(index.row() if index.row() < len(self._state.scene.data) else None)

    def _selected(self) -> None:
        spans = self.selectionModel().selection()
        rows = {row for span in spans for row in range(span.top(), span.bottom() + 1)}  # type: ignore[attr-defined]
        self._state.set(selection=tuple(sorted(rows - {len(self._state.scene.data)})))
