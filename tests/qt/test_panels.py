import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSlider

from lmgui.documents.catalogue import METHODS
from lmgui.qt.state import commands
from tests.qt.driver import LINE, TRIO, points, sample


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.id)
def test_every_panel_on_offer_shows_something_and_every_control_explains_itself(start, method):
    source = "digits" if not method.on_points else "sine" if method.regression else "overlap"
    limit = {"max_steps": 20} if hasattr(method.params, "max_steps") else {}
    app = start(sample(method.id, source, **limit))
    panel = app.ui.panel
    for panel_id in list(app.ui.tabs.tabs):
        app.push(app.ui.tabs.tabs[panel_id])
        app.keys("Home", "Shift+Right", "End")
        assert panel.panel.id == panel_id
        if panel.sheet.isVisible():
            assert panel.sheet.rows.rowCount()
        elif not panel.panel.job:
            assert any(placed.plot.marks for placed in panel.figure.placed)
    for kind in (QAbstractButton, QComboBox, QLineEdit, QSlider):
        assert not [w for w in app.ui.findChildren(kind) if w.isVisible() and not w.toolTip()]


def test_only_the_controls_that_apply_are_shown(start):
    app = start(points("svm", *TRIO))
    assert "sigma" not in app.ui.controls.params.fields
    app.pick(app.field("kernel").picker, "Gaussian")
    assert app.field("sigma").isVisible()
    assert float(app.field("sigma").box.text()) == pytest.approx(app.frame.params.sigma, rel=1e-3)
    app.push(app.field("margin").buttons["hard"])
    assert not app.field("C").isVisible()


def test_a_slider_drag_is_one_edit_and_the_ridge_slider_reaches_zero(start):
    app = start(sample("regression", "sine", basis="polynomial", degree=9, lam=1.0))
    slider = app.field("lam").slider
    app.stroke(slider, QPointF(150, 8), QPointF(-5, 8))
    assert app.frame.params.lam == 0
    app.keys("Ctrl+Z")
    assert app.frame.params.lam == 1


def test_a_bad_parameter_is_named_and_changes_nothing(start):
    app = start(points("svm", *TRIO))
    run = app.frame.run
    app.type_in(app.field("C").box, "-1")
    assert "Penalty C" in app.message
    assert (app.frame.run, app.field("C").box.text()) == (run, "1")


def test_clicking_in_weight_space_sets_the_start(start):
    app = start(points("regression-gd", *LINE, step=0))
    app.push(app.ui.tabs.tabs["weight-space"])
    figure = app.ui.panel.figure
    pixel = figure.placed[0].rect.center()
    place = figure.placed[0].place(pixel)
    app.stroke(figure, pixel, pixel)
    assert app.frame.params.start == pytest.approx(place, abs=0.02)


def test_pointing_at_a_bar_marks_that_sample_on_the_canvas(start):
    app = start(points("svm", *TRIO))
    app.push(app.ui.tabs.tabs["alpha"])
    figure, before = app.ui.panel.figure, app.canvas.grab().toImage()
    app.mouse(QEvent.MouseMove, figure, app.pixel(3, 0.1, figure))
    assert app.state.pointed == 2
    ring = (app.pixel(1, 1) + QPointF(9, 0)).toPoint()
    assert app.canvas.grab().toImage().pixel(ring) != before.pixel(ring)


def test_a_panel_can_stand_beside_the_canvas_or_take_its_place(start):
    app = start(sample("svm", "rings", kernel="gaussian"))
    app.push(app.ui.tabs.tabs["lift"])
    app.push(app.ui.tabs.placements["beside"])
    stage = app.ui.stage
    assert (stage.panel.panel.id, app.canvas.isVisible()) == ("lift", True)
    app.keys("L")
    assert not app.canvas.isVisible()
    middle = stage.panel.figure.placed[0].rect.center()
    app.stroke(stage.panel.figure, middle, middle + QPointF(60, 0))
    assert "turn" in app.state.scene.view.options["lift"]


def test_a_panel_beside_the_canvas_makes_way_for_the_worksheet(start):
    app = start(points("perceptron", *TRIO))
    app.window.resize(1024, 600)
    app.keys("B")
    app.menu("Check my work")
    sheet = app.window.worksheet
    assert sheet.visibleRegion().boundingRect() == sheet.rect()
    assert app.ui.panel.panel.id == app.state.scene.view.panel


