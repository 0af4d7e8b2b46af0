"""A list of names to tick."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QListWidget, QListWidgetItem, QWidget

from lmgui.core.text import Text
from lmgui.qt.widgets.basic import STRETCH, column, explain, label, row

Check = Qt.CheckState


class Checklist(QWidget):
    """With a heading, and a box that ticks everything."""

    changed = Signal()

    def __init__(self, title: Text, help: Text) -> None:
        super().__init__()
        self.names: Sequence[str] = ()
        self.items = QListWidget()
        self.items.setUniformItemSizes(True)
        explain(self.items, help, title)
        self.all = QCheckBox(str(Text("Select all")))
        self.setLayout(column(row(label(title), STRETCH, self.all), self.items))
        self.items.itemChanged.connect(self._ticked)
        self.all.clicked.connect(self.tick_all)

    @property
    def checked(self) -> list[str]:
        items = map(self.items.item, range(self.items.count()))
        return [item.text() for item in items if item.checkState() == Check.Checked]

    def offer(self, names: Sequence[str], checked: Iterable[str]) -> None:
        self.names, wanted = names, set(checked)
        self.items.blockSignals(True)
        self.items.clear()
        for name in names:
            item = QListWidgetItem(name, self.items)
            item.setCheckState(Check.Checked if name in wanted else Check.Unchecked)
        self.items.blockSignals(False)
        self._show_all()

    def tick_all(self, is_on: bool = True) -> None:
        self.offer(self.names, self.names if is_on else ())
        self.changed.emit()

    def _ticked(self) -> None:
        self._show_all()
        self.changed.emit()

    def _show_all(self) -> None:
        self.all.setChecked(0 < len(self.checked) == len(self.names))
