"""While a large run is trained, the canvas and the panel are redrawn in turns of their own."""

import math

import pytest
from PySide6.QtCore import QEvent

from lmgui.core.marks import Points
from lmgui.qt.state import commands, solver_model
from lmgui.qt.views.figure_view import FigureView
from tests.qt.driver import sample

LARGE = {"size": 1500}


@pytest.fixture
def turns(start, monkeypatch):
    """Does something, and lists the views whose figures are made in each turn until it is over."""
    app, made, make = start(sample("svm", "moons")), [], FigureView._made
    app.state.motion.is_on = False
    monkeypatch.setattr(FigureView, "_made", lambda view: (made[-1].add(view), make(view))[1])

    def watch(act):
        made[:] = [set()]
        act()
        while len(made) < 3 or not app.state.is_settled or app.state.turns.owed:
            app.breathe(0.001)
            made.append(set())
        return [each for each in made if each]

    watch.app = app
    return watch


def test_no_turn_of_a_large_run_makes_both_pictures_and_both_end_on_its_result(turns):
    app = turns.app
    scene = sample("logistic-gd", "blobs", LARGE).with_view(panel="weight-space")
    made = turns(lambda: app.state.document.load(scene))
    assert max(map(len, made)) == 1
    assert made[-2:] == [{app.canvas}, {app.ui.panel.figure}]
    assert app.ui.panel.frame is app.frame
    assert app.frame.is_result


def test_a_step_is_drawn_in_both_at_once(turns):
    app = turns.app
    app.state.document.load(sample("logistic-gd", "blobs", LARGE, step=2))
    turns(app.settle)
    assert turns(lambda: app.state.move(1)) == [{app.canvas, app.ui.panel.figure}]


def test_a_panel_that_waits_for_its_turn_can_be_painted_after_the_method_has_changed(start):
    app = start(sample("svm", "blobs", LARGE).with_view(panel="alpha"))
    panel = app.ui.panel.panel
    app.ui.panel.figure.redraw()
    app.state.document.load(sample("logistic-gd", "blobs", LARGE))
    app.window.repaint()
    assert app.ui.panel.panel is panel
    assert app.ui.panel.figure.placed
    app.settle()
    assert app.ui.panel.panel is not panel


def test_a_new_scene_never_has_the_last_one_s_picture(start):
    app = start(sample("svm", "moons"))
    app.state.document.load(sample("svm", "blobs", LARGE))
    app.window.repaint()
    dots = [mark for mark in app.canvas.placed[0].plot.marks if isinstance(mark, Points)]
    assert sum(len(mark.xy) for mark in dots) >= LARGE["size"]


def test_no_early_step_flashes_by_ahead_of_a_result_that_is_near(start, monkeypatch):
    app, shown = start(sample("svm", "moons")), []
    monkeypatch.setattr(solver_model, "FIRST_HOLD", math.inf)
    app.state.changed.connect(lambda: shown.append(app.state.frame))
    app.state.document.load(sample("svm", "overlap", LARGE))
    app.settle()
    assert {frame.index for frame in shown if frame} == {app.frame.index}


def test_stopping_before_the_result_shows_the_last_recorded_step(start, monkeypatch):
    app = start(sample("svm", "moons"))
    monkeypatch.setattr(solver_model, "FIRST_HOLD", math.inf)
    app.state.document.load(sample("svm", "overlap", {"size": 5000}))
    app.until(lambda: app.state.model.last > 0, frame=0.001)
    assert app.frame is None
    app.state.stop()
    assert app.frame.index == app.state.model.last


@pytest.mark.parametrize("method", ["svm", "logistic-newton"])
def test_a_click_on_the_last_methods_panel_gives_this_one_none_of_its_parameters(start, method):
    app = start(sample("logistic-gd", "blobs").with_view(panel="weight-space"))
    figure = app.ui.panel.figure
    middle = figure.placed[0].rect.center()
    commands.switch_method(app.state, method)
    for kind in (QEvent.MouseButtonPress, QEvent.MouseButtonRelease):
        app.mouse(kind, figure, middle, breathe=False)
    app.settle()
    assert "start" not in app.state.side.settings
    assert app.frame.is_result
