"""All the controls, over the edge of a presenter's picture."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from lmgui.core.text import Text
from lmgui.qt.state import annotating
from lmgui.qt.state.app_state import ADD, LASER, PEN, AppState
from lmgui.qt.views.controls import Controls
from lmgui.qt.views.toolbar import TOOLS
from lmgui.qt.widgets.basic import button, column, compact, row, toggle

POINTERS = {
    LASER: (Text("Laser"), Text("Point at things. Drag a point to move it.")),
    PEN: (Text("Pen"), Text("Draw on the picture.")),
    ADD: (TOOLS[ADD][0], TOOLS[ADD][2]),
}


class Drawer(QFrame):
    def __init__(self, state: AppState, over: QWidget) -> None:
        super().__init__(over)
        self._state = state
        theme = state.theme.for_lecturer()
        self.setObjectName("sheet")
        self.setStyleSheet(theme.style_sheet())
        for_room, state.theme = state.theme, theme  # controls take their sizes as they are made
        try:
            self.controls = Controls(state)
        finally:
            state.theme = for_room
        self.tools = {
            tool: toggle(name, help, partial(state.set, tool=tool))
            for tool, (name, help) in POINTERS.items()
        }
        self.pin = button(*annotating.PIN, partial(annotating.pin, state))
        compact(*self.tools.values(), self.pin)
        tools = row(*self.tools.values(), self.pin, gap=theme.px(3))
        tools.setContentsMargins(0, 0, theme.px(10), 0)
        self.setLayout(layout := column(tools, self.controls, gap=theme.px(9)))
        layout.setContentsMargins(theme.margins(11, 9, 2, 9))
        state.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        for tool, widget in self.tools.items():
            widget.setChecked(tool == self._state.tool)
        self.pin.setEnabled(annotating.can_pin(self._state))
