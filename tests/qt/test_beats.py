"""A lesson with beats, given with the clicker."""

from dataclasses import replace

import pytest

from lmgui.documents.beat import Beat, SideChange, Stop
from lmgui.documents.lesson import load_lesson
from lmgui.documents.moments import moments
from lmgui.documents.wording import Wording
from lmgui.qt.dialogs import prompts
from lmgui.qt.state.notices import Notice
from tests.documents.test_beats import BUILDS, facts
from tests.qt.driver import TRIO, points, sample
from tests.qt.test_teaching import STILL, lesson_of, slide


def setting(seconds=0.3, **params):
    return Beat((SideChange(params=params),), seconds=seconds)


def press(app, *keys):
    for key in keys:
        app.keys(key, settle=False)
        app.until(lambda: not app.course.beats.is_moving)
        app.settle()


@pytest.fixture
def give(start):
    def open_scene(scene, *beats, **more):
        app = start(points("svm"))
        app.state.player.speed = 100
        app.course.open(lesson_of(slide(scene, beats=beats, **more), STILL))
        app.settle()
        return app

    return open_scene


def test_every_press_either_way_shows_the_moment_that_the_pure_function_gives(start):
    app, lesson = start(points("svm")), load_lesson(BUILDS)
    app.state.player.speed = 100
    app.course.open(lesson)
    app.keys("F5")
    app.activate()
    expected = [moment for each in lesson.slides for moment in moments(each)]
    forwards = [("PgDown", moment) for moment in expected[1:]]
    for key, moment in (*forwards, *(("PgUp", moment) for moment in expected[-2::-1])):
        press(app, key)
        is_page, whole = app.course.slide.is_page, app.window.centralWidget()
        caption = whole.page.caption if is_page else app.ui.caption
        assert caption.isVisible()
        assert caption.text.accessibleDescription() == str(moment.text)
        assert app.ui.stage.isVisible() != is_page
        if not is_page:
            assert facts(app.state.snapshot()) == facts(moment.located(app.state.model.run))
            assert ("Which point" in app.message) == moment.is_asking
            assert app.ui.stage.panel.isVisible() == bool(moment.panels)
        assert (app.window.isWindowModified(), app.state.document.can_undo) == (False, False)


def test_the_model_follows_a_sweep_through_its_values_both_ways(give):
    app = give(sample("regression", "sine", degree=0), setting(1.5, degree=4))
    seen = [0]
    app.state.changed.connect(lambda: app.frame and seen.append(app.frame.params.degree))
    press(app, "PgDown")
    assert seen == sorted(seen)
    assert {0, 4} < set(seen)
    assert app.frame.run.record
    del seen[:]
    press(app, "PgUp")
    assert seen == sorted(seen, reverse=True)
    assert set(seen) & {1, 2, 3}
    assert app.frame.params.degree == 0


@pytest.mark.parametrize("how", ["PgDown", "Ctrl+PgDown", "F5", "click"])
def test_a_sweep_that_is_interrupted_lands_on_its_value(give, how):
    app = give(points("svm", *TRIO, C=0.01), setting(60, C=100))
    app.keys("PgDown", settle=False)
    assert app.state.side.settings["C"] < 1
    app.click(2, 2.5) if how == "click" else app.keys(how)
    if how == "Ctrl+PgDown":
        app.keys("PgUp")
    assert (app.course.index, app.course.beats.beat, app.frame.params.C) == (0, 1, 100)
    assert len(app.X) == 3 + (how == "click")


def test_a_beat_plays_to_its_event_and_plays_on_after_a_pause(give):
    app = give(sample("perceptron", "overlap", step=0), Beat(stop=Stop("update", 30)))
    app.state.player.speed = 4
    app.keys("PgDown", settle=False)
    app.until(lambda: app.frame.index > 0)
    app.keys("Space")
    assert app.frame.index < 30
    app.state.player.speed = 100
    press(app, "PgDown")
    assert (app.course.index, app.frame.index) == (0, 30)
    press(app, "PgUp")
    assert app.frame.index == 0


