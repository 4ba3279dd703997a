"""The losses of an ensemble, member by member."""

from collections import deque

import numpy as np

from dtviz.engine import Dataset, Floats, Ints
from dtviz.engine.ensembles import BaseEnsemble, Forest, answers
from dtviz.evaluation.metrics import errors, r_squared


def loss_on(data: Dataset, rows: Ints, output: Floats) -> float:
    """The loss of an output for these rows, or NaN if there are none."""
    total = len(rows) if data.weights is None else data.weights[rows].sum()
    return float(errors(data, answers(output), rows).sum() / total) if len(rows) else np.nan


def staged_losses(ensemble: BaseEnsemble, data: Dataset) -> list[float]:
    return [loss_on(data, np.arange(len(data)), output) for output in ensemble.staged(data.columns)]


def out_of_bag_losses(forest: Forest) -> list[float]:
    return [loss_on(forest.data, rows, output) for rows, output in forest.out_of_bag()]


def member_losses(forest: Forest) -> list[float]:
    """Each member's loss on its own out-of-bag rows."""
    data, left_out = forest.data, map(np.flatnonzero, forest.counts == 0)
    return [loss_on(data, rows, forest.vote(m, data.columns)[rows]) for m, rows in enumerate(left_out)]


def out_of_bag_score(forest: Forest) -> float | None:
    """Accuracy or R², over the rows that at least one tree left out."""
    ((rows, output),) = deque(forest.out_of_bag(), maxlen=1)
    if not len(rows):
        return None
    lost = loss_on(forest.data, rows, output)
    return 1 - lost if forest.data.classes else float(r_squared(forest.data.take(rows), lost))
