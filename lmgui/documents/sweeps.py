"""The values that a beat passes through, as it takes numbers from where they are to its own."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lmgui.core.model_card import MODEL, CardOptions
from lmgui.core.outcome import InputError
from lmgui.core.panel import Panel
from lmgui.core.params import Parameter, parameters, parse_params
from lmgui.core.text import Text
from lmgui.documents.beat import Beat, SideChange, accepted
from lmgui.documents.changes import PointChanges
from lmgui.documents.scene import Scene
from lmgui.panels.judging.confusion import CONFUSION
from lmgui.views.settings import setting_words
from lmgui.views.view import Settings

RATE = 30  # values a second
FROM_ZERO = 1e-6  # of the other end: where a logarithmic sweep from or to 0 begins or ends


def sweep(scene: Scene, beat: Beat, rate: float = RATE) -> list[Beat]:
    """The way from `scene` to `beat.applied(scene)`, without its ends, evenly spaced in time.

    Each item is the same beat with values part of the way: apply it to `scene` itself. Whole
    numbers are each visited once. The list is empty if nothing sweeps.
    """
    way = _Way(scene, beat)
    count = way.strides(round(beat.seconds * rate))
    return [way.at(k / count) for k in range(1, count)]


def stations(scene: Scene, beat: Beat, most: int) -> list[tuple[str, Beat]]:
    """The same way in at most so many strides, with both ends, and each place's values in words."""
    way = _Way(scene, beat)
    count = way.strides(most if beat.seconds else 0)
    return [(way.words(k / count), way.at(k / count)) for k in range(count + 1)] if count else []


class _Way:
    def __init__(self, scene: Scene, beat: Beat) -> None:
        self._beat = beat
        self._sides = [_side_ranges(scene, k, change) for k, change in enumerate(beat.sides)]
        self._recipe, self._options = _recipe_ranges(scene, beat), _option_ranges(scene, beat)
        groups = (*self._sides, self._recipe, *self._options.values())
        self._ranges = [each for group in groups for each in group]

    def strides(self, most: int) -> int:
        if self._beat.points.move or any(each.parameter.kind != "integer" for each in self._ranges):
            return most
        return min(most, max((int(abs(each.end - each.start)) for each in self._ranges), default=0))

    def words(self, share: float) -> str:
        values = (str(setting_words(each.parameter, each.at(share))) for each in self._ranges)
        moved = Text("Moved: {percent}%", percent=round(100 * share))
        return ", ".join(dict.fromkeys(values)) or str(moved)

    def at(self, share: float) -> Beat:
        def at(settings: Settings, group: list[_Range]) -> Settings:
            return {**settings, **{each.name: each.at(share) for each in group}}

        beat, options = self._beat, self._options
        turned = {panel: at(beat.view["options"][panel], options[panel]) for panel in options}
        return replace(
            beat,
            sides=tuple(
                side and replace(side, params=at(side.params, group))
                for side, group in zip(beat.sides, self._sides, strict=True)
            ),
            recipe=beat.recipe
            and replace(beat.recipe, settings=at(beat.recipe.settings, self._recipe)),
            points=_moved_partway(beat.points, share),
            view={**beat.view, "options": beat.view["options"] | turned} if turned else beat.view,
        )


def known_panels(scene: Scene) -> tuple[Panel, ...]:
    """Those whose options can be told without a run."""
    return (*(panel for side in scene.sides for panel in side.method.panels), CONFUSION)


def known_options(scene: Scene) -> dict[str, type | None]:
    return {panel.id: panel.options for panel in known_panels(scene)} | {MODEL: CardOptions}


@dataclass(frozen=True)
class _Range:
    name: str
    parameter: Parameter
    start: float
    end: float

    def at(self, share: float) -> float:
        start, end, (low, high) = self.start, self.end, sorted((self.start, self.end))
        if share in (0, 1):
            return end if share else start
        if self.parameter.kind == "integer":
            return round(start + share * (end - start))
        value = (1 - share) * start + share * end
        if self.parameter.log and low >= 0:
            start, end = (each or FROM_ZERO * high for each in (start, end))
            value = start ** (1 - share) * end**share
        return min(max(float(f"{value:.3g}"), low), high)  # a value that a person could have typed


def _ranges(present: Any, wanted: Settings) -> Iterator[_Range]:
    for name, end in accepted(type(present), wanted).items():
        parameter, start = parameters(present)[name], getattr(present, name)
        # A whole number without a slider, such as a seed, has nothing between its values.
        is_scale = parameter.kind == "number" or (parameter.kind == "integer" and parameter.slider)
        if is_scale and start != end and not isinstance(start, str) and not isinstance(end, str):
            yield _Range(name, parameter, start, end)


def _side_ranges(scene: Scene, k: int, change: SideChange | None) -> list[_Range]:
    if change and change.params and not change.method and k < len(scene.sides):
        with suppress(InputError):
            return list(_ranges(scene.problem(k).params, change.params))
    return []


def _recipe_ranges(scene: Scene, beat: Beat) -> list[_Range]:
    old, new = scene.recipe, beat.recipe
    if not (old and new and new.source_id in ("", old.source_id)):
        return []
    return list(_ranges(parse_params(old.declaration, old.settings), new.settings))


def _option_ranges(scene: Scene, beat: Beat) -> dict[str, list[_Range]]:
    found = {}
    for owner, declaration in known_options(scene).items():
        if declaration and (patch := (beat.view.get("options") or {}).get(owner)):
            present = accepted(declaration, scene.view.options.get(owner, {}))
            defaults = {name: each.default for name, each in parameters(declaration).items()}
            wanted = {name: defaults.get(name) if v is None else v for name, v in patch.items()}
            found[owner] = list(_ranges(declaration(**present), wanted))
    return found


def _moved_partway(points: PointChanges, share: float) -> PointChanges:
    moves = (
        (start, tuple(((1 - share) * np.array(start) + share * np.array(end)).tolist()))
        for start, end in points.move
    )
    return replace(points, move=tuple(moves))
