"""`lmgui export`."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lmgui.cli.arguments import ALL
from lmgui.cli.export_views import (
    frames_at_step,
    subject_asked_for,
    table_asked_for,
    with_view_asked_for,
)
from lmgui.cli.handout import export_handout
from lmgui.cli.lesson_scenes import lesson_for_a_web_page, scenes_as_written, tell_of_other_scenes
from lmgui.cli.terminal import carry_out, confirm_replacing
from lmgui.cli.training import choices_from, finish, opened_from
from lmgui.core.outcome import InputError
from lmgui.core.run import Run
from lmgui.core.text import Text
from lmgui.data.reading import naming
from lmgui.documents import scene_file
from lmgui.documents.handout.page import SUFFIX as WEB_PAGE
from lmgui.documents.held_out_file import read_test, with_test_set
from lmgui.documents.lesson import Lesson, Slide
from lmgui.documents.opening import is_data
from lmgui.documents.pages import lesson_of
from lmgui.documents.scene import Scene
from lmgui.documents.table_export import TABLE_SUFFIXES, write_table
from lmgui.documents.wording import Wording

PICTURE_SUFFIXES = (".png", ".svg", ".pdf", ".gif")


def export(options: Namespace) -> None:
    path = Path(options.output)
    _check_output(path, options)
    confirm_replacing(path, options.force)
    if path.suffix.lower() == WEB_PAGE and (lesson := lesson_for_a_web_page(options)):
        export_handout(lesson, options)
    elif chosen := scenes_as_written(options):
        _export_slides(*chosen, options)
    else:
        _export_scene(path, options)


def _check_output(path: Path, options: Namespace) -> None:
    suffix = path.suffix.lower()
    suffixes = (*PICTURE_SUFFIXES, WEB_PAGE, *TABLE_SUFFIXES, scene_file.SUFFIX)
    if suffix not in suffixes:
        message = Text("Cannot export to {path}: its name must end in one of {suffixes}.")
        raise InputError(message.filled(path=str(path), suffixes=" ".join(suffixes)))
    inputs = filter(None, (options.file, options.test, options.labels, options.test_labels))
    if any(is_data(file) and _is_part_of(path, Path(file)) for file in inputs):
        raise InputError(Text("{path} is the input. Choose another name.", path=str(path)))
    if options.slides and suffix != ".pdf":
        raise InputError(Text("--slides needs a file whose name ends in .pdf."))
    if options.scene == ALL and suffix not in (".pdf", WEB_PAGE):
        raise InputError(Text("--scene all needs a file whose name ends in .pdf or .html."))


def _export_scene(path: Path, options: Namespace) -> None:
    opened, suffix = opened_from(options), path.suffix.lower()
    scene = opened.scene
    if opened.lesson:
        tell_of_other_scenes(opened.lesson, options)
    if options.test:
        test, notes = read_test(
            options.test, scene.problem(), choices_from(options), options.test_labels
        )
        with naming(options.test):
            scene, more = with_test_set(scene, 0, test)
        for note in (*notes, *more):
            print(Text("{file}: {cause}", file=options.test, cause=note), file=sys.stderr)
    if options.title is not None:
        scene = replace(scene, title=options.title)
    runs = [Run(scene.problem(side)) for side in range(len(scene.sides))]
    if suffix not in (scene_file.SUFFIX, WEB_PAGE) or options.step is not None:
        runs = [finish(run) for run in runs]
    if options.step is not None:
        if options.step > (last := max(0, *(run.last for run in runs))):
            message = Text("There is no step {step}: the run ends at step {last}.")
            raise InputError(message.filled(step=options.step, last=last))
        scene = scene.at_step(options.step)
    if suffix == scene_file.SUFFIX:
        scene_file.save_scene(scene, path)
    elif suffix == WEB_PAGE:
        export_handout(lesson_of(with_view_asked_for(scene, runs, options)), options)
    elif suffix in TABLE_SUFFIXES:
        carry_out(write_table(table_asked_for(scene, runs, options, suffix), path))
    else:
        _export_picture(scene, runs, opened.slide, options)


def _is_part_of(output: Path, source: Path) -> bool:
    """Whether it is that file, or a picture in that folder, under whatever spelling or link."""
    try:
        real = output.resolve(strict=True)
        return any(place.samefile(source) for place in (real, *real.parents[1:2]))
    except (OSError, RuntimeError):  # one of them is missing, or its links go round
        return False


def _export_slides(lesson: Lesson, indices: Sequence[int], options: Namespace) -> None:
    from lmgui.qt import preflight

    preflight.go_offscreen()
    from lmgui.cli.export_pictures import write_slides

    if options.title is not None:
        lesson = replace(lesson, title=Wording().reworded(options.title))
    carry_out(write_slides(lesson, indices, options))


def _export_picture(scene: Scene, runs: list[Run], slide: Slide | None, options: Namespace) -> None:
    from lmgui.qt import preflight

    preflight.go_offscreen()
    from lmgui.cli.export_pictures import write_picture

    frames = frames_at_step(runs, options.step)
    subject = subject_asked_for(scene, frames, options)
    carry_out(write_picture(subject, runs, frames, slide, options))
