"""A plane through the space of many inputs, on which a canvas can be drawn."""

from dataclasses import dataclass

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.frame import Frame
from lmgui.core.marks import Box
from lmgui.core.model import Model
from lmgui.core.text import Label, Text
from lmgui.models.kernel import KernelModel
from lmgui.panels.landscape import main_direction, widest_across

MOST_ENTRIES = 100_000  # of X, behind the widest direction
BLOCK = 256


@dataclass(frozen=True, eq=False)
class Section:
    """Place (x, y) stands for the solver's input origin + x·steps[0] + y·steps[1]."""

    origin: Array
    steps: Array
    xy: Array  # the samples, projected on to it
    names: tuple[Label, Label]
    caption: Label

    def inputs(self, xy: Array) -> Array:
        X: Array = self.origin + xy @ self.steps
        return X

    def projected(self, X: Array) -> Array:
        """The steps are at right angles."""
        lengths = np.hypot.reduce(self.steps, axis=1)
        xy: Array = (X - self.origin) @ (self.steps.T / lengths) / lengths
        return xy

    def grid_scores(self, model: Model, box: Box, cells: tuple[int, int], affine: bool) -> Array:
        """With x running fastest. An affine model needs scoring at three corners only."""
        shares = np.dstack(np.meshgrid(*(np.linspace(0, 1, n) for n in cells))).reshape(-1, 2)
        low, size = np.array(box[::2]), np.subtract(box[1::2], box[::2])
        if isinstance(model, KernelModel) and not affine:
            xs, ys = np.linspace(*box[:2], cells[0]), np.linspace(*box[2:], cells[1])
            return model.plane_scores(self.origin, self.steps, xs, ys)
        if not affine:
            return model.scores(self.inputs(low + shares * size))
        corners = model.scores(self.inputs(low + np.eye(3, 2, -1) * size))
        scores: Array = corners[0] + shares @ (corners[1:] - corners[0])
        return scores


def is_affine(model: Model, X: Array, or_constant: bool = False) -> bool:
    """Whether the score is wᵀx + b, tried between some pairs of samples, and beyond them."""
    a = X[np.linspace(0, len(X) - 1, 8).astype(np.intp)]
    b = np.roll(a, 3, axis=0)
    with np.errstate(all="ignore"):
        places = np.vstack([a, b, 0.7 * a + 0.3 * b, 2 * b - a])
        at_a, at_b, between, beyond = np.split(model.scores(places), 4)
        misfit = np.abs([0.7 * at_a + 0.3 * at_b - between, 2 * at_b - at_a - beyond]).max()
        spread = np.abs(at_a - at_b).max()
        return bool(misfit <= 1e-7 * spread and (spread or or_constant))


def of_two_inputs(frame: Frame, across: int, up: int, sample: int | None) -> Section:
    """In the person's own units, with the other inputs at their means or at a sample's."""
    raw, problem = frame.problem.raw, frame.problem
    held = raw.X.mean(axis=0) if sample is None else raw.X[sample].copy()
    held[[across, up]] = 0
    steps = (np.arange(len(held)) == np.array([[across], [up]])).astype(float)
    if problem.scaling:
        steps /= problem.scaling.spread
    caption: Label = ""
    if len(held) > 2 and sample is None:
        caption = Text("A slice of {count} inputs, with the others held at their means.")
        caption = caption.filled(count=len(held))
    elif sample is not None:
        caption = Text("A slice of {count} inputs, with the others held at those of point {n}.")
        caption = caption.filled(count=len(held), n=sample + 1)
    names = raw.input_names[across], raw.input_names[up]
    return Section(problem.to_solver(held), steps, raw.X[:, [across, up]], names, caption)


def of_weights(frame: Frame) -> Section:
    """Through the mean, along the final w of an affine model, so that the points hold still."""
    X, mean = frame.data.X, frame.data.X.mean(axis=0)
    rows = X[:: 1 + len(X) // max(100, MOST_ENTRIES // X.shape[1])] - mean
    W = _slopes(frame.final, mean, float(np.abs(rows).max()) or 1.0)
    names: tuple[Label, Label]
    if W.ndim == 1:
        first, cast = W / np.hypot.reduce(W), frame.problem.cast
        names = Text("along {$weight}", cast=cast), Text("across {$weight}", cast=cast)
        caption = Text(
            "A projection of {count} inputs on to the final weights, and the widest direction "
            "across."
        )
    else:
        rows = (W - W.mean(axis=1, keepdims=True)).T  # only the differences between classes count
        first = main_direction(rows)
        names = Text("first direction"), Text("second direction")
        caption = Text(
            "A projection of {count} inputs on to the two main directions of the final weights."
        )
    axes = np.array([first, widest_across(first, rows)])
    xy = X @ axes.T - axes @ mean
    return Section(mean, axes, xy, names, caption.filled(count=X.shape[1]))


def _slopes(model: Model, at: Array, step: float) -> Array:
    """w, of shape (D,) or (D, K), up to a factor: any affine model tells it by its scores."""
    if plane := model.hyperplane():
        return plane[0]
    blocks = (np.eye(min(BLOCK, len(at) - k), len(at), k) for k in range(0, len(at), BLOCK))
    scores = np.concatenate([model.scores(at + step * block) for block in blocks])
    slopes: Array = scores - model.scores(at[None])
    return slopes
