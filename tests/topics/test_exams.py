"""Kinds of problem that public exams and textbooks set, solved on the pages as a student would. The tables are ours."""

import json

from tests.frames import about, numbers_in
from tests.pages import open_link

PASTE = "Copy cells from a spreadsheet or a web page and paste them here, or type them with the column names first."


def pasted(text, criterion="entropy", target=None, press=None):
    page = open_link("/data?tab=paste").enter(PASTE, text.replace(";", "\n")).press("Use this table")
    page = page.enter("Column to predict", target) if target else page
    page = page.press(press) if press else page
    return page.enter("Criterion", criterion).go("grow")


def formula(text):
    page = (
        open_link("/data?tab=formula")
        .enter("Type a formula with up to ten names.", text)
        .press("Use its truth table")
    )
    return page.enter("Criterion", "entropy").go("grow")


def gains(page):
    """At the root, by feature, as the ranking shows them."""
    names = [column["name"] for column in page.board["rows"]["columns"]]
    return {
        names[one["feature"]]: numbers_in(one["score"])[0]
        for one in page.board["decisions"]["0"]["search"]["rivals"]
    }


def root(page):
    return page.board["tree"]["nodes"][0]


def leaves(page):
    return numbers_in(page.line("This tree"))[0]


def best(page, depth="none"):
    return page.go("compare").enter("What to compare", "best").enter("Depth of both trees", depth).board


def test_the_highest_gain_does_not_lead_to_the_smallest_tree():
    page = pasted(
        "Hot Wet Old Big Sold;1 0 1 0 no;1 0 1 0 no;1 1 0 1 no;0 1 0 1 no;"
        "1 0 1 1 yes;0 0 1 1 yes;0 1 1 0 yes;0 1 0 0 yes"
    )
    assert gains(page) == {"Hot": 0.189, "Wet": 0, "Old": 0.049, "Big": 0}
    board = best(page)
    assert board["frames"][0]["headline"] == "The trees first differ at the root"
    assert numbers_in(board["frames"][0]["detail"])[-4:] == [0, leaves(page), 0, 4]


def test_rows_that_clash_leave_an_error_that_no_tree_avoids():
    page = pasted("Pet Age Kind;0 3 -;0 30 -;1 30 -;1 30 -;1 30 +;1 3 +;1 3 +;1 3 +")
    assert gains(page) == {"Pet": 0.311, "Age": 0.189}
    assert numbers_in(best(page)["sides"][1]["footnote"]) == about(7 / 8, 1 / 8)


def test_the_gini_of_a_three_way_split_and_of_an_id():
    rooms = ["hall"] * 4 + ["yard"] * 8 + ["roof"] * 8
    lines = (f"{room} {sold}" for room, sold in zip(rooms, "abbb" + "a" * 9 + "b" * 7, strict=True))
    page = pasted(";".join(["Room Sold", *lines]), "gini").enter("Decimals", 4)
    assert (root(page)["impurity"], gains(page)) == ("Gini 0.5000", {"Room": 0.3375})
    assert "gains all the entropy there is, 1.0000" in page.go("compare").enter("What to compare", "id").text


def test_a_gain_of_zero_with_the_class_in_the_first_column():
    page = pasted("Won Home Rain;+ F T;+ F T;- F F;+ T F;- T T;- T T", target="Won")
    assert (root(page)["impurity"], gains(page)) == ("entropy 1.000", {"Home": 0.082, "Rain": 0})


def test_a_name_of_two_words_in_a_table_copied_from_a_page():
    rows = "\nT F +\nT T +\nF F −\nF T −"
    assert (
        "put that name in plain quotes"
        in open_link("/data?tab=paste")
        .enter(PASTE, f"P Q Class Label{rows}")
        .press("Use this table")
        .notices[0]
    )
    assert gains(pasted(f'P Q "Class Label"{rows}')) == {"P": 1, "Q": 0}


