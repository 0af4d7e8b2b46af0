"""The File menu."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from lmgui.core.model_card import MODEL
from lmgui.core.text import Text
from lmgui.documents.pictures import CARD
from lmgui.qt.files import handout
from lmgui.qt.files.exporter import PANEL
from lmgui.qt.files.held_out import browse_for_test_file
from lmgui.qt.files.saver import recent_files
from lmgui.qt.menus.bar import Menu, Standard
from lmgui.qt.menus.host import Host
from lmgui.qt.views.live_menus import add_entry


def fill(menu: Menu, window: Host) -> None:
    state, add = window.state, menu.add
    opener, saver, exporter = window.opener, window.saver, window.exporter

    def has_points() -> bool:
        return not state.scene.data.is_images

    add(Text("New"), opener.new, Standard.New)
    add(Text("Open…"), opener.browse, Standard.Open)
    add(Text("Open a folder of pictures…"), opener.browse_folder)
    open_test_file = partial(browse_for_test_file, menu.parent, state)
    entry = add(Text("Open a test file…"), open_test_file, when=lambda: len(state.scene.data))
    # Through the entry, so that the connection ends when the menus are made again.
    state.test_file_wanted.connect(entry.trigger)
    add(
        Text("Choose the columns and classes again…"),
        opener.choose_again,
        when=lambda: opener.origin,
    )
    menu.live(Text("Open recent"), partial(_fill_recent, window))
    add(Text("Recover unsaved work"), window.autosave.offer, when=window.autosave.abandoned)
    menu.separate()
    add(Text("Save"), saver.save, Standard.Save)
    add(Text("Save as…"), partial(saver.save, choose_path=True), "Ctrl+Shift+S")
    add(Text("Save the points as CSV…"), saver.save_points, when=has_points)
    menu.separate()
    add(Text("Export the picture…"), exporter.figure, "Ctrl+E", when=lambda: exporter.has_picture)
    for title, what in (
        (Text("Export the panel…"), PANEL),
        (Text("Export the step card…"), CARD),
        (Text("Export the model card…"), MODEL),
    ):
        add(title, partial(exporter.figure, what), when=lambda: state.frame)
    add(Text("Export the run as a GIF or slides…"), exporter.film, when=lambda: exporter.has_run)
    add(Text("Export the lesson as slides…"), exporter.slides, when=lambda: window.course.lesson)
    export_scene = partial(handout.export_scene, menu.parent, state, window.course)
    add(Text("Export the scene as a web page…"), lambda: export_scene(saver.name))
    add(
        Text("Export the lesson as a web page…"),
        partial(handout.export_lesson, menu.parent, state, window.course),
        when=lambda: window.course.lesson,
    )
    add(Text("Export the iteration table…"), exporter.table, when=lambda: exporter.has_run)
    menu.separate()
    quit = add(Text("Quit"), menu.parent.close, Standard.Quit, "Ctrl+Q")
    quit.setMenuRole(QAction.MenuRole.QuitRole)


def _fill_recent(window: Host, menu: QMenu) -> None:
    for file in recent_files():
        text = f"{Path(file).name}  —  {Path(file).parent}"
        add_entry(menu, text, partial(window.opener.open, file))
