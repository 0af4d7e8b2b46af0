import re

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit

from lmgui.documents.lesson import Lesson, Slide, Wording, bundled_lessons, load_lesson
from lmgui.documents.scene_file import scene_to_json
from lmgui.qt import window as window_module
from lmgui.qt.dialogs import prompts
from lmgui.qt.dialogs.gallery import Gallery
from lmgui.qt.paint.prose import Prose
from tests.qt.driver import LEFT, TRIO, points, sample


def lesson_of(*slides):
    return Lesson(Wording({"en": "Test"}), slides)


def slide(scene, **more):
    return Slide("s", scene_to_json(scene), Wording({"en": "A scene"}), **more)


STEPPING = slide(points("perceptron", *TRIO, step=0), pace="iteration", stop="update", count=2)
STILL = slide(points("svm", *TRIO), controls=("C",))


def test_the_clicker_steps_to_the_stop_then_turns_the_page_and_comes_back(start):
    app = start(points("svm"))
    app.course.open(lesson_of(STEPPING, STILL))
    app.settle()
    app.keys("PgDown", "PgDown")
    assert (app.course.index, app.frame.index) == (0, 2)
    app.keys("PgDown")
    assert app.course.index == 1
    app.keys("PgUp")
    assert app.course.index == 0


def test_holding_the_clicker_down_does_not_run_on_into_the_next_scene(start):
    app = start(points("svm"))
    app.course.open(lesson_of(STEPPING, STILL))
    app.settle()
    app.ui.stage.setFocus()
    for _ in range(6):
        QTest.simulateEvent(app.ui.stage, True, Qt.Key_PageDown.value, Qt.NoModifier, "", True)
    assert (app.course.index, app.frame.index) == (0, 2)


def test_one_press_plays_to_an_event(start):
    app = start(points("svm"))
    app.course.open(
        lesson_of(slide(sample("svm", "moons", step=0, kernel="gaussian", C=5), stop="clip"))
    )
    app.state.player.speed = 100
    app.keys("PgDown")
    app.until(lambda: not app.state.player.is_playing)
    clip = next(event for event in app.state.side.method.events if event.id == "clip")
    assert app.frame.index == clip.iterations(app.frame.trace)[0]


def test_a_learners_changes_survive_a_page_turn_until_reset(start):
    app = start(points("svm"))
    app.course.open(lesson_of(STILL, STEPPING))
    app.settle()
    app.click(2, 2.5)
    app.keys("PgDown", "PgUp")
    assert len(app.X) == 4
    app.push(app.ui.caption.reset)
    assert len(app.X) == 3


def test_the_next_point_is_asked_first_and_revealed_on_the_next_click(start):
    app = start(points("svm"))
    app.course.open(
        lesson_of(slide(points("perceptron", *TRIO, step=1, order="first"), ask="point"))
    )
    app.settle()
    assert "Which point" in app.message
    assert not app.ui.panel.figure.placed
    app.click(4, 3)
    app.keys("PgDown")
    assert (app.message, len(app.X)) == ("You chose point 2. This step used: 3.", 3)
    app.keys("PgDown")
    app.click(1, 1)
    app.keys("PgDown")
    assert app.message.startswith("Right")


def test_a_guessed_line_is_held_against_the_real_one(start):
    app = start(points("perceptron", *TRIO, step=6, order="first"))
    app.keys("W")
    app.drag((3, 3.5), (4, 2))
    app.drag((3, 3.5), (1, 2))
    app.drag((4, 2), (2, 1))
    app.push(app.banner.buttons[0])
    assert "3 of 3" in app.message
    assert " 0°" in app.message


def test_a_line_that_nobody_placed_is_not_marked(start):
    app = start(points("perceptron", *TRIO, step=6, order="first"))
    app.keys("W")
    app.push(app.banner.buttons[0])
    assert app.message == "The step has put the line here."
    assert not len(app.drawn("guess"))


def test_guessed_support_vectors_are_counted(start):
    app = start(points("svm", *TRIO, margin="hard"))
    app.keys("V")
    assert app.frame.index == 0
    app.click(3, 3)
    app.click(4, 3)
    app.keys("PgDown")
    assert app.message == "Support vectors found: 1 of 2. Wrongly marked: 1."


def test_the_gallery_opens_the_scene_that_is_clicked(start):
    app = start(points("svm"))
    app.keys("Ctrl+L")
    gallery = app.window.findChild(Gallery)
    item = gallery.scenes.item(1)
    app.until(lambda: len(set(bytes(item.icon().pixmap(200).toImage().constBits()))) > 20)
    QTest.mouseClick(
        gallery.scenes.viewport(), LEFT, pos=gallery.scenes.visualItemRect(item).center()
    )
    app.settle()
    assert app.course.slide is bundled_lessons()[0].slides[1]


def test_lesson_text_is_words_and_formulas_and_nothing_else(qapp):
    font = QApplication.font()
    font.setPixelSize(14)
    text = '<img src="x.png"> costs $5 or $6, $\\frac{1}{2}$ and $\\frac{$'
    pieces = Prose(text, font, "#000000", 2000).pieces
    assert "".join(piece.words for piece in pieces) == text.replace("$\\frac{1}{2}$", "")
    assert sum(piece.maths is not None for piece in pieces) == 1


def clipped(app, within=None):
    window = app.window
    for kind in (QAbstractButton, QLabel, QLineEdit):
        for widget in filter(kind.isVisible, (within or app.ui).findChildren(kind)):
            place = QRect(widget.mapTo(window, widget.rect().topLeft()), widget.size())
            is_line = not (isinstance(widget, QLabel) and widget.wordWrap())
            words = widget.fontMetrics().horizontalAdvance(widget.text()) * is_line
            if not window.rect().contains(place) or (
                words > widget.width() and kind is not QLineEdit
            ):
                yield widget.text()


