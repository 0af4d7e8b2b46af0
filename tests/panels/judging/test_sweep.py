import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from lmgui.core.dataset import Dataset
from lmgui.core.frame import frame_at
from lmgui.core.marks import Points, Rule
from lmgui.core.panel import Look
from lmgui.core.problem import Problem
from lmgui.core.run import Run
from lmgui.documents.catalogue import METHODS, method_named
from lmgui.documents.scene import Recipe
from lmgui.numerics.splits import folds
from lmgui.panels.judging.sweep import ranges_of
from lmgui.panels.judging.sweep_panel import sweep_panel
from tests.linear_cases import wave


class Swept:
    def __init__(self, method, data, against=None, second="none", **settings):
        self.frame = frame_at(Run(Problem(method_named(method), data, settings)).finish())
        self.panel = sweep_panel(self.frame)
        self.options = self.panel.options(
            **({"against": against} if against else {}), second=second
        )

    @property
    def key(self):
        return self.panel.job.key(self.frame, self.options)

    def findings(self):
        return list(self.panel.job.start(self.frame, self.options))[-1][1]

    def plots(self, findings=None):
        return self.panel.draw(self.frame, Look(options=self.options, findings=findings)).plots


def test_the_degree_is_judged_on_held_out_points():
    data, unseen = wave(), wave(seed=1)
    curve = np.polynomial.Polynomial.fit(data.X[:, 0], data.y, 4)
    errors = [np.sqrt(np.mean((curve(d.X[:, 0]) - d.y) ** 2)) for d in (data, unseen)]
    trial = Swept("regression", data.replace(held_out=unseen)).findings().trials[4]
    assert trial.values == (4,)
    assert_allclose([trial.training, trial.unseen], errors)


@pytest.mark.parametrize(
    ("method", "settings"),
    [("regression", {}), ("regression-gd", {"start": "1,1", "tol": 1e-10, "max_steps": 600})],
)
def test_without_held_out_points_it_cross_validates(method, settings):
    data = wave()
    predicted = cross_val_predict(
        LinearRegression(), data.X, data.y, cv=PredefinedSplit(np.arange(30) % 5)
    )
    swept = Swept(method, data, **settings)
    jobs = swept.panel.job.start(swept.frame, swept.options)
    trials = next(found.trials for _, found in jobs if len(found.trials) > 1)
    assert trials[1].unseen == pytest.approx(np.sqrt(np.mean((predicted - data.y) ** 2)))


def test_scaling_is_fitted_on_each_training_part_alone():
    random = np.random.default_rng(0)
    X = random.standard_cauchy((25, 3))  # its outliers make every part's scaling differ
    data = Dataset(X, X @ [1, 2, 3] + random.standard_normal(25))
    swept = Swept("regression", data, "lam", standardize=True, lam=1, penalize_bias=False)
    for trial in swept.findings().trials[18::4]:
        peer = make_pipeline(StandardScaler(), Ridge(alpha=trial.values[0]))
        predicted = cross_val_predict(peer, X, data.y, cv=PredefinedSplit(np.arange(25) % 5))
        assert trial.unseen == pytest.approx(np.sqrt(np.mean((predicted - data.y) ** 2)))


def test_a_classifiers_cross_validated_error_is_scikit_learns():
    data = Recipe("blobs", {"classes": 3, "noise": 1.5}).make()
    swept = Swept("logistic-newton", data, "lam", lam=1, penalize_bias=False)
    for trial in swept.findings().trials[18::4]:
        peer = LogisticRegression(C=1 / trial.values[0], tol=1e-10)
        predicted = cross_val_predict(peer, data.X, data.y, cv=PredefinedSplit(folds(data.y, 5)))
        assert trial.unseen == pytest.approx(100 * np.mean(predicted != data.y))


