"""The View menu."""

from functools import partial

from PySide6.QtWidgets import QMenu

from lmgui.core.notation import notation
from lmgui.core.text import LANGUAGES, Text, language
from lmgui.qt.menus.bar import Menu, Standard
from lmgui.qt.menus.host import Host
from lmgui.qt.state import commands, judging, layout
from lmgui.qt.views.explorable_view import ExplorableView, views_in
from lmgui.qt.views.live_menus import add_entry, fill_layers
from lmgui.qt.views.plot_buttons import LOG_SCALES, SHOW_ALL
from lmgui.views.judging import is_resampled

BOOKS = {
    "bishop": Text("Bishop: w, t, E(w)"),
    "lihang": Text("Li Hang: w and b, y, L(w, b)"),
    "ng": Text("Ng: θ, y, J(θ)"),
}


def fill(menu: Menu, window: Host) -> None:
    state, add = window.state, menu.add

    _fill_range(menu)
    menu.live(Text("Layers"), partial(fill_layers, state))
    add(
        Text("Resample"),
        partial(judging.toggle_resampling, state),
        "Shift+N",
        checked=lambda: is_resampled(state.scene.view),
    )
    menu.separate()
    menu.live(Text("Panel"), partial(_fill_panels, window))
    for (placement, title), key in zip(layout.PLACEMENTS.items(), "BL", strict=True):
        is_there = partial(lambda p: state.scene.view.placement == p, placement)
        add(title, partial(layout.toggle_placement, state, placement), key, checked=is_there)
    add(
        Text("Point table or drawing pad"),
        lambda: state.set(editor_open=not state.editor_open),
        "T",
        checked=lambda: state.editor_open,
    )
    menu.separate()
    comparing = lambda: len(state.models) == 2  # noqa: E731
    add(Text("Compare"), partial(commands.toggle_comparison, state), "C", checked=comparing)
    add(
        Text("Overlay"),
        lambda: state.document.set_view(overlay=not state.scene.view.overlay),
        "O",
        when=comparing,
        checked=lambda: state.scene.view.overlay,
    )
    add(Text("Switch sides"), lambda: state.set(active=1 - state.active), "X", when=comparing)
    menu.separate()
    add(Text("Smooth motion"), state.motion.toggle, checked=lambda: state.motion.is_on)
    add(Text("Dark theme"), window.toggle_theme, checked=lambda: state.theme.name == "dark")
    menu.live(Text("Notation"), partial(_fill_notations, window))
    menu.live("Language / 语言", partial(_fill_languages, window))


def _fill_range(menu: Menu) -> None:
    views = partial(views_in, menu.parent)

    def show_all() -> None:
        found = views()
        for view in found[:1] if found[0].needs_way_back() else found:
            view.show_all()

    def zoom(factor: float) -> None:
        views()[0].zoom(factor)

    def scalable(along: int) -> ExplorableView | None:
        return next((view for view in views() if view.logs[along] is not None), None)

    def is_log(along: int) -> bool:
        return bool((view := scalable(along)) and view.logs[along])

    def switch_scale(along: int) -> None:
        if view := scalable(along):
            view.switch_scale(along)

    menu.add(SHOW_ALL, show_all, "F", when=views)
    menu.add(Text("Zoom in"), partial(zoom, 0.8), Standard.ZoomIn, "Ctrl+=", when=views)
    menu.add(Text("Zoom out"), partial(zoom, 1.25), Standard.ZoomOut, when=views)
    scales = menu.submenu(Text("Scale"))
    for along, name in enumerate(LOG_SCALES):
        when, checked = partial(scalable, along), partial(is_log, along)
        scales.add(name, partial(switch_scale, along), when=when, checked=checked)


def _fill_panels(window: Host, menu: QMenu) -> None:
    state = window.state
    chosen = layout.chosen(state, window.course)
    for panel in layout.offered(state, window.course):
        choose = partial(state.document.set_view, panel=panel.id)
        add_entry(menu, panel.title, choose, panel is chosen)


def _fill_notations(window: Host, menu: QMenu) -> None:
    for name, words in BOOKS.items():
        add_entry(menu, words, partial(window.book.choose, name), name == notation())


def _fill_languages(window: Host, menu: QMenu) -> None:
    for code, name in LANGUAGES.items():
        add_entry(menu, name, partial(window.switch_language, code), code == language())
