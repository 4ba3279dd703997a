"""From a grid of text to typed columns, with a note for each decision."""

import re
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dtviz import progress
from dtviz.engine.data import Floats
from dtviz.tables.cells import Texts, arrow, flags, folded, spelling, spellings, tidied, unaccented, varies
from dtviz.tables.conventions import Conventions, Notation
from dtviz.tables.dates import DateOrder
from dtviz.tables.grid import Grid
from dtviz.tables.kinds import is_measure, number_kind, numbers_examples, text_kind
from dtviz.tables.numbers import (
    OTHER_MARK,
    Numerals,
    are_codes,
    are_thousands,
    looks_like_number,
    mark_votes,
    may_hold_numbers,
    percent_among_shares,
    whole_if_possible,
    with_zeros,
)
from dtviz.tables.table import USABLE, Column, Reading
from dtviz.tables.units import THOUSANDS, WORD, Quantities, quantities_in, times, with_units, written_in_full
from dtviz.text import Message, shorten

# A column of numbers has "a few" stray words while they are at most this share of its cells,
STRAY_SHARE = 0.1
# or are this few different words among many different numbers.
FEW_WORDS, MANY_NUMBERS = 3, 10
MANY_ROWS, THREADS = 20_000, 4


@dataclass(frozen=True)
class ReadOptions:
    """The arguments of `read_table` that say how cells are read."""

    decimal: str | None
    missing: set[str]
    kinds: Mapping[str, str]
    merge_case: bool
    strays_as_missing: Collection[str]
    categories: Mapping[str, Sequence[str]] = field(default_factory=dict)
    date_order: str | None = None


