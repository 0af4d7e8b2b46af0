"""The commands and their options."""

import argparse
import re
from contextlib import suppress
from typing import Any

from lmgui import __version__
from lmgui.core.notation import NOTATIONS
from lmgui.core.text import LANGUAGES, Text

COMMANDS = {
    "methods": Text("list the methods, with their parameters, defaults and ranges"),
    "examples": Text("list the bundled examples"),
    "run": Text("train without a window, and report the result"),
    "check": Text("find the first wrong step in your own table of weights, and its cause"),
    "export": Text("write a figure, a film, the iteration table or a scene"),
    "desktop": Text("add lmgui to the desktop's menu, and open its files with it"),
}
FILE_HELP = Text("a table, an image set, a scene, a lesson, or example:ID")
SIDES = range(100, 8001)
ALL = "all"  # of a lesson's scenes


class _Parser(argparse.ArgumentParser):
    def __init__(self, program: str, description: Text, command: str) -> None:
        layout = argparse.RawDescriptionHelpFormatter
        super().__init__(
            program, None, str(description), formatter_class=layout, allow_abbrev=False
        )
        self.add("--lang", Text("the language; the system's by default"), choices=LANGUAGES)
        self.set_defaults(command=command)

    def add(self, flags: str, help: Text, metavar: str | None = None, **options: Any) -> None:
        self.add_argument(*flags.split(), help=str(help), metavar=metavar, **options)

    def add_switch(self, flag: str, help: Text) -> None:
        self.add_argument(flag, help=str(help), action="store_true")

    def add_settings(self, flag: str, help: Text) -> None:
        self.add(flag, help, "NAME=VALUE", type=_setting, action="append", default=[])


def take_language(arguments: list[str]) -> tuple[str | None, list[str]]:
    """`--lang` and the other arguments. It is needed first, for the help and the complaints."""
    parser = argparse.ArgumentParser("lmgui", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES)
    options, others = parser.parse_known_args(arguments)
    return options.lang, others


def parse_arguments(arguments: list[str]) -> argparse.Namespace:
    # `lmgui FILE` has no command word, so it has a parser of its own.
    if not arguments or (command := arguments[0]) not in COMMANDS:
        return _window_parser().parse_args(arguments)
    parser = _Parser(f"lmgui {command}", COMMANDS[command], command)
    if command in ("run", "export", "check"):
        _add_training_options(parser)
    if command in ("run", "check"):
        parser.add("--scene", Text("the scene of a lesson, from 1"), "N", type=int)
    if command == "run":
        parser.add_switch("--steps", Text("report every iteration"))
    if command == "check":
        help = Text("your own steps: a table with a row of weights, or of multipliers, for each")
        parser.add("--trace", help, "TRACE", required=True)
    if command == "export":
        _add_export_options(parser)
    elif command == "desktop":
        parser.add_switch("--remove", Text("take it out again"))
    else:
        parser.add_switch("--json", Text("print strict JSON"))
    return parser.parse_args(_with_labels_attached(arguments[1:]))


def _with_labels_attached(arguments: list[str]) -> list[str]:
    """argparse would take the -1,1 of `--classes -1,1` for an option."""
    attached: list[str] = []
    for argument in arguments:
        if attached[-1:] in (["--classes"], ["--positive"]) and not argument.startswith("--"):
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached


def _window_parser() -> _Parser:
    description = Text("A debugger for learning algorithms. Opens the window.")
    parser = _Parser("lmgui", description, "window")
    parser.add("file", FILE_HELP, "FILE", nargs="?")
    parser.add_argument("--version", action="version", version=f"lmgui {__version__}")
    commands = (f"  lmgui {name:<10}{purpose}" for name, purpose in COMMANDS.items())
    parser.epilog = "\n".join([str(Text("commands (each takes --help):")), *commands])
    return parser


def _add_training_options(parser: _Parser) -> None:
    add = parser.add
    add("file", FILE_HELP, "FILE")
    add("--method", Text("needed unless the file is a scene or an example"), "ID")
    parser.add_settings("--set", Text("a parameter of the method; repeatable"))
    add("--target", Text("the target column; the last by default"), "NAME")
    help = Text("the input columns, or ranges of them such as 3-32; the others by default")
    add("--features", help, "A,B", type=_names)
    add("--classes", Text("keep only the samples of these classes"), "A,B", type=_names)
    add("--labels", Text("the targets, if they are in a file of their own"), "FILE")
    add("--shape", Text("each row is an image of this size, such as 28x28"), "PxQ", type=_shape)
    add("--encoding", Text("overrides the detected text encoding"), "NAME")
    add("--sheet", Text("the sheet of a workbook, or the set of arrays to hold out"), "NAME")
    add("--positive", Text("which of two classes is +1; the larger or later by default"), "LABEL")
    unseen = parser.add_mutually_exclusive_group()
    help = Text("keep this share of each class aside, such as 0.3, and evaluate the result on it")
    unseen.add_argument("--hold-out", help=str(help), metavar="SHARE", type=_share)
    help = Text("evaluate the result on a second file")
    unseen.add_argument("--test", help=str(help), metavar="FILE")
    add("--test-labels", Text("the targets of --test, if they are in a file of their own"), "FILE")
    help = Text("the book whose symbols and scale are shown; a scene's own by default")
    add("--notation", help, choices=NOTATIONS, type=str.lower)


def _add_export_options(parser: _Parser) -> None:
    add = parser.add
    kinds = Text(
        ".png .svg .pdf (a figure), .gif (the run), .html (a page that steps), "
        ".csv .tex (a table), .lmgui (a scene)"
    )
    add("-o --output", kinds, "OUT", required=True)
    add("--step", Text("the iteration to draw; the last by default"), "N", type=_step)
    add("--scene", Text("the scene of a lesson, from 1, or “all”"), "N", type=_scene)
    help = Text("in pixels; 960x720 by default, and 1280x720 for a lesson's slides")
    add("--size", help, "WxH", type=_size)
    add("--view", Text("a panel to export in place of the canvas"), "ID", default="canvas")
    parser.add_settings("--option", Text("a setting of that panel; repeatable"))
    parser.add_switch("--slides", Text("give a PDF a page for each step, or a lesson's beat"))
    parser.add_switch("--force", Text("replace OUT without asking"))
    add("--title", Text("a heading; a scene's own by default"), "TEXT")


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(Text("“{text}” should be NAME=VALUE", text=text))
    return name.strip(), value


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _shape(text: str) -> tuple[int, int]:
    from lmgui.data.tables.selection import parse_shape  # late, so that --help answers at once

    try:
        return parse_shape(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _share(text: str) -> float:
    with suppress(ValueError):
        if 0 < (share := float(text)) <= 0.99:
            return share
    message = Text("“{text}” should be a share above 0 and at most 0.99, such as 0.3", text=text)
    raise argparse.ArgumentTypeError(message)


def _scene(text: str) -> int | str:
    with suppress(ValueError):
        return ALL if text.lower() == ALL else int(text)
    raise argparse.ArgumentTypeError(Text("“{text}” should be a number or “all”", text=text))


def _step(text: str) -> int:
    if not text.isdecimal():
        message = Text("“{text}” should be a whole number from 0", text=text)
        raise argparse.ArgumentTypeError(message)
    return int(text)


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)[xX×](\d+)", text.strip())
    if not found or not all(int(side) in SIDES for side in found.groups()):
        message = Text("“{text}” should be WxH, each from 100 to 8000", text=text)
        raise argparse.ArgumentTypeError(message)
    return int(found[1]), int(found[2])
