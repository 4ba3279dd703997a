"""Feature importances, as scikit-learn's `feature_importances_`."""

from dataclasses import dataclass

from dtviz.engine import Node, Tree


@dataclass(frozen=True)
class Importance:
    """`total` is Σ n_t/n × gain over the feature's splits; `share` is its part of all features' totals."""

    feature: int
    splits: tuple[Node, ...]
    total: float
    share: float


def importances(tree: Tree) -> list[Importance]:
    """The features that the tree splits on, the most important first."""
    splits, totals = dict[int, list[Node]](), dict[int, float]()
    for node in tree.nodes:
        if split := node.split:
            splits.setdefault(split.feature, []).append(node)
            totals[split.feature] = totals.get(split.feature, 0) + node.weight / tree.data.weight * split.gain
    whole = sum(totals.values()) or 1
    found = [Importance(f, tuple(splits[f]), totals[f], totals[f] / whole) for f in sorted(splits)]
    return sorted(found, key=lambda importance: -importance.total)
