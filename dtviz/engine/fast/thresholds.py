"""Numeric features: every threshold of every node in a batch, scored by cumulative sums."""

import numpy as np

from dtviz.engine.criteria import TIE
from dtviz.engine.data import Array, Floats, Ints
from dtviz.engine.fast.batch import blocks
from dtviz.engine.fast.scorers import Scorer

# The gain of a place that is no candidate. Real gains are never negative.
NO_CANDIDATE = -1.0
# Rows are scored in blocks of about this many cells, which stay in the processor's cache.
BLOCK_CELLS = 30_000


def scan(scorer: Scorer, order: Ints, values: Floats | None, min_leaf: int) -> tuple[Floats, Array]:
    """The gain of cutting after each row, and the weight of the left child. Both are (feature, row, side).

    `order[f]` lists the batch's rows node by node, each node sorted by feature f with missing cells last.
    `values` are the features in that order, or None if they are known to be distinct and complete.
    Side 0 sends missing cells right. Side 1 sends them left, and exists only if there are any.
    The cut after a node's last filled cell is "missing against the rest".
    """
    batch, node, starts = scorer.batch, scorer.node_of, scorer.batch.starts
    # Nothing is out of range, but NumPy is quicker if it need not check.
    tallies = scorer.tallies.take(order, axis=1, mode="clip")
    # Take each node's total away as the next node starts, so that one cumulative sum serves them all.
    if not scorer.centred:
        tallies[:, :, starts[1:]] -= scorer.totals[:, None, :-1]
    left, rows = tallies.cumsum(axis=2, out=tallies), batch.ranks
    parts = [scorer.along(left[:, :, part], rows, part) for part in blocks(len(node), BLOCK_CELLS)]
    gain = np.concatenate(parts, axis=1) if len(parts) > 1 else parts[0]
    counted = batch.data.counts is not None
    gain[:, batch.near_ends(1 if counted else min_leaf)] = NO_CANDIDATE
    if counted and min_leaf > 1:
        gain[~batch.allows(scorer.count(left, rows), node, min_leaf)] = NO_CANDIDATE
    weights = scorer.weight(left, rows[None], node)
    if values is None:
        return gain[..., None], weights[..., None]

    blank = np.isnan(values)
    between = np.zeros_like(blank)
    np.less(values[:, :-1], values[:, 1:], out=between[:, :-1])
    between[:, starts[1:] - 1] = False
    if not blank.any():
        return np.where(between, gain, NO_CANDIDATE)[..., None], weights[..., None]

    last_filled = ~blank & np.roll(blank, -1, axis=1)
    blanks = batch.total(blank.astype(np.intp))[:, node]
    left += batch.total(scorer.tallies.take(order, axis=1) * blank)[:, :, node]
    with_blanks = rows + blanks
    allowed = between & (blanks > 0) & batch.allows(scorer.count(left, with_blanks), node, min_leaf)
    blanks_right = np.where(between | last_filled, gain, NO_CANDIDATE)
    gains = blanks_right, np.where(allowed, scorer.binary(left, with_blanks, node), NO_CANDIDATE)
    lefts = np.broadcast_arrays(weights, scorer.weight(left, with_blanks, node))
    return np.stack(gains, axis=2), np.stack(lefts, axis=2)


def missing_side(side: Ints, left: Array, rows: Array, has_blanks: Array | bool) -> Ints:
    """The child that takes missing cells. Where the node has none, it is the heavier, or the right on a tie."""
    heavier = np.asarray(rows - left >= left * (1 - TIE), dtype=np.intp)
    return heavier if has_blanks is False else np.where(has_blanks, 1 - side, heavier)
