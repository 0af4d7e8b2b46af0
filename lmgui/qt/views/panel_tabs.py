"""The row of panels on offer, and the buttons that move the chosen one next to the picture."""

from functools import partial

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from lmgui.core.text import Text
from lmgui.qt.state import layout
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.course import Course
from lmgui.qt.views.live_menus import add_entry
from lmgui.qt.widgets.basic import button, explain, toggle
from lmgui.qt.widgets.icons import glyph

AT_FIRST = 3  # tabs, on the first screen


class PanelTabs(QWidget):
    """One line of tabs. Those that do not fit are under More."""

    def __init__(self, state: AppState, course: Course) -> None:
        super().__init__()
        self._state, self._course = state, course
        self.tabs: dict[str, QPushButton] = {}
        self.placements: dict[str, QPushButton] = {}
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(state.theme.px(26))
        for placement, title in layout.PLACEMENTS.items():
            act = partial(layout.toggle_placement, state, placement)
            self.placements[placement] = widget = toggle("", title, act, "glyph")
            explain(widget, title, title)
            widget.setIcon(glyph(placement, state.theme, "muted"))
            widget.setIconSize(QSize(state.theme.px(14), state.theme.px(14)))
            widget.setParent(self)
        self.more = button(f"{Text('More')} ▾", Text("The other panels."), self._list_others, "tab")
        self.more.setParent(self)
        self.others = QMenu(self)
        self._chosen = ""
        self._view: object = None
        self._arranged: object = None
        self.setAccessibleName(str(Text("Panels")))
        state.changed.connect(self.refresh)
        course.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        state = self._state
        if state.frame is None and state.model.is_training:
            return
        if state.model.is_preview and state.scene.view is self._view:
            return  # like the forms, they hold still under the hand
        self._view = state.scene.view
        panels = layout.with_tabs(state, self._course)
        if [panel.id for panel in panels] != list(self.tabs):
            for tab in self.tabs.values():
                tab.hide()
                tab.deleteLater()
            self.tabs = {}
            for panel in panels:
                act = partial(self._choose, panel.id)
                self.tabs[panel.id] = tab = toggle(panel.title, panel.help, act, "tab")
                tab.setParent(self)
        chosen = layout.chosen(state, self._course)
        self._chosen = chosen.id if chosen else ""
        self._arrange()
        for panel_id, tab in self.tabs.items():
            tab.setChecked(panel_id == self._chosen)
        for placement, widget in self.placements.items():
            widget.setChecked(state.scene.view.placement == placement)

    def resizeEvent(self, event: QEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """The chosen tab always shows, in place of the last that would."""
        every, most = list(self.tabs.values()), AT_FIRST if self._state.welcomes else len(self.tabs)
        if (wanted := (every, most, self._chosen, self.width())) == self._arranged:
            return
        self._arranged, height, left = wanted, self.height(), self._state.theme.px(5)
        room = self.width() - left - len(self.placements) * height
        chosen, shown = self.tabs.get(self._chosen), every
        for count in range(min(most, len(every)), 0, -1):
            shown = every[:count]
            if chosen and chosen not in shown:
                shown[-1] = chosen
            shown += [self.more] * (count < len(every))
            if sum(map(self._width, shown)) <= room:
                break
        for tab in shown:
            tab.setGeometry(left, 0, self._width(tab), height)
            left += tab.width()
        for tab in (*every, self.more):
            tab.setVisible(tab in shown)
        for k, widget in enumerate(reversed(self.placements.values()), start=1):
            widget.setGeometry(self.width() - k * height, 0, height, height)

    def _choose(self, panel_id: str) -> None:
        self._state.document.set_view(panel=panel_id)

    def _width(self, tab: QPushButton) -> int:
        return tab.fontMetrics().horizontalAdvance(tab.text()) + self._state.theme.px(14)

    def _list_others(self) -> None:
        self.others.clear()
        for panel_id, tab in self.tabs.items():
            if tab.isHidden():
                add_entry(self.others, tab.text(), partial(self._choose, panel_id))
        self.others.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))
