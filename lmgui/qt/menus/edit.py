"""The Edit menu."""

from functools import partial

from lmgui.core.dataset import MAX_CLASSES
from lmgui.core.text import Text
from lmgui.qt.dialogs import names
from lmgui.qt.files.exporter import PANEL
from lmgui.qt.menus.bar import Menu, Standard
from lmgui.qt.menus.host import Host
from lmgui.qt.state import commands, judging
from lmgui.qt.state.app_state import AppState
from lmgui.qt.views.toolbar import TOOLS
from lmgui.views.canvas.geometry import fits_canvas


def fill(menu: Menu, window: Host) -> None:
    state, document, exporter, add = window.state, window.state.document, window.exporter, menu.add

    def has_points() -> bool:
        return not state.scene.data.is_images

    history = window.course.editor  # the scene's own, unless a lesson is being edited
    add(Text("Undo"), history.undo, Standard.Undo, when=lambda: history.can_undo)
    add(Text("Redo"), history.redo, Standard.Redo, "Ctrl+Y", when=lambda: history.can_redo)
    menu.separate()
    add(Text("Copy the points"), exporter.copy_points, Standard.Copy, when=has_points)
    add(
        Text("Copy the picture"),
        exporter.copy_figure,
        "Ctrl+Shift+C",
        when=lambda: exporter.has_picture,
    )
    add(Text("Copy the panel"), partial(exporter.copy_figure, PANEL), when=lambda: state.frame)
    add(Text("Paste a table"), window.paste, Standard.Paste)
    menu.separate()
    add(
        Text("Select all"),
        lambda: state.set(selection=tuple(range(len(state.scene.data)))),
        Standard.SelectAll,
        when=has_points,
    )
    add(
        Text("Delete the selection"),
        partial(commands.delete_selection, state),
        "Delete",
        "Backspace",
        when=lambda: state.selection,
    )
    add(Text("Clear"), partial(commands.clear, state))
    add(
        Text("New sample"),
        partial(commands.new_sample, state),
        "N",
        when=partial(commands.can_sample_again, state),
    )
    add(
        Text("Hold out samples"),
        partial(judging.toggle_held_out, state),
        "H",
        when=lambda: judging.can_toggle(state.scene),
        checked=lambda: bool(state.scene.data.held_out),
    )
    menu.separate()
    tools = menu.submenu(Text("Tool"))
    for tool, (name, key, _) in TOOLS.items():
        tools.add(
            name, partial(state.set, tool=tool), key, checked=partial(_is, state, "tool", tool)
        )
    classes = menu.submenu(Text("Class"))
    for k in range(MAX_CLASSES):
        exists = partial(lambda k: k < len(state.scene.data.classes), k)
        classes.add(
            Text("Class {n}", n=k + 1),
            partial(state.set, label=k),
            str(k + 1),
            when=exists,
            checked=partial(_is, state, "label", k),
        )
    add(
        Text("Add a class"),
        partial(commands.add_class, state),
        when=lambda: fits_canvas(state.scene.data),
    )
    menu.live(Text("Positive class"), partial(names.fill_positive, state))
    add(Text("Rename classes and axes…"), partial(names.rename, menu.parent, state))
    add(
        Text("Snap to a grid"),
        lambda: document.set_view(snap=not state.scene.view.snap),
        "G",
        checked=lambda: state.scene.view.snap,
    )


def _is(state: AppState, name: str, value: object) -> bool:
    return bool(getattr(state, name) == value)
