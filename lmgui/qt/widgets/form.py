"""A form generated from a declaration of parameters."""

from collections.abc import Collection
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from lmgui.core.dataset import Dataset
from lmgui.core.params import AUTO, parameters
from lmgui.core.text import Text
from lmgui.qt.theme import Theme
from lmgui.qt.widgets.basic import column, empty, row, say, toggle
from lmgui.qt.widgets.fields import Field, SliderField, field_for

SLIDER = 60  # pixels beyond the least


class Form(QWidget):
    edited = Signal(object)  # {name: value}
    refused = Signal(object)
    held = Signal(bool)

    def __init__(self, theme: Theme, across: bool = False, may_wrap: bool = True) -> None:
        super().__init__()
        self._may_wrap = across and may_wrap
        self.fields: dict[str, Field] = {}
        self._theme, self._across = theme, across
        self._shown: tuple[Any, Any, Dataset, Collection[str] | None] | None = None
        self._usual = row(gap=theme.px(14)) if across else column(gap=theme.px(7))
        self._rare = column(gap=theme.px(7))
        help = Text("Show or hide the settings that are seldom needed.")
        self.more = toggle("", help, self._refill, "flat")
        self.setLayout(column(self._usual, self.more, self._rare, gap=theme.px(3)))

    def display(
        self, asked: Any, resolved: Any, data: Dataset, only: Collection[str] | None = None
    ) -> None:
        """`resolved` is `asked` with each AUTO replaced, or None while that is not known."""
        if self._shown == (asked, resolved, data, only):
            return
        if self._shown is None or type(self._shown[0]) is not type(asked):
            for field in self.fields.values():  # as it loses the focus, it would hand in its text
                field.edited.disconnect()
            self.fields = {}
            empty(self._usual)
            empty(self._rare)
        self._shown = (asked, resolved, data, only)
        self._refill()

    def _refill(self) -> None:
        assert self._shown is not None
        asked, resolved, data, only = self._shown
        has_more = False
        for name, parameter in parameters(asked).items():
            applies = not parameter.when or parameter.when(resolved or asked, data)
            is_rare = parameter.advanced and only is None
            has_more |= applies and is_rare
            is_wanted = not is_rare or self.more.isChecked()
            is_shown = applies and is_wanted and (only is None or name in only)
            if is_shown:
                self._fill(self.fields.get(name) or self._add(name, asked), asked, resolved, data)
            if name in self.fields:
                self.fields[name].setVisible(is_shown)
        self.more.setVisible(has_more and not self._across)
        self.more.setText(("▾  " if self.more.isChecked() else "▸  ") + str(Text("More settings")))
        self._share_row()
        self._wrap()

    def _share_row(self) -> None:
        """So that sliders are about as long, whatever words stand beside them."""
        for field in self.fields.values() if self._across else ():
            if isinstance(field, SliderField):
                wanted = field.minimumSizeHint().width() + self._theme.px(SLIDER)
                self._usual.setStretchFactor(field, wanted // 10)  # a factor is at most 255

    def resizeEvent(self, event: QEvent) -> None:
        self._wrap()

    def _wrap(self) -> None:
        """Fields that would be cut short side by side go one under another."""
        if self._may_wrap:
            gap, ways = self._theme.px(14), QBoxLayout.Direction
            shown = [field for field in self.fields.values() if not field.isHidden()]
            needed = sum(field.minimumSizeHint().width() + gap for field in shown) - gap
            fits = needed <= self.contentsRect().width()
            self._usual.setDirection(ways.LeftToRight if fits else ways.TopToBottom)
            self._usual.setSpacing(gap if fits else self._theme.px(3))

    @property
    def count(self) -> int:
        """How many fields are on show."""
        return sum(not field.isHidden() for field in self.fields.values())

    def _add(self, name: str, asked: Any) -> Field:
        """Fields are made when first needed, and put in the order of their declaration."""
        declared = parameters(asked)
        field = self.fields[name] = field_for(name, declared[name], self._theme, self._across)
        layout = self._rare if field.parameter.advanced and not self._across else self._usual
        earlier = list(declared)[: list(declared).index(name)]
        place = sum(
            other in self.fields and layout.indexOf(self.fields[other]) >= 0 for other in earlier
        )
        layout.insertWidget(place, field)
        field.edited.connect(self._edited)
        field.refused.connect(self.refused)
        field.held.connect(self.held)
        if field.offer:
            field.offer.clicked.connect(partial(self._take_offer, field))
        return field

    def _fill(self, field: Field, asked: Any, resolved: Any, data: Dataset) -> None:
        parameter, span = field.parameter, field.parameter.slider
        if callable(span):
            span = span(resolved, data) if resolved else None
        value = getattr(resolved or asked, field.name)
        if not (value == AUTO and field.isVisible()):  # keep the old number until the new is known
            field.display(getattr(asked, field.name), value, span)
        if parameter.note and resolved:
            say(field.note, parameter.note(resolved))
        if field.offer and parameter.offer:
            field.offer.setVisible((offer := parameter.offer(asked)) is not None)
            field.offer.setText(str(offer.label) if offer else "")

    def _take_offer(self, field: Field) -> None:
        offer_for = field.parameter.offer
        if self._shown and offer_for and (offer := offer_for(self._shown[0])):
            self.edited.emit(dict(offer.settings))

    def _edited(self, name: str, value: object) -> None:
        self.edited.emit({name: value})
        self._refill()  # a refused or unchanged value goes back to what it was