def test_the_map_of_c_and_sigma_is_scikit_learns_and_a_click_sets_both():
    data = Recipe("moons", {"size": 21, "noise": 0.6, "held_out": 50}).make()
    swept = Swept("svm", data, "c", "sigma", kernel="gaussian", tol=1e-7)
    found = swept.findings()
    assert len(found.trials) == 100
    for trial in found.trials[34::11]:
        C, sigma = trial.values
        peer = SVC(C=C, gamma=0.5 / sigma**2, tol=1e-7).fit(data.X, data.y)
        assert trial.unseen == pytest.approx(
            100 - 100 * peer.score(data.held_out.X, data.held_out.y)
        )
    [plot] = swept.plots(found)
    [star] = [
        mark.xy[0] for mark in plot.marks if isinstance(mark, Points) and mark.shape == "star"
    ]
    best = min(found.trials, key=lambda trial: trial.unseen)
    assert plot.click(*star + 0.1) == dict(zip(("C", "sigma"), best.values, strict=True))


def test_the_plot_marks_the_present_value_and_a_click_sets_another():
    settings = {"basis": "gaussian", "lam": math.exp(-3)}
    [drawn] = Swept("regression", wave(), "lam", **settings).plots()
    assert [m.x for m in drawn.marks if isinstance(m, Rule)] == [pytest.approx(-3)]
    assert drawn.click(-7.2, 0) == {"lam": math.exp(-7)}
    assert Swept("regression", wave(), **settings).plots()[0].click(8.4, 0) == {"centres": 8}


def test_choosing_a_swept_value_keeps_the_findings_and_another_setting_does_not():
    data = wave()
    key = Swept("regression", data).key
    assert Swept("regression", data, basis="polynomial", degree=7).key == key
    assert Swept("regression", data, lam=1).key != key


def test_tau_runs_from_full_rank_to_none_and_a_click_sets_it():
    data = Recipe("digits", {"noise": 0.6}).make()
    swept = Swept("smm", data, C=0.1, tau=0.4)
    found = swept.findings()
    assert (swept.panel.id, found.trials[0].rank, found.trials[-1].rank) == ("tau", 8, 0)
    trial = found.trials[6]
    clicked = Swept("smm", data, C=0.1, tau=trial.values[0]).frame.current.measures
    assert (trial.rank, 100 - trial.unseen) == pytest.approx((clicked["rank"], clicked["held_out"]))
    assert [swept.plots(found)[0].click(x, 0) for x in (0.5, -1)] == [{"tau": 0.5}, {"tau": 0}]


def test_too_few_samples_to_cross_validate_are_said_to_be_so():
    swept = Swept("svm", Dataset([[3, 3], [4, 3], [1, 1]], [1, 1, 0]))
    figure = swept.panel.draw(swept.frame, Look(findings=swept.findings()))
    assert "too few" in str(figure.caption)


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.id)
def test_every_value_on_offer_is_one_that_the_method_accepts(method):
    source = "digits" if not method.on_points else "sine" if method.regression else "overlap"
    limit = {"max_steps": 2} if hasattr(method.params, "max_steps") else {}
    data = Recipe(source).make()
    panel = Swept(method.id, data, **limit).panel
    for against in panel.options.__dataclass_fields__["against"].metadata["parameter"].choices:
        swept = Swept(method.id, data, against, **limit)
        [along] = ranges_of(swept.key[1])
        assert len(along.values) > 3
        for value, place in zip(along.values, along.places, strict=True):
            settings = swept.plots()[-1].click(place, 0)
            assert getattr(Problem(method, data, settings).asked, along.name) == value


def test_a_parameter_is_not_varied_against_itself():
    assert Swept("regression", wave(), "lam", second="lam").options.second == "none"


@pytest.mark.parametrize("inputs", [2, 30, 700])
def test_the_widths_tried_lie_well_to_both_sides_of_the_automatic_one(inputs):
    data = Dataset(np.random.default_rng(0).normal(size=(12, inputs)), np.arange(12) % 2)
    swept = Swept("svm", data, "sigma", kernel="gaussian", standardize=True)
    [widths] = ranges_of(swept.panel.job.subject(swept.frame, swept.options))
    assert 10 * widths.values[0] < swept.frame.params.sigma < widths.values[-1] / 10
