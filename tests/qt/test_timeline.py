import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtTest import QTest

from lmgui.core.frame import frame_at
from lmgui.core.history import History
from lmgui.core.run import Run
from lmgui.qt.state import solver_model
from tests.qt.driver import LEFT, LINE, TRIO, XOR, points, sample


def weights(app):
    report = app.frame.model.report()
    return [report["b"], *report["w"]]


def test_keys_step_through_the_textbooks_table_in_both_directions(start):
    app = start(points("perceptron", *TRIO, order="first"))
    assert weights(app) == [-3, 1, 1]
    app.keys("Home", "Right", "Right")
    assert weights(app) == [0, 2, 2]
    assert (app.ui.card.title.text(), app.ui.transport.counters[0].text()) == ("Step 2", "2 / 7")
    app.keys("Left")
    assert weights(app) == [1, 3, 3]
    app.keys("End")
    assert app.frame.is_result


def test_during_a_sub_step_the_old_model_is_still_on_show(start):
    app = start(points("perceptron", *TRIO, step=1, order="first"))
    app.keys("Shift+Right")
    assert (app.frame.index, app.frame.step.phase.id, weights(app)) == (2, "pick", [1, 3, 3])
    assert app.drawn("focus")[0].tolist() == [1, 1]
    app.keys("Shift+Right")
    assert weights(app) == [0, 2, 2]
    assert app.drawn("ghost").sum(axis=1) == pytest.approx(-1 / 3)
    app.push(app.ui.card.substeps[0])
    app.keys("Shift+Left")
    assert (app.frame.index, app.frame.step.ends_iteration) == (1, True)


def test_a_button_that_went_away_while_it_was_held_does_nothing(start):
    app = start(points("perceptron", *TRIO, step=1, order="first"))
    button = app.ui.card.substeps[1]
    QTest.mousePress(button, LEFT)
    app.keys("Home")
    QTest.mouseRelease(button, LEFT)
    assert button.isHidden()
    assert app.frame.index == 0


def test_play_from_the_result_starts_again_and_stops_at_the_end(start):
    app = start(points("perceptron", *TRIO, order="first"))
    app.pick(app.ui.transport.speed, "30 steps/s")
    seen = set()
    app.state.changed.connect(lambda: seen.add(app.frame.index))
    app.push(app.ui.transport.buttons["play"])
    app.until(lambda: not app.state.player.is_playing)
    assert {0, 7} < seen
    assert app.frame.is_result


def test_scrubbing_gives_the_first_steps_of_a_long_run_room(start):
    app = start(points("regression-gd", *LINE, eta=1e-4, max_steps=5000))
    timeline = app.ui.transport.timelines[0]
    app.stroke(timeline, QPointF(200, 8), QPointF(float(timeline.x_of(7, 5000)), 8))
    assert app.frame.index == 7
    assert timeline.x_of(20, 5000) - timeline.x_of(0, 5000) > 20


def test_an_edit_keeps_a_pinned_cursor_pinned(start):
    app = start(points("perceptron", *TRIO, step=2))
    app.click(0.5, 2)
    assert (app.frame.index, len(app.frame.data)) == (2, 4)


def test_thinned_history_gives_the_same_frames_as_a_whole_one(start, monkeypatch):
    scene = sample("svm", "overlap", {"size": 250}, C=30, leaps=False)
    whole = Run(scene.problem()).finish()
    real = History.__init__
    monkeypatch.setattr(History, "__init__", lambda self, budget: real(self, 500_000))
    app = start(scene)
    assert app.frame.run.history.get(whole.last - 5) is None
    for key in ["Left"] * 6 + ["Right"] * 3:
        app.keys(key)
        expected = frame_at(whole, app.state.model.position)
        assert app.frame.step.sentence == expected.step.sentence
        assert np.array_equal(app.frame.scores, expected.scores)
        assert app.frame.previous is not None
    assert app.frame.index == whole.last - 3


def test_clicking_a_row_of_a_50000_row_table_goes_to_that_step(start):
    app = start(points("regression-gd", *LINE, eta=1e-5, max_steps=50_000))
    app.push(app.ui.tabs.tabs["table"])
    sheet = app.ui.panel.sheet
    assert sheet.rows.rowCount() == 50_001
    QTest.mouseClick(
        sheet.viewport(), LEFT, pos=sheet.visualRect(sheet.rows.index(49_997, 0)).center()
    )
    app.settle()
    assert app.frame.index == 49_997


def test_continuing_from_here_matches_hand_arithmetic(start):
    app = start(points("regression-gd", *LINE, step=1, eta=0.1))
    assert weights(app) == pytest.approx([0.5, 1.1333], abs=1e-4)
    app.keys("Ctrl+R")
    app.type_in(app.field("eta").box, "0.05")
    app.keys("Right")
    assert weights(app) == pytest.approx([0.6117, 1.3856], abs=1e-4)


def test_divergence_names_the_limit_and_leaves_the_axes_alone(start):
    app = start(points("regression-gd", *LINE, eta=0.1))
    box = app.canvas.placed[0].box
    app.type_in(app.field("eta").box, "1")
    assert app.ui.transport.pill.text() == "Diverges"
    assert "0.3606" in app.message
    assert app.canvas.placed[0].box == box


