"""What the probe says about a sample, against the model's own report."""

import numpy as np
import pytest

from lmgui.core.frame import frame_at
from lmgui.core.text import show
from lmgui.methods import METHODS
from lmgui.views.canvas.probe import probe_readout
from tests.linear_cases import blobs, train

CLASSIFIERS = [method.id for method in METHODS if method.on_points and not method.regression]


def facts(frame, n):
    title, *lines = (str(words) for words, _ in probe_readout(frame, frame.data.X[n], n))
    assert title == f"Point {n + 1}"
    return dict(line.rsplit(" = ", 1) for line in lines)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("method", CLASSIFIERS)
def test_it_names_the_class_that_the_model_predicts(method, classes):
    frame = frame_at(train(method, blobs(classes=classes, count=24, spread=0.2)))
    for n in range(3):
        assert facts(frame, n)["predicted class"] == frame.data.classes[frame.data.y[n]]


def test_it_gives_the_dual_perceptrons_multiplier():
    frame = frame_at(train("perceptron", blobs(count=24), form="dual", max_steps=30))
    alpha = frame.model.report()["alpha"]
    assert facts(frame, int(alpha.argmax()))["α"] == show(alpha.max())


def test_it_gives_the_score_of_each_classifier_that_the_point_trained():
    frame = frame_at(train("svm", blobs(classes=3, count=24)))
    said, model = facts(frame, 0), frame.model
    for contest, member in zip(model.contests, model.members, strict=True):
        score = show(member.scores(frame.data.X[:1])[0]) if np.isin(0, contest.rows) else None
        assert said.get(str(contest.title)) == score
