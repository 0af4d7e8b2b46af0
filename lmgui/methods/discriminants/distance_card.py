"""The lines that every linear discriminant's card begins with: a score is a distance."""

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.marks import Arrow, Mark, Points
from lmgui.core.model_card import CardLine, Case, Statement, Window
from lmgui.core.text import Text, fill
from lmgui.methods.shared.card import marks as m
from lmgui.methods.shared.card import symbols as s
from lmgui.models.linear import LinearModel
from lmgui.numerics.basis import LINEAR

ARROW = 60  # pixels


def discriminant() -> str:
    return f"$svm_score($input) = {s.dot('$normal', '$input')} + $offset"


def has_plane(case: Case) -> bool:
    model = case.model
    is_plain = not isinstance(model, LinearModel) or model.basis == LINEAR
    is_shared = getattr(case.params, "covariance", "shared") == "shared"
    return len(case.data.classes) == 2 and is_plain and is_shared


def _example(case: Case) -> tuple[int, m.Plane, Array]:
    plane, n = case.model.hyperplane(), case.sample(case.scores.argmax())
    assert plane is not None
    return n, plane, case.data.X[n]


def split(case: Case) -> Statement:
    sentence = Text(
        "{$normal} is normal to the hyperplane on which the score is 0. So any point is its foot "
        "on the hyperplane, plus a signed distance {$distance} along {$normal}."
    )
    rule = r"$input = $input_\perp + $distance \frac{$normal}{\|$normal\|}"
    n, (w, _), x = _example(case)
    if not (length := np.hypot.reduce(w, initial=0.0)):
        return Statement([sentence, s.NO_HYPERPLANE], rule)
    r = case.scores[n] / length
    values = {"i": case.number(n), "x": x, "r": r, "unit": w / length, "foot": x - r * w / length}
    return Statement(sentence, rule, ["{$input:i} = {foot} + {r:p} × {unit} = {x}"], values)


def distance(case: Case) -> Statement:
    sentence = Text(
        "Take the score of both sides. The foot scores 0, so a point's score is its distance "
        "times the length of {$normal}."
    )
    rule = discriminant() + "\n" r"$distance = \frac{$svm_score($input)}{\|$normal\|}"
    n, (w, b), x = _example(case)
    if not (length := np.hypot.reduce(w, initial=0.0)):
        return Statement([sentence, s.NO_HYPERPLANE], rule)
    working = [
        "{$svm_score}({$input:i}) = {w} " + ("·" if len(w) > 1 else "×") + " {x} + {b:p} = {y}",
        "{$distance} = {y} / {length} = {r}",
    ]
    values = {"i": case.number(n), "w": w, "x": x, "b": b, "y": case.scores[n], "length": length}
    return Statement(sentence, rule, working, {**values, "r": case.scores[n] / length})


def draw(case: Case, window: Window) -> list[Mark]:
    n, plane, x = _example(case)
    if not m.drawable(plane):
        return [m.rings(case, [n])]
    foot, marks = m.perpendicular(plane, x, window)
    length = np.hypot(*plane[0])
    unit, reach = plane[0] / length, ARROW * min(window.pixel)
    tail = foot - 1.5 * reach * np.array([-unit[1], unit[0]])
    ends = np.array([tail, tail + reach * unit])
    return [
        *marks,
        Arrow(ends, fill("{$normal}/‖{$normal}‖", {}), ink="second"),
        m.rings(case, [n]),
        Points(foot[None], size=8, ink="accent"),
        m.caption(foot, "{$input}⊥", "sw"),
        m.caption((x + foot) / 2, "{$distance} = {r}", "se", r=case.scores[n] / length),
    ]


_HIDES = ("projections", "ellipses", "means")
DISTANCE_LINES = (
    CardLine("foot", Text("A point and its foot"), split, draw, applies=has_plane, hides=_HIDES),
    CardLine(
        "distance", Text("Score and distance"), distance, draw, applies=has_plane, hides=_HIDES
    ),
)
