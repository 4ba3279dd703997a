"""AdaBoost: each tree grows on weights that stress the rows which the trees before it got wrong.

    ε   the weight of the rows that the tree gets wrong          α = ½ ln((1 − ε) / ε)
    w ← w · e^α / Z for those rows, and w · e^−α / Z for the others, where Z makes the weights add up to 1

With K classes, α gains ½ ln(K − 1), which is SAMME. A learning rate multiplies α.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtviz import progress
from dtviz.engine.criteria import TIE
from dtviz.engine.data import Dataset, Flags, Floats
from dtviz.engine.ensembles.base import BaseEnsemble, Grower
from dtviz.engine.record import Tree

# With ε = 0 the formula has no answer. scikit-learn gives such a tree the weight 1, which is this α.
ALPHA_OF_PERFECT = 0.5
# No row's weight sinks to 0, where it would vanish from the table.
LIGHTEST = float(np.finfo(float).eps)


@dataclass(frozen=True, eq=False)
class Round:
    tree: Tree
    before: Floats
    wrong: Flags
    error: float
    alpha: float
    Z: float
    after: Floats


@dataclass(frozen=True, eq=False)
class AdaBoost(BaseEnsemble):
    rate: float
    rounds: tuple[Round, ...]
    # The last tree tried, if it was no better than chance and so was dropped.
    dropped: Round | None
    # The positions of the K classes. A table can declare others, which take no part.
    classes: list[int]
    method = "adaboost"

    def member(self, m: int) -> Tree:
        return self.rounds[m].tree

    def tallies(self, columns: Sequence[Floats]) -> Iterator[Floats]:
        """After each round, by (row, class): the sum of α over the trees that answer so."""
        one_hot, total = np.eye(len(self.data.classes or ())), np.zeros(1)
        for one in progress.each(self.rounds):
            total = total + one.alpha * one_hot[one.tree.predict(columns).astype(int)]
            yield total

    def staged(self, columns: Sequence[Floats]) -> Iterator[Floats]:
        """The tallies as probabilities, by the formula of SAMME."""
        for tally in self.tallies(columns):
            K, odds = len(self.classes), np.zeros_like(tally)
            shares = tally[:, self.classes] / tally.sum(axis=1, keepdims=True)
            odds[:, self.classes] = np.exp(shares * K / max(1, K - 1) ** 2)
            yield odds / odds.sum(axis=1, keepdims=True)


def adaboost(
    data: Dataset, grower: Grower, rounds: int, rate: float = 1.0, classes: list[int] | None = None
) -> AdaBoost:
    classes = classes or list(range(len(data.classes or ())))
    K, w = len(classes), data.weights_of(np.arange(len(data))) / data.weight
    done, dropped = list[Round](), None
    for m in progress.each(range(rounds)):
        w = np.maximum(w, LIGHTEST)
        tree = grower(m, replace(data, weights=w, class_weights=None, weighed_by="boosting"))
        wrong = tree.predict(data.columns) != data.target
        error = float(w[wrong].sum() / w.sum())
        if error == 0:
            done.append(Round(tree, w, wrong, error, ALPHA_OF_PERFECT, 1.0, w))
            break
        if error >= 1 - 1 / K - TIE:
            dropped = Round(tree, w, wrong, error, 0.0, 1.0, w)
            break
        alpha = rate * (math.log((1 - error) / error) + math.log(K - 1)) / 2
        raised = w * np.exp(np.where(wrong, alpha, -alpha))
        done.append(Round(tree, w, wrong, error, alpha, float(raised.sum()), raised / raised.sum()))
        w = done[-1].after
    return AdaBoost(data, tuple(one.alpha for one in done), rate, tuple(done), dropped, classes)
