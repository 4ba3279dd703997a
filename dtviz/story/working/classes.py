"""The working of a tree that predicts classes: impurity, gain and gain ratio."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from dtviz.engine import CRITERIA, Criterion, Split, Summary
from dtviz.story.formula import Line, Working, fraction, is_short, over, result, summed, tex
from dtviz.story.notation import notation_for
from dtviz.story.scale import Scale
from dtviz.story.working.node import NodeWorking
from dtviz.text import Translator

# Enough for a student to get our three decimals from the weights that are shown.
WEIGHT_DIGITS = 4
# A float as Python writes it.
LONG_NUMBER = re.compile(r"\d+(?:\.\d+)?e[-+]\d+|\d+\.\d+")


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


class ClassWorking(NodeWorking):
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
        entropy = CRITERIA["entropy"]
        divisor = float(entropy.impurity(np.array(sizes))) if self.criterion.by_ratio else 1.0
        translate, scale = self.translate, self._fine_enough(split, divisor)
        gain = tex(scale.total(split.gain))
        lines, details = list[Line](), list[Line]()
        if split.penalty:
            cost = over(rf"\log_2 {split.cuts}", tex(translate.weight(self.node.size)))
            penalty = result(scale.text(split.penalty), None)
            details.append(Line(translate("working.penalty"), (cost, *penalty)))
            gain += f" - {tex(scale.text(split.penalty))}"
        score = result(self.scale.text(split.score), None) if split.penalty or self.criterion.by_ratio else []
        if split.barred == "penalty":
            lines.append(Line(translate("working.less_penalty"), (gain, r"\le 0")))
        elif self.criterion.by_ratio:
            information = scale.text(divisor)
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

    def _fine_enough(self, split: Split, divisor: float) -> Scale:
        """Small numbers get more decimals, until a score that is worked out from them is within 2% of its own."""
        scale = self.scale
        if split.score <= scale.noise or not (split.penalty or self.criterion.by_ratio):
            return scale
        for places in range(scale.places, scale.places + 4):
            gain, cost, by = (round(value, places) for value in (split.gain, split.penalty, divisor))
            if by and math.isclose((gain - cost) / by, split.score, rel_tol=0.02):
                break
        return replace(scale, places=places)

    def _impurity_line(self, label: str, symbol: str, summary: Summary) -> Line:
        text = self.scale.impurity(summary)
        return impurity_line(self.criterion, class_counts(summary), text, self.translate, label, symbol)

    def _share(self, part: float, whole: float) -> str:
        return over(*(tex(self.translate.weight(weight, WEIGHT_DIGITS)) for weight in (part, whole)))
