"""A cause is named on any data, beside any reading, and only when it gives the numbers."""

import re

import numpy as np
import pytest

import lmgui
from tests.checking.students import (
    classes,
    data,
    design,
    gradient,
    line,
    newton_step,
    perceptron_visits,
    repeated,
    sigmoid,
    smo,
)
from tests.checking.test_right_work import SEEDS, pick, scaled, turned


def one_at_a_time(Φ, t, w, η):
    for j in range(len(w)):
        w[j] -= η * gradient("regression-gd", Φ, t, w)[j]
    return w


FAULTS = [
    ("regression-gd", "sign", lambda Φ, t, w, η: w + η * (Φ @ w - t) @ Φ),
    ("regression-gd", "sequential", one_at_a_time),
    (
        "regression-gd",
        "bias-frozen",
        lambda Φ, t, w, η: w - η * np.append(0, (Φ @ w - t) @ Φ[:, 1:]),
    ),
    ("logistic-gd", "no-sigmoid", lambda Φ, t, w, η: w - η * (Φ @ w - t) @ Φ),
    ("logistic-gd", "targets", lambda Φ, t, w, η: w - η * (sigmoid(Φ @ w) - 2 * t + 1) @ Φ),
    ("logistic-gd", "sigmoid", lambda Φ, t, w, η: w - η * (sigmoid(-Φ @ w) - t) @ Φ),
    (
        "logistic-newton",
        "hessian",
        lambda Φ, t, w, η: w - np.linalg.solve(Φ.T @ Φ, (sigmoid(Φ @ w) - t) @ Φ),
    ),
    ("logistic-newton", "scale", lambda Φ, t, w, η: w - newton_step(Φ, t, w) / len(t)),
]


@pytest.mark.parametrize("seed", SEEDS[::5])
@pytest.mark.parametrize(("method", "cause", "step"), FAULTS)
def test_a_fault_in_every_step(method, cause, step, seed):
    random = np.random.default_rng(seed)
    make = line if method == "regression-gd" else classes
    X, t = make(seed, random.integers(10, 40), random.integers(1, 4))
    Φ = design(X if cause == "sequential" else scaled(random, X))
    start = random.normal(0, 0.3, Φ.shape[1]).round(1)
    rows = repeated(lambda w, k: step(Φ, t, w, 0.1 / len(t)), start, random.integers(6, 30))
    params = pick(random, {}, {"eta": 0.1}) if method.endswith("gd") else {}
    rows = turned(random, pick(random, rows, rows.round(6)))
    result = lmgui.check(method, data(X, t), rows, **params)
    assert (result.cause, result.first_difference) == (cause, 1), result.message


@pytest.mark.parametrize("seed", SEEDS[::2])
@pytest.mark.parametrize("method", ["regression-gd", "logistic-gd", "svm-hinge"])
def test_one_slip_is_reported_once(method, seed):
    random = np.random.default_rng(seed)
    X, t = (line if method == "regression-gd" else classes)(seed, 15, random.integers(1, 4))
    Φ, row, is_stochastic = design(scaled(random, X)), random.integers(1, 10), seed % 3 == 0

    def step(w, k):
        n = [k % 15] if is_stochastic else slice(None)
        w = w - 0.05 * gradient(method, Φ[n], t[n], w) / len(t[n])
        return w + (k + 1 == row) * 0.1 * np.eye(len(w))[-1]

    rows = repeated(step, np.zeros(Φ.shape[1]), 12)
    result = lmgui.check(
        method, data(X, t), turned(random, pick(random, rows, rows.round(4))), lam=0
    )
    assert (result.cause, result.first_difference) == ("slip", row), result.message


@pytest.mark.parametrize("seed", SEEDS[::3])
@pytest.mark.parametrize(
    ("cause", "faults"),
    [
        ("no-clip", {"clip": lambda α, L, H: α}),
        ("constraint", {"partner": lambda s, d: -d}),
        ("bias-frozen", {"bias": lambda old, new: old}),
    ],
)
def test_a_fault_in_smo(cause, faults, seed):
    X, t = classes(seed, 12)
    C = 5 if cause == "bias-frozen" else 0.5  # while every α is at a bound, b may stay
    rows = smo(X, t, C, 60, seed, **faults)
    result = lmgui.check("svm", data(X, t), rows.round(5) if seed % 2 else rows, C=C)
    assert result.cause == cause, result.message


