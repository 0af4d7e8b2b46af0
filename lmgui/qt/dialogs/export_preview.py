"""An export as it will be, with its size, its type and its range."""

from collections.abc import Iterator, Mapping

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QCheckBox, QDialog, QSlider, QSpinBox, QWidget

from lmgui.core.outcome import InputError
from lmgui.core.text import Text
from lmgui.qt.export.files import Leaf
from lmgui.qt.export.preview import Choices, Export
from lmgui.qt.theme import Theme
from lmgui.qt.thumbnails import fitted
from lmgui.qt.widgets.basic import STRETCH, Picker, button, column, explain, holder, label, row

# Each with its width, height and type size.
SHAPES = {
    (1280, 720, 18): Text("Slide, 16:9"),
    (960, 720, 14): Text("Slide, 4:3"),
    (640, 480, 13): Text("Figure in a report"),
}
SIDES, TYPE_SIZES = (100, 4000), (8, 60)
DELAY_MS = 60  # so that a held arrow key is not drawn at every value


class ExportPreview(QDialog):
    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        export: Export,
        choices: Choices,
        switches: Mapping[str, Text],
        span_title: Text | None = None,
    ) -> None:
        """`choices` are those to begin with, and their span is the widest that there can be."""
        super().__init__(parent)
        self.setWindowTitle(str(Text("Export")))
        self._export, px = export, theme.px
        self._drawing: Iterator[Leaf | None] = iter(())
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._draw)
        own = (choices.size.width(), choices.size.height(), choices.type_size)
        shapes = {own: Text("As on the screen")} | SHAPES
        self.shape = Picker(shapes, Text("Sets the size and the type size."), Text("Size"))
        self.shape.setPlaceholderText(str(Text("Your own size")))
        self.shape.picked.connect(self._take_shape)
        self.wide = self._number(Text("Width"), SIDES, own[0])
        self.high = self._number(Text("Height"), SIDES, own[1])
        self.type_size = self._number(Text("Type size"), TYPE_SIZES, own[2])
        self.first = self._number(Text("From"), choices.span, choices.span[0])
        self.last = self._number(Text("To"), choices.span, choices.span[1])
        self.first.valueChanged.connect(self._follow_first)
        self.last.valueChanged.connect(self._follow_last)
        self.place = QSlider(Qt.Orientation.Horizontal)
        self.place.setRange(*choices.span)
        self.place.valueChanged.connect(self._redraw)
        explain(self.place, Text("Look through the pages."), Text("Preview"))
        self.switches = {name: QCheckBox(str(words)) for name, words in switches.items()}
        for name, box in self.switches.items():
            box.setChecked(name in choices.switches)
            box.toggled.connect(self._redraw)
        self.paper, self.fault = _Paper(theme), label(role="note", wrap=True)
        self.save = button(Text("Export…"), "", self.accept)
        self.save.setDefault(True)

        span = holder(column(label(span_title or ""), _pair(self.first, "–", self.last), gap=px(6)))
        form = column(
            label(Text("Size")),
            self.shape,
            _pair(self.wide, "×", self.high),
            row(label(Text("Type size")), self.type_size),
            span,
            *self.switches.values(),
            self.fault,
            STRETCH,
            row(button(Text("Cancel"), "", self.reject), self.save, gap=px(8)),
            gap=px(9),
        )
        (side := holder(form)).setFixedWidth(px(215))
        left = column(self.paper, self.place, grow=[self.paper])
        self.setLayout(whole := row(left, side, gap=px(14)))
        whole.setContentsMargins(*[px(14)] * 4)
        for part in (span, self.place):
            part.setHidden(span_title is None)
        self.resize(QSize(px(960), px(540)).boundedTo(parent.size() * 0.92))
        self._redraw()

    @property
    def choices(self) -> Choices:
        return Choices(
            QSize(self.wide.value(), self.high.value()),
            self.type_size.value(),
            (self.first.value(), self.last.value()),
            frozenset(name for name, box in self.switches.items() if box.isChecked()),
        )

    def done(self, result: int) -> None:
        self._timer.stop()
        super().done(result)

    def _number(self, name: Text, limits: tuple[int, int], value: int) -> QSpinBox:
        box = QSpinBox()
        box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)  # like the window's own fields
        box.setKeyboardTracking(False)
        box.setRange(*limits)
        box.setValue(value)
        box.setAccessibleName(str(name))
        box.valueChanged.connect(self._redraw)
        return box

    def _take_shape(self, shape: tuple[int, int, int]) -> None:
        for box, value in zip((self.wide, self.high, self.type_size), shape, strict=True):
            box.setValue(value)

    def _follow_first(self, first: int) -> None:
        self.last.setValue(max(first, self.last.value()))
        self.place.setMinimum(first)
        self.place.setValue(first)

    def _follow_last(self, last: int) -> None:
        self.first.setValue(min(last, self.first.value()))
        self.place.setMaximum(last)
        self.place.setValue(last)

    def _redraw(self) -> None:
        self.shape.show_key((self.wide.value(), self.high.value(), self.type_size.value()))
        self._drawing = self._export.preview(self.choices, self.place.value())
        self._timer.start(DELAY_MS)

    def _draw(self) -> None:
        try:
            if (leaf := next(self._drawing)) is None:
                self._timer.start(0)
                return
            self.paper.show_leaf(leaf, self.choices.size)
        except InputError as error:
            self.fault.setText(str(error))
        else:
            self.fault.clear()


def _pair(first: QWidget, sign: str, second: QWidget) -> QWidget:
    return holder(row(first, label(sign), second, grow=[first, second]))


class _Paper(QWidget):
    SHARPEST = QRectF(0, 0, 2000, 1500)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme, self.image = theme, QImage()
        self.setAccessibleName(str(Text("Preview")))

    def show_leaf(self, leaf: Leaf, size: QSize) -> None:
        density = min(2, fitted(size, self.SHARPEST).width() / size.width())
        self.image = QImage(size * density, QImage.Format.Format_RGB32)
        with QPainter(self.image) as painter:
            painter.scale(density, density)
            leaf(painter)
        self.update()

    def paintEvent(self, event: QEvent) -> None:
        if self.image.isNull():
            return
        place = fitted(self.image.size(), QRectF(self.rect()).adjusted(1, 1, -1, -1))
        pixels, smoothly = self.devicePixelRatio(), Qt.TransformationMode.SmoothTransformation
        with QPainter(self) as painter:
            painter.fillRect(place.adjusted(-1, -1, 1, 1), self._theme.colour("faint"))
            sharp = self.image.scaledToWidth(round(place.width() * pixels), smoothly)
            painter.drawImage(place, sharp)
