"""A lesson scene's title and text, with the buttons that turn its pages. Both are edited here."""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFrame, QLineEdit, QSizePolicy, QWidget

from lmgui.core.text import Text
from lmgui.documents.lesson import Slide
from lmgui.documents.wording import LONGEST_TEXT
from lmgui.qt.paint.prose import first_bad_formula
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.course import Course
from lmgui.qt.views.caption_text import CaptionBox, CaptionText
from lmgui.qt.widgets.basic import STRETCH, button, column, label, row, say
from lmgui.qt.widgets.icons import glyph_button

PAGE_TITLE, PAGE_TEXT = 30, 24  # sizes of type


class Caption(QFrame):
    def __init__(self, state: AppState, course: Course, picture: QWidget | None = None) -> None:
        """Given a place for a picture, it is a whole page."""
        super().__init__()
        self._state, self._course, self._editor, theme = state, course, course.editor, state.theme
        self._is_page = picture is not None
        self.setObjectName("card")
        self.title, self.text = label(role="title"), CaptionText(state)
        self.title_box, self.box = QLineEdit(maxLength=200), CaptionBox()
        self.title_box.setObjectName("title")
        self.title_box.setAccessibleName(str(Text("Title")))
        self.fault, self._place = label(role="note", wrap=True), label(role="note")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._make_buttons()
        turning = (self.reset, self.previous, self._place, self.next, self.leave)
        heading = row(self.title, self.title_box, *turning, grow=[self.title, self.title_box])
        self.setLayout(layout := column(heading, self.text, self.box, self.fault, gap=0))
        if picture:
            layout.addWidget(picture, 1000)
            layout.addLayout(column(STRETCH), 1)
            layout.setSpacing(theme.px(14))
            layout.setContentsMargins(theme.margins(48, 24, 48, 12))
        else:
            layout.setContentsMargins(theme.margins(12, 4, 8, 6))
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._style_type()
        self.box.hide()
        self.text.clicked.connect(self._start_typing)
        self.box.textChanged.connect(self._typed)
        self.box.left.connect(self._stop_typing)
        self.title_box.textEdited.connect(self._editor.retitle)
        self.title_box.returnPressed.connect(self._start_typing)
        course.changed.connect(self.refresh)
        course.arrived.connect(self._arrived)
        self._editor.changed.connect(self.refresh)
        self._editor.scene_added.connect(self._start_titling)

    def _make_buttons(self) -> None:
        course, theme = self._course, self._state.theme
        self.reset = button(
            Text("Reset"), Text("Go back to the scene as it was prepared."), course.reset, "word"
        )
        self.previous = glyph_button(
            "back", Text("Previous scene"), partial(course.turn, -1), theme
        )
        self.next = glyph_button("forward", Text("Next scene"), partial(course.turn, 1), theme)
        help = Text("Leave the lesson, and keep this scene.")
        self.leave = glyph_button("close", help, course.close, theme)

    def _style_type(self) -> None:
        theme = self._state.theme
        title = f"font-size: {theme.px(PAGE_TITLE)}px;" * self._is_page
        self.title.setStyleSheet(title)
        plain = "QLineEdit:!focus:!hover { border-color: transparent; }"
        self.title_box.setStyleSheet(f"QLineEdit {{ padding: 0; {title} }} {plain}")
        self.box.setStyleSheet(f"QPlainTextEdit {{ font-size: {theme.px(self._type_size)}px; }}")

    @property
    def _type_size(self) -> float:
        return PAGE_TEXT if self._is_page else 17 if self._state.presenting else 14

    @property
    def _words(self) -> str:
        rest, typed = self._course.rest, self._editor.words
        return typed if typed is not None else str(rest.text) if rest else ""

    def refresh(self) -> None:
        course, slide, is_editing = self._course, self._course.slide, self._editor.is_active
        self.setVisible(slide is not None and slide.is_page == self._is_page)
        if self.isHidden() or not (slide and course.lesson):
            return
        self.title.setText(str(slide.title))
        if self.title_box.text() != str(slide.title):
            self.title_box.setText(str(slide.title))
        if self.box.isHidden():
            self._show_text(slide)
        elif not is_editing:
            self._stop_typing()
        self._place.setText(f"{course.index + 1} / {len(course.lesson.slides)}")
        self.previous.setEnabled(course.neighbour(-1) is not None)
        self.next.setEnabled(course.neighbour(1) is not None)
        self.title_box.setVisible(is_editing)
        for widget in (self.title, self.previous, self._place, self.next):
            widget.setVisible(not is_editing)
        self.reset.setVisible(not is_editing and not slide.is_page)
        self.leave.setVisible(not is_editing and not self._state.presenting)

    def resizeEvent(self, event: QEvent) -> None:
        if self._is_page and self._course.slide and self.box.isHidden():
            self._show_text(self._course.slide)

    def _show_text(self, slide: Slide) -> None:
        theme, is_editing = self._state.theme, self._editor.is_active
        room: float = theme.px(70 if self._state.presenting else 110)
        if self._is_page:
            room = max(room, (self.height() - theme.px(130)) * (0.3 if slide.picture else 1))
        others = (str(slide.text), *(str(beat.text) for beat in slide.beats if beat.text))
        self.text.display(self._words, others, self._type_size, room)
        self.text.offer_editing(is_editing)
        latex = first_bad_formula(self._words) if is_editing else ""
        fault = Text("This formula cannot be typeset, and will show as typed: {latex}")
        say(self.fault, fault.filled(latex=latex[:60]) if latex else "")

    def _arrived(self) -> None:
        self.title_box.clearFocus()
        self._stop_typing()

    def _start_titling(self) -> None:
        if not self.isHidden():
            self.title_box.setFocus()
            self.title_box.selectAll()

    def _start_typing(self) -> None:
        if self._editor.is_active:
            lines = 2 if not self._is_page or self._editor.slide.picture else 8
            least = round(lines * self._state.theme.metrics(self._type_size).lineSpacing()) + 4
            self.box.setFixedHeight(max(self.text.height(), least))
            self.box.setPlainText(self._words)
            self.box.moveCursor(QTextCursor.MoveOperation.End)
            self.text.hide()
            self.box.show()
            self.box.setFocus()

    def _typed(self) -> None:
        if self.box.isHidden() or (words := self.box.toPlainText()) == self._words:
            return
        if len(words) <= max(LONGEST_TEXT, len(self._words)):
            self._editor.write(words)
        else:
            self.box.undo()
            self._state.notices.warn(
                Text("A caption has at most {most} characters.", most=LONGEST_TEXT)
            )

    def _stop_typing(self) -> None:
        if not self.box.isHidden():
            self.box.blockSignals(True)
            self.box.clearFocus()  # or hiding it would pass the keys to the next control
            self.box.hide()
            self.box.blockSignals(False)
            self.text.show()
            self.refresh()
