"""The numbers on the Compare page, against hand calculations, the exact oracle and scikit-learn."""

import re
from functools import partial
from math import log2, prod

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_predict, cross_val_score, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import dtviz
from dtviz.text import ENGLISH, translator_for
from dtviz.topics.compare.differences import place_of
from tests import oracle
from tests.frames import about, csv_of, frame_of, noisy, numbers_in, parts_by, with_errors, xy
from tests.pages import open_link, rows_in


def sizes(side):
    return [rows_in(node) for node in side["tree"]["nodes"]]


def unseen_answers(model, frame):
    return cross_val_predict(model, *xy(frame), cv=StratifiedKFold(4, shuffle=True, random_state=2))


def test_the_tree_and_naive_bayes_answer_only_for_rows_that_they_never_saw():
    frame = noisy()
    scores = open_link("/compare?view=bayes&folds=4&seed=2", table=csv_of(frame)).tables[0]
    for (_, score), model in zip(scores[1:], (DecisionTreeClassifier(), GaussianNB()), strict=True):
        assert numbers_in(score) == about((unseen_answers(model, frame) == frame.y).mean())


@pytest.mark.parametrize(
    ("change", "changed"),
    [
        ("log", lambda frame: frame.assign(x=np.log(frame.x))),
        ("duplicate", lambda frame: frame.assign(copy=frame.x)[["x", "copy", "y"]]),
    ],
)
def test_a_change_to_a_column_is_scored_on_the_same_folds(change, changed):
    frame = noisy()
    scores = open_link(f"/compare?view=bayes&folds=4&seed=2&{change}=1", table=csv_of(frame)).tables[0]
    before, after = (unseen_answers(GaussianNB(), rows) for rows in (frame, changed(frame)))
    expected = about((before == frame.y).mean(), (after == frame.y).mean(), (before != after).sum())
    assert numbers_in(" ".join(scores[2])) == expected


def test_bayes_multiplies_the_share_of_the_class_by_smoothed_counts():
    # The first day is Rainy, Hot, High and not Windy.
    no, yes = [5 / 14, 4 / 8, 3 / 8, 5 / 7, 3 / 7], [9 / 14, 3 / 12, 3 / 12, 4 / 11, 7 / 11]
    factors = open_link("/compare?view=bayes&data=play_tennis").tables[-1]
    total = prod(no) + prod(yes)
    for column, own in enumerate((no, yes), 1):
        assert [numbers_in(row[column])[0] for row in factors[1:]] == about(
            *own, prod(own), prod(own) / total
        )


def test_the_three_measures_and_their_ceilings_are_those_of_the_tables_classes():
    page, counts = open_link("/compare?view=impurity&data=wine"), [59, 71, 48]
    assert [widget.value for widget in page.widgets if widget.kind == "slider"][-3:] == counts
    shown = [
        numbers_in(page.lines[page.lines.index(name) + 1])[-1]
        for name in ("Entropy", "Gini", "Misclassification error")
    ]
    assert shown == about(oracle.bits(counts), 1 - sum((count / 178) ** 2 for count in counts), 1 - 71 / 178)
    assert about(2 / 3) in [[number] for number in numbers_in(page.line("Gini is then"))]
    assert numbers_in(page.line("Entropy is then"))[-2:-1] == about(log2(3))


def test_an_id_gains_everything_and_still_leads_by_gain_ratio():
    frame = frame_of("play_tennis")
    (table,) = open_link("/compare?view=id&data=play_tennis").tables
    assert [row[0] for row in table[1:]] == ["id (added)", "Outlook", "Humidity", "Windy", "Temperature"]
    for name, *cells in table[1:]:
        parts = parts_by(frame, name if name in frame else frame.index)
        gain, information = oracle.gain(parts, "entropy"), oracle.bits(list(map(len, parts)))
        assert list(map(float, cells)) == about(len(parts), gain, information, gain / information)


