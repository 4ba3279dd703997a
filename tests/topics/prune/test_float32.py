"""Held-out rows that lie on thresholds, against scikit-learn's own search."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz
from dtviz.engine import grow
from dtviz.evaluation.holdout import hold_out, make_folds
from dtviz.evaluation.path import score_path
from dtviz.text import ENGLISH
from dtviz.topics.prune.alpha_board import prune_board
from tests.samples import tree_of


def searched(tree, model, scoring=None):
    folds = make_folds(tree.data, 5, 0)
    scored = score_path(tree, folds, None)
    alphas = {"ccp_alpha": [*(step.alpha for step in scored.path[:-1]), 1e18]}
    search = GridSearchCV(model, alphas, scoring=scoring, cv=list(folds.parts), refit=False)
    return scored, search.fit(np.column_stack(tree.data.columns), tree.data.target)


def remarks(scored):
    frames = prune_board(scored, ENGLISH)["frames"]
    return {remark["text"] for frame in frames for remark in frame["remarks"] if "float32" in remark["text"]}


@pytest.mark.parametrize(("name", "leaves"), [("moons", (4, 7)), ("iris", (4, 7))])
def test_the_board_blames_rounding_on_moons_and_not_for_the_tie_on_iris(name, leaves):
    whole = tree_of(name)
    tree = grow(hold_out(whole.data, 0.25, 0).train, whole.options)
    scored, search = searched(tree, DecisionTreeClassifier(random_state=0))
    assert (scored.path[scored.validated.best].leaves, scored.path[search.best_index_].leaves) == leaves
    said = ["with 7 leaves where we pick 4" in remark for remark in remarks(scored)]
    assert said == [True] * (name == "moons")


def test_the_rounded_losses_are_scikit_learns_on_other_tables():
    moved = 0
    for seed in range(6):
        rng = np.random.default_rng(seed)
        frame = pd.DataFrame({"x": rng.permutation(40) / 10, "y": rng.normal(size=40)})
        tree = dtviz.grow(frame.assign(y=frame.y + np.sin(3 * frame.x)), "y", max_depth=3)._tree
        scored, search = searched(tree, DecisionTreeRegressor(max_depth=3), "neg_mean_squared_error")
        validated = scored.validated
        assert validated.float32_losses.mean(axis=0) == pytest.approx(-search.cv_results_["mean_test_score"])
        if validated.best_in_float32 is not None:
            assert validated.best_in_float32 == search.best_index_ != validated.best
        moved += not np.allclose(validated.float32_losses, validated.losses)
    assert moved >= 3
