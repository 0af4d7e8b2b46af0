"""Why this step happens."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from lmgui.core.text import Text
from lmgui.panels.terms import TERMS
from lmgui.qt.paint.card import paint_card, paint_card_at_full_size
from lmgui.qt.paint.formulas import typeset
from lmgui.qt.paint.spots import Piece, Spot
from lmgui.qt.state import layout
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.turns import PICTURES
from lmgui.qt.state.worker import BackgroundRunner
from lmgui.qt.views.pointing import Pointing
from lmgui.qt.widgets.basic import STRETCH, column, literal, row, toggle
from lmgui.qt.widgets.counter import Counter
from lmgui.views.card import Card, card_of

MOST_SUBSTEPS = 6
REST_MS = 200


class _Body(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.card = Card()
        self.overflow = self._scrolled = 0.0  # a presenter's type never shrinks, so it may scroll
        self._ready: set[str] = set()
        self._typesetter = BackgroundRunner(self)
        self._typesetter.progressed.connect(self._typeset)
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._look_ahead)
        self._pieces: list[Piece] = []
        self.pointing = Pointing(state, self, self._spots)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def is_typeset(self) -> bool:
        return self._ready.issuperset(self.card.rules)

    def display(self, card: Card) -> None:
        if card != self.card:
            self.card, self._scrolled = card, 0
            self._pieces = []
            self.pointing.forget()
            self.setAccessibleDescription(str(card))
            self.update()

    def _spots(self) -> list[Spot]:
        return [spot for piece in self._pieces for spot in piece.spots(self.card.key)]

    def _look_ahead(self) -> None:
        """Typeset the run's other rules while nothing moves, so that playback need not wait."""
        state = self._state
        if state.frame and state.is_settled and not state.document.in_gesture:
            kept = state.frame.run.history.kept()
            steps = (step for _, steps in kept[:4] + kept[-1:] for step in steps)
            self._prepare({rule for step in steps for rule in step.rules})

    def _prepare(self, rules: Iterable[str]) -> None:
        if (wanted := set(rules) - self._ready) and not self._typesetter.is_busy:
            self._typesetter.start_later(partial(_typeset_one, wanted, self._ready))
            self._typesetter.give_way(len(PICTURES))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._state.theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("paper"))
            if self._state.presenting:
                self._paint_scrolled(painter)
            else:
                rect = QRectF(self.rect())
                self._pieces = paint_card(painter, self.card, rect, theme, self._ready)
            self.pointing.paint(painter)
        # Typesetting is slow, the first time above all, so the window does not wait for it.
        self._prepare(self.card.rules)
        self._rest.start(REST_MS)

    def _paint_scrolled(self, painter: QPainter) -> None:
        theme, bar = self._state.theme, self._state.theme.px(3)
        rect = QRectF(0, -self._scrolled, self.width() - 2 * bar, self.height())
        self._pieces, height = paint_card_at_full_size(painter, self.card, rect, theme, self._ready)
        self.overflow = max(height - self.height(), 0)
        if self.overflow:
            share = self.height() / height
            thumb = QRectF(self.width() - bar, share * self._scrolled, bar, share * self.height())
            painter.fillRect(thumb, theme.colour("muted"))

    def wheelEvent(self, event: QWheelEvent) -> None:
        turned = event.angleDelta().y() / 3 * self._state.theme.scale
        self._scrolled = min(max(self._scrolled - turned, 0), self.overflow)
        self.update()

    def _typeset(self) -> None:
        self.update()


def _typeset_one(wanted: set[str], ready: set[str], seconds: float) -> bool:
    typeset(rule := wanted.pop(), False)
    ready.add(rule)
    return not wanted


class StepCard(QFrame):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        theme = state.theme
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.title, self.body = Counter(theme, Qt.AlignmentFlag.AlignLeft, 16), _Body(state)
        self.setAccessibleName(str(Text("Step card")))
        self.title.setMinimumHeight(theme.px(26))
        help = Text("Go to this part of the step. Shift and an arrow key walk through them.")
        self.substeps = [
            toggle("", help, partial(self._go_to, k), "substep") for k in range(MOST_SUBSTEPS)
        ]
        buttons = row(*self.substeps, gap=theme.px(3))
        self.terms = toggle(TERMS.title, TERMS.help, partial(layout.toggle_terms, state), "substep")
        if state.presenting:  # large buttons need a line of their own
            whole = column(self.title, row(buttons, STRETCH), self.body, gap=theme.px(4))
        else:
            heading = row(self.title, buttons, grow=[self.title])
            whole = column(heading, self.body, gap=theme.px(6))
        self._shown = range(0)
        whole.setStretchFactor(self.body, 1)
        whole.addWidget(self.terms, 0, Qt.AlignmentFlag.AlignLeft)
        whole.setContentsMargins(theme.margins(12, 7, 10, 8))
        self.setLayout(whole)
        state.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        frame = self._state.frame
        self.body.display(card_of(frame))
        self.terms.setVisible(self.body.card.has_terms and not self._state.player.is_playing)
        self.terms.setChecked(self._state.scene.view.panel == TERMS.id)
        steps = frame.steps if frame and frame.run.record else ()
        title = Text("Step {n}", n=frame.index) if frame and steps else ""
        self.title.display(str(title))
        shown = range(len(steps) if len(steps) > 1 else 0)
        if frame and len(shown) > MOST_SUBSTEPS:
            shown = shown[min(max(frame.substep - 2, 0), len(shown) - MOST_SUBSTEPS) :]
        self._shown = shown
        for k, widget in enumerate(self.substeps):
            if frame and k < len(shown):
                widget.setText(literal(steps[shown[k]].phase.title))
                widget.setChecked(shown[k] == frame.substep)
            widget.setVisible(k < len(shown))

    def _go_to(self, k: int) -> None:
        if frame := self._state.frame:
            substep = self._shown[k]
            is_last = substep == len(frame.steps) - 1
            self._state.seek(frame.index, -1 if is_last else substep, self._state.active)
