"""The variables in a MATLAB .mat file.

One wrong byte can make scipy's reader crash the interpreter, so it unpacks in a process of its own.
"""

import io
import math
import re
import subprocess
import warnings
from functools import cache, partial
from typing import Any

import numpy as np

from lmgui.core.arrays import Array
from lmgui.core.outcome import InputError
from lmgui.core.text import Text
from lmgui.data.arrays import matlab_process
from lmgui.data.arrays.stored import DAMAGED, NOT_NUMBERS, Stored, damage_named
from lmgui.data.child import last_words, run_child

_OCTAVE_TEXT = re.compile(rb"^# name: \w+\s+# type: ", re.MULTILINE)
# A cell array or a struct may hold any amount, whatever shape it states.
_PLAIN = re.compile(r"double|single|u?int\d+|logical|char|sparse")
SMALL = 1_000_000  # values; variables below this are unpacked together, to start one process

READER_FAILED = Text("The reader of MATLAB files failed ({cause}). The file may be sound.")


def is_matlab(content: bytes, suffix: str) -> bool:
    """Version 4 has no mark of its own, and `save -ascii` writes a table under the same suffix."""
    head = content[:1000]
    is_marked = re.match(rb"MATLAB \d\.\d MAT-file", head) or _OCTAVE_TEXT.search(head)
    return bool(is_marked) or (suffix == ".mat" and b"\0" in head)


def matlab_arrays(content: bytes) -> list[Stored]:
    from scipy.io import whosmat

    if content.startswith(b"MATLAB 7.3") or _OCTAVE_TEXT.search(content[:1000]):
        raise InputError(
            Text(
                "MATLAB's version 7.3 and Octave's text format cannot be read. "
                "Save it again with save('data.mat', '-v7')."
            )
        )
    file: Any = io.BytesIO(content)  # scipy takes it, though its annotations ask for a path
    with damage_named("MATLAB"), warnings.catch_warnings(action="ignore"):
        variables = [(name, tuple(map(int, shape)), kind) for name, shape, kind in whosmat(file)]
    sizes = {name: math.prod(shape) for name, shape, kind in variables if _PLAIN.fullmatch(kind)}
    small = [name for name, size in sizes.items() if 0 <= size < SMALL][:20]
    together = cache(partial(_variables, content, small))

    def unpack(name: str) -> Array:
        value = (together() if name in small else _variables(content, [name]))[name]
        if value.dtype.kind not in "biufU":
            raise InputError(NOT_NUMBERS.filled(key=name, type=value.dtype.name))
        return value

    arrays = []
    for name, shape, kind in variables:
        fault = None if name in sizes else NOT_NUMBERS.filled(type=kind)
        arrays.append(Stored(name, shape, partial(unpack, name), fault))
    return arrays


def _variables(content: bytes, names: list[str]) -> dict[str, Array]:
    try:
        done = run_child(matlab_process, names, content)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise InputError(READER_FAILED.filled(cause=type(error).__name__)) from None
    if done.returncode in (0, 1, 2) and not done.stdout:  # Python's own statuses, not a crash
        raise InputError(READER_FAILED.filled(cause=last_words(done)))
    if done.returncode:
        raise InputError(DAMAGED.filled(kind="MATLAB", cause=last_words(done)))
    with damage_named("MATLAB"), np.load(io.BytesIO(done.stdout)) as arrays:
        return dict(zip(names, arrays.values(), strict=True))
