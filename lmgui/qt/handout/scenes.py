"""Draws one scene's beats, and as many of their steps and swept values as it has room for."""

from bisect import bisect_left
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from lmgui.core.outcome import InputError
from lmgui.core.text import Text
from lmgui.documents.beat import SECONDS, Beat
from lmgui.documents.handout import markup
from lmgui.documents.handout.page import offered_file
from lmgui.documents.handout.places import Place, chosen_steps, frames_along, place_of, substeps
from lmgui.documents.handout.store import Store
from lmgui.documents.lesson import Slide
from lmgui.documents.moments import Moment, moments
from lmgui.documents.pages import LessonPage, Work, drawn_page
from lmgui.documents.pictures import Frames
from lmgui.documents.sweeps import stations
from lmgui.qt.export.aside import aside, called_aside
from lmgui.qt.handout import svg
from lmgui.qt.handout.pictures import DETAILS, Detail, photo
from lmgui.qt.handout.shots import shot

MOST_STEPS = 60  # of one run
STEPS_IN_ALL, FEWEST_STEPS = 100, 8  # a scene's beats share the first, and each has the second
MOST_STRIDES = 12  # of a sweep
FILE_SHARE, WORDS_SHARE = 0.5, 0.3  # of a scene's room, and of a beat's
OUTLINE = 30_000  # bytes that are kept for the outline
FAIR_DETAIL = 2  # the worst that is accepted just to make room for more steps
SOME_STEPS = 12
Shot = tuple[str, int]  # a label, and the line of the store that has the pictures and cards


@dataclass
class _Track:
    """The steps of some runs under one view. Beats that differ only in their step share it."""

    detail: Detail
    shots: dict[Place, Shot] = field(default_factory=dict)


