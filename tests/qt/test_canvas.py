import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from lmgui.core.marks import Captions
from lmgui.documents.catalogue import METHODS
from lmgui.models.margin_marks import BAND
from lmgui.qt.paint.shapes import Symbol, sprites
from lmgui.qt.state import solver_model
from lmgui.qt.theme import LIGHT
from tests.qt.driver import MIDDLE, RIGHT, TRIO, points, sample

ON_POINTS = [method for method in METHODS if method.on_points]


def test_one_click_adds_exactly_one_point_exactly_there(start):
    app = start(points("svm"))
    assert "Click" in app.message
    app.click(1.2345, -0.5)
    assert app.X.tolist() == [[pytest.approx(1.2345, abs=1e-3), -0.5]]


def test_one_class_gets_a_hint_and_recovers_when_the_other_is_added(start):
    app = start(points("svm"))
    app.click(-1, 0)
    assert "another class" in app.message
    app.click(1, 0, RIGHT)
    assert app.state.scene.data.y.tolist() == [0, 1]
    assert not app.message
    assert app.drawn("boundary")[:, 0] == pytest.approx(0, abs=1e-9)


def test_classes_at_0_and_2_give_a_vertical_boundary_at_1_with_margins_at_0_and_2(start):
    app = start(points("svm", [(0, 0), (0, 1), (2, 0), (2, 1)], [0, 0, 1, 1], margin="hard"))
    assert app.drawn("boundary")[:, 0] == pytest.approx(1, abs=1e-3)
    assert set(app.drawn("margins")[:, 0].round(2)) == {0, 2}


def test_clear_removes_what_is_out_of_sight_too_and_one_undo_brings_all_back(start):
    app = start(points("svm", [(0, 0), (1, 1), (100, 100)], [0, 1, 1]))
    app.wheel(0, 0, 15)
    assert app.canvas.placed[0].box[1] < 100
    app.push(app.ui.controls.clear)
    assert len(app.X) == len(app.drawn("boundary")) == 0
    app.keys("Ctrl+Z")
    assert app.X.tolist() == [[0, 0], [1, 1], [100, 100]]
    assert len(app.drawn("boundary"))


def test_the_model_follows_a_dragged_point_while_the_axes_hold_still(start):
    app = start(points("svm", [(-1, 0), (1, 0)], [0, 1], margin="hard"))
    box = app.canvas.placed[0].box
    app.press(1, 0)
    app.move(0, 0)
    app.settle()
    assert app.drawn("boundary")[:, 0] == pytest.approx(-0.5, abs=0.01)
    app.move(0.5, 0)
    app.release()
    app.settle()
    assert app.canvas.placed[0].box == box
    app.keys("Ctrl+Z")
    assert app.X.tolist() == [[-1, 0], [1, 0]]
    app.keys("Ctrl+Y")
    assert app.X.tolist() == [[-1, 0], [0.5, 0]]


def test_a_preview_settles_on_the_true_run_when_the_point_is_let_go(start):
    app = start(sample("svm", "overlap", {"size": 1500}, kernel="gaussian"))
    app.press(*app.X[0])
    app.move(0.3, 0.2)
    assert app.state.model.is_preview
    app.release()
    app.settle()
    fresh = start(app.state.scene)
    assert app.frame.run.record
    assert app.frame.index == fresh.frame.index
    assert np.array_equal(app.frame.scores, fresh.frame.scores)


def test_spraying_keeps_up_and_stops_on_release_as_one_edit(start):
    app = start(sample("svm", "moons", {"size": 1950}, kernel="gaussian"))
    app.push(app.ui.toolbar.tools["spray"])
    app.press(0, 0)
    app.until(lambda: len(app.X) >= 2000)
    app.release()
    count = len(app.X)
    app.wait(0.15)
    app.settle()
    assert len(app.X) == len(app.frame.data) == count
    app.keys("Ctrl+Z")
    assert len(app.X) == 1950


def test_the_eraser_takes_every_point_along_its_stroke(start):
    app = start(points("svm", [(0, 0), (1, 0), (2.2, 0), (1, 2)], [0, 0, 1, 1]))
    app.keys("E")
    app.drag((-0.2, 0), (2.4, 0))
    assert app.X.tolist() == [[1, 2]]