@pytest.mark.parametrize(
    ("size", "language"), [((1024, 768), "en"), ((1280, 720), "zh"), ((3840, 2160), "en")]
)
def test_the_whole_course_can_be_given_with_page_down_and_nothing_is_clipped(start, size, language):
    app = start(points("svm"))
    app.window.switch_language(language)
    course = bundled_lessons()[1:] if size[0] < 2000 else bundled_lessons()[-1:]
    app.course.open(course[0])
    app.keys("F5")
    app.window.showNormal()
    app.window.resize(*size)
    app.until(lambda: app.state.theme.scale == window_module.type_scale(app.window.size(), True))
    app.activate()
    app.settle()
    seen, last = [], course[-1].slides[-1]
    for _ in range(600):
        if (place := (app.course.slide, app.course.beats.beat)) not in seen:
            seen.append(place)
            assert not list(clipped(app)), (place[0].id, place[1])
            assert app.window.size().toTuple() == size
        if app.course.slide is last:
            break
        app.keys("PgDown")
    slides = [each for lesson in course for each in lesson.slides]
    assert seen == [(slide, k) for slide in slides for k in range(len(slide.beats) + 1)]


def test_switching_language_and_theme_loses_nothing(start):
    app = start(points("perceptron", *TRIO, step=2))
    app.click(2, 2.5)
    before, frame = app.state.snapshot(), app.frame
    app.window.switch_language("zh")
    app.menu("Dark theme")
    assert app.ui.controls.method.currentText() == "感知机"
    assert re.search("[一-鿿]", app.ui.card.body.card.sentence)
    assert (app.state.snapshot(), app.frame) == (before, frame)
    app.keys("Ctrl+Z")
    assert len(app.X) == 3


def test_without_a_chinese_font_it_says_which_to_install(start, monkeypatch):
    app = start(points("svm"))
    monkeypatch.setattr(QFontDatabase, "families", lambda system: [])
    app.window.switch_language("zh")
    assert "fonts-wqy-microhei" in app.message


def test_an_example_opens_in_its_lesson_so_that_the_clicker_goes_on(start):
    app = start(points("svm"))
    app.window.opener.open("example:cubic")
    app.settle()
    assert app.ui.caption.isVisible()
    for _ in range(2 * len(app.course.slide.beats) + 1):  # a press may only end a sweep
        if app.course.slide.id == "cubic":
            app.keys("PgDown")
    assert app.course.slide.id == "overfit"


@pytest.mark.parametrize("width", [940, 1280])
def test_the_toolbar_is_not_clipped_with_nine_classes(start, width):
    app = start(sample("generative", "blobs", {"classes": 9}))
    app.window.resize(width, 720)
    app.settle()
    buttons = [each for each in app.ui.toolbar.findChildren(QAbstractButton) if each.isVisible()]
    assert all(each.width() >= each.sizeHint().width() for each in buttons if each.text())
    assert set(app.ui.toolbar.classes) < set(buttons)


def change_two_scenes(app):
    app.course.open(lesson_of(STILL, STEPPING))
    app.settle()
    app.click(2, 2.5)
    app.keys("Ctrl+PgDown")
    app.click(2, 1.5)


@pytest.mark.parametrize("leaves", [False, True])
def test_quitting_offers_to_save_scenes_that_were_changed_and_turned_away_from(
    start, answers, tmp_path, leaves
):
    app = start(points("svm"))
    change_two_scenes(app)
    if leaves:
        app.keys("Ctrl+Z")
        app.menu("Leave the lesson")
    answers.unsaved = prompts.CANCEL
    assert not app.window.close()
    [question] = answers.asked
    assert str(question).count("A scene") == 2 - leaves
    answers.unsaved, answers.path = prompts.SAVE, tmp_path / "mine.lmlesson"
    assert app.window.close()
    added = [each.scene().data.X[3].tolist() for each in load_lesson(answers.path).slides]
    assert added == [pytest.approx(xy, abs=0.01) for xy in ([2, 2.5], [2, 1.5])][: 2 - leaves]


def test_a_scene_that_was_turned_away_from_is_offered_back_after_a_kill(start, tmp_path):
    app, folder = start(points("svm")), tmp_path / "data" / "autosave"
    change_two_scenes(app)
    app.window.autosave.keep()
    app.until(lambda: list(folder.glob("[!.]*-changed.lmlesson")))
    other = start(points("svm"))
    assert not other.window.autosave.abandoned()
    [file] = folder.glob("*-changed.lmlesson")
    (folder / "killed-changed.lmlesson").write_bytes(file.read_bytes())
    other.menu("Recover unsaved work")
    other.push(other.banner.buttons[0])
    assert [len(each.scene().data) for each in other.course.editor.draft.slides] == [4]


def test_changes_that_were_discarded_on_opening_another_lesson_stay_discarded(start, answers):
    app, first = start(points("svm")), lesson_of(STILL)
    app.window.opener.open_lesson(first)
    app.settle()
    app.click(2, 2.5)
    for lesson in (lesson_of(STEPPING), first):
        app.window.opener.open_lesson(lesson)
    assert (len(answers.asked), len(app.X), app.course.changed_scenes) == (1, 3, [])


def test_the_page_can_be_turned_to_another_method_during_playback(start):
    app = start(points("svm"))
    app.course.open(lesson_of(slide(sample("logistic-newton", "overlap", step=0)), STILL))
    app.keys("Space", "Ctrl+PgDown", settle=False)
    app.settle()
    assert (app.frame.problem.method.id, app.state.player.is_playing) == ("svm", False)
