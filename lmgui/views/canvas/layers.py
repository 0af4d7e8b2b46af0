"""Which of a picture's layers are drawn."""

from collections.abc import Mapping, Sequence

from lmgui.core.marks import Layer, Mark


def switched(
    marks: Sequence[Mark], switches: Mapping[str, bool]
) -> tuple[list[Mark], dict[Layer, bool]]:
    """The marks to draw; and the layers for the menu, with whether each is shown."""
    drawn, offered = [], {}
    for mark in marks:
        layer = mark.layer
        if is_shown := not layer or switches.get(layer.id, layer.shown):
            drawn.append(mark)
        if layer and not layer.id.startswith("class-"):
            offered[layer] = is_shown
    return drawn, offered
