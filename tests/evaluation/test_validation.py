from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_score, train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz
from dtviz.engine import cut, grow, pruning_path
from dtviz.engine.fast.pruning import grow_arrays
from dtviz.evaluation import crossval, fold_losses
from dtviz.evaluation.holdout import hold_out, make_folds
from dtviz.evaluation.importances import importances
from dtviz.evaluation.metrics import confusion
from dtviz.evaluation.reduced_error import reduce_errors
from tests import oracle
from tests.engine.test_against_scikit_learn import fitted, problem
from tests.samples import bundled, choices_from, tree_of


@pytest.mark.parametrize("name", ["iris", "play_tennis", "study_grade", "penguins"])
def test_a_seed_gives_the_folds_of_scikit_learn(name):
    whole = tree_of(name, max_depth=0).data
    for seed, count in ((0, 2), (7, 3), (2**32 - 1, 5)):
        data = replace(whole.take(np.random.default_rng(seed).permutation(len(whole))), weights=None)
        splitter = (StratifiedKFold if data.classes else KFold)(count, shuffle=True, random_state=seed)
        np.testing.assert_equal(
            make_folds(data, count, seed).parts, [*splitter.split(data.target, data.target)]
        )


@pytest.mark.parametrize("stratify", [False, True])
def test_a_seed_holds_out_the_rows_of_train_test_split(stratify):
    frame = bundled("iris").frame
    train, test = train_test_split(
        frame, test_size=0.2, random_state=7, stratify=frame.species if stratify else None
    )
    held = hold_out(tree_of("iris").data, 0.2, 7, stratify)
    assert (held.train.row_numbers.tolist(), held.test.row_numbers.tolist()) == (
        list(train.index),
        list(test.index),
    )


def test_tiny_tables_and_rare_classes_give_way_with_a_reason():
    data = dtviz.grow(pd.DataFrame({"x": range(6), "y": [*"aaaaab"]}), "y")._tree.data
    assert hold_out(data, 0.9, 0).reason == "too_few_rows"
    assert hold_out(data, 0.3, 0, stratify=True).reason == "rare_class"
    assert [make_folds(data, count, 0).reason for count in (3, 10)] == ["rare_class", "fewer_folds"]


@pytest.mark.slow
@pytest.mark.parametrize("criterion", ["gini", "squared_error"])
def test_cross_validated_scores_equal_scikit_learns_on_the_same_folds(criterion):
    compared, regression = 0, criterion == "squared_error"
    for seed in range(8):
        frame, target = problem(seed, criterion)
        tree = dtviz.grow(
            frame.assign(y=target), "y", criterion=criterion, max_depth=3, min_samples_leaf=15
        )._tree
        folds = make_folds(tree.data, 4, seed)
        grown = [grow(tree.data.take(train), tree.options) for train, _ in folds.parts]
        if any(node.ties for own in grown for node in own.nodes if node.split):
            continue
        alphas = [step.alpha for step in pruning_path(tree)]
        losses = crossval.validate_alphas(tree.data, tree.options, alphas, folds).losses
        kind, splitter = (
            (DecisionTreeRegressor, KFold) if regression else (DecisionTreeClassifier, StratifiedKFold)
        )
        for alpha, ours in zip(alphas, losses.T, strict=True):
            theirs = cross_val_score(
                kind(max_depth=3, min_samples_leaf=15, ccp_alpha=alpha),
                frame,
                target,
                cv=splitter(4, shuffle=True, random_state=seed),
                scoring="neg_mean_squared_error" if regression else "accuracy",
            )
            assert ours == pytest.approx(-theirs if regression else 1 - theirs)
            compared += 1
    assert compared >= 25


