"""The lesson being edited, and one history of all that was done to it and on its screen."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from lmgui.documents.beat import Cursor
from lmgui.documents.lesson import Lesson
from lmgui.documents.scene import content
from lmgui.qt.state import asking
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.document import Work
from lmgui.qt.state.open_lesson import OpenLesson

MOST_STEPS = 1_000
LOOKING = "looking"  # a kind of step: a change of the view, or of the place in the run


@dataclass(frozen=True, eq=False)
class Step:
    draft: Lesson
    index: int
    work: Work
    cursors: list[Cursor] | None
    words: str | None


class Draft(QObject):
    changed = Signal()

    def __init__(self, state: AppState, shown: OpenLesson) -> None:
        super().__init__(state)
        self._state, self._shown = state, shown
        self.draft = self.saved = Lesson()
        self.path: Path | None = None
        self.is_open = False
        self.words: str | None = None  # a caption that has been typed, and is not yet kept
        self.done: deque[Step] = deque(maxlen=MOST_STEPS)
        self.undone: list[Step] = []
        self._is_paused = self._is_busy = False
        self._now: Step | None = None
        self._changes: tuple[object, object] | None = None
        self._kind = ""  # of the latest step. Steps of one kind in a row are undone together
        state.changed.connect(self._watch)
        shown.changed.connect(self._watch)

    @property
    def is_active(self) -> bool:
        return self.is_open and not self._is_paused

    @property
    def shows_unsaved(self) -> bool:
        return self._shown.lesson is self.draft and self.draft is not self.saved

    @property
    def can_undo(self) -> bool:
        return (self.is_active and bool(self.done)) or self._state.document.can_undo

    @property
    def can_redo(self) -> bool:
        return (self.is_active and bool(self.undone)) or self._state.document.can_redo

    def undo(self) -> None:
        """With the editor shut, or before its first step, this is the scene's own Undo."""
        self._state.document.end()
        with self._unwatched():
            if self.is_active and self.done:
                self.undone.append(self._step())
                self._restore(self.done.pop())
            else:
                self._state.document.undo()

    def redo(self) -> None:
        self._state.document.end()
        with self._unwatched():
            if self.is_active and self.undone and (self.done or not self._state.document.can_redo):
                self.done.append(self._step())
                self._restore(self.undone.pop())
            else:
                self._state.document.redo()

    @contextmanager
    def _one_step(self, kind: str = "") -> Iterator[None]:
        before, is_new = self._step(), not kind or kind != self._kind
        with self._unwatched(kind):
            yield
            self._push(before, is_new)

    @contextmanager
    def _unwatched(self, kind: str = "") -> Iterator[None]:
        self._is_busy = True
        try:
            yield
        finally:
            self._is_busy, self._kind = False, kind
            if self.is_active:
                self._now, self._changes = self._step(), self._changes_on_screen()
            self.changed.emit()

    def _push(self, step: Step, is_new: bool) -> None:
        if is_new:  # as after any edit, the scene's own Redo is over too
            self.done.append(replace(step, work=replace(step.work, undone=())))
        self.undone.clear()

    def _step(self) -> Step:
        state, shown = self._state, self._shown
        work = replace(state.document.work, scene=state.snapshot())
        return Step(self.draft, shown.index, work, shown.beats.cursors, self.words)

    def _restore(self, step: Step) -> None:
        self.draft, self.words = step.draft, step.words
        self._shown.show(step.draft, step.index, work=step.work)
        self._shown.beats.cursors = step.cursors or self._shown.beats.cursors

    def _asked(self) -> str:
        """A question that the author has put, and that no beat puts."""
        state, beats = self._state, self._shown.beats
        is_own = asking.hides_answer(state) and not beats.moment.is_asking
        return state.guess.kind if state.guess and is_own else ""

    def _moved_to(self) -> list[Cursor] | None:
        """Where the author has put the cursors; None if they are where the lesson left them."""
        cursors = self._state.cursors
        return None if self._shown.beats.cursors in (None, cursors) else cursors

    def _changes_on_screen(self) -> tuple[object, object] | None:
        """What is made, and how it is looked at; None if both are as the lesson has them."""
        work = self._state.document.work
        scene, prepared = work.scene, work.prepared[work.beat]
        changes = content(scene), (scene.view, self._moved_to(), self._asked())
        return None if changes == (content(prepared), (prepared.view, None, "")) else changes

    def _watch(self) -> None:
        if not self.is_active or self._is_busy or self._state.document.in_gesture:
            return
        changes, before, self._now = self._changes_on_screen(), self._now, self._step()
        if before and changes != self._changes:
            is_look = content(before.work.scene) == content(self._now.work.scene)
            self._push(before, not (is_look and self._kind == LOOKING))
            self._changes, self._kind = changes, LOOKING * is_look
            self.changed.emit()
