"""The lesson editor's bar, across the top of the window."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QSizePolicy

from lmgui.core.text import Text
from lmgui.documents.beat_words import summary
from lmgui.qt.editor.options import fill_options
from lmgui.qt.editor.strips import BeatStrip, SceneStrip, layer_names
from lmgui.qt.files.opener import Opener
from lmgui.qt.files.saver import Saver
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.course import Course
from lmgui.qt.views.live_menus import live
from lmgui.qt.widgets.basic import (
    STRETCH,
    button,
    column,
    compact,
    explain,
    holder,
    label,
    row,
)

CALM_MS = 120  # after the last change on screen, before it is put into words
WIDEST_NOTE = 300


class EditorBar(QFrame):
    def __init__(self, state: AppState, course: Course, opener: Opener, saver: Saver) -> None:
        super().__init__()
        self._state, self._editor, theme, editor = state, course.editor, state.theme, course.editor
        self.setObjectName("card")
        self.title = QLineEdit(maxLength=200, placeholderText=str(Text("The lesson's title")))
        explain(self.title, "", Text("The lesson's title"))
        self.title.textEdited.connect(editor.retitle_lesson)
        self.title.returnPressed.connect(self.title.clearFocus)
        self.scenes, self.beats = SceneStrip(state, course), BeatStrip(state, course)
        self.pending = label(role="note")
        self._make_buttons(opener, saver)
        menu = live(QMenu(self), partial(fill_options, state, course))
        self.options.setMenu(menu)
        for strip in (self.scenes, self.beats):
            strip.customContextMenuRequested.connect(lambda: menu.popup(QCursor.pos()))

        gap = theme.px(6)
        whole = holder(column(self.title, row(self.save, self.done, gap=gap), STRETCH, gap=gap))
        whole.setFixedWidth(theme.px(190))
        adding = column(
            self.add_scene, row(self.add_page, self.add_picture, gap=gap), STRETCH, gap=gap
        )
        above = row(self.scenes, adding, gap=gap, grow=[self.scenes])
        beside = (self.pending, self.keep, self.add_beat, self.options)
        below = row(self.beats, *beside, gap=gap, grow=[self.beats])
        for widget in beside:
            below.setAlignment(widget, Qt.AlignmentFlag.AlignTop)
        self.pending.setFixedHeight(self.keep.sizeHint().height())
        self.setLayout(layout := row(whole, column(above, below, gap=0), gap=theme.px(12)))
        layout.setContentsMargins(theme.px(8), gap, theme.px(8), 1)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._calm = QTimer(self, singleShot=True, interval=CALM_MS)
        self._calm.timeout.connect(self._describe)
        editor.changed.connect(self.refresh)
        course.changed.connect(self.refresh)
        self.refresh()

    def _make_buttons(self, opener: Opener, saver: Saver) -> None:
        editor = self._editor
        help = Text("Save the lesson as one file, to hand out.")
        self.save = button(Text("Save"), help, saver.save_lesson)
        self.done = button(Text("Done"), Text("Stop editing, and try the lesson."), editor.close)
        help = Text("Add a scene after this one, starting from what is on screen.")
        self.add_scene = button(Text("Add scene"), help, editor.add_scene)
        self.add_page = button(Text("Add text"), Text("Add a page of words."), editor.add_page)
        help = Text("Add a page with a picture from a file.")
        self.add_picture = button(Text("Add picture…"), help, opener.browse_picture)
        help = Text("Make what you have just changed the next press of the clicker.")
        self.add_beat = button(Text("Add beat"), help, editor.add_beat)
        help = Text("Keep the changes in the opening or the beat on show. Leaving it does so too.")
        self.keep = button(Text("Keep here"), help, editor.keep)
        self.options = button(Text("More"), Text("Other settings of this scene and this beat."))
        first = (self.save, self.done, self.add_scene, self.add_page, self.add_picture)
        compact(*first, self.add_beat, self.keep, self.options)

    def refresh(self) -> None:
        if self._editor.is_active:
            if self.title.text() != (title := str(self._editor.draft.title)):
                self.title.setText(title)
            self.scenes.refresh()
            self.beats.refresh()
            self._calm.start()

    def _describe(self) -> None:
        state = self._state
        if not self._editor.is_active or state.document.in_gesture:
            return
        beat = self._editor.pending()
        words = summary(beat, state.scene, layer_names(state))
        room, cut = state.theme.px(WIDEST_NOTE), Qt.TextElideMode.ElideRight
        note = str(Text("Changed: {changes}", changes=words)) if words else ""
        self.pending.setText(self.pending.fontMetrics().elidedText(note, cut, room))
        self.keep.setVisible(not beat.is_empty)
        self.add_beat.setDefault(not beat.is_empty)
