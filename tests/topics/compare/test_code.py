"""The code to copy is run, and its model is set beside the tree that the page shows."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.engine import grow
from dtviz.evaluation.holdout import hold_out
from dtviz.evaluation.versus import fit_sklearn
from dtviz.tables.bundled import BUNDLED
from dtviz.tables.new_rows import read_rows
from dtviz.topics.compare import code
from tests.samples import awkward_csv, tree_of


def from_csv(content, **reading):
    table = dtviz.read_table(content, **reading)
    return dtviz.grow(table, table.target, max_depth=4)._tree


def large():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(3000, 8)), columns=[*"abcdefgh"])
    return dtviz.grow(frame.assign(y=frame.a * frame.b > 0), "y", max_depth=3)._tree


def marks():
    rows = "".join(f"{n * 7 % 31},{5 + n * n % 7 % 6 if n % 5 else 10}\n" for n in range(90))
    return from_csv(f"x,mark\n{rows}".encode(), kinds={"mark": "category"})


TREES = {
    "large": large,
    "marks": marks,
    "awkward": lambda: from_csv(awkward_csv()),
    **{name: lambda name=name: tree_of(name, min_samples_leaf=2) for name in BUNDLED},
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*cells):
    names = {}
    for cell in cells:
        exec(cell, names)
    return names


def assert_same(names, shown):
    model, columns = names["model"], list(names["X"].columns)
    assert columns == [feature.name for feature in shown.data.features]
    assert [node.samples for node in shown.nodes] == model.tree_.n_node_samples.tolist()
    assert [node.split.feature if node.split else -2 for node in shown.nodes] == model.tree_.feature.tolist()
    if classes := shown.data.classes:
        answers = [names["classes"][k] if "classes" in names else k for k in model.predict(names["X"])]
        assert answers == [classes[k] for k in shown.predict(shown.data.columns)]


@pytest.mark.slow
@pytest.mark.parametrize("held_out", [None, (0.25, 1, True)])
@pytest.mark.parametrize("name", TREES)
def test_the_cells_alone_give_the_tree_that_is_shown(name, held_out, capsys):
    whole = TREES[name]()
    held_out = held_out and (0.25, 1, name in ("marks", "penguins"))
    rows = hold_out(whole.data, *held_out).train if held_out else whole.data
    copied = code.sklearn_code(whole.data, whole.options, 3, held_out)
    shown = fit_sklearn(grow(rows, whole.options), whole.data, 3).tree
    assert_same(run(*(cell.code for cell in copied.cells)), shown)
    assert "|---" in capsys.readouterr().out


@pytest.mark.parametrize("most", [10, 10_000])
def test_given_test_rows_are_scored_whether_in_a_cell_or_in_a_file(most, monkeypatch, capsys):
    monkeypatch.setattr(code, "MAX_CELLS_SHOWN", most)
    tree = from_csv("x,town,y\n1,Iași,no\n2,Iași,no\n1,Cluj,yes\n2,Cluj,yes\n2,,no\n".encode())
    test = read_rows(tree.data, "x,town,y\n1,Iași,no\n,Cluj,yes\n1,Arad,maybe\n2,Cluj,no\n".encode()).labelled
    copied, shown = code.sklearn_code(tree.data, tree.options, 0, test), fit_sklearn(tree, tree.data, 0).tree
    *rows, script = copied.files
    assert_same(run(script.content()), shown)
    assert len(rows) == (most == 10)
    for file in rows:
        Path(file.name).write_text(file.content())
    assert_same(run(*(cell.code for cell in copied.cells)), shown)
    assert capsys.readouterr().out.split()[-1] == "0.5"
