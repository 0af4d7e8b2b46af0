"""Small problems with friendly numbers, to be worked by hand. A seed always gives the same one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.method import Method
from lmgui.core.outcome import Ending
from lmgui.core.problem import Problem
from lmgui.core.run import Run
from lmgui.core.text import Label, Text, show
from lmgui.methods.logistic.method import LOGISTIC_NEWTON
from lmgui.methods.perceptron.method import PERCEPTRON
from lmgui.methods.regression.method import REGRESSION_GD
from lmgui.methods.svm.method import SVM


@dataclass(frozen=True)
class Exercise:
    title: Text
    method: Method[Any]
    settings: Mapping[str, object]
    task: Text
    draw: Callable[[np.random.Generator], Dataset]
    is_friendly: Callable[[Run], object]

    def data(self, seed: int) -> Dataset:
        random = np.random.default_rng(seed)
        while True:  # about one draw in ten will do
            data = self.draw(random)
            run = Run(Problem(self.method, data, {**self.settings, "max_steps": 8})).finish()
            if self.is_friendly(run):
                return data


def _two_classes(random: np.random.Generator, low: int, high: int) -> Dataset:
    side = high - low + 1
    places = np.divmod(random.choice(side**2, 4, replace=False), side)
    return Dataset(
        np.column_stack(places) + low, random.permutation([0, 0, 1, 1]), classes=("−1", "+1")
    )


def _along_a_line(random: np.random.Generator) -> Array:
    return np.sort(random.choice(np.arange(-2, 4), 4, replace=False))


def _near_a_line(random: np.random.Generator) -> Dataset:
    x = _along_a_line(random)
    return Dataset(
        x, random.choice([-2, -1, 1, 2]) * x + random.integers(1, 4, 4), input_names=["x"]
    )


def _overlapping(random: np.random.Generator) -> Dataset:
    y = random.permutation([0, 1, 1, int(random.integers(2))])
    return Dataset(_along_a_line(random), y, classes=("0", "1"), input_names=["x"])


def _ends_in(run: Run, steps: range) -> bool:
    return run.outcome is not None and run.outcome.ending is Ending.CONVERGED and run.last in steps


def _first_step_is_round(run: Run, places: int) -> bool:
    first = np.array([run.trace.value(name, 1) for name in ("b", "w₁")])
    return bool(np.abs(first).min() > 0.05 and np.allclose(first, first.round(places), atol=1e-9))


def _stays_round(run: Run) -> bool:
    models: list[Any] = [steps[-1].model for _, steps in run.history.kept()]
    numbers = np.array([[*model.alpha, model.bias] for model in models])
    moves_pairs = all(len(run.trace.focus(k)) == 2 for k in range(1, run.last + 1))
    return moves_pairs and np.allclose(numbers, numbers.round(3), rtol=0, atol=1e-9)


def _has_boundary(run: Run) -> bool:
    return any(abs(run.trace.value(name, run.last)) > 1e-9 for name in ("w₁", "w₂"))


EXERCISES = {
    each.method.id: each
    for each in (
        Exercise(
            Text("The perceptron"),
            PERCEPTRON,
            {"order": "first"},
            Text(
                "Run the perceptron from zero with {$rate} = {eta}, until no mistake is left. A "
                "point on the boundary is a mistake. Write a row after each correction."
            ),
            lambda random: _two_classes(random, -2, 3),
            lambda run: _ends_in(run, range(3, 6)),
        ),
        Exercise(
            Text("Gradient descent"),
            REGRESSION_GD,
            {"eta": 0.1, "max_steps": 3},
            Text(
                "Fit a line by {max_steps} steps of gradient descent from zero, with {$rate} = "
                "{eta}. Use the mean gradient of half the squared error. Give three decimal places."
            ),
            _near_a_line,
            lambda run: run.last > 3 and _first_step_is_round(run, 2),
        ),
        Exercise(
            Text("Newton's method"),
            LOGISTIC_NEWTON,
            {"max_steps": 2},
            Text(
                "Fit logistic regression by {max_steps} Newton steps from zero. Give three decimal "
                "places, and keep more while you work."
            ),
            _overlapping,
            lambda run: _ends_in(run, range(3, 9)) and _first_step_is_round(run, 2),
        ),
        Exercise(
            Text("SMO"),
            SVM,
            {"pairs": "platt", "C": 1},
            Text(
                "Solve the linear SVM with C = {C} by SMO, from α = 0 and b = 0. Choose any pair "
                "that can move. Write every α and b after each pair, to three decimal places."
            ),
            lambda random: _two_classes(random, 0, 3),
            lambda run: _ends_in(run, range(2, 4)) and _stays_round(run) and _has_boundary(run),
        ),
    )
}


def task_of(problem: Problem) -> Label:
    exercise = EXERCISES.get(problem.method.id)
    return exercise.task.filled(**vars(problem.asked), cast=problem.cast) if exercise else ""


def points_of(problem: Problem) -> list[Text]:
    """A line for each point, as an exercise states it."""
    data, is_signed = problem.data, problem.method in (PERCEPTRON, SVM)
    targets = [f"{t:+g}".replace("-", "−") for t in data.signs] if is_signed else data.y.tolist()
    line = Text("{$input:n} = {x},  {$target:n} = {t}", cast=problem.cast)
    return [
        line.filled(n=n, x=show(x.squeeze()), t=t)
        for n, (x, t) in enumerate(zip(data.X, targets, strict=True), 1)
    ]
