"""What is being learned: the model, the objective, the derivation and the answer."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from lmgui.core.model_card import ANSWER, DERIVATION, MODEL, Case
from lmgui.core.notation import notation
from lmgui.core.text import Text
from lmgui.qt.paint.formulas import typeset
from lmgui.qt.paint.model_card import EARLIER, GAP, Block, blocks_of
from lmgui.qt.paint.spots import Spot
from lmgui.qt.state import cards
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.worker import BackgroundRunner
from lmgui.qt.views.pointing import Pointing
from lmgui.qt.widgets.basic import button, column, holder, literal, row
from lmgui.qt.widgets.form import Form
from lmgui.views import model_card
from lmgui.views.model_card import ModelCard
from lmgui.views.view import View

GLANCE_MS = 250  # during a drag, numbers that changed more often could not be read


class _Body(QWidget):
    """The card is worked out and typeset in the background. Painting only draws it."""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.card = ModelCard()
        self._ready: set[str] = set()
        self._wanted: tuple[Case, View] | None = None
        self._key: object = None
        self._made: ModelCard | None = None
        self._runner = BackgroundRunner(self)
        self._runner.progressed.connect(self._progressed)
        self._runner.failed.connect(self._failed)
        self._laid_out: tuple[object, list[tuple[Block, float]]] = (None, [])
        self._scrolled: float | None = None  # None keeps the open line in view
        self.pointing = Pointing(state, self, self._spots)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def is_settled(self) -> bool:
        return not self._runner.is_busy

    def display(self, case: Case, view: View) -> None:
        frame = case.frame
        moment = (frame.steps, frame.substep, frame.is_result, frame.threshold)
        if (key := (moment, notation(), case.options, case.chosen, view.line)) != self._key:
            self._key, self._wanted = key, (case, view)
            if not self._runner.is_busy:
                self._runner.start(self._advance)

    def _advance(self, seconds: float) -> bool:
        """The latest card that is wanted, and then its rules, one at a time."""
        wanted, self._wanted = self._wanted, None
        if wanted:
            self._made = model_card.open_part(*wanted)
        elif rule := next((r for r in self.card.rules[::-1] if r not in self._ready), None):
            typeset(rule, False)
            self._ready.add(rule)
        return self._ready.issuperset((self._made or self.card).rules)

    def _progressed(self, is_done: bool) -> None:
        made, self._made = self._made, None
        if made:
            if [each.id for each in made.entries] != [each.id for each in self.card.entries]:
                self._scrolled = None
            self.card = made
            self.pointing.forget()
            self.setAccessibleDescription(str(made))
        if is_done and self._wanted:
            self._runner.start_later(self._advance)
        self.update()

    def _failed(self, error: Exception) -> None:
        self.card = ModelCard()  # an older one would be a lie
        self.update()
        raise error

    def _places(self) -> list[tuple[Block, float]]:
        """Each block, and where its top is before any scrolling."""
        theme = self._state.theme
        if (key := (self.card, self.width(), len(self._ready), theme)) != self._laid_out[0]:
            places, top = [], 0.0
            for block in blocks_of(self.card, theme, self.width() - theme.px(7), self._ready):
                places.append((block, top))
                top += block.height + theme.px(GAP)
            self._laid_out = key, places
        return self._laid_out[1]

    def _spots(self) -> list[Spot]:
        offset = round(self._offset())
        return [
            Spot(rect.translated(0, round(top) - offset), what)
            for entry, (block, top) in zip(self.card.entries, self._places(), strict=True)
            for piece in block.pieces
            for rect, what in piece.spots(entry.key)
        ]

    @property
    def overflow(self) -> float:
        return max([0.0, *(top + block.height - self.height() for block, top in self._places())])

    def _offset(self) -> float:
        if self._scrolled is not None:
            return min(self._scrolled, self.overflow)
        tops = [top for _, top in self._places()] or [0.0]
        # No line is cut in two.
        return next((top for top in tops if top >= self.overflow), tops[-1])

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, places, offset = self._state.theme, self._places(), round(self._offset())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("paper"))
            for block, top in places:
                if -block.height < top - offset < self.height():
                    opacity = 1 if block is places[-1][0] else EARLIER
                    block.draw(painter, 0, round(top) - offset, opacity)
            self.pointing.paint(painter)
            if hidden := max(self.overflow, offset):
                share, bar = self.height() / (self.height() + hidden), theme.px(3)
                thumb = QRectF(self.width() - bar, share * offset, bar, share * self.height())
                painter.fillRect(thumb, theme.colour("muted", 0.6))

    def wheelEvent(self, event: QWheelEvent) -> None:
        turned = event.angleDelta().y() / 3 * self._state.theme.scale
        self._scrolled = max(self._offset() - turned, 0)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on an earlier line goes back to it."""
        y = event.position().y() + self._offset()
        for entry, (block, top) in zip(self.card.entries[:-1], self._places(), strict=False):
            if top <= y <= top + block.height:
                cards.show(self._state, entry.id)


