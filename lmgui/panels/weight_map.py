"""What stays the same in weight space while a run is played: its plane, frame and routes."""

from dataclasses import dataclass, field

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.frame import Frame
from lmgui.core.marks import Box, Ink, Layer, Line, Mark, Points
from lmgui.core.outcome import Ending
from lmgui.core.problem import Problem
from lmgui.core.text import Label, Text, fill
from lmgui.models.linear import LinearModel
from lmgui.numerics.losses import Loss, SquaredLoss
from lmgui.panels import valley
from lmgui.panels.landscape import Plane, contour_lines, plane_through
from lmgui.panels.protocols import HasBatch, HasLoss, HasStart
from lmgui.panels.valley import Ring, box_round

MOST_DOTS = 60
BLOW_UP_SHOWN = 2  # the axes follow a diverging run for this many times its first step

PATH = Layer("path", Text("path"))
RIVAL = Layer("rival-path", Text("other run"))
OPTIMUM = Layer("optimum", Text("optimum"))
BOWL = Layer("quadratic-model", Text("quadratic model"))


@dataclass(frozen=True, eq=False)
class Route:
    iterations: Array
    weights: Array

    def so_far(self, frame: Frame) -> Array:
        """Up to the model on show."""
        shown = frame.model_index
        return np.vstack([self.weights[self.iterations < shown], weights_of(frame.model)])


@dataclass(eq=False)
class Map:
    loss: Loss
    plane: Plane
    landmarks: Array  # the weights that must be in view, the start first
    ring: Ring | None  # if there is a minimum
    stretch: float  # of the upright axis; 1 gives equal scales
    box: Box
    is_turned: bool
    optimum: Array | None
    routes: list[Route]  # this run's, then its rival's
    problem: Problem
    _contours: list[tuple[Box, Array]] = field(default_factory=list)

    @property
    def is_sliced(self) -> bool:
        return self.loss.size > 2

    @property
    def names(self) -> tuple[Label, Label]:
        if self.is_turned:
            return Text("along the valley"), Text("across")
        if self.is_sliced:
            return Text("towards the result"), Text("across")
        return self.problem.method.label("b"), self.problem.method.label("w₁")

    @property
    def objective(self) -> str:
        return fill("{$objective}", {"cast": self.problem.cast})

    def contours(self, shown: Box) -> Array:
        """They go further than the view, and are kept until it leaves them or is much smaller."""
        spans = np.reshape(shown, (2, 2))
        for box, lines in self._contours:
            (low, high), sizes = np.reshape(box, (2, 2)).T, np.ptp(spans, axis=1)
            inside = (low <= spans[:, 0]) & (spans[:, 1] <= high)
            if (inside & (sizes > 0.6 * (high - low))).all():
                return lines
        wide, high = 0.2 * (shown[1] - shown[0]), 0.2 * (shown[3] - shown[2])
        box = shown[0] - wide, shown[1] + wide, shown[2] - high, shown[3] + high
        self._contours = [(box, contour_lines(self.loss, self.plane, box, shown))]
        return self._contours[0][1]

    def quadratic_model(self, frame: Frame) -> list[Array]:
        """Newton's, as rings of (x, y, height): one through where it was fitted, and one inside."""
        axes, place = self.plane.axes, self.loss.at(weights_of(frame.previous or frame.model))
        bends, directions = np.linalg.eigh(np.nan_to_num(axes @ self.loss.hessian(place) @ axes.T))
        if not bends[0] > 1e-12 * bends[1] > 0:
            return []
        slope = directions.T @ axes @ place.gradient
        bottom = self.plane.flatten(place.w) - directions @ (slope / bends)
        drop = float(np.sum(slope**2 / bends)) / 2
        ring = Ring(bottom, directions * np.sqrt(2 * drop / bends))
        return [
            np.insert(ring.points(share), 2, place.value - drop * (1 - share**2), axis=1)
            for share in (1, 0.5)
        ]


