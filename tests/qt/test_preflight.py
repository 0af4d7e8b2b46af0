import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from lmgui.core.outcome import InputError
from lmgui.qt import preflight

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is checked")


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def wayland(monkeypatch):
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as server:
        server.bind(f"{folder}/wayland-7")
        server.listen()
        monkeypatch.setenv("XDG_RUNTIME_DIR", folder)
        monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-7")
        yield server


def lacking(monkeypatch, *libraries, manager="apt-get"):
    monkeypatch.setattr(preflight, "_loads", lambda name: name not in libraries)
    monkeypatch.setattr(shutil, "which", lambda name: name if name == manager else None)


def test_a_window_needs_a_display_but_an_export_does_not():
    preflight.check(window=False)
    with pytest.raises(InputError, match=r"no display.*lmgui export"):
        preflight.check(window=True)


@pytest.mark.parametrize("platform", ["offscreen", "xcb;offscreen", "minimal:enable_fonts"])
def test_a_platform_with_no_screen_needs_no_display(monkeypatch, platform):
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    preflight.check(window=True)


@pytest.mark.parametrize(
    ("manager", "remedy"),
    [
        ("apt-get", "apt-get install libegl1 libxcb-cursor0"),
        ("dnf", "dnf install 'libEGL.so.1()(64bit)' 'libxcb-cursor.so.0()(64bit)'"),
        ("pacman", "libEGL.so.1, libxcb-cursor.so.0"),
    ],
)
def test_one_line_mends_every_missing_library(monkeypatch, manager, remedy):
    lacking(monkeypatch, "libEGL.so.1", "libxcb-cursor.so.0", manager=manager)
    monkeypatch.setenv("DISPLAY", "never used")
    with pytest.raises(InputError) as refusal:
        preflight.check(window=True)
    assert remedy in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_an_export_needs_only_the_drawing_libraries(monkeypatch):
    lacking(monkeypatch, *preflight.X11)
    preflight.check(window=False)
    lacking(monkeypatch, "libGL.so.1")
    with pytest.raises(InputError, match="libgl1"):
        preflight.check(window=False)


def test_wayland_needs_nothing_of_x_but_must_answer(monkeypatch, wayland):
    lacking(monkeypatch, *preflight.X11)
    preflight.check(window=True)
    wayland.close()
    with pytest.raises(InputError, match=r"wayland-7.*cannot be reached"):
        preflight.check(window=True)


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs Xvfb")
def test_an_x_display_passes_only_to_those_it_lets_in(monkeypatch, tmp_path):
    key = tmp_path / "key"
    # One Xauthority record: any address, any display.
    fields = (b"", b"", b"MIT-MAGIC-COOKIE-1", os.urandom(16))
    key.write_bytes(b"\xff\xff" + b"".join(len(f).to_bytes(2, "big") + f for f in fields))
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-auth", key]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            monkeypatch.setenv("DISPLAY", ":" + server.stdout.readline().strip())
            monkeypatch.setenv("XAUTHORITY", str(key))
            preflight.check(window=True)
            monkeypatch.setenv("XAUTHORITY", str(tmp_path / "no key"))
            with pytest.raises(InputError, match="cannot be reached"):
                preflight.check(window=True)
        finally:
            server.terminate()


def test_other_systems_are_not_checked(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    preflight.check(window=True)


def test_the_check_loads_no_qt():
    code = "import sys, lmgui.qt.preflight; sys.exit('PySide6' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_scripts_install_all_that_is_checked():
    script = (Path(__file__).parents[2] / "scripts" / "environment.sh").read_text()
    checked = preflight.DRAWING | preflight.X11 | preflight.WAYLAND
    assert set(checked.values()) <= set(script.replace('"', " ").split())


def test_pyqtgraph_works_without_its_copy_of_every_name_in_qt():
    code = """if True:
        from lmgui.qt import preflight
        preflight.go_offscreen()
        preflight.import_qt()
        import pyqtgraph, PySide6.QtWidgets as widgets
        assert "QDial" in dir(widgets) and "QDial" not in vars(widgets)
        app = pyqtgraph.mkQApp()
        assert not pyqtgraph.plot([1, 2]).grab().isNull()
    """
    subprocess.run([sys.executable, "-c", code], check=True)
