"""An algorithm's source: its coloured lines, and the variables that each statement sets."""

import ast
import io
import keyword
import tokenize
from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from types import CodeType

from lmgui.core.listing import CodeLine
from lmgui.core.marks import Ink
from lmgui.core.step import Stretch
from lmgui.panels.code.flow import TOP, Flow, own_nodes

# A frozen build names its files relative to the folder that holds the package.
ROOT = Path(__file__).parents[3]
BLUE = 0  # the first class's colour


class Source:
    def __init__(self, code: CodeType) -> None:
        path = ROOT / code.co_filename
        text = path.read_text(encoding="utf-8")
        function = next(
            node
            for node in ast.walk(ast.parse(text))
            if isinstance(node, ast.FunctionDef)
            and min([node.lineno, *(part.lineno for part in node.decorator_list)])
            == code.co_firstlineno
        )
        self.file = f"{path.parent.name}/{path.name}"
        self.heading = function.lineno
        self.flow = Flow(function)
        statements = dict(sorted(self.flow.statements.items()))
        self.arguments = [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]
        # By statement: the variables that it changes, and those that it hands to the driver.
        self.sets = {line: _set_by(statement) for line, statement in statements.items()}
        self.yields = {line: _yielded_by(statement) for line, statement in statements.items()}
        self.changing = {name for names in self.sets.values() for name in names}
        self.handed = {name for names in self.yields.values() for name in names}
        self._owners = {
            number: line
            for line, statement in statements.items()
            for number in range(line, _last_line(statement) + 1)
        }
        self.lines = self._lines(function, text.split("\n"))

    def statement_at(self, number: int | None) -> int:
        return self._owners.get(number or TOP, TOP)

    def _lines(self, function: ast.FunctionDef, text: list[str]) -> tuple[CodeLine, ...]:
        """The heading loses its type annotations, so that it reads like pseudocode."""
        first = function.body[0].lineno
        while text[first - 2].lstrip().startswith("#"):
            first -= 1
        body = [line[function.col_offset :] for line in text[first - 1 : function.end_lineno]]
        shown = [f"def {function.name}({', '.join(self.arguments)}):", *body]
        words, comments = _coloured(shown)
        variables = {*self.arguments, *self.changing}
        names = {self.heading: self.arguments} | {
            line: [name for name in self.sets[line] if name in self.handed]
            + [name for name in self.yields[line] if name not in variables]
            for line in self.sets
        }
        return tuple(
            CodeLine(
                number,
                len(line) - len(line.lstrip()),
                tuple(words[row]),
                comments.get(row, ""),
                tuple(names.get(number, ())),
                self._owners.get(number),
            )
            for row, line in enumerate(shown)
            for number in [first + row - 1 if row else self.heading]
        )


source_of = lru_cache(maxsize=32)(Source)


@lru_cache(maxsize=512)
def statements_run(stretch: Stretch) -> list[int]:
    source = source_of(stretch.code)
    lines = {at: line for start, end, line in stretch.code.co_lines() for at in range(start, end)}
    resumed = TOP if stretch.resumed is None else source.statement_at(lines[stretch.resumed])
    return source.flow.between(resumed, source.statement_at(lines[stretch.yielded]))


def _last_line(statement: ast.stmt) -> int:
    if isinstance(statement, ast.If | ast.While | ast.For | ast.With):
        return max(getattr(node, "end_lineno", 0) for node in own_nodes(statement))
    return statement.end_lineno or statement.lineno


def _set_by(statement: ast.stmt) -> list[str]:
    """`w = …`, `w += …` and `w[n] = …` all change w. A comprehension's variable is its own."""
    nodes = own_nodes(statement)
    loops = (node.target for node in nodes if isinstance(node, ast.comprehension))
    private = {node for target in loops for node in ast.walk(target)}
    stored = [
        node.value if isinstance(node, ast.Subscript) else node
        for node in nodes
        if isinstance(getattr(node, "ctx", None), ast.Store) and node not in private
    ]
    return list(dict.fromkeys(node.id for node in stored if isinstance(node, ast.Name)))


def _yielded_by(statement: ast.stmt) -> list[str]:
    calls = [node.value for node in own_nodes(statement) if isinstance(node, ast.Yield)]
    keywords = (word for call in calls if isinstance(call, ast.Call) for word in call.keywords)
    return [word.arg for word in keywords if word.arg]


def _coloured(lines: list[str]) -> tuple[dict[int, list[tuple[str, Ink]]], dict[int, str]]:
    """Each row's words and its comment."""
    words: dict[int, list[tuple[str, Ink]]] = defaultdict(list)
    comments = {}
    tokens = tokenize.generate_tokens(io.StringIO("\n".join(lines) + "\n").readline)
    for token, following in pairwise(tokens):
        row = token.start[0] - 1
        if token.type == tokenize.COMMENT:
            comments[row] = token.string
        elif token.string.strip():
            ends_code = following.type in (tokenize.COMMENT, tokenize.NL, tokenize.NEWLINE)
            space = "" if ends_code else " " * (following.start[1] - token.end[1])
            for below, part in enumerate((token.string + space).split("\n")):
                words[row + below].append((part.lstrip(), _ink(token, following)))
    return words, comments


def _ink(token: tokenize.TokenInfo, following: tokenize.TokenInfo) -> Ink:
    if keyword.iskeyword(token.string):
        return "accent"
    if token.type == tokenize.NAME and following.string == "(":
        return BLUE
    inks: dict[int, Ink] = {tokenize.NUMBER: "rival", tokenize.STRING: "muted"}
    return inks.get(token.type, "ink")
