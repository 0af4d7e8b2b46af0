"""Keeps a pin's label clear of the other words in the picture, which change after it is pinned."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.marks import Arrow, Box, Captions, Line, Mark
from lmgui.views.canvas.geometry import is_inside
from lmgui.views.canvas.pins import MOST_PLACES, PINS, SIDES

LETTER, LINE = 9.0, 20.0  # pixels, generously: bold, and enlarged for a hall


def with_labels_apart(marks: Sequence[Mark], seen: Box, size: tuple[float, float]) -> list[Mark]:
    """A label stays where it was put, unless it must go to the nearest free place on its line."""
    lines = {m.key: m.xy for m in marks if isinstance(m, Line) and m.layer is PINS}
    if not lines:
        return list(marks)
    low = np.array(seen[::2])
    scale = np.maximum(size, 1) / (seen[1::2] - low)

    def rooms(label: Captions) -> Array:
        return _rooms(label, (label.xy - low) * scale)

    others = [_words_of(mark) for mark in marks if mark.layer is not PINS]
    taken = np.vstack([np.empty((0, 4)), *(rooms(words) for words in others if words)])

    def covered(label: Captions) -> float:
        (room,) = rooms(label)
        sides = np.minimum(taken[:, 2:], room[2:]) - np.maximum(taken[:, :2], room[:2])
        beyond = np.maximum(-room[:2], room[2:] - size).clip(min=0).sum()
        return float(sides.clip(min=0).prod(axis=1).sum() + LINE * beyond)

    placed = []
    for mark in marks:
        if isinstance(mark, Captions) and mark.layer is PINS:
            if covered(mark):
                line = lines[mark.key]
                line = line[is_inside(line, seen)]
                places = np.vstack([mark.xy, line[:: 1 + len(line) // MOST_PLACES]])
                places = places[np.hypot(*((places - mark.xy) * scale).T).argsort()]
                choices = product(places, (mark.anchor, *SIDES))
                tried = [replace(mark, xy=at[None], anchor=side) for at, side in choices]
                mark = min(tried, key=covered)
            taken = np.vstack([taken, rooms(mark)])
        placed.append(mark)
    return placed


def _words_of(mark: Mark) -> Captions | None:
    if isinstance(mark, Arrow) and str(mark.label):  # on either side of its head
        return Captions(mark.xy[1:], [f"  {mark.label}  " * 2], "c")
    return mark if isinstance(mark, Captions) and len(mark.xy) else None


def _rooms(label: Captions, pixels: Array) -> Array:
    """Left, bottom, right and top of each of its texts."""
    letters = [
        sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in str(text))
        for text in label.texts
    ]
    half = np.column_stack([np.multiply(letters, LETTER), np.full(len(letters), LINE)]) / 2
    side = label.anchor
    towards = ("e" in side) - ("w" in side), ("n" in side) - ("s" in side)
    middles = pixels + (half + label.gap) * towards
    return np.hstack([middles - half, middles + half])
