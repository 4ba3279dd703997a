"""Questions about one node and its splits. Each answer comes from the engine, and each mistake is worked too."""

import math
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from dtviz.engine import CRITERIA, Node, Split, Tree, branches, candidates, candidates_among
from dtviz.story.answers import PRINTED_DIGITS, Amount, Cut, Pick, Question
from dtviz.story.by_hand import ByHand, working_places
from dtviz.story.conditions import SIGNS, Wording
from dtviz.story.formula import Line, is_short
from dtviz.story.scale import Scale, measure_name
from dtviz.story.working import working_for
from dtviz.text import Translator

LN_2 = math.log(2)
# More categories than this have too many groupings to list.
MAX_GROUPED = 4


@dataclass(frozen=True)
class Grid:
    """A table in a solution. The rows in `best` stand out."""

    header: list[str]
    rows: list[list[str]]
    best: frozenset[int] = frozenset()


Step = str | Line | Grid


@lru_cache(maxsize=4096)
def key_text(value: float, translate: Translator, *, rational: bool = True, unit: float | None = None) -> str:
    """`0.48`, `12/35 ≈ 0.3429` or `≈ 0.9403`. A small number keeps three digits: `≈ 0.0000346`.

    It reaches the digit `unit`, or else its third, so that the key is itself marked right.
    """
    if abs(value) < 1e-15:
        return translate.count(0)
    size = math.floor(math.log10(abs(value)))
    # Past twelve digits, a sum of floats is not to be trusted.
    needed = 1 - size if unit and translate.decimals else 2 - size
    places = max(min(translate.decimals or 4, 11 - size), needed, -round(math.log10(unit or 1)), 0)
    if math.isclose(value, round(value, places), rel_tol=1e-13, abs_tol=0.5 * 10.0 ** -(places + 7)):
        return translate.number(round(value, places), 12)
    exact = Fraction(value).limit_denominator(999)
    rounded = f"≈ {translate.fixed(value, places)}"
    rational = rational and exact != 0
    return f"{exact} {rounded}" if rational and is_short(exact) and abs(exact - value) < 1e-11 else rounded


def pick(
    prompt: str, options: Sequence[str], right: Iterable[int], translate: Translator, **mistakes: int
) -> Question:
    """A multiple-choice question. `right` and `mistakes` are positions among the options."""
    answer = Pick(tuple(options), frozenset(right), mistakes)
    return Question(prompt, answer, translate.join([options[at] for at in sorted(answer.right)], "or"))


