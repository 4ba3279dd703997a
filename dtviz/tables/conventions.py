"""How a table's cells were read. Its tree keeps this, so that new rows are read the same way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from dtviz.engine.data import Unit
from dtviz.tables.cells import ALWAYS_MISSING, DEFAULT_MISSING
from dtviz.tables.dates import DateOrder


@dataclass(frozen=True)
class Notation:
    """How one column writes its numbers."""

    decimal: str
    # Whether the decimal mark was given or plain to see, and not a guess.
    settled: bool = False
    # Whether the other mark separates thousands in some cell, and whether it is the decimal mark in some.
    grouped: bool = False
    mixed: bool = False
    signs: tuple[str, ...] = ()
    # Whether words count as missing, and whether some of those were numbers in another unit.
    strays: bool = False
    stray_units: bool = False
    # What follows the numbers, with any space before it.
    suffix: str = ""

    @property
    def unit(self) -> Unit:
        """With the column's sign for money or percent, if it has only one."""
        sign = self.signs[0] if len(self.signs) == 1 else ""
        # Where decimals have a comma, a currency follows its number.
        if sign.isalpha() or sign == "%" or (sign and self.decimal == ","):
            return Unit(after=self.suffix + (sign if sign == "%" else f" {sign}"))
        return Unit(sign, self.suffix)


@dataclass(frozen=True)
class Conventions:
    """The defaults are the usual reading, which a tree grown from a DataFrame takes."""

    decimal: str = "."
    missing: frozenset[str] = ALWAYS_MISSING.union(DEFAULT_MISSING)
    merge_case: bool = True
    notations: Mapping[str, Notation] = field(default_factory=dict)
    # The file's layout: its columns, the sign between them, and whether units stand under the names.
    names: tuple[str, ...] = ()
    separator: str | None = None
    units: bool = False
    encoding: str | None = field(default=None, compare=False)
    # The order of a column's categories, where it is not the alphabet's.
    categories: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The columns that the file declares to be numbers. As targets, they are never taken for classes.
    measured: frozenset[str] = frozenset()
    # The columns of dates or times, and the columns of numbers that may be codes for categories.
    dates: Mapping[str, DateOrder] = field(default_factory=dict)
    codes: frozenset[str] = frozenset()
    # The file's columns that each count one class's rows.
    counts: tuple[str, ...] = ()
    row_names: "pd.Series[Any] | None" = field(default=None, compare=False)
    # For rows that came from no file: what `Trace.notes` should say, and why columns were left out.
    notes: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()

    def notation(self, name: str) -> Notation:
        return self.notations.get(name) or Notation(self.decimal)


USUAL = Conventions()
