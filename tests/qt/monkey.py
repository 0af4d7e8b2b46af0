"""Uses the real window at random. LMGUI_ACTIONS and LMGUI_SEED give a longer or another run."""

import os
import random
import secrets
from collections import Counter
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QToolTip, QWidget

from lmgui.checking.exercises import EXERCISES
from lmgui.core.dataset import Dataset
from lmgui.documents.catalogue import METHODS, POINT_SOURCES
from lmgui.qt.dialogs import prompts
from lmgui.qt.state import asking, commands, layout, marking
from lmgui.qt.views.cards import Cards
from lmgui.qt.views.panel_figure import PanelFigure
from lmgui.qt.views.panel_view import PanelView
from tests.qt.clock import FRAME
from tests.qt.driver import sample
from tests.qt.hands import Hands
from tests.qt.lecturer import Lecturer
from tests.qt.loss_watch import LossWatch
from tests.qt.round_trips import RoundTrips
from tests.qt.truths import Truths, stray_windows

ACTIONS = int(os.environ.get("LMGUI_ACTIONS", "250"))
SEED = int(os.environ.get("LMGUI_SEED", "0"))
EPISODE = 125  # actions, after which everything is undone and redone
SIZES = [QSize(960, 540)] * 3 + [QSize(1280, 720), QSize(1100, 480)]  # small ones paint quickly
SWEEP = "error"  # the panel's id
LONG = pytest.mark.timeout(900 + ACTIONS)
CELLS = (*"0000112", "-1", "0.5", "1/3", "1e300", "x", "")
EXPORTS = (
    ("Export the picture…", ".svg"),
    ("Export the picture…", ".png"),
    ("Export the panel…", ".pdf"),
    ("Export the step card…", ".svg"),
    ("Export the model card…", ".pdf"),
    ("Export the iteration table…", ".csv"),
)


