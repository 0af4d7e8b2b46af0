"""Time, along the bottom of the window."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from lmgui.core.text import Label, Text
from lmgui.panels.summary import ending
from lmgui.qt.state import asking, presenting, stopping
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.player import SPEEDS
from lmgui.qt.state.solver_model import SolverModel
from lmgui.qt.views import live_menus
from lmgui.qt.views.timeline import Timeline
from lmgui.qt.widgets.basic import Picker, button, column, explain, holder, row, set_property
from lmgui.qt.widgets.counter import Counter
from lmgui.qt.widgets.icons import glyph, glyph_button

STOP = Text("Stop this run where it is.")


class Transport(QFrame):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        theme = state.theme
        self.setObjectName("transport")
        self.setFixedHeight(theme.px(44 if state.presenting else 56))
        self.buttons = {
            name: glyph_button(name, help, act, theme, 18, "ink")
            for name, help, act in (
                ("start", Text("Go to the start (Home)"), partial(state.seek, 0)),
                ("back", Text("One step back (←)"), partial(state.move, -1)),
                ("play", Text("Play or pause (Space)"), state.toggle_play),
                ("forward", Text("One step forward (→)"), partial(state.move, 1)),
                ("end", Text("Go to the result (End)"), partial(state.seek, None)),
            )
        }
        self.buttons["play"].setObjectName("play")
        self.buttons["play"].setFixedSize(2 * theme.px(18), 2 * theme.px(18))
        self._play_icons = [glyph(name, theme, "paper") for name in ("play", "pause")]
        self._was_playing: bool | None = None

        self.timelines = [Timeline(state, side) for side in (0, 1)]
        self.counters = [Counter(theme, Qt.AlignmentFlag.AlignHCenter) for _ in self.timelines]
        self._tracks = [
            holder(row(*pair)) for pair in zip(self.timelines, self.counters, strict=True)
        ]
        for counter in self.counters:
            counter.setFixedWidth(theme.px(100))

        help = Text("How fast Play goes. Auto starts slowly and gathers pace.")
        self.speed = Picker(SPEEDS, help, Text("Speed"))
        self.speed.setFixedWidth(theme.px(118))
        self.speed.picked.connect(state.player.set_speed)
        self.until = button(f"{Text('Run until')}  ▾", Text("Go to the next event of some kind."))
        self.until.setMenu(live_menus.live(QMenu(self), partial(live_menus.fill_events, state)))
        self.pill = button("", "", self._pill_clicked, "pill")
        self.pill.setMinimumWidth(theme.px(176))
        self.pill.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

        help = Text("Go back to the usual pace. The keys [ and ] change it.")
        self.tempo = button("", help, partial(state.player.set_tempo, 1), "pill")
        act = partial(presenting.toggle_sheet, state, presenting.KEYS)
        self.keys = button("?", Text("The keys for this mode"), act, "glyph")

        tracks = column(*self._tracks, gap=0)
        extras = (self.speed, self.until)
        right = (self.tempo, *extras, self.pill, self.keys)
        layout = row(
            *self.buttons.values(), theme.px(6), tracks, *right, gap=theme.px(7), grow=[tracks]
        )
        layout.setContentsMargins(theme.margins(12, 2, 11, 2))
        self.setLayout(layout)
        for widget in extras:
            widget.setVisible(not state.presenting)
        self.keys.setVisible(state.presenting)
        state.changed.connect(self.refresh)
        state.waiting.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        state = self._state
        if self._was_playing != state.player.is_playing:
            self._was_playing = state.player.is_playing
            self.buttons["play"].setIcon(self._play_icons[state.player.is_playing])
        self.speed.show_key(state.player.speed)
        self.tempo.setVisible(state.player.tempo != 1)
        self.tempo.setText(f"× {Fraction(state.player.tempo)}")
        self._tracks[1].setVisible(len(state.models) == 2)
        for counter, each in zip(self.counters, state.models, strict=False):
            frame = each.frame if each.frame and each.frame.run.record else None
            last = frame and ("?" if self._hides_ending(each) else frame.run.last)
            counter.display(f"{frame.index} / {last}" if frame else "")
        words, help, tone = self._status(state.model)
        self.pill.setText(str(words))
        if self.pill.accessibleDescription() != str(help):
            explain(self.pill, help)
        set_property(self.pill, "tone", tone)

    def _status(self, model: SolverModel) -> tuple[Label, Label, str]:
        """The pill's words, its help and its tone."""
        refusal = model.refusal.message if model.refusal else ""
        if model.is_preview:
            is_partway = model.frame is not None and not model.frame.is_result
            return Text("Not converged yet") if is_partway else Text("Following"), refusal, ""
        if model.is_training:
            return Text("Training… Stop"), STOP, ""
        if model.is_replaying:
            return Text("Finding step {n}…", n=model.position), STOP, ""
        if model.is_stopped:
            return Text("Stopped. Go on"), Text("Carry on training."), "warning"
        if not (model.run and (outcome := model.run.outcome)):
            return Text("Cannot run"), refusal, "warning"
        if self._hides_ending(model):
            return Text("Go to the result"), "", ""
        return ending(model.run), outcome.message, "good" if outcome.is_success else "warning"

    def _hides_ending(self, model: SolverModel) -> bool:
        """How a run ends is often what the room has been asked."""
        is_watched = self._state.presenting or asking.hides_answer(self._state)
        return is_watched and not model.at_end and not self._state.scene.work

    def _pill_clicked(self) -> None:
        model = self._state.model
        if model.is_training or model.is_replaying:
            stopping.stop(self._state)
        elif model.is_stopped:
            stopping.go_on(self._state)
        else:
            self._state.seek(None)
