"""A lesson laid out as pages, one for each beat, for slides and hand-outs.

The generators here yield None every few milliseconds while they train, so that they can be dropped.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from lmgui.core.frame import Frame, clamp_substep, frames_at
from lmgui.core.notation import notation, set_notation
from lmgui.core.run import Run
from lmgui.core.text import Text
from lmgui.documents.lesson import Lesson, Slide
from lmgui.documents.moments import Moment, moments
from lmgui.documents.pictures import Frames, Subject
from lmgui.documents.resampling import resample
from lmgui.documents.scene import Scene
from lmgui.documents.scene_file import notation_in, scene_to_json
from lmgui.documents.side_panel import panel_on_show
from lmgui.documents.wording import Wording
from lmgui.views import quiz
from lmgui.views.events import START
from lmgui.views.judging import is_resampled
from lmgui.views.panel_choice import options_of

T = TypeVar("T")
Y = TypeVar("Y")
Work = Generator[None, None, T]
SLICE = 0.01  # seconds
# The window's questions ask for a click, which a page cannot take.
QUESTIONS = {
    quiz.POINT: Text("Which point will be used next?"),
    quiz.LINE: Text("Where will the line go?"),
    quiz.SUPPORT: Text("Which points will be the support vectors?"),
}


@dataclass(frozen=True, eq=False)
class LessonPage:
    """A page of words has only its slide and its moment's text."""

    slide: Slide
    index: int  # of the slide, from 0
    beat: int  # how many have been played
    moment: Moment  # its scene is at the step that is shown
    runs: Sequence[Run] = ()  # finished, one for each side
    frames: Frames = ()
    picture: Subject | None = None  # None if the panel has been enlarged in its place
    panel: Subject | None = None  # None while a question is open, since it may hold the answer

    @property
    def title(self) -> str:
        return str(self.slide.title)

    @property
    def caption(self) -> str:
        """With the markup that `wording.paragraphs` reads."""
        return str(self.moment.text)

    @property
    def question(self) -> str:
        """The next page has its answer."""
        return str(QUESTIONS[self.moment.question]) if self.moment.is_asking else ""

    @property
    def answer(self) -> str:
        """To the question of the page before, where the picture does not say it all."""
        if not (self.moment.is_answered and self.frames and (frame := self.frames[0])):
            return ""
        has_words = {
            quiz.POINT: len(frame.step.focus),
            quiz.SUPPORT: "support" in frame.model.report(),
        }
        guess = quiz.Guess(self.moment.question)
        return str(quiz.verdict(guess, frame)) if has_words.get(guess.kind) else ""


def lesson_of(scene: Scene) -> Lesson:
    """One page, which shows the scene as it is."""
    title = Wording().reworded(scene.title)
    return Lesson(title, (Slide("", scene_to_json(scene), title, stop=START),))


def in_notation(book: str, work: Generator[Y, None, T]) -> Generator[Y, None, T]:
    """The work is done in this notation, if one is named. Between its turns, the reader's holds."""
    with closing(work):
        while True:
            readers = notation()
            set_notation(book or readers)
            try:
                item = next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            finally:
                set_notation(readers)
            yield item


def notation_of(lesson: Lesson, slide: Slide) -> str:
    return lesson.notation or notation_in(slide.stored)


def page_count(slide: Slide) -> int:
    return len(moments(slide))


def slide_pages(slide: Slide, index: int) -> Iterator[LessonPage | None]:
    page = None
    for beat, moment in enumerate(moments(slide)):
        page = yield from drawn_page(LessonPage(slide, index, beat, moment), page)
        yield page


def drawn_page(page: LessonPage, before: LessonPage | None) -> Work[LessonPage]:
    """With the runs, frames and pictures of its moment. What `before` has trained is used again."""
    if page.slide.is_page:
        return page
    runs = yield from trained(page.moment.scene, before.runs if before else ())
    scene = page.moment.located(runs[0])
    frames = yield from frames_of(scene, runs)
    page = replace(page, moment=replace(page.moment, scene=scene), runs=runs, frames=frames)
    panel = None if page.moment.is_asking else (yield from _panel(page, before))
    if panel and scene.view.placement == "large":
        return replace(page, panel=panel)
    return replace(page, picture=(yield from _picture(scene, runs)), panel=panel)


def trained(scene: Scene, known: Sequence[Run]) -> Work[list[Run]]:
    runs = []
    for side in range(len(scene.sides)):
        new = scene.problem(side)
        same = (
            run
            for run in known
            if (old := run.problem).given is new.given
            and (old.method.id, old.settings) == (new.method.id, new.settings)
        )
        runs.append(next(same, None) or Run(new))
        while runs[-1].outcome is None and not runs[-1].advance(SLICE):
            yield None
    return runs


def frames_of(scene: Scene, runs: Sequence[Run]) -> Work[Frames]:
    frames: list[Frame | None] = []
    for side, run in zip(scene.sides, runs, strict=True):
        frame = None
        if run.last >= 0:
            source = frames_at(run, [run.last if side.step is None else side.step])
            while (frame := next(source)) is None:
                yield None
            frame = replace(frame, substep=clamp_substep(frame.steps, side.substep))
        frames.append(frame)
    return frames


def _picture(scene: Scene, runs: Sequence[Run]) -> Work[Subject]:
    found = []
    for side, run in enumerate(runs if is_resampled(scene.view) else ()):
        found.append((yield from _findings(resample(scene, side, run.problem))))
    return Subject(scene, findings=found)


def _panel(page: LessonPage, before: LessonPage | None) -> Work[Subject | None]:
    """The one that a presenter would have on show."""
    moment, frame = page.moment, page.frames[0]
    if frame is None:
        return None
    scene, view = moment.scene, moment.scene.view
    if (panel := panel_on_show(scene, moment.panels, frame)) is None:
        return None
    if (job := panel.job) is None:
        return Subject(scene, panel.id)
    options = options_of(panel, view)
    if before and (old := before.panel) and old.view == panel.id and (then := before.frames[0]):
        is_same = job.key(then, options_of(panel, old.scene.view)) == job.key(frame, options)
        if is_same:
            return replace(old, scene=scene)
    return Subject(scene, panel.id, findings=(yield from _findings(job.start(frame, options))))


def _findings(job: Iterator[tuple[float, T]]) -> Work[T | None]:
    found = None
    while True:
        with np.errstate(all="ignore"):
            if (latest := next(job, None)) is None:
                return found
        found = latest[1]
        yield None
