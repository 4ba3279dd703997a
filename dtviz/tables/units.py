"""Numbers that are written with a unit or a footnote's mark: `170 cm`, `130K`, `2.5*`."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtviz.engine.data import Floats
from dtviz.tables.cells import Texts
from dtviz.tables.kinds import looks_like_date
from dtviz.tables.numbers import SAMPLED_CELLS, SIGNS, looks_like_number

KNOWN = re.compile(
    r"[%$€£]|[°º]\s?[CF]?|([kcmµμdh]?[mglsLWVA]|[kKMGT]?(Pa|Hz|B)|k?cal|kWh|mmHg|mmol|ppm|bpm|mph|rpm|hp|ft|in|lbs?|oz|h|min"
    r"|sec|mp|ha|CP|HP|PS|cc|cmc|[kKM])[²³23]?(/\w+)?"
    r"|(?i:[kmgt]b|years?|yrs?|months?|weeks?|days?|hours?|hrs?|minutes?|seconds?|points?|ani?|lun[iă]|zi(le)?|or[eă]|lei|ron|eur|usd)"
)
WORD = r"[°º]? ?[^\W\d_¹²³]{1,12}(?:[²³]|(?<=m)[23])?(?:/[^\W\d_]{1,5}[²³23]?)?\.?|[°º]"
FOOTNOTE = r"(?: ?(?:[*†‡]+|\[\w\]))?"
QUANTITY = re.compile(rf"(.{{0,40}}?[0-9%])(?:( ?)({WORD})|[¹²³])?{FOOTNOTE}")
THOUSANDS = {"k": 1e3, "K": 1e3, "M": 1e6, "m": 1e6}
SINGULARS = {"ani": "an", "luni": "lună", "zile": "zi", "ore": "oră", "minute": "minut"}
SHORT = {
    "hour": "h",
    "hr": "h",
    "oră": "h",
    "minut": "min",
    "minute": "min",
    "second": "s",
    "sec": "s",
    "yr": "year",
}
# These follow a number in a category: 1st, 5 plus, 10 am.
NO_UNITS = {"st", "nd", "rd", "th", "plus", "more", "am", "pm", "a", "b", "ii"}


@dataclass(frozen=True)
class Quantities:
    """A column's cells, parted into numbers and units. A cell that is no number stays whole, with no unit."""

    numbers: Texts
    # Each as it is written, with the space before it.
    units: Texts

    @classmethod
    def of(cls, cells: Texts) -> "Quantities":
        numbers, units = cells.copy(), pd.Series("", cells.index, dtype=str)
        worded = cells[cells.str.contains("[0-9].*(?:[^0-9%]|m[23])$")]
        parts = {cell: parted(cell) for cell in worded.unique().tolist()}
        for at, column in enumerate((numbers, units) if parts else ()):
            column.loc[worded.index] = worded.map({cell: both[at] for cell, both in parts.items()})
        return cls(numbers, units)

    @property
    def different(self) -> list[str]:
        """One spelling of each unit, the commonest first. K and M are one unit, which is K."""
        written = [unit for unit, _ in Counter[str](self.units[self.units != ""].tolist()).most_common()]
        small = [unit for unit in written if unit.strip() in ("k", "K")]
        found = {_key(unit): unit for unit in reversed(written) if not (small and unit.strip() in THOUSANDS)}
        return [*small[:1], *reversed(found.values())]

    def under(self, name: str) -> list[str]:
        """`different`, after the unit in the column's name if that is another one and some cells rely on it."""
        units, named = self.different, named_unit(name)
        others = all(not factor(unit, named) and unit.strip() not in THOUSANDS for unit in units)
        return [named, *units] if others and KNOWN.fullmatch(named) and (self.units == "").any() else units

    def fitting(self, unit: str) -> "Quantities":
        """With only the cells in this unit, or in a multiple of it, parted. The others are whole again."""
        fits = self.units.map({one: not one or factor(one, unit) > 0 for one in self.units.unique()})
        fits = fits.astype(bool)
        return Quantities(self.numbers.where(fits, self.numbers + self.units), self.units.where(fits, ""))

    def scaled(self, values: Floats, unit: str) -> Floats:
        """The cells' values in the column's unit: 1.2M is 1200 in a column of K."""
        factors = self.units.map({one: factor(one, unit) if one else 1.0 for one in self.units.unique()})
        return times(values, factors.to_numpy(dtype=float))


