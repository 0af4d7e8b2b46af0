"""Which card is in front, and which line of the model card is open."""

from dataclasses import replace

from lmgui.core.model_card import CardLine
from lmgui.qt.state.app_state import AppState
from lmgui.views import model_card
from lmgui.views.canvas.geometry import fitted_box
from lmgui.views.canvas.meaning import taking_in
from lmgui.views.view import CardChoice


def lines(state: AppState) -> tuple[CardLine, ...]:
    frame = state.frame
    return model_card.lines_of(model_card.case_of(frame, state.scene.view)) if frame else ()


def open_line(state: AppState) -> CardLine | None:
    """None while the model card is not in front."""
    shown = model_card.illustrated(state.frame, state.scene.view)
    return shown[1] if shown else None


def show(state: AppState, line: str | None) -> None:
    """A line of the model card, or with None the step card.

    To ask for the card that belongs here anyway is to let the cards follow the run again.
    """
    view, wants_model = state.scene.view, line is not None
    is_usual = model_card.is_in_front(state.frame, replace(view, card="auto")) == wants_model
    card: CardChoice = "auto" if is_usual else "model" if wants_model else "step"
    left = open_line(state)
    view = replace(view, card=card, line=view.line if line is None else line)
    box = view.box
    if left and left.reach:  # the view was grown for it
        box = fitted_box(state.scene.data, state.side.method.regression)
    box = box and taking_in(box, state.frame, view)
    state.document.set_view(card=card, line=view.line, box=box)


def show_part(state: AppState, part: str) -> None:
    """From the step card, a derivation is taken up where it was left."""
    own = [line.id for line in lines(state) if line.part == part]
    if own:
        show(state, state.scene.view.line if state.scene.view.line in own else own[0])


def neighbour(state: AppState, direction: int) -> CardLine | None:
    every = lines(state)
    if (line := open_line(state)) is None:
        return next(iter(every), None) if direction > 0 else None
    place = every.index(line) + direction
    return every[place] if 0 <= place < len(every) else None


def move(state: AppState, direction: int) -> None:
    if line := neighbour(state, direction):
        show(state, line.id)
