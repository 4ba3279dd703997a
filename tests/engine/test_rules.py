"""The rules of docs/algorithm.md, one hand-made table each."""

import json
import math

import numpy as np
import pandas as pd
import pytest

import dtviz
from tests.samples import splits_of, trace_of

NAN = math.nan


def grown(y, options=None, **columns):
    return dtviz.grow(pd.DataFrame({**columns, "y": y}), "y", **(options or {}))


def nodes_of(trace):
    return trace.to_dict()["nodes"]


@pytest.mark.parametrize(
    "values",
    [(1, 1 + 1e-9), (20240103, 20240105), (1.0, math.nextafter(1, 2)), (-1e308, 1.7e308), (0, 5e-324)],
)
def test_close_or_huge_values_are_told_apart(values):
    assert grown(["a", "b"], x=values).predict(pd.DataFrame({"x": values})).tolist() == ["a", "b"]


@pytest.mark.parametrize(("offset", "unit"), [(1e9, 1), (0, 1e-9), (1e9, 1e-3)])
def test_targets_of_any_size_split_in_the_same_place(offset, unit):
    trace = grown(offset + unit * np.array([5, 6, 7, 9, 10]), x=[1, 2, 3, 6, 7])
    assert splits_of(trace)[0]["threshold"] == 4.5
    assert splits_of(trace)[0]["gain"] == pytest.approx(14.7 / 5 * unit**2, rel=1e-3)


def test_a_row_at_the_threshold_goes_left():
    assert grown(["a", "b"], x=[2.4, 2.5]).predict(pd.DataFrame({"x": [2.45]})).tolist() == ["a"]


@pytest.mark.parametrize(
    ("stop", "options", "x"),
    [
        ("max_depth", {"max_depth": 0}, [1, 2, 3, 4]),
        ("min_samples_split", {"min_samples_split": 5}, [1, 2, 3, 4]),
        ("min_samples_leaf", {"min_samples_leaf": 2}, [1, 1, 1, 4]),
        ("no_split", {}, [1, 1, 1, 1]),
        ("min_impurity_decrease", {"min_impurity_decrease": 0.51}, [1, 2, 3, 4]),
        ("max_leaf_nodes", {"max_leaf_nodes": 2}, ["p", "q", "r", "r"]),
        ("manual", {"choices": {(): None}}, [1, 2, 3, 4]),
    ],
)
def test_a_leaf_records_why_it_stopped(stop, options, x):
    assert [node["stop"] for node in nodes_of(grown([*"aabb"], options, x=x))] == [stop]


def test_xor_is_learned_through_a_split_that_gains_nothing():
    trace = trace_of("xor")
    assert [split["gain"] for split in splits_of(trace)] == pytest.approx([0, 0.5, 0.5])


def test_a_branch_that_gains_nothing_goes_at_the_smallest_positive_alpha():
    trace = grown([*"abab"], x=[1, 1, 2, 2])
    assert [(step.alpha, step.leaves) for step in trace.pruning_path()] == [(0, 2), (5e-324, 1)]
    assert len(nodes_of(trace.prune(0))) == 3


@pytest.mark.parametrize(
    ("x", "y", "side"), [([1, 2, 3], "aab", 0), ([1, 2, 3], "abb", 1), ([1, 2], "ab", 1)]
)
def test_unseen_missing_cells_follow_the_larger_child(x, y, side):
    assert grown([*y], x=x).predict(pd.DataFrame({"x": [NAN]})).tolist() == ["ab"[side]]


def test_missing_cells_can_be_the_whole_question():
    assert splits_of(grown([*"aabb"], x=[1, 2, NAN, NAN]))[0]["kind"] == "missing"


def test_an_unseen_category_takes_the_answer_of_the_node_where_it_stops():
    trace = grown([*"abb"], x=[*"pqq"])
    assert trace.predict(pd.DataFrame({"x": ["p", "new", None]})).tolist() == [*"abb"]


def test_classes_sort_in_their_own_type_and_a_tied_leaf_takes_the_first():
    trace = grown([10, 2], x=[1, 1])
    assert trace.to_dict()["classes"] == [2, 10]
    assert (nodes_of(trace)[0]["prediction"], nodes_of(trace)[0]["prediction_tied"]) == (2, True)


def test_rows_without_a_target_are_dropped_and_counted():
    trace = grown(["a", None, "b", None], x=[1, 2, 3, 4])
    assert nodes_of(trace)[0]["samples"] == 2
    assert trace.notes == ["2 rows have no “y” and are dropped."]


@pytest.mark.parametrize(
    ("y", "task"),
    [
        ([5, 9], "classification"),
        ([1, 2, 3] * 2, "classification"),
        ([1, 2, 3], "regression"),
        ([2, 3, 4] * 9, "regression"),
    ],
)
def test_the_task_is_guessed_from_the_target(y, task):
    assert grown(y, x=range(len(y))).to_dict()["task"] == task


def test_the_order_changes_the_replay_and_never_the_tree():
    depth, breadth, best = (trace_of("wine", order=order).to_dict() for order in ("depth", "breadth", "best"))
    assert depth["nodes"] == breadth["nodes"] == best["nodes"]
    assert depth["steps"] == sorted(breadth["steps"]) == sorted(best["steps"]) != best["steps"]
    levels = [depth["nodes"][node]["depth"] for node in breadth["steps"]]
    assert levels == sorted(levels)


@pytest.mark.slow
def test_a_chain_5000_deep_grows_prunes_and_exports():
    trace = grown(np.arange(5001) % 2, x=range(5001))
    assert max(node["depth"] for node in json.loads(json.dumps(trace.to_dict()))["nodes"]) == 5000
    assert trace.pruning_path()[-1].leaves == 1
    assert trace.predict(pd.DataFrame({"x": [4999, 5000]})).tolist() == [1, 0]


def test_a_choice_fixes_a_split_and_greedy_is_still_recorded():
    windy = {"feature": "Windy", "kind": "groups", "groups": [["False"], ["True"]]}
    root = nodes_of(trace_of("play_tennis", choices={(): windy}))[0]
    assert (root["split"]["feature"], root["rivals"][0]["feature"]) == ("Windy", "Outlook")
    assert root["split"]["gain"] == pytest.approx(45 / 98 - 3 / 7)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"max_depth": -1}, "max_depth must be a whole number"),
        ({"criterion": "log"}, "criterion cannot be"),
        ({"features": ["nope"]}, "no column called “nope”"),
        ({"task": "regression"}, "Regression needs numbers"),
        ({"choices": {(7,): None}}, "no such node"),
        ({"choices": {(): {"feature": "petal width", "kind": "threshold", "threshold": 99}}}, "no rows"),
    ],
)
def test_a_bad_argument_is_named(options, cause):
    with pytest.raises(dtviz.DtvizError, match=cause):
        trace_of("iris", **options)
