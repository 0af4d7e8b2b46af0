"""An author goes back over the beats of a scene."""

from dataclasses import replace

import pytest

from lmgui.documents.moments import moments
from tests.qt.author import Author
from tests.qt.driver import TRIO, points, sample
from tests.qt.test_teaching import STILL, lesson_of, slide


@pytest.fixture
def editing(start):
    def begin(method):
        app = start(points(method, *TRIO).with_view(box=(0, 5, 0, 5)))
        app.menu("Build a new lesson")
        app.ui.stage.setFocus()
        return app, Author(app)

    return begin


def test_beats_follow_a_point_that_is_moved_in_the_opening(editing):
    app, author = editing("svm")
    app.drag((1, 1), (2, 1))
    app.push(author.bar.add_beat)
    app.keys("E")
    app.click(4, 3)
    app.push(author.bar.add_beat)
    author.choose(author.bar.beats, 0)
    app.keys("A")
    app.drag((1, 1), (1, 2))
    app.drag((4, 3), (4, 4))
    app.click(3, 4.5)
    shown = [m.scene.data.X.round(1).tolist() for m in moments(author.editor.whole().slides[0])]
    assert shown == [
        [[3, 3], [4, 4], [1, 2], [3, 4.5]],
        [[3, 3], [4, 4], [2, 1], [3, 4.5]],
        [[3, 3], [2, 1], [3, 4.5]],
    ]


def test_a_beat_changes_places_and_a_question_keeps_its_answer(editing):
    app, author = editing("perceptron")
    app.keys("Q")
    app.push(author.bar.add_beat)
    app.click(2, 2)
    app.push(author.bar.add_beat)
    before = author.chips
    author.more("Move the beat earlier")
    assert author.chips == ["Opening", "1  points +1", "2  question", "3  answer"]
    assert app.course.beats.beat == 1
    author.more("Move the beat later")
    assert author.chips == before
    app.keys("Ctrl+Z")
    assert author.chips[1] == "1  points +1"


def test_a_beat_that_only_steps_trains_nothing_again(editing):
    app, author = editing("perceptron")
    run = app.frame.run
    app.keys("Home", "Right")
    app.push(author.bar.add_beat)
    assert (len(author.chips), app.frame.run, app.frame.index) == (2, run, 1)
    author.choose(author.bar.beats, 0)
    assert (app.frame.run, app.frame.index) == (run, run.last)
    app.keys("F5", "Escape")
    assert app.frame.run is run


def test_a_scene_that_was_set_aside_is_edited_in_the_language_that_it_was_opened_in(start):
    app = start(points("svm"))
    flowers = slide(sample("svm", "iris"))
    stored = {key: value for key, value in flowers.stored.items() if key != "data"}
    lesson = lesson_of(replace(flowers, stored=stored), STILL)
    app.course.open(lesson)
    app.settle()
    app.click(3.5, 2.2)
    added = app.state.scene.data
    app.course.turn(1)
    app.window.switch_language("zh")
    app.course.turn(-1)
    app.course.editor.begin(lesson)
    app.course.editor.add_beat()
    data = app.state.scene.data
    assert (data.classes, data.y.tolist(), len(data)) == (added.classes, added.y.tolist(), 151)


def test_redo_does_not_bring_back_what_a_later_edit_replaced(start):
    app = start(points("svm"))
    app.course.open(lesson := lesson_of(slide(points("svm", *TRIO).with_view(box=(0, 5, 0, 5)))))
    app.settle()
    app.click(1, 4)
    app.keys("Ctrl+Z")
    app.course.editor.begin(lesson)
    app.settle()
    app.click(4, 1)
    app.keys("Ctrl+Z", "Ctrl+Y")
    assert app.X[3:].round(1).tolist() == [[4, 1]]
