"""The objective as a surface over weight space, with the path running down it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.figure import Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import Layer, Line, Mark, Points, segments
from lmgui.core.text import Text
from lmgui.panels.camera import Camera, Readable, strokes
from lmgui.panels.cube import LABEL_ROOM, Cube
from lmgui.panels.landscape import Landscape
from lmgui.panels.valley import Ring, circle
from lmgui.panels.weight_map import BOWL, Map, trails

SURFACE = Layer("objective-surface", Text("objective"))
RINGS, SPOKES, WIRES = 12, 72, (2, 6)
FARTHEST = 3  # times the ring through the start, along a ray on which E stays low


@dataclass(frozen=True, eq=False)
class Bowl:
    landscape: Landscape
    net: Array  # (rings, spokes, 3)
    spans: Array


@lru_cache(maxsize=2)
def bowl_of(survey: Map) -> Bowl:
    """Rays from the bottom, each as far as the highest point of the path."""
    box = np.reshape(survey.box, (2, 2))
    ring = survey.ring or Ring(box.mean(axis=1), np.diag(np.ptp(box, axis=1) / 2))
    landscape = Landscape(survey.loss, survey.plane.weights(ring.centre))

    def lifted(lengths: Array) -> Array:
        xy = ring.centre + lengths[..., None] * (circle(SPOKES) @ ring.shape.T)
        return np.dstack([xy, [landscape.values(survey.plane.weights(row)) for row in xy]])

    heights, lengths = landscape.values(survey.landmarks), np.ones(SPOKES + 1)
    if survey.ring:
        trials = np.linspace(0, FARTHEST, 19)
        rays = np.maximum.accumulate(lifted(trials[:, None])[..., 2]).T
        if heights.max() > rays[0, 0]:  # the root of the rise is nearly linear along a ray
            rim = np.sqrt(heights.max() - rays[0, 0])
            lengths = np.array([np.interp(rim, np.sqrt(ray - ray[0]), trials) for ray in rays])
    net = lifted(np.outer(np.linspace(0, 1, RINGS + 1), lengths))
    marked = np.column_stack([survey.plane.flatten(survey.landmarks), heights])
    points = np.nan_to_num(np.vstack([net.reshape(-1, 3), marked]), posinf=0, neginf=0)
    low, high = points.min(axis=0), points.max(axis=0)
    size = np.where(high > low, high - low, np.maximum(np.abs(high), 1))
    # The floor lies a little below the bottom, so that the path's shadow is clear of the path.
    spans = np.column_stack([low - [0.04, 0.04, 0.22] * size, high + 0.04 * size])
    return Bowl(landscape, net, spans)


def bowl_plot(
    frames: list[Frame], survey: Map, newton: bool, camera: Camera, height: float
) -> Plot:
    frame, bowl = frames[0], bowl_of(survey)
    cube = Cube(bowl.spans, camera)

    def on_surface(weights: Array) -> Array:
        return np.column_stack([survey.plane.flatten(weights), bowl.landscape.values(weights)])

    def shadow(points: Array) -> Array:
        return cube.flat(points * [1, 1, 0] + [0, 0, bowl.spans[2, 0]])

    paths = [on_surface(route.so_far(f)) for f, route in zip(frames, survey.routes, strict=True)]
    here = paths[0][-1:]
    scales = np.array([[1], [1], [frame.problem.cost_scale]])
    names = [*survey.names, survey.objective]
    marks: list[Mark] = [
        *Cube(bowl.spans * scales, camera).axes(names, height),
        Line(shadow(strokes(list(bowl.net[:: WIRES[0]]))), 1.0, ink="muted", opacity=0.4),
        Line(shadow(paths[0]), 1.2, ink="muted"),
        Line(segments(shadow(here), cube.flat(here)), 1.2, "dotted", ink="accent"),
        *cube.sheet(bowl.net, WIRES, "second", SURFACE),
    ]
    if newton:
        rings = survey.quadratic_model(frame)
        marks += [Line(cube.flat(ring), 1.4, "dashed", layer=BOWL) for ring in rings]
    bottom = None if survey.optimum is None else cube.flat(on_surface(survey.optimum[None]))
    marks += trails(frames, [cube.flat(path) for path in paths], bottom)
    marks.append(Points(cube.flat(here), size=8, ink="accent"))
    places = (paths[0], bowl.net.reshape(-1, 3))
    readable = [Readable(cube.flat(each), names, each * scales.T) for each in places]
    return camera.plot(marks, readable, LABEL_ROOM)
