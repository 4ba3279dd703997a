"""The presets against what Weka's J48 and R's rpart said about the same tables. record.py asks them."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.engine.cp_pruning import cp_table
from tests.tools.tables import SEEDS, case, for_rpart

NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]\d+)?")


def recorded(name):
    return [json.loads(line) for line in (Path(__file__).parent / name).read_text().splitlines()]


J48, RPART = recorded("j48.jsonl"), recorded("rpart.jsonl")


def assert_same_text(ours, theirs):
    """A sum that ends on a 5 can be printed rounded either way."""
    assert NUMBER.sub("#", ours) == NUMBER.sub("#", theirs)
    numbers = [[float(number) for number in NUMBER.findall(text)] for text in (ours, theirs)]
    assert numbers[0] == pytest.approx(numbers[1], rel=1.1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_c45_is_j48(seed):
    table, said = case(seed), J48[seed]
    trace = dtviz.grow(table.rows, "y", algorithm="c4.5")
    assert trace.to_text(style="j48") == said["pruned"]
    assert (
        dtviz.grow(table.rows, "y", algorithm="c4.5", unpruned=True).to_text(style="j48") == said["unpruned"]
    )
    declared = list(table.rows["y"].cat.categories)
    assert "".join(str(declared.index(label)) for label in trace.predict(table.both)) == said["classes"]
    shares = [float(share) for share in said["shares"].split()]
    assert trace.predict_proba(table.new).max(axis=1) == pytest.approx(shares, abs=5.1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.filterwarnings("ignore")
def test_rpart_is_rpart(seed):
    table, said = for_rpart(seed), RPART[seed]
    trace = dtviz.grow(table.rows, "y", algorithm="rpart")
    assert_same_text(trace.to_text(style="rpart"), said["tree"])
    answers = trace.predict(table.both)
    if table.rows["y"].dtype.kind == "f":
        assert np.array(answers, float) == pytest.approx([*map(float, said["answers"].split())], rel=1e-6)
    else:
        assert list(answers) == said["answers"].split()
    ours = [(line.cp, line.splits, line.error) for line in cp_table(trace._tree.unpruned, 0.01)]
    assert np.array(ours) == pytest.approx(np.array(said["cp"]), abs=1e-7)


@pytest.mark.parametrize(("low", "high"), [(1.0, 9.0), (9.0, 1.0)])
def test_a_category_that_ties_both_ways_follows_rparts_right_child(low, high):
    """R 4.2's rpart sends it to the child with the higher mean, when both children are equally large."""
    rows = pd.DataFrame({"x": range(24), "c": [*"a" * 10, *"tttt", *"b" * 10], "y": [low] * 12 + [high] * 12})
    trace = dtviz.grow(rows, "y", algorithm="rpart", task="regression")
    assert list(trace.predict(pd.DataFrame({"x": np.nan, "c": [*"atb"]}))) == [low, 9.0, high]
