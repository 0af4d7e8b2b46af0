"""What a sub-step says and draws. It is worked out from the variables when someone looks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lmgui.core.arrays import Array
from lmgui.core.marks import Mark
from lmgui.core.text import Label, Text


class Terms(NamedTuple):
    """A gradient: the sum of error × features over some samples, plus a penalty, over a divisor."""

    samples: Array
    errors: Array  # a row for each sample, with several classes
    features: Array
    penalty: Array
    divisor: int
    error_name: Text


@dataclass(frozen=True, eq=False)
class Narration:
    """Templates, filled from the step's measures, the algorithm's variables and `values`.

    They name symbols by role (see `notation`). `{i}` and `{j}` are the numbers, from 1, of the
    first two samples in focus, and `{before[w]}` is w as the iteration before left it.
    """

    sentence: Text  # why this happens
    rule: str = ""  # the formula, in LaTeX; a newline starts another line
    # The rule with the numbers in: "name = expression = {result}". Expressions use + − × / ( ),
    # · for a dot product, ² √ ‖v‖ min max exp ln, and (1, 2) for a vector. Tests evaluate them.
    working: Sequence[str] = ()
    results: Sequence[Label] = ()  # what changed: "α{i:sub}: {old} → {new}\t{remark}"
    marks: Sequence[Mark] = ()  # drawn on the canvas during this sub-step
    values: Mapping[str, Any] = field(default_factory=dict)  # numbers that are only for show
    matrices: Mapping[str, Array] = field(default_factory=dict)  # by name; small ones are shown
    terms: Callable[[], Terms] | None = None