def test_each_of_two_trees_has_its_own_settings_and_scores():
    parts = train, _ = train_test_split(noisy(), test_size=0.25, random_state=0)
    board = open_link(
        "/compare?view=trees&left_depth=2&right_depth=4&test_share=0.25", table=csv_of(noisy())
    ).board
    for side, (criterion, depth) in zip(board["sides"], [("gini", 2), ("entropy", 4)], strict=True):
        model = DecisionTreeClassifier(criterion=criterion, max_depth=depth).fit(*xy(train))
        assert sizes(side) == model.tree_.n_node_samples.tolist()
        assert numbers_in(side["footnote"]) == with_errors(model.score(*xy(rows)) for rows in parts)


@pytest.mark.parametrize("random_state", [0, 20])
def test_scikit_learns_side_is_the_tree_of_that_random_state(random_state):
    train, _ = train_test_split(frame_of("iris"), test_size=0.2, random_state=0)
    tree = DecisionTreeClassifier(random_state=random_state).fit(*xy(train)).tree_
    link = "/compare?view=sklearn&data=iris&test_share=0.2"
    _, theirs = open_link(link, random_state=random_state).board["sides"]
    assert sizes(theirs) == tree.n_node_samples.tolist()
    splits = [node["split"] for node in theirs["tree"]["nodes"] if node["split"]]
    assert [split["feature"] for split in splits] == tree.feature[tree.feature >= 0].tolist()


def test_a_resample_says_how_many_of_the_tables_answers_it_changes():
    frame, board = frame_of("iris"), open_link("/compare?view=resample&data=iris").board

    def answers(side):
        nodes = {node["id"]: node for node in side["tree"]["nodes"]}
        for row in frame.to_numpy():
            node = nodes[0]
            while split := node["split"]:
                node = nodes[node["children"][row[split["feature"]] > split["threshold"]]]
            yield node["prediction"]

    for shown in board["frames"]:
        whole, drawn = (board["sides"][at] for at in shown["sides"])
        changed = sum(one != other for one, other in zip(answers(whole), answers(drawn), strict=True))
        assert numbers_in(shown["detail"]) == [150, changed, 150]
        assert sizes(drawn)[0] == 150
    assert len({tuple(side["tree"]["nodes"][0]["counts"]) for side in board["sides"]}) > 5


def test_the_code_to_take_away_holds_the_tables_own_rows():
    page = open_link("/compare?view=sklearn&data=wine")
    page = page.press(translator_for("en")("versus.code"))
    names = {}
    exec(page.codes[0], names)
    assert names["table"].to_numpy().tolist() == frame_of("wine").to_numpy().tolist()


def test_two_algorithms_say_that_they_leave_the_studys_limits_aside():
    said = [
        "its own usual settings" in open_link("/compare", view="algorithms", **limits).text
        for limits in ({}, {"max_depth": 2})
    ]
    assert said == [False, True]


def test_instability_downloads_the_resample_on_screen():
    page = open_link("/compare", view="resample", data="wine", max_depth=1)
    for step in (2, 3):
        dialog = page.dialog("export", step=str(step)).enter("Which tree", f"Right: Resample {step}")
        name, threshold = page.board["frames"][step - 1]["accent"].split(" ≤ ")
        assert all(part in dialog.download("DOT").decode() for part in (name, f"≤ {threshold}"))


def test_two_trees_say_that_neither_is_the_pruned_one():
    said = [
        "as the algorithm makes it" in open_link("/compare", view="trees", alpha=alpha).text
        for alpha in (0, 0.1)
    ]
    assert said == [False, True]


def test_a_score_that_is_said_to_be_above_another_looks_so():
    pages = (
        open_link("/compare", view="trees", data="breast_cancer", test_share=0.25, seed=n) for n in range(8)
    )
    said = " ".join(frame["detail"] for page in pages for frame in page.board["frames"])
    scores = re.findall(r"at ([\d.]*\d), above .*? at ([\d.]*\d)", said)
    assert scores
    assert all(float(high) > float(low) for high, low in scores)


