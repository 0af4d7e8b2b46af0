"""Getting scenes, lessons and data into the window. A bad file leaves the current work alone."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtWidgets import QWidget

from lmgui.checking.work import Work
from lmgui.core.dataset import Dataset
from lmgui.core.outcome import InputError
from lmgui.core.text import Text
from lmgui.data.reading import naming
from lmgui.data.tables.proposal import needs_choosing
from lmgui.data.tables.selection import Selection
from lmgui.documents import scene_file
from lmgui.documents.lesson import Lesson, bundled_lessons
from lmgui.documents.opening import EXAMPLE, Opened, is_data, open_file
from lmgui.documents.origin import Origin, with_samples
from lmgui.documents.scene import Scene, Side, empty_scene
from lmgui.documents.term_scenes import own_scene
from lmgui.documents.work_scenes import with_work
from lmgui.qt.dialogs import prompts
from lmgui.qt.dialogs.table_preview import TablePreview
from lmgui.qt.files import picture
from lmgui.qt.files.saver import Saver
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.course import Course
from lmgui.qt.state.notices import Notice, Task
from lmgui.qt.state.worker import in_background
from lmgui.views.glossary import Term

PATTERNS = (
    "*.lmgui *.lmlesson *.csv *.tsv *.txt *.dat *.data *.xlsx *.xls *.ods *.libsvm *.arff "
    "*.mat *.npy *.npz *.gz *ubyte"
)
UNEVEN = 20  # inputs whose spreads differ by this factor get an offer to standardise

Chosen = tuple[Origin, Dataset, list[Text]]


class Opener:
    def __init__(self, window: QWidget, state: AppState, course: Course, saver: Saver) -> None:
        self._window, self._state, self._course, self._saver = window, state, course, saver
        self._lesson_files: WeakKeyDictionary[Lesson, Path] = WeakKeyDictionary()
        self.origin: Origin | None = None  # of the samples that were last opened or pasted
        state.document.loaded.connect(self._forget_origin)

    def new(self) -> None:
        side = self._state.side
        self.replace(empty_scene(Side(side.method_id) if side.method.on_points else None))

    def browse(self) -> None:
        if path := prompts.file_to_open(self._window, PATTERNS):
            self.open(str(path))

    def browse_folder(self) -> None:
        if path := prompts.folder_to_open(self._window):
            self.open(str(path))

    def open(self, file: str) -> None:
        self._state.notices.run(Text("Opening {name}…", name=Path(file).name), self._opening(file))

    def paste(self, text: str) -> None:
        self._state.notices.run(Text("Reading the pasted table…"), self._pasting(text))

    def choose_again(self) -> None:
        if self.origin:
            self._state.notices.run(Text("Reading…"), self._editing(self.origin, always_asks=True))

    def open_lesson(self, lesson: Lesson, index: int = 0) -> bool:
        """While a lesson is being edited, a bundled scene is added to it."""
        course = self._course
        if course.editor.is_active and lesson in bundled_lessons():
            course.editor.insert(lesson.slides[index])
            return True
        # Within a lesson, a scene keeps its changes while another is on show.
        stays = course.lesson is lesson
        if not (stays or self._saver.may_discard_scene()):
            return False
        course.open(lesson, index, keeps_changes=stays)
        return True

    def take_course(self) -> None:
        self.open_lesson(bundled_lessons()[1])

    def open_term(self, term: Term) -> None:
        if scene := own_scene(term):
            self.replace(scene)
        else:
            self.open(EXAMPLE + term.example)

    def new_lesson(self) -> None:
        if self._saver.may_discard_lesson():
            self._course.editor.begin_anew()

    def edit_lesson(self) -> None:
        editor, lesson = self._course.editor, self._course.lesson
        if lesson is editor.draft:
            editor.open()
        elif lesson and self._saver.may_discard_lesson():
            editor.begin(lesson, self._lesson_files.get(lesson))

    def return_to_draft(self) -> None:
        if self._course.lesson is self._course.editor.draft or self._saver.may_discard_scene():
            self._course.editor.open()

    def browse_picture(self) -> None:
        if path := prompts.file_to_open(self._window, picture.PATTERNS):
            try:
                self._course.editor.add_page(picture.read_picture(path))
            except InputError as error:
                self._state.notices.warn(error.message)

    def _opening(self, file: str) -> Task:
        if is_data(file):
            with naming(file):
                chosen = yield from self._choosing(Origin(str(Path(file).absolute())))
            if chosen:
                scene = empty_scene(Side(self._state.side.method_id))
                scene, notes = with_samples(replace(scene, title=Path(file).stem), chosen[1])
                if work := self._state.scene.work:  # an exercise's rows stay with its data
                    scene = with_work(scene, Work() if work.is_exercise else work)
                if self.replace(scene):
                    self._remark(chosen, notes)
        elif not self._use_prepared((yield from in_background(partial(open_file, file))), file):
            return
        if not file.startswith(EXAMPLE):
            self._saver.note(Path(file))

    def _pasting(self, text: str) -> Task:
        if not text.strip():
            raise InputError(Text("There is no table to paste. Copy some cells first."))
        yield from self._editing(Origin(text=text))

    def _editing(self, origin: Origin, always_asks: bool = False) -> Task:
        """An edit rather than a new document, so that Undo takes it back."""
        if chosen := (yield from self._choosing(origin, always_asks)):
            scene, notes = with_samples(self._state.scene, chosen[1])
            self._state.document.edit(scene)
            self._remark(chosen, notes)

    def _choosing(
        self, origin: Origin, always_asks: bool = False
    ) -> Generator[float, None, Chosen | None]:
        table = yield from in_background(partial(origin.read, to_preview=True))
        if table.lacks_target and not origin.file:
            raise InputError(table.lacks_target)
        if always_asks or needs_choosing(table):
            preview = TablePreview(self._window, origin, table)
            selection = preview.selection if preview.exec() else None
            origin = preview.origin
            preview.deleteLater()
        else:
            selection = yield from in_background(partial(Selection, table, origin.choices))
        if selection is None:
            return None
        data, notes = yield from in_background(selection.dataset)
        return replace(origin, regression=not data.classes), data, notes

    def _forget_origin(self) -> None:
        self.origin = None

    def _use_prepared(self, opened: Opened, file: str) -> bool:
        if opened.lesson:
            if not file.startswith(EXAMPLE):
                self._lesson_files[opened.lesson] = Path(file).absolute()
            return self.open_lesson(opened.lesson, opened.index)
        is_scene = Path(file).suffix.lower() == scene_file.SUFFIX
        return self.replace(opened.scene, Path(file).absolute() if is_scene else None)

    def replace(self, scene: Scene, path: Path | None = None) -> bool:
        if self._course.editor.is_active:
            self._course.editor.put(scene)
            return True
        if not self._saver.may_discard_scene():
            return False
        self._course.close()
        self._state.notices.dismiss()
        self._state.document.load(scene, path)
        return True

    def _remark(self, chosen: Chosen, more: Sequence[Text]) -> None:
        self.origin, data, notes = chosen
        buttons = [(Text("Choose again…"), self.choose_again)] if notes else []
        notes = [*notes, *more]
        if not data.is_images and len(data) and not self._state.side.settings.get("standardize"):
            with np.errstate(all="ignore"):
                spreads = np.ptp(data.X, axis=0)
                is_uneven = spreads.max() > UNEVEN * spreads[spreads > 0].min(initial=np.inf)
            if is_uneven:
                notes = [*notes, Text("The inputs' scales differ widely, so the largest may rule.")]
                standardise = partial(self._state.configure, {"standardize": True})
                buttons.insert(0, (Text("Standardise inputs"), standardise))
        if notes:
            self._state.notices.tell(Notice(" ".join(map(str, notes)), buttons))
