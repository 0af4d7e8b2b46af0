"""Ways to be wrong. One is named only if it gives the student's numbers, and earlier ones first."""

from dataclasses import replace

import numpy as np

from lmgui.checking.smo_causes import SMO_CAUSES
from lmgui.checking.variant import (
    ALL,
    DESCENT,
    HINGE,
    LOGISTIC,
    NEWTON,
    PERCEPTRON,
    REGRESSION,
    WEIGHTS,
    Entry,
)
from lmgui.core.arrays import Array
from lmgui.core.text import Text
from lmgui.numerics.basis import sigmoid


def _bias_times(factor: float, moves: Array) -> Array:
    return np.concatenate([factor * moves[..., :1], moves[..., 1:]], axis=-1)


BIAS_FROZEN = Entry(
    "bias-frozen",
    Text("The bias never moves. Update it too, as the weight of an input that is always 1."),
    WEIGHTS,
    [{"moves": lambda moves, count: _bias_times(0, moves)}],
)
UNCHANGING = Entry(
    "unchanging",
    Text(
        "Every row is the same. If you append one array again and again, append a copy of it. "
        "Otherwise the update is never made or never stored, or it is 0, as when 1/N is a division "
        "of whole numbers."
    ),
    ALL,
)
NEVER_CORRECTS = Entry(
    "unchanging",
    Text(
        "Every row is 0. From zero every point is on the boundary, which must count as a mistake: "
        "test with ≤ 0, not < 0."
    ),
    PERCEPTRON,
)
BIAS_ASTRAY = Entry(
    "bias-step",
    Text(
        "The weights move rightly, but the bias does not. Its update is theirs, with the same "
        "{$rate} and an input of 1."
    ),
    REGRESSION + LOGISTIC,
    [{"ignores_bias": True}],
    rarity=2,
)
ONE_POINT = Entry(
    "one-point",
    Text("Every step follows the same single point. Add up the points' gradients, with += for =."),
    DESCENT,
)
NOT_FINITE = Entry(
    "not-finite",
    Text(
        "A number there is NaN, infinite or huge, though a right step gives an ordinary one. "
        "Look for a division by zero, the log of 0, or exp of a large number."
    ),
    ALL,
)
SLIP = Entry("slip", Text("It is the only wrong row, so look for a slip in its arithmetic."), ALL)
UNKNOWN = Entry(
    "unknown",
    Text(
        "No mistake that lmgui knows gives these numbers, so they may yet be right for a program "
        "that it cannot follow. Check that the data and the parameters are those that you used, "
        "and that every update has a row."
    ),
    ALL,
)

