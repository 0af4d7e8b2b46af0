"""One control for each kind of parameter."""

import math
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFontMetrics, QMouseEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QLineEdit, QSizePolicy, QSlider, QWidget

from lmgui.core.outcome import InputError
from lmgui.core.params import AUTO, Parameter, Span
from lmgui.core.text import Label, Text, as_typed, show
from lmgui.qt.theme import Theme
from lmgui.qt.widgets import basic
from lmgui.qt.widgets.basic import Key, column, explain, label, row
from lmgui.qt.widgets.numbers import typed_number, typed_numbers

WORDS: dict[str, tuple[Label, Label]] = {
    AUTO: (Text("auto"), Text("Choose it from the data.")),
    "all": (Text("all"), Text("Use every sample.")),
}
NOTCHES = 400
ARROWS = (Key.Key_Left, Key.Key_Right, Key.Key_Home, Key.Key_End)


class Field(QWidget):
    edited = Signal(str, object)
    refused = Signal(object)
    held = Signal(bool)  # a drag begins or ends

    def __init__(self, name: str, parameter: Parameter, theme: Theme, inline: bool) -> None:
        """`inline` keeps it to one line."""
        super().__init__()
        self.inline = inline
        self.name, self.parameter, self.theme = name, parameter, theme
        self.setObjectName(f"field-{name}")
        explain(self, parameter.help)
        self.note = label(role="note", wrap=not inline)
        self.rows = column(gap=theme.px(2))
        whole: QBoxLayout
        if not inline:
            whole = column(self.rows, self.note, gap=theme.px(2))
        elif parameter.slider:
            whole = row(self.rows, self.note, grow=[self.rows])
        else:
            whole = row(self.rows, self.note, basic.STRETCH)
        self.setLayout(whole)
        self.note.hide()
        if inline:  # room for its number to change in a sweep, without shaking the slider
            self.note.setMinimumWidth(self.width_of("gamma = 0.000000"))
        self.build()
        self.offer = None
        if parameter.offer and not inline:
            self.offer = basic.button("", Text("The book's habit, which changes the result."))
            basic.compact(self.offer)
            whole.addWidget(self.offer)

    def build(self) -> None:
        raise NotImplementedError

    def display(self, asked: Any, value: Any, span: Span | None) -> None:
        """`value` is what `asked` stands for, if that is AUTO and the value is known."""
        raise NotImplementedError

    def width_of(self, words: Label) -> int:
        return QFontMetrics(self.theme.font()).horizontalAdvance(str(words))

    def change(self, value: object) -> None:
        self.edited.emit(self.name, value)


class FlagField(Field):
    def build(self) -> None:
        self.box = QCheckBox(basic.literal(self.parameter.label))
        basic.by_tab_only(self.box, (Key.Key_Space,))
        explain(self.box, self.parameter.help)
        self.box.clicked.connect(self.change)
        self.rows.addWidget(self.box)

    def display(self, asked: Any, value: Any, span: Span | None) -> None:
        self.box.setChecked(asked)


class ChoiceField(Field):
    def build(self) -> None:
        parameter = self.parameter
        self.picker = basic.Picker(parameter.choices, parameter.help, parameter.label)
        self.picker.picked.connect(self.change)
        widest = max(map(self.width_of, parameter.choices.values()))
        if fits := self.inline or self.width_of(parameter.label) + widest < self.theme.px(150):
            self.picker.setMinimumWidth(widest + self.theme.px(38))
        self.rows.addLayout((row if fits else column)(label(parameter.label), self.picker))

    def display(self, asked: Any, value: Any, span: Span | None) -> None:
        self.picker.show_key(asked)


class EitherField(Field):
    """A choice of two, as two buttons."""

    def build(self) -> None:
        self.buttons = {
            key: basic.toggle(text, self.parameter.help, partial(self.change, key))
            for key, text in self.parameter.choices.items()
        }
        basic.compact(*self.buttons.values(), least_height=self.theme.px(27))
        buttons, name = row(*self.buttons.values()), self.parameter.label
        words = "".join(map(str, (name, *self.parameter.choices.values())))
        fits = self.inline or self.width_of(words) < self.theme.px(150)
        self.rows.addLayout((row if fits else column)(label(name), buttons))

    def display(self, asked: Any, value: Any, span: Span | None) -> None:
        for key, button in self.buttons.items():
            button.setChecked(key == asked)


