"""Beats, the moments that they lead to, and their place in a lesson file."""

import json
import random
import re
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np
import pytest

from lmgui.cli import main
from lmgui.core.outcome import InputError
from lmgui.core.params import parse_params
from lmgui.core.run import Run
from lmgui.core.text import set_language
from lmgui.documents import editing
from lmgui.documents.beat import Beat, SideChange, beat_between
from lmgui.documents.beat_file import beat_from_json, beat_to_json
from lmgui.documents.editing import framed
from lmgui.documents.lesson import Slide, load_lesson, save_lesson
from lmgui.documents.moments import carried, moments
from lmgui.documents.scene import Recipe, Scene, Side, as_points
from lmgui.documents.scene_file import load_scene, scene_to_json
from lmgui.documents.sweeps import sweep
from lmgui.documents.wording import Paragraph, Span, escaped, paragraphs
from lmgui.views.view import View
from tests.documents.test_files import LESSON, ODD_VALUES, SCENE, changed, slots_in

BUILDS = LESSON.with_name("version-2.lmlesson")
PAGE, SLACK, MISTAKES = load_lesson(BUILDS).slides


def made(method, source, step=None, **settings):
    recipe = Recipe(source)
    return framed(Scene(as_points(recipe.make()), (Side(method, settings, step),), recipe))


def stored(beat):
    return beat_from_json(json.loads(json.dumps(beat_to_json(beat))))


def facts(scene):
    sides = [
        (s.method_id, parse_params(s.method.params, s.settings), s.step, s.substep)
        for s in scene.sides
    ]
    return sorted(zip(scene.data.X.tolist(), scene.data.y, strict=True)), sides, scene.view


def test_each_beat_changes_what_it_names_and_the_rest_stays():
    shown = moments(SLACK)
    assert [m.scene.view.layers for m in shown[:3]] == [{}, {"slack": True}, {"slack": True}]
    assert [m.scene.sides[0].settings["C"] for m in shown] == [0.01] * 2 + [100] * 5
    assert [str(m.text) for m in shown] == ["Cheap."] * 2 + ["Dear."] * 5
    assert [len(m.scene.data) for m in shown] == [20] * 3 + [24] * 3 + [3]
    assert [m.controls for m in shown[2:4]] == [("C",), ("data.size",)]
    assert [m.panels for m in shown[3:]] == [(), ("alpha",), ("alpha",), ()]
    assert [len(m.scene.sides) for m in shown[4:]] == [1, 2, 1]
    assert len({m.scene.view.box for m in shown[:-1]}) == 1


def test_steps_events_questions_and_points():
    shown = moments(MISTAKES)
    run = Run(shown[0].scene.problem()).finish()
    assert [m.located(run).sides[0].step for m in shown] == [0, 1, 3, 3, 4, 4, 4, None]
    assert [(m.question, m.is_answered) for m in shown[2:6]] == [
        *(("", False), ("point", False), ("point", True), ("", False))
    ]
    assert [m.scene.data.X[-1].tolist() for m in shown[5:7]] == [[0, 2], [2, 0]]
    assert shown[-1].scene.data.X.tolist() == [[3, 3], [1, 1], [2, 0]]


def test_a_page_has_words_and_a_picture():
    assert (PAGE.is_page, PAGE.picture_type) == (True, "image/png")
    assert [str(m.text) for m in moments(PAGE)] == ["- **One**", "- One\n- *Two*"]


def test_the_command_line_says_that_a_page_has_no_model(capsys):
    assert main(["run", str(BUILDS)])
    assert "page of words" in capsys.readouterr().err
    assert not main(["run", str(BUILDS), "--scene", "3"])


@pytest.mark.parametrize(("question", "answer"), [("support", None), ("point", 1), ("line", 1)])
@pytest.mark.parametrize("as_beat", [False, True])
def test_a_question_never_opens_with_its_answer_showing(question, answer, as_beat):
    asking = {"beats": (Beat(ask=question),)} if as_beat else {"ask": question}
    shown = moments(Slide("", scene_to_json(made("svm", "blobs")), **asking))
    assert [m.scene.sides[0].step for m in shown[:3]] == [0, 0, answer]


