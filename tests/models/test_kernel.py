import tracemalloc

import numpy as np
import pytest
from sklearn.metrics.pairwise import linear_kernel, polynomial_kernel, rbf_kernel

from lmgui.core.dataset import Dataset
from lmgui.core.marks import Line
from lmgui.core.problem import Problem
from lmgui.core.run import Run
from lmgui.methods.svm.method import SVM
from lmgui.models.kernel import KernelModel, Training
from lmgui.numerics.kernels import GaussianKernel, Kernel, LinearKernel, PolynomialKernel

KERNELS = [
    (LinearKernel(), linear_kernel),
    (PolynomialKernel(4), lambda A, B: polynomial_kernel(A, B, 4, gamma=1, coef0=1)),
    (GaussianKernel(2), lambda A, B: rbf_kernel(A, B, gamma=1 / 8)),
]


@pytest.mark.parametrize("inputs", [1, 2, 20])
@pytest.mark.parametrize(("kernel", "oracle"), KERNELS)
def test_kernels_match_their_formulas(kernel, oracle, inputs):
    A, B = np.split(np.random.default_rng(0).normal(size=(12, inputs)), [5])
    assert kernel(A, B) == pytest.approx(oracle(A, B))
    assert kernel.diagonal(A) == pytest.approx(oracle(A, A).diagonal())


@pytest.mark.parametrize(("kernel", "oracle"), KERNELS)
def test_the_quick_way_over_a_grid_gives_the_same_sums(kernel, oracle):
    rng = np.random.default_rng(0)
    centres, weights = rng.normal(size=(3000, 2)), rng.normal(size=3000)
    xs, ys = np.linspace(-2, 3, 30), np.linspace(-1, 1, 20)
    expected = weights @ oracle(centres, [(x, y) for y in ys for x in xs])
    assert kernel.grid_sums(centres, weights, xs, ys) == pytest.approx(expected)


@pytest.mark.parametrize(("kernel", "oracle"), KERNELS)
@pytest.mark.parametrize("inputs", [3, 20])
def test_the_quick_way_over_a_plane_gives_the_same_sums(kernel, oracle, inputs):
    rng = np.random.default_rng(0)
    centres, weights = rng.normal(size=(300, inputs)) / 3, rng.normal(size=300)
    origin, steps = centres[0], np.linalg.qr(rng.normal(size=(inputs, 2)))[0].T * [[2], [0.1]]
    xs, ys = np.linspace(-1, 1, 60), np.linspace(-9, 5, 20)
    expected = weights @ oracle(centres, [origin + [x, y] @ steps for y in ys for x in xs])
    assert kernel.plane_sums(centres, weights, origin, steps, xs, ys) == pytest.approx(expected)


def test_scoring_never_holds_the_whole_kernel_matrix():
    X = np.random.default_rng(0).normal(size=(3000, 2))
    tracemalloc.start()
    GaussianKernel(1).sums(X, np.ones(len(X)), X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(X) ** 2 / 10


@pytest.fixture(scope="module")
def trained():
    y = np.arange(40) % 2
    data = Dataset(np.random.default_rng(0).normal(size=(40, 2)) + 2 * y[:, None], y)
    run = Run(Problem(SVM, data, {"tol": 1e-9})).finish()
    return run.problem.data, run.result.model


def marks_in(layer, data, model):
    return [mark for mark in model.marks(data, (-5, 7, -5, 7)) if mark.layer.id == layer]


def test_thin_rings_are_on_a_margin_and_thick_ones_inside(trained):
    data, model = trained
    (thin,), (thick,) = (marks_in(layer, *trained) for layer in ("free-support", "bound-support"))
    assert thin.ring < thick.ring
    assert sorted([*thin.samples, *thick.samples]) == list(model.support)
    assert model.scores(thin.xy) == pytest.approx(data.signs[thin.samples])
    assert (data.signs[thick.samples] * model.scores(thick.xy) < 1).all()


def test_slack_runs_to_the_margin_and_the_ruler_spans_the_band(trained):
    _, model = trained
    (slack,) = marks_in("slack", *trained)
    assert np.abs(model.scores(slack.xy[1::3])) == pytest.approx(1)
    (ruler,) = (mark for mark in marks_in("band", *trained) if isinstance(mark, Line))
    assert model.scores(ruler.xy) == pytest.approx([-1, 1])
    width = np.linalg.norm(ruler.xy[1] - ruler.xy[0])
    assert width == pytest.approx(2 / np.linalg.norm(model.report()["w"]))


def test_the_geometric_margin_is_the_distance_to_the_boundary(trained):
    data, model = trained
    w, b = model.hyperplane()
    facts = {str(name): value for name, value in model.facts(data, 3)}
    distance = data.signs[3] * (data.X[3] @ w + b) / np.linalg.norm(w)
    assert facts["geometric margin"] == pytest.approx(distance)
    assert str(facts["KKT"]).startswith("holds")


@pytest.mark.parametrize("sigma", [0.05, 0.5, 1.3, 40])
def test_a_grid_of_many_bumps_is_their_plain_sum_to_rounding(sigma):
    random = np.random.default_rng(0)
    centres, weights = random.normal(size=(500, 2)) * 3, random.normal(size=500)
    xs, ys = np.linspace(-4, 4.5, 128), np.linspace(-3, 2, 120)
    kernel = GaussianKernel(sigma)
    plain = Kernel.grid_sums(kernel, centres, weights, xs, ys)
    assert kernel.grid_sums(centres, weights, xs, ys) == pytest.approx(plain, abs=1e-11)


def test_it_scores_images_as_the_vectors_that_it_was_trained_on():
    images = np.random.default_rng(0).normal(size=(4, 2, 3))
    points, y = images.reshape(4, 6), np.array([1.0, -1, 1, -1])
    training = Training(LinearKernel(), points, np.zeros(6), y, 1.0, 1e-3)
    own = points @ (y @ points)
    assert KernelModel(training, np.ones(4), 0.0, own).scores(images) == pytest.approx(own)