class SceneWriter:
    def __init__(self, slide: Slide, room: int) -> None:
        self._slide, self._room, self._store = slide, room - OUTLINE, Store()
        self._moments = moments(slide)
        self._tracks: list[_Track] = []
        self._limit = 0.0  # the size that the store may reach during this beat
        self.progress = 0.0
        self.has_file = True
        self.content = ""  # the closed store, once it is written

    @property
    def _free(self) -> float:
        return self._limit - self._store.size

    def write(self) -> Work[None]:
        self.content = self._store.closed((yield from self._outline()))

    def _outline(self) -> Work[dict[str, object]]:
        slide, store = self._slide, self._store
        outline: dict[str, object] = {"title": str(slide.title)}
        if slide.is_page:
            words = self._caption(str(slide.text), WORDS_SHARE * self._room)
            picture = [photo(slide.picture, 0.6 * self._room)] if slide.picture else []
            return outline | {"caption": words, "picture": store.add(picture)}
        opening = self._moments[0].scene
        file = yield from called_aside(
            lambda: offered_file(opening, store, FILE_SHARE * self._room)
        )
        self.has_file = file is not None
        beats, before = [], None
        first = 1 if slide.ask and not slide.beats else 0  # as in the window, it opens by asking
        for k, moment in list(enumerate(self._moments))[first:]:
            self._limit = store.size + (self._room - store.size) / (len(self._moments) - k)
            page = yield from aside(drawn_page(LessonPage(slide, 0, k, moment), before))
            beats.append((yield from self._beat(page, before)))
            before, self.progress = page, (k + 1) / len(self._moments)
        for beat in beats:
            places = sorted(self._tracks[beat["track"]].shots)
            beat |= {key: bisect_left(places, beat[key]) for key in ("from", "at")}
        tracks = [[track.shots[place] for place in sorted(track.shots)] for track in self._tracks]
        is_paced = not slide.beats and slide.pace != "play"
        return outline | {"file": file, "beats": beats, "tracks": tracks, "paced": is_paced}

    def _beat(self, page: LessonPage, before: LessonPage | None) -> Work[dict[str, Any]]:
        caption = self._caption(page.caption, WORDS_SHARE * self._free)
        beat = self._slide.beats[page.beat - 1] if self._slide.beats and page.beat else None
        way = (yield from self._way(beat, page.beat)) if beat else []
        has_steps = not page.question and max(run.last for run in page.runs) > 0
        place, is_same = place_of(page.frames), before is not None and _is_same_track(before, page)
        if not is_same:
            self._tracks.append(_Track(DETAILS[0]))
        track = self._tracks[-1]
        if place not in track.shots:
            detail, line = yield from self._fitted(page, SOME_STEPS * has_steps + len(way))
            track.detail, track.shots[place] = detail, (_label(page.frames), line)
            yield None
        sweep = yield from self._sweep(page, way, track, self._free / (1 + has_steps))
        start = place_of(before.frames) if before and _has_moved(before, page) else place
        if has_steps:
            yield from self._steps(page, track, start[0])
        return {
            "caption": caption,
            "question": page.question,
            "answer": page.answer,
            "track": len(self._tracks) - 1,
            "from": start,
            "at": place,
            "sweep": sweep,
            "seconds": beat.seconds if beat else SECONDS,
        }

    def _caption(self, text: str, room: float) -> int | None:
        line = self._store.add(markup.caption(text, svg.formula), room)
        return self._store.add(markup.caption(text, markup.as_source)) if line is None else line

    def _fitted(self, page: LessonPage, others: int) -> Work[tuple[Detail, int]]:
        """The beat's own picture is never left out, so its detail gives way."""
        for number, detail in enumerate(DETAILS):
            # Shapes are shared between steps, but each has bitmaps of its own.
            pieces = yield from shot(page, page.frames, detail)
            bitmaps = sum(len(piece) for piece in pieces if "<image" in piece)
            leaves_room = number >= FAIR_DETAIL or bitmaps * others < self._free
            if leaves_room and (line := self._store.add(pieces, self._free)) is not None:
                return detail, line
        line = self._store.add((yield from shot(page, page.frames, detail, markup.as_source)))
        assert line is not None
        return detail, line

    def _way(self, beat: Beat, number: int) -> Work[list[tuple[str, Moment]]]:
        """The values that the beat sweeps through, each at the beat's own step."""
        old, new = self._moments[number - 1].scene, self._moments[number]
        found = []
        for words, station in stations(old, beat, MOST_STRIDES):
            scene = yield from called_aside(partial(station.applied, old))
            for k, side in enumerate(new.scene.sides):
                scene = scene.with_side(k, step=side.step, substep=side.substep)
            found.append((words, replace(new, scene=scene)))
        return found

    def _sweep(
        self, page: LessonPage, way: list[tuple[str, Moment]], track: _Track, room: float
    ) -> Work[list[Shot]]:
        if not way:
            return []
        shots = {len(way) - 1: (way[-1][0], track.shots[place_of(page.frames)][1])}
        spared, latest = self._free - room, page
        for k in chosen_steps(0, len(way) - 1, len(way)):
            if k in shots:
                continue
            words, moment = way[k]
            try:
                latest = yield from aside(drawn_page(replace(page, moment=moment), latest))
            except InputError:  # a value on the way that this data does not allow
                continue
            pieces = yield from shot(latest, latest.frames, track.detail)
            if (line := self._store.add(pieces, self._free - spared)) is None:
                break
            shots[k] = words, line
            yield None
        return [shots[k] for k in sorted(shots)] if len(shots) > 1 else []

    def _steps(self, page: LessonPage, track: _Track, start: int) -> Work[None]:
        """Of the whole run, and of the stretch from `start` that this beat plays."""
        shares = len(self._slide.beats) + 1
        most = min(max(STEPS_IN_ALL // shares, FEWEST_STEPS), MOST_STEPS)
        last, (step, _) = max(run.last for run in page.runs), place_of(page.frames)
        steps = chosen_steps(0, last, most)
        if start < step and (start, step) != (0, last):
            steps = [*chosen_steps(start, step, FEWEST_STEPS), *steps]
        reel = yield from aside(frames_along(page.runs, list(dict.fromkeys(steps))))
        is_by_substep = self._slide.pace == "substep" and not self._slide.beats
        for frames in (*reel, *substeps(reel, max(most - len(reel), most // 2 * is_by_substep))):
            if (place := place_of(frames)) not in track.shots:
                line = self._store.add((yield from shot(page, frames, track.detail)), self._free)
                if line is None:
                    return
                track.shots[place] = _label(frames), line
                yield None


def _is_same_track(before: LessonPage, page: LessonPage) -> bool:
    """A question has a track to itself, or the slider would give its answer away."""
    if before.question or page.question or list(before.runs) != list(page.runs):
        return False
    scenes = before.moment.scene, page.moment.scene
    are_in_step = all(len({side.step for side in scene.sides}) == 1 for scene in scenes)
    panels = [each.panel and each.panel.view for each in (before, page)]
    return are_in_step and scenes[0].view == scenes[1].view and panels[0] == panels[1]


def _has_moved(before: LessonPage, page: LessonPage) -> bool:
    """From one result to another is no move, though the runs differ in length."""
    return before.moment.scene.sides[0].step not in (None, page.moment.scene.sides[0].step)


def _label(frames: Frames) -> str:
    last = max((frame.run.last for frame in frames if frame), default=0)
    return str(Text("Step {n} of {last}", n=place_of(frames)[0], last=last))
