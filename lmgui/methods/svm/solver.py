"""SMO set to work: the short cuts around it, its iterates, and what its end means."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from lmgui.core.algorithm import Measures, Phase, Phases, Solver, Variables
from lmgui.core.dataset import Dataset
from lmgui.core.model import Model
from lmgui.core.outcome import Ending, Outcome
from lmgui.methods.svm import endings
from lmgui.methods.svm.algorithm import smo_for
from lmgui.methods.svm.iterate import Iterate, Measurer
from lmgui.methods.svm.kernel_matrix import KernelRows, shared_rows
from lmgui.methods.svm.leaps import LEAP, STEPS_BETWEEN_LEAPS, leaps
from lmgui.methods.svm.pair_rule import PairRule
from lmgui.methods.svm.params import OPENING, SvmParams, larger_penalty, training_for
from lmgui.methods.svm.second_order_rule import FROM_AFAR, FROM_NEARBY, SecondOrder
from lmgui.methods.svm.textbook_rules import Platt, Simplified, TextbookRule, centre_bias
from lmgui.methods.svm.warm_start import carried_over, is_same_machine
from lmgui.models.kernel import KernelModel, Training
from lmgui.models.matrix import MatrixModel, image_measures

PREVIEW_OPENING = 20
MOST_ROUNDING = 0.01  # in a score, whose margins are at ±1
# Between primal and dual, as a share of the primal: a wide gap is closed until it is narrow.
WIDE_GAP, NARROW_GAP = 0.05, 0.001


class Svm(Solver):
    is_lazy = True  # most steps of a long run are never looked at

    def __init__(self, data: Dataset, p: SvmParams, training: Training, rule: PairRule) -> None:
        self.data, self.p, self.training, self.rule = data, p, training, rule
        self.opening, self.leaps_first = OPENING, False
        self._latest: tuple[int, Iterate] | None = None
        self._measure = Measurer(training, has_columns=not data.is_images)

    def algorithm(self) -> Phases:
        rule = self.rule
        leaper = rule if isinstance(rule, SecondOrder) and self.p.leaps else None
        if isinstance(rule, SecondOrder):
            rule.tracks_bias = self.is_watched and self.opening == OPENING
        yield from smo_for(rule, 0)  # the start
        if leaper and self.leaps_first:  # from nearby, the free set is most likely right already
            yield from leaps(leaper)
        yield from self._pairs(self.opening)
        # Without a hard margin to find, the opening has shown the multipliers growing.
        while self.has_optimum is not False and not (self._is_drowned() or self._is_done()):
            if isinstance(rule, TextbookRule) and rule.is_stuck:
                yield from centre_bias(rule)
            yield from self._pairs(STEPS_BETWEEN_LEAPS if leaper else OPENING)
            if leaper:
                yield from leaps(leaper)

    @cached_property
    def has_optimum(self) -> bool | None:
        """None if it could not be decided."""
        if self.p.margin == "soft" or self._now().margins.min() > MOST_ROUNDING:
            return True
        return endings.has_hard_margin(self.data, self.p)

    def model(self, v: Variables) -> Model:
        model = self._now()
        if not self.data.is_images:
            return model
        w, b = model.weights_and_bias()
        W = w.reshape(self.data.X.shape[1:])
        return MatrixModel(W, b, model.alpha, self.p.bound, scores=model.own_scores)

    def measures(self, v: Variables) -> Measures:
        measures = self._measure(self._now(), self.rule)
        if self.data.is_images and isinstance(matrix := self.model(v), MatrixModel):
            measures |= image_measures(matrix, self.data)
        return measures

    def focus(self, phase: Phase, v: Variables) -> Sequence[int]:
        if phase is LEAP:  # the one nearest to an edge of the box comes first
            (others := v["F"].tolist()).remove(v["n"])
            return [v["n"], *others]
        return (v["i"], v["j"]) if "i" in v else ()

    def ending(self, v: Variables) -> Outcome:
        if self.has_optimum is False or self._is_drowned():
            return self.overflow(v)
        model = self._now()
        outcome = endings.kkt_holds(model, self.p, self.rule, self._gap_exceeds(WIDE_GAP))
        if self.p.margin == "hard":
            return outcome
        remedy = larger_penalty(self.p.C)
        return endings.unless_one_class(outcome, self.data, model.own_scores, remedy)

    def diagnose(self, v: Variables, outcome: Outcome) -> Outcome:
        if outcome.ending is Ending.CONVERGED or self.has_optimum:
            return outcome
        return endings.undecided(outcome) if self.has_optimum is None else endings.NOT_SEPARABLE

    def overflow(self, v: Variables) -> Outcome:
        return self.diagnose(v, endings.drowned(self.data, self.p))

    def _pairs(self, most: int) -> Phases:
        """SMO goes on. If nobody watches, the driver is spared three of its four phases."""
        phases = smo_for(self.rule, most)
        next(phases)  # it has started already
        return phases if self.is_watched else islice(phases, 3, None, 4)

    def _now(self) -> Iterate:
        if self._latest is None or self._latest[0] != self.rule.moves:
            self._latest = self.rule.moves, Iterate(self.training, self.rule)
        return self._latest[1]

    def _is_drowned(self) -> bool:
        return self.rule.rounding() > MOST_ROUNDING

    def _is_done(self) -> bool:
        """A margin that is short by ε costs Cε, so a large C needs a tighter tolerance."""
        rule = self.rule
        if rule.resolution < rule.violation <= rule.tol:
            share = WIDE_GAP if rule.tol == self.p.tol else NARROW_GAP
            if self._gap_exceeds(share):
                rule.tol = rule.violation / 10
        return rule.is_optimal

    def _gap_exceeds(self, share: float) -> bool:
        primal, dual = self._now().objectives
        return primal - dual > max(share, self.p.tol) * primal


def svm(data: Dataset, p: SvmParams) -> Svm:
    training = training_for(data, p)
    K, y = shared_rows(data, training.kernel, training.points), data.signs
    if p.pairs == "second-order":
        rule: PairRule = SecondOrder(K, y, np.ones(len(y)), p.bound, p.tol)
    else:
        rule = (Platt if p.pairs == "platt" else Simplified)(K, y, p.bound, p.tol, p.seed)
    rule.given.extend(p.given_pairs)
    return Svm(data, p, training, rule)


def warm_svm(data: Dataset, p: SvmParams, old: Model) -> Svm | None:
    """A preview shows only the optimum, so it goes there by the quickest rule."""
    if data.is_images or not isinstance(old, KernelModel):
        return None
    # Without a hard margin's optimum, the old multipliers are only on their way to infinity.
    if math.isinf(old.training.C) and old.margins.min() <= 0:
        return None
    start = carried_over(old, training_for(data, p))
    if start is None:
        return None
    training, alpha, sums = start
    is_nearby = is_same_machine(old.training, training)
    K, y = KernelRows(training.kernel, training.points), data.signs
    shrinking = FROM_NEARBY if is_nearby else FROM_AFAR
    rule = SecondOrder(K, y, np.ones(len(y)), p.bound, p.tol, alpha, sums, shrinking)
    solver = Svm(data, p, training, rule)
    solver.opening, solver.leaps_first = PREVIEW_OPENING, is_nearby
    return solver
