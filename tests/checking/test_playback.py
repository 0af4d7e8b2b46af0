"""A student's rows play as a run, on which every card and panel can be drawn."""

import numpy as np
import pytest

import lmgui
from lmgui.checking.exercises import EXERCISES
from lmgui.checking.work import Help, Work
from lmgui.core.frame import frame_at
from lmgui.core.panel import Look
from lmgui.core.run import Run
from lmgui.documents.scene import Scene, Side, as_points
from lmgui.documents.work_scenes import exercise_scene, with_work
from lmgui.views.card import card_of
from lmgui.views.panel_choice import draw_panel, panels_for
from tests.checking import students

X, T = students.classes()
Z = students.design((X - X.mean(axis=0)) / X.std(axis=0))
VISITS = students.perceptron_visits(X, T, range(14))


def descent(method):
    def step(w, k):
        return w - 0.01 * students.gradient(method, Z, T, w)

    return students.repeated(step, [0, 0, 0], 5)


TRACES = [
    ("logistic-gd", descent("logistic-gd")),
    ("svm-hinge", descent("svm-hinge")),
    (
        "logistic-newton",
        students.repeated(lambda w, k: w - students.newton_step(Z, T, w), [0] * 3, 4),
    ),
    ("perceptron", np.array([w for w, _, _ in VISITS])),
    ("perceptron", np.array([α for _, α, _ in VISITS])),
    ("svm", students.smo(X, T, 1, 20)),
    ("svm", students.smo(X, T, 1, 20, clip=lambda α, L, H: α)[:, :-1]),
]


def played(method, rows, **settings):
    text = "\n".join(",".join(map(str, row)) for row in rows)
    scene = Scene(as_points(students.data(X, T).with_classes()), (Side(method, settings),))
    scene = with_work(scene, Work(text, is_typed=False, help=Help.WORKING))
    return scene, *(Run(scene.problem(side)).finish() for side in (0, 1))


@pytest.mark.parametrize(("method", "rows"), TRACES)
def test_every_row_has_a_card_and_every_panel_draws(method, rows):
    rows = rows.copy()
    rows[-1, 1] += 0.3
    scene, yours, reference = played(method, rows, **{"lam": 0} if method == "svm-hinge" else {})
    assert yours.last == len(rows) - 1
    cards = [card_of(frame_at(yours, index)) for index in range(len(rows))]
    assert "does not follow" in cards[-1].sentence
    assert cards[1].working
    for frame in (frame_at(yours), frame_at(reference)):
        assert card_of(frame).sentence
        for panel in panels_for(frame):
            draw_panel(panel, frame, scene.view, Look(400, 300))


def test_standardised_weights_are_drawn_on_the_inputs_as_given():
    _, yours, reference = played(*TRACES[0])
    for run in (yours, reference):
        scores = run.result.model.scores(run.problem.to_solver(X))
        assert scores == pytest.approx(Z @ TRACES[0][1][-1])


def test_the_reference_takes_the_students_own_pairs():
    _, _, reference = played(*TRACES[5])
    assert reference.result.model.alpha == pytest.approx(TRACES[5][1][-1, :-1])


@pytest.mark.parametrize("method", EXERCISES)
def test_an_exercise_is_the_same_for_a_seed_and_has_whole_numbers(method):
    first, again, other = (exercise_scene(method, seed).data.X for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()
    assert not (first % 1).any()


def test_an_exercise_on_smo_ends_with_a_boundary():
    for seed in (6538, *range(12)):
        scene = exercise_scene("svm", seed)
        assert np.abs(lmgui.fit("svm", scene.data).model.w).max() > 0.01
