"""The main window: it owns the state, and makes the views for the present mode."""

from PySide6.QtCore import QEvent, QMimeData, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QFontDatabase,
    QGuiApplication,
    QKeyEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from lmgui.core.text import set_language
from lmgui.documents.opening import is_data
from lmgui.documents.scene import Scene
from lmgui.qt.application import install_translations
from lmgui.qt.dialogs.gallery import Gallery
from lmgui.qt.dialogs.glossary import Glossary
from lmgui.qt.editor.frame import LessonFrame
from lmgui.qt.files.autosave import Autosave
from lmgui.qt.files.exporter import Exporter
from lmgui.qt.files.opener import Opener
from lmgui.qt.files.saver import Saver
from lmgui.qt.files.traces import Traces
from lmgui.qt.menus import make_menus
from lmgui.qt.overrides import guard_overrides
from lmgui.qt.presenter import PresenterWorkspace
from lmgui.qt.screen import SMALLEST, USUAL, DialogFitter, size_to_screen, type_scale
from lmgui.qt.state.app_state import ADD, LASER, AppState
from lmgui.qt.state.book import Book
from lmgui.qt.state.course import Course
from lmgui.qt.theme import DARK, LIGHT, Theme, preferred_theme
from lmgui.qt.views.welcome import Welcome
from lmgui.qt.worksheet import Worksheet
from lmgui.qt.workspace import EditingWorkspace
from lmgui.views.glossary import Term

NO_CHINESE_FONT = (
    "No Chinese font is installed. On Debian or Ubuntu: sudo apt install fonts-wqy-microhei. "
    "Elsewhere, install Noto Sans CJK SC."
)  # in English, since Chinese could not be drawn


