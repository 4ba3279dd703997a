"""The arithmetic of a node and of a split, in the lesson's notation, for a student to check by hand."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from dtviz.engine import CRITERIA, Criterion, Node, Split, Summary, Tree, branches, known_summary
from dtviz.engine.criteria import SecondOrder
from dtviz.story.conditions import Wording, mean_digits, skips_rows
from dtviz.story.formula import Line, Working, fraction, is_exact, is_short, over, result, signed, summed, tex
from dtviz.story.notation import branch_symbols, notation_for
from dtviz.story.scale import Scale
from dtviz.story.second_order import SecondOrderWorking
from dtviz.text import Translator

# Up to this many rows, a sum is written out term by term; up to ten times as many, it is done in fractions.
SPELLED_ROWS = 6
# Enough for a student to get our three decimals from the weights that are shown.
WEIGHT_DIGITS = 4
# A float as Python writes it.
LONG_NUMBER = re.compile(r"\d+(?:\.\d+)?e[-+]\d+|\d+\.\d+")

Targets = list[tuple[Fraction, Fraction]] | None


def working_for(
    tree: Tree, node: Node, wording: Wording
) -> "ClassWorking | ValueWorking | SecondOrderWorking":
    """The writer of one node's arithmetic."""
    if isinstance(tree.options.criterion, SecondOrder):
        return SecondOrderWorking(tree, node, wording)
    return (ValueWorking if tree.data.classes is None else ClassWorking)(tree, node, wording)


def class_counts(summary: Summary) -> tuple[Any, ...]:
    """The number of rows in each class, or their weight."""
    assert isinstance(summary.value, tuple)
    return summary.value


def impurity_line(
    criterion: Criterion,
    counts: Sequence[float],
    text: str,
    translate: Translator,
    label: str = "",
    of: str = "S",
) -> Line:
    """`G(S) = 1 − (5/14)² − (9/14)² = 45/98 ≈ 0.459`, where `text` is the last number."""
    start, *rest = _impurity_pieces(criterion, tuple(counts), text, translate)
    return Line(label, (f"{notation_for(criterion, translate).impurity(of)} = {start}".rstrip(), *rest))


@lru_cache(maxsize=4096)
def _impurity_pieces(
    criterion: Criterion, counts: tuple[float, ...], text: str, translate: Translator
) -> tuple[str, ...]:
    return *_written(criterion, counts, translate), *result(text, _exact(criterion, counts))


def _written(criterion: Criterion, counts: Sequence[float], translate: Translator) -> list[str]:
    """Sums of weights are rounded, and get the language's decimal mark."""
    if all(isinstance(count, int) for count in counts):
        return criterion.written(counts)
    return [
        LONG_NUMBER.sub(lambda found: tex(translate.weight(float(found[0]), WEIGHT_DIGITS)), piece)
        for piece in criterion.written(counts)
    ]


def _whole(weights: Sequence[float]) -> list[int] | None:
    return [round(one) for one in weights] if all(one == round(one) for one in weights) else None


@lru_cache(maxsize=4096)
def _exact(criterion: Criterion, counts: tuple[float, ...]) -> Fraction | None:
    whole = _whole(counts)
    return criterion.exact(whole) if whole else None


def _weighted_mean(values: Sequence[Fraction], weights: Sequence[float], whole: float) -> Fraction:
    """Σ weight · value / whole, for whole weights. It is added up in integers, since `Fraction` is slow."""
    top, bottom = 0, 1
    for value, weight in zip(values, weights, strict=True):
        top, bottom = (
            top * value.denominator + round(weight) * value.numerator * bottom,
            bottom * value.denominator,
        )
    return Fraction(top, bottom * round(whole))


class _NodeWorking:
    def __init__(self, tree: Tree, node: Node, wording: Wording) -> None:
        self.tree, self.node, self.wording, self.translate = tree, node, wording, wording.translate
        self.scale, self.criterion = Scale.of(tree, node, wording.translate), tree.options.criterion
        self.notation = notation_for(self.criterion, self.translate)

    def _known(self, split: Split) -> Summary | None:
        """K, where the algorithm leaves some rows out of a split's score."""
        skips = skips_rows(self.tree, self.node, split)
        return known_summary(self.tree, self.node.id, split) if skips else None

    def _branches(self, split: Split, known: Summary | None) -> list[tuple[str, str, Summary]]:
        """The answer, the symbol and the rows of each branch that has any."""
        labels = self.wording.answers_at(self.tree, self.node, split)
        symbols, parts = branch_symbols(split.width, bool(known)), branches(self.tree, self.node.id, split)
        return [branch for branch in zip(labels, symbols, parts, strict=True) if branch[2].samples]

    def _share(self, part: float, whole: float) -> str:
        return over(*(tex(self.translate.weight(weight, WEIGHT_DIGITS)) for weight in (part, whole)))

    def _what_is_left(self, split: Split) -> Line:
        """With rows left out, the children's impurities do not add up to this, so it comes from the gain."""
        scale, node = self.scale, self.node
        ending = result(scale.total(node.impurity - split.gain), None)
        pieces = (tex(scale.impurity(node)), f"- {tex(scale.total(split.gain))}", *ending)
        return Line(self.translate("working.left"), pieces)


