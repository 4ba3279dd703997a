"""New cells of a number column. Each is read alone, in the notation that the training column had."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtviz.engine.data import Floats
from dtviz.tables.cells import Texts, flags, tidied
from dtviz.tables.conventions import Notation
from dtviz.tables.numbers import OTHER_MARK, Numerals, numbers_in, with_zeros
from dtviz.tables.units import THOUSANDS, Quantities, named_unit, parted, times, with_units, written_in_full
from dtviz.text import DtvizError, Message, shorten

THOUSAND = 1000


@dataclass(frozen=True)
class NewNumbers:
    """Each Series is indexed by row, from 0."""

    name: str
    notation: Notation
    # NaN for a missing cell, and for a word.
    values: Floats
    words: Texts
    infinite: Texts
    # The cells that are text, and which of them the other decimal mark would make another number.
    cells: Texts
    two_ways: NDArray[np.bool_]
    # For each decimal mark, the first cell that no other explains.
    showing: dict[str, Texts]
    signs: list[str]
    # The rows whose cell names no unit.
    bare: NDArray[np.bool_]

    @classmethod
    def of(
        cls, name: str, column: "pd.Series[Any]", notation: Notation, missing: Collection[str]
    ) -> "NewNumbers":
        values, cells = _numbers_and_text(column.reset_index(drop=True))
        if len(wrong := np.flatnonzero(np.isinf(values))):
            raise DtvizError("new_rows.infinite", name=shorten(name), row=int(wrong[0]) + 1)
        if (blank := cells.isin(missing)).any():
            cells = cells[~blank]
        bare, plain = np.ones(len(values), dtype=bool), Numerals.cast(cells)
        unit = notation.suffix or named_unit(name)
        found = None if plain else Quantities.of(cells).fitting(unit)
        numerals, mark = plain or Numerals.of(found.numbers if found else cells), notation.decimal
        read = numerals.values(mark, strict=False)
        if found:
            read, bare[cells.index] = found.scaled(read, unit), flags(found.units == "")
        values[cells.index] = np.where(np.isinf(read), np.nan, read)
        marked = flags(numerals.bare.str.contains("[.,]"))
        two_ways = numerals.fits["."] & numerals.fits[","] & marked & np.isfinite(read)
        showing = {
            one: cells.iloc[np.flatnonzero(numerals.fits[one] & ~numerals.fits[OTHER_MARK[one]])[:1]]
            for one in OTHER_MARK
        }
        words, infinite = cells[np.isnan(read)], cells[np.isinf(read)]
        signs = [sign for sign in numerals.signs if sign not in notation.signs]
        return cls(name, notation, values, words, infinite, cells, two_ways, showing, signs, bare)

    @property
    def ambiguous(self) -> Texts:
        return self.cells[self.two_ways]

    def without_markers(self, missing: Collection[str], trained: Floats) -> Floats:
        """The values, with NaN for a missing marker such as -999, even where it comes as a number or as -999.0."""
        markers = _marker_numbers(frozenset(missing), self.notation.decimal)
        return np.where(
            np.isin(self.values, markers[~np.isin(markers, trained)]), np.nan, self.scaled(trained)
        )

    def scaled(self, trained: Floats) -> Floats:
        """The values in the column's unit, where 85000 among 72K and 130K is 85K."""
        unit = self.notation.suffix
        full = written_in_full(self.values, self.bare, trained, unit)
        return times(self.values, np.where(full, 1 / THOUSANDS.get(unit.strip(), 1), 1))

    def refuse_words(self, section: str = "new_rows") -> None:
        """Where words count as missing, `50 mm` does so only if the table had such a cell too."""
        notation = self.notation
        words = with_units(self.words) if notation.strays else self.words
        if notation.stray_units or words.empty:
            return
        if notation.suffix and (unit := parted(words.iloc[0])[1]):
            units = {"unit": notation.suffix.strip(), "other": unit.strip()}
            raise DtvizError(f"{section}.other_unit", **self.first(words), **units)
        raise DtvizError(f"{section}.not_a_number", **self.first(words))

    def refuse_other_signs(self) -> None:
        """For cells that go into the table, where no note would tell that `250 €` among lei became 250 lei."""
        own = self.notation.unit.symbol
        if own and (sign := next((one for one in self.signs if one.lower() != own.lower()), "")):
            cells = self.cells[self.cells.str.contains(sign, regex=False)]
            raise DtvizError("new_rows.other_unit", **self.first(cells), unit=own, other=sign)

    def unlikely(self, trained: Floats) -> NDArray[np.bool_]:
        """The ambiguous cells whose other reading lies nearer in size to the training column's values."""
        present = np.abs(trained[~np.isnan(trained) & (trained != 0)])
        if not len(present):
            return np.zeros(len(self.ambiguous), dtype=bool)
        low, high, cells = present.min(), present.max(), self.ambiguous
        read, as_decimals = self.values[cells.index], cells.str.contains(self.notation.decimal, regex=False)
        otherwise = np.where(as_decimals, read * THOUSAND, read / THOUSAND)
        ours, others = (np.abs(np.log(v / v.clip(low, high))) for v in np.abs([read, otherwise]))
        return np.asarray(others < ours)

    def refuse_unlikely(self, trained: Floats) -> None:
        """For cells that go into the table, where no note would tell that `2.599` among prices became 2.6."""
        if len(cells := self.ambiguous[self.unlikely(trained)]):
            written = cells.iloc[0].strip()
            whole, small = re.sub("[.,]", "", written), re.sub(r"(?<=[.,]\d{3})", "0", written)
            raise DtvizError("new_rows.unlikely", **self.first(cells), whole=whole, small=small)

    def as_typed(self, trained: Floats, *, grouped: bool = False) -> "NewNumbers":
        """For cells from a keyboard, whose decimal mark need not be the file's: `8,125` among 5.5 to 9.6 is 8.125.

        The file's own mark gives way only before a last 0, which nobody types in a decimal: `150,000` among prices.
        It always does if the training column's thousands were `grouped` by it.
        """
        cells = self.ambiguous[self.unlikely(trained)]
        own = flags(cells.str.contains(self.notation.decimal, regex=False))
        taken = ~own | flags(cells.str.contains(r"0\D*$")) | grouped
        rows, values = cells.index[taken], self.values.copy()
        values[rows] = times(values[rows], np.where(own[taken], THOUSAND, 1 / THOUSAND))
        return replace(self, values=values, two_ways=self.two_ways & ~self.cells.index.isin(rows))

    def as_shares(self, trained: Floats) -> "NewNumbers":
        """A workbook stores 29% as 0.29. So where the training column runs from 0 to 1, that is what 29% means."""
        if "%" not in self.signs or (np.abs(trained) > 1).any():
            return self
        values = self.values.copy()
        rows = self.cells.index[self.cells.str.contains("%", regex=False)]
        values[rows] = times(values[rows], np.full(len(rows), 0.01))
        return replace(self, values=values, signs=[sign for sign in self.signs if sign != "%"])

    def maybe_percent(self, trained: Floats, section: str) -> Iterator[Message]:
        """A note if a cell is 85 where the training column has shares such as 0.85."""
        shares = not ((trained < 0) | (trained > 1)).any() and (np.nan_to_num(trained) % 1).any()
        if (
            shares
            and len(cells := self.cells[self.values[self.cells.index] >= 2])
            and "%" not in cells.iloc[0]
        ):
            yield Message(f"{section}.percent", **self.first(cells))

    def are_stored_shares(self, trained: Floats) -> bool:
        """For a workbook's column: whether its 0.608 is the 60.8% that a column in percent would have."""
        in_percent = "%" in self.notation.signs or "%" in self.name
        if not in_percent or self.cells.str.contains("%", regex=False).any():
            return False
        ours, theirs = (np.abs(one[np.nan_to_num(one) != 0]) for one in (self.values, trained))
        return bool(
            len(ours) and len(theirs) and np.median(ours) < min(np.median(theirs) / 10, theirs.max() / 50)
        )

    def notes(self, trained: Floats) -> Iterator[Message]:
        for cells in (self.words, self.infinite):
            if len(cells):
                yield Message("read.strays_missing", **self.first(cells))
        if len(rows := np.flatnonzero(np.abs((scaled := self.scaled(trained)) - self.values) > 0)):
            cells, value = (
                pd.Series([f"{self.values[row]:.15g}" for row in rows], rows),
                float(scaled[rows[0]]),
            )
            yield Message("read.no_multiple", **self.first(cells), value=value, unit=self.notation.suffix)
        if self.signs:
            yield Message("read.signs_dropped", name=shorten(self.name), signs=self.signs)
        if not self.two_ways.any():
            return
        thousands = np.abs(self.values[self.ambiguous.index]) >= THOUSAND
        whole = not (np.nan_to_num(trained) % 1).any()
        for key, unusual in (
            ("new_rows.thousands", thousands & (not self.notation.grouped)),
            ("new_rows.decimals", ~thousands & (whole | self.unlikely(trained))),
        ):
            if len(cells := self.ambiguous[unusual]):
                value = float(self.values[cells.index[0]])
                yield Message(key, **self.first(cells), value=value, mark=mark_name(self.notation.decimal))

    def first(self, cells: Texts) -> dict[str, object]:
        """The first of some cells, for a message."""
        place = {"name": shorten(self.name), "row": int(cells.index[0]) + 1}
        return {**place, "cell": shorten(cells.iloc[0]), "count": len(cells)}


def mark_name(mark: str) -> Message:
    return Message("new_rows.comma" if mark == "," else "new_rows.point")


def _numbers_and_text(column: "pd.Series[Any]") -> tuple[Floats, Texts]:
    """The cells that are numbers already (NaN elsewhere), and the cells that are text."""
    if column.dtype.kind in "iufb":
        return column.to_numpy(dtype=np.float64, na_value=np.nan, copy=True), pd.Series([], dtype=str)
    values, cells = np.full(len(column), np.nan), column.dropna() if column.hasnans else column
    if not isinstance(column.dtype, pd.StringDtype):
        cells = cells.astype(object)
        numeric = np.array([isinstance(cell, Real | Decimal | np.bool_) for cell in cells], dtype=bool)
        values[cells.index[numeric]] = cells[numeric].to_numpy(dtype=np.float64)
        cells = cells[~numeric].map(str)
    cells = cells.astype(str)
    return values, cells if Numerals.cast(cells) else with_zeros(tidied(cells))


@lru_cache(maxsize=64)
def _marker_numbers(missing: frozenset[str], decimal: str) -> Floats:
    return numbers_in(missing, decimal)
