"""The main picture for data with too many inputs to draw flat: a slice, or a projection."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.figure import Axis, Figure, Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import Layer, Line, Mark, Points, class_points
from lmgui.core.model import Model
from lmgui.core.panel import Look, Panel
from lmgui.core.params import choice
from lmgui.core.run import Run
from lmgui.core.text import Label, Text
from lmgui.models.kernel import KernelModel
from lmgui.models.margin_marks import support_rings
from lmgui.numerics.kernels import GaussianKernel
from lmgui.panels.camera import Camera, Turnable
from lmgui.panels.judging.marks import fit_lines
from lmgui.panels.summary import quality
from lmgui.views.canvas import geometry
from lmgui.views.canvas.layers import switched
from lmgui.views.canvas.picture import AXES_ROOM, GHOST
from lmgui.views.canvas.relief import relief_plot
from lmgui.views.canvas.samples import focus_marks, mistake_marks, point_size
from lmgui.views.canvas.section import Section, is_affine, of_two_inputs, of_weights
from lmgui.views.canvas.section_judging import Rescaled, unseen_marks
from lmgui.views.canvas.surface import LARGEST, Surface

ALONG_W = "w"
MOST_WORK = 1.5e8  # products in one picture, roughly
CELLS = (36, 130)  # along each side: the fewest and the most
CHOSEN = Layer("slice-point", Text("the slice's point"))

_sections: WeakKeyDictionary[Run, tuple[object, Section]] = WeakKeyDictionary()


@dataclass(frozen=True, kw_only=True)
class SliceOptions(Turnable):
    """Each set of inputs declares these again, with its own names to choose from."""

    x: str = "1"
    y: str = "2"
    others: str = "means"

    def __post_init__(self) -> None:
        if self.y == self.x:  # a plane needs two inputs
            object.__setattr__(self, "y", "2" if self.x == "1" else "1")


@dataclass(frozen=True, eq=False)
class SectionSurface(Surface):
    section: Section

    @cached_property
    def scores(self) -> Array:
        affine = is_affine(self.model, self.problem.data.X, or_constant=True)
        scores = self.section.grid_scores(self.model, self.box, self.cells, affine)
        return np.nan_to_num(scores).clip(-LARGEST, LARGEST)


_surface = lru_cache(maxsize=4)(SectionSurface)


@lru_cache(maxsize=40)
def _outline(*arguments: Any) -> Array:
    return SectionSurface(*arguments).outline


def slice_panels(frame: Frame) -> tuple[Panel, ...]:
    """The panel that takes the canvas's place, if the data needs one."""
    data = frame.data
    if data.is_images or data.X.shape[1] + frame.problem.method.regression <= 2:
        return ()
    return (_panel(data.input_names, data.X.shape[1] > 2 and is_affine(frame.final, data.X)),)


@lru_cache(maxsize=8)
def _panel(names: tuple[str, ...], has_w: bool) -> Panel:
    inputs: dict[str, Label] = {str(d + 1): name for d, name in enumerate(names)}

    def is_sliced(options: SliceOptions, _: Dataset) -> bool:
        return len(names) > 2 and options.x != ALONG_W

    @dataclass(frozen=True, kw_only=True)
    class Options(SliceOptions):
        x: str = choice(
            Text("Across"),
            Text("The input along the first axis, or the direction of the weights."),
            ALONG_W if has_w else "1",
            ({ALONG_W: Text("along the weights"), **inputs} if has_w else inputs),
            when=lambda *_: len(names) > 2,
        )
        y: str = choice(
            Text("Against"), Text("The input along the second axis."), "2", inputs, when=is_sliced
        )
        others: str = choice(
            Text("Others at"),
            Text("Where the other inputs are held: at their means, or at a point that you click."),
            "means",
            {"means": Text("means"), "point": Text("a point")},
            when=is_sliced,
        )

    help = Text("The model on a plane through the inputs, with the points projected on to it.")
    return Panel("slice", Text("Slice"), help, _draw, central=True, options=Options)


