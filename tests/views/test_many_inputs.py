"""Slices, projections and regression in 3D, against the full model."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lmgui.core.dataset import Dataset
from lmgui.core.frame import frame_at
from lmgui.core.marks import Captions
from lmgui.core.panel import Look
from lmgui.panels.judging.resampling import refit
from lmgui.views.canvas.section import of_weights
from lmgui.views.panel_choice import central_panel, draw_panel, options_of, panels_for
from lmgui.views.view import View
from tests.linear_cases import train
from tests.views.test_canvas_geometry import places

RANDOM = np.random.default_rng(0)
Y = np.arange(60) % 3
X = (RANDOM.normal(size=(60, 4)) + 1.5 * np.eye(3, 4)[Y]) * [1, 2, 3, 4] + [5, -5, 0, 9]
TWO, THREE = Dataset(X, Y % 2), Dataset(X, Y)
PRICES = Dataset(X[:, :2], 1e5 * (X[:, 0] + RANDOM.normal(size=60)))


def drawn(frame, chosen=None, **options):
    view = View(options={"slice": options}, chosen=chosen)
    return draw_panel(central_panel(frame), frame, view, Look(690, 575))


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("chosen", [None, 7])
@pytest.mark.parametrize("kernel", ["linear", "gaussian"])
def test_a_slice_holds_the_others_and_marks_the_full_models_mistakes(kernel, chosen, standardize):
    frame = frame_at(train("svm", TWO, kernel=kernel, standardize=standardize))
    figure = drawn(frame, chosen, x="2", y="1", others="point" if chosen else "means")
    boundary = places(figure.plots[0], "boundary")
    inputs = np.tile(X[chosen] if chosen else X.mean(axis=0), (len(boundary), 1))
    inputs[:, [1, 0]] = boundary
    assert_allclose(frame.model.scores(frame.problem.to_solver(inputs)), 0, atol=0.01)
    wrong = frame.model.predict(frame.data.X) != TWO.y
    assert wrong.any()
    assert_allclose(places(figure.plots[0], "mistakes"), X[wrong][:, [1, 0]])
    assert "slice" in str(figure.caption)
    assert ("point 8" if chosen else "means") in str(figure.caption)


@pytest.mark.parametrize(
    ("method", "data"), [("svm", TWO), ("generative", TWO), ("logistic-newton", THREE)]
)
def test_the_projection_keeps_every_point_on_its_side_of_the_boundary(method, data):
    frame = frame_at(train(method, data))
    section = of_weights(frame)
    assert_allclose(section.steps @ section.steps.T, np.eye(2), atol=1e-9)
    assert (frame.model.predict(section.inputs(section.xy)) == frame.model.predict(X)).all()
    assert "projection" in str(drawn(frame).caption)


def test_across_w_is_the_widest_direction_and_holds_still_during_training():
    run = train("logistic-gd", TWO, max_steps=50)
    w = run.result.model.hyperplane()[0]
    rest = X - np.outer(X @ w, w) / (w @ w)
    xy = of_weights(frame_at(run, 1)).xy
    assert_allclose(xy[:, 0], (X - X.mean(axis=0)) @ w / np.linalg.norm(w))
    assert xy[:, 1].var(ddof=1) == pytest.approx(np.linalg.eigvalsh(np.cov(rest.T))[-1])


def test_a_model_with_no_w_opens_on_two_inputs_and_follows_the_range_in_view():
    frame = frame_at(train("svm", TWO, kernel="gaussian"))
    (plot,) = central_panel(frame).draw(frame, Look(boxes={0: (100, 102, 50, 52)})).plots
    assert (plot.x.label, plot.y.label) == ("x₁", "x₂")
    left, right, *_ = plot.marks[0].box
    assert 98 < left < 100 < 102 < right < 104


def test_regression_on_two_inputs_joins_each_point_to_the_surface():
    frame = frame_at(train("regression", PRICES))
    (plot,) = drawn(frame, turn=0, tilt=0).plots  # from the side, heights are true to scale
    tops, feet = places(plot, "residuals").reshape(-1, 2, 2).swapaxes(0, 1)
    order = np.argsort(tops[:, 0])[np.argsort(np.argsort(X[:, 0]))]
    gain, offset = np.polyfit(tops[order, 1], PRICES.y, 1)
    terms = np.column_stack([np.ones(60), PRICES.X])
    assert_allclose(gain * tops[order, 1] + offset, PRICES.y)
    assert_allclose(gain * feet[order, 1] + offset, terms @ np.linalg.lstsq(terms, PRICES.y)[0])
    assert_allclose(np.ptp(places(plot, "curve")[:, 0]), 2)
    words = [str(text) for m in plot.marks if isinstance(m, Captions) for text in m.texts]
    assert "500,000" in words
    assert plot.drag(20, 10) == {"turn": -10, "tilt": 5}


@pytest.mark.parametrize("method", ["regression", "least-squares", "svm", "generative"])
@pytest.mark.parametrize(
    "inputs", [np.ones((6, 3)), X[:6, :1] * [1, 2, 3], X[:6] * 1e100, X[:2], X[:6] * [0, 0, 1, 1]]
)
def test_awkward_inputs_have_a_finite_picture(method, inputs):
    frame = frame_at(train(method, Dataset(inputs, np.arange(len(inputs)) % 2)))
    for options in ({}, {"x": "2", "y": "2", "others": "point"}):
        (plot,) = drawn(frame, **options).plots
        points = [m.xy for m in plot.marks if getattr(m, "samples", None) is not None]
        assert np.isfinite(np.vstack(points)).all()
        assert 0 < np.ptp(plot.y.span) < np.inf


def test_the_scores_are_still_on_offer():
    assert "scores" in [panel.id for panel in panels_for(frame_at(train("svm", TWO)))]


@pytest.mark.parametrize(("both", "other"), [("1", "2"), ("3", "1")])
def test_the_controls_name_the_plane_that_is_drawn_if_one_input_is_chosen_twice(both, other):
    frame = frame_at(train("svm", TWO))
    view = View(options={"slice": {"x": both, "y": both}})
    assert options_of(central_panel(frame), view).y == other
    assert drawn(frame, x=both, y=both).plots[0].y.label == TWO.input_names[int(other) - 1]


@pytest.mark.parametrize(("index", "is_marked"), [(2, True), (None, False)])
def test_the_steps_marks_make_way_for_the_answer_as_on_the_canvas(index, is_marked):
    (plot,) = drawn(frame_at(train("svm", TWO), index)).plots
    layers = {mark.layer.id for mark in plot.marks if mark.layer}
    assert ("focus" in layers) == ("ghost" in layers) == is_marked


def test_held_out_points_and_resampled_fits_lie_on_the_slice_in_the_persons_units():
    whole = TWO.with_classes()
    data = whole.rows(np.arange(40)).replace(held_out=whole.rows(np.arange(40, 60)))
    frame = frame_at(train("logistic-newton", data, standardize=True, lam=1))
    *_, (_, found) = refit(frame.problem, None)
    view = View(options={"slice": {"x": "2", "y": "1"}})
    (plot,) = draw_panel(central_panel(frame), frame, view, Look(690, 575, resampled=found)).plots
    assert_allclose(np.sort(places(plot, "held-out"), axis=0), np.sort(X[40:, [1, 0]], axis=0))
    lines = [mark.xy for mark in plot.marks if mark.layer and mark.layer.id == "resampled"]
    assert sum(map(len, lines))
    for fit, line in zip(found.fits, lines, strict=True):
        inputs = np.tile(data.X.mean(axis=0), (len(line), 1))
        inputs[:, [1, 0]] = line
        assert_allclose(fit.model.scores(fit.problem.to_solver(inputs)), 0, atol=1e-6)


def test_held_out_points_are_in_view_and_their_mistakes_are_marked():
    whole, far = TWO.with_classes(), np.argsort(X[:, 1])
    unseen = whole.rows(far[40:])
    frame = frame_at(train("svm", whole.rows(far[:40]).replace(held_out=unseen)))
    (plot,) = drawn(frame, x="1", y="2").plots
    assert plot.y.span[1] > X[:, 1].max()
    wrong = np.vstack([d.X[frame.model.predict(d.X) != d.y, :2] for d in (frame.data, unseen)])
    assert_allclose(np.sort(places(plot, "mistakes"), axis=0), np.sort(wrong, axis=0))
