"""Saving scenes, lessons and points, and asking before unsaved work is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from lmgui.core.outcome import InputError
from lmgui.core.text import Text, listed
from lmgui.documents import editing, lesson, scene_file
from lmgui.documents.scene import Scene
from lmgui.documents.storage import replacing
from lmgui.qt.dialogs import prompts
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.course import Course

MOST_RECENT = 10
LESSONS = {lesson.SUFFIX: Text("lmgui lesson")}


def recent_files() -> list[str]:
    return [line for line in str(QSettings().value("recent", "")).split("\n") if line]


def remember(path: Path) -> None:
    files = dict.fromkeys([str(path.absolute()), *recent_files()])
    QSettings().setValue("recent", "\n".join(list(files)[:MOST_RECENT]))


def stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class Saver:
    def __init__(self, window: QWidget, state: AppState, course: Course) -> None:
        self._window, self._state, self._course = window, state, course
        self._stamps: dict[Path, tuple[int, int] | None] = {}  # of files, as we last saw them

    @property
    def name(self) -> str:
        path = self._state.document.path
        return path.stem if path else self._state.scene.title or str(Text("Untitled"))

    def note(self, path: Path) -> None:
        """This file has just been read or written."""
        self._stamps[path.absolute()] = stamp(path)
        remember(path)

    def save(self, choose_path: bool = False) -> bool:
        if self._course.editor.is_active:
            return self.save_lesson(choose_path)
        document = self._state.document
        kinds = {scene_file.SUFFIX: Text("lmgui scene")}
        path = self._destination(None if choose_path else document.path, self.name, kinds)
        if path is None:
            return False
        scene = self._state.snapshot()
        if not self._write(path, partial(scene_file.save_scene, scene)):
            return False
        document.mark_saved(scene, path)
        return True

    def save_lesson(self, choose_path: bool = False) -> bool:
        editor = self._course.editor
        editor.keep()
        stem = editor.path.stem if editor.path else str(editor.draft.title)
        path = self._destination(None if choose_path else editor.path, stem, LESSONS)
        if path is None or not self._write(path, partial(lesson.save_lesson, editor.draft)):
            return False
        editor.path, editor.saved = path, editor.draft
        editor.changed.emit()
        return True

    def save_points(self) -> None:
        def write(path: Path) -> None:
            with replacing(path) as draft:
                draft.write_text(editing.points_text(self._state.scene), encoding="utf-8-sig")

        if path := prompts.file_to_write(self._window, self.name, {".csv": Text("Table")}):
            self._write(path, write)

    def may_discard_scene(self) -> bool:
        self._course.editor.keep()
        question = Text("Save the changes to “{name}”?", name=self.name)
        return not self._state.document.is_modified or self._settle(question, self.save)

    def may_discard_lesson(self) -> bool:
        question = Text("Save the lesson that you are building?")
        return not self._course.editor.is_modified or self._settle(question, self.save_lesson)

    def may_close(self) -> bool:
        return self._may_drop_exports() and self._may_drop_scenes() and self.may_discard_lesson()

    def _may_drop_exports(self) -> bool:
        names = ", ".join(self._state.notices.unfinished_files)
        question = Text("Still being written: {names}. Quit without waiting?", names=names)
        return not names or prompts.agrees(self._window, question, Text("Quit"))

    def _may_drop_scenes(self) -> bool:
        """One question covers all the scenes of lessons that were changed."""
        self._course.editor.keep()
        state, slide, changed = self._state, self._course.slide, self._course.changed_scenes
        if changed and slide and state.document.is_modified and not state.document.path:
            changed.append((slide, state.snapshot(), self._course.beats.beat))
        elif not self.may_discard_scene():
            return False
        titles = [str(each.title) or str(Text("Untitled")) for each, _, _ in changed]
        question = Text(
            "A lesson does not keep what you changed while it was on show: {titles}. "
            "Save what you changed as a new lesson?"
        )
        save = partial(self._save_changed, changed)
        return not changed or self._settle(question.filled(titles=listed(titles, 4)), save)

    def _destination(self, known: Path | None, stem: str, kinds: dict[str, Text]) -> Path | None:
        if known is None:
            return prompts.file_to_write(self._window, stem, kinds)
        if stamp(known) in (None, self._stamps.get(known.absolute())):
            return known
        question = Text("“{name}” has been changed outside this window. Replace it?")
        is_agreed = prompts.agrees(self._window, question.filled(name=known.name), Text("Replace"))
        return known if is_agreed else None

    def _save_changed(self, scenes: list[tuple[lesson.Slide, Scene, int]]) -> bool:
        path = prompts.file_to_write(self._window, str(lesson.CHANGED), LESSONS)
        return path is not None and self._write(path, partial(lesson.save_changed, scenes))

    def _settle(self, question: Text, save: Callable[[], bool]) -> bool:
        answer = prompts.unsaved(self._window, question)
        return answer == prompts.DISCARD or (answer == prompts.SAVE and save())

    def _write(self, path: Path, write: Callable[[Path], None]) -> bool:
        try:
            write(path)
        except InputError as error:
            self._state.notices.warn(Text("Not saved. {cause}", cause=error.message))
            return False
        self.note(path)
        self._state.notices.mention(Text("Saved {name}.", name=path.name))
        return True
