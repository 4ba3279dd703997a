"""The arithmetic of a node and of a split, in the lesson's notation, for a student to check by hand."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from dtviz.engine import CRITERIA, Criterion, Node, Split, Summary, Tree, branches
from dtviz.story.conditions import Wording, blanks, mean_digits
from dtviz.story.formula import (
    Line,
    Working,
    fraction,
    is_short,
    over,
    result,
    shows_exactly,
    signed,
    summed,
    tex,
)
from dtviz.story.scale import Scale

# Up to this many rows, a sum is written out term by term; up to ten times as many, it is done in fractions.
SPELLED_ROWS = 6


def working_for(tree: Tree, node: Node, wording: Wording) -> "ClassWorking | ValueWorking":
    """The writer of one node's arithmetic."""
    return (ValueWorking if tree.data.classes is None else ClassWorking)(tree, node, wording)


def branch_symbols(count: int) -> list[str]:
    return ["S_L", "S_R"] if count == 2 else [f"S_{{{position + 1}}}" for position in range(count)]


def class_counts(summary: Summary) -> tuple[int, ...]:
    assert isinstance(summary.value, tuple)
    return summary.value


def impurity_line(
    criterion: Criterion, counts: Sequence[int], shown: str, label: str = "", of: str = "S"
) -> Line:
    """`G(S) = 1 − (5/14)² − (9/14)² = 45/98 ≈ 0.459`, where `shown` is the last number."""
    start, *terms = criterion.written(counts)
    pieces = (f"{criterion.symbol}({of}) = {start}".rstrip(), *terms, *result(shown, criterion.exact(counts)))
    return Line(label, pieces)


class _NodeWorking:
    def __init__(self, tree: Tree, node: Node, wording: Wording) -> None:
        self.tree, self.node, self.wording, self.say = tree, node, wording, wording.say
        self.scale, self.criterion = Scale.of(tree, node, wording.say), tree.options.criterion

    def _labels(self, split: Split) -> list[str]:
        return self.wording.answers(split, missing=blanks(self.tree, self.node, split.feature) > 0)


class ClassWorking(_NodeWorking):
    """The criterion's own i(S), and Δi = i(S) − Σ |S_c|/|S| · i(S_c)."""

    def impurity(self) -> Working:
        return Working((self._impurity_line("", "S", self.node),))

    def leaf(self) -> Working:
        best = class_counts(self.node)[int(self.node.prediction)]
        share = Fraction(best, self.node.samples)
        pieces = (r"\max_k p_k", f"= {over(best, self.node.samples)}")
        ending = result(self.say.fixed(float(share)), share)[-1]
        line = Line(self.wording.prediction(self.node), (*pieces, ending))
        return Working((line,), self.impurity().lines)

    def rule(self, width: int) -> Working:
        """The formula for the gain, before any numbers go in."""
        if width == 2:
            terms = [rf"- {over(f'|{side}|', '|S|')} \cdot i({side})" for side in branch_symbols(2)]
        else:
            terms = [rf"- \sum_c {over('|S_c|', '|S|')} \cdot i(S_c)"]
        return Working((Line("", (r"\Delta i = i(S)", *terms)),))

    def gain(self, split: Split) -> Working:
        """The details start with the impurity before the split, and end with the impurity after it."""
        node, parts = self.node, branches(self.tree, self.node.id, split)
        exact = [self.criterion.exact(class_counts(summary)) for summary in (node, *parts)]
        known = [value for value in exact if value is not None]
        after = gain = None
        if len(known) == len(exact):
            weights = (Fraction(part.samples, node.samples) for part in parts)
            after = sum((w * value for w, value in zip(weights, known[1:], strict=True)), Fraction(0))
            gain = known[0] - after
        if all(map(is_short, exact)):
            before, *shown = map(fraction, known)
        else:
            before, *shown = (tex(self.scale.impurity(summary)) for summary in (node, *parts))
        terms = [rf"{over(p.samples, node.samples)} \cdot {i}" for p, i in zip(parts, shown, strict=True)]
        ending = result(self.scale.total(split.gain), gain)
        if not all(map(is_short, exact)):
            ending = ending[-1:]
        lines = [Line("", (rf"\Delta i = {before}", *(f"- {term}" for term in terms), *ending))]
        named = zip(self._labels(split), branch_symbols(len(parts)), parts, strict=True)
        weighted = result(self.scale.total(node.impurity - split.gain), after)
        details = [
            self._impurity_line(self.say("working.before"), "S", node),
            *(self._impurity_line(label, symbol, part) for label, symbol, part in named),
        ]
        if self.criterion.by_ratio:
            sizes, entropy = [part.samples for part in parts], CRITERIA["entropy"]
            information = self.scale.text(float(entropy.impurity(np.array(sizes))))
            ratio = over(tex(self.scale.total(split.gain)), tex(information))
            score = result(self.scale.text(split.score), None)
            lines.append(Line(self.say("working.gain_ratio"), (ratio, *score)))
            pieces = (*entropy.written(sizes)[1:], *result(information, entropy.exact(sizes)))
            details.append(Line(self.say("working.split_information"), pieces))
        return Working(tuple(lines), (*details, Line(self.say("working.after"), (*summed(terms), *weighted))))

    def _impurity_line(self, label: str, symbol: str, summary: Summary) -> Line:
        return impurity_line(
            self.criterion, class_counts(summary), self.scale.impurity(summary), label, symbol
        )