class ModelCardView(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, theme = state, state.theme
        self.setAccessibleName(str(Text("Model card")))
        self.body = _Body(state)
        small = theme.for_lecturer() if state.presenting else theme
        self.options = Form(small, across=True)
        self.options.edited.connect(self._edit)
        self.options.held.connect(state.document.hold)
        self.options.refused.connect(state.notices.warn)
        self.back = button("‹", Text("Go back a line."), partial(cards.move, state, -1), "substep")
        self.next = button(
            "", Text("Reveal the next line."), partial(cards.move, state, 1), "substep"
        )
        self.next.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.copy = button(
            Text("Copy"), Text("Copy the whole answer, as text or as LaTeX."), role="substep"
        )
        self.copy.setMenu(menu := QMenu(self.copy))
        menu.addAction(str(Text("As text")), partial(self._copy, as_latex=False))
        menu.addAction(str(Text("As LaTeX")), partial(self._copy, as_latex=True))
        asking = row(self.options, self.copy, grow=[self.options])
        asking.setAlignment(self.copy, Qt.AlignmentFlag.AlignRight)
        moving = row(self.back, self.next, gap=theme.px(3), grow=[self.next])
        tools = holder(column(asking, moving, gap=theme.px(3)))
        if state.presenting:
            tools.setStyleSheet(small.style_sheet())
        self.setLayout(layout := column(self.body, tools, gap=theme.px(4), grow=[self.body]))
        layout.setContentsMargins(theme.margins(12, 4, 6, 7))
        self._glance = QTimer(self, singleShot=True, interval=GLANCE_MS)
        self._glance.timeout.connect(self._display)

    def refresh(self) -> None:
        if not self._state.model.is_preview:
            self._glance.stop()
            self._display()
        elif not self._glance.isActive():
            self._glance.start()

    def _display(self) -> None:
        state = self._state
        if (frame := state.frame) is None or (line := cards.open_line(state)) is None:
            return
        case = model_card.case_of(frame, state.scene.view)
        self.body.display(case, state.scene.view)
        asked = [name for name in line.options if not (name == "point" and frame.data.is_images)]
        if case.task and not frame.model.task():
            asked.append("classifier")
        self.options.display(case.options, case.options, frame.data, asked)
        self.options.setVisible(bool(asked))
        self.copy.setVisible(line.id == ANSWER)
        following = cards.neighbour(state, 1)
        self.next.setText(
            literal(Text("Next: {title}", title=following.title)) if following else ""
        )
        self.back.setVisible(line.part == DERIVATION)
        self.next.setVisible(line.part == DERIVATION)

    def _edit(self, changes: dict[str, object]) -> None:
        scene = self._state.scene
        self._state.document.edit(replace(scene, view=scene.view.with_options(MODEL, changes)))

    def _copy(self, as_latex: bool) -> None:
        frame, view = self._state.frame, self._state.scene.view
        answer = frame and model_card.answer_of(model_card.case_of(frame, view), in_full=True)
        if answer:
            QGuiApplication.clipboard().setText(answer.as_latex() if as_latex else str(answer))
