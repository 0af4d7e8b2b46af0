"""The main picture for images: W, how well it does, and the gallery."""

import numpy as np

from lmgui.core.arrays import Array, spread_out
from lmgui.core.figure import Figure
from lmgui.core.frame import Frame
from lmgui.core.marks import Ink, Points, pairs
from lmgui.core.panel import Look, Panel
from lmgui.core.text import Label, Text, shortened
from lmgui.models.matrix import MatrixModel
from lmgui.panels.images.board import (
    BORDER,
    LINE,
    Board,
    Rect,
    grey_span,
    has_matrix,
    matrices,
    reach_of,
)
from lmgui.panels.images.gallery import Grid, draw_training_tiles

UPPER = 0.53  # of the height, for W; the rest is the gallery's
WIDE = 430  # a narrower figure has no examples, and its accuracies go under W
LEAST_FOR_W, LEAST_FOR_GALLERY, METERS = 190, 100, 44  # heights
COLOUR_BAR = 100  # its width, with its labels
STRIP = 34  # the room for a factor along W's edge

# A sub-step may have a matrix of its own to show.
SUB_STEP_MATRICES = {
    "solve": ("W", Text("W, before shrinking")),
    "shrink": ("S", Text("S, after shrinking")),
}


def draw(frame: Frame, look: Look) -> Figure:
    width, height = look.width - BORDER, look.height - BORDER
    upper = max(UPPER * height, LEAST_FOR_W + METERS * (look.width < WIDE))
    share = upper / height if height - upper >= LEAST_FOR_GALLERY else 1.0
    board = Board(width, share * height)
    if look.width >= WIDE:
        side = min(0.36 * width, 340)
        _weights(board, board.rect.inset(0, 0, side + 12, 6), frame)
        column = board.rect.inset(width - side, 0, 8, 6)
        _accuracies(board, Rect(column.left, 0, column.width, 76).cells(2, 1), frame)
        _examples(board, column.inset(0, 84, 0, 0), frame)
    else:
        _weights(board, board.rect.inset(0, 0, 0, METERS), frame)
        row = board.rect.inset(0, board.rect.height - 38, -12, 0)
        _accuracies(board, [cell.inset(0, 0, 12, 0) for cell in row.cells(1, 2)], frame)
    plots = [board.plot(place=(0, 0, 1, share))]
    if share < 1:
        gallery = Board(width, (1 - share) * height - 2 * LINE)
        status = _gallery(gallery, frame, look)
        plots.append(gallery.plot(place=(0, share, 1, 1 - share), status=status, steady=True))
    return Figure(plots)


def _weights(board: Board, room: Rect, frame: Frame) -> None:
    model, final = matrices(frame)
    W, title = model.W, Text("W, of rank {rank}", rank=model.rank)
    name, own_title = SUB_STEP_MATRICES.get(frame.step.phase.id, ("", title))
    if name in frame.step.values:
        W, title = frame.step.values[name], own_title
    strip = STRIP if model.factors else 0
    rect = room.inset(strip, LINE + 2 + strip, COLOUR_BAR, 0).fitting(W.shape)
    reach = reach_of(final.W, W)
    board.weights(rect, W, reach)
    board.write(rect.middle, room.top, title, "s", bold=True)
    _factors(board, rect, model, (frame.index - 1) % 2 if frame.index else None)

    bar = Rect(rect.right + 8, rect.top, 10, max(rect.height, min(120, room.bottom - rect.top)))
    board.weights(bar, np.linspace(1, -1, 64)[:, None])
    x, end = bar.right + 4, float(f"{reach:.2g}")
    board.write(x, bar.top, Text("{value}", value=end), "se", "muted")
    board.write(x, bar.halfway_down, "0", "e", "muted")
    board.write(x, bar.bottom, Text("{value}", value=-end), "ne", "muted")
    places = (bar.bottom - LINE - 6, bar.top + LINE + 6)
    for y, slot, name in zip(places, frame.data.slots, frame.data.classes, strict=True):
        board.marks.append(Points(pairs([x + 5], -y), "class", ink=slot))
        board.write(x + 13, y, shortened(name, 10), "e", slot)


