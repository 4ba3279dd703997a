"""Where a table starts: past any title, at its column names if it has them."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from dtviz.tables.cells import tidy
from dtviz.tables.kinds import looks_like_date
from dtviz.tables.numbers import looks_like_number
from dtviz.tables.table import Reading, Record
from dtviz.tables.units import KNOWN, parted
from dtviz.text import DtvizError, shorten

MAX_TITLE_LINES = 30
UNIT = re.compile(
    r"[(\[].+[)\]]|[%$€£]|°\s?[CF]?|([kcmµdh]?[mglsLWVA]|k?Pa|k?Hz|kcal|kWh|mmHg|mmol|ppm|bpm|mph|ft|in|lbs?|h|min)[²³23]?"
    r"(/\w+)?|(?i:years?|yrs?|months?|days?|hours?|minutes?|seconds?|points?|ani|luni|zile|ore|lei|ron|eur|usd)"
)
NO_UNIT = re.compile(r"[(\[]?[-–—/]*[)\]]?")


@dataclass(frozen=True)
class Start:
    """The column names (None if there are none), the cells in a row, and the first records of the body."""

    names: list[str] | None
    width: int
    body: list[Record]
    # The row of units under the names, if there is one.
    units: list[str] | None = None


def find_start(head: list[Record], header: int | None, missing: set[str], reading: Reading) -> Start:
    """Where the table starts in `head`, its first filled records. `header` is the line that the user named, or 0."""
    rows = [[tidy(cell) for cell in cells] for _, cells in head]
    lengths = Counter(map(len, rows[1:] or rows))
    width = max(lengths, key=lambda length: (lengths[length], length == len(rows[0]), length))
    if header:
        lines = [line for line, _ in head]
        if header not in lines:
            raise DtvizError("read_error.no_header_line", line=header)
        first, named, units = lines.index(header), True, 0
    else:
        first, named, units = _Head(rows, width, missing, reading).guess()
        named, units = (named, units) if header is None else (False, 0)
    if first:
        reading.warn("title", count=first, line=head[first][0])
    if units:
        reading.warn("units", line=head[first + 1][0])
    if not named:
        if header is None:
            reading.warn("no_header")
        return Start(None, width, head[first:])
    reading.header, names, body = head[first][0], rows[first], head[first + 1 + units :]
    if len(names) == width - 1 and _has_row_names(rows[first + 1 :], width):
        if reading.separator == "," and (cell := _cut_at_a_comma(rows[first + 1 :])):
            reading.warn("row_names_or_commas", cell=shorten(cell), line=head[first + 1][0])
        else:
            reading.note("row_names")
        names = ["", *names]
    return Start(names, len(names), body, rows[first + 1] if units else None)


def _has_row_names(rows: list[list[str]], width: int) -> bool:
    """Whether the first column holds row names, over which R writes no header cell at all."""
    whole = all(len(row) == width for row in rows) and any(row[-1] for row in rows)
    return whole and len(rows) > 1 and len({row[0] for row in rows}) == len(rows)


def _cut_at_a_comma(rows: list[list[str]]) -> str | None:
    """The first row's `4,3`, if two columns side by side could be the halves of a number with a decimal comma."""
    for place in range(len(rows[0]) - 1):
        joined = [",".join(row[place : place + 2]) for row in rows]
        if all(re.fullmatch(r"-?\d+,\d+", cell) for cell in joined):
            return joined[0]
    return None


