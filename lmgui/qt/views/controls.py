"""The choices: a method with its parameters, and the data."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QScrollArea, QScrollBar, QSizePolicy

from lmgui.core.params import parameters
from lmgui.core.text import Label, Text
from lmgui.documents.catalogue import METHODS, SOURCES
from lmgui.documents.pictures import SIDES
from lmgui.qt.state import commands
from lmgui.qt.state.app_state import AppState
from lmgui.qt.state.course import Course
from lmgui.qt.views.data_note import DataNote
from lmgui.qt.views.forms import Forms
from lmgui.qt.views.judging_controls import JudgingControls
from lmgui.qt.widgets.basic import (
    STRETCH,
    Picker,
    button,
    column,
    compact,
    explain,
    holder,
    label,
    row,
    toggle,
)

OWN = ""  # the data picker's entry for what no source made
MOST_SLIDERS = 3


class Controls(Forms):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        theme = state.theme
        help = Text("Which side of the comparison these controls belong to.")
        self.sides = [
            toggle(name, help, partial(state.set, active=side)) for side, name in enumerate(SIDES)
        ]
        self._side_row = holder(row(*self.sides))
        self.method = Picker({m.id: m.title for m in METHODS}, "", Text("Method"))
        self.method.picked.connect(self._switch_method)
        help = Text(
            "Make this step's weights the start of a new run, to go on with other settings."
        )
        act = partial(commands.continue_from_here, state)
        self.resume = button(Text("Continue from here"), help, act)
        help = Text("Make new data. Undo brings the old data back.")
        self.source = Picker({}, help, Text("Data"))
        self.source.picked.connect(self._choose_source)
        self._credit = label(role="note", wrap=True)
        help = Text("Draw other points from the same source.")
        self.new_sample = button(Text("New sample"), help, partial(commands.new_sample, state))
        help = Text("Remove every sample.")
        self.clear = button(Text("Clear"), help, partial(commands.clear, state))
        help = Text("Run a second method, or other settings, on the same data.")
        self.compare = button("", help, partial(commands.toggle_comparison, state))
        help = Text("Draw both on one canvas.")
        self.overlay = toggle(Text("Overlay"), help, self._toggle_overlay)
        buttons = (self.resume, self.new_sample, self.clear, self.compare, self.overlay)
        compact(*self.sides, *buttons, least_height=theme.px(29))

        self.judging = JudgingControls(state)

        inner = column(
            label(Text("METHOD"), "heading"),
            self._side_row,
            self.method,
            self.params,
            self.resume,
            theme.px(5),
            label(Text("DATA"), "heading"),
            self.source,
            self.data,
            row(self.new_sample, self.clear),
            self._credit,
            DataNote(state),
            self.judging,
            STRETCH,
            gap=theme.px(7),
        )
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(page := holder(inner))
        page.setFixedWidth(theme.px(198))
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        bar = scroll.verticalScrollBar()  # its range grows once the layout has made room
        self.judging.unfolded.connect(lambda: QTimer.singleShot(30, bar, partial(_to_end, bar)))
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bottom = row(self.compare, self.overlay)
        bottom.setContentsMargins(0, 0, theme.px(10), 0)
        self.setLayout(column(scroll, bottom))
        self.setFixedWidth(theme.px(208))
        state.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        state, scene = self.state, self.state.scene
        for side, widget in enumerate(self.sides):
            widget.setChecked(side == state.active)
        self.resume.setVisible(state.side.method.resume is not None and not scene.work)
        self.resume.setEnabled(state.model.position > 0 and bool(commands.resumed(state)))
        if not self.fill():
            return
        comparing = len(scene.sides) == 2
        self._side_row.setVisible(comparing and not scene.work)
        self.compare.setVisible(not scene.work)
        self.overlay.setVisible(comparing and not scene.data.is_images)
        self.overlay.setChecked(scene.view.overlay)
        self.compare.setText(str(Text("Stop comparing") if comparing else Text("Compare with…")))
        self.method.show_key(state.side.method_id)
        explain(self.method, state.side.method.summary)
        source = SOURCES.get(scene.recipe.source_id) if scene.recipe else None
        own: dict[object, Label] = {} if source else {OWN: Text("Your own data")}
        self.source.offer(own | {key: each.title for key, each in SOURCES.items()})
        self.source.show_key(source.id if source else OWN)
        origin = SOURCES.get(self.recipe.source_id) if self.recipe else None
        self._credit.setText(str(origin.credit or "") if origin else "")
        self.new_sample.setVisible(self.recipe is not None and self.recipe.is_random)
        self.new_sample.setEnabled(commands.can_sample_again(state))

    def _switch_method(self, method_id: str) -> None:
        if method_id != self.state.side.method_id:
            commands.switch_method(self.state, method_id)

    def _choose_source(self, source_id: str) -> None:
        if source_id != OWN:
            commands.choose_source(self.state, source_id)

    def _toggle_overlay(self) -> None:
        self.state.document.set_view(overlay=self.overlay.isChecked())


def _to_end(bar: QScrollBar) -> None:
    bar.setValue(bar.maximum())


class LessonControls(Forms):
    """While presenting: only the controls that this scene needs."""

    def __init__(self, state: AppState, course: Course) -> None:
        super().__init__(state, across=True)
        self._course = course
        self._whose = label(role="strong")
        self._strip = row(self._whose, self.params, self.data, gap=state.theme.px(14))
        self._strip.setContentsMargins(state.theme.margins(4, 0, 4, 0))
        self.setLayout(self._strip)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        state.changed.connect(self.refresh)
        course.changed.connect(self.refresh)

    def refresh(self) -> None:
        slide = self._course.rest
        if self.fill(slide.controls if slide else self._main_sliders()):
            counts = self.params.count, self.data.count if self.recipe else 0
            for form, count in zip((self.params, self.data), counts, strict=True):
                form.setVisible(count > 0)
                self._strip.setStretchFactor(form, count)
            self._whose.setText(str(SIDES[self.state.active]))
            self._whose.setVisible(len(self.state.models) == 2 and counts[0] > 0)
            self.setVisible(any(counts))

    def _main_sliders(self) -> tuple[str, ...]:
        """What a scene needs when no lesson says."""
        if (run := self.state.model.run) is None:
            return ()
        asked, data = run.problem.asked, run.problem.data
        sliders = [
            name
            for name, each in parameters(asked).items()
            if each.slider and not each.advanced and (not each.when or each.when(asked, data))
        ]
        return tuple(sliders[:MOST_SLIDERS])
