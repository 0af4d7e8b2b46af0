import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scipy.io import savemat

from lmgui.qt.views.data_note import DataNote
from tests.data.tables.test_defaults import KINDS, SERIALS, SIZES, table
from tests.data.test_reading import IMAGES, Y, idx
from tests.qt.driver import LEFT, points

AGAIN = "Choose the columns and classes again…"


@pytest.fixture
def app(start):
    return start(points("svm"))


def through_preview(app, act, *steps):
    """Does each step once the preview is at rest, and then presses Open."""
    waiting, faults = list(steps), []

    def turn():
        preview = QApplication.activeModalWidget()
        if preview is None:
            return
        app.until(lambda: not preview.reading.is_busy)
        try:
            if waiting:
                waiting.pop(0)(preview)
            else:
                assert preview.open_button.isEnabled(), preview.status.text()
                QTest.mouseClick(preview.open_button, LEFT)
        except AssertionError as fault:
            faults.append(fault)
            preview.reject()

    timer = QTimer(interval=10, timeout=turn)
    timer.start()
    act()
    app.settle()
    timer.stop()
    app.activate()
    assert not faults
    assert not waiting
    return app.state.scene.data


def opening(app, path):
    return lambda: app.window.opener.open(str(path))


def select_all(checklist):
    QTest.mouseClick(checklist.all, LEFT, pos=QPoint(8, checklist.all.height() // 2))


def test_the_likely_columns_come_first_and_can_be_chosen_again(app, tmp_path):
    (tmp_path / "a.csv").write_text(table(id=SERIALS, kind=KINDS, a=SIZES, b=SIZES[::-1], c=SIZES))
    data = through_preview(app, opening(app, tmp_path / "a.csv"))
    assert (data.target_name, data.input_names) == ("kind", ("a", "b"))

    def widen(preview):
        assert (preview.target.key, preview.inputs.checked) == ("kind", ["a", "b"])
        select_all(preview.inputs)
        preview.classes.items.item(0).setCheckState(Qt.Unchecked)

    data = through_preview(app, lambda: app.menu(AGAIN), widen)
    assert (data.input_names, data.classes) == (("id", "a", "b", "c"), ("1", "2"))
    app.keys("Ctrl+Z")
    assert app.state.scene.data.input_names == ("a", "b")
    app.menu("New")
    assert app.window.opener.origin is None


def test_the_encoding_can_be_changed_in_the_preview(app, tmp_path):
    (tmp_path / "a.csv").write_text(table(a=SIZES, kind="男女" * 6), "big5")
    through_preview(app, opening(app, tmp_path / "a.csv"))
    assert "The text was read as" in app.message

    def choose_big5(preview):
        preview.encoding.show_key("gb18030")
        QTest.keyClick(preview.encoding, Qt.Key_Down)

    again = next(button for button in app.banner.buttons if button.text() == "Choose again…")
    data = through_preview(app, lambda: app.push(again), choose_big5)
    assert data.classes == ("女", "男")


def test_images_ask_for_their_labels_and_their_classes(app, answers, tmp_path):
    (tmp_path / "digits").write_bytes(idx(IMAGES))
    answers.path = tmp_path / "answers"
    answers.path.write_bytes(idx(Y))

    def add_labels(preview):
        assert not preview.open_button.isEnabled()
        QTest.mouseClick(preview.labels, LEFT)

    data = through_preview(app, opening(app, tmp_path / "digits"), add_labels)
    np.testing.assert_array_equal(data.X, IMAGES[Y != 8] / 255)


def test_a_row_of_pixels_becomes_an_image_when_its_size_is_typed(app, tmp_path):
    np.savetxt(tmp_path / "a.csv", np.c_[IMAGES.reshape(6, -1), Y], "%d", ",")
    data = through_preview(
        app, opening(app, tmp_path / "a.csv"), lambda p: QTest.keyClicks(p.shape, "4x3")
    )
    np.testing.assert_array_equal(data.X, IMAGES[Y != 8] / 255)


def test_a_validation_set_opens_as_the_held_out_points(app, tmp_path):
    x = np.array(SIZES)[:, None]
    savemat(tmp_path / "a.mat", {"X": x, "y": x**2, "Xval": x[:2], "yval": [[0.5], [1.5]]})
    data = through_preview(app, opening(app, tmp_path / "a.mat"))
    assert app.state.scene.is_regression()
    assert data.held_out.X.tolist() == [[3.7, 0.5], [4.9, 1.5]]


def test_the_window_names_the_columns_and_says_when_they_are_standardised(app):
    note = app.window.findChild(DataNote)
    assert not note.isVisible()
    app.window.opener.paste(table(a=SIZES, b=SIZES[::-1], kind=KINDS))
    app.settle()
    assert (note.isVisible(), note.text()) == (True, "Target: kind. Inputs: a, b.")
    app.state.configure({"standardize": True})
    app.settle()
    assert note.text().endswith("The weights are in standardised units.")
