"""The lesson being given or edited, and what a clicker's two keys do."""

from lmgui.core.text import Text
from lmgui.documents.lesson import Lesson, Slide, bundled_lessons
from lmgui.qt.state import asking
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.lesson_editor import LessonEditor
from lmgui.qt.state.open_lesson import OpenLesson
from lmgui.views.events import START


class Course(OpenLesson):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.editor = LessonEditor(state, self)
        self._must_ask = False
        self.arrived.connect(self._ask_first)
        state.changed.connect(self._ask_when_ready)

    @property
    def whole(self) -> Lesson | None:
        """The open lesson, with any changes that the editor has on screen."""
        return self.editor.whole() if self.editor.is_active else self.lesson

    def open(
        self, lesson: Lesson, index: int = 0, at_stop: bool = False, keeps_changes: bool = True
    ) -> None:
        if lesson is not self.editor.draft:
            self.editor.close()
        if keeps_changes:
            self.set_aside()
        self._must_ask = False
        work = self.visited.pop(lesson.slides[index], None)
        self.show(lesson, index, None if at_stop else 0, work)

    def close(self) -> None:
        self.editor.close()
        self._must_ask = False
        super().close()

    def neighbour(self, direction: int) -> tuple[Lesson, int] | None:
        """The next or previous scene. The bundled course runs on from one lesson to the next."""
        if self.lesson is None:
            return None
        course = bundled_lessons()[1:]
        lessons = course if self.lesson in course else [self.lesson]
        places = [(lesson, k) for lesson in lessons for k in range(len(lesson.slides))]
        wanted = places.index((self.lesson, self.index)) + direction
        return places[wanted] if 0 <= wanted < len(places) else None

    def turn(self, direction: int, at_stop: bool = False) -> None:
        if (place := self.neighbour(direction)) is None:
            if direction > 0:
                self._state.notices.mention(Text("This is the last scene."))
        elif self.editor.is_active:
            self.editor.go(place[1], len(place[0].slides[place[1]].beats) * at_stop)
        else:
            self.open(*place, at_stop)

    def forward(self, key_is_held: bool = False) -> None:
        """A held key steps, but never reveals an answer or leaves the scene."""
        state = self._state
        if key_is_held and (state.guess is not None or self.beats.is_moving):
            return
        if self.beats.is_going_back:  # "again": the press is for the beat, not for the way back
            self.beats.land()
        if self.beats.is_moving:
            self.beats.land()
        elif asking.is_asking(state) and not (self.slide and self.beats.moment.is_asking):
            asking.reveal(state)
        elif self.slide is None:
            state.move(1)
        elif self.slide.beats or self.editor.is_active:
            if not self.beats.resume():
                self._play_beat(1, key_is_held)
        else:
            self._step_on(self.slide, key_is_held)

    def back(self, key_is_held: bool = False) -> None:
        if self.slide is None:
            self._state.move(-1)
        elif self.slide.beats or self.editor.is_active:
            self._play_beat(-1, key_is_held)
        else:
            self._step_back(self.slide, key_is_held)

    def _play_beat(self, direction: int, key_is_held: bool) -> None:
        self.editor.keep()
        assert self.slide is not None
        guess, number = self._state.guess, self.beats.beat + (direction > 0)
        if 1 <= number <= len(self.slide.beats):
            beat = self.slide.beats[number - 1]
            self.beats.go(direction, beat)
            if direction > 0 and beat.is_empty and guess and guess.revealed:
                self._play_beat(direction, key_is_held)  # the banner's button has played that one
        elif not key_is_held:
            self.turn(direction, at_stop=direction < 0)

    def _step_on(self, slide: Slide, key_is_held: bool) -> None:
        state = self._state
        if self._has_arrived(slide):
            if not key_is_held:
                self.turn(1)
        elif slide.ask and asking.can_ask(state, slide.ask):
            asking.ask(state, slide.ask)
        elif slide.pace != "play":
            state.move(1, by_substep=slide.pace == "substep")
        elif not state.player.is_playing:
            state.player.play(until=self._stop)
        elif not key_is_held:
            state.seek(self._stop())

    def _step_back(self, slide: Slide, key_is_held: bool) -> None:
        state, start = self._state, self.beats.moment.scene.sides[0].step
        position = max(model.position for model in state.models)
        if start is None or position <= start:
            if not key_is_held:
                self.turn(-1, at_stop=True)
        elif slide.pace == "play" and position > start + 20:
            state.seek(start)
        else:
            state.move(-1, by_substep=slide.pace == "substep")

    def _stop(self) -> int | None:
        run, slide = self._state.models[0].run, self.slide
        return slide.stop_in(run) if slide and run else None

    def _has_arrived(self, slide: Slide) -> bool:
        if slide.stop == START:
            return True
        state, stop = self._state, self._stop()
        return state.is_at_result if stop is None else state.models[0].completed >= stop

    def _ask_first(self) -> None:
        slide = self.slide
        asks = slide and slide.ask and not slide.beats and not self.editor.is_active
        self._must_ask = bool(asks) and self._state.model.step is not None
        self._ask_when_ready()

    def _ask_when_ready(self) -> None:
        if self._must_ask and self.slide and self._state.is_settled:
            self._must_ask = False
            asking.ask(self._state, self.slide.ask)
