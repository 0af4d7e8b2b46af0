"""Edits to a scene's samples and classes. Each returns a new scene."""

import math
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import MAX_CLASSES, Dataset
from lmgui.core.labels import are_numbers, find_class, in_order, label_key, tidy_label
from lmgui.core.outcome import InputError
from lmgui.core.text import Text
from lmgui.data.tables.writing import write_rows
from lmgui.documents.scene import Recipe, Scene, as_points, empty_scene
from lmgui.documents.split import rejoined
from lmgui.views.canvas.geometry import fitted_box

TOO_MANY_CLASSES = Text("There can be at most {most} classes.", most=MAX_CLASSES)


def _edited(scene: Scene, data: Dataset) -> Scene:
    # Edited data is no longer what its recipe makes.
    return replace(scene, data=data, recipe=None, original=None)


def added(scene: Scene, X: Array, label: int | Array) -> Scene:
    """With more samples. Points that have one input take only the first coordinate."""
    while np.max(label) >= len(scene.data.classes):
        scene = with_new_class(scene)
    data = scene.data
    X = X if data.is_images else X[:, : data.X.shape[1]]
    y = np.append(data.y, np.broadcast_to(label, len(X)))
    clean = None if data.clean is None else np.concatenate([data.clean, X])
    return _edited(scene, data.replace(X=np.concatenate([data.X, X]), y=y, clean=clean))


def moved(scene: Scene, samples: Sequence[int], places: Array) -> Scene:
    X = scene.data.X.copy()
    X[list(samples)] = places[:, : X.shape[1]]
    return _edited(scene, scene.data.replace(X=X))


def relabelled(scene: Scene, sample: int, typed: str) -> Scene:
    """Typed labels make the classes that a file of them would: in order, and none left empty."""
    data, name = scene.data, tidy_label(typed)
    label = find_class(data.classes, name)
    if is_new := label is None:
        label, data = len(data.classes), _with_classes(data, (*data.classes, name))
    y = data.y.copy()
    y[sample] = label
    data = data.replace(y=y)
    is_lettered = set(data.classes) == set(ascii_uppercase[: len(data.classes)])
    if not is_lettered and (is_new or scene.data.y[sample] not in y):
        data = _without_empty_classes(data)
    if len(data.classes) > MAX_CLASSES:
        raise InputError(TOO_MANY_CLASSES)
    if data.classes != scene.data.classes and (len(data.classes) == 2 or are_numbers(data.classes)):
        data = _sorted(data)
    return _edited(scene, data)


def _without_empty_classes(data: Dataset) -> Dataset:
    """But never fewer than two, so that there is another class to draw."""
    used = set(data.y.tolist()) | set(() if data.held_out is None else data.held_out.y.tolist())
    empty = [k for k in range(len(data.classes)) if k not in used]
    empty.sort(key=lambda k: (data.classes[k] != "B", data.classes[k] != "A"))
    return data.with_order(sorted([*used, *empty[: max(0, 2 - len(used))]]))


def _sorted(data: Dataset) -> Dataset:
    return data.with_order([data.classes.index(name) for name in in_order(data.classes)])


def removed(scene: Scene, samples: Sequence[int]) -> Scene:
    kept = np.ones(len(scene.data), bool)
    kept[list(samples)] = False
    return _edited(scene, scene.data.rows(kept)).renumbered(np.flatnonzero(kept))


def cleared(scene: Scene) -> Scene:
    """An empty canvas with the same axes, if the data had a canvas."""
    data = scene.data
    if data.is_images or data.X.shape[1] > 2:
        blank = replace(empty_scene(), title=scene.title)
        is_kept = all(side.method.on_points for side in scene.sides)
        return replace(blank, sides=scene.renumbered(()).sides) if is_kept else blank
    empty = data.rows(np.empty(0, np.intp)).replace(held_out=None, truth=None)
    return _edited(scene, empty).renumbered(()).with_view(probe=None)


def with_new_class(scene: Scene) -> Scene:
    classes = scene.data.classes
    if len(classes) >= MAX_CLASSES:
        raise InputError(TOO_MANY_CLASSES)
    name = next(letter for letter in ascii_uppercase if letter not in classes)
    return replace(scene, data=_with_classes(scene.data, (*classes, name)))


def renamed(scene: Scene, classes: Sequence[str], axes: Sequence[str]) -> Scene:
    """Classes that are given numbers as names take the order of those numbers."""
    data, axes = scene.data, tuple(" ".join(name.split()) for name in axes)
    if tuple(classes) != data.classes:
        classes = [tidy_label(name) for name in classes]
        if not all(classes) or len(set(map(label_key, classes))) < len(classes):
            raise InputError(Text("Each class needs a name of its own."))
        data = _with_classes(data, classes)
        data = _sorted(data) if are_numbers(classes) else data
    if axes != data.input_names:
        if not all(axes) or len(set(axes)) < len(axes):
            raise InputError(Text("Each axis needs a name of its own."))
        data = _with_axes(data, axes)
    return replace(scene, data=data)


def with_positive(scene: Scene, label: str) -> Scene:
    if scene.is_regression():
        raise InputError(Text("Regression has no positive class."))
    return replace(scene, data=as_points(scene.data.with_positive(label)))


def remade(scene: Scene, recipe: Recipe) -> Dataset:
    """The data of another recipe, with the names and the positive class that the person chose."""
    data, own = as_points(recipe.make(scene.original)), rejoined(scene.data, scene.split)
    if scene.recipe is None or (data.classes, data.input_names) == (own.classes, own.input_names):
        return data
    before = as_points(scene.recipe.make(scene.original))
    if data.input_names == before.input_names and own.X.shape[1:] == data.X.shape[1:]:
        data = _with_axes(data, own.input_names)
    became = dict(zip(own.y.tolist(), before.y.tolist(), strict=False))
    order = [became.get(k, k) for k in range(len(own.classes))]
    if data.classes == before.classes and sorted(order) == list(range(len(data.classes))):
        data = _with_classes(data.with_order(order), own.classes)
    return data


def _with_classes(data: Dataset, classes: Sequence[str]) -> Dataset:
    held_out = None if data.held_out is None else _with_classes(data.held_out, classes)
    return data.replace(classes=classes, slots=(), held_out=held_out)


def _with_axes(data: Dataset, names: Sequence[str]) -> Dataset:
    held_out = None if data.held_out is None else _with_axes(data.held_out, names)
    return data.replace(input_names=names, held_out=held_out)


def tidy(value: float, pixel: float) -> float:
    """Without the digits that are far finer than a pixel, so it can be checked by hand."""
    return round(value, 1 - math.floor(math.log10(pixel))) + 0.0


def points_text(scene: Scene, samples: Sequence[int] = (), delimiter: str = ",") -> str:
    """The points, or some of them, as a table that opens as the same problem."""
    data = scene.data.rows(np.array(samples, np.intp)) if len(samples) else scene.data
    rows: list[list[object]] = [list(data.input_names), *data.X.tolist()]
    if not scene.sides[0].method.regression or data.X.shape[1] == 1 or len(set(data.y)) > 1:
        target = "class" if data.target_name in data.input_names else data.target_name
        for row, name in zip(rows, [target, *(data.classes[k] for k in data.y)], strict=True):
            row.append(name)
    return write_rows(rows, delimiter)


def framed(scene: Scene) -> Scene:
    """With the view's box fixed, so that the axes hold still while the points change."""
    if scene.view.box:
        return scene
    return scene.with_view(box=fitted_box(scene.data, scene.sides[0].method.regression))