class NodeQuestions:
    """The questions that can be asked about one node of a small tree: its root, unless `node` is given."""

    def __init__(self, tree: Tree, translate: Translator, node: Node | None = None) -> None:
        self.tree, self.translate, self.node = tree, translate, node or tree.nodes[0]
        self.wording, self.criterion = Wording(tree.data, translate), tree.options.criterion
        self.working = working_for(tree, self.node, self.wording)
        self.scale = Scale.of(tree, self.node, translate)
        self.measure = measure_name(tree, translate)
        self.entropy = self.criterion.symbol == "H"

    def best_of(self, feature: int) -> Split | None:
        return next((rival for rival in self.node.rivals if rival.feature == feature), None)

    def is_best(self, split: Split) -> bool:
        return not split.barred and self.node.rivals[0].score - split.score <= self.node.margin

    def impurity(self) -> Question:
        value, counts = self.node.impurity, np.array(self.node.value)
        mistakes = {"natural_log": value * LN_2} if self.entropy else {}
        if self.criterion.name == "gini":
            mistakes["no_one_minus"] = 1 - value
        if mistakes:
            other = CRITERIA["gini" if self.entropy else "entropy"]
            mistakes["other_measure"] = float(other.impurity(counts))
        return self._amount("impurity", value, mistakes)

    def weighted(self, split: Split) -> Question:
        return self._about_split("weighted", split, lambda after: after, {"gain_for_impurity": split.gain})

    def gain(self, split: Split, prompt: str = "") -> Question:
        """C4.5 takes a cost off a threshold's gain. The question says that it wants the gain before that."""
        before, cost = self.node.impurity, (self.best_of(split.feature) or split).penalty
        mistakes = {"impurity_for_gain": before - split.gain} | (
            {"with_cost": split.gain - cost} if cost else {}
        )
        asked = self._about_split("gain", split, lambda after: before - after, mistakes)
        prompt = prompt or asked.prompt
        return replace(asked, prompt=f"{prompt} {self.translate('ask.before_cost')}" if cost else prompt)

    def ratio(self, split: Split) -> Question:
        question = self.wording.question(split)
        by_hand = self._by_hand(split).ratios()
        mistakes = {"gain_for_ratio": split.gain}
        if split.penalty and split.score > 0:
            mistakes = {"ratio_no_cost": split.score * split.gain / (split.gain - split.penalty), **mistakes}
        return self._amount("ratio", split.score, mistakes, by_hand, split=question)

    def merit(self, split: Split) -> Question:
        """The question that asks for a split's score: its gain, gain ratio or fall in R."""
        if self.scale.regression:
            return self.error_drop(split)
        return self.ratio(split) if self.criterion.by_ratio else self.gain(split)

    def its_merit(self, split: Split, *, ranked: bool = True) -> Question:
        """The same, for a split that the question before asks for, and so must not name."""
        if not (self.scale.regression or (ranked and self.criterion.by_ratio)):
            return self.gain(split, self.translate("ask.its_gain"))
        key = "error_drop" if self.scale.regression else "ratio"
        return replace(self.merit(split), prompt=self.translate(f"ask.its_{key}"))

    def mean(self) -> Question:
        mean = self.node.prediction
        return self._amount("mean", mean, {"sum_for_mean": mean * self.node.weight})

    def error(self) -> Question:
        S = self.tree.reaching(self.node.id)
        distances = float(S.weights @ np.abs(S.data.target[S.rows] - self.node.prediction))
        mistakes = {"mean_for_sum": self.node.impurity, "not_squared": distances}
        return self._amount("error", self.scale.amount(self.node), mistakes)

    def error_drop(self, split: Split) -> Question:
        rows = self.node.weight
        mistakes = {"mean_for_sum": split.gain, "impurity_for_gain": rows * (self.node.impurity - split.gain)}
        by_hand = self._by_hand(split).gains()
        question = self.wording.question(split)
        return self._amount("error_drop", rows * split.gain, mistakes, by_hand, split=question)

    def best_feature(self) -> Question:
        rivals = sorted(self.node.rivals, key=lambda rival: rival.feature)
        right = frozenset(at for at, rival in enumerate(rivals) if self.is_best(rival))
        names = tuple(self.wording.name(rival.feature) for rival in rivals)
        merits = {"highest_impurity": [-rival.gain for rival in rivals]}
        if self.criterion.by_ratio:
            costly = max(rivals, key=lambda rival: rival.gain).penalty
            merits["no_cost" if costly else "gain_for_ratio"] = [rival.gain for rival in rivals]
            merits["below_average"] = [rival.score for rival in rivals]
        elif not self.scale.regression:
            merits["unweighted"] = [-self._unweighted(rival) for rival in rivals]
            merits["binary"] = [-min(self._binary(r), default=self.node.impurity - r.gain) for r in rivals]
        mistakes = {name: int(np.argmax(np.round(merit, 10))) for name, merit in merits.items()}
        prompt = self.translate("ask.feature", measure=self.measure)
        return pick(prompt, names, right, self.translate, **mistakes)

    def best_threshold(self, feature: int = 0) -> Question:
        translate, strict = self.translate, self.tree.options.algorithm.strict
        splits = self.thresholds(feature)
        values = np.unique(self.tree.data.columns[feature][self.node.rows])
        places = values.searchsorted([s.threshold or 0.0 for s in splits], "left" if strict else "right")
        spans = [(values.item(place - 1), values.item(place)) for place in places.tolist()]
        best = [at for at, split in enumerate(splits) if self._gains_most(split, splits)]
        mistakes = {"highest_impurity": spans[int(np.argmin(np.round([split.gain for split in splits], 10)))]}
        if not self.scale.regression:
            mistakes["unweighted"] = spans[int(np.argmin(np.round(list(map(self._unweighted, splits)), 10)))]
        right, (sign, _), (other, _) = tuple(spans[at] for at in best), SIGNS[strict], SIGNS[not strict]
        ranges = [f"{translate.exact(low)} {sign} t {other} {translate.exact(high)}" for low, high in right]
        question = self.wording.question(splits[best[0]])
        key = translate("ask.threshold_key", question=question, ranges=translate.join(ranges, "or"))
        prompt = translate("ask.threshold", feature=self.wording.name(feature), sign=sign)
        return Question(prompt, Cut(right, mistakes, strict), key)

    def best_grouping(self, feature: int) -> Question:
        """The question of which of a feature's splits into two groups is best."""
        found = candidates(self.tree, self.node.id, feature)
        splits = [found.split(position) for position in range(len(found.gain))]
        names = tuple(" | ".join(self.wording.answers(split, missing=False)) for split in splits)
        right = frozenset(at for at, split in enumerate(splits) if self._gains_most(split, splits))
        prompt = self.translate("ask.grouping", feature=self.wording.name(feature))
        return pick(prompt, names, right, self.translate)

    def thresholds(self, feature: int = 0) -> list[Split]:
        """A feature's threshold splits, each once, with its missing values on their better side."""
        found, best = candidates(self.tree, self.node.id, feature), dict[float, Split]()
        for split in map(found.split, range(len(found.gain))):
            if split.threshold is not None and split.gain > best.setdefault(split.threshold, split).gain:
                best[split.threshold] = split
        return list(best.values())

    def worked(self, split: Split) -> list[Step]:
        """A split's branches as a table, then its arithmetic."""
        translate, wording, writer = self.translate, self.wording, copy(self.working)
        writer.scale = replace(self.scale, places=working_places(split, self.scale)[-1])
        working = writer.gain(split)
        classes = [wording.label(label) for label in self.tree.data.classes or ()]
        answers = wording.answers_at(self.tree, self.node, split)
        rows = []
        for answer, part in zip(answers, branches(self.tree, self.node.id, split), strict=True):
            values = map(translate.weight, part.votes) if classes else [wording.prediction(part)]
            rows.append([answer, translate.weight(part.weight), *values])
        header = [wording.name(split.feature), self.size_name, *(classes or ["ŷ"])]
        return [Grid(header, rows), *working.details[1:], *working.lines]

    @property
    def size_name(self) -> str:
        """The heading of a column that has |S|."""
        return self.translate("solution.rows" if self.tree.data.in_rows else "solution.total_weight")

    def ranked(self, splits: list[Split]) -> Grid:
        """A table of splits with their scores. Those of one feature are ranked by their gain alone."""
        translate, alone = self.translate, len({split.feature for split in splits}) == 1
        after = translate("player.axis_after", measure=self.measure)
        gain = "ΔR" if self.scale.regression else translate("player.gain")
        header, rows = [translate("solution.question"), after, gain], []
        for split in splits:
            amounts = (self.scale.factor * value for value in (self.node.impurity - split.gain, split.gain))
            rows.append([self.wording.question(split), *map(self._key, amounts)])
        if not alone and any(split.penalty for split in splits):
            header.append(translate("solution.less_cost"))
            for row, split in zip(rows, splits, strict=True):
                row.append(self._key(split.gain - split.penalty))
        if self.criterion.by_ratio and not alone:
            header.append(translate("player.gain_ratio"))
            for row, split in zip(rows, splits, strict=True):
                barred = f" ({translate(f'ranking.{split.barred}')})" if split.barred else ""
                row.append(self._key(split.score) + barred)
        wins = [self._gains_most(split, splits) if alone else self.is_best(split) for split in splits]
        return Grid(header, rows, frozenset(at for at, won in enumerate(wins) if won))

    def _gains_most(self, split: Split, among: list[Split]) -> bool:
        return max(one.gain for one in among) - split.gain <= self.node.margin

    def _about_split(
        self, ask: str, split: Split, from_after: Callable[[float], float], mistakes: dict[str, float]
    ) -> Question:
        value = from_after(self.node.impurity - split.gain)
        mistakes["unweighted"] = from_after(self._unweighted(split))
        mistakes |= {f"binary.{at}": from_after(after) for at, after in enumerate(self._binary(split))}
        if self.entropy:
            mistakes["natural_log"] = value * LN_2
        by_hand = self._by_hand(split).gains() if ask == "gain" else self._by_hand(split).weighted()
        return self._amount(ask, value, mistakes, by_hand, split=self.wording.question(split))

    def _by_hand(self, split: Split) -> ByHand:
        return ByHand(self.tree, self.node, split, self.scale)

    def _unweighted(self, split: Split) -> float:
        parts = branches(self.tree, self.node.id, split)
        return float(np.mean([part.impurity for part in parts if part.samples]))

    def _binary(self, split: Split) -> list[float]:
        """The impurity after each way to put a multiway split's categories into two groups, while they are few."""
        if not 2 < split.width <= MAX_GROUPED:
            return []
        binary = self.tree.options.having("categorical", "binary")
        S = self.tree.reaching(self.node.id)._replace(options=binary)
        return [*map(float, candidates_among(S, split.feature).impurity)]

    def _amount(
        self, ask: str, value: float, mistakes: dict[str, float], by_hand: Sequence[float] = (), **values: str
    ) -> Question:
        target = self.wording.label(self.tree.data.target_name)
        prompt = self.translate(f"ask.{ask}", measure=self.measure, target=target, **values)
        # The working prints ΔR to the decimals of R, however small it is.
        places = min(self.scale.places, PRINTED_DIGITS) if ask == "error_drop" else PRINTED_DIGITS
        answer = Amount(self._clean(value), mistakes, places=places, by_hand=(*by_hand,))
        return Question(prompt, answer, self._key(value, answer.unit))

    def _clean(self, value: float) -> float:
        return 0.0 if abs(value) < 1e-12 * min(1, self.node.impurity or 1) else value

    def _key(self, value: float, unit: float = 1.0) -> str:
        return key_text(self._clean(value), self.translate, rational=not self.entropy, unit=unit)
