"""The Lessons menu."""

from functools import partial

from lmgui.core.text import Text
from lmgui.qt.menus.bar import Menu
from lmgui.qt.menus.host import Host
from lmgui.qt.worksheet import fill_exercises


def fill(menu: Menu, window: Host) -> None:
    course, add = window.course, menu.add
    add(Text("Examples and lessons…"), window.show_gallery, "Ctrl+L")
    menu.separate()
    state, traces = window.state, window.traces
    add(Text("Check my work"), traces.toggle, "Ctrl+K", checked=lambda: state.scene.work)
    add(Text("Open my trace…"), traces.browse)
    menu.live(Text("Give me an exercise"), partial(fill_exercises, traces))
    add(
        Text("Export the exercise with its solution…"),
        traces.export_exercise,
        when=lambda: state.scene.work and state.scene.work.is_exercise,
    )
    menu.separate()
    for title, direction, key in (
        (Text("Next scene"), 1, "Ctrl+PgDown"),
        (Text("Previous scene"), -1, "Ctrl+PgUp"),
    ):
        add(title, partial(course.turn, direction), key, when=partial(course.neighbour, direction))
    add(Text("Reset the scene"), course.reset, when=lambda: course.lesson)
    add(Text("Leave the lesson"), course.close, when=lambda: course.lesson)
    menu.separate()
    opener, editor = window.opener, course.editor
    add(Text("Build a new lesson"), opener.new_lesson)
    add(
        Text("Edit this lesson"),
        opener.edit_lesson,
        when=lambda: course.lesson and not editor.is_open,
    )
    add(
        Text("Go back to editing my lesson"),
        opener.return_to_draft,
        when=lambda: editor.draft.slides and not editor.is_open,
    )
    add(Text("Add scene"), editor.add_scene, "Ctrl+M", when=lambda: editor.is_active)
    add(Text("Add beat"), editor.add_beat, "Ctrl+Return", when=lambda: editor.is_active)
