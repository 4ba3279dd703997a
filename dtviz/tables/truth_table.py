"""A Boolean formula as its truth table. The text is parsed, and never run."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import product

from dtviz.text import DtvizError, shorten

MAX_NAMES, MAX_LETTERS, MAX_NESTING = 10, 1000, 40
# From the loosest to the tightest, each with the ways to write it.
SPELLINGS = {
    "↔": ("<->", "<=>", "⇔", "≡", "iff", "xnor"),
    "→": ("->", "=>", "⇒", "implies"),
    "∨": ("|", "||", "+", "or", "sau"),
    "⊕": ("^", "⊻", "xor"),
    "∧": ("&", "&&", "*", "·", "and", "și", "si"),
    "¬": ("!", "~", "not", "nu", "non"),
    "(": ("[",),
    ")": ("]",),
    "0": ("false", "fals"),
    "1": ("true", "adevărat"),
}
SIGNS = {spelling: sign for sign, spellings in SPELLINGS.items() for spelling in (sign, *spellings)}
OPERATIONS: dict[str, Callable[[bool, bool], bool]] = {
    "↔": operator.eq,
    "→": operator.le,
    "∨": operator.or_,
    "⊕": operator.xor,
    "∧": operator.and_,
}
TOKEN = re.compile(r"<[-=]>|[-=]>|&&|\|\||\w+|\S")
NAME = re.compile(r"[^\W\d]\w*")
# `Y = A or B` names the result.
NAMED = re.compile(rf"\s*({NAME.pattern})\s*=(?![=>])(.*)", re.DOTALL)


@dataclass(frozen=True)
class Formula:
    """A name or a constant; or an operation, with its parts."""

    sign: str
    parts: tuple["Formula", ...] = ()

    def value(self, given: Mapping[str, bool]) -> bool:
        values = [part.value(given) for part in self.parts]
        if not values:
            return given.get(self.sign, self.sign == "1")
        if self.sign == "¬":
            return not values[0]
        # Only → cares which way a run of them is grouped, and it goes from the right.
        found = values.pop()
        while values:
            found = OPERATIONS[self.sign](values.pop(), found)
        return found

    def __str__(self) -> str:
        """With brackets wherever two operations meet."""
        parts = [f"({part})" if len(part.parts) > 1 else str(part) for part in self.parts]
        return f" {self.sign} ".join(parts) if len(parts) > 1 else self.sign + "".join(parts)


@dataclass(frozen=True)
class TruthTable:
    formula: Formula
    names: list[str]
    target: str

    @classmethod
    def of(cls, text: str) -> "TruthTable":
        if len(text) > MAX_LETTERS:
            raise DtvizError("formula.too_long", most=MAX_LETTERS)
        named = NAMED.fullmatch(text)
        tokens = [SIGNS.get(token.lower(), token) for token in TOKEN.findall(named[2] if named else text)]
        names = sorted({*filter(NAME.fullmatch, tokens)}, key=_natural_order)
        formula = _Parser(tokens).whole()
        if not 1 <= len(names) <= MAX_NAMES:
            raise DtvizError("formula.names", count=len(names), most=MAX_NAMES)
        target = named[1] if named else "Y"
        while target in names:
            target += "_"
        return cls(formula, names, target)

    def csv(self) -> bytes:
        lines = [[*self.names, self.target]]
        for values in product((False, True), repeat=len(self.names)):
            result = self.formula.value(dict(zip(self.names, values, strict=True)))
            lines.append([str(int(value)) for value in (*values, result)])
        return "".join(",".join(line) + "\n" for line in lines).encode()


def _natural_order(name: str) -> list[str | int]:
    """x2 comes before x10."""
    return [int(part) if at % 2 else part for at, part in enumerate(re.split("([0-9]+)", name))]


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.rest, self.nesting = tokens[::-1], 0

    def whole(self) -> Formula:
        formula = self._run([*OPERATIONS])
        if self.rest:
            raise DtvizError(
                "formula.unopened" if self.rest[-1] == ")" else "formula.operation", found=self._next
            )
        return formula

    @property
    def _next(self) -> str:
        return shorten(self.rest[-1])

    def _takes(self, sign: str) -> bool:
        return bool(self.rest and self.rest[-1] == sign and self.rest.pop())

    def _run(self, signs: list[str]) -> Formula:
        """Parts that the first of these signs joins. Each part has only the tighter ones."""
        if not signs:
            return self._operand()
        parts = [self._run(signs[1:])]
        while self._takes(signs[0]):
            parts.append(self._run(signs[1:]))
        return Formula(signs[0], tuple(parts)) if len(parts) > 1 else parts[0]

    def _operand(self) -> Formula:
        if not self.rest:
            raise DtvizError("formula.ends")
        if self.rest[-1] in ("0", "1") or NAME.fullmatch(self.rest[-1]):
            return Formula(self.rest.pop())
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise DtvizError("formula.too_deep", most=MAX_NESTING)
        if self._takes("¬"):
            found = Formula("¬", (self._operand(),))
        elif self._takes("("):
            found = self._run([*OPERATIONS])
            if not self._takes(")"):
                raise (
                    DtvizError("formula.operation", found=self._next)
                    if self.rest
                    else DtvizError("formula.unclosed")
                )
        else:
            raise DtvizError("formula.operand", found=self._next)
        self.nesting -= 1
        return found
