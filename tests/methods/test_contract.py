"""What the rest of the app may assume of every method."""

import copy
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from lmgui.core.dataset import Dataset
from lmgui.core.figure import Sheet
from lmgui.core.frame import frame_at
from lmgui.core.panel import Look
from lmgui.core.params import parameters
from lmgui.core.run import Iterations, Run
from lmgui.documents.catalogue import IMAGE_SOURCES, POINT_SOURCES
from lmgui.documents.report import run_report
from lmgui.documents.scene import Scene, Side, as_points
from lmgui.methods import METHODS
from lmgui.models.voting import VotingModel
from lmgui.qt.paint.formulas import typeset
from lmgui.views.canvas.geometry import fits_canvas
from lmgui.views.canvas.picture import CanvasLook, draw_canvas
from lmgui.views.card import card_of
from lmgui.views.panel_choice import draw_panel, panels_for
from tests.displayed import contents, evaluate, words
from tests.linear_cases import blobs, wave

NOT_A_NUMBER = re.compile(r"\bnan\b|(?<!\w)–(?!\w)")  # the dash is how a sentence shows one


def images(count=16):
    y = np.arange(count) % 2
    noise = np.random.default_rng(0).normal(size=(count, 4, 3))
    return Dataset(noise + np.outer([1, 0, -1, 1], [1, 1, 0]) * (y - 0.5)[:, None, None], y)


POINTS = blobs(count=24)
DATA = {
    "points": POINTS,
    "apart": blobs(count=24, spread=0.2),
    "three": blobs(classes=3, count=24),
    "line": Dataset(POINTS.X[:, 0], POINTS.y),
    "solid": Dataset(np.column_stack([POINTS.X, POINTS.X[::-1, 0]]), POINTS.y),
    "wave": wave(12),
    "images": images(),
}
# A method is tried with each of these settings that it takes.
VARIANTS = [
    {},
    {"standardize": True},
    {"basis": "polynomial", "degree": 2},
    {"basis": "gaussian", "centres": 2},
    {"basis": "sigmoid", "centres": 2},
    {"lam": 0.3},
    {"batch": 1},
    {"batch": 5},
    {"form": "dual"},
    {"order": "random"},
    {"kernel": "polynomial"},
    {"kernel": "gaussian"},
    {"covariance": "separate"},
    {"covariance": "diagonal"},
    {"rank": 2},
]


def usual_data(method):
    return "wave" if method.regression else "points" if method.on_points else "images"


def cases(method):
    declared = parameters(method.params)
    yield from ((usual_data(method), v) for v in VARIANTS if v.keys() <= declared.keys())
    if method.on_points:
        yield "solid", {}
    if method.on_points and not method.regression:
        yield "line", {}
        yield "apart", {"margin": "hard"} if "margin" in declared else {}
    if method.on_points and method.on_images:
        yield "images", {}
    if method.many_classes:
        yield from (("three", {"multiclass": name}) for name in declared["multiclass"].choices)


def scene_of(method, data, settings, max_steps=12):
    limit = {"max_steps": max_steps} if "max_steps" in parameters(method.params) else {}
    is_target = method.regression and len(data)
    return Scene(
        as_points(data if is_target else data.with_classes()), (Side(method.id, limit | settings),)
    )


SCENES = {
    " ".join([method.id, data, *(f"{k}={v}" for k, v in settings.items())]): scene_of(
        method, DATA[data], settings
    )
    for method in METHODS
    for data, settings in cases(method)
}
every_case = pytest.mark.parametrize("case", SCENES)
every_method = pytest.mark.parametrize("method", METHODS, ids=lambda method: method.id)


@cache
def run_of(case):
    return Run(SCENES[case].problem()).finish()


def frames_of(run, indices=None):
    for index in range(run.last + 1) if indices is None else sorted(set(indices)):
        whole = frame_at(run, index)
        yield from (replace(whole, substep=k) for k in range(len(whole.steps)))