class _Head:
    def __init__(self, rows: list[list[str]], width: int, missing: set[str], reading: Reading) -> None:
        self.rows, self.width, self.missing, self.reading = rows, width, missing, reading
        lower = rows[len(rows) // 2 :]
        self.used = len({place for row in lower for place, cell in enumerate(row[:width]) if cell})
        self.numeric = [place for place in range(width) if self._mostly_values(lower, place)]

    def guess(self) -> tuple[int, bool, int]:
        """The table's first row, whether it holds names, and whether a row of units follows."""
        rows = self.rows
        last = min(len(rows) - 1, MAX_TITLE_LINES)
        first = next((at for at in range(last + 1) if not self._is_title(at)), 0)
        if not self._is_names(first):
            # A thin row just above the data is a header with blank names, or data with blank cells.
            while first and len(rows[first - 1]) == self.width and self._count(rows[first - 1])[1]:
                first -= 1
            if first and len(rows[first - 1]) == self.width and not self._lone_title(rows[first - 1]):
                return first - 1, True, 0
            return first, False, 0
        return first, True, int(first + 2 < len(rows) and self._is_units(rows[first + 1], rows[first + 2 :]))

    def _is_units(self, row: list[str], below: list[list[str]]) -> bool:
        """Whether a row has words such as `kg` where the numbers belong, or a dash under every other name."""
        words, values = self._count(row)
        cells = [row[place] for place in self.numeric if place < len(row)]
        if values or not words:
            return False
        if words >= 2 or any(map(UNIT.fullmatch, cells)):
            return not (any(parted(cell)[0] != cell for cell in cells) and self.reading.revises())
        others = {place: cell for place, cell in enumerate(row) if place not in self.numeric}
        again = any(
            cell and other[place : place + 1] == [cell] for place, cell in others.items() for other in below
        )
        dashed = all(map(NO_UNIT.fullmatch, others.values())) and not again
        dashed &= any(others.values()) or all(map(NO_UNIT.fullmatch, cells))
        return (dashed or any(map(KNOWN.fullmatch, cells))) and self.reading.revises()

    def _is_title(self, at: int) -> bool:
        row, below = self.rows[at], self.rows[at + 1 : at + 2]
        filled = sum(map(bool, row))
        if 2 * filled <= self.used > 1:
            return True
        if not below or self._count(row)[1]:
            return row[0].startswith("#") and len(row) != self.width
        # A line such as "Source: our survey", over a fuller line of names.
        fuller = sum(map(bool, below[0])) > filled or len(row) != len(below[0]) == self.width
        marked = row[0].endswith(":") or (row[0].startswith("#") and len(row[0]) > 1)
        return fuller and (marked or (bool(self.numeric) and self._is_names(at + 1)))

    def _lone_title(self, row: list[str]) -> bool:
        return self.used > 2 and sum(map(bool, row)) == 1

    def _is_names(self, at: int) -> bool:
        row, below = self.rows[at], self.rows[at + 1 :]
        if len(row) == self.width - 1:
            row = row if below and not below[-1][-1] else ["", *row]
        words, values = self._count(row)
        if words or values:
            return words >= values or (self._counts_up(row) and not any(map(self._counts_up, below)))
        if any(map(_is_value, row)) and not below:
            return False
        measured = (at for at in range(len(row)) if all(_has_unit(one, at) for one in (row, *below[:20])))
        if below and next(measured, None) is not None and self.reading.revises():
            return False
        # All words: names do not come back further down their own columns, and categories do.
        again = sum(
            bool(cell)
            and (cell in self.missing or any(other[place : place + 1] == [cell] for other in below))
            for place, cell in enumerate(row)
        )
        return 2 * again <= self.used

    def _counts_up(self, row: list[str]) -> bool:
        """Whether a row counts up as column names do: 0, 1, 2 or 2019, 2020."""
        cells = [row[place] for place in self.numeric if place < len(row)]
        whole = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 5]
        years = len(whole) > 1 and 1900 <= whole[0] <= 2100
        positions = len(whole) == self.used > 2 and whole[0] == 0
        return (years or positions) and all(b == a + 1 for a, b in pairwise(whole))

    def _count(self, row: list[str]) -> tuple[int, int]:
        """How many words, and how many values, a row has in the columns of numbers and dates."""
        cells = [row[place] for place in self.numeric if place < len(row) and row[place] not in self.missing]
        values = sum(map(_is_value, cells))
        return len(cells) - values, values

    def _mostly_values(self, rows: list[list[str]], place: int) -> bool:
        cells = [row[place] for row in rows if place < len(row) and row[place] not in self.missing][:20]
        return 3 * sum(map(_is_value, cells)) > 2 * len(cells)


def _has_unit(row: list[str], place: int) -> bool:
    return place < len(row) and bool(parted(row[place])[1])


def _is_value(cell: str) -> bool:
    return looks_like_number(cell) or looks_like_date(cell)
