"""The lesson editor, used through the mouse and the keys."""

from dataclasses import replace

import pytest
from PIL import Image

from lmgui.documents.lesson import bundled_lessons, load_lesson, save_lesson
from lmgui.documents.moments import moments
from lmgui.qt.dialogs import prompts
from tests.qt.author import Author
from tests.qt.driver import TRIO, points
from tests.qt.test_beats import press
from tests.qt.test_teaching import STEPPING, STILL, clipped, lesson_of


@pytest.fixture
def new(start):
    def begin(scene):
        app = start(scene)
        app.state.player.speed = 100
        app.menu("Build a new lesson")
        app.keys("Return", "Esc")
        return app, Author(app)

    return begin


@pytest.fixture
def four(start):
    """Editing a lesson whose scenes have 3, 4, 5 and 6 points."""
    app = start(points("svm", *TRIO))
    app.menu("Build a new lesson")
    for k in range(3):
        app.push(Author(app).bar.add_scene)
        app.click(2 + k / 2, 2.5)
    return app, Author(app)


def test_the_scene_on_screen_is_the_one_edited_and_that_can_be_undone(four):
    app, author = four
    author.choose(author.bar.scenes, 2)
    app.keys("Ctrl+PgDown")
    app.click(1.5, 1.5)
    author.choose(author.bar.scenes, 0)
    assert author.sizes == [3, 4, 5, 7]
    app.keys("Ctrl+Z")
    assert (author.sizes, app.course.index, len(app.X)) == ([3, 4, 5, 6], 3, 6)


def test_removing_a_scene_can_be_undone(four):
    app, author = four
    author.choose(author.bar.scenes, 1)
    author.more("Remove the scene")
    assert (author.sizes, author.bar.scenes.count()) == ([3, 5, 6], 3)
    app.keys("Ctrl+Z")
    assert (author.sizes, app.course.index) == ([3, 4, 5, 6], 1)


def test_thumbnails_are_drawn_and_can_be_dragged_into_order(four):
    app, author = four
    strip = author.bar.scenes
    app.stroke(strip.viewport(), author.middle(strip, 0), author.middle(strip, 2))
    assert (author.sizes, app.course.index) == ([4, 5, 3, 6], 2)
    assert strip.item(2).text() == "3  Scene 1"
    app.until(lambda: len(set(bytes(strip.item(3).icon().pixmap(96).toImage().constBits()))) > 20)


def test_everything_is_undone_in_order_and_done_again(new, tmp_path):
    app, author = new(points("svm", *TRIO))

    def everything():
        save_lesson(author.editor.whole(), tmp_path / "now.lmlesson")
        return (tmp_path / "now.lmlesson").read_text()

    def retitle():
        app.type_in(author.caption.title_box, "Margins")
        app.keys("Esc")

    states = []
    for act in (
        retitle,
        lambda: (author.rewrite("First."), app.keys("Esc")),
        lambda: app.click(2, 2.5),
        lambda: app.push(author.bar.add_beat),
        lambda: author.more("At once"),
        lambda: app.keys("B"),
        lambda: (author.rewrite("Second."), app.keys("Esc")),
        lambda: (app.push(author.bar.add_page), app.keys("Return", "Esc")),
        lambda: author.more("Move it earlier"),
        lambda: (press(app, "PgDown", "PgDown"), author.more("Remove the beat")),
    ):
        states.append(everything())
        act()
    last = everything()
    assert len({*states, last}) == len(states) + 1
    for state in reversed(states):
        app.keys("Ctrl+Z")
        assert everything() == state
    app.keys(*["Ctrl+Y"] * len(states))
    assert everything() == last


def test_a_new_caption_is_a_beat_and_a_beat_can_be_changed_later(new):
    app, author = new(points("svm", *TRIO))
    author.rewrite("Before.")
    app.keys("Esc", "G")
    app.until(author.bar.keep.isVisible)
    app.push(author.bar.keep)
    author.rewrite("After")
    app.keys("Ctrl+A", "Ctrl+B")
    app.push(author.bar.add_beat)
    app.click(2, 2)
    author.choose(author.bar.beats, 0)
    assert author.chips == ["Opening", "1  points +1 · caption"]
    shown = moments(author.editor.slide)
    assert [(str(m.text), len(m.scene.data)) for m in shown] == [("Before.", 3), ("**After**", 4)]


def test_a_question_and_its_answer_come_and_go_together(new):
    app, author = new(points("perceptron", *TRIO))
    app.keys("Q")
    app.push(author.bar.add_beat)
    assert author.chips == ["Opening", "1  question", "2  answer"]
    author.more("Remove the beat")
    assert author.chips == ["Opening"]


def test_a_lesson_that_is_saved_while_a_pair_is_being_chosen_opens(new, answers, tmp_path):
    app, _ = new(points("svm", *TRIO))
    app.keys("J")
    assert app.state.guess.kind == "pair"
    answers.path = tmp_path / "mine.lmlesson"
    app.menu("Save as…")
    assert load_lesson(answers.path).slides[0].beats == ()


def test_a_formula_that_cannot_be_typeset_is_named(new):
    app, author = new(points("svm", *TRIO))
    author.rewrite("See $w$ and $x^$.")
    app.keys("Esc")
    assert author.caption.fault.text().endswith("x^")
    author.rewrite("See $w$ and $x^2$.")
    app.keys("Esc")
    assert author.caption.fault.isHidden()


