from dataclasses import astuple, replace

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from dtviz.engine import CRITERIA, Options, branches, candidates, grow, links, pruning_path
from tests.engine.cases import assert_same, case, dataset, traced
from tests.engine.test_against_scikit_learn import problem

GINI = CRITERIA["gini"]
LIMITS = [
    {"min_samples_leaf": 10},
    {"min_samples_split": 30},
    {"max_leaf_nodes": 3},
    {"min_impurity_decrease": 0.08},
]


def weighted(y, weights, x=None):
    frame = pd.DataFrame({"x": x or range(len(y)), "y": [*y]})
    return replace(dataset(frame, GINI), weights=np.array(weights, dtype=float))


@pytest.mark.slow
@pytest.mark.parametrize("categorical", ["multiway", "binary"])
@pytest.mark.parametrize("criterion", CRITERIA.values(), ids=str)
def test_a_row_of_weight_3_is_three_rows(criterion, categorical):
    def measured(tree):
        found = [traced(tree, without=["samples"]), [node.weight for node in tree.nodes]]
        found += [astuple(step) for step in pruning_path(tree)]
        found += [astuple(link) for link in sorted(links(tree), key=lambda link: link.node)]
        for rival in tree.nodes[0].rivals:
            found.append(candidates(tree, 0, rival.feature).score.tolist())
            found.append([(child.weight, child.value, child.impurity) for child in branches(tree, 0, rival)])
            found.append(tree.scored(0, rival).score)
        return found

    for seed in range(5):
        data, options, _ = case(seed, criterion, categorical)
        counts = np.random.default_rng(seed).integers(1, 5, len(data))
        repeated = grow(data.take(np.arange(len(data)).repeat(counts)), options)
        assert_same(measured(repeated), measured(grow(replace(data, weights=counts), options)))


@pytest.mark.parametrize("name", ["gini", "entropy", "squared_error"])
def test_scikit_learn_grows_the_same_tree_from_sample_weight(name):
    for seed, limit in enumerate(LIMITS):
        (frame, target), criterion = problem(seed, name, rows=60), CRITERIA[name]
        # Deep nodes have ties, which scikit-learn breaks at random.
        limits = limit | {"max_depth": 2}
        weights = np.random.default_rng(seed).uniform(0.1, 3, len(frame))
        data = replace(dataset(frame.assign(y=target), criterion), weights=weights)
        tree = grow(data, Options(criterion, **limits))
        kind = DecisionTreeRegressor if name == "squared_error" else DecisionTreeClassifier
        model = kind(criterion=name, random_state=0, **limits).fit(frame, target, weights)
        theirs = model.tree_.weighted_n_node_samples, model.tree_.n_node_samples, model.tree_.impurity
        ours = sorted((node.weight, node.samples, node.impurity) for node in tree.nodes)
        assert_same(ours, sorted(zip(*theirs, strict=True)))
        assert tree.predict(data.columns) == pytest.approx(model.predict(frame))
        alphas = model.cost_complexity_pruning_path(frame, target, weights).ccp_alphas
        assert [step.alpha for step in pruning_path(tree)] == pytest.approx(alphas)


def test_weights_that_are_no_counts_leave_the_row_limits_alone():
    root = grow(weighted("ab", [50, 50]), Options(min_samples_leaf=2)).nodes[0]
    assert (root.samples, root.weight, root.stop) == (2, 100, "min_samples_leaf")


def test_without_weights_counts_are_ints():
    tree = grow(replace(weighted("aab", [1, 1, 1]), weights=None), Options())
    parts = [*tree.nodes, *branches(tree, 0, tree.nodes[0].split)]
    assert {type(number) for part in parts for number in (part.weight, *part.value)} == {int}


def test_classes_whose_weights_differ_only_by_rounding_tie():
    leaf = grow(weighted("abb", [0.3, 0.1, 0.2], x=[1, 1, 1]), Options()).nodes[0]
    assert (leaf.prediction, leaf.tied) == (0, True)


def test_taken_rows_keep_their_weights():
    assert weighted("abc", [1, 2, 3]).take(np.array([2, 0])).weights.tolist() == [3, 1]


@pytest.mark.parametrize("weights", [[1, 0], [1, -1], [1, np.nan], [1, np.inf], [1]])
def test_every_row_needs_a_weight_above_zero(weights):
    with pytest.raises(ValueError, match="weights"):
        weighted("ab", weights)
