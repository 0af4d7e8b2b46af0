"""How well predictions match their targets."""

import math
from typing import NamedTuple

import numpy as np

from lmgui.core.arrays import Array


def rmse(residuals: Array) -> float:
    largest = float(np.abs(residuals).max(initial=0))  # dividing by it keeps the squares finite
    if not 0 < largest < math.inf:
        return largest
    return largest * float(np.linalg.norm(residuals / largest)) / math.sqrt(len(residuals))


def confusion(truth: Array, decisions: Array, classes: int) -> Array:
    """Counts: a row for each true class, a column for each predicted one.

    A negative index, for an unknown class or an undecided sample, is counted nowhere.
    """
    cells = (truth * classes + decisions).compress((truth >= 0) & (decisions >= 0))
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


class Roc(NamedTuple):
    """The rates as the threshold falls, from above every score to below them all."""

    false_rate: Array
    true_rate: Array
    thresholds: Array  # for each point, one that gives it: midway between two scores

    @property
    def area(self) -> float:
        return float(np.diff(self.false_rate) @ (self.true_rate[1:] + self.true_rate[:-1]) / 2)


def auc(is_positive: Array, scores: Array) -> float | None:
    """The area under `roc`, several times quicker: the share of pairs that are in order."""
    high, low = scores.compress(is_positive), scores.compress(~is_positive)
    if not (len(high) and len(low) and np.isfinite(scores).all()):
        return None
    high.sort()
    low.sort()
    below = np.searchsorted(low, high)
    tied = low.take(below, mode="clip") == high
    ties = np.searchsorted(low, high[tied], "right") - below[tied]  # each counts a half
    return float(below.sum() + ties.sum() / 2) / (len(high) * len(low))


def roc(is_positive: Array, scores: Array) -> Roc | None:
    """None unless both classes have samples, and every score is finite."""
    if is_positive.all() or not is_positive.any() or not np.isfinite(scores).all():
        return None
    order = np.argsort(-scores)
    falling = scores[order]
    ends = np.flatnonzero(np.append(falling[1:] != falling[:-1], True))  # ties pass together
    hits = np.append(0, np.cumsum(is_positive[order])[ends])
    alarms = np.append(0, ends + 1) - hits
    levels = falling[ends]
    beyond = (levels[0] / 20 - levels[-1] / 20) or max(1.0, abs(levels[0]))
    between = levels[:-1] / 2 + levels[1:] / 2
    thresholds = np.concatenate([[levels[0] + beyond], between, [levels[-1] - beyond]])
    return Roc(alarms / alarms[-1], hits / hits[-1], thresholds)
