"""One declaration of a parameter drives the form, validation, `--set` and the scene file.

Parameters are the fields of a frozen dataclass, each made by `number`, `integer`, `choice`, `flag`
or `vector`. A field whose value is `AUTO` is replaced by a number before a solver sees it.
"""

import dataclasses
import difflib
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, TypedDict, TypeVar, Unpack

import numpy as np

from lmgui.core.dataset import Dataset
from lmgui.core.outcome import InputError, Remedy
from lmgui.core.text import Label, Text

AUTO = "auto"
P = TypeVar("P")
Span = tuple[float, float]


class Options(TypedDict, total=False):
    advanced: bool
    when: Callable[[Any, Dataset], bool]
    note: Callable[[Any], Label]
    offer: Callable[[Any], Remedy | None]
    auto: Callable[[Any, Dataset], Any]
    of_pairs: bool


class RangeOptions(Options, total=False):
    slider: Span | Callable[[Any, Dataset], Span]
    log: bool
    word: str


@dataclass(frozen=True)
class Parameter:
    kind: Literal["number", "integer", "choice", "flag", "vector"]
    label: Text
    help: Text  # what it does to the model
    default: Any
    low: float = -math.inf  # the allowed range, ends included
    high: float = math.inf
    choices: Mapping[str, Label] = dataclasses.field(default_factory=dict)
    word: str = ""  # a word allowed in place of a number, such as "all"; solvers see it as is
    slider: Span | Callable[[Any, Dataset], Span] | None = None  # the useful range
    log: bool = False  # a log slider; if `low` is 0, its left end is exactly 0
    advanced: bool = False  # folded away under "More settings"
    when: Callable[[Any, Dataset], bool] | None = None  # shown only while this holds
    note: Callable[[Any], Label] | None = None  # a line under the control, from resolved params
    offer: Callable[[Any], Remedy | None] | None = None  # a button under the control
    auto: Callable[[Any, Dataset], Any] | None = None  # the value of AUTO, found in field order
    of_pairs: bool = False  # a vector of samples' numbers, two by two, which must follow an edit

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(word for word in (AUTO if self.auto else "", self.word) if word)

    def parse(self, name: str, value: object) -> Any:
        """Check a value from Python, JSON or the keyboard, and give it its proper type."""
        word = value.strip().lower() if isinstance(value, str) else None
        if word in self.words or word in self.choices:
            return word
        try:
            if self.kind == "flag":
                return {"true": True, "false": False}[str(value).strip().lower()]
            if self.kind == "vector":
                return _vector(value)
            if self.kind != "choice" and self.low <= (amount := _number(value)) <= self.high:
                if self.kind == "number":
                    return amount
                if amount.is_integer():
                    return int(amount)
        except (KeyError, TypeError, ValueError, OverflowError):
            pass
        message = Text("{name} cannot be “{value}”: it must be {allowed}.")
        raise InputError(message.filled(name=name, value=str(value)[:40], allowed=self.allowed()))

    def allowed(self) -> Text:
        ranges = {
            "number": Text("a number from {low} to {high}"),
            "integer": Text("a whole number from {low} to {high}"),
            "choice": Text("one of {choices}"),
            "flag": Text("true or false"),
            "vector": Text("a list of numbers such as 1,2,3"),
        }
        text = ranges[self.kind].filled(
            low=self.low, high=self.high, choices=", ".join(self.choices)
        )
        if self.words:
            return Text("{range}, or {words}", range=text, words=", ".join(self.words))
        return text


def _number(value: Any) -> float:
    amount = float(value.replace("−", "-") if isinstance(value, str) else value)
    if isinstance(value, bool) or not math.isfinite(amount):
        raise ValueError(value)
    return amount


def _vector(value: Any) -> tuple[float, ...]:
    if isinstance(value, str):
        value = value.strip("()[] ").replace("，", " ").replace(",", " ").replace(";", " ").split()
    return tuple(_number(item) for item in np.ravel(value).tolist())


def _declare(parameter: Parameter) -> Any:
    return dataclasses.field(default=parameter.default, metadata={"parameter": parameter})


def number(
    label: Text,
    help: Text,
    default: float | str,
    low: float,
    high: float,
    **options: Unpack[RangeOptions],
) -> Any:
    default = default if isinstance(default, str) else float(default)
    return _declare(Parameter("number", label, help, default, low, high, **options))


def integer(
    label: Text,
    help: Text,
    default: int | str,
    low: int,
    high: int,
    **options: Unpack[RangeOptions],
) -> Any:
    return _declare(Parameter("integer", label, help, default, low, high, **options))


def choice(
    label: Text, help: Text, default: str, choices: Mapping[str, Label], **options: Unpack[Options]
) -> Any:
    return _declare(Parameter("choice", label, help, default, choices=choices, **options))


def flag(label: Text, help: Text, default: bool, **options: Unpack[Options]) -> Any:
    return _declare(Parameter("flag", label, help, default, **options))


def vector(label: Text, help: Text, **options: Unpack[Options]) -> Any:
    """A tuple of floats, empty by default."""
    return _declare(Parameter("vector", label, help, (), **options))


def parameters(declaration: Any) -> Mapping[str, Parameter]:
    """The parameters of a declaring dataclass, or of one of its instances."""
    return _declared(declaration if isinstance(declaration, type) else type(declaration))


@lru_cache(maxsize=256)  # views ask several times a frame
def _declared(declaration: Any) -> Mapping[str, Parameter]:
    return {field.name: field.metadata["parameter"] for field in dataclasses.fields(declaration)}


def parse_params(declaration: type[P], settings: Mapping[str, object]) -> P:
    declared = parameters(declaration)
    for name in settings:
        if name not in declared:
            raise InputError(_unknown(name, declared))
    return declaration(**{name: declared[name].parse(name, v) for name, v in settings.items()})


def _unknown(name: str, declared: Mapping[str, Parameter]) -> Text:
    known = {each.lower(): each for each in declared}
    if near := difflib.get_close_matches(name.lower(), known, cutoff=0.75):
        message = Text("There is no parameter “{name}”. Try {names}.")
        return message.filled(name=name, names=", ".join(known[each] for each in near))
    message = Text("There is no parameter “{name}”. The parameters are {names}.")
    return message.filled(name=name, names=", ".join(declared))


def resolve(params: P, data: Dataset) -> P:
    """Replace each AUTO by its value for this data."""
    resolved: Any = params
    for name, parameter in parameters(params).items():
        if parameter.auto and getattr(resolved, name) == AUTO:
            resolved = dataclasses.replace(resolved, **{name: parameter.auto(resolved, data)})
    result: P = resolved
    return result


def settings_of(params: Any) -> dict[str, Any]:
    return {name: getattr(params, name) for name in parameters(params)}
