"""What the open line of the model card means, on the canvas."""

import numpy as np

from lmgui.core.frame import Frame
from lmgui.core.marks import Box, Mark
from lmgui.core.model_card import DERIVATION, Window
from lmgui.core.notation import casting
from lmgui.views.canvas import geometry
from lmgui.views.model_card import illustrated, is_in_front
from lmgui.views.view import View
from lmgui.views.zoom import FARTHEST


def taking_in(box: Box, frame: Frame | None, view: View) -> Box:
    """A fitted view, grown to hold what the line draws."""
    if not (frame and (shown := illustrated(frame, view)) and (reach := shown[1].reach)):
        return box
    if (wanted := reach(shown[0])) is None:
        return box
    reached = geometry.own_units(frame.problem, np.reshape(wanted, (2, 2)).T)
    corners = np.vstack([np.reshape(box, (2, 2)).T, reached])
    (left, bottom), (right, top) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    return (left, right, bottom, top) if np.abs(corners).max() < FARTHEST else box


def is_deriving(frame: Frame | None, view: View) -> bool:
    """Then the marks of the step would be taken for the line's."""
    return (shown := illustrated(frame, view)) is not None and shown[1].part == DERIVATION


def of_step(frame: Frame | None, view: View) -> tuple[str, ...]:
    """The layers of the step, if the open line is about something else."""
    is_over = frame is not None and frame.is_result and is_in_front(frame, view)
    return ("ghost", "focus") * (is_over or is_deriving(frame, view))


def switches(frame: Frame | None, view: View) -> dict[str, bool]:
    """The view's own, and otherwise off for the layers that make way for the open line."""
    shown = illustrated(frame, view)
    hidden = shown[1].hides if shown and shown[1].draw else ()
    return {**dict.fromkeys((*of_step(frame, view), *hidden), False), **view.layers}


def marks(
    frame: Frame | None, view: View, box: Box, pixels: tuple[float, float], on_s_curve: bool
) -> list[Mark]:
    """The line's, in a box of so many pixels."""
    if not (frame and (shown := illustrated(frame, view)) and (draw := shown[1].draw)):
        return []
    box = geometry.solver_box(frame.problem, box)
    pixel = (box[1] - box[0]) / max(pixels[0], 1), (box[3] - box[2]) / max(pixels[1], 1)
    with np.errstate(all="ignore"), casting(frame.problem.cast):
        drawn = draw(shown[0], Window(box, pixel, on_s_curve))
    return [geometry.unscaled(frame.problem, mark) for mark in drawn]
