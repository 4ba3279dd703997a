"""The printed rules, the highlighted path and `predict` are three routes to one answer."""

import math
import re

import pandas as pd
import pytest

import dtviz
from dtviz.evaluation.rules import rules
from dtviz.story.conditions import Wording
from dtviz.story.following import Row, decision_path
from dtviz.story.rules import rule_text
from dtviz.tables.bundled import BUNDLED
from dtviz.tables.new_rows import read_rows
from dtviz.text import ENGLISH
from tests.samples import bundled, trace_of


def holds(condition, row):
    """Read a condition as a student would, from its text alone."""
    if found := re.fullmatch(r"\((.*) or missing\)", condition):
        name = re.fullmatch(r"(?:\S+ < )?(.+) [≤>] \S+", found[1])[1]
        return pd.isna(row[name]) or holds(found[1], row)
    if found := re.fullmatch(r"(?:(\S+) < )?(.+) ([≤>]) (\S+)", condition.replace("−", "-")):
        low, name, sign, limit = found.groups()
        return (
            float(low or -math.inf) < row[name] <= float(limit) if sign == "≤" else row[name] > float(limit)
        )
    if found := re.fullmatch(r"(.+) = ([01])", condition):
        return row[found[1]] == int(found[2])
    name, listed = condition.split(" is ")
    if listed == "filled in":
        return not pd.isna(row[name])
    return ("missing" if pd.isna(row[name]) else row[name]) in re.split(", | or ", listed)


def rows_at_thresholds(frame, tree):
    moved = [
        frame.iloc[[tree.data.row_numbers[node.rows[0]]]].assign(
            **{tree.data.features[split.feature].name: split.threshold}
        )
        for node in tree.nodes
        if (split := node.split) and split.threshold is not None
        if set(tree.data.columns[split.feature]) != {0, 1}
    ]
    return pd.concat([frame, *moved])


@pytest.mark.slow
@pytest.mark.parametrize("categorical", ["multiway", "binary"])
@pytest.mark.parametrize("name", BUNDLED)
def test_rules_path_and_predict_agree_for_every_row(name, categorical):
    trace = trace_of(name, categorical=categorical)
    tree = trace._tree
    frame, wording = rows_at_thresholds(bundled(name).frame, tree), Wording(tree.data, ENGLISH, width=None)
    blanks = {at for at, feature in enumerate(tree.data.features) if frame[feature.name].isna().any()}
    printed = [(rule.leaf, *rule_text(rule, wording, blanks)) for rule in rules(tree, blanks)]
    encoded = zip(*read_rows(tree.data, frame).columns, strict=True)
    for row, values, predicted in zip(frame.to_dict("records"), encoded, trace.predict(frame), strict=True):
        [(leaf, answer)] = [
            (n, said) for n, conditions, said in printed if all(holds(c, row) for c in conditions)
        ]
        *_, (end, caption) = decision_path(tree, Row(values, list(map(str, values))), wording)
        assert end is leaf
        assert caption.accent == answer
        assert (
            answer == predicted
            if tree.data.classes
            else float(answer.replace("−", "-")) == pytest.approx(predicted)
        )


@pytest.mark.parametrize(
    ("labels", "weights", "said"),
    [
        ("aaab", None, "the branch that took more rows, “≤ 3.5”"),
        ("aabb", None, "a tie goes to the right, “> 2.5”"),
        ("aaab", [0.5, 0.5, 0.5, 2.5], "the branch whose rows weigh more, “> 3.5”"),
    ],
)
def test_a_new_blank_is_told_why_its_branch_counts_as_the_larger(labels, weights, said):
    trace = dtviz.grow(pd.DataFrame({"x": [1, 2, 3, 4]}), list(labels), weights=weights)
    assert said in str(trace.explain({"x": None}))
