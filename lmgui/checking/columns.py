"""Which columns of a trace are the weights, which is the bias, and which counts the steps."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lmgui.checking.digits import digits_of
from lmgui.checking.rows import Rows
from lmgui.core.arrays import Array

HUGE = 1e120  # squares of more would overflow

_BIAS = re.compile(r"b|bias|intercept|const(ant)?|offset|偏置|截距")
_NUMBERED = re.compile(r"(?:w|ŵ|weights?|theta|θ|beta|β|b|coef|alphas?|α|a|x|v|权重)(\d*)")
_STEP = re.compile(r"steps?|it(er(ation)?s?)?|epochs?|pass|round|row|no|[kint]|步数?|迭代(次数)?")
_EXTRA = re.compile(
    r".*(loss|cost|err(or)?|objective|mse|grad|norm|acc|mistake|损失|误差).*|[jel]|eta|lr|rate"
    r"|point|dual|time|d[wb]\d*"
)


@dataclass(frozen=True, eq=False)
class Table:
    """The weights alone, up to the first row that is not finite."""

    values: Array  # the bias first, or for multipliers last
    columns: Sequence[int]  # where each of those is among the student's own
    slack: Array  # how far each number may be from the right one
    doubt: Array  # how far it may be from the one that the student went on from
    noise: float
    counts: Array | None  # the steps' own numbers
    has_alphas: bool = False
    may_turn: bool = False  # nothing says whether the bias is first or last

    @cached_property
    def turned(self) -> "Table":
        """With the bias taken from the other end of the row."""
        names, shift = ("values", "slack", "doubt"), -1 if self.has_alphas else 1
        arrays = {name: np.roll(getattr(self, name), shift, axis=1) for name in names}
        return replace(self, columns=np.roll(self.columns, shift).tolist(), **arrays)

    @cached_property
    def is_whole(self) -> bool:
        return not (self.values % 1).any()

    def leeway(self, at: Array) -> Array:
        """What rounding alone may put between these rows and those before them."""
        sizes = np.abs(self.values[at]) + np.abs(self.values[at - 1])
        leeway: Array = self.slack[at] + self.doubt[at - 1] + self.noise * sizes
        return leeway

    def changes(self, at: Array) -> Array:
        changes: Array = self.values[at] - self.values[at - 1]
        return changes


def weights_in(rows: Rows, size: int, input_names: Sequence[str]) -> Table | None:
    """None if the trace does not have this many."""
    names, inputs = _tidy(rows.names), _tidy(input_names)
    if any(re.match("alpha.|α.", name) for name in names):
        return None
    for columns in _candidates(rows, names, inputs):
        if len(columns) == size:
            bias = [k for k in columns if _BIAS.fullmatch(names[k])][:1]
            others = _in_order([k for k in columns if k not in bias], names, inputs)
            # In y = a + bx, b is no bias.
            is_sure = bool(bias) and (names[bias[0]] != "b" or "a" not in names)
            return replace(_table(rows, bias + others, names), may_turn=size > 1 and not is_sure)
    return None


def alphas_in(rows: Rows, count: int) -> Table | None:
    """One for each point, and perhaps b."""
    names = _tidy(rows.names)
    for columns in _candidates(rows, names, ()):
        bias = [k for k in columns if _BIAS.fullmatch(names[k])][:1]
        others = [k for k in columns if k not in bias]
        if len(others) == count or (len(others) == count + 1 and not bias):
            table = _table(rows, _in_order(others, names, ()) + bias, names)
            return replace(table, has_alphas=True, may_turn=len(others) > count)
    return None


def width_of(rows: Rows) -> int:
    """How many of its columns seem to be weights."""
    return len(_candidates(rows, _tidy(rows.names), ())[0])


def _candidates(rows: Rows, names: Sequence[str], inputs: Sequence[str]) -> list[list[int]]:
    every = list(range(len(names)))
    others = [k for k in every if not (_STEP.fullmatch(names[k]) or _EXTRA.fullmatch(names[k]))]
    known = [k for k in every if names[k] in inputs or _is_weight(names[k])]
    uncounted = [others[1:]] if others and _is_count(rows.values[:, others[0]]) else []
    # In y = kx + b, k is a weight, but not if it counts.
    rest = [k for k in every if not (_STEP.fullmatch(names[k]) and _is_count(rows.values[:, k]))]
    return [*([known] if len(known) > 1 else []), others, *uncounted, rest]


def _is_weight(name: str) -> bool:
    return bool(_BIAS.fullmatch(name) or _NUMBERED.fullmatch(name))


def _is_count(column: Array) -> bool:
    return len(column) > 2 and bool((column % 1 == 0).all() and (np.diff(column) > 0).all())


def _in_order(columns: list[int], names: Sequence[str], inputs: Sequence[str]) -> list[int]:
    if all(names[k] in inputs for k in columns):
        return sorted(columns, key=lambda k: inputs.index(names[k]))
    numbers = {k: int(m[1]) for k in columns if (m := _NUMBERED.fullmatch(names[k])) and m[1]}
    return sorted(columns, key=numbers.__getitem__) if len(numbers) == len(columns) else columns


def _tidy(names: Sequence[str]) -> list[str]:
    return [re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", n).lower())[:40] for n in names]


def _table(rows: Rows, columns: list[int], names: Sequence[str]) -> Table:
    for k in columns:
        if k in rows.faults:
            raise rows.faults[k]
    values = rows.values[:, columns]
    is_finite = (np.abs(values) < HUGE).all(axis=1)
    count = len(values) if is_finite.all() else int(is_finite.argmin())
    values = values[:count]
    written = None if rows.places is None else rows.places[:count, columns]
    slack, finest, noise = digits_of(values, written) if count else (values, values, 0.0)
    doubt = slack.copy()
    doubt[:1] = finest[:1] * (values[:1] % 1 != 0).any()  # a start is chosen, not worked out
    spare = (k for k in range(len(names)) if k not in columns)
    counters = (rows.values[:count, k] for k in spare if not names[k] or _STEP.fullmatch(names[k]))
    counts = next(filter(_is_count, counters), None)
    return Table(values, columns, slack, doubt, noise, counts)