def with_units(cells: Texts) -> Texts:
    """The cells that are a number and a unit."""
    return cells[cells.isin([cell for cell in cells.unique() if parted(cell)[1]])]


def parted(cell: str) -> tuple[str, str]:
    """A cell's number and its unit, without a footnote's mark. Codes such as `3A` and `1st` stay whole."""
    found = QUANTITY.fullmatch(cell)
    if not found or found[1] == cell or not looks_like_number(found[1]) or looks_like_date(cell):
        return cell, ""
    number, space, word = found.groups("")
    if word in SIGNS:
        return number + space + word, ""
    code = (
        not space
        and word not in THOUSANDS
        and (word in ("A", "B", "V", "W", "L") or not KNOWN.fullmatch(word))
    )
    if word and (code or word in NO_UNITS):
        return cell, ""
    return number, space + word


def quantities_in(cells: Texts, *, forced: bool = False) -> Quantities | None:
    """The cells parted, if a unit or a footnote's mark follows some of a column's numbers."""
    some = Counter(cells.iloc[:: max(1, len(cells) // SAMPLED_CELLS)].tolist())
    if 2 * sum(count for cell, count in some.items() if looks_like_number(parted(cell)[0])) <= some.total():
        return None
    found = Quantities.of(cells)
    units = found.different
    # An unknown word is a unit beside a commoner, known one. Else it must be the column's one word, and most cells
    # must have it unless it is `forced`.
    sure = all(KNOWN.fullmatch(unit.strip(" .")) for unit in units[:1])
    if not sure and (len(units) > 1 or (not forced and 2 * (found.units != "").sum() <= len(cells))):
        return None
    return found if (found.numbers != cells).any() else None


def factor(written: str, unit: str) -> float:
    """How many of `unit` one `written` is, or 0 if it is another unit."""
    if _key(written) == _key(unit):
        return 1.0
    multiple = unit.strip() in ("k", "K", "M") and written.strip() in THOUSANDS
    return THOUSANDS[written.strip()] / THOUSANDS[unit.strip()] if multiple else 0.0


def written_in_full(values: Floats, bare: NDArray[np.bool_], others: Floats, unit: str) -> NDArray[np.bool_]:
    """In a column of K or M, the cells with no letter that are nearer to the `others` as ones: 85000, but not 85."""
    sizes = np.abs(others[np.isfinite(others) & (others != 0)])
    if unit.strip() not in ("k", "K", "M") or not len(sizes):
        return np.zeros(len(values), dtype=bool)
    middle = np.sqrt(sizes.min() * sizes.max() * THOUSANDS[unit.strip()])
    return np.asarray(bare & (np.abs(values) > max(middle, sizes.max())))


def times(values: Floats, factors: Floats) -> Floats:
    """Products without the stray bits of binary arithmetic: 1.1 × 1000 is 1100."""
    scaled, changed = values.copy(), factors != 1
    scaled[changed] = [float(f"{product:.15g}") for product in (values * factors)[changed]]
    return scaled


def _key(unit: str) -> str:
    """What the ways to write one unit share: `kg` and `KG`, `h`, `hr` and `hours`."""
    word = unit.strip(" .").replace("º", "°").replace(" ", "")
    word = SINGULARS.get(word.lower(), word)
    word = word if len(word) < 2 else word.lower().removesuffix("s") if len(word) > 2 else word.lower()
    return SHORT.get(word, word)


def named_unit(name: str) -> str:
    """The unit that ends a column's name, as in `Water (ml)`, or ""."""
    found = re.search(r"[(\[]([^()\[\]]+)[)\]]$", name)
    return found[1] if found else ""
