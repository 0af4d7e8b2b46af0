"""The small buttons in a plot's corner. Each is there only while it has something to do."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QWidget

from lmgui.core.text import Text
from lmgui.qt.theme import Theme
from lmgui.qt.widgets.basic import button, compact, row, toggle

SHOW_ALL = Text("Show all")
LOG_SCALES = (Text("Log scale across"), Text("Log scale up"))
Logs = tuple[bool | None, bool | None]  # for x and y; None where there is no choice


class PlotButtons(QWidget):
    def __init__(
        self,
        view: QWidget,
        theme: Theme,
        show_all: Callable[[], object],
        switch_scale: Callable[[int], object],
    ) -> None:
        super().__init__(view)
        self.whole = button(SHOW_ALL, Text("Undo the zooming and panning."), show_all)
        self.logs = [
            toggle(name, help, partial(switch_scale, along))
            for along, (name, help) in enumerate(zip(("log x", "log y"), LOG_SCALES, strict=True))
        ]
        compact(self.whole, *self.logs)
        self.setStyleSheet(f"QPushButton {{ font-size: {theme.px(11)}px; }}")
        self.setLayout(row(self.whole, *self.logs, gap=theme.px(3)))
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.hide()
        self._wanted: tuple[QPoint, bool, Logs] | None = None
        self._later = QTimer(self, singleShot=True)
        self._later.timeout.connect(self._arrange)

    def offer(self, corner: QPoint, is_zoomed: bool, logs: Logs) -> None:
        """The view knows this only as it paints, which is no time to show or hide a widget."""
        wanted = (corner, is_zoomed, logs) if is_zoomed or logs != (None, None) else None
        if wanted != self._wanted:
            self._wanted = wanted
            self._later.start(0)

    def _arrange(self) -> None:
        if self._wanted:
            corner, is_zoomed, logs = self._wanted
            self.whole.setVisible(is_zoomed)
            for each, is_log in zip(self.logs, logs, strict=True):
                each.setVisible(is_log is not None)
                each.setChecked(bool(is_log))
            self.adjustSize()
            self.move(corner)
        self.setVisible(self._wanted is not None)