class TypedField(Field):
    def build(self) -> None:
        parameter = self.parameter
        self.box = QLineEdit()
        explain(self.box, parameter.help, parameter.label)
        self.box.editingFinished.connect(self._typed)
        self.box.returnPressed.connect(self.box.clearFocus)
        self._shown = ""
        if parameter.kind == "vector":
            self.box.setPlaceholderText("" if self.inline or parameter.of_pairs else "0, 0, …")
            lay_out, gap = (row, 6) if self.inline else (column, 2)
            self.rows.addLayout(lay_out(label(parameter.label), self.box, gap=self.theme.px(gap)))
            return
        self.box.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.box.setFixedWidth(self.theme.px(66 if self.inline else 82))
        self.first_line = row(label(parameter.label, wrap=not self.inline), self.box)
        self.rows.addLayout(self.first_line)

    def display(self, asked: Any, value: Any, span: Span | None) -> None:
        parts = value if isinstance(value, tuple) else (value,)
        text = ", ".join(show(part) for part in parts if not isinstance(part, str))
        if isinstance(value, str):
            self.box.setPlaceholderText(str(WORDS.get(value, (value,))[0]))
        if text != self._shown or not (self.box.hasFocus() and self.box.isModified()):
            self._shown = text
            if text != self.box.text():
                self.box.setText(text)
                self.box.setCursorPosition(0)

    def _typed(self) -> None:
        if not self.box.isModified():
            return
        self.box.setModified(False)
        text = self.box.text().strip()
        read = typed_numbers(text) if self.parameter.kind == "vector" else [typed_number(text)]
        if all(map(math.isfinite, read)):
            text = ", ".join(map(as_typed, read))
        try:
            value = self.parameter.parse(str(self.parameter.label), text or self.parameter.default)
        except InputError as error:
            self.box.setText(self._shown)
            self.refused.emit(error.message)
        else:
            self.change(value)


class Slider(QSlider):
    """It jumps to a click and follows from there, and ignores the wheel."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            knob = self.minimumSizeHint().height()
            fraction = (event.position().x() - knob / 2) / max(self.width() - knob, 1)
            self.setValue(round(fraction * self.maximum()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def hideEvent(self, event: QEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QEvent) -> None:
        event.ignore()


class SliderField(TypedField):
    def build(self) -> None:
        super().build()
        parameter = self.parameter
        self._span: Span = (1, 2)
        self._value: object = parameter.default
        self.slider = Slider(Qt.Orientation.Horizontal)
        explain(self.slider, parameter.help, parameter.label)
        basic.by_tab_only(self.slider, ARROWS)
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderPressed.connect(lambda: self.held.emit(True))
        self.slider.sliderReleased.connect(lambda: self.held.emit(False))
        self.word = None
        if self.inline:
            self.slider.setMinimumWidth(self.theme.px(30))
            self.first_line.insertWidget(1, self.slider, 1)
            self.first_line.setSpacing(self.theme.px(7))
            return
        self.rows.addLayout(line := row(self.slider))
        if parameter.words:
            word = parameter.words[0]
            name, help = WORDS.get(word, (word, parameter.help))
            self.word = basic.toggle(name, help, self._worded, "word")
            self.word.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            line.addWidget(self.word)

    def display(self, asked: Any, value: Any, span: Span | None) -> None:
        super().display(asked, value, span)
        self._value = value
        if self.word:
            self.word.setChecked(isinstance(asked, str))
        if self.slider.isSliderDown():
            return
        if span and span[0] < span[1]:
            self._span = span
        is_counting = self.parameter.kind == "integer" and not self.parameter.log
        notches = min(NOTCHES, round(self._span[1] - self._span[0])) if is_counting else NOTCHES
        self.slider.blockSignals(True)
        self.slider.setRange(0, max(notches, 1))
        self.slider.setSingleStep(1 if is_counting else 8)
        self.slider.setValue(
            notches if isinstance(value, str) else round(self._share(value) * notches)
        )
        self.slider.blockSignals(False)

    def _ends(self) -> Span:
        low, high = self._span
        return (math.log(low or high * 1e-6), math.log(high)) if self.parameter.log else self._span

    def _share(self, value: float) -> float:
        low, high = self._ends()
        at = (math.log(value) if value > 0 else low) if self.parameter.log else value
        return min(max((at - low) / (high - low), 0), 1) if math.isfinite(at) else 1

    def _slid(self, notch: int) -> None:
        parameter, (low, high) = self.parameter, self._ends()
        value = low + (high - low) * notch / self.slider.maximum()
        if parameter.log:
            value = 0 if notch == 0 == parameter.low else math.exp(value)
        value = min(max(value, parameter.low), parameter.high)
        self.change(round(value) if parameter.kind == "integer" else float(f"{value:.3g}"))

    def _worded(self) -> None:
        assert self.word is not None
        if self.word.isChecked():
            self.change(self.parameter.words[0])
        elif isinstance(self._value, str):
            self._slid(self.slider.maximum() // 4)
        else:
            self.change(self._value)


def field_for(name: str, parameter: Parameter, theme: Theme, inline: bool) -> Field:
    kind: type[Field] = SliderField if parameter.slider else TypedField
    if parameter.kind == "flag":
        kind = FlagField
    elif parameter.kind == "choice":
        is_either = len(parameter.choices) == 2 and not parameter.advanced
        kind = EitherField if is_either else ChoiceField
    return kind(name, parameter, theme, inline)
