"""Presets and weights on every page."""

import re

import numpy as np
import pandas as pd
import pytest

from tests.frames import csv_of, numbers_in
from tests.pages import open_link, rows_in
from tests.tools.tables import case

COUNTS = pd.DataFrame(
    {
        "Class": ["First", "Third"] * 4,
        "Sex": ["F", "F", "M", "M"] * 2,
        "Survived": ["No"] * 4 + ["Yes"] * 4,
        "Freq": [4, 106, 118, 422, 141, 90, 62, 88],
    }
)
WRITTEN_OUT = COUNTS.loc[COUNTS.index.repeat(COUNTS["Freq"]), ["Class", "Sex", "Survived"]]
BLANKS = csv_of(case(2).rows.head(60))
VIEWS = [
    "/",
    "/prune",
    "/build?finished=1",
    *(f"/predict?show={name}" for name in ("row", "scores", "importances", "rules", "node")),
    *(f"/compare?view={name}" for name in ("trees", "algorithms", "id", "bayes", "sklearn", "resample")),
]


def test_a_column_of_counts_is_proposed_and_can_be_refused():
    page = open_link("/", table=csv_of(COUNTS))
    assert (
        "“Freq” says how many rows each line stands for, so we use it as the weights: 1,031 rows" in page.text
    )
    assert "grown on 1,031 rows · counted by Freq" in page.line("This tree")
    assert page.board["tree"]["nodes"][0]["counts"] == [650, 381]
    page = page.press("Use it as a feature")
    assert (page.board["tree"]["nodes"][0]["counts"], page.address["added"]) == ([4, 4], "Freq")


@pytest.mark.parametrize("view", ["/predict?show=scores&test_share=0.3", "/compare?view=bayes"])
def test_counts_are_held_out_and_scored_as_their_rows_written_out(view):
    one, other = (open_link(f"{view}&target=Survived", table=csv_of(t)) for t in (COUNTS, WRITTEN_OUT))
    assert one.tables[:2] == other.tables[:2] != []


def test_counts_are_cross_validated_as_their_rows_written_out():
    links = (
        open_link("/prune?max_depth=none&target=Survived", table=csv_of(t)) for t in (COUNTS, WRITTEN_OUT)
    )
    one, other = (page.board["chart"]["lines"]["validated"]["texts"] for page in links)
    assert one == other


def test_choosing_an_algorithm_drops_what_would_overrule_it():
    page = open_link("/?data=iris&criterion=entropy&max_depth=1&min_samples_leaf=60")
    page = page.enter("Algorithm", "rpart")
    assert page.address == {"data": "iris", "algorithm": "rpart"}
    assert page.line("This tree").startswith("This tree: 3 leaves · rpart · grown on 150 rows")
    assert page.widget("Rows in a leaf (min_samples_leaf)").value == 7
    assert page.line("As in R courses")


def test_settings_come_back_with_the_usual_algorithm():
    page = open_link("/?data=iris&criterion=entropy&max_depth=3&pruning=chi_squared")
    back = page.enter("Algorithm", "id3").enter("Algorithm", "rpart").enter("Algorithm", "")
    assert back.address == page.address


def test_an_algorithm_for_classes_gives_way_on_a_number_and_says_so():
    page = open_link("/?data=study_grade&algorithm=c4.5")
    assert "C4.5 predicts only classes" in page.text
    assert page.board["measure"] == "R"


def test_the_column_of_weights_can_be_given_another_kind():
    page = open_link("/data?weights=w&target=y", table=b"w,x,y\n2,1.5,p\n3,2.5,q\n5,3.5,q\n")
    page = page.enter("Kind of column", "category")
    assert page.widget("Weights of the rows").value == "w"


def test_class_weights_come_from_a_link_and_a_wrong_one_is_named():
    page = open_link("/?data=play_tennis&class_weight=No%3D2.5")
    assert page.board["tree"]["nodes"][0]["counts"] == [12.5, 9]
    page = open_link("/?data=play_tennis&class_weight=Maybe%3D2")
    assert (rows_in(page.board["tree"]["nodes"][0]), "There is no class “Maybe”" in page.notices[0]) == (
        14,
        True,
    )


