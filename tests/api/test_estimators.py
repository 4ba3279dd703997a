"""`TreeClassifier` and `TreeRegressor` among scikit-learn's own tools."""

import pickle
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.estimator_checks import check_estimator

import dtviz
from tests.frames import frame_of, noisy, xy


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["TreeClassifier", "TreeRegressor"])
def test_scikit_learns_estimator_checks_pass(name):
    results = check_estimator(getattr(dtviz, name)(), on_fail=None)
    assert [(one["check_name"], one["exception"]) for one in results if one["status"] == "failed"] == []
    assert sum(one["status"] == "passed" for one in results) > 50


@pytest.mark.parametrize(
    ("ours", "theirs", "regression", "alpha"),
    [
        ("TreeClassifier", DecisionTreeClassifier, False, 0.02),
        ("TreeRegressor", DecisionTreeRegressor, True, 2),
    ],
)
def test_a_search_over_ccp_alpha_scores_as_scikit_learns_tree_does(ours, theirs, regression, alpha):
    (X, y), grid = xy(noisy(regression)), {"ccp_alpha": [0, alpha]}
    searches = [GridSearchCV(kind(), grid, cv=3).fit(X, y) for kind in (getattr(dtviz, ours), theirs)]
    own, other = (search.cv_results_["mean_test_score"] for search in searches)
    assert own == pytest.approx(other)
    assert own[0] != own[1]
    assert searches[0].best_estimator_.get_n_leaves() == searches[1].best_estimator_.get_n_leaves()


@pytest.mark.parametrize("algorithm", ["c4.5", "rpart"])
def test_a_textbooks_algorithm_takes_text_and_blanks_and_keeps_its_own_limits(algorithm):
    frame = frame_of("penguins")[::3]
    X, y = xy(frame)
    model = clone(dtviz.TreeClassifier(algorithm=algorithm)).fit(X, y)
    trace = dtviz.grow(frame, "species", algorithm=algorithm)
    assert model.trace_.to_text() == trace.to_text()
    assert pickle.loads(pickle.dumps(model)).predict_proba(X) == pytest.approx(trace.predict_proba(X))
    assert cross_val_score(make_pipeline(model), X, y, cv=2).min() > 0.8


def test_labels_that_are_spelt_alike_stay_apart_and_a_list_may_hold_text():
    rows, labels = [[1, "a"], [2, "a"], [10, "b"], [None, "b"]], ["yes", "Yes", "no", "no"]
    assert dtviz.TreeClassifier().fit(rows, labels).predict(rows).tolist() == labels


def test_our_estimator_in_a_pipeline_is_told_in_the_users_terms():
    X, y = xy(frame_of("iris"))
    piped = make_pipeline(StandardScaler(), dtviz.TreeClassifier(max_depth=2)).fit(X, y)
    trace = dtviz.from_sklearn(piped, X, y)
    assert trace.to_text() == dtviz.grow(X, y, max_depth=2).to_text()
    assert np.array_equal(trace.predict(X), piped.predict(X))


def test_bad_options_are_named():
    with pytest.raises(TypeError, match="depth"):
        dtviz.TreeClassifier(depth=2)
    with pytest.raises(ValueError, match="ccp_alpha must be"):
        dtviz.TreeRegressor(ccp_alpha=-1).fit([[0], [1]], [0, 1])


@pytest.mark.slow
def test_growing_loads_no_scikit_learn():
    code = "import dtviz, sys; dtviz.grow([[0], [1]], [0, 1]).rules(); dtviz.boost; print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize("weights", [None, np.arange(72) % 5 + 0.25])
def test_a_limit_on_a_leafs_weight_is_scikit_learns(weights):
    X, y = xy(noisy(regression=True))
    ours, theirs = (
        kind(min_weight_fraction_leaf=0.1).fit(X, y, weights)
        for kind in (dtviz.TreeRegressor, DecisionTreeRegressor)
    )
    assert ours.predict(X) == pytest.approx(theirs.predict(X))
    assert "by hand" not in ours.trace_.to_html().partition('id="boards"')[2]


@pytest.mark.parametrize("seed", range(10))
def test_a_limit_on_weight_and_one_on_leaves_together_are_scikit_learns(seed):
    random = np.random.default_rng(seed)
    X, y, weights = random.random((60, 3)), random.normal(size=60), random.random(60) + 0.1
    ours, theirs = (
        kind(min_weight_fraction_leaf=0.08, max_leaf_nodes=3 + seed % 5).fit(X, y, weights)
        for kind in (dtviz.TreeRegressor, DecisionTreeRegressor)
    )
    assert ours.predict(X) == pytest.approx(theirs.predict(X))


def test_another_librarys_option_is_refused_with_advice():
    X, y = xy(frame_of("iris"))
    for call, name, advice in [
        (dtviz.TreeClassifier, "random_state", "TreeClassifier needs no random_state"),
        (partial(dtviz.grow_forest, X, y), "random_state", "mean seed"),
        (partial(dtviz.grow_forest, X, y), "n_estimators", "mean trees"),
        (partial(dtviz.boost, X, y), "n_estimators", "mean rounds"),
        (partial(dtviz.grow, X, y), "ccp_alpha", "call its prune"),
        (partial(dtviz.grow, X, y), "maxdepth", "mean max_depth"),
        (partial(dtviz.optimal, X, y), "splitter", "Its options are features, "),
    ]:
        with pytest.raises(dtviz.DtvizError, match=advice):
            call(**{name: 1})
