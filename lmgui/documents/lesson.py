"""A lesson is an ordered list of scenes, each with its words and its place to stop."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from lmgui.core.outcome import InputError
from lmgui.core.resources import RESOURCES
from lmgui.core.run import Run
from lmgui.core.text import Text
from lmgui.documents.beat import Beat, Stop
from lmgui.documents.beat_file import beat_from_json, beat_to_json, names_in
from lmgui.documents.scene import Scene, empty_scene
from lmgui.documents.scene_file import notation_in, scene_from_json, scene_to_json
from lmgui.documents.storage import damaged, entry, one_of, read_json, write_json
from lmgui.documents.wording import Wording, escaped, wording_in
from lmgui.views.events import RESULT, START, events_of
from lmgui.views.quiz import QUESTIONS

SUFFIX = ".lmlesson"
FORMAT, VERSION = "lmgui-lesson", 2
MOST_SLIDES, MOST_BEATS = 500, 50
TOO_MANY_BEATS = Text("A scene can have at most {most} beats.", most=MOST_BEATS)
PICTURE_TYPES = {b"\x89PNG": "image/png", b"\xff\xd8\xff": "image/jpeg"}  # by their first bytes
DATA_PREFIX = "data."  # marks a control as one of the data's
CHANGED = Text("My changed scenes")
PACES = {
    "substep": Text("one sub-step"),
    "iteration": Text("one iteration"),
    "play": Text("plays to the stop"),
}


@dataclass(frozen=True, eq=False)
class Slide:
    id: str
    stored: dict[str, Any]  # the scene as JSON, built only when opened; empty for a page of words
    title: Wording = field(default_factory=Wording)
    text: Wording = field(default_factory=Wording)  # `wording.paragraphs` reads its markup
    controls: tuple[str, ...] = ()  # parameters to show; "data.noise" is one of the data's
    panels: tuple[str, ...] = ()  # panels to offer
    # These four say what the clicker does in a scene that has no beats.
    stop: str = RESULT  # an event's id, START or RESULT
    count: int = 1  # which occurrence of the event
    pace: str = "play"  # what one press does
    ask: str = ""  # a question to put before each step
    beats: tuple[Beat, ...] = ()
    picture: bytes = b""  # a PNG or JPEG file, on a page of words
    poster: int = 0  # after how many beats it has made its point, and can stand alone

    def __post_init__(self) -> None:
        if self.beats and self.beats[-1].ask:  # the answer takes a press of its own
            object.__setattr__(self, "beats", (*self.beats, Beat()))

    @property
    def is_page(self) -> bool:
        return not self.stored

    @property
    def picture_type(self) -> str:
        kinds = PICTURE_TYPES.items()
        return next((kind for start, kind in kinds if self.picture.startswith(start)), "")

    def scene(self) -> Scene:
        return empty_scene() if self.is_page else scene_from_json(self.stored)

    def showing(self, scene: Scene) -> "Slide":
        """The same words over another scene. Its stop stays, if that scene's method has it."""
        stop = self.stop if self.can_stop_in(scene) else RESULT
        return replace(self, stored=scene_to_json(scene), stop=stop, picture=b"")

    def after(self, beats: int) -> "Slide":
        """With the text and the controls that so many beats leave, and the beats still to come."""
        text, controls = self.text, self.controls
        for beat in self.beats[:beats]:
            text, controls = beat.text or text, controls if beat.controls is None else beat.controls
        poster = max(self.poster - beats, 0)
        return replace(self, text=text, controls=controls, beats=self.beats[beats:], poster=poster)

    def can_stop_in(self, scene: Scene) -> bool:
        return self.stop in (START, RESULT, *events_of(scene.sides[0].method))

    def stop_in(self, run: Run) -> int | None:
        return Stop(self.stop, self.count).step_in(run)


@dataclass(frozen=True, eq=False)
class Lesson:
    title: Wording = field(default_factory=Wording)
    slides: tuple[Slide, ...] = ()
    extras: Mapping[str, Any] = field(default_factory=dict)  # the file's other keys, as they came

    @property
    def notation(self) -> str:
        """For all of its scenes; if it names none, each scene's own or the reader's."""
        return notation_in(dict(self.extras))


def save_changed(scenes: Sequence[tuple[Slide, Scene, int]], path: Path) -> None:
    """What a person made of some slides, each at some beat, as a lesson of its own."""
    slides = tuple(slide.after(k).showing(scene) for slide, scene, k in scenes[-MOST_SLIDES:])
    save_lesson(Lesson(Wording().reworded(str(CHANGED)), slides), path)


