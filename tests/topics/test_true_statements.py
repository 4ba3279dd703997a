"""What a page or a file says about a model is true of all of it."""

import json
import re
from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import KFold, cross_val_score
from sklearn.tree import DecisionTreeRegressor

import dtviz
from dtviz.engine import links, pruning_path, step_at
from dtviz.evaluation.holdout import make_folds
from dtviz.evaluation.path import score_path, stopped_at_the_same_price
from dtviz.export.text import text_rules
from dtviz.session.results import Results
from dtviz.story import Narrator, Wording
from dtviz.story.alphas import link_working
from dtviz.story.questions import key_text
from dtviz.text import ENGLISH
from dtviz.topics.ensembles.board import drawable, member_board, overview
from tests.frames import numbers_in
from tests.pages import open_link
from tests.samples import tree_of


def noise(rows):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(rows, 4)), columns=list("abcd"))
    return frame.assign(y=np.where(frame.a + random.normal(size=rows) > 0, "yes", "no"))


def test_a_forest_counts_changed_answers_on_all_rows_not_only_the_plotted():
    frame = noise(900)
    theirs = RandomForestClassifier(3, max_depth=4, random_state=0).fit(frame[list("abcd")], frame.y)
    board = overview(dtviz.from_sklearn(theirs, frame[list("abcd")], frame.y)._ensemble, ENGLISH)
    shares = [tree.predict_proba(frame[list("abcd")].to_numpy()) for tree in theirs.estimators_]
    answers = np.cumsum(shares, axis=0).argmax(axis=2)
    details = {one["name"]: one["detail"] for one in board["frames"]}
    for count in (2, 3):
        changed = (answers[count - 1] != answers[count - 2]).sum()
        assert f"changed for {changed} rows" in details[f"with{count}"]


@pytest.mark.parametrize("more", [{}, {"class_weight": "balanced"}])
@pytest.mark.parametrize("classes", ["never,a,b", "a,never,b", "a,b,never"])
def test_compare_fits_sklearn_when_a_class_has_no_training_row(classes, more):
    head = f"@relation r\n@attribute x numeric\n@attribute y {{{classes}}}\n@data\n"
    table = (head + "".join(f"{x},{y}\n" for x, y in enumerate("aaaaabbb"))).encode()
    page = open_link("/compare?view=sklearn&algorithm=c4.5", table=table, **more)
    roots = [side["tree"]["nodes"][0] for side in page.board["sides"]]
    assert [root["split"]["threshold"] for root in roots] == pytest.approx([4.5, 4.5])
    assert roots[0]["counts"] == roots[1]["counts"]


def test_compare_fits_sklearn_when_a_rare_class_is_held_out():
    # With seed 0, train_test_split holds out rows 2 and 8 of ten.
    table = ("x,y\n" + "".join(f"{x * x},{y}\n" for x, y in enumerate("aacaabbbbb"))).encode()
    page = open_link("/compare?view=sklearn&test_share=0.2&seed=0&target=y", table=table)
    assert [side["tree"]["nodes"][0]["counts"] for side in page.board["sides"]] == [[4, 4, 0]] * 2


@pytest.mark.parametrize(("target", "differs"), [("y", True), ("b", False)])
def test_a_gradient_member_says_why_its_leaves_are_not_the_overviews(target, differs):
    model = dtviz.boost(noise(30), target, method="gradient", rounds=1)._ensemble
    means = [node.prediction for node in model.member(0).nodes]
    assert np.allclose(means, model.steps[0]) != differs
    for frame in member_board(model.member(0), ENGLISH)["frames"]:
        if frame["phase"] == "leaf":
            assert any("Σ r / Σ p(1 − p)" in remark["text"] for remark in frame["remarks"]) == differs


def test_the_top_of_a_large_sklearn_member_keeps_its_not_drawn_marks():
    frame = noise(200)
    theirs = RandomForestClassifier(1, max_features=1, random_state=0).fit(frame[list("abcd")], frame.y)
    whole = dtviz.from_sklearn(theirs, frame[list("abcd")], frame.y)._ensemble.member(0)
    top = drawable(whole, 15)

    def marks(node):
        return {rival.feature for rival in node.rivals if rival.barred == "not_drawn"}

    expected = [marks(whole.at(top.path(node.id))) for node in top.splits]
    assert any(expected)
    assert [marks(node) for node in top.splits] == expected
    last = member_board(top, ENGLISH, top_only=True)["frames"][-1]
    assert last["headline"] == f"Down to depth {top.depth}, the tree has {top.leaves} leaves"


