"""From a file, as people really save one, to a `Table`. docs/data-files.md has the rules."""

from dtviz.tables.cells import DEFAULT_MISSING
from dtviz.tables.decoding import ENCODINGS
from dtviz.tables.delimited import SEPARATORS
from dtviz.tables.limits import MAX_BYTES, SAMPLE_ROWS
from dtviz.tables.read import read_table
from dtviz.tables.table import KINDS, Column, Reading, Table, sample

__all__ = [
    "DEFAULT_MISSING",
    "ENCODINGS",
    "KINDS",
    "MAX_BYTES",
    "SAMPLE_ROWS",
    "SEPARATORS",
    "Column",
    "Reading",
    "Table",
    "read_table",
    "sample",
]
