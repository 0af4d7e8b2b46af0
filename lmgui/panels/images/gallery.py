"""Images in order of score, with support matrices and mistakes marked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.figure import Figure
from lmgui.core.frame import Frame
from lmgui.core.marks import Ink, Layer, Line, Points, pairs
from lmgui.core.model import BOUNDARY
from lmgui.core.panel import Look, Panel
from lmgui.core.params import choice, integer
from lmgui.core.text import Text
from lmgui.panels.images.board import Board, Rect, grey_span, has_matrix, matrices, short

SMALLEST_TILE, LARGEST_TILE, GAP = 36, 90, 4
FREE = Layer("free", Text("support"))
AT_C = Layer("at-c", Text("support at C"))
MISTAKE = Layer("mistakes", Text("mistake"))


@dataclass(frozen=True)
class Grid:
    """Tiles that fill a column at a time, so that the score rises from left to right."""

    rect: Rect
    rows: int
    columns: int

    @classmethod
    def holding(cls, count: int, room: Rect, smallest: float = SMALLEST_TILE) -> "Grid":
        """The largest tiles that show this many images, or else as many as stay legible."""
        for rows in range(1, max(1, int(room.height // smallest)) + 1):
            columns = min(math.ceil(count / rows), max(1, int(room.width // smallest)))
            side = min(room.height / rows, room.width / columns, LARGEST_TILE)
            if rows * columns >= count and room.height / (rows + 1) <= side:
                break
        rows = min(rows, count)
        width = columns * side
        return cls(Rect(room.middle - width / 2, room.top, width, rows * side), rows, columns)

    def __len__(self) -> int:
        return self.rows * self.columns

    def cell(self, place: int) -> Rect:
        column, row = divmod(place, self.rows)
        side = self.rect.height / self.rows
        return Rect(self.rect.left + column * side, self.rect.top + row * side, side, side)

    def line_before(self, place: int) -> Array:
        """The staircase between the tiles before this place and the rest."""
        cell, top, bottom = self.cell(place), self.rect.top, self.rect.bottom
        if place % self.rows == 0:
            return pairs([cell.left, cell.left], [-top, -bottom])
        xs = [cell.right, cell.right, cell.left, cell.left]
        return pairs(xs, [-top, -cell.top, -cell.top, -bottom])


def draw_tiles(
    board: Board, grid: Grid, data: Dataset, X: Array, scores: Array, shown: Array, linked: bool
) -> list[Rect]:
    """The images `shown`, in rising order of score, each with its class in a corner."""
    span, half = grey_span(X), GAP / 2
    cells = (grid.cell(place).inset(half, half, half, half) for place in range(len(shown)))
    tiles = [cell.fitting(X.shape[1:]) for cell in cells]
    for tile, n in zip(tiles, shown.tolist(), strict=True):
        board.image(tile, X[n], span, n if linked else None)
    is_positive, corners = scores[shown] >= 0, _corners(tiles)
    _outline(board, tiles, is_positive != data.y[shown], "bad", MISTAKE)
    board.marks.append(Points(corners, size=16, ink="paper"))
    for k, (slot, name) in enumerate(zip(data.slots, data.classes, strict=True)):
        layer = Layer(f"class-{slot}", short(name))
        board.marks.append(Points(corners[data.y[shown] == k], "class", 7.5, ink=slot, layer=layer))
    if 0 < (first_positive := int(np.count_nonzero(~is_positive))) < len(shown):
        board.marks.append(Line(grid.line_before(first_positive), 2.4, layer=BOUNDARY))
    return tiles


def draw_training_tiles(
    board: Board, grid: Grid, frame: Frame, look: Look, X: Array, shown: Array
) -> None:
    """As `draw_tiles`, with rings as on the canvas, this step's images, and the chosen one."""
    model, _ = matrices(frame)
    tiles = draw_tiles(board, grid, frame.data, X, frame.scores, shown, linked=True)
    if model.alpha is not None:
        alpha, corners = model.alpha[shown], _corners(tiles)
        at_C = alpha >= model.C
        board.marks.append(Points(corners[(alpha > 0) & ~at_C], size=12, ring=1, layer=FREE))
        board.marks.append(Points(corners[at_C], size=12, ring=2.2, layer=AT_C))
    _outline(board, tiles, np.isin(shown, frame.focus), "accent")
    _outline(board, tiles, shown == look.chosen, "second")


def _corners(tiles: Sequence[Rect]) -> Array:
    return pairs([tile.right - 6 for tile in tiles], [6 - tile.bottom for tile in tiles])


def _outline(
    board: Board, tiles: Sequence[Rect], which: Array, ink: Ink, layer: Layer | None = None
) -> None:
    if which.any():
        outlines = np.vstack([tiles[k].outline for k in np.flatnonzero(which).tolist()])
        board.marks.append(Line(outlines, 3, ink=ink, layer=layer))


@dataclass(frozen=True, kw_only=True)
class GalleryOptions:
    show: str = choice(
        Text("Show"),
        Text("The images as they are trained on, their clean originals, or the held-out images."),
        "training",
        {"training": Text("Training"), "clean": Text("Clean"), "held-out": Text("Held out")},
    )
    position: int = integer(
        Text("Scroll"),
        Text("Where to look, from the lowest scores at 0 to the highest at 1000."),
        500,
        0,
        1000,
        slider=(0, 1000),
    )


def draw(frame: Frame, look: Look) -> Figure:
    options = look.options or GalleryOptions()
    held_out = frame.data.held_out if options.show == "held-out" else None
    scores = frame.model.scores(held_out.X) if held_out else frame.scores
    board = Board.filling(look.width, look.height, lines=3)
    grid = Grid.holding(len(scores), board.rect, smallest=46)
    first = round(max(len(scores) - len(grid), 0) * options.position / 1000)
    shown = np.argsort(scores, kind="stable")[first : first + len(grid)]
    if held_out:
        draw_tiles(board, grid, held_out, held_out.X, scores, shown, linked=False)
        title = Text("Held-out images {first} to {last} of {count}, by score")
    else:
        clean = frame.data.clean if options.show == "clean" else None
        X = frame.data.X if clean is None else clean
        draw_training_tiles(board, grid, frame, look, X, shown)
        title = Text("Training images {first} to {last} of {count}, by score")
    title = title.filled(first=first + 1, last=first + len(shown), count=len(scores))
    return Figure([board.plot(title=title, steady=True)])


GALLERY = Panel(
    "gallery",
    Text("Gallery"),
    Text("Every image, in order of score. A ring marks a support matrix. Click one to see why."),
    draw,
    has_matrix,
    options=GalleryOptions,
)
