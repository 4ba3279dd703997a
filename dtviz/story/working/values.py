"""The working of a tree that predicts numbers: the mean, R and ΔR."""

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np

from dtviz.engine import Split, Summary
from dtviz.story.conditions import mean_digits
from dtviz.story.formula import Line, Working, fraction, is_exact, is_short, over, result, signed, summed, tex
from dtviz.story.working.node import NodeWorking

# Up to this many rows, a sum is written out term by term; up to ten times as many, it is done in fractions.
SPELLED_ROWS = 6

Targets = list[tuple[Fraction, Fraction]] | None


class ValueWorking(NodeWorking):
    """ŷ = Σ y / n, R(S) = Σ (y − ŷ)² and ΔR = R(S) − (R(S_L) + R(S_R))."""

    def impurity(self) -> Working:
        targets = self._targets()
        lines = (self._mean_line("", self.node, targets), self._error_line("", "S", self.node, targets))
        return Working(lines, (self._mean_error_line(),))

    def leaf(self) -> Working:
        working = self.impurity()
        return Working(working.lines[:1], (working.lines[1], *working.details))

    def rule(self, width: int) -> Working:
        """The formula for the gain, before any numbers go in."""
        rest = r"- (R(S_L) + R(S_R))" if width == 2 else r"- \sum_c R(S_c)"
        return Working((Line("", (r"\Delta R = R(S)", rest)),))

    def gain(self, split: Split) -> Working:
        """The details start with R before the split, and end with R after it."""
        node, known = self.node, self._known(split)
        named = self._branches(split, known)
        groups = [self._targets(split, position) for position in range(len(named))]
        top = known or node
        answering_rows = [row for group in groups for row in group or ()] or None
        exact = [_exact_error(targets) for targets in (answering_rows, *groups)]
        values = [value for value in exact if value is not None]
        amounts = [*map(self.scale.impurity, (top, *(part for *_, part in named)))]
        whole = [*map(_is_unrounded, amounts, exact)]
        gain = values[0] - sum(values[1:]) if all(whole) else None
        before, *impurities = map(self._number, amounts, exact)
        pieces = [rf"\Delta R = {before}", *summed(impurities, "- (", ")")]
        line = Line("", (*pieces, *self._result(self.scale.total(split.gain), gain)))
        details = [self._error_line(self.translate("working.before"), "S", node, self._targets())]
        if known:
            details.append(self._error_line(self.translate("working.known"), "K", known, answering_rows))
        for (label, symbol, part), targets in zip(named, groups, strict=True):
            details += [self._mean_line(label, part, targets), self._error_line("", symbol, part, targets)]
        left = sum(values[1:], Fraction()) if len(values) == len(exact) and all(whole[1:]) else None
        after = self._result(self.scale.total(node.impurity - split.gain), left)
        added = Line(self.translate("working.added"), (*summed(impurities), *after))
        return Working((line,), (*details, self._what_is_left(split) if known else added))

    def _targets(self, split: Split | None = None, position: int = 0) -> Targets:
        """The targets and weights of the node or of one branch, as the decimals that were typed; None if too many."""
        if self.node.samples > 10 * SPELLED_ROWS:
            return None
        data, rows = self.tree.data, np.sort(self.node.rows)
        if split is not None:
            rows = rows[split.route(data.features[split.feature].values[rows]) == position]
        pairs = zip(data.target[rows].tolist(), data.weights_of(rows).tolist(), strict=True)
        return [(_as_typed(y), _as_typed(w)) for y, w in pairs]

    def _times(self, weight: Fraction) -> str:
        return "" if weight == 1 else rf"{tex(self.translate.number(float(weight), 6))} \cdot "

    def _mean_line(self, label: str, summary: Summary, targets: Targets) -> Line:
        if targets and len(targets) <= SPELLED_ROWS:
            terms = (self._times(w) + signed(self.translate.number(float(y), 12)) for y, w in targets)
            total = " + ".join(terms)
        else:
            total = tex(self.translate.number(summary.prediction * summary.weight, mean_digits(summary) + 3))
        ending = self._result(self.wording.prediction(summary), _exact_mean(targets))
        rows = tex(self.translate.number(summary.weight, 6))
        # The sum over the rows may be the mean's own fraction.
        return Line(label, (r"\hat{y}", *dict.fromkeys([f"= {over(total, rows)}", *ending])))

    def _error_line(self, label: str, symbol: str, summary: Summary, targets: Targets) -> Line:
        shown = self.wording.prediction(summary), _exact_mean(targets)
        mean = self._number(*shown)
        mean = f"({mean})" if summary.prediction < 0 else mean
        if targets and len(targets) <= SPELLED_ROWS:
            written = ((self._times(w), tex(self.translate.number(float(y), 12))) for y, w in targets)
            terms = summed(rf"{times}\left({y} - {mean}\right)^2" for times, y in written)
        else:
            terms = [rf"\sum {'w ' if self.tree.data.weighted else ''}\left(y - {mean}\right)^2"]
        ending = self._result(
            self.scale.impurity(summary), _exact_error(targets) if _is_unrounded(*shown) else None
        )
        return Line(label, (f"R({symbol}) =", *terms, *ending))

    def _mean_error_line(self) -> Line:
        node, targets = self.node, self._targets()
        error = _exact_error(targets)
        whole = error is not None and is_exact(self.scale.impurity(node), error)
        exact = error and error / sum(w for _, w in targets or ()) if whole else None
        ending = result(self.translate.rounded(node.impurity, 4), exact)[-1]
        share = over(tex(self.scale.impurity(node)), tex(self.translate.number(node.weight, 6)))
        return Line(self.translate("working.mean_error"), (over("R(S)", "|S|"), f"= {share}", ending))

    @staticmethod
    def _number(text: str, value: Fraction | None) -> str:
        """A decimal where it is exact or the fraction is long, else the fraction."""
        return fraction(value) if value and _repeats(value) and not is_exact(text, value) else tex(text)

    @staticmethod
    def _result(text: str, value: Fraction | None) -> list[str]:
        ending = result(text, value)
        return ending if value and _repeats(value) else ending[-1:]


