"""Lays a figure's plots out in a scene, and draws it with its titles, legends and read-outs."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QRegion
from PySide6.QtWidgets import QGraphicsScene

from lmgui.core.figure import Figure, Plot
from lmgui.core.marks import Ink, Regions
from lmgui.core.text import Label
from lmgui.qt.paint.legend import Legend
from lmgui.qt.paint.lettering import fitted
from lmgui.qt.paint.marks import BACKING, SMALL_TYPE
from lmgui.qt.paint.plot_item import PlotItem
from lmgui.qt.paint.scales import Placed
from lmgui.qt.paint.tidying import tidied
from lmgui.qt.theme import Theme

PAD = 7
Align = Qt.AlignmentFlag
TOP, BOTTOM, TOP_CENTRE = Align.AlignTop, Align.AlignBottom, Align.AlignTop | Align.AlignHCenter
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing


def paint_figure(painter: QPainter, figure: Figure, rect: QRectF, theme: Theme) -> None:
    """For paper, where there is time to tidy the legends and labels of each picture."""
    drawing = _spare_drawing()
    placed = drawing.lay_out(painter, figure, rect, theme).placed
    figure = replace(figure, plots=[tidied(each, theme) for each in placed])
    drawing.paint(painter, figure, rect, theme)


@cache
def _spare_drawing() -> "Drawing":
    return Drawing(QCoreApplication.instance())


def take_text(
    painter: QPainter,
    rect: QRectF,
    label: Label,
    font: QFont,
    theme: Theme,
    ink: Ink = "ink",
    at_top: bool = True,
) -> QRectF:
    """Draw wrapped text along the top or the bottom, and return what is left of the rectangle."""
    text = _Text(painter, rect, label, font, theme, TOP if at_top else BOTTOM)
    text.draw(ink)
    return text.rest


class _Text:
    def __init__(
        self, painter: QPainter, rect: QRectF, label: Label, font: QFont, theme: Theme, align: Align
    ) -> None:
        self._painter, self._rect, self._font, self._theme = painter, rect, font, theme
        self._words, self.rest = str(label), rect
        if not self._words:
            return
        self._flags = align | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip
        painter.setFont(font)
        if painter.boundingRect(rect, self._flags, self._words).width() > rect.width() + 1:
            self._flags |= Qt.TextFlag.TextWrapAnywhere
        taken = painter.boundingRect(rect, self._flags, self._words).height() + theme.px(3)
        top, bottom = (0, taken) if align == BOTTOM else (taken, 0)
        self.rest = rect.adjusted(0, top, 0, -bottom)

    def draw(self, ink: Ink = "ink") -> None:
        if self._words:
            self._painter.setFont(self._font)
            self._painter.setPen(self._theme.colour(ink))
            self._painter.drawText(self._rect, self._flags, self._words)


class Drawing(QGraphicsScene):
    """It keeps its pyqtgraph items from one figure to the next, since they are slow to make."""

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.plots: list[PlotItem] = []

    def lay_out(self, painter: QPainter, figure: Figure, rect: QRectF, theme: Theme) -> "_Layout":
        pad, heading, small = theme.px(PAD), theme.font(15, bold=True), theme.font(SMALL_TYPE)
        self.setSceneRect(rect)
        inner = rect.adjusted(pad, pad, -pad, -pad / 2)
        title = _Text(painter, inner, figure.title, heading, theme, TOP)
        caption = _Text(painter, title.rest, figure.caption, small, theme, BOTTOM)
        cells = [_Cell(painter, plot, caption.rest, theme) for plot in figure.plots]
        items = self._items(len(cells))
        placed = [
            item.show_plot(painter, plot, cell.rest, theme)
            for item, plot, cell in zip(items, figure.plots, cells, strict=True)
        ]
        return _Layout(title, caption, cells, items, placed)

    def paint(
        self, painter: QPainter, figure: Figure, rect: QRectF, theme: Theme, clears: bool = False
    ) -> list[Placed]:
        title, caption, cells, items, placed = self.lay_out(painter, figure, rect, theme)
        if clears:
            _clear(painter, rect, placed, theme)
        painter.setRenderHints(SMOOTH)
        title.draw()
        caption.draw("muted")
        for item, cell in zip(items, cells, strict=True):
            cell.draw()
            if item.heading:
                item.heading.draw(painter)
        self.render(painter, rect, rect, Qt.AspectRatioMode.IgnoreAspectRatio)
        for item in items:
            error, item.marks.error = item.marks.error, None
            if error:
                raise error
        for each in placed:
            _paint_readout(painter, each, theme)
        return placed

    def _items(self, count: int) -> list[PlotItem]:
        while len(self.plots) < count:
            self.plots.append(PlotItem())
            self.addItem(self.plots[-1])
        for k, item in enumerate(self.plots):
            item.setVisible(k < count)
        return self.plots[:count]


class _Cell:
    """A plot's share of the figure: its title, its legend, and the rest for pyqtgraph."""

    def __init__(self, painter: QPainter, plot: Plot, room: QRectF, theme: Theme) -> None:
        self._painter, self._theme = painter, theme
        left, top, width, height = plot.place
        cell = QRectF(0, 0, width * room.width(), height * room.height())
        cell.translate(room.left() + left * room.width(), room.top() + top * room.height())
        bold = theme.font(SMALL_TYPE, bold=True)
        self._title = _Text(painter, cell, plot.title, bold, theme, TOP_CENTRE)
        self._legend = Legend(plot, theme, cell.width() - theme.px(4))
        self.rest = self._title.rest.adjusted(0, 0, 0, -self._legend.height)

    def draw(self) -> None:
        self._title.draw()
        self._legend.draw(self._painter, self.rest.left() + self._theme.px(4), self.rest.bottom())