class ClassWorking(_NodeWorking):
    """The criterion's own i(S), and Δi = i(S) − Σ |S_c|/|S| · i(S_c)."""

    def impurity(self) -> Working:
        return Working((self._impurity_line("", "S", self.node),) if self.node.samples else ())

    def leaf(self) -> Working:
        """The working of the predicted class's share. An empty leaf has its parent's shares."""
        node = self.node
        best, total = node.votes[int(node.prediction)], node.weight or sum(node.votes)
        whole = _whole([best, total])
        ending = result(self.translate.fixed(best / total), Fraction(*whole) if whole else None)[-1]
        line = Line(self.wording.prediction(node), (r"\max_k p_k", f"= {self._share(best, total)}", ending))
        return Working((line,), self.impurity().lines)

    def rule(self, width: int) -> Working:
        """The formula for the gain, before any numbers go in."""
        return Working((Line("", self.notation.rule(width)),))

    def gain(self, split: Split) -> Working:
        """The working of a split's gain. Its details run from the impurity before the split to that after it."""
        node, known = self.node, self._known(split)
        named = self._branches(split, known)
        top, parts = known or node, [part for *_, part in named]
        exact = [_exact(self.criterion, class_counts(summary)) for summary in (top, *parts)]
        values = [value for value in exact if value is not None]
        after = gain = None
        if len(values) == len(exact):
            after = _weighted_mean(values[1:], [part.weight for part in parts], top.weight)
            gain = (
                (values[0] - after) * Fraction(top.weight) / Fraction(node.weight)
                if known
                else values[0] - after
            )
        if all(map(is_short, exact)):
            before, *impurities = map(fraction, values)
        else:
            before, *impurities = (tex(self.scale.impurity(summary)) for summary in (top, *parts))
        terms = [
            rf"{self._share(p.weight, top.weight)} \cdot {i}" for p, i in zip(parts, impurities, strict=True)
        ]
        ending = result(self.scale.total(split.gain), gain)
        if not all(map(is_short, exact)):
            ending = ending[-1:]
        pieces = [before, *(f"- {term}" for term in terms)]
        details = [self._impurity_line(self.translate("working.before"), "S", node)]
        if known:
            pieces[0] = rf"{self._share(known.weight, node.weight)} \cdot ({before}"
            pieces[-1] += ")"
            details.append(self._impurity_line(self.translate("working.known"), "K", known))
            last = self._what_is_left(split)
        else:
            weighted = result(self.scale.total(node.impurity - split.gain), after)
            last = Line(self.translate("working.after"), (*self.notation.after, *summed(terms), *weighted))
        details += [self._impurity_line(*branch) for branch in named]
        line = Line("", (f"{self.notation.gain} = {pieces[0]}", *pieces[1:], *ending))
        unknown = [node.weight - known.weight] if known else []
        score = self._score(split, [*(part.weight for part in parts), *unknown])
        return Working((line, *score.lines), (*details, *score.details, last))

    def _score(self, split: Split, sizes: list[float]) -> Working:
        """The working from the gain to the score that ranks the split, and to rpart's `improve`."""
        translate, scale, gain = self.translate, self.scale, tex(self.scale.total(split.gain))
        lines, details = list[Line](), list[Line]()
        if split.penalty:
            cost = over(rf"\log_2 {split.cuts}", tex(translate.weight(self.node.size)))
            penalty = result(scale.text(split.penalty), None)
            details.append(Line(translate("working.penalty"), (cost, *penalty)))
            gain += f" - {tex(scale.text(split.penalty))}"
        score = result(scale.text(split.score), None) if split.penalty or self.criterion.by_ratio else []
        if split.barred == "penalty":
            lines.append(Line(translate("working.less_penalty"), (gain, r"\le 0")))
        elif self.criterion.by_ratio:
            entropy = CRITERIA["entropy"]
            information = scale.text(float(entropy.impurity(np.array(sizes))))
            lines.append(Line(translate("working.gain_ratio"), (over(gain, tex(information)), *score)))
            pieces = (
                *_written(entropy, sizes, translate)[1:],
                *result(information, _exact(entropy, tuple(sizes))),
            )
            details.append(Line(translate("working.split_information"), pieces))
        elif split.penalty:
            lines.append(Line(translate("working.less_penalty"), (gain, *score)))
        if self.tree.options.algorithm.reports_improvement:
            improve = translate.rounded(self.node.weight * split.gain, 5)
            pieces = (
                rf"{tex(translate.weight(self.node.weight))} \cdot {self.notation.gain}",
                *result(improve, None),
            )
            details.append(Line(translate("working.improve"), pieces))
        return Working(tuple(lines), tuple(details))

    def _impurity_line(self, label: str, symbol: str, summary: Summary) -> Line:
        text = self.scale.impurity(summary)
        return impurity_line(self.criterion, class_counts(summary), text, self.translate, label, symbol)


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
        return Line(label, (r"\hat{y}", f"= {over(total, rows)}", *ending))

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
