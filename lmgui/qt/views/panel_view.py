"""Shows whichever panel it is given: its figure or table, its options, and its job's progress."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from lmgui.core.figure import Figure, Sheet
from lmgui.core.frame import Frame
from lmgui.core.listing import Listing
from lmgui.core.panel import Look, Panel
from lmgui.core.text import Text
from lmgui.qt.state import asking
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.panel_job import PanelJobRunner
from lmgui.qt.state.turns import MAIN, SIDE
from lmgui.qt.views.listing_view import ListingView
from lmgui.qt.views.panel_figure import PanelFigure
from lmgui.qt.views.sheet_view import SheetView
from lmgui.qt.widgets.basic import button, column, holder, label, row, say
from lmgui.qt.widgets.form import Form
from lmgui.views.panel_choice import draw_panel, options_of

UNCHECKED = Text("There is no picture until your rows can be checked.")


class PanelView(QWidget):
    def __init__(
        self, state: AppState, choose: Callable[[Frame], Panel | None], side: int | None = None
    ) -> None:
        """`choose` says which panel to show for a frame. `side` None is the active one."""
        super().__init__()
        self._state, self._choose, self._side = state, choose, side
        self.panel: Panel | None = None
        self.frame: Frame | None = None  # the two change together, in this view's turn
        self._view: object = None
        self._turn = SIDE if side is None else MAIN
        state.turns.came[self._turn].connect(self.refresh)  # before its figure does
        theme = state.theme
        self.figure = PanelFigure(state, self, self._turn)
        self.sheet, self.listing = SheetView(state), ListingView(state)
        self.options = Form(theme, across=True)
        self.options.edited.connect(self._edit_options)
        self.options.refused.connect(state.notices.warn)
        self.options.setContentsMargins(theme.margins(10, 3, 10, 0))
        self._caption = label(role="note", wrap=True)
        self._caption.setContentsMargins(theme.margins(8, 2, 8, 3))
        self.job = PanelJobRunner(self)
        self.job.changed.connect(self._studied)
        self._bar = QProgressBar(textVisible=False)
        self.cancel = button("", Text("Stop or resume this computation."), self.job.toggle, "word")
        self._progress = holder(row(self._bar, self.cancel), margin=theme.px(5))
        self._progress.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._findings: object = None
        views = (self.figure, self.sheet, self.listing)
        parts = (self.options, *views, self._caption, self._progress)
        self.setLayout(column(*parts, gap=0, grow=views))
        for part in (self.options, self.sheet, self.listing, self._caption, self._progress):
            part.hide()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._later = QTimer(self, singleShot=True)
        self._later.timeout.connect(self._job)

    @property
    def side(self) -> int:
        side = self._state.active if self._side is None else self._side
        return min(side, len(self._state.models) - 1)

    def drawn(self, width: float, height: float) -> Figure | Sheet:
        state, frame = self._state, self.frame
        if asking.hides_answer(state):
            return Figure([], Text("Hidden until the answer is revealed."))
        if frame is None or self.panel is None:
            is_main = self._side == 0 and state.is_settled
            return Figure([], UNCHECKED if is_main and state.scene.work else "")
        rival = state.rival if self._side is None else None
        findings = self.job.findings if self.panel.job else None
        resampled = state.resampler.found[self.side]
        look = Look(width, height, rival=rival, findings=findings, resampled=resampled)
        drawn = draw_panel(self.panel, frame, state.scene.view, look)
        if self._side == state.active and isinstance(drawn, Figure):  # it stands for the canvas
            state.layers = dict(drawn.layers)
        return drawn

    def set_options(self, changes: Mapping[str, object]) -> None:
        if self.panel is not None:
            scene = self._state.scene
            view = scene.view.with_options(self.panel.id, changes)
            self._state.document.edit(replace(scene, view=view))

    def _edit_options(self, changes: Mapping[str, object]) -> None:
        self.set_options(changes)
        if any(isinstance(value, str) for value in changes.values()):  # such as another input
            self.figure.forget_range()

    def showEvent(self, event: QEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QEvent) -> None:
        self.job.rest()

    def refresh(self) -> None:
        state = self._state
        frame, view = state.models[self.side].frame, state.scene.view
        if self.figure.is_veiled and frame and not frame.run.record and view is self._view:
            return  # like the tabs, it holds still under the hand
        self.frame, self._view = frame, view
        if not self.isVisible():
            return
        panel = self.panel = self._choose(frame) if frame else None
        self.setAccessibleName(name := str(panel.title) if panel else "")
        self.figure.setAccessibleName(name)
        self.sheet.setAccessibleName(name)
        options = options_of(panel, view) if panel else None
        if frame and options is not None:
            self.options.display(options, options, frame.data)
        self.options.setVisible(options is not None and self.options.count > 0)
        if panel and panel.job and frame:
            self._want(panel, frame, may_work=False)
            if self.job.progress is not None:
                self._later.start(0)
        else:
            self.job.rest()
        self._show_progress()
        self._show_table(bool(panel and panel.is_table) and not asking.hides_answer(state))

    def _show_table(self, is_table: bool) -> None:
        """Or else the figure, which is made only as it is painted."""
        drawn = self.drawn(Look.width, Look.height) if is_table else None
        self.figure.setVisible(not is_table)
        self.sheet.setVisible(is_table and not isinstance(drawn, Listing))
        self.listing.setVisible(isinstance(drawn, Listing))
        say(self._caption, drawn.caption if drawn else "")
        if isinstance(drawn, Listing):
            self.listing.display(drawn)
        elif isinstance(drawn, Sheet):
            self.sheet.display(drawn)

    def _job(self) -> None:
        """The model comes first: a job waits until training and dragging are over."""
        state, frame, panel = self._state, self.frame, self.panel
        if frame and panel and panel.job and self.isVisible():
            is_calm = state.is_settled and not (state.document.in_gesture or state.model.is_stopped)
            self._want(panel, frame, may_work=is_calm)

    def _want(self, panel: Panel, frame: Frame, may_work: bool) -> None:
        assert panel.job is not None
        options = options_of(panel, self._state.scene.view)
        start = partial(panel.job.start, frame, options)
        self.job.want(panel.job.key(frame, options), start, may_work)

    def _studied(self) -> None:
        self._show_progress()
        if self.panel and self._findings is not self.job.findings:
            self._findings = self._state.findings[self.panel.id] = self.job.findings
            self.figure.redraw()

    def _show_progress(self) -> None:
        job = self.panel.job if self.panel else None
        progress = self.job.progress if job and not job.brief else None
        if progress is not None:  # first, since a visible bar repaints the window at once
            self._bar.setValue(round(100 * progress))
            self.cancel.setText(str(Text("Go on") if self.job.is_cancelled else Text("Cancel")))
        self._progress.setVisible(progress is not None)
