"""Where one image's score comes from: each pixel times its weight, summed, plus b."""

import numpy as np

from lmgui.core.figure import Figure
from lmgui.core.frame import Frame
from lmgui.core.panel import Look, Panel
from lmgui.core.text import Text
from lmgui.panels.images.board import LINE, Board, grey_span, has_matrix, matrices, reach_of, short


def draw(frame: Frame, look: Look) -> Figure:
    (model, final), data = matrices(frame), frame.data
    n = look.chosen
    if n is None:  # the hardest image, by the result, so that it stays the same during playback
        n = int(np.argmin(data.signs * final.training_scores(data)))
    X, products = data.X[n], model.W * data.X[n]

    board = Board.filling(look.width, look.height)
    room = board.rect.inset(0, 0, 0, 2 * LINE + 2)
    count = 3 if data.clean is None else 4
    layouts = [
        [cell.inset(3, LINE, 3, 3).fitting(X.shape) for cell in cells[:count]]
        for cells in (room.cells(1, count), room.cells(2, 2))
    ]
    rects = max(layouts, key=lambda layout: layout[0].width)
    if data.clean is not None:
        board.image(rects[0], data.clean[n], grey_span(data.clean), n)
        board.heading(rects[0], Text("clean original"))
    given, weights, product = rects[-3:]
    board.image(given, X, grey_span(data.X), n)
    board.heading(given, Text("X, image {n}", n=n + 1))
    board.weights(weights, model.W, reach_of(final.W, model.W))
    board.heading(weights, "W")
    board.weights(product, products, reach_of(final.W * X, products))
    board.heading(product, "W⊙X")

    score, top = frame.scores[n], product.bottom + 4
    working = Text("Σ W⊙X + b = {total} + {b:p} = {score}")
    working = working.filled(total=products.sum(), b=model.b, score=score)
    board.write(room.middle, top, working, "s", bold=True)
    taken, actual = data.classes[int(score >= 0)], data.classes[data.y[n]]
    if taken == actual:
        verdict = Text("Rightly taken for “{taken}”.")
    else:
        verdict = Text("Taken for “{taken}”, but it is “{actual}”.")
    verdict = verdict.filled(taken=short(taken), actual=short(actual))
    board.write(room.middle, top + LINE, verdict, "s", "good" if taken == actual else "bad")
    return Figure([board.plot()])


IMAGE = Panel(
    "image",
    Text("Image"),
    Text("How the chosen image gets its score. Click one in the gallery; until then, the hardest."),
    draw,
    has_matrix,
)
