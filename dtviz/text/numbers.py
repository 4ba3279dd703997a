"""How a language writes numbers. The signs come from Babel."""

import math
import re
from collections.abc import Collection
from decimal import Decimal

from babel import Locale
from babel.numbers import get_decimal_symbol, get_group_symbol

# People round a half up; binary floats would often round it down (0.0625 to 0.062).
HALF_UP = 1 + 4e-16
# What is left of 0 after some arithmetic.
NOISE = 1e-12
# Numbers from the first up to the second are written out, and others with a power of ten. So does player/text.js.
SMALLEST, LARGEST = 1e-7, 1e15
TYPED = re.compile(r"[-+−]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+−]?[0-9]+)?")

LONG = re.compile(r"(?<![\w.,])\d{5,}")


class Numbers:
    """Number formats. Only counts have their thousands separated: in a measurement, 1,234 reads two ways."""

    # How many decimals the user has asked for, if any.
    decimals: int | None = None

    def __init__(self, locale: Locale) -> None:
        self.locale = locale
        self.decimal = get_decimal_symbol(locale)
        self.group = get_group_symbol(locale)

    def count(self, value: float) -> str:
        """`12,345`, or a sum of weights that is not whole."""
        return f"{int(value):,}".replace(",", self.group) if value == int(value) else self.weight(value)

    def weight(self, value: float, digits: int = 3) -> str:
        """`12345` or `15.27`."""
        if isinstance(value, int) and 0 <= value < LARGEST:
            return f"{value:d}"
        return self.number(short(value, digits), 15)

    def fixed(self, value: float, places: int | None = None) -> str:
        """`0.500`: `places` decimals, so that a column lines up. A number that those would hide gets more."""
        places = (self.decimals or 3) if places is None else places
        if places > 9 or abs(value) >= LARGEST:
            return self.number(value, 4)
        text = f"{value * HALF_UP if abs(value) * 10**places < 1e13 else value:.{places}f}"
        if float(text) != 0:
            return self._local(text)
        return self.number(value, 2) if abs(value) > NOISE else self._local(text.lstrip("-"))

    def number(self, value: float, digits: int = 6) -> str:
        """`2.45`: at most `digits` significant digits, though the whole part is never rounded away."""
        if value == 0 or not math.isfinite(value):
            return self._local(f"{value + 0.0:g}")
        size = math.floor(math.log10(abs(value)))
        if digits < 15:
            value *= HALF_UP
        if not SMALLEST <= abs(value) < LARGEST:
            return self.power(value, digits)
        return self._local(_trim(f"{value:.{max(0, digits - 1 - size)}f}"))

    def rounded(self, value: float, digits: int) -> str:
        """A result to `digits` significant digits, or to the decimals that were asked for. It keeps at least two."""
        if self.decimals and value and math.isfinite(value):
            digits = min(max(2, self.decimals + 1 + math.floor(math.log10(abs(value)))), 14)
        return self.number(value, digits)

    def power(self, value: float, digits: int) -> str:
        """`2.5e−8`."""
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return self._local(f"{_trim(mantissa)}e{int(exponent)}")

    def exact(self, value: float) -> str:
        """The fewest digits that read back as this very float."""
        if value == 0 or not math.isfinite(value):
            return self.number(value)
        digits = Decimal(repr(float(value))).normalize()
        return self._local(
            f"{digits:f}" if SMALLEST <= abs(value) < LARGEST else f"{digits:e}".replace("e+", "e")
        )

    def percent(self, share: float) -> str:
        """`97.3%`. Only a share of exactly 0 or 1 prints as 0% or 100%.

        A half in the next place is kept, as in 68.75%: rounded up, a share and the rest would add to 100.1%.
        """
        places = max(1, (self.decimals or 0) - 2)
        places += abs(100 * share * 10**places % 1 - 0.5) < 1e-9
        while 0 < share < 1 and round(100 * share, places) in (0, 100):
            places += 1
        return self._local(_trim(f"{100 * share * HALF_UP:.{places}f}")) + "%"

    def _local(self, text: str) -> str:
        return text.replace(".", self.decimal).replace("-", "−")


def read_number(text: str) -> float | None:
    """A number that was typed with either decimal mark, or None."""
    value = float(text.replace(",", ".").replace("−", "-")) if TYPED.fullmatch(text) else math.inf
    return value if abs(value) < 1e300 else None


def grouped(text: str, names: Collection[str] = ()) -> str:
    """With narrow spaces in each long number, as player/text.js writes it. Digits from one of the `names` stay."""

    def spaced(found: re.Match[str]) -> str:
        is_named = any(found[0] in name for name in names)
        return found[0] if is_named else re.sub(r"\B(?=(\d{3})+$)", "\u202f", found[0])

    return LONG.sub(spaced, text)


def _trim(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def short(weight: float, digits: int = 3) -> float:
    """A sum of weights as it is shown: to two decimals, or to `digits` if that is more. A whole one is an int."""
    if isinstance(weight, int) or not weight:
        return int(weight)
    rounded = round(weight * HALF_UP, max(2, digits - 1 - math.floor(math.log10(weight))))
    return int(rounded) if rounded == int(rounded) else float(rounded)
