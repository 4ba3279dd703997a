"""Seeded tables and options that reach the engine's corners, and a comparison of whole traces."""

import numpy as np
import pytest

import dtviz
from dtviz.engine import Options, Split, grow
from dtviz.tables.encode import encode
from tests import oracle

LIMITS = {
    "max_depth": (1, 2, 3),
    "min_samples_split": (3, 6),
    "min_samples_leaf": (2, 3),
    "min_impurity_decrease": (0.01, 0.05),
    "max_leaf_nodes": (1, 3, 5, 12),
}


def dataset(frame, criterion):
    return encode(frame, "y", list(frame.columns[:-1]), criterion.task)


def case(seed, criterion, categorical, limits=tuple(LIMITS)):
    """A small table with many ties and blanks; some of the limits; and, one time in three, a choice."""
    rng = np.random.default_rng(seed)
    data = dataset(oracle.random_table(seed, criterion.task == "regression"), criterion)
    drawn = {name: rng.choice(LIMITS[name]).item() for name in limits if rng.random() < 0.3}
    options, choices = Options(criterion, categorical, "best", **drawn), {}
    if seed % 3 == 0:
        tree = grow(data, options)
        node = tree.nodes[rng.integers(min(3, len(tree.nodes)))]
        choice = node.rivals[-1] if node.rivals and seed % 2 else None
        if choice and choice.kind == "threshold":
            choice = Split(choice.feature, "threshold", choice.threshold + 0.01)
        choices[tree.path(node.id)] = choice
    return data, options, choices


def traced(tree, without=()):
    trace = dtviz.Trace(tree).to_dict()
    nodes = [{key: node[key] for key in node if key not in without} for node in trace["nodes"]]
    return trace | {"nodes": nodes}


def assert_same(one, other, where=""):
    """Plain data, with floats to 1e-9."""
    if isinstance(one, dict):
        assert list(one) == list(other), where
        for key in one:
            assert_same(one[key], other[key], f"{where}/{key}")
    elif isinstance(one, list | tuple):
        assert len(one) == len(other), where
        for place, pair in enumerate(zip(one, other, strict=True)):
            assert_same(*pair, f"{where}/{place}")
    elif one != other:
        assert isinstance(one, float), (where, one, other)
        assert one == pytest.approx(other, abs=1e-9, nan_ok=True), where
