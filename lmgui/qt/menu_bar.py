"""Makes menu entries whose keys always work, and whose state is found only when it is needed."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from lmgui.core.text import Label, Text, fill
from lmgui.qt.views.live_menus import live
from lmgui.qt.widgets.basic import literal

Keys = str | QKeySequence.StandardKey
Condition = Callable[[], object] | None


class MenuBar:
    def __init__(self, host: QMainWindow) -> None:
        self._host = host
        self.actions: dict[str, QAction] = {}  # by the English words
        self._states: list[tuple[QAction, Condition, Condition]] = []
        self._menus: list[QMenu] = []

    def _begin(self, title: Text) -> None:
        """Entries go into this menu from now on."""
        self._menu = self._host.menuBar().addMenu(str(title))
        self._menu.aboutToShow.connect(self._update)
        self._menu.aboutToHide.connect(self._enable_all)
        self._menus.append(self._menu)

    def remove(self) -> None:
        for action in self.actions.values():
            self._host.removeAction(action)
        self._host.menuBar().clear()
        for menu in self._menus:
            menu.deleteLater()

    def _add(
        self,
        text: Text,
        act: Callable[[], object],
        *keys: Keys,
        when: Condition = None,
        checked: Condition = None,
    ) -> None:
        """Conditions are looked at only when a menu opens or a key is pressed: not every frame."""
        action = self.actions[fill(text.template, text.values)] = self._menu.addAction(
            literal(text)
        )
        found = (
            QKeySequence.keyBindings(k)
            if isinstance(k, QKeySequence.StandardKey)
            else [QKeySequence(k)]
            for k in keys
        )
        action.setShortcuts(list(dict.fromkeys(key for each in found for key in each)))
        action.setCheckable(checked is not None)
        action.triggered.connect(lambda: act() if when is None or when() else None)
        self._host.addAction(action)  # so that its keys work while the menu bar is hidden
        self._states.append((action, when, checked))

    def _submenu(self, title: Label, fill: Callable[[QMenu], None]) -> None:
        live(self._menu.addMenu(str(title)), fill)

    def _update(self) -> None:
        for action, when, checked in self._states:
            action.setEnabled(when is None or bool(when()))
            action.setChecked(bool(checked and checked()))

    def _enable_all(self) -> None:
        for action, _, _ in self._states:
            action.setEnabled(True)
