"""Checks made before Qt loads. Left to itself, it aborts and blames the wrong library."""

import builtins
import ctypes
import os
import shutil
import socket
import sys
import threading
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from lmgui.core.outcome import InputError
from lmgui.core.text import Text

# Each library, and the Debian package that holds it.
DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11 = {
    "libxcb.so.1": "libxcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
WAYLAND = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}
PATIENCE = 3  # seconds; a display on another machine may never answer


def check(window: bool) -> None:
    """Raise InputError, with the remedy, if Qt could not draw or could not open a window."""
    if sys.platform != "linux":
        return
    problems = []
    for platform in _platforms() if window else ["offscreen"]:
        if (problem := _problem(platform)) is None:
            return
        problems.append(problem)
    raise InputError(problems[0])


def import_qt() -> None:
    """Without two habits of the libraries, each of which takes a tenth of the time to start."""
    # PySide's import hook reads the source of every later module, for `from __feature__ import …`.
    plain = builtins.__import__
    from PySide6 import QtCore, QtGui, QtWidgets

    builtins.__import__ = plain
    # PySide makes a class when it is first named, and pyqtgraph copies every name that it can list.
    # So it is given the modules themselves, with nothing to list.
    with ExitStack() as stack:
        for module in (QtCore, QtGui, QtWidgets):
            sys.modules[module.__name__.replace("PySide6", "pyqtgraph.Qt")] = module
            stack.callback(vars(module).update, __dir__=dir(module).copy)
            vars(module)["__dir__"] = list
        import pyqtgraph  # noqa: F401


def go_offscreen() -> None:
    """For painting with no window. Other systems need no display as it is, and have their fonts."""
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    check(window=False)


def _platforms() -> list[str]:
    """The platforms that Qt will try, in its order."""
    asked = os.environ.get("QT_QPA_PLATFORM", "").lower().split(";")
    if named := [entry.partition(":")[0] for entry in asked if entry]:
        return named
    on_wayland = (
        os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    )
    return ["wayland", "xcb"] if on_wayland else ["xcb"]


def _problem(platform: str) -> Text | None:
    if platform.startswith("wayland"):
        display = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
        libraries, answers = DRAWING | WAYLAND, _wayland_answers
    elif platform == "xcb":
        display = os.environ.get("DISPLAY", "")
        libraries, answers = DRAWING | X11, _x_answers
    else:
        return _lacking(DRAWING)
    if not display:
        return Text(
            "There is no display for the window. Start lmgui on a desktop or through “ssh -X”, "
            "or draw without one: lmgui export example:moons -o moons.png"
        )
    if lacking := _lacking(libraries):
        return lacking
    if answers(display):
        return None
    return Text(
        "The display “{display}” cannot be reached. Start lmgui on a desktop or through “ssh -X”, "
        "or draw without one: lmgui export example:moons -o moons.png",
        display=display,
    )


def _lacking(libraries: Mapping[str, str]) -> Text | None:
    missing = [name for name in libraries if not _loads(name)]
    if not missing:
        return None
    if shutil.which("apt-get"):
        command = ["apt-get install", *(libraries[name] for name in missing)]
    elif shutil.which("dnf"):
        command = ["dnf install", *(f"'{name}()(64bit)'" for name in missing)]
    else:
        message = Text("Qt needs {names}. Install what is missing with your package manager.")
        return message.filled(names=", ".join(missing))
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    message = Text("Qt needs system libraries that are missing. Install them with: {command}")
    return message.filled(command=" ".join(sudo + command))


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _x_answers(display: str) -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    errors: list[int] = []

    def connect() -> None:
        # Left open: a server that loses its only client resets, and may then turn Qt away.
        connection = ctypes.c_void_p(xcb.xcb_connect(os.fsencode(display), None))
        errors.append(xcb.xcb_connection_has_error(connection))

    attempt = threading.Thread(target=connect, daemon=True)
    attempt.start()
    attempt.join(PATIENCE)
    return errors == [0]


def _wayland_answers(display: str) -> bool:
    with socket.socket(socket.AF_UNIX) as client:
        client.settimeout(PATIENCE)
        try:
            client.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), display)))
        except OSError:
            return False
    return True
