"""The longest that the window goes without answering, from loading a slow problem to its end."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer

from benchmarks.lecturer import Lecturer
from benchmarks.measuring import classes, clock, images, is_chosen, moons
from benchmarks.table import Row, duration, under
from lmgui.documents.scene import Scene, Side
from lmgui.qt.views.panel_view import PanelView
from lmgui.views.view import View

LIMIT = 0.05
LONGEST_WATCH = 3  # seconds
SLOW_RUNS = {
    "polynomial SVM, degree 8, C = 10⁴": (
        Side("svm", {"kernel": "polynomial", "degree": 8, "C": 1e4}),
        2_000,
    ),
    "linear SVM, C = 100, no leaps": (Side("svm", {"C": 100, "leaps": False}), 10_000),
    "Gaussian SVM, C = 100": (Side("svm", {"kernel": "gaussian", "C": 100}), 20_000),
    "hard margin that does not exist": (Side("svm", {"margin": "hard"}), 20_000),
    "logistic descent, degree 5": (
        Side("logistic-gd", {"basis": "polynomial", "degree": 5, "max_steps": 100_000}),
        20_000,
    ),
    "SMM": (Side("smm"), 2_000),
    "bilinear SVM": (Side("bilinear-svm"), 2_000),
}
GAUSSIAN, DESCENT = Side("svm", {"kernel": "gaussian"}), Side("logistic-gd", {"max_steps": 500})
PANELS = {  # each on 2,000 points, with this many inputs
    "Sweep": (GAUSSIAN, View(panel="error"), 2),
    "Confusion": (GAUSSIAN, View(panel="confusion"), 2),
    "Path": (DESCENT, View(panel="weight-space"), 2),
    "Path's surface": (
        DESCENT,
        View(panel="weight-space", options={"weight-space": {"shape": "bowl"}}),
        2,
    ),
    "the slice of 20 inputs": (GAUSSIAN, View(), 20),
    "Code": (GAUSSIAN, View(panel="code"), 2),
    "the model card": (GAUSSIAN, View(card="model"), 2),
}


def scenes(smoke: bool) -> Iterator[tuple[str, Scene]]:
    for title, (side, size) in SLOW_RUNS.items():
        size = 40 if smoke else size
        data = moons(size) if side.method.on_points else images(size)
        yield f"{title}, {size:,} {'images' if data.is_images else 'points'}", Scene(data, (side,))
    for title, (side, view, inputs) in PANELS.items():
        data = classes(40 if smoke else 2_000, inputs)
        yield f"{title} open, {len(data):,} points", Scene(data, (side,), view=view)


def watch(lecturer: Lecturer, scene: Scene, seconds: float) -> list[float]:
    """The moments at which a 1 ms timer got its turn."""
    loop, timer, beats = QEventLoop(), QTimer(), [clock()]
    deadline, panels = clock() + seconds, lecturer.window.findChildren(PanelView)
    ended: list[float] = []

    def beat() -> None:
        beats.append(now := clock())
        is_studying = any(panel.isVisible() and panel.job.progress is not None for panel in panels)
        is_drawn = lecturer.state.is_settled and not lecturer.state.turns.owed
        is_over = now > deadline and lecturer.state.frame is not None  # however busy the machine
        if (is_drawn and not is_studying) or is_over:
            ended.append(now)
        if len(ended) > 2:  # the result has been painted too
            loop.quit()

    timer.setTimerType(Qt.TimerType.PreciseTimer)
    timer.timeout.connect(beat)
    timer.start(1)
    lecturer.state.document.load(scene)
    loop.exec()
    timer.stop()
    return beats


def rows(smoke: bool) -> Iterator[Row]:
    with Lecturer(Scene(moons(100), (Side("svm"),))) as lecturer:
        for title, scene in scenes(smoke):
            if not is_chosen(work := f"Stall: {title}"):
                continue
            beats = watch(lecturer, scene, 0.2 if smoke else LONGEST_WATCH)
            assert lecturer.state.frame is not None, lecturer.state.model.refusal
            steps = f"{lecturer.state.model.last:,} steps in {duration(beats[-1] - beats[0])}"
            yield under(work, np.diff(beats).max(), LIMIT, steps)
            lecturer.state.stop()
            lecturer.rest(0.05 if smoke else 0.4)
