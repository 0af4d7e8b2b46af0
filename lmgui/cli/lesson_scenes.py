"""Which of a lesson's scenes an export covers."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from lmgui.cli.arguments import ALL
from lmgui.cli.training import choices_from, scene_number
from lmgui.core.outcome import InputError
from lmgui.core.text import Text
from lmgui.documents.lesson import Lesson
from lmgui.documents.opening import EXAMPLE, is_data, open_file
from lmgui.documents.pictures import MAIN

CHANGES = ("method", "set", "positive", "test", "hold_out", "step", "option")


def scenes_as_written(options: Namespace) -> tuple[Lesson, Sequence[int]] | None:
    """Those that are to be shown beat by beat. With None, one scene is shown by its run."""
    if options.scene == ALL:
        lesson = _whole_lesson(options)
        return lesson, range(len(lesson.slides))
    changes = _changes_asked(options)
    if changes or not options.slides or is_data(options.file) or options.file.startswith(EXAMPLE):
        return None
    opened = open_file(options.file, slide=scene_number(options))
    if opened.lesson and opened.slide and (opened.slide.beats or opened.slide.is_page):
        tell_of_other_scenes(opened.lesson, options)
        return opened.lesson, [opened.index]
    return None


def lesson_for_a_web_page(options: Namespace) -> Lesson | None:
    """A lesson's file gives all its scenes, unless one is picked. With None, a scene is shown."""
    if options.scene == ALL:
        return _whole_lesson(options)
    if is_data(options.file):
        return None
    is_example, changes = options.file.startswith(EXAMPLE), _changes_asked(options)
    opened = open_file(options.file, slide=scene_number(options))
    if (lesson := opened.lesson) is None:
        return None
    if is_example or options.scene is not None or len(lesson.slides) == 1:
        slide = lesson.slides[opened.index]
        return None if changes else replace(lesson, title=slide.title, slides=(slide,))
    if changes:
        message = Text("--{flag} changes one scene. Choose it with --scene.")
        raise InputError(message.filled(flag=changes[0]))
    return lesson


def _whole_lesson(options: Namespace) -> Lesson:
    if is_data(options.file) or not (lesson := open_file(options.file).lesson):
        raise InputError(Text("--scene all needs a lesson, not {file}.", file=options.file))
    if changes := _changes_asked(options):
        message = Text("--scene all shows a lesson as it is written, so it takes no --{flag}.")
        raise InputError(message.filled(flag=changes[0]))
    return lesson


def tell_of_other_scenes(lesson: Lesson, options: Namespace) -> None:
    if options.scene is None and len(lesson.slides) > 1 and not options.file.startswith(EXAMPLE):
        message = Text(
            "This is scene 1 of {count}. Choose another with --scene, "
            "or make slides of them all with --scene all -o slides.pdf."
        )
        print(message.filled(count=len(lesson.slides)), file=sys.stderr)


def _changes_asked(options: Namespace) -> list[str]:
    given = {name: getattr(options, name) for name in CHANGES} | vars(choices_from(options))
    given["view"] = None if options.view == MAIN else options.view
    return [name.replace("_", "-") for name, value in given.items() if value not in (None, [])]
