"""Bagging: each tree grows on its own draw of the rows, and they vote. A random forest also draws features."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from dtviz import progress
from dtviz.engine.data import Dataset, Floats, Ints
from dtviz.engine.draws import Draw, times_drawn, tree_keys
from dtviz.engine.ensembles.base import BaseEnsemble, output_of
from dtviz.engine.fast import grove
from dtviz.engine.growth import grow
from dtviz.engine.options import Options
from dtviz.engine.record import Tree


@dataclass(frozen=True, eq=False)
class Forest(BaseEnsemble):
    # By (member, row): how often the row was drawn. And how many features each node draws.
    times: Ints
    max_features: int
    grown: Callable[[int], Tree]
    # The same trees as arrays, which answer without being grown again.
    planted: Sequence[tuple[grove.Grove, int]] = ()

    @property
    def method(self) -> str:
        return "forest" if self.max_features < len(self.data.features) else "bagging"

    def member(self, m: int) -> Tree:
        return self.grown(m)

    def vote(self, m: int, columns: Sequence[Floats]) -> Floats:
        if not self.planted:
            return output_of(self.member(m), columns)
        trees, root = self.planted[m]
        return trees.output(root, columns)

    def staged(self, columns: Sequence[Floats]) -> Iterator[Floats]:
        """The mean of the members' outputs. With pure leaves, that is the share of the trees that vote so."""
        total, cells = np.zeros(1), list(columns)
        for m in progress.each(range(len(self))):
            total = total + self.vote(m, cells)
            yield total / (m + 1)

    def out_of_bag(self) -> Iterator[tuple[Ints, Floats]]:
        """After each member: the rows that some tree has left out, and the output of only those trees."""
        total, voters = np.zeros(1), np.zeros(len(self.data))
        for m in progress.each(range(len(self))):
            unseen = self.times[m] == 0
            total, voters = total + self.vote(m, self.data.columns).T * unseen, voters + unseen
            rows = np.flatnonzero(voters)
            yield rows, (total[..., rows] / voters[rows]).T


def bag(data: Dataset, times: Ints) -> Dataset:
    """A row that was drawn twice is there once, and counts as two."""
    if (times == 1).all():
        return data
    rows = np.flatnonzero(times)
    weights = times[rows] if data.weights is None else times[rows] * data.weights[rows]
    return replace(data.take(rows), weights=weights, weighed_by="bootstrap")


def grow_forest(
    data: Dataset, options: Options, trees: int, max_features: int, bootstrap: bool = True, seed: int = 0
) -> Forest:
    if data.counts is not None:
        data = replace(
            data.take(np.repeat(np.arange(len(data)), data.counts)), weights=None, weights_name=None
        )
    keys = tree_keys(seed, trees)
    times = np.array([times_drawn(key, len(data)) if bootstrap else [1] * len(data) for key in keys.tolist()])

    @cache
    def member(m: int) -> Tree:
        draw = Draw(keys.item(m), max_features) if max_features < len(data.features) else None
        return grow(replace(bag(data, times[m]), draw=draw), options)

    planted = grove.plant(data, options, times, keys, max_features) if grove.covers(data, options) else []
    for m in progress.each(range(0 if planted else trees)):
        member(m)
    return Forest(data, (1 / trees,) * trees, times, max_features, member, planted)
