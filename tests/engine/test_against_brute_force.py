import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.engine import CRITERIA, prune, pruning_path
from dtviz.engine.summary import ERROR_RATE
from tests import oracle


def check_node(nodes, node, frame, criterion, binary, min_leaf):
    targets, names = frame.y.tolist(), list(frame.columns[:-1])
    assert node["samples"] == len(frame)
    assert node["impurity"] == pytest.approx(float(oracle.impurity(targets, criterion)), abs=1e-12)
    if len(set(targets)) == 1:
        assert node["stop"] == "pure"
        return 0
    found = {name: oracle.best_of(frame[name], targets, criterion, binary, min_leaf) for name in names}
    found = {name: best for name, best in found.items() if best}
    if not found:
        assert node["stop"] in ("no_split", "min_samples_leaf")
        return 0
    for key, place in (("score", 0), ("gain", 1)):
        expected = {name: float(best[place]) for name, best in found.items()}
        assert {rival["feature"]: rival[key] for rival in node["rivals"]} == pytest.approx(
            expected, abs=1e-11
        )
    tied = [name for name, best in found.items() if best[0] == max(other[0] for other in found.values())]
    assert node["split"]["feature"] == tied[0]
    assert {split["feature"] for split in [node["split"], *node["ties"]]} == set(tied)
    parts = oracle.divided(range(len(frame)), found[tied[0]][2])
    return 1 + sum(
        check_node(nodes, nodes[child], frame.iloc[rows], criterion, binary, min_leaf)
        for child, rows in zip(node["children"], parts, strict=True)
    )


@pytest.mark.slow
@pytest.mark.parametrize("categorical", ["multiway", "binary"])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_every_node_takes_the_split_that_exact_arithmetic_takes(criterion, categorical):
    checked = 0
    for seed in range(25):
        frame, min_leaf = oracle.random_table(seed, criterion == "squared_error"), (1, 1, 2, 3)[seed % 4]
        trace = dtviz.grow(
            frame, "y", criterion=criterion, categorical=categorical, min_samples_leaf=min_leaf
        )
        nodes = trace.to_dict()["nodes"]
        checked += check_node(nodes, nodes[0], frame, criterion, categorical == "binary", min_leaf)
    assert checked > 100


@pytest.mark.slow
@pytest.mark.parametrize("criterion", ["gini", "squared_error"])
def test_ordering_13_categories_finds_the_best_of_all_groupings(criterion):
    rng = np.random.default_rng(3)
    frame = pd.DataFrame(
        {"c": [*"abcdefghijklm"] * 2, "y": rng.integers(0, 2 if criterion == "gini" else 9, 26)}
    )
    split = dtviz.grow(frame, "y", criterion=criterion, categorical="binary").to_dict()["nodes"][0]["split"]
    assert split["exact"]
    assert split["gain"] == pytest.approx(
        float(oracle.best_of(frame.c, frame.y.tolist(), criterion, True)[1])
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_pruned_tree_has_the_lowest_cost_of_all_subtrees(seed):
    trace = dtviz.grow(oracle.random_table(seed, seed % 2), "y")
    nodes, path = trace.to_dict()["nodes"], trace.pruning_path()

    def cheapest(node, alpha):
        as_leaf = node["samples"] / nodes[0]["samples"] * node["impurity"] + alpha
        return min(as_leaf, sum(cheapest(nodes[c], alpha) for c in node["children"]) or as_leaf)

    for step, following in zip(path, [*path[1:], None], strict=True):
        alpha = (step.alpha + following.alpha) / 2 if following else step.alpha + 1
        assert step.impurity + alpha * step.leaves == pytest.approx(cheapest(nodes[0], alpha), abs=1e-12)
        assert sum(not node["split"] for node in trace.prune(step.alpha).to_dict()["nodes"]) == step.leaves


@pytest.mark.parametrize("seed", range(6))
def test_pruning_by_errors_finds_the_subtree_that_is_cheapest_in_errors(seed):
    tree = dtviz.grow(oracle.random_table(seed, False), "y")._tree

    def cheapest(node, alpha):
        as_leaf = (node.samples - max(node.value)) / len(tree.data) + alpha
        as_branch = sum(cheapest(tree.node(c), alpha) for c in node.children)
        return min(as_leaf, as_branch) if node.children else as_leaf

    for step in pruning_path(tree, ERROR_RATE):
        assert step.impurity + step.alpha * step.leaves == pytest.approx(cheapest(tree.nodes[0], step.alpha))
        assert prune(tree, step.alpha, ERROR_RATE).leaves == step.leaves