def test_the_impurity_curves_name_the_tables_first_class():
    assert "share of “setosa”" in open_link("/compare?data=iris&view=impurity").text
    assert "share of class 1" in open_link("/compare?data=study_grade&view=impurity").text


def test_stop_early_gives_both_trees_the_same_price():
    board = open_link("/prune?data=xor&method=early").board
    last = board["frames"][-1]
    # XOR's whole tree takes a Gini of 1/2 away with 3 more leaves, so it holds for α from 0 to 1/6.
    prices = [re.search(r"\d[.\d]*", text)[0] for text in (last["pruned"], last["title"], last["detail"])]
    assert prices == ["0.0833"] * 3


def test_stop_early_names_the_alpha_that_was_cross_validated_and_no_third_tree():
    x, rest = np.random.default_rng(0).uniform(size=(2, 40)).round(3)
    y = 90 * x + 40 * rest
    table = pd.DataFrame({"x": x, "y": y}).to_csv(index=False).encode()
    page = open_link("/prune?method=early&target=y", table=table)
    first = page.board["frames"][0]
    model = DecisionTreeRegressor(ccp_alpha=numbers_in(first["pruned"])[0])
    folds = KFold(5, shuffle=True, random_state=0)
    lost = -cross_val_score(model, x[:, None], y, cv=folds, scoring="neg_mean_squared_error").mean()
    assert numbers_in(first["detail"])[-1] == pytest.approx(lost, rel=1e-3)
    assert page.dialog("export").text.count("This tree") == page.text.count("This tree")


def test_ties_that_differ_only_in_where_blanks_go_say_so():
    table = b"x,y\n1,a\n2,a\n3,b\n4,a\n5,b\n6,b\n,a\n,b\n"
    for link in ("/ensembles?ensemble=adaboost", "/?criterion=error"):
        told = " ".join(json.dumps(open_link(link, table=table).board, ensure_ascii=False).split())
        assert all(f"x {side} 4.5 or missing" in told for side in "≤>"), link


def test_the_price_of_stopping_early_prunes_to_the_best_tree():
    random = np.random.default_rng(0)
    for _ in range(8):
        frame = pd.DataFrame({"x": random.normal(size=25), "y": random.choice(["a", "a", "b"], 25)})
        tree = dtviz.grow(frame, "y")._tree
        scored = score_path(tree, make_folds(tree.data, 3, 0), None)
        assert step_at(pruning_path(tree), stopped_at_the_same_price(scored)[0]) == scored.validated.best


@pytest.mark.parametrize(
    ("algorithm", "way"), [("c4.5", "shared among"), ("rpart", "surrogate"), ("cart", "or missing")]
)
def test_rules_say_where_missing_cells_go(algorithm, way):
    assert way in text_rules(tree_of("penguins", algorithm=algorithm), ENGLISH)
    assert way in open_link(f"/predict?data=penguins&show=rules&algorithm={algorithm}").text


def test_rules_say_where_a_missing_cell_goes_when_the_table_has_none():
    assert "takes the larger side" in open_link("/predict?data=iris&show=rules").text
    trace = dtviz.grow(pd.DataFrame({"x": [1, 2, 3, 4, 5], "y": list("aaabb")}), "y")
    assert list(trace.predict(pd.DataFrame({"x": [np.nan]}))) == ["a"]


@pytest.mark.parametrize("power", range(4, 15))
def test_a_large_key_has_no_wrong_last_digit(power):
    value = 8 * 10**power + 944 + 4 / 9
    assert re.fullmatch(r".*944(\.4+)?", key_text(value, ENGLISH))
    assert float(ENGLISH.fixed(value, 4)) == pytest.approx(value, rel=0, abs=5.1e-5)


