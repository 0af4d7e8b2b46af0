"""From a problem and a trace to a verdict."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lmgui.checking import causes
from lmgui.checking.columns import Table, alphas_in, weights_in, width_of
from lmgui.checking.descent import Descent
from lmgui.checking.fit import SOLID, Fit
from lmgui.checking.newton import NewtonRule
from lmgui.checking.perceptron import PerceptronRule
from lmgui.checking.readings import BIAS_LAST, IDLE, READINGS, STOCHASTIC, UNCONFIRMED
from lmgui.checking.rows import BY_HAND, Rows
from lmgui.checking.rule import Marks, Rule, joined
from lmgui.checking.search import RULES, Search
from lmgui.checking.smo import SmoRule
from lmgui.checking.smo_causes import CONSTRAINT, NO_CLIP, STUCK, WRONG_B
from lmgui.checking.unseen import UnseenDescent
from lmgui.checking.variant import Entry, Variant
from lmgui.checking.verdict import Verdict
from lmgui.core.outcome import InputError
from lmgui.core.params import AUTO
from lmgui.core.problem import Problem
from lmgui.core.text import Label, Text
from lmgui.methods.perceptron.solver import CYCLING

MOST_WORK = 2_000_000_000  # rows × points × weights
MOST_ALPHAS = 2000


def can_check(problem: Problem) -> None:
    if problem.method.id not in RULES:
        message = Text("{method} has no steps to check. Choose from {names}.")
        raise InputError(message.filled(method=problem.method.title, names=", ".join(RULES)))
    if problem.lacking:
        raise InputError(problem.lacking.message)
    if len(problem.data.classes) > 2:
        message = Text("Work can be checked on two classes, but the data has {count}. Keep two.")
        raise InputError(message.filled(count=len(problem.data.classes)))


def rate_set_in(problem: Problem) -> float | None:
    rate = getattr(problem.asked, "eta", AUTO)
    return float(rate) if "eta" in problem.settings and rate != AUTO else None


def is_dual(problem: Problem) -> bool:
    return problem.method.id == "svm" or getattr(problem.asked, "form", "") == "dual"


def weight_count(problem: Problem) -> int:
    p, data = problem.asked, problem.data
    return int(p.basis_size(data) if hasattr(p, "basis_size") else 1 + data.X.shape[1])


def judge(
    problem: Problem, rows: Rows, rate: float | None, readings: Sequence[Entry] = READINGS
) -> Verdict:
    """Without a `rate`, it is found. Only these `readings` count as other ways to be right."""
    can_check(problem)
    with np.errstate(all="ignore"):
        tables = _tables(problem, rows)
        if not len(tables[0].values):
            raise InputError(Text("The trace's first row holds a number that is not finite."))
        plain = RULES[problem.method.id].plain(problem, tables[0], Variant())
        if len(tables[0].values) == 1:
            return _ended(_start_only(plain, rate, len(rows.values)))
        if rate is not None or not plain.has_rate:
            tables[0] = _without_needless_doubt(plain, rate or 1)
        search = Search(problem, tables, rate, readings)
        if _is_unchanging(plain, rate):
            fit, found = Fit(plain, rate or getattr(plain.p, "eta", 1), search.every), None
        else:
            found = search.best()
            fit = search.without_causes(found)
        return _ended(_verdict(fit, found, rate, len(rows.values), IDLE not in readings))


def _tables(problem: Problem, rows: Rows) -> list[Table]:
    """The ways in which its columns can be taken."""
    method, count, size = problem.method.id, len(problem.data), weight_count(problem)
    primal = None if method == "svm" else weights_in(rows, size, problem.data.input_names)
    dual = alphas_in(rows, count) if method in ("svm", "perceptron") else None
    dual = _in_whole_corrections(dual) if dual and method == "perceptron" else dual
    tables = [table for table in ((dual, primal) if is_dual(problem) else (primal, dual)) if table]
    if not tables:
        message = Text(
            "The trace's width is {width}, but this model has {size} weights, counting the "
            "bias. Name the columns in a header if there are others."
        )
        if is_dual(problem):
            message = Text(
                "The trace's width is {width}, but it needs {count} columns: one α for each "
                "point, and perhaps b after them."
            )
        raise InputError(message.filled(width=width_of(rows), size=size, count=count))
    if tables[0].values.size * count > MOST_WORK or (method == "svm" and count > MOST_ALPHAS):
        message = Text(
            "This is too much to check: rows × columns × points may be {work}, and SMO may have "
            "{most} points. The first rows are usually enough."
        )
        raise InputError(message.filled(work=float(MOST_WORK), most=MOST_ALPHAS))
    return [table for table in tables if len(table.values) == len(tables[0].values)]


def _in_whole_corrections(table: Table) -> Table:
    """Multipliers of 0.1 and 0.2 are not so roughly rounded that a correction could hide."""
    changes = np.abs(np.diff(table.values, axis=0))
    most = changes[changes > 1e-9].min(initial=np.inf) / 8
    return replace(table, slack=np.minimum(table.slack, most), doubt=np.minimum(table.doubt, most))


def _without_needless_doubt(rule: Rule, rate: float) -> Table:
    """A row that is exactly right was not rounded, however few digits it has."""
    table = rule.table
    if len(table.values) > min(BY_HAND, rule.rows_at_once):
        return table
    expected = rule.mark(np.arange(1, len(table.values)), rate).expected
    is_exact = np.abs(expected - table.values[1:]) <= 1e-12 * np.abs(expected).max(axis=1)[:, None]
    so_far = np.append(False, np.logical_and.accumulate(is_exact.all(axis=1)))
    return replace(table, doubt=np.where(so_far[:, None], 0, table.doubt))


def _is_unchanging(rule: Rule, rate: float | None) -> bool:
    values = rule.table.values
    if (values != values[0]).any() or (not values.any() and rule.is_finished()):
        return False
    if not rule.has_rate or rate is None or rule.problem.method.id == "perceptron":
        return len(values) > 2 or isinstance(rule, Descent | NewtonRule)
    # Steps that are too short to show in these digits change nothing either.
    is_hidden = rule.mark(np.array([1]), rate * (len(values) - 1)).right[0] and values.any()
    return rule.is_finished() or not is_hidden


def _start(rule: Rule) -> Marks:
    start, is_right = rule.table.values[:1], _smo_cause(rule, 0) is None
    return Marks(np.array([is_right]), start, np.full(start.shape, False), np.full((1, 2), -1))


def _start_only(rule: Rule, rate: float | None, count: int) -> Verdict:
    first, why = (0, (cause,)) if (cause := _smo_cause(rule, 0)) else (None, ())
    eta = rate if rule.has_rate else None
    return Verdict(rule, rate or 1, eta, _start(rule), count, first, why, (), rule.is_finished())


def _verdict(fit: Fit, found: Fit | None, rate: float | None, count: int, strict: bool) -> Verdict:
    rule, idle = fit.rule, fit.idle & (found is not None) & (not strict)
    marks = joined([_start(rule), fit.marks._replace(right=fit.marks.right | idle)])
    marks.right[1:] &= found is not None
    marks.wrong_cells[marks.right] = False
    _pardon(fit, marks)
    wrong = np.flatnonzero(~marks.right)
    why = _causes(fit, found, wrong) if len(wrong) else ()
    readings = list(rule.variant.readings)
    table = rule.table
    if not table.has_alphas and table.columns[0] > table.columns[-1] and BIAS_LAST not in readings:
        readings.insert(0, BIAS_LAST)
    repeats = idle.any() or (table.has_alphas and not table.changes(fit.marked).any(axis=1).all())
    readings += [IDLE] * bool(repeats and found)
    readings += [STOCHASTIC] * (isinstance(rule, UnseenDescent) and rule.is_erratic)
    readings += [UNCONFIRMED] * (not rule.is_sure and not len(wrong))
    if not len(wrong) and _follows_one_point(fit):
        return _with_one_point(fit, count)
    is_known = found is not None and rule.is_sure and (found.support > 0 or not len(found.wrong))
    eta = (found.rate if found and is_known else rate) if rule.has_rate else None
    first = int(wrong[0]) if len(wrong) else None
    return Verdict(
        rule, fit.rate, eta, marks, count, first, why, tuple(readings), rule.is_finished()
    )


def _pardon(fit: Fit, marks: Marks) -> None:
    """A row is right too if it follows from what the one before should have been."""
    wrong, rule = np.flatnonzero(~marks.right), fit.rule
    if len(wrong) != 2 or wrong[1] != wrong[0] + 1 or not wrong[0] or rule.is_sequential:
        return
    values = rule.table.values.copy()
    values[wrong[0]] = np.nan_to_num(marks.expected[wrong[0]])
    variant = replace(rule.variant, turned=False)  # its table is turned already
    mended = type(rule)(rule.problem, replace(rule.table, values=values), variant)
    if (again := mended.mark(wrong[1:], fit.rate)).right[0]:
        for whole, part in zip(marks, again, strict=True):
            whole[wrong[1]] = part[0]


def _causes(fit: Fit, found: Fit | None, wrong: np.ndarray) -> tuple[Entry, ...]:
    if found is None:
        if isinstance(fit.rule, PerceptronRule) and not fit.rule.table.values.any():
            return (causes.NEVER_CORRECTS,)
        return (STUCK if isinstance(fit.rule, SmoRule) else causes.UNCHANGING,)
    if found.rule.variant.causes and wrong[0]:
        return found.rule.variant.causes
    if len(wrong) == 1 and wrong[0] and len(fit.at) > 1 and fit.marks.right.any():
        is_outside = _smo_cause(fit.rule, int(wrong[0])) is NO_CLIP
        return (NO_CLIP if is_outside else causes.SLIP,)
    if isinstance(fit.rule, SmoRule) and fit.rule.has_bias and wrong[0]:
        cells = fit.marks.wrong_cells
        if cells[:, -1].any() and not cells[:, :-1].any():
            return (WRONG_B,)
    if _has_frozen_bias(fit):
        return (causes.BIAS_FROZEN,)
    return (_smo_cause(fit.rule, int(wrong[0])) or causes.UNKNOWN,)


def _has_frozen_bias(fit: Fit) -> bool:
    """It can be seen even where the steps cannot be redone."""
    table = fit.rule.table
    if table.has_alphas or fit.support or len(fit.wrong) <= 2 * SOLID:
        return False
    frozen = np.flatnonzero(np.ptp(table.values, axis=0) == 0).tolist()
    return frozen == [0] or (table.may_turn and frozen == [table.values.shape[1] - 1])


def _smo_cause(rule: Rule, row: int) -> Entry | None:
    """These two can be seen in the row itself."""
    if not isinstance(rule, SmoRule):
        return None
    in_box, is_balanced = rule.is_feasible(np.array([row]))
    return CONSTRAINT if not is_balanced[0] else None if in_box[0] else NO_CLIP


def _follows_one_point(fit: Fit) -> bool:
    """For longer than chance would."""
    points = fit.marks.choices[fit.marks.right, 0]
    if not fit.rule.variant.stochastic or not len(points) or points[0] < 0 or np.ptp(points):
        return False
    return bool((fit.support - 1) * np.log10(len(fit.rule.data)) > 5)


def _with_one_point(fit: Fit, count: int) -> Verdict:
    readings = tuple(e for e in fit.rule.variant.readings if e is not STOCHASTIC)
    whole = Fit(fit.rule.varied(stochastic=False), fit.rate, fit.at)
    marks, why = joined([_start(whole.rule), whole.marks]), (causes.ONE_POINT,)
    first = int(marks.right.argmin())
    return Verdict(whole.rule, fit.rate, fit.rate, marks, count, first, why, readings, False)


def _ended(verdict: Verdict) -> Verdict:
    """With a word on how a right trace ends, or on why its numbers stop being finite."""
    rule, finite = verdict.rule, len(verdict.rule.table.values)
    if verdict.causes and verdict.causes[0].id == "rate":
        remark = Text("They are right for {$rate} = {eta}.", eta=verdict.eta)
        return replace(verdict, remark=remark)
    if not verdict.agrees:
        return verdict
    if remark_on_growth := _blow_up(verdict):
        if finite < verdict.count:
            message = Text("{remark} From row {row} on, the numbers are too large to compute with.")
            remark_on_growth = message.filled(remark=remark_on_growth, row=finite)
        return replace(verdict, remark=remark_on_growth, finished=False)
    if finite < verdict.count:
        return replace(
            verdict, first_difference=finite, causes=(causes.NOT_FINITE,), finished=False
        )
    ending: Label = Text("The last row does not meet the stopping rule yet.")
    if verdict.finished:
        ending = Text("The last row meets the stopping rule.")
    elif isinstance(rule, PerceptronRule) and finite > 2 and rule.can_finish() is False:
        ending = CYCLING
    return replace(verdict, remark=ending if finite > 1 else "")


def _blow_up(verdict: Verdict) -> Text | None:
    rule, values = verdict.rule, verdict.rule.table.values
    if isinstance(rule, NewtonRule) and rule.is_singular:
        return Text(
            "The Hessian has become singular, so the last steps cannot be checked. Start from "
            "zero, and add a penalty if the classes can be separated."
        )
    limit = rule.stable_below()
    if not (isinstance(rule, Descent) and rule.is_sure and limit and (verdict.eta or 0) > limit):
        return None
    first, last = (rule.loss.value(values[k]) for k in (0, -1))
    is_cut_short = len(values) < verdict.count
    is_growing = rule.problem.method.regression and not rule.variant.stochastic
    if not (is_cut_short or is_growing or not last <= first):
        return None
    message = Text("But {$rate} is too large, so the steps overshoot: it is stable below {limit}.")
    return message.filled(limit=limit)
