"""Pointing at a card: a symbol says what it means and lights the picture, and a term is a link."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, Qt
from PySide6.QtGui import QCursor, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from lmgui.qt.paint.spots import Spot
from lmgui.qt.state.app_state import AppState
from lmgui.views.canvas.lighting import lit_by
from lmgui.views.glossary import Term
from lmgui.views.symbol_key import Mention

REACH = 3  # pixels round a spot that still count as on it


class Pointing(QObject):
    """`spots` gives the spots of what the widget last painted. It is asked only when pointed."""

    def __init__(self, state: AppState, card: QWidget, spots: Callable[[], list[Spot]]) -> None:
        super().__init__(card)
        self._state, self._card, self.spots = state, card, spots
        self._pointer: QPointF | None = None
        self.spot: Spot | None = None
        card.setMouseTracking(True)
        card.installEventFilter(self)

    def paint(self, painter: QPainter) -> None:
        """The links show only while the pointer is on the card, so that it stays calm."""
        if self._pointer is None:
            return
        theme, spots = self._state.theme, self.spots()
        painter.setPen(QPen(theme.colour("second"), theme.scale, Qt.PenStyle.DotLine))
        for rect, what in spots:
            if isinstance(what, Term):
                painter.drawLine(QLineF(rect.bottomLeft(), rect.bottomRight()).translated(0, -1))
        if self.spot in spots and self.spot:
            painter.fillRect(self.spot.rect.adjusted(-1, 0, 1, 0), theme.colour("second", 0.2))

    def forget(self) -> None:
        """The card has changed under the pointer."""
        self._point_at(None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.Leave, QEvent.Type.Hide):
            self._pointer = None
            self._point_at(None)
            self._card.update()
        elif kind == QEvent.Type.MouseMove and isinstance(event, QMouseEvent):
            has_entered, self._pointer = self._pointer is None, event.position()
            self._point_at(self._spot_at(self._pointer))
            if has_entered:
                self._card.update()
        elif kind == QEvent.Type.MouseButtonPress and isinstance(event, QMouseEvent):
            spot = self._spot_at(event.position())
            if spot and isinstance(spot.what, Term):
                self._state.term_wanted.emit(spot.what)
                return True
        return False

    def _spot_at(self, pixel: QPointF) -> Spot | None:
        reach = self._state.theme.px(REACH)
        near = (s for s in self.spots() if s.rect.adjusted(-reach, 0, reach, 0).contains(pixel))
        return min(near, key=lambda spot: QLineF(spot.rect.center(), pixel).length(), default=None)

    def _point_at(self, spot: Spot | None) -> None:
        if spot == self.spot:
            return
        state, what, self.spot = self._state, spot.what if spot else None, spot
        layers, sample = lit_by(what, state.frame) if isinstance(what, Mention) else ((), None)
        state.light(layers)
        state.point_at(sample)
        is_link = isinstance(what, Term)
        self._card.setCursor(Qt.CursorShape.PointingHandCursor if is_link else QCursor())
        self._card.update()
        if spot is None:
            QToolTip.hideText()
        else:
            place = self._card.mapToGlobal(spot.rect.bottomLeft().toPoint())
            QToolTip.showText(place, self._tip(spot.what), self._card)

    def _tip(self, what: Mention | Term) -> str:
        if isinstance(what, Term):
            name, words = html.escape(what.name), str(what.definition)
        else:
            letter, _, lowered = what.letter.partition("_")
            name, words = f"{letter}<sub>{lowered}</sub>", str(what.meaning and what.meaning.words)
        size = self._state.theme.px(13)
        return f'<p style="font-size: {size}px"><b>{name}</b>&ensp;{html.escape(words)}</p>'
