import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from lmgui.core.dataset import Dataset
from lmgui.methods.logistic import solver as logistic
from lmgui.models.logistic import CHANCES, CONTOURS
from tests.linear_cases import blobs, train, weights

BOTH = ["logistic-newton", "logistic-gd"]


def probabilities(run):
    model = run.result.model
    return model.probabilities(model.scores(run.problem.data.X))


def test_newton_matches_statsmodels():
    data = blobs()
    oracle = sm.Logit(data.y, sm.add_constant(data.X)).fit(disp=False)
    run = train("logistic-newton", data)
    assert_allclose(weights(run), oracle.params, atol=1e-6)
    assert run.result.measures["objective"] == pytest.approx(-oracle.llf)


def test_a_newton_step_is_weighted_least_squares_on_the_working_response():
    data, start = blobs(), np.array([0.2, -0.5, -0.1])
    phi = sm.add_constant(data.X)
    y = expit(phi @ start)
    R = y * (1 - y)
    z = phi @ start - (y - data.y) / R
    weigh, aim, solve = train("logistic-newton", data, start=start).history.get(1)
    assert_allclose(solve.model.weights, sm.WLS(z, phi, R).fit().params)
    assert weigh.narration.values["weight"] == pytest.approx(R.max())
    assert aim.narration.values["z"] == pytest.approx(z[R.argmax()])


@pytest.mark.parametrize("method", BOTH)
@pytest.mark.parametrize("classes", [2, 4])
def test_penalised_probabilities_match_scikit_learn(method, classes):
    data = blobs(classes)
    run = train(method, data, lam=2, penalize_bias=False, tol=1e-9)
    oracle = LogisticRegression(C=0.5, solver="newton-cg", tol=1e-10).fit(data.X, data.y)
    assert run.outcome.ending == "converged"
    assert_allclose(probabilities(run), oracle.predict_proba(data.X), atol=1e-6)


def test_both_solvers_find_the_same_softmax_weights_from_any_start():
    settings = {"lam": 1, "start": np.arange(9) / 4, "tol": 1e-9}
    newton, descent = (train(method, blobs(3), **settings) for method in BOTH)
    assert_allclose(weights(newton), weights(descent), atol=1e-6)


@pytest.mark.parametrize("size", [5, 50, 5000])
def test_from_a_bad_start_steps_are_halved_in_view_and_the_objective_never_rises(size):
    run = train("logistic-newton", blobs(), start=[size] * 3)
    halved = next(e for e in run.problem.method.events if e.id == "halved").iterations(run.trace)
    *_, refused, taken = run.history.get(halved[0])
    assert (
        refused.narration.values["value"]
        > refused.narration.values["before"]
        > taken.measures["objective"]
    )
    assert np.diff(run.trace["objective"]).max() < 1e-9
    assert_allclose(weights(run), weights(train("logistic-newton", blobs())), atol=1e-6)


@pytest.mark.parametrize("seed", range(40))
def test_a_step_that_is_taken_on_trust_never_raises_the_objective(seed):
    random = np.random.default_rng(seed)
    X = random.standard_t(1 + seed % 3, (200, 2))  # a few far points change their log odds most
    data = Dataset(X, np.where(X[:, 0] + random.normal(size=200) > 0, "A", "B"))
    run = train("logistic-newton", data, start=random.normal(size=3), lam=seed % 2)
    assert np.diff(run.trace["objective"]).max() < 1e-9


@pytest.mark.parametrize("method", BOTH)
@pytest.mark.parametrize(
    "data",
    [
        blobs(spread=0.2),
        Dataset([-2, -1, 0, 0, 1, 2], [0, 0, 0, 1, 1, 1]),
        Dataset([0, 1, 2, 3, 8, 9], [0, 1, 0, 1, 2, 2]),
    ],
    ids=["apart", "touching", "one class of three apart"],
)
def test_separated_classes_are_unbounded_until_a_penalty_is_added(method, data):
    for limit in (0, 3, 100):
        outcome = train(method, data, max_steps=limit).outcome
        assert outcome.ending == "unbounded"
    assert train("logistic-newton", data, **outcome.remedy.settings).outcome.ending == "converged"


def test_the_slightest_overlap_has_a_finite_optimum():
    data = Dataset([-2, -1, 1e-5, 0, 1, 2], [0, 0, 0, 1, 1, 1])
    assert train("logistic-newton", data).outcome.ending == "converged"


@pytest.mark.parametrize("method", BOTH)
@pytest.mark.parametrize("classes", [2, 3])
def test_ordinary_data_needs_no_linear_programme(method, classes, monkeypatch):
    monkeypatch.delattr(logistic, "is_quasi_separable")
    assert train(method, blobs(classes)).outcome.ending == "converged"


def test_with_no_tolerance_newton_stops_at_rounding():
    run = train("logistic-newton", blobs(), tol=0)
    assert run.outcome.ending == "converged"
    assert run.last < 15


@pytest.mark.parametrize("classes", [2, 3])
def test_probability_contours_enclose_the_places_that_sure(classes):
    model = train("logistic-newton", blobs(classes)).result.model
    scores = model.scores(np.random.default_rng(0).normal(size=(300, 2)))
    inside = sum(c.values > c.at for c in model.levels(scores) if c.layer is CONTOURS)
    assert_allclose(inside, sum(model.probabilities(scores).max(axis=1) > p for p in CHANCES))
