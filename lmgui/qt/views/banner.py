"""Outcomes, hints and errors, shown over the picture with their remedy as a button."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QProgressBar, QWidget

from lmgui.core.outcome import Ending, Remedy
from lmgui.core.params import parameters
from lmgui.core.text import Label, Text
from lmgui.qt.state import asking, commands
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.notices import Notice
from lmgui.qt.widgets.basic import (
    STRETCH,
    button,
    column,
    compact,
    label,
    literal,
    row,
    set_property,
)
from lmgui.qt.widgets.icons import glyph_button
from lmgui.views import quiz
from lmgui.views.canvas.geometry import fits_canvas

WIDEST, MOST_BUTTONS = 600, 2


class Banner(QFrame):
    """It floats, so that the axes beneath it hold still, unless it is docked."""

    def __init__(self, state: AppState, over: QWidget, has_model: bool = True) -> None:
        super().__init__(over)
        self._has_model = has_model
        self._state, self._over, self._is_low = state, over, False
        self._place: QBoxLayout | None = None
        self.notice: Notice | None = None
        self._shown: object = None
        self._dismissed = ""
        self.setObjectName("notice")
        self.message = label(wrap=True)
        help = Text("Do as the message suggests.")
        self.buttons = [button("", help, partial(self._press, k)) for k in range(MOST_BUTTONS)]
        compact(*self.buttons)
        self.close_button = glyph_button(
            "close", Text("Hide this message."), self._dismiss, state.theme, 16
        )
        self._bar = QProgressBar(textVisible=False)
        gap = state.theme.px(6)
        parts = (self.message, *self.buttons, self.close_button)
        self._line = row(*parts, gap=gap, grow=[self.message])
        self._below = row(STRETCH, gap=gap)
        self.setLayout(layout := column(self._line, self._below, self._bar))
        layout.setContentsMargins(state.theme.margins(11, 6, 6, 6))
        over.installEventFilter(self)
        state.changed.connect(self.refresh)
        state.notices.changed.connect(self.refresh)
        self.refresh()

    def dock(self, place: QBoxLayout, is_narrow: bool = False) -> None:
        """At the top of a column. In a narrow one, its buttons have a line of their own."""
        if place is not self._place:
            place.insertWidget(0, self)
            self._settle(place, is_narrow)

    def undock(self, is_low: bool) -> None:
        if self._place is not None:
            self.setParent(self._over)
            self._settle(None)
        if is_low != self._is_low:
            self._is_low = is_low
            self._float()

    def _settle(self, place: QBoxLayout | None, is_narrow: bool = False) -> None:
        self._place = place
        for k, widget in enumerate(self.buttons):
            (self._below if is_narrow else self._line).insertWidget(k + (not is_narrow), widget)
        self.setVisible(self.notice is not None)
        self._float()

    def refresh(self) -> None:
        notice = self._state.notices.current
        if notice is None and self._has_model:
            notice = self._about_the_question() or self._about_the_run()
            if notice is None or str(notice.message) != self._dismissed:
                self._dismissed = ""
            else:
                notice = None
        self.notice = notice
        self.setVisible(notice is not None)
        if notice is None:
            return
        self._bar.setVisible(notice.progress is not None)
        if notice.progress is not None:
            self._bar.setMaximum(100 if notice.progress >= 0 else 0)
            self._bar.setValue(round(100 * notice.progress))
        shown = (str(notice.message), [str(text) for text, _ in notice.buttons], notice.warning)
        if shown != self._shown:
            self._shown = shown
            self.message.setText(shown[0])
            for k, widget in enumerate(self.buttons):
                widget.setText(literal(shown[1][k]) if k < len(shown[1]) else "")
                widget.setVisible(k < len(shown[1]))
            self.close_button.setVisible(notice.progress is None)
            set_property(self, "tone", "warning" if notice.warning else "")
            self._float()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._float()
        return False

    def _float(self) -> None:
        if self._place is not None:
            return
        theme, layout = self._state.theme, self.layout()
        assert layout is not None
        layout.invalidate()
        words = self.message.fontMetrics().size(Qt.TextFlag.TextExpandTabs, self.message.text())
        beside = sum(w.sizeHint().width() + theme.px(6) for w in self.buttons if not w.isHidden())
        wanted = words.width() + beside + theme.px(60)
        width = min(wanted, theme.px(WIDEST), self._over.width() - theme.px(56))
        left = (self._over.width() - width + theme.px(30)) // 2
        height, top = layout.heightForWidth(width), 30 if len(self._state.models) > 1 else 10
        self.setGeometry(
            left, self._over.height() - height if self._is_low else theme.px(top), width, height
        )
        self.raise_()

    def _about_the_question(self) -> Notice | None:
        state, guess, frame = self._state, self._state.guess, self._state.frame
        if guess is None or frame is None:
            return None
        if guess.kind == quiz.PAIR and not guess.revealed:
            return Notice(quiz.CHOOSE_PAIR)
        if not guess.revealed:
            reveal = (Text("Reveal"), partial(asking.reveal, state))
            return Notice(quiz.QUESTIONS[guess.kind], [reveal])
        if frame.index != state.model.position:
            return None
        again = (Text("Ask again"), partial(asking.ask, state, guess.kind))
        return Notice(quiz.verdict(guess, frame), [] if state.model.at_end else [again])

    def _about_the_run(self) -> Notice | None:
        state, model = self._state, self._state.model
        method, data = state.side.method, state.scene.data
        if model.refusal:
            if not (method.on_images if data.is_images else method.on_points):
                words = Text("Use points") if data.is_images else Text("Use images")
                swap = partial(commands.use_suitable_data, state)
                return Notice(model.refusal.message, [(words, swap)], warning=True)
            return self._with_remedy(model.refusal.message, model.refusal.remedy)
        outcome = model.run.outcome if model.run else None
        if outcome is None or outcome.is_success or outcome.title:
            return None
        if outcome.ending == Ending.NEEDS_DATA:
            if not fits_canvas(data):
                return Notice(outcome.message)
            if method.regression:
                return Notice(Text("Click to add a point."))
            if not len(data):
                return Notice(
                    Text("Click to add a point, and right-click for one of the other class.")
                )
            return Notice(Text("{lack} A right-click adds one.", lack=outcome.message))
        # Not before the end: the steps that lead to a failure are the lesson.
        is_due = model.at_end and not state.document.in_gesture
        return self._with_remedy(outcome.message, outcome.remedy) if is_due else None

    def _with_remedy(self, message: Label, remedy: Remedy | None) -> Notice:
        state, buttons = self._state, []
        if remedy and all(
            name in parameters(state.side.method.params) and state.side.settings.get(name) != value
            for name, value in remedy.settings.items()
        ):
            buttons.append((remedy.label, partial(state.configure, remedy.settings)))
        return Notice(message, buttons, warning=True)

    def _press(self, k: int) -> None:
        if (notice := self.notice) is not None:
            self._state.notices.dismiss()
            notice.buttons[k][1]()

    def _dismiss(self) -> None:
        if self._state.notices.current:
            self._state.notices.dismiss()
        elif self._state.guess:
            self._state.set(guess=None)
        else:
            self._dismissed = self.message.text()
            self.refresh()
