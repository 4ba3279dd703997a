"""How a decision tree grows. Start with `grow`: the rest of this page explains its lines.

    S          the rows that reach a node
    |S|        their weight: how many they are, if each row weighs 1
    i(S)       their impurity: 0 when they all have the same target, more as they get mixed (criteria.py)
    (j, t)     a split: the question "is feature j at most t?"
    S_L, S_R   the rows that answer yes, and no. A question about categories can have more children, S_c

This page is the definition. The search in fast/ gives the same trees sooner, and tests hold it to that.
"""

from dataclasses import replace

import numpy as np

from dtviz.engine.criteria import TIE, information
from dtviz.engine.questions import questions
from dtviz.engine.rows import Rows
from dtviz.engine.split import MAX_TIES, Split
from dtviz.engine.stopping import reason_not_to_search, reason_not_to_split
from dtviz.engine.subtrees import Subtree


def grow(S: Rows) -> Subtree:
    """Split the rows by the best question, then grow a tree from each part."""
    reason = reason_not_to_search(S)
    if reason:
        return Subtree(S, stop=reason)
    rivals = drawn(S, [split for j in S.features for split in best_splits(S, j)])
    split = choose(S, rivals)
    reason = reason_not_to_split(S, split)
    if reason or split is None:
        return Subtree(S, rivals, stop=reason)
    children = [grow(S_c) for S_c in S.divide(split)]
    return Subtree(S, rivals, split, children)


def best_splits(S: Rows, j: int) -> list[Split]:
    """Try every question about feature j, and keep the one that gains most, with any that tie with it."""
    tried = [scored(S, split) for split in questions(S, j)]
    highest = max((split.gain for split in tried), default=0)
    best = [split for split in tried if S.equal(split.gain, highest)]
    return [split for split in best if S.equal(split.score, best[0].score)][:MAX_TIES]


def scored(S: Rows, split: Split) -> Split:
    """The gain is the impurity that a split takes away:

        Δi = i(S) − |S_L|/|S| · i(S_L) − |S_R|/|S| · i(S_R)

    The score is the gain too, except under gain ratio, which divides it by −Σ |S_c|/|S| · log₂ |S_c|/|S|.
    """
    children = S.divide(split)
    gain = S.impurity - sum(S_c.weight / S.weight * S_c.impurity for S_c in children)
    # Computers round, so a gain of nothing can come out as 0.00000000000000001.
    gain = gain if gain > TIE * S.impurity else 0.0
    spread = information(np.array([S_c.weight for S_c in children]), S.weight).sum()
    return replace(split, gain=gain, score=float(S.options.criterion.score(gain, spread)))


def choose(S: Rows, rivals: list[Split]) -> Split | None:
    """Be greedy: take the highest score, or the first of them on a tie. A split chosen by hand comes first."""
    if by_hand := S.choice():
        return scored(S, by_hand)
    allowed = [split for split in rivals if not split.barred]
    highest = max((split.score for split in allowed), default=0)
    return next((split for split in allowed if S.equal(split.score, highest)), None)


def drawn(S: Rows, rivals: list[Split]) -> list[Split]:
    """In a random forest, a node draws a few features, and the others cannot win. A lone tree has them all."""
    if S.data.feature_sampler is None:
        return rivals
    sampled = S.data.feature_sampler.at(S.path, len(S.features), {split.feature for split in rivals})
    return [split if split.feature in sampled else replace(split, barred="not_drawn") for split in rivals]
