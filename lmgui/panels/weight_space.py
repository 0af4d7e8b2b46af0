"""Weight space: each model is one point, and training is a path down the contours of E."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.figure import Axis, Figure, Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import Arrow, Box, Line, Mark, Points
from lmgui.core.outcome import Ending
from lmgui.core.panel import Look, Panel, PanelJob
from lmgui.core.params import choice, flag
from lmgui.core.problem import Problem
from lmgui.core.run import Run
from lmgui.core.text import Label, Text, show
from lmgui.models.linear import LinearModel
from lmgui.panels.bowl import bowl_plot
from lmgui.panels.camera import Camera, Turnable
from lmgui.panels.weight_map import BOWL, Map, has_start, survey, trails, weights_of

P = TypeVar("P")
MARGINS = (56, 84)  # pixels round the axes, roughly
# These change the way to the optimum, and not where it is.
OF_THE_PATH = ("start", "eta", "batch", "shuffle", "seed", "max_steps", "tol")


@dataclass(frozen=True, kw_only=True)
class PathOptions(Turnable):
    shape: str = choice(
        Text("Show"),
        Text("The objective from above, or as a surface that you can drag to turn."),
        "contours",
        {"contours": Text("Contours"), "bowl": Text("Surface")},
    )
    equal: bool = flag(
        Text("Equal scales"),
        Text("Keeps right angles true, even in a valley too narrow to show its rings."),
        False,
        advanced=True,
    )


def weight_space(
    optimum: Callable[[Dataset, P], Array | None] | None = None, newton: bool = False
) -> Panel:
    """For a method whose parameters have a `loss`. With `newton`, it draws the quadratic model.

    `optimum` is called in the background.
    """
    maps: WeakKeyDictionary[Run, tuple[object, Map]] = WeakKeyDictionary()

    def find(problem: Problem) -> Iterator[tuple[float, Array | None]]:
        yield 1.0, optimum(problem.data, problem.params) if optimum else None

    def draw(frame: Frame, look: Look) -> Figure:
        options: PathOptions = look.options or PathOptions()
        rival = look.rival
        frames = [frame, rival] if rival and _share_a_space(frame, rival) else [frame]
        aspect = max(look.width - MARGINS[0], 50) / max(look.height - MARGINS[1], 50)
        # While a run is still being computed, survey it again each time its length doubles.
        stages = [(id(f.run), f.run.last.bit_length(), f.outcome is None) for f in frames]
        best = None if look.findings is None else look.findings.tobytes()
        key = (round(aspect, 1), stages, best, options.equal)
        with np.errstate(all="ignore"):
            if frame.run not in maps or maps[frame.run][0] != key:
                found = survey(frames, aspect, look.findings, optimum is not None, options.equal)
                maps[frame.run] = key, found
            found = maps[frame.run][1]
            if options.shape == "bowl":
                plot = bowl_plot(frames, found, newton, Camera.of(options), look.height)
                return Figure([plot], _caption(found, is_flat=False))
            plot = _from_above(frames, found, newton, look.boxes.get(0, found.box), aspect)
            return Figure([plot], _caption(found, is_flat=True))

    help = Text("Contours of the objective over the weights, and the path that training takes.")
    job = PanelJob(find, OF_THE_PATH, brief=True) if optimum else None
    return Panel("weight-space", Text("Path"), help, draw, _applies, options=PathOptions, job=job)


def _applies(frame: Frame) -> bool:
    return isinstance(frame.model, LinearModel) and frame.model.weights.size > 1


def _share_a_space(frame: Frame, rival: Frame) -> bool:
    """Whether the same weights mean the same function to both."""
    ours, theirs = frame.model, rival.model
    if not (isinstance(ours, LinearModel) and isinstance(theirs, LinearModel)):
        return False
    X = frame.data.X[:8]
    alike = ours.weights.shape == theirs.weights.shape and np.array_equal(X, rival.data.X[:8])
    return alike and np.array_equal(ours.basis(X), theirs.basis(X))


def _caption(found: Map, is_flat: bool) -> Label:
    is_stretched = is_flat and found.stretch != 1
    if not found.is_sliced:
        return Text("The scales differ, to fit a long, narrow valley.") if is_stretched else ""
    if is_stretched:
        words = Text("A slice of {count} weights, at scales that differ to fit a narrow valley.")
    else:
        words = Text("A slice of {count} weights, through the start and the result.")
    return words.filled(count=found.loss.size)


def _from_above(frames: list[Frame], found: Map, newton: bool, shown: Box, aspect: float) -> Plot:
    frame, plane = frames[0], found.plane
    paths = [plane.flatten(route.so_far(f)) for f, route in zip(frames, found.routes, strict=True)]
    marks: list[Mark] = [Line(found.contours(shown), 1.0, ink="muted", opacity=0.45)]
    if newton:
        rings = found.quadratic_model(frame)
        marks += [Line(ring[:, :2], 1.4, "dashed", ink="second", layer=BOWL) for ring in rings]
    optimum = None if found.optimum is None else plane.flatten(found.optimum[None])
    marks += trails(frames, paths, optimum)
    unit = np.array([(shown[1] - shown[0]) / aspect, shown[3] - shown[2]])
    marks += _downhill(found, frame, unit)
    marks.append(Points(paths[0][-1:], size=8, ink="accent"))
    return Plot(
        marks,
        Axis(found.names[0], found.box[:2]),
        Axis(found.names[1], found.box[2:]),
        equal=found.stretch == 1,
        click=(lambda x, y: _start_at(found, shown, x, y)) if has_start(frame) else None,
        read=lambda x, y: _reading(found, x, y),
    )


def _reading(found: Map, x: float, y: float) -> Label:
    w, label = found.plane.weights(np.array([x, y])), found.problem.method.label
    with np.errstate(all="ignore"):
        value = found.loss.values(w[None])[0] * found.problem.cost_scale
    weights = () if found.is_sliced else zip(map(label, ("b", "w₁")), w, strict=True)
    return "   ".join(f"{name} = {show(n)}" for name, n in (*weights, (found.objective, value)))


def _start_at(found: Map, shown: Box, x: float, y: float) -> dict[str, object]:
    """Rounded to about a pixel, so that it can be copied by hand."""
    digits = 2 - int(np.floor(np.log10(min(shown[1] - shown[0], shown[3] - shown[2]))))
    weights = found.plane.weights(np.array([x, y]))
    return {"start": tuple(round(w, digits) for w in weights.tolist())}


def _downhill(found: Map, frame: Frame, unit: Array) -> list[Mark]:
    """The direction alone, since the length shrinks by orders of magnitude.

    `unit` is the height of the view, in the units of each axis.
    """
    here = found.loss.at(weights_of(frame.model))
    slope = found.plane.axes @ here.gradient
    length = np.hypot(*slope / unit)
    arrived = frame.is_result and frame.outcome and frame.outcome.ending is Ending.CONVERGED
    if arrived or not 0 < length < np.inf:
        return []
    tail = found.plane.flatten(here.w)
    head = tail - slope / length / 6
    return [Arrow(np.array([tail, head]), f"−∇{found.objective}", ink="accent")]