def _factors(board: Board, rect: Rect, model: MatrixModel, free: int | None) -> None:
    """W_y beside the rows and W_x above the columns. Only their product has a scale.

    They take turns to be `free`, W_y first.
    """
    if model.factors is None:
        return
    W_y, W_x = model.factors
    thickness = min(14 * W_y.shape[1], STRIP - 6)
    beside = Rect(rect.left - 6 - thickness, rect.top, thickness, rect.height)
    above = Rect(rect.left, rect.top - 6 - thickness, rect.width, thickness)
    inks: list[Ink] = ["accent" if free == side else "muted" for side in (0, 1)]
    for strip, factor, ink in zip((beside, above), (W_y, W_x.T), inks, strict=True):
        board.weights(strip, factor)
        if ink == "accent":
            board.frame(strip, ink, 3)
    board.write(beside.right, rect.top - 3, "Wy", "nw", inks[0], bold=True)
    board.write(rect.right + 8, above.bottom, "Wxᵀ", "ne", inks[1], bold=True)


def _accuracies(board: Board, cells: list[Rect], frame: Frame) -> None:
    measures = frame.current.measures
    rows: list[tuple[str, Text, Ink]] = [
        ("accuracy", Text("training"), "ink"),
        ("held_out", Text("held out"), "second"),
    ]
    for cell, (name, label, ink) in zip(cells, rows, strict=True):
        if name in measures:
            percent = Text("{percent:.1f}% right", percent=measures[name])
            board.write(cell.left, cell.top, label, "se", ink)
            board.write(cell.right, cell.top, percent, "sw", ink, bold=True)
            board.meter(Rect(cell.left, cell.top + LINE + 1, cell.width, 9), measures[name], ink)


def _examples(board: Board, room: Rect, frame: Frame) -> None:
    """One image of each class, as it was and as the method gets it; or the planted W."""
    data = frame.data
    if data.truth is not None:
        rect = room.inset(0, LINE + 4, 0, 0).fitting(data.truth.shape)
        board.weights(rect, data.truth)
        board.heading(rect, Text("the planted W"))
        return
    firsts = [int(np.argmax(data.y == k)) for k in (0, 1)]
    versions: list[tuple[Label, Array]] = [("", data.X)]
    if data.clean is not None and not np.array_equal(data.clean[0], data.X[0]):
        versions = [(Text("clean"), data.clean), (Text("as given"), data.X)]
    names = 56 if len(versions) > 1 else 0
    cells = iter(room.inset(names, LINE, 0, 0).cells(len(versions), 2))
    for row, (label, X) in enumerate(versions):
        span = grey_span(X)
        for k, n in enumerate(firsts):
            rect = next(cells).inset(2, 0, 2, 4).fitting(X.shape[1:])
            board.image(rect, X[n], span, n)
            if row == 0:
                board.heading(rect, shortened(data.classes[k], 12), data.slots[k])
        board.write(room.left, rect.halfway_down, label, "e", "muted")


def _gallery(board: Board, frame: Frame, look: Look) -> Text:
    count = len(frame.data)
    grid = Grid.holding(count, board.rect)
    order = np.argsort(frame.scores, kind="stable")
    places = spread_out(count, len(grid))
    wanted = np.flatnonzero(np.isin(order, frame.focus) | (order == look.chosen))
    for place in np.setdiff1d(wanted, places):  # each takes its nearest neighbour's tile
        places[np.where(np.isin(places, wanted), count, abs(places - place)).argmin()] = place
    shown = order[np.unique(places)]
    draw_training_tiles(board, grid, frame, look, frame.data.X, shown)
    if len(shown) == count:
        status = Text("all {count} training images, from the lowest score to the highest")
    else:
        status = Text("{shown} of {count} training images, evenly spaced in order of score")
    return status.filled(shown=len(shown), count=count)


MATRIX = Panel(
    "matrix",
    Text("Weights"),
    Text("The weight of each pixel, and the training images in order of score."),
    draw,
    has_matrix,
    central=True,
)
