"""What `--view`, `--option` and `--step` ask `lmgui export` to show."""

from argparse import Namespace
from dataclasses import replace

from lmgui.cli.training import finish
from lmgui.cli.typed import typed_settings
from lmgui.core.figure import Sheet
from lmgui.core.frame import Frame, frame_at
from lmgui.core.model_card import MODEL, CardOptions
from lmgui.core.outcome import InputError
from lmgui.core.params import parameters, parse_params, settings_of
from lmgui.core.run import Run
from lmgui.core.text import Text
from lmgui.documents.pictures import CARD, MAIN, Frames, Subject
from lmgui.documents.scene import Scene
from lmgui.panels.table import TABLE, iteration_table
from lmgui.views.canvas.geometry import fits_canvas
from lmgui.views.judging import CanvasOptions
from lmgui.views.panel_choice import central_panel


def frames_at_step(runs: list[Run], step: int | None) -> Frames:
    return [frame_at(run, step) if run.last >= 0 else None for run in runs]


def subject_asked_for(scene: Scene, frames: Frames, options: Namespace) -> Subject:
    for name, text in options.option:
        owner, declaration = _owner_of(name, Subject(scene, options.view), frames[0])
        typed = typed_settings(declaration, [(name, text)])
        parse_params(declaration, typed)
        settings = settings_of(scene.view.parsed(owner, declaration)) | typed
        scene = replace(scene, view=scene.view.with_options(owner, settings))
    return Subject(scene, options.view).studied(frames[0])


def with_view_asked_for(scene: Scene, runs: list[Run], options: Namespace) -> Scene:
    """A web page always has the picture, so a panel goes beside it."""
    if options.view == MAIN and not options.option:
        return scene
    frames = frames_at_step([finish(run) for run in runs], options.step)
    subject = subject_asked_for(scene, frames, options)
    if options.view in (CARD, MODEL):
        return subject.scene.with_view(card="model" if options.view == MODEL else "step")
    if options.view == MAIN:
        return subject.scene
    return subject.scene.with_view(panel=subject.panel(frames[0]).id, placement="beside")


def _owner_of(option: str, subject: Subject, frame: Frame | None) -> tuple[str, type]:
    """The main picture also has the options of a panel that stands in for the canvas."""
    if subject.view == MODEL:
        return MODEL, CardOptions
    if subject.view == CARD:
        panel = None
    elif subject.view != MAIN:
        panel = subject.panel(frame)
    elif frame and not fits_canvas(subject.scene.data) and option not in parameters(CanvasOptions):
        panel = central_panel(frame)
    else:
        return MAIN, CanvasOptions
    if panel is None or panel.options is None:
        raise InputError(Text("The view “{name}” has no options.", name=subject.view))
    return panel.id, panel.options


def table_asked_for(scene: Scene, runs: list[Run], options: Namespace, suffix: str) -> Sheet:
    if options.view in (MAIN, TABLE.id):
        return iteration_table(runs[0], as_csv=suffix == ".csv")
    frames = frames_at_step(runs, options.step)
    shown = subject_asked_for(scene, frames, options).draw(frames, *options.size or (960, 720))
    if not isinstance(shown, Sheet):
        raise InputError(Text("The view “{name}” is a picture, not a table.", name=options.view))
    return shown