def state(iteration):
    end = iteration[-1]
    model, measures = end.model.report(), dict(end.measures)  # first, since they may be lazy
    said = [(step.sentence, list(step.focus), list(contents(step.marks))) for step in iteration]
    values = [list(contents(step.values)) for step in iteration if "_old" not in step.values]
    return said, values, model, measures


def views(scene, frame):
    shown = [draw_panel(panel, frame, scene.view, Look()) for panel in panels_for(frame)]
    assert [isinstance(each, Sheet) for each in shown] == [p.is_table for p in panels_for(frame)]
    if fits_canvas(scene.data):
        shown.append(draw_canvas(scene, 0, frame, CanvasLook(690, 575, cells=24)).plot)
    return [*shown, card_of(frame)]


def assert_shows_numbers(scene, frame):
    assert not [text for text in words(views(scene, frame)) if NOT_A_NUMBER.search(text)]


@every_case
def test_a_run_repeats_and_changes_neither_its_data_nor_its_earlier_steps(case):
    problem = SCENES[case].problem()
    X, y = problem.given.X.copy(), problem.given.y.copy()
    as_yielded = [copy.deepcopy(state(iteration)) for _, iteration in Iterations(problem)]
    as_kept = [state(iteration) for _, iteration in run_of(case).history.kept()]
    np.testing.assert_equal(as_kept, as_yielded)
    np.testing.assert_equal((problem.given.X, problem.given.y), (X, y))
    assert np.isfinite(run_of(case).trace["objective"]).all()


@every_case
def test_every_sentence_formats_and_every_rule_typesets(case):
    for frame in frames_of(run_of(case)):
        card = card_of(frame)
        assert 0 < len(card.sentence) <= 260
        assert not re.search("[{}]", str(card))
        assert not NOT_A_NUMBER.search(str(card))
        assert all(typeset(rule) for rule in card.rules)


