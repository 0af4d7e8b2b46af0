"""Editing a lesson in the main window.

What is changed on screen goes into the next beat that is added. Failing that, it is kept in the
moment on show as soon as the author leaves that moment.
"""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal

from lmgui.core.outcome import InputError
from lmgui.core.text import Text
from lmgui.documents import lesson_editing
from lmgui.documents.beat import Beat, Cursor
from lmgui.documents.lesson import MOST_SLIDES, Lesson, Slide
from lmgui.documents.scene import Scene
from lmgui.documents.wording import Wording
from lmgui.qt.state.draft import Draft

FIRST_WORDS = "first words"  # a kind of step


class LessonEditor(Draft):
    scene_added = Signal()

    @property
    def slide(self) -> Slide:
        return self.draft.slides[self._shown.index]

    @property
    def is_modified(self) -> bool:
        return self.draft is not self.saved or (self.is_active and not self.pending().is_empty)

    def begin(self, lesson: Lesson, path: Path | None = None, is_saved: bool = True) -> None:
        """In place of any earlier draft. If it is on show, what was done to its scene stays."""
        shown = self._shown
        is_on_show = lesson is shown.lesson
        self.draft = replace(lesson)  # a copy, so that a bundled one is no longer in the course
        self.saved, self.path = self.draft if is_saved else Lesson(), path
        self.done.clear()
        self.undone.clear()
        self.is_open = False
        if is_on_show:
            shown.lesson = self.draft
        self.open()

    def begin_anew(self) -> None:
        """With what is on screen as the first scene, and in its notation."""
        slide = self._shown.slide
        scene = None if slide and slide.is_page else self._state.snapshot()
        slides, book = (lesson_editing.new_slide(scene, ()),), self._state.notation
        self.begin(Lesson(slides=slides, extras={"notation": book} if book else {}), is_saved=False)
        self.scene_added.emit()

    def open(self) -> None:
        self.is_open, self._is_paused, self.words = True, self._state.presenting, None
        with self._unwatched():
            if self._shown.lesson is self.draft:
                self._shown.beats.land()
                self._state.take_control()
                self._shown.beats.arrive(seeks=True)
                self._shown.arrived.emit()
            else:
                self._show(0, 0)

    def close(self) -> None:
        self.keep()
        self.is_open = False
        self.changed.emit()

    def set_presenting(self, presenting: bool) -> None:
        """A rehearsal is no edit: what is done in it is set aside, as in any lesson."""
        self.keep()
        self._is_paused = presenting
        if self.is_open:
            with self._unwatched():
                if not presenting:
                    self._shown.set_aside()
                self._show(self._shown.index, self._shown.beats.beat)

    def go(self, index: int, beat: int = 0) -> None:
        self.keep()
        with self._unwatched():
            self._show(index, beat)

    def pending(self) -> Beat:
        """What "Add beat" would add."""
        return self._setting_and_beat()[1]

    def whole(self) -> Lesson:
        """The draft, with the changes on screen kept."""
        if not self.is_active or self.pending().is_empty:
            return self.draft
        work, k = self._state.document.work, self._shown.beats.beat
        slide = lesson_editing.with_moment(
            self.slide, work.prepared, k, self._screen(), self._typed()
        )
        return self._with_slide(slide)

    def keep(self) -> None:
        if self.is_active and self._asked():
            self.add_beat()
        if self.is_active and (self._changes_on_screen() or self.words is not None):
            self._state.document.end()
            with self._unwatched():
                self.draft = self.whole()
                self._show(self._shown.index, self._shown.beats.beat)

    def add_beat(self) -> None:
        self._state.document.end()
        slide, k, (setting, beat) = self.slide, self._shown.beats.beat, self._setting_and_beat()
        if beat.is_empty:
            hint = Text("First do what the press should do: move a slider, step, or add a point.")
            self._state.notices.mention(hint)
            return
        if setting:
            prepared = self._state.document.work.prepared
            slide = lesson_editing.with_moment(slide, prepared, 0, setting, None)
        try:
            slide = lesson_editing.with_new_beat(slide, k, beat)
        except InputError as error:
            self._state.take_control()
            self._state.notices.warn(error.message)
            return
        self._revise_slide(slide, k + 1 + bool(beat.ask))

    def remove_beat(self) -> None:
        self.keep()
        if k := self._shown.beats.beat:
            slide = lesson_editing.without_beat(self.slide, k)
            self._revise_slide(slide, min(k - 1, len(slide.beats)))

    def move_beat(self, direction: int) -> None:
        self.keep()
        if k := self._shown.beats.beat:
            slide, k = lesson_editing.with_beat_moved(self.slide, k, direction)
            self._revise_slide(slide, k)

    def time_beat(self, seconds: float) -> None:
        self.keep()
        k = self._shown.beats.beat
        beat = replace(self.slide.beats[k - 1], seconds=seconds)
        self.change(beats=lesson_editing.with_beat(self.slide, k, beat).beats)

    def change(self, **changes: Any) -> None:
        """Any fields of the slide."""
        self.keep()
        self._revise_slide(replace(self.slide, **changes), self._shown.beats.beat)

    def add_scene(self, scene: Scene | None = None) -> None:
        """By default, the one on screen; after a page of words, where the last scene ended."""
        self.keep()
        earlier = [each for each in self.draft.slides[: self._shown.index] if not each.is_page]
        if scene is None and self.slide.is_page and earlier:
            scene = earlier[-1].scene()
        self.insert(lesson_editing.new_slide(scene or self._state.snapshot(), self.draft.slides))

    def put(self, scene: Scene) -> None:
        """In place of the scene on screen, or after a page of words."""
        if self.slide.is_page:
            self.add_scene(scene)
        else:
            with self._one_step():
                self._state.document.edit(scene)
                for k, side in enumerate(scene.sides):
                    self._state.seek(side.step, side.substep, side=k)

    def add_page(self, picture: bytes = b"") -> None:
        self.insert(replace(lesson_editing.new_slide(None, self.draft.slides), picture=picture))

    def insert(self, slide: Slide) -> None:
        self.keep()
        slides, k = self.draft.slides, self._shown.index + 1
        if len(slides) < MOST_SLIDES:
            self._revise(replace(self.draft, slides=(*slides[:k], replace(slide), *slides[k:])), k)
            self.scene_added.emit()
        else:
            message = Text("A lesson can have at most {most} scenes.", most=MOST_SLIDES)
            self._state.notices.warn(message)

    def remove_scene(self) -> None:
        self.keep()
        slides, k = list(self.draft.slides), self._shown.index
        if len(slides) > 1:
            del slides[k]
            self._revise(replace(self.draft, slides=tuple(slides)), min(k, len(slides) - 1))

    def move_scene(self, source: int, target: int) -> None:
        self.keep()
        slides = list(self.draft.slides)
        if source != target and 0 <= target < len(slides):
            slides.insert(target, slides.pop(source))
            self._revise(replace(self.draft, slides=tuple(slides)), target)

    def retitle_lesson(self, words: str) -> None:
        self.reword(replace(self.draft, title=self.draft.title.reworded(words)), "lesson title")

    def retitle(self, words: str) -> None:
        slide = replace(self.slide, title=self.slide.title.reworded(words))
        self.reword(self._with_slide(slide), "title")

    def write(self, words: str) -> None:
        """A scene's first caption is its opening's. A later one may be meant for a new beat."""
        slide, k = self.slide, self._shown.beats.beat
        if self._kind == FIRST_WORDS or not (k or str(slide.text) or self.words):
            slide = replace(slide, text=slide.text.reworded(words))
            self.reword(self._with_slide(slide), FIRST_WORDS)
        else:
            with self._one_step("caption"):
                self.words = None if words == str(slide.after(k).text) else words

    def reword(self, lesson: Lesson, kind: str = "") -> None:
        """Words alone, so the scene on screen is left as it is."""
        with self._one_step(kind):
            self.draft = lesson
            self._shown.reword(lesson)

    def _revise(self, lesson: Lesson, index: int, beat: int = 0) -> None:
        with self._one_step():
            self.draft = lesson
            self._show(index, beat)

    def _revise_slide(self, slide: Slide, beat: int) -> None:
        self._revise(self._with_slide(slide), self._shown.index, beat)

    def _show(self, index: int, beat: int) -> None:
        visited, slide = self._shown.visited, self.draft.slides[index]
        if slide in visited:  # under a copy, it is still offered for saving, and is never covered
            visited[replace(slide)] = visited.pop(slide)
        self.words = None
        self._shown.show(self.draft, index, beat)

    def _with_slide(self, slide: Slide) -> Lesson:
        slides, k = self.draft.slides, self._shown.index
        return replace(self.draft, slides=(*slides[:k], slide, *slides[k + 1 :]))

    def _typed(self) -> Wording | None:
        if self.words is None:
            return None
        return self.slide.after(self._shown.beats.beat).text.reworded(self.words)

    def _screen(self) -> Scene:
        """With the lesson's own steps, unless the author has gone to others."""
        work = self._state.document.work
        prepared = work.prepared[work.beat]
        cursors = self._moved_to() or [(side.step, side.substep) for side in prepared.sides]
        return prepared if self.slide.is_page else _at(work.scene, cursors)

    def _setting_and_beat(self) -> tuple[Scene | None, Beat]:
        """Choosing the data and the method before a first beat sets the scene, and is no beat."""
        work, screen = self._state.document.work, self._screen()
        base = work.prepared[work.beat]
        for edit in () if self.slide.beats or self.slide.is_page else reversed(work.done):
            if lesson_editing.sets_the_scene(edit.before, edit.after):
                setting = _at(edit.after, [(side.step, side.substep) for side in base.sides])
                if not (beat := self._beat(setting, screen)).is_empty:
                    return setting, beat
        return None, self._beat(base, screen)

    def _beat(self, before: Scene, after: Scene) -> Beat:
        beat = lesson_editing.exact_beat(before, after)
        return replace(beat, ask=self._asked(), text=self._typed())


def _at(scene: Scene, cursors: list[Cursor]) -> Scene:
    pairs = zip(scene.sides, (*cursors, cursors[0]), strict=False)
    return replace(scene, sides=tuple(replace(s, step=at[0], substep=at[1]) for s, at in pairs))
