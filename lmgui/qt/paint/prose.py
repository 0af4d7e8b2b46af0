"""A lesson's text: plain words with formulas between dollar signs. There is no markup to abuse."""

import re
from dataclasses import dataclass

from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from lmgui.qt.paint.formulas import Formula, formula, typeset

# A formula, a place such as (2, 1), a line break, a Chinese character or a word, each with the
# punctuation that follows it.
_PIECES = re.compile(
    r"\$(?P<latex>[^$\s](?:[^$\n]*[^$\s])?)\$(?!\d)(?P<after>[,.;:)?，。；：）、？]* *)"
    r"|\([-−\d., ]{1,20}\)[,.;:]* *|\n|[（“]?[\u3400-\u9fff][，。；：）、？！”]* *"
    r"|[^\s\u3400-\u9fff][^\s$\u3400-\u9fff]{0,30} *| +"
)


def first_bad_formula(text: str) -> str:
    formulas = filter(None, (found["latex"] for found in _PIECES.finditer(text)))
    return next((latex for latex in formulas if typeset(latex, True) is None), "")


@dataclass(frozen=True)
class _Piece:
    left: float
    line: int
    words: str
    maths: Formula | None


class Prose:
    def __init__(self, text: str, font: QFont, colour: str, width: float) -> None:
        self._font, self._size = font, font.pixelSize() * 1.12
        metrics = QFontMetricsF(font)
        self.pieces: list[_Piece] = []
        extents = [[metrics.ascent(), metrics.descent()]]
        left = 0.0
        for found in _PIECES.finditer(text):
            maths = formula(found["latex"], colour, inline=True) if found["latex"] else None
            words = found["after"] if maths else found[0]
            taken = maths.width * self._size if maths else 0
            if words == "\n" or (
                left and left + taken + metrics.horizontalAdvance(words.rstrip()) > width
            ):
                extents.append([metrics.ascent(), metrics.descent()])
                left = 0
            if words == "\n":
                continue
            self.pieces.append(_Piece(left, len(extents) - 1, words, maths))
            left += taken + metrics.horizontalAdvance(words)
            if maths:
                own = maths.ascent * self._size, (maths.height - maths.ascent) * self._size
                extents[-1] = [max(pair) for pair in zip(extents[-1], own, strict=True)]
        self._baselines: list[float] = []
        self.height = 0.0
        for ascent, descent in extents:
            self._baselines.append(self.height + ascent)
            self.height += ascent + descent + 0.05 * self._size

    def draw(self, painter: QPainter) -> None:
        painter.setFont(self._font)
        for piece in self.pieces:
            left, baseline = piece.left, self._baselines[piece.line]
            if maths := piece.maths:
                maths.draw(painter, left, baseline - maths.ascent * self._size, self._size)
                left += maths.width * self._size
            painter.drawText(QPointF(left, baseline), piece.words)
