"""A verdict as a short report, for a terminal or a notebook."""

import textwrap
from html import escape
from unicodedata import east_asian_width

from lmgui.checking.verdict import Verdict
from lmgui.core.text import Text, show

MOST_COLUMNS = 8
RIGHT, OPEN, WRONG = "#2e8b57", "#b07d1a", "#d1493f"  # legible on a light page and on a dark one


def title(verdict: Verdict) -> str:
    method = verdict.rule.problem.method.title
    if verdict.is_open:
        return "? " + str(Text("{method}: no fault found, but not confirmed.", method=method))
    if verdict.agrees:
        return "✓ " + str(Text("{method}: your work agrees.", method=method))
    message = Text("{method}: your work differs at row {row}.")
    return "✗ " + str(message.filled(method=method, row=verdict.first_difference))


def comparison(verdict: Verdict) -> list[list[str]]:
    """The wrong cells of the first wrong row, under a heading."""
    row = verdict.first_difference
    if not row or not (cells := verdict.differences(row)[:MOST_COLUMNS]):
        return []
    before = dict(zip(verdict.names, verdict.rule.table.values[row - 1], strict=True))
    old, new = Text("row {row}", row=row - 1), Text("your row {row}", row=row)
    heading = ["", old, new, Text("should be")]
    rows = [[name, before[name], yours, right] for name, yours, right in cells]
    return [[show(cell) for cell in cells] for cells in (heading, *rows)]


def plain_report(verdict: Verdict) -> str:
    lines = [title(verdict), *textwrap.wrap(str(verdict.message), 88)]
    table = [f"  {name:<4}" + "".join(map(_padded, rest)) for name, *rest in comparison(verdict)]
    return "\n".join([*lines, *[""] * bool(table), *table])


def _padded(cell: str) -> str:
    return cell.rjust(14 - sum(east_asian_width(letter) in "WF" for letter in cell))


def html_report(verdict: Verdict) -> str:
    colour = OPEN if verdict.is_open else RIGHT if verdict.agrees else WRONG
    rows = (
        "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
        for n, cells in enumerate(comparison(verdict))
        for tag in ["td" if n else "th"]
    )
    table = "".join(rows)
    return (
        f'<div style="border-left: 4px solid {colour}; padding: 0.2em 1em; max-width: 46em">'
        f'<p style="color: {colour}"><b>{escape(title(verdict))}</b></p>'
        f"<p>{escape(str(verdict.message))}</p>{table and f'<table>{table}</table>'}</div>"
    )
