"""The objective over the whole run: strong up to this step, faint after it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.figure import HIDDEN, Axis, Figure, Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import Box, Ink, Line, Mark, Points, Rule, pairs
from lmgui.core.panel import Look, Panel
from lmgui.core.text import Label, Text
from lmgui.panels.judging.errors import RUN_ERRORS, run_errors_plot, step_axis

BINS = 220
MET, NEARLY_MET = 1e-9, 0.01  # by how much a hard margin's constraints may fall short
INFEASIBLE = Text(
    "Dashed while some margin is below 1: the primal then bounds nothing, and may lie below the "
    "dual."
)


class Series(NamedTuple):
    owner: Frame
    measure: str
    label: Label
    ink: Ink

    def stated(self, value: float) -> Text:
        return Text("{name} {value}", name=self.label, value=value * self.owner.problem.cost_scale)


def draw(frame: Frame, look: Look) -> Figure:
    series = _series(frame, look.rival)
    readout = [(s.stated(s.owner.current.measures[s.measure]), s.ink) for s in series]
    shortfall = frame.current.measures.get("_shortfall", 0)
    if shortfall > MET and look.rival is None:
        unmet = Text("margins short by {value:.2g}", value=shortfall)
        readout.append((unmet, "bad" if shortfall > NEARLY_MET else "muted"))
    elif len(series) == 2 and look.rival is None:
        gap = frame.current.measures["objective"] - frame.current.measures["dual"]
        readout.append((Text("gap {value}", value=max(gap, 0.0)), "muted"))
    if not frame.run.record:  # a preview has values, but no history
        return Figure([Plot([], HIDDEN, HIDDEN, readout=readout)])
    curves = [
        (f, f.trace[name] * f.problem.cost_scale, ink)
        for f, name, _, ink in series
        if name in f.trace
    ]
    last = max([1, *(len(values) - 1 for _, values, _ in curves)])
    log = all(len(v) and np.nanmin(v) > 0 for _, v, ink in curves if ink != "second")
    future: list[Mark] = []
    past: list[Mark] = []
    for owner, values, ink in curves:
        xy = _in_view(values, look.boxes.get(0))
        now = owner.model_index
        if 0 <= now < len(values):
            here = pairs([now], values[now])
            ahead = xy[max(np.searchsorted(xy[:, 0], now) - 1, 0) :]
            future += _strokes(Line(ahead, 1.0, ink=ink, opacity=0.25), owner)
            past += _strokes(Line(np.vstack([xy[xy[:, 0] < now], here]), 1.8, ink=ink), owner)
            past.append(Points(here, size=7, ink=ink))
    plot = Plot(
        [*future, Rule(x=frame.index, ink="accent"), *past],
        step_axis(last),
        Axis(span=_span([values for _, values, _ in curves]) if log else None, log=log, either=log),
        readout=readout,
        grid=True,
        seeks=True,
        read=lambda x, _: _reading(series, max(round(x), 0)),
    )
    caption = INFEASIBLE if "_shortfall" in frame.trace else ""
    # Images have a panel of their own for this.
    if not (frame.problem.is_iterative and frame.data.held_out) or frame.data.is_images:
        return Figure([plot], caption)
    errors = replace(run_errors_plot(frame, look.findings), x=plot.x, place=(0, 0.47, 1, 0.53))
    upper = replace(plot, x=replace(plot.x, label=""), place=(0, 0, 1, 0.47))
    return Figure([upper, errors], caption)


def _strokes(line: Line, owner: Frame) -> list[Line]:
    """A hard margin's primal is solid only between iterates that meet its constraints."""
    if line.ink == "second" or "_shortfall" not in owner.trace:
        return [line]
    is_met = owner.trace["_shortfall"].take(line.xy[:, 0].astype(int), mode="clip") <= MET
    solid = np.where(is_met[:, None], line.xy, np.nan)
    return [replace(line, dash="dashed"), replace(line, xy=solid, key="feasible")]


def _series(frame: Frame, rival: Frame | None) -> list[Series]:
    method = frame.problem.method
    if rival is not None:
        own, other = method.title, rival.problem.method.title
        if rival.problem.method is method:
            own, other = Text("this run"), Text("other run")
        return [Series(frame, "objective", own, "ink"), Series(rival, "objective", other, "rival")]
    if "dual" in frame.current.measures:
        primal = Series(frame, "objective", Text("primal"), "ink")
        return [primal, Series(frame, "dual", Text("dual"), "second")]
    return [Series(frame, "objective", method.label("objective"), "ink")]


def _reading(series: list[Series], step: int) -> str:
    values = [
        s.stated(s.owner.trace.value(s.measure, step))
        for s in series
        if s.measure in s.owner.trace and step < len(s.owner.trace)
    ]
    step_named = Text("{name} {value}", name=Text("step"), value=step)
    return "   ".join(map(str, [step_named, *values])) if values else ""


def _in_view(values: Array, box: Box | None) -> Array:
    """Thinned afresh for the steps in view, so that zooming in comes to every one of them."""
    if box is None:
        return thinned(values)
    first = int(np.clip(box[0], 0, max(len(values) - 1, 0)))
    xy = thinned(values[first : int(min(box[1], len(values))) + 2])
    xy[:, 0] += first
    return xy


def _span(curves: list[Array]) -> tuple[float, float] | None:
    values = np.concatenate([[], *curves])
    values = values[(values > 0) & np.isfinite(values)]
    if not len(values):
        return None
    high = float(values.max())
    low = max(float(values.min()), high * 1e-16)
    room = max((high / low) ** 0.06, 1.02)
    return low / room, min(high * room**4, 1e308)  # with room above for the read-out


def thinned(values: Array) -> Array:
    """The curve's points; of a long one, the least and greatest in each stretch."""
    if len(values) <= 2 * BINS:
        return pairs(np.arange(len(values)), values)
    starts = np.unique(np.geomspace(1, len(values), BINS).astype(np.intp)) - 1
    low, high = np.fmin.reduceat(values, starts), np.fmax.reduceat(values, starts)
    ends = np.append(starts[1:] - 1, len(values) - 1)
    falling = values[starts] >= values[ends]
    first, second = np.where(falling, high, low), np.where(falling, low, high)
    return np.stack([pairs(starts, first), pairs(ends, second)], axis=1).reshape(-1, 2)


CURVE = Panel(
    "objective",
    Text("Objective"),
    Text(
        "The objective at every step. Training minimises it, but maximises a dual or Fisher's "
        "ratio. Click to go to a step."
    ),
    draw,
    of_history=True,
    job=RUN_ERRORS,
)
