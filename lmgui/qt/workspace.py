"""Arranges the views: choices on the left, the picture in the middle, the reason on the right."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QWidget

from lmgui.documents.pictures import MAIN, is_overlaid
from lmgui.qt.state import layout, presenting
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.course import Course
from lmgui.qt.views.banner import Banner
from lmgui.qt.views.canvas_view import CanvasView
from lmgui.qt.views.caption import Caption
from lmgui.qt.views.cards import Cards
from lmgui.qt.views.controls import Controls
from lmgui.qt.views.figure_view import FigureView
from lmgui.qt.views.pad import Pad
from lmgui.qt.views.panel_tabs import PanelTabs
from lmgui.qt.views.panel_view import PanelView
from lmgui.qt.views.pen import PenGlass
from lmgui.qt.views.point_table import PointTable
from lmgui.qt.views.toolbar import Toolbar
from lmgui.qt.views.transport import Transport
from lmgui.qt.widgets.basic import column, holder, label, row, say
from lmgui.qt.widgets.tab_order import follow_layout
from lmgui.views.annotations import picture_name
from lmgui.views.canvas.geometry import fits_canvas
from lmgui.views.panel_choice import central_panel


class Stage(QFrame):
    """The middle: a picture for each side, and perhaps a panel or an editor beside them."""

    def __init__(self, state: AppState, course: Course) -> None:
        super().__init__()
        self._state, self._course = state, course
        self.setObjectName("card")
        self.canvases = [CanvasView(state, side) for side in (0, 1)]
        self.centres = [PanelView(state, central_panel, side) for side in (0, 1)]
        self.panel = PanelView(state, lambda _: layout.staged(state, course))
        self.point_table, self.pad = PointTable(state), Pad(state)
        self.slot = column(self.panel, gap=0)  # for the tabs too, which go where their panel is
        self._aside = holder(self.slot)
        views = (*self.canvases, *self.centres, self._aside)
        pictures = holder(row(*views, gap=0, grow=views))
        self._over_pictures = column(pictures, gap=0, grow=[pictures])
        self._over_card: QBoxLayout | None = None
        parts = (self._over_pictures, self.point_table, self.pad)
        self.setLayout(line := row(*parts, gap=0, grow=[self._over_pictures]))
        line.setContentsMargins(*[state.theme.px(3)] * 4)
        self._aside.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.has_panel = False
        self.glass = PenGlass(state, pictures, self._figures)
        self.banner = Banner(state, pictures)
        state.changed.connect(self.refresh)
        course.changed.connect(self.refresh)
        self.refresh()

    def _figures(self) -> dict[str, FigureView]:
        named: dict[str, FigureView] = {
            picture_name(MAIN, view.side): view for view in self.canvases
        }
        for view in (*self.centres, self.panel):
            if view.isVisible() and view.panel:
                named[picture_name(view.panel.id, view.side)] = view.figure
        return {name: view for name, view in named.items() if view.isVisible()}

    def refresh(self) -> None:
        state, scene = self._state, self._state.scene
        is_staged = layout.staged(state, self._course) is not None
        if state.frame is None and state.model.is_training:
            is_staged = self.has_panel
        sides = 1 if is_overlaid(scene) else len(scene.sides)
        sides *= not (is_staged and scene.view.placement == "large")
        for side in (0, 1):
            self.canvases[side].setVisible(side < sides and fits_canvas(scene.data))
            self.centres[side].setVisible(side < sides and not fits_canvas(scene.data))
        self._aside.setVisible(is_staged)
        self.has_panel = is_staged
        self.point_table.setVisible(state.editor_open and not scene.data.is_images)
        self.pad.setVisible(state.editor_open and scene.data.is_images)
        self.dock_banner(self._over_card)

    def dock_banner(self, over_card: QBoxLayout | None) -> None:
        """It floats only over a canvas, whose axes must hold still under the hand."""
        self._over_card = over_card
        if over_card is not None:
            self.banner.dock(over_card, is_narrow=True)
        elif self.canvases[0].isHidden():
            self.banner.dock(self._over_pictures)
        else:  # a panel's tabs, and points that a room looks at, are not to be covered
            state = self._state
            self.banner.undock(is_low=self.has_panel or state.presenting or bool(state.guess))


class Workspace(QWidget):
    """It holds no state, so a change of theme, language or mode simply makes a new one."""

    def __init__(self, state: AppState, course: Course) -> None:
        super().__init__()
        self.state, self.course = state, course
        self.caption, self.stage = Caption(state, course), Stage(state, course)
        self.cards, self.tabs = Cards(state), PanelTabs(state, course)
        self.card = self.cards.step
        self.transport = Transport(state)
        if state.presenting:
            self.setStyleSheet(state.theme.style_sheet())

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """When a control with focus is hidden, the keys go back to the timeline."""
        if (focused := self.focusWidget()) is not None and not focused.isVisible():
            self.stage.setFocus()
            return True
        follow_layout(self)
        return super().focusNextPrevChild(forwards)

    def finish(self, body: QBoxLayout) -> None:
        self.setLayout(column(body, self.transport, gap=0, grow=[body]))
        self.caption.refresh()


class EditingWorkspace(Workspace):
    def __init__(self, state: AppState, course: Course) -> None:
        super().__init__(state, course)
        theme, gap = state.theme, state.theme.px(9)
        self.controls, self.toolbar = Controls(state), Toolbar(state)
        self.panel = PanelView(state, lambda _: layout.tabbed(state, course))
        self._companion = label(role="heading")
        self._companion.setContentsMargins(theme.margins(10, 5, 0, 0))
        self._corner = column(self.tabs, self._companion, self.panel, gap=0, grow=[self.panel])
        self._panels = holder(self._corner, "card", theme.px(3))
        self._right = holder(column(self.cards, self._panels, gap=gap, grow=[self._panels]))
        parts = (self.caption, self.toolbar, self.stage)
        self.middle = column(*parts, gap=theme.px(7), grow=[self.stage])
        body = row(self.controls, self.middle, gap, self._right, gap=0, grow=[self.middle])
        body.setContentsMargins(theme.px(13), gap, gap, gap)
        self.finish(body)
        state.changed.connect(self._arrange_right)
        course.changed.connect(self._arrange_right)
        self._arrange_right()

    def _arrange_right(self) -> None:
        """The tabs follow the chosen panel to the middle, and a heading takes their place."""
        self.cards.setVisible(presenting.shows_card(self.state))
        self._share_column()
        is_away = self.stage.has_panel
        home = self.stage.slot if is_away else self._corner
        if home.indexOf(self.tabs) < 0:
            home.insertWidget(0, self.tabs)
        panel = layout.tabbed(self.state, self.course) if is_away else None
        say(self._companion, panel.title if panel else "")

    def resizeEvent(self, event: QEvent) -> None:
        theme = self.state.theme
        self._right.setFixedWidth(max(round(0.275 * self.width()), theme.px(310)))
        self._share_column()

    def _share_column(self) -> None:
        """A derivation has all of it."""
        usual = min(round(0.46 * self.height()), self.state.theme.px(370))
        is_deriving = self.cards.is_deriving and presenting.shows_card(self.state)
        self._panels.setVisible(not is_deriving)
        self.cards.setMinimumHeight(usual)
        self.cards.setMaximumHeight(self.maximumHeight() if is_deriving else usual)
