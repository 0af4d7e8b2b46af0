"""Rows of numbers that Qt reads as a C array: an object for each would take too long."""

from typing import Any

from pyqtgraph.Qt.internals import PrimitiveArray

from lmgui.core.arrays import Array


class Packed:
    """It is kept from one drawing to the next, since pointing Qt at new memory is slow."""

    def __init__(self, kind: type, fields: int) -> None:
        self._array = PrimitiveArray(kind, fields)
        self.first: Any = None

    def rows(self, count: int) -> Array:
        if count > len(self._array):
            self._array.resize(2 * count)
            self.first, _ = self._array.drawargs()
        rows: Array = self._array.ndarray()[:count]
        return rows
