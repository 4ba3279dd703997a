"""What each column is for: the target, a feature, the weights, the rows' names, or nothing."""

import re
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from dtviz.tables.counts import class_columns
from dtviz.tables.kinds import counts_rows
from dtviz.tables.table import USABLE, Column, Reading
from dtviz.tables.targets import is_outcome_name, likely_targets
from dtviz.tables.weights import count_column
from dtviz.text import Message, shorten

MIN_NAMED_ROWS, SHORT_NAME = 3, re.compile(r"[^\W\d_]{1,2}_?\d+|[^\W\d_]")
MAX_CODES = 5


@dataclass
class Roles:
    """The fields are those of `Table`. `settle` works out the ones that were not given."""

    frame: pd.DataFrame
    columns: list[Column]
    left_out: dict[str, Message]
    reading: Reading
    target: str | None
    weights: str | None
    usable: list[str] = field(default_factory=list)
    likely_targets: Sequence[str] = ()
    likely_counts: tuple[str, ...] = ()
    counter: str | None = None

    def settle(self, features: Collection[str] | None, typed: Collection[str]) -> None:
        """`features` were asked for, and the columns in `typed` were given their kinds."""
        reading, declared = self.reading, self.reading.declared
        self.usable = [column.name for column in self.columns if column.kind in USABLE]
        for name in [name for name in self.usable if declared and name in declared.aside]:
            self._leave_out(name, "left_out.aside")
        if self.target is None and declared and declared.target in self.usable:
            self.target = declared.target
        if (
            declared
            and declared.weights
            and self.weights is None
            and declared.weights not in (features or ())
        ):
            self.weights = declared.weights
            self._leave_out(self.weights, "row_weights")
        if self.target is None and self.weights is None and not features:
            self.likely_counts, named = class_columns(self.frame, self.usable)
            if named and reading.revises():
                reading.warn("class_counts", names=[*map(shorten, self.likely_counts)])
                self.target, self.likely_targets = self.likely_counts[-1], self.likely_counts[::-1]
        if not features:
            self._set_names_aside((self.target, self.weights, *typed))
            if self.weights is None and (
                counted := count_column(self.frame, self.usable, (self.target, *typed))
            ):
                self.weights = counted
                self._leave_out(counted, "counts", count=int(self.frame[counted].sum()))
        self.usable = [name for name in self.usable if name != self.weights]
        if self.target is None:
            self._guess_target([name for name in self.usable if name not in (features or ())])
        dates = [
            column.name for column in self.columns if column.kind == "date" and column.name != self.target
        ]
        if (
            not features
            and self.target
            and not {*self.usable} - {self.target}
            and dates
            and reading.revises()
        ):
            for name in dates:
                reading.notes.remove(self.left_out.pop(name))
            self.usable = [name for name in self.frame.columns if name in (*self.usable, *dates)]
        if features is not None:
            self.usable = [name for name in self.frame.columns if name in features]

    def _leave_out(self, name: str, why: str, **values: object) -> None:
        self.usable = [other for other in self.usable if other != name]
        self.left_out[name] = self.reading.note(why, name=shorten(name), **values)

    def _set_names_aside(self, wanted: Container[str | None]) -> None:
        """Leave out a column that only counts or names the rows, if a target and a feature remain."""
        for at, column in enumerate(self.columns if len(self.usable) > 2 and not self.likely_counts else ()):
            name = column.name
            if name not in self.usable or name in wanted or (at and column.kind != "category"):
                continue
            cells = self.frame[name]
            if not at and cells.dtype.kind == "i" and counts_rows(name, cells.to_numpy(dtype=float)):
                self._leave_out(name, "left_out.counter")
            elif (
                column.kind == "category"
                and self._names_rows(name, cells, first=not at)
                and self.reading.revises()
            ):
                self._leave_out(name, "left_out.names")
            else:
                continue
            self.counter, self.columns[at] = name, replace(column, kind="id")
            return

    def _names_rows(self, name: str, cells: "pd.Series[Any]", *, first: bool) -> bool:
        """Few rows have all-different categories by chance, so their labels must look like names or come first."""
        if (self.reading.declared and name in self.reading.declared.kinds) or is_outcome_name(name):
            return False
        if (
            len(cells) < MIN_NAMED_ROWS
            or not cells.head(100).is_unique
            or cells.hasnans
            or not cells.is_unique
        ):
            return False
        short = all(SHORT_NAME.fullmatch(str(cell)) for cell in cells.head(100))
        return (short or len(cells) > MIN_NAMED_ROWS) if first else short and len(cells) > MIN_NAMED_ROWS + 1

    def _guess_target(self, free: list[str]) -> None:
        reading, counted = self.reading, self.weights is not None
        first, likely = (
            likely_targets(self.frame, free, named=reading.header > 0, counted=counted, revised=revised)
            for revised in (False, True)
        )
        likely = likely if likely != first and reading.revises() else first
        # A stray word has put the last column aside, though it may be the one to predict.
        if likely and (last := self.columns[-1]).strays and last.name not in free:
            with_it = likely_targets(
                self.frame, [*free, last.name], named=reading.header > 0, counted=counted
            )
            likely = [likely[0], last.name, *likely[1:]] if with_it[0] == last.name else likely
        self.target, self.likely_targets = next(iter(likely), None), likely if likely[1:] else ()
        if self.target:
            record, key = (reading.warn, "target_unsure") if likely[1:] else (reading.note, "target")
            record(key, name=shorten(self.target), others=[*map(shorten, likely[1:])])


def may_be_codes(cells: "pd.Series[Any]") -> bool:
    """Whether a column of numbers has two to five whole ones, and some come more than once."""
    if cells.dtype.kind not in "iuf":
        return False
    # The first cells rule most columns out.
    for some in (cells.array[:100], cells.array):
        values = some.to_numpy(dtype=float, na_value=np.nan)
        if len(found := np.unique(values := values[~np.isnan(values)])) > MAX_CODES:
            return False
    whole = (abs(found) < 2**53).all() and not (found % 1).any()
    return bool(whole and 1 < len(found) < len(values))


def row_names(frame: pd.DataFrame, first: Column) -> "pd.Series[Any] | None":
    """The first column, if it is left out and has a different name for most rows. The others get their numbers."""
    cells = frame.iloc[:, 0]
    if first.kind != "id" or cells.dtype.kind in "iuf" or 2 * first.missing >= len(cells):
        return None
    if first.missing:
        cells = cells.astype(object).where(cells.notna(), [str(at) for at in range(1, len(cells) + 1)])
    return cells if cells.is_unique else None