def _draw(frame: Frame, look: Look) -> Figure:
    options: SliceOptions = look.options or SliceOptions()
    is_whole = frame.data.X.shape[1] == 2
    at_point = options.others == "point" and options.x != ALONG_W and not is_whole
    sample = (look.chosen or 0) if at_point else None
    section = _section(frame, options, sample)
    if frame.problem.method.regression:
        plot = relief_plot(frame, section, Camera.of(options), look)
        caption = Text("{plane} Residuals are those of the full model.", plane=section.caption)
    else:
        plot = _flat_plot(frame, section, look, sample)
        caption = Text("{plane} Mistakes are those of the full model.", plane=section.caption)
    marks, layers = switched(plot.marks, look.layers)
    plot = replace(plot, marks=marks, status=quality(frame), steady=True)
    return Figure([plot], "" if is_whole else caption, layers=layers)


def _section(frame: Frame, options: SliceOptions, sample: int | None) -> Section:
    run = frame.run
    # While a run is still being computed, w is found again each time its length doubles.
    key = (options.x, options.y, sample, run.last.bit_length(), run.outcome is None)
    if run not in _sections or _sections[run][0] != key:
        if options.x == ALONG_W:
            _sections[run] = key, of_weights(frame)
        else:
            across, up = int(options.x) - 1, int(options.y) - 1
            _sections[run] = key, of_two_inputs(frame, across, up, sample)
    return _sections[run][1]


def _flat_plot(frame: Frame, section: Section, look: Look, sample: int | None) -> Plot:
    data, model, xy = frame.data, frame.model, section.xy
    unseen = data.held_out and Dataset(section.projected(data.held_out.X), data.held_out.y)
    flat = Dataset(xy, data.y, held_out=unseen)
    whole = geometry.fitted_box(flat, regression=False)
    equal = geometry.has_equal_scales(flat, False, whole)
    aspect = max(look.width - AXES_ROOM[0], 1) / max(look.height - AXES_ROOM[1] - 40, 1)
    covered = geometry.widened(look.boxes.get(0, whole), aspect if equal else None, 0.14)
    kernel = model.training.kernel if isinstance(model, KernelModel) else None
    side, size = _cells(frame), point_size(len(data))
    # A Gaussian kernel's plane is one matrix product.
    cells = (CELLS[1] if isinstance(kernel, GaussianKernel) else side,) * 2
    surface = partial(_surface, frame.problem, threshold=frame.threshold)
    now = surface(model, covered, cells, section)
    marks: list[Mark] = [*now.shading, *unseen_marks(frame, section, look, size)]
    if look.resampled:  # on a coarser grid, so that twenty cost about as much as one
        fits = (Rescaled(fit, frame.problem.scaling) for fit in look.resampled.fits)
        coarse = (side // 4,) * 2
        outlines = [_outline(frame.problem, fit, covered, coarse, section) for fit in fits]
        marks += fit_lines(look.resampled, outlines)
    if frame.problem.is_iterative and frame.previous:
        ghost = surface(frame.previous, covered, cells, section).outline
        marks.append(Line(ghost, 1.8, ink="past", layer=GHOST))
    marks += now.lines
    if isinstance(model, KernelModel):
        marks += support_rings(flat, model.alpha, model.training.C)
    marks.append(mistake_marks(frame, xy, size))
    names = dict(zip(data.slots, data.classes, strict=True))
    for slot, points in zip(sorted(names), class_points(xy, frame.slots, size), strict=True):
        marks.append(replace(points, layer=Layer(f"class-{slot}", names[slot])))
    if sample is not None:
        marks.append(Points(xy[[sample]], size=size + 12, ring=2, ink="second", layer=CHOSEN))
    return Plot(
        [*marks, *focus_marks(frame, xy)],
        Axis(section.names[0], whole[:2]),
        Axis(section.names[1], whole[2:]),
        equal=equal,
        read=lambda x, y: _reading(model, section, x, y),
    )


def _cells(frame: Frame) -> int:
    """Fewer for a model that is slow to score, such as one with many support vectors."""
    if is_affine(frame.final, frame.data.X):
        return CELLS[1]
    count, inputs = frame.data.X.shape
    terms = len(frame.final.support) if isinstance(frame.final, KernelModel) else count
    return int(np.clip(math.sqrt(MOST_WORK / ((inputs + 100) * (terms + 10))), *CELLS))


def _reading(model: Model, section: Section, x: float, y: float) -> Label:
    with np.errstate(all="ignore"):
        score = model.scores(section.inputs(np.array([[x, y]])))[0]
    return Text("{place}   score {score}", place=np.array([x, y]), score=score)
