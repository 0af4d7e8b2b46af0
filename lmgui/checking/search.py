"""Finds the simplest variant that gives a trace's numbers: a reading if it can, or else a cause."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from lmgui.checking.causes import CAUSES
from lmgui.checking.columns import Table
from lmgui.checking.descent import Descent
from lmgui.checking.fit import SOLID, Fit
from lmgui.checking.mixes import complexity, with_causes, with_readings
from lmgui.checking.newton import NewtonRule, SkippingNewton
from lmgui.checking.perceptron import PerceptronRule, SkippingPerceptron
from lmgui.checking.readings import SKIPS, STOCHASTIC
from lmgui.checking.rule import Rule
from lmgui.checking.smo import SmoRule
from lmgui.checking.unseen import Unseen, UnseenDescent, UnseenPerceptron
from lmgui.checking.variant import DESCENT, Entry, Situation, Variant
from lmgui.checking.walk import SkippingDescent
from lmgui.core.arrays import Array
from lmgui.core.labels import label_value
from lmgui.core.problem import Problem


class Rules(NamedTuple):
    plain: type[Rule]
    skipping: type[Rule]  # for a trace that skips steps
    unseen: type[Unseen] | None = None  # and for one whose skipped steps cannot be redone


RULES = {
    **dict.fromkeys(DESCENT, Rules(Descent, SkippingDescent, UnseenDescent)),
    "logistic-newton": Rules(NewtonRule, SkippingNewton),
    "perceptron": Rules(PerceptronRule, SkippingPerceptron, UnseenPerceptron),
    "svm": Rules(SmoRule, SmoRule),
}
SAMPLE = 10  # rows from the start, as many of the longest steps, and as many from all over
LONG = 2000  # rows
MOST_TRIED = 480  # variants with a cause, for a small problem
MOST_STEPS = 12_000  # between rows, in vain, before no more variants of a kind are tried
ON_COURSE = 0.1  # the misfit of a run on all the points, however many steps it skips


class Search:
    def __init__(
        self,
        problem: Problem,
        tables: Sequence[Table],
        rate: float | None,
        readings: Sequence[Entry],
    ) -> None:
        self.problem, self.tables, self.rate, self.readings = problem, tables, rate, readings
        self.kinds = RULES[problem.method.id]
        self.every = np.arange(1, len(tables[0].values))
        moved = np.abs(tables[0].changes(self.every)).max(axis=1)
        moving = self.every[moved > 0] if moved.any() else self.every
        spread = np.geomspace(1, len(moving), SAMPLE).round().astype(int) - 1
        longest = self.every[np.argsort(-moved)[:SAMPLE]]
        self.sample = np.unique([*self.every[:2], *moving[:SAMPLE], *moving[spread], *longest])
        self.opening = moving[:SOLID]
        self._nearly: list[Fit] = []  # readings that leave some rows wrong
        self._courses: dict[object, Unseen] = {}

    def best(self) -> Fit:
        """A reading comes before a fault, unless the fault's fit is beyond chance.

        Readings with many choices could explain almost any rounded numbers, and take long to try.
        """
        plain, stochastic = self._readings(), self._readings(STOCHASTIC)
        if fit := self._first_right(plain):
            return fit
        sampled = self._first_right(stochastic)
        if sampled and sampled.is_certain:
            return sampled
        fault = self._fault(plain)
        if fault and self._is_doubtful(fault):
            fault = None
        is_weak = fault and fault.rule.has_fixed_steps and fault.only_repeats
        if is_weak and (fit := self._first_right(self._walks(), 4 * MOST_STEPS)):
            return fit
        if fault and fault.is_certain:
            return self._unless_skipped(fault)
        if not (fault or sampled) and (fault := self._fault(stochastic)):
            if fault.is_certain and not self._is_doubtful(fault):
                return fault
            fault = None if self._unconfirmed else fault
        is_solid = bool(fault and fault.is_solid)
        walks = (rule for rule in self._walks() if not (rule.is_loose and is_solid))
        is_likely = self._unconfirmed or self.rate or self.kinds.plain.often_skips
        steps = MOST_STEPS if is_likely else MOST_STEPS // 2
        if fit := self._first_right(walks, steps) or (fault if is_solid else sampled or fault):
            return fit
        if len(self.every) >= SOLID and (
            fit := self._first_cause(plain, 2)
            or self._first_cause([rule for rule in self._readings(SKIPS) if not rule.is_loose])
        ):
            return fit
        if (slip := self._slip()) and slip.rule.is_sequential and slip.is_certain:
            return (self._unconfirmed or slip) if self._is_doubtful(slip) else slip
        nearest = self._nearest(plain[0])
        is_partly_right = nearest.is_certain and not self._is_doubtful(nearest)
        return nearest if is_partly_right else self._unconfirmed or nearest

    def _is_doubtful(self, fault: Fit) -> bool:
        """Several steps in one row can look like a fault."""
        if not self.kinds.unseen:
            return False
        return self._unseen(fault.rule).may_explain(fault) and bool(self._unconfirmed)

    def _unseen(self, rule: Rule) -> Unseen:
        """The same variant, with its steps left open."""
        v, kind = rule.variant, self.kinds.unseen
        assert kind
        key = (rule.as_written, v.turned, v.inputs, v.swapped, v.ridge, v.causes and v)
        if key not in self._courses:
            variant = replace(v, stochastic=False, skips=True, together=False)
            self._courses[key] = kind(self.problem, rule.as_written, variant)
        return self._courses[key]

    @cached_property
    def _unconfirmed(self) -> Fit | None:
        """The likeliest reading under which a run that cannot be redone might give these rows."""
        if not self.kinds.unseen or SKIPS not in self.readings:
            return None
        rules = list(dict.fromkeys(map(self._unseen, self._readings())))
        rules.sort(key=lambda rule: rule.misfit + 0.02 * complexity(rule.variant))
        rule = next((rule for rule in rules if rule.is_plausible(self.rate)), None)
        return Fit(rule, self.rate or self.problem.params.eta, self.every) if rule else None

    def _walks(self) -> list[Rule]:
        """These are slow, so those that go the trace's way are first."""
        rules = [*self._readings(SKIPS), *self._readings(STOCHASTIC, SKIPS)]
        if self.problem.method.id not in DESCENT or not rules:
            return sorted(rules, key=lambda rule: rule.oddness)
        least = min(self._unseen(rule).misfit for rule in rules)

        def order(rule: Rule) -> tuple[bool, bool, int]:
            near = 1.5 * least + 0.02 if rule.is_loose else ON_COURSE
            return self._unseen(rule).misfit > near, rule.variant.is_far, complexity(rule.variant)

        return sorted(rules, key=order)

    def _fault(self, rules: Sequence[Rule]) -> Fit | None:
        slip = self._slip()
        if slip and slip.is_certain and self.problem.method.id in DESCENT:
            return slip  # whereas SMO or the perceptron may meet its fault only once
        return self._first_cause(rules) or slip

    def _unless_skipped(self, fault: Fit) -> Fit:
        """Short steps can add up to a long one, and one odd row may be the final result."""
        ids = [cause.id for cause in fault.rule.variant.causes]
        if ids == ["rate"] or (not ids and self.rate is None and 1 in fault.wrong):
            return self._first_right(r for r in self._walks() if not r.is_loose) or fault
        if ids:
            return fault
        readings, skipping = (*fault.rule.variant.readings, SKIPS), self._readings(SKIPS)
        alike = (r for r in skipping if r.variant.readings == readings and not r.is_loose)
        likely = (rule for rule in alike if not len(Fit(rule, fault.rate, fault.wrong).wrong))
        fits = (Fit(rule, fault.rate, self.every) for rule in likely)
        return next((fit for fit in fits if not len(fit.wrong)), fault)

    def without_causes(self, fit: Fit) -> Fit:
        """What the student should have had."""
        variant, table = fit.rule.variant, fit.rule.table
        if not variant.causes:
            return fit
        rule = next(
            rule
            for rule in self._readings(*(e for e in (STOCHASTIC, SKIPS) if e in variant.readings))
            if rule.variant.readings == variant.readings
            and rule.table.columns == table.columns
            and rule.table.has_alphas == table.has_alphas
            and (rule.variant.inputs, rule.variant.ridge) == (variant.inputs, variant.ridge)
        )
        rule.meant = dict(zip(fit.marked.tolist(), fit.marks.choices[:, 0].tolist(), strict=True))
        return Fit(rule, fit.rate if self.rate is None else rule.rate_for(self.rate), self.every)

    def _rule(self, table: Table, variant: Variant) -> Rule:
        kind = self.kinds.skipping if variant.skips else self.kinds.plain
        return kind(self.problem, table, variant)

    def _entries(self, entries: Iterable[Entry], table: Table) -> list[Entry]:
        has_words = any(label_value(name) is None for name in self.problem.data.classes)
        here = Situation(self.problem.params, table, self.rate is not None, has_words)
        return [e for e in entries if self.problem.method.id in e.methods and e.when(here)]

    def _readings(self, *required: Entry) -> list[Rule]:
        """Every mix of the readings that apply, the simplest first."""
        rules = [
            self._rule(table, variant)
            for table in self.tables
            for variant in with_readings(self._entries(self.readings, table), required)
        ]
        rules = [rule for rule in rules if rule.is_worth_trying]
        return sorted(rules, key=lambda rule: (rule.variant.is_far, complexity(rule.variant)))

    def _fits(self, rule: Rule, at: Array) -> Iterator[Fit]:
        if rule.is_sequential:
            at = self.every[: min(len(at), SAMPLE) + int(self.opening[0]) - 1]
        if rule.has_rate and self.rate is not None and not rule.variant.finds_rate:
            rates: Iterable[float] = [rule.rate_for(self.rate)]
        else:
            rates = rule.rates(at[: max(SOLID, 4 * rule.rows_at_once)])
        return (Fit(rule, rate, at) for rate in rates)

    def _confirmed(self, fit: Fit, spare: int = 0) -> Fit:
        """On every row. The rate that suits the sample may be too rough for the others."""
        whole = Fit(fit.rule, fit.rate, self.every)
        for _ in range(0 if fit.rule.is_sequential else 4):
            if len(whole.wrong) <= spare:
                break
            at = np.union1d(fit.at, whole.wrong[:: 1 + len(whole.wrong) // SAMPLE])
            fit = next(self._fits(fit.rule, at), fit)
            if fit.rate == whole.rate or len(fit.wrong) > spare + 2:
                break
            whole = min(whole, Fit(fit.rule, fit.rate, self.every), key=lambda f: len(f.wrong))
        return whole

    def _first_right(self, rules: Iterable[Rule], steps: int = MOST_STEPS) -> Fit | None:
        for rule in rules:
            for fit in self._fits(rule, self.sample):
                if not len(fit.wrong):
                    fit = self._confirmed(fit)
                    if not len(fit.wrong):
                        return fit
                self._nearly.append(fit)
                if len(fit.at) > LONG and not (rule.is_sequential or rule.is_loose):
                    return None  # it fits the sample, so no other reading will fit more
                if rule.steps_taken > steps:
                    break
            if (steps := steps - rule.steps_taken) < 0:
                break
        return None

    def _slip(self) -> Fit | None:
        slips = [fit for fit in self._nearly if fit.is_slip and self._is_credible(fit)]
        if not slips:
            return None
        best = max(slips, key=lambda fit: (fit.support - 2 * fit.rule.is_loose, -len(fit.wrong)))
        return best if len(best.at) == len(self.every) else self._confirmed(best, 1)

    def _is_credible(self, fit: Fit) -> bool:
        return fit.support >= min(len(fit.rule.variant.readings), 1) + 1 + fit.rule.is_loose

    def _nearest(self, plain: Rule) -> Fit:
        fits = [f for f in self._nearly if self._is_credible(f) and not f.rule.is_sequential]
        fits = [f for f in fits if not f.rule.is_loose or f.support > len(f.wrong)]
        fits = [f for f in fits if f.marks.right[0] or 2 * f.support > len(f.wrong)]
        if fits:
            best = max(fits, key=lambda fit: fit.support)
            return Fit(best.rule, best.rate, self.every)
        asked = self.problem.params.eta if plain.has_rate else 1.0
        return Fit(plain, asked, self.every)

    def _first_cause(self, rules: Sequence[Rule], count: int = 1) -> Fit | None:
        """One that gives every row or, in a long trace, all but a slip."""
        most = max(60, MOST_TRIED * 2000 // (2000 + self.problem.data.X.size))
        nearly, steps = None, MOST_STEPS // 3
        for rule in islice(self._with_causes(rules, count), most // count):
            if rule.is_sequential and (steps < 0 or self._unseen(rule).misfit > ON_COURSE):
                continue
            may_fit = any(fit.marks.right.any() for fit in self._fits(rule, self.opening))
            steps -= rule.steps_taken
            if not may_fit:
                continue
            for fit in self._fits(rule, self.sample):
                least = SOLID if rule.is_loose or count > 1 or rule.variant.ignores_bias else 1
                # Whole numbers are all within rounding of each other.
                if fit.support < least and not (rule.variant.truncated and rule.table.is_whole):
                    continue
                if not len(fit.wrong) and len((whole := self._confirmed(fit)).wrong) <= 1:
                    return whole
                if len(fit.wrong) == 1 and fit.support > 2 + max(
                    (other.support for other in self._nearly), default=0
                ):
                    nearly = nearly or fit
        return nearly and self._confirmed(nearly, 1)

    def _with_causes(self, rules: Sequence[Rule], count: int) -> Iterator[Rule]:
        for rule in rules:
            for variant in with_causes(rule.variant, self._entries(CAUSES, rule.table), count):
                yield self._rule(rule.as_written, variant)
