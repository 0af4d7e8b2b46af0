"""What the lines of the matrix cards mean. Each picture takes the place of the main one."""

from functools import lru_cache

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.figure import Axis, Figure, Plot
from lmgui.core.marks import Bars, Line, Mark, Points, Rule, pairs
from lmgui.core.model_card import Case
from lmgui.core.notation import spell
from lmgui.core.text import Label, Text, fill, subscript
from lmgui.methods.matrix.arithmetic import svd, weighted_sum
from lmgui.methods.shared.card.marks import legend
from lmgui.models.matrix import MatrixModel
from lmgui.panels.images.board import LINE, Board, Rect, grey_span, reach_of

SIDE = 44  # the room for a column or a row, drawn along a matrix
EMPTY = Figure([], Text("W is zero, so it has no rank-one components."))


def matrix_model(case: Case) -> MatrixModel:
    assert isinstance(case.model, MatrixModel)
    return case.model


def example(case: Case) -> int:
    return case.sample(case.scores.argmax())


def component(case: Case) -> int:
    return min(case.options.component, matrix_model(case).rank) - 1


@lru_cache(maxsize=2)
def _components(model: MatrixModel) -> tuple[Array, Array, Array]:
    """Signed so that each column is mostly positive, and holds still from step to step."""
    U, σ, Vt = svd(model.W)
    signs = np.where(U.sum(axis=0) < 0, -1, 1)
    return U * signs, σ, Vt * signs[:, None]


def factors_of(case: Case) -> tuple[Array, Array]:
    model = matrix_model(case)
    if model.factors:
        return model.factors
    U, σ, Vt = _components(model)
    roots = np.sqrt(σ[: model.rank])
    return U[:, : model.rank] * roots, Vt[: model.rank].T * roots


def support_spectrum(case: Case) -> Array:
    return _support_spectrum(matrix_model(case), case.data)


@lru_cache(maxsize=2)
def _support_spectrum(model: MatrixModel, data: Dataset) -> Array:
    assert model.alpha is not None
    return svd(weighted_sum(model.alpha * data.signs, data.X))[1]


def _titled(board: Board, room: Rect, shape: tuple[int, ...], title: Label) -> Rect:
    rect = room.inset(8, LINE + 6, 8, 6).fitting(shape)
    board.heading(rect, title, "ink", bold=True)
    return rect


def trace(case: Case, width: float, height: float) -> Figure:
    W, X = matrix_model(case).W, case.data.X[n := example(case)]
    board = Board.filling(width, height)
    product = Text("their product, which sums to {total:.3g}", total=np.sum(W * X))
    upper = board.rect.inset(0, 0.06 * height, 0, 0.4 * height).cells(1, 3)
    titles: list[Label] = [spell("matrix"), spell("image", case.number(n)), product]
    places = [_titled(board, upper[k], W.shape, title) for k, title in enumerate(titles)]
    rows = [Rect(36, places[0].bottom + 50 + 44 * k, board.rect.width - 44, 30) for k in range(3)]
    for k, (values, name) in enumerate(((W, spell("normal")), (X, spell("input")), (W * X, "×"))):
        for rect, shown in ((places[k], values), (rows[k], values.reshape(1, -1))):
            if values is X:
                board.image(rect, shown, grey_span(case.data.X))
            else:
                board.weights(rect, shown)
        board.write(rows[k].left - 10, rows[k].top + 15, name, "w", bold=True)
    board.heading(rows[0], Text("the same numbers, unrolled row by row"))
    return Figure([board.plot()])


def _profiles(board: Board, rect: Rect, column: Array, row: Array) -> None:
    """A column beside a matrix and a row above it: each as a strip, and as a curve."""
    beside = Rect(rect.left - 18, rect.top, 12, rect.height)
    above = Rect(rect.left, rect.top - 18, rect.width, 12)
    board.weights(beside, column[:, None])
    board.weights(above, row[None])
    down = rect.top + (np.arange(len(column)) + 0.5) / len(column) * rect.height
    along = rect.left + (np.arange(len(row)) + 0.5) / len(row) * rect.width
    swing = (SIDE - 22) / 2
    edge = rect.left - 22
    board.marks += [
        Line(pairs([edge - swing] * 2, -down[[0, -1]]), 1, ink="faint"),
        Line(pairs(edge - swing * (1 + column / reach_of(column)), -down), 1.8, ink="accent"),
        Line(pairs(along[[0, -1]], 22 + swing - rect.top), 1, ink="faint"),
        Line(pairs(along, 22 + swing * (1 + row / reach_of(row)) - rect.top), 1.8, ink="accent"),
    ]