class _Layout(NamedTuple):
    title: _Text
    caption: _Text
    cells: list[_Cell]
    items: list[PlotItem]
    placed: list[Placed]


def _clear(painter: QPainter, rect: QRectF, plots: list[Placed], theme: Theme) -> None:
    """Paper goes wherever no shaded field will."""
    bare = QRegion(rect.toAlignedRect())
    for placed in plots:
        field = placed.plot.marks[0] if placed.plot.marks else None
        if isinstance(field, Regions) and field.opacity == 1:
            covered = placed.pixel_box(field.box) & placed.rect
            bare -= QRegion(covered.toRect().adjusted(2, 2, -2, -2))
    for part in bare:  # type: ignore[attr-defined]
        painter.fillRect(part, theme.colour("paper"))


def paint_reading(
    painter: QPainter, words: str, pointer: QPointF, within: QRectF, theme: Theme
) -> None:
    """A slip of paper above the pointer."""
    if not words:
        return
    metrics, pad = theme.metrics(SMALL_TYPE), theme.px(5)
    text, advance = fitted(words, metrics, within.width() - 3 * pad, Qt.TextElideMode.ElideMiddle)
    slip = QRectF(0, 0, advance + 2 * pad, metrics.height() + pad)
    top = pointer.y() - slip.height() - 2 * pad
    left = max(1, min(pointer.x() + 2 * pad, within.right() - slip.width() - 1))
    slip.moveTo(round(left) + 0.5, round(top if top > 0 else pointer.y() + 4 * pad) + 0.5)
    painter.setRenderHints(SMOOTH)
    painter.setPen(theme.colour("faint"))
    painter.setBrush(theme.colour("paper", 0.94))
    painter.drawRoundedRect(slip, pad - 1, pad - 1)
    painter.setFont(theme.font(SMALL_TYPE))
    painter.setPen(theme.colour("ink"))
    painter.drawText(slip, Align.AlignCenter, text)


def _paint_readout(painter: QPainter, placed: Placed, theme: Theme) -> None:
    if not placed.plot.readout:
        return
    painter.setFont(theme.font(SMALL_TYPE, bold=not placed.plot.steady))
    metrics, pad = theme.metrics(SMALL_TYPE, bold=not placed.plot.steady), theme.px(4)
    lines = [
        (*fitted(str(label), metrics, placed.rect.width(), Qt.TextElideMode.ElideMiddle), ink)
        for label, ink in placed.plot.readout
    ]
    width = max(advance for _, advance, _ in lines)
    line = QRectF(
        placed.rect.right() - pad - width, placed.rect.top() + pad / 2, width, metrics.height()
    )
    backing = line.adjusted(-pad, -pad / 2, pad, (len(lines) - 1) * line.height() + pad / 2)
    painter.fillRect(backing, theme.colour("paper", BACKING))
    for text, advance, ink in lines:
        painter.setPen(theme.colour(ink))
        painter.drawText(QPointF(line.right() - advance, line.top() + metrics.ascent()), text)
        line.translate(0, line.height())
