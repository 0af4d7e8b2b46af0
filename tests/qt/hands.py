"""Random mouse and keys on whatever is on screen, so that a new control is taken in unasked."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QThread, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QDialog,
    QLineEdit,
    QMenu,
    QPushButton,
)
from shiboken6 import isValid

from lmgui.core.marks import Points
from lmgui.core.params import parameters
from lmgui.qt.state import commands
from lmgui.qt.views.canvas_view import CanvasView
from lmgui.qt.views.figure_view import FigureView
from lmgui.qt.views.pen import PenGlass
from lmgui.qt.widgets.fields import ChoiceField, EitherField, Field, FlagField, SliderField
from tests.qt.clock import FRAME
from tests.qt.driver import LEFT, MIDDLE, RIGHT

PRESS, MOVE, RELEASE = QEvent.MouseButtonPress, QEvent.MouseMove, QEvent.MouseButtonRelease
KEYS = (
    *("Right", "Left", "Shift+Right", "Shift+Left", "Home", "End", "PgDown", "PgUp", "Space"),
    *("Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Del", "Ctrl+A", "Ctrl+R", "Ctrl+C", "Ctrl+V", "Esc"),
    *("Shift+N", "Shift+K", "Ctrl+=", "Ctrl+-", "Ctrl+.", "Shift+U"),
    *"AAASPERGFBLTCOXQWVJHNKIUU[]123",
)
PRESENTERS_KEYS = ("PgDown", "PgDown", "PgUp", "Space", "Shift+D", "Shift+K", *"UMMI?ZDDK.[]A")
TYPED = ("1", "0", "-1", "1,2,3", "1,2", "x", "", "1e-3", "0,5", "２")
NAMES = ("cat", "猫", "1", "-1", "", "A", "<b>&", "$x^$", "a rather long name " * 4)
MOST_STEPS, MOST_POINTS = 60, 300  # these keep each action quick
TOO_SLOW = ("size", "max_steps")


class Hands:
    def __init__(self, app, dice):
        self.app, self.random, self.pick = app, dice, dice.choice
        self.dialogs = 0
        self._answering = QTimer(app.window, interval=20)
        self._answering.timeout.connect(self.answer_blocking_dialog)
        self._answering.start()

    def visible(self, kind, within=None):
        found = (within or self.app.window).findChildren(kind)
        return [each for each in found if each.isVisible() and each.isEnabled()]

    def mouse(self, kind, widget, *event):
        """A quick hand gets several events in between two paints. The widget may go meanwhile."""
        if isValid(widget):
            self.app.mouse(kind, widget, *event, breathe=False)
        if self.random.random() < 0.4:
            self.app.breathe(FRAME)

    def somewhere(self, widget):
        return QPointF(*(self.random.uniform(0, side) for side in widget.size().toTuple()))

    def on_a_sample(self, view):
        marks = [(p, m) for p in view.placed for m in p.plot.marks if isinstance(m, Points)]
        marks = [(p, m) for p, m in marks if m.samples is not None and len(m.xy)]
        if not marks:
            return self.somewhere(view)
        placed, mark = self.pick(marks)
        return QPointF(*placed.pixels(self.pick(mark.xy))[0])

    def use_mouse(self, views=None):
        """On a picture, the pen's glass over it, a table, a list or a timeline."""
        tables = [area.viewport() for area in self.visible(QAbstractScrollArea)]
        views = views or [
            *self.visible(PenGlass) * 8,
            *self.visible(CanvasView) * 4,
            *self.visible(FigureView) * 2,
            *tables,
            *(line for line in self.app.ui.transport.timelines if line.isVisible()),
        ]
        if not views:
            return
        view, button = self.pick(views), self.pick([LEFT] * 5 + [RIGHT, RIGHT, MIDDLE])
        aims = isinstance(view, FigureView) and self.random.random() < 0.4
        start = self.on_a_sample(view) if aims else self.somewhere(view)
        self.mouse(MOVE, view, start, Qt.NoButton)
        self.mouse(PRESS, view, start, button)
        for _ in range(self.pick([0, 0, 1, 3])):
            if self.random.random() < 0.3:  # in the middle of a drag
                self.press_key()
            if isValid(view):
                self.mouse(MOVE, view, self.somewhere(view), button)
        self.expecting_dialog(lambda: self.mouse(RELEASE, view, start, button))

    def click_sample(self):
        if views := self.visible(CanvasView):
            place = self.on_a_sample(view := self.pick(views))
            self.mouse(PRESS, view, place)
            self.mouse(RELEASE, view, place)

    def use_wheel(self, views=None):
        if not (views := views or self.visible(FigureView)):
            return
        pixel = self.somewhere(view := self.pick(views))
        turn = QPoint(0, 120 * self.pick([-12, -3, -1, 1, 3, 12]))
        held = self.pick([Qt.NoModifier, Qt.NoModifier, Qt.ShiftModifier, Qt.ControlModifier])
        for _ in range(self.pick([1, 1, 2, 12])):
            event = QWheelEvent(
                pixel, pixel, QPoint(), turn, Qt.NoButton, held, Qt.NoScrollPhase, False
            )
            if isValid(view):
                QApplication.sendEvent(view, event)
            if self.random.random() < 0.2:
                self.app.breathe()

    def press_key(self):
        app = self.app
        app.ui.stage.setFocus()
        on_stage = app.state.presenting and self.random.random() < 0.7
        key = self.pick(PRESENTERS_KEYS if on_stage else KEYS)
        if key != "Ctrl+V" or app.X.shape[1:] == (2,):  # a wider table would ask questions
            app.keys(*(["Ctrl+C"] if key == "Ctrl+V" else []), key, settle=False)

    def change_field(self, within=None):
        fields = [field for field in self.visible(Field, within) if field.name not in TOO_SLOW]
        field = self.pick(fields) if fields else None
        if isinstance(field, SliderField):
            slider = field.slider
            ends = [QPointF(self.random.uniform(0, slider.width()), 5) for _ in range(2)]
            for kind, pixel in zip((PRESS, MOVE, RELEASE), (*ends, ends[1]), strict=True):
                self.mouse(kind, slider, pixel)
        elif isinstance(field, ChoiceField):
            field.picker.picked.emit(self.pick(list(field.parameter.choices)))
        elif isinstance(field, EitherField):
            self.pick(list(field.buttons.values())).click()
        elif isinstance(field, FlagField):
            field.box.click()
        elif field:
            self.app.type_in(field.box, self.pick(TYPED), then=None)
            self.app.keys("Return", settle=False)

    def push_button(self, within=None):
        if buttons := self.visible(QAbstractButton, within):
            button = self.pick(buttons)
            if isinstance(button, QPushButton) and button.menu():
                self.use_menu(button.menu())
            else:
                self.expecting_dialog(button.click)

    def use_menu(self, menu=None, but=()):
        menu = menu or self.pick(self.app.window.menuBar().findChildren(QMenu))
        menu.aboutToShow.emit()
        entries = [
            entry
            for entry in menu.actions()
            if entry.isEnabled() and not entry.isSeparator() and entry not in but
        ]
        entry = self.pick(entries) if entries else None
        inner = [each for each in menu.findChildren(QMenu) if each.menuAction() is entry]
        menu.aboutToHide.emit()
        if inner:
            self.use_menu(inner[0], but)
        elif entry:
            self.expecting_dialog(entry.trigger)

    def close_popup(self):
        if popup := QApplication.activePopupWidget():
            popup.close()
            self.app.activate()

    def keep_it_small(self):
        state, course = self.app.state, self.app.course
        is_as_prepared = course.slide and not state.document.is_modified
        if len(state.scene.data) <= MOST_POINTS and (is_as_prepared or course.beats.is_moving):
            return  # an edit would end the beat
        for k, side in enumerate(state.scene.sides):
            limit = parameters(side.method.params).get("max_steps")
            if limit and side.settings.get("max_steps", limit.default) > MOST_STEPS:
                state.configure({"max_steps": MOST_STEPS}, k)
        if len(state.scene.data) > MOST_POINTS:
            commands.clear(state)

    def trigger(self, words):
        self.expecting_dialog(self.app.window.menus.actions[words].trigger)

    def expecting_dialog(self, act):
        before = self.dialogs
        act()
        self.answer_dialog()
        if self.dialogs > before:
            self.app.activate()  # as a window manager would

    def answer_blocking_dialog(self):
        """It may come long after its action, as when a paste has been read."""
        if QApplication.activeModalWidget() and QThread.currentThread().loopLevel():
            self.answer_dialog()
            self.app.activate()

    def answer_dialog(self):
        for dialog in self.visible(QDialog)[-1:]:
            self.dialogs += 1
            for box in self.visible(QLineEdit, dialog):
                if self.random.random() < 0.5:
                    self.app.type_in(box, self.pick(NAMES), then=None)
            dialog.repaint()
            QTest.keyClick(dialog, Qt.Key_Return)
            if dialog in self.visible(QDialog):
                dialog.reject()
