"""What a lecturer does in presenter mode that the lesson did not plan."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from lmgui.core.marks import Captions, Line, Points
from lmgui.documents.lesson import bundled_lessons
from lmgui.qt.paint import card
from lmgui.qt.screen import type_scale
from lmgui.qt.views.key_sheet import KEYS
from tests.qt.driver import LEFT, RIGHT, TRIO, points, sample


@pytest.fixture
def present(start):
    def on_a_projector(scene):
        app = start(scene)
        app.state.motion.is_on = False
        app.keys("F5")
        app.window.showNormal()
        app.window.resize(1280, 720)
        app.until(lambda: app.state.theme.scale == type_scale(app.window.size(), True))
        app.activate()
        app.settle()
        return app

    return on_a_projector


def real_mouse(app, action, widget, pixel, *button):
    """Through the window, so that whatever lies on top gets it."""
    place = widget.mapTo(app.window, QPointF(pixel).toPoint())
    if action is QTest.mouseMove:
        action(app.window.windowHandle(), place)
    else:
        action(app.window.windowHandle(), *(button or [LEFT]), Qt.NoModifier, place)
    app.settle()


def is_red(app, widget, pixel):
    colour = app.window.grab().toImage().pixelColor(widget.mapTo(app.window, pixel.toPoint()))
    return colour.red() > 190 and colour.green() < 90


def test_what_if_there_is_an_outlier_takes_a_key_and_a_click(present):
    app = present(points("least-squares", *TRIO))
    before = app.frame.model.hyperplane()[0]
    app.keys("A")
    real_mouse(app, QTest.mouseClick, app.canvas, app.pixel(4.4, 3.2))
    assert app.X[3] == pytest.approx([4.4, 3.2], abs=0.03)
    assert app.frame.model.hyperplane()[0] != pytest.approx(before, abs=0.05)
    assert app.state.presenting


def test_what_if_c_is_huge_takes_a_key_and_a_click(present):
    app = present(sample("svm", "moons"))
    picture = app.canvas.size()
    app.keys("M")
    controls = app.ui.drawer.controls
    slider = controls.params.fields["C"].slider
    real_mouse(app, QTest.mouseClick, slider, QPoint(slider.width() - 2, 5))
    assert app.frame.params.C >= 1000
    assert controls.data.fields["noise"].isVisible()
    assert app.canvas.size() == picture
    assert app.ui.drawer.x() > app.ui.stage.geometry().right()
    app.keys("Esc")
    assert app.state.presenting
    assert not controls.isVisible()


def test_again_slowly_takes_two_keys(present, clock):
    app = present(points("perceptron", *TRIO, order="first"))

    def seconds_to_play(*keys):
        seen, started = set(), clock.now
        app.state.changed.connect(lambda: seen.add(app.frame.index))
        app.keys(*keys, settle=False)
        app.until(lambda: not app.state.player.is_playing, frame=0.1)
        assert seen == set(range(8))
        return clock.now - started

    usual = seconds_to_play("Space")
    assert seconds_to_play("[", "Space") == pytest.approx(2 * usual, abs=0.25)
    assert app.ui.transport.tempo.text() == "× 1/2"
    app.keys("]")
    assert not app.ui.transport.tempo.isVisible()


def test_the_pointer_is_a_laser_that_moves_points_but_adds_none(present):
    app = present(points("svm", *TRIO))
    empty = app.pixel(2, 1.2)
    real_mouse(app, QTest.mouseMove, app.canvas, empty)
    assert is_red(app, app.canvas, empty + QPointF(4, 0))
    for button in (LEFT, RIGHT):
        real_mouse(app, QTest.mouseClick, app.canvas, empty, button)
    assert not app.state.document.is_modified
    app.drag((1, 1), (2, 1))
    assert app.X[2] == pytest.approx([2, 1], abs=0.02)
    app.keys("Esc")
    app.click(1.5, 2)
    assert len(app.X) == 4


def test_each_scene_begins_with_the_laser_at_the_usual_pace(present):
    app = present(points("svm"))
    app.course.open(bundled_lessons()[0])
    app.keys("A", "[", "M", "Ctrl+PgDown")
    assert (app.state.tool, app.state.player.tempo, app.state.sheet) == ("laser", 1, "")


def test_the_pen_stays_on_what_it_marks_and_can_be_wiped_and_undone(present):
    app = present(points("svm", *TRIO))
    app.keys("D")
    for action, place in [(QTest.mousePress, 1), (QTest.mouseMove, 3), (QTest.mouseRelease, 3)]:
        real_mouse(app, action, app.canvas, app.pixel(place, 1))
    assert app.X.tolist() == [[3, 3], [4, 3], [1, 1]]
    for key, is_there in [("I", True), ("Shift+D", False), ("Ctrl+Z", True), ("Ctrl+Z", False)]:
        app.keys(key)
        assert is_red(app, app.canvas, app.pixel(2, 1)) == is_there, key


def test_the_question_mark_lists_keys_that_exist_and_no_key_has_two_meanings(present):
    app = present(points("svm", *TRIO))
    app.keys("?")
    sheet = app.ui.key_sheet
    assert sheet.isVisible()
    assert sheet.size() == sheet.sizeHint()
    bound = [key for action in app.window.menus.actions.values() for key in action.shortcuts()]
    assert len(bound) == len(set(bound))
    assert {QKeySequence(key) for part in KEYS for keys, _ in part for key in keys} <= set(bound)
    app.keys("?")
    assert not sheet.isVisible()


def test_with_no_card_the_picture_has_most_of_the_screen_in_every_scene(present):
    app = present(points("svm"))
    app.keys("I")
    for lesson in bundled_lessons()[1:]:
        for index, slide in enumerate(lesson.slides):
            if not slide.is_page:
                app.course.open(lesson, index)
                app.state.stop()
                app.settle()
                stage = app.ui.stage
                assert not app.ui.card.isVisible()
                assert stage.width() * stage.height() >= 0.6 * 1280 * 720, slide.id


def test_no_rule_of_the_dual_perceptron_is_too_tall_for_the_card(present):
    app = present(points("perceptron", *TRIO, step=0, form="dual"))
    app.keys("Shift+Right")
    body = app.ui.card.body
    app.until(lambda: body.is_typeset)
    app.settle()
    assert "G_" in body.card.rules[0]
    assert body.overflow == 0


def test_a_question_is_still_seen_without_the_card(present):
    app = present(points("perceptron", *TRIO, step=1))
    app.keys("Q")
    question = app.message
    for _ in range(2):
        app.keys("I")
        assert app.message == question != ""
        assert app.banner.buttons[0].isVisible()


def test_the_cards_type_has_one_size_and_what_does_not_fit_scrolls(present, monkeypatch):
    app = present(sample("svm", "moons", step=1).with_view(card="step"))
    app.window.resize(1280, 480)
    app.until(lambda: app.state.theme.scale < 1.1)
    app.ui.card.setFixedHeight(150)
    sizes, real = set(), card.paragraph

    def measured(words, theme, size, width):
        if words == app.ui.card.body.card.sentence:
            sizes.add(theme.px(size))
        return real(words, theme, size, width)

    monkeypatch.setattr(card, "paragraph", measured)
    app.keys(*["Shift+Right"] * 5, "End")
    assert sizes == {app.state.theme.px(14)}
    body = app.ui.card.body
    assert body.isVisible()
    top = body.grab().toImage()
    QTest.wheelEvent(
        app.window.windowHandle(), body.mapTo(app.window, QPointF(9, 9)), QPoint(0, -120)
    )
    assert body.grab().toImage() != top


@pytest.mark.parametrize(
    ("scene", "panel"),
    [(sample("logistic-gd", "overlap"), "weight-space"), (sample("svm", "moons"), "lift")],
)
def test_nothing_is_too_faint_or_too_small_for_a_hall(present, scene, panel):
    app = present(scene.with_view(panel=panel, placement="beside", layers={"numbers": True}))
    views = (app.canvas, app.ui.stage.panel.figure)
    marks = [mark for view in views for placed in view.placed for mark in placed.plot.marks]
    lines = [mark for mark in marks if isinstance(mark, Line)]
    assert min(line.width for line in lines) >= 1.3
    assert min(line.opacity for line in lines) >= 0.6
    assert min(m.size for m in marks if isinstance(m, Points) and m.shape == "class") >= 10
    [numbers] = [
        m for m in marks if isinstance(m, Captions) and m.layer and m.layer.id == "numbers"
    ]
    assert (numbers.ink, numbers.size) == ("ink", 1.2)


def test_a_note_does_not_squeeze_its_slider(present):
    fields = present(sample("svm", "moons", kernel="gaussian")).ui.controls.params.fields
    assert fields["sigma"].slider.width() == pytest.approx(fields["C"].slider.width(), rel=0.25)
