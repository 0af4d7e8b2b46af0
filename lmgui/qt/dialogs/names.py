"""Naming the classes and the axes, and choosing the positive class."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QDialog, QLineEdit, QMenu, QScrollArea, QWidget

from lmgui.core.outcome import InputError
from lmgui.core.text import Text
from lmgui.documents import editing
from lmgui.qt.state import naming
from lmgui.qt.state.app_state import AppState
from lmgui.qt.views.live_menus import add_entry
from lmgui.qt.widgets.basic import STRETCH, button, column, holder, label, row
from lmgui.qt.widgets.icons import class_icon

LONGEST_NAME = 200


class NamesDialog(QDialog):
    def __init__(self, parent: QWidget, state: AppState) -> None:
        super().__init__(parent)
        self._state, data, px = state, state.scene.data, state.theme.px
        self.setWindowTitle(str(Text("Rename classes and axes")))
        self._on_axes = state.scene.axis_names(state.active)
        self.classes, self.axes = _boxes(data.classes), _boxes(self._on_axes)
        for k, box in enumerate(self.classes):
            box.addAction(class_icon(k, state.theme), QLineEdit.ActionPosition.LeadingPosition)
        parts = [
            holder(column(label(title), *boxes, STRETCH, gap=px(6)))
            for title, boxes in ((Text("Classes"), self.classes), (Text("Axes"), self.axes))
        ]
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(holder(row(*parts, gap=px(14))))
        parts[0].setHidden(state.scene.is_regression() and len(self.axes) > 1)
        parts[1].setHidden(data.is_images)
        self.fault = label(role="note", wrap=True)
        self.rename = button(Text("Rename"), "", self._rename)
        self.rename.setDefault(True)
        cancel = button(Text("Cancel"), "", self.reject)
        buttons = row(self.fault, cancel, self.rename, gap=px(8), grow=[self.fault])
        self.setLayout(layout := column(scroll, buttons, gap=px(10)))
        layout.setContentsMargins(*[px(14)] * 4)
        self.resize(px(440), px(110 + 36 * min(9, max(len(self.classes), len(self.axes)))))
        first = self.axes[0] if parts[0].isHidden() else self.classes[state.label]
        first.setFocus()
        first.selectAll()

    def _rename(self) -> None:
        classes, axes = ([box.text() for box in boxes] for boxes in (self.classes, self.axes))
        if tuple(axes) == self._on_axes:  # x and t stand for x₁ and x₂ only under regression
            axes = list(self._state.scene.data.input_names)
        try:
            scene = editing.renamed(self._state.scene, classes, axes)
        except InputError as error:
            self.fault.setText(str(error))
        else:
            naming.attempt(self._state, lambda: scene)
            self.accept()


def _boxes(names: Sequence[str]) -> list[QLineEdit]:
    boxes = [QLineEdit(name) for name in names]
    for box in boxes:
        box.setAccessibleName(box.text())
        box.setMaxLength(max(LONGEST_NAME, len(box.text())))
    return boxes


def rename(parent: QWidget, state: AppState) -> None:
    dialog = NamesDialog(parent, state)
    dialog.exec()
    dialog.deleteLater()


def fill_positive(state: AppState, menu: QMenu) -> None:
    for k, name in enumerate(names := naming.two_classes(state)):
        add_entry(menu, name, partial(naming.choose_positive, state, name), checked=k == 1)
    if not names:
        add_entry(menu, Text("Only with two classes"), lambda: None, enabled=False)
