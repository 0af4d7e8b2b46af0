"""SMO's box (Platt 1998, figure 1): two multipliers, the line they keep to, and the clip."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lmgui.core.algorithm import Variables
from lmgui.core.arrays import Array
from lmgui.core.figure import Axis, Figure, Plot
from lmgui.core.frame import Frame
from lmgui.core.marks import Area, Arrow, Captions, Ink, Layer, Line, Mark, Points, pairs, segments
from lmgui.core.panel import Look, Panel
from lmgui.core.text import Text, show, subscript
from lmgui.methods.svm.panels.multipliers import svm_params

BEFORE = Layer("before", Text("before"))
BEST = Layer("best", Text("optimum"))
AFTER = Layer("after", Text("after"))
PICKED, SOLVED, CLIPPED = range(3)
STAGES = {"pick": PICKED, "solve": SOLVED, "clip": CLIPPED, "update": CLIPPED}

# Lengths, in sides of the box.
BORDER = 0.2
LABEL = 0.6  # the room for L and H
FURTHEST = 1.1  # beyond the box, up to which the view widens to hold the free optimum
SMALL_MOVE = 0.1  # a shorter one is shown again, magnified
FAR = 10  # out of sight
TOO_LARGE = 12  # a box this many times the multipliers is shown only near its corner


@dataclass(frozen=True)
class PairMove:
    """One step of SMO, in the plane of (αᵢ, αⱼ). Lengths along its line are changes of αⱼ."""

    C: float
    v: Variables

    def at(self, change: float) -> Array:
        v = self.v
        return np.array([v["α_i"] - v["y_i"] * v["y_j"] * change, v["α_j"] + change])

    def stretch(self, start: float, end: float, side: float) -> Array:
        return np.array([self.at(np.clip(n, -FAR * side, FAR * side)) for n in (start, end)])


def _draw(frame: Frame, look: Look) -> Figure:
    step, C, v = frame.step, svm_params(frame).bound, frame.steps[-1].values
    if "L" not in v:
        return _without_a_pair(C)
    move, stage = PairMove(C, v), STAGES[step.phase.id]
    largest = max(v["α_i"], v["α_j"], v["new_i"], v["new_j"]) or (C if math.inf > C else 1)
    side = C if TOO_LARGE * largest >= C else 1.5 * largest
    old, best = move.stretch(0, v["step"], side)
    in_view = np.abs(best - side / 2).max() <= (0.5 + FURTHEST) * side
    held = np.array([[0, 0], [side, side], best if in_view else old])

    names = ["α" + subscript(n + 1) for n in step.focus]
    marks = [*_box(C, side), *_names(names, C, side, best), *_move(move, stage, side)]
    if not in_view:  # the caption says where it is
        marks = [mark for mark in marks if mark.layer != BEST]
    low, high = held.min(axis=0) - BORDER * side, held.max(axis=0) + BORDER * side
    high[0] = max(high[0], (1 + LABEL) * side)
    plots = [Plot([*_ends(v, side), *marks], *_axes(low, high), readout=_bound(C), equal=True)]
    if stage > PICKED and 0 < abs(v["Δ_j"]) < SMALL_MOVE * side:
        plots = [replace(plots[0], place=(0, 0, 0.64, 1)), _magnified(move, stage, side)]
    return Figure(plots, _caption(move, stage))


def _magnified(move: PairMove, stage: int, side: float) -> Plot:
    reach, middle = 1.5 * abs(move.v["Δ_j"]), move.at(move.v["Δ_j"] / 2)
    marks = [replace(m, layer=None) for m in (*_box(move.C, side), *_move(move, stage, reach))]
    axes = _axes(middle - reach, middle + reach)
    return Plot(marks, *axes, Text("Close up"), equal=True, place=(0.66, 0.1, 0.34, 0.6))


def _ends(v: Variables, side: float) -> list[Mark]:
    """L and H as levels of αⱼ, named at the right. An H that is out of sight is only named."""
    L, H = v["L"], v["H"]
    levels = [level for level in (L, H) if level <= side]
    lines = Line(segments(pairs([0], levels), pairs([side], levels)), 1.0, "dotted", ink="second")
    if L >= H:
        return [lines, Captions(pairs([side], L), [f"L = H = {show(L)}"], "e", ink="second")]
    top = min(H, side)
    is_close = top - L < 2 * SMALL_MOVE * side
    return [
        lines,
        Captions(pairs([side], L), [f"L = {show(L)}"], "se" if is_close else "e", ink="second"),
        Captions(pairs([side], top), [f"H = {show(H)}"], "ne" if is_close else "e", ink="second"),
    ]


def _axes(low: Array, high: Array) -> tuple[Axis, Axis]:
    return Axis(span=(low[0], high[0]), shown=False), Axis(span=(low[1], high[1]), shown=False)


def _bound(C: float) -> list[tuple[Text, Ink]]:
    return [(Text("C = {bound}", bound=C), "muted")]


def _box(C: float, side: float) -> list[Mark]:
    corners = min(C, FAR * side) * pairs([0, 1, 1, 0, 0], [0, 0, 1, 1, 0])
    return [Area(corners, ink="faint", opacity=0.35), Line(corners, 1.3, ink="muted")]


def _names(names: Sequence[str], C: float, side: float, star: Array) -> list[Mark]:
    """A name leaves the middle of its edge if the optimum would cover it there."""
    is_covered = np.abs(star / side - [[0.5, -0.05], [-0.05, 0.5]]).max(axis=1) < 0.15
    x, y = np.where(is_covered, 0.2, 0.5) * side
    end = "C" if side == C else ""
    return [
        Captions(pairs([0, x, side], 0), ["0", names[0], end], "s", 8, ink="muted"),
        Captions(pairs([0, 0, 0], [0, y, side]), ["", names[1], end], "w", 8, ink="muted"),
    ]


def _move(move: PairMove, stage: int, side: float) -> list[Mark]:
    """The line on which Σαy stays 0, solid from L to H, and the points reached so far."""
    v = move.v
    marks: list[Mark] = [
        Line(move.stretch(-math.inf, math.inf, side), 1.0, "dashed", ink="muted"),
        Line(move.stretch(v["L"] - v["α_j"], v["H"] - v["α_j"], side), 1.6),
        Points(move.at(0)[None], size=11, ring=1.8, layer=BEFORE),
    ]
    if stage >= SOLVED:
        wish = move.stretch(0, v["step"], side)
        marks.append(Line(wish, 2.4, "dotted", ink="second"))
        marks.append(Points(wish[1:], "star", 17, ink="second", layer=BEST))
    if stage >= CLIPPED:
        made = move.stretch(0, v["Δ_j"], side)
        if abs(v["Δ_j"]) >= SMALL_MOVE * side:
            marks.append(Arrow(made, width=2.4, ink="accent"))
        marks.append(Points(made[1:], size=8, ink="accent", layer=AFTER))
    # Another pair is another plane, so its marks fade in and do not glide.
    return [replace(mark, key=f"{v['i']} {v['j']}") for mark in marks]


def _caption(move: PairMove, stage: int) -> Text:
    v = move.v
    if stage == PICKED:
        if v["y_i"] == v["y_j"]:
            return Text("The two are of one class: what one multiplier gains, the other loses.")
        return Text("The two are of opposite classes, so their multipliers move together.")
    if stage == CLIPPED and not v["Δ_j"]:
        return Text("No point of the line inside the box is better, so the pair stays.")
    if v["η"] <= 0:
        return Text("Along this line the dual never turns, so it has no top.")
    best, new = move.at(v["step"]), np.array([v["new_i"], v["new_j"]])
    if stage == SOLVED:
        return Text("Along the line, the dual is highest at {best}.", best=best)
    if v["Δ_j"] != v["step"]:
        return Text("{best} is outside the box, so it is clipped to {new}.", best=best, new=new)
    caption = Text("{new} is inside the box, so the pair goes all the way from {old}.")
    return caption.filled(new=new, old=move.at(0))


def _without_a_pair(C: float) -> Figure:
    side = C if math.isfinite(C) else 1.0
    marks = [*_box(C, side), *_names(("αᵢ", "αⱼ"), C, side, np.zeros(2))]
    axes = _axes(np.full(2, -BORDER * side), np.full(2, (1 + BORDER) * side))
    caption = Text("Go to a step that moves a pair, to see it inside this box.")
    return Figure([Plot(marks, *axes, readout=_bound(C), equal=True)], caption)


BOX = Panel(
    "box",
    Text("SMO box"),
    Text("This step's two multipliers: the line they move on, its best point, and the clip."),
    _draw,
)
