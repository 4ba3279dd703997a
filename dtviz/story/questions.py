"""Questions about one node and its splits. Each answer comes from the engine, and each mistake is worked too."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

import numpy as np

from dtviz.engine import CRITERIA, Split, Tree, branches, candidates
from dtviz.engine.candidates import candidates_among
from dtviz.story.answers import Amount, Cut, Pick, Question
from dtviz.story.conditions import Wording
from dtviz.story.formula import Line, is_short
from dtviz.story.scale import Scale, measure_name
from dtviz.story.working import working_for
from dtviz.text import Words

LN_2 = math.log(2)


@dataclass(frozen=True)
class Grid:
    """A table in a solution. The rows in `best` stand out."""

    header: list[str]
    rows: list[list[str]]
    best: frozenset[int] = frozenset()


Step = str | Line | Grid


def key_text(value: float, say: Words, *, rational: bool = True) -> str:
    """`0.48`, `12/35 ≈ 0.3429` or `≈ 0.9403`. A small number keeps three digits: `≈ 0.0000346`."""
    if abs(value) < 1e-15:
        return say.count(0)
    places = max(4, 2 - math.floor(math.log10(abs(value))))
    decimal, exact = say.number(round(value, places + 7), 12), Fraction(value).limit_denominator(999)
    if round(value, places + 7) == round(value, places):
        return decimal
    rounded = f"≈ {say.fixed(value, places)}"
    rational = rational and exact != 0
    return f"{exact} {rounded}" if rational and is_short(exact) and abs(exact - value) < 1e-11 else rounded


class Root:
    """The root of a small tree, and the questions that can be asked about it."""

    def __init__(self, tree: Tree, say: Words) -> None:
        self.tree, self.say, self.node = tree, say, tree.nodes[0]
        self.wording = Wording(tree.data, say)
        self.working = working_for(tree, self.node, self.wording)
        self.scale = Scale.of(tree, self.node, say)
        self.measure = measure_name(tree, say)
        self.entropy = tree.options.criterion.name == "entropy"

    def best_of(self, feature: int) -> Split | None:
        return next((rival for rival in self.node.rivals if rival.feature == feature), None)

    def impurity(self) -> Question:
        value, counts = self.node.impurity, np.array(self.node.value)
        other = float(CRITERIA["gini" if self.entropy else "entropy"].impurity(counts))
        mistakes = {"natural_log": value * LN_2} if self.entropy else {"no_one_minus": 1 - value}
        return self._amount("impurity", value, mistakes | {"other_measure": other})

    def weighted(self, split: Split) -> Question:
        return self._about_split("weighted", split, lambda after: after, {"gain_for_impurity": split.gain})

    def gain(self, split: Split) -> Question:
        before = self.node.impurity
        return self._about_split(
            "gain", split, lambda after: before - after, {"impurity_for_gain": before - split.gain}
        )

    def mean(self) -> Question:
        return self._amount(
            "mean", self.node.prediction, {"sum_for_mean": self.node.prediction * self.node.samples}
        )

    def error(self) -> Question:
        distances = float(np.abs(self.tree.data.target - self.node.prediction).sum())
        mistakes = {"mean_for_sum": self.node.impurity, "not_squared": distances}
        return self._amount("error", self.scale.amount(self.node), mistakes)

    def error_drop(self, split: Split) -> Question:
        rows = self.node.samples
        mistakes = {"mean_for_sum": split.gain, "impurity_for_gain": rows * (self.node.impurity - split.gain)}
        return self._amount("error_drop", rows * split.gain, mistakes, split=self.wording.question(split))

    def best_feature(self) -> Question:
        rivals = sorted(self.node.rivals, key=lambda rival: rival.feature)
        right = frozenset(at for at, rival in enumerate(rivals) if self._is_best(rival))
        names = tuple(self.wording.name(rival.feature) for rival in rivals)
        merits = {
            "highest_impurity": [-rival.gain for rival in rivals],
            "unweighted": [-self._unweighted(rival) for rival in rivals],
            "binary": [
                -min(self._binary(rival), default=self.node.impurity - rival.gain) for rival in rivals
            ],
        }
        mistakes = {name: int(np.argmax(np.round(merit, 10))) for name, merit in merits.items()}
        key = self.say.join([names[at] for at in sorted(right)], "or")
        return Question(self.say("ask.feature", measure=self.measure), Pick(names, right, mistakes), key)

    def best_threshold(self) -> Question:
        """For a table with one feature."""
        say, splits = self.say, self.thresholds()
        values = np.unique(self.tree.data.features[0].values).tolist()
        spans = list(pairwise(values))
        right = tuple(span for span, split in zip(spans, splits, strict=True) if self._is_best(split))
        mistakes = {"highest_impurity": spans[int(np.argmin(np.round([split.gain for split in splits], 10)))]}
        if not self.scale.regression:
            mistakes["unweighted"] = spans[int(np.argmin(np.round(list(map(self._unweighted, splits)), 10)))]
        ranges = [f"{say.exact(low)} ≤ t < {say.exact(high)}" for low, high in right]
        key = say(
            "ask.threshold_key",
            question=self.wording.question(self.node.rivals[0]),
            ranges=say.join(ranges, "or"),
        )
        return Question(say("ask.threshold", feature=self.wording.name(0)), Cut(right, mistakes), key)

    def thresholds(self) -> list[Split]:
        found = candidates(self.tree, 0, 0)
        return [found.split(position) for position in range(len(found.gain))]

    def worked(self, split: Split) -> list[Step]:
        """A split's branches as a table, then its arithmetic."""
        say, wording, working = self.say, self.wording, self.working.gain(split)
        classes = [wording.label(label) for label in self.tree.data.classes or ()]
        rows = [
            [
                answer,
                str(part.samples),
                *map(str, part.value if isinstance(part.value, tuple) else [wording.prediction(part)]),
            ]
            for answer, part in zip(
                wording.answers(split, missing=False), branches(self.tree, 0, split), strict=True
            )
        ]
        header = [wording.name(split.feature), say("solution.rows"), *(classes or ["ŷ"])]
        return [Grid(header, rows), *working.details[1:], *working.lines]

    def ranked(self, splits: list[Split]) -> Grid:
        say, factor = self.say, self.scale.factor
        header = [
            say("solution.question"),
            say("player.axis_after", measure=self.measure),
            say("player.gain"),
        ]
        rows = [
            [
                self.wording.question(split),
                *(self._key(factor * v) for v in (self.node.impurity - split.gain, split.gain)),
            ]
            for split in splits
        ]
        return Grid(header, rows, frozenset(at for at, split in enumerate(splits) if self._is_best(split)))

    def _is_best(self, split: Split) -> bool:
        return self.node.rivals[0].gain - split.gain <= 1e-10 * self.node.impurity

    def _about_split(
        self, ask: str, split: Split, from_after: Callable[[float], float], mistakes: dict[str, float]
    ) -> Question:
        value = from_after(self.node.impurity - split.gain)
        mistakes["unweighted"] = from_after(self._unweighted(split))
        mistakes |= {f"binary.{at}": from_after(after) for at, after in enumerate(self._binary(split))}
        if self.entropy:
            mistakes["natural_log"] = value * LN_2
        return self._amount(ask, value, mistakes, split=self.wording.question(split))

    def _unweighted(self, split: Split) -> float:
        return float(np.mean([part.impurity for part in branches(self.tree, 0, split)]))

    def _binary(self, split: Split) -> list[float]:
        """The impurity after each way to put a multiway split's categories into two groups."""
        if split.width == 2:
            return []
        options = replace(self.tree.options, categorical="binary")
        found: list[float] = candidates_among(
            self.tree.reaching(0)._replace(options=options), split.feature
        ).impurity.tolist()
        return found

    def _amount(self, ask: str, value: float, mistakes: dict[str, float], **values: str) -> Question:
        prompt = self.say(
            f"ask.{ask}",
            measure=self.measure,
            target=self.wording.label(self.tree.data.target_name),
            **values,
        )
        return Question(prompt, Amount(max(value, 0) if ask != "mean" else value, mistakes), self._key(value))

    def _key(self, value: float) -> str:
        return key_text(
            0.0 if abs(value) < 1e-12 * min(1, self.node.impurity or 1) else value,
            self.say,
            rational=not self.entropy,
        )
