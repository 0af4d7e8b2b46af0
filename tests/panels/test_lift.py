import numpy as np
import pytest

from lmgui.core.dataset import Dataset
from lmgui.core.frame import frame_at
from lmgui.core.panel import Look
from lmgui.panels.lift import LIFT, LiftOptions
from lmgui.panels.lift.scene import FixedMap, Stage
from lmgui.panels.lift.space import fixed_bowl
from tests.linear_cases import train

ANGLES = np.arange(40) * 2.4
X = (1 + np.arange(40)[:, None] % 2) * np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])
RINGS = Dataset(X * [1.2, 1] + 0.1, np.arange(40) % 2)


@pytest.mark.parametrize("kernel", ["polynomial", "gaussian"])
def test_the_fixed_map_is_the_squared_length_and_its_plane_parts_the_rings(kernel):
    frame, stage = frame_at(train("svm", RINGS, kernel=kernel)), Stage.of(RINGS.X)
    surface = fixed_bowl(frame, stage, FixedMap.of(stage))
    assert np.corrcoef(surface.heights, (RINGS.X**2).sum(axis=1))[0, 1] == pytest.approx(1)
    lifted = np.column_stack([stage.to_stage(RINGS.X), surface.heights])
    assert ((lifted @ surface.normal + surface.offset > 0) == RINGS.y).all()


def test_the_points_rise_in_proportion_and_do_not_move_with_training():
    run = train("svm", RINGS, kernel="polynomial")

    def places(rise, step=None):
        look = Look(options=LiftOptions(map="fixed", rise=rise))
        marks = LIFT.draw(frame_at(run, step), look).plots[0].marks
        drawn = [mark for mark in marks if getattr(mark, "samples", None) is not None]
        return np.vstack([m.xy for m in drawn])[
            np.concatenate([m.samples for m in drawn]).argsort()
        ]

    assert places(0.25) == pytest.approx(0.75 * places(0) + 0.25 * places(1))
    assert (places(1)[:, 1] > places(0)[:, 1]).all()
    assert places(1, step=0) == pytest.approx(places(1))


def test_on_one_input_each_point_rises_to_its_score():
    frame = frame_at(train("svm", Dataset(RINGS.X[:, 0], RINGS.y), kernel="gaussian"))
    marks = LIFT.draw(frame, Look(options=LiftOptions(rise=1))).plots[0].marks
    for mark in (risen := [m for m in marks if getattr(m, "shape", "") == "class"]):
        assert mark.xy[:, 1] == pytest.approx(frame.model.scores(mark.xy[:, :1]))
    assert sum(len(mark.xy) for mark in risen) == len(RINGS)
