"""The menu of all that is rarely done to a scene or a beat."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QInputDialog, QMenu

from lmgui.core.params import parameters
from lmgui.core.text import Label, Text
from lmgui.documents.beat import SECONDS
from lmgui.documents.beat_words import STOPS
from lmgui.documents.lesson import DATA_PREFIX, PACES
from lmgui.documents.lesson_editing import with_beat_moved
from lmgui.documents.scene import Scene
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.course import Course
from lmgui.qt.state.lesson_editor import LessonEditor
from lmgui.qt.views.live_menus import add_entry
from lmgui.views.events import events_of
from lmgui.views.quiz import QUESTIONS

TIMES = {0: Text("At once")} | {n: Text("{n} s", n=n) for n in (1, SECONDS, 5, 10)}
BEAT_MOVES = {-1: Text("Move the beat earlier"), 1: Text("Move the beat later")}


def fill_options(state: AppState, course: Course, menu: QMenu) -> None:
    editor, index, k = course.editor, course.index, course.beats.beat
    slide, count = editor.slide, len(editor.draft.slides)
    if k:
        _choice(menu, Text("This beat takes"), TIMES, slide.beats[k - 1].seconds, editor.time_beat)
        for direction, words in BEAT_MOVES.items():
            can_move = with_beat_moved(slide, k, direction)[1] != k
            add_entry(menu, words, partial(editor.move_beat, direction), enabled=can_move)
        add_entry(menu, Text("Remove the beat"), editor.remove_beat)
        menu.addSeparator()
    if not slide.is_page:
        _controls(menu.addMenu(str(Text("Controls while presenting"))), editor, state.scene)
        if not slide.beats:
            _stepping(menu, editor, state.scene)
        menu.addSeparator()
    for words, place in ((Text("Move it earlier"), index - 1), (Text("Move it later"), index + 1)):
        add_entry(menu, words, partial(editor.move_scene, index, place), enabled=0 <= place < count)
    add_entry(menu, Text("Remove the scene"), editor.remove_scene, enabled=count > 1)


def _choice(
    menu: QMenu, title: Text, choices: Mapping[Any, Label], now: object, act: Callable[[Any], None]
) -> None:
    inner = menu.addMenu(str(title))
    for key, words in choices.items():
        add_entry(inner, words, partial(act, key), key == now)


def _controls(menu: QMenu, editor: LessonEditor, scene: Scene) -> None:
    offered = {name: p.label for name, p in parameters(scene.sides[0].method.params).items()}
    for name, parameter in parameters(scene.recipe.declaration).items() if scene.recipe else ():
        offered[DATA_PREFIX + name] = Text("Data: {name}", name=parameter.label)
    shown = set(editor.slide.controls)
    for name, words in offered.items():
        toggled = tuple(each for each in offered if each in shown ^ {name})
        add_entry(menu, words, partial(editor.change, controls=toggled), name in shown)


def _stepping(menu: QMenu, editor: LessonEditor, scene: Scene) -> None:
    """Without beats, the clicker steps through the run."""
    slide = editor.slide

    def count() -> None:
        question = str(Text("Stop at which occurrence of the event?"))
        number, is_given = QInputDialog.getInt(menu, "lmgui", question, slide.count, 1, 999)
        if is_given:
            editor.change(count=number)

    def setter(name: str) -> Callable[[Any], None]:
        return lambda value: editor.change(**{name: value})

    stops = STOPS | events_of(scene.sides[0].method)
    questions = {"": Text("no question"), **QUESTIONS}
    _choice(menu, Text("Each press"), PACES, slide.pace, setter("pace"))
    _choice(menu, Text("Ask"), questions, slide.ask, setter("ask"))
    _choice(menu, Text("Stop at"), stops, slide.stop, setter("stop"))
    if slide.stop not in STOPS:
        add_entry(menu, Text("Occurrence: {n}…", n=slide.count), count)
