"""A frame or a run in a few words."""

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.frame import Frame
from lmgui.core.outcome import Ending
from lmgui.core.run import Run
from lmgui.core.text import Text
from lmgui.numerics.metrics import rmse

_ENDINGS = {
    Ending.CONVERGED: Text("Converges at step {n}"),
    Ending.STEP_LIMIT: Text("Step limit at {n}"),
    Ending.DIVERGED: Text("Diverges"),
    Ending.NOT_SEPARABLE: Text("Not separable"),
    Ending.UNBOUNDED: Text("No finite optimum"),
    Ending.NEEDS_DATA: Text("Needs data"),
}


def on_boundary(frame: Frame) -> Array:
    """These are counted apart: to the perceptron they are mistakes, and to the rest positive."""
    scores = frame.scores
    return scores == frame.threshold if scores.ndim == 1 else np.zeros(len(scores), bool)


def mistaken(frame: Frame) -> Array:
    return np.asarray((frame.decide(frame.scores) != frame.data.y) & ~on_boundary(frame))


def quality(frame: Frame) -> Text:
    data, unseen, scores = frame.data, frame.data.held_out, frame.held_out_scores
    if frame.problem.method.regression:
        train = f"{rmse(frame.scores - data.y):.3g}"
        if unseen is None or scores is None:
            return Text("RMS error {train}", train=train)
        test = f"{rmse(scores - unseen.y):.3g}"
        return Text("RMS error {train}, held out {test}", train=train, test=test)
    level = np.count_nonzero(on_boundary(frame))
    if level == len(data) and not frame.threshold:
        return Text("every score is 0")
    correct = len(data) - level - np.count_nonzero(mistaken(frame))
    words = Text("{correct} of {total} correct", correct=correct, total=len(data))
    if level:
        words = Text("{count}, {level} on the boundary", count=words, level=level)
    if unseen is None or scores is None:
        return words
    correct = np.count_nonzero(frame.decide(scores) == unseen.y)
    both = Text("{count}; held out, {correct} of {total}")
    return both.filled(count=words, correct=correct, total=len(unseen))


def ending(run: Run) -> Text:
    if run.outcome and run.outcome.title:
        return run.outcome.title
    if run.outcome and run.outcome.ending == Ending.CONVERGED and not run.problem.is_iterative:
        return Text("Solved")
    return _ENDINGS[run.outcome.ending].filled(n=run.last) if run.outcome else Text("Training…")