class ColumnReader:
    """Reads all of a grid's columns, since one column can show which decimal mark another uses."""

    def __init__(self, grid: Grid, options: ReadOptions, reading: Reading) -> None:
        self.grid, self.options, self.reading = grid, options, reading
        self.declared = reading.declared.kinds if reading.declared else {}
        self.left_out: dict[str, Message] = {}
        self.notations: dict[str, Notation] = {}
        # The columns of whole numbers, which show no decimal mark of their own.
        self.unmarked: set[str] = set()
        self._has_number_marker = bool(grid.names) and any(map(looks_like_number, options.missing))
        self.cells: dict[str, Texts] = {}
        self.numerals: dict[str, Numerals] = {}
        self.quantities: dict[str, Quantities] = {}
        self.dates: dict[str, DateOrder] = {}
        markers: set[str] = set()
        # pyarrow lets go of Python's lock, so a large table's columns are worked on side by side.
        with ThreadPoolExecutor(THREADS) as pool:
            each = pool.map if len(grid.lines) > MANY_ROWS else map
            columns = (grid.columns.pop(0) for _ in grid.names)
            for name, (cells, numerals, found) in zip(grid.names, each(self._filled, columns), strict=True):
                self.cells[name] = cells
                if not (numerals and numerals.plain) and (parted := self._quantities(name, cells)):
                    self.quantities[name], numerals = parted, Numerals.of(parted.numbers)
                self.numerals |= {name: numerals} if numerals else {}
                markers |= found
                progress.report(len(self.cells) / len(grid.names))
        if markers - {""}:
            reading.note("markers", markers=[_quoted(marker) for marker in sorted(markers - {""})])
        mostly = [numerals for numerals in self.numerals.values() if numerals.share >= 1 - STRAY_SHARE]
        self.votes = mark_votes(mostly)
        reading.decimal = options.decimal or max(self.votes, key=self.votes.__getitem__)
        if reading.decimal == ",":
            reading.note("decimal_comma")

    def _filled(self, column: Texts) -> tuple[Texts, Numerals | None, set[str]]:
        """The cells that are not missing, those as numbers if they may be, and the markers among the others."""
        missing = self.options.missing
        if not self._has_number_marker and (numerals := Numerals.cast(column)):
            return column, numerals, set()
        column = tidied(column)
        blank = flags(pc.is_in(arrow(column), pa.array(list(missing), pa.large_string())))
        cells = column[~blank] if blank.any() else column
        markers = set(column[blank].unique())
        if not may_hold_numbers(cells):
            return cells, None, markers
        if (zeroed := with_zeros(cells)) is not cells and self.reading.revises():
            cells = zeroed
        return cells, Numerals.of(cells), markers

    def _quantities(self, name: str, cells: Texts) -> Quantities | None:
        wanted = self.options.kinds.get(name) or self.declared.get(name)
        found = (
            quantities_in(cells, forced=wanted == "number")
            if wanted in (None, "number") and len(cells)
            else None
        )
        return found if found and self.reading.revises() else None

    def read(self, position: int) -> tuple[Column, "pd.Series[Any]"]:
        name, typed = self.grid.names[position], self.grid.typed[position]
        cells, numerals = self.cells.pop(name), self.numerals.pop(name, None)
        wanted = self.options.kinds.get(name) or self.declared.get(name)
        if cells.empty:
            return self._finish(name, "empty", cells)
        forced = wanted == "number" or name in self.options.strays_as_missing
        # Ids and dates may be numbers too.
        if wanted is not None and not (forced and wanted in ("number", "id", "date")):
            return self._finish(name, wanted, cells)
        parted = self.quantities.pop(name, None)
        if parted and len(units := parted.under(name)) > 1:
            if not forced:
                return self._with_mixed_units(name, typed, cells, units)
            parted = parted.fitting(units[0])
            numerals = Numerals.of(parted.numbers)
        if numerals is None and not forced:
            return self._finish(name, text_kind(typed, cells), cells)
        if not forced and are_codes(cells) and not is_measure(name):
            if (kind := text_kind(typed, cells)) == "category":
                self.reading.note("codes", **self._first(name, cells[cells.str.fullmatch("0.+")]))
            return self._finish(name, kind, cells)
        numerals = numerals or Numerals.of(cells)
        mark, doubtful = self._decimal_mark(numerals)
        values = numerals.values(mark, strict=self.options.decimal is not None)
        words = cells[np.isnan(values)] if np.isnan(values).any() else cells.iloc[:0]
        if len(words) and not forced:
            return self._with_words(name, typed, cells, words, values)
        suffix = self._suffix(name, parted)
        if parted:
            values = self._in_one_unit(name, cells, parted, values, suffix)
        if (percent := percent_among_shares(cells, numerals, values)).any() and self.reading.revises():
            values, numerals = times(values, np.where(percent, 0.01, 1)), replace(numerals, signs=[])
            self.reading.note(
                "as_share", **self._first(name, cells[percent]), value=float(values[percent][0])
            )
        if len(words):
            self.reading.note("strays_missing", **self._first(name, words))
        if np.isinf(values).any():
            self.reading.warn("infinite", **self._first(name, cells[np.isinf(values)]))
        numbers, finite = pd.Series(values, cells.index, copy=False), np.isfinite(values)
        numbers = numbers if finite.all() else numbers[finite]
        if numbers.empty:
            return self._finish(name, "empty", cells.iloc[:0])
        leads = position == 0 and len(self.grid.names) > 2
        # A file declares its ids as numbers too.
        kind = self.options.kinds.get(name) or (
            "number"
            if parted and suffix
            else number_kind(typed, np.asarray(numbers, np.float64), leads=leads)
        )
        guessed = kind == "number" and leads and not wanted
        if guessed and numbers_examples(typed, np.asarray(numbers, np.float64)) and self.reading.revises():
            kind = "id"
        if kind == "number":
            self._explain(name, cells, numerals, values, doubtful)
        self._keep_notation(name, numerals, mark, words, suffix)
        return self._finish(name, kind, numbers)

    def _suffix(self, name: str, parted: Quantities | None) -> str:
        """The unit in the column's cells, or else in the row of units."""
        under = (self.reading.units or {}).get(name, "").strip("()[] ")
        return next(
            iter(parted.different if parted else ()), f" {under}" if re.fullmatch(WORD, under) else ""
        )

    def _in_one_unit(self, name: str, cells: Texts, parted: Quantities, values: Floats, unit: str) -> Floats:
        values, bare = parted.scaled(values, unit), flags(parted.units == "")
        if len(noted := cells[(parted.numbers + parted.units != cells) & ~np.isnan(values)]):
            self.reading.note("footnotes", **self._first(name, noted))
        if not bare.all():
            self.reading.note("unit", name=shorten(name), unit=unit.strip())
        if (full := written_in_full(values, bare, values[~bare], unit)).any():
            values = times(values, np.where(full, 1 / THOUSANDS[unit.strip()], 1))
        if unit.strip() in ("k", "K", "M") and not bare.all() and (bare := bare & (np.abs(values) > 0)).any():
            facts = self._first(name, cells[bare])
            self.reading.warn("no_multiple", **facts, value=float(values[bare][0]), unit=unit)
        return values

    def _with_mixed_units(
        self, name: str, typed: str | None, cells: Texts, units: list[str]
    ) -> tuple[Column, "pd.Series[Any]"]:
        """A few labels that repeat, as `6 months` and `1 year` do, are categories. Other mixes are left out."""
        kind = (
            "category"
            if text_kind(typed, cells) == "category" and 2 * cells.nunique() <= len(cells)
            else "text"
        )
        why = self.reading.warn(
            f"mixed_units.{kind}", name=shorten(name), units=[u.strip() for u in units[:6]]
        )
        return self._finish(name, kind, cells, why=why)

    def conventions(self) -> Conventions:
        """How the cells were read. Call it once every column has been read."""
        marks = [one.decimal for name, one in self.notations.items() if name not in self.unmarked]
        plain = self.options.decimal or any(self.votes.values())
        decimal = str(self.reading.decimal) if plain or not marks else marks[0]
        return Conventions(
            decimal,
            frozenset(self.options.missing),
            self.options.merge_case,
            self.notations | {name: replace(self.notations[name], decimal=decimal) for name in self.unmarked},
            tuple(self.grid.names),
            self.reading.separator,
            units=self.reading.units is not None,
            encoding=self.reading.encoding,
            dates=self.dates,
            categories=self.options.categories,
            measured=frozenset(name for name, kind in self.declared.items() if kind == "number"),
        )

    def _keep_notation(self, name: str, numerals: Numerals, mark: str, words: Texts, suffix: str) -> None:
        other = OTHER_MARK[mark]
        if not (numerals.marks or numerals.ambiguous.any()):
            self.unmarked.add(name)
        self.notations[name] = Notation(
            mark,
            settled=bool(
                self.options.decimal or not self.reading.typed or mark in numerals.marks or self.votes[mark]
            ),
            grouped=numerals.grouped(mark),
            mixed=other in numerals.marks,
            signs=tuple(numerals.signs),
            strays=len(words) > 0 or name in self.options.strays_as_missing,
            stray_units=len(with_units(words)) > 0,
            suffix=suffix,
        )

    def _decimal_mark(self, numerals: Numerals) -> tuple[str, bool]:
        """The mark for one column, and whether it is a guess that changes the column's values."""
        own = mark_votes([numerals])
        if self.options.decimal or any(own.values()) or not numerals.ambiguous.any():
            return self.options.decimal or max(own, key=own.__getitem__), False
        written = "," if "," in numerals.bare[numerals.ambiguous].iloc[0] else "."
        if written == ".":
            # A workbook's number never ends its decimals with a 0, so such a cell was typed as text.
            as_text = (
                self.reading.sheet is not None and numerals.bare[numerals.ambiguous].str.endswith("0").any()
            )
            is_money, thousands = bool({*numerals.signs} - {"%"}), are_thousands(numerals)
            if thousands and (as_text or is_money) and self.reading.revises():
                return ",", True
            if as_text or (thousands and self.reading.separator == ","):
                return ".", True
            if not self.reading.typed:
                return ".", False
        semicolons = self.reading.separator == ";"
        mark = str(self.reading.decimal) if any(self.votes.values()) else written if semicolons else "."
        # Only between commas is a point sure to be a decimal mark.
        return mark, mark != written or (not self.votes[mark] and self.reading.separator not in (",", None))

    def _with_words(
        self, name: str, typed: str | None, cells: Texts, words: Texts, values: Floats
    ) -> tuple[Column, "pd.Series[Any]"]:
        """A column that has both numbers and words stays text until the user says what the words mean."""
        numbers = len(np.unique(values[~np.isnan(values)]))
        few = len(words) <= max(1, STRAY_SHARE * len(cells)) < len(cells) - len(words)
        if not few and not (words.nunique() <= FEW_WORDS and numbers > MANY_NUMBERS):
            kind, alone = text_kind(typed, cells), words.nunique() == 1 and 5 * len(words) <= len(cells)
            if not (kind == "category" and alone and 2 * numbers >= MANY_NUMBERS):
                return self._finish(name, kind, cells)
            # Whole marks with some absences.
            return self._finish(
                name,
                kind,
                cells,
                len(words),
                self.reading.warn("strays_category", **self._first(name, words)),
            )
        codes = numbers <= MANY_NUMBERS and len(cells) >= 3 * numbers and words.nunique() < len(words)
        why = self.reading.warn("strays_category" if codes else "strays", **self._first(name, words))
        return self._finish(name, "category" if codes else "text", cells, len(words), why)

    def _explain(self, name: str, cells: Texts, numerals: Numerals, values: Floats, doubtful: bool) -> None:
        if doubtful:
            at = int(numerals.ambiguous.argmax())
            key = "ambiguous_thousands" if abs(values[at]) >= 1000 else "ambiguous_decimal"
            self.reading.warn(key, name=shorten(name), cell=cells.iloc[at], value=float(values[at]))
        elif len(numerals.marks) > 1 and not self.options.decimal:
            self.reading.warn("both_marks", name=shorten(name))
        if len(numerals.signs) > 1:
            self.reading.warn("signs_dropped", name=shorten(name), signs=numerals.signs)
        elif numerals.signs:
            self.reading.note("unit", name=shorten(name), unit=numerals.signs[0])

    def _finish(
        self, name: str, kind: str, filled: "pd.Series[Any]", strays: int = 0, why: Message | None = None
    ) -> tuple[Column, "pd.Series[Any]"]:
        rows = len(self.grid.lines)
        groups = spellings(filled) if kind == "category" and name not in self.options.categories else []
        if groups and groups != (plainly := spellings(filled, folded)) and not self.reading.revises():
            groups = plainly
        if kind == "date" and self.reading.revises():
            self.dates[name] = DateOrder.of(filled, self.options.date_order)
        if groups:
            facts = {"name": shorten(name), "spellings": [*map(_quoted, groups[0][:4])], "count": len(groups)}
            self.reading.note("merged" if self.options.merge_case else "not_merged", **facts)
            if self.options.merge_case:
                usual = {other: group[0] for group in groups for other in group[1:]}
                filled = filled.map(usual).fillna(filled).astype(filled.dtype)
        # Accents can tell two words apart, so those spellings are not merged.
        accented = kind == "category" and not flags(pc.string_is_ascii(arrow(filled))).all()
        near = spellings(filled, lambda label: unaccented(spelling(label))) if accented else []
        for alike in [labels for labels in near if len({*map(spelling, labels)}) > 1][:1]:
            self.reading.warn("accents", name=shorten(name), spellings=[*map(_quoted, alike[:4])])
        if kind not in USABLE:
            aside = self.reading.declared and name in self.reading.declared.aside
            self.left_out[name] = why or self.reading.note(
                f"left_out.{'aside' if aside else kind}", name=shorten(name)
            )
        elif rows > 1 and len(filled) == rows and not varies(filled):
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
