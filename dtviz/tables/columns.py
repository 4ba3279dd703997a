"""From a grid of text to typed columns, with a note for each decision."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from dtviz.engine.data import Floats
from dtviz.tables.cells import Texts, spellings, tidied
from dtviz.tables.conventions import Conventions, Notation
from dtviz.tables.grid import Grid
from dtviz.tables.kinds import number_kind, text_kind
from dtviz.tables.numbers import OTHER_MARK, Numerals, may_hold_numbers, whole_if_possible
from dtviz.tables.table import USABLE, Column, Reading
from dtviz.text import Message, shorten

# A column of numbers has "a few" stray words while they are at most this share of its cells,
STRAY_SHARE = 0.1
# or are this few different words among many different numbers.
FEW_WORDS, MANY_NUMBERS = 3, 10


@dataclass(frozen=True)
class Wishes:
    """The user's say on how cells are read: arguments of `read_table`."""

    decimal: str | None
    missing: set[str]
    kinds: Mapping[str, str]
    merge_case: bool
    strays_as_missing: Collection[str]


class ColumnReader:
    """Reads all of a grid's columns, since one column can show which decimal mark another uses."""

    def __init__(self, grid: Grid, wishes: Wishes, reading: Reading) -> None:
        self.grid, self.wishes, self.reading = grid, wishes, reading
        self.left_out: dict[str, Message] = {}
        self.notations: dict[str, Notation] = {}
        # The columns of whole numbers, which show no decimal mark of their own.
        self.unmarked: set[str] = set()
        self.cells: dict[str, Texts] = {}
        markers: set[str] = set()
        for name in grid.names:
            column = tidied(grid.columns.pop(0))
            blank = column.isin(wishes.missing)
            markers.update(column[blank].unique())
            self.cells[name] = column[~blank]
        if markers - {""}:
            reading.note("markers", markers=[_quoted(marker) for marker in sorted(markers - {""})])
        self.numerals = {
            name: Numerals.of(cells) for name, cells in self.cells.items() if may_hold_numbers(cells)
        }
        mostly = [n for n in self.numerals.values() if (n.fits["."] | n.fits[","]).mean() >= 1 - STRAY_SHARE]
        self.votes = {mark: sum(numerals.votes(mark) for numerals in mostly) for mark in OTHER_MARK}
        reading.decimal = wishes.decimal or max(self.votes, key=self.votes.__getitem__)
        if reading.decimal == ",":
            reading.note("decimal_comma")

    def read(self, position: int) -> tuple[Column, "pd.Series[Any]"]:
        name, typed = self.grid.names[position], self.grid.typed[position]
        cells, numerals, wanted = (
            self.cells.pop(name),
            self.numerals.pop(name, None),
            self.wishes.kinds.get(name),
        )
        if cells.empty:
            return self._finish(name, "empty", cells)
        forced = wanted == "number" or name in self.wishes.strays_as_missing
        # Ids and dates may be numbers too.
        if wanted is not None and not (forced and wanted in ("number", "id", "date")):
            return self._finish(name, wanted, cells)
        if numerals is None and not forced:
            return self._finish(name, text_kind(typed, cells), cells)
        numerals = numerals or Numerals.of(cells)
        mark, doubtful = self._decimal_mark(numerals)
        values = numerals.values(mark, strict=self.wishes.decimal is not None)
        words = cells[np.isnan(values)]
        if len(words) and not forced:
            return self._with_words(name, typed, cells, words, values)
        if len(words):
            self.reading.note("strays_missing", **self._first(name, words))
        if np.isinf(values).any():
            self.reading.warn("infinite", **self._first(name, cells[np.isinf(values)]))
        numbers = pd.Series(values, cells.index)[np.isfinite(values)]
        if numbers.empty:
            return self._finish(name, "empty", cells.iloc[:0])
        kind = wanted or number_kind(
            typed, np.asarray(numbers, dtype=np.float64), leads=position == 0 and len(self.grid.names) > 2
        )
        if kind == "number":
            self._explain(name, cells, numerals, values, doubtful)
        self._keep_notation(
            name, numerals, mark, strays=len(words) > 0 or name in self.wishes.strays_as_missing
        )
        return self._finish(name, kind, numbers)

    def conventions(self) -> Conventions:
        """Once every column has been read."""
        marks = [one.decimal for name, one in self.notations.items() if name not in self.unmarked]
        plain = self.wishes.decimal or any(self.votes.values())
        decimal = str(self.reading.decimal) if plain or not marks else marks[0]
        return Conventions(
            decimal,
            frozenset(self.wishes.missing),
            self.wishes.merge_case,
            self.notations | {name: replace(self.notations[name], decimal=decimal) for name in self.unmarked},
            tuple(self.grid.names),
            self.reading.separator,
            units=any(note.key == "read.units" for note in self.reading.notes),
        )

    def _keep_notation(self, name: str, numerals: Numerals, mark: str, *, strays: bool) -> None:
        other = OTHER_MARK[mark]
        if not (numerals.votes(mark) or numerals.votes(other) or numerals.ambiguous.any()):
            self.unmarked.add(name)
        self.notations[name] = Notation(
            mark,
            settled=bool(
                self.wishes.decimal or self.reading.sheet or numerals.votes(mark) or self.votes[mark]
            ),
            grouped=bool(numerals.bare[numerals.fits[mark]].str.contains(other, regex=False).any()),
            mixed=numerals.votes(other) > 0,
            signs=tuple(numerals.signs),
            strays=strays,
        )

    def _decimal_mark(self, numerals: Numerals) -> tuple[str, bool]:
        """The mark for one column, and whether it is a guess that changes the column's values."""
        own = {mark: numerals.votes(mark) for mark in OTHER_MARK}
        if self.wishes.decimal or any(own.values()) or not numerals.ambiguous.any():
            return self.wishes.decimal or max(own, key=own.__getitem__), False
        written = "," if "," in numerals.bare[numerals.ambiguous].iloc[0] else "."
        if self.reading.sheet is not None and written == ".":
            return ".", False
        semicolons = self.reading.separator == ";"
        mark = str(self.reading.decimal) if any(self.votes.values()) else written if semicolons else "."
        return mark, mark != written or (not self.votes[mark] and semicolons)

    def _with_words(
        self, name: str, typed: str | None, cells: Texts, words: Texts, values: Floats
    ) -> tuple[Column, "pd.Series[Any]"]:
        """A column that has both numbers and words stays text until the user says what the words mean."""
        numbers = len(np.unique(values[~np.isnan(values)]))
        few = len(words) <= max(1, STRAY_SHARE * len(cells)) < len(cells) - len(words)
        if not few and not (words.nunique() <= FEW_WORDS and numbers > MANY_NUMBERS):
            return self._finish(name, text_kind(typed, cells), cells)
        codes = numbers <= MANY_NUMBERS and len(cells) >= 3 * numbers and words.nunique() < len(words)
        why = self.reading.warn("strays_category" if codes else "strays", **self._first(name, words))
        return self._finish(name, "category" if codes else "text", cells, len(words), why)

    def _explain(self, name: str, cells: Texts, numerals: Numerals, values: Floats, doubtful: bool) -> None:
        if doubtful:
            at = int(numerals.ambiguous.argmax())
            key = "ambiguous_thousands" if abs(values[at]) >= 1000 else "ambiguous_decimal"
            self.reading.warn(key, name=shorten(name), cell=cells.iloc[at], value=float(values[at]))
        elif numerals.votes(".") and numerals.votes(",") and not self.wishes.decimal:
            self.reading.warn("both_marks", name=shorten(name))
        if numerals.signs:
            tell = self.reading.warn if len(numerals.signs) > 1 else self.reading.note
            tell("signs_dropped", name=shorten(name), signs=numerals.signs)

    def _finish(
        self, name: str, kind: str, filled: "pd.Series[Any]", strays: int = 0, why: Message | None = None
    ) -> tuple[Column, "pd.Series[Any]"]:
        rows = len(self.grid.lines)
        if kind == "category" and (groups := spellings(filled)):
            facts = {"name": shorten(name), "spellings": [*map(_quoted, groups[0][:4])], "count": len(groups)}
            self.reading.note("merged" if self.wishes.merge_case else "not_merged", **facts)
            if self.wishes.merge_case:
                usual = {other: group[0] for group in groups for other in group[1:]}
                filled = filled.map(usual).fillna(filled).astype(filled.dtype)
        if kind not in USABLE:
            self.left_out[name] = why or self.reading.note(f"left_out.{kind}", name=shorten(name))
        elif rows > 1 and len(filled) == rows and (filled == filled.iloc[0]).all():
            self.reading.note("constant", name=shorten(name))
        column = filled.reindex(pd.RangeIndex(rows))
        typed = whole_if_possible(column) if column.dtype.kind == "f" else column
        return Column(name, kind, rows - len(filled), strays), typed

    def _first(self, name: str, cells: Texts) -> dict[str, object]:
        row = int(cells.index[0])
        place = {"row": row + 1, "line": int(self.grid.lines[row])}
        return {"name": shorten(name), "count": len(cells), "cell": shorten(cells.iloc[0]), **place}


def _quoted(text: str) -> Message:
    return Message("read.quoted", text=shorten(text))
