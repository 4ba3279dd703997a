"""Everything that is measured along a pruning path, to choose an alpha by."""

from dataclasses import dataclass

from dtviz.engine import Dataset, PruningStep, Tree, cut, pruning_path
from dtviz.engine.data import Floats
from dtviz.evaluation.crossval import Progress, Validated, validate_alphas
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


def score_path(
    tree: Tree, folds: Folds, test: Dataset | None, progress: Progress | None = None
) -> ScoredPath:
    path = pruning_path(tree)
    alphas = [step.alpha for step in path]
    validated = validate_alphas(tree.data, tree.options, alphas, folds, progress) if folds.parts else None
    return ScoredPath(tree, path, path_losses(tree, path, tree.data), validated, test)
