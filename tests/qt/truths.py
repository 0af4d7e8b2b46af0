"""What must hold of the window, whatever has been done to it."""

import traceback

import pytest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from lmgui.core.outcome import InputError
from lmgui.core.run import Run
from lmgui.core.text import Text
from lmgui.documents.report import plain
from lmgui.documents.scene import content
from lmgui.documents.scene_file import load_scene, save_scene
from lmgui.qt.state import asking, marking
from lmgui.qt.views.figure_view import FigureView
from lmgui.qt.views.panel_view import PanelView
from lmgui.views import model_card

SLOW_FRAME = 0.05  # seconds. Each frame of a wait is painted


def stray_windows(monkeypatch):
    """From now on, collects the lines that show a widget which has no parent."""
    found, set_visible = set(), QWidget.setVisible

    def noting(widget, is_visible=True):
        if is_visible and widget.parent() is None:
            found.add(str(traceback.extract_stack()[-3:-1]))
        else:
            set_visible(widget, is_visible)

    monkeypatch.setattr(QWidget, "setVisible", noting)
    monkeypatch.setattr(QWidget, "show", noting)
    monkeypatch.setattr(QWidget, "setHidden", lambda widget, hides: noting(widget, not hides))
    return found


class Truths:
    def __init__(self, app, folder):
        self.app, self.folder = app, folder
        self.checked, self.compared = None, 0

    def check_views(self, seconds=0):
        """Holds at every moment, settled or not."""
        app = self.app
        app.breathe(seconds)
        for _ in range(2):  # layouts, then paints, with no timer moving things on in between
            QApplication.sendPostedEvents()
        assert QApplication.activeWindow() is app.window
        assert not [each for each in app.window.findChildren(QDialog) if each.isVisible()]
        left, right, bottom, top = app.state.scene.view.box
        assert left < right
        assert bottom < top
        self._check_caption()
        frame, ui = app.frame, app.ui
        if frame is None or not frame.run.record or not ui.isVisible():
            return
        if ui.card.isVisible():
            assert ui.card.title.text() == str(Text("Step {n}", n=frame.index))
            assert ui.card.body.card.sentence == frame.step.sentence
        assert ui.transport.counters[app.state.active].text().startswith(f"{frame.index} /")
        assert app.window.worksheet.isVisible() == bool(app.state.scene.work)
        if asking.hides_answer(app.state) and app.state.is_settled:
            assert not frame.is_result
        for view in ui.findChildren(PanelView):
            if view.isVisible() and not app.state.turns.owed:
                assert view.frame is app.state.models[view.side].frame
            if not view.visibleRegion().isEmpty() and view.panel and view.frame is frame:
                self._check_panel(view, frame.index)

    def _check_caption(self):
        course, caption = self.app.course, self.app.ui.caption
        assert caption.isVisible() == bool(course.slide and not course.slide.is_page)
        if caption.text.isVisible() and not course.editor.is_active:
            played = (course.slide, *course.slide.beats[: course.beats.beat])
            latest = next((each.text for each in reversed(played) if each.text), "")
            assert caption.text.accessibleDescription() == str(latest)

    def _check_panel(self, view, index):
        if view.sheet.isVisible() and view.sheet.rows.sheet.seeks:
            assert list(view.sheet.rows.sheet.marked) == [index]
        if not view.figure.visibleRegion().isEmpty() and view.panel.id == "objective":
            for placed in view.figure.placed:
                cursors = [m.x for m in placed.plot.marks if m.ink == "accent" and hasattr(m, "x")]
                assert cursors == [index]

    def check_rest(self):
        """No blended picture outlasts its glide."""
        self.app.state.motion.land()
        for _ in range(2):
            QApplication.sendPostedEvents()
        views = self.app.ui.findChildren(FigureView)
        assert not any(view.glide_frame for view in views if not view.visibleRegion().isEmpty())

    def check_result(self):
        app, state = self.app, self.app.state
        if state.document.is_passing:  # a beat's sweep is seconds long
            app.course.beats.land()
        app.until(lambda: state.is_settled and not state.notices.is_busy, SLOW_FRAME)
        if any(model.is_stopped for model in state.models):
            state.go_on()
            app.until(lambda: state.is_settled, SLOW_FRAME)
        app.until(lambda: not state.turns.owed, frame=0)
        self.check_views()
        self._check_model_card()
        self._check_worksheet()
        self._check_runs()

    def _check_model_card(self):
        app = self.app
        if app.ui.cards.model.isVisible() and not app.state.player.is_playing:
            app.until(lambda: app.ui.cards.model.body.is_settled, frame=0.002)
            body, view = app.ui.cards.model.body, app.state.scene.view
            if body.isVisible():
                wanted = model_card.open_part(model_card.case_of(app.frame, view), view)
                assert str(body.card) == str(wanted)

    def _check_worksheet(self):
        if (found := marking.marking_of(self.app.state)) and found.is_done:
            rows = self.app.window.worksheet.table.model()
            for k, column in enumerate(found.columns):
                assert [rows.cell(row, k) for row in range(rows.written)] == list(column)

    def _check_runs(self):
        """A settled run equals a fresh run of the saved scene."""
        state = self.app.state
        for model in state.models:
            if model.frame:
                assert (model.frame.run, model.frame.index) == (model.run, model.position)
        if self.checked == (snapshot := (content(state.scene), [m.run for m in state.models])):
            return
        self.checked = snapshot
        save_scene(state.snapshot(), self.folder / "check.lmgui")
        scene = load_scene(self.folder / "check.lmgui")
        for side, model in enumerate(state.models):
            if model.refusal:
                with pytest.raises(InputError):
                    Run(scene.problem(side)).finish()
                continue
            fresh = Run(scene.problem(side)).finish()
            assert (model.run.outcome.ending, model.run.last) == (fresh.outcome.ending, fresh.last)
            if fresh.result:
                assert model.frame is not None
                assert plain(model.run.result.model.report()) == plain(fresh.result.model.report())
                self.compared += 1
            else:
                assert model.frame is None
