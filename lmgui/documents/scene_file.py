"""The `.lmgui` file. docs/files.md describes it."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from lmgui.checking.work import Help, Work
from lmgui.core.notation import NOTATIONS
from lmgui.core.params import parse_params, settings_of
from lmgui.documents.dataset_json import check_unpacked_size, dataset_from_json, dataset_to_json
from lmgui.documents.scene import Recipe, Scene, Side, as_points
from lmgui.documents.split import Share, Split
from lmgui.documents.storage import damaged, entry, read_json, write_json
from lmgui.documents.view_file import view_from_json, view_to_json

SUFFIX = ".lmgui"
FORMAT, VERSION = "lmgui-scene", 1


def save_scene(scene: Scene, path: Path) -> None:
    write_json(path, {"format": FORMAT, "version": VERSION} | scene_to_json(scene))


def load_scene(path: Path) -> Scene:
    return scene_from_json(read_json(path, FORMAT, VERSION))


def scene_to_json(scene: Scene) -> dict[str, Any]:
    document: dict[str, Any] = {
        "title": scene.title,
        "sides": [_side_to_json(side) for side in scene.sides],
        "view": view_to_json(scene.view),
    }
    if scene.notation:
        document["notation"] = scene.notation
    if scene.recipe:
        document["recipe"] = {"source": scene.recipe.source_id, "params": scene.recipe.settings}
    if scene.work:
        document["work"] = work_to_json(scene.work)
    if scene.split:
        document["split"] = vars(scene.split) | {"rows": list(scene.split.rows)}
    if scene.original is not None:
        document["original"] = dataset_to_json(scene.original)
    document["data"] = dataset_to_json(scene.data)
    check_unpacked_size(document.get("original"), document["data"])
    return document


def scene_from_json(document: dict[str, Any]) -> Scene:
    sides = tuple(_side(side) for side in entry(document, "sides", list))
    if len(sides) not in (1, 2):
        raise damaged("sides")
    check_unpacked_size(document.get("original"), document.get("data"))
    stored = entry(document, "original", dict, None)
    original = dataset_from_json(stored) if stored else None
    recipe = None
    if stored := entry(document, "recipe", dict, None):
        recipe = Recipe(entry(stored, "source", str), entry(stored, "params", dict, {}))
        parse_params(recipe.declaration, recipe.settings)
    if recipe and "data" not in document:
        data = as_points(recipe.make(original))
    else:
        data = dataset_from_json(entry(document, "data", dict))
    view = view_from_json(entry(document, "view", dict, {}), len(data))
    title = entry(document, "title", str, "")
    scene = Scene(data, sides, recipe, original, view, title, notation=notation_in(document))
    if document.get("work") is not None:
        scene = replace(scene, work=work_in(document))
    return _with_split(scene, stored) if (stored := entry(document, "split", dict, None)) else scene


def notation_in(document: object) -> str:
    name: str = entry(document, "notation", str, "").strip().lower()
    if name and name not in NOTATIONS:
        raise damaged("notation")
    return name


def work_to_json(work: Work) -> dict[str, Any]:
    kinds = {"typed": work.is_typed, "exercise": work.is_exercise}
    return {"trace": work.text, "help": work.help.name.lower(), **kinds}


def work_in(owner: object) -> Work:
    document = entry(owner, "work", dict)
    if (help := entry(document, "help", str, "working").upper()) not in Help.__members__:
        raise damaged("help")
    is_typed, is_exercise = (entry(document, key, bool, False) for key in ("typed", "exercise"))
    return Work(entry(document, "trace", str), is_typed, is_exercise, Help[help])


def _with_split(scene: Scene, document: dict[str, Any]) -> Scene:
    """Without `rows`, the share is still to be held out."""
    given = {key: value for key, value in document.items() if key in ("share", "seed")}
    asked = parse_params(Share, given)
    if (rows := entry(document, "rows", list, None)) is None:
        return scene.with_share(asked.share, asked.seed)
    are_places = all(type(row) is int and 0 <= row < 2**31 for row in rows)
    count = len(scene.data.held_out or ())
    if not (are_places and rows == sorted(set(rows)) and len(rows) == count > 0):
        raise damaged("split")
    return replace(scene, split=Split(asked.share, asked.seed, tuple(rows)))


def _side_to_json(side: Side) -> dict[str, Any]:
    # Every parameter is written out, so that a later change of a default cannot change the scene.
    params = settings_of(parse_params(side.method.params, side.settings))
    return {"method": side.method_id, "params": params, "step": side.step, "substep": side.substep}


def _side(document: object) -> Side:
    side = Side(
        entry(document, "method", str).strip().lower(),
        entry(document, "params", dict, {}),
        entry(document, "step", int, None),
        entry(document, "substep", int, -1),
    )
    if (side.step or 0) < 0:
        raise damaged("step")
    params = settings_of(parse_params(side.method.params, side.settings))
    return replace(side, settings={key: params[key] for key in side.settings})
