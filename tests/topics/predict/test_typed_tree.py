"""A tree with no table: reading it, following a row, and its regions."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text

import dtviz
from dtviz.export.regions import Regions
from dtviz.session import links
from dtviz.session.events import change
from dtviz.session.state import Shared
from dtviz.text import ENGLISH, DtvizError
from dtviz.topics.predict.rule_reader import read_tree
from tests.frames import frame_of, xy
from tests.pages import open_link

BOX = "A tree, with no table"


def answer(tree, **row):
    return tree.way(row)[-1].text


@pytest.mark.parametrize(
    "text",
    [
        "x < 2\n  c = a: P\n  c = b or d: Q\nx >= 2: R",
        "x < 2?\n\tno -> R\n\tyes\n\t\tc?\n\t\t\ta → P\n\t\t\telse → Q",
        "if x < 2,0:\n    if c == 'a':\n        return P\n    else:\n        return Q\nelse:\n    return R",
        "x\n - < 2\n   - c is not a then Q\n   - c is a then P\n - ≥ 2: R",
        "x < 2\n|   c = a: P (3.0)\n|   c != a: Q (4.0/1.0)\n2 <= x < 9: R (2.0)",
    ],
)
def test_the_ways_to_write_one_tree(text):
    tree = read_tree(text)
    rows = [(1.9, "a"), (1.9, "b"), (2.0, "a")]
    assert [answer(tree, x=x, c=c) for x, c in rows] == [*"PQR"]


@pytest.mark.parametrize("kind", [DecisionTreeClassifier, DecisionTreeRegressor])
@pytest.mark.parametrize("weights", [False, True])
def test_what_scikit_learn_prints_answers_as_its_model_does(kind, weights):
    X, y = xy(frame_of("iris"))
    model = kind(max_depth=3, random_state=0).fit(X, y.factorize()[0])
    tree = read_tree(export_text(model, feature_names=[*X], decimals=4, show_weights=weights))
    found = [float(answer(tree, **row)) for row in X.to_dict("records")]
    assert found == pytest.approx(model.predict(X), abs=1e-4)


@pytest.mark.parametrize("style", [None, "j48"])
@pytest.mark.parametrize("algorithm", ["c4.5", "cart"])
def test_our_own_text_reads_back(style, algorithm):
    frame = frame_of("play_tennis")
    trace = dtviz.grow(frame, frame.columns[-1], algorithm=algorithm)
    tree = read_tree(trace.to_text(style=style))
    assert [answer(tree, **row) for row in frame.to_dict("records")] == [*trace.predict(frame)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (" ", "Type a tree"),
        ("hello", "“hello” is not a condition"),
        ("x < 1: A", "Line 1 has no other branch"),
        ("x < 1\nx >= 1: B", "Line 1 leads nowhere"),
        ("x < 1: A\n  y < 2: B\nx >= 1: B", "Line 1 has an answer"),
        ("x < 1: A\ny >= 1: B", "Line 2 asks about y"),
        ("x < one: A\nelse: B", "“one” should be a number"),
        ("x <= 1: A\nx >= 1: B", "both “x ≤ 1” and “x ≥ 1”"),
        ("x < 1: A\nx = big: B", "“big” should be a number"),
        ("".join(" " * at + "x < 1\n" for at in range(99)), "levels deep"),
        ("x < 1: A\n" * 200, "too long"),
    ],
)
def test_a_wrong_line_is_named(text, said):
    with pytest.raises(DtvizError, match=said):
        read_tree(text)


def test_a_row_is_followed_and_the_link_holds_both():
    page = open_link("/predict?show=typed_tree").enter(BOX, "u < 1\n v < 0: <b>\n v > 0: 7\nu >= 1: 9")
    assert page.line("This tree") == "This tree has 3 leaves"
    page = page.enter("u", "0,5")
    assert "Give a value of v" in page.text
    assert "No branch here takes 0" in page.enter("v", "0").text
    assert "“big” is not one" in page.enter("v", "big").text
    assert open_link(page.enter("v", "-3").shared()).line("The tree predicts") == "The tree predicts <b>"


def test_a_leaf_that_no_row_reaches_is_pointed_out():
    page = open_link("/predict?show=typed_tree").enter(BOX, "u < 1\n u < 5: A\n u >= 5: B\nu >= 1: C")
    assert "the leaf on line 3" in page.notices[0]


def test_each_region_is_drawn_where_its_rows_are():
    tree = read_tree("u <= 2: A\nu > 2\n v <= 6: B\n v > 6\n  u <= 7: C\n  u > 7: D")
    svg = str(Regions(tree, ("u", "v"), {"u": (0, 10), "v": (0, 8)}).svg(ENGLISH))
    paths = re.findall(r'<path d="([^"]+)" fill="#', svg)
    corners = np.array([re.findall(r"([\d.]+),([\d.]+)", path) for path in paths], dtype=float)
    shares = (corners - corners.min(axis=(0, 1))) / np.ptp(corners, axis=(0, 1))
    u, v = 10 * shares[..., 0], 8 * (1 - shares[..., 1])
    boxes = np.column_stack([u.min(axis=1), u.max(axis=1), v.min(axis=1), v.max(axis=1)]).round(1).tolist()
    assert boxes == [[0, 2, 0, 8], [2, 10, 0, 6], [2, 7, 6, 8], [7, 10, 6, 8]]


@pytest.mark.parametrize(
    ("lang", "threshold", "cell", "said"),
    [
        ("en", "30,000", "25 000", "x is 25000, so it takes “≤ 30000”"),
        ("en", "30000 or missing", "45,000.5", "x is 45000.5, so it takes “> 30000 or missing”"),
        ("ro", "3.000", "2500", "„≤ 3000”"),
        ("ro", "3.612,50", "3.700", "„> 3612,5"),
        ("ro", "4.325 lei", "3000", "„≤ 4325 lei”"),
        ("ro", "2.125", "2,5", "„> 2,125”"),
        ("ro", "2.500", "2.755", "x este 2755, deci merge pe „> 2500”"),
        ("ro", "8.125", "7.250", "x este 7,250, deci merge pe „≤ 8,125”"),
        ("en", "3.5", "3,250", "x is 3.250, so it takes “≤ 3.5”"),
    ],
)
def test_thousands_are_read_as_the_language_writes_them(lang, threshold, cell, said):
    page = open_link("/predict", show="typed_tree", lang=lang)
    box = next(one for one in page.widgets if one.kind == "area")
    assert said in page.enter(box.label, f"x <= {threshold}: a\nx > {threshold}: b").enter("x", cell).text


@pytest.mark.parametrize(("lang", "other", "mark"), [("ro", "en", "."), ("en", "ro", ",")])
def test_a_row_keeps_its_number_in_the_other_language(lang, other, mark):
    page = open_link("/predict", show="typed_tree", lang=lang)
    box = next(one for one in page.widgets if one.kind == "area")
    page = page.enter(box.label, f"x <= 150{mark}000: a\nx > 150{mark}000: b").enter("x", f"160{mark}000")
    assert "> 150000”" in page.after(change(Shared.lang, other)).line("x ")


def test_a_rule_with_or_has_one_reading():
    text = "x <= 5 or missing\n c = a or b: A\n else: B\nx > 5: C"
    shown = open_link("/predict?show=typed_tree").enter(BOX, text).text
    assert "(x ≤ 5 or missing) and (c = a or b)" in shown
    assert "(x ≤ 5 or missing) and (c ≠ {a, b})" in shown


@pytest.mark.parametrize(
    ("day", "said"), [("2024-11-18", "early"), ("2024-11-19", "late"), ("2023-12-31", "early")]
)
def test_j48s_text_with_a_date_is_followed(day, said):
    page = open_link("/predict?show=typed_tree").enter(
        BOX, "Day <= 2024-11-18: early (3.0)\nDay > 2024-11-18: late (2.0)"
    )
    assert page.enter("Day", day).line("The tree predicts") == f"The tree predicts {said}"


def test_a_typed_tree_means_the_same_in_another_language():
    page = open_link("/predict", show="typed_tree", lang="ro")
    box = next(one for one in page.widgets if one.kind == "area")
    page = page.enter(box.label, "x <= 3,255: a\nx > 3,255: b").enter("x", "4").enter("Limba", "en")
    assert page.line("The tree predicts") == "The tree predicts b"


def test_a_kept_tree_and_row_mean_the_same_at_a_bare_address_and_in_its_link():
    page = open_link("/predict", show="typed_tree", lang="ro")
    box = next(one for one in page.widgets if one.kind == "area")
    page = page.enter(box.label, "x <= 100.000: a\nx > 100.000: b").enter("x", "85.000")
    page = page.after(links.open_link("predict", {"show": "typed_tree", "lang": "en"}))
    for same in (page, open_link(page.shared())):
        assert "x is 85000, so it takes “≤ 100000”" in same.text


def test_the_menu_has_a_value_for_the_branch_that_takes_the_rest():
    page = open_link("/predict?show=typed_tree").enter(BOX, "c = a or b: P\nelse: Q")
    assert page.widget("c").options == ["a", "b", "something else"]
    assert page.enter("c", "something else").line("The tree").endswith("Q")


@pytest.mark.parametrize("written", ["{} km", "${}", "{} €", "{}K", "{}%"])
def test_a_printed_tree_with_a_unit_is_followed(written):
    rows = "".join(f"{written.format(x)},{'ab'[x > 50]}\n" for x in (20, 40, 60, 80))
    page = open_link("/predict?show=typed_tree").enter(
        BOX, str(dtviz.grow(dtviz.read_table(f"x,y\n{rows}".encode()), "y"))
    )
    typed = {"49": "a", "51": "b", written.format(51): "b"} | ({"49000": "a"} if "K" in written else {})
    assert {text: page.enter("x", text).line("The tree predicts")[-1] for text in typed} == typed
    assert "needs a number" in page.enter("x", "3 miles").text


def test_thresholds_in_two_units_are_refused():
    page = open_link("/predict?show=typed_tree").enter(BOX, "x <= 170 cm: a\nx > 1.7 m: b")
    assert "x is written in cm and m" in page.notices[0]


def test_a_name_with_and_without_its_accent_is_not_taken_for_two_features():
    text = "Vânt <= 9\n  Vant <= 3: a\n  Vant > 3: b\nVânt > 9: a"
    assert "Line 2 has Vant" in open_link("/predict?show=typed_tree").enter(BOX, text).notices[0]


def test_all_that_weka_prints_can_be_pasted():
    printed = (
        "=== Run information ===\nScheme: weka.classifiers.trees.J48 -C 0.25\n\nJ48 pruned tree\n------------------\n\n"
        "x <= 3: a (2.0)\nx > 3: b (2.0)\n\nNumber of Leaves  : \t2\n\nSize of the tree : \t3\n\n"
        "Time taken to build model: 0 seconds\n=== Confusion Matrix ===\n 2 0 | a = a\n"
    )
    page = open_link("/predict?show=typed_tree").enter(BOX, printed)
    assert page.enter("x", "4").line("The tree predicts") == "The tree predicts b"


def test_scikit_learns_split_for_missing_cells_is_named():
    with pytest.raises(DtvizError, match="line 1, “inf” is how scikit-learn parts"):
        read_tree("|--- a <= inf\n|   |--- class: 0\n|--- a >  inf\n|   |--- class: 1")


def test_else_is_no_value_in_a_rule():
    page = open_link("/predict?show=typed_tree").enter(BOX, "Sky = clear: walk\nSky = wet: car\nelse: bus")
    assert {row[0] for row in page.tables[-1][1:]} == {"Sky = clear", "Sky = wet", "Sky: else"}


def test_both_forms_of_a_romanian_letter_name_one_feature():
    assert [*read_tree("Locuinţă = da: a\nLocuință = nu: b").named] == ["Locuință"]


def test_a_category_with_a_comma_comes_back_from_j48s_text():
    frame = pd.DataFrame({"site": ["Garden", "Hedge", "Wood, edge"] * 2, "y": ["a", "b", "c"] * 2})
    tree = read_tree(dtviz.grow(frame, "y", algorithm="id3").to_text(style="j48"))
    assert [branch.test.among for branch in tree.root.branches] == [("Garden",), ("Hedge",), ("Wood, edge",)]


@pytest.mark.parametrize("quotes", ['""', "„”"])
def test_answers_that_hold_a_comma_are_told_to_take_quotes(quotes):
    typed = "Job?\n  No: 7\n  <Yes, part>: 6\n  <Yes, full>: 5"
    with pytest.raises(DtvizError, match="in double quotes"):
        read_tree(typed.replace("<", "").replace(">", ""))
    assert len(read_tree(typed.replace("<", quotes[0]).replace(">", quotes[1])).leaves) == 3
