"""The step card and the model card, one behind the other.

The parts of the model card have tabs only while it is in front.
"""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from lmgui.core.model_card import ANSWER, DERIVATION, MODEL, OBJECTIVE, PARTS, CardLine
from lmgui.core.text import Text
from lmgui.qt.state import cards
from lmgui.qt.state.app_state import AppState
from lmgui.qt.views.model_card import ModelCardView
from lmgui.qt.views.step_card import StepCard
from lmgui.qt.widgets.basic import STRETCH, column, holder, row, toggle

STEP = "step"
HELP = {
    MODEL: Text("What is being learned."),
    OBJECTIVE: Text("What makes one model better than another."),
    DERIVATION: Text("Why the method follows from the objective, a line at a time."),
    ANSWER: Text("The equation in the data's own units, and a prediction."),
}


class Cards(QFrame):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, theme = state, state.theme
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.step, self.model = StepCard(state), ModelCardView(state)
        help = Text("How training moves, at this step.")
        self.tabs = {STEP: toggle(Text("Step"), help, partial(self._choose, STEP), "tab")}
        for part, title in PARTS.items():
            self.tabs[part] = toggle(title, HELP[part], partial(self._choose, part), "tab")
        bar = holder(line := row(*self.tabs.values(), STRETCH, gap=0))
        line.setContentsMargins(theme.margins(4, 3, 4, 0))
        if state.presenting:
            bar.setStyleSheet(theme.for_lecturer().style_sheet())
        self.setLayout(column(bar, self.step, self.model, gap=0, grow=[self.step, self.model]))
        self._arranged: object = None
        state.changed.connect(self.refresh)
        self.refresh()

    @property
    def is_deriving(self) -> bool:
        line = cards.open_line(self._state)
        return line is not None and line.part == DERIVATION

    def showEvent(self, event: QEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        line, has_model = cards.open_line(self._state), bool(cards.lines(self._state))
        if (line, has_model) != self._arranged:
            self._arrange(line, has_model)
        if self.isVisible():
            self.model.refresh()

    def _arrange(self, line: CardLine | None, has_model: bool) -> None:
        self._arranged = line, has_model
        for part, tab in self.tabs.items():
            tab.setChecked(part == (line.part if line else STEP))
            tab.setEnabled(has_model or part == STEP)
            tab.setVisible(line is not None or part in (STEP, MODEL))
        behind, front = (self.step, self.model) if line else (self.model, self.step)
        behind.hide()
        front.show()

    def _choose(self, part: str) -> None:
        self._arranged = None  # the click has toggled its tab
        if part == STEP:
            cards.show(self._state, None)
        else:
            cards.show_part(self._state, part)
        self.refresh()
