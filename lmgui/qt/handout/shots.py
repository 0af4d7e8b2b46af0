"""All that a hand-out shows of one step: its pictures, and then its cards."""

from dataclasses import replace
from functools import partial

from lmgui.core.frame import Frame
from lmgui.core.text import Text
from lmgui.documents.handout import cards
from lmgui.documents.handout.markup import Typesetter, element
from lmgui.documents.pages import LessonPage, Work
from lmgui.documents.pictures import CARD, Frames, side_title
from lmgui.qt.export.aside import called_aside
from lmgui.qt.handout import svg
from lmgui.qt.handout.pictures import Detail, inset, stage
from lmgui.views.card import card_of
from lmgui.views.model_card import (
    ModelCard,
    case_of,
    is_asked_for,
    is_in_front,
    open_part,
    whole_card,
)


def shot(
    page: LessonPage, frames: Frames, detail: Detail, typeset: Typesetter = svg.formula
) -> Work[list[str]]:
    pieces = ["<div>"]
    for piece in stage(page, frames, detail):
        pieces.append(piece)
        if piece.endswith("</figure>"):
            yield None
    pieces.append("</div><div>")
    for side, frame in enumerate(frames):
        pieces += yield from _cards(page, side, frame, detail, typeset)
    return [*pieces, "</div>"]


def _cards(
    page: LessonPage, side: int, frame: Frame | None, detail: Detail, typeset: Typesetter
) -> Work[list[str]]:
    scene, outcome = page.moment.scene, page.runs[side].outcome
    view, has_ended = scene.view, frame is None or frame.is_result
    warning = outcome.message if outcome and has_ended and not outcome.is_success else ""
    pieces = [element("p", warning, "card warning")]
    if frame is None or not view.layers.get(CARD, True):
        return pieces
    step, whose = card_of(frame), [side_title(scene, side)] * (len(page.runs) > 1)
    when = [Text("Step {n}", n=frame.index)]
    part = open_part(case_of(frame, view), view) if is_in_front(frame, view) else ModelCard()
    # Much of it is the same at every step, and it would crowd the steps out.
    whole = whole_card(frame, view) if frame.is_result and not page.question else ModelCard()
    part = replace(part, entries=part.entries[-1:])
    rules = [*step.rules, *part.rules, *whole.rules]
    # They are kept, so that the cards find them ready.
    yield from called_aside(lambda: [typeset(rule, False) for rule in rules])

    model_card = partial(cards.model_card, typeset=typeset, paint=partial(inset, detail=detail))
    sections = [([*when, entry.title], model_card(part)) for entry in part.entries]
    if not (sections and is_asked_for(view)):  # with no tabs, the last step goes under the answer
        phase = [frame.step.phase.title] * (len(frame.steps) > 1)
        sections.append(([*when, *phase], cards.step_card(step, typeset)))
    for heading, body in sections:
        title = element("h2", " · ".join(map(str, [*whose, *heading])))
        pieces += ['<section class="card">' + title, *body, "</section>"]
    if whole.entries:
        summary = element("summary", Text("The whole model card"))
        pieces += ['<details class="card">' + summary, *model_card(whole), "</details>"]
    return pieces
