"""Writes the file. Like the other writers, it yields its progress, and closing it leaves none."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from lmgui.core.outcome import InputError
from lmgui.core.text import Text
from lmgui.documents.handout.page import ALONE, IN_A_LESSON, WORDS, page
from lmgui.documents.lesson import Lesson
from lmgui.documents.pages import in_notation, notation_of
from lmgui.documents.storage import replacing
from lmgui.qt.export.files import Progress
from lmgui.qt.handout.scenes import SceneWriter


def write_handout(lesson: Lesson, path: Path, warn: Callable[[Text], None]) -> Progress:
    count, scenes = len(lesson.slides), []
    with replacing(path) as draft:
        for index, slide in enumerate(lesson.slides):
            place = Text("Scene {number} (“{title}”): {cause}", number=index + 1, title=slide.title)
            try:
                writer = SceneWriter(slide, ALONE if count == 1 else IN_A_LESSON)
                with closing(in_notation(notation_of(lesson, slide), writer.write())) as work:
                    for _ in work:
                        yield (index + writer.progress) / count
            except InputError as error:
                if count == 1:
                    raise
                raise InputError(place.filled(cause=error.message)) from None
            scenes.append((str(slide.title), writer.content))
            if not writer.has_file:
                note = WORDS["too_large"]
                warn(place.filled(cause=note) if count > 1 else note)
        yield 1.0
        draft.write_bytes(page(str(lesson.title), scenes).encode(errors="replace"))