def test_a_remedy_is_a_button(start):
    app = start(points("svm", *XOR, margin="hard"))
    assert app.banner.buttons[0].text() == "Use a soft margin"
    app.push(app.banner.buttons[0])
    assert app.frame.outcome.ending == "converged"


def test_a_restart_repeats_a_random_order_and_a_new_seed_is_a_separate_action(start):
    app = start(sample("perceptron", "overlap", order="random", max_steps=30))

    def history():
        return [app.frame.trace.focus(k) for k in range(31)]

    first = history()
    app.click(0, 2.5)
    app.keys("Ctrl+Z")
    assert history() == first
    app.menu("New random seed")
    assert history() != first


def test_a_very_long_run_leaves_the_window_alive_and_can_be_stopped(start):
    app = start(
        sample("svm", "overlap", {"size": 600}, kernel="polynomial", degree=5, leaps=False, C=1e-9)
    )
    app.type_in(app.field("C").box, "1e5", then=None)
    app.keys("Return", settle=False)
    app.until(lambda: app.state.model.last > 200)
    assert app.state.model.is_training
    QTest.mouseClick(app.ui.transport.pill, LEFT)
    app.wait(0.1)
    last = app.state.model.last
    app.wait(0.1)
    assert app.state.model.is_stopped
    assert app.state.model.last == last
    app.keys("Home", "Right")
    assert app.frame.index == 1


def test_run_until_goes_to_the_solvers_own_events_and_to_a_chosen_point(start):
    app = start(points("perceptron", *TRIO, step=1, order="first"))
    app.click(3, 3)
    menu = app.ui.transport.until.menu()
    menu.aboutToShow.emit()
    entries = {action.text(): action for action in menu.actions()}
    entries["point 1 is used\tstep 5"].trigger()
    assert app.frame.index == 5
    entries["no mistakes are left\tstep 7"].trigger()
    assert app.frame.index == 7


def test_page_down_steps_while_a_number_field_has_focus_and_nothing_is_lost(start):
    app = start(points("perceptron", *TRIO, step=0))
    app.type_in(app.field("eta").box, "0.5", then=None)
    app.keys("PgDown")
    assert (app.frame.index, app.frame.params.eta) == (1, 0.5)
    before = app.state.snapshot()
    app.keys("F5", ".")
    assert app.window.blank.isVisible()
    app.keys(".", "Esc", ".")
    assert not app.state.presenting
    assert app.state.snapshot() == before


def test_a_button_reached_by_tab_keeps_the_space_bar(start):
    app = start(points("svm", *TRIO))
    app.ui.toolbar.snap.setFocus(Qt.TabFocusReason)
    app.keys("Space")
    assert app.state.scene.view.snap
    assert not app.state.player.is_playing


def test_a_step_asked_for_before_it_is_computed_is_not_lost(start, monkeypatch):
    app = start(points("perceptron", *TRIO, step=0))
    gate, advance = [], Run.advance
    monkeypatch.setattr(Run, "advance", lambda run, seconds: bool(gate) and advance(run, seconds))
    app.state.configure({"eta": 2})
    app.keys("Right", settle=False)
    gate.append(True)
    app.settle()
    assert (app.frame.index, app.frame.params.eta) == (1, 2)


def test_space_still_plays_after_a_control_with_focus_goes_away(start):
    app = start(points("perceptron", *TRIO, step=2))
    for _ in range(2):
        app.push(app.ui.toolbar.points)
    app.keys("Space")
    assert app.state.player.is_playing


def test_a_drag_on_the_second_timeline_ends_when_its_side_goes(start):
    app = start(sample("perceptron", "blobs"))
    app.keys("C")
    timeline = app.ui.transport.timelines[1]
    app.mouse(QEvent.MouseButtonPress, timeline, QPointF(20, 5))
    app.keys("C")
    before = app.frame.index
    app.mouse(QEvent.MouseMove, timeline, QPointF(60, 5))
    assert (len(app.state.models), app.frame.index) == (1, before)


def test_playback_that_must_replay_slows_down_and_keeps_both_sides_in_step(start, monkeypatch):
    real = History.__init__
    monkeypatch.setattr(History, "__init__", lambda self, budget: real(self, 500_000))
    monkeypatch.setattr(solver_model, "REPLAY", 0)
    app = start(sample("svm", "overlap", {"size": 250}, C=30, leaps=False))
    app.keys("C")
    app.state.document.edit(app.state.scene.with_side(1, method_id="svm-hinge", settings={}))
    app.settle()
    first = app.state.models[0].last - 40
    app.state.seek(first)
    app.settle()
    seen = set()
    app.state.changed.connect(lambda: seen.add(app.state.models[0].frame.index))
    app.state.player.set_speed(1000)
    app.state.player.play(until=lambda: first + 12)
    app.until(lambda: not app.state.player.is_playing and app.state.is_settled)
    assert seen == set(range(first, first + 13))
    assert [model.frame.index for model in app.state.models] == [first + 12] * 2
