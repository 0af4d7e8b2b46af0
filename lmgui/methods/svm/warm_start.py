"""A start for SMO from the result of a slightly different problem, for previews during a drag."""

import math
from dataclasses import replace

import numpy as np

from lmgui.core.arrays import Array
from lmgui.models.kernel import KernelModel, Training
from lmgui.numerics.kernels import GaussianKernel

QUICK = 200_000  # kernel values that take about a millisecond
TOO_SLOW = 50_000_000  # kernel values that would hold the preview up; a cold run pauses instead
SIMILAR_WIDTH = 0.005


def carried_over(old: KernelModel, new: Training) -> tuple[Training, Array, Array] | None:
    """The problem to solve, a feasible α for it, and each point's Σ αₘyₘKₘₙ."""
    before = old.training
    if before.points.shape[1] != new.points.shape[1] or type(before.kernel) is not type(new.kernel):
        return None
    if len(old.support) * len(new.y) > QUICK and _nearly_as_wide(before, new):
        # Moving a point nudges an automatic σ. Following it would mean every kernel value afresh.
        new = replace(new, kernel=before.kernel)

    source = _sources(before, new)
    scaled, factor = _in_new_box(old.alpha, before.C, new.C)
    alpha = _balanced(np.where(source >= 0, scaled[source], 0.0), new.y)

    # The old sums still hold for points that stayed put, once corrected for those that did not.
    stayed = (source >= 0) & (new.kernel == before.kernel)
    for now, then in zip(new.points.T, before.points.T, strict=True):
        stayed &= now == then[source]
    stayed &= np.count_nonzero(stayed) > len(stayed) / 2
    support, fresh = alpha.nonzero()[0], (~stayed).nonzero()[0]
    if len(support) * len(fresh) > TOO_SLOW and not new.is_linear:
        return None
    sums = factor * (old.own_scores - old.bias)[source]
    if stayed.any():
        lost = scaled * before.y
        lost[source[stayed]] = 0
        gained = (alpha - np.where(stayed, scaled[source], 0.0)) * new.y
        for points, weights in ((before.points, -lost), (new.points, gained)):
            changed = np.flatnonzero(weights != 0)
            sums += new.kernel.sums(points[changed], weights[changed], new.points)
    sums[fresh] = new.kernel.sums(new.points[support], (alpha * new.y)[support], new.points[fresh])
    return new, alpha, sums


def is_same_machine(before: Training, new: Training) -> bool:
    """Whether only the points differ."""
    return before.C == new.C and (before.kernel == new.kernel or _nearly_as_wide(before, new))


def _nearly_as_wide(before: Training, new: Training) -> bool:
    a, b = before.kernel, new.kernel
    if not (isinstance(a, GaussianKernel) and isinstance(b, GaussianKernel)):
        return False
    return math.isclose(a.sigma, b.sigma, rel_tol=SIMILAR_WIDTH)


def _sources(before: Training, new: Training) -> Array:
    """Each point's index in the old data, or −1, supposing one stretch was added or removed."""
    source = np.arange(len(new.y))
    if extra := len(new.y) - len(before.y):
        shared = min(len(new.y), len(before.y))
        same = (new.points[:shared] == before.points[:shared]).all(axis=1)
        first = shared if same.all() else int(same.argmin())
        source[first:] -= extra
        source[first : first + max(extra, 0)] = -1
    return np.where(before.y[source] == new.y, source, -1)


def _in_new_box(alpha: Array, old_C: float, C: float) -> tuple[Array, float]:
    """Stretch α with the box, so that what was at C stays at C. Also returns the factor."""
    largest = float(alpha.max())
    if largest > C or (largest == old_C != C and math.isfinite(C)):
        return alpha / largest * C, C / largest
    return alpha, 1.0


def _balanced(alpha: Array, y: Array) -> Array:
    """Restore Σαy = 0 by emptying the smallest multipliers of the heavier class."""
    excess = float(alpha @ y)
    if abs(excess) <= 1e-13 * alpha.sum():
        return alpha
    heavier = np.flatnonzero((y * excess > 0) & (alpha > 0))
    heavier = heavier[np.argsort(alpha[heavier])]
    left = np.cumsum(alpha[heavier]) - abs(excess)
    alpha[heavier] = np.clip(left, 0, alpha[heavier])
    return alpha
