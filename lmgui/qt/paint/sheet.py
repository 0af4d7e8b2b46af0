"""Draws a table for export: the rows round the marked one, as many as fit."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter

from lmgui.core.figure import Sheet
from lmgui.core.listing import Listing
from lmgui.core.text import show
from lmgui.qt.paint.figure import PAD, take_text
from lmgui.qt.paint.listing import paint_listing
from lmgui.qt.paint.marks import SMALL_TYPE
from lmgui.qt.theme import Theme

LARGEST = 1.4  # a short table grows by up to this much, to fill its place


def paint_sheet(painter: QPainter, sheet: Sheet, rect: QRectF, theme: Theme) -> None:
    pad, font = theme.px(PAD), theme.font(SMALL_TYPE)
    rect = rect.adjusted(pad, pad, -pad, -pad)
    rect = take_text(painter, rect, sheet.caption, font, theme, "muted", False)
    if isinstance(sheet, Listing):
        paint_listing(painter, sheet, rect, theme)
        return
    metrics = theme.metrics(SMALL_TYPE)
    height = metrics.height() * 1.4
    room = max(int(rect.height() / height) - 1, 1)
    middle = sheet.marked[len(sheet.marked) // 2] if len(sheet.marked) else 0
    first = max(0, min(middle - room // 2, sheet.length - room))
    numbers = range(first, min(first + room, sheet.length))
    rows = [
        [str(title) for title in sheet.columns],
        *([show(c) for c in sheet.row(n)] for n in numbers),
    ]
    widths = [
        max(map(metrics.horizontalAdvance, column)) + 2 * pad for column in zip(*rows, strict=True)
    ]

    alignment = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
    painter.save()
    painter.translate(rect.topLeft())
    spare = max(1.0, rect.height() / (height * len(rows)))
    scale = min(LARGEST, spare, rect.width() / sum(widths))
    painter.scale(scale, scale)
    painter.setFont(font)
    for place, (number, row) in enumerate(zip([None, *numbers], rows, strict=True)):
        cell = QRectF(0, place * height, sum(widths), height)
        if number in sheet.marked:
            painter.fillRect(cell, theme.colour("accent", 0.14))
        painter.setPen(theme.colour("ink" if place else "muted"))
        for text, width in zip(row, widths, strict=True):
            cell.setWidth(width)
            painter.drawText(cell.adjusted(pad / 2, 0, -pad, 0), alignment, text)
            cell.translate(width, 0)
    painter.setPen(theme.colour("faint"))
    painter.drawLine(QLineF(0, height, sum(widths), height))
    painter.restore()
