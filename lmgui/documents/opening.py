"""From a file, or `example:ID`, to a scene. The window and the command line share this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lmgui.core.dataset import MAX_CLASSES, Dataset
from lmgui.core.method import Method
from lmgui.core.outcome import InputError
from lmgui.core.text import Text, listed
from lmgui.data.reading import naming, read_table
from lmgui.data.tables.selection import Choices, Selection
from lmgui.documents import lesson, scene_file
from lmgui.documents.catalogue import method_named
from lmgui.documents.lesson import Lesson, Slide
from lmgui.documents.moments import standing_alone
from lmgui.documents.scene import Scene, Side, as_points, default_method

EXAMPLE = "example:"


@dataclass(frozen=True)
class Opened:
    scene: Scene
    notes: Sequence[Text] = ()
    lesson: Lesson | None = None
    index: int = 0  # of the scene in its lesson

    @property
    def slide(self) -> Slide | None:
        return self.lesson.slides[self.index] if self.lesson else None


def is_data(file: str) -> bool:
    """Whether it holds samples alone, and so names no method."""
    ours = (scene_file.SUFFIX, lesson.SUFFIX)
    return not file.startswith(EXAMPLE) and Path(file).suffix.lower() not in ours


def open_file(
    file: str, method_id: str | None = None, choices: Choices | None = None, slide: int = 1
) -> Opened:
    method = method_named(method_id) if method_id else None
    if is_data(file):
        regression = method.regression if method else None
        data, notes = read_samples(file, regression, choices or Choices())
        if method and not method.regression:
            _check_classes(method, data)
        side = Side(method.id if method else default_method(data))
        return Opened(Scene(as_points(data), (side,), title=Path(file).stem), notes)
    opened = _open_prepared(file, slide)
    if method and method.id != opened.scene.sides[0].method_id:
        return replace(opened, scene=opened.scene.with_side(0, method_id=method.id, settings={}))
    return opened


def _check_classes(method: Method[Any], data: Dataset) -> None:
    """The method would refuse too, but could not say how to choose among a file's classes."""
    most = MAX_CLASSES if method.many_classes else 2
    if len(data.classes) > most:
        message = Text(
            "The data has {count} classes, but {method} takes at most {most}. "
            "Choose among {names} with --classes."
        )
        sizes = {"count": len(data.classes), "most": most}
        raise InputError(message.filled(**sizes, method=method.title, names=listed(data.classes)))


def _open_prepared(file: str, number: int) -> Opened:
    if file.startswith(EXAMPLE):
        slide = lesson.example(file.removeprefix(EXAMPLE))
        whole = next(each for each in lesson.bundled_lessons() if slide in each.slides)
        return Opened(standing_alone(slide), lesson=whole, index=whole.slides.index(slide))
    path = Path(file)
    with naming(file):
        if path.suffix.lower() == scene_file.SUFFIX:
            return Opened(scene_file.load_scene(path))
        whole = lesson.load_lesson(path)
        if not 1 <= number <= len(whole.slides):
            message = Text("There is no scene {number}: the lesson has {count}.")
            raise InputError(message.filled(number=number, count=len(whole.slides)))
        return Opened(standing_alone(whole.slides[number - 1]), lesson=whole, index=number - 1)


def read_samples(
    file: str, regression: bool | None, choices: Choices
) -> tuple[Dataset, list[Text]]:
    """With `regression` None, the targets decide whether they are classes or numbers."""
    with naming(file):
        table = read_table(file, choices.encoding, choices.sheet, choices.labels)
        return Selection(table, choices, regression).dataset()
