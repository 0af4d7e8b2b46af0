"""What a column seems to be for: naming the rows, holding the target, or neither."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from lmgui.core.dataset import MAX_CLASSES
from lmgui.data.tables.columns import Column

SURE_COUNT, DOUBTFUL_COUNT = 10, 5  # in fewer rows, 1, 2, 3 may well be an input
MOST_CODED_CLASSES = 100

_ID_NAME = re.compile(
    r"(.*[\W_])?(id|no\.)|(row|sample|case|serial|s)?[\W_]?(no|nr)\.?|idx|index|obs|row[\W_]?names?"
    r"|(row|id|sample|sample code|case|serial)[\W_]?number|row|.*(编号|序号|学号|編號|序號)"
)
_CAMEL_ID = re.compile(r".*[^A-Z](Id|ID)")
_TARGET_NAMES = {
    *("t", "y", "target", "class", "classes", "label", "labels", "category", "response"),
    *("outcome", "species", "diagnosis", "survived", "类别", "分类", "标签", "类标记", "目标"),
}
_YEAR_NAMES = {"year", "yr", "年", "年份", "年度"}


def folded(name: str) -> str:
    """The same for X1, x1 and x₁."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def identifies_rows(column: Column, regression: bool) -> bool:
    """Beyond reasonable doubt. In regression, a count of the rows may be the time."""
    if _has_id_name(column):
        return _is_whole(column) and _is_distinct(column)
    is_long = len(column.lines) >= SURE_COUNT
    return not regression and is_long and _counts_rows(column)


def may_identify_rows(column: Column, is_first: bool) -> bool:
    if _has_id_name(column):
        return _is_whole(column)
    if not is_first or len(column.lines) < DOUBTFUL_COUNT or not _is_whole(column):
        return False
    is_serial = _is_distinct(column) and np.nanmedian(column.rough_values) >= 100_000
    return bool(is_serial) or _counts_rows(column)


def looks_like_classes(column: Column, most: int = MAX_CLASSES) -> bool:
    if column.is_numeric and not column.is_whole:
        return False
    count = len(column.classes[0])
    repeats = count <= max(2, len(column.lines) / 2)
    return repeats and count <= most if column.is_numeric else repeats or count <= MAX_CLASSES


def likelier_classes(columns: Sequence[Column]) -> Column | None:
    """The column that holds the classes, if the last one plainly does not."""
    *others, last = columns
    count = len(last.classes[0])
    is_few = 1 < count <= min(MAX_CLASSES, len(last.lines) / 2)  # such as 0.5 and 1.5
    is_named = folded(last.input_name) in _TARGET_NAMES
    most = MOST_CODED_CLASSES if is_named else MAX_CLASSES
    if (is_few or _may_be_classes(last, most) or _is_like_digits(last)) and not _is_year(last):
        return None
    first = next((c for c in others if not may_identify_rows(c, c is others[0])), None)
    if (named := named_target(columns)) and _may_be_classes(named, MOST_CODED_CLASSES):
        return named
    if first and not is_named and not _is_year(first):
        repeats = len(first.classes[0]) <= len(first.lines) / 2
        if repeats and (_may_be_classes(first) or _is_like_digits(first)):
            return first
    return next((c for c in others if c.is_words and _may_be_classes(c)), None)


def named_target(columns: Sequence[Column]) -> Column | None:
    """An earlier column that is named like a target, when the last one is not."""
    names = [folded(column.input_name) for column in columns]
    if names[-1] in _TARGET_NAMES:
        return None
    for k, name in enumerate(names):
        is_coordinate = name == "t" or (name == "y" and "x" in names[:k])
        if name in _TARGET_NAMES and not is_coordinate:
            return columns[k]
    return None


def is_odd_target(column: Column) -> bool:
    """Whether it is a year or an id, which nobody sets out to predict."""
    return folded(column.name) in _YEAR_NAMES or identifies_rows(column, regression=True)


def _may_be_classes(column: Column, most: int = MAX_CLASSES) -> bool:
    rows = max(len(column.lines), 3)
    return looks_like_classes(column, most) and 1 < len(column.classes[0]) < rows


def _is_like_digits(column: Column) -> bool:
    """Many classes: whole numbers with no gap, in groups of like size."""
    if not column.is_numeric or not _may_be_classes(column, MOST_CODED_CLASSES):
        return False
    sizes = np.bincount(column.classes[1][~column.missing])
    span = float(np.nanmax(column.rough_values)) - float(np.nanmin(column.rough_values))
    return bool(span < max(len(sizes), 3) and sizes.max() <= 3 * sizes.min())


def _has_id_name(column: Column) -> bool:
    return bool(_ID_NAME.fullmatch(folded(column.name)) or _CAMEL_ID.fullmatch(column.name))


def _is_whole(column: Column) -> bool:
    return column.is_numeric and column.is_whole


def _is_distinct(column: Column) -> bool:
    """Nearly: real tables have a few rows twice."""
    return len(column.classes[0]) >= 0.9 * int((~column.missing).sum())


def _counts_rows(column: Column) -> bool:
    values = column.rough_values
    is_stepping = np.array_equal(values, values[0] + np.arange(len(values)))
    return is_stepping and float(values[0]) in (0, 1)


def _is_year(column: Column) -> bool:
    if not _is_whole(column):
        return False
    values = column.rough_values[~column.missing]
    return folded(column.name) in _YEAR_NAMES or bool(((values >= 1900) & (values <= 2100)).all())
