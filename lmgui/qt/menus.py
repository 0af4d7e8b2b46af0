"""Every action of the app, with its menu entry and its keys."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from lmgui.core.dataset import MAX_CLASSES
from lmgui.core.text import LANGUAGES, Text, language
from lmgui.qt.dialogs import about, prompts
from lmgui.qt.files.exporter import PANEL
from lmgui.qt.files.saver import recent_files
from lmgui.qt.menu_bar import MenuBar
from lmgui.qt.state import asking, commands, layout
from lmgui.qt.views.live_menus import add_entry, fill_events, fill_layers, fill_speeds
from lmgui.qt.views.toolbar import TOOLS
from lmgui.workbench import editing, quiz
from lmgui.workbench.canvas.geometry import fits_canvas, zoomed
from lmgui.workbench.pictures import CARD

if TYPE_CHECKING:
    from lmgui.qt.window import Window

Standard = QKeySequence.StandardKey


class Menus(MenuBar):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._desk, self._course = window, window.desk, window.course
        for title, add_entries in (
            (Text("File"), self._file),
            (Text("Edit"), self._edit),
            (Text("View"), self._view),
            (Text("Run"), self._run),
            (Text("Lessons"), self._lessons),
            (Text("Help"), self._help),
        ):
            self._begin(title)
            add_entries()

    def _has_points(self) -> bool:
        return not self._desk.scene.data.is_images

    def _has_canvas(self) -> bool:
        return fits_canvas(self._desk.scene.data)

    def _file(self) -> None:
        window, add = self._window, self._add
        opener, saver, exporter = window.opener, window.saver, window.exporter
        add(Text("New"), opener.new, Standard.New)
        add(Text("Open…"), opener.browse, Standard.Open)
        add(Text("Open a folder of pictures…"), opener.browse_folder)
        self._submenu(Text("Open recent"), self._fill_recent)
        add(Text("Recover unsaved work"), window.autosave.offer, when=window.autosave.abandoned)
        self._menu.addSeparator()
        add(Text("Save"), saver.save, Standard.Save)
        add(Text("Save as…"), partial(saver.save, choose_path=True), "Ctrl+Shift+S")
        add(Text("Save the points as CSV…"), saver.save_points, when=self._has_points)
        self._menu.addSeparator()
        add(Text("Export the picture…"), exporter.figure, "Ctrl+E")
        add(
            Text("Export the panel…"),
            partial(exporter.figure, PANEL),
            when=lambda: self._desk.frame,
        )
        add(
            Text("Export the step card…"),
            partial(exporter.figure, CARD),
            when=lambda: self._desk.frame,
        )
        add(
            Text("Export the run as a GIF or slides…"), exporter.film, when=lambda: exporter.has_run
        )
        add(Text("Export the iteration table…"), exporter.table, when=lambda: exporter.has_run)
        self._menu.addSeparator()
        add(Text("Quit"), window.close, Standard.Quit, "Ctrl+Q")
        self.actions["Quit"].setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_recent(self, menu: QMenu) -> None:
        for file in recent_files():
            text = f"{Path(file).name}  —  {Path(file).parent}"
            add_entry(menu, text, partial(self._window.opener.open, file))

    def _edit(self) -> None:
        desk, document, exporter, add = (
            self._desk,
            self._desk.document,
            self._window.exporter,
            self._add,
        )
        add(Text("Undo"), document.undo, Standard.Undo, when=lambda: document.can_undo)
        add(Text("Redo"), document.redo, Standard.Redo, "Ctrl+Y", when=lambda: document.can_redo)
        self._menu.addSeparator()
        add(Text("Copy the points"), exporter.copy_points, Standard.Copy, when=self._has_points)
        add(Text("Copy the picture"), exporter.copy_figure, "Ctrl+Shift+C")
        add(
            Text("Copy the panel"),
            partial(exporter.copy_figure, PANEL),
            when=lambda: desk.frame,
        )
        add(Text("Paste a table"), self._window.paste, Standard.Paste)
        self._menu.addSeparator()
        add(
            Text("Select all"),
            lambda: desk.set(selection=tuple(range(len(desk.scene.data)))),
            Standard.SelectAll,
            when=self._has_points,
        )
        add(
            Text("Delete the selection"),
            partial(commands.delete_selection, desk),
            "Delete",
            "Backspace",
            when=lambda: desk.selection,
        )
        add(Text("Clear"), partial(commands.clear, desk))
        add(
            Text("New sample"),
            partial(commands.resample, desk),
            "N",
            when=partial(commands.can_resample, desk),
        )
        self._menu.addSeparator()
        edit = self._menu
        self._menu = edit.addMenu(str(Text("Tool")))
        for tool, (name, key, _) in TOOLS.items():
            add(name, partial(desk.set, tool=tool), key, checked=partial(self._is, "tool", tool))
        self._menu = edit.addMenu(str(Text("Class")))
        for k in range(MAX_CLASSES):
            exists = partial(lambda k: k < len(desk.scene.data.classes), k)
            add(
                Text("Class {n}", n=k + 1),
                partial(desk.set, label=k),
                str(k + 1),
                when=exists,
                checked=partial(self._is, "label", k),
            )
        self._menu = edit
        add(Text("Add a class"), partial(commands.add_class, desk), when=self._has_canvas)
        add(Text("Rename the class…"), self._rename_class)
        add(
            Text("Snap to a grid"),
            lambda: document.set_view(snap=not desk.scene.view.snap),
            "G",
            checked=lambda: desk.scene.view.snap,
        )

    def _is(self, name: str, value: object) -> bool:
        return bool(getattr(self._desk, name) == value)

    def _rename_class(self) -> None:
        desk = self._desk
        name = prompts.name(
            self._window, Text("The class's new name:"), desk.scene.data.classes[desk.label]
        )
        if name is not None:
            commands.attempt(desk, lambda: editing.with_class_renamed(desk.scene, desk.label, name))

    def _view(self) -> None:
        window, desk, add = self._window, self._desk, self._add
        add(
            Text("Fit the points"),
            partial(desk.document.set_view, box=None),
            "F",
            when=self._has_canvas,
        )
        add(
            Text("Zoom in"),
            partial(self._zoom, 0.8),
            Standard.ZoomIn,
            "Ctrl+=",
            when=self._has_canvas,
        )
        add(Text("Zoom out"), partial(self._zoom, 1.25), Standard.ZoomOut, when=self._has_canvas)
        self._submenu(Text("Layers"), partial(fill_layers, desk))
        self._menu.addSeparator()
        self._submenu(Text("Panel"), self._fill_panels)
        for (placement, title), key in zip(layout.PLACEMENTS.items(), "BL", strict=True):
            is_there = partial(lambda p: desk.scene.view.placement == p, placement)
            add(title, partial(layout.toggle_placement, desk, placement), key, checked=is_there)
        add(
            Text("Point table or drawing pad"),
            lambda: desk.set(editor_open=not desk.editor_open),
            "T",
            checked=lambda: desk.editor_open,
        )
        self._menu.addSeparator()
        comparing = lambda: len(desk.models) == 2  # noqa: E731
        add(Text("Compare"), partial(commands.toggle_comparison, desk), "C", checked=comparing)
        add(
            Text("Overlay"),
            lambda: desk.document.set_view(overlay=not desk.scene.view.overlay),
            "O",
            when=comparing,
            checked=lambda: desk.scene.view.overlay,
        )
        add(Text("Switch sides"), lambda: desk.set(active=1 - desk.active), "X", when=comparing)
        self._menu.addSeparator()
        add(Text("Present"), partial(window.present, True), "F5", "Shift+F5")
        add(Text("Stop presenting"), window.escape, "Esc")
        add(Text("Blank the screen"), window.toggle_blank, ".", when=lambda: desk.presenting)
        add(Text("Dark theme"), window.toggle_theme, checked=lambda: desk.theme.name == "dark")
        self._submenu("Language / 语言", self._fill_languages)

    def _zoom(self, factor: float) -> None:
        if box := self._desk.scene.view.box:
            middle = (box[0] + box[1]) / 2, (box[2] + box[3]) / 2
            self._desk.document.set_view(box=zoomed(box, *middle, factor))

    def _fill_panels(self, menu: QMenu) -> None:
        chosen = layout.chosen(self._desk, self._course)
        for panel in layout.offered(self._desk, self._course):
            add_entry(
                menu,
                panel.title,
                partial(self._desk.document.set_view, panel=panel.id),
                panel is chosen,
            )

    def _fill_languages(self, menu: QMenu) -> None:
        for code, name in LANGUAGES.items():
            add_entry(menu, name, partial(self._window.switch_language, code), code == language())

    def _run(self) -> None:
        window, desk, add = self._window, self._desk, self._add
        add(Text("Play or pause"), desk.toggle_play, "Space")
        add(Text("Step forward"), partial(desk.move, 1), "Right")
        add(Text("Step back"), partial(desk.move, -1), "Left")
        add(Text("Sub-step forward"), partial(desk.move, 1, by_substep=True), "Shift+Right")
        add(Text("Sub-step back"), partial(desk.move, -1, by_substep=True), "Shift+Left")
        add(Text("Go to the start"), partial(desk.seek, 0), "Home")
        add(Text("Go to the result"), partial(desk.seek, None), "End")
        self._submenu(Text("Run until"), partial(fill_events, desk))
        self._submenu(Text("Speed"), partial(fill_speeds, desk))
        self._menu.addSeparator()
        add(Text("Onward (clicker)"), lambda: window.click_on(forward=True), "PgDown")
        add(Text("Back (clicker)"), lambda: window.click_on(forward=False), "PgUp")
        self._menu.addSeparator()
        add(Text("Stop training"), desk.stop, "Ctrl+.", when=lambda: not desk.is_settled)
        add(Text("Go on training"), desk.go_on, when=lambda: desk.model.is_stopped)
        add(
            Text("Continue from here"),
            partial(commands.continue_from_here, desk),
            "Ctrl+R",
            when=partial(commands.resumed, desk),
        )
        add(
            Text("New random seed"),
            partial(commands.reseed, desk),
            when=partial(commands.can_reseed, desk),
        )
        self._menu.addSeparator()
        for kind, title, key in (
            (quiz.POINT, Text("Predict the next point"), "Q"),
            (quiz.LINE, Text("Predict the next line"), "W"),
            (quiz.SUPPORT, Text("Predict the support vectors"), "V"),
        ):
            add(
                title,
                partial(asking.ask, desk, kind),
                key,
                when=partial(asking.can_ask, desk, kind),
            )

    def _lessons(self) -> None:
        window, course, add = self._window, self._course, self._add
        add(Text("Examples and lessons…"), window.show_gallery, "Ctrl+L")
        self._menu.addSeparator()
        add(
            Text("Next scene"),
            partial(course.turn, 1),
            "Ctrl+PgDown",
            when=partial(course.neighbour, 1),
        )
        add(
            Text("Previous scene"),
            partial(course.turn, -1),
            "Ctrl+PgUp",
            when=partial(course.neighbour, -1),
        )
        add(Text("Reset the scene"), course.reset, when=lambda: course.lesson)
        add(Text("Leave the lesson"), course.close, when=lambda: course.lesson)
        self._menu.addSeparator()
        add(Text("Build a lesson…"), window.show_builder)

    def _help(self) -> None:
        self._add(
            Text("Mouse and keys"), partial(about.show_keys, self._window, self.actions), "F1"
        )
        self._add(Text("About lmgui"), partial(about.show_about, self._window))
