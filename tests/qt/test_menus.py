"""Entries that nothing else reaches: menus that fill as they open, small files, and help."""

import csv

import numpy as np
from PySide6.QtWidgets import QDialog, QLabel, QMenu

from lmgui import __version__
from lmgui.core.text import language
from tests.qt.driver import TRIO, points


def entries(app, title):
    menu = next(each for each in app.window.findChildren(QMenu) if each.title() == title)
    menu.aboutToShow.emit()
    return {action.text(): action for action in menu.actions()}


def rows_of(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


def test_the_panel_menu_ticks_the_open_panel_and_opens_another(start):
    app = start(points("svm", *TRIO))
    assert entries(app, "Panel")["Objective"].isChecked()
    entries(app, "Panel")["Code"].trigger()
    app.settle()
    assert app.ui.panel.listing.isVisible()


def test_the_language_menu_switches_the_window(start):
    app = start(points("svm", *TRIO))
    menu = next(m for m in app.window.findChildren(QMenu) if "Language" in m.title())
    entries(app, menu.title())["简体中文"].trigger()
    app.settle()
    assert (language(), app.ui.toolbar.layers.text()) == ("zh", "图层")


def test_a_saved_scene_is_under_open_recent(start, answers, tmp_path):
    app = start(points("svm", *TRIO))
    answers.path = tmp_path / "R&D.lmgui"
    app.menu("Save")
    app.menu("New")
    [(words, entry)] = entries(app, "Open recent").items()
    entry.trigger()
    app.settle()
    assert words.startswith("R&&D.lmgui")
    assert np.array_equal(app.X, TRIO[0])


def test_the_points_and_the_steps_are_saved_as_tables(start, answers, tmp_path):
    app = start(points("perceptron", *TRIO))
    answers.path = tmp_path / "points.csv"
    app.menu("Save the points as CSV…")
    assert [[float(x) for x in row[:2]] for row in rows_of(answers.path)[1:]] == app.X.tolist()
    answers.path = tmp_path / "steps.csv"
    app.menu("Export the iteration table…")
    assert [int(row[0]) for row in rows_of(answers.path)[1:]] == [*range(app.frame.index + 1)]


def test_a_new_class_is_the_one_that_a_click_adds(start):
    app = start(points("svm", *TRIO))
    app.push(app.ui.toolbar.new_class)
    app.click(2, 3)
    assert app.state.scene.data.y.tolist() == [*TRIO[1], 2]


def test_help_lists_the_keys_and_the_version(start):
    app = start(points("svm", *TRIO))
    for entry, expected in ("Mouse and keys", "Ctrl+K"), ("About lmgui", f"lmgui {__version__}"):
        app.menu(entry)
        [dialog] = [each for each in app.window.findChildren(QDialog) if each.isVisible()]
        assert expected in [each.text() for each in dialog.findChildren(QLabel)]
        dialog.close()