def test_the_trees_of_boolean_functions():
    for text, size in {"P ∧ ¬Q": 3, "P ∨ [Q ∧ R]": 4, "P XOR Q": 4, "[P ∧ Q] ∨ [R ∧ S]": 7}.items():
        page = formula(text)
        assert (root(page)["question"], leaves(page)) == ("P?", size)
        assert best(page)["frames"][0]["headline"] == "Here the greedy tree is the best possible"


def test_rows_with_no_class_are_left_out_and_then_predicted():
    page = pasted(
        "Name Red Flat Safe;a 0 0 1;b 0 0 1;c 1 1 1;d 0 1 0;e 1 0 0;f 0 1 0;g 0 1 0;h 1 0 0;u 1 1 ?;v 0 1 ?"
    )
    assert (root(page)["impurity"], root(page)["question"], gains(page)["Flat"]) == (
        "entropy 0.954",
        "Flat?",
        0.049,
    )
    typed = page.go("predict").enter("Which row", "typed").enter("Red", "1").enter("Flat", "1")
    assert typed.board["frames"][-1]["headline"] == "The tree predicts 1"


def test_the_regions_of_a_regression_tree():
    text = "U < 2\n V < 3\n  U < 1: 4.5\n  U >= 1\n   V < 1: -2\n   V >= 1: 8\n V >= 3: 11\nU >= 2: 6"
    page = open_link("/predict?show=typed_tree").enter("A tree, with no table", text)
    assert page.enter("U", "1").enter("V", "0.5").line("The tree predicts") == "The tree predicts -2"


def test_a_given_tree_as_a_sentence_of_logic():
    text = "Tired?\n yes\n  Late?\n   yes: sleep\n   no: read\n no: read"
    (rules,) = open_link("/predict?show=typed_tree").enter("A tree, with no table", text).tables
    assert rules[1:] == [
        ["Tired = no", "read"],
        ["Tired = yes and Late = no", "read"],
        ["Tired = yes and Late = yes", "sleep"],
    ]


def test_conditional_entropies_to_two_decimals():
    page = pasted("Soil Sun Grew;sand F F;sand T T;clay F F;clay T T;peat F T;peat T T")
    page = page.enter("Notation of the working", "information").enter("Decimals", 2)
    assert (root(page)["impurity"], gains(page)) == ("entropy 0.92", {"Sun": 0.46, "Soil": 0.25})
    assert all(f'"{number}"' in json.dumps(page.board["decisions"]["0"]) for number in ("0.46", "0.67"))


def test_two_thresholds_tie():
    page = pasted("Laps Pulse Fit;2 90 no;3 85 no;5 70 yes;6 66 yes;9 60 yes")
    assert gains(page) == {"Laps": 0.971, "Pulse": 0.971}
    assert "A tie: Pulse ≤ 77.5" in str(page.board["frames"])


def test_a_table_of_counts_where_greedy_misclassification_loses_at_depth_two():
    lines = "0 0 0 2 9;0 0 1 0 4;0 1 0 3 1;0 1 1 10 0;1 0 0 3 1;1 0 1 6 0;1 1 0 2 5;1 1 1 0 4"
    page = pasted(f"P Q R Up Down;{lines}", "error", press="Read it as a table of counts")
    # R alone leaves 10 + 8 wrong, and no question under it helps. P and then Q leave 2 + 1 + 1 + 2.
    assert numbers_in(best(page, "2")["frames"][0]["detail"])[-4:] == [18, 4, 6, 4]


def test_chi_squared_pruning_from_the_leaves_up_keeps_an_xor():
    page = (
        pasted("P Q Out;" + ";".join(["0 0 a;0 1 b;1 0 b;1 1 a"] * 3))
        .go("prune")
        .send("tab", name="chi_squared")
    )
    assert ([frame["cut"] for frame in page.board["frames"][1:-1]], leaves(page)) == ([False, False], 4)


def splits(page):
    return [one["accent"] for one in page.board["frames"] if one["headline"].startswith("Split on")]


def on_ensembles(page, **parameters):
    return open_link(page.shared().replace("/?", "/ensembles?"), **parameters).board