def test_selected_points_move_and_are_deleted_together(start):
    app = start(points("svm", [(0, 0), (1, 0), (1, 2)], [0, 0, 1]))
    app.drag((-0.3, -0.3), (1.3, 0.3), modifiers=Qt.ShiftModifier)
    app.drag((0, 0), (0, 0.5))
    assert app.X.tolist() == [[0, 0.5], [1, 0.5], [1, 2]]
    app.keys("Del")
    assert app.X.tolist() == [[1, 2]]


def test_snapping_puts_points_on_round_numbers(start):
    app = start(points("perceptron"))
    app.push(app.ui.toolbar.snap)
    app.keys("2")
    app.click(0.93, -1.44)
    assert (app.X.tolist(), app.state.scene.data.y.tolist()) == ([[1, -1.5]], [1])


def test_zooming_panning_and_fitting_never_refit_the_model(start):
    app = start(points("svm", *TRIO))
    run, box, under_pointer = app.frame.run, app.canvas.placed[0].box, app.pixel(3, 3)
    app.wheel(3, 3, 2)
    assert (app.pixel(3, 3) - under_pointer).manhattanLength() < 0.01
    app.drag((3, 3), (2, 2), MIDDLE)
    assert app.canvas.placed[0].box != box
    app.keys("F")
    assert (app.canvas.placed[0].box, app.frame.run) == (box, run)


def test_classification_has_equal_scales(start):
    app = start(points("svm", [(0, 0), (8, 1)], [0, 1]))
    unit = app.pixel(1, 1) - app.pixel(0, 0)
    assert unit.x() == pytest.approx(-unit.y())


def test_switching_through_every_method_keeps_the_points(start):
    app = start(points("svm", *TRIO))
    data = app.state.scene.data
    for method in METHODS:
        app.pick(app.ui.controls.method, str(method.title))
        assert app.state.scene.data is data
        assert (app.frame is not None) == method.on_points


@pytest.mark.parametrize("method", ON_POINTS, ids=lambda method: method.id)
def test_points_that_share_one_x2_give_no_nan_and_a_view_with_height(start, method):
    app = start(points(method.id, [(1, 5), (2, 5), (4, 5), (5, 5)], [0, 0, 1, 1], **_short(method)))
    _, _, bottom, top = app.canvas.placed[0].box
    assert bottom < 4.5 < 5.5 < top
    assert np.isfinite(app.frame.scores).all()
    assert "nan" not in str(app.ui.card.body.card).split()


def _short(method):
    return {"max_steps": 50} if hasattr(method.params, "max_steps") else {}


def test_the_read_out_under_a_resting_pointer_follows_playback(start):
    app = start(points("perceptron", *TRIO, step=1, order="first"))
    app.hover(2, 2)
    app.settle()
    assert "y(x) = 13" in str(app.canvas.placed[0].plot.readout[0][0])
    app.keys("Space")
    app.until(lambda: app.frame.index >= 2)
    app.keys("Space")
    w, b = (app.frame.model.report()[key] for key in "wb")
    assert f"y(x) = {w @ (2, 2) + b:g}" in str(app.canvas.placed[0].plot.readout[0][0]).replace(
        "−", "-"
    )


def test_the_probe_on_a_point_gives_its_distance_and_multiplier(start):
    app = start(points("svm", *TRIO, margin="hard"))
    app.keys("R")
    app.hover(3, 3)
    app.settle()
    lines = [str(line) for line, _ in app.canvas.placed[0].plot.readout]
    assert {"Point 1", "y(x) = 1", "r = y(x)/‖w‖ = 1.4142", "α = 0.25"} <= set(lines)


def test_a_layer_can_be_hidden(start):
    app = start(points("svm", *TRIO))
    menu = app.ui.toolbar.layers.menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == "margins").trigger()
    app.settle()
    assert not len(app.drawn("margins"))
    assert len(app.drawn("boundary"))


def test_all_nine_classes_differ_by_shape_alone(qapp):
    def silhouette(slot):
        image = sprites((Symbol("class", slot, 12, 0, 1.0),), LIGHT, 2.0).toImage()
        image = image.convertToFormat(QImage.Format_Alpha8)
        return np.frombuffer(bytes(image.constBits()), np.uint8) > 128

    shapes = [silhouette(slot) for slot in range(9)]
    assert min((a != b).sum() for k, a in enumerate(shapes) for b in shapes[:k]) > 40


def test_two_of_three_species_are_shaded_in_their_own_colours(start):
    app = start(sample("fisher", "iris", {"species": "versicolor-virginica"}))
    marks = app.canvas.placed[0].plot.marks
    shaded = next(mark.slots for mark in marks if hasattr(mark, "slots"))
    assert set(shaded.flat) == {mark.ink for mark in marks if getattr(mark, "shape", "") == "class"}