@pytest.mark.parametrize("seed", SEEDS[::5])
@pytest.mark.parametrize(
    ("cause", "change"),
    [
        ("not-a-mistake", lambda φ, t, a: (2 * t - 1) * φ),
        ("sign", lambda φ, t, a: ((2 * t - 1) * a <= 0) * (1 - 2 * t) * φ),
        ("bias-frozen", lambda φ, t, a: ((2 * t - 1) * a <= 0) * (2 * t - 1) * np.append(0, φ[1:])),
        ("bias-step", lambda φ, t, a: ((2 * t - 1) * a <= 0) * np.append(1, (2 * t - 1) * φ[1:])),
        ("targets", lambda φ, t, a: (t * a <= 0) * t * φ),
        ("targets", lambda φ, t, a: (2 * t - 1 - (a > 0)) * φ),
    ],
)
def test_a_fault_in_the_perceptron(cause, change, seed):
    X, t = classes(seed, 10)
    Φ = design(X)
    rows = repeated(lambda w, k: w + change(Φ[k % 10], t[k % 10], Φ[k % 10] @ w), [0, 0, 0], 80)
    result = lmgui.check("perceptron", data(X, t), rows)
    assert result.cause == cause, result.message


def test_a_fault_is_named_in_a_trace_of_every_tenth_step():
    X, t = line()
    rows = repeated(lambda w, k: one_at_a_time(design(X), t, w, 0.02 / 12), [0, 0, 0], 100)
    result = lmgui.check("regression-gd", data(X, t), rows[::10], eta=0.02)
    assert (result.cause, result.readings) == ("sequential", ["skips"])


def test_a_miscopied_row_that_was_not_carried_is_one_slip():
    X, t = classes(3, apart=True)
    rows = np.array([w for w, _, changed in perceptron_visits(X, t, np.arange(99) % 14) if changed])
    rows[2, 1] += 0.3
    result = lmgui.check("perceptron", data(X, t), rows)
    assert (result.cause, result.first_difference) == ("slip", 2)


@pytest.mark.parametrize("method", ["regression-gd", "logistic-newton", "perceptron"])
def test_numbers_from_nowhere_are_unknown(method):
    rows = np.random.default_rng(0).normal(size=(6, 3)).round(2)
    result = lmgui.check(method, data(*classes(count=200)), rows)
    assert (result.cause, result.first_difference, result.eta) == ("unknown", 1, None)


def test_hinge_steps_that_are_all_alike_and_wrong_are_unknown():
    X, t = classes(0, 15)
    Φ = design(X)
    rows = repeated(lambda w, k: w - gradient("svm-hinge", Φ, t, w) * [1, 1, 2] / 150, [0] * 3, 5)
    assert lmgui.check("svm-hinge", data(X, t), rows, lam=0).cause == "unknown"


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_a_trace_is_judged_up_to_a_number_that_is_not_finite(value):
    X, t = line()
    rows = repeated(lambda w, k: w - 0.01 * gradient("regression-gd", design(X), t, w), [0] * 3, 9)
    rows[6:] = value
    result = lmgui.check("regression-gd", data(X, t), rows)
    assert (result.cause, result.first_difference, result.eta) == ("not-finite", 6, 0.12)


def test_a_small_slip_is_shown_with_digits_enough_to_see_it():
    X, t = line()
    rows = repeated(lambda w, k: w - 0.01 * gradient("regression-gd", design(X), t, w), [0] * 3, 9)
    rows[-1, 1] += 4e-6
    message = lmgui.check("regression-gd", data(X, t), rows).message
    yours, right = re.search(r"is ([\d.]+), not ([\d.]+\d)", message).groups()
    assert float(yours) - float(right) == pytest.approx(4e-6, abs=1.1e-6)


def test_the_right_row_is_that_of_the_point_that_the_cause_needs():
    samples = data([[-1, -2], [1, 2], [1, -1], [-1, 2]], [1, 0, 0, 1])
    result = lmgui.check("perceptron", samples, [[0, 0, 0], [1, -1, -2], [2, -2, -1]], eta=1)
    assert result.cause == "bias-step"
    assert "w₀ is 2, not 0" in result.message


def test_a_perceptron_that_never_leaves_zero_is_told_of_the_boundary():
    assert "≤ 0, not < 0" in lmgui.check("perceptron", data(*classes()), np.zeros((20, 3))).message


def test_a_gradient_that_is_overwritten_in_its_loop_follows_one_point():
    random = np.random.default_rng(0)
    X = random.normal(size=(30, 2))
    t, φ, rows = X @ [1, 2] + random.normal(size=30), np.append(1, X[-1]), [np.zeros(3)]
    for _ in range(12):
        rows.append(rows[-1] - 0.1 * (φ @ rows[-1] - t[-1]) * φ)
    checked = lmgui.check("regression-gd", lmgui.Dataset(X, t), rows, eta=0.1)
    assert (checked.cause, checked.first_difference) == ("one-point", 1)
