"""Stop and Go on, which hold for training and for every job that waits behind it."""

from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.panel_job import PanelJobRunner


def can_stop(state: AppState) -> bool:
    return not state.is_settled or any(job.is_under_way for job in _jobs(state))


def stop(state: AppState) -> None:
    state.stop()  # first, since the picture that it leaves decides which jobs are waiting
    state.turns.catch_up()
    for job in _jobs(state):
        job.cancel()
    state.changed.emit()


def can_go_on(state: AppState) -> bool:
    is_stopped = any(model.is_stopped for model in state.models)
    return is_stopped or any(job.is_cancelled for job in _jobs(state))


def go_on(state: AppState) -> None:
    for job in _jobs(state):
        job.is_cancelled = False
    state.go_on()
    state.changed.emit()


def _jobs(state: AppState) -> list[PanelJobRunner]:
    """The views own theirs, and the window owns both the views and the state."""
    return list((state.parent() or state).findChildren(PanelJobRunner))