class Monkey:
    def __init__(self, app, answers, folder, monkeypatch):
        self.app, self.answers, self.folder = app, answers, folder
        self.random = random.Random(SEED)
        self.hands, self.pick = Hands(app, self.random), self.random.choice
        self.lecturer, self.trips = Lecturer(app, self.hands), RoundTrips(app, answers, folder)
        self.watch, self.truths = LossWatch(app, answers), Truths(app, folder)
        self.trigger, self.strays = self.hands.trigger, stray_windows(monkeypatch)
        self.met = Counter()  # how often an action began in each circumstance
        monkeypatch.setattr(secrets, "randbelow", self.random.randrange)
        monkeypatch.setattr(QToolTip, "showText", lambda *_: None)  # offscreen, it takes the focus
        monkeypatch.setattr(np.random, "default_rng", self.generator)
        if app.clock:
            app.clock.overrun = lambda: self.pick([0] * 19 + [0.05])
        app.window.resize(SIZES[0])

    def generator(self, seed=None, make=np.random.default_rng):
        """The spray's has no seed."""
        return make(self.random.randrange(9999) if seed is None else seed)

    def run(self, actions, openings=()):
        """Each opening is an action that leads into some circumstance, so that no run lacks it."""
        planned = {10 + 15 * k: opening for k, opening in enumerate(openings)}
        for turn in range(1, actions + 1):
            with self.app.qtbot.captureExceptions() as errors:  # Qt goes on after one
                try:
                    self.take_turn(turn, planned.get(turn))
                finally:
                    if errors:
                        raise errors[0][1]
        print(f"\n{dict(self.met)}, {self.watch.replaced=}, {self.truths.compared=}")

    def take_turn(self, turn, opening):
        state, truths, chance = self.app.state, self.truths, self.random.random
        state.motion.is_on = turn % 50 < 15  # a glide paints far more, and so is slow
        if opening:
            self.answers.unsaved = prompts.DISCARD
            self.show_panel("objective")
        self.act(opening)
        truths.check_views(self.pick([0, 0, FRAME, 0.1]))
        # Otherwise the next action meets a run in progress, a beat's sweep or a glide.
        if not opening and chance() < (0.3 if self.app.course.beats.is_moving else 0.7):
            truths.check_result()
        if chance() < 0.3:
            truths.check_rest()
        if turn % EPISODE == 0:
            self.trips.undo_and_redo()
        assert not self.watch.lost
        assert not self.strays

    def weights(self):
        hands, lecturer, course = self.hands, self.lecturer, self.app.course
        return {
            hands.use_mouse: 24,
            hands.press_key: 30,
            hands.use_wheel: 5,
            hands.change_field: 12,
            hands.push_button: 6,
            self.use_menu: 6,
            self.switch_method: 8,
            self.switch_data: 4,
            self.switch_panel: 8,
            self.use_panel: 8,
            self.open_the_sweep: 1,
            self.choose_pair: 1.5,
            self.rename: 1,
            self.read_cards: 4,
            self.look_up: 0.5,
            self.check_work: 8 if self.app.state.scene.work else 1.5,
            self.wait: 3,
            self.present: 4 if self.app.state.presenting else 1,
            self.trips.save_and_reopen: 1,
            self.export: 0.5,
            self.change_look: 0.7,
            self.resize: 0.5,
            self.start_afresh: 0.5,
            lecturer.use_lessons: 4,
            lecturer.use_clicker: 6 * bool(course.lesson),
            lecturer.start_a_sweep: 1.5,
            lecturer.put_a_question: 0.7,
            lecturer.start_editing: 0.7,
            lecturer.edit: 25 * course.editor.is_active,
        }

    def act(self, opening=None):
        app, weights = self.app, self.weights()
        [action] = [opening] if opening else self.random.choices(list(weights), weights.values())
        # A file's dialog is cancelled, unless the action has a file.
        self.answers.unsaved, self.answers.path = prompts.DISCARD, None
        if not opening and self.random.random() < 1 / 3:
            self.answers.unsaved = prompts.CANCEL
        if app.clock:  # a quick machine, or one on which a run takes several slices
            app.clock.iteration = self.pick([0.00002, 0.0003, 0.002])
        self.met.update(name for name, holds in self.circumstances().items() if holds)
        print(action.__name__, end=" ")  # pytest shows them after a failure
        self.watch.forget_questions()
        action()
        self.hands.keep_it_small()

    def circumstances(self):
        state, course = self.app.state, self.app.course
        return {
            "glide": state.motion.is_gliding,
            "training": not state.is_settled,
            "a picture waits": state.turns.owed,
            "beat": course.beats.is_moving,
            "beat's sweep": state.document.is_passing,
            "stage": state.presenting,
            "editor": course.editor.is_active,
            "question": asking.is_asking(state),
            "trace": state.scene.work and state.scene.work.text,
            "zoom": state.scene.view.zooms,
            "Sweep": any(v.panel and v.panel.id == SWEEP for v in self.hands.visible(PanelView)),
        }

    def use_menu(self):
        actions = self.app.window.menus.actions
        self.hands.use_menu(but=[actions["Quit"]])

    def switch_method(self):
        commands.switch_method(self.app.state, self.pick(METHODS).id)

    def switch_data(self):
        state = self.app.state
        source = self.pick([*(s.id for s in POINT_SOURCES), "digits", "planted", "", "+", *"1345"])
        if source == "+":
            commands.add_class(state)
        elif source.isdigit():  # that many inputs, as from a table
            X = np.random.default_rng(self.random.randrange(99)).normal(size=(30, int(source)))
            y = (X.sum(axis=1) + np.sin(9 * X[:, 0]) > 0).astype(float)
            data = Dataset(X, y, classes=self.pick([("no", "yes"), ("no", "yes"), ()]))
            state.document.edit(state.scene.with_data(data))
        elif source:
            commands.choose_source(state, source)
        else:
            self.trigger("Clear")

    def switch_panel(self):
        if panels := layout.offered(self.app.state, self.app.course):
            tab = self.app.ui.tabs.tabs.get(chosen := self.pick(panels).id)
            tab.click() if tab else self.app.state.document.set_view(panel=chosen)
            self.met[chosen] += 1

    def use_panel(self):
        """Its options; and the mouse, which turns 3D, drags a threshold, or picks in a sweep."""
        if panels := self.hands.visible(PanelView):
            self.hands.change_field(panel := self.pick(panels))
            self.wait()
            if panel in self.hands.visible(PanelView):
                self.hands.use_mouse(self.hands.visible(PanelFigure, panel))

    def choose_pair(self):
        if not asking.can_ask(self.app.state, "pair"):
            commands.choose_source(self.app.state, "moons")
            commands.switch_method(self.app.state, "svm")
            self.hands.keep_it_small()
            self.app.until(lambda: self.app.state.is_settled)
        self.app.ui.stage.setFocus()
        self.app.keys("J", settle=False)
        self.hands.click_sample()
        self.hands.click_sample()
        self.met["pair"] += bool(self.app.state.side.settings.get("first_pairs"))

    def rename(self):
        self.trigger("Rename classes and axes…")

    def read_cards(self):
        """The step card or the model card: a tab, and then the pointer on its symbols."""
        for cards in self.hands.visible(Cards):
            self.hands.push_button(cards)
            self.hands.use_mouse(self.hands.visible(QWidget, cards))
            self.hands.close_popup()
            self.met["cards"] += 1

    def look_up(self):
        self.trigger("Glossary…")

    def check_work(self):
        state, traces = self.app.state, self.app.window.traces
        if state.scene.work is None:
            exercise = partial(traces.exercise, self.pick(list(EXERCISES)))
            self.pick([exercise, partial(self.trigger, "Check my work")])()
        elif self.random.random() < 0.2:
            self.trigger("Check my work")
        elif (marked := marking.marking_of(state)) is not None:
            width, count = len(marked.header) or 3, self.pick([1, 2, 5])
            rows = [[self.pick(CELLS) for _ in range(width)] for _ in range(count)]
            if self.random.random() < 0.5:
                traces.paste("\n".join(",".join(row[self.pick([0] * 9 + [1]) :]) for row in rows))
            else:
                written = len(marked.columns[0]) if marked.columns else 0
                marking.write_row(state, self.random.randint(0, written), rows[0])

    def bring_a_trace(self):
        self.app.window.traces.exercise("perceptron")
        self.app.window.traces.paste("0,0,0\n1,1,1")

    def start_afresh(self):
        self.app.course.editor.close()
        self.app.window.present(False)
        self.app.keys("Ctrl+N", settle=False)

    def show_panel(self, panel):
        """On a scene that has it."""
        self.start_afresh()
        self.app.window.opener.replace(sample("svm", "moons", {"size": 20}).with_view(panel=panel))
        self.hands.keep_it_small()
        self.app.settle()

    def open_the_sweep(self):
        self.show_panel(SWEEP)

    def zoom_a_panel(self):
        self.hands.use_wheel(self.hands.visible(PanelFigure))

    def start_a_lesson(self):
        self.trigger("Build a new lesson")

    def go_on_stage(self):
        self.app.window.present(True)

    def resize(self):
        if not self.app.state.presenting:
            self.app.window.resize(self.pick(SIZES))

    def wait(self):
        """So that glides, beats and jobs get part of the way."""
        self.app.breathe(self.pick([0.005, 0.03, 0.1, 0.5]))

    def present(self):
        self.trigger("Stop presenting" if self.app.state.presenting else "Present")
        self.app.breathe()

    def export(self):
        words, suffix = self.pick(EXPORTS)
        self.answers.path = self.folder / f"out{suffix}"
        self.trigger(words)

    def change_look(self):
        window = self.app.window
        self.pick(
            [
                window.toggle_theme,
                lambda: window.switch_language(self.pick(["en", "zh"])),
                lambda: window.book.choose(self.pick(["bishop", "lihang", "ng"])),
            ]
        )()
