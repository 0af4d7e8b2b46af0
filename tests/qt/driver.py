"""Uses the real window as a person would: through mouse and key events."""

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lmgui.core.dataset import Dataset
from lmgui.documents.scene import Recipe, Scene, Side, as_points
from lmgui.qt.window import Window
from tests.qt.clock import FRAME

LEFT, RIGHT, MIDDLE = Qt.LeftButton, Qt.RightButton, Qt.MiddleButton
PATIENCE = 240  # seconds
TRIO = [(3, 3), (4, 3), (1, 1)], [1, 1, 0]
XOR = [(-1, -1), (1, 1), (-1, 1), (1, -1)], [0, 0, 1, 1]
LINE = [(1, 3), (2, 5), (3, 7)], [0, 0, 0]


def points(method, X=(), y=(), step=None, classes=("A", "B"), **settings):
    data = Dataset(np.reshape(X, (-1, 2)), np.array(y, float), classes=classes)
    return Scene(data, (Side(method, settings, step),))


def sample(method, source, made=None, step=None, **settings):
    recipe = Recipe(source, made or {})
    return Scene(as_points(recipe.make()), (Side(method, settings, step),), recipe)


class Driver:
    def __init__(self, qtbot, scene, clock=None):
        self.qtbot, self.clock = qtbot, clock
        self.window = Window(scene)
        self.state, self.course = self.window.state, self.window.course
        self.window.show()
        self.activate()
        self.settle()

    def activate(self):
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window)

    def dispose(self):
        self.window.close()
        self.window.deleteLater()
        self.breathe()

    @property
    def ui(self):
        return self.window.workspace

    @property
    def canvas(self):
        return self.ui.stage.canvases[0]

    @property
    def banner(self):
        return self.ui.stage.banner

    @property
    def message(self):
        return self.banner.message.text() if self.banner.isVisible() else ""

    @property
    def frame(self):
        return self.state.frame

    @property
    def X(self):
        return self.state.scene.data.X

    def breathe(self, seconds=0.0):
        if self.clock:
            self.clock.tick(seconds)
        elif seconds:
            self.qtbot.wait(round(1000 * seconds))
        QApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.DeferredDelete)

    def wait(self, seconds):
        for _ in range(round(seconds / FRAME)):
            self.breathe(FRAME)

    def until(self, condition, frame=FRAME):
        if self.clock:
            deadline = self.clock.now + PATIENCE
            while not condition():
                assert self.clock.now < deadline, "it never came about"
                self.breathe(frame)
        elif not condition():
            self.qtbot.waitUntil(lambda: bool(condition()), timeout=1000 * PATIENCE)

    def settle(self):
        self.breathe()
        self.until(lambda: self.state.is_settled and not self.state.notices.is_busy)
        self.until(lambda: not self.state.turns.owed, frame=0)
        self.breathe()
        self.breathe()  # a change of layout takes a round of its own
        self.state.motion.land()
        self.window.repaint()

    def pixel(self, x, y, view=None):
        return QPointF(*(view or self.canvas).placed[0].pixels(np.array([x, y]))[0])

    def mouse(self, kind, widget, pixel, button=LEFT, modifiers=Qt.NoModifier, breathe=True):
        """QTest rounds to whole pixels, which a real screen at a scale of 1.25 does not."""
        changed = Qt.NoButton if kind == QEvent.MouseMove else button
        held = Qt.NoButton if kind == QEvent.MouseButtonRelease else button
        event = QMouseEvent(kind, pixel, widget.mapToGlobal(pixel), changed, held, modifiers)
        QApplication.sendEvent(widget, event)
        if breathe:
            self.breathe()

    def press(self, x, y, button=LEFT, **more):
        self.mouse(QEvent.MouseButtonPress, self.canvas, self.pixel(x, y), button, **more)

    def move(self, x, y, button=LEFT):
        self.mouse(QEvent.MouseMove, self.canvas, self.pixel(x, y), button)

    def release(self, button=LEFT):
        self.mouse(QEvent.MouseButtonRelease, self.canvas, QPointF(), button)

    def hover(self, x, y):
        self.move(x, y, Qt.NoButton)

    def click(self, x, y, button=LEFT):
        self.press(x, y, button)
        self.release(button)
        self.settle()

    def drag(self, start, end, button=LEFT, **more):
        self.stroke(self.canvas, self.pixel(*start), self.pixel(*end), button, **more)

    def stroke(self, widget, start, end, button=LEFT, **more):
        self.mouse(QEvent.MouseButtonPress, widget, start, button, **more)
        for share in (0.3, 0.6, 1):
            self.mouse(QEvent.MouseMove, widget, start + (end - start) * share, button)
        self.mouse(QEvent.MouseButtonRelease, widget, end, button)
        self.settle()

    def wheel(self, x, y, notches):
        pixel = self.pixel(x, y)
        turn = (QPoint(), QPoint(0, 120 * notches), Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase)
        QApplication.sendEvent(self.canvas, QWheelEvent(pixel, pixel, *turn, False))
        self.settle()

    def push(self, button):
        if button.isHidden() and button.parent() is self.ui.tabs:  # it is under More
            self.push(self.ui.tabs.more)
            menu = self.ui.tabs.others
            entry = next(each for each in menu.actions() if each.text() == button.text())
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())
            self.settle()
            return
        assert button.isVisible()
        QTest.mouseClick(button, LEFT)
        self.settle()

    def keys(self, *names, settle=True):
        for name in names:
            keys = QKeySequence(name)[0]
            QTest.keyClick(self.window.windowHandle(), keys.key(), keys.keyboardModifiers())
            self.settle() if settle else self.breathe()

    def menu(self, words):
        self.window.menus.actions[words].trigger()
        self.settle()

    def pick(self, picker, text):
        picker.showPopup()
        index = picker.model().index(picker.findText(text), 0)
        assert index.isValid(), text
        picker.view().setCurrentIndex(index)
        QTest.keyClick(picker.view(), Qt.Key_Return)
        self.activate()
        self.settle()

    def field(self, name):
        controls = self.ui.controls
        if name not in controls.params.fields | controls.data.fields:
            self.push(controls.params.more)
        return (controls.data.fields | controls.params.fields)[name]

    def type_in(self, box, text, then=Qt.Key_Return):
        box.setFocus()
        box.selectAll()
        for character in text:
            QTest.sendKeyEvent(QTest.Click, box, Qt.Key_A, character, Qt.NoModifier)
        if then:
            QTest.keyClick(box, then)
            self.settle()

    def drawn(self, layer, view=None):
        """The points of everything that is on screen in this layer."""
        marks = [mark for placed in (view or self.canvas).placed for mark in placed.plot.marks]
        parts = [mark.xy for mark in marks if mark.layer and mark.layer.id == layer]
        xy = np.vstack([np.empty((0, 2)), *parts])
        return xy[np.isfinite(xy).all(axis=1)]