def test_a_boundary_that_is_out_of_view_is_said_to_be(start):
    app = start(points("perceptron", *TRIO, step=1, order="first"))
    assert [str(line) for line, _ in app.canvas.placed[0].plot.readout] == [
        "The boundary is out of view."
    ]
    app.keys("End")
    assert not app.canvas.placed[0].plot.readout


def test_with_only_a_bias_no_boundary_is_said_to_be_out_of_view(start):
    app = start(points("perceptron", *TRIO, step=4, order="first"))
    assert not app.canvas.placed[0].plot.readout


def test_one_vs_one_draws_only_the_borders_of_its_regions_boldly_and_names_each_pair(start):
    app = start(sample("svm", "blobs", {"classes": 6}))
    model, border = app.frame.model, app.drawn("boundary")
    assert 0 < len(border) < len(app.drawn("pairs")) / 2
    around = [model.predict(border + step) for step in [(0.1, 0), (-0.1, 0), (0, 0.1), (0, -0.1)]]
    assert np.mean((np.ptp(around, axis=0) > 0) | (around[0] < 0)) > 0.95
    app.keys("Home", "Right")
    assert app.ui.card.body.card.task == "B against A"


def test_a_crowd_of_points_does_not_bury_the_boundary(start):
    app = start(sample("fisher", "overlap", {"size": 20_000}))
    line = app.drawn("boundary")
    thickest = line[np.linalg.norm(line - app.X.mean(axis=0), axis=1).argmin()]
    assert app.canvas.grab().toImage().pixelColor(app.pixel(*thickest).toPoint()).value() < 130


@pytest.mark.parametrize("size", [(940, 480), (1920, 1080)])
@pytest.mark.parametrize(
    "scene",
    [sample("svm", "moons"), sample("svm", "interval"), sample("regression", "sine")],
    ids=["plane", "line", "unshaded"],
)
def test_nothing_of_the_last_picture_shows_through(start, scene, size):
    app = start(scene)
    app.window.resize(*size)
    app.settle()
    pictures = []
    for colour in (Qt.magenta, Qt.green):
        pictures.append(image := QImage(app.canvas.size(), QImage.Format_RGB32))
        image.fill(colour)
        app.canvas.render(image, renderFlags=QWidget.RenderFlag(0))
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("pauses", [True, False])
def test_a_preview_veils_the_last_whole_runs_curve_until_the_true_run_replaces_it(
    start, monkeypatch, pauses
):
    monkeypatch.setattr(solver_model, "INSTANT", -1)
    app = start(sample("svm", "moons", kernel="gaussian"))
    figure, (x, y) = app.ui.panel.figure, app.X[0]

    def darkest():
        image = figure.grab().toImage().convertToFormat(QImage.Format_Grayscale8)
        rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)
        return rows[:, : image.width()].min()

    app.press(x, y, breathe=False)
    if pauses:  # a quick hand has moved before the press is painted
        app.settle()
    before = figure.placed[0].plot
    app.move(x + 0.5, y)
    app.settle()
    assert (figure.placed[0].plot, darkest() > 180) == (before, True)
    app.release()
    app.settle()
    assert (figure.placed[0].plot is before, darkest() < 80) == (False, True)


@pytest.mark.parametrize("step", [1, None])
def test_each_of_a_few_points_has_its_number_once_at_a_step_and_at_the_result(start, step):
    marks = start(points("perceptron", *TRIO, step=step)).canvas.placed[0].plot.marks
    texts = [str(text) for mark in marks for text in getattr(mark, "texts", ())]
    assert sorted(filter(str.isdigit, texts)) == ["1", "2", "3"]


@pytest.mark.parametrize(("size", "is_on_top"), [(40, False), (400, True)])
def test_the_width_of_the_band_is_written_over_a_crowd_but_hides_no_lone_point(
    start, size, is_on_top
):
    app = start(sample("svm", "moons", {"size": size, "noise": 0.5}, kernel="linear"))
    marks = app.canvas.placed[0].plot.marks
    (words,) = [mark for mark in marks if isinstance(mark, Captions) and mark.layer is BAND]
    (dots,) = [mark for mark in marks if mark.layer and mark.layer.id == "class-1"]
    assert words.backed == (marks.index(words) > marks.index(dots)) == is_on_top