def test_a_picture_goes_into_the_lesson_and_another_file_is_refused(new, answers, tmp_path):
    app, author = new(points("svm", *TRIO))
    answers.path = tmp_path / "board.jpg"
    answers.path.write_text("no picture")
    app.push(author.bar.add_picture)
    assert "board.jpg" in app.message
    Image.new("RGB", (3000, 300), "teal").save(answers.path)
    app.push(author.bar.add_picture)
    picture = app.window.centralWidget().page.picture
    assert (picture.isVisible(), picture.image.width()) == (True, 2560)
    assert author.editor.slide.picture_type == "image/jpeg"


def test_a_file_or_an_example_that_is_opened_joins_the_lesson(new, answers, tmp_path):
    app, author = new(points("svm", *TRIO))
    answers.path = tmp_path / "two.csv"
    answers.path.write_text("a,b,kind\n1,2,x\n3,1,y\n")
    app.keys("Ctrl+O")
    app.window.opener.open("example:perceptron")
    app.settle()
    assert (author.sizes, author.editor.is_active, answers.asked) == ([2, 3], True, [])


def test_a_rehearsal_changes_nothing_and_loses_nothing(new):
    app, author = new(points("perceptron", *TRIO, step=0))
    app.click(2, 2.5)
    app.keys("F5")
    app.activate()
    assert author.bar is None
    app.keys("Right", "Ctrl+A", "Del", "Esc")
    app.activate()
    assert (author.sizes, len(app.X), app.frame.index) == ([4], 4, 0)
    assert [len(scene.data) for _, scene, _ in app.course.changed_scenes] == [0]


def test_a_lesson_is_saved_to_its_own_file_with_its_other_keys(start, answers, tmp_path):
    app, answers.path = start(points("svm")), tmp_path / "mine.lmlesson"
    lesson = lesson_of(STEPPING, STILL)
    save_lesson(replace(lesson, extras={"notation": "ng"}), answers.path)
    app.keys("Ctrl+O", "PgDown")
    path, answers.path = answers.path, None
    app.menu("Edit this lesson")
    Author(app).more("one sub-step")
    app.keys("Ctrl+S")
    saved = load_lesson(path)
    assert (saved.extras, saved.slides[0].pace) == ({"notation": "ng"}, "substep")
    assert (saved.slides[0].scene().sides[0].step, answers.asked) == (0, [])


@pytest.mark.parametrize("how", ["quit", "Build a new lesson", "another"])
def test_an_unsaved_lesson_is_never_dropped_without_a_question(four, answers, how):
    app, author = four
    answers.unsaved = prompts.CANCEL
    if how == "another":
        app.push(author.bar.done)
        app.window.opener.open_lesson(bundled_lessons()[1])
    app.window.close() if how == "quit" else app.menu(how.replace("another", "Edit this lesson"))
    assert answers.asked == ["Save the lesson that you are building?"]
    app.menu("Go back to editing my lesson")
    assert (author.sizes, author.editor.is_active) == ([3, 4, 5, 6], True)


def test_autosave_has_the_changes_on_screen(four, tmp_path):
    app, author = four
    author.rewrite("Typed just now")
    app.until(lambda: app.window.autosave.keep() or list(tmp_path.glob("data/*/[!.]*.lmlesson")))
    [file] = tmp_path.glob("data/autosave/[!.]*.lmlesson")
    app.until(lambda: str(load_lesson(file).slides[-1].text) == "Typed just now")
    assert len(load_lesson(file).slides[-1].scene().data) == 6


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_editor_fits_a_small_window(four, language):
    app, author = four
    app.window.switch_language(language)
    app.window.resize(1024, 640)
    app.until(lambda: author.bar.pending.text())
    app.settle()
    assert not list(clipped(app, app.window.centralWidget()))
    assert author.bar.height() < 140


def test_a_page_of_words_has_no_picture_to_copy(new):
    app, author = new(points("svm", *TRIO))
    app.push(author.bar.add_page)
    app.keys("Return", "Esc", "Ctrl+Shift+C")
    assert app.state.notices.current is None


@pytest.mark.parametrize("is_dragged", [False, True])
def test_an_outlier_in_the_spare_width_is_in_a_narrow_export_too(new, is_dragged):
    app, author = new(points("svm", *TRIO))
    seen = app.canvas.placed[0].box
    far = (0.2 * app.state.scene.view.box[1] + 0.8 * seen[1], 2)
    app.drag((4, 3), far) if is_dragged else app.click(*far)
    assert app.canvas.placed[0].box == pytest.approx(seen)
    app.push(author.bar.add_beat)
    [slide] = app.window.course.editor.whole().slides
    assert app.X[:, 0].max() < moments(slide)[-1].scene.view.box[1]


@pytest.mark.parametrize("shift", [-30, -3, 3, 30])
def test_a_view_that_moves_in_mid_drag_is_not_narrowed_by_the_release(new, shift):
    app, _ = new(points("svm", *TRIO))
    app.press(4, 3)
    app.move(2, 2)
    left, right, bottom, top = app.state.scene.view.box
    app.state.document.set_view(box=(left + shift, right + shift, bottom, top))
    app.release()
    assert (
        app.state.scene.view.box[0] <= left + shift < right + shift <= app.state.scene.view.box[1]
    )


def test_the_moments_being_played_have_the_drafts_latest_words(new):
    app, author = new(points("svm", *TRIO))
    author.rewrite("Reworded.")
    assert [str(moment.text) for moment in app.course.beats.moments] == ["Reworded."]
