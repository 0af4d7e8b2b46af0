"""When pictures glide, and when they do not."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent

from tests.qt.driver import TRIO, points, sample


def wait(app, seconds):
    app.breathe(seconds)
    app.window.repaint()


def boundary(figure):
    return next(m.xy for m in figure.plots[0].marks if m.layer and m.layer.id == "boundary")


@pytest.fixture
def app(start):
    return start(sample("logistic-gd", "blobs", step=3, max_steps=60))


@pytest.mark.parametrize(("key", "step"), [("Right", 4), ("Left", 2)])
def test_a_step_glides_for_a_third_of_a_second_in_every_view_while_the_card_is_real(app, key, step):
    curve = app.ui.panel.figure
    app.keys(key, settle=False)
    wait(app, 0.15)
    assert app.frame.index == step
    [cursor] = [m.x for m in curve.glide_frame.plots[0].marks if hasattr(m, "x")]
    assert cursor == pytest.approx((3 + step) / 2, abs=0.05)
    assert curve.glide_frame.plots[0].readout == curve.placed[0].plot.readout
    assert len(boundary(app.canvas.glide_frame))
    wait(app, 0.18)
    assert (app.canvas.glide_frame, curve.glide_frame) == (None, None)


def test_any_input_lands_a_glide_and_a_drag_has_none(app):
    app.keys("Right", settle=False)
    assert app.canvas.glide_frame
    app.keys("1", settle=False)
    assert app.canvas.glide_frame is None
    x, y = app.X[0]
    app.press(x, y)
    for shift in (0.3, 0.6, 0.9):
        wait(app, 0.2)
        app.move(x + shift, y)
    assert app.canvas.glide_frame is None
    app.mouse(QEvent.MouseButtonRelease, app.canvas, app.pixel(x, y))


def test_a_crowd_of_points_is_replaced_at_once_but_its_steps_glide(start):
    app = start(sample("logistic-newton", "blobs", {"size": 2000}, step=1))
    app.keys("Right", settle=False)
    assert app.canvas.glide_frame
    wait(app, 1)
    app.state.document.load(sample("logistic-newton", "blobs", {"size": 2000, "seed": 5}))
    wait(app, 0.02)
    assert app.canvas.glide_frame is None


def test_a_preview_that_comes_late_does_not_glide_after_the_hand(start, clock):
    app = start(sample("svm", "moons", {"size": 2000}, kernel="gaussian"))
    clock.overrun = lambda: 0.05
    x, y = app.X[0]
    app.press(x, y)
    for shift in (0.3, 0.6, 0.9):
        app.move(x + shift, y)
        app.window.repaint()
        app.until(lambda: app.state.is_settled)
        app.window.repaint()
    assert app.frame.problem.given is app.state.scene.data
    assert not app.state.motion.is_gliding
    app.release()


def test_a_parameter_a_new_point_and_a_scene_glide(start):
    app = start(points("svm", *TRIO))
    changes = [
        lambda: app.state.configure({"C": 0.05}),
        lambda: (app.press(2.5, 1.2), app.release()),
        lambda: app.state.document.load(points("perceptron", *TRIO)),
    ]
    for change in changes:
        wait(app, 1)
        change()
        app.until(lambda: app.state.is_settled)
        wait(app, 0.05)
        assert app.canvas.glide_frame


@pytest.mark.parametrize(("speed", "glides"), [(2, True), (100, False)])
def test_slow_playback_never_rests_and_fast_playback_does_not_glide(app, speed, glides):
    app.state.player.set_speed(speed)
    app.keys("Space", settle=False)
    wait(app, 0)
    seen = []
    for _ in range(8):
        wait(app, 0.11 if glides else 0.03)
        seen.append(app.canvas.glide_frame)
    assert [frame is not None for frame in seen] == [glides] * 8
    assert app.frame.index > 4
    if glides:
        assert len({np.nanmean(boundary(frame)) for frame in seen}) == 8


def test_a_run_in_progress_is_not_chased_by_glides(start):
    app = start(points("logistic-gd", *TRIO, max_steps=5))
    app.state.configure({"eta": 1e-6, "max_steps": 1_000_000})
    app.breathe()
    for _ in range(3):
        wait(app, 0.15)
        shown = app.frame
        app.until(lambda shown=shown: app.frame is not shown)
        app.window.repaint()
    assert app.state.model.is_training
    assert not app.state.motion.is_gliding


def test_the_setting_turns_motion_off_and_is_remembered(app, start):
    app.menu("Smooth motion")
    app.keys("Right", settle=False)
    assert app.canvas.glide_frame is None
    assert not start(points("svm", *TRIO)).state.motion.is_on
