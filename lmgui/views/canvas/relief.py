"""Regression over two inputs: the points in 3D, the fitted surface, and the residuals between."""

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.figure import Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import Line, Mark, Points, segments
from lmgui.core.panel import Look
from lmgui.panels.camera import Camera, Readable
from lmgui.panels.cube import LABEL_ROOM, Cube
from lmgui.panels.judging.marks import fit_ranges, hollow_points
from lmgui.views.canvas.samples import RESIDUALS, point_size
from lmgui.views.canvas.section import Section
from lmgui.views.canvas.surface import CURVE

MOST_POINTS, MOST_RESIDUALS = 5_000, 500
SIDE, WIRES = 31, (3, 3)
FARTHEST = 2  # heights of the cube above or below it, past which the surface is left out


def relief_plot(frame: Frame, section: Section, camera: Camera, look: Look) -> Plot:
    targets = frame.data.y
    (left, right), (near, far) = _span(section.xy[:, 0]), _span(section.xy[:, 1])
    floor = np.dstack(np.meshgrid(np.linspace(left, right, SIDE), np.linspace(near, far, SIDE)))
    inputs = section.inputs(floor.reshape(-1, 2))
    # Make some room for the final surface, but not so much that the points are flattened.
    room = 0.4 * np.ptp(targets)
    final = np.nan_to_num(frame.final.scores(inputs))
    low, high = _span(np.append(targets, final.clip(targets.min() - room, targets.max() + room)))
    cube = Cube(np.array([[left, right], [near, far], [low, high]]), camera)
    heights = frame.model.scores(inputs).reshape(SIDE, SIDE)
    heights = np.where(abs(heights - (low + high) / 2) < FARTHEST * (high - low), heights, np.nan)

    samples = np.arange(0, len(targets), 1 + len(targets) // MOST_POINTS)
    points, fitted = (
        cube.flat(np.column_stack([section.xy, z])[samples]) for z in (targets, frame.scores)
    )
    size = 0.85 * point_size(len(samples))

    def side(is_here: Array) -> list[Mark]:
        stems = is_here & (np.arange(len(samples)) % (1 + len(samples) // MOST_RESIDUALS) == 0)
        used = is_here & np.isin(samples, frame.focus)
        residuals = segments(points[stems], fitted[stems])
        return [
            Line(residuals, 1.2, ink="bad", opacity=0.7, layer=RESIDUALS),
            Points(points[used], size=2.4 * size, ink="accent", opacity=0.35),
            Points(points[is_here], "class", size, samples=samples[is_here], ink=0),
        ]

    is_above = (targets >= frame.scores)[samples]
    names, net = [*section.names, frame.data.target_label], np.dstack([floor, heights])
    marks = [
        *cube.axes(names, look.height),
        *side(~is_above),
        *cube.sheet(net, WIRES, "ink", CURVE),
        *side(is_above),
    ]
    if held_out := frame.data.held_out:
        places = np.column_stack([section.projected(held_out.X), held_out.y])
        marks += hollow_points(cube.flat(places[:: 1 + len(places) // MOST_POINTS]), None, size)
    marks += fit_ranges(look.resampled, lambda z: cube.flat(np.column_stack([section.xy, z])))
    rows, nodes = np.column_stack([section.xy, targets, frame.scores]), net.reshape(-1, 3)
    readable = [
        Readable(points, [*names, CURVE.label], rows[samples]),
        Readable(cube.flat(nodes), [*section.names, CURVE.label], nodes),
    ]
    return camera.plot(marks, readable, LABEL_ROOM)


def _span(values: Array) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    room = max(0.05 * (high - low), 1e-12 * abs(high)) if high > low else abs(high) or 1.0
    return low - room, high + room
