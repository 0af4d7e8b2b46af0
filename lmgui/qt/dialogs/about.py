"""The Help menu's two pages."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QLayout, QScrollArea, QWidget

from lmgui import __version__
from lmgui.core.text import Label, Text
from lmgui.documents.catalogue import SOURCES
from lmgui.qt.widgets.basic import column, holder, label

MOUSE = (
    (Text("click"), Text("Add a point")),
    (Text("right-click"), Text("Add one of the other class")),
    (Text("drag a point"), Text("Move it; the model follows")),
    (Text("Shift and drag"), Text("Select points")),
    (Text("wheel or pinch"), Text("Zoom")),
    (Text("middle- or Alt-drag"), Text("Pan")),
    (Text("scroll sideways"), Text("Pan")),
    ("1 … 9", Text("Choose a class")),
)
COLUMNS = 3


def show_keys(parent: QWidget, actions: Mapping[str, QAction]) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    keys = [(action.shortcut().toString(native), action.iconText()) for action in actions.values()]
    entries: list[tuple[Label, Label]] = [*MOUSE, *(e for e in keys if e[0] and not e[0].isdigit())]
    grid, rows = QGridLayout(), -(-len(entries) // COLUMNS)
    grid.setHorizontalSpacing(14)
    for k, (key, meaning) in enumerate(entries):
        grid.addWidget(label(key, "strong"), k % rows, 2 * (k // rows), Qt.AlignmentFlag.AlignRight)
        grid.addWidget(label(meaning), k % rows, 2 * (k // rows) + 1)
    _show(parent, Text("Mouse and keys"), grid)


def show_about(parent: QWidget) -> None:
    credits = [source.credit for source in SOURCES.values() if source.credit]
    lines = [Text("A debugger for learning algorithms. MIT licence."), *credits]
    words = (label(line, wrap=True) for line in lines)
    _show(
        parent, Text("About lmgui"), column(label(f"lmgui {__version__}", "title"), *words, gap=10)
    )


def _show(parent: QWidget, title: Text, layout: QLayout) -> None:
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(str(title))
    scroll = QScrollArea(widgetResizable=True)  # for a small screen
    scroll.setWidget(page := holder(layout, margin=18))
    dialog.setLayout(column(scroll))
    dialog.resize(page.sizeHint() + QSize(12, 12))
    dialog.show()
