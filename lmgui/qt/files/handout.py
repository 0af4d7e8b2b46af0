"""Export from the window as a web page: the scene on screen, or the whole of the open lesson."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from lmgui.core.text import Text
from lmgui.documents.handout.page import SUFFIX
from lmgui.documents.lesson import Lesson
from lmgui.documents.pages import lesson_of
from lmgui.qt.dialogs import prompts
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.course import Course
from lmgui.qt.state.notices import Notice, Task


def export_scene(window: QWidget, state: AppState, course: Course, name: str) -> None:
    lesson = lesson_of(state.snapshot())
    if rest := course.rest:
        lesson = replace(lesson, slides=(replace(lesson.slides[0], text=rest.text),))
    _export(window, state, lesson, name)


def export_lesson(window: QWidget, state: AppState, course: Course) -> None:
    if lesson := course.whole:
        _export(window, state, lesson, str(lesson.title))


def _export(window: QWidget, state: AppState, lesson: Lesson, name: str) -> None:
    path = prompts.file_to_write(window, name, {SUFFIX: Text("Web page")}, Text("Export"))
    if path is None:
        return

    def task() -> Task:
        from lmgui.qt.handout.writer import write_handout  # late, so that the window starts sooner

        notes: list[Text] = []
        yield from write_handout(lesson, path, notes.append)
        saved = " ".join(map(str, [Text("Saved {name}.", name=path.name), *notes[:2]]))
        state.notices.tell(Notice(saved), briefly=not notes)

    state.notices.run(Text("Writing {name}…", name=path.name), task(), path.name)
