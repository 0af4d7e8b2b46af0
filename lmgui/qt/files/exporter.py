"""Export from the window: what is on screen, as a file or on the clipboard."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from lmgui.core.model_card import MODEL
from lmgui.core.text import Text
from lmgui.documents import editing
from lmgui.documents.pictures import CARD, CARDS, MAIN, Frames, Subject
from lmgui.documents.result import has_last_step
from lmgui.documents.table_export import write_table
from lmgui.panels.table import iteration_table
from lmgui.qt.dialogs import prompts
from lmgui.qt.dialogs.export_preview import ExportPreview
from lmgui.qt.export import Page, preview
from lmgui.qt.export.slides import WIDESCREEN, slide_theme
from lmgui.qt.export.words import Words
from lmgui.qt.files.saver import Saver
from lmgui.qt.state import layout
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.course import Course
from lmgui.qt.theme import LIGHT, TYPE_SIZE

FIGURES = {".png": Text("Picture"), ".svg": Text("Vector picture"), ".pdf": Text("Document")}
FILMS = {".gif": Text("Animation"), ".pdf": Text("Slides, a page a step")}
SLIDES = {".pdf": Text("Slides, a page a beat")}
TABLES = {".csv": Text("Table"), ".tex": Text("LaTeX table")}
PANEL = "panel"  # whichever is chosen
PANEL_SIZE = QSize(640, 480)
MODEL_CARD_SIZE = QSize(1280, 900)
SWITCHES = {
    preview.WORDS: Text("Title and caption"),
    preview.PANEL: Text("Side panel"),
    preview.CARD: Text("Card"),
    preview.MARKS: Text("Marks of the last step"),
    preview.GLIDE: Text("Glide, in a GIF"),
    preview.WHITE: Text("On white paper"),
}


class Exporter:
    def __init__(
        self,
        window: QWidget,
        state: AppState,
        course: Course,
        saver: Saver,
        stage_size: Callable[[], QSize],
    ) -> None:
        self._window, self._state, self._course, self._saver = window, state, course, saver
        self._stage_size = stage_size

    @property
    def has_picture(self) -> bool:
        return not (self._course.slide and self._course.slide.is_page)

    @property
    def has_run(self) -> bool:
        return all(model.run and model.run.record and model.frame for model in self._state.models)

    def figure(self, what: str = MAIN) -> None:
        page, frames = self._page(what), self._frames()
        offered = self._parts_of(page)
        if what not in CARDS and any(map(has_last_step, frames)):
            offered[preview.MARKS] = False
        self._export(preview.figure(page, frames), FIGURES, page.size, offered)

    def film(self) -> None:
        page = replace(self._page(MAIN), is_narrated=True)
        runs = [model.run for model in self._state.models if model.run]
        offered = self._parts_of(page) | {preview.GLIDE: True}
        steps = (Text("Steps"), (0, max(run.last for run in runs)))
        self._export(preview.film(page, runs), FILMS, page.size, offered, steps)

    def slides(self) -> None:
        if lesson := self._course.whole:
            scenes = (Text("Scenes"), (1, len(lesson.slides)))
            export = preview.slides(lesson, self._state.theme)
            self._export(export, SLIDES, WIDESCREEN, {}, scenes, str(lesson.title))

    def table(self) -> None:
        if (path := self._destination(TABLES)) and (run := self._state.model.run):
            sheet = iteration_table(run, as_csv=path.suffix.lower() == ".csv")
            self._state.notices.run_writer(write_table(sheet, path), path)

    def copy_figure(self, what: str = MAIN) -> None:
        page = replace(self._page(what), words=Words(), panel=None)
        QGuiApplication.clipboard().setImage(page.image(self._frames(), preview.DENSITY))
        self._state.notices.mention(Text("The picture is on the clipboard."))

    def copy_points(self) -> None:
        state = self._state
        QGuiApplication.clipboard().setText(editing.points_text(state.scene, state.selection, "\t"))
        state.notices.mention(Text("The points are on the clipboard."))

    def _export(
        self,
        export: preview.Export,
        kinds: dict[str, Text],
        size: QSize,
        offered: dict[str, bool],
        span: tuple[Text | None, tuple[int, int]] = (None, (0, 0)),
        name: str = "",
    ) -> None:
        """`offered` has the switches that apply, and how each begins."""
        theme = self._state.theme
        if theme.name != LIGHT.name:
            offered = offered | {preview.WHITE: False}
        scale = slide_theme(theme, size).scale if size == WIDESCREEN else theme.scale
        switched_on = frozenset(switch for switch, is_on in offered.items() if is_on)
        choices = preview.Choices(size, round(TYPE_SIZE * scale), span[1], switched_on)
        switches = {switch: SWITCHES[switch] for switch in offered}
        dialog = ExportPreview(self._window, theme, export, choices, switches, span[0])
        if prompts.is_accepted(dialog) and (path := self._destination(kinds, name)):
            self._state.notices.run_writer(export.write(dialog.choices, path), path)
        dialog.deleteLater()

    def _destination(self, kinds: dict[str, Text], name: str = "") -> Path | None:
        return prompts.file_to_write(self._window, name or self._saver.name, kinds, Text("Export"))

    def _page(self, what: str) -> Page:
        """With all that it could show."""
        state, scene = self._state, self._state.scene
        if what == MODEL:
            return Page(Subject(scene, MODEL, state.active), MODEL_CARD_SIZE, state.theme)
        if what == CARD:
            return Page(Subject(scene, CARD, state.active), PANEL_SIZE, state.theme)
        rest = self._course.rest
        words = Words(str(rest.title), str(rest.text)) if rest else Words()
        panel = (layout.chosen if what == PANEL else layout.staged)(state, self._course)
        aside = None
        if panel:
            aside = Subject(scene, panel.id, state.active, state.findings.get(panel.id))
        if aside and scene.view.placement == "large":
            return Page(aside, self._stage_size(), state.theme, words)
        if aside and what == PANEL:
            return Page(aside, PANEL_SIZE * state.theme.scale, state.theme, words)
        main = Subject(scene, MAIN, state.active, state.resampler.found)
        return Page(main, self._stage_size(), state.theme, words, aside)

    def _parts_of(self, page: Page) -> dict[str, bool]:
        parts = {preview.WORDS: False} if page.words != Words() else {}
        if page.panel:
            parts[preview.PANEL] = True
        if page.subject.view not in CARDS and self._state.frame:
            parts[preview.CARD] = False
        return parts

    def _frames(self) -> Frames:
        return [model.frame for model in self._state.models]
