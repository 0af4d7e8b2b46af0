"""Source code, in which a click on a line goes to the next time that it runs."""

import math
from dataclasses import replace

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from lmgui.core.listing import Listing
from lmgui.core.text import Text
from lmgui.qt.paint.listing import Layout, lay_out, paint_rows
from lmgui.qt.state.app_state import AppState
from lmgui.qt.widgets.basic import tooltip


class ListingView(QAbstractScrollArea):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self.listing = Listing((), 0, lambda _: ())
        self._pointed: int | None = None
        self.setFrameShape(self.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the arrow keys belong to the timeline
        self.viewport().setMouseTracking(True)

    def display(self, listing: Listing) -> None:
        old = self.listing
        if not listing.lines:  # a preview runs the same code, but keeps no record of it
            listing = replace(listing, lines=old.lines)
        self.listing = listing
        if (listing.lines, listing.marked) != (old.lines, old.marked):
            self._reveal()
        self.viewport().update()

    def row_rect(self, n: int) -> QRectF:
        row, scrolled = self._layout().rows[n], self.verticalScrollBar().value()
        return QRectF(0, row.top - scrolled, self.width(), row.bottom - row.top)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._state.theme
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.rect(), theme.colour("paper"))
            if self._pointed is not None and self._pointed < self.listing.length:
                painter.fillRect(self.row_rect(self._pointed), theme.colour("muted", 0.1))
            painter.translate(0, -self.verticalScrollBar().value())
            paint_rows(painter, self.listing, self._layout(), self.viewport().width(), theme)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._reveal()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        n = self._row_at(event)
        self._pointed = n if n is not None and self.listing.lines[n].statement else None
        shapes = Qt.CursorShape
        self.setCursor(shapes.ArrowCursor if self._pointed is None else shapes.PointingHandCursor)
        values = "" if n is None else self.listing.values.get(n, "")  # whole, if they were cut
        self.viewport().setToolTip(tooltip(values))
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed = None
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        n = self._row_at(event)
        if n is None or event.button() != Qt.MouseButton.LeftButton:
            return
        if place := self.listing.next_run(n):
            self._state.seek(*place, side=self._state.active)
        elif self.listing.lines[n].statement:
            self._state.notices.warn(Text("No step of this run includes that line."))

    def _row_at(self, event: QMouseEvent) -> int | None:
        rows = range(self.listing.length)
        return next((n for n in rows if self.row_rect(n).contains(event.position())), None)

    def _layout(self) -> Layout:
        """It leaves room for the scroll bar, or that bar's coming would change the layout."""
        width = self.width() - self.verticalScrollBar().sizeHint().width() / 2
        return lay_out(self.listing.lines, width, self.height(), self._state.theme)

    def _reveal(self) -> None:
        bar, layout, marked = self.verticalScrollBar(), self._layout(), self.listing.marked
        bar.setRange(0, max(0, math.ceil(layout.height - self.height())))
        bar.setPageStep(self.height())
        bar.setSingleStep(self._state.theme.px(layout.size))
        if marked:  # the last line is the yield, which matters most if they do not all fit
            bar.setValue(min(bar.value(), math.floor(layout.rows[marked[0]].top)))
            bar.setValue(
                max(bar.value(), math.ceil(layout.rows[marked[-1]].bottom - self.height()))
            )
