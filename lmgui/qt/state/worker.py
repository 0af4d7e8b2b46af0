"""The one file that knows about threads.

Work is done in slices. The window waits briefly for each, since a free-running Python thread would
starve it, and gets on with its events if a slice overruns. Work that nobody wants any more is
interrupted, as Ctrl+C would interrupt it.
"""

import atexit
import ctypes
import gc
import sys
import threading
import time
import traceback
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

T = TypeVar("T")
SLICE, FIRST_SLICE = 0.006, 0.016  # seconds
GRACE = 0.004  # how much longer than a slice the window waits for it
PATIENCE_MS = 300  # for unwanted work to end by itself
LAST_SECONDS = 10  # that the process waits for a library's call, once the window has gone
SWITCH = 0.0005  # a paint asks for the interpreter many times, and may wait this long each time
IMPORTER = "<frozen importlib._bootstrap>"  # where a thread loads a module, or waits for one

_idle: list["_Worker"] = []


class _Worker(threading.Thread):
    """Kept for the next call, since a new thread for each would slow a drag by a twentieth."""

    def __init__(self) -> None:
        super().__init__(daemon=True)  # closing the window never waits for it
        self.calls: SimpleQueue[_Call[Any] | None] = SimpleQueue()
        self.start()

    def run(self) -> None:
        with suppress(SystemExit):  # an interruption, which ends the thread
            while call := self.calls.get():
                self._serve(call)
                del call  # or an idle thread would keep a whole run in memory

    def _serve(self, call: "_Call[Any]") -> None:
        try:
            call.run()
            if not call.decided.acquire(blocking=False):
                raise SystemExit  # an interruption is on its way, and must not hit the next call
            _idle.append(self)
        finally:
            call.ended.set()

    @property
    def is_importing(self) -> bool:
        latest = sys._current_frames().get(self.ident or 0)
        frames = traceback.walk_stack(latest) if latest else ()
        return any(frame.f_code.co_filename == IMPORTER for frame, _ in frames)

    def interrupt(self) -> None:
        """It takes effect at the next line of Python: a library's call must bound itself."""
        thread, error = ctypes.c_ulong(self.ident or 0), ctypes.py_object(SystemExit)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


class _Call(Generic[T]):
    def __init__(self, function: Callable[[], T]) -> None:
        self._function = function
        self._error: Exception | None = None
        self.ended = threading.Event()
        self.decided = threading.Lock()  # taken by whichever is first: its end, or an interruption
        self.is_wanted, self.was_interrupted = True, False
        self._worker = _idle.pop() if _idle else _Worker()
        self._worker.calls.put(self)

    def run(self) -> None:
        try:
            self._result = self._function()
        except Exception as error:
            self._error = error

    def result(self) -> T:
        if self._error:
            raise self._error
        return self._result

    def abandon(self) -> None:
        if self.is_wanted and not self.ended.is_set():
            self.is_wanted = False
            self._interrupt_after(PATIENCE_MS)

    def _interrupt_after(self, milliseconds: int) -> None:
        # PySide would watch a bound method's object, and edit its table of connections, unlocked,
        # in whichever thread lets go of it last. That is the worker, and the window would crash.
        QTimer.singleShot(milliseconds, lambda: self._interrupt())

    def _interrupt(self) -> None:
        if self.is_wanted or self.ended.is_set():
            return
        if self._worker.is_importing:  # half a module would be of no use to anyone after
            self._interrupt_after(PATIENCE_MS // 10)
        elif self.decided.acquire(blocking=False):
            self.was_interrupted = True
            self._worker.interrupt()


class BackgroundRunner(QObject):
    """Calls `advance(seconds)` off the window's thread until it returns True."""

    progressed = Signal(bool)  # whether the job is done
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        _collect_garbage_in_this_thread()
        sys.setswitchinterval(SWITCH)
        self._advance: Callable[[float], bool] | None = None
        self._call: _Call[bool] | None = None
        self._calling: Callable[[float], bool] | None = None
        self._turns_given = 0
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._take_turn)

    @property
    def is_busy(self) -> bool:
        return self._advance is not None

    @property
    def was_interrupted(self) -> bool:
        """The job that was dropped cannot go on: it must be made afresh."""
        return self._call is not None and self._call.was_interrupted

    def start(self, advance: Callable[[float], bool]) -> None:
        """The first slice runs at once, so a small job is done before the next paint."""
        self.start_later(advance)
        self._tick(FIRST_SLICE)

    def start_later(self, advance: Callable[[float], bool]) -> None:
        if advance != self._calling:
            self._call = None  # a late result from another job is ignored
        elif self._call:
            self._call.is_wanted = True
        self._advance, self._turns_given = advance, 0
        self._timer.start(0)

    def give_way(self, turns: int) -> None:
        """Leave the event loop's next turns to others."""
        self._turns_given = turns

    def stop(self) -> None:
        self._advance = None
        self._timer.stop()

    def drop(self) -> None:
        """Stop, and interrupt the slice in hand if it runs on."""
        self.stop()
        if self._call:
            self._call.abandon()

    def finish(self) -> None:
        """Stop, and wait for the slice in hand: for work that must not outlive its owner."""
        self.stop()
        if self._call:
            self._call.ended.wait()

    def _take_turn(self) -> None:
        if self._turns_given:
            self._turns_given -= 1
        else:
            self._tick(SLICE)

    def _tick(self, seconds: float) -> None:
        if (advance := self._advance) is None:
            return
        is_new = self._call is None
        if self._call is None:
            self._call, self._calling = _Call(lambda: advance(seconds)), advance
        if not self._call.ended.wait(seconds + GRACE if is_new else 0):
            self._timer.start(2)
            return
        call, self._call, self._calling = self._call, None, None
        try:
            done = call.result()
        except Exception as error:
            self.stop()
            self.failed.emit(error)
            return
        if done:
            self.stop()
        else:
            self._timer.start(0)
        self.progressed.emit(done)


def in_background(function: Callable[[], T], progress: float = -1) -> Generator[float, None, T]:
    """For a task to `yield from`: it keeps yielding until the function has returned."""
    call = _Call(function)
    try:
        while not call.ended.wait(SLICE):
            yield progress
    finally:
        call.abandon()  # if the task was cancelled
    return call.result()


@atexit.register
def _end_workers() -> None:
    """A thread that is inside a library's call as Python shuts down crashes the process."""
    deadline = time.monotonic() + LAST_SECONDS
    for worker in threading.enumerate():
        if isinstance(worker, _Worker):
            worker.calls.put(None)
            while worker.is_alive() and time.monotonic() < deadline:
                if not worker.is_importing:
                    worker.interrupt()
                worker.join(SLICE)


@cache
def _collect_garbage_in_this_thread() -> None:
    """Python would collect in whichever thread is running, but Qt objects must die in their own."""

    def collect() -> None:
        counts, limits = gc.get_count(), gc.get_threshold()
        due = [age for age in range(3) if counts[age] > limits[age]]
        if due:
            gc.collect(due[-1])

    gc.disable()
    timer = QTimer(QCoreApplication.instance())
    timer.timeout.connect(collect)
    timer.start(250)
