"""Every choice of pair shares the textbook's step, and its cards tell the truth about it."""

import numpy as np
import pytest
from sklearn.svm import SVC

from lmgui.core.dataset import Dataset
from lmgui.core.frame import frame_at
from lmgui.core.marks import Captions
from lmgui.core.notation import set_notation
from lmgui.core.outcome import InputError
from lmgui.core.panel import Look
from lmgui.core.problem import Problem
from lmgui.core.text import show
from lmgui.methods.svm.method import SVM
from lmgui.methods.svm.panels.box import BOX
from lmgui.methods.svm.params import OPENING
from lmgui.numerics.kkt import kkt_violations
from lmgui.qt.paint.formulas import typeset
from lmgui.views.card import card_of
from tests.displayed import evaluate
from tests.methods.svm.test_svm import assert_kkt, blobs, train

TEXTBOOK = ["platt", "simplified"]
RULES = ["second-order", *TEXTBOOK]
TRIO = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]


def pair_steps(run):
    frames = (frame_at(run, index) for index in range(1, run.last + 1))
    return [frame for frame in frames if frame.step.phase.id == "update"]


def cards(run, index):
    return [card_of(frame_at(run, index, k)) for k in range(len(frame_at(run, index).steps))]


def box_ends(alpha_i, alpha_j, is_one_class, C):
    if is_one_class:
        return max(0, alpha_i + alpha_j - C), min(C, alpha_i + alpha_j)
    return max(0, alpha_j - alpha_i), min(C, C + alpha_j - alpha_i)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("pairs", RULES)
def test_each_step_is_the_textbook_step_worked_out_from_scratch(pairs, seed):
    X, y = blobs(14, seed=seed)
    C, K = (0.1, 1, 1, 5)[seed], (X @ X.T + 1) ** 2
    given = np.random.default_rng(seed).permutation(14)[: 2 * seed] + 1
    run = train(X, y, True, kernel="polynomial", C=C, pairs=pairs, first_pairs=given, max_steps=25)
    used = [n + 1 for frame in pair_steps(run) for n in frame.step.focus]
    assert used[: len(given)] == list(given)
    for frame in pair_steps(run):
        (i, j), old, b = frame.step.focus, frame.previous.alpha, frame.previous.bias
        E, eta = K @ (old * y) + b - y, K[i, i] + K[j, j] - 2 * K[i, j]
        L, H = box_ends(old[i], old[j], y[i] == y[j], C)
        new = old.copy()
        new[j] = np.clip(old[j] + y[j] * (E[i] - E[j]) / eta, L, H)
        new[i] += y[i] * y[j] * (old[j] - new[j])
        shown = [frame.step.values[name] for name in ("E_i", "E_j", "η", "L", "H")]
        assert shown == pytest.approx([E[i], E[j], eta, L, H], abs=1e-9)
        assert frame.model.alpha == pytest.approx(new, abs=1e-9)
        if pairs in TEXTBOOK and (frame.model.alpha != old).any():
            b_1, b_2 = (y - K @ (new * y))[[i, j]]
            free_i, free_j = (1e-9 < new[n] < C - 1e-9 for n in (i, j))
            expected = b_1 if free_i else b_2 if free_j else (b_1 + b_2) / 2
            assert frame.model.bias == pytest.approx(expected, abs=1e-9)
            assert kkt_violations(frame.model.alpha, y * frame.scores, C)[[i, j]].max() < 1e-9


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("pairs", TEXTBOOK)
def test_the_pair_is_the_one_that_the_card_describes(pairs, seed):
    X, y = blobs(20, seed=seed)
    last = -1
    for frame in pair_steps(train(X, y, True, pairs=pairs, seed=seed, max_steps=40)):
        (i, j), alpha, E = frame.step.focus, frame.previous.alpha, frame.previous.scores(X) - y
        rises, falls = np.where(y > 0, alpha < 1, alpha > 0), np.where(y > 0, alpha > 0, alpha < 1)
        partners = np.outer(rises, falls) & (E - E[:, None] > 1e-11)
        partners |= partners.T
        violations = kkt_violations(alpha, y * (E + y), 1) * partners.any(axis=1)
        violators = np.flatnonzero(violations > 1e-3)
        assert partners[i, j]
        if pairs == "platt":
            free = [n for n in violators if 0 < alpha[n] < 1]
            assert violations[i] == pytest.approx(violations[free or violators].max())
            assert abs(E[i] - E[j]) == pytest.approx(np.abs(E[i] - E)[partners[i]].max())
        else:
            assert i == next(iter(violators[violators > last]), violators[0])
        last = i


@pytest.mark.parametrize("settings", [{"C": 0.01}, {"C": 3}, {"margin": "hard"}])
@pytest.mark.parametrize("pairs", TEXTBOOK)
def test_textbook_rules_reach_libsvm_and_never_leap(pairs, settings):
    X, y = blobs(16, apart=2.5 if "margin" in settings else 0.7)
    C = settings.get("C", 1e9)
    run = train(X, y, True, kernel="gaussian", sigma=1, pairs=pairs, tol=1e-7, **settings)
    assert run.outcome.ending == "converged"
    assert_kkt(run.result.model, X, y, C, 2e-7)
    expected = SVC(C=C, gamma=0.5, tol=1e-9).fit(X, y).decision_function(X)
    assert np.ptp(run.result.model.scores(X) - expected) < 1e-4
    assert max(len(run.trace.focus(k)) for k in range(run.last + 1)) == 2


