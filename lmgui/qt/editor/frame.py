"""What fills the window: the workspace or a lesson's page, under the editor's bar if it is open."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from lmgui.qt.editor.editor_bar import EditorBar
from lmgui.qt.files.opener import Opener
from lmgui.qt.files.saver import Saver
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.course import Course
from lmgui.qt.thumbnails import paint_picture
from lmgui.qt.views.banner import Banner
from lmgui.qt.views.caption import Caption
from lmgui.qt.views.laser import Laser
from lmgui.qt.widgets.basic import column
from lmgui.qt.workspace import Workspace


class _Picture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._file, self.image = b"", QImage()

    def display(self, file: bytes) -> None:
        if file is not self._file:
            self._file, self.image = file, QImage.fromData(file)
        self.setVisible(bool(file))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_picture(painter, self.image, QRectF(self.rect()))


class Page(QWidget):
    """A scene of words alone, or with a picture."""

    def __init__(self, state: AppState, course: Course) -> None:
        super().__init__()
        self._course, gap = course, state.theme.px(9)
        self.picture = _Picture()
        self.caption = Caption(state, course, self.picture)
        self.setLayout(layout := column(self.caption))
        layout.setContentsMargins(gap, gap, gap, gap)
        if state.presenting:
            self.setStyleSheet(state.theme.style_sheet())
            self.laser = Laser(state, self, [self.caption])
        self.banner = Banner(state, self, has_model=False)

    def refresh(self) -> None:
        self.picture.display(self._course.slide.picture if self._course.slide else b"")
        self.caption.refresh()


class LessonFrame(QWidget):
    def __init__(self, workspace: Workspace, opener: Opener, saver: Saver) -> None:
        super().__init__()
        self._workspace, self._files = workspace, (opener, saver)
        self._state, self._course = workspace.state, workspace.course
        self.bar: EditorBar | None = None  # these two are made when first needed
        self.page: Page | None = None
        self._is_on_page = False
        self._top = column(gap=0)
        self._layout = column(self._top, workspace, gap=0, grow=[workspace])
        self.setLayout(self._layout)
        self._course.changed.connect(self.refresh)
        self._course.editor.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        state, course = self._state, self._course
        is_page, is_editing = bool(course.slide and course.slide.is_page), course.editor.is_active
        if is_editing and self.bar is None:
            self.bar = EditorBar(state, course, *self._files)
            self._top.addWidget(self.bar)
        if is_page and self.page is None:
            self.page = Page(state, course)
            self._layout.addWidget(self.page, 1)
        gap = state.theme.px(9) * is_editing
        self._top.setContentsMargins(gap, gap, gap, 0)
        if self.bar:
            self.bar.setVisible(is_editing)
        if self.page:
            self.page.refresh()
            if is_page != self._is_on_page:
                self._is_on_page = is_page
                self.page.setVisible(is_page)
                self._workspace.setVisible(not is_page)
                (self.page if is_page else self._workspace.stage).setFocus()  # not some text field
