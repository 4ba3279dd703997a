"""The pruning code that the Prune page shows gives the trees that it draws."""

import numpy as np
import pytest

from dtviz.engine import pruning_path
from dtviz.evaluation import textbook_pruning
from dtviz.evaluation.reduced_error import reduced
from tests.samples import tree_of


@pytest.mark.parametrize("name", ["play_tennis", "iris", "moons", "sine", "penguins"])
def test_weakest_link_gives_the_engines_path(name):
    tree = tree_of(name, max_depth=5)
    shown, fast = textbook_pruning.weakest_link(tree), pruning_path(tree)
    assert [small.leaves for _, small in shown] == [step.leaves for step in fast]
    assert [alpha for alpha, _ in shown] == pytest.approx([step.alpha for step in fast])


@pytest.mark.parametrize("name", ["iris", "moons", "sine", "penguins"])
def test_reduce_cuts_the_same_branches(name):
    tree = tree_of(name, max_depth=5)
    held = tree.data.take(np.random.default_rng(0).choice(len(tree.data), 12, replace=False))
    fast = reduced(tree, held)
    shown = textbook_pruning.reduce(tree, tree.nodes[0], held)
    assert [node.id for node in shown.nodes] == [node.id for node in fast.nodes]
    assert shown.leaves < tree.leaves
