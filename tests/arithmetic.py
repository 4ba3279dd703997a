"""Do the sums that a formula shows, as a student with a calculator would."""

import math
import re
from functools import cache
from itertools import pairwise
from statistics import NormalDist
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from latex2mathml.converter import convert

RELATION = re.compile("([=≈≤])")
NUMBER = re.compile(r"\d+(?:\.\d+)?(?:e-?\d+)?")
SPELLINGS = str.maketrans({"−": "-", "×": "*", "·": "*", "²": "^2", ",": ".", "₂": "_2"})
NAMES = re.compile(r"log_2|ln|sqrt|max(?= *\()|U(?= *\()|e(?= *\^)|(?<=\d)e(?=-?\d)")
# A fraction of counts, a power, a base and the 10 of a power of ten are not roundings.
EXACT = re.compile(r"(?<![\d.])\(?\d+\)?/\(?\d+\)?(?![\d.])|\^\(?-?\d+\)?(?![\d./])|_2")


def estimated_errors(N, e, confidence=0.25):
    """C4.5's U(N; e), as Weka's `Stats.addErrs` has it."""
    if e < 1:
        none = N * (1 - confidence ** (1 / N))
        return none + e * (estimated_errors(N, 1) - none)
    if e + 0.5 >= N:
        return max(N, e)
    z, f = NormalDist().inv_cdf(1 - confidence), (e + 0.5) / N
    return (
        N * (f + z * z / (2 * N) + z * math.sqrt(f / N - f * f / N + z * z / (4 * N * N))) / (1 + z * z / N)
    )


FUNCTIONS = {"log": math.log2, "ln": math.log, "sqrt": math.sqrt, "U": estimated_errors, "e": math.e}


def from_mathml(markup):
    """A formula as plain text, such as `((5)/(14)) · 0.971`."""

    def written(element):
        kind, parts = element.tag.rpartition("}")[2], [*map(written, element)]
        forms = {"mfrac": " (({})/({})) ", "msup": "{}^({}) ", "msub": "{}_{} ", "msqrt": " sqrt({}) "}
        if kind == "mspace":
            return "\n"
        return forms[kind].format(*parts) if kind in forms else (element.text or "") + "".join(parts)

    return written(ElementTree.fromstring(markup))


@cache
def from_latex(latex):
    return from_mathml(convert(latex.replace("{,}", ".")))


class Side(NamedTuple):
    """One side of a relation: a function of the numbers that it prints."""

    function: object
    numbers: list[str]
    exact: list[bool]
    percent: bool

    @property
    def value(self):
        return self.function([*map(float, self.numbers)])

    def slack(self, decimals, is_result):
        """How far the value can move while each number still rounds to what is printed."""
        decimals = 1 if self.percent else decimals
        values, total = [*map(float, self.numbers)], 0
        for at, (number, exact) in enumerate(zip(self.numbers, self.exact, strict=True)):
            # Whole numbers are counts, unless they are the rounded result or too long to have decimals.
            if not exact and (is_result or not number.isdigit() or len(number) > 3):
                moved = [*values[:at], values[at] + _last_digit(number, decimals) / 2, *values[at + 1 :]]
                total += abs(self.function(moved) - self.value)
        return total * 1.01 + 1e-12 * abs(self.value)


def _decimals(number):
    mantissa, _, exponent = number.partition("e")
    return len(mantissa.partition(".")[2]) - int(exponent or 0)


def _last_digit(number, decimals):
    """Zeros at the end are not printed, so `0.5` beside `0.125` stands for `0.500`, up to three digits in all."""
    three_digits = 2 - math.floor(math.log10(float(number))) if float(number) else decimals
    return 10.0 ** -max(_decimals(number), min(decimals, three_digits))


def side_of(text):
    """None for a side with symbols in it. Numbers and signs that make no expression are an error."""
    text = text.translate(SPELLINGS).strip(" ;")
    if re.search(r"[^\W\d]|[∑|…⋯]", NAMES.sub("", text)) or not re.search(r"\d", text):
        return None
    text = re.sub(r"(log_2|ln) *([\d./]+)", r"\1(\2)", text)
    spans, found = [one.span() for one in EXACT.finditer(text)], [*NUMBER.finditer(text.replace("_2", "__"))]
    exact = [any(start <= one.start() < end for start, end in spans) for one in found]
    places = iter(range(len(found)))
    code = NUMBER.sub(lambda _: f"x[{next(places)}]", text.replace("log_2", "log"))
    code = re.sub(r"([\])]) *(?=[(a-z])(?!x)", r"\1*", code).replace("^", "**").replace("%", "/100")
    try:
        side = Side(_compiled(code.replace(";", ",")), [one[0] for one in found], exact, "%" in text)
        assert math.isfinite(side.value)
    except (SyntaxError, TypeError, ArithmeticError, ValueError) as error:
        raise AssertionError(f"cannot work out {text!r}") from error
    return side


@cache
def _compiled(code):
    return eval(f"lambda x: {code}", FUNCTIONS)


def compare_sides(formula):
    """Hold each numeric side to the one before it, within the printed digits. Returns how many were compared."""
    first, *rest = RELATION.split(formula)
    relations, sides = ["=", *rest[::2]], [*map(side_of, [first, *rest[1::2]])]
    numeric = [(relation, side) for relation, side in zip(relations, sides, strict=True) if side]
    decimals = max((_decimals(number) for _, side in numeric for number in side.numbers), default=0)
    # A branch's R is rounded to the digits of its node's R, so its last digit may really be the last.
    result_decimals = 0 if re.match(" *Δ?R", formula) else decimals
    for (_, left), (relation, right) in pairwise(numeric):
        gap = left.value - right.value if relation == "≤" else abs(left.value - right.value)
        room = right.slack(result_decimals, relation == "≈" and len(right.numbers) == 1)
        assert gap <= room or gap <= room + left.slack(decimals, False), f"{formula}: {left.value}"
        if relation == "=" and len(right.numbers) == 1:
            assert gap <= 1e-12 * max(1, abs(right.value)), f"{formula} is not exact: {left.value}"
    return len(numeric[1:])


def check(line, **tolerance):
    """Every numeric side of a `Line` has the same value, within `tolerance`. Returns how many were compared."""
    formula = from_latex(line.latex)
    values = [side.value for side in map(side_of, RELATION.split(formula)[::2]) if side]
    if "≤" in formula:
        assert values[0] <= tolerance["abs"], formula
        return 1
    assert values[1:] == pytest.approx(values[:1] * len(values[1:]), **tolerance), formula
    return len(values[1:])
