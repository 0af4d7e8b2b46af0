"""The command line. Only `export`, `desktop` and the window import Qt."""

import sys
from collections.abc import Sequence

from lmgui.cli import process
from lmgui.cli.arguments import parse_arguments, take_language
from lmgui.cli.window import open_window
from lmgui.core.outcome import InputError
from lmgui.core.text import set_language, system_language, use_notation


def main(arguments: Sequence[str] | None = None) -> int:
    process.prepare_streams()
    try:
        with process.prompt_on_interrupt(), process.quiet_on_closed_pipe():
            _obey(arguments)
    except InputError as error:
        print(f"lmgui: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return process.INTERRUPTED
    return 0


def _obey(arguments: Sequence[str] | None) -> None:
    language, others = take_language(list(sys.argv[1:] if arguments is None else arguments))
    set_language(language or system_language())
    options = parse_arguments(others)
    options.lang = language
    use_notation(getattr(options, "notation", ""))

    if options.command == "window":
        return open_window(options)

    from lmgui.cli import check, desktop, export, listing, run  # late, so that --help is quick

    commands = {
        "methods": listing.list_methods,
        "examples": listing.list_examples,
        "run": run.run,
        "check": check.check,
        "export": export.export,
        "desktop": desktop.change_desktop,
    }
    commands[options.command](options)
