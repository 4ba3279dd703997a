"""Numbers as people write them: with either decimal mark, thousands separators, percent and currency signs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dtviz.engine.data import Floats
from dtviz.tables.cells import Texts, arrow, flags, tidied, tidy

SIGNS = ("%", "$", "€", "£", "¥", "₹", "lei", "Lei", "RON", "EUR", "USD", "GBP")
SIGN = f"(?:{'|'.join(map(re.escape, SIGNS))})"
CURRENCY = SIGN.replace("%|", "")
PLAIN = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
INFINITE = r"[+-]?(?:[Ii]nf|INF|[Ii]nfinity|∞)"
# A thousand and a bit, or one and a bit.
AMBIGUOUS = r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}"
# What to take off or turn round, in this order, to leave digits and marks.
UNFORMAT = (
    ("[−–]", "-"),
    (r"^\((.*)\)$", r"-\1"),
    # Accounts put the minus last. Without decimals it may be a school grade.
    (r"^(.*[0-9][.,][0-9]+)-$", r"-\1"),
    (rf"^([+-]?) ?{SIGN} ?", r"\1"),
    (rf" ?{SIGN}$", ""),
)
# As Chinese and Japanese keyboards type them.
NARROW = str.maketrans("０１２３４５６７８９．，＋－％", "0123456789.,+-%")
OTHER_MARK = {".": ",", ",": "."}
SAMPLED_CELLS = 200


def _pattern(mark: str) -> str:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{OTHER_MARK[mark]} '’][0-9]{{3}})+"
    return rf"[+-]?(?:(?:{grouped}|[0-9]+)(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][+-]?[0-9]+)?"


PATTERNS = {mark: _pattern(mark) for mark in OTHER_MARK}
ANY_NUMBER = re.compile("|".join([*PATTERNS.values(), INFINITE]))


def looks_like_number(cell: str) -> bool:
    cell = cell.translate(NARROW)
    for pattern, replacement in UNFORMAT:
        cell = re.sub(pattern, replacement, cell)
    return bool(ANY_NUMBER.fullmatch(cell))


def with_zeros(cells: Texts) -> Texts:
    """A spreadsheet's Accounting format writes 0 as a dash beside the currency. The same object if none does."""
    dashes = _matches(cells, rf"- ?{CURRENCY}|{CURRENCY} ?-")
    return cells.where(~dashes, cells.str.replace("-", "0", regex=False)) if dashes.any() else cells


