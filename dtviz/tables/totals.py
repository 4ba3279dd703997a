"""The rows of totals and averages that people keep under a spreadsheet's table."""

import re

from dtviz.tables.cells import Texts, tidy
from dtviz.tables.table import Reading
from dtviz.text.numbers import read_number

TOTAL = re.compile(r"(grand )?total(s|uri| general)?:?", re.IGNORECASE)
STATISTIC = re.compile(
    r"(sum[aă]?|averages?|avg|mean|medi[aei]( generală| clasei)?|median[aă]?|(min|max)(im|imum)?)[.:]?",
    re.IGNORECASE,
)


def count_totals(columns: list[Texts], reading: Reading) -> int:
    """How many of the last rows sum up the others.

    "Average" can be a category as well, so such a label counts only beside a column's real mean or sum.
    """
    rows, labels = len(columns[0]), list[str]()
    while rows > 2 and (label := _label(columns, rows - 1)):
        rows, labels = rows - 1, [*labels, label]
    count = int(bool(labels and TOTAL.fullmatch(labels[0])))
    if len(labels) > count and any(_is_summed_up(column, rows) for column in columns) and reading.revises():
        return len(labels)
    return count


def _label(columns: list[Texts], row: int) -> str | None:
    """A row's first filled cell, if it names a statistic and no other row has it."""
    column = next((column for column in columns if column.iloc[row].strip()), columns[0])
    label = tidy(column.iloc[row])
    named = TOTAL.fullmatch(label) or STATISTIC.fullmatch(label)
    return label if named and (column == column.iloc[row]).sum() == 1 else None


def _is_summed_up(column: Texts, rows: int) -> bool:
    """Whether a cell under the first `rows` is their sum or mean. A whole number must be that with no rounding."""
    below = {cell: value for cell in column.iloc[rows:] if (value := read_number(cell.strip())) is not None}
    cells = map(str.strip, column.iloc[:rows] if below else ())
    above = [value for value in map(read_number, cells) if value is not None]
    if len({*above}) < 2:
        return False
    for cell, value in below.items():
        places = len(cell.strip().replace(",", ".").partition(".")[2])
        room = 1e-9 * abs(value) + (0.5 * 10**-places if places else 0)
        if any(abs(value - sum(above) / share) <= room for share in (1, len(above))):
            return True
    return False