def test_the_whole_tree_of_points_in_a_plane():
    page = pasted("U V Side;1 1 a;3 1 a;5 1 a;7 1 a;1 3 a;3 3 a;5 3 b;7 3 b;1 5 b;3 5 b;7 5 b")
    assert (splits(page), leaves(page)) == (["V ≤ 2", "U ≤ 4", "V ≤ 4"], 4)


def test_categories_and_a_number_with_the_class_in_the_first_column():
    page = pasted(
        "Class Hull Metres;fast keel 9;fast keel 20;slow keel 4;slow flat 8;slow flat 12;slow flat 25"
    )
    assert (gains(page), splits(page)) == ({"Hull": 0.459, "Metres": 0.252}, ["Hull", "Metres ≤ 6.5"])


def test_a_category_called_none_in_a_markdown_table_with_names_in_another_script():
    rows = ["None | да | no", "None | нет | no", "Few | да | yes", "Many | да | yes", "Many | нет | no"]
    page = pasted(";".join(f"| {row} |" for row in ["Clouds | Ветер | Class", "--- | --- | ---", *rows]))
    assert (gains(page), splits(page)) == ({"Clouds": 0.571, "Ветер": 0.42}, ["Clouds", "Ветер"])


def test_the_best_stump_by_mistakes():
    page = pasted("New Big Class;T T y;T F y;T F y;T T n;F T n;F F n;F F n;F T y;T T y", "error")
    assert (root(page)["impurity"], gains(page)) == ("error 0.444", {"New": 0.222, "Big": 0})
    assert numbers_in(best(page, "1")["frames"][0]["detail"]) == [2, 2]


def test_boosted_stumps_on_a_table_that_is_printed_on_its_side():
    typed = (
        open_link("/data?tab=paste")
        .enter(PASTE, "x 1 2 3 4\ny 1.5 3.5 9.5 9.5")
        .press("Swap rows and columns")
    )
    assert typed.widget(PASTE).value == "x y\n1 1.5\n2 3.5\n3 9.5\n4 9.5\n"
    page = typed.press("Use this table").go("grow")
    board = on_ensembles(page, ensemble="gradient", rounds=2, learning_rate=1, member_depth=1)
    # The first stump leaves the residuals −1, 1, 0 and 0.
    stumps = [one["accent"] for one in board["frames"] if " starts with " in one["headline"]]
    assert stumps == ["x ≤ 2.5", "x ≤ 1.5"]


def test_a_table_on_its_side_with_a_cell_too_few_is_not_swapped():
    page = open_link("/data?tab=paste").enter(PASTE, "x,1,2\ny,a").press("Swap rows and columns")
    assert (page.widget(PASTE).value, page.notices[0][:24]) == ("x,1,2\ny,a", "Line 2 has only 2 cells,")


def test_xgboosts_gain_with_no_penalty():
    page = (
        open_link("/data?tab=paste").enter(PASTE, "x y\n1 1.5\n2 3.5\n3 9.5\n4 9.5").press("Use this table")
    )
    board = on_ensembles(page.go("grow"), ensemble="xgboost", rounds=1, reg_lambda=0)
    # Around the mean of 6, each side has G = ±7 and H = 2.
    assert board["frames"][2]["headline"] == "Tree 1: x < 2.5 gains 49"


def test_xgboosts_gain_from_a_first_guess_of_a_half():
    page = (
        open_link("/data?tab=paste").enter(PASTE, "x y\n1 1.5\n2 3.5\n3 9.5\n4 9.5").press("Use this table")
    )
    board = on_ensembles(page.go("grow"), ensemble="xgboost", rounds=1, reg_lambda=2, base_score="half")
    assert board["frames"][0]["headline"] == "Start with F = 0.5"
    # The residuals are 1, 3, 9 and 9: 1²/3 + 21²/5 − 22²/6, against 4.33 in the middle.
    assert board["frames"][2]["headline"] == "Tree 1: x < 1.5 gains 7.87"
