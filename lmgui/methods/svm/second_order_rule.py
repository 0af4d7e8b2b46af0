"""The default choice of pair (Fan, Chen and Lin, JMLR 2005), made within a working set.

i has the highest floor. Of the ceilings below it, j's promises the largest gain, (Eᵢ − Eⱼ)²/η.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from lmgui.core.arrays import Array
from lmgui.methods.svm.kernel_matrix import KernelMatrix
from lmgui.methods.svm.pair_rule import Kernel, Pair, PairRule, as_by_hand
from lmgui.numerics.conditioning import EPSILON

MOST_FREE = 100
MANY_POINTS = 3000
REVIEW_EVERY = 1000  # steps


class Shrinking(NamedTuple):
    few: int  # up to this many points, every step chooses among them all
    worst: int  # of more, it chooses among this many floors, as many ceilings, and the free points
    review_at: float  # of the violation with which the working set began


FROM_AFAR = Shrinking(300, 48, 0.4)
FROM_NEARBY = Shrinking(60, 20, 0.01)  # only a few multipliers have to move


class WorkingSet:
    """The points that steps choose among, by place. Shrinking leaves the others aside."""

    floors: Array  # −∞ where a point sets none
    ceilings: Array  # +∞ likewise

    def __init__(self, K: KernelMatrix, samples: Array) -> None:
        self.samples = samples
        self.K = K.block(samples)
        self._diagonal = np.abs(self.K.diagonal())
        self._distances: dict[int, Array] = {}

    def bias(self, place: int) -> float:
        floor: float = self.floors.item(place)
        return self.ceilings.item(place) if floor == -math.inf else floor

    def distances(self, place: int) -> Array:
        """From one point to each, in the feature space; never quite 0."""
        if place not in self._distances:
            own = self._diagonal.item(place)
            eta = own + self._diagonal
            eta -= 2 * self.K[place]
            self._distances[place] = np.sqrt(np.maximum(eta, EPSILON * own + 1e-300))
        return self._distances[place]


class _Error(float):
    """b − bₙ. The bias cancels from the difference of two, so it cannot alter even the rounding."""

    b_n: float

    def __sub__(self, other: float) -> float:
        return other.b_n - self.b_n if isinstance(other, _Error) else float(self) - other


class SecondOrder(PairRule):
    """`alpha` must be feasible, and `sums` are its Σₘ αₘyₘKₘₙ, if the caller has them already."""

    tracks_bias = False  # no step depends on b, which takes a pass over the points to find
    work = 0  # done so far, in multipliers moved and points taken into working sets
    working: WorkingSet
    _highest: int  # the place of the highest floor
    _places: dict[int, int]  # of the latest pair
    _review_at: float
    _biases: Array
    _moves: list[Callable[[], Array]]  # since the review; each finds what it took from every bₙ
    _caught_up: int  # how many of those `_biases` includes

    def __init__(
        self,
        K: KernelMatrix,
        y: Array,
        q: Array,
        C: float,
        tol: float,
        alpha: Array | None = None,
        sums: Array | None = None,
        shrinking: Shrinking = FROM_AFAR,
    ) -> None:
        super().__init__(K, y, q, C, tol, alpha)
        self._shrinking = shrinking
        self.is_shrunken = len(y) > shrinking.few
        if sums is None:
            support = self.alpha.nonzero()[0]
            sums = K.combine(support, self.alpha[support] * y[support])
        self._all_bars = self._bars()
        self._free_aside = np.arange(0)
        if not self.is_shrunken:
            self.working = WorkingSet(K, np.arange(len(y)))
        self._choose_working_set(y * q - sums)

    def kernel(self) -> Kernel:
        if self.is_shrunken:
            return lambda m, n: self.working.K.item(self._places[m], self._places[n])
        return self.working.K.item

    def error(self, n: int) -> float:
        b_n = self.working.bias(self._places[n])
        if not self.b:
            return -b_n
        error = _Error(as_by_hand(self.b - b_n))
        error.b_n = b_n
        return error

    def update_errors_and_bias(self, Δ_i: float, b_1: float, b_2: float) -> float:
        (i, j), places, K = self.pair, self._places, self.working.K
        floors, ceilings = self.working.floors, self.working.ceilings
        δ = self.ys[i] * Δ_i
        change = K[places[i]] - K[places[j]]
        change *= δ
        floors -= change
        ceilings -= change
        self._bar(i, places[i])
        self._bar(j, places[j])
        return self._moved(2, partial(self.K.difference, i, j, δ))

    def move_free(self, places: Array, rows: Array, new: Array, is_clipped: bool) -> float:
        """The same for any number of free points, given their rows of the working set's K."""
        working = self.working
        samples = working.samples[places]
        self.was_clipped, self.changed_support = is_clipped, 0 in new.tolist()
        weights = (new - self.alpha[samples]) * self.y[samples]
        change = weights.dot(rows)
        working.floors -= change
        working.ceilings -= change
        self.alpha[samples] = new
        for k in ((new == 0) | (new == self.C)).nonzero()[0].tolist():
            self._bar(samples.item(k), places.item(k))
        return self._moved(len(samples), partial(self.K.combine, samples, weights))

    def biases(self) -> Array:
        """Points left aside catch up only now, which never alters the steps to come."""
        while self._caught_up < len(self._moves):
            change = self._moves[self._caught_up]()
            self._biases = np.subtract(self._biases, change, out=change)
            self._caught_up += 1
        return self._biases

    def bias(self) -> float:
        return self.b if self.tracks_bias else self._mean_bias()

    def review(self, including: Sequence[int] = ()) -> None:
        """Bring all points up to date, and choose the working set afresh."""
        samples = self.working.samples
        weights = (self.alpha[samples] - self._reviewed_alpha) * self.y[samples]
        moved = weights.nonzero()[0]
        biases = self.K.combine(samples[moved], weights[moved])
        self._choose_working_set(np.subtract(self._reviewed_biases, biases, out=biases), including)

    def _choose_working_set(self, biases: Array, including: Sequence[int] = ()) -> None:
        if not math.isfinite(np.add.reduce(biases)):
            raise OverflowError
        self._biases = self._reviewed_biases = biases
        self._moves, self._caught_up = [], 0

        floors, ceilings = self._limits()
        _, worst, share = self._shrinking
        if self.is_shrunken:
            chosen = np.zeros(len(floors), bool)
            free = (floors == ceilings).nonzero()[0]
            chosen[free[:MOST_FREE]] = True
            chosen[_lowest(-floors, worst)] = chosen[_lowest(ceilings, worst)] = True
            for n in including:
                chosen[n] = True
            self.working = WorkingSet(self.K, chosen.nonzero()[0])
            self.work += len(self.working.samples)
            self._free_aside = free[~chosen[free]]
        samples = self.working.samples
        self._reviewed_alpha = self.alpha[samples]
        self.working.floors, self.working.ceilings = floors[samples], ceilings[samples]
        self._find_violation()
        self.resolution = self._least_resolution + self.rounding()
        self._review_at = max(self.tol, self.resolution, share * self.violation)

    def _choose(self) -> Pair:
        working, first = self.working, self._highest
        gaps = working.floors[first] - working.ceilings
        gaps /= working.distances(first)
        second = int(gaps.argmax())
        i, j = self.pair = working.samples.item(first), working.samples.item(second)
        self._places = {i: first, j: second}
        return self.pair

    def _take(self, pair: Pair) -> Pair:
        if not np.isin(pair, self.working.samples).all():
            self.review(including=pair)
        self.pair, self._places = pair, {n: int(self.working.samples.searchsorted(n)) for n in pair}
        return pair

    def _bar(self, n: int, place: int) -> None:
        """A point on an edge of the box sets only a floor, or only a ceiling."""
        working, α = self.working, self.alphas[n]
        b_n = working.bias(place)
        rises, falls = (α < self.C, α > 0) if self.ys[n] > 0 else (α > 0, α < self.C)
        floor = self._all_bars[0, n] = 0.0 if rises else -math.inf
        ceiling = self._all_bars[1, n] = 0.0 if falls else math.inf
        working.floors[place], working.ceilings[place] = b_n + floor, b_n + ceiling

    def _find_violation(self) -> None:
        floors, ceilings = self.working.floors, self.working.ceilings
        self._highest = int(floors.argmax())
        self.violation = floors.item(self._highest) - ceilings.item(ceilings.argmin())

    def _moved(self, count: int, move: Callable[[], Array]) -> float:
        self._moves.append(move)
        self.work += count
        self._find_violation()
        if not self.violation > self._review_at or len(self._moves) == REVIEW_EVERY:
            self.review()
        if self.tracks_bias:
            self.b = self._mean_bias()
        self.moves += 1
        return self.b

    def _mean_bias(self) -> float:
        """Of the free points' bₙ; with none, of the highest floor and the lowest ceiling."""
        working = self.working
        free = working.samples[working.floors == working.ceilings]
        if len(self._free_aside):
            free = np.concatenate([free, self._free_aside])
        if len(free):
            return as_by_hand(float(np.add.reduce(self.biases()[free])) / len(free))
        floors, ceilings = self._limits()
        return as_by_hand((floors.item(floors.argmax()) + ceilings.item(ceilings.argmin())) / 2)

    def _limits(self) -> Array:
        """The floors and the ceilings of all points."""
        limits: Array = self.biases() + self._all_bars
        return limits


def _lowest(values: Array, count: int) -> Array:
    """The places of so many. A sample's lowest rule out most of a long list, and save much time."""
    if len(values) > MANY_POINTS:
        near: Array = (values <= np.sort(values[::32])[count // 8]).nonzero()[0]
        near = near[values[near].argsort()]
        # The whole list decides if the sample misled, or if there is a tie for the last place.
        if len(near) > count and values[near[count - 1]] < values[near[count]]:
            return near[:count]
    return values.argpartition(count)[:count]
