"""Text that is shaped once, and then measured or drawn many times."""

import re
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF, QTextCharFormat, QTextLayout

from lmgui.qt.theme import Theme

SHRINKS = (1.0, 0.93, 0.86, 0.78, 0.7, 0.6, 0.5, 0.4)  # of the type's size, tried until it fits
ELIDE = Qt.TextElideMode.ElideRight
_LOWERED = re.compile(r"(?<![A-Za-z])(?:S_W|h_θ|[∇d]_[wb])(?![A-Za-z])")  # Unicode lacks these


def fitted(
    text: str, metrics: QFontMetricsF, room: float, cut: Qt.TextElideMode = ELIDE
) -> tuple[str, float]:
    """The text, shortened if it must be, and its width."""
    if (advance := metrics.horizontalAdvance(text)) <= room:
        return text, advance
    text = metrics.elidedText(text, cut, room)
    return text, metrics.horizontalAdvance(text)


@lru_cache(maxsize=64)
def paragraph(words: str, theme: Theme, size: float, width: float) -> tuple[QTextLayout, float]:
    """Plain words, wrapped to a width; and their height."""
    shown = _LOWERED.sub(lambda found: found[0].replace("_", "\N{WORD JOINER}"), words)
    layout, height = QTextLayout(shown.replace("\n", "\N{LINE SEPARATOR}"), theme.font(size)), 0.0
    layout.setFormats([_lowered(words[: found.end()]) for found in _LOWERED.finditer(words)])
    layout.setCacheEnabled(True)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, height))
        height += line.height()
    layout.endLayout()
    return layout, height


def _lowered(words: str) -> QTextLayout.FormatRange:
    """Makes a subscript of their last letter."""
    span, style = QTextLayout.FormatRange(), QTextCharFormat()
    style.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSubScript)
    span.start, span.length, span.format = qt_length(words) - 1, 1, style
    return span


def qt_length(words: str) -> int:
    return len(words.encode("utf-16-le", "surrogatepass")) // 2
