"""Numbers as people write them: with either decimal mark, thousands separators, percent and currency signs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtviz.engine.data import Floats
from dtviz.tables.cells import Texts, tidied

SIGNS = ("%", "$", "€", "£", "¥", "₹", "lei", "Lei", "RON", "EUR", "USD", "GBP")
SIGN = f"(?:{'|'.join(map(re.escape, SIGNS))})"
PLAIN = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
INFINITE = r"[+-]?(?:[Ii]nf|INF|[Ii]nfinity|∞)"
# A thousand and a bit, or one and a bit.
AMBIGUOUS = r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}"
# What to take off or turn round, in this order, to leave digits and marks.
UNDRESS = (
    ("[−–]", "-"),
    (r"^\((.*)\)$", r"-\1"),
    (rf"^([+-]?) ?{SIGN} ?", r"\1"),
    (rf" ?{SIGN}$", ""),
)
OTHER_MARK = {".": ",", ",": "."}
SAMPLED_CELLS = 200


def _pattern(mark: str) -> str:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{OTHER_MARK[mark]} '’][0-9]{{3}})+"
    return rf"[+-]?(?:(?:{grouped}|[0-9]+)(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][+-]?[0-9]+)?"


PATTERNS = {mark: _pattern(mark) for mark in OTHER_MARK}
ANY_NUMBER = re.compile("|".join([*PATTERNS.values(), INFINITE]))


def looks_like_number(cell: str) -> bool:
    for pattern, replacement in UNDRESS:
        cell = re.sub(pattern, replacement, cell)
    return bool(ANY_NUMBER.fullmatch(cell))


def may_hold_numbers(cells: Texts) -> bool:
    """A quick look at some cells, to spare columns of words the slow work."""
    some = cells.iloc[:: max(1, len(cells) // SAMPLED_CELLS)]
    return any(map(looks_like_number, some.unique()))


@dataclass(frozen=True)
class Numerals:
    """A column's filled cells, ready to be read with either decimal mark."""

    bare: Texts
    # For each mark, the cells that are a number with it.
    fits: dict[str, NDArray[np.bool_]]
    ambiguous: NDArray[np.bool_]
    signs: list[str]

    @classmethod
    def of(cls, cells: Texts) -> "Numerals":
        signs = []
        if not _matches(cells, PLAIN).all():
            signed = cells[cells.str.contains(SIGN) & cells.str.contains("[0-9]")]
            signs = [sign for sign in SIGNS if signed.str.contains(sign, regex=False).any()]
            for pattern, replacement in UNDRESS:
                cells = cells.str.replace(pattern, replacement, regex=True)
        fits = {mark: _matches(cells, pattern) for mark, pattern in PATTERNS.items()}
        return cls(cells, fits, _matches(cells, AMBIGUOUS), signs)

    def votes(self, mark: str) -> int:
        """How many cells are a number with this decimal mark only."""
        return int((self.fits[mark] & ~self.fits[OTHER_MARK[mark]]).sum())

    def values(self, mark: str, *, strict: bool) -> Floats:
        """NaN where a cell is no number. Unless `strict`, a cell that only the other mark explains takes that."""
        values = np.full(len(self.bare), np.nan)
        other = OTHER_MARK[mark]
        for own, chosen in (
            (mark, self.fits[mark]),
            (other, self.fits[other] & ~self.fits[mark] & (not strict)),
        ):
            if chosen.any():
                digits = self.bare[chosen].str.replace(f"[{OTHER_MARK[own]} '’]", "", regex=True)
                values[chosen] = digits.str.replace(",", ".", regex=False).astype(float)
        if np.isnan(values).any():
            values[_matches(self.bare, INFINITE)] = np.inf
        return values


def numbers_in(cells: Iterable[str], mark: str) -> Floats:
    """Each text as a number, or NaN."""
    return Numerals.of(tidied(pd.Series(list(cells), dtype=str))).values(mark, strict=False)


def whole_if_possible(column: "pd.Series[float]") -> "pd.Series[float] | pd.Series[int]":
    values = column.to_numpy()
    return (
        column.astype(np.int64) if ((values == np.rint(values)) & (np.abs(values) < 2**53)).all() else column
    )


def _matches(cells: Texts, pattern: str) -> NDArray[np.bool_]:
    return cells.str.fullmatch(pattern).to_numpy(dtype=bool)
