"""The lesson that is open, the scene of it on show, and what a person has made of the others."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from lmgui.core.dataset import Dataset
from lmgui.documents.lesson import Lesson, Slide
from lmgui.documents.moments import moments
from lmgui.documents.scene import Scene
from lmgui.qt.state.app_state import ADD, AppState
from lmgui.qt.state.beat_player import BeatPlayer
from lmgui.qt.state.document import Work
from lmgui.views.events import RESULT


class OpenLesson(QObject):
    changed = Signal()
    arrived = Signal()  # at a scene, or at its start again

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._state = state
        self.lesson: Lesson | None = None
        self.index = 0
        self.beats = BeatPlayer(state)
        self.beats.changed.connect(self.changed)
        # With their histories, so that a stray click of the clicker loses nothing.
        self.visited: dict[Slide, Work] = {}

    @property
    def slide(self) -> Slide | None:
        return self.lesson.slides[self.index] if self.lesson else None

    @property
    def rest(self) -> Slide | None:
        """The slide from the present beat on: its text, controls and panels are those on show."""
        if self.slide is None:
            return None
        return replace(self.slide.after(self.beats.beat), panels=self.beats.moment.panels)

    @property
    def changed_scenes(self) -> list[tuple[Slide, Scene, int]]:
        """Unsaved work that is no longer on show, with the beat that it was left at."""
        visits = self.visited.items()
        return [(slide, work.scene, work.beat) for slide, work in visits if work.is_modified]

    def set_aside(self) -> None:
        state = self._state
        self.beats.land()
        state.document.end()
        if self.slide and state.document.work.is_touched:
            self.visited[self.slide] = replace(state.document.work, scene=state.snapshot())

    def show(
        self, lesson: Lesson, index: int, beat: int | None = 0, work: Work | None = None
    ) -> None:
        """As prepared, after that many beats or with None at its end; or else as `work` has it."""
        state, slide, old = self._state, lesson.slides[index], self.slide
        shown = moments(slide, self._opening_data(slide, work))[: len(slide.beats) + 1]
        is_fresh = work is None
        if work is None:
            prepared = tuple(moment.scene for moment in shown)
            k = len(slide.beats) if beat is None else beat
            scene = prepared[k]
            if beat is None and not slide.beats and slide.stop == RESULT:
                scene = replace(scene, sides=tuple(replace(s, step=None) for s in scene.sides))
            work = Work(scene, prepared=prepared, beat=k)
        if old is None or (self.index, old.id) != (index, slide.id):
            state.tool, state.editor_open = ADD, False
        self.beats.stop()
        self.lesson, self.index, self.beats.moments = lesson, index, shown
        state.document.take_up(work)
        state.notices.dismiss()
        self.beats.arrive(seeks=is_fresh and bool(self.beats.moment.stop))
        self.arrived.emit()

    def reword(self, lesson: Lesson) -> None:
        """The lesson on show in other words. Its scenes are as they were."""
        self.lesson, slide = lesson, lesson.slides[self.index]
        self.beats.moments = tuple(
            replace(moment, text=slide.after(k).text) for k, moment in enumerate(self.beats.moments)
        )

    def close(self) -> None:
        self.beats.land()
        self.beats.stop()
        self.lesson, self.beats.moments = None, ()
        self.changed.emit()

    def reset(self) -> None:
        """Undo takes it back."""
        if self.slide:
            document = self._state.document
            self.beats.stop()
            document.show_beat(document.work.prepared[0], 0)
            self.beats.arrive(seeks=True)
            self.arrived.emit()

    def _opening_data(self, slide: Slide, work: Work | None) -> Dataset | None:
        """If it has been read already, so that the runs on it are still good."""
        if work and work.prepared:
            return work.prepared[0].data
        if self.slide and self.slide.stored is slide.stored:
            return self.beats.moments[0].scene.data
        return None
