"""A view inside a scene file, with its pins and the pen's strokes. docs/files.md describes it."""

import json
from dataclasses import asdict
from typing import Any, get_args

from lmgui.core.marks import Anchor
from lmgui.documents.storage import damaged, entry, is_number, numbers, one_of
from lmgui.views.annotations import MOST_PINS, Origin, Path, Pin, Stroke
from lmgui.views.view import CardChoice, Placement, View
from lmgui.views.zoom import Zoom, can_show


def view_to_json(view: View) -> dict[str, Any]:
    """Just as it is read back, with lists for tuples: beats patch this, and know no field."""
    document: dict[str, Any] = json.loads(json.dumps(asdict(view)))
    return document


def view_from_json(document: dict[str, Any], samples: int) -> View:
    box, chosen = _numbers(document, "box", 4), entry(document, "chosen", int, None)
    if box and not can_show(box):
        box = None  # the view fits the points instead
    options, layers = entry(document, "options", dict, {}), entry(document, "layers", dict, {})
    zooms = entry(document, "zooms", dict, {})
    return View(
        box=box,
        panel=entry(document, "panel", str, View.panel),
        placement=one_of(document, "placement", get_args(Placement), View.placement),
        options={panel: entry(options, panel, dict) for panel in options},
        zooms={panel: _zoom(entry(zooms, panel, dict)) for panel in zooms},
        layers={layer: entry(layers, layer, bool) for layer in layers},
        chosen=chosen if chosen is not None and 0 <= chosen < samples else None,
        probe=_numbers(document, "probe", 2),
        overlay=entry(document, "overlay", bool, False),
        snap=entry(document, "snap", bool, False),
        card=one_of(document, "card", get_args(CardChoice), View.card),
        line=entry(document, "line", str, ""),
        pins=_pins(document),
        strokes=_strokes(document),
    )


def _zoom(document: dict[str, Any]) -> Zoom:
    def ranges(key: str) -> dict[int, Any]:
        stored = entry(document, key, dict, {})
        if not all(plot.isdecimal() and len(plot) < 4 for plot in stored):
            raise damaged(key)
        boxes = {int(plot): _numbers(stored, plot, 4) for plot in stored}
        return {plot: box for plot, box in boxes.items() if box and can_show(box)}

    logs = (entry(document, key, bool, None) for key in ("log_x", "log_y"))
    return Zoom(ranges("boxes"), ranges("parts"), *logs)


def _numbers(document: dict[str, Any], key: str, count: int) -> Any:
    return None if document.get(key) is None else numbers(document[key], key, count)


def _pins(view: dict[str, Any]) -> tuple[Pin, ...]:
    if len(stored := entry(view, "pins", list, [])) > MOST_PINS:
        raise damaged("pins")
    return tuple(
        Pin(
            _path(each),
            entry(each, "axes", str),
            _origin(entry(each, "origin", dict)),
            numbers(each.get("label_at"), "label_at", 2),
            one_of(each, "label_side", get_args(Anchor), Pin.label_side),
        )
        for each in stored
    )


def _strokes(view: dict[str, Any]) -> tuple[Stroke, ...]:
    return tuple(
        Stroke(_path(each), entry(each, "picture", str), max(entry(each, "plot", int, 0), 0))
        for each in entry(view, "strokes", list, [])
    )


def _origin(document: dict[str, Any]) -> Origin:
    params = entry(document, "params", dict, {})
    for value in params.values():
        is_word = isinstance(value, str | bool)
        if not (is_word or all(map(is_number, value if isinstance(value, list) else [value]))):
            raise damaged("params")
    return Origin(
        entry(document, "method", str),
        entry(document, "title", str),
        params,
        entry(document, "samples", int),
        entry(document, "checksum", int, 0),
        entry(document, "step", int, None),
    )


def _path(document: object) -> Path:
    places = entry(document, "path", list)
    return tuple(None if place is None else numbers(place, "path", 2) for place in places)
