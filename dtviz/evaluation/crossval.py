"""Cross-validation of a whole pruning path, and of the pre-pruning limits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtviz.engine import Dataset, Node, Tree, cut, grow, pruning_path, step_at
from dtviz.engine.data import Floats
from dtviz.engine.options import DEFAULTS, Options
from dtviz.evaluation.float32 import in_float32
from dtviz.evaluation.holdout import Folds
from dtviz.evaluation.metrics import loss, path_losses, r_squared

Progress = Callable[[float], None]

CURVE_POINTS = 9


@dataclass(frozen=True)
class Validated:
    """Losses by (fold, candidate), where the candidates run from the largest tree to the smallest."""

    losses: Floats
    # The same as R², for regression.
    r_squared: Floats
    # The losses if held-out rows that lie on thresholds go the way that scikit-learn sends them.
    float32_losses: Floats | None = None

    @property
    def mean(self) -> Floats:
        return np.asarray(self.losses.mean(axis=0))

    @property
    def standard_error(self) -> Floats:
        return np.asarray(self.losses.std(axis=0, ddof=1) / np.sqrt(len(self.losses)))

    @property
    def best(self) -> int:
        """The smallest tree with the lowest mean loss."""
        return self._last_within(0.0)

    @property
    def one_standard_error(self) -> int:
        """The smallest tree whose mean loss is within one standard error of the best."""
        return self._last_within(self.standard_error[self.best])

    @property
    def best_in_float32(self) -> int | None:
        """What scikit-learn's search picks, the first of the best, if its rounding is why that is not our best."""
        if self.float32_losses is None:
            return None
        theirs, ours = (_lowest(losses.mean(axis=0)) for losses in (self.float32_losses, self.losses))
        # Of trees that tie it takes the largest, and we the smallest. That alone is no matter of rounding.
        return (
            theirs[0]
            if theirs[0] != self.best and (self.best not in theirs or theirs[0] != ours[0])
            else None
        )

    def _last_within(self, margin: float) -> int:
        return int(np.flatnonzero(self.mean <= (self.mean.min() + margin) * (1 + 1e-10))[-1])


def _lowest(means: Floats) -> list[int]:
    return [int(at) for at in np.flatnonzero(means <= means.min() * (1 + 1e-10))]


def validate_alphas(
    data: Dataset, options: Options, alphas: Sequence[float], folds: Folds, progress: Progress | None = None
) -> Validated:
    """Grow one tree a fold, and score it pruned at every alpha."""
    rounded = []

    def losses(train: Dataset, check: Dataset) -> Floats:
        tree = grow(train, options)
        path = pruning_path(tree)
        steps = [step_at(path, alpha) for alpha in alphas]
        ours, theirs = path_losses(tree, path, check)[steps], in_float32(tree, check)
        rounded.append(ours if theirs is None else path_losses(theirs, path, check)[steps])
        return ours

    validated = _validate(data, folds, losses, progress)
    return replace(validated, float32_losses=np.array(rounded))


@dataclass(frozen=True)
class LimitCurve:
    """One pre-pruning limit at several values, from the loosest to the strictest."""

    limit: str
    values: list[int]
    leaves: list[int]
    training: list[float]
    validated: Validated

    def best_tree(self, tree: Tree) -> Tree:
        return grow(tree.data, tree.options.having(self.limit, self.values[self.validated.best]))


def validate_limit(tree: Tree, limit: str, folds: Folds, progress: Progress | None = None) -> LimitCurve:
    """The validation curve of `max_depth`, `min_samples_split` or `min_samples_leaf`, from a tree without it."""
    data, options = tree.data, tree.options
    if limit == "max_depth":
        values = _spread(1, max(1, tree.depth), 2 * CURVE_POINTS)[::-1]
    else:
        lowest = DEFAULTS[limit]
        values = _spread(lowest, max(lowest, len(data) * lowest // 3), CURVE_POINTS)

    def losses(train: Dataset, check: Dataset) -> Floats:
        return np.array([loss(limited, check) for limited in limited_trees(train, options, limit, values)])

    trees = limited_trees(data, options, limit, values)
    training = [loss(limited, data) for limited in trees]
    return LimitCurve(
        limit, values, [t.leaves for t in trees], training, _validate(data, folds, losses, progress)
    )


def limited_trees(data: Dataset, options: Options, limit: str, values: Sequence[int]) -> list[Tree]:
    """The tree at each value of a limit. Two limits only stop a branch early, so one growth serves them."""
    if limit == "min_samples_leaf" or options.max_leaf_nodes is not None:
        return [grow(data, options.having(limit, value)) for value in values]
    whole = grow(data, options.having(limit, values[0]))

    def stops(node: Node, value: int) -> bool:
        return node.depth >= value if limit == "max_depth" else node.samples < value

    return [cut(whole, {node.id for node in whole.nodes if stops(node, value)}) for value in values]


def _validate(
    data: Dataset, folds: Folds, losses: Callable[[Dataset, Dataset], Floats], progress: Progress | None
) -> Validated:
    found, explained = [], []
    for done, (train, check) in enumerate(folds.parts):
        if progress:
            progress(done / len(folds.parts))
        held = data.take(check)
        found.append(losses(data.take(train), held))
        explained.append(r_squared(held, found[-1]))
    return Validated(np.array(found), np.array(explained))


def _spread(low: int, high: int, most: int) -> list[int]:
    """Every whole number from `low` to `high` if there are few, else some that grow by a steady factor."""
    values = np.arange(low, high + 1) if high - low < most else np.geomspace(low, high, most).round()
    return [int(value) for value in np.unique(values)]
