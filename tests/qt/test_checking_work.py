"""Check my work, as a student uses it."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lmgui.checking.exercises import EXERCISES
from lmgui.core.run import Run
from lmgui.documents.scene_file import load_scene
from lmgui.documents.work_scenes import exercise_scene, without_work
from lmgui.qt.state.marking import marking_of
from tests.qt.driver import LINE, TRIO, points


def type_row(app, *cells):
    for cell in cells:
        for character in str(cell):
            QTest.keyClick(QApplication.focusWidget(), character)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key_Return)
        app.breathe()
        app.breathe()
    app.settle()


def marks(app):
    rows = app.window.worksheet.table.rows
    return "".join(rows.headerData(k, Qt.Vertical)[-1] for k in range(rows.written))


def card(app):
    assert app.ui.card.isVisible()
    return str(app.ui.card.body.card)


def descent(steps, sign=1):
    Φ, t, rows = np.array([[1, 1], [1, 2], [1, 3]]), np.array([3, 5, 7]), [np.zeros(2)]
    for _ in range(steps):
        rows.append(rows[-1] - sign * 0.1 * Φ.T @ (Φ @ rows[-1] - t) / 3)
    return np.array(rows)


@pytest.fixture
def app(start):
    app = start(points("regression-gd", *LINE, eta=0.1))
    app.keys("Ctrl+K")
    return app


def test_a_typed_row_gets_a_mark_then_a_hint_then_the_working(app):
    sheet = app.window.worksheet
    type_row(app, 0.5, 1.133)
    assert marks(app) == "✓✓"
    type_row(app, 0.723, 1.738)  # it should be 1.638
    assert marks(app) == "✓✓✗"
    assert "w₁" not in card(app) + sheet.message.text()
    app.push(sheet.help)
    assert "Look again at w₁" in card(app)
    assert "1.63" not in card(app) + sheet.message.text()
    app.push(sheet.help)
    assert "w₁ should be 1.6376\tyou have 1.738" in card(app)
    assert "(0.5, 1.133) − 0.1 ×" in card(app)
    assert not sheet.help.isVisible()


def test_a_row_that_goes_on_rightly_from_a_slip_is_right_and_undo_takes_it_back(app):
    type_row(app, 0.5, 1.2)
    type_row(app, 0.71, 1.673)
    assert marks(app) == "✓✗✓"
    app.keys("Ctrl+Z")
    assert marks(app) == "✓✗"


def test_a_word_is_refused_and_fractions_are_exact(app):
    type_row(app, "half")
    assert "not a number" in app.message
    type_row(app, "1/2", "17/15")
    assert marks(app) == "✓✓"


def test_a_pasted_trace_opens_at_its_first_difference_beside_the_reference(app):
    rows = descent(6)
    rows[4, 1] += 0.25
    QGuiApplication.clipboard().setText("\n".join(f"{b}, {w}" for b, w in rows))
    app.keys("Ctrl+V")
    app.until(lambda: app.frame and app.frame.index == 4)
    app.settle()
    assert app.frame.model.weights == pytest.approx(rows[4])
    assert app.state.rival.model.weights == pytest.approx(descent(4)[4])
    assert app.ui.transport.pill.text() == "Differs at row 4"
    timeline = app.ui.transport.timelines[0]
    pixel = timeline.grab().toImage().pixelColor(round(float(timeline.x_of(4, 6))), 0)
    assert pixel == app.state.theme.colour("bad")


def test_rerunning_the_script_redraws_the_window(app, answers, tmp_path):
    answers.path, message = tmp_path / "trace.csv", app.window.worksheet.message
    np.savetxt(answers.path, descent(9, sign=-1))
    app.push(app.window.worksheet.open)
    app.until(lambda: "uphill" in message.text())
    answers.path.unlink()
    np.savetxt(answers.path, descent(12), delimiter=",")
    app.until(lambda: "Every row follows" in message.text())
    app.settle()
    assert marks(app) == "✓" * 13


def test_a_trace_that_cannot_be_read_says_why_and_can_be_cleared(app):
    QGuiApplication.clipboard().setText("0,0,0,0\n1,7,2,3")
    app.push(app.window.worksheet.paste)
    assert "width is 4, but this model has 2" in app.window.worksheet.message.text()
    app.push(app.window.worksheet.clear)
    assert marks(app) == "✓"


def test_enter_repeats_the_multiplier_above(start):
    app = start(points("svm", *TRIO))
    app.keys("Ctrl+K")
    type_row(app, 0.25, "", 0.25, -2)
    assert marks(app) == "✓✓"
    assert "meets the stopping rule" in app.window.worksheet.message.text()
    assert "η = 18 + 2 − 2 × 6 = 8" in card(app)


def test_stopping_leaves_the_scene_as_it_was(app):
    type_row(app, 0.5, 1.133)
    app.push(app.window.worksheet.close_button)
    assert not app.window.worksheet.isVisible()
    assert len(app.state.models) == 1
    assert marking_of(app.state) is None


@pytest.mark.parametrize("method", EXERCISES)
def test_an_exercise_can_be_worked_to_its_end_and_exported(start, answers, tmp_path, method):
    scene = exercise_scene(method, 7)
    app, run = start(scene), Run(without_work(scene).problem()).finish()
    for _, steps in run.history.kept()[1:]:
        found = steps[-1].model.report()
        row = [*found["alpha"], found["b"]] if method == "svm" else [found["b"], *found["w"]]
        type_row(app, *(f"{value:.3f}" for value in row))
    assert "That finishes the exercise" in app.window.worksheet.message.text()
    answers.path = tmp_path / "exercise.html"
    app.menu("Export the exercise with its solution…")
    app.until(answers.path.exists)
    problem, solution = answers.path.read_text("utf-8").split("Worked solution")
    assert "<td></td>" in problem
    assert f"Step {run.last}" in solution


def test_work_is_saved_with_its_scene_for_a_teacher_to_open(app, answers, tmp_path, start):
    type_row(app, 0.5, 1.2)
    answers.path = tmp_path / "mine.lmgui"
    app.keys("Ctrl+S")
    teacher = start(load_scene(answers.path))
    assert marks(teacher) == "✓✗"
    assert teacher.frame.model.weights.tolist() == [0.5, 1.2]


def test_a_wide_table_cuts_no_number_short_and_shows_its_wrong_cell(start):
    X = [[k, k % 3] for k in range(12)]
    app = start(points("svm", X, [0] * 11 + [1]))
    rows = np.zeros((2, 13))
    rows[1, [10, 11]] = -0.123456789
    app.window.traces.paste("\n".join(",".join(map(str, row)) for row in rows))
    app.settle()
    table = app.window.worksheet.table
    cell = table.rows.index(1, 10)
    assert table.viewport().rect().contains(table.visualRect(cell))
    assert table.columnWidth(10) >= table.sizeHintForIndex(cell).width()


def test_the_worksheet_is_whole_in_the_smallest_window(app):
    assert app.window.worksheet.width() == app.window.worksheet.maximumWidth()
    app.window.resize(app.window.minimumWidth(), 600)
    app.wait(0.2)
    sheet, stage = app.window.worksheet, app.ui.stage
    assert sheet.geometry().right() < stage.width()
    assert sheet.exercise.width() >= sheet.exercise.sizeHint().width()


def test_an_exercises_rows_do_not_follow_it_to_other_data(app, tmp_path):
    app.state.document.load(exercise_scene("perceptron", 1))
    app.settle()
    type_row(app, 1, 2, 3)
    (path := tmp_path / "own.csv").write_text("x,y,class\n0,0,a\n1,2,b\n")
    app.window.opener.open(str(path))
    app.settle()
    assert (len(app.X), marks(app), app.state.scene.work.is_exercise) == (2, "✓", False)


def test_smos_working_shows_the_clip_and_what_it_leaves(start):
    app = start(points("svm", [(2, 1), (0, 1), (2, 2), (0, 2)], [0, 1, 1, 0], pairs="platt"))
    app.keys("Ctrl+K")
    type_row(app, 0.5, 0.5, 0, 0, 1, 0.5, 0.5, 1, 1, -1, 1.5, 1.5, 1, 1, 1)
    for _ in range(2):
        app.push(app.window.worksheet.help)
    assert "α₂ + Δ = 1.5\n" in card(app)
    assert "α₁: 0.5 → 1,  α₂: 0.5 → 1\n" in card(app)