class ValueWorking(_NodeWorking):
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
        node, parts = self.node, branches(self.tree, self.node.id, split)
        groups = [self._targets(split, position) for position in range(len(parts))]
        exact = [_exact_error(targets) for targets in (self._targets(), *groups)]
        known = [value for value in exact if value is not None]
        gain = known[0] - sum(known[1:]) if len(known) == len(exact) else None
        before, *shown = (
            self._number(self.scale.impurity(summary), value)
            for summary, value in zip((node, *parts), exact, strict=True)
        )
        pieces = [rf"\Delta R = {before}", *summed(shown, "- (", ")")]
        line = Line("", (*pieces, *self._result(self.scale.total(split.gain), gain)))
        details = [self._error_line(self.say("working.before"), "S", node, self._targets())]
        named = zip(self._labels(split), branch_symbols(len(parts)), parts, groups, strict=True)
        for label, symbol, part, targets in named:
            details += [self._mean_line(label, part, targets), self._error_line("", symbol, part, targets)]
        after = self._result(
            self.scale.total(node.impurity - split.gain), None if gain is None else known[0] - gain
        )
        return Working((line,), (*details, Line(self.say("working.added"), (*summed(shown), *after))))

    def _targets(self, split: Split | None = None, position: int = 0) -> list[Fraction] | None:
        """The targets of the node or of one branch, as the decimals that were typed; None if too many."""
        if self.node.samples > 10 * SPELLED_ROWS:
            return None
        rows = np.sort(self.tree.rows(self.node.id))
        if split is not None:
            rows = rows[split.route(self.tree.data.features[split.feature].values[rows]) == position]
        return [Fraction(repr(value)) for value in self.tree.data.target[rows].tolist()]

    def _mean_line(self, label: str, summary: Summary, targets: list[Fraction] | None) -> Line:
        if targets and len(targets) <= SPELLED_ROWS:
            total = " + ".join(signed(self.say.number(float(y), 12)) for y in targets)
        else:
            total = tex(self.say.number(summary.prediction * summary.samples, mean_digits(summary) + 3))
        ending = self._result(self.wording.prediction(summary), _exact_mean(targets))
        return Line(label, (r"\hat{y}", f"= {over(total, summary.samples)}", *ending))

    def _error_line(self, label: str, symbol: str, summary: Summary, targets: list[Fraction] | None) -> Line:
        mean = self._number(self.wording.prediction(summary), _exact_mean(targets))
        mean = f"({mean})" if summary.prediction < 0 else mean
        if targets and len(targets) <= SPELLED_ROWS:
            values = (tex(self.say.number(float(y), 12)) for y in targets)
            terms = summed(rf"\left({y} - {mean}\right)^2" for y in values)
        else:
            terms = [rf"\sum \left(y - {mean}\right)^2"]
        ending = self._result(self.scale.impurity(summary), _exact_error(targets))
        return Line(label, (f"R({symbol}) =", *terms, *ending))

    def _mean_error_line(self) -> Line:
        node, error = self.node, _exact_error(self._targets())
        ending = result(self.say.number(node.impurity, 4), error and error / node.samples)[-1]
        share = over(tex(self.scale.impurity(node)), node.samples)
        return Line(self.say("working.mean_error"), (over("R(S)", "|S|"), f"= {share}", ending))

    @staticmethod
    def _number(text: str, value: Fraction | None) -> str:
        """A decimal where it is exact or the fraction is long, else the fraction."""
        return fraction(value) if value and _repeats(value) and not shows_exactly(text, value) else tex(text)

    @staticmethod
    def _result(text: str, value: Fraction | None) -> list[str]:
        ending = result(text, value)
        return ending if value and _repeats(value) else ending[-1:]


def _repeats(value: Fraction) -> bool:
    """A short fraction such as 361/30, whose decimals never end."""
    return is_short(value) and value.denominator < 100 and 10**6 % value.denominator != 0


def _exact_mean(targets: list[Fraction] | None) -> Fraction | None:
    return sum(targets, Fraction(0)) / len(targets) if targets else None


def _exact_error(targets: list[Fraction] | None) -> Fraction | None:
    mean = _exact_mean(targets)
    return None if mean is None or not targets else sum(((y - mean) ** 2 for y in targets), Fraction(0))