def test_two_algorithms_do_not_say_that_of_held_out_rows_which_they_do_use():
    assert "its own usual settings" not in open_link("/compare", view="algorithms", test_share=0.25).text


def test_two_regression_trees_differ_from_the_start():
    sides = open_link("/compare?view=trees&data=study_grade").board["sides"]
    assert [side["title"] for side in sides] == ["Depth 3: 5 leaves", "Depth 2: 4 leaves"]


@pytest.mark.parametrize(
    ("lowest", "more", "name", "top"),
    [(2, "", "ln(Cost)", np.log(90)), (-4, "&rescale=1", "100 × ln(Cost + 5)", 100 * np.log(95))],
)
def test_a_changed_column_is_named_by_its_formula(lowest, more, name, top):
    table = f"Cost,Y\n{lowest} €,a\n3 €,a\n7 €,a\n20 €,b\n50 €,b\n90 €,b\n".encode()
    page = open_link(f"/compare?view=bayes&log=1{more}", table=table)
    across = page.plots[0]["across"]
    assert (across["name"], across["unit"], across["extent"][1]) == (name, None, pytest.approx(top, rel=0.05))


def test_accuracy_is_the_mean_over_folds_of_unequal_sizes():
    frame, folds = noisy().head(22), StratifiedKFold(4, shuffle=True, random_state=2)
    scores = open_link("/compare?view=bayes&folds=4&seed=2", table=csv_of(frame)).tables[0]
    assert numbers_in(scores[2][1]) == about(cross_val_score(GaussianNB(), *xy(frame), cv=folds).mean())


def test_two_thresholds_for_one_cut_are_explained_beside_the_rule_for_blanks():
    table = b"x,y\n1,a\n2,a\n3,a\n,a\n6,b\n7,b\n8,b\n"
    page = open_link("/compare?view=algorithms&left_algorithm=cart&right_algorithm=c4.5", table=table)
    shown = str(page.board)
    assert ("missing cell" in shown, "writes the midpoint" in shown) == (True, True)


def test_two_trees_say_that_they_stop_at_a_depth():
    titles = [
        side["title"] for side in open_link("/compare?view=trees&data=iris&right_depth=9").board["sides"]
    ]
    assert titles == ["Gini, to depth 3: 5 leaves", "Entropy: 9 leaves"]


def test_naive_bayes_says_when_the_row_asked_for_is_held_out():
    table = b"x,part,y\n" + b"".join(b"%d,%d,%s\n" % (n, n == 2, b"a" if n < 5 else b"b") for n in range(10))
    page = open_link(
        "/compare?view=bayes&held_from=column&held_column=part&held_value=1", table=table, target="y"
    )
    assert page.enter("Which row", 4).notices == []
    assert page.enter("Which row", 3).notices[0].startswith("Row 3 is not among the training rows")


def test_a_place_has_as_many_conditions_as_tell_it_from_the_others():
    frame = pd.DataFrame({"a": [*"pppqqqq"], "b": [*"uuvuuvv"], "y": [*"mmnnnmm"]})
    tree = dtviz.grow(frame, "y", features=["a", "b"])._tree
    places = [place_of(tree, tree.at(path), ENGLISH) for path in ((0,), (1, 0))]
    assert places == ["where a is p", "where a is q and b is u"]


def test_choosing_one_algorithm_leaves_the_other_as_it_is_shown():
    page = open_link("/compare?view=algorithms&data=play_tennis&algorithm=id3")
    left, right = menus = [one.label for one in page.widgets if one.kind == "menu" and "CART" in one.options][
        -2:
    ]
    assert [page.widget(label).value for label in menus] == ["ID3", "CART"]
    assert page.enter(left, "c4.5").widget(right).value == "CART"
    assert page.enter(left, "cart").widget(right).value == "ID3"


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (",c ,c 0.5,c 7.5,c 1.5,a", "“x ≤ 1 or missing” and scikit-learn has “x > 4.5 or missing”"),
        ("1,a 2,b ,a ,b", "no two columns tie"),
    ],
)
def test_a_tie_within_one_column_is_not_laid_to_random_state(rows, said):
    table = "\n".join(["x,y", *rows.split()]).encode()
    link = partial(open_link, "/compare?view=sklearn&max_depth=1&target=y", table=table)
    [detail] = {link(random_state=seed).board["frames"][0]["detail"] for seed in range(4)}
    assert said in detail


