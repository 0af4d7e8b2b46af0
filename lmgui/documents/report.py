"""A run as plain values, under the public names that `run --json` and the Python API share."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.labels import places_among
from lmgui.core.model import UNDECIDED, Model
from lmgui.core.outcome import InputError
from lmgui.core.params import settings_of
from lmgui.core.problem import Problem
from lmgui.core.run import Iterations, Run
from lmgui.core.step import Step
from lmgui.core.text import Text
from lmgui.numerics.metrics import auc, confusion, rmse

UNKNOWN = UNDECIDED - 1  # a class that was not trained on, and so is never predicted


def run_report(run: Run) -> dict[str, Any]:
    problem, data = run.problem, run.problem.data
    assert run.outcome is not None, "the run must have ended"
    report: dict[str, Any] = {
        "method": problem.method.id,
        "params": settings_of(problem.params),
        "outcome": run.outcome.ending.value,
        "message": str(run.outcome.message),
        "n_samples": len(data),
        "iterations": max(run.last, 0),
    }
    if not data.is_images:
        report["inputs"] = list(data.input_names)
    report["target"] = data.target_name
    if not problem.method.regression:
        report["classes"] = list(data.classes)
    if run.result is not None:
        model = run.result.model
        with np.errstate(all="ignore"):
            report |= _state(run.result, problem)
            report["train"] = _quality(model, model.training_scores(data), data.y, problem)
    return report


def step_reports(problem: Problem) -> Iterator[tuple[dict[str, Any], Model]]:
    iterations = iter(Iterations(problem))
    while True:
        with np.errstate(all="ignore"):
            if (item := next(iterations, None)) is None:
                return
            index, steps = item
            report = {"iteration": index, "focus": [int(n) for n in steps[-1].focus]}
            report |= _state(steps[-1], problem) | {"says": [step.sentence for step in steps]}
        yield report, steps[-1].model


def held_out_report(problem: Problem, model: Model, test: Dataset) -> dict[str, Any]:
    with np.errstate(all="ignore"):
        scores = scores_of(problem, model, test.X)
        if problem.method.regression:
            return _quality(model, scores, test.y, problem) | {"predictions": scores}
        report = _quality(model, scores, class_indices(problem.data.classes, test), problem)
        report["predictions"] = class_names(problem, model.decide(scores))
        if scores.ndim == 1:
            report["scores"] = scores
        if (probabilities := model.probabilities(scores)) is not None:
            report["probabilities"] = probabilities
    return report


def class_indices(classes: Sequence[str], test: Dataset) -> Array:
    """Each sample's place among these classes, or UNKNOWN."""
    return np.take(places_among(classes, test.classes, UNKNOWN), test.y)


def scores_of(problem: Problem, model: Model, X: Array) -> Array:
    check_inputs(problem, X)
    return model.scores(problem.to_solver(X))


def check_inputs(problem: Problem, X: Array) -> None:
    if X.shape[1:] != problem.data.X.shape[1:]:
        given, wanted = ("×".join(map(str, array.shape[1:])) for array in (X, problem.data.X))
        message = Text("These samples have {given} inputs, but the model was trained on {wanted}.")
        raise InputError(message.filled(given=given, wanted=wanted))


def class_names(problem: Problem, decisions: Array) -> list[str | None]:
    return [None if k == UNDECIDED else problem.data.classes[k] for k in decisions]


def plain(value: Any) -> Any:
    """As strict JSON can hold it: lists for arrays, and None for a number that is not finite."""
    if isinstance(value, np.ndarray | np.generic):
        is_finite = value.dtype.kind != "f" or np.isfinite(value).all()
        return value.tolist() if is_finite else plain(value.tolist())
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _state(step: Step, problem: Problem) -> dict[str, Any]:
    measures = step.measures
    state: dict[str, Any] = {k: float(measures[k]) for k in ("objective", "dual") if k in measures}
    if "objective" in state:
        state["cost"] = state["objective"] * problem.cost_scale
    return state | {"model": step.model.report()}


def _quality(model: Model, scores: Array, truth: Array, problem: Problem) -> dict[str, Any]:
    if problem.method.regression:
        return {"rmse": rmse(scores - truth)}
    decisions, known = model.decide(scores), truth != UNKNOWN
    quality = {
        "accuracy": float(np.mean(decisions == truth)),
        "confusion": confusion(truth, decisions, len(problem.data.classes)),
    }
    if not known.all():
        truth, scores = truth[known], scores[known]
    area = auc(truth == 1, scores) if scores.ndim == 1 else None
    return quality if area is None else quality | {"auc": area}
