"""Methods and data sources, looked up by id."""

from typing import Any

from lmgui.core.method import Method
from lmgui.core.outcome import InputError
from lmgui.core.source import Source
from lmgui.core.text import Text
from lmgui.data.generators import POINT_SOURCES
from lmgui.data.images.sources import IMAGE_SOURCES
from lmgui.methods import METHODS
from lmgui.methods.matrix.params import MAX_IMAGES

__all__ = [
    "IMAGE_SOURCES",
    "MAX_IMAGES",
    "METHODS",
    "POINT_SOURCES",
    "SOURCES",
    "method_named",
    "source_named",
]

# What data opens with, when nobody has chosen a method.
FOR_CLASSES, FOR_NUMBERS, FOR_IMAGES = "svm", "regression", "smm"

SOURCES = {source.id: source for source in (*POINT_SOURCES, *IMAGE_SOURCES)}
_METHODS_BY_ID = {method.id: method for method in METHODS}


def method_named(name: str) -> Method[Any]:
    if method := _METHODS_BY_ID.get(name.strip().lower()):
        return method
    message = Text("There is no method “{name}”. Choose from {names}.")
    raise InputError(message.filled(name=name, names=", ".join(method.id for method in METHODS)))


def source_named(name: str) -> Source[Any]:
    if source := SOURCES.get(name):
        return source
    raise InputError(Text("There is no data source “{name}”.", name=name))