def may_hold_numbers(cells: Texts) -> bool:
    """Whether a sample of the cells has numbers. It spares columns of words the slow parsing."""
    some = cells.iloc[:: max(1, len(cells) // SAMPLED_CELLS)]
    return any(map(looks_like_number, some.unique()))


def are_codes(cells: Texts) -> bool:
    """Whether the cells are digits alone, padded with zeros to a common length, as in 007, 012 and 120."""
    if not cells.iloc[0].isdecimal():
        return False
    texts = arrow(cells)
    lengths = np.array(pc.binary_length(texts))
    if lengths.min() < 2 or not (padded := flags(pc.starts_with(texts, "0"))).any():
        return False
    return bool(lengths[padded].min() == lengths.min() and pc.all(pc.ascii_is_decimal(texts)).as_py())


@dataclass(frozen=True)
class Numerals:
    """A column's filled cells, ready to be read with either decimal mark."""

    bare: Texts
    signs: list[str]
    # If every cell is a plain number with one decimal mark: that mark, and the numbers. No pattern is then tried
    # on all the cells, unless the first ones leave a doubt.
    plain: tuple[str, Floats] | None = None

    @classmethod
    def of(cls, cells: Texts) -> "Numerals":
        if found := cls.cast(cells):
            return found
        if cells.str.contains("[０-９]").any():
            cells = cells.str.translate(NARROW)
        signed = cells[cells.str.contains(SIGN) & cells.str.contains("[0-9]")]
        signs = [sign for sign in SIGNS if signed.str.contains(sign, regex=False).any()]
        formatted = cells[~_matches(cells, PLAIN)]
        for pattern, replacement in UNFORMAT:
            formatted = formatted.str.replace(pattern, replacement, regex=True)
        bare = cells.copy()
        bare.loc[formatted.index] = formatted
        return cls(bare, signs)

    @classmethod
    def cast(cls, cells: Texts) -> "Numerals | None":
        """The numerals, if pyarrow can read every cell. It is slow to fail, so the first cells are tried first."""
        texts = arrow(cells)
        for mark in OTHER_MARK:
            if _cast(texts[:SAMPLED_CELLS], mark) is not None and (values := _cast(texts, mark)) is not None:
                return cls(cells, [], (mark, values))
        return None

    @cached_property
    def fits(self) -> dict[str, NDArray[np.bool_]]:
        """For each mark, the cells that are a number with it."""
        return {mark: _matches(self.bare, pattern) for mark, pattern in PATTERNS.items()}

    @cached_property
    def ambiguous(self) -> NDArray[np.bool_]:
        return _matches(self.bare, AMBIGUOUS) if self._marked else np.zeros(len(self.bare), dtype=bool)

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks that some cell needs in order to be a number."""
        if not self._marked:
            return set()
        if self.plain:
            mark, other = self.plain[0], OTHER_MARK[self.plain[0]]
            if not all(
                re.fullmatch(PATTERNS[other], cell) for cell in self.bare.iloc[:SAMPLED_CELLS].tolist()
            ):
                return {mark}
        return {mark for mark in OTHER_MARK if self.votes(mark)}

    @property
    def share(self) -> float:
        """The share of the cells that are numbers."""
        return 1.0 if self.plain else float((self.fits["."] | self.fits[","]).mean())

    @cached_property
    def _marked(self) -> bool:
        """False if it is plain that no cell has a mark."""
        if not self.plain or (self.plain[1][:SAMPLED_CELLS] % 1).any():
            return True
        return bool(pc.any(pc.match_substring(arrow(self.bare), self.plain[0])).as_py())

    def grouped(self, mark: str) -> bool:
        """Whether the other mark separates thousands in some cell."""
        if self.plain and (self.plain[0] == mark or not self._marked):
            return False
        return bool(self.bare[self.fits[mark]].str.contains(OTHER_MARK[mark], regex=False).any())

    def votes(self, mark: str) -> int:
        """How many cells are a number with this decimal mark only."""
        return int((self.fits[mark] & ~self.fits[OTHER_MARK[mark]]).sum())

    def values(self, mark: str, *, strict: bool) -> Floats:
        """The numbers, with NaN for a word. Unless `strict`, a cell that needs the other mark is read with that."""
        if self.plain and (self.plain[0] == mark or not self._marked):
            return self.plain[1]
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


def percent_among_shares(cells: Texts, numerals: Numerals, values: Floats) -> NDArray[np.bool_]:
    """The cells such as `62%`, if most of their column runs from 0 to 1, as a workbook stores percentages."""
    if numerals.signs != ["%"]:
        return np.zeros(0, dtype=bool)
    percent = flags(cells.str.contains("%", regex=False)) & ~np.isnan(values)
    plain = np.abs(values[~percent & ~np.isnan(values)])
    shares = len(plain) >= percent.sum() and (plain <= 1).all() and (plain % 1).any()
    return percent & bool(shares and (np.abs(values[percent]) > 1).any())


def are_thousands(numerals: Numerals) -> bool:
    """Whether cells such as `12.500` are far nearer in size to their column's others as thousands than as decimals."""
    sizes = np.abs(numerals.values(".", strict=False))
    others = sizes[~numerals.ambiguous & (sizes > 0)]
    return bool(len(others) and np.median(others) > 100 * np.median(sizes[numerals.ambiguous]))


def mark_votes(columns: Sequence[Numerals]) -> dict[str, int]:
    """How many cells need each decimal mark. If only one mark occurs, it gets 1, which spares the counting."""
    marks = {mark for numerals in columns for mark in numerals.marks}
    if len(marks) < 2:
        return {mark: int(mark in marks) for mark in OTHER_MARK}
    return {mark: sum(numerals.votes(mark) for numerals in columns) for mark in OTHER_MARK}


def numbers_in(cells: Iterable[str], mark: str) -> Floats:
    """Each text as a number, or NaN."""
    texts = list(cells)
    # For a few labels, pyarrow's patterns would take longer than all the rest of a prediction.
    if len(texts) <= SAMPLED_CELLS and not any(looks_like_number(tidy(text)) for text in texts):
        return np.full(len(texts), np.nan)
    return Numerals.of(tidied(pd.Series(texts, dtype=str))).values(mark, strict=False)


def are_whole(values: Floats) -> bool:
    return all((some == np.rint(some)).all() for some in (values[:SAMPLED_CELLS], values))


def whole_if_possible(column: "pd.Series[float]") -> "pd.Series[float] | pd.Series[int]":
    values = np.asarray(column, np.float64)
    return column.astype(np.int64) if are_whole(values) and (np.abs(values) < 2**53).all() else column


def _cast(texts: pa.Array, mark: str) -> Floats | None:
    if mark == ",":
        if pc.any(pc.match_substring(texts, ".")).as_py():
            return None
        texts = pc.replace_substring(texts, ",", ".")
    try:
        values: Floats = np.asarray(pc.cast(texts, pa.float64()))
    except pa.ArrowInvalid:
        return None
    return np.require(values, requirements="W") if np.isfinite(values).all() else None


def _matches(cells: Texts, pattern: str) -> NDArray[np.bool_]:
    return cells.str.fullmatch(pattern).to_numpy(dtype=bool) if len(cells) else np.zeros(0, dtype=bool)
