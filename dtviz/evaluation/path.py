"""Everything that is measured along a pruning path, to choose an alpha by."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace

from dtviz.engine import Dataset, Floats, Node, PruningStep, Tree, cut, grow, pruning_path, step_at
from dtviz.evaluation.crossval import Validated, validate_alphas
from dtviz.evaluation.holdout import Folds
from dtviz.evaluation.metrics import path_losses


@dataclass(frozen=True)
class ScoredPath:
    """Losses by step of the path. `validated` is None for a table too small to fold."""

    tree: Tree
    path: tuple[PruningStep, ...]
    training: Floats
    validated: Validated | None
    test: Dataset | None

    def tree_at(self, position: int) -> Tree:
        return cut(self.tree, {node for step in self.path[: position + 1] for node in step.cut})

    def first_within(self, max_nodes: int) -> int:
        """The first step whose tree has at most so many nodes."""
        steps = range(len(self.path))
        # A tree has more nodes than leaves, and fewer than twice as many.
        low, high = (
            bisect_left(steps, -leaves, key=lambda step: -self.path[step].leaves)
            for leaves in (max_nodes, (max_nodes + 1) // 2)
        )
        top = self.tree_at(low)

        def fits(position: int) -> bool:
            tops = {node for step in self.path[low : position + 1] for node in step.cut}
            return len(cut(top, tops).nodes) <= max_nodes

        return bisect_left(steps, True, low, high, key=fits)


def unvalidated_path(tree: Tree, test: Dataset | None) -> ScoredPath:
    path = pruning_path(tree)
    return ScoredPath(tree, path, path_losses(tree, path, tree.data), None, test)


def validate_path(scored: ScoredPath, folds: Folds) -> Validated | None:
    """Each step is scored at its own alpha, and the last as a leaf, since a fold could keep a split at that alpha."""
    tree, alphas = scored.tree, [*(step.alpha for step in scored.path[:-1]), math.inf]
    return validate_alphas(tree.data, tree.options, alphas, folds) if folds.parts else None


def score_path(tree: Tree, folds: Folds, test: Dataset | None) -> ScoredPath:
    scored = unvalidated_path(tree, test)
    return replace(scored, validated=validate_path(scored, folds))


def stopped_at_the_same_price(scored: ScoredPath) -> tuple[float, Tree]:
    """The best alpha, and the tree that asks as much of each split while it grows."""
    assert scored.validated is not None
    # Any alpha within the best step prunes to the same tree, so a round one in its middle will do.
    best, path = scored.validated.best, scored.path
    low = path[best].alpha
    middle = (low + path[best + 1].alpha) / 2 if best + 1 < len(path) else low and max(1.1 * low, 1e-9)
    rounded = (float(f"{middle:.{digits}g}") for digits in range(3, 18))
    price = next((alpha for alpha in rounded if step_at(path, alpha) == best), low)
    return price, grow(scored.tree.data, replace(scored.tree.options, min_impurity_decrease=price))


def given_up(pruned: Tree, stopped: Tree) -> list[Node]:
    """The branches that pruning keeps, where the early stop has a leaf."""
    pairs = [(node, stopped.at(pruned.path(node.id))) for node in pruned.splits]
    return [node for node, counterpart in pairs if counterpart is not None and counterpart.split is None]
