"""pyqtgraph's axis, with numbers as people write them and its name in line with them."""

import math

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QStaticText

from lmgui.qt.paint.lettering import ELIDE
from lmgui.qt.theme import Theme
from lmgui.views.scales import Scale

TICK_TYPE = 11.5
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
ANYWHERE = QRectF(-1e5, -1e5, 2e5, 2e5)
Tick = tuple[float, str]


class Labels:
    """An axis's words, each at its top left. They are shaped once, and drawn many times."""

    def __init__(self, placed: list[tuple[QRectF, str]], theme: Theme) -> None:
        self._theme = theme
        self._texts = [(rect.topLeft(), QStaticText(words)) for rect, words in placed]
        for _, text in self._texts:
            text.setTextFormat(Qt.TextFormat.PlainText)  # a user's words may look like markup

    def draw(self, painter: QPainter) -> None:
        painter.setFont(self._theme.font(TICK_TYPE))
        painter.setPen(self._theme.colour("muted"))
        for top_left, text in self._texts:
            painter.drawStaticText(top_left, text)


class Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, orientation: str) -> None:
        super().__init__(orientation, maxTickLength=0)
        self.enableAutoSIPrefix(False)
        self.setStyle(maxTickLevel=0)
        self.setTickDensity(1.35 if orientation == "left" else 1.2)
        self._words: Labels | None = None
        self._lines: list[QLineF] = []
        self._levels: list[float] = []

    def ticks(self, scale: Scale, length: float) -> list[Tick]:
        """Where each tick is, after the scale's warp, and its label."""
        low, high = scale.at(0), scale.at(1)
        in_view = sum(low <= at <= high for at, _ in scale.named or ())
        if scale.named is not None and (in_view > 1 or not scale.has_plain_ticks):
            ticks = sorted(scale.named)
        elif scale.log and scale.high - scale.low > 0.9:
            ticks = self._log_ticks(scale, length)
        elif 1e-305 < high - low < math.inf:
            hair = 1e-10 * (high - low)  # or rounding would lose a tick at the very end
            [(step, values)] = self.tickValues(low - hair, high + hair, length)
            if scale.whole and step < 1:
                step, values = 1, range(math.ceil(low), math.floor(high) + 1)
            largest = max(abs(low), abs(high))
            ticks = [(at, tick_label(at, step, largest)) for at in values]
        else:
            ticks = []
        slack = 1e-9 * (scale.high - scale.low)
        places = ((float(scale.warp(float(at))), text) for at, text in ticks)
        return [
            (min(max(at, scale.low + slack), scale.high - slack), text)
            for at, text in places
            if scale.low - slack <= at <= scale.high + slack
        ]

    def _log_ticks(self, scale: Scale, length: float) -> list[Tick]:
        low, high = max(scale.low, -307), min(scale.high, 308)
        [(step, powers)] = self.tickValues(low, high, length) if low < high else [(1, [])]
        if step <= 1:
            powers = range(math.floor(low), math.ceil(high))
        is_plain = low > -4 and high < 7
        digits = (1, 2, 5) if high - low < 1.8 else (1,)
        values = [k * 10.0 ** round(power) for power in powers for k in digits]
        return [(0.0, "0")] * scale.from_zero + [
            (at, tick_label(at, at, max(at, 1)) if is_plain or 1e-3 <= at < 1e4 else _power(at, 1))
            for at in values
        ]

    def letter(self, painter: QPainter, ticks: list[Tick], name: str, theme: Theme) -> None:
        """Lay out the name and the ticks, leaving out those that would collide."""
        metrics, box = theme.metrics(TICK_TYPE), QRectF(self.rect())
        is_left, gap = self.orientation == "left", theme.px(6)
        room = box.width() - gap + 2 if is_left else 0.6 * box.width()
        fitted = [(at, text, metrics.elidedText(text, ELIDE, room)) for at, text in ticks]
        # A name may be cut short, but part of a number is another number.
        self.setTicks(
            [[(at, cut) for at, text, cut in fitted if cut == text or not _is_number(text)]]
        )
        self.setStyle(tickFont=theme.font(TICK_TYPE))
        _, _, labels = self.generateDrawSpecs(painter) or (None, None, [])
        self._theme, self._words, self._lines = theme, None, []

        def place_of(text: str, middle: float | None) -> QRectF:
            width, height = metrics.horizontalAdvance(text), metrics.height()
            if is_left:
                top = 0 if middle is None else middle - height / 2
                return QRectF(box.right() - gap - width, top, width, height)
            left = box.right() - width if middle is None else middle - width / 2
            return QRectF(left, theme.px(3), width, height)

        middles = [rect.center().y() if is_left else rect.center().x() for rect, _, _ in labels]
        places = [
            (place_of(text, at), text) for at, (*_, text) in zip(middles, labels, strict=True)
        ]
        apart = (0, 1, 0, -1) if is_left else (-gap, 0, gap, 0)
        name = metrics.elidedText(name, ELIDE, room)
        kept = [(place_of(name, None), name)] if name else []
        page = self.mapRectFromScene(self.scene().sceneRect())
        for rect, text in places[::-1] if is_left else places:
            is_free = not any(rect.adjusted(*apart).intersects(other) for other, _ in kept)
            if is_free and (is_left or page.left() <= rect.left() <= rect.right() <= page.right()):
                kept.append((rect, text))
        self._words = Labels(kept, theme) if kept else None
        self._levels = middles

    def rule(self, grid_width: float = 0, has_base: bool = False) -> None:
        """Lines across the plot at the ticks, or one along its foot."""
        right = self.rect().right()
        self._lines = [QLineF(right, y, right + grid_width, y) for y in self._levels if grid_width]
        self._lines += [QLineF(0, 0, right, 0)] * has_base
        self._pen = QPen(self._theme.colour("faint", 0.6 if has_base else 0.45), 1)

    def boundingRect(self) -> QRectF:
        return ANYWHERE  # so that pyqtgraph drops no label for overhanging, and asks nothing more

    def mapToDevice(self, point: object) -> object:
        return point  # pyqtgraph would ask a QGraphicsView, and an export has none

    def paint(self, painter: QPainter, *_: object) -> None:
        # pyqtgraph replays a QPicture, which a PDF rescales, with pens that an SVG loses.
        if self._lines:
            painter.setPen(self._pen)
            painter.drawLines(self._lines)
        if self._words:
            self._words.draw(painter)


def _is_number(label: str) -> bool:
    return not any(map(str.isalpha, label))


def tick_label(value: float, step: float, largest: float) -> str:
    """0.25, 2020, 700,000 or 3×10¹². All of an axis are written alike, to suit the largest."""
    if abs(value) < step / 2:
        return "0"
    last_digit = math.floor(math.log10(step) + 1e-9)
    if 3e-4 <= largest < 1e9:
        text = f"{value:{',' if largest >= 1e4 else ''}.{max(0, -last_digit)}f}"
    else:
        text = _power(value, math.floor(math.log10(abs(value)) + 1e-9) - last_digit + 1)
    return text.replace("-", "−")


def _power(value: float, digits: int) -> str:
    mantissa, exponent = f"{value:.{max(digits - 1, 0)}e}".split("e")
    mantissa = mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa
    factor = {"1": "", "-1": "-"}.get(mantissa, mantissa + "×")
    return f"{factor}10{str(int(exponent)).translate(_SUPERSCRIPTS)}"
