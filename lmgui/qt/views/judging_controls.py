"""Held-out samples and resampling, folded away until they are wanted."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from lmgui.core.params import parse_params
from lmgui.core.text import Text
from lmgui.qt.state import commands, judging
from lmgui.qt.state.app_state import AppState
from lmgui.qt.widgets.basic import button, column, compact, holder, label, row, toggle
from lmgui.qt.widgets.form import Form
from lmgui.views.judging import CANVAS, CanvasOptions

TITLE = Text("Does it generalise?")


class JudgingControls(QWidget):
    unfolded = Signal()

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, theme = state, state.theme
        help = Text("Test the model on samples that it has not seen.")
        self.fold = toggle("", help, self._unfold, "flat")
        self.fresh, self.share, self.resample = forms = Form(theme), Form(theme), Form(theme)
        self.fresh.edited.connect(partial(commands.change_recipe, state))
        self.share.edited.connect(partial(judging.change_share, state))
        self.resample.edited.connect(lambda: judging.toggle_resampling(state))
        for form in forms:
            form.refused.connect(state.notices.warn)
            form.held.connect(state.document.hold)
        self.count, self.spread = label(role="note", wrap=True), label(role="note", wrap=True)
        help = Text("Take the held-out samples from a second file with the same columns.")
        self.open = button(Text("Test file…"), help, state.test_file_wanted.emit)
        help = Text("Do without these held-out samples. Undo brings them back.")
        self.remove = button(Text("Remove"), help, partial(judging.toggle_held_out, state))
        compact(self.open, self.remove, least_height=theme.px(29))
        buttons = row(self.open, self.remove)
        parts = (self.fresh, self.share, self.count, buttons, self.resample, self.spread)
        self._body = holder(column(*parts, gap=theme.px(6)))
        self.setLayout(column(self.fold, self._body, gap=theme.px(3)))
        state.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self.fold.setText(("▾  " if self.fold.isChecked() else "▸  ") + str(TITLE))
        self._body.setVisible(self.fold.isChecked())
        if not self.fold.isChecked():
            return
        state, scene, data = self._state, self._state.scene, self._state.scene.data
        is_fresh, is_share = judging.takes_fresh(scene), judging.takes_share(scene)
        if is_fresh and scene.recipe:
            made: Any = parse_params(scene.recipe.declaration, scene.recipe.settings)
            self.fresh.display(made, made, data, only=("held_out",))
        share, options = judging.share_of(scene), scene.view.parsed(CANVAS, CanvasOptions)
        self.share.display(share, share, data)
        self.resample.display(options, options, data)
        self.fresh.setVisible(is_fresh)
        self.share.setVisible(is_share)
        counts = Text("{training} to train on, {held_out} held out.")
        held_out = len(data.held_out or ())
        self.count.setText(str(counts.filled(training=len(data), held_out=held_out)))
        self.count.setVisible(bool(data.held_out) and not is_fresh)
        self.open.setEnabled(len(data) > 0)
        self.remove.setVisible(not (is_fresh or is_share) and judging.can_toggle(scene))
        found = state.resampler.found[state.active]
        self.spread.setText(str(found.spread or found.title) if found else "")
        self.spread.setVisible(options.resample)

    def _unfold(self) -> None:
        self.refresh()
        self.unfolded.emit()
