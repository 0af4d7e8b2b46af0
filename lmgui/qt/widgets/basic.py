"""Labels, buttons and layouts as the whole app makes them. Text is never taken for markup."""

import html
from collections.abc import Callable, Collection, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QStyledItemDelegate,
    QVBoxLayout,
    QWidget,
)

from lmgui.core.text import Label

Key = Qt.Key
Item = QWidget | QLayout | int | None
Growing = Collection[QWidget | QLayout]
STRETCH = None


def label(text: Label = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(str(text))
    widget.setObjectName(role)
    widget.setWordWrap(wrap)
    return widget


def say(widget: QLabel, words: Label) -> None:
    """With nothing to say, it takes no room."""
    widget.setText(text := str(words))
    widget.setVisible(bool(text))


def tooltip(words: Label) -> str:
    return f"<p>{html.escape(str(words))}</p>" if str(words) else ""


def explain(widget: QWidget, help: Label, name: Label = "") -> None:
    widget.setToolTip(tooltip(help))
    widget.setAccessibleDescription(str(help))
    if name:
        widget.setAccessibleName(str(name))


def literal(text: Label) -> str:
    """For buttons and menus, which would take an ampersand as a mnemonic."""
    return str(text).replace("&", "&&")


def button(
    text: Label, help: Label, act: Callable[[], object] | None = None, role: str = ""
) -> QPushButton:
    widget = QPushButton(literal(text))
    widget.setObjectName(role)
    widget.setAutoDefault(False)
    explain(widget, help)
    by_tab_only(widget, (Key.Key_Space,))
    if act:  # a run may move on while it is held down, and take away what it stood for
        widget.clicked.connect(lambda: widget.isHidden() or act())
    return widget


def toggle(text: Label, help: Label, act: Callable[[], object], role: str = "") -> QPushButton:
    widget = button(text, help, act, role)
    widget.setCheckable(True)
    return widget


def compact(*buttons: QPushButton, least_height: int = 0) -> None:
    for widget in buttons:
        widget.setProperty("compact", True)
        if least_height:
            widget.setMinimumHeight(least_height)


def by_tab_only(widget: QWidget, keys: tuple[Key, ...]) -> None:
    """A click leaves the arrows and Space to the timeline; reached by Tab, it has these keys."""
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.installEventFilter(KeyClaim(widget, keys))


class KeyClaim(QObject):
    """Keeps keys for the widget that has focus, ahead of the window's shortcuts."""

    def __init__(self, widget: QWidget, keys: tuple[Key, ...]) -> None:
        super().__init__(widget)
        self._keys = keys

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_offer = event.type() == QEvent.Type.ShortcutOverride
        if is_offer and isinstance(event, QKeyEvent) and self._claims(event):
            event.accept()
            return True
        return False

    def _claims(self, event: QKeyEvent) -> bool:
        has_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        return event.key() in self._keys and not has_control


class Picker(QComboBox):
    picked = Signal(object)

    def __init__(self, choices: Mapping[Any, Label], help: Label, name: Label) -> None:
        super().__init__()
        self._keys: list[object] = []
        self.offer(choices)
        self.setMaxVisibleItems(20)
        self.setItemDelegate(QStyledItemDelegate(self))  # the default ignores the style sheet
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        explain(self, help, name)
        by_tab_only(self, (Key.Key_Space,))
        self.activated.connect(self._activated)

    @property
    def key(self) -> object:
        return self._keys[self.currentIndex()] if self.currentIndex() >= 0 else None

    def offer(self, choices: Mapping[Any, Label]) -> None:
        if list(choices) != self._keys:
            self._keys = list(choices)
            self.clear()
            self.addItems([str(text) for text in choices.values()])

    def show_key(self, key: object) -> None:
        self.setCurrentIndex(self._keys.index(key) if key in self._keys else -1)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()

    def wheelEvent(self, event: QEvent) -> None:
        event.ignore()  # scrolling the column must not change the model

    def _activated(self, index: int) -> None:
        self.picked.emit(self._keys[index])


def row(*items: Item, gap: int = 4, grow: Growing = ()) -> QHBoxLayout:
    """A number among the items is a gap. The items in `grow` share the spare room equally."""
    _fill(layout := QHBoxLayout(), items, gap, grow)
    return layout


def column(*items: Item, gap: int = 4, grow: Growing = ()) -> QVBoxLayout:
    _fill(layout := QVBoxLayout(), items, gap, grow)
    return layout


def _fill(layout: QBoxLayout, items: tuple[Item, ...], gap: int, grow: Growing) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch=int(item in grow))
        else:
            layout.addWidget(item, stretch=int(item in grow))


def holder(layout: QLayout, role: str = "", margin: int = 0) -> QFrame:
    frame = QFrame()
    frame.setObjectName(role)
    layout.setContentsMargins(margin, margin, margin, margin)
    frame.setLayout(layout)
    return frame


def empty(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            empty(inner)
            inner.deleteLater()


def set_property(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet looks at."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
