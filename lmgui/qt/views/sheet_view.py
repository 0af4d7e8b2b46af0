"""A table whose rows are made only when they scroll into sight."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from lmgui.core.figure import Sheet
from lmgui.core.text import show
from lmgui.qt.state.app_state import AppState

Role, Align = Qt.ItemDataRole, Qt.AlignmentFlag
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
MEASURED_ROWS = 40
ALIGNMENT = Align.AlignVCenter | Align.AlignRight


class _Rows(QAbstractTableModel):
    def __init__(self, state: AppState, parent: QTableView) -> None:
        super().__init__(parent)
        self._state = state
        self.sheet = Sheet((), 0, lambda _: ())
        self._cells: dict[int, list[str]] = {}
        self.font = state.theme.font()

    def replace(self, sheet: Sheet) -> None:
        old = self.sheet
        is_resized = (old.length, len(old.columns)) != (sheet.length, len(sheet.columns))
        if is_resized:
            self.beginResetModel()
        self.sheet, self._cells = sheet, {}
        if is_resized:
            self.endResetModel()

    def cells(self, row: int) -> list[str]:
        if row not in self._cells:
            self._cells[row] = [show(cell) for cell in self.sheet.row(row)]
        return self._cells[row]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.sheet.length

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.cells(index.row())[index.column()]
        if role == Role.FontRole:
            return self.font
        if role == Role.TextAlignmentRole:
            return ALIGNMENT
        if role == Role.ForegroundRole and self.sheet.seeks and index.row() > self.sheet.marked[0]:
            return self._state.theme.colour("muted", 0.55)  # still to come
        if role == Role.BackgroundRole:
            if self.sheet.of_samples and index.row() == self._state.pointed:
                return self._state.theme.colour("second", 0.2)
            if index.row() in self.sheet.marked:
                return self._state.theme.colour("accent", 0.16)
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.sheet.columns):
            return None
        if role == Role.DisplayRole:
            return str(self.sheet.columns[section])
        return ALIGNMENT if role == Role.TextAlignmentRole else None


class SheetView(QTableView):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.rows = _Rows(state, self)
        self._titles: list[str] = []
        self._metrics = QFontMetrics(self.rows.font)
        self.setModel(self.rows)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setMouseTracking(True)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(round(1.4 * self._metrics.height()))
        self.horizontalHeader().setMinimumSectionSize(1)
        self.clicked.connect(self._clicked)
        self.entered.connect(self._entered)
        state.pointed_changed.connect(self._follow_pointer)

    def display(self, sheet: Sheet) -> None:
        old, titles = self.rows.sheet, [str(title) for title in sheet.columns]
        is_other = titles != self._titles
        self._titles = titles
        self.rows.replace(sheet)
        has_moved = list(sheet.marked) != list(old.marked) or sheet.length != old.length
        if len(sheet.marked) and (is_other or has_moved):
            for row in (sheet.marked[-1], sheet.marked[0]):
                self._reveal(row)
        self._fit_columns(afresh=is_other)
        self.viewport().update()
        self.horizontalHeader().viewport().update()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dy:
            self._fit_columns(afresh=False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns(afresh=True)

    def leaveEvent(self, event: QEvent) -> None:
        self._state.point_at(None)

    def _reveal(self, row: int) -> None:
        across = self.horizontalScrollBar().value()
        self.scrollTo(self.rows.index(int(row), 0))
        self.horizontalScrollBar().setValue(across)

    def _fit_columns(self, afresh: bool) -> None:
        """Columns only grow, so that they do not shiver during playback."""
        top = max(self.rowAt(0), 0)
        rows = map(self.rows.cells, range(top, min(top + MEASURED_ROWS, self.rows.sheet.length)))
        title_width = self.horizontalHeader().fontMetrics().horizontalAdvance
        cell_width, px = self._metrics.horizontalAdvance, self._state.theme.px
        widths = [
            max([title_width(title), *map(cell_width, sorted(cells, key=len)[-4:])])
            for title, *cells in zip(self._titles, *rows, strict=False)
        ]
        spare = (self.width() - px(8) - sum(widths)) // max(len(widths), 1)
        for k, width in enumerate(widths):
            width += min(max(spare, px(8)), px(18))
            if afresh or width > self.columnWidth(k):
                self.setColumnWidth(k, width)

    def _clicked(self, index: QModelIndex) -> None:
        if self.rows.sheet.seeks:
            self._state.seek(index.row(), side=self._state.active)
        elif self.rows.sheet.of_samples and index.row() < len(self._state.scene.data):
            self._state.choose(index.row())

    def _entered(self, index: QModelIndex) -> None:
        self._state.point_at(index.row() if self.rows.sheet.of_samples else None)

    def _follow_pointer(self) -> None:
        if self.rows.sheet.of_samples and self.isVisible():
            if self._state.pointed is not None and not self.underMouse():
                self._reveal(self._state.pointed)
            self.viewport().update()
