"""Settings as people type them. Numbers are read as a table's cells and the window's forms are."""

import math
from collections.abc import Iterable

from lmgui.core.outcome import InputError
from lmgui.core.params import parameters
from lmgui.core.text import Text, as_typed
from lmgui.data.tables.cells import readings

# Not NFKC, which would turn 10² into 102.
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {ord("、"): ord(",")}


def typed_settings(declaration: type, typed: Iterable[tuple[str, str]]) -> dict[str, object]:
    """In a list a comma always parts two numbers. What is no number is left to be refused."""
    declared, settings = parameters(declaration), dict[str, object]()
    for name, text in typed:
        is_number = name in declared and declared[name].kind in ("number", "integer")
        is_list = name in declared and declared[name].kind == "vector"
        settings[name] = (
            _number(name, text) if is_number else text.translate(_NARROW) if is_list else text
        )
    return settings


def _number(name: str, text: str) -> object:
    """Still as text, so that a refusal quotes 5 and not 5.0."""
    with_point, with_comma = readings(text.strip())
    if math.isnan(with_point):
        return text if math.isnan(with_comma) else as_typed(with_comma)
    if "," in text.translate(_NARROW) and not math.isnan(with_comma):
        message = Text(
            "{name} cannot be “{value}”: that may be {one} or {other}. Write one of those."
        )
        one, other = as_typed(with_point), as_typed(with_comma)
        raise InputError(message.filled(name=name, value=text, one=one, other=other))
    return as_typed(with_point)
