"""Edits that both a menu and a control can ask for."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace

from lmgui.core.outcome import InputError
from lmgui.core.params import parameters
from lmgui.documents import editing
from lmgui.documents.catalogue import IMAGE_SOURCES, POINT_SOURCES, method_named
from lmgui.documents.scene import Recipe, Scene, Side
from lmgui.qt.state.app_state import AppState
from lmgui.views.canvas.geometry import contains_all
from lmgui.views.events import event_iterations

# Settings that mean the same to every method, and so carry over to the next one.
SHARED = ("basis", "degree", "centres", "width", "scale_features", "standardize")


def attempt(state: AppState, change: Callable[[], Scene]) -> bool:
    """Make an edit, or say why not and leave the scene alone."""
    try:
        state.document.edit(change())
    except InputError as error:
        state.notices.warn(error.message)
        return False
    return True


def switch_method(state: AppState, method_id: str) -> None:
    """A method comes back with the settings that it last had."""
    side, old, new = state.active, state.side, parameters(method_named(method_id).params)
    earlier = state.document.latest(
        lambda scene: side < len(scene.sides) and scene.sides[side].method_id == method_id
    )
    settings = dict(earlier.sides[side].settings) if earlier else {}
    settings.pop("start", None)
    declared = parameters(old.method.params)
    for name in SHARED:
        if name in old.settings and name in new and new[name] is declared[name]:
            settings[name] = old.settings[name]
    scene = state.scene.with_side(side, method_id=method_id, settings=settings).with_view(zooms={})
    if scene.data.X.shape[1:] == (1,):  # the vertical axis changes its meaning
        scene = scene.with_view(box=None)
    state.document.edit(scene)


def choose_source(state: AppState, source_id: str) -> None:
    recipe = Recipe(source_id)
    attempt(state, lambda: state.scene.with_data(recipe.make(), recipe))


def change_recipe(state: AppState, settings: Mapping[str, object]) -> None:
    scene = state.scene
    if scene.recipe is None:
        return
    recipe = replace(scene.recipe, settings={**scene.recipe.settings, **settings})

    def remade() -> Scene:
        data = editing.remade(scene, recipe)
        holds_still = data.input_names == scene.data.input_names and (
            state.document.in_gesture or contains_all(scene.view.box, data)
        )
        view = replace(scene.view, chosen=None, box=scene.view.box if holds_still else None)
        made = replace(scene, data=data, recipe=recipe, view=view, split=None)
        return made.with_share(scene.split.share, scene.split.seed) if scene.split else made

    attempt(state, remade)


def can_sample_again(state: AppState) -> bool:
    recipe = state.scene.recipe
    return recipe is not None and recipe.is_random


def new_sample(state: AppState) -> None:
    if can_sample_again(state):
        change_recipe(state, {"seed": secrets.randbelow(100_000)})


def can_reseed(state: AppState) -> bool:
    seed, run = parameters(state.side.method.params).get("seed"), state.model.run
    return bool(seed and run and (not seed.when or seed.when(run.problem.asked, run.problem.data)))


def reseed(state: AppState) -> None:
    state.configure({"seed": secrets.randbelow(100_000)})


def use_suitable_data(state: AppState) -> None:
    """Images for a method that needs them, or else points: the last ones used, if any."""
    scene, images = state.scene, not state.scene.data.is_images
    earlier = state.document.latest(lambda other: other.data.is_images == images)
    if earlier is None:
        sources = IMAGE_SOURCES if images else POINT_SOURCES
        recipes = (Recipe(source.id) for source in sources)
        recipe = next(r for r in recipes if bool(r.make().classes) != state.side.method.regression)
        earlier = scene.with_data(recipe.make(), recipe)
    state.document.edit(replace(earlier, sides=(state.side,), title=scene.title))


def clear(state: AppState) -> None:
    state.document.edit(editing.cleared(state.scene))


def delete_selection(state: AppState) -> None:
    if state.selection:
        state.document.edit(editing.removed(state.scene, state.selection))


def add_class(state: AppState) -> None:
    if attempt(state, lambda: editing.with_new_class(state.scene)):
        state.set(label=len(state.scene.data.classes) - 1)


def toggle_comparison(state: AppState) -> None:
    scene = state.scene
    if len(scene.sides) == 2:
        state.document.edit(replace(scene, sides=scene.sides[:1], work=None))
        return
    twin = Side(state.side.method_id, state.side.settings)
    state.document.edit(replace(scene, sides=(*scene.sides, twin)))
    state.set(active=1)


def resumed(state: AppState) -> Mapping[str, object] | None:
    frame = state.frame
    resume = frame.problem.method.resume if frame else None
    return resume(frame.model, frame.params) if frame and resume else None


def continue_from_here(state: AppState) -> None:
    if settings := resumed(state):
        state.seek(0, side=state.active)
        state.configure(settings)


def next_event(state: AppState, event_id: str) -> int | None:
    model = state.model
    if model.run is None:
        return None
    found = event_iterations(model.run, event_id, state.scene.view.chosen)
    # From the result, look again from the start.
    after = -1 if model.at_end else model.completed
    later = found[found > after]
    return int(later[0]) if len(later) else None
