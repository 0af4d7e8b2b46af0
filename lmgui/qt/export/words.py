"""The words round a page's pictures: a title, a lesson's caption and question, and a footer."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter

from lmgui.qt.paint.figure import take_text
from lmgui.qt.paint.lettering import SHRINKS, fitted
from lmgui.qt.paint.prose import Prose
from lmgui.qt.theme import Theme

MARGIN, FOOTER = 10, 24
CAPTION_SHARE = 0.3  # of the height, at most, over a picture


@dataclass(frozen=True)
class Words:
    title: str = ""
    caption: str = ""  # with a lesson's markup
    others: tuple[str, ...] = ()  # the scene's other captions, so that its picture holds still
    settings: str = ""  # at the left of the footer
    place: str = ""  # in the lesson, at its right
    is_alone: bool = False  # there is no picture, so they are larger and have the whole page

    def room(self, size: QSize, theme: Theme) -> QRectF:
        """What they leave for the pictures."""
        return QRectF(_room(self, size.width(), size.height(), theme))

    def paint(self, painter: QPainter, size: QSize, theme: Theme) -> QRectF:
        """They go on fresh paper. Returns what they leave."""
        room, px = QRectF(0, 0, size.width(), size.height()), theme.px
        painter.fillRect(room, theme.colour("paper"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        margin = px(MARGIN * (5 if self.is_alone else 1))
        inner = room.adjusted(margin, margin / 2, -margin, 0)
        if self.settings or self.place:
            room.setBottom(room.bottom() - px(FOOTER))
            self._paint_footer(painter, size, theme)
        if self.title:
            title_size = 30 if self.is_alone else 20 if self.caption or self.place else 16
            inner = take_text(painter, inner, self.title, theme.font(title_size, True), theme)
            room.setTop(inner.top())
        if any((self.caption, *self.others)):
            room.setTop(room.top() + px(18) * self.is_alone)
            most = room.height() - px(12) if self.is_alone else CAPTION_SHARE * size.height()
            prose, height = self._set_out(theme, inner.width(), most)
            painter.save()
            painter.translate(inner.left(), room.top())
            painter.setPen(theme.colour("ink"))
            prose.draw(painter)
            painter.restore()
            room.setTop(room.top() + min(height, most) + px(4))
        return room

    def _set_out(self, theme: Theme, width: float, most: float) -> tuple[Prose, float]:
        for shrink in SHRINKS:
            font = theme.font((24 if self.is_alone else 16) * shrink)
            every = [Prose(text, font, theme.ink, width) for text in (self.caption, *self.others)]
            if (height := max(prose.height for prose in every)) <= most:
                break
        return every[0], height

    def _paint_footer(self, painter: QPainter, size: QSize, theme: Theme) -> None:
        margin, baseline = theme.px(MARGIN), size.height() - theme.px(9)
        width = size.width() - 2 * margin
        middle = Qt.TextElideMode.ElideMiddle
        place, taken = fitted(self.place, theme.metrics(11), 0.4 * width, middle)
        painter.setFont(theme.font(11))
        painter.setPen(theme.colour("muted"))
        painter.drawText(QPointF(margin + width - taken, baseline), place)
        settings, _ = fitted(self.settings, theme.metrics(), width - taken - margin)
        painter.setFont(theme.font())
        painter.setPen(theme.colour("ink"))
        painter.drawText(QPointF(margin, baseline), settings)


@lru_cache(maxsize=8)
def _room(words: Words, width: int, height: int, theme: Theme) -> QRectF:
    nowhere = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(nowhere) as painter:
        return words.paint(painter, QSize(width, height), theme)
