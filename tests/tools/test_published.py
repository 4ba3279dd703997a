"""The presets on well-known tables. Weka's are in Debian's `weka`; the others need DTVIZ_PUBLIC_TABLES."""

from pathlib import Path

import pytest

import dtviz
from dtviz.engine.cp_pruning import cp_table

EXAMPLES = Path("/usr/share/doc/weka/examples")
# Leaves, nodes and training rows right, from Weka 3.6.14: pruned, then with -U if that differs.
J48 = {
    "weather.nominal": [(5, 8, 14)],
    "weather.numeric": [(5, 8, 14)],
    "contact-lenses": [(4, 7, 22)],
    "iris": [(5, 9, 147)],
    "labor": [(3, 5, 50), (13, 22, 55)],
    "vote": [(6, 11, 423), (19, 37, 426)],
    "breast-cancer": [(4, 6, 217), (152, 179, 252)],
    "glass": [(30, 59, 206)],
    "diabetes": [(20, 39, 646), (22, 43, 648)],
    "credit-g": [(103, 140, 855), (359, 466, 940)],
    "soybean": [(61, 93, 658), (121, 175, 668)],
    "ionosphere": [(18, 35, 350)],
}
# From rpart 4.1.19: the target, the features, each leaf's rows, and the first lines of the cp table.
RPART = {
    "kyphosis": ("Kyphosis", "Age Number Start", [29, 12, 14, 7, 19], {0: 0.176471, 1: 0.019608, 4: 0.01}),
    "titanic_train": (
        "Survived",
        "Pclass Sex Age SibSp Parch Fare Embarked",
        [553, 9, 15, 27, 37, 10, 16, 54, 170],
        {0: 0.444444, 1: 0.030702, 3: 0.023392, 4: 0.020468, 5: 0.010234, 8: 0.01},
    ),
    "Hitters": (
        "Salary",
        "Years Hits",
        [55, 27, 8, 26, 64, 8, 30, 8, 17, 13, 7],
        {0: 0.246750, 1: 0.189906, 2: 0.020522, 10: 0.01},
    ),
}


def example(name):
    if not EXAMPLES.exists():
        pytest.skip("Weka's examples are not installed")
    return dtviz.read_table(EXAMPLES / f"{name}.arff")


@pytest.mark.slow
@pytest.mark.parametrize("unpruned", [False, True])
@pytest.mark.parametrize("name", J48)
def test_wekas_examples(name, unpruned):
    table = example(name)
    trace = dtviz.grow(table, table.target, algorithm="c4.5", unpruned=unpruned)
    right = (trace.predict(table) == table.frame[table.target]).sum()
    assert (trace._tree.leaves, len(trace._tree.nodes), right) == J48[name][-unpruned]


@pytest.mark.parametrize(("name", "leaf"), [("labor", "(15.27/2.27)"), ("vote", "(253.41/3.75)")])
def test_first_leaves_hold_parts_of_rows(name, leaf):
    table = example(name)
    lines = dtviz.grow(table, table.target, algorithm="c4.5").to_text(style="j48").splitlines()
    assert lines[3].endswith(leaf)


@pytest.mark.parametrize("name", RPART)
def test_rparts_examples(public_tables, name):
    target, features, leaves, lines = RPART[name]
    table = dtviz.read_table(public_tables / f"{name}.csv")
    trace = dtviz.grow(table, target, features=features.split(), algorithm="rpart")
    printed = [line for line in trace.to_text(style="rpart").splitlines() if line.endswith("*")]
    assert [int(line.replace("< ", "<").split()[2]) for line in printed] == leaves
    ours = {line.splits: line.cp for line in cp_table(trace._tree.unpruned, 0.01)}
    assert {splits: ours[splits] for splits in lines} == pytest.approx(lines, abs=6e-7)
    if name == "titanic_train":
        assert (trace.predict(table) == table.frame[target]).sum() == 748


def test_id3_gives_the_restaurant_tree_its_empty_branch(public_tables):
    table = dtviz.read_table(public_tables / "restaurant.csv")
    trace = dtviz.grow(table, table.target, algorithm="id3")
    assert trace._tree.leaves == 8
    assert "French" in str(trace)
