"""The rows of totals and averages that people keep under a spreadsheet's table."""

import re

import pandas as pd

from dtviz.tables.cells import Texts, tidy
from dtviz.tables.table import Reading
from dtviz.text.numbers import read_number

TOTAL = re.compile(r"(grand )?total(s|uri| general)?:?", re.IGNORECASE)
STATISTIC = re.compile(
    r"\b(total(s|uri)?|sum[aă]?|averages?|avg|mean|medi[aei]|median[aă]?|(min|max)(im[aă]?|imum)?|sd|std|deviation|abatere[a]?)\b",
    re.IGNORECASE,
)
MAX_ROWS_UNDER, MIN_ROWS = 6, 2
# A row with no label must hold nothing but sums or means, and this many.
MIN_UNNAMED = 3


def count_totals(columns: list[Texts], reading: Reading) -> int:
    """How many of the last rows sum up the others, or are notes among such rows.

    "Average" can be a category as well, so such a label counts only beside a column's real mean or sum. Above
    rows with other labels, such as SD, it takes two means.
    """
    size = top = len(columns[0])
    count = int(size > MIN_ROWS and bool(TOTAL.fullmatch(_label(columns, size - 1))))
    # Whether a row that may be one of the table's own lies under this one.
    doubt = False
    for row in range(size - 1, max(MIN_ROWS, size - MAX_ROWS_UNDER) - 1, -1):
        named, filled = _label(columns, row), [column for column in columns if column.iloc[row].strip()]
        summed_up = (_is_summed_up(column, row, sums=not doubt) for column in filled)
        if named:
            found = sum(summed_up) > doubt
        else:
            found = not doubt and MIN_UNNAMED <= len(filled) < len(columns) and all(summed_up)
        top = row if found else top
        doubt |= not (named or found) and 2 * len(filled) > len(columns)
    return size - top if size - top > count and reading.revises() else count


def _label(columns: list[Texts], row: int) -> str:
    """A row's first filled cell, if it names a statistic and no other row has it. Otherwise it is empty."""
    column = next((column for column in columns if column.iloc[row].strip()), columns[0])
    label = tidy(column.iloc[row])
    return label if STATISTIC.search(label[:80]) and (column == column.iloc[row]).sum() == 1 else ""


def _is_summed_up(column: Texts, row: int, *, sums: bool) -> bool:
    """Whether a cell is the mean of those above it, or with `sums` their sum. A whole number must be exact."""
    if (value := read_number(cell := column.iloc[row].strip())) is None:
        return False
    above = pd.to_numeric(column.iloc[:row].str.replace(",", "."), errors="coerce").dropna()
    places = len(cell.replace(",", ".").partition(".")[2])
    room = 1e-9 * abs(value) + (0.5 * 10**-places if places else 0)
    wanted = (above.mean(), above.sum()) if sums else (above.mean(),)
    return bool(above.min() < above.max() and any(abs(value - one) <= room for one in wanted))