def test_j48s_text_does_not_call_a_pruned_tree_unpruned():
    def heading(link):
        return open_link(link).dialog("export").enter("As Weka or R prints it", "j48").codes[-1].split()[1]

    cut = ("alpha=0.02", "pruning=chi_squared", "pruning=reduced_error&test_share=0.25")
    assert [heading(f"/prune?data=iris&{how}") for how in ("", *cut)] == ["unpruned", *["pruned"] * 3]


def test_a_large_whole_answer_is_not_called_a_rounding():
    keys = [key_text(value, ENGLISH) for value in (852778800.0000002, 852778799.9999998, 852778800.0004)]
    assert keys == ["852778800", "852778800", "≈ 852778800.000"]


def test_the_rules_say_when_they_count_one_that_no_row_reaches():
    table = b"A,B,Y\np,x,yes\np,y,no\nq,x,maybe\nq,y,maybe\nq,z,maybe\nq,z,maybe\np,x,yes\n"
    page = open_link("/predict?show=rules&criterion=gain_ratio", table=table)
    assert "as 4 rules" in page.text
    assert "no training row reaches" in page.text
    assert "no training row reaches" not in open_link("/predict?show=rules&data=play_tennis").text


def test_a_tree_with_no_move_yet_has_no_leaf_that_was_made():
    tree = Results(open_link("/build?data=play_tennis").state).built.tree
    detail = Narrator(tree, tree.nodes[0], Wording(tree.data, ENGLISH)).leaf().detail
    assert "these 14 rows have not been split" in detail


def test_rparts_fall_in_r_is_not_said_to_be_scaled():
    table = b"x,y\n1.5,1.5\n2.5,2.5\n,4.5\n3.5,7.5\n4.5,8.5\n"
    link = "?algorithm=rpart&min_samples_split=2&min_samples_leaf=1&max_depth=1&target=y"
    split = open_link(f"/{link}", table=table).board["frames"][2]["detail"]
    # The four filled rows have R = 37, and each half has 0.5.
    assert "that have x, it gains 36" in split
    assert (
        "share"
        not in open_link(f"/practice{link}&practice=new&exercise=threshold", table=table).card["intro"]
    )


def test_a_split_that_is_worth_too_little_is_told_by_the_fall_in_r_on_screen():
    # ΔR is 14.7 at the root, of 5 rows.
    frames = open_link("/?data=study_grade&min_impurity_decrease=3").board["frames"]
    assert "is worth 14.7/5 ≈ 2.94 to the whole tree" in frames[0]["detail"]


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("/?min_samples_leaf=5", "No question that leaves its branches large enough"),
        ("/ensembles?ensemble=adaboost&rounds=1&min_samples_leaf=5", "Only questions that leave 5 rows"),
        ("/ensembles?ensemble=xgboost&rounds=1", "No question that leaves each side H ≥ 1"),
    ],
)
def test_a_winner_is_called_the_best_only_of_what_the_limits_allow(link, words):
    # Outlook gains the most, but one of its branches has 4 rows.
    told = json.dumps(open_link(link, data="play_tennis").board["frames"], ensure_ascii=False)
    assert (words in told, "any other question" in told) == (True, False)


@pytest.mark.parametrize(
    ("method", "words"), [("forest", "only 2 of the 4 features"), ("bagging", "as a single tree does")]
)
def test_a_forest_says_what_sets_its_trees_apart_from_baggings(method, words):
    assert (
        words
        in open_link("/ensembles?data=play_tennis&trees=3", ensemble=method).board["frames"][1]["detail"]
    )


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (b"X,Y\na,nu\na,da\nb,nu\nb,da\n", "first in sorted order, da"),
        (
            b"@relation r\n@attribute X {a,b}\n@attribute Y {nu,da}\n@data\na,nu\na,da\nb,nu\nb,da\n",
            "list of classes, nu",
        ),
    ],
)
@pytest.mark.parametrize("algorithm", ["", "id3", "c4.5"])
def test_a_tied_leaf_states_the_order_that_its_table_has(table, said, algorithm):
    assert said in str(open_link("/", table=table, target="Y", algorithm=algorithm).board)