def test_what_a_lecturer_improvises_outlasts_a_beat_or_comes_back_with_undo(give):
    dear = replace(setting(0, C=100), text=Wording({"en": "Dear."}))
    app = give(points("svm", *TRIO), dear)
    app.click(2, 2.5)
    app.type_in(app.field("C").box, "7")
    press(app, "PgDown")
    assert (len(app.X), app.frame.params.C) == (4, 100)
    app.keys("Ctrl+Z")
    assert (len(app.X), app.frame.params.C, app.course.beats.beat) == (4, 7, 0)
    assert not app.ui.caption.text.accessibleDescription()
    app.keys("Ctrl+Y")
    app.push(app.ui.caption.reset)
    assert (len(app.X), app.frame.params.C, app.course.beats.beat) == (3, 1, 0)


def test_undo_takes_back_a_beat_that_the_lecturer_had_made_already(give):
    app = give(points("svm", *TRIO, C=1), setting(0, C=100))
    app.state.configure({"C": 100})
    press(app, "PgDown", "Ctrl+Z", "Ctrl+Z")
    assert (app.course.beats.beat, app.frame.params.C) == (0, 1)


def test_a_changed_scene_is_saved_with_only_the_beats_still_to_come(give, answers, tmp_path):
    app = give(points("svm", *TRIO), setting(0, C=2), setting(0, C=3))
    press(app, "PgDown")
    app.click(2, 2.5)
    app.keys("Ctrl+PgDown")
    answers.unsaved, answers.path = prompts.SAVE, tmp_path / "mine.lmlesson"
    assert app.window.close()
    shown = moments(load_lesson(answers.path).slides[0])
    assert [(len(m.scene.data), m.scene.sides[0].settings["C"]) for m in shown] == [(4, 2), (4, 3)]


def test_a_question_is_put_before_its_answer_and_a_guess_is_judged(give):
    app = give(points("svm", *TRIO, margin="hard"), Beat(ask="support"))
    assert app.frame.index == 0
    press(app, "PgDown")
    app.click(3, 3)
    press(app, "PgDown")
    assert app.message == "Support vectors found: 1 of 2. Wrongly marked: 0."
    press(app, "PgUp")
    assert (app.frame.index, app.message[:12]) == (0, "Which points")
    app.push(app.banner.buttons[0])
    press(app, "PgDown")
    assert app.course.index == 1


def test_a_question_saved_at_its_result_opens_before_it(give):
    app = give(points("svm", *TRIO, margin="hard"), ask="support")
    assert (app.frame.index, app.message[:12]) == (0, "Which points")


def test_the_picture_holds_still_when_a_beat_changes_the_caption(give):
    app = give(points("svm", *TRIO), Beat(text=Wording({"en": "- one\n- two\n- three"})))
    before = app.ui.stage.geometry()
    press(app, "PgDown")
    app.wait(0.1)
    assert app.ui.stage.geometry() == before


def test_a_message_over_a_page_of_words_keeps_its_buttons(start):
    app, pressed = start(points("svm")), []
    app.course.open(load_lesson(BUILDS))
    app.settle()
    banner = app.window.centralWidget().page.banner
    assert banner.isHidden()
    app.state.notices.tell(Notice("Unsaved work", [("Restore", lambda: pressed.append(1))]))
    app.push(banner.buttons[0])
    assert pressed


def test_again_slowly_for_a_beat_takes_three_keys(give, clock):
    app = give(points("svm", *TRIO, C=0.01), setting(2, C=100))
    app.keys("F5")
    app.activate()
    app.wait(0.1)  # for the type to fit the screen

    def sweep_after(*keys):
        app.keys(*keys, settle=False)  # with no wait for the way back to end
        seen, started = [], clock.now
        app.state.changed.connect(lambda: seen.append(app.state.side.settings["C"]))
        app.keys("PgDown", settle=False)
        app.until(lambda: not app.course.beats.is_moving, frame=0.1)
        assert (app.course.beats.beat, seen[-1]) == (1, 100)
        assert min(seen) < 0.05
        return clock.now - started

    assert [sweep_after(), sweep_after("PgUp", "[")] == pytest.approx([2, 4], abs=0.15)


def test_a_scene_taken_up_at_a_question_has_its_caption_while_it_trains(start):
    app = start(points("svm"))
    asks = slide(sample("perceptron", "overlap", step=0), beats=(Beat(ask="point"), Beat()))
    asks = replace(asks, text=Wording().reworded("Watch."))
    app.course.show(lesson_of(asks), 0, beat=1)
    app.settle()
    app.course.close()
    app.course.show(lesson_of(replace(asks, stored=dict(asks.stored))), 0, beat=1)
    assert not app.state.is_settled
    assert app.ui.caption.isVisible()
    assert app.ui.caption.text.accessibleDescription() == "Watch."
