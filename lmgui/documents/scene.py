"""A scene is everything on screen: data, one or two methods, their steps and the view.

Its points always carry a class. Regression ignores the classes and predicts the last coordinate
from the others, so switching method never loses or moves a point.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from lmgui.checking.playback import Checked
from lmgui.checking.work import Help, Marking, Work
from lmgui.core.dataset import Dataset
from lmgui.core.method import Method
from lmgui.core.params import parameters, parse_params, settings_of
from lmgui.core.problem import Problem
from lmgui.data.images.preparation import Preparation, prepare
from lmgui.documents.catalogue import (
    FOR_CLASSES,
    FOR_IMAGES,
    FOR_NUMBERS,
    method_named,
    source_named,
)
from lmgui.documents.numbering import renumbered
from lmgui.documents.split import Split, divided, rejoined
from lmgui.views.judging import decisions_of
from lmgui.views.view import Settings, View

OWN_IMAGES = "opened"  # the source of a recipe that draws on the scene's `original`


@dataclass(frozen=True)
class Side:
    """A method with its settings and cursor. A comparison has two."""

    method_id: str
    settings: Settings = field(default_factory=dict)
    step: int | None = None  # None follows the result
    substep: int = -1  # −1 is the end of the iteration

    @cached_property
    def method(self) -> Method[Any]:
        return method_named(self.method_id)


@dataclass(frozen=True)
class Recipe:
    """How the data was made, so that it can be made again with other settings."""

    source_id: str
    settings: Settings = field(default_factory=dict)

    @property
    def declaration(self) -> type:
        return Preparation if self.source_id == OWN_IMAGES else source_named(self.source_id).params

    @property
    def is_random(self) -> bool:
        return "seed" in parameters(self.declaration)

    def make(self, original: Dataset | None = None) -> Dataset:
        params: Any = parse_params(self.declaration, self.settings)
        if self.source_id == OWN_IMAGES and original is not None:
            return prepare(original, params)
        return source_named(self.source_id).make(params)


@dataclass(frozen=True)
class Scene:
    data: Dataset
    sides: tuple[Side, ...]
    recipe: Recipe | None = None
    original: Dataset | None = None  # an opened image set, before a recipe drew from it
    view: View = field(default_factory=View)
    title: str = ""
    split: Split | None = None  # if the held-out samples are a share of the scene's own
    notation: str = ""  # if it names none, the reader's
    work: Work | None = None  # a student's own steps: the first side, beside a reference

    def __post_init__(self) -> None:
        if self.work:  # both sides then have the method and settings of the first
            first, last = self.sides[0], self.sides[-1]
            twin = replace(last, method_id=first.method_id, settings=first.settings)
            object.__setattr__(self, "sides", (first, twin))
        if self.split and len(self.split.rows) != len(self.data.held_out or ()):
            object.__setattr__(self, "split", None)  # the data has been replaced

    def problem(self, side: int = 0) -> Problem:
        if self.work:
            method, unaided = self.sides[0].method, replace(self.work, help=Help.MARK)
            params = parse_params(method.params, self.sides[0].settings)
            marking = _marking(method, self.samples(), params, unaided)
            return Checked(marking, self.work.help, is_yours=side == 0)
        return Problem(self.sides[side].method, self.samples(side), self.sides[side].settings)

    def samples(self, side: int = 0) -> Dataset:
        """As that side's method reads the points."""
        return regression_data(self.data) if self.is_regression(side) else self.data

    def is_regression(self, side: int = 0) -> bool:
        return self.sides[side].method.regression

    def axis_names(self, side: int = 0) -> tuple[str, ...]:
        """Of the points' coordinates, as that side's method reads them."""
        samples = self.samples(side)
        if samples is self.data:
            return samples.input_names
        return (*samples.input_names, samples.target_label)

    def is_logistic(self, side: int = 0) -> bool:
        return self.sides[side].method.is_logistic

    def with_side(self, index: int, **changes: Any) -> "Scene":
        sides = list(self.sides)
        sides[index] = replace(sides[index], **changes)
        if self.work:
            sides[0] = replace(sides[index], step=sides[0].step, substep=sides[0].substep)
        return replace(self, sides=tuple(sides))

    def at_step(self, step: int | None) -> "Scene":
        """With every side at the end of this iteration; with None, at its result."""
        sides = tuple(replace(side, step=step, substep=-1) for side in self.sides)
        return replace(self, sides=sides)

    def with_view(self, **changes: Any) -> "Scene":
        return replace(self, view=replace(self.view, **changes))

    def with_share(self, share: float, seed: int = 0) -> "Scene":
        """With this share of its samples held out, in place of any that were."""
        data, split = rejoined(self.data, self.split), None
        origins = np.arange(len(self.data))
        if self.split:
            origins = np.insert(origins, self.split.places(len(origins)), -1)
        if share:
            data, split = divided(data, share, seed, by_class=not self.is_regression())
            origins = np.delete(origins, split.rows)
        return replace(self, data=data, split=split).renumbered(origins)

    def renumbered(self, origins: Iterable[int]) -> "Scene":
        """For samples that had these indices before an edit, or −1 if they are new."""
        sides = tuple(
            replace(side, settings=renumbered(side.method.params, side.settings, origins))
            for side in self.sides
        )
        return replace(self, sides=sides).with_view(chosen=None)

    def with_data(self, data: Dataset, recipe: Recipe | None = None) -> "Scene":
        """Other data. A method stays if it suits that data, and is replaced if not."""
        sides = self.renumbered(()).sides
        if not all(_suits(side.method, data) for side in sides):
            sides = (Side(default_method(data), step=sides[0].step and 0),)
        keeps_original = recipe is not None and recipe.source_id == OWN_IMAGES
        original = self.original if keeps_original else None
        scene = replace(
            self, data=as_points(data), sides=sides, recipe=recipe, original=original, split=None
        )
        return scene.with_view(box=None, zooms={}, chosen=None, probe=None, pins=(), strokes=())


