"""Words for people: translated, and filled with numbers, only when they are shown."""

import gettext
import locale
import math
import os
import string
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from lmgui.core.notation import casting, set_notation, spell
from lmgui.core.resources import RESOURCES

LANGUAGES = {"en": "English", "zh": "简体中文"}
LONGEST_VECTOR = 7

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_language = "en"
_catalogue = gettext.NullTranslations()


def set_language(code: str) -> None:
    global _language, _catalogue
    _language = code
    _catalogue = _catalogue_of(code)


def translations(words: str) -> set[str]:
    """English words, as every language has them."""
    return {_catalogue_of(code).gettext(words) for code in LANGUAGES}


@cache
def _catalogue_of(code: str) -> gettext.NullTranslations:
    return gettext.translation("lmgui", RESOURCES / "locale", [code], fallback=True)


def system_language() -> str:
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, variables), None) or locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


def language() -> str:
    return _language


def use_notation(name: str) -> None:
    """With no name, that of the language's usual textbook."""
    set_notation(name or ("lihang" if _language == "zh" else "bishop"))


class Text:
    """A translatable template and the values of its {placeholders}; `str` shows it.

    The template must be a literal, so that it can be collected for translation. Users' own words
    go in as values, where they are never translated or parsed.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def filled(self, /, **values: object) -> "Text":
        return Text(self.template, **(self.values | values))

    def __str__(self) -> str:
        return fill(_catalogue.gettext(self.template), self.values)

    def __repr__(self) -> str:
        return f"Text({self.template!r}, **{self.values!r})"  # it may have blanks still to fill


# A plain string is shown as it is: a symbol, or a name that the user chose.
Label: TypeAlias = Text | str


def show_number(value: float) -> str:
    """Enough digits to check by hand: 0.3606, 1.1333, 41.5, −2e−07."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    digits = 4 if abs(value) < 1 else 7 if 1e5 <= abs(value) < 1e7 else 5
    return f"{value + 0.0:.{digits}g}".replace("e+", "e").replace("-", "−")


def as_typed(number: float) -> str:
    """With every digit, and no needless point."""
    return repr(float(number)).removesuffix(".0")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def show(value: object) -> str:
    """A value as it appears in a sentence. A vector is (1, 2, 3), cut short if it is long."""
    if isinstance(value, float | np.floating):
        return show_number(float(value))
    if isinstance(value, int | np.integer):
        return str(value).replace("-", "−")
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return show(value.item())
    if isinstance(value, np.ndarray | tuple):
        if len(value) > LONGEST_VECTOR:
            return "(" + ", ".join(show(item) for item in value[:4]) + ", …)"
        return "(" + ", ".join(show(item) for item in value) + ")"
    return str(value)


def shortened(words: str, most: int = 40) -> str:
    """A name or a cell, on one line of at most so many characters."""
    words = " ".join(words.split())
    return words if len(words) <= most else words[: most - 1] + "…"


def listed(names: Sequence[str], most: int = 12) -> str:
    return ", ".join(map(shortened, names[:most])) + ", …" * (len(names) > most)


class _Symbol(NamedTuple):
    role: str
    values: Mapping[str, Any]


class _Formatter(string.Formatter):
    def get_value(self, key: Any, args: Any, kwargs: Mapping[str, Any]) -> Any:
        return _Symbol(key[1:], kwargs) if key.startswith("$") else kwargs[key]

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, _Symbol):
            return spell(value.role, value.values.get(format_spec, format_spec or None))
        if format_spec == "sub":
            return subscript(value)
        if format_spec and format_spec != "p":
            return format(value, format_spec)
        shown = show(value)
        return f"({shown})" if format_spec == "p" and shown.startswith("−") else shown


def fill(template: str, values: Mapping[str, Any]) -> str:
    """Like `str.format`, with `show` for values.

    `{i:sub}` writes an integer as a subscript, `{x:p}` brackets a negative number, and
    `{$role}` is a symbol of the present notation, in the cast that is the value `cast`.
    """
    if "{" not in template:
        return template
    if "cast" not in values:
        return _Formatter().vformat(template, (), values)
    with casting(values["cast"]):
        return _Formatter().vformat(template, (), values)
