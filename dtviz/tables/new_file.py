"""A file of new rows as cells of text. The training table's column names show where its header is."""

from collections.abc import Collection, Sequence
from itertools import chain, islice

import pandas as pd

from dtviz.tables.cells import spelling
from dtviz.tables.conventions import Conventions
from dtviz.tables.delimited import Delimited
from dtviz.tables.grid import Grid, build_grid
from dtviz.tables.limits import SPARE_LINES
from dtviz.tables.read import records_of
from dtviz.tables.table import Reading, Record, Records, Table
from dtviz.text import ENGLISH, Message

# These say nothing about whether the rows were understood.
PLAIN_NOTES = {"read.separator", "read.utf16", "read.unnamed", "read.empty_columns"}
# The line of a header that we supply. No file has it.
SUPPLIED = -1


def file_cells(
    content: bytes, features: Collection[str], target: str, conventions: Conventions, sheet: str | None
) -> tuple[pd.DataFrame, Reading]:
    reading, expected = (
        Reading(encoding=conventions.encoding),
        {spelling(name) for name in (*features, target)},
    )
    records = records_of(content, reading, sheet, names=expected)
    head = list(islice(records, SPARE_LINES))
    header = _header_line(head, expected)
    if header is None and (names := _numbered(head, target, conventions)):
        header, head = SUPPLIED, [(SUPPLIED, names), *head]
    blank: list[Record] = []
    rows = _noting_blanks(chain(head, records), blank)
    if isinstance(records, Delimited):
        rows = Delimited(rows, records.text, records.separator, records.lines)
    grid = build_grid(rows, None if conventions.units else header, set(conventions.missing), reading)
    # These rows have no menu of encodings.
    reading.notes = [
        Message("new_rows.encoding", **note.values) if note.key == "read.encoding" else note
        for note in reading.notes
        if note.key not in PLAIN_NOTES
    ]
    # Empty lines at the end of a file are no rows.
    if skipped := [
        line for line, cells in blank if line > reading.header and (cells or line < grid.lines[-1])
    ]:
        reading.notes.append(Message("new_rows.skipped", count=len(skipped), line=skipped[0]))
    return _frame(grid), reading


def table_cells(table: Table) -> pd.DataFrame:
    """A table's cells as its file has them, before it guessed what they mean."""
    was, reading = table.reading, Reading(edition=table.reading.edition)
    records = records_of(table.content, reading, was.sheet, was.encoding, was.separator)
    header = None if table.conventions.units else was.header
    return _frame(build_grid(records, header, set(table.conventions.missing), reading)).loc[table.frame.index]


def _frame(grid: Grid) -> pd.DataFrame:
    return pd.DataFrame(dict(zip(grid.names, grid.columns, strict=True)), copy=False)


def _header_line(head: Sequence[Record], expected: set[str]) -> int | None:
    """The first of the lines that hold the most known names."""
    counts = {line: len(expected.intersection(map(spelling, cells))) for line, cells in head}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def _numbered(head: Sequence[Record], target: str, conventions: Conventions) -> list[str]:
    """Names for new rows if the training file had no header: its columns in order, with or without the target."""
    names = [ENGLISH("read.column", number=at + 1) for at in range(len(conventions.names))]
    if tuple(names) != conventions.names:
        return []
    width = max((len(cells) for _, cells in head), default=0)
    return names if width >= len(names) else [name for name in names if name != target]


def _noting_blanks(records: Records, blank: list[Record]) -> Records:
    for record in records:
        if not "".join(record[1]).strip():
            blank.append(record)
        yield record
