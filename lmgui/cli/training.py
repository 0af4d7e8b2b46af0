"""What `run`, `check` and `export` share: from options to a scene, and on to a finished run."""

import os
from argparse import Namespace
from dataclasses import fields, replace
from pathlib import Path

import numpy as np

from lmgui.cli.terminal import progress_bar
from lmgui.cli.typed import typed_settings
from lmgui.core.outcome import InputError
from lmgui.core.run import Run
from lmgui.core.text import Text, use_notation
from lmgui.data.images.preparation import drawn
from lmgui.data.tables.selection import Choices
from lmgui.documents.catalogue import MAX_IMAGES
from lmgui.documents.editing import with_positive
from lmgui.documents.opening import Opened, is_data, open_file
from lmgui.documents.origin import drawn_note


def scene_number(options: Namespace) -> int:
    return options.scene if isinstance(options.scene, int) else 1


def choices_from(options: Namespace) -> Choices:
    return Choices(**{field.name: getattr(options, field.name) for field in fields(Choices)})


def opened_from(options: Namespace) -> Opened:
    choices = choices_from(options)
    if options.test_labels and not options.test:
        raise InputError(Text("--test-labels needs --test."))
    if not is_data(options.file):
        for flag, value in vars(choices).items():
            if value is not None and (not options.test or flag in ("classes", "labels")):
                message = Text("--{flag} needs a file of samples, not {file}.")
                raise InputError(message.filled(flag=flag, file=options.file))
    elif options.test and _has_no_header(options.file) and not _has_no_header(options.test):
        choices = Choices(classes=choices.classes, labels=choices.labels, shape=choices.shape)
    opened = open_file(options.file, options.method, choices, scene_number(options))
    if is_data(options.file) and not options.method:
        raise InputError(Text("Choose a method with --method. `lmgui methods` lists them."))
    if opened.slide and opened.slide.is_page:
        message = Text("Scene {number} is a page of words, with no model. Choose one with --scene.")
        raise InputError(message.filled(number=opened.index + 1))
    book = options.notation or (opened.lesson and opened.lesson.notation) or opened.scene.notation
    scene = replace(opened.scene, notation=book)
    use_notation(book)
    if options.positive is not None:
        scene = with_positive(scene, options.positive)
    if options.hold_out:
        scene = scene.with_share(options.hold_out)
    side = scene.sides[0]
    settings = {**side.settings, **typed_settings(side.method.params, options.set)}
    return _within_reach(replace(opened, scene=scene.with_side(0, settings=settings)))


def _has_no_header(file: str) -> bool:
    """Beside such a file, the names of columns are meant for a test table."""
    return Path(file).suffix.lower() == ".npz" or os.path.isdir(file)  # noqa: PTH112


def _within_reach(opened: Opened) -> Opened:
    """Two classes of MNIST are more images than the matrix methods can take."""
    scene, data = opened.scene, opened.scene.data
    if not data.is_images or len(data) <= MAX_IMAGES or scene.sides[0].method.on_points:
        return opened
    fewer = drawn(data, MAX_IMAGES, np.random.default_rng(0))
    scene = replace(scene, data=fewer, recipe=None, original=None, split=None)
    return replace(opened, scene=scene, notes=[*opened.notes, drawn_note(MAX_IMAGES, len(data))])


def finish(run: Run) -> Run:
    """Run to the end, with a progress bar on a terminal if that takes long."""
    limit = getattr(run.problem.asked, "max_steps", 0)
    with progress_bar() as show:
        while not run.advance(0.4):
            step = max(run.last, 0)
            show(step / max(limit, 1), Text("step {n} of at most {limit}", n=step, limit=limit))
    return run
