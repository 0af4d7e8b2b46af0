"""The difference between two sets of points, and how to apply it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lmgui.core.dataset import Dataset
from lmgui.core.text import translations
from lmgui.documents import editing
from lmgui.documents.scene import Scene

Place = tuple[float, ...]
Row = tuple[Place, str]  # a point, with the name of its class
MOST_POINTS = 1_000  # that one beat adds, moves and removes
NEAR = 0.01  # of the points' spread: how closely a place must name a point


@dataclass(frozen=True)
class PointChanges:
    """A point is named by its place, which still holds when other points have come and gone."""

    add: tuple[Row, ...] = ()
    move: tuple[tuple[Place, Place], ...] = ()  # from, to
    remove: tuple[Place, ...] = ()

    def __len__(self) -> int:
        return len(self.add) + len(self.move) + len(self.remove)

    def applied(self, scene: Scene) -> Scene:
        """What does not fit this scene's data is left out."""
        shape, classes = scene.data.X.shape[1:], scene.data.classes
        if moves := dict(_found(scene.data, [start for start, _ in self.move])):
            ends = np.array([self.move[k][1] for k in moves.values()])
            scene = editing.moved(scene, list(moves), ends)
        if gone := dict(_found(scene.data, self.remove)):
            scene = editing.removed(scene, list(gone))
        if new := [(at, name) for at, name in self.add if (len(at),) == shape]:
            labels = [_label(name, classes) for _, name in new]
            scene = editing.added(scene, np.array([at for at, _ in new]), np.array(labels))
        return scene


def _label(name: str, classes: Sequence[str]) -> int:
    """Bundled data names its classes in the reader's language, which may not be the author's."""
    if name in classes:
        return classes.index(name)
    alike = (name in translations(each) or each in translations(name) for each in classes)
    return next((k for k, is_alike in enumerate(alike) if is_alike), 0)


def following(later: Sequence[PointChanges], before: Dataset, after: Dataset) -> list[PointChanges]:
    """Changes that named points in `before`, so that they name the same points in `after`."""
    moved = _moves(before, after) if any(each.move or each.remove for each in later) else {}

    def now(places: Sequence[Place]) -> list[Place]:
        found = list(places)
        for sample, k in _found(before, places) if moved else ():
            # Only the first to name a point finds it here: after that, it is somewhere else.
            found[k] = moved.pop(tuple(before.X[sample].tolist()), places[k])
        return found

    followed = []
    for each in later:
        starts, ends = now([start for start, _ in each.move]), [end for _, end in each.move]
        move = tuple(zip(starts, ends, strict=True))
        followed.append(PointChanges(each.add, move, tuple(now(each.remove))))
    return followed


def _moves(before: Dataset, after: Dataset) -> dict[Place, Place]:
    """A point that is moved keeps its class, and its turn among the points that stay."""
    if before is after or after.is_images or before.X.shape[1:] != after.X.shape[1:]:
        return {}
    old, new = _rows(before), _rows(after)
    staying = set(old) & set(new)

    def by_turn(rows: list[Row]) -> dict[tuple[int, str], list[Place]]:
        groups, turn = defaultdict(list), 0
        for row in rows:
            turn += row in staying
            if row not in staying:
                groups[turn, row[1]].append(row[0])
        return groups

    gone, come = by_turn(old), by_turn(new)
    return {a: b for key in gone for a, b in zip(gone[key], come[key], strict=False)}


def point_changes(before: Dataset, after: Dataset) -> PointChanges | None:
    """None if `after` is other data altogether."""
    if before is after:
        return PointChanges()
    kinds = [(d.X.shape[1:], d.classes, d.input_names, d.held_out) for d in (before, after)]
    if after.is_images or kinds[0] != kinds[1]:
        return None
    old, new = Counter(_rows(before)), Counter(_rows(after))
    gone, come = list((old - new).elements()), list((new - old).elements())
    if [name for _, name in gone] == [name for _, name in come]:
        changes = PointChanges(move=tuple((a[0], b[0]) for a, b in zip(gone, come, strict=True)))
    elif old and len(gone) == len(before):
        return None
    else:
        changes = PointChanges(add=tuple(come), remove=tuple(at for at, _ in gone))
    return changes if len(changes) <= MOST_POINTS else None


def _rows(data: Dataset) -> list[Row]:
    return [(tuple(x), data.classes[k]) for x, k in zip(data.X.tolist(), data.y, strict=True)]


def _found(data: Dataset, places: Sequence[Place]) -> Iterator[tuple[int, int]]:
    """A sample, and which of the places names it."""
    taken = np.zeros(len(data), bool)
    for k, place in enumerate(places):
        if len(data) and (len(place),) == data.X.shape[1:]:
            with np.errstate(all="ignore"):
                spread = np.maximum(np.ptp(data.X, axis=0), 1e-9)
                away = np.where(taken, np.inf, (np.abs(data.X - place) / spread).max(axis=1))
            if away[sample := int(away.argmin())] <= NEAR:
                taken[sample] = True
                yield sample, k
