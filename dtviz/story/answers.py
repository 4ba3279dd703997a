"""Right answers as data: bands of numbers, each with a verdict. The app, the site and Moodle all mark by these."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from dtviz.story.parts import Marking
from dtviz.text import Translator

# To tell an answer from a usual mistake, up to this many more digits are asked for.
MAX_EXTRA_DIGITS = 3
# Floats that are equal on paper are this close.
NOISE = 1e-9
# Half a unit, and a hair more, so that a value half-way may be rounded in either direction.
HALF = 0.5 + 1e-6
# Working is printed to three decimals, and a question bank asks for three significant digits.
PRINTED_DIGITS = 3


class Band(NamedTuple):
    """Both ends count. `verdict` is `right`, `mistake` or `close`. The first band that holds a number decides."""

    low: float
    high: float
    verdict: str
    mistake: str = ""


def _exponent(value: float) -> int:
    """The power of ten of the first digit."""
    return math.floor(math.log10(abs(value)) + NOISE) if abs(value) > 1e-15 else -12


def last_place(value: float) -> float:
    """The worth of the last digit that an answer usually needs, as in 0.34, 0.0035, 7.43, 12.0, 536 and 53,270."""
    size = _exponent(value)
    return float(f"1e{min(size - 1, -2) if size < 0 else max(min(size - 2, 0), size - 3)}")


def _truncated(value: float, unit: float) -> float:
    return math.trunc(value / unit * (1 + NOISE)) * unit


def _around(value: float, unit: float, verdict: str, mistake: str = "") -> Iterator[Band]:
    """Bands for the numbers within half a `unit` of the value, and for the value truncated to that unit."""
    room, truncated = unit * HALF, _truncated(value, unit)
    yield Band(value - room, value + room, verdict, mistake)
    if abs(truncated - value) > room:
        yield Band(truncated - unit * 1e-6, truncated + unit * 1e-6, verdict, mistake)


@dataclass(frozen=True)
class Amount:
    """A number, and what each usual mistake would give. A count is `exact`. The solution prints `places` decimals.

    `by_hand` is what the right steps give when they start from rounded numbers, as the solution's own do.
    """

    value: float
    mistakes: Mapping[str, float] = field(default_factory=dict)
    exact: bool = False
    places: int = PRINTED_DIGITS
    by_hand: tuple[float, ...] = ()

    @property
    def _usual_unit(self) -> float:
        return 1e-3 if self.exact else last_place(self.value)

    @property
    def _distinct_mistakes(self) -> dict[str, float]:
        return {name: v for name, v in self.mistakes.items() if abs(v - self.value) > self._usual_unit * 1e-4}

    def _short_mistakes(self, unit: float) -> list[float]:
        """Each usual mistake, rounded to this unit and cut off at it."""
        wrong = self._distinct_mistakes.values()
        return [short for v in wrong for short in (round(v / unit) * unit, _truncated(v, unit))]

    @cached_property
    def unit(self) -> float:
        """The digit that an answer must reach, so that no usual mistake, rounded or cut off there, is right."""
        unit, wrong = self._usual_unit, self._distinct_mistakes.values()
        for _ in range(MAX_EXTRA_DIGITS):
            typed = [*wrong, *self._short_mistakes(unit)]
            if not any(b.low <= v <= b.high for b in _around(self.value, unit, "right") for v in typed):
                break
            unit /= 10
        return unit

    def _true_digits(self) -> Iterator[Band]:
        """The value rounded or cut off at the unit, or at any digit after it."""
        value, unit = self.value, self.unit
        yield Band(value - unit / 10, value + unit / 10, "right")
        rounded = (unit * round(value / unit + nudge) for nudge in (-NOISE, NOISE))
        for short in sorted({*rounded, _truncated(value, unit)}):
            if abs(short - value) > unit / 20:
                yield Band(short - unit * 1e-6, short + unit * 1e-6, "right")

    def _roundings(self) -> Iterator[Band]:
        """To the printed or the usual digits it is right, even if a mistake rounds alike. To fewer, it is close."""
        size = _exponent(self.value)
        printed = size + 1 - PRINTED_DIGITS
        coarsest = -2 if self.exact else max(printed, -self.places, _exponent(self._usual_unit))
        # One digit of 17.2 is a guess, and so is a count that is nearly right.
        shortest = -1 if self.exact else size - (size > 0) + (size < -1)
        for power in range(_exponent(self.unit) + 1, max(coarsest, shortest) + 1):
            unit, verdict = 10.0**power, "right" if power <= coarsest else "close"
            # A value that lies half-way may be rounded in either direction.
            for rounded in sorted({unit * round(self.value / unit + nudge) for nudge in (-NOISE, NOISE)}):
                # A bare 0 or 1 is an impurity that means something else.
                plain = rounded == 0 or (rounded == 1 and verdict == "close")
                if not plain and abs(rounded - self.value) > self.unit / 2:
                    yield Band(rounded - self.unit * 1e-6, rounded + self.unit * 1e-6, verdict)

    def _cut_offs(self) -> Iterator[Band]:
        """Cut off at the usual digits, or at three, it is right unless a usual mistake gives the same."""
        three = 0 if self.exact else 10.0 ** (_exponent(self.value) + 1 - PRINTED_DIGITS)
        for unit in sorted({self._usual_unit, max(self._usual_unit, three)}):
            cut_off, alike = _truncated(self.value, unit), self._short_mistakes(unit)
            if self.unit < unit and cut_off and not any(abs(t - cut_off) < unit / 2 for t in alike):
                yield Band(cut_off - self.unit * 1e-6, cut_off + self.unit * 1e-6, "right")

    def _from_rounded(self) -> Iterator[Band]:
        """The results `by_hand`, and their roundings. One that a usual mistake gives too is only close."""
        coarsest, room = max(self._usual_unit, 10.0**-self.places), self.unit * 1e-3
        units = [room / 1000, *(coarsest / 10**extra for extra in range(PRINTED_DIGITS + 1))]

        def rounded(values: Iterable[float]) -> list[float]:
            return sorted({unit * round(v / unit + NOISE) for v in values for unit in units if v > unit / 2})

        wrong = rounded(self._distinct_mistakes.values())
        for typed in rounded(self.by_hand):
            verdict = "close" if any(abs(typed - other) <= room for other in wrong) else "right"
            drifted = verdict == "right" and abs(typed - self.value) > self._usual_unit * HALF
            yield Band(typed - room, typed + room, verdict, "near" if drifted else "")

    def _reach(self, roundings: list[Band]) -> float:
        """How far off a number that no mistake gives may be: as far as a right rounding, or as rounded shares lead."""
        right = [band for band in roundings if band.verdict == "right" and not self.exact]
        drift = 2 * 10.0**-self.places
        drift = drift if self.by_hand and self._usual_unit >= 5 * drift else 0
        return max([drift, *(abs((band.low + band.high) / 2 - self.value) for band in right)])

    @property
    def bands(self) -> list[Band]:
        value, usual, wrong, unit = self.value, self._usual_unit, self._distinct_mistakes, self.unit
        roundings = [*self._roundings()]
        bands = [*self._true_digits(), *(band for band in roundings if band.verdict == "right")]
        bands += self._cut_offs()
        for band in self._from_rounded():
            if not any(other.low <= (band.low + band.high) / 2 <= other.high for other in bands):
                (bands if band.verdict == "right" else roundings).append(band)
        bands.append(Band(value - unit * HALF, value + unit * HALF, "right", "near"))
        # A mistake's own digits come before a rounding of the answer, and that before a rounding of a mistake.
        for fine, more in ((0.1, [band for band in roundings if band.verdict == "close"]), (1, [])):
            for name, other in wrong.items():
                place = unit if abs(other - value) < 2 * usual or self.exact else last_place(other)
                bands += _around(other, fine * place, "mistake", name)
            bands += more
        if (reach := self._reach(roundings)) > unit / 2:
            # It stops short of what a usual mistake gives from rounded numbers.
            room = {
                v: max(abs(v - value) / 2, abs(v - value) - 10.0**-self.places / 2) for v in wrong.values()
            }
            below, above = (
                min([reach, *(room[v] for v in room if (v > value) == up)]) for up in (False, True)
            )
            bands.append(Band(value - below, value + above, "right", "near"))
        for name, other in () if self.exact or unit == usual else wrong.items():
            short = usual * round(other / usual)
            bands.append(Band(short - unit * 1e-6, short + unit * 1e-6, "mistake", name))
        return [*bands, Band(value - 1.5 * usual, value + 1.5 * usual, "close")]


@dataclass(frozen=True)
class Cut:
    """A threshold. Any t with low ≤ t < high makes the same two sides; or with low < t ≤ high, if it is `strict`."""

    ranges: tuple[tuple[float, float], ...]
    mistakes: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    strict: bool = False

    @property
    def bands(self) -> list[Band]:
        def band(low: float, high: float, verdict: str, mistake: str = "") -> Band:
            shift = (high - low) * (1e-7 if self.strict else -1e-7)
            return Band(low + shift, high + shift, verdict, mistake)

        mistaken = (band(*span, "mistake", name) for name, span in self.mistakes.items())
        return [*(band(*span, "right") for span in self.ranges), *mistaken]


@dataclass(frozen=True)
class Pick:
    """One of some options, by its position. Several are right when they tie; later questions go on with `followed`."""

    options: tuple[str, ...]
    right: frozenset[int]
    mistakes: Mapping[str, int] = field(default_factory=dict)
    followed: int | None = None

    @property
    def bands(self) -> list[Band]:
        mistaken = (Band(at, at, "mistake", name) for name, at in self.mistakes.items())
        notes = {at: "" if self.followed in (None, at) else "other_tie" for at in sorted(self.right)}
        return [*(Band(at, at, "right", note) for at, note in notes.items()), *mistaken]


Answer = Amount | Cut | Pick


@dataclass(frozen=True)
class Question:
    """`key` is the right answer as the answer sheet prints it."""

    prompt: str
    answer: Answer
    key: str


def bands_of(answer: Answer, translate: Translator) -> list[Band]:
    """With fewer decimals in the working, a rounding to those is right too."""
    if isinstance(answer, Amount) and translate.decimals:
        return replace(answer, places=min(translate.decimals, answer.places)).bands
    return answer.bands


def feedback(band: Band, translate: Translator) -> str:
    why = [translate(f"mistake.{band.mistake.partition('.')[0]}")] if band.mistake else []
    return " ".join([translate(f"mark.{band.verdict}"), *why])


def marking(answer: Answer, translate: Translator) -> Marking:
    """All that the browser needs to mark an answer."""
    options = list(answer.options) if isinstance(answer, Pick) else []
    return Marking(
        options=options,
        bands=[
            {"low": band.low, "high": band.high, "verdict": band.verdict, "text": feedback(band, translate)}
            for band in bands_of(answer, translate)
        ],
        blank=translate("mark.not_picked" if options else "mark.blank"),
        unreadable=translate("mark.unreadable"),
        wrong=translate("mark.wrong"),
        threshold=isinstance(answer, Cut),
        count=isinstance(answer, Amount) and answer.exact and isinstance(answer.value, int),
        read=translate("mark.read", number="{number}"),
        decimal=translate.decimal,
    )
