"""The lift of two inputs: to a surface that the model cuts with a plane."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from contourpy import contour_generator

from lmgui.core.arrays import Array
from lmgui.core.frame import Frame
from lmgui.core.marks import Area, Captions, Layer, Line, Mark, Points, segments
from lmgui.core.model import BOUNDARY, MARGINS
from lmgui.core.text import Text
from lmgui.panels.camera import FLOOR, Camera, cross_section, strokes
from lmgui.panels.lift.scene import (
    FixedMap,
    Quadratic,
    Stage,
    has_margins,
    sample_marks,
    score_reach,
    shown_samples,
)
from lmgui.panels.valley import circle

CUT = Layer("cut", Text("cut"))
GRID = np.linspace(-1, 1, 61)
DISC = np.linspace(0, 1, 16)[:, None, None] * circle(48)
PLACES = np.dstack(np.meshgrid(GRID, GRID))
MESH_EVERY = 5  # grid lines
BASE = -0.7  # the lowest point of a bowl: clear of the floor, where the boundary lies


@dataclass(frozen=True, eq=False)
class Surface:
    """A height over the stage, inside the cube, on which the score is normal·p + offset."""

    mesh: Array  # (M, 3), with the pen lifted between strokes
    heights: Array  # of the samples
    normal: Array
    offset: float
    scores: Array  # on GRID × GRID
    cut_height: Callable[[Array], Array]  # over places where the score is 0; NaN off the surface
    levels: tuple[float, ...] = ()  # other scores whose planes are outlined
    own_scores: Array | None = None  # the model's on the grid, if the plane only comes near them


def bowl(frame: Frame, stage: Stage, score: Quadratic) -> Surface:
    """The height is the score's own quadratic part, so the model is exactly a plane.

    For rings that is close to x₁² + x₂². A linear score has none, and is given that bowl.
    """
    A = score.A if score.A.any() else np.eye(2)
    A = A * (1 if A.trace() >= 0 else -1) / np.abs(np.linalg.eigvalsh(A)).max()
    low, high = min(np.linalg.eigvalsh(A)[0], 0.0), max(np.linalg.eigvalsh(A)[1], 0.0)
    stretch = (1 - BASE) / (high - low)

    def height(u: Array) -> Array:
        z = BASE + stretch * (np.sum((u @ A) * u, axis=-1) - low)
        return np.where(np.sum(u * u, axis=-1) <= 1 + 1e-9, z, np.nan)

    gain = float(np.sum(score.A * A) / np.sum(A * A))  # score.A = gain × A
    return Surface(
        mesh=_round_mesh(height),
        heights=height(stage.to_stage(frame.data.X)),
        normal=np.append(score.w, gain / stretch),
        offset=score.b + gain * (low - BASE / stretch),
        scores=np.sum((PLACES @ score.A) * PLACES, axis=-1) + PLACES @ score.w + score.b,
        cut_height=height,
    )


def fixed_bowl(frame: Frame, stage: Stage, lift: FixedMap) -> Surface:
    """The height is x₁² + x₂², and the plane is that which comes nearest to the model."""
    stretch = (1 - BASE) / lift.height(DISC).max()

    def height(u: Array) -> Array:
        return np.where(np.sum(u * u, axis=-1) <= 1 + 1e-9, BASE + stretch * lift.height(u), np.nan)

    w, gain, b = lift.nearest_plane(frame, stage)
    return Surface(
        mesh=_round_mesh(height),
        heights=height(stage.to_stage(frame.data.X)),
        normal=np.append(w, gain / stretch),
        offset=b - gain * BASE / stretch,
        scores=PLACES @ w + gain * lift.height(PLACES) + b,
        cut_height=height,
        own_scores=_grid_scores(frame, stage),
    )


def _round_mesh(height: Callable[[Array], Array]) -> Array:
    net = np.dstack([DISC, height(DISC)])
    return strokes([*net[3::3], *net.swapaxes(0, 1)[:-1:4]])


def _grid_scores(frame: Frame, stage: Stage) -> Array:
    xs, ys = stage.to_inputs(GRID[:, None]).T
    return frame.model.grid_scores(xs, ys).reshape(len(GRID), len(GRID))


def score_surface(frame: Frame, stage: Stage) -> Surface:
    """The height is the score, so its levels are flat planes."""
    scores = _grid_scores(frame, stage)
    reach = score_reach(frame)
    net = np.dstack([PLACES, scores / reach])
    net[~(np.abs(scores) <= reach)] = np.nan
    return Surface(
        mesh=strokes([*net[::MESH_EVERY], *net.swapaxes(0, 1)[::MESH_EVERY]]),
        heights=frame.scores / reach,
        normal=np.array([0, 0, reach]),
        offset=0.0,
        scores=scores,
        cut_height=lambda u: np.zeros(len(u)),
        levels=(-1.0, 1.0) if has_margins(frame) else (),
    )


def surface_marks(
    frame: Frame, stage: Stage, surface: Surface, camera: Camera, rise: float, size: float
) -> list[Mark]:
    """From the back: the floor, what is behind the plane, the plane, and what is before it."""

    def flat(points: Array) -> Array:
        risen = rise * (points[:, 2] + 1) - 1
        return camera.project(np.column_stack([points[:, :2], risen]))

    def outline(level: float) -> Array:
        corners = cross_section(surface.normal, surface.offset - level)
        return flat(np.vstack([corners, corners[:1]]))

    samples = shown_samples(frame)
    points = np.column_stack([stage.to_stage(frame.data.X), surface.heights])[samples]
    facing = 1 if surface.normal @ (camera.towards * [rise, rise, 1]) >= 0 else -1

    def side(near: bool) -> list[Mark]:
        def is_here(places: Array) -> Array:
            here: Array = (facing * (places @ surface.normal + surface.offset) >= 0) == near
            return here

        mesh = np.where(is_here(surface.mesh)[:, None], surface.mesh, np.nan)
        here = is_here(points)
        wires = Line(flat(mesh), 0.8, ink="muted", opacity=0.55)
        return [wires, *sample_marks(flat(points[here]), samples[here], frame, size)]

    boundary = _boundary(surface.scores)
    cut = np.column_stack([boundary[:, :2], surface.cut_height(boundary[:, :2])])
    own = boundary if surface.own_scores is None else _boundary(surface.own_scores)
    drops = np.flatnonzero(np.isfinite(cut[:, 2]))
    drops = drops[:: 1 + len(drops) // 8]
    plumb_lines = segments(flat(cut[drops]), camera.project(boundary[drops]))
    return [
        *_floor(frame, camera, points, samples),
        Line(camera.project(own), 2.4, layer=BOUNDARY),
        Line(plumb_lines, 1.0, "dotted", layer=BOUNDARY),
        *side(near=False),
        Area(outline(0), ink="second", opacity=0.16, layer=CUT),
        Line(outline(0), 1.0, ink="second", layer=CUT),
        *(Line(outline(at), 1.0, "dashed", ink="muted", layer=MARGINS) for at in surface.levels),
        Line(flat(cut), 2.4, ink="second", layer=CUT),
        *side(near=True),
    ]


def _floor(frame: Frame, camera: Camera, points: Array, samples: Array) -> list[Mark]:
    """Its edge, the names of the inputs along the two nearer sides, and the samples' shadows."""
    near = 1.22 * np.where(camera.towards[:2] >= 0, 1, -1)
    names = camera.project(np.array([[0, near[1], -1], [near[0], 0, -1]]))
    shadows = camera.project(np.column_stack([points[:, :2], -np.ones(len(points))]))
    return [
        Line(camera.project(FLOOR), 1.0, ink="muted"),
        Captions(names, frame.data.input_names, "c", 0, ink="muted"),
        *(
            Points(shadows[frame.slots[samples] == slot], size=3.5, ink=slot, opacity=0.45)
            for slot in frame.data.slots
        ),
    ]


def _boundary(scores: Array) -> Array:
    """Where the score is 0, on the floor."""
    lines = contour_generator(GRID, GRID, scores).lines(0.0)
    return strokes([np.insert(np.asarray(line), 2, -1.0, axis=1) for line in lines])
