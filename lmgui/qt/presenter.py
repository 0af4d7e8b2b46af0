"""Presenter mode: the picture, the step card, and the controls that this scene needs."""

from PySide6.QtCore import QEvent, QObject, QRect
from PySide6.QtWidgets import QWidget

from lmgui.qt.state import layout, presenting
from lmgui.qt.state.app_state import LASER, AppState
from lmgui.qt.state.course import Course
from lmgui.qt.views.controls import LessonControls
from lmgui.qt.views.drawer import Drawer
from lmgui.qt.views.key_sheet import KeySheet
from lmgui.qt.views.laser import Laser
from lmgui.qt.widgets.basic import column, holder, row
from lmgui.qt.workspace import Workspace

CARD_SHARE = 0.31  # of the width


class PresenterWorkspace(Workspace):
    def __init__(self, state: AppState, course: Course) -> None:
        super().__init__(state, course)
        gap = state.theme.px(5)
        self.controls = LessonControls(state, course)
        self.drawer: Drawer | None = None  # these two are made when first asked for
        self.key_sheet: KeySheet | None = None
        self._column = column(self.cards, gap=gap, grow=[self.cards])
        self._right = holder(self._column)
        self.stage.slot.insertWidget(0, self.tabs)
        left = column(self.stage, self.controls, gap=gap, grow=[self.stage])
        main = row(left, self._right, gap=gap, grow=[left])
        body = column(self.caption, main, gap=gap, grow=[main])
        body.setContentsMargins(gap, gap, gap, gap)
        self.finish(body)
        self.controls.refresh()  # only now: shown without a parent, it would be a window
        self.laser = Laser(state, self, [self.caption, self.stage, self.cards])
        self.transport.installEventFilter(self)
        state.changed.connect(self._refresh)
        course.changed.connect(self._refresh)
        state.document.loaded.connect(self._begin_scene)
        self._refresh()

    def resizeEvent(self, event: QEvent) -> None:
        self._right.setFixedWidth(round(CARD_SHARE * self.width()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._place_sheets()
        return False

    def _begin_scene(self) -> None:
        if self.state.presenting:
            self.state.player.set_tempo(1)
            self.state.set(tool=LASER, sheet="")

    def _refresh(self) -> None:
        state = self.state
        self.tabs.setVisible(len(layout.offered(state, self.course)) > 1)
        self._right.setVisible(shows_card := presenting.shows_card(state))
        self.stage.dock_banner(self._column if shows_card else None)
        if state.sheet == presenting.CONTROLS and self.drawer is None:
            self.drawer = Drawer(state, self)
        if state.sheet == presenting.KEYS and self.key_sheet is None:
            self.key_sheet = KeySheet(state, self)
        self._show_sheet(self.drawer, state.sheet == presenting.CONTROLS)
        self._show_sheet(self.key_sheet, state.sheet == presenting.KEYS)

    def _show_sheet(self, sheet: QWidget | None, is_shown: bool) -> None:
        if sheet and sheet.isHidden() == is_shown:
            sheet.setVisible(is_shown)
            self._place_sheets()

    def _place_sheets(self) -> None:
        room = QRect(0, 0, self.width(), self.transport.y())
        if self.drawer:  # on the right, where it hides the card or a panel, and not the canvas
            width = self.drawer.sizeHint().width()
            self.drawer.setGeometry(room.width() - width, 0, width, room.height())
        if self.key_sheet:
            self.key_sheet.resize(self.key_sheet.sizeHint().boundedTo(room.size()))
            self.key_sheet.move(room.center() - self.key_sheet.rect().center())