def rank_one(case: Case, width: float, height: float) -> Figure:
    model = matrix_model(case)
    if not model.rank:
        return EMPTY
    (U, σ, Vt), k = _components(model), component(case)
    board, shape = Board.filling(width, height), model.W.shape
    split, part = 0.66 * board.rect.width, σ[k] * np.outer(U[:, k], Vt[k])
    room = board.rect.inset(SIDE + 26, SIDE + LINE + 14, board.rect.width - split + 14, 2 * LINE)
    rect = room.fitting(shape)
    board.weights(rect, part)
    _profiles(board, rect, U[:, k], Vt[k])
    u, v = (spell(role) + subscript(k + 1) for role in ("left_vector", "right_vector"))
    board.write(rect.left - SIDE - 4, rect.halfway_down, u, "w", "accent", bold=True)
    board.write(rect.middle, rect.top - SIDE - 4, v + "ᵀ", "n", "accent", bold=True)
    product = Text("{σ:.3g} × column × row", σ=σ[k])
    board.write(rect.middle, rect.bottom + 6, product, "s", bold=True)
    sums = (
        (U[:, : k + 1] * σ[: k + 1] @ Vt[: k + 1], Text("the first {count}, added", count=k + 1)),
        (model.W, Text("all {rank}: W", rank=model.rank)),
    )
    for room, (W, title) in zip(board.rect.inset(split, 0, 0, 0).cells(2, 1), sums, strict=True):
        board.weights(_titled(board, room, shape, title), W, reach_of(model.W))
    return Figure([board.plot()])


def factors(case: Case, width: float, height: float) -> Figure:
    """As a product is laid out by hand, with every number the same size."""
    (left, right), W = factors_of(case), matrix_model(case).W
    if not (rank := left.shape[1]):
        return EMPTY
    board, shape = Board.filling(width, height), (len(left) + rank + 1, len(right) + rank + 1)
    whole = board.rect.inset(50, LINE + 10, 30, LINE + 16).fitting(shape)
    cell = whole.height / shape[0]
    rect = whole.inset((rank + 1) * cell, (rank + 1) * cell, 0, 0)
    beside = Rect(whole.left, rect.top, rank * cell, rect.height)
    above = Rect(rect.left, whole.top, rect.width, rank * cell)
    for place, values in ((beside, left), (above, right.T), (rect, W)):
        board.weights(place, values)
    board.write(beside.left - 6, beside.halfway_down, spell("left_factor"), "w", "accent", True)
    board.heading(above, spell("right_factor") + "ᵀ", "accent", True)
    equation = fill("{$matrix} = {$left_factor} {$right_factor}ᵀ", {})
    board.write(rect.middle, rect.bottom + 6, equation, "s", bold=True)
    return Figure([board.plot()])


def _spectrum(
    marks: list[Mark], σ: Array, top: float, place: tuple[float, float, float, float]
) -> Plot:
    x = Axis(Text("rank-one component"), (0.4, len(σ) + 0.6), whole=True)
    y = Axis(spell("singular_value"), (0, 1.15 * top or 1))
    return Plot(marks, x, y, grid=True, place=place)


def _bars(σ: Array) -> Array:
    return pairs(np.arange(1, len(σ) + 1), σ)


def stand_in(case: Case, width: float, height: float) -> Figure:
    """What each singular value adds to the rank, and to the nuclear norm."""
    model = matrix_model(case)
    if not model.rank:
        return EMPTY
    σ = np.where(np.arange(min(model.W.shape)) < model.rank, model.singular_values, 0)
    shares = σ / σ[0]
    counted, summed = legend("rank", Text("rank")), legend("nuclear", Text("nuclear norm"))
    marks: list[Mark] = [
        Line(pairs([0.012, 1], 1.0), 2.4, ink="second", layer=counted),
        Points(pairs([0], 1.0), size=9, ring=1.6, ink="second"),
        Points(pairs(shares, (shares > 0).astype(float)), size=9, ink="second"),
        Line(pairs([0, 1], [0, 1]), 2.4, ink="accent", layer=summed),
        Points(pairs(shares, shares), size=7, ink="accent"),
    ]
    x = Axis(fill("{$singular_value}/{$singular_value}₁", {}), (-0.05, 1.05))
    y = Axis("", (-0.08, 1.15))
    costs = Plot(marks, x, y, Text("What one singular value adds"), place=(0, 0.5, 1, 0.5))
    return Figure([_spectrum([Bars(_bars(σ), ink="accent")], σ, σ[0], (0, 0, 1, 0.5)), costs])


def shrinking(case: Case, width: float, height: float) -> Figure:
    """What is left may be tiny beside what is taken off, so it has a scale of its own."""
    σ, τ = support_spectrum(case), case.params.tau
    left = np.maximum(σ - τ, 0)
    before: list[Mark] = [
        Bars(_bars(σ), ink="muted", opacity=0.45, layer=legend("before", "{$support_sum}")),
        Rule(y=τ, label=fill("{$nuclear_weight} = {τ}", {"τ": τ}), width=1.5, ink="accent"),
    ]
    after = Bars(_bars(left), ink="accent", layer=legend("after", Text("after shrinking")))
    upper = _spectrum(before, σ, max(σ[0], τ), (0, 0, 1, 0.58))
    return Figure([upper, _spectrum([after], σ, left[0], (0, 0.58, 1, 0.42))])