@lru_cache(maxsize=4096)
def _as_typed(number: float) -> Fraction:
    return Fraction(repr(number))


def _repeats(value: Fraction) -> bool:
    """Whether a fraction is short and its decimals never end, as with 361/30."""
    return is_short(value) and value.denominator < 100 and 10**6 % value.denominator != 0


def _is_unrounded(text: str, value: Fraction | None) -> bool:
    """Whether a formula has the value itself, as `text` or as a fraction. What it makes of a rounded one gets ≈."""
    return value is not None and (is_exact(text, value) or _repeats(value))


def _moments(targets: list[tuple[Fraction, Fraction]]) -> tuple[int, int, int, int, int]:
    """Σ w, Σ w·y and Σ w·y², with y and w counted in steps that make them whole; and the steps in 1 of each."""
    per_y, per_w = (math.lcm(*(one.denominator for one in column)) for column in zip(*targets, strict=True))
    whole = [(y.numerator * per_y // y.denominator, w.numerator * per_w // w.denominator) for y, w in targets]
    weight, total, squares = (sum([w * y**power for y, w in whole]) for power in range(3))
    return weight, total, squares, per_y, per_w


def _exact_mean(targets: Targets) -> Fraction | None:
    if not targets:
        return None
    weight, total, _, per_y, _ = _moments(targets)
    return Fraction(total, weight * per_y)


def _exact_error(targets: Targets) -> Fraction | None:
    """Σ w·(y − ŷ)² = Σ w·y² − (Σ w·y)² / Σ w"""
    if not targets:
        return None
    weight, total, squares, per_y, per_w = _moments(targets)
    return Fraction(squares * weight - total**2, weight * per_y**2 * per_w)