@lru_cache(maxsize=1)  # both sides share it, and asking for a hint keeps it
def _marking(method: Method[Any], data: Dataset, params: object, work: Work) -> Marking:
    return Marking(Problem(method, data, settings_of(params)), work)


def empty_scene(side: Side | None = None) -> Scene:
    data = Dataset(np.empty((0, 2)), np.empty(0), classes=("A", "B"))
    return Scene(data, (side or Side(FOR_CLASSES),))


def default_method(data: Dataset) -> str:
    if data.is_images:
        return FOR_IMAGES if len(np.unique(data.y)) <= 2 else FOR_CLASSES
    return FOR_CLASSES if data.classes else FOR_NUMBERS


def _suits(method: Method[Any], data: Dataset) -> bool:
    if data.is_images:
        return method.on_images
    return method.on_points and method.regression != bool(data.classes)


def as_points(data: Dataset) -> Dataset:
    """As a scene holds it: a numeric target becomes the last coordinate."""
    if data.classes or data.is_images:
        data = data if data.classes else data.with_classes()
        # In a scene, a class's place in the list is its shape and colour.
        return data if data.slots == tuple(range(len(data.classes))) else data.replace(slots=())
    return Dataset(
        np.column_stack([data.X, data.y]),
        np.zeros(len(data)),
        classes=("A", "B"),
        input_names=(*data.input_names, data.target_name),
        held_out=None if data.held_out is None else as_points(data.held_out),
        truth=data.truth,
    )


@lru_cache(maxsize=2)  # the same object each time, so that an unchanged problem is not refitted
def regression_data(points: Dataset) -> Dataset:
    if points.is_images or points.X.shape[1] == 1:
        return points
    names = ("x", "t") if points.input_names == ("x₁", "x₂") else points.input_names  # as drawn
    return Dataset(
        points.X[:, :-1],
        points.X[:, -1],
        input_names=names[:-1],
        target_name=names[-1],
        held_out=None if points.held_out is None else regression_data.__wrapped__(points.held_out),
        truth=points.truth,
    )


def content(scene: Scene) -> object:
    """What a person makes, as against how they look at it."""
    sides = [(side.method_id, side.settings) for side in scene.sides]
    view, work = scene.view, scene.work and scene.work.text
    sides = sides[:1] if scene.work else sides
    return scene.data, scene.recipe, sides, work or "", decisions_of(view), view.pins, view.strokes