def held_by_the_iterate(name, end):
    """The value that a symbol on the card has in the model which ends its iteration."""
    model, samples = end.model, None
    if isinstance(model, VotingModel):
        model, samples = model.members[-1], model.contests[len(model.members) - 1].rows
    if name in ("w", "(b, w)"):
        return model.vector
    if name.startswith("α"):
        n = int(name[1:].translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789"))) - 1
        return model.report()["alpha"][n if samples is None else list(samples).index(n)]
    if name == "σ₁":
        return np.linalg.norm(model.report()["W"], 2)
    return end.measures["objective"] if name in ("P", "J") and samples is None else None


def worked_lines(run):
    for frame in frames_of(run):
        for line in card_of(frame).working:
            if "…" not in line:
                yield frame, *line.split(" = ")


@every_case
def test_the_displayed_arithmetic_is_right_and_gives_the_next_iterate(case):
    for frame, name, expression, result in worked_lines(run_of(case)):
        (worked, slack), (shown, rounding) = evaluate(expression), evaluate(result)
        line = f"step {frame.index}: {name} = {expression} = {result}"
        assert np.shape(worked) == np.shape(shown), line
        assert np.all(abs(worked - shown) <= slack + rounding + 1e-12), line
        if (held := held_by_the_iterate(name, frame.steps[-1])) is not None:
            assert np.all(abs(held - shown) <= rounding + 1e-12), line


@every_method
def test_every_iterative_method_shows_its_arithmetic(method):
    run = run_of(f"{method.id} {usual_data(method)}")
    assert run.last <= 1 or list(worked_lines(run))


def test_the_reader_of_arithmetic_notices_a_wrong_fourth_digit_or_so():
    value, slack = evaluate("(1, −2) · (3, 4e−01) + (−1)² × max(√(4), 0)")
    assert value == pytest.approx(4.2)
    assert 0 < slack < 0.01


@every_case
def test_every_view_draws_at_the_start_each_sub_step_and_the_result(case):
    run = run_of(case)
    for frame in frames_of(run, (0, min(1, run.last), run.last)):
        assert_shows_numbers(SCENES[case], frame)


@every_case
def test_every_view_draws_in_a_preview(case):
    preview = Run(SCENES[case].problem(), record=False, warm=run_of(case).result.model).finish()
    assert_shows_numbers(SCENES[case], frame_at(preview))


@every_method
def test_going_back_and_forth_over_thinned_history_gives_the_same_frames(method):
    scene = scene_of(method, DATA[usual_data(method)], {}, max_steps=150)
    whole, thin = Run(scene.problem()).finish(), Run(scene.problem(), budget=1).finish()
    assert whole.last < 5 or len(thin.history.kept()) < len(whole.history.kept())
    for index in (whole.last, whole.last // 2, 0, whole.last // 2 + 1, whole.last // 2):
        kept, replayed = (frame_at(run, index) for run in (whole, thin))
        np.testing.assert_equal(state(replayed.steps), state(kept.steps))
        if kept.index:
            np.testing.assert_equal(replayed.previous.report(), kept.previous.report())


AWKWARD = {
    "single": lambda X, y: (X[:1], y[:1]),
    "a pair": lambda X, y: (X[:2], y[:2]),
    "duplicates": lambda X, y: (np.concatenate([X, X]), np.concatenate([y, y])),
    "contradictions": lambda X, y: (np.concatenate([X, X]), np.concatenate([y, 1 - y])),
    "collinear": lambda X, y: (X[..., :1] * np.arange(1, X.shape[-1] + 1), y),
    "constant": lambda X, y: (0 * X + 2, y),
    "zero": lambda X, y: (0 * X, y),
    "tiny": lambda X, y: (X * 1e-150, y),
    "large": lambda X, y: (X * 1e9, y),
    "huge": lambda X, y: (X * 1e200, y),
    "far off": lambda X, y: (X + 1e9, y),
}


@pytest.mark.parametrize("name", AWKWARD)
@every_method
def test_awkward_data_ends_in_an_outcome_that_can_be_shown(method, name):
    usual = DATA[usual_data(method)]
    scene = scene_of(method, Dataset(*AWKWARD[name](usual.X, usual.y)), {}, max_steps=5)
    run = Run(scene.problem()).finish()
    assert not NOT_A_NUMBER.search(run_report(run)["message"])
    if run.last >= 0:
        assert_shows_numbers(scene, frame_at(run))


@every_method
def test_no_samples_or_one_class_ask_for_data(method):
    usual = DATA[usual_data(method)]
    scene = scene_of(method, usual, {})
    kept = [scene.data.y < 0] if method.regression else [scene.data.y < 0, scene.data.y == 1]
    for rows in kept:
        run = Run(replace(scene, data=scene.data.rows(rows)).problem()).finish()
        assert (run.outcome.ending, run.last) == ("needs_data", -1)


@cache
def bundled(source):
    return source.make(source.params())


SUITED = [
    pytest.param(method, source, id=f"{method.id} {source.id}")
    for method in METHODS
    for source in POINT_SOURCES * method.on_points + IMAGE_SOURCES * method.on_images
    if method.regression != bool(bundled(source).classes)
    and (method.many_classes or len(bundled(source).classes) <= 2)
]
NEEDS_A_CURVE = ("rings", "xor", "spirals", "interval")


@pytest.mark.parametrize(("method", "source"), SUITED)
def test_the_defaults_give_a_sound_result_on_bundled_data(method, source):
    data = bundled(source)
    report = run_report(Run(Scene(as_points(data), (Side(method.id),)).problem(), False).finish())
    assert report["outcome"] not in ("diverged", "needs_data")
    if method.regression:
        assert report["outcome"] == "converged"
        assert report["train"]["rmse"] < data.y.std()
    elif source.id not in NEEDS_A_CURVE and report["outcome"] != "not_separable":
        assert report["train"]["accuracy"] >= 0.75