def test_a_lesson_with_beats_saves_and_opens_the_same(tmp_path):
    save_lesson(load_lesson(BUILDS), tmp_path / "copy.lmlesson")
    again = load_lesson(tmp_path / "copy.lmlesson")
    assert (again.extras, again.slides[0].picture) == ({"notation": "lihang"}, PAGE.picture)
    for old, new in zip((PAGE, SLACK, MISTAKES), again.slides, strict=True):
        for a, b in zip(moments(old), moments(new), strict=True):
            assert facts(a.scene) == facts(b.scene)
            assert vars(a) | {"scene": None} == vars(b) | {"scene": None}


def test_the_example_in_the_manual_opens(tmp_path, request):
    manual = Path(request.config.rootpath, "docs", "files.md").read_text("utf-8")
    [example] = (each for each in re.findall("```json(.*?)```", manual, re.S) if "beats" in each)
    (tmp_path / "a.lmlesson").write_text(example, "utf-8")
    assert moments(load_lesson(tmp_path / "a.lmlesson").slides[1])[-1].panels == ("alpha",)


@pytest.mark.parametrize("name", [each.name for each in fields(View)])
def test_a_beat_can_change_any_field_of_the_view_and_change_it_back(name):
    full = load_scene(SCENE)
    bare = framed(replace(full, view=View()))
    after = bare.with_view(**{name: getattr(full.view, name)})
    assert stored(beat_between(bare, after)).applied(bare).view == after.view
    assert stored(beat_between(after, bare)).applied(after).view == bare.view


def test_a_beat_notices_a_field_that_the_view_gains():
    @dataclass(frozen=True)
    class Grown(View):
        unfolded_lines: int = 0

    scene = replace(made("svm", "blobs"), view=Grown())
    assert beat_between(scene, scene.with_view(unfolded_lines=2)).view == {"unfolded_lines": 2}


def test_the_beat_between_any_two_scenes_makes_the_second():
    dice = random.Random(0)
    edits = [
        lambda s: editing.added(s, np.array([[dice.random(), dice.random()]]), 1),
        lambda s: editing.moved(s, [0], np.array([[dice.random(), 2]])) if len(s.data) else s,
        lambda s: editing.removed(s, [0]) if len(s.data) else s,
        lambda s: s.with_side(0, step=dice.choice([None, 0, 3]), substep=dice.choice([-1, 0])),
        lambda s: s.with_side(0, method_id="svm", settings={"C": dice.choice([1, 7])}),
        lambda s: s.with_side(0, method_id="perceptron", settings={}),
        lambda s: replace(s, sides=s.sides[:1] * (3 - len(s.sides))),
        lambda s: s.with_view(layers={dice.choice("ab"): dice.random() < 0.5}),
        lambda s: framed(s.with_data((r := Recipe("xor", {"seed": dice.randrange(2)})).make(), r)),
        lambda s: s.with_share(dice.choice([0, 0.3])) if len(s.data) > 9 else s,
        editing.cleared,
    ]
    before = made("svm", "moons")
    for _ in range(300):
        after = before
        for edit in dice.choices(edits, k=dice.randint(1, 3)):
            after = edit(after)
        assert facts(stored(beat_between(before, after)).applied(before)) == facts(after)
        before = after


def test_a_lecturers_own_point_and_setting_outlast_beats_in_both_directions():
    shown = [m.scene for m in moments(MISTAKES)]
    screen = editing.added(shown[4], np.array([[9.0, 9.0]]), 1).with_side(0, settings={"eta": 0.5})
    for k in (4, 5, 6):
        screen = carried(screen, shown[k], shown[k + 1])
    assert screen.data.X.tolist() == [[3, 3], [1, 1], [9, 9], [2, 0]]
    for k in (7, 6, 5):
        screen = carried(screen, shown[k], shown[k - 1])
    assert sorted(screen.data.X.tolist()) == [[1, 1], [3, 3], [4, 3], [9, 9]]
    assert screen.sides[0].settings == {"eta": 0.5}


def swept(scene, rate=30, **params):
    way = sweep(scene, Beat((SideChange(params=params),), seconds=1), rate)
    return [each.applied(scene).sides[0].settings[next(iter(params))] for each in way]


def test_a_sweep_goes_by_ratios_or_through_each_whole_number():
    assert swept(made("svm", "blobs", C=0.01), 4, C=100) == [0.1, 1, 10]
    assert swept(made("regression", "sine", degree=0), degree=9) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert swept(made("regression", "sine", lam=0), 3, lam=1) == [1e-4, 1e-2]
    assert swept(made("perceptron", "blobs"), seed=9) == []
    assert len(set(swept(made("regression", "sine", basis="gaussian"), 4, width=2))) == 3