CAUSES = (
    Entry(
        "rate",
        Text("The steps go the right way, but are not as long as the given {$rate} makes them."),
        DESCENT + PERCEPTRON,
        [{"finds_rate": True}],
        lambda s: s.has_rate,
    ),
    Entry(
        "not-a-mistake",
        Text(
            "A point was corrected that was already on its own side. Update only when "
            "{$target}{$weights}ᵀ{$features} ≤ 0."
        ),
        PERCEPTRON,
        [{"corrections": lambda t, wrong, tie: np.ones(wrong.shape)}],
    ),
    Entry(
        "sign",
        Text("The step goes the wrong way, uphill. Turn the sign of the update round."),
        WEIGHTS,
        [{"moves": lambda moves, count: -moves}],
    ),
    BIAS_FROZEN,
    Entry(
        "sequential",
        Text(
            "One weight is updated, and its new value is used for the next within the same step. "
            "Work out the whole gradient first, then update all the weights."
        ),
        DESCENT,
        [
            {"groups": lambda M: [slice(j, j + 1) for j in range(M)]},
            {"groups": lambda M: [slice(j % M, j % M + 1) for j in range(1, M + 1)]},
            {"groups": lambda M: [slice(1, M), slice(1)]},
            {"groups": lambda M: [slice(1), slice(1, M)]},
        ],
    ),
    Entry(
        "no-sigmoid",
        Text("The score stands in for the probability. Pass it through the sigmoid first."),
        LOGISTIC + NEWTON,
        [{"errors": lambda scores, t: scores - t}],
    ),
    Entry(
        "targets",
        Text("The targets are ±1, but this rule needs 0 and 1."),
        LOGISTIC + NEWTON,
        [{"targets": lambda t: 2 * t - 1}],
    ),
    Entry(
        "targets",
        Text("The targets are 0 and 1, but this rule needs ±1."),
        HINGE + LOGISTIC,
        [
            {"targets": lambda t: np.maximum(t, 0)},
            {"errors": lambda scores, t: -t * sigmoid(-t * scores)},
        ],
    ),
    Entry(
        "targets",
        Text("The targets are 0 and 1 where the rule needs ±1, or the reverse."),
        PERCEPTRON,
        [
            {"corrections": lambda t, wrong, tie: np.where(t < 0, 0, np.where(wrong, 1, np.nan))},
            {"corrections": lambda t, wrong, tie: np.where(t < 0, 1, 0) + 1.0 * wrong},
        ],
    ),
    Entry(
        "hessian",
        Text(
            "The Hessian lacks R. It is {$design}ᵀR{$design}, where R holds each point's "
            "probability times 1 minus that probability."
        ),
        NEWTON,
        [{"weighing": np.ones_like}],
    ),
    Entry(
        "scale",
        Text("Of the gradient and the Hessian, one is a mean and one a sum. Make them alike."),
        NEWTON,
        [{"moves": lambda moves, N: moves / N}, {"moves": lambda moves, N: moves * N}],
    ),
    Entry(
        "damped",
        Text(
            "Each step is a fixed share of Newton's. Unless you damp it on purpose, take the whole "
            "step, and look for a stray factor in the Hessian."
        ),
        NEWTON,
        [{"moves": lambda moves, N, k=k: moves / k} for k in (2, 4, 10, 100)],
    ),
    Entry(
        "added-twice",
        Text(
            "The old weights are counted twice. The reweighted least-squares solution is the new "
            "weights itself, and not a step to add to them."
        ),
        NEWTON,
        [{"sources": lambda W: 2 * W}],
    ),
    Entry(
        "accumulated",
        Text("Each gradient is added to those before it. Set the sum to zero before every step."),
        DESCENT,
        [{"carried": True}],
    ),
    Entry(
        "stale",
        Text("Every step uses the gradient at the start. Work it out again inside the loop."),
        DESCENT,
        [{"stale": True}],
    ),
    Entry(
        "broadcast",
        Text(
            "Every prediction is compared with every target, as when a column of shape (N, 1) "
            "meets a row of shape (N,). Give the two the same shape."
        ),
        REGRESSION + LOGISTIC,
        [{"targets": lambda t: np.full(len(t), t.mean()), "finds_rate": True}],
    ),
    Entry(
        "no-input",
        Text(
            "The errors are not each multiplied by their own point's inputs. A weight's gradient "
            "is the sum of error × that input, over the points."
        ),
        DESCENT,
        [
            {"features": np.ones_like},
            {"features": lambda Φ: Φ.sum(axis=1, keepdims=True) + 0 * Φ},
            {"features": lambda Φ: Φ.mean(axis=0) + 0 * Φ},
            {"features": lambda Φ: Φ[0] + 0 * Φ},
            {"features": lambda Φ: Φ[-1] + 0 * Φ},
        ],
    ),
    Entry(
        "bias-step",
        Text(
            "The weights move rightly, but the bias does not: its step has the wrong sign, or is "
            "a sum where theirs is a mean, or the reverse."
        ),
        DESCENT + PERCEPTRON,
        [
            {"moves": lambda moves, count: _bias_times(-1, moves)},
            {"moves": lambda moves, count: _bias_times(count, moves)},
            {"moves": lambda moves, count: _bias_times(1 / count, moves)},
        ],
    ),
    Entry(
        "sigmoid",
        Text(
            "The error is not the probability minus the target: the sigmoid has the wrong sign in "
            "its exponent, is rounded to 0 or 1, or has its derivative multiplied in."
        ),
        LOGISTIC + NEWTON,
        [
            {"errors": lambda a, t: sigmoid(-a) - t},
            {"errors": lambda a, t: (a >= 0) - t},
            {"errors": lambda a, t: (a > 0) - t},
            {"errors": lambda a, t: (sigmoid(a) - t) * sigmoid(a) * sigmoid(-a)},
        ],
    ),
    Entry(
        "integers",
        Text("The weights are cut to whole numbers. Start from an array of floats."),
        DESCENT,
        [{"truncated": True}],
        rarity=2,
    ),
    Entry(
        "other-weight",
        Text("A step is added to the wrong weight's old value. Check the indices in the update."),
        DESCENT,
        [
            {"sources": lambda W: np.column_stack([W[:, :-1], W[:, -min(2, W.shape[1])]])},
            {"sources": lambda W: W[:, :1] + 0 * W},
        ],
        rarity=2,
    ),
    BIAS_ASTRAY,
    # With a choice of points, one weight is too few to tell by.
    replace(BIAS_ASTRAY, methods=PERCEPTRON, when=lambda s: len(s.table.columns) > 2),
    *SMO_CAUSES,
)