class Window(QMainWindow):
    def __init__(self, scene: Scene, fits_screen: bool = False) -> None:
        guard_overrides()
        super().__init__()
        self._key_is_held, self._released = False, (0, 0)
        self.state = AppState(scene, self)
        self.course = Course(self.state)
        self.book = Book(self.state, self.course)
        self.saver = Saver(self, self.state, self.course)
        self.opener = Opener(self, self.state, self.course, self.saver)
        self.exporter = Exporter(self, self.state, self.course, self.saver, self._stage_size)
        self.traces = Traces(self, self.state, self.opener.replace)
        self.autosave = Autosave(self.state, self.course, self.saver)
        self.state.theme = preferred_theme()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        self._state_before_presenting = self.windowState()
        self.blank = QWidget(self)
        self.blank.setStyleSheet("background: black")
        self.blank.hide()
        self._rescale = QTimer(self, singleShot=True)
        self._rescale.timeout.connect(self._fit_type)
        self.setAcceptDrops(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover, False)  # it serves docks, and we have none
        self.setMinimumSize(SMALLEST)
        self.resize(USUAL)
        if fits_screen:  # now, or the views would be built again for another size of type
            size_to_screen(self)
        DialogFitter(self)
        self.menus = make_menus(self, self)
        self._build()
        self.state.term_wanted.connect(self.show_glossary)
        self.book.changed.connect(self._build, Qt.ConnectionType.QueuedConnection)
        self.state.changed.connect(self._retitle)
        self.course.editor.changed.connect(self._retitle)

    def present(self, presenting: bool) -> None:
        if presenting == self.state.presenting:
            return
        self.course.editor.set_presenting(presenting)
        self.state.presenting, self.state.sheet = presenting, ""
        self.state.tool = LASER if presenting else ADD
        self.blank.hide()
        self.menuBar().setVisible(not presenting)
        if presenting:
            self._state_before_presenting = self.windowState()
            # Not showFullScreen(): from a maximised window, that ends the process under Weston.
            self.setWindowState(self.windowState() | Qt.WindowState.WindowFullScreen)
        else:
            self.setWindowState(self._state_before_presenting)
        self._build()

    def escape(self) -> None:
        if self.state.sheet:
            self.state.set(sheet="")
        elif self.state.presenting:
            self.present(False)
        else:
            self.state.notices.dismiss()
            self.state.guess = None
            self.state.choose(None)

    def toggle_blank(self) -> None:
        self.blank.setGeometry(self.rect())
        self.blank.setVisible(self.blank.isHidden())
        self.blank.raise_()

    def click_on(self, forward: bool) -> None:
        """A clicker's key. What was being typed takes effect first."""
        if focused := QApplication.focusWidget():
            focused.clearFocus()
        if self.blank.isVisible():
            self.blank.hide()
        elif forward:
            self.course.forward(self._key_is_held)
        else:
            self.course.back(self._key_is_held)
        self._key_is_held = False

    def toggle_theme(self) -> None:
        other = LIGHT if self.state.theme.name == DARK.name else DARK
        QSettings().setValue("theme", other.name)
        self._follow_theme()

    def switch_language(self, code: str) -> None:
        if code == "zh" and not has_chinese_font():
            self.state.notices.warn(NO_CHINESE_FONT)
            return
        set_language(code)
        install_translations(code)
        QSettings().setValue("language", code)
        self.book.follow()
        self.menus.remove()
        self.menus = make_menus(self, self)
        self._build()

    def show_gallery(self) -> None:
        gallery = Gallery(self, self._ordinary_theme())
        gallery.chosen.connect(self.opener.open_lesson)
        gallery.open()

    def show_glossary(self, term: Term | None = None) -> None:
        for old in self.findChildren(Glossary):
            old.close()
        glossary = Glossary(self, self._ordinary_theme(), term)
        glossary.chosen.connect(self.opener.open_term)
        glossary.show()

    def paste(self) -> None:
        self._take(*_contents(QGuiApplication.clipboard().mimeData() or QMimeData()))

    def event(self, event: QEvent) -> bool:
        # A shortcut is not told that its key is repeating, but the offer that precedes it is.
        # X11 often loses that flag; its repeats are a release and a press at the same instant.
        if isinstance(event, QKeyEvent):
            key_and_time = event.nativeScanCode(), event.timestamp()
            if event.type() == QEvent.Type.KeyRelease:
                self._released = key_and_time
            elif event.type() == QEvent.Type.ShortcutOverride:
                is_instant = all(key_and_time) and key_and_time == self._released
                self._key_is_held = event.isAutoRepeat() or is_instant
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        files, text = _contents(event.mimeData())
        event.acceptProposedAction()
        QTimer.singleShot(0, self, lambda: self._take(files, text))  # the other program is waiting

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.blank.setGeometry(self.rect())
        self._rescale.start(60)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.saver.may_close():
            event.ignore()
            return
        self.state.close()
        self.autosave.close()

    def _take(self, files: list[str], text: str) -> None:
        is_trace = self.state.scene.work and (not any(files) or is_data(files[0]))
        taker = self.traces if is_trace else self.opener
        if files and files[0]:
            taker.open(files[0])
        else:
            taker.paste(text)

    def _follow_theme(self) -> None:
        if (theme := preferred_theme()).name != self.state.theme.name:
            self.state.theme = theme
            self._build()

    def _fit_type(self) -> None:
        if type_scale(self.size(), self.state.presenting) != self.state.theme.scale:
            self._build()

    def _ordinary_theme(self) -> Theme:
        """Dialogs are not for the back row."""
        return self.state.theme.scaled(type_scale(self.size()))

    def _build(self) -> None:
        state = self.state
        state.document.end()
        state.theme = theme = state.theme.scaled(type_scale(self.size(), self.state.presenting))
        if old := self.takeCentralWidget():
            old.hide()
            old.deleteLater()
        QApplication.setPalette(theme.palette())
        ordinary = self._ordinary_theme()
        QApplication.setFont(ordinary.font())
        self.setStyleSheet(ordinary.style_sheet())
        kind = PresenterWorkspace if state.presenting else EditingWorkspace
        self.workspace = workspace = kind(state, self.course)
        self.worksheet = Worksheet(state, self.traces, workspace.stage)
        if isinstance(workspace, EditingWorkspace):
            ways = self.opener.new, self.opener.take_course, self.traces.begin
            workspace.middle.insertWidget(0, welcome := Welcome(state, *ways))
            welcome.refresh()
        self.setCentralWidget(frame := LessonFrame(workspace, self.opener, self.saver))
        frame.show()  # the layout would wait a turn, and an empty window would flash by
        workspace.stage.setFocus(Qt.FocusReason.OtherFocusReason)
        self._retitle()

    def _stage_size(self) -> QSize:
        return self.workspace.stage.size()

    def _retitle(self) -> None:
        slide = self.course.slide
        name = str(slide.title) if slide and not self.state.document.path else self.saver.name
        title = name.replace("[*]", "[*][*]") + "[*] — lmgui"
        if title != self.windowTitle():
            self.setWindowTitle(title)
        is_modified = self.state.document.is_modified or self.course.editor.shows_unsaved
        if is_modified != self.isWindowModified():
            self.setWindowModified(is_modified)


def _contents(data: QMimeData) -> tuple[list[str], str]:
    return [url.toLocalFile() for url in data.urls()], data.text()


def has_chinese_font() -> bool:
    return bool(QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese))
