"""One page of an export: a picture, with any title, caption, panel and card round it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from lmgui.core.figure import Figure, Sheet
from lmgui.core.frame import Frame
from lmgui.core.text import Text
from lmgui.documents.pictures import CARD, CARDS, Frames, Subject, is_overlaid, side_title
from lmgui.documents.result import without_last_step
from lmgui.qt.export.words import Words
from lmgui.qt.paint.card import paint_card
from lmgui.qt.paint.figure import paint_figure, take_text
from lmgui.qt.paint.model_card import paint_model_card, paint_open_part
from lmgui.qt.paint.sheet import paint_sheet
from lmgui.qt.theme import Theme
from lmgui.views.card import Card
from lmgui.views.glide import between
from lmgui.views.hall import for_hall
from lmgui.views.model_card import ModelCard, case_of, is_asked_for, is_in_front, open_part

Shown = Figure | Sheet | Card | ModelCard
CARD_WIDTH = 380  # a card by itself has larger type on a page wider than this
CARD_SHARE, PANEL_SHARE = 0.29, 0.44  # of the page's width, and of what the card leaves
ROOM_FOR_THREE = 900  # a narrower page has its panel over its card
ABOUT_THE_STEP = ("box", "code")  # panels that would be empty without it


@dataclass(frozen=True, eq=False)
class Page:
    subject: Subject
    size: QSize
    theme: Theme
    words: Words = Words()  # noqa: RUF009
    panel: Subject | None = None  # beside the picture
    has_card: bool = False
    is_narrated: bool = False  # it says which step this is, on the card or else along the bottom
    marks_last_step: bool = False  # in a picture of the result
    gives_answer: bool = False  # at the result the card is the model's, as it is in the window
    is_projected: bool = False

    def drawn(self, frames: Frames) -> list[Shown]:
        """What `paint` shows of these frames: the picture, and then any panel and card."""
        scale = self.theme.scale
        return [
            self._drawn(subject, frames, rect.width() / scale, rect.height() / scale)
            for subject, rect in self._places()
        ]

    def paint(self, painter: QPainter, frames: Frames, shown: Sequence[Shown] = ()) -> None:
        theme = self.theme
        self.words.paint(painter, self.size, theme)
        if self._has_strip and (frame := frames[self.subject.side]):
            strip = self.words.room(self.size, theme).adjusted(theme.px(10), 0, -theme.px(10), 0)
            strip.setTop(self._room().bottom() + theme.px(5))
            take_text(painter, strip, _numbered(frame, frame.step.sentence), theme.font(), theme)
        for (subject, rect), each in zip(self._places(), shown or self.drawn(frames), strict=True):
            if isinstance(each, Card | ModelCard) and subject is not self.subject:
                _paint_card_beside(painter, each, rect, theme)
            else:
                _paint_alone(painter, each, rect, theme)

    def image(self, frames: Frames, density: float = 1, shown: Sequence[Shown] = ()) -> QImage:
        image = QImage(self.size * density, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(density, density)
            self.paint(painter, frames, shown)
        return image

    @property
    def _has_strip(self) -> bool:
        return self.is_narrated and not self.has_card

    def _room(self) -> QRectF:
        room, px = self.words.room(self.size, self.theme), self.theme.px
        if self._has_strip:  # of a fixed height, so that the axes hold still from page to page
            room.setBottom(room.bottom() - px(42 if room.width() > px(900) else 60))
        return room

    def _places(self) -> list[tuple[Subject, QRectF]]:
        room, subject = self._room(), self.subject
        card = Subject(subject.scene, CARD, subject.side) if self.has_card else None
        pictures = 1 if is_overlaid(subject.scene) else len(subject.scene.sides)
        if card and self.panel and (pictures > 1 or room.width() < self.theme.px(ROOM_FOR_THREE)):
            main, aside = _split(room, 0.42 if pictures == 1 else 0.32)
            half = aside.height() / 2
            upper, lower = aside.adjusted(0, 0, 0, -half), aside.adjusted(0, half, 0, 0)
            return [(subject, main), (self.panel, upper), (card, lower)]
        places = []
        if card:
            room, aside = _split(room, CARD_SHARE - 0.04 * bool(self.panel or pictures > 1))
            places.append((card, aside))
        if self.panel:
            room, aside = _split(room, PANEL_SHARE if pictures == 1 else 1 / 3)
            places.insert(0, (self.panel, aside))
        return [(subject, room), *places]

    def _drawn(self, subject: Subject, frames: Frames, width: float, height: float) -> Shown:
        has_part = self.has_card and self._shows_model_card(frames[self.subject.side])
        tells_the_step = self.marks_last_step or (
            (self.is_narrated or self.has_card) and not has_part
        )
        if not (tells_the_step or subject.view in (*CARDS, *ABOUT_THE_STEP)):
            frames = [without_last_step(frame) for frame in frames]
        frame, view = frames[subject.side], subject.scene.view
        if frame and has_part and subject.view == CARD and subject is not self.subject:
            return open_part(case_of(frame, view), view)
        shown = subject.draw(frames, width, height)
        if isinstance(shown, Figure) and self.is_projected:
            return for_hall(shown)
        if isinstance(shown, Card) and frame and subject is not self.subject:
            if self.is_narrated:
                shown = replace(shown, sentence=str(_numbered(frame, shown.sentence)))
            if len(frames) > 1 and not shown.task:
                shown = replace(shown, task=str(side_title(subject.scene, subject.side)))
        return shown

    def _shows_model_card(self, frame: Frame | None) -> bool:
        view = self.subject.scene.view
        return is_in_front(frame, view) and (self.gives_answer or is_asked_for(view))


def _numbered(frame: Frame, sentence: str) -> Text:
    return Text("Step {n}. {sentence}", n=frame.index, sentence=sentence)


def _split(room: QRectF, share: float) -> tuple[QRectF, QRectF]:
    """What is left, and that share on the right."""
    taken = round(share * room.width())
    return room.adjusted(0, 0, -taken, 0), room.adjusted(room.width() - taken, 0, 0, 0)


def partway(before: Sequence[Shown], after: Sequence[Shown], t: float) -> list[Shown]:
    """Figures glide. Tables and cards are at once those that are being gone to."""
    return [
        between(old, new, t) if isinstance(old, Figure) and isinstance(new, Figure) else new
        for old, new in zip(before, after, strict=True)
    ]


def _paint_alone(painter: QPainter, shown: Shown, rect: QRectF, theme: Theme) -> None:
    if isinstance(shown, Card):
        pad, large = theme.px(12), theme.scaled(max(theme.scale, rect.width() / CARD_WIDTH))
        paint_card(painter, shown, rect.adjusted(pad, pad, -pad, -pad), large, shown.rules)
    elif isinstance(shown, ModelCard):
        pad = theme.px(14)
        paint_model_card(painter, shown, rect.adjusted(pad, pad, -pad, -pad), theme)
    elif isinstance(shown, Sheet):
        paint_sheet(painter, shown, rect, theme)
    else:
        paint_figure(painter, shown, rect, theme)


def _paint_card_beside(
    painter: QPainter, card: Card | ModelCard, rect: QRectF, theme: Theme
) -> None:
    pad = theme.px(8)
    painter.setPen(theme.border)
    edge = rect.adjusted(pad / 2, pad, 0, -pad)
    painter.drawLine(edge.topLeft(), edge.bottomLeft())
    rect = rect.adjusted(2 * pad, pad, -1.5 * pad, -pad)
    if isinstance(card, ModelCard):
        paint_open_part(painter, card, rect, theme)
    else:
        paint_card(painter, card, rect, theme, card.rules)


def fitted_theme(theme: Theme, size: QSize) -> Theme:
    """Larger type and lines for a larger picture."""
    return replace(theme, scale=max(1.0, min(size.width() / 900, size.height() / 640)))