@pytest.mark.parametrize("seed", [8, 12, 13])
@pytest.mark.parametrize("pairs", TEXTBOOK)
def test_a_bias_that_no_pair_can_mend_is_centred_in_a_step_of_its_own(pairs, seed):
    X, y = blobs(10, seed=seed)
    frame = frame_at(train(X, y, True, C=0.05, pairs=pairs))
    assert "No pair can raise the dual" in frame.step.sentence
    assert (frame.model.alpha == frame.previous.alpha).all()
    assert kkt_violations(frame.model.alpha, frame.previous.margins, 0.05).max() > 1e-3
    assert_kkt(frame.model, X, y, 0.05, 1e-12)


@pytest.mark.parametrize("pairs", RULES)
@pytest.mark.parametrize(
    ("given", "why"),
    [("1,2", "L = H = 0"), ("1,3,1,3", "errors are equal"), ("1,3,2,1", "already at that end")],
)
def test_a_pair_that_cannot_move_says_why(pairs, given, why):
    run = train(*TRIO, True, pairs=pairs, first_pairs=given)
    index = len(given) // 3
    frame = frame_at(run, index)
    assert frame.model.report()["b"] == frame.previous.report()["b"]
    assert (frame.model.alpha == frame.previous.alpha).all()
    assert all(why in card.sentence for card in cards(run, index)[2:])
    assert "stays" in str(BOX.draw(frame, Look()).caption)
    assert run.result.model.alpha == pytest.approx([0.25, 0, 0.25], abs=1e-3)


def test_a_given_pair_joins_the_working_set_and_the_card_admits_to_one():
    X, y = blobs(700)
    run = train(X, y, True, first_pairs="699,700,350,351", max_steps=5)
    assert [run.trace.focus(k) for k in (1, 2)] == [[698, 699], [349, 350]]
    assert run.result.model.own_scores == pytest.approx(run.result.model.scores(X))
    assert "working set" in cards(run, 3)[0].sentence
    assert "working set" not in cards(train(*blobs(300), True, max_steps=1), 1)[0].sentence


@pytest.mark.parametrize(
    ("given", "cause"),
    [("1,9", "point 9"), ("0,1", "point 0"), ("1,1.5", "1.5"), ("2,2", "itself"), ("1", "partner")],
)
def test_pairs_that_do_not_exist_are_refused_with_a_remedy(given, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        Problem(SVM, Dataset(*TRIO), {"first_pairs": given})
    assert refusal.value.remedy.settings == {"first_pairs": ()}


@pytest.mark.parametrize("pairs", RULES)
def test_choosing_a_pair_keeps_the_steps_before_it(pairs):
    X, y = blobs(30)
    run = train(X, y, True, pairs=pairs, max_steps=9)
    chosen = train(X, y, True, pairs=pairs, max_steps=9, **SVM.choose_pair(run.trace, 5, (7, 2)))
    assert chosen.trace["dual"][:6].tolist() == run.trace["dual"][:6].tolist()
    assert chosen.trace.focus(6) == [7, 2]


@pytest.mark.parametrize("margin", ["soft", "hard"])
@pytest.mark.parametrize("pairs", RULES)
def test_the_cards_arithmetic_is_right_and_the_box_names_its_ends(pairs, margin):
    run = train(*blobs(12, apart=1.2), True, pairs=pairs, margin=margin, C=0.3, max_steps=8)
    for frame in pair_steps(run):
        for line in (line for card in cards(run, frame.index) for line in card.working):
            (worked, slack), (shown, rounding) = map(evaluate, line.split(" = ")[1:])
            assert abs(worked - shown) <= slack + rounding + 1e-12, line
        marks = BOX.draw(frame, Look()).plots[0].marks
        names = {text for mark in marks if isinstance(mark, Captions) for text in mark.texts}
        assert {f"{end} = {show(frame.step.values[end])}" for end in "LH"} <= names


@pytest.mark.parametrize(
    ("book", "error"),
    [("bishop", "{y}({x}_i) - {t}_i"), ("lihang", "{g}({x}_i) - {y}_i"), ("ng", "{f}({{x}^{(i)}}")],
)
def test_the_rules_follow_the_book(book, error):
    run = train(*TRIO, True, pairs="platt")
    set_notation(book)
    try:
        shown = [*cards(run, 0), *cards(run, 1)]
    finally:
        set_notation("bishop")
    assert error in shown[1].rules[0]
    assert all(typeset(rule) for card in shown for rule in card.rules)


def test_a_leap_says_that_it_is_not_smo_and_shows_its_numbers():
    X, y = blobs(100)
    run = train(X, y, True, C=100)
    frames = [frame_at(run, index) for index in range(OPENING, run.last + 1)]
    leaps = [frame for frame in frames if frame.step.phase.id == "leap"]
    assert leaps
    for frame in leaps:
        card, F = card_of(frame), list(frame.step.focus)
        assert "not part of SMO" in card.sentence
        assert ("edge" in card.sentence) == (frame.model.alpha[F[0]] in (0, 100))
        spreads = [float(evaluate(n)[0]) for n in card.results[0].split(": ")[1].split(" → ")]
        errors = [(model.scores(X) - y)[F] for model in (frame.previous, frame.model)]
        assert spreads == pytest.approx(np.ptp(errors, axis=1), rel=1e-3, abs=1e-9)
    with pytest.raises(InputError, match=str(OPENING)):
        SVM.choose_pair(run.trace, OPENING, (0, 1))


def test_a_tiny_error_can_be_checked_by_hand_from_the_score_that_is_shown():
    run, tiny = train(*blobs(40), True, tol=1e-7), 0
    for frame in pair_steps(run):
        for line in cards(run, frame.index)[0].working:
            _, difference, error = line.split(" = ")
            tiny += 1e-13 < abs(E := evaluate(error)[0]) < 1e-5
            assert evaluate(difference)[0] == pytest.approx(E, rel=0.06, abs=1e-13)
    assert tiny
