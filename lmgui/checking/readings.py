"""Other ways to be right. Any of them may be combined."""

import numpy as np

from lmgui.checking.variant import (
    ALL,
    DESCENT,
    HINGE,
    LOGISTIC,
    NEWTON,
    PERCEPTRON,
    REGRESSION,
    SMO,
    WEIGHTS,
    Entry,
)
from lmgui.core.arrays import Array
from lmgui.core.scaling import Scaling
from lmgui.core.text import Text


def _standardised(X: Array) -> Array:
    return Scaling.of(X).apply(X)


def _by_sample_deviation(X: Array) -> Array:
    scaled: Array = _standardised(X) * np.sqrt(1 - 1 / len(X))
    return scaled


def _in_unit_range(X: Array) -> Array:
    scaled: Array = (X - X.min(axis=0)) / np.where(np.ptp(X, axis=0), np.ptp(X, axis=0), 1)
    return scaled


def _other_bias(λ: Array) -> Array:
    """Free if it was penalised, and penalised if it was free."""
    return np.append(0 if λ[0] else λ[-1], λ[1:])


BIAS_LAST = Entry(
    "bias-last",
    Text("the bias is in the last column"),
    WEIGHTS,
    [{"turned": True}],
    lambda s: s.table.may_turn and not s.table.has_alphas,
)
BIAS_FIRST = Entry(
    "bias-first",
    Text("b comes before the multipliers"),
    PERCEPTRON + SMO,
    [{"turned": True}],
    lambda s: s.table.may_turn and s.table.has_alphas,
)
STOCHASTIC = Entry(
    "stochastic", Text("each step takes one point, or one batch"), DESCENT, [{"stochastic": True}]
)
SKIPS = Entry(
    "skips",
    Text("several steps lie between rows"),
    ALL,
    [{"skips": True}, {"skips": True, "is_far": True}],
)
IDLE = Entry("idle", Text("a row is repeated when nothing changes"), ALL)
UNCONFIRMED = Entry("unconfirmed", Text("the steps cannot be redone"), ALL)

READINGS = (
    BIAS_LAST,
    BIAS_FIRST,
    Entry(
        "sum",
        Text("the gradients are summed, not averaged"),
        DESCENT,
        [{"power": 1}],
        lambda s: s.has_rate,
    ),
    Entry(
        "doubled",
        Text("the squared error has no ½, which doubles each step"),
        REGRESSION,
        [{"factor": 2}],
        lambda s: s.has_rate,
    ),
    Entry(
        "doubled",
        Text("each correction is the target minus the predicted sign, which doubles it"),
        PERCEPTRON,
        [{"corrections": lambda t, wrong, tie: np.where(wrong, 2, np.where(tie, 1, np.nan))}],
    ),
    Entry(
        "standardised",
        Text("the inputs are standardised"),
        ALL,
        [{"inputs": _standardised}, {"inputs": _by_sample_deviation}],
    ),
    Entry(
        "normalised",
        Text("each input is divided by its range"),
        ALL,
        [
            {"inputs": _in_unit_range},
            {"inputs": lambda X: _in_unit_range(X) - _in_unit_range(X).mean(axis=0)},
        ],
        rarity=3,
    ),
    Entry(
        "swapped",
        Text("the other class is the positive one"),
        LOGISTIC + HINGE + NEWTON + PERCEPTRON + SMO,
        [{"swapped": True}],
        lambda s: s.has_words,
    ),
    Entry(
        "penalty",
        Text("the penalty is on another scale, or treats the bias the other way"),
        DESCENT + NEWTON,
        [
            {"ridge": lambda λ, count: _other_bias(λ)},
            {"ridge": lambda λ, count: λ * count},
            {"ridge": lambda λ, count: _other_bias(λ) * count},
            {"ridge": lambda λ, count: λ / 2},
            {"ridge": lambda λ, count: λ * count / 2},
        ],
        lambda s: s.params.lam,
        rarity=4,
    ),
    Entry(
        "constant-rate",
        Text("the rate stays the same, where lmgui's falls as 1/√k"),
        HINGE,
        [{"schedule": np.ones_like}],
    ),
    Entry(
        "no-start",
        Text("the first row is already a step from the start"),
        HINGE,
        [{"schedule": lambda k: k + 1}],
        rarity=3,
    ),
    Entry(
        "batch", Text("all the mistakes are corrected at once"), PERCEPTRON, [{"together": True}]
    ),
    Entry("threshold", Text("b is subtracted, as in Platt's paper"), SMO, [{"bias_sign": -1}]),
    STOCHASTIC,
    SKIPS,
    IDLE,
)