def test_a_pure_node_that_scikit_learn_splits_is_not_laid_to_float32():
    x = np.arange(40) + 0.5
    table = pd.DataFrame({"x": x, "y": np.where(x < 29, 1000.1, 7.5)}).to_csv(index=False).encode()
    theirs = DecisionTreeRegressor().fit(x[:, None], np.where(x < 29, 1000.1, 7.5))
    page = open_link("/compare?view=sklearn&test_share=0&task=regression", table=table, target="y")
    assert theirs.get_n_leaves() > 2
    assert all("splits a pure node" in frame["headline"] for frame in page.board["frames"])


@pytest.mark.parametrize(("algorithm", "said"), [("cart", "ignores a copy"), ("c4.5", "in the average gain")])
def test_what_a_copied_column_does_depends_on_the_algorithm(algorithm, said):
    assert said in open_link("/compare?view=bayes&data=play_tennis&duplicate=1", algorithm=algorithm).text


@pytest.mark.parametrize(
    ("table", "rule"),
    [
        ("x,y 1,a 2,a 3,b 4,a 5,b 6,b 7,b", "lowest threshold"),
        ("x,z,y 0,0,a 0,0,a 1,0,b 1,0,a 1,1,b 1,1,b 1,1,b", "first column"),
    ],
)
def test_a_tie_between_two_trees_is_put_down_to_the_rule_that_breaks_it(table, rule):
    # Gini prefers the cut after four rows. That and the cut after two each leave one mistake.
    board = open_link("/compare?view=trees&right=error", table=table.replace(" ", "\n").encode()).board
    assert board["frames"][0]["detail"].endswith(f"the same, 0.286. We take the {rule}.")


def test_the_id_trap_lists_a_tie_in_column_order_and_tells_of_it():
    page = open_link("/compare?view=id", table=b"a,b,y\n" + b"p,u,no\nq,v,yes\n" * 4)
    assert [line[0] for line in page.tables[0][2:]] == ["a", "b"]
    assert "A tie: b is just as good. We take the first column." in page.text


def test_made_up_counts_are_shared_without_the_visitors_table():
    page = open_link("/compare?target=y&task=regression", table=b"x,y\n1,2.5\n2,3.5\n3,9.5\n").enter(
        "Rows of class 1", 17
    )
    assert "table=" not in page.shared()
    assert open_link(page.shared()).widget("Rows of class 1").value == 17


def test_algorithms_that_grow_too_large_are_compared_to_a_depth(monkeypatch):
    monkeypatch.setattr("dtviz.topics.compare.view.trees.MAX_NODES", 12)
    monkeypatch.setattr("dtviz.topics.compare.view.trees.HALF_NODES", 6)
    page = open_link("/compare?data=iris&view=algorithms&left_algorithm=cart&right_algorithm=c4.5")
    assert "both are grown only to depth 2" in page.text
    assert page.board


def test_two_trees_split_categories_as_the_study_does_until_a_side_is_given_its_own_way():
    board = open_link(
        "/compare?view=trees&data=play_tennis&categorical=binary&right_categorical=multiway"
    ).board
    assert [len(side["tree"]["nodes"][0]["children"]) for side in board["sides"]] == [2, 3]


@pytest.mark.parametrize(
    ("name", "said"), [("island", "becomes one more category"), ("body mass", "fill them in")]
)
def test_blanked_cells_name_their_column_and_what_naive_bayes_does_with_them(name, said):
    page = open_link("/compare?view=bayes&data=penguins&blank=1", changing=name)
    assert [said in line for line in page.lines if f"We blanked “{name}”" in line] == [True]