def test_cross_validating_a_whole_path_grows_one_tree_a_fold(monkeypatch):
    tree, calls = tree_of("moons"), []
    monkeypatch.setattr(fold_losses, "grow_arrays", lambda *given: calls.append(1) or grow_arrays(*given))
    alphas = [step.alpha for step in pruning_path(tree)]
    found = crossval.validate_alphas(tree.data, tree.options, alphas, make_folds(tree.data, 5, 0))
    assert len(calls) == 5
    assert found.losses.shape == (5, len(alphas))
    assert len(alphas) > 10


@pytest.mark.parametrize("limit", ["max_depth", "min_samples_split", "min_samples_leaf"])
def test_a_validation_curve_scores_the_trees_that_each_limit_grows(limit):
    tree = tree_of("moons")
    curve = crossval.validate_limit(tree, limit, make_folds(tree.data, 3, 0))
    assert curve.leaves == [tree_of("moons", **{limit: value}).leaves for value in curve.values]


def test_the_one_standard_error_rule_takes_the_smallest_tree_within_reach():
    losses = np.array([[0.3, 0.1, 0.24, 0.4], [0.3, 0.3, 0.34, 0.4]])
    found = crossval.Validated(losses)
    assert found.standard_error[1] == pytest.approx(0.1)
    assert (found.best, found.one_standard_error) == (1, 2)


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
def test_importances_equal_scikit_learns_when_its_splits_are_replayed(criterion):
    frame, target = problem(1, criterion)
    model = fitted(frame, target, criterion)
    trace = dtviz.grow(
        frame.assign(y=target), "y", criterion=criterion, choices=choices_from(model, frame.columns)
    )
    ours = {found.feature: found.share for found in importances(trace._tree)}
    assert ours == pytest.approx(dict(enumerate(model.feature_importances_)))


def test_the_confusion_matrix_has_true_classes_down_and_predictions_across():
    tree = tree_of("iris", max_depth=2)
    assert confusion(tree, tree.data).tolist() == [[50, 0, 0], [0, 49, 1], [0, 5, 45]]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_reduced_error_pruning_finds_the_smallest_of_the_best_subtrees(seed):
    whole = dtviz.grow(oracle.random_table(seed, seed % 2, rows=45), "y", max_depth=3)._tree
    held = hold_out(whole.data, 0.4, seed)
    tree = grow(held.train, whole.options)

    def prunings(node):
        ways = [set()]
        for child in node.children:
            ways = [way | more for way in ways for more in prunings(tree.node(child))]
        return [*ways, {node.id}] if node.split else ways

    def merit(tops):
        pruned, actual = cut(tree, tops), held.test.target
        predicted = pruned.predict(held.test.columns)
        return round(
            float(((predicted - actual) ** 2 if seed % 2 else predicted != actual).sum()), 8
        ), pruned.leaves

    verdicts = reduce_errors(tree, held.test)
    best = min(map(merit, prunings(tree.nodes[0])))
    assert merit({verdict.node for verdict in verdicts if verdict.cut}) == best
    assert (verdicts[-1].error, verdicts[-1].leaves) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(25))
def test_folds_and_held_out_rows_are_scikit_learns_row_for_row(seed):
    random = np.random.default_rng(seed)
    rows, count, share = int(random.integers(60, 120)), int(random.integers(2, 8)), random.uniform(0.1, 0.6)
    classes = random.permutation(np.arange(rows) % 7 % 4)
    for target, splitter in (
        (np.array([*"dbca"])[classes], StratifiedKFold),
        (random.normal(size=rows), KFold),
    ):
        data = dtviz.grow(pd.DataFrame({"x": range(rows), "y": target}), "y", max_depth=1)._tree.data
        theirs = splitter(count, shuffle=True, random_state=seed).split(target, target)
        assert [[*map(list, part)] for part in make_folds(data, count, seed).parts] == [
            [*map(list, part)] for part in theirs
        ]
        held = hold_out(data, share, seed)
        expected = train_test_split(range(rows), test_size=share, random_state=seed)
        assert [list(part.columns[0]) for part in (held.train, held.test)] == expected
