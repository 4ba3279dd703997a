"""C4.5's estimates of a leaf's errors, worked out."""

import math

from dtviz.engine import pessimistic
from dtviz.engine.pessimistic import PessimisticStep, estimate, unit
from dtviz.engine.subtrees import Subtree
from dtviz.story import Line, Working, about, over, summed, tex
from dtviz.text import Translator

# A branch with more leaves than this shows only their sum; with more than half as many, no working for each.
MAX_TERMS = 8


class Estimates:
    """U(N, e) is the estimate for a leaf of N rows with e of them wrong."""

    def __init__(self, confidence: float, translate: Translator) -> None:
        self.translate, self.confidence = translate, confidence
        self.c = tex(translate.number(confidence))
        self.z = tex(translate.fixed(pessimistic.z_score(confidence), 4))

    def rule(self) -> Working:
        translate = self.translate
        spread, bound = _wilson("N", "m", "z", "s", "z^2", "z^2/2", "z^2/4")
        lines = (
            Line(translate("pessimistic.none_wrong"), ("U(N; 0)", r"= N \cdot (1 - c^{1/N})")),
            Line(translate("pessimistic.some_wrong"), ("U(N; e)", bound)),
            Line("", (f"m = e + {tex(translate.number(0.5))}",)),
            Line("", (spread,)),
            Line(translate("pessimistic.confidence"), (rf"c = {self.c}; \quad z \approx {self.z}",)),
        )
        return Working(lines)

    def working(self, verdict: PessimisticStep) -> Working:
        leaf = pessimistic.leaf(verdict.branch)
        lines = [self._sum("as_leaf", leaf), self._sum("as_branch", verdict.branch)]
        if verdict.raised and verdict.raised.children:
            lines.append(self._sum("as_raised", verdict.raised))
        own = _leaves(verdict.branch)
        cases = dict.fromkeys(map(_counts, [leaf, *own] if 2 * len(own) <= MAX_TERMS else [leaf]))
        details = [line for case in cases for line in self._worked(*case)]
        return Working(tuple(lines), (*details, self._constants()))

    def _constants(self) -> Line:
        square = pessimistic.z_score(self.confidence) ** 2
        parts = {"z^2": square, "z^2/2": square / 2, "z^2/4": square / 4}
        pieces = (rf"\quad {name} {about(self.translate.fixed(value, 4))}" for name, value in parts.items())
        return Line("", (rf"z \approx {self.z}", *pieces))

    def _name(self, N: float, e: float) -> str:
        return f"U({tex(self.translate.weight(N))}; {tex(self.translate.weight(e))})"

    def _about(self, value: float) -> str:
        return about(self.translate.fixed(value))

    def _sum(self, label: str, branch: Subtree) -> Line:
        names = [self._name(*_counts(leaf)) for leaf in _leaves(branch)]
        terms = summed(names) if len(names) <= MAX_TERMS else [r"\sum U"]
        return Line(self.translate(f"pessimistic.{label}"), (*terms, self._about(estimate(branch))))

    def _worked(self, N: float, e: float) -> list[Line]:
        translate, name, rows = self.translate, self._name(N, e), tex(self.translate.weight(N))
        value = self._about(pessimistic.estimated_errors(N, e, self.confidence))
        if not e:
            return [Line("", (name, rf"= {rows} \cdot (1 - {self.c}^{{1/{rows}}})", value))]
        if e < 1:
            none, one = self._name(N, 0), self._name(N, 1)
            pieces = (name, f"= {none}", rf"+ {tex(translate.weight(e))} \cdot ({one} - {none})", value)
            return [Line("", pieces), *self._worked(N, 0), *self._worked(N, 1)]
        if e + 0.5 >= N:
            larger = rf"= \max({rows}; {tex(translate.weight(e))})"
            return [Line(translate("pessimistic.all_wrong"), (name, larger, value))]
        m, z = tex(translate.weight(e + 0.5)), pessimistic.z_score(self.confidence)
        s = tex(translate.fixed(math.sqrt((e + 0.5) * (1 - (e + 0.5) / N) + z**2 / 4)))
        squares = (tex(translate.fixed(z**2 / part, 4)) for part in (1, 2, 4))
        spread, bound = _wilson(rows, m, self.z, s, *squares)
        return [Line("", (spread, rf"\approx {s}")), Line("", (name, bound, value))]


def _wilson(N: str, m: str, z: str, s: str, square: str, half: str, quarter: str) -> tuple[str, str]:
    """N times the upper Wilson bound of m/N, multiplied out so that it fits on a line. The last three are of z²."""
    spread = rf"s = \sqrt{{{m} \cdot (1 - {m}/{N}) + {quarter}}}"
    return spread, "= " + over(rf"{m} + {half} + {z} \cdot {s}", f"1 + {square}/{N}")


def _counts(leaf: Subtree) -> tuple[float, float]:
    return leaf.S.weight / unit(leaf.S), leaf.S.errors / unit(leaf.S)


def _leaves(branch: Subtree) -> list[Subtree]:
    """The leaves that have rows. An empty one makes no errors."""
    if branch.children:
        return [leaf for child in branch.children for leaf in _leaves(child)]
    return [branch] if branch.S.samples else []
