import math

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.tree import DecisionTreeClassifier

import dtviz
from dtviz.engine import CRITERIA, grow
from dtviz.engine.options import Options
from dtviz.evaluation.bayes import Bayes, changed, on_the_same_folds
from dtviz.evaluation.holdout import hold_out, make_folds
from dtviz.evaluation.measures import measures, with_an_id
from dtviz.evaluation.versus import cause, fit_sklearn, node_pairs
from dtviz.text import ENGLISH
from dtviz.topics.compare.differences import between_settings
from tests.samples import tree_of


@pytest.mark.parametrize(("name", "model"), [("wine", GaussianNB), ("play_tennis", CategoricalNB)])
def test_naive_bayes_equals_scikit_learns_on_one_kind_of_column(name, model):
    data = tree_of(name).data
    table = np.column_stack(data.columns)
    assert Bayes(data, ()).probabilities(data.columns) == pytest.approx(
        (model(var_smoothing=0) if model is GaussianNB else model())
        .fit(table, data.target)
        .predict_proba(table),
        abs=1e-7,
    )


def test_naive_bayes_on_mixed_columns_equals_a_hand_calculation():
    frame = pd.DataFrame({"x": [1, 3, 4, 6, 8], "c": list("aaabb"), "y": list("nnyyy")})
    model, row = Bayes(dtviz.grow(frame, "y")._tree.data, ()), [np.array([3.5]), np.array([0.0])]

    def bell(mean, variance):
        return math.exp(-((3.5 - mean) ** 2) / (2 * variance)) / math.sqrt(2 * math.pi * variance)

    no, yes = 2 / 5 * bell(2, 1) * (2 + 1) / (2 + 2), 3 / 5 * bell(6, 8 / 3) * (1 + 1) / (3 + 2)
    assert model.probabilities(row)[0] == pytest.approx([no / (no + yes), yes / (no + yes)])
    assert np.exp(model.log_prior + model.log_factors(row).sum(axis=0)[0]) == pytest.approx([no, yes])


def test_the_switches_move_bayes_and_leave_the_tree():
    data = tree_of("wine").data
    folds = make_folds(data, 5, 0)
    before = on_the_same_folds(data, Options(), folds)
    theirs = cross_val_predict(GaussianNB(), np.column_stack(data.columns), data.target, cv=folds.parts)
    assert before.bayes.tolist() == theirs.tolist()
    for change in ("rescale", "duplicate"):
        after = on_the_same_folds(changed(data, 9, [change], "copy"), Options(), folds)
        assert after.tree.tolist() == before.tree.tolist()
        assert (after.bayes != before.bayes).any() == (change == "duplicate")
    assert np.isnan(changed(data, 0, ["blank"], "").columns[0]).sum() == math.ceil(0.3 * 178)


def causes(tree, seed=0):
    theirs = fit_sklearn(tree, tree.data, seed)
    return [why for pair in node_pairs(tree, theirs.tree) if (why := cause(tree, theirs, pair))]


def test_each_difference_from_scikit_learn_gets_its_true_cause():
    course = grow(hold_out(tree_of("iris").data, 0.2, 0).train, Options())
    assert causes(course, 20) == ["lucky", "tie", "tie"]
    assert causes(tree_of("play_tennis"))[0] == "one_hot"
    assert "criterion" in causes(tree_of("breast_cancer", criterion="gain_ratio"))
    assert causes(tree_of("study_grade", max_depth=1)) == []
    close = pd.DataFrame({"x": [1, 1 + 1e-9, 2, 3], "y": list("abbb")})
    assert causes(dtviz.grow(close, "y")._tree) == ["float32"]


@pytest.mark.parametrize(("chips", "why"), [("aabbccdd", []), ("aaaaccdd", ["lucky"])])
def test_a_tie_is_luck_only_if_one_of_scikit_learns_columns_can_make_it(chips, why):
    frame = pd.DataFrame({"brand": list("xxxxyyyy"), "chip": list(chips), "y": list("ppppqqqq")})
    tree = dtviz.grow(frame, "y", categorical="binary")._tree
    assert tree.nodes[0].ties
    cells = pd.get_dummies(frame[["brand", "chip"]])
    roots = {
        cells.columns[DecisionTreeClassifier(random_state=seed).fit(cells, frame.y).tree_.feature[0]]
        for seed in range(30)
    }
    assert any(root.startswith("chip") for root in roots) == bool(why)
    assert [one for seed in range(5) for one in causes(tree, seed) if one != "tie"][:1] == why


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "moons", "sine", "xor"])
def test_on_ordinary_numbers_only_ties_differ(name):
    assert set(causes(tree_of(name))) <= {"tie", "lucky"}


def test_the_first_parting_of_two_settings_is_explained():
    def first(name, **other):
        left = tree_of(name, max_depth=3)
        return between_settings(left, grow(left.data, Options(**{"max_depth": 3} | other)), ENGLISH)[0][1]

    assert "Entropy scores flavanoids" in first("wine", criterion=CRITERIA["entropy"]).detail
    assert "only two groups" in first("play_tennis", categorical="binary").detail
    assert "depth limit" in first("iris", max_depth=1).detail
    assert first("play_tennis", criterion=CRITERIA["entropy"]).headline == "Both settings grow the same tree"


def test_an_id_fools_the_gain_and_still_leads_by_gain_ratio():
    _, (by_id, outlook, *_) = with_an_id(tree_of("play_tennis").data, "id")
    assert (by_id.gain, by_id.score, outlook.score) == pytest.approx((0.940286, 0.246966, 0.156428), abs=1e-6)


@pytest.mark.parametrize("classes", range(2, 7))
def test_the_measures_peak_at_equal_shares(classes):
    peaks = measures(np.full(classes, 1 / classes))
    assert peaks == pytest.approx(
        {"gini": 1 - 1 / classes, "error": 1 - 1 / classes, "entropy": math.log2(classes)}
    )
    others = measures(np.random.default_rng(classes).dirichlet(np.ones(classes), 200))
    assert all((others[name] < peak).all() for name, peak in peaks.items())


def test_a_column_of_huge_numbers_does_not_flatten_another_columns_bell_curves():
    frame = pd.DataFrame({"x": [1, 3, 4, 6, 8], "price": [1e8, 3e8, 1e8, 2e8, 3e8], "y": list("nnyyy")})
    factors = Bayes(dtviz.grow(frame, "y")._tree.data, ()).log_factors([np.array([3.5]), np.array([2e8])])
    by_hand = [
        [norm.pdf(3.5, 2, 1), norm.pdf(3.5, 6, (8 / 3) ** 0.5)],
        norm.pdf(0, 0, [1e8, (2 / 3) ** 0.5 * 1e8]),
    ]
    assert np.exp(factors[:, 0]) == pytest.approx(np.array(by_hand), rel=1e-6, abs=0)
