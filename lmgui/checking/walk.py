"""Traces that have a row only now and then: each must lie on the run from the one before."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from itertools import count, repeat
from typing import NamedTuple

import numpy as np

from lmgui.checking.descent import ALGORITHMS, MOST_SEQUENTIAL, Descent
from lmgui.checking.digits import SINGLE, roundest
from lmgui.checking.rule import Marks, Rule
from lmgui.core.algorithm import UPDATE
from lmgui.core.arrays import Array

LONGEST_GAP = 20_000  # steps between two rows
GAPS = (1, 2, 3, 4, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000)  # that people choose
MANY_ROWS = 100
ROUND = (1, 2, 3, 5)
MOST_WORK = 10_000_000  # scores, in one search for the rate


class Place(NamedTuple):
    w: Array
    state: int  # what else the run remembers, such as the number of its steps


class Walk(Rule):
    is_sequential = True
    patience = 20  # steps for which a run may come no nearer to the next row
    longest_gap = LONGEST_GAP
    _reached: tuple[float, int, Place] | None = None

    @abstractmethod
    def run(self, place: Place, rate: float) -> Iterator[Place]: ...

    def starts(self, w: Array, state: int) -> list[Place]:
        """The places that a written row may stand for."""
        return [Place(w, state)]

    def may_stay(self, row: int) -> bool:
        """Whether this row may be reached in no steps at all."""
        return True

    def reach(self, row: int) -> Array:
        reach: Array = self.reaches(np.array([row]))[0]
        return reach

    def reaches(self, at: Array) -> Array:
        """How near the run must come. Doubt about its start grows only if the run does."""
        table = self.table
        old, new = (np.abs(table.values[rows]).max(axis=1) for rows in (at - 1, at))
        growth = np.maximum(1, new / np.where(old > 0, old, np.inf))
        doubt = growth * np.linalg.norm(table.doubt[at - 1], axis=1)
        noise = SINGLE * np.abs(table.changes(at)).max(axis=1) + 10 * table.noise * new
        reaches: Array = table.leeway(at) + (doubt + noise)[:, None]
        return reaches

    def mark(self, at: Array, rate: float) -> Marks:
        values, right = self.table.values, np.zeros(len(at), bool)
        place = Place(values[at[0] - 1], 0)
        if self._reached and self._reached[:2] == (rate, at[0] - 1):
            place = self._reached[2]
        for n, row in enumerate(at.tolist()):
            # The unrounded run is followed as long as it fits.
            starts = self.starts(values[row - 1], place.state)
            if not np.array_equal(place.w, values[row - 1]):
                starts.insert(0, place)
            reach = self.reach(row)
            found = (self._find(start, row, reach, rate) for start in starts)
            reached = next(filter(None, found), None)
            right[n], place = bool(reached), reached or Place(values[row], place.state)
            if n and not right[n - 1 : n + 1].any():
                break
        self._reached = rate, int(at[-1]), place
        return self.bare_marks(right)

    def _find(self, start: Place, row: int, reach: Array, rate: float) -> Place | None:
        goal = self.table.values[row]
        if (np.abs(start.w - goal) <= reach).all() and self.may_stay(row):
            return start
        nearest, nearest_at, size, earlier = math.inf, 0, goal @ goal, 0.0
        for k, place in enumerate(self.run(start, rate)):
            self.steps_taken += 1
            misses = np.abs(place.w - goal)
            if (misses <= reach).all():
                return place
            distance = float(misses @ misses)
            is_growing = size / 1e3 > place.w @ place.w > 1.1 * earlier  # as a blow-up begins
            if distance < nearest * (1 - 1 / LONGEST_GAP) or is_growing:
                nearest, nearest_at, earlier = distance, k, float(place.w @ place.w)
            if k > min(1.2 * nearest_at + self.patience, self.longest_gap):
                break
        return None


class SkippingDescent(Walk, Descent):
    """With one point at a time, it takes them as they are listed."""

    is_worth_trying = True  # even with hundreds of steps between rows

    @property
    def patience(self) -> int:  # type: ignore[override]
        is_rough = self.variant.stochastic or self.is_hinge
        return 20 + is_rough * (100 + 2 * len(self.t) // self.size)

    @property
    def longest_gap(self) -> int:  # type: ignore[override]
        return LONGEST_GAP if self.variant.is_far else 110 + len(self.t)

    def run(self, place: Place, rate: float) -> Iterator[Place]:
        if not (self.variant.causes or self.is_hinge):
            yield from self._own_run(place, rate)
        W, k = place.w[None], place.state
        while True:
            W, k = self._stepped(W, np.array([rate]), k), k + 1
            yield Place(W[0], k)

    def mark(self, at: Array, rate: float) -> Marks:
        """In a long trace, the rows are first run on all at once, which settles nearly all."""
        if len(at) < MANY_ROWS or self.variant.stochastic or self.is_hinge:
            return super().mark(at, rate)
        W, goals, reaches = self.table.values[at - 1], self.table.values[at], self.reaches(at)
        left = np.arange(len(at))
        for done in range(GAPS[-1]):
            is_left = ~(np.abs(W - goals[left]) <= reaches[left]).all(axis=1)
            W, left = W[is_left], left[is_left]
            if len(left) <= 2:
                break
            W = self._stepped(W, np.full(len(W), rate), done)
        right = np.ones(len(at), bool)
        right[left] = False
        for n in left[:MANY_ROWS].tolist():
            right[n] = super().mark(at[n : n + 1], rate).right[0]
        return self.bare_marks(right)

    def _own_run(self, place: Place, rate: float) -> Iterator[Place]:
        """The algorithm left to itself, which is several times quicker than a step at a time."""
        Φ, t, size = self.loss.phi, self.t, self.size
        listed = ((k * size + np.arange(size)) % len(t) for k in count(place.state))
        batches = ((None, Φ[n], t[n]) for n in listed) if size < len(t) else repeat((None, Φ, t))
        run = ALGORITHMS[self.problem.method.id](batches, place.w, rate, self.λ * size / len(t))
        updates = (v["w"] for phase, v in run if phase is UPDATE)
        return map(Place, updates, count(place.state + 1))

    def _stepped(self, W: Array, rates: Array, done: int) -> Array:
        k, points = np.full(len(W), done + 1), None
        if self.variant.stochastic:
            points = np.tile((done * self.size + np.arange(self.size)) % len(self.t), (len(W), 1))
        if not self.variant.groups or W.shape[1] > MOST_SEQUENTIAL:
            return np.asarray(W + rates[:, None] * self.moves(W, k, points))
        W = W.copy()
        for group in self.variant.groups(W.shape[1]):
            W[:, group] += rates[:, None] * self.moves(W, k, points)[:, group]
        return W

    def rates(self, at: Array) -> Iterator[float]:
        """Those that lead from one row to the next, in a number of steps that people choose."""
        for row in [1] if self.variant.stochastic or self.is_hinge else at[:2].tolist():
            found = self._rates_into(row)
            by_digits = sorted(set(found), key=lambda rate: (len(f"{rate:.12g}".strip("0.")), rate))
            yield from by_digits[:8]
            if self.table.counts is not None or not found:
                break

    def _rates_into(self, row: int) -> list[float]:
        goal, reach = self.table.values[row], self.reach(row)
        length = np.linalg.norm(goal - self.table.values[row - 1])
        grid, gaps = self._grid(), self._gaps(row)
        ends = self._ends(row, grid, gaps)
        misses = np.nan_to_num(np.linalg.norm(ends - goal, axis=2), nan=np.inf)
        hits: list[float] = grid[(np.abs(ends - goal) <= reach).all(axis=2).any(axis=0)].tolist()
        is_near = misses.min(axis=1) < length / 2
        gaps, rates = gaps[is_near], grid[misses.argmin(axis=1)][is_near]
        for _ in range(0 if hits else 6):  # Gauss–Newton, for every gap at once
            if not len(gaps):
                break
            own = np.arange(len(gaps))
            ends = self._ends(row, np.concatenate([rates, rates * (1 + 1e-6)]), gaps)
            here, slope = ends[own, own], (ends[own, own + len(gaps)] - ends[own, own]) / 1e-6
            miss, slope = (goal - here) / reach, slope / reach
            shift = np.nan_to_num((miss * slope).sum(axis=1) / (slope**2).sum(axis=1))
            rates = rates * np.exp(np.clip(shift, -0.3, 0.3))
            is_there = (np.abs(miss) <= 1).all(axis=1)
            widths = np.minimum(1 / np.abs(slope).max(axis=1), 0.1)
            for rate, width in zip(rates[is_there], widths[is_there], strict=True):
                hits += [roundest(rate * (1 - width), rate * (1 + width)), float(rate)]
            left = np.abs(miss - shift[:, None] * slope).max(axis=1)
            goes_on = ~is_there & (left < 1 + np.abs(miss).max(axis=1) / 2)
            gaps, rates = gaps[goes_on], rates[goes_on]
        return hits

    def _grid(self) -> Array:
        usual = self.stable_below() or 10 / np.mean(self.loss.phi**2)
        powers = 10.0 ** (np.floor(np.log10(usual)) + np.arange(-4, 2))
        round_rates = np.array([float(f"{rate:.1g}") for rate in np.outer(powers, ROUND).ravel()])
        return np.concatenate([round_rates, usual * np.geomspace(1e-5, 3, 40)])

    def _gaps(self, row: int) -> Array:
        per_pass = -(-len(self.t) // self.size)
        is_simple = not (self.variant.causes or self.is_hinge or len(self.variant.readings) > 3)
        gaps = {gap for gap in GAPS if gap <= (1000 if self.variant.is_far and is_simple else 50)}
        gaps |= {per_pass * passes for passes in ((1, 2, 5, 10) if self.variant.is_far else (1,))}
        gaps |= {len(self.t)}
        most = max(MOST_WORK // (64 * self.size), 10)
        if self.table.counts is not None:
            gap, most = int(self.table.counts[row] - self.table.counts[row - 1]), 20 * most
            gaps = {1, gap, gap + 1, gap * per_pass, (gap + 1) * per_pass, per_pass}
        return np.array(sorted(gap for gap in gaps if gap <= min(most, LONGEST_GAP)))

    def _ends(self, row: int, rates: Array, gaps: Array) -> Array:
        """Where each rate leads in each number of steps."""
        W, ends = np.tile(self.table.values[row - 1], (len(rates), 1)), list[Array]()
        for done in range(gaps[-1]):
            W, self.steps_taken = self._stepped(W, rates, done), self.steps_taken + 4
            if done + 1 == gaps[len(ends)]:
                ends.append(W)
        return np.array(ends)
