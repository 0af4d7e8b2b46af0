"""An export paints on the window's thread. All else that it does is kept off it."""

import gc
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from typing import TypeVar

from lmgui.qt.state.worker import in_background

T = TypeVar("T")
Y = TypeVar("Y")


def aside(work: Generator[Y, None, T]) -> Generator[Y | None, None, T]:
    """Yields what `work` does, and None while a turn of it is under way in the background.

    The work must neither paint nor spell a symbol, since the notation may change meanwhile.
    """
    if gc.isenabled():  # there is no window, and the collector would free Qt's objects over there
        return (yield from work)
    while True:
        with closing(in_background(partial(_turn, work))) as turn:
            try:
                while True:
                    next(turn)
                    yield None
            except StopIteration as end:
                is_over, value = end.value
        if is_over:
            result: T = value
            return result
        yield value


def called_aside(function: Callable[[], T]) -> Generator[None, None, T]:
    def work() -> Generator[None, None, T]:
        yield None
        return function()

    return aside(work())


def _turn(work: Generator[object, None, object]) -> tuple[bool, object]:
    try:
        return False, next(work)
    except StopIteration as end:
        return True, end.value
