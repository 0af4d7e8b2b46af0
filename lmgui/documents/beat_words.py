"""A few words that tell one beat from the next."""

from collections.abc import Iterator, Mapping
from typing import Any

from lmgui.core.params import parameters
from lmgui.core.text import Label, Text
from lmgui.documents.beat import Beat, SideChange
from lmgui.documents.scene import Scene, Side
from lmgui.documents.sweeps import known_options, known_panels
from lmgui.views.events import RESULT, START, events_of
from lmgui.views.view import Settings

STOPS = {RESULT: Text("the result"), START: Text("the start")}


def summary(beat: Beat, scene: Scene, layers: Mapping[str, Label]) -> str:
    """`scene` is as the beat leaves it, and `layers` has their names by id."""
    return " · ".join(dict.fromkeys(map(str, _phrases(beat, scene, layers))))


def _phrases(beat: Beat, scene: Scene, layers: Mapping[str, Label]) -> Iterator[Label]:
    if beat.ask:
        yield Text("question")
    if None in beat.sides or beat.sides[1:] == (SideChange(),):
        yield Text("comparison")
    for change, side in zip(beat.sides, scene.sides, strict=False):
        yield from _side_phrases(change, side) if change and not beat.ask else ()
    if beat.stop:
        event = (STOPS | events_of(scene.sides[0].method)).get(beat.stop.event, STOPS[RESULT])
        yield event if beat.stop.count == 1 else f"{event} ×{beat.stop.count}"
    if beat.recipe and scene.recipe and beat.recipe.settings:
        yield from _settings(scene.recipe.declaration, beat.recipe.settings)
    elif beat.recipe or beat.data is not None:
        yield Text("other data")
    if beat.work is not None:
        yield Text("Check my work")
    if beat.share:
        yield Text("Held-out share")
    for points, words in (
        (beat.points.add, Text("points +{n}")),
        (beat.points.move, Text("points moved")),
        (beat.points.remove, Text("points −{n}")),
    ):
        if points:
            yield words.filled(n=len(points))
    grows_box = beat.points or "line" in beat.view  # which is then not worth a word
    view = {key: value for key, value in beat.view.items() if key != "box" or not grows_box}
    yield from _view_phrases(view, scene, layers)
    if beat.text:
        yield Text("caption")


def _side_phrases(change: SideChange, side: Side) -> Iterator[Label]:
    yield from [side.method.title] if change.method else ()
    yield from _settings(side.method.params, change.params)
    if change.cursor:
        step = change.cursor[0]
        yield STOPS[RESULT] if step is None else Text("step {n}", n=step)


def _settings(declaration: type, settings: Settings) -> Iterator[Label]:
    for name, parameter in parameters(declaration).items():
        if isinstance(value := settings.get(name), bool | tuple | list):
            yield parameter.label
        elif value is not None:
            shown = parameter.choices.get(value, value)
            yield Text("{name} → {value}", name=parameter.label, value=shown)


def _view_phrases(
    view: Mapping[str, Any], scene: Scene, layers: Mapping[str, Label]
) -> Iterator[Label]:
    for layer in view.get("layers") or ():
        yield layers.get(layer, Text("the cards") if layer == "card" else Text("layer"))
    panels = {panel.id: panel for panel in known_panels(scene)}
    if view.keys() & {"panel", "placement"}:
        yield panels[scene.view.panel].title if scene.view.panel in panels else Text("panel")
    if view.keys() & {"card", "line"}:
        yield _card_phrase(scene, "line" in view)
    declarations = known_options(scene)
    for name, options in (view.get("options") or {}).items():
        declaration = declarations.get(name)
        yield from _settings(declaration, options or {}) if declaration else [Text("panel")]
    if view.keys() - {"layers", "panel", "placement", "options", "card", "line"}:
        yield Text("view")


def _card_phrase(scene: Scene, has_new_line: bool) -> Label:
    view = scene.view
    titles = {line.id: line.title for line in scene.sides[0].method.card}
    if has_new_line or view.card == "model":
        return titles.get(view.line, Text("Model card"))
    return Text("Step card") if view.card == "step" else Text("the usual card")
