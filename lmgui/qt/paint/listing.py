"""Draws source code with its values, in the largest type that fits."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from lmgui.core.listing import CodeLine, Listing
from lmgui.core.marks import Ink
from lmgui.qt.paint.lettering import ELIDE
from lmgui.qt.theme import Theme

SIZES = (18, 16, 15, 14, 13, 12, 11)  # of type
MARGIN = 8
VALUE_TYPE = 0.92  # of the code's size
VALUE_ROOM = 20  # digits, for each of a line's first two variables

Words: TypeAlias = tuple[tuple[str, Ink], ...]


class Row(NamedTuple):
    top: float
    bottom: float
    words: list[tuple[QPointF, str, Ink]]  # each at its baseline
    value: QPointF  # its room does not depend on what it is, so lines stay put during playback


class Layout(NamedTuple):
    size: int
    rows: list[Row]

    @property
    def height(self) -> float:
        return self.rows[-1].bottom if self.rows else 0


@lru_cache(maxsize=16)
def lay_out(lines: tuple[CodeLine, ...], width: float, height: float, theme: Theme) -> Layout:
    """Type shrinks until no statement is broken and all are in sight, or it is the smallest."""
    codes = [" " * (line.indent // 2) + "".join(w for w, _ in line.words) for line in lines[1:]]
    codes.sort(key=len, reverse=True)  # the longest settles most sizes at once
    for size in SIZES:
        advance = QFontMetricsF(theme.font(size, mono=True)).horizontalAdvance
        is_last = size == SIZES[-1]
        if not is_last and any(advance(code) + 2 * theme.px(MARGIN) > width for code in codes):
            continue
        rows: list[Row] = []
        for line in lines:
            rows.append(_row(line, rows[-1].bottom if rows else theme.px(3), width, size, theme))
            if rows[-1].bottom > height and not is_last:
                break
        else:
            break
    return Layout(size, rows)


def _row(line: CodeLine, top: float, width: float, size: int, theme: Theme) -> Row:
    """The code, its comment, then its values; each goes below if there is no room beside."""
    metrics = QFontMetricsF(theme.font(size, mono=True))
    advance, pitch = metrics.horizontalAdvance, round(1.3 * theme.px(size))
    space, right = advance(" "), width - theme.px(MARGIN)
    x = left = theme.px(MARGIN) + space * line.indent / 2
    y = top + (pitch + metrics.ascent() - metrics.descent()) / 2
    lowest = top + (pitch if line.words or line.comment else pitch // 3)

    def make_room(needed: float) -> None:
        nonlocal x, y, lowest
        if x + needed > right and x > left + 2 * space:
            x, y, lowest = left + 2 * space, y + pitch, lowest + pitch

    code, squeeze, words = line.words, 0.0, []
    if left + advance("".join(word for word, _ in code)) > right:  # break it only as a last resort
        code, squeeze = _without_repeats(code), 0.6 * space
    for n, (word, ink) in enumerate(code):
        if n and code[n - 1][0].endswith(" "):  # break only at a space
            x -= squeeze
            make_room(advance("".join(rest for rest, _ in code[n:]).split(" ")[0]))
        words.append((QPointF(x, y), word, ink))
        x += advance(word)
    if line.comment:
        x += space * bool(line.words)
        make_room(advance(line.comment))
        for word in line.comment.split():
            make_room(advance(word))
            words.append((QPointF(x, y), word, "muted"))
            x += advance(word + " ")
    if line.names:
        x += space * (1 if line.comment else 2)
        wanted = "".join(f"{name} = " + "0" * VALUE_ROOM for name in line.names[:2])
        make_room(theme.metrics(VALUE_TYPE * size).horizontalAdvance(wanted))
    return Row(top, lowest, words, QPointF(x, y))


def _without_repeats(code: Words) -> Words:
    """`PICK(i=i, j=j)` becomes `PICK(i, j)`."""
    texts = [*(word for word, _ in code), "", ""]
    signs = [n for n, word in enumerate(texts) if word == "=" and texts[n - 1] == texts[n + 1]]
    signs = [n for n in signs if texts[n + 2].strip() in (",", ")")]
    return tuple(each for n, each in enumerate(code) if n not in signs and n + 1 not in signs)


def paint_rows(
    painter: QPainter, listing: Listing, layout: Layout, width: float, theme: Theme
) -> None:
    metrics = theme.metrics(VALUE_TYPE * layout.size)
    for n, row in enumerate(layout.rows):
        if n in listing.marked:
            band = QRectF(0, row.top, width, row.bottom - row.top)
            painter.fillRect(band, theme.colour("accent", 0.13))
            band.setWidth(theme.px(3))
            painter.fillRect(band, theme.colour("accent"))
        painter.setFont(theme.font(layout.size, mono=True))
        for place, word, ink in row.words:
            painter.setPen(theme.colour(ink))
            painter.drawText(place, word)
        if value := listing.values.get(n):
            room = width - row.value.x() - theme.px(MARGIN) / 2
            painter.setFont(theme.font(VALUE_TYPE * layout.size))
            painter.setPen(theme.colour("second"))
            painter.drawText(row.value, metrics.elidedText(value, ELIDE, room))


def paint_listing(painter: QPainter, listing: Listing, rect: QRectF, theme: Theme) -> None:
    """For export. Paper does not scroll, so a long listing is scaled down."""
    layout = lay_out(listing.lines, rect.width(), rect.height(), theme)
    shrink = min(1.0, rect.height() / max(layout.height, 1))
    painter.save()
    painter.translate(rect.topLeft())
    painter.scale(shrink, shrink)
    paint_rows(painter, listing, layout, rect.width() / shrink, theme)
    painter.restore()
