"""The iteration table, as a textbook prints it."""

from lmgui.core.figure import Sheet
from lmgui.core.frame import Frame
from lmgui.core.notation import notation
from lmgui.core.panel import Look, Panel
from lmgui.core.run import Run
from lmgui.core.text import Label, Text, listed

MOST_LISTED = 4
# Programs read a CSV by these headings, so only Ng's notation, with other values, changes them.
CSV_HEADINGS = {"b": "b", "slope": "‖∇E‖/N"}


def iteration_table(run: Run, marked: int | None = None, as_csv: bool = False) -> Sheet:
    trace = run.trace
    names = [name for name in trace.names if not name.startswith("_")]
    scales = {"objective": run.problem.cost_scale}
    has_focus = trace.has_focus
    columns: list[Label] = [Text("step"), Text("point")] if has_focus else [Text("step")]

    def row(index: int) -> list[object]:
        cells: list[object] = [index]
        if has_focus:
            cells.append(listed([str(n + 1) for n in trace.focus(index)], MOST_LISTED))
        return cells + [trace.value(name, index) * scales.get(name, 1) for name in names]

    fixed = CSV_HEADINGS if as_csv and notation() != "ng" else {}
    columns += [fixed.get(name) or run.problem.method.label(name) for name in names]
    return Sheet(columns, len(trace), row, () if marked is None else (marked,), seeks=True)


def draw(frame: Frame, look: Look) -> Sheet:
    return iteration_table(frame.run, frame.index)


TABLE = Panel(
    "table", Text("Table"), Text("Every iteration. Click a row to go to it."), draw, is_table=True
)
