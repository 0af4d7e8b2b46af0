"""The algorithm's real source, as a debugger shows it: the lines that ran, and the variables."""

from collections import defaultdict

import numpy as np

from lmgui.core.figure import Sheet
from lmgui.core.frame import Frame
from lmgui.core.listing import Listing
from lmgui.core.notation import casting, spell
from lmgui.core.panel import Look, Panel
from lmgui.core.step import Stretch
from lmgui.core.text import Text, show
from lmgui.panels.code.source import Source, source_of, statements_run


def draw(frame: Frame, look: Look) -> Sheet:
    if (stretch := frame.step.source) is None:  # a preview
        return Listing(["", "", ""], 0, lambda n: (), caption=" ")  # so that nothing moves
    try:
        source = source_of(stretch.code)
    except OSError:
        return Sheet([""], 0, lambda n: (), caption=Text("The source files were not installed."))
    lines, ran, values = source.lines, statements_run(stretch), _values(frame, stretch, source)

    def next_run(row: int) -> tuple[int, int] | None:
        def runs_it(other: Stretch) -> bool:
            return other.code is stretch.code and lines[row].statement in statements_run(other)

        return frame.trace.next_stretch(runs_it, frame.index, frame.substep)

    return Listing(
        ["", source.file, ""],
        len(lines),
        lambda n: (lines[n].number, lines[n].text, values.get(n, "")),
        [row for row, line in enumerate(lines) if line.statement in ran],
        _caption(frame, stretch, source),
        lines=lines,
        values=values,
        next_run=next_run,
    )


def _caption(frame: Frame, stretch: Stretch, source: Source) -> Text:
    """The code keeps its own letters, so those that the notation spells otherwise get a key."""
    letters = {name.split("_")[0] for name in (*stretch.code.co_varnames, *stretch.code.co_names)}
    with casting(frame.problem.cast):
        spelt = {name: spell(role) for name, role in frame.problem.method.code_roles.items()}
    key = [f"{name} → {book}" for name, book in spelt.items() if name in letters and name != book]
    if not key:
        return Text("{file}. Indices count from 0.", file=source.file)
    caption = Text("{file}. Indices count from 0. From code to cards: {key}.")
    return caption.filled(file=source.file, key=",  ".join(key))


def _values(frame: Frame, stretch: Stretch, source: Source) -> dict[int, str]:
    """By row. A variable stands beside the line that set it last, or else beside the heading."""
    rows = {line.number: row for row, line in enumerate(source.lines)}
    places = dict.fromkeys(source.arguments, source.heading)
    unknown = source.changing - source.handed  # the step holds a variable as it was last yielded
    if frame.step.values["iteration"]:
        earlier = _statements(frame.trace.stretches(frame.index - 1), stretch)
        if earlier:  # only what the last phase of an iteration yields outlives it
            changed = {name for line in earlier for name in source.sets[line]}
            unknown |= changed - set(source.yields[earlier[-1]])
        for line in [*reversed(list(rows)[1:]), *earlier]:
            places |= dict.fromkeys(source.lines[rows[line]].names, line)
    for line in _statements([step.source for step in frame.steps[: frame.substep + 1]], stretch):
        unknown = (unknown | set(source.sets[line])) - set(source.yields[line])
        places |= dict.fromkeys(source.lines[rows[line]].names, line)
    shown = defaultdict(list)
    for name, line in places.items():
        value = frame.step.values.get(name)
        if name not in unknown and isinstance(value, int | float | np.generic | np.ndarray | tuple):
            shown[rows[line]].append(f"{name} = {show(value)}")
    return {row: ",  ".join(parts) for row, parts in shown.items()}


def _statements(stretches: list[Stretch | None], beside: Stretch) -> list[int]:
    """What they ran of the same function."""
    own = (each for each in stretches if each and each.code is beside.code)
    return [line for each in own for line in statements_run(each)]


CODE = Panel(
    "code",
    Text("Code"),
    Text(
        "The algorithm's own source, with this sub-step's lines marked. "
        "Click a line to go to the next time that it runs."
    ),
    draw,
    is_table=True,
)