def test_a_comparison_shares_edits_and_play_but_each_side_has_its_cursor(start):
    app = start(sample("logistic-gd", "overlap", max_steps=40))
    app.push(app.ui.controls.compare)
    app.pick(
        app.ui.controls.method, str(next(m.title for m in METHODS if m.id == "logistic-newton"))
    )
    first, second = app.state.models
    app.click(0.1, 2)
    app.wheel(0, 0, 1)
    assert len(first.frame.data) == len(second.frame.data) == len(app.X)
    assert app.ui.stage.canvases[1].placed[0].box == pytest.approx(
        app.canvas.placed[0].box, rel=0.01
    )
    app.keys("Home", "Right")
    assert (first.frame.index, second.frame.index) == (1, 1)
    app.stroke(app.ui.transport.timelines[1], QPointF(50, 8), QPointF(2000, 8))
    assert (first.frame.index, second.frame.is_result) == (1, True)
    assert len(app.ui.panel.figure.placed[0].plot.readout) == 2
    app.push(app.ui.controls.overlay)
    assert second.frame.model.scores(app.drawn("rival")) == pytest.approx(0, abs=1e-6)


def test_an_image_method_offers_images_and_the_points_come_back(start):
    app = start(points("smm", *TRIO))
    app.push(app.banner.buttons[0])
    assert app.frame.data.is_images
    assert app.ui.stage.centres[0].isVisible()
    app.pick(app.ui.controls.method, "Perceptron")
    app.push(app.banner.buttons[0])
    assert app.X.tolist() == [[3, 3], [4, 3], [1, 1]]


def test_a_study_runs_in_the_background_and_can_be_cancelled(start):
    app = start(sample("smm", "fashion", C=0.01))
    app.push(app.ui.tabs.tabs["tau"])
    job = app.ui.panel.job
    app.push(app.ui.panel.cancel)
    app.wait(0.1)
    progress = job.progress
    app.wait(0.1)
    assert job.progress == progress < 1
    app.push(app.ui.panel.cancel)
    app.until(lambda: job.progress is None)
    assert job.findings is not None


def test_a_drawing_is_scored_as_it_is_drawn_and_can_join_a_class(start):
    app = start(sample("smm", "digits"))
    count = len(app.X)
    app.push(app.ui.toolbar.pad)
    pad = app.ui.stage.pad
    app.stroke(pad.paper, app.pixel(2.5, 1.5, pad.paper), app.pixel(2.5, 6.5, pad.paper))
    drawing, report = pad.paper.image.copy(), app.frame.model.report()
    assert drawing[1:7, 2].min() > 0.8
    assert drawing[:, 4:].max() == 0
    score = np.sum(report["W"] * drawing) + report["b"]
    assert f"{score:+.2f}" in str(pad.paper.placed[0].plot.title)
    app.push(pad.adders[1])
    assert (len(app.frame.data), app.frame.data.y[-1]) == (count + 1, 1)
    assert np.array_equal(app.X[-1], drawing)


def test_a_hard_margin_shows_no_gap_until_its_constraints_hold(start):
    app = start(sample("svm", "blobs", step=1, margin="hard"))

    def last_line():
        return str(app.ui.panel.figure.placed[0].plot.readout[-1][0])

    assert (app.frame.scores * app.frame.data.signs).min() < 0.9
    assert last_line().startswith("margins short by")
    app.state.configure({"tol": 0})
    app.keys("End")
    assert last_line().startswith("gap")


def test_a_drag_in_weight_space_ends_when_a_key_changes_the_method(start):
    app = start(sample("svm", "blobs"))
    app.ui.controls.method.picked.emit("logistic-gd")
    app.state.document.set_view(panel="weight-space")
    app.settle()
    view = app.ui.panel.figure
    assert view.placed[0].plot.click
    middle = view.placed[0].rect.center()
    app.mouse(QEvent.MouseButtonPress, view, middle)
    app.keys("Ctrl+Z", "Ctrl+Z")
    app.mouse(QEvent.MouseMove, view, middle + QPointF(9, 9))
    assert (app.state.side.method_id, app.state.side.settings) == ("svm", {})


def test_a_half_typed_value_goes_with_the_method_that_it_was_typed_for(start):
    app = start(sample("svm", "moons"))
    app.type_in(app.field("C").box, "7", then=None)
    commands.switch_method(app.state, "perceptron")
    app.settle()
    assert app.state.side.settings == {}
    assert app.frame.is_result


def test_a_drag_on_the_second_side_ends_well_if_the_comparison_ends_first(start):
    app = start(sample("svm", "moons"))
    app.push(app.ui.controls.compare)
    second, before = app.ui.stage.canvases[1], len(app.X)
    app.mouse(QEvent.MouseButtonPress, second, second.placed[0].rect.topLeft() + QPointF(9, 9))
    app.keys("C")
    assert (len(app.state.scene.sides), len(app.X)) == (1, before + 1)
    assert not app.state.document.in_gesture
