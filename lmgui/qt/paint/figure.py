"""Lays a figure out in a rectangle, and draws its titles and read-outs."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from lmgui.core.figure import Figure, Plot
from lmgui.core.marks import Ink
from lmgui.core.text import Label
from lmgui.qt.paint.axes import PAD, axes_of
from lmgui.qt.paint.crowd import Crowd
from lmgui.qt.paint.legend import Legend
from lmgui.qt.paint.marks import SMALL_TYPE, MarkPainter
from lmgui.qt.paint.scales import Placed, Scale
from lmgui.qt.theme import Theme

Align = Qt.AlignmentFlag


def paint_figure(
    painter: QPainter, figure: Figure, rect: QRectF, theme: Theme, crowd: Crowd | None = None
) -> list[Placed]:
    """A view that paints frame after frame brings its own `crowd`."""
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    pad = theme.px(PAD)
    rect = rect.adjusted(pad, pad, -pad, -pad / 2)
    rect = take_text(painter, rect, figure.title, theme.font(15, bold=True), theme)
    rect = take_text(painter, rect, figure.caption, theme.font(SMALL_TYPE), theme, "muted", False)
    placed = []
    for plot in figure.plots:
        left, top, width, height = plot.place
        cell = QRectF(0, 0, width * rect.width(), height * rect.height())
        cell.translate(rect.left() + left * rect.width(), rect.top() + top * rect.height())
        placed.append(_paint_plot(painter, plot, cell, theme, crowd or Crowd()))
    return placed


def take_text(
    painter: QPainter,
    rect: QRectF,
    label: Label,
    font: QFont,
    theme: Theme,
    ink: Ink = "ink",
    at_top: bool = True,
    align: Qt.AlignmentFlag = Align.AlignLeft,
) -> QRectF:
    """Draw wrapped text along the top or the bottom, and return what is left of the rectangle."""
    if not (text := str(label)):
        return rect
    flags = align | Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip
    painter.setFont(font)
    if painter.boundingRect(rect, flags, text).width() > rect.width() + 1:
        flags |= Qt.TextFlag.TextWrapAnywhere
    taken = painter.boundingRect(rect, flags, text).height() + theme.px(3)
    painter.setPen(theme.colour(ink))
    painter.drawText(rect, flags | (Align.AlignTop if at_top else Align.AlignBottom), text)
    return rect.adjusted(0, taken, 0, 0) if at_top else rect.adjusted(0, 0, 0, -taken)


def _paint_plot(painter: QPainter, plot: Plot, cell: QRectF, theme: Theme, crowd: Crowd) -> Placed:
    bold = theme.font(SMALL_TYPE, bold=True)
    cell = take_text(painter, cell, plot.title, bold, theme, align=Align.AlignHCenter)
    legend = Legend(plot, theme, cell.width() - theme.px(4))
    cell = cell.adjusted(0, 0, 0, -legend.height)
    legend.draw(painter, cell.left() + theme.px(4), cell.bottom())

    x, y = Scale.of(plot.x, plot.marks, 0), Scale.of(plot.y, plot.marks, 1)
    axes = axes_of(x, y, plot.equal, (cell.x(), cell.y(), cell.width(), cell.height()), theme)
    axes.draw(painter, plot)
    placed = Placed(plot, rect := QRectF(axes.rect), axes.x, axes.y)
    painter.save()
    spill = 0 if plot.steady else theme.px(4)  # a point on the edge is drawn whole
    painter.setClipRect(rect.adjusted(-spill, -spill, spill, spill), Qt.ClipOperation.IntersectClip)
    MarkPainter(painter, theme, placed).draw_all(plot.marks, crowd)
    painter.restore()
    _paint_readout(painter, placed, theme)
    return placed


def _paint_readout(painter: QPainter, placed: Placed, theme: Theme) -> None:
    if not placed.plot.readout:
        return
    painter.setFont(theme.font(SMALL_TYPE, bold=not placed.plot.steady))
    metrics, pad = theme.metrics(SMALL_TYPE, bold=not placed.plot.steady), theme.px(4)
    lines = [
        (*_fitted(str(label), metrics, placed.rect.width()), ink)
        for label, ink in placed.plot.readout
    ]
    width = max(advance for _, advance, _ in lines)
    line = QRectF(
        placed.rect.right() - pad - width, placed.rect.top() + pad / 2, width, metrics.height()
    )
    backing = line.adjusted(-pad, -pad / 2, pad, (len(lines) - 1) * line.height() + pad / 2)
    painter.fillRect(backing, theme.colour("paper", 0.82))
    for text, advance, ink in lines:
        painter.setPen(theme.colour(ink))
        painter.drawText(QPointF(line.right() - advance, line.top() + metrics.ascent()), text)
        line.translate(0, line.height())


def _fitted(text: str, metrics: QFontMetricsF, room: float) -> tuple[str, float]:
    """The text, shortened if it must be, and its width."""
    if (advance := metrics.horizontalAdvance(text)) <= room:
        return text, advance
    text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room)
    return text, metrics.horizontalAdvance(text)