def test_a_panels_option_the_datas_noise_and_a_point_sweep_too():
    scene = made("svm", "rings", kernel="gaussian").with_view(options={"lift": {"rise": 0}})
    way = sweep(scene, beat_between(scene, scene.with_view(options={"lift": {}})), 1.6)
    assert [b.applied(scene).view.options["lift"]["rise"] for b in way] == [0.25, 0.5, 0.75]
    quiet = Beat(recipe=Recipe("", {"noise": 0})).applied(scene)
    [half] = sweep(quiet, Beat(recipe=Recipe("", {"noise": 0.4}), seconds=1), 2)
    assert half.applied(quiet).recipe.settings["noise"] == 0.2
    start = moments(MISTAKES)[5].scene
    [half] = sweep(start, MISTAKES.beats[5], 10)
    assert half.applied(start).data.X[-1].tolist() == [1, 1]


@pytest.mark.parametrize(
    ("beat", "cause"),
    [
        ({"sides": [{"params": {"cost": 1}}]}, "no parameter “cost”"),
        ({"sides": [{"params": {"C": -1}}]}, "C cannot be"),
        ({"view": {"placement": "under"}}, "placement"),
        ({"stop": "never"}, "stop"),
        ({"add": [{"at": ["a"]}]}, "at"),
    ],
)
def test_a_damaged_beat_is_named(beat, cause, tmp_path):
    path = changed(BUILDS, tmp_path, lambda d: d["scenes"][1].update(beats=[{}, beat]))
    with pytest.raises(InputError, match=f"Scene 2.*Beat 2.*{cause}"):
        load_lesson(path)


def test_odd_values_in_beats_give_moments_or_a_clear_error(tmp_path):
    dice, opened = random.Random(0), 0

    def damage(document):
        container, key = dice.choice(list(slots_in([s["beats"] for s in document["scenes"]])))
        container[key] = dice.choice(ODD_VALUES)

    for _ in range(300):
        slides = ()
        with suppress(InputError):
            slides = load_lesson(changed(BUILDS, tmp_path, damage)).slides
        for slide in slides:
            for moment, beat in zip(moments(slide), slide.beats, strict=False):
                for partway in sweep(moment.scene, beat, 1):
                    partway.applied(moment.scene)
        opened += bool(slides)
    assert 30 < opened < 270


def test_markup_gives_emphasis_lists_and_formulas():
    assert paragraphs("- a *b* **$c^*$**\n2. 很**松弛**的") == [
        Paragraph(
            (Span("a "), Span("b", is_italic=True), Span(" "), Span("c^*", True, is_bold=True)), "•"
        ),
        Paragraph((Span("很"), Span("松弛", is_bold=True), Span("的")), "2."),
    ]
    for plain in ("2 * 3 * 4", "w* is best", "<b>[a](b)</b>", "-1 and 1.5", "**"):
        assert "".join(span.text for span in paragraphs(plain)[0].spans) == plain


def test_any_text_of_version_1_reads_as_it_did(tmp_path):
    dice = random.Random(0)
    for _ in range(2000):
        plain = "".join(dice.choices(["*", "**", "\\", "- ", "1. ", "a", " ", "\n"], k=8))
        read = paragraphs(escaped(plain))
        assert "\n".join("".join(span.text for span in line.spans) for line in read) == plain
        assert not any(p.marker or any(s.is_bold or s.is_italic for s in p.spans) for p in read)
    path = changed(LESSON, tmp_path, lambda d: d["scenes"][0].update(text="- *w* and $w^*$"))
    assert str(load_lesson(path).slides[0].text) == r"\- \*w\* and $w^*$"


@pytest.mark.parametrize(("written", "shown"), [("zh", "en"), ("en", "zh")])
def test_an_added_flower_keeps_its_species_in_another_language(written, shown):
    try:
        set_language(written)
        before = made("svm", "iris")
        beat = stored(beat_between(before, editing.added(before, np.array([[7.0, 3.0]]), 1)))
        set_language(shown)
        data = beat.applied(made("svm", "iris")).data
    finally:
        set_language("en")
    assert data.classes != before.data.classes
    assert (data.X[-1].tolist(), data.y[-1]) == ([7, 3], 1)
