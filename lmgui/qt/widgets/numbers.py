"""Numbers as people type them. They are read as a table's cells are."""

import math
import re
import unicodedata

from PySide6.QtCore import QLocale

from lmgui.core.outcome import InputError
from lmgui.core.text import Text
from lmgui.data.tables.cells import readings


def typed_number(text: str, may_be_grouped: bool = True) -> float:
    """NaN if it is none. Where both readings make sense, as in 1,500, the system's mark decides."""
    with_point, with_comma = readings(text.strip())
    has_comma = "," in unicodedata.normalize("NFKC", text)
    prefers_comma = has_comma and (QLocale().decimalPoint() == "," or not may_be_grouped)
    is_comma = math.isnan(with_point) or (prefers_comma and not math.isnan(with_comma))
    return with_comma if is_comma else with_point


def cell_number(text: str) -> float:
    """For a table of the window's own, which takes only finite numbers."""
    if math.isfinite(number := typed_number(text, may_be_grouped=False)):
        return number
    raise InputError(Text("“{text}” is not a number. Write it like −1.5 or 2e-3.", text=text))


def typed_numbers(text: str) -> list[float]:
    """A comma parts the numbers, unless semicolons do, or it stands in 0,5 1,5."""
    text = text.strip("()[]（）【】 ")
    has_other_gaps = re.search(r"[;；、]|\d[,，]\d+\s+[-−+]?\d", text)
    gap = r"[;；、\s]+" if has_other_gaps else r"[,，\s]+"
    return [typed_number(part, may_be_grouped=False) for part in re.split(gap, text) if part]
