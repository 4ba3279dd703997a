"""XGBoost: gradient boosting whose trees are grown, valued and pruned by the loss's first two derivatives.

    numbers        g = F − y    h = 1
    two classes    g = p − y    h = p (1 − p)
    K classes      g = p − y    h = 2 p (1 − p)

A member is a regression tree under the criterion `SecondOrder`, whose rows have the target −g/h and the weight h.
"""

from dataclasses import dataclass, replace

import numpy as np

from dtviz.engine import textbook
from dtviz.engine.algorithm import Algorithm
from dtviz.engine.best_first import best_first
from dtviz.engine.criteria import SecondOrder
from dtviz.engine.data import Dataset, Floats
from dtviz.engine.ensembles import exact_greedy
from dtviz.engine.ensembles.base import Grower
from dtviz.engine.ensembles.gradient import GradientBoosting, add_trees, first_guess, with_residuals
from dtviz.engine.options import Options
from dtviz.engine.pruning import cut
from dtviz.engine.record import Node, Tree
from dtviz.engine.rows import Rows
from dtviz.engine.subtrees import to_tree

SMALLEST_HESSIAN = 1e-16
REWORDED = (
    "look.values search.gain leaf.pure_values leaf.max_depth leaf.min_samples_leaf leaf.no_gain leaf.no_split"
    " check.min_samples_leaf ranking.min_samples_leaf follow.mean follow.missing_larger detailed.values"
    " remark.tie_column remark.tie_threshold remark.tie_blanks rules.missing_best_side player"
)


@dataclass(frozen=True, eq=False)
class XGBoost(GradientBoosting):
    method = "xgboost"

    @property
    def criterion(self) -> SecondOrder:
        return SecondOrder.of(self.trees[0].options.criterion)


class ExactGreedy(Algorithm):
    """XGBoost's `tree_method="exact"`. It has no name of its own, since it grows only the members of an ensemble."""

    strict = needs_gain = True
    depth_limit = 200
    pruning = "gamma"
    definition = textbook.grow
    scored, candidates = staticmethod(exact_greedy.scored), staticmethod(exact_greedy.candidates)
    sentences = {key: f"second_order.{key.replace('.', '_')}" for key in REWORDED.split()}  # noqa: RUF012

    def __repr__(self) -> str:
        return "'xgboost'"

    def grow(self, S: Rows) -> Tree:
        return to_tree(best_first(exact_greedy.grow(S)))

    def prune(self, whole: Tree) -> Tree:
        return replace(cut(whole, {node.id for node in below_gamma(whole)}), unpruned=whole)


def member_options(options: Options, criterion: SecondOrder) -> Options:
    return replace(options, criterion=criterion, algorithm=ExactGreedy(), categorical="binary")


def gain_of(node: Node) -> float:
    """The gain of a node's split, as XGBoost's dump has it. A leaf has 0."""
    return node.weight * node.split.gain if node.split else 0.0


def below_gamma(whole: Tree) -> list[Node]:
    """The splits that pruning takes away, from the leaves up: those over two leaves whose gain is under γ."""
    gamma, gone = SecondOrder.of(whole.options.criterion).gamma, dict[int, Node]()
    for node in sorted(whole.splits, key=lambda node: -node.depth):
        over_leaves = all(child in gone or not whole.node(child).split for child in node.children)
        if over_leaves and not node.chosen and gain_of(node) < gamma * (1 - 1e-12):
            gone[node.id] = node
    return list(gone.values())


def hessians(data: Dataset, p: Floats) -> Floats:
    """h, before the rows' own weights."""
    if not data.classes:
        return np.ones(p.shape)
    return np.maximum(p * (1 - p) * (2 if len(data.present_classes) > 2 else 1), SMALLEST_HESSIAN)


def xgboost(
    data: Dataset, grower: Grower, rounds: int, rate: float, base_score: float | Floats | None = None
) -> XGBoost:
    """`base_score` is a probability for two classes, and otherwise F itself."""
    start, w = first_guess(data), data.weights_of(np.arange(len(data)))
    if base_score is not None:
        score = np.full_like(start, base_score)
        start = np.log(score / (1 - score)) if data.classes and len(start) == 1 else score

    def fit(m: int, y: Floats, p: Floats) -> tuple[Tree, Floats]:
        g, h = p - y, hessians(data, p)
        rows = with_residuals(data, "−g / h", -g / h)
        tree = grower(m, replace(rows, weights=w * h, weighed_by="hessian") if data.classes else rows)
        return tree, np.array([node.prediction for node in (tree.unpruned or tree).nodes])

    return XGBoost(
        data, (rate,) * (rounds * len(start)), rate, start, *add_trees(data, fit, rounds, rate, start)
    )
