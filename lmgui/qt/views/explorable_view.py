"""A figure that can be zoomed and panned, with a way back to the whole."""

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from lmgui.core.figure import Plot
from lmgui.core.marks import Box
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.turns import MAIN
from lmgui.qt.views.figure_view import FigureView
from lmgui.qt.views.navigation import Navigator
from lmgui.qt.views.plot_buttons import Logs, PlotButtons


class ExplorableView(FigureView):
    """The range is the scene's, so it is saved, exported and shared by both sides."""

    def __init__(self, state: AppState, turn: int = MAIN) -> None:
        super().__init__(state, turn)
        self.navigator = Navigator(self, self.show_range, self.is_dragged_to_pan)
        self.buttons = PlotButtons(self, state.theme, self.show_all, self.switch_scale)

    def show_range(self, index: int, box: Box) -> None:
        raise NotImplementedError

    def show_all(self) -> None:
        raise NotImplementedError

    def needs_way_back(self) -> bool:
        raise NotImplementedError

    def is_dragged_to_pan(self, plot: Plot) -> bool:
        """Whether the left button has nothing else to do there."""
        return False

    def switch_scale(self, along: int) -> None:
        """Between log and linear, where `logs` offers the choice."""

    @property
    def logs(self) -> Logs:
        x, y = (
            next((axis.log for axis in axes if axis.either), None)
            for axes in ([p.plot.x for p in self.placed], [p.plot.y for p in self.placed])
        )
        return x, y

    def zoom(self, factor: float) -> None:
        for placed in self.placed:
            self.navigator.zoom(placed.rect.center(), factor)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.placed:
            self.buttons.offer(QPoint(), False, (None, None))
            return
        inset = self.state.theme.px(5)
        corner = self.placed[0].rect.topLeft().toPoint() + QPoint(inset, inset)
        logs = self.logs if self.underMouse() else (None, None)
        self.buttons.offer(corner, self.needs_way_back(), logs)

    def enterEvent(self, event: QEvent) -> None:
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.update()


def views_in(window: QWidget) -> list[ExplorableView]:
    """For the menus. The first is under the pointer, or has the focus, or is the largest."""
    focused = QApplication.focusWidget()
    views = [
        view for view in window.findChildren(ExplorableView) if view.isVisible() and view.placed
    ]
    return sorted(views, key=lambda v: (not v.underMouse(), v is not focused, -v.width()))
