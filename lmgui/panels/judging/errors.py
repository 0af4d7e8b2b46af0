"""Training and held-out error at each step of a run, and the axis that errors are drawn on."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.figure import Axis, Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import Ink, Layer, Line, Mark, Points, Rule, pairs
from lmgui.core.model import Model
from lmgui.core.panel import PanelJob
from lmgui.core.run import Run
from lmgui.core.text import Label, Text
from lmgui.panels.judging.fitting import error_of
from lmgui.panels.judging.marks import HELD_OUT

TRAINING = Layer("training", Text("training"))
LONG_RUN = 200  # past this the steps are on a log axis, which gives the first ones room
MOST_STEPS = 200  # of a longer run, a spread of this many iterates is scored


def shown(frame: Frame, errors: Array) -> Array:
    """Work on images reports accuracy, and the rest error."""
    return 100 - errors if frame.data.is_images else errors


def error_axis(frame: Frame, errors: Array, headroom: float = 0.08) -> Axis:
    worst = float(np.fmax.reduce(errors, initial=0.0))
    if frame.problem.method.regression:
        # Overfitting can be worse by any factor. Past twice the error of a constant, clip it.
        ceiling = 2 * float(np.std(frame.data.y)) or 1.0
        top = min(worst, ceiling) or ceiling
        if np.fmin.reduce(errors, initial=np.inf) > top and np.isfinite(worst):
            top = worst or top
        return Axis(Text("RMS error"), (-0.03 * top, (1 + headroom) * top), either=True)
    top = max(worst, 10.0)
    every = 5 if top < 16 else 10 if top < 45 else 25
    ticks: dict[float, Label] = {at: str(at) for at in range(0, 101, every)}
    if frame.data.is_images:
        return Axis(Text("accuracy %"), (100 - 1.06 * top, 100 + headroom * top), ticks=ticks)
    return Axis(Text("error %"), (-0.06 * top, (1 + headroom) * top), ticks=ticks)


def step_axis(last: int) -> Axis:
    return Axis(Text("step"), (0, max(last, 1)), log=last > LONG_RUN, either=True, whole=True)


def _errors(frame: Frame, model: Model, training: Array, held_out: Array | None) -> list[float]:
    data = frame.data
    parts = [(data, training), (data.held_out, held_out)]
    return [
        error_of(model.decide(scores) != part.y if data.classes else scores - part.y)
        for part, scores in parts
        if part and scores is not None
    ]


class RunErrors(NamedTuple):
    run: Run
    rows: Array  # of the step, the training error and any held-out error


@dataclass(frozen=True)
class _Subject:
    run: Run
    last: int
    frame: Frame = field(compare=False)  # any of that run's


def _subject(frame: Frame, _: object) -> _Subject | None:
    run, data = frame.run, frame.data
    has_errors = frame.problem.is_iterative and (data.held_out or data.is_images)
    return _Subject(run, run.last, frame) if has_errors and run.record else None


def _follow(subject: _Subject) -> Iterator[tuple[float, RunErrors | None]]:
    frame = subject.frame
    rows: list[list[float]] = []
    data, path = frame.data, frame.path(MOST_STEPS)
    for index, model in path:
        yield len(rows) / len(path), None
        held_out = model.scores(data.held_out.X) if data.held_out else None
        rows.append([index, *_errors(frame, model, model.training_scores(data), held_out)])
    yield 1.0, RunErrors(frame.run, np.array(rows))


RUN_ERRORS = PanelJob(_follow, subject=_subject, brief=True)


def run_errors_plot(frame: Frame, found: RunErrors | None) -> Plot:
    """Strong up to this step, and faint after it."""
    now = frame.model_index
    present = np.array(_errors(frame, frame.model, frame.scores, frame.held_out_scores))
    rows = found.rows if found and found.run is frame.run else np.empty((0, 1 + len(present)))
    y = error_axis(frame, rows[:, 1:].ravel() if len(rows) else present, 0.3)
    assert y.span is not None
    marks: list[Mark] = [Rule(x=frame.index, ink="accent")]
    readout: list[tuple[Label, Ink]] = []
    series: list[tuple[Layer, Ink, float]] = [(TRAINING, "ink", 0), (HELD_OUT, "second", 1.6)]
    for k, value in enumerate(shown(frame, present)):
        layer, ink, ring = series[k]
        number = f"{value:.1f}%" if frame.data.classes else f"{value:.3g}"
        readout.append((Text("{name} {value}", name=layer.label, value=number), ink))
        xy = pairs(rows[:, 0], np.minimum(shown(frame, rows[:, 1 + k]), 100 * y.span[1]))
        here = pairs([now], value)
        marks.append(Line(xy, 1.0, ink=ink, opacity=0.25))
        marks.append(Line(np.vstack([xy[xy[:, 0] < now], here]), 1.8, ink=ink))
        marks.append(Points(here, size=7, ring=ring, ink=ink))
    return Plot(marks, step_axis(frame.run.last), y, readout=readout, grid=True, seeks=True)
