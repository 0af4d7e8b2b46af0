"""Works the real window with real mouse events, and waits for what it paints."""

import gc
import os
from collections.abc import Callable
from pathlib import Path
from time import sleep

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QPoint, QPointF, QSettings, Qt
from PySide6.QtTest import QTest

from lmgui.core.arrays import Array
from lmgui.documents.scene import Scene
from lmgui.qt.application import application
from lmgui.qt.files import autosave
from lmgui.qt.window import Window

FULL_HD = (1920, 1080)


def use_scratch_folder() -> None:
    """Keep settings and autosaves away from the user's own, on every system."""
    folder = Path(os.environ["LMGUI_BENCHMARK_FOLDER"]) / str(os.getpid())
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    autosave.data_folder = lambda: folder


class Lecturer:
    def __init__(self, scene: Scene, size: tuple[int, int] = FULL_HD) -> None:
        self.app = application()
        use_scratch_folder()
        self.window = Window(scene)
        self.state = self.window.state
        self.window.resize(*size)
        self.window.show()
        self.rest(0.3)
        gc.freeze()  # as the app does once its window is up

    def __enter__(self) -> "Lecturer":
        return self

    def __exit__(self, *_: object) -> None:
        self.state.close()
        self.window.autosave.close()
        self.window.deleteLater()  # closing it would ask about unsaved work
        self.breathe()

    @property
    def canvas(self):
        return self.window.workspace.stage.canvases[0]

    def breathe(self) -> None:
        """One turn of the event loop, with the painting that it asks for."""
        self.app.processEvents()
        QCoreApplication.sendPostedEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self) -> None:
        """Until training has ended and its result is painted."""
        self.wait_until(lambda: self.state.is_settled)

    def wait_until(self, is_so: Callable[[], bool]) -> None:
        while not is_so() or self.state.turns.owed:
            self.app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        self.breathe()

    def rest(self, seconds: float) -> None:
        self.settle()
        for _ in range(round(seconds / 0.01)):
            sleep(0.01)
            self.breathe()

    def press(self, place: Array) -> None:
        QTest.mousePress(self.window.windowHandle(), Qt.LeftButton, pos=self._pixel(place))
        self.settle()

    def move(self, place: Array) -> None:
        QTest.mouseMove(self.window.windowHandle(), self._pixel(place))
        self.settle()

    def release(self, place: Array) -> None:
        QTest.mouseRelease(self.window.windowHandle(), Qt.LeftButton, pos=self._pixel(place))
        self.settle()

    def play_frame(self, iterations: int) -> None:
        """What playback does when this many steps are due, and there is no time to glide."""
        self.state.model.move(self.state.model.affordable(iterations))
        self.state.motion.land()
        self.settle()

    def paint_glide(self) -> None:
        """What a tick of the glide's clock does, without the wait for it."""
        self.state.motion.moved.emit()
        QCoreApplication.sendPostedEvents()

    def show_step(self, index: int) -> None:
        self.state.model.seek(index)
        self.settle()

    def painted(self, layer: str) -> Array:
        """The points of what the canvas last painted in this layer."""
        marks = self.canvas.placed[0].plot.marks
        xy = np.vstack([mark.xy for mark in marks if mark.layer and mark.layer.id == layer])
        return xy[np.isfinite(xy).all(axis=1)]

    def _pixel(self, place: Array) -> QPoint:
        pixel = QPointF(*self.canvas.placed[0].pixels(place)[0])
        return self.canvas.mapTo(self.window, pixel.toPoint())
