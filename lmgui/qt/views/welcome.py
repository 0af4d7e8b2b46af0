"""The strip over the first example, with three ways in."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QSizePolicy

from lmgui.core.text import Text
from lmgui.qt.state.app_state import AppState
from lmgui.qt.widgets.basic import button, label, row
from lmgui.qt.widgets.icons import glyph_button

Act = Callable[[], object]


class Welcome(QFrame):
    """It stays through edits, so that the canvas holds still, until something else is opened."""

    def __init__(self, state: AppState, draw: Act, learn: Act, check: Act) -> None:
        super().__init__()
        self._state, theme = state, state.theme
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        help = Text("Start from an empty canvas, and click to add points.")
        self.draw = button(Text("Draw your own points"), help, draw)
        self.learn = button(Text("Take the course"), Text("Open the first lesson."), learn)
        help = Text("Type or open your own steps, and see where they first go wrong.")
        self.check = button(Text("Check my work"), help, check)
        self.check.clicked.connect(self._dismiss)
        self.leave = glyph_button("close", Text("Close this strip."), self._dismiss, theme)
        words = label(Text("Press Play to watch it learn, or:"))
        words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        line = row(
            words, self.draw, self.learn, self.check, self.leave, gap=theme.px(6), grow=[words]
        )
        line.setContentsMargins(theme.margins(12, 6, 6, 6))
        self.setLayout(line)
        state.changed.connect(self.refresh)

    def refresh(self) -> None:
        self.setVisible(self._state.welcomes)

    def _dismiss(self) -> None:
        self._state.set(welcomes=False)
