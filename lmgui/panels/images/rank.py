"""What W's rank means: its singular values, and the rank-one components that they weigh."""

from dataclasses import dataclass

import numpy as np

from lmgui.core.figure import Axis, Figure, Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import Bars, Layer, Mark, Rule, pairs
from lmgui.core.panel import Look, Panel
from lmgui.core.params import integer
from lmgui.core.text import Text, subscript
from lmgui.models.matrix import rank_of
from lmgui.panels.images.board import LINE, Board, has_matrix, matrices, reach_of

BEFORE = Layer("before", "W − Λ̂/ρ")
AFTER = Layer("after", Text("S, after shrinking"))
COMPONENT_WIDTH = 80


def draw_spectrum(frame: Frame, look: Look) -> Figure:
    model, final = matrices(frame)
    places = np.arange(1, len(model.singular_values) + 1)
    sigma, top = model.singular_values, final.singular_values[0]
    marks: list[Mark] = [Bars(pairs(places, sigma))]
    tallest = sigma[0]
    if "σ" in (v := frame.steps[-1].values):  # an iteration that shrinks
        before, threshold = v["σ"], v["τ"] / v["ρ"]
        top, tallest = top + threshold, before[0]
        marks = [Bars(pairs(places, before), ink="muted", opacity=0.35, layer=BEFORE)]
        is_shrunk = "σ" in frame.step.values
        sigma = np.maximum(before - threshold, 0) if is_shrunk else before
        if is_shrunk:
            marks.append(Bars(pairs(places, sigma), 0.5, layer=AFTER))
        label = Text("threshold τ/ρ = {threshold:.3g}", threshold=threshold)
        marks.append(Rule(y=threshold, label=label, width=1.5, ink="accent"))
    plot = Plot(
        marks,
        Axis(Text("rank-one component"), (0.4, len(places) + 0.6), whole=True),
        Axis("σ", (0, max(1.15 * top, tallest) or 1), either=True),
        readout=[(Text("rank {rank} of {most}", rank=rank_of(sigma), most=len(places)), "ink")],
        grid=True,
    )
    return Figure([plot])


@dataclass(frozen=True, kw_only=True)
class ComponentOptions:
    count: int = integer(
        Text("Components added"),
        Text("How many of the strongest rank-one components to add up."),
        1,
        1,
        10_000,
        slider=lambda options, data: (1, max(2, min(data.X.shape[1:]))),
    )


def draw_components(frame: Frame, look: Look) -> Figure:
    model, final = matrices(frame)
    if model.rank == 0:
        return Figure([], Text("W is zero, so it has no rank-one components."))
    U, sigma, Vt = np.linalg.svd(model.W, full_matrices=False)
    count = min((look.options or ComponentOptions()).count, model.rank)
    reach, shape = reach_of(final.W, model.W), model.W.shape
    board = Board.filling(look.width, look.height)
    split = 0.62 * board.rect.height

    share = 100 * np.sum(sigma[:count] ** 2) / np.sum(sigma**2)
    added = Text("{count} added: {share:.0f}% of ‖W‖²", count=count, share=share)
    sums = [
        (U[:, :count] * sigma[:count] @ Vt[:count], added),
        (model.W, Text("all {rank}: W", rank=model.rank)),
    ]
    upper = board.rect.inset(0, 0, 0, board.rect.height - split)
    for cell, (W, title) in zip(upper.cells(1, 2), sums, strict=True):
        rect = cell.inset(4, LINE, 4, 6).fitting(shape)
        board.weights(rect, W, reach)
        board.heading(rect, title, "ink")

    lower = board.rect.inset(0, split, 0, 0)
    room = min(max(1, int(lower.width // max(COMPONENT_WIDTH, 0.6 * lower.height))), model.rank)
    first = int(np.clip(count + 1 - room, 0, min(count - 1, model.rank - room)))
    for k, cell in enumerate(lower.cells(1, room), first):
        rect = cell.inset(3, LINE, 3, 2).fitting(shape)
        board.weights(rect, sigma[k] * np.outer(U[:, k], Vt[k]), reach, 1 if k < count else 0.5)
        label = Text("σ{k} = {sigma:.2g}", k=subscript(k + 1), sigma=sigma[k])
        board.heading(rect, label, "ink" if k < count else "muted")
        if k < count:
            board.frame(rect, "ink", 1.5)
    return Figure([board.plot()])


SPECTRUM = Panel(
    "spectrum",
    Text("Singular values"),
    Text(
        "Singular values: the strengths of a matrix's rank-one components. The rank counts those "
        "above zero."
    ),
    draw_spectrum,
    has_matrix,
)
LAYERS = Panel(
    "layers",
    Text("Rank-one"),
    Text("W as a sum of rank-one components, each a column times a row. Add them one by one."),
    draw_components,
    has_matrix,
    options=ComponentOptions,
)
