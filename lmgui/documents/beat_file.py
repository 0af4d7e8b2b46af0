"""A beat inside a lesson file. docs/files.md describes it."""

from collections.abc import Sequence
from typing import Any

from lmgui.core.params import parameters, parse_params
from lmgui.documents.beat import SECONDS, Beat, SideChange, Stop, accepted
from lmgui.documents.catalogue import METHODS, SOURCES, method_named
from lmgui.documents.changes import MOST_POINTS, Place, PointChanges
from lmgui.documents.dataset_json import check_unpacked_size, dataset_from_json, dataset_to_json
from lmgui.documents.merge_patch import patched
from lmgui.documents.scene import OWN_IMAGES, Recipe
from lmgui.documents.scene_file import work_in, work_to_json
from lmgui.documents.split import Share
from lmgui.documents.storage import damaged, entry, numbers, one_of
from lmgui.documents.view_file import view_from_json
from lmgui.documents.wording import wording_in
from lmgui.views.events import RESULT, START, events_of
from lmgui.views.quiz import QUESTIONS
from lmgui.views.view import Settings

MOST_SECONDS = 60
EVENTS = {START, RESULT, *(event for method in METHODS for event in events_of(method))}


def beat_to_json(beat: Beat) -> dict[str, Any]:
    points, recipe = beat.points, beat.recipe
    document = {
        "sides": [side and _side_to_json(side) for side in beat.sides],
        "recipe": recipe and {"source": recipe.source_id, "params": recipe.settings},
        "data": None if beat.data is None else dataset_to_json(beat.data),
        "split": beat.share and {"share": beat.share[0], "seed": beat.share[1]},
        "add": [{"at": at, "class": name} for at, name in points.add],
        "move": [{"from": start, "to": end} for start, end in points.move],
        "remove": [{"at": at} for at in points.remove],
        "view": beat.view,
        "stop": beat.stop and beat.stop.event,
        "count": beat.stop and beat.stop.count,
        "ask": beat.ask,
    }
    # For these, an empty value says something.
    optional = {
        "text": beat.text and beat.text.versions,
        "work": beat.work and work_to_json(beat.work),
        "controls": beat.controls,
        "panels": beat.panels,
        "seconds": None if beat.seconds == SECONDS else beat.seconds,
    }
    given = {key: value for key, value in optional.items() if value is not None}
    return {key: value for key, value in document.items() if value} | given


def beat_from_json(document: object) -> Beat:
    if not isinstance(document, dict):
        raise damaged("beats")
    sides = tuple(
        None if side is None else _side(side) for side in entry(document, "sides", list, [])
    )
    if len(sides) > 2 or None in sides[:1]:
        raise damaged("sides")
    check_unpacked_size(data := entry(document, "data", dict, None))
    view_from_json(patched({}, view := entry(document, "view", dict, {})), 0)
    share = parse_params(Share, split := entry(document, "split", dict, {}))
    seconds = document.get("seconds", SECONDS)
    if type(seconds) not in (int, float) or not 0 <= seconds <= MOST_SECONDS:
        raise damaged("seconds")
    work = document.get("work")
    return Beat(
        sides=sides,
        recipe=_recipe(entry(document, "recipe", dict, {})),
        data=dataset_from_json(data) if data else None,
        share=(share.share, share.seed) if split else None,
        points=_points(document),
        work=work if work is None or work is False else work_in(document),
        view=view,
        stop=_stop(document),
        ask=one_of(document, "ask", QUESTIONS, ""),
        text=None if document.get("text") is None else wording_in(document, "text"),
        controls=names_in(document, "controls"),
        panels=names_in(document, "panels"),
        seconds=seconds,
    )


def names_in(document: object, key: str) -> tuple[str, ...] | None:
    names = entry(document, key, list, None)
    return None if names is None else tuple(map(str, names))


def _side_to_json(side: SideChange) -> dict[str, Any]:
    named = {"method": side.method, "params": side.params}
    cursor = {"step": side.cursor[0], "substep": side.cursor[1]} if side.cursor else {}
    return {key: value for key, value in named.items() if value} | cursor


def _side(document: Any) -> SideChange:
    name, step = entry(document, "method", str, ""), entry(document, "step", int, None)
    if (step or 0) < 0:
        raise damaged("step")
    methods = [method_named(name)] if name else METHODS
    params = _known(entry(document, "params", dict, {}), [method.params for method in methods])
    cursor = (step, entry(document, "substep", int, -1)) if "step" in document else None
    return SideChange(name and methods[0].id, params, cursor)


def _recipe(document: dict[str, Any]) -> Recipe | None:
    if not document:
        return None
    source = entry(document, "source", str, "")
    ids = [source] if source else [*SOURCES, OWN_IMAGES]
    declarations = [Recipe(each).declaration for each in ids]
    return Recipe(source, _known(entry(document, "params", dict, {}), declarations))


def _known(settings: Settings, declarations: Sequence[type]) -> Settings:
    """A beat outlives a change of its scene's method, so it is enough that one method has each."""
    for name, value in settings.items():
        owners = [each for each in declarations if name in parameters(each)] or declarations
        if not any(accepted(each, {name: value}) for each in owners):
            parse_params(owners[0], {name: value})  # which says what is wrong
    return settings


def _stop(document: dict[str, Any]) -> Stop | None:
    event = one_of(document, "stop", EVENTS, "")
    return Stop(event, max(1, entry(document, "count", int, 1))) if event else None


def _points(document: dict[str, Any]) -> PointChanges:
    add, move, remove = (entry(document, key, list, []) for key in ("add", "move", "remove"))
    points = PointChanges(
        tuple((_place(each, "at"), entry(each, "class", str, "")) for each in add),
        tuple((_place(each, "from"), _place(each, "to")) for each in move),
        tuple(_place(each, "at") for each in remove),
    )
    if len(points) > MOST_POINTS or any(len(start) != len(end) for start, end in points.move):
        raise damaged("add" if len(add) > len(move) else "move" if move else "remove")
    return points


def _place(document: object, key: str) -> Place:
    place: Place = numbers(entry(document, key, list), key)
    return place
