"""The panels that every method gets, and the choice of which to offer."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from lmgui.core.figure import Figure, Sheet
from lmgui.core.frame import Frame
from lmgui.core.panel import Look, Panel
from lmgui.methods.matrix.three_ways import THREE_WAYS
from lmgui.panels.code import CODE
from lmgui.panels.curve import CURVE
from lmgui.panels.images.matrix import MATRIX
from lmgui.panels.judging.confusion import CONFUSION
from lmgui.panels.judging.sweep_panel import sweep_panel
from lmgui.panels.scores import SCORES
from lmgui.panels.table import TABLE
from lmgui.views.canvas import meaning
from lmgui.views.canvas.many_inputs import slice_panels
from lmgui.views.canvas.samples import FOCUS
from lmgui.views.judging import lit_rows, thresholded
from lmgui.views.model_card import illustrated
from lmgui.views.view import View
from lmgui.views.zoom import UNTOUCHED


@lru_cache(maxsize=2)  # several views ask about each frame
def panels_for(frame: Frame) -> tuple[Panel, ...]:
    own = frame.problem.method.panels
    for_images = (THREE_WAYS,) if frame.data.is_images else ()
    panels = (CURVE, *own, *for_images, SCORES, CONFUSION, sweep_panel(frame), TABLE, CODE)
    return tuple(panel for panel in (*panels, *slice_panels(frame)) if panel.applies(frame))


def central_panel(frame: Frame) -> Panel:
    """What stands in for the canvas, when the data has too many inputs for it."""
    return next((panel for panel in panels_for(frame) if panel.central), SCORES)


def options_of(panel: Panel, view: View) -> object:
    return view.parsed(panel.id, panel.options) if panel.options else None


def draw_panel(panel: Panel, frame: Frame, view: View, look: Look) -> Figure | Sheet:
    chosen = view.chosen if view.chosen is not None and view.chosen < len(frame.data) else None
    zoom = view.zooms.get(panel.id, UNTOUCHED)
    look = replace(look, options=options_of(panel, view), chosen=chosen, boxes=zoom.boxes)
    if look.resampled and look.resampled.problem.given is not frame.problem.given:
        look = replace(look, resampled=None)  # the frame is still of the data before
    if not view.layers.get(FOCUS.id, True):
        frame = replace(frame, hides_focus=True)
    with np.errstate(all="ignore"):
        if panel is MATRIX and (shown := illustrated(frame, view)) and shown[1].picture:
            return shown[1].picture(shown[0], look.width, look.height)
        if panel.central or panel is SCORES:  # it is judged like the canvas that it stands for
            frame = thresholded(frame, view)
            # The open line's own marks are not drawn here, so only the step's make way.
            layers = {**dict.fromkeys(meaning.of_step(frame, view), False), **view.layers}
            look = replace(look, lit=lit_rows(frame, view), layers=layers)
        drawn = panel.draw(frame, look)
        return zoom.applied(drawn) if isinstance(drawn, Figure) else drawn
