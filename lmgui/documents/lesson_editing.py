"""Edits to a lesson's scenes and beats. Each returns a new slide."""

from collections.abc import Sequence
from dataclasses import replace

from lmgui.core.dataset import Dataset
from lmgui.core.outcome import InputError
from lmgui.core.text import Text
from lmgui.documents.beat import Beat, beat_between
from lmgui.documents.changes import PointChanges, following
from lmgui.documents.lesson import DATA_PREFIX, MOST_BEATS, TOO_MANY_BEATS, Slide
from lmgui.documents.moments import panels_after
from lmgui.documents.scene import Scene
from lmgui.documents.wording import Wording

MOST_CONTROLS = 3  # that fit under a presenter's picture


def new_slide(scene: Scene | None, others: Sequence[Slide]) -> Slide:
    """With no scene, a page of words."""
    ids, numbers = {each.id for each in others}, range(len(others) + 1, 2 * len(others) + 2)
    number = next(n for n in numbers if f"scene-{n}" not in ids)
    slide = Slide(f"scene-{number}", {}, Wording().reworded(str(Text("Scene {n}", n=number))))
    if scene is None:
        return slide
    panels = () if scene.view.placement == "tab" else (scene.view.panel,)
    return replace(slide.showing(scene), panels=panels)


def exact_beat(before: Scene, after: Scene) -> Beat:
    """It holds the samples themselves if a recipe, a share or points' places cannot give them."""
    beat = beat_between(before, after)
    if before.data is after.data:
        return beat
    made = beat.applied(before)
    is_renumbered = any(side and side.params for side in beat_between(made, after).sides)
    if _samples(made.data) == _samples(after.data) and not is_renumbered:
        return beat
    return replace(beat, data=after.data, recipe=None, share=None, points=PointChanges())


def _samples(data: Dataset | None) -> object:
    """In any order."""
    if data is None:
        return None
    rows = sorted(zip((x.tobytes() for x in data.X), data.y.tolist(), strict=True))
    return rows, data.classes, data.input_names, _samples(data.held_out)


def with_moment(
    slide: Slide, prepared: Sequence[Scene], k: int, scene: Scene, text: Wording | None
) -> Slide:
    """So that it shows this scene, and any new text, after k beats."""
    later = slide.beats[k:]
    points = following([beat.points for beat in later], prepared[k].data, scene.data)
    later = tuple(replace(beat, points=each) for beat, each in zip(later, points, strict=True))
    slide = replace(slide, beats=(*slide.beats[:k], *later))
    if k == 0:
        panels = panels_after(slide.panels, prepared[0], scene)
        slide = slide if slide.is_page else replace(slide.showing(scene), panels=panels)
        return replace(slide, text=text or slide.text)
    old, new = slide.beats[k - 1], exact_beat(prepared[k - 1], scene)
    stop = None if beat_between(prepared[k], scene).moves_cursor else old.stop
    beat = replace(new, ask=old.ask, text=text or old.text, stop=stop, seconds=old.seconds)
    return with_beat(slide, k, replace(beat, controls=old.controls, panels=old.panels))


def with_beat(slide: Slide, k: int, beat: Beat) -> Slide:
    """In place of beat k, counted from 1."""
    return replace(slide, beats=(*slide.beats[: k - 1], beat, *slide.beats[k:]))


def with_new_beat(slide: Slide, k: int, beat: Beat) -> Slide:
    """After k beats. A question brings its answer, and a swept number its control."""
    later = slide.beats[k + _is_answer(slide, k + 1) :]
    beats = (*slide.beats[:k], beat, *(Beat(),) * bool(beat.ask), *later)
    if len(beats) > MOST_BEATS:
        raise InputError(TOO_MANY_BEATS)
    names = [name for side in beat.sides[:1] if side and not side.method for name in side.params]
    names += [DATA_PREFIX + name for name in (beat.recipe.settings if beat.recipe else ())]
    controls = tuple(dict.fromkeys((*slide.controls, *names)))
    return replace(slide, beats=beats, controls=controls[: max(MOST_CONTROLS, len(slide.controls))])


def without_beat(slide: Slide, k: int) -> Slide:
    """A question and its bare answer go together."""
    first, last = k - _is_answer(slide, k), k + _is_answer(slide, k + 1)
    return replace(slide, beats=(*slide.beats[: first - 1], *slide.beats[last:]))


def with_beat_moved(slide: Slide, k: int, direction: int) -> tuple[Slide, int]:
    """One press earlier or later, and its new number. A question keeps its bare answer."""
    groups: list[list[int]] = []
    for n in range(1, len(slide.beats) + 1):
        if _is_answer(slide, n):
            groups[-1].append(n)
        else:
            groups.append([n])
    place = next(place for place, group in enumerate(groups) if k in group)
    groups.insert(max(place + direction, 0), groups.pop(place))
    order = [n for group in groups for n in group]
    return replace(slide, beats=tuple(slide.beats[n - 1] for n in order)), order.index(k) + 1


def sets_the_scene(before: Scene, after: Scene) -> bool:
    """Whether this edit chose the method or the data, as one does before the first beat."""
    if before.sides[0].method_id != after.sides[0].method_id:
        return True
    beat = beat_between(before, after)
    source = before.recipe.source_id if before.recipe else ""
    return beat.data is not None or (beat.recipe is not None and beat.recipe.source_id != source)


def _is_answer(slide: Slide, k: int) -> bool:
    beats = slide.beats
    return 2 <= k <= len(beats) and bool(beats[k - 2].ask) and beats[k - 1].is_empty
