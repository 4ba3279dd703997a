"""Gradient boosting: each tree is fitted to what the sum F of the trees before it still gets wrong.

numbers        F starts at the mean.      r = y − F.   A leaf adds rate × the mean of its r
two classes    F starts at the log-odds.  r = y − p, where y is 0 or 1 and p = 1 / (1 + e^−F).
               A leaf adds rate × Σ r / Σ p (1 − p)
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtviz import progress
from dtviz.engine.data import Dataset, Floats
from dtviz.engine.ensembles.base import BaseEnsemble, Grower
from dtviz.engine.record import Tree

# Where every p is this near to 0 or 1, there is nothing left to learn.
FLAT = 1e-150
# The name of the members' target, where there are two classes.
CLASS_RESIDUAL = "y − p"


@dataclass(frozen=True, eq=False)
class GradientBoosting(BaseEnsemble):
    rate: float
    start: float
    trees: tuple[Tree, ...]
    # For each tree, by node id: what the node adds to F, before the rate.
    steps: tuple[Floats, ...]
    method = "gradient"

    def member(self, m: int) -> Tree:
        return self.trees[m]

    def sums(self, columns: Sequence[Floats]) -> Iterator[Floats]:
        """F at the start, and after each tree."""
        F = np.full(len(columns[0]), self.start)
        yield F
        for m in progress.each(range(len(self))):
            F = F + self.rate * self.steps[m][self.trees[m].apply(columns)]
            yield F

    def as_output(self, F: Floats) -> Floats:
        if not self.data.classes:
            return F
        shares = np.zeros((len(F), len(self.data.classes)))
        shares[:, self.data.present_classes] = np.column_stack([probability(-F), probability(F)])
        return shares

    def staged(self, columns: Sequence[Floats]) -> Iterator[Floats]:
        return (self.as_output(F) for at, F in enumerate(self.sums(columns)) if at)


def probability(F: Floats) -> Floats:
    """p = 1 / (1 + e^−F), the logistic sigmoid, written so that it never overflows."""
    return np.asarray(np.exp(-np.logaddexp(0, -F)))


def numeric_target(data: Dataset) -> Floats:
    """y: the target, or 1 for the second of the two classes that have rows and 0 for the first."""
    return np.asarray(data.target == data.present_classes[-1] if data.classes else data.target, dtype=float)


def gradient_boost(data: Dataset, grower: Grower, rounds: int, rate: float = 0.1) -> GradientBoosting:
    y, w = numeric_target(data), data.weights_of(np.arange(len(data)))
    mean = float(np.average(y, weights=w))
    start = math.log(mean / (1 - mean)) if data.classes else mean
    name, weights = CLASS_RESIDUAL if data.classes else "y − F", w if data.weighted else None
    plain = replace(data, target_name=name, classes=None, weights=weights, class_weights=None, reading=None)
    F, trees, steps = np.full(len(data), start), [], []
    for m in progress.each(range(rounds)):
        p = probability(F) if data.classes else F
        tree = grower(m, replace(plain, target=y - p, residuals=True))
        step = np.array([node.prediction for node in tree.nodes])
        if data.classes:
            spread = p * (1 - p)
            hessian = np.array([np.average(spread[node.rows], weights=w[node.rows]) for node in tree.nodes])
            step = np.where(hessian < FLAT, 0, step / np.maximum(hessian, FLAT))
        F = F + rate * step[tree.apply(data.columns)]
        trees.append(tree)
        steps.append(step)
    return GradientBoosting(data, (rate,) * rounds, rate, start, tuple(trees), tuple(steps))
