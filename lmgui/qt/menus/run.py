"""The Run menu."""

from functools import partial

from lmgui.core.text import Text
from lmgui.qt.menus.bar import Menu
from lmgui.qt.menus.host import Host
from lmgui.qt.state import asking, commands, stopping
from lmgui.qt.views.live_menus import fill_events, fill_speeds
from lmgui.views import quiz


def fill(menu: Menu, window: Host) -> None:
    state, add = window.state, menu.add
    add(Text("Play or pause"), state.toggle_play, "Space")
    add(Text("Step forward"), partial(state.move, 1), "Right")
    add(Text("Step back"), partial(state.move, -1), "Left")
    add(Text("Sub-step forward"), partial(state.move, 1, by_substep=True), "Shift+Right")
    add(Text("Sub-step back"), partial(state.move, -1, by_substep=True), "Shift+Left")
    add(Text("Go to the start"), partial(state.seek, 0), "Home")
    add(Text("Go to the result"), partial(state.seek, None), "End")
    menu.live(Text("Run until"), partial(fill_events, state))
    menu.live(Text("Speed"), partial(fill_speeds, state))
    add(Text("Slower"), partial(state.player.hasten, -1), "[", "-")
    add(Text("Faster"), partial(state.player.hasten, 1), "]", "+", "=")
    menu.separate()
    add(Text("Onward (clicker)"), lambda: window.click_on(forward=True), "PgDown")
    add(Text("Back (clicker)"), lambda: window.click_on(forward=False), "PgUp")
    menu.separate()
    stop, go_on = partial(stopping.stop, state), partial(stopping.go_on, state)
    add(Text("Stop training"), stop, "Ctrl+.", when=partial(stopping.can_stop, state))
    add(Text("Go on training"), go_on, when=partial(stopping.can_go_on, state))
    add(
        Text("Continue from here"),
        partial(commands.continue_from_here, state),
        "Ctrl+R",
        when=partial(commands.resumed, state),
    )
    add(
        Text("New random seed"),
        partial(commands.reseed, state),
        when=partial(commands.can_reseed, state),
    )
    menu.separate()
    for kind, title, key in (
        (quiz.POINT, Text("Predict the next point"), "Q"),
        (quiz.LINE, Text("Predict the next line"), "W"),
        (quiz.SUPPORT, Text("Predict the support vectors"), "V"),
        (quiz.PAIR, Text("Choose the next pair"), "J"),
    ):
        can_ask = partial(asking.can_ask, state, kind)
        add(title, partial(asking.ask, state, kind), key, when=can_ask)
