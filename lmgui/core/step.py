"""One sub-step of a run: a phase, with the algorithm's variables as they were then."""

from collections.abc import Callable, Generator, Mapping, Sequence
from types import CodeType
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from lmgui.core.algorithm import Measures, Phase, Solver, Variables
from lmgui.core.marks import Mark
from lmgui.core.model import Model
from lmgui.core.narration import Narration
from lmgui.core.notation import casting, notation, spell_latex
from lmgui.core.outcome import Outcome
from lmgui.core.text import Label, Text, fill

# For each phase, its narration, or a function of the solver and the step that works one out.
Script: TypeAlias = Mapping[Phase, Narration | Callable[[Any, "Step"], Narration]]


class Stretch(NamedTuple):
    """The code that ran for a sub-step: from one yield to the next, as bytecode offsets."""

    code: CodeType
    resumed: int | None  # None if it ran from the top of the function
    yielded: int


class Step:
    """Its model, measures and narration are made when they are first asked for."""

    __slots__ = (
        "_measures",
        "_model",
        "_narration",
        "before",
        "phase",
        "script",
        "solver",
        "source",
        "values",
    )

    def __init__(
        self,
        solver: Solver,
        script: Script,
        phase: Phase,
        values: Variables,
        before: Variables,
        source: Stretch | None,
    ) -> None:
        self.solver, self.script, self.phase = solver, script, phase
        self.values = values
        self.before = before  # the variables at the end of the iteration before
        self.source = source  # None in a run that nobody watches
        self._model: Model | None = None
        self._measures: Measures | None = None
        self._narration: tuple[str, Narration] | None = None  # with its notation

    @property
    def ends_iteration(self) -> bool:
        return self.phase.ends_iteration

    @property
    def model(self) -> Model:
        if self._model is None:
            assert self.ends_iteration, "a sub-step has no model"
            self._model = self._make_model()
        return self._model

    @property
    def measures(self) -> Measures:
        if self._measures is None:
            self._measures = self._make_measures() if self.ends_iteration else {}
        return self._measures

    @property
    def narration(self) -> Narration:
        if self._narration is None or self._narration[0] != notation():
            with np.errstate(all="ignore"):
                self._narration = notation(), self._make_narration()
        return self._narration[1]

    @property
    def focus(self) -> Sequence[int]:
        return self.solver.focus(self.phase, self.values)

    @property
    def marks(self) -> Sequence[Mark]:
        return self.narration.marks

    @property
    def sentence(self) -> str:
        return self.say(self.narration.sentence)

    @property
    def rules(self) -> list[str]:
        """LaTeX, in the present notation."""
        with casting(self.solver.cast):
            return spell_latex(self.narration.rule).splitlines()

    def say(self, template: Label) -> str:
        numbers = dict(zip("ij", (int(n) + 1 for n in self.focus), strict=False))
        values = {"before": self.before, **self.measures, **self.values}
        values |= {**self.narration.values, **numbers}
        values["cast"] = self.solver.cast
        if isinstance(template, Text):
            return str(template.filled(**values))
        return fill(template, values)

    def freeze(self) -> None:
        """Make the last step of an iteration safe to keep while the algorithm goes on."""
        _ = self.measures, self.model

    def _make_model(self) -> Model:
        return self.solver.model(self.values)

    def _make_measures(self) -> Measures:
        return self.solver.measures(self.values)

    def _make_narration(self) -> Narration:
        if self.phase not in self.script:
            raise LookupError(f"The method's script has no narration for `{self.phase.id}`.")
        entry = self.script[self.phase]
        return entry if isinstance(entry, Narration) else entry(self.solver, self)


# The sub-steps of one update; the last has the model. Iteration 0 is the start.
Iteration: TypeAlias = tuple[Step, ...]
Steps: TypeAlias = Generator[Iteration, None, Outcome]


def size_of(iteration: Iteration) -> int:
    """Roughly, in bytes. The last step has the variables of all the steps, and the only model."""
    last = iteration[-1]
    size = sum([300 + 40 * len(step.values) for step in iteration])
    size += sum([value.nbytes for value in last.values.values() if type(value) is np.ndarray])
    return size + 80 * len(last.measures) + last.model.nbytes
