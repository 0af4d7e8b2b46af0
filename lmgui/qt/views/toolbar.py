"""The tools and classes above the picture."""

from functools import partial

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from lmgui.core.dataset import MAX_CLASSES
from lmgui.core.text import Text
from lmgui.qt.state import annotating, commands
from lmgui.qt.state.app_state import ADD, ERASE, PROBE, SELECT, SPRAY, AppState
from lmgui.qt.views import live_menus
from lmgui.qt.widgets.basic import (
    STRETCH,
    button,
    compact,
    empty,
    holder,
    literal,
    row,
    toggle,
)
from lmgui.qt.widgets.icons import class_icon
from lmgui.views.canvas.geometry import fits_canvas

TOOLS = {
    ADD: (
        Text("Add"),
        "A",
        Text("Click to add a point, or right-click for the other class. Drag a point to move it."),
    ),
    SELECT: (
        Text("Select"),
        "S",
        Text("Drag round points to select them; then move them, or press Delete."),
    ),
    SPRAY: (Text("Spray"), "P", Text("Hold the button down to scatter many points.")),
    ERASE: (Text("Erase"), "E", Text("Drag over points to remove them.")),
    PROBE: (
        Text("Probe"),
        "R",
        Text("Point anywhere to read the model. Click to pin the probe; right-click to lift it."),
    ),
}


class Toolbar(QWidget):
    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state, document = state, state.document
        theme = state.theme
        self.tools = {
            tool: toggle(name, help, partial(state.set, tool=tool))
            for tool, (name, _, help) in TOOLS.items()
        }
        self.classes: list[QPushButton] = []
        self._names: object = None
        self._left_out: list[QPushButton] = []
        self._class_row = row(gap=theme.px(3))
        self.new_class = button("+", Text("Add a class."), partial(commands.add_class, state))
        self._class_part = holder(row(self._class_row, self.new_class, gap=theme.px(3)))
        help = Text("Put new and dragged points on a grid, for easy arithmetic.")
        self.snap = toggle(
            Text("Snap"), help, lambda: document.set_view(snap=self.snap.isChecked())
        )
        self.pin = button(*annotating.PIN, partial(annotating.pin, state))
        self.layers = button(Text("Layers"), Text("Choose what is drawn."))
        self.layers.setMenu(live_menus.live(QMenu(self), partial(live_menus.fill_layers, state)))
        self.points = toggle(
            Text("Point list"), Text("Type and edit exact coordinates."), self._toggle_editor
        )
        help = Text("Draw an image, and see it scored as you draw.")
        self.pad = toggle(Text("Draw an image"), help, self._toggle_editor)
        self._canvas_parts = (*self.tools.values(), self.snap, self.pin)
        right = (self.points, self.snap, self.pin, self.layers)
        parts = (self.pad, *self.tools.values(), theme.px(6), self._class_part, STRETCH, *right)
        self.setLayout(row(*parts, gap=theme.px(3)))
        for widget in self.findChildren(QPushButton):
            self._make_compact(widget)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        state.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        state, data = self._state, self._state.scene.data
        has_canvas = fits_canvas(data)
        if data.classes != self._names:
            self._make_classes(data.classes)
        for widget in self._canvas_parts:
            widget.setVisible(has_canvas and widget not in self._left_out)
        self.pad.setVisible(data.is_images)
        self.layers.setVisible(not data.is_images)
        self.points.setVisible(
            not (data.is_images or (has_canvas and self.points in self._left_out))
        )
        for widget in (self.pad, self.points):
            widget.setChecked(state.editor_open)
        uses_classes = not state.side.method.regression or data.X.shape[1] == 1
        self._class_part.setVisible(has_canvas and uses_classes)
        for tool, widget in self.tools.items():
            widget.setChecked(tool == state.tool)
        self.snap.setChecked(state.scene.view.snap)
        for label, widget in enumerate(self.classes):
            widget.setChecked(label == state.label)

    def _make_classes(self, names: tuple[str, ...]) -> None:
        state, theme = self._state, self._state.theme
        self._names, self.classes = names, []
        empty(self._class_row)
        for label, name in enumerate(names[:MAX_CLASSES]):
            help = Text("Add points of class {name} (key {key}).", name=name, key=label + 1)
            widget = toggle("", help, partial(state.set, label=label))
            widget.setAccessibleName(name)
            widget.setIcon(class_icon(label, theme))
            widget.setIconSize(QSize(theme.px(16), theme.px(16)))
            self._make_compact(widget)
            self._class_row.addWidget(widget)
            self.classes.append(widget)
        self.new_class.setVisible(len(names) < MAX_CLASSES)
        self._fit_classes()

    def resizeEvent(self, event: QEvent) -> None:
        self._fit_classes()
        self.refresh()

    def _fit_classes(self) -> None:
        """With names if there is room for them all; the legend has them in any case."""
        px, names = self._state.theme.px, [widget.accessibleName() for widget in self.classes]
        others = (*self._canvas_parts, self.layers, self.points, self.new_class)
        room = self.width() - sum(widget.sizeHint().width() + px(3) for widget in others) - px(12)
        # In a narrow window, some buttons are left to the menus.
        spare, self._left_out = [self.tools[SELECT], self.snap, self.pin, self.points], []
        while spare and room < px(21) * len(names):
            self._left_out.append(spare.pop(0))
            room += self._left_out[-1].sizeHint().width() + px(3)
        widths = [self.fontMetrics().horizontalAdvance(name) + px(34) for name in names]
        is_named = sum(widths) + px(3) * len(names) <= room
        bare = min(max(room // len(names) - px(3), px(17)), px(28))
        for widget, name, width in zip(self.classes, names, widths, strict=True):
            widget.setText(literal(name) if is_named else "")
            widget.setFixedWidth(width if is_named else bare)

    def _make_compact(self, widget: QPushButton) -> None:
        compact(widget)
        widget.setFixedHeight(self._state.theme.px(29))

    def _toggle_editor(self) -> None:
        self._state.set(editor_open=not self._state.editor_open)