def test_a_node_with_no_labelled_branches_says_that_blanks_go_left():
    conditions = [
        open_link("/", table=b"x,y\n1.5,a\n2.5,a\n7.5,b\n8.5,b\n,%b\n" % blank, target="y").board["tree"][
            "nodes"
        ][0]["condition"]
        for blank in (b"a", b"b")
    ]
    assert conditions == ["x ≤ 5 or missing", "x ≤ 5"]


@pytest.mark.parametrize("decimals", ["", 2])
def test_the_means_under_a_curve_are_those_on_the_cards(decimals):
    rng = np.random.default_rng(0)
    for _ in range(12):
        rows = "".join(f"{x}.5,{y / 2}\n" for x, y in enumerate(rng.integers(230, 300, 8)))
        board = open_link(
            "/?task=regression", table=f"x,y\n{rows}".encode(), target="y", decimals=decimals
        ).board
        nodes = board["tree"]["nodes"]
        for node in (one for one in nodes if one["children"]):
            curve = board["decisions"][str(node["id"])]["search"]["rivals"][0]["curve"]
            cards = [float(nodes[child]["prediction"]) for child in node["children"]]
            assert curve["values"][curve["best"]] == cards


def test_a_resampled_tree_has_the_colours_of_the_tree_beside_it():
    table = b"x,y\n" + b"".join(b"%d,%d\n" % (x, x * x) for x in range(12))
    sides = open_link("/compare?view=resample&task=regression", table=table).board["sides"]
    leaves = {
        (box["prediction"], box["colour"])
        for side in sides
        for box in side["tree"]["nodes"]
        if not box["split"]
    }
    assert len(leaves) == 12
    assert {tuple(side["rows"]["range"]) for side in sides} == {(0, 121)}


@pytest.mark.parametrize("name", ["iris", "wine", "moons", "penguins", "sine"])
def test_a_links_alpha_comes_out_of_the_costs_as_they_are_printed(name):
    tree = tree_of(name)
    for link in links(tree):
        *_, filled, ending = link_working(tree, link, ENGLISH).lines[0].pieces
        cost, branch_cost, leaves, _ = map(Decimal, re.findall(r"[\d.]+", filled))
        alpha = Decimal(ending.split()[-1])
        assert ((cost - branch_cost) / (leaves - 1)).quantize(alpha, ROUND_HALF_UP) == alpha


@pytest.mark.parametrize("page", ["/", "/data"])
def test_a_column_with_a_stray_word_is_not_said_to_be_left_out_while_it_is_used(page):
    rows = "".join(f"{'abs' if n == 3 else n / 4},{n % 3 / 2},{'ab'[n > 9]}\n" for n in range(20))
    said = " ".join(open_link(page, table=f"mark,other,y\n{rows}".encode(), added="mark").notices)
    assert ("so we read it as categories" in said, "is left out" in said) == (True, False)


def test_more_trees_are_said_to_help_only_while_the_last_one_did():
    table = b"x,y\n" + b"".join(b"%d,%d\n" % (x + 100 * (x > 19), x > 19) for x in range(40))
    frames = open_link("/ensembles?ensemble=gradient&test_share=0.25", table=table).board["frames"]
    said = [frame["detail"] for frame in frames if frame["name"].startswith("rate")]
    assert [one.endswith("is 0%, which it had reached with 1 tree.") for one in said] == [True] * 3


def test_cp_is_not_blamed_for_a_root_that_was_too_small_to_split():
    [few, many] = (open_link(f"/prune?algorithm=rpart&data={name}").board for name in ("play_tennis", "iris"))
    assert ["never split" in one["frames"][-1]["detail"] for one in (few, many)] == [True, False]


def test_the_average_miss_is_the_root_of_the_mean_squared_error():
    # The leaves predict 13 and 54, so the misses are 3, 3, 4 and 4: √12.5 = 3.536.
    table = b"x,price\n1.5,10 lei\n2.5,16 lei\n7.5,50 lei\n8.5,58 lei\n"
    page = open_link("/predict?show=scores&max_depth=1&task=regression&target=price", table=table)
    assert "is about 3.536 lei: an average" in page.text.replace("\u00a0", " ")


def test_an_ensembles_line_accounts_for_every_row():
    page = open_link("/ensembles?data=iris&test_share=0.2&pruning=reduced_error&validation=third")
    assert "grown on 80 rows (30 held out, 40 for validation)" in page.text
