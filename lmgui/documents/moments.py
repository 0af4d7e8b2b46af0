"""What a lesson's scene shows at its opening, and after each of its beats."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lmgui.core.dataset import Dataset
from lmgui.core.run import Run
from lmgui.documents.beat import Beat, Stop, beat_between
from lmgui.documents.editing import framed
from lmgui.documents.lesson import Slide
from lmgui.documents.scene import Scene, content
from lmgui.documents.wording import Wording
from lmgui.views.events import RESULT, START
from lmgui.views.quiz import SUPPORT


@dataclass(frozen=True, eq=False)
class Moment:
    scene: Scene
    text: Wording
    controls: tuple[str, ...] = ()
    panels: tuple[str, ...] = ()
    question: str = ""  # one of `quiz.QUESTIONS`
    is_answered: bool = False
    stop: Stop | None = None  # if given, this and not the scene says which step is shown

    @property
    def is_asking(self) -> bool:
        return bool(self.question) and not self.is_answered

    def located(self, run: Run) -> Scene:
        """The scene at its step, given the run of its first side."""
        return self.scene.at_step(self.stop.step_in(run)) if self.stop else self.scene


def moments(slide: Slide, data: Dataset | None = None) -> tuple[Moment, ...]:
    """Item k is after k beats. It trains nothing, and the same slide always gives the same.

    `data` is the opening's, if it has been read before: runs know their data by its identity.
    """
    beats, scene = slide.beats or implied_beats(slide), slide.scene()
    scene = framed(replace(scene, data=data or scene.data, title=str(slide.title)))
    found = [Moment(_hiding_the_answer(scene, beats), slide.text, slide.controls, slide.panels)]
    for beat in beats:
        found.append(_after(found[-1], beat))
    return tuple(found)


def standing_alone(slide: Slide) -> Scene:
    """The scene at its poster, for where there is no clicker."""
    beats = min(slide.poster, len(slide.beats))
    return moments(slide)[beats].scene if beats else replace(slide.scene(), title=str(slide.title))


def implied_beats(slide: Slide) -> tuple[Beat, ...]:
    """For a scene without beats: its first question, and then its stop, as one beat."""
    asking = (Beat(ask=slide.ask), Beat()) if slide.ask else ()
    has_steps = slide.stored and slide.stored["sides"][0].get("step") is not None
    is_over = slide.ask == SUPPORT or slide.stop == START or not (has_steps or asking)
    return asking if is_over else (*asking, Beat(stop=Stop(slide.stop, slide.count)))


def carried(screen: Scene, before: Scene, after: Scene) -> Scene:
    """What a person has made of `before`, changed as `before` changes into `after`."""
    beat = beat_between(before, after)
    if content(screen) == content(before):
        view = Beat(view=beat.view).applied(replace(after, view=screen.view)).view
        return replace(after, view=view)
    if beat.recipe and screen.recipe is None:
        screen = replace(screen, recipe=before.recipe, original=before.original)
    return beat.applied(screen)


def panels_after(panels: tuple[str, ...], before: Scene, after: Scene) -> tuple[str, ...]:
    """A presenter's panel is on show only if it is offered, so one that is brought out is."""
    old, new = before.view, after.view
    if (old.panel, old.placement) == (new.panel, new.placement):
        return panels
    if new.placement == "tab":
        return panels if old.placement == "tab" else ()
    return panels if new.panel in panels else (*panels, new.panel)


def _after(moment: Moment, beat: Beat) -> Moment:
    scene, stop, is_answer = moment.scene, moment.stop, moment.is_asking
    if is_answer and moment.question == SUPPORT:
        scene = scene.at_step(None)
    elif is_answer and stop:
        stop = replace(stop, later=stop.later + 1)
    elif is_answer:
        scene = scene.at_step((scene.sides[0].step or 0) + 1)
    scene, stop = beat.applied(scene), beat.stop if beat.moves_cursor else stop
    if stop and stop.event in (START, RESULT):
        scene, stop = scene.at_step(0 if stop.event == START else None), None
    if beat.ask == SUPPORT or (beat.ask and not stop):
        scene, stop = scene.at_step(_step_before_answer(scene, beat.ask)), None
    panels = panels_after(moment.panels, moment.scene, scene)
    return Moment(
        scene,
        beat.text or moment.text,
        moment.controls if beat.controls is None else beat.controls,
        panels if beat.panels is None else beat.panels,
        question=beat.ask or moment.question * is_answer,
        is_answered=is_answer and not beat.ask,
        stop=stop,
    )


def _hiding_the_answer(scene: Scene, beats: Sequence[Beat]) -> Scene:
    """A scene whose first move in time is a question does not open beyond it."""
    first = next((beat for beat in beats if beat.ask or beat.moves_cursor), None)
    if first is None or not first.ask:
        return scene
    opening, asked_at = scene.sides[0].step, Beat(first.sides[:1]).applied(scene)
    step = _step_before_answer(asked_at, first.ask)
    return scene.at_step(step) if opening is None or (opening > step and not first.stop) else scene


def _step_before_answer(scene: Scene, question: str) -> int:
    side = scene.sides[0]
    if question == SUPPORT or side.step is None:
        return 0
    return max(side.step - (side.substep != -1), 0)
