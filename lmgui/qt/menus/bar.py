"""Makes menu entries whose keys always work, and whose state is found only when it is needed."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from lmgui.core.text import Label, Text, fill
from lmgui.qt.views.live_menus import live
from lmgui.qt.widgets.basic import literal

Standard = QKeySequence.StandardKey
Keys = str | QKeySequence.StandardKey
Condition = Callable[[], object] | None


class MenuBar:
    def __init__(self, parent: QMainWindow) -> None:
        self.parent = parent
        self.actions: dict[str, QAction] = {}  # by the English words
        self._states: list[tuple[QAction, Condition, Condition]] = []
        self._menus: list[QMenu] = []

    def add_menu(self, title: Text) -> "Menu":
        """Alt and its first English letter open it. Chinese shows that letter in brackets."""
        words, letter = str(title), title.template[0]
        marked = f"&{words}" if words.startswith(letter) else f"{words}(&{letter})"
        menu = self.parent.menuBar().addMenu(marked)
        menu.aboutToShow.connect(self._update)
        menu.aboutToHide.connect(self._enable_all)
        self._menus.append(menu)
        return Menu(self, menu)

    def register(self, text: Text, action: QAction, when: Condition, checked: Condition) -> None:
        self.actions[fill(text.template, text.values)] = action
        self.parent.addAction(action)  # so that its keys work while the menu bar is hidden
        self._states.append((action, when, checked))

    def remove(self) -> None:
        for action in self.actions.values():
            self.parent.removeAction(action)
        self.parent.menuBar().clear()
        for menu in self._menus:
            menu.deleteLater()

    def _update(self) -> None:
        for action, when, checked in self._states:
            action.setEnabled(when is None or bool(when()))
            action.setChecked(bool(checked and checked()))

    def _enable_all(self) -> None:
        for action, _, _ in self._states:
            action.setEnabled(True)


class Menu:
    def __init__(self, bar: MenuBar, menu: QMenu) -> None:
        self.bar, self.parent, self._menu = bar, bar.parent, menu

    def add(
        self,
        text: Text,
        act: Callable[[], object],
        *keys: Keys,
        when: Condition = None,
        checked: Condition = None,
    ) -> QAction:
        """Conditions are looked at only when a menu opens or a key is pressed: not every frame."""
        action = self._menu.addAction(literal(text))
        found = (
            QKeySequence.keyBindings(k) if isinstance(k, Standard) else [QKeySequence(k)]
            for k in keys
        )
        action.setShortcuts(list(dict.fromkeys(key for each in found for key in each)))
        action.setCheckable(checked is not None)
        action.triggered.connect(lambda: act() if when is None or when() else None)
        self.bar.register(text, action, when, checked)
        return action

    def submenu(self, title: Text) -> "Menu":
        return Menu(self.bar, self._menu.addMenu(str(title)))

    def live(self, title: Label, fill: Callable[[QMenu], None]) -> None:
        """A submenu that is filled as it opens."""
        live(self._menu.addMenu(str(title)), fill)

    def separate(self) -> None:
        self._menu.addSeparator()
