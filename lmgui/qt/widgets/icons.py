"""The few glyphs on buttons, drawn in the theme's colours."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QPushButton

from lmgui.core.marks import Ink
from lmgui.core.text import Text
from lmgui.qt.paint.shapes import Symbol, sprites
from lmgui.qt.theme import Theme
from lmgui.qt.widgets.basic import button

_FILLED = {
    "start": "M3 3h2v10H3zM14 3v10L6 8z",
    "back": "M12 3v10L4 8z",
    "forward": "M4 3v10l8-5z",
    "end": "M11 3h2v10h-2zM2 3v10l8-5z",
    "play": "M4.5 2v12l10-6z",
    "pause": "M3.5 2.5h3v11h-3zM9.5 2.5h3v11h-3z",
}
_STROKED = {
    "beside": "M2 3h12v10H2zM8 3v10",
    "large": "M9.5 2.5h4v4M13.5 2.5 9 7M6.5 13.5h-4v-4M2.5 13.5 7 9",
    "close": "M4 4l8 8M12 4l-8 8",
}
SIDE = 96


def glyph(name: str, theme: Theme, ink: Ink) -> QIcon:
    colour = theme.colour(ink).name()
    if name in _FILLED:
        path = f'<path d="{_FILLED[name]}" fill="{colour}"/>'
    else:
        path = f'<path d="{_STROKED[name]}" fill="none" stroke="{colour}" stroke-width="1.4"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">{path}</svg>'
    pixmap = QPixmap(SIDE, SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.encode())).render(painter)
    return QIcon(pixmap)


def glyph_button(
    name: str,
    help: Text,
    act: Callable[[], object],
    theme: Theme,
    size: int = 12,
    ink: Ink = "muted",
) -> QPushButton:
    widget = button("", help, act, "glyph")
    widget.setAccessibleName(str(help))
    widget.setIcon(glyph(name, theme, ink))
    widget.setIconSize(QSize(theme.px(size), theme.px(size)))
    return widget


def class_icon(slot: int, theme: Theme) -> QIcon:
    return QIcon(sprites((Symbol("class", slot, 11, 0, 1.0),), theme, 4.0))
