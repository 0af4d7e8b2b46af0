"""The model card of Fisher's discriminant (Bishop 4.1.4)."""

from collections.abc import Sequence

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.marks import Arrow, Line, Mark, Points, segments
from lmgui.core.model_card import MODEL, OBJECTIVE, PARTS, CardLine, Case, Statement, Window
from lmgui.core.text import Label, Text, fill
from lmgui.methods.discriminants.distance_card import DISTANCE_LINES, discriminant
from lmgui.methods.shared.card import marks as m
from lmgui.methods.shared.card import symbols as s
from lmgui.methods.shared.card.answer import ANSWER_LINE

GAP = "($mean_+ - $mean_-)"
RATIO = rf"$ratio($normal) = \frac{{($normal^T {GAP})^2}}{{$normal^T $scatter $normal}}"
NO_SPREAD = Text("Neither class has any spread along this line, so the ratio has no finite value.")


def _w(case: Case) -> Array:
    return s.linear(case).weights[1:]


def _means(case: Case) -> Array:
    return np.array([case.data.X[case.data.y == k].mean(axis=0) for k in (0, 1)])


def _centred(case: Case) -> Array:
    centred: Array = case.data.X - _means(case)[case.data.y]
    return centred


def model(case: Case) -> Statement:
    sentence = Text(
        "Each point is projected onto one direction {$normal}, of length 1, and classified by "
        "which side of a threshold it falls on."
    )
    values = {"w": _w(case), "b": s.linear(case).weights[0]}
    return Statement(sentence, discriminant(), ["{$normal} = {w}", "{$offset} = {b}"], values)


def _ratio(case: Case, sentence: Text) -> Statement:
    gap, along = np.diff(_means(case) @ _w(case))[0], _centred(case) @ _w(case)
    within = float(np.sum(s.tidy(along, 100 * np.abs(case.data.X).max()) ** 2))
    if not within:
        return Statement([sentence, NO_SPREAD], RATIO)
    values = {"gap": gap, "within": within, "J": gap**2 / within}
    return Statement(sentence, RATIO, ["{$ratio} = {gap:p}² / {within} = {J}"], values)


def objective(case: Case) -> Statement:
    sentence = Text(
        "Training maximises Fisher's ratio: the squared gap between the projected class means, "
        "over the scatter of the projections within the classes."
    )
    return _ratio(case, sentence)


def projection(case: Case) -> Statement:
    sentence = Text("A good direction keeps the two class means far apart after projection.")
    minus, plus = _means(case)
    working: list[Label] = [
        "{$mean}₊ = {plus}",
        "{$mean}₋ = {minus}",
        Text("Gap = {w} {by} {apart} = {gap}", by="·" if len(plus) > 1 else "×"),
    ]
    values = {"plus": plus, "minus": minus, "w": _w(case), "apart": plus - minus}
    rule = rf"$normal^T $mean_+ - $normal^T $mean_- = $normal^T {GAP}"
    return Statement(sentence, rule, working, {**values, "gap": _w(case) @ (plus - minus)})


def scatter(case: Case) -> Statement:
    sentence = Text(
        "It also keeps each class narrow. The within-class scatter holds the spread round each "
        "class's own mean, in every direction at once."
    )
    rule = (
        r"$scatter = \sum_k \sum_{$index \in $class_k} "
        "($input:each - $mean_k)($input:each - $mean_k)^T"
    )
    centred = _centred(case)
    corner = centred[:, : s.CORNER + 1]
    values = {"within": np.sum((centred @ _w(case)) ** 2)}
    working = ["{$normal}ᵀ{$scatter} {$normal} = {within}"]
    return Statement(sentence, rule, working, values, {"{$scatter}": corner.T @ corner})


def ratio(case: Case) -> Statement:
    sentence = Text(
        "Fisher's ratio asks for both. The length of {$normal} cancels, so only its direction "
        "matters."
    )
    return _ratio(case, sentence)


def direction(case: Case) -> Statement:
    sentence = Text(
        "Where the ratio's gradient is zero, {$scatter} {$normal} points along the line between "
        "the means. So the best direction is that line, turned away from where the classes are "
        "wide. With the present {$normal}, as vectors of length 1:"
    )
    centred, (minus, plus) = _centred(case), _means(case)
    directions = centred.T @ (centred @ _w(case)), plus - minus
    turned, apart = (v / (np.hypot.reduce(v, initial=0.0) or 1) for v in directions)
    working = [
        "{$scatter} {$normal} ∝ {turned}",
        "{$mean}₊ − {$mean}₋ ∝ {apart}",
        "{$normal} = {w}",
    ]
    rule = rf"$normal \propto $scatter^{{-1}} {GAP}"
    return Statement(sentence, rule, working, {"turned": turned, "apart": apart, "w": _w(case)})


def draw_gap(case: Case, window: Window) -> Sequence[Mark]:
    if len(w := _w(case)) != 2:
        return []
    centre, means = case.data.X.mean(axis=0), _means(case)
    feet = centre + np.outer((means - centre) @ w, w)
    return [
        Line(segments(means, feet), 1.4, "dashed", ink="accent"),
        Line(feet, 4, ink="accent", layer=m.legend("gap", Text("gap between the projected means"))),
        Points(feet, size=9, ink="accent"),
    ]


def draw_scatter(case: Case, window: Window) -> Sequence[Mark]:
    """One standard deviation of the pooled scatter, round each mean."""
    if len(_w(case)) != 2:
        return []
    centred = _centred(case)
    if not np.isfinite(pooled := centred.T @ centred / len(centred)).all():
        return []
    variances, axes = np.linalg.eigh(pooled)
    ring = m.circle(np.zeros(2), 1) * np.sqrt(variances.clip(0)) @ axes.T
    outlines = m.strokes([mean + ring for mean in _means(case)])
    return [Line(outlines, 2.2, ink="second", layer=m.legend("scatter", "{$scatter}/{$count}"))]


def draw_ratio(case: Case, window: Window) -> Sequence[Mark]:
    return [*draw_scatter(case, window), *draw_gap(case, window)]


def draw_direction(case: Case, window: Window) -> Sequence[Mark]:
    if len(w := _w(case)) != 2:
        return []
    means = _means(case)
    turned = np.array([means[0], means[0] + w * np.hypot(*(means[1] - means[0]))])
    return [
        *draw_scatter(case, window),
        Arrow(means, fill("{$mean}₊ − {$mean}₋", {}), ink="muted"),
        Arrow(turned, fill("{$normal}", {}), ink="accent"),
    ]


FISHER_CARD = (
    CardLine(MODEL, PARTS[MODEL], model),
    CardLine(OBJECTIVE, PARTS[OBJECTIVE], objective),
    *DISTANCE_LINES,
    CardLine("projection", Text("The projected means"), projection, draw_gap),
    CardLine("scatter", Text("The within-class scatter"), scatter, draw_scatter),
    CardLine("ratio", Text("Fisher's ratio"), ratio, draw_ratio),
    CardLine(
        "direction", Text("The best direction"), direction, draw_direction, hides=("projections",)
    ),
    ANSWER_LINE,
)
