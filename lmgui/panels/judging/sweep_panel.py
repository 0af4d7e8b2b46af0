"""Training and unseen error against any numeric parameter; against two, a map."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.figure import Axis, Figure, Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import Area, Captions, Ink, Layer, Line, Mark, Points, Rule, pairs
from lmgui.core.panel import Look, Panel, PanelJob
from lmgui.core.params import choice
from lmgui.core.text import Label, Text, show
from lmgui.panels.judging import ranges
from lmgui.panels.judging.errors import TRAINING, error_axis, shown
from lmgui.panels.judging.marks import HELD_OUT
from lmgui.panels.judging.ranges import Range
from lmgui.panels.judging.sweep import Sweep, Trial, ranges_of, work

NONE = "none"
FOLDED = Layer("held-out", Text("cross-validated"))
CUT_SHORT = Layer("step-limit", Text("step limit"))
BEST = Layer("best", Text("best"))
PRESENT = Layer("present", Text("present"))
CELL = (30, 16)  # the pixels that a cell needs, to hold its number


def sweep_panel(frame: Frame) -> Panel:
    """Its options list the parameters that apply to this frame's problem."""
    return _panel(tuple(ranges.sweepable(frame.problem.asked, frame.data).items()))


@lru_cache(maxsize=64)
def _panel(offered: tuple[tuple[str, Label], ...]) -> Panel:
    names = {name.lower(): name for name, _ in offered}  # a choice is in lower case
    labels = {name.lower(): label for name, label in offered}
    has_tau = "tau" in names

    @dataclass(frozen=True, kw_only=True)
    class Options:
        against: str = choice(
            Text("Vary"),
            Text("What to vary, with the other settings as they are."),
            "tau" if has_tau else next(iter(names), NONE),
            labels,
        )
        second: str = choice(
            Text("and"),
            Text("A second parameter to vary, which turns the curves into a map."),
            NONE,
            {NONE: "—", **labels},
            when=lambda *_: len(names) > 1,
        )

        def __post_init__(self) -> None:
            if self.second == self.against:
                object.__setattr__(self, "second", NONE)

    def sweep_for(frame: Frame, options: Any) -> Sweep:
        options = options or Options()
        keys = [key for key in (options.against, options.second) if key != NONE]
        asked = frame.problem.asked
        return Sweep.of(frame.problem, tuple(ranges.parameter_name(names[k], asked) for k in keys))

    return Panel(
        "tau" if has_tau else "error",
        Text("Sweep"),
        Text("Training and unseen samples, over a parameter's range. Click to choose a value."),
        lambda frame, look: _draw(frame, sweep_for(frame, look.options), look),
        applies=lambda _: bool(names),
        options=Options,
        job=PanelJob(work, subject=sweep_for),
    )


def _draw(frame: Frame, sweep: Sweep, look: Look) -> Figure:
    trials = look.findings.trials if look.findings and look.findings.sweep == sweep else ()
    axes = ranges_of(sweep)
    plots = _curves(frame, sweep, trials) if len(axes) == 1 else [_map(frame, sweep, trials, look)]
    is_done = len(trials) == math.prod(len(each.values) for each in axes)
    if is_done and all(math.isnan(trial.unseen) for trial in trials):
        return Figure(plots, Text("No unseen error: there are too few samples, or no fit."))
    return Figure(plots)


def _unseen_layer(frame: Frame) -> Layer:
    return HELD_OUT if frame.data.held_out else FOLDED


def _present(frame: Frame, along: Range) -> float:
    """Its place; λ = 0 stands at the left end, as on its slider."""
    value = ranges.present_value(along.name, frame.params)
    place = float(along.edges[-1] if value is None else along.place(value))
    return max(place, along.edges[0]) if value == 0 else place


def _stated(along: Range, place: float) -> str:
    """The value that was tried nearest to a place, as the axis has it."""
    k = along.values.index(along.nearest(place))
    value = along.places[k] if along.scale == "ln" else along.values[k]
    return f"{along.label} = {show(float(f'{value:.3g}'))}"


