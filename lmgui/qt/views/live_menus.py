"""Menus whose entries depend on the run, and so are filled as they open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from lmgui.core.text import Label, Text
from lmgui.qt.state import commands
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.player import SPEEDS
from lmgui.qt.widgets.basic import literal
from lmgui.views.events import CHOSEN, UPDATE, events_of


def live(menu: QMenu, fill: Callable[[QMenu], None]) -> QMenu:
    def refill() -> None:
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def add_entry(
    menu: QMenu,
    text: Label,
    act: Callable[[], object],
    checked: bool | None = None,
    enabled: bool = True,
) -> None:
    action = menu.addAction(literal(text))
    action.triggered.connect(lambda: act())
    action.setEnabled(enabled)
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))


def fill_events(state: AppState, menu: QMenu) -> None:
    events, chosen = events_of(state.side.method), state.scene.view.chosen
    del events[UPDATE]
    if state.model.run and state.model.run.trace.has_focus:
        named = Text("point {n} is used", n=(chosen or 0) + 1)
        events[CHOSEN] = Text("a point is used (click one first)") if chosen is None else named
    for event_id, words in events.items():
        step = commands.next_event(state, event_id)
        text = words if step is None else Text("{event}\tstep {n}", event=words, n=step)
        go = partial(state.seek, step, side=state.active)
        add_entry(menu, text, go, enabled=step is not None)
    add_entry(menu, Text("the result"), partial(state.seek, None))


def fill_speeds(state: AppState, menu: QMenu) -> None:
    for speed, words in SPEEDS.items():
        add_entry(menu, words, partial(state.player.set_speed, speed), speed == state.player.speed)


def fill_layers(state: AppState, menu: QMenu) -> None:
    by_id = {layer.id: (layer, shown) for layer, shown in state.layers.items()}
    for layer, shown in by_id.values():
        layers = {**state.scene.view.layers, layer.id: not shown}
        add_entry(menu, layer.label, partial(state.document.set_view, layers=layers), shown)
