"""How a scene is being looked at."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal, Protocol, TypeVar, cast

from lmgui.core.dataset import Dataset
from lmgui.core.marks import Box
from lmgui.core.outcome import InputError
from lmgui.core.params import parse_params
from lmgui.views.annotations import Pin, Stroke
from lmgui.views.zoom import Zoom

P = TypeVar("P")
Settings = Mapping[str, Any]
Placement = Literal["tab", "beside", "large"]
CardChoice = Literal["auto", "step", "model"]


@dataclass(frozen=True)
class View:
    box: Box | None = None  # what the canvas shows; None fits the points
    panel: str = "objective"
    placement: Placement = "tab"
    options: Mapping[str, Settings] = field(default_factory=dict)  # by panel id
    layers: Mapping[str, bool] = field(default_factory=dict)  # those that the user has switched
    chosen: int | None = None  # a sample
    probe: tuple[float, float] | None = None
    overlay: bool = False  # a comparison shares one canvas
    snap: bool = False
    zooms: Mapping[str, Zoom] = field(default_factory=dict)  # by panel id
    pins: tuple[Pin, ...] = ()
    strokes: tuple[Stroke, ...] = ()  # of the pen
    card: CardChoice = "auto"  # the one in front; "auto" is the model card at the result only
    line: str = ""  # the id of the model card's open line; by default its answer

    def __hash__(self) -> int:
        return hash((self.card, self.line, self.chosen))  # its mappings have no hash

    def parsed(self, owner: str, declaration: type[P]) -> P:
        """One panel's options."""
        if given := self.options.get(owner):
            with suppress(InputError):  # a matter of presentation is no reason to refuse a scene
                return parse_params(declaration, given)
        return cast(P, _defaults(cast(Hashable, declaration)))

    def with_options(self, owner: str, changes: Settings) -> "View":
        own = {**self.options.get(owner, {}), **changes}
        return replace(self, options={**self.options, owner: own})


@lru_cache(maxsize=32)  # views ask a dozen times a frame
def _defaults(declaration: type) -> object:
    return declaration()


class ViewedScene(Protocol):
    """As much of a scene as a picture of it needs."""

    @property
    def data(self) -> Dataset: ...

    @property
    def view(self) -> View: ...

    def is_regression(self, side: int = 0) -> bool: ...

    def axis_names(self, side: int = 0) -> tuple[str, ...]: ...

    def is_logistic(self, side: int = 0) -> bool: ...
