"""Array types, and the lock that keeps a stored step from changing afterwards."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

Array: TypeAlias = NDArray[Any]


def locked(values: ArrayLike, dtype: DTypeLike = float) -> Array:
    """A read-only array of these values, copied unless it is locked already."""
    if isinstance(values, np.ndarray) and values.dtype == dtype and _is_locked(values):
        return values
    copy = np.array(values, dtype=dtype)
    copy.setflags(write=False)
    return copy


def spread_out(count: int, most: int) -> Array:
    """At most so many indices, evenly spaced."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)


def _is_locked(values: object) -> bool:
    """A read-only view still changes with the array that it was cut from."""
    while isinstance(values, np.ndarray) and not values.flags.writeable:
        values = values.base
    return values is None or isinstance(values, bytes)