@pytest.mark.slow
@pytest.mark.parametrize("view", VIEWS)
def test_every_view_takes_every_algorithm(view):
    at = VIEWS.index(view)
    for algorithm, lang in (("c4.5", "ro"), (("rpart", "id3")[at % 3 == 2], "en")):
        weights = {"class_weight": "balanced"} if (at + (lang == "ro")) % 2 else {}
        page = open_link(view, table=BLANKS, target="y", algorithm=algorithm, lang=lang, folds=2, **weights)
        assert page.board or page.tables, page.notices


def test_prune_shows_rparts_cp_table():
    """R: printcp(rpart(Species ~ ., iris))"""
    sheet = open_link("/prune?data=iris&algorithm=rpart").board["sheet"]
    shown = [numbers_in(" ".join(row[:3])) for row in sheet["rows"]]
    assert shown == [[0.5, 0, 1], [0.44, 1, 0.5], [0.01, 2, 0.06]]


@pytest.mark.parametrize(
    ("link", "place", "rule"),
    [
        (
            "play_tennis&left_algorithm=id3&right_algorithm=cart",
            "at the root",
            "ID3 gives every category a branch",
        ),
        (
            "play_tennis&left_algorithm=cart&right_algorithm=rpart",
            "at the root",
            "rpart splits a node with 20 rows",
        ),
        (
            "iris&left_algorithm=cart&right_algorithm=rpart",
            "where petal length > 2.45 and petal width ≤ 1.75",
            "rpart prunes a branch",
        ),
    ],
)
def test_compare_names_the_first_node_where_algorithms_part_and_the_rule(link, place, rule):
    first = open_link(f"/compare?view=algorithms&data={link}").board["frames"][0]
    assert (first["headline"], rule in first["detail"]) == (f"The trees first differ {place}", True)


def test_compare_names_the_cost_of_a_threshold_where_that_is_the_rule():
    frame = pd.DataFrame({"x": range(12), "kind": [*"aaaabbabbbbb"], "y": [*"pppppqpqqqqq"]})
    link = "/compare?view=algorithms&left_algorithm=id3&right_algorithm=c4.5"
    detail = open_link(link, table=csv_of(frame), target="y").board["frames"][0]["detail"]
    assert "ID3 counts the whole gain, while C4.5 takes a cost off a threshold's gain" in detail


def test_a_split_that_c45_may_not_make_is_not_said_to_save_no_mistakes():
    table = b"x,z,y\n1,p,a\n2,q,a\n3,p,a\n4,q,a\n5,p,a\n6,q,a\n7,p,b\n"
    first = open_link(
        "/compare?view=algorithms&left_algorithm=cart&right_algorithm=c4.5", table=table, features="x,z"
    )
    assert "C4.5 needs 2 rows in a branch" in first.board["frames"][0]["detail"]


@pytest.mark.parametrize("seed", [3, 24, 61, 81, 88, 89, 115])
def test_a_rule_that_compare_names_is_one_in_which_the_algorithms_differ(seed):
    random = np.random.default_rng(seed)
    rows = int(random.choice([14, 30, 60, 120]))
    table = pd.DataFrame({"a": random.choice([*"xyz"], rows), "b": random.choice([*"pq"], rows)})
    table["c"], table["e"] = random.integers(0, 20, rows).astype(float), random.choice([*"klmn"], rows)
    table["y"] = np.where((table.a == "x") ^ (table.c > 9) ^ (random.random(rows) < 0.2), "yes", "no")
    table = table.drop(columns=[] if seed % 3 else "c")
    if seed % 2:
        table.loc[random.random(rows) < 0.1, "c" if seed % 4 == 1 and seed % 3 else "a"] = None
    for other in ("c4.5", "cart", "rpart"):
        content = table.to_csv(index=False).encode()
        page = open_link("/compare?view=algorithms&left_algorithm=id3", table=content, right_algorithm=other)
        for detail in (frame["detail"] for frame in page.board["frames"]):
            assert all(left != right for left, right in re.findall(r"ID3 ([^.]+), while \S+ ([^.]+)", detail))
            assert "The rule" not in detail or "score the same" not in detail


def test_an_unpruned_tree_that_c45_collapsed_says_where_its_leaves_went():
    table = b"k,y\n" + b"a,n\n" * 6 + b"b,n\n" * 3 + b"b,y\n" * 2
    page = open_link("/?algorithm=c4.5&unpruned=1", table=table, target="y")
    assert "1 leaf · C4.5 · grown on 11 rows · unpruned, but cut from 2 where" in page.text