def _curves(frame: Frame, sweep: Sweep, trials: tuple[Trial, ...]) -> list[Plot]:
    [along] = ranges_of(sweep)
    x = along.places[: len(trials)]
    training, unseen, rank, cut = np.reshape([trial[1:] for trial in trials], (-1, 4)).T
    # W = 0 can only guess, and its 50% would flatten the differences that matter.
    y = error_axis(frame, np.concatenate([training[rank != 0], unseen[rank != 0]]))
    assert y.span is not None
    marks: list[Mark] = [now := Rule(x=_present(frame, along), ink="accent")]
    series: list[tuple[Array, Ink, Layer, float]] = [
        (training, "ink", TRAINING, 0),
        (unseen, "second", _unseen_layer(frame), 1.3),
    ]
    for errors, ink, layer, ring in series:
        xy = pairs(x, np.minimum(shown(frame, errors), 100 * y.span[1]))
        inside = xy[(y.span[0] <= xy[:, 1]) & (xy[:, 1] <= y.span[1])]
        marks += [Line(xy, 1.8, ink=ink, layer=layer), Points(inside, size=5, ring=ring, ink=ink)]
    short = pairs(x, shown(frame, training))[cut > 0]
    marks.append(Points(short, "cross", 8, ink="muted", layer=CUT_SHORT))

    def click(x: float, y: float) -> dict[str, object]:
        value = float(f"{max(x, along.values[0]):.2g}")
        return sweep.settings((value if along.scale == "linear" else along.nearest(x),))

    def read(place: float, _: float) -> str:
        k, facts = along.values.index(along.nearest(place)), [_stated(along, place)]
        for errors, _ink, layer, _ring in series:
            if k < len(errors) and np.isfinite(errors[k]):
                facts.append(f"{layer.label} {shown(frame, errors)[k]:.3g}")
        return "   ".join(facts)

    plot = Plot(marks, along.axis(), y, grid=True, click=click, read=read)
    if along.name != "tau":
        return [plot]
    most, xy = min(frame.data.X.shape[1:]), pairs(x, rank)
    ranks = Plot(
        [now, Line(xy, 1.8), Points(xy, size=5)],
        replace(plot.x, shown=False),
        Axis(Text("rank"), (-0.06 * most, 1.1 * most), whole=True),
        grid=True,
        place=(0, 0, 1, 0.3),
        click=click,
    )
    return [ranks, replace(plot, place=(0, 0.32, 1, 0.68))]


def _map(frame: Frame, sweep: Sweep, trials: tuple[Trial, ...], look: Look) -> Plot:
    across, up = ranges_of(sweep)
    errors = np.array([trial.unseen for trial in trials])
    cells = np.flatnonzero(np.isfinite(errors))
    columns, rows = np.divmod(cells, len(up.values))
    errors, middles = errors[cells], pairs(across.places[columns], up.places[rows])
    marks: list[Mark] = []
    status: Label = ""
    if len(cells):
        # By rank, since a few dreadful fits would leave all the good ones one colour.
        depths = 1 - np.searchsorted(np.sort(errors), errors) / len(errors)
        xs, ys = across.edges, up.edges
        for i, j, depth in zip(columns, rows, depths, strict=True):
            corners = pairs(xs[[i, i + 1, i + 1, i]], ys[[j, j, j + 1, j + 1]])
            marks.append(Area(corners, ink="second", opacity=0.06 + 0.6 * depth**2))
        values = shown(frame, errors)
        numbers = [f"{value:.2g}" if value < 10 else f"{value:.0f}" for value in values]
        is_roomy = look.width / len(xs) > 1.2 * CELL[0] and look.height / len(ys) > 1.4 * CELL[1]
        if is_roomy and "linear" not in (across.scale, up.scale):
            marks.append(Captions(middles, [n if len(n) < 6 else "…" for n in numbers], "c", 0))
        best = int(errors.argmin())
        corner = np.array([xs[columns[best]], ys[rows[best] + 1]])
        star = middles[best] + (0.6 * (corner - middles[best]) if is_roomy else 0)  # off the number
        marks.append(Points(star[None], "star", 11, layer=BEST))
        status = _best(frame, float(values[best]))
    here = pairs([_present(frame, across)], _present(frame, up))
    marks.append(Points(here, size=16, ring=2.2, ink="accent", layer=PRESENT))
    return Plot(
        marks,
        across.axis(),
        up.axis(),
        status=status,
        click=lambda x, y: sweep.settings((across.nearest(x), up.nearest(y))),
        read=lambda x, y: f"{_stated(across, x)}   {_stated(up, y)}",
    )


def _best(frame: Frame, value: float) -> Text:
    words = Text("least {samples} error {value}")
    if frame.data.is_images:
        words = Text("best {samples} accuracy {value}")
    unit = "" if frame.problem.method.regression else "%"
    return words.filled(samples=_unseen_layer(frame).label, value=f"{value:.3g}{unit}")
