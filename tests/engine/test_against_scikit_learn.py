import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz
from tests.samples import choices_from

CRITERIA = ["gini", "entropy", "squared_error"]
LIMITS = [
    {"max_depth": 3},
    {"min_samples_leaf": 30},
    {"min_samples_split": 90},
    {"max_leaf_nodes": 6},
    {"min_impurity_decrease": 0.02},
]


def problem(seed, criterion, rows=300, blanks=0.0):
    """Values that float32 holds exactly, so that both libraries see the same numbers."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.integers(0, 4096, (rows, 4)) / 1024, columns=list("abcd"))
    signal = frame.a + frame.b * frame.c / 3 + rng.normal(0, 0.6, rows)
    target = signal if criterion == "squared_error" else np.digitize(signal, [2.5, 4])
    return frame.mask(rng.random(frame.shape) < blanks), target


def fitted(frame, target, criterion, **limits):
    kind = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    return kind(criterion=criterion, random_state=0, **limits).fit(frame, target)


@pytest.mark.slow
@pytest.mark.parametrize("blanks", [0, 0.1])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_trees_without_ties_predict_the_same_under_every_limit(criterion, blanks):
    compared = 0
    for seed in range(20):
        (frame, target), limits = problem(seed, criterion, blanks=blanks), LIMITS[seed % len(LIMITS)]
        trace = dtviz.grow(frame.assign(y=target), "y", criterion=criterion, **limits)
        nodes = trace.to_dict()["nodes"]
        if not any(node["ties"] for node in nodes if node["split"]):
            model, new = fitted(frame, target, criterion, **limits), problem(99, criterion, blanks=0.1)[0]
            assert len(nodes) == model.tree_.node_count
            assert trace.predict(new) == pytest.approx(model.predict(new))
            compared += 1
    assert compared >= 14


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_replayed_full_tree_has_the_best_gains_and_the_same_pruning_path(criterion, seed):
    frame, target = problem(seed, criterion, rows=120)
    model = fitted(frame, target, criterion)
    trace = dtviz.grow(
        frame.assign(y=target), "y", criterion=criterion, choices=choices_from(model, frame.columns)
    )
    nodes, theirs = trace.to_dict()["nodes"], model.cost_complexity_pruning_path(frame, target)
    assert [node["impurity"] for node in nodes] == pytest.approx(model.tree_.impurity, abs=1e-9)
    for node in filter(lambda node: node["split"], nodes):
        assert node["split"]["gain"] == pytest.approx(node["rivals"][0]["gain"], abs=1e-9)
    # scikit-learn lists each of several tied links; the last of them is our one step.
    last = np.append(np.diff(theirs.ccp_alphas) > 1e-10 * nodes[0]["impurity"], True)
    assert [step.alpha for step in trace.pruning_path()] == pytest.approx(theirs.ccp_alphas[last], abs=1e-10)
    assert [step.impurity for step in trace.pruning_path()] == pytest.approx(
        theirs.impurities[last], abs=1e-9
    )
    alpha = theirs.ccp_alphas[last][-4:-2].mean()
    pruned = fitted(frame, target, criterion, ccp_alpha=alpha)
    assert trace.prune(alpha).predict(frame) == pytest.approx(pruned.predict(frame))
