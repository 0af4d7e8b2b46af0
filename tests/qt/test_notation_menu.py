import json
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QMenu

from lmgui.core.notation import notation, set_notation
from lmgui.core.outcome import InputError
from lmgui.documents.lesson import Lesson, load_lesson, save_lesson
from lmgui.documents.lesson_editing import new_slide
from lmgui.documents.scene_file import load_scene, save_scene
from lmgui.documents.wording import paragraphs
from tests.qt.driver import points

LINE = points("regression-gd", [(0, 1), (1, 3), (2, 4)], [0, 0, 0], step=0)


def choose(app, book):
    menu = next(each for each in app.window.findChildren(QMenu) if each.title() == "Notation")
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().startswith(book)).trigger()
    app.breathe()
    app.settle()


def test_the_view_menu_respells_the_card_and_a_saved_scene_keeps_the_choice(start, tmp_path):
    app = start(LINE)
    assert "E = 13" in app.ui.card.body.card.sentence
    choose(app, "Ng")
    assert "J = 4.3333" in app.ui.card.body.card.sentence
    assert not app.state.document.is_modified
    save_scene(app.state.snapshot(), tmp_path / "a.lmgui")
    choose(app, "Bishop")
    app.window.opener.open(str(tmp_path / "a.lmgui"))
    app.settle()
    assert "J = 4.3333" in app.ui.card.body.card.sentence


def test_a_lessons_notation_holds_until_the_reader_chooses_and_then_the_choice_does(start):
    app = start(LINE)
    slides = (new_slide(LINE, ()), new_slide(replace(LINE, notation="bishop"), ()))
    app.course.open(Lesson(slides=slides, extras={"notation": "lihang"}))
    app.course.turn(1)
    assert notation() == "lihang"
    choose(app, "Ng")
    app.course.turn(-1)
    assert notation() == "ng"


def test_a_choice_made_while_editing_is_the_lessons(start, tmp_path):
    app = start(LINE)
    app.window.opener.new_lesson()
    choose(app, "Li Hang")
    save_lesson(app.course.editor.whole(), tmp_path / "a.lmlesson")
    assert load_lesson(tmp_path / "a.lmlesson").notation == "lihang"
    app.keys("Ctrl+Z")
    assert not app.course.editor.draft.notation


def test_a_new_lesson_takes_the_notation_on_show_for_scenes_that_name_none(start):
    app = start(LINE)
    choose(app, "Ng")
    app.window.opener.new_lesson()
    app.course.editor.add_scene(LINE)
    assert app.course.editor.whole().notation == "ng"


def test_the_window_is_not_empty_for_a_turn_when_it_is_built_again(start):
    app = start(LINE)
    app.window.toggle_theme()
    assert app.canvas.isVisible()


def test_chinese_follows_li_hang_until_a_book_is_chosen(start, monkeypatch):
    monkeypatch.setattr("lmgui.qt.window.has_chinese_font", lambda: True)
    app = start(LINE)
    app.window.switch_language("zh")
    assert notation() == "lihang"
    app.window.switch_language("en")
    assert notation() == "bishop"
    app.breathe()
    choose(app, "Ng")
    app.window.switch_language("zh")
    assert notation() == "ng"


def test_an_unknown_notation_in_a_file_is_named(tmp_path):
    save_scene(LINE, path := tmp_path / "a.lmgui")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"notation": "murphy"}))
    with pytest.raises(InputError, match="notation"):
        load_scene(path)


@pytest.mark.parametrize(
    ("book", "words", "formula"),
    [("bishop", "t₃ and η, {@nothing}", "{t}_n"), ("ng", "y⁽³⁾ and α, {@nothing}", "{{y}^{(i)}}")],
)
def test_a_caption_names_symbols_by_role(book, words, formula):
    set_notation(book)
    spans = paragraphs("{@target:3} and {@rate}, {@nothing}${@target:each}$")[0].spans
    assert [span.text for span in spans] == [words, formula]


def test_ngs_unpenalised_bias_is_offered_and_not_imposed(start):
    app = start(points("regression", [(0, 1), (1, 3), (2, 4)], [0, 0, 0], lam=1))
    assert not app.field("lam").offer.isVisible()
    before = app.frame.model.vector
    choose(app, "Ng")
    assert (app.frame.model.vector == before).all()
    app.push(app.field("lam").offer)
    assert app.frame.model.vector == pytest.approx([5 / 3, 1])
    assert not app.field("lam").offer.isVisible()