def save_lesson(lesson: Lesson, path: Path) -> None:
    header = {"format": FORMAT, "version": VERSION, "title": lesson.title.versions}
    scenes = [_slide_to_json(slide) for slide in lesson.slides]
    write_json(path, {**header, **lesson.extras, "scenes": scenes})


def load_lesson(path: Path, check_scenes: bool = True) -> Lesson:
    document = read_json(path, FORMAT, VERSION)
    stored = entry(document, "scenes", list)
    if not 0 < len(stored) <= MOST_SLIDES:
        message = Text("A lesson must have from 1 to {most} scenes, and this has {count}.")
        raise InputError(message.filled(most=MOST_SLIDES, count=len(stored)))
    slides = []
    for number, item in enumerate(stored, start=1):
        title = Wording()
        try:
            title = wording_in(item, "title")
            slides.append(_slide(item if document["version"] > 1 else _migrated(item), title))
            if check_scenes and not slides[-1].can_stop_in(slides[-1].scene()):
                raise damaged("stop")
        except InputError as error:
            message = Text("Scene {number} (“{title}”): {cause}", number=number, title=title)
            raise InputError(message.filled(cause=error.message)) from None
    notation_in(document)
    own = ("format", "version", "title", "scenes")
    extras = {key: value for key, value in document.items() if key not in own}
    return Lesson(wording_in(document, "title"), tuple(slides), extras)


def _slide_to_json(slide: Slide) -> dict[str, Any]:
    words = {"id": slide.id, "title": slide.title.versions, "text": slide.text.versions}
    keys = ("controls", "panels", "stop", "count", "pace", "ask")
    optional = {
        "beats": [beat_to_json(beat) for beat in slide.beats],
        "picture": base64.b64encode(slide.picture).decode(),
        "poster": slide.poster,
        "scene": slide.stored,
    }
    given = {key: value for key, value in optional.items() if value}
    return words | {key: getattr(slide, key) for key in keys} | given


def _migrated(document: dict[str, Any]) -> dict[str, Any]:
    """In version 1, text had no markup, and every scene had a model and no beats."""
    if not entry(document, "scene", dict):
        raise damaged("scene")
    text = {code: escaped(words) for code, words in wording_in(document, "text").versions.items()}
    return document | {"text": text, "beats": None, "picture": None, "poster": None}


def _slide(document: object, title: Wording) -> Slide:
    beats = entry(document, "beats", list, [])
    if len(beats) > MOST_BEATS:
        raise InputError(TOO_MANY_BEATS)
    slide = Slide(
        id=entry(document, "id", str, ""),
        stored=entry(document, "scene", dict, {}),
        title=title,
        text=wording_in(document, "text"),
        controls=names_in(document, "controls") or (),
        panels=names_in(document, "panels") or (),
        stop=entry(document, "stop", str, RESULT),
        count=max(1, entry(document, "count", int, 1)),
        pace=one_of(document, "pace", PACES, "play"),
        ask=one_of(document, "ask", QUESTIONS, ""),
        beats=tuple(_beat(number, each) for number, each in enumerate(beats, start=1)),
        picture=_picture(document),
        poster=entry(document, "poster", int, 0),
    )
    if slide.poster < 0:
        raise damaged("poster")
    if slide.picture and not (slide.picture_type and slide.is_page):
        raise damaged("picture")
    return slide


def _beat(number: int, document: object) -> Beat:
    try:
        return beat_from_json(document)
    except InputError as error:
        message = Text("Beat {number}: {cause}", number=number, cause=error.message)
        raise InputError(message) from None


def _picture(document: object) -> bytes:
    try:
        return base64.b64decode(entry(document, "picture", str, ""), validate=True)
    except ValueError:
        raise damaged("picture") from None


@cache
def bundled_lessons() -> tuple[Lesson, ...]:
    """The examples, then the course."""
    return tuple(map(_bundled, _bundled_paths()))


def _bundled_paths() -> list[Path]:
    return sorted((RESOURCES / "lessons").glob(f"*{SUFFIX}"))


@cache
def _bundled(path: Path) -> Lesson:
    return load_lesson(path, check_scenes=False)


def example(name: str) -> Slide:
    for lesson in map(_bundled, _bundled_paths()):  # no more are read than need be
        for slide in lesson.slides:
            if slide.id == name.lower():
                return slide
    raise InputError(Text("There is no example “{name}”. `lmgui examples` lists them.", name=name))
