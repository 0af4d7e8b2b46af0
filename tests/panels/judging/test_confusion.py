import numpy as np

from lmgui.core.dataset import Dataset
from lmgui.core.frame import frame_at
from lmgui.core.panel import Look
from lmgui.panels.judging.confusion import CONFUSION, ConfusionOptions
from tests.linear_cases import train


def test_a_lit_cell_shows_its_held_out_images():
    X, y = np.random.default_rng(0).normal(size=(60, 4, 3)), np.arange(60) % 2
    unseen = Dataset(X[30:], y[30:], classes="AB")
    frame = frame_at(train("smm", Dataset(X[:30], y[:30], classes="AB", held_out=unseen)))
    strip = CONFUSION.draw(frame, Look(options=ConfusionOptions(cell=(1, 2)))).plots[-1]
    missed = unseen.X[(unseen.y == 0) & (frame.model.predict(unseen.X) == 1)]
    assert strip.marks
    assert np.array_equal([mark.values for mark in strip.marks], missed[: len(strip.marks)])
