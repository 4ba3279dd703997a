"""Numeric features: every threshold of every node in a batch, scored by cumulative sums."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.engine.data import Floats, Ints
from dtviz.engine.fast.batch import Batch

# The gain of a place that is no candidate. Real gains are never negative.
NO_CANDIDATE = -1.0
# Rows are scored in blocks of about this many cells, which stay in the processor's cache.
BLOCK_CELLS = 30_000


def scan(batch: Batch, order: Ints, values: Floats | None, min_leaf: int) -> tuple[Floats, NDArray[Any]]:
    """The gain of cutting after each row, and the size of the left child. Both are (feature, row, side).

    `order[f]` lists the batch's rows node by node, each node sorted by feature f with missing cells last.
    `values` are the features in that order, or None if they are known to be distinct and complete.
    Side 0 sends missing cells right. Side 1 sends them left, and exists only if there are any.
    The cut after a node's last filled cell is "missing against the rest".
    """
    scorer, node, starts = batch.scorer, batch.node_of, batch.starts
    tallies = scorer.tallies.take(order, axis=1)
    # Take each node's total away as the next node starts, so that one cumulative sum serves them all.
    tallies[:, :, starts[1:]] -= scorer.totals[:, None, :-1]
    left = tallies.cumsum(axis=2, out=tallies)
    rows, gain = batch.ranks, np.empty(order.shape)
    for first in range(0, len(node), BLOCK_CELLS):
        part = slice(first, first + BLOCK_CELLS)
        gain[:, part] = scorer.along(left[:, :, part], rows, part)
    gain[:, batch.near_ends(min_leaf)] = NO_CANDIDATE
    if values is None:
        return gain[..., None], rows[None, :, None]

    blank = np.isnan(values)
    between = np.zeros_like(blank)
    np.less(values[:, :-1], values[:, 1:], out=between[:, :-1])
    between[:, starts[1:] - 1] = False
    if not blank.any():
        return np.where(between, gain, NO_CANDIDATE)[..., None], rows[None, :, None]

    last_filled = ~blank & np.roll(blank, -1, axis=1)
    blanks = batch.total(blank.astype(np.intp))[:, node]
    left += batch.total(scorer.tallies.take(order, axis=1) * blank)[:, :, node]
    with_blanks, sizes = rows + blanks, batch.sizes[node]
    allowed = between & (blanks > 0) & (with_blanks >= min_leaf) & (sizes - with_blanks >= min_leaf)
    gains = [
        np.where(between | last_filled, gain, NO_CANDIDATE),
        np.where(allowed, scorer.binary(left, with_blanks, node), NO_CANDIDATE),
    ]
    return np.stack(gains, axis=2), np.stack(np.broadcast_arrays(rows, with_blanks), axis=2)


def missing_side(side: Ints, left: Ints, rows: NDArray[Any] | int, has_blanks: NDArray[Any] | bool) -> Ints:
    """The child that takes missing cells. Where the node has none, it is the larger, or the right on a tie."""
    return np.where(has_blanks, 1 - side, 2 * left <= rows)
