"""lmgui in the desktop's menu, and as the program that opens its files, for this user alone."""

import sys
from pathlib import Path

from lmgui.core.outcome import InputError
from lmgui.core.text import Text
from lmgui.qt.desktop import freedesktop, macos, windows

LAUNCHER = "lmgui-window"
_FAILED = Text("Could not change the menu: {cause}.")
_PLATFORM = {"win32": windows, "darwin": macos}.get(sys.platform, freedesktop)


def add() -> Text:
    """Returns what was done."""
    try:
        place = _PLATFORM.add(window_command())
    except OSError as error:
        raise InputError(_FAILED.filled(cause=str(error))) from None
    return Text("lmgui is now in the menu, and opens scenes and lessons: {path}", path=str(place))


def remove() -> Text:
    try:
        _PLATFORM.remove()
    except OSError as error:
        raise InputError(_FAILED.filled(cause=str(error))) from None
    return Text("lmgui is no longer in the menu.")


def window_command() -> list[str]:
    """What starts the window with no console."""
    program = Path(sys.executable)
    if getattr(sys, "frozen", False):
        return [str(program.with_stem(LAUNCHER))]
    python = program.with_stem("pythonw") if sys.platform == "win32" else program
    return [str(python), "-m", "lmgui"]
