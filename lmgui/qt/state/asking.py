"""Putting a question before a step, and revealing the answer."""

from dataclasses import replace

from lmgui.core.outcome import InputError
from lmgui.qt.state.app_state import AppState
from lmgui.views import quiz


def can_ask(state: AppState, kind: str) -> bool:
    frame = state.frame
    return frame is not None and frame.run is state.model.run and quiz.can_ask(kind, frame)


def is_asking(state: AppState) -> bool:
    return state.guess is not None and not state.guess.revealed


def hides_answer(state: AppState) -> bool:
    return is_asking(state) and state.guess is not None and state.guess.kind != quiz.PAIR


def ask(state: AppState, kind: str) -> None:
    if not can_ask(state, kind):
        return
    model = state.model
    # The answer must not be on show already.
    start_over = model.at_end or kind == quiz.SUPPORT
    state.seek(0 if start_over else model.completed, side=state.active)
    assert state.frame is not None
    assert state.scene.view.box is not None
    state.set(guess=quiz.first_guess(kind, state.frame, state.scene.view.box))


def pick(state: AppState, sample: int) -> None:
    """A click on a sample, in answer."""
    guess, frame = state.guess, state.frame
    assert guess is not None
    if guess.kind != quiz.PAIR or guess.picks <= {sample} or frame is None:
        state.set(guess=guess.toggled(sample))
        return
    choose_pair, position = frame.problem.method.choose_pair, state.model.position
    assert choose_pair is not None
    state.set(guess=None)
    try:
        state.configure(choose_pair(frame.trace, position, (min(guess.picks), sample)))
        state.seek(position + 1, side=state.active)
    except InputError as refusal:
        state.notices.warn(refusal.message)


def reveal(state: AppState) -> None:
    if (guess := state.guess) is not None:
        step = None if guess.kind == quiz.SUPPORT else state.model.position + 1
        state.seek(step, side=state.active)
        state.set(guess=replace(guess, revealed=True))
