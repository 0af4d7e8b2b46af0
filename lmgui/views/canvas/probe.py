"""What the model says at one place, and the geometry of a linear discriminant."""

import math

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.frame import Frame
from lmgui.core.marks import Arrow, Box, Captions, Ink, Layer, Line, Mark, Points
from lmgui.core.model import UNDECIDED
from lmgui.core.text import Label, Text, fill, show
from lmgui.views.canvas.s_curve import chance

NORMAL = Layer("normal", Text("the normal and the origin"), shown=False, in_legend=False)


def plane(frame: Frame) -> tuple[Array, float] | None:
    """The unit normal of a straight boundary and its offset, in the person's own units."""
    found = frame.model.hyperplane()
    if found is None or frame.problem.method.regression or np.shape(found[0]) != (2,):
        return None
    w, b = found
    if scaling := frame.problem.scaling:
        w = w / scaling.spread
        b = b - float(w @ scaling.mean)
    length = math.hypot(*w)
    return (w / length, b / length) if 0 < length < math.inf else None


def normal_marks(frame: Frame, box: Box, layer: Layer | None = NORMAL) -> list[Mark]:
    if (found := plane(frame)) is None:
        return []
    normal, offset = found
    middle = np.array([box[0] + box[1], box[2] + box[3]]) / 2
    tail = middle - (normal @ middle + offset) * normal
    reach = 0.14 * min(box[1] - box[0], box[3] - box[2])
    to_origin = np.array([[0.0, 0.0], -offset * normal])
    distance = _spelt(frame, "|{$bias}|/‖{$slopes}‖ = ") + show(abs(offset))
    return [
        Line(to_origin, 1.4, "dotted", ink="muted", layer=layer),
        Points(to_origin[:1], "cross", 9, ink="muted", layer=layer),
        Captions(to_origin[:1], [distance], "se", ink="muted", layer=layer),
        Arrow(np.array([tail, tail + reach * normal]), _spelt(frame, "{$slopes}"), layer=layer),
    ]


def probe_marks(frame: Frame, place: Array, on_s_curve: bool) -> list[Mark]:
    marks: list[Mark] = [Points(place[None], size=15, ring=2, ink="second")]
    if frame.data.X.shape[1] == 1 and (scores := _scores(frame, place)).ndim == 1:
        top = chance(frame, frame.model, place[:1]) if on_s_curve else [[place[0], scores[0]]]
        ends = np.vstack([place, top])
        return [*marks, Line(ends, 1.5, "dashed", ink="second"), Points(ends[1:], ink="second")]
    if (found := plane(frame)) is not None:
        r = float(found[0] @ place + found[1])
        ends = np.array([place, place - r * found[0]])
        middle = ends.mean(axis=0)[None]
        marks += [Line(ends, ink="second"), Captions(middle, ["r"], ink="second", bold=True)]
    return marks


def probe_readout(frame: Frame, place: Array, sample: int | None) -> list[tuple[Label, Ink]]:
    model, data = frame.model, frame.data
    scores = _scores(frame, place)
    facts: list[tuple[Label, object]] = [("x", place[: data.X.shape[1]].squeeze())]
    facts.append((score := _spelt(frame, "{$function}"), scores[0]))
    if not frame.problem.method.regression:
        decision = int(frame.decide(scores)[0])
        name = Text("undecided") if decision == UNDECIDED else data.classes[decision]
        facts.append((Text("predicted class"), name))
        if (probabilities := model.probabilities(scores)) is not None and decision != UNDECIDED:
            facts.append((f"p({name} | x)", probabilities[0, decision]))
    if (found := plane(frame)) is not None:
        score = f"({score})" if "+" in score else score
        r = float(found[0] @ place + found[1])
        facts.append((f"r = {score}/" + _spelt(frame, "‖{$slopes}‖"), r))
    lines: list[tuple[Label, Ink]] = []
    if sample is not None:
        lines.append((Text("Point {n}", n=sample + 1), "second"))
        facts += model.facts(data, sample)
    fact = Text("{name} = {value}")
    return lines + [(fact.filled(name=name, value=value), "ink") for name, value in facts]


def brief_readout(frame: Frame, place: Array, on_s_curve: bool) -> list[tuple[Label, Ink]]:
    x = place[: frame.data.X.shape[1]].squeeze()
    if on_s_curve and len(found := chance(frame, frame.model, place[:1])):
        return [(f"x = {show(x)}   p = {show(found[0, 1])}", "muted")]
    score = _spelt(frame, "{$function} = ") + show(_scores(frame, place)[0])
    return [(f"x = {show(x)}   {score}", "muted")]


def _spelt(frame: Frame, template: str) -> str:
    return fill(template, {"cast": frame.problem.cast})


def _scores(frame: Frame, place: Array) -> Array:
    return frame.model.scores(frame.problem.to_solver(place[None, : frame.data.X.shape[1]]))