def weights_of(model: object) -> Array:
    assert isinstance(model, LinearModel)
    return model.vector


def has_start(frame: Frame) -> bool:
    return isinstance(frame.params, HasStart)


def survey(
    frames: list[Frame], aspect: float, optimum: Array | None, has_minimum: bool, equal: bool
) -> Map:
    frame, params = frames[0], frames[0].params
    assert isinstance(params, HasLoss)
    loss = params.loss(frame.data)
    # A rival's closed form takes no path: only its result belongs on this map.
    paths = [f.path()[0 if f is frame or has_start(f) else -1 :] for f in frames]
    walks = [np.array([weights_of(model) for _, model in path]) for path in paths]
    start = params.initial_weights(loss.size) if isinstance(params, HasStart) else 0 * walks[0][0]
    framed = [_opening(w) if _blew_up(f) else w for f, w in zip(frames, walks, strict=True)]
    end = optimum if optimum is not None and _blew_up(frame) else framed[0][-1]
    landmarks = np.vstack([start, *framed, *([] if optimum is None else [optimum])])
    plane = plane_through(start, end, landmarks, optimum)

    ring = None
    if has_minimum and not (frame.outcome and frame.outcome.ending is Ending.UNBOUNDED):
        descend = isinstance(loss, SquaredLoss) or (optimum is not None and loss.size > 2)
        near = end if optimum is None else optimum
        ring = valley.ring_round(loss, plane, near, plane.flatten(landmarks), descend)
    is_turned = False
    if ring and not equal and ring.slimness(ring.plumpest) > valley.TURNED_FROM:
        (plane, ring), is_turned = valley.along_valley(plane, ring), True
    stretch = valley.stretch_for(ring) if ring and not equal else 1.0
    xy = plane.flatten(landmarks)
    if ring:
        share = valley.RING_IN_VIEW / (4 if any(map(_blew_up, frames)) else 1)
        box = box_round(np.vstack([xy, ring.corners(share)]), aspect * stretch, 1.2)
    else:
        box = box_round(xy, aspect)
    routes = [
        Route(np.array([index for index, _ in path]), walk)
        for path, walk in zip(paths, walks, strict=True)
    ]
    return Map(
        loss, plane, landmarks, ring, stretch, box, is_turned, optimum, routes, frame.problem
    )


def trails(frames: list[Frame], paths: list[Array], optimum: Array | None) -> list[Mark]:
    """Each frame's path so far and the optimum, given their places in the picture."""
    marks: list[Mark] = []
    if len(frames) > 1 and has_start(frames[1]):
        marks += _trail(paths[1], "rival", RIVAL)
    elif len(frames) > 1:  # a closed form takes no path
        marks.append(Points(paths[1][-1:], size=24, ring=1.6, ink="rival", layer=RIVAL))
    marks += _trail(paths[0], "ink", PATH)
    if optimum is not None:
        marks.append(Points(optimum, "star", 17, ink="good", layer=OPTIMUM))
    return marks


def _trail(xy: Array, ink: Ink, layer: Layer) -> list[Mark]:
    return [
        Line(xy, 1.6, ink=ink, layer=layer),
        Points(xy[:MOST_DOTS], size=4, ink=ink),
        Points(xy[-1:], size=7, ink=ink),
    ]


def _blew_up(frame: Frame) -> bool:
    """It may meet its step limit, or still be running, before any number overflows."""
    if frame.outcome is not None and frame.outcome.ending is Ending.DIVERGED:
        return True
    if not isinstance(frame.params, HasBatch) or not len(frame.trace):  # only descent blows up
        return False
    first, last = (frame.trace.value("objective", k) for k in (0, len(frame.trace) - 1))
    return last > 100 * first > 0


def _opening(walk: Array) -> Array:
    distances = np.abs(walk - walk[0]).max(axis=1)
    near: Array = walk[distances <= BLOW_UP_SHOWN * distances[:2].max()]
    return near
