"""What the mouse does on the canvas, from press to release."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF

from lmgui.core.arrays import Array
from lmgui.core.marks import Area, Mark
from lmgui.documents import editing
from lmgui.qt.paint.scales import Placed
from lmgui.qt.state.app_state import AppState
from lmgui.qt.views.navigation import JITTER
from lmgui.views.canvas import geometry, s_curve

SPRAY_RADIUS, ERASER_RADIUS, HANDLE_RADIUS = 16, 16, 22


@dataclass
class Gesture:
    state: AppState
    side: int
    placed: Placed
    start: QPointF

    def __post_init__(self) -> None:
        self.pixel = self.start
        self._is_drag = False

    def press(self) -> None: ...

    def drag(self) -> None: ...

    def hold(self) -> None:
        """Called many times a second while the button is down."""

    def release(self) -> None:
        self.state.document.end()

    def marks(self) -> list[Mark]:
        return []

    def move_to(self, pixel: QPointF) -> None:
        self._is_drag |= (pixel - self.start).manhattanLength() > JITTER
        if self._is_drag:
            self.pixel = pixel
            self.drag()

    @property
    def points(self) -> Array:
        scene = self.state.scene  # a key may have ended the comparison in mid-drag
        return s_curve.places_in(scene, min(self.side, len(scene.sides) - 1))

    @property
    def offset(self) -> Array:
        return np.subtract(self.placed.place(self.pixel), self.placed.place(self.start))

    def settled(self, xy: Array) -> Array:
        """On the grid if snapping is on, and otherwise rid of meaningless digits."""
        view, box, rect = self.state.scene.view, self.placed.box, self.placed.rect
        if view.snap and view.box:
            steps = geometry.snap_steps(view.box, self.placed.plot.equal)
            xy = np.round(xy / steps) * steps
        across, up = (box[1] - box[0]) / rect.width(), (box[3] - box[2]) / rect.height()
        return np.array([(editing.tidy(x, across), editing.tidy(y, up)) for x, y in xy.tolist()])


@dataclass
class DragPoints(Gesture):
    sample: int

    def press(self) -> None:
        if self.sample not in self.state.selection:
            self.state.choose(self.sample)
        self._samples = self.state.selection
        self._from = self.points[list(self._samples)]

    def drag(self) -> None:
        state, places = self.state, self.settled(self._from + self.offset)
        still_there = max(self._samples) < len(state.scene.data)
        if still_there and not np.array_equal(places, self.points[list(self._samples)]):
            state.document.begin()
            state.document.edit(editing.moved(state.scene, self._samples, places))

    def release(self) -> None:
        """A point that is left in the spare width must be seen in a narrower picture too."""
        document, box = self.state.document, self.state.scene.view.box
        if box and self.placed.plot.equal and document.in_gesture:
            xy = self.points[[n for n in self._samples if n < len(self.points)]]
            if (grown := geometry.grown_to_hold(box, xy, self.placed.box)) != box:
                document.set_view(box=grown)
        super().release()


@dataclass
class Add(DragPoints):
    """The new point, which will be `sample`, can be dragged before the button is let go."""

    label: int

    def press(self) -> None:
        state = self.state
        self._samples, state.selection = (self.sample,), ()
        self._from = self.settled(np.array([self.placed.place(self.start)]))
        state.document.begin()
        state.document.edit(editing.added(state.scene, self._from, self.label))


@dataclass
class Spray(Gesture):
    label: int

    def press(self) -> None:
        self._random = np.random.default_rng()
        self.hold()

    def hold(self) -> None:
        scatter = self._random.normal(0, SPRAY_RADIUS * self.state.theme.scale, (3, 2))
        xy = np.array([self.placed.place(self.pixel + QPointF(*each)) for each in scatter])
        self.state.document.begin()
        self.state.document.edit(editing.added(self.state.scene, self.settled(xy), self.label))


class Erase(Gesture):
    def press(self) -> None:
        self._last = self.pixel
        self.drag()

    def drag(self) -> None:
        # Along the whole stroke, since a quick hand skips many pixels between events.
        start, end = (np.array([each.x(), each.y()]) for each in (self._last, self.pixel))
        self._last, along = self.pixel, end - start
        relative = self.placed.pixels(self.points) - start
        share = np.clip(relative @ along / (along @ along or 1), 0, 1)
        away = np.hypot(*(relative - share[:, None] * along).T)
        if hit := np.flatnonzero(away <= ERASER_RADIUS * self.state.theme.scale).tolist():
            self.state.document.begin()
            self.state.document.edit(editing.removed(self.state.scene, hit))


class Select(Gesture):
    def press(self) -> None:
        self.state.choose(None)

    def _corners(self) -> Array:
        return np.sort([self.placed.place(self.start), self.placed.place(self.pixel)], axis=0)

    def drag(self) -> None:
        low, high = self._corners()
        inside = ((low <= self.points) & (self.points <= high)).all(axis=1)
        self.state.set(selection=tuple(np.flatnonzero(inside).tolist()))

    def marks(self) -> list[Mark]:
        (left, bottom), (right, top) = self._corners()
        corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
        return [Area(corners, ink="second", opacity=0.15)]


class PlaceLine(Gesture):
    """Moves an end of the guessed line, or the whole of it; from elsewhere, draws it afresh."""

    def press(self) -> None:
        guess = self.state.guess
        assert guess is not None
        assert guess.ends is not None
        self._from, reach = guess.ends, HANDLE_RADIUS * self.state.theme.scale
        (x1, y1), (x2, y2) = ends = self.placed.pixels(guess.ends) - self.start.toTuple()
        away = np.hypot(*ends.T)
        if away.min() <= reach:
            self._moving = np.arange(2) == away.argmin()
        elif abs(x1 * y2 - x2 * y1) < reach * np.hypot(x2 - x1, y2 - y1):
            self._moving = np.array([True, True])
        else:
            self._from = np.array([self.placed.place(self.start)] * 2)
            self._moving = np.array([False, True])

    def drag(self) -> None:
        if self.state.guess is not None:
            ends = self._from + np.outer(self._moving, self.offset)
            self.state.set(guess=replace(self.state.guess, ends=ends, is_placed=True))
