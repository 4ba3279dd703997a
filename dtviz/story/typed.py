"""The number that a student means by what they typed. Text is parsed, never evaluated. player/typed.js does the same.

Only what follows the last `=`, `≈` or `≤` counts, so `G = 0.459` and `Hours ≤ 5` are numbers, and so is `0.94 bits`.
"""

import math
import re
from collections.abc import Callable

LONGEST, DEEPEST = 300, 30
SPELLINGS = {"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", ":": "/", "**": "^", "²": "^2"}
SPELLINGS |= {"₂": "2", "√": "sqrt", "[": "(", "]": ")", ",": ".", "\u00a0": " ", "\t": " ", "log_2": "log2"}
RELATION = re.compile("<=|>=|[=≈~≤≥<>]")
TOKEN = re.compile(r"log2|ln|sqrt|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|[^ ]")
UNIT = re.compile(r"[^0-9()%*/^+-]*\Z")
FUNCTIONS: dict[str, Callable[[float], float]] = {"log2": math.log2, "ln": math.log, "sqrt": math.sqrt}


def number_in(text: str) -> float | None:
    """A range, such as `4 ≤ t < 6`, means its middle."""
    if len(text) > LONGEST:
        return None
    for typed, plain in SPELLINGS.items():
        text = text.replace(typed, plain)
    parts = [*map(_value, RELATION.split(text.lower()))]
    match parts:
        case [float(low), None, float(high)] if len(re.findall("[≤<]", text)) == 2:
            return (low + high) / 2
    return parts[-1]


def _value(text: str) -> float | None:
    tokens = TOKEN.findall(UNIT.sub("", text, count=1))[::-1]
    try:
        value = _sum(tokens, 0)
    except (ArithmeticError, IndexError, ValueError):
        return None
    return None if tokens else value


def _next_is(tokens: list[str], *wanted: str) -> bool:
    return bool(tokens) and tokens[-1] in wanted


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise OverflowError
    return value


def _sum(tokens: list[str], depth: int) -> float:
    value = _product(tokens, depth)
    while _next_is(tokens, "+", "-"):
        sign = 1 if tokens.pop() == "+" else -1
        value = _finite(value + sign * _product(tokens, depth))
    return value


def _product(tokens: list[str], depth: int) -> float:
    """A bracket or a function needs no × in front."""
    value = _power(tokens, depth)
    while _next_is(tokens, "*", "/", "(", *FUNCTIONS):
        divides = _next_is(tokens, "*", "/") and tokens.pop() == "/"
        value = _finite(value / _power(tokens, depth) if divides else value * _power(tokens, depth))
    return value


def _power(tokens: list[str], depth: int) -> float:
    if depth > DEEPEST:
        raise OverflowError
    if _next_is(tokens, "+", "-"):
        return (1 if tokens.pop() == "+" else -1) * _power(tokens, depth + 1)
    value = _atom(tokens, depth)
    if _next_is(tokens, "%"):
        tokens.pop()
        value /= 100
    if _next_is(tokens, "^"):
        tokens.pop()
        value = math.pow(value, _power(tokens, depth + 1))
    return _finite(value)


def _atom(tokens: list[str], depth: int) -> float:
    token = tokens.pop()
    if token in FUNCTIONS:
        return _finite(FUNCTIONS[token](_atom(tokens, depth)))
    if token == "(":
        value = _sum(tokens, depth + 1)
        if tokens.pop() != ")":
            raise ValueError(token)
        return value
    if not token.isascii():
        raise ValueError(token)
    return _finite(float(token))
