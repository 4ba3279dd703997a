"""Right answers, and how a student's answer is marked. Typed text is parsed, never evaluated."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

DECIMAL = r"[+-]?(?:[0-9]{1,20}[.,]?|[0-9]{0,20}[.,][0-9]{1,60})"
TYPED = re.compile(rf"[=≈~]?\s*({DECIMAL})(?:\s*[/:÷]\s*({DECIMAL}))?")
FEWEST_PLACES = 2
# The engine's floats are this close to the true values.
NOISE = Fraction(1, 10**11)
NEARLY = Fraction(11, 1000)


@dataclass(frozen=True)
class Mark:
    """`verdict` is `right`, `wrong`, `mistake`, `close`, `more_places` or `unreadable`."""

    verdict: str
    # The usual mistakes that lead to this very answer.
    mistakes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Typed:
    """A number as it was typed. A fraction has no decimal places to have been rounded to."""

    value: Fraction
    places: int | None

    @classmethod
    def read(cls, text: str) -> "Typed | None":
        found = TYPED.fullmatch(text.strip().replace("−", "-"))
        if not found:
            return None
        top, bottom = (Fraction((part or "1").replace(",", ".")) for part in found.groups())
        places = None if found[2] else len(found[1].replace(",", ".").partition(".")[2])
        return cls(top / bottom, places) if bottom else None

    def equals(self, value: float) -> bool:
        return abs(self.value - Fraction(value)) <= NOISE * max(Fraction(1), abs(self.value))

    def shortens(self, value: float) -> bool:
        """Whether this is the value rounded, or cut off, at the last place typed."""
        if self.places is None:
            return False
        scale = 10**self.places
        scaled = (abs(Fraction(value)) + NOISE * max(Fraction(1), abs(self.value))) * scale
        sign = -1 if value < 0 else 1
        return sign * self.value * scale in (math.floor(scaled), math.floor(scaled + Fraction(1, 2)))


@dataclass(frozen=True)
class Amount:
    """A number, and what each usual mistake would give."""

    value: float
    mistakes: Mapping[str, float] = field(default_factory=dict)

    def mark(self, text: str) -> Mark:
        typed = Typed.read(text)
        if typed is None:
            return Mark("unreadable")
        if typed.equals(self.value):
            return Mark("right")
        precise = (typed.places or 0) >= FEWEST_PLACES
        matching = tuple(
            name
            for name, value in self.mistakes.items()
            if not math.isclose(value, self.value, rel_tol=1e-9, abs_tol=1e-11)
            and (typed.equals(value) or (precise and typed.shortens(value)))
        )
        if typed.shortens(self.value) and not any(typed.equals(self.mistakes[name]) for name in matching):
            return Mark("right" if precise and not matching else "more_places")
        if matching:
            return Mark("mistake", matching)
        return Mark("close" if abs(typed.value - Fraction(self.value)) < NEARLY else "wrong")


@dataclass(frozen=True)
class Cut:
    """A threshold. Any t with low ≤ t < high makes the same two sides, so each answer is such a range."""

    ranges: tuple[tuple[float, float], ...]
    mistakes: Mapping[str, tuple[float, float]] = field(default_factory=dict)

    def mark(self, text: str) -> Mark:
        typed = Typed.read(text)
        if typed is None:
            return Mark("unreadable")
        if any(low <= float(typed.value) < high for low, high in self.ranges):
            return Mark("right")
        return _named(
            [name for name, (low, high) in self.mistakes.items() if low <= float(typed.value) < high]
        )


@dataclass(frozen=True)
class Pick:
    """One of some options. Several are right when they tie."""

    options: tuple[str, ...]
    right: frozenset[int]
    mistakes: Mapping[str, int] = field(default_factory=dict)

    def mark(self, option: int) -> Mark:
        if option in self.right:
            return Mark("right")
        return _named([name for name, wrong in self.mistakes.items() if wrong == option])


def _named(mistakes: list[str]) -> Mark:
    return Mark("mistake", tuple(mistakes)) if mistakes else Mark("wrong")


@dataclass(frozen=True)
class Question:
    """`key` is the right answer as the answer sheet prints it."""

    prompt: str
    answer: Amount | Cut | Pick
    key: str
