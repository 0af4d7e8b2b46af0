"""Every colour, size and style of the app."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from string import Template

from PySide6.QtCore import QMargins, QSettings, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QGuiApplication, QPalette

from lmgui.core.marks import Ink
from lmgui.core.resources import RESOURCES

TYPE_SIZE = 13  # pixels
# Wanted where installed; the system's own font follows it, and supplies Chinese.
PREFERRED_FONT = "Inter"


@dataclass(frozen=True)
class Theme:
    name: str
    window: str
    paper: str
    border: str
    ink: str
    muted: str
    past: str
    faint: str
    accent: str
    accent_wash: str
    second: str
    rival: str
    good: str
    good_wash: str
    bad: str
    warning: str
    warning_wash: str
    classes: tuple[str, ...]  # after Okabe and Ito, for colour-blind viewers
    shade: float  # how strongly regions are tinted
    scale: float = 1.0

    def __hash__(self) -> int:
        return hash((self.name, self.scale))  # the painter's caches ask many times a frame

    def colour(self, ink: Ink, opacity: float = 1.0) -> QColor:
        """It is shared, as a font is: copy it to change it."""
        name = getattr(self, ink) if isinstance(ink, str) else self.classes[ink % len(self.classes)]
        return _colour(name, opacity)

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def margins(self, left: float, top: float, right: float, bottom: float) -> QMargins:
        return QMargins(self.px(left), self.px(top), self.px(right), self.px(bottom))

    def font(self, size: float = TYPE_SIZE, bold: bool = False, mono: bool = False) -> QFont:
        return _font(max(self.px(size), 1), bold, mono)

    def metrics(self, size: float = TYPE_SIZE, bold: bool = False) -> QFontMetricsF:
        return _metrics(max(self.px(size), 1), bold)

    def scaled(self, scale: float) -> "Theme":
        return self if scale == self.scale else replace(self, scale=scale)

    def for_lecturer(self) -> "Theme":
        """A presenter's own controls need not be read by the room, and should cover little."""
        return self.scaled(round(0.75 * self.scale, 2))

    def palette(self) -> QPalette:
        role = QPalette.ColorRole
        palette = QPalette(QColor(self.paper), QColor(self.window))
        for colour, roles in {
            self.ink: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
            self.paper: (role.Base, role.ToolTipBase, role.HighlightedText),
            self.window: (role.AlternateBase,),
            self.accent: (role.Highlight, role.Accent, role.Link),
            self.muted: (role.PlaceholderText,),
        }.items():
            for each in roles:
                palette.setColor(each, QColor(colour))
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(self.faint))
        return palette

    def style_sheet(self) -> str:
        sizes = {f"px{size}": f"{self.px(size)}px" for size in range(1, 41)}
        handle = {"knob": f"{self.px(6) * 2}px"}
        names = {"icons": (RESOURCES / "icons").as_posix(), "family": self.font().family()}
        return _STYLE.substitute(vars(self) | sizes | handle | names)


