"""A tree as if-then rules: each leaf's path, with all its conditions on one feature merged."""

import math
from collections.abc import Container
from dataclasses import dataclass, replace

from dtviz.engine import Node, Split, Tree


@dataclass(frozen=True)
class Condition:
    """low < x ≤ high for a number, or one of `categories`; or a missing cell, if `missing` lets it pass."""

    low: float = -math.inf
    high: float = math.inf
    categories: frozenset[int] | None = None
    missing: bool = True
    # For rpart, low ≤ x < high.
    strict: bool = False

    def narrowed(self, split: Split, child: int) -> "Condition":
        if split.kind == "groups":
            group = frozenset(category for category in split.groups[child] if category is not None)
            categories = group if self.categories is None else group & self.categories
            return replace(self, categories=categories, missing=self.missing and None in split.groups[child])
        if split.threshold is None:
            # Missing against the rest: no number passes on the right.
            return replace(self, low=math.inf) if child else replace(self, missing=False)
        missing = self.missing and split.missing == child
        if child:
            return replace(self, low=max(self.low, split.threshold), missing=missing, strict=split.strict)
        return replace(self, high=min(self.high, split.threshold), missing=missing, strict=split.strict)


@dataclass(frozen=True)
class Rule:
    """The conditions by feature, in the order the tree first asks about them."""

    leaf: Node
    conditions: dict[int, Condition]


def rules(tree: Tree, with_blanks: Container[int] = ()) -> list[Rule]:
    """A rule for each leaf, and one for each split that never saw some of the table's categories or blanks."""
    found, reaching = [], {tree.nodes[0].id: dict[int, Condition]()}
    unseen = []
    for node in tree.nodes:
        conditions, split = reaching.pop(node.id), node.split
        if split is None:
            found.append(Rule(node, conditions))
            continue
        before = conditions.get(split.feature, Condition())
        for position, child in enumerate(node.children):
            reaching[child] = conditions | {split.feature: before.narrowed(split, position)}
        # C4.5 and rpart send such rows on, by shares or by surrogates, which no one rule can say.
        if split.kind == "groups" and not tree.options.algorithm.scores_known_rows:
            seen = {category for group in split.groups for category in group}
            every = [*range(len(tree.data.features[split.feature].categories or ())), None]
            rest = before.narrowed(replace(split, groups=(tuple(c for c in every if c not in seen),)), 0)
            if rest.categories or (rest.missing and split.feature in with_blanks):
                unseen.append(Rule(node, conditions | {split.feature: rest}))
    return found + unseen
