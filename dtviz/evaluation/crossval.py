"""Cross-validation of a whole pruning path, and of the pre-pruning limits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dtviz import progress
from dtviz.engine import DEFAULTS, Dataset, Floats, Options, Tree, grow, grow_whole, step_at
from dtviz.engine.cp_pruning import cp_path, cp_table
from dtviz.engine.summary import ERROR_RATE
from dtviz.evaluation.fold_losses import fold_losses
from dtviz.evaluation.holdout import Folds, draw
from dtviz.evaluation.metrics import NodeErrors, loss, path_losses

CURVE_POINTS = 9


@dataclass(frozen=True)
class Validated:
    """Losses by (fold, candidate), where the candidates run from the largest tree to the smallest."""

    losses: Floats
    # The losses if held-out rows that lie on thresholds go the way that scikit-learn sends them.
    float32_losses: Floats | None = None

    @classmethod
    def joined(cls, parts: Sequence["Validated"]) -> "Validated":
        """The results of several groups of folds, as one."""
        rounded = [part.float32_losses for part in parts if part.float32_losses is not None]
        in_float32 = np.concatenate(rounded) if rounded else None
        return cls(np.concatenate([part.losses for part in parts]), in_float32)

    @property
    def is_one_fold(self) -> bool:
        """One fold has no standard error, and is too little to choose by."""
        return len(self.losses) == 1

    @cached_property
    def mean(self) -> Floats:
        return np.asarray(self.losses.mean(axis=0))

    @cached_property
    def standard_error(self) -> Floats:
        return np.asarray(self.losses.std(axis=0, ddof=1) / np.sqrt(len(self.losses)))

    @cached_property
    def best(self) -> int:
        """The smallest tree with the lowest mean loss."""
        return _within(self.mean)[-1]

    @property
    def is_tied(self) -> bool:
        """Whether several trees have the lowest mean loss."""
        return len(_within(self.mean)) > 1

    @cached_property
    def one_standard_error(self) -> int:
        """The smallest tree whose mean loss is within one standard error of the best."""
        return _within(self.mean, self.standard_error[self.best])[-1]

    @cached_property
    def best_in_float32(self) -> int | None:
        """What scikit-learn's search picks, the first of the best, if its rounding is why that is not our best."""
        if self.float32_losses is None:
            return None
        theirs, ours = _within(self.float32_losses.mean(axis=0)), _within(self.mean)
        # Of trees that tie it takes the largest, and we the smallest. That alone is no matter of rounding.
        by_rounding = self.best not in theirs or theirs[0] != ours[0]
        return theirs[0] if theirs[0] != self.best and by_rounding else None


def _within(means: Floats, margin: float = 0.0) -> list[int]:
    return [int(at) for at in np.flatnonzero(means <= (means.min() + margin) * (1 + 1e-10))]


def validate_alphas(data: Dataset, options: Options, alphas: Sequence[float], folds: Folds) -> Validated:
    """Grow one tree a fold, and score it pruned at every alpha."""
    return Validated.joined([*alphas_by_fold(data, options, alphas, folds)])


def alphas_by_fold(
    data: Dataset, options: Options, alphas: Sequence[float], folds: Folds
) -> Iterator[Validated]:
    """The same for each fold, as it is done."""
    for train, check in progress.each(folds.parts):
        held = draw(data, check)
        losses, rounded = fold_losses(draw(data, train), held, options, alphas)
        yield Validated(losses[None], rounded[None])


def validate_cp(whole: Tree, folds: Folds) -> Validated:
    """Cross-validated losses by step of `cp_path`, from its second. Each is tried at its range's geometric mean.

    A fold's loss is its errors, with class weights, as a share of the root's. So the folds add up to rpart's `xerror`.
    """
    data, options = whole.data, whole.options
    cps = np.array([line.cp for line in reversed(cp_table(whole, options.cp))])
    alphas = [*np.sqrt(cps[:-1] * cps[1:]) * ERROR_RATE.of(whole.nodes[0]), np.inf]
    losses = []
    for train, check in progress.each(folds.parts):
        tree, held = grow_whole(draw(data, train), options), draw(data, check)
        held = replace(held, weights=held.weights_of(np.arange(len(held))), class_weights=None)
        path = cp_path(tree, options.cp)
        steps = [max(1, step_at(path, alpha)) for alpha in alphas]
        losses.append(path_losses(tree, path, held)[steps] * held.total / (whole.nodes[0].errors or 1))
    return Validated(np.array(losses))


@dataclass(frozen=True)
class LimitCurve:
    """One pre-pruning limit at several values, from the loosest to the strictest."""

    limit: str
    values: list[int]
    leaves: list[int]
    training: list[float]
    validated: Validated


def validate_limit(tree: Tree, limit: str, folds: Folds) -> LimitCurve:
    """The validation curve of `max_depth`, `min_samples_split` or `min_samples_leaf`, from a tree without it."""
    data, options = tree.data, tree.options
    if limit == "max_depth":
        values = _spread(1, max(1, tree.depth), 2 * CURVE_POINTS)[::-1]
    else:
        lowest = DEFAULTS[limit]
        values = _spread(lowest, max(lowest, data.size * lowest // 3), CURVE_POINTS)

    found, whole = [], (np.arange(len(data)), None)
    for train, check in progress.each([whole, *folds.parts]):
        rows = data if check is None else draw(data, train)
        found.append(_at_limits(rows, options, limit, values, rows if check is None else draw(data, check)))
    (leaves, training), *rest = found
    losses = np.array([lost for _, lost in rest])
    return LimitCurve(limit, values, leaves, training, Validated(losses))


def _at_limits(
    data: Dataset, options: Options, limit: str, values: Sequence[int], check: Dataset
) -> tuple[list[int], list[float]]:
    """The leaves and the loss on `check` at each value. Two limits only stop a branch early, so one growth serves."""
    if limit == "min_samples_leaf" or options.max_leaf_nodes is not None:
        trees = (grow(data, options.having(limit, value)) for value in progress.each(values))
        sizes, losses = zip(*((tree.leaves, loss(tree, check)) for tree in trees), strict=True)
        return list(sizes), list(losses)
    whole = grow(data, options.having(limit, values[0]))
    found, splits = NodeErrors(whole, check), whole.splits
    rises = np.array([found.of_split(node.id, node.children) for node in splits])
    extra = np.array([len(node.children) - 1 for node in splits], dtype=int)
    if limit == "max_depth":
        stopped = np.array([node.depth for node in splits]) >= np.array(values)[:, None]
    else:
        stopped = np.array([node.size for node in splits]) < np.array(values)[:, None]
    totals = np.maximum(found.ending.sum() + stopped @ rises, 0)
    return (whole.leaves - stopped @ extra).tolist(), (totals / check.total).tolist()


def _spread(low: int, high: int, max_count: int) -> list[int]:
    """Every whole number from `low` to `high` if there are few, else some that grow by a steady factor."""
    if high - low < max_count:
        return list(range(low, high + 1))
    return sorted({round(value) for value in np.geomspace(low, high, max_count).tolist()})
