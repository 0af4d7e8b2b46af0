"""Check my work, as the window does it: taking a trace, watching its file, and exercises."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from lmgui.checking.work import Help, Work
from lmgui.core.outcome import InputError
from lmgui.core.text import Text
from lmgui.data.reading import naming, read_as_text
from lmgui.documents import work_scenes
from lmgui.documents.exercise_page import exercise_page
from lmgui.documents.scene import Scene
from lmgui.documents.storage import replacing
from lmgui.qt.dialogs import prompts
from lmgui.qt.files.saver import stamp
from lmgui.qt.state import marking
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.notices import Task
from lmgui.qt.state.worker import in_background

PATTERNS = "*.csv *.tsv *.txt *.dat *.log *.xlsx *.xls *.ods *.mat *.npy *.npz"
LOOK_MS = 300


class Traces(QObject):
    def __init__(self, window: QWidget, state: AppState, load: Callable[[Scene], object]) -> None:
        super().__init__(window)
        self._window, self._state, self._load = window, state, load
        self._read: object = None  # the stamp of the file, when it was read
        self._seen: object = None
        self._shown: object = None
        # Scripts delete and rewrite their files, which the system's own watchers lose track of.
        self._watch = QTimer(self, interval=LOOK_MS)
        self._watch.timeout.connect(self._look)
        state.changed.connect(self._follow)

    def begin(self) -> None:
        if not self._state.scene.work:
            self._take(Work())

    def toggle(self) -> None:
        if self._state.scene.work:
            self._state.document.edit(work_scenes.without_work(self._state.scene))
        else:
            self.begin()

    def browse(self) -> None:
        if path := prompts.file_to_open(self._window, PATTERNS):
            self.open(str(path))

    def open(self, file: str) -> None:
        message = Text("Opening {name}…", name=Path(file).name)
        self._state.notices.run(message, self._opening(str(Path(file).absolute())))

    def paste(self, text: str | None = None) -> None:
        text = QGuiApplication.clipboard().text() if text is None else text
        if text.strip():
            self._take(self._brought(text))
        else:
            self._state.notices.warn(Text("There is no table to paste. Copy some cells first."))

    def exercise(self, method_id: str) -> None:
        scene = work_scenes.exercise_scene(method_id, 1 + secrets.randbelow(9999))
        self._load(replace(scene, notation=self._state.scene.notation))

    def export_exercise(self) -> None:
        scene, kinds = self._state.scene, {".html": Text("Web page")}
        if path := prompts.file_to_write(self._window, scene.title, kinds):
            self._state.notices.run_writer(self._exporting(scene, path), path)

    def _exporting(self, scene: Scene, path: Path) -> Task:
        if (found := marking.marking_of(self._state)) is None or found.problem.lacking:
            raise InputError(Text("There are no points yet. Add some to begin."))
        page = yield from in_background(partial(exercise_page, scene))
        with replacing(path) as draft:
            draft.write_text(page, encoding="utf-8")

    def _opening(self, file: str, is_rerun: bool = False) -> Task:
        self._read = self._seen = stamp(Path(file))
        with naming(file):
            text = yield from in_background(partial(read_as_text, file))
        work = self._state.scene.work
        if not is_rerun or (work and work.file == file):
            self._take(replace(self._brought(text), file=file))

    def _brought(self, text: str) -> Work:
        work = self._state.scene.work or Work()
        return Work(text, False, work.is_exercise, Help.WORKING)

    def _take(self, work: Work) -> None:
        self._state.document.edit(work_scenes.with_work(self._state.scene, work))
        self._state.set(active=0)

    def _follow(self) -> None:
        """A trace that was brought opens at its first difference."""
        state, found = self._state, marking.marking_of(self._state)
        work = state.scene.work
        if bool(work and work.file) != self._watch.isActive():
            self._watch.start() if work and work.file else self._watch.stop()
        if work and found and found.verdict and found is not self._shown:
            self._shown = found
            if not work.is_typed and not state.document.in_gesture:
                QTimer.singleShot(0, self, partial(state.seek, found.verdict.first_difference))

    def _look(self) -> None:
        """It is read once it has stopped changing."""
        if not (work := self._state.scene.work) or self._state.notices.is_busy:
            return
        before, self._seen = self._seen, stamp(Path(work.file))
        if self._seen and self._seen == before != self._read:
            self._state.notices.run(Text("Reading…"), self._opening(work.file, is_rerun=True))
