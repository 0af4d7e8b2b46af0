"""The values that a sweep tries for a parameter, and where each stands on its axis."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.dataset import Dataset
from lmgui.core.figure import Axis
from lmgui.core.params import Parameter, Span, parameters
from lmgui.core.text import Label, Text, show

SIZE = "size"  # the degree or the number of centres, whichever sizes the basis
CURVE_VALUES, MAP_VALUES = 16, 10
MOST_COUNTED = 31  # a range of this many whole numbers is tried in full


@dataclass(frozen=True)
class Range:
    name: str
    label: Label
    values: tuple[float, ...]
    scale: str  # "whole", "linear", "log", or "ln" where the books plot the logarithm itself

    def place(self, value: Any) -> Array:
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(value) if self.scale in ("log", "ln") else value, float)

    @property
    def places(self) -> Array:
        return self.place(self.values)

    @property
    def edges(self) -> Array:
        """Of the stretch that is nearest to each value."""
        places = self.places
        if len(places) == 1:
            return np.array([places[0] - 0.5, places[0] + 0.5])
        padded = np.pad(places, 1, "reflect", reflect_type="odd")
        return np.asarray((padded[1:] + padded[:-1]) / 2)

    def nearest(self, place: float) -> float:
        return self.values[int(np.abs(self.places - place).argmin())]

    def axis(self) -> Axis:
        span = float(self.edges[0]), float(self.edges[-1])
        if self.scale != "log":
            return Axis(self.label, span, whole=self.scale != "linear")
        low, high = (end / math.log(10) for end in span)
        powers = range(math.ceil(low), math.floor(high) + 1, math.ceil((high - low) / 6))
        return Axis(self.label, span, ticks={k * math.log(10): show(10.0**k) for k in powers})


def sweepable(asked: Any, data: Dataset) -> dict[str, Label]:
    """The numeric parameters that apply now, the usual ones first."""
    declared = parameters(asked)
    found: dict[str, Label] = {SIZE: Text("Basis size")} if "basis" in declared else {}
    for name, each in sorted(declared.items(), key=lambda item: item[1].advanced):
        is_size = SIZE in found and name in ("degree", "centres")
        applies = not each.when or each.when(asked, data)
        if each.kind in ("number", "integer") and applies and not is_size:
            found[name] = each.label
    return found


def parameter_name(choice: str, asked: Any) -> str:
    if choice != SIZE:
        return choice
    return "centres" if asked.basis in ("gaussian", "sigmoid") else "degree"


def present_value(name: str, params: Any) -> float | None:
    if name == "degree" and getattr(params, "basis", "") == "linear":
        return 1
    value = getattr(params, name)
    return None if isinstance(value, str) else value


def settings_for(values: dict[str, float], asked: Any) -> dict[str, object]:
    """What to change, to try these values."""
    settings: dict[str, object] = dict(values)
    if hasattr(asked, "basis") and values.keys() & {"degree", "centres"}:
        if "degree" in values:
            settings["basis"] = "polynomial"
        if hasattr(asked, "start"):
            settings["start"] = ()  # it would have the wrong length
    return settings


def range_of(name: str, params: Any, data: Dataset, count: int, reach: int) -> Range:
    """Over the slider's span, or a count up to `reach` if that is further."""
    parameter = parameters(params)[name]
    (low, high), is_log = _span(parameter, params, data)
    label = parameter.label
    if parameter.kind == "integer":
        high = max(high, reach)
        if high - low < MOST_COUNTED:
            return Range(name, label, tuple(range(int(low), int(high) + 1)), "whole")
        spread = np.geomspace(max(low, 1), high, count).round().astype(int)
        return Range(name, label, tuple(np.unique(spread).tolist()), "log")
    if not is_log:  # they crowd towards the low end, where a penalty changes the most
        spread = low + (high - low) * np.linspace(0, 1, count) ** 2
        return Range(name, label, _short(spread), "linear")
    first, last = math.log(low or high * 1e-6), math.log(high)
    if name == "lam" and math.isclose(first, round(first)):
        powers = range(round(first), round(last) + 1, 1 if count == CURVE_VALUES else 2)
        return Range(name, "ln λ", tuple(math.exp(k) for k in powers), "ln")
    return Range(name, label, _short(np.exp(np.linspace(first, last, count))), "log")


def _span(parameter: Parameter, params: Any, data: Dataset) -> tuple[Span, bool]:
    """The useful values, and whether they are spaced by their logarithms."""
    slider, default = parameter.slider, parameter.default
    if slider is not None:
        span = slider(params, data) if callable(slider) else slider
    elif parameter.kind == "integer":
        span = 0, default or 20
    else:
        span = (default or 1e-4) / 1e4, (default or 1e-4) * 1e4
    low, high = (min(max(parameter.low, end), parameter.high) for end in span)
    return (low, high), parameter.log or slider is None


def _short(values: Array) -> tuple[float, ...]:
    return tuple(sorted({float(f"{value:.2g}") for value in values}))
