"""The fast search gives what textbook.py defines."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from dtviz.engine import ALGORITHMS, CRITERIA, Options, candidates, curves, fast, grow, grow_small, small
from dtviz.engine.criteria import criteria_for
from dtviz.engine.fast import levels, scorers
from tests.engine import by_the_book
from tests.engine.cases import assert_same, case, dataset, traced

every_criterion = pytest.mark.parametrize("criterion", CRITERIA.values(), ids=str)
both_modes = pytest.mark.parametrize("categorical", ["multiway", "binary"])


@pytest.fixture
def agree(monkeypatch):
    """Do some work twice, the second time by the textbook alone, and compare."""

    def check(work):
        quickly = work()
        with monkeypatch.context() as patch:
            for name in fast.__all__:
                patch.setattr(fast, name, getattr(by_the_book, name))
            assert_same(quickly, work())
        return quickly

    return check


@pytest.mark.slow
@both_modes
@every_criterion
def test_the_traces_are_the_same(agree, criterion, categorical):
    for seed in range(12):
        given = case(seed, criterion, categorical)
        agree(lambda given=given: traced(grow(*given)))


@pytest.mark.slow
@both_modes
@every_criterion
def test_they_are_the_same_with_counts_and_with_other_weights(agree, criterion, categorical):
    for seed in range(30, 38):
        (data, options, _), rng = case(seed, criterion, categorical), np.random.default_rng(seed)
        data = replace(
            data, weights=rng.integers(1, 5, len(data)) if seed % 2 else rng.uniform(0.1, 3, len(data))
        )
        if seed % 4 > 1 and data.classes:
            options = replace(options, class_weight="balanced")
        agree(lambda given=(data, options): traced(grow(*given)))


def test_they_are_the_same_with_empty_branches(agree):
    stops = set()
    for seed in range(12):
        rng = np.random.default_rng(seed)
        frame = pd.DataFrame({name: rng.choice([*"abcd", None][: 4 + seed % 2], 24) for name in "uvw"})
        frame = frame.assign(x=rng.normal(size=24)) if seed > 7 else frame
        data = dataset(frame.assign(y=rng.integers(2, size=24)), CRITERIA["entropy"])
        max_leaves = (None, None, 12)[seed % 3]
        options = Options(CRITERIA["entropy"], algorithm=ALGORITHMS["id3"], max_leaf_nodes=max_leaves)
        trace = agree(lambda given=(data, options): traced(grow(*given)))
        stops |= {node["stop"] for node in trace["nodes"]}
    assert "empty" in stops


@both_modes
@pytest.mark.parametrize("criterion", criteria_for("classification"), ids=str)
def test_a_criterion_needs_no_scorer_of_its_own(agree, monkeypatch, criterion, categorical):
    monkeypatch.setattr(scorers, "SHORTCUTS", {})
    for seed in range(20, 25):
        given = case(seed, criterion, categorical)
        agree(lambda given=given: traced(grow(*given)))


@every_criterion
def test_more_than_12_categories_are_ordered_in_the_same_way(agree, criterion):
    exact = set()
    for seed in range(6):
        rng = np.random.default_rng(seed)
        y = rng.normal(size=48) if criterion.task == "regression" else rng.integers(0, 2 + seed % 2, 48)
        data = dataset(pd.DataFrame({"c": [*"abcdefghijklmno", None] * 3, "y": y}), criterion)
        options = Options(criterion, "binary", max_depth=1, min_samples_leaf=(1, 1, 22)[seed % 3])
        trace = agree(lambda given=(data, options): traced(grow(*given)))
        exact.add(trace["nodes"][0]["split"]["exact"])
    assert exact == {True, False}


@every_criterion
def test_ordered_categories_are_cut_in_the_same_way(agree, criterion):
    for seed, width in enumerate((3, 5, 15)):
        rng = np.random.default_rng(seed)
        order = rng.permutation(width).tolist()
        y = rng.normal(size=40) if criterion.task == "regression" else rng.integers(0, 3, 40)
        column = pd.Categorical.from_codes(rng.integers(-(seed % 2), width, 40), order, ordered=True)
        data = dataset(pd.DataFrame({"c": column, "y": y}), criterion)
        options = Options(criterion, "binary", min_samples_leaf=1 + seed)
        nodes = agree(lambda given=(data, options): traced(grow(*given)))["nodes"]
        assert nodes[0]["split"]
        for split in (node["split"] for node in nodes if node["split"]):
            sides = sorted(sorted(order.index(c) for c in side if c is not None) for side in split["groups"])
            assert sides[0] + sides[1] == sorted(sides[0] + sides[1])


@pytest.mark.slow
@both_modes
@every_criterion
def test_the_candidates_are_the_same(agree, criterion, categorical):
    def listed(tree, feature):
        found = candidates(tree, 0, feature)
        every = np.arange(len(found.gain))
        columns = [found.threshold, found.missing, found.impurity, found.gain, found.score]
        columns += found.sides(every) if found.sides and len(every) else []
        return [found.best, [found.split(at) for at in every], *(column.tolist() for column in columns)]

    for seed in range(6):
        tree = grow(*case(seed, criterion, categorical))
        agree(lambda tree=tree: [listed(tree, feature) for feature in range(4)])


@every_criterion
def test_the_curves_of_several_features_at_once_are_the_same(agree, criterion):
    def listed(tree, features):
        *columns, sides = curves(tree, 0, features)
        every = np.flatnonzero(~np.isnan(columns[1]))
        return [column.tolist() for column in (*columns, *sides(every))]

    widths = set()
    for seed in (1, 2, 4, 5):
        tree = grow(*case(seed, criterion, "multiway", limits=()))
        features = [split.feature for split in tree.nodes[0].rivals if split.threshold is not None]
        agree(lambda given=(tree, features): listed(*given))
        widths.add(len(features))
    assert max(widths) > 1


@pytest.mark.parametrize("name", ["gini", "entropy", "squared_error"])
def test_small_tables_of_whole_numbers_give_the_same_trees_in_plain_python(monkeypatch, name):
    monkeypatch.setattr(small, "grow_whole", None)
    for name_in_fast in fast.__all__:
        monkeypatch.setattr(fast, name_in_fast, getattr(by_the_book, name_in_fast))
    for seed in range(25):
        rng, rows = np.random.default_rng(seed), 4 + seed
        columns = {
            "c": rng.choice([*"abc"], rows),
            "u": rng.integers(-2, 3, rows),
            "v": rng.permutation(rows),
        }
        data = dataset(pd.DataFrame(columns | {"y": rng.integers(2 + seed % 3, size=rows)}), CRITERIA[name])
        options = replace(case(seed, CRITERIA[name], "multiway")[1], max_leaf_nodes=None)
        assert_same(traced(grow_small(data, options)), traced(grow(data, options)))


@both_modes
@every_criterion
def test_other_small_tables_are_grown_in_the_usual_way(criterion, categorical):
    data, options, _ = case(1, criterion, categorical)
    assert_same(traced(grow_small(data, options)), traced(grow(data, options)))


def test_only_ten_tied_splits_of_a_feature_are_recorded(agree):
    data = dataset(pd.DataFrame({"x": np.arange(40) // 2, "y": [*"ab"] * 20}), CRITERIA["gini"])
    root = agree(lambda: traced(grow(data, Options(max_depth=1))))["nodes"][0]
    assert [split["threshold"] for split in [root["split"], *root["ties"]]] == [n + 0.5 for n in range(10)]


@pytest.mark.parametrize("leaves", [2, 5, 12])
def test_growth_ends_when_it_has_max_leaf_nodes(monkeypatch, leaves):
    x, criterion, searched = np.arange(128), CRITERIA["squared_error"], []
    data = dataset(pd.DataFrame({"x": x, "y": x}), criterion)
    search = levels.Search
    monkeypatch.setattr(levels, "Search", lambda f, o: searched.extend(f.batch.sizes) or search(f, o))
    tree = grow(data, Options(criterion, max_leaf_nodes=leaves))
    assert tree.leaves == leaves
    # The whole tree has 127 splits. Looking ahead may cost a few searches that are not kept.
    assert leaves - 1 <= len(searched) <= len(tree.nodes) + leaves // 2