@lru_cache(maxsize=256)
def _colour(name: str, opacity: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(opacity)
    return colour


@cache  # asking the font database takes longer than drawing the text
def _font(pixels: int, bold: bool, mono: bool) -> QFont:
    kinds = QFontDatabase.SystemFont
    font = QFontDatabase.systemFont(kinds.FixedFont if mono else kinds.GeneralFont)
    if not mono and QFontDatabase.hasFamily(PREFERRED_FONT):
        font.setFamilies([PREFERRED_FONT, font.family()])
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


@cache
def _metrics(pixels: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(_font(pixels, bold, False))


LIGHT = Theme(
    name="light",
    window="#f5f6f8",
    paper="#ffffff",
    border="#d9dce3",
    ink="#1b2130",
    muted="#646d80",
    past="#a2a7b3",
    faint="#c4c9d4",
    accent="#7634e8",
    accent_wash="#efe8fd",
    second="#0b8577",
    rival="#c2255c",
    good="#17753f",
    good_wash="#e3f4ea",
    bad="#d1242f",
    warning="#8a4b00",
    warning_wash="#fdf0d9",
    classes=(
        *("#1a6fb5", "#dd6a0b", "#009e73", "#cc6ba3", "#56b4e9"),
        *("#b59a00", "#8c564b", "#555c69", "#7cae2a"),
    ),
    shade=0.27,
)
DARK = Theme(
    name="dark",
    window="#14171d",
    paper="#1d212a",
    border="#363c4a",
    ink="#e9ecf2",
    muted="#9ba4b6",
    past="#69707e",
    faint="#4e5668",
    accent="#b090ff",
    accent_wash="#322a52",
    second="#3fd0bd",
    rival="#ff7aa8",
    good="#6bd596",
    good_wash="#1c3a2a",
    bad="#ff6b72",
    warning="#ffca7a",
    warning_wash="#42331a",
    classes=(
        *("#5aa9ee", "#ff9a44", "#2fc79d", "#e795c4", "#a5dcfb"),
        *("#e6d34a", "#c69184", "#b4bac6", "#a3d657"),
    ),
    shade=0.3,
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}


def preferred_theme() -> Theme:
    """The system's, until the user chooses."""
    is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return THEMES.get(str(QSettings().value("theme", "")), DARK if is_dark else LIGHT)


_STYLE = Template("""
QWidget { font-size: $px13; }
QMenuBar, QMenu { font-family: "$family"; }
QMenuBar { background: $paper; border-bottom: 1px solid $border; }
QMenuBar::item { padding: $px4 $px10; background: transparent; }
QMenuBar::item:selected, QMenu::item:selected { background: $accent_wash; color: $accent; }
QMenu { background: $paper; border: 1px solid $border; padding: $px4; }
QMenu::item { padding: $px4 $px20 $px4 $px10; }
QMenu::item:disabled { color: $faint; }
QToolTip { background: $paper; color: $ink; border: 1px solid $border; padding: $px4; }
QScrollArea, QScrollArea > QWidget > QWidget { background: transparent; border: none; }
#card { background: $paper; border: 1px solid $border; border-radius: $px6; }
#sheet { background: $window; border: 1px solid $faint; border-radius: $px6; }
#transport { background: $paper; border-top: 1px solid $border; }
#heading { color: $muted; font-size: $px11; font-weight: 600; }
#title { font-size: $px16; font-weight: 600; }
#strong { font-weight: 600; }
#note { color: $muted; font-size: $px12; }
QPushButton, QComboBox, QLineEdit, QSpinBox {
    background: $paper; border: 1px solid $border; border-radius: $px6; padding: $px5 $px9;
}
QLineEdit { padding: $px2 $px4; border-radius: $px4; }
QPushButton[compact="true"] { padding: $px3 $px6; }
QPushButton:hover, QComboBox:hover { border-color: $muted; }
QPushButton:focus, QComboBox:focus, QLineEdit:focus { border-color: $accent; }
QPushButton:checked { background: $accent_wash; border-color: $accent; color: $accent; }
QPushButton:default { background: $accent; border-color: $accent; color: $paper; }
QPushButton:disabled, QComboBox:disabled, QLineEdit:disabled { color: $faint; }
QPushButton::menu-indicator { width: 0; }
QPushButton#flat { background: transparent; border-color: transparent; color: $muted; }
QPushButton#flat { padding: $px3 $px2; text-align: left; }
QPushButton#flat:hover, QPushButton#flat:focus { color: $accent; }
QPushButton#glyph { background: transparent; border-color: transparent; padding: $px4; }
QPushButton#glyph:hover, QPushButton#glyph:focus, QPushButton#glyph:checked {
    background: $accent_wash;
}
QPushButton#substep { padding: $px3 $px6; font-size: $px12; }
QPushButton#word { padding: 0 $px4; font-size: $px11; color: $muted; border-radius: $px4; }
QPushButton#word:checked { color: $accent; }
QPushButton#tab {
    background: transparent; border: none; border-radius: 0; color: $muted;
    border-bottom: $px2 solid transparent; padding: $px4 $px6 $px3 $px6;
}
QPushButton#tab:checked { color: $accent; border-bottom-color: $accent; }
QPushButton#tab:focus, QPushButton#tab:hover { background: $accent_wash; }
QPushButton#play { background: $accent; border: none; border-radius: $px18; padding: 0; }
QComboBox { padding-right: $px2; combobox-popup: 0; }
QComboBox::drop-down { border: none; width: $px20; }
QComboBox::down-arrow { image: url("$icons/chevron.svg"); width: $px12; height: $px12; }
QComboBox QAbstractItemView {
    background: $paper; selection-background-color: $accent_wash; selection-color: $accent;
}
QComboBox QAbstractItemView::item { padding: $px3 $px5; }
QComboBox QAbstractItemView::item:selected { background: $accent_wash; color: $accent; }
QCheckBox::indicator, QListWidget::indicator {
    width: $px14; height: $px14; background: $paper; border: 1px solid $muted; border-radius: $px3;
}
QCheckBox::indicator:checked, QListWidget::indicator:checked {
    background: $accent; border-color: $accent; image: url("$icons/tick.svg");
}
QCheckBox:focus { color: $accent; }
QSlider { min-height: $px18; }
QSlider::groove:horizontal { height: $px4; background: $border; border-radius: $px2; }
QSlider::sub-page:horizontal { background: $accent; border-radius: $px2; }
QSlider::handle:horizontal {
    width: $knob; margin: -$px6 0; background: $paper;
    border: $px2 solid $accent; border-radius: $px7;
}
QSlider::handle:horizontal:focus { background: $accent_wash; }
QSlider::sub-page:horizontal:disabled { background: $faint; }
QSlider::handle:horizontal:disabled { border-color: $faint; }
QTableView, QListWidget, QPlainTextEdit { background: $paper; border: none; }
#contents::item { padding: $px7; }
QListWidget::item:selected { background: $accent_wash; color: $accent; }
QTableView { selection-background-color: $accent_wash; selection-color: $ink; }
QHeaderView { background: $paper; }
QHeaderView::section {
    background: $paper; color: $muted; border: none; border-bottom: 1px solid $border;
    padding: $px2 0;
}
QScrollBar { background: transparent; }
QScrollBar:vertical { width: $px8; }
QScrollBar:horizontal { height: $px8; }
QScrollBar::handle { background: $faint; border-radius: $px3; min-height: $px20; min-width: $px20; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
QProgressBar { background: $border; border: none; border-radius: $px2; max-height: $px5; }
QProgressBar::chunk { background: $accent; border-radius: $px2; }
QPushButton#pill { border: none; border-radius: $px12; padding: $px5 $px12; }
QPushButton#pill { font-weight: 600; font-size: $px12; }
QPushButton#pill, #notice { background: $accent_wash; color: $accent; }
#notice { border-radius: $px6; }
QPushButton#pill[tone="good"] { background: $good_wash; color: $good; }
QPushButton#pill[tone="warning"], #notice[tone="warning"] {
    background: $warning_wash; color: $warning;
}
""")
