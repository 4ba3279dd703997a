"""One study: every page shows the same tree, and an action changes only what it names."""

import io
from urllib.parse import parse_qsl, urlencode, urlsplit

import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from dtviz.session.controls import as_label
from dtviz.session.events import change, take_over, update
from dtviz.session.hosting import usable_files
from dtviz.session.links import open_link as link_opened
from dtviz.session.packing import unpack
from dtviz.session.state import State
from dtviz.session.study import Study
from tests.frames import numbers_in
from tests.pages import open_link, page_of, rows_in

PAGES = ["/", "/prune", "/predict", "/build", "/compare", "/data"]
CLASS = b"""Name,Email,Hours,Slept,Set,Passed
Ana,ana@example.org,1,no,train,no
Bob,bob@example.org,2,yes,train,no
Cy,cy@example.org,6,no,train,yes
Dan,dan@example.org,7,yes,train,yes
Ed,ed@example.org,8,no,train,no
Fe,fe@example.org,9,yes,train,yes
Gil,gil@example.org,8,no,valid,yes
Hal,hal@example.org,1,yes,valid,no
Ida,ida@example.org,9,no,valid,yes
"""
MARKED = {"held_from": "column", "held_column": "Set", "held_value": "valid", "table": CLASS}


def line(page):
    return page.line("This tree:").partition(". ")[0].rstrip(".")


def features(page):
    return page.widget("Features").value


@pytest.mark.slow
@pytest.mark.parametrize(
    "link",
    [
        "/?data=breast_cancer",
        "/prune?alpha=0.01",
        "/prune?data=wine&pruning=reduced_error&validation=third",
        "/build?data=play_tennis&built=root~3~g~0~1&use_built=1",
        "/?node=root&choices=root~3~t~0.8",
    ],
)
def test_the_address_of_one_page_gives_its_tree_on_every_other(link):
    first = open_link(link)
    study = {name: text for name, text in first.address.items() if name != "node"}
    for path in PAGES:
        page = open_link(f"{path}?{urlencode(study)}")
        assert (line(page), page.address) == (line(first), study), path
    rules = open_link(f"/predict?{urlencode(study)}&show=rules").tables[0][1:]
    assert len([rule for rule in rules if "never seen" not in rule[-1]]) == numbers_in(line(first))[0]


def test_a_page_that_needs_held_out_rows_shows_the_same_tree_and_offers_them():
    page = open_link("/prune?data=iris&pruning=reduced_error")
    assert (line(page), rows_in(page.board["tree"]["nodes"][0])) == (
        "This tree: 9 leaves · Gini · grown on 150 rows",
        150,
    )
    page = page.press("Hold out a quarter of the rows")
    x, _, y, _ = train_test_split(*load_iris(return_X_y=True), random_state=0)
    assert (
        f"112 rows (38 held out) · {DecisionTreeClassifier(random_state=0).fit(x, y).get_n_leaves()} leaves before"
        in line(page)
    )


def test_a_link_that_names_no_table_keeps_the_rest_of_its_study():
    assert line(open_link("/predict?alpha=0.1")).startswith("This tree: 3 leaves")


def test_rows_that_a_column_marks_prune_and_score_the_tree():
    """By hand: the leaf for 7.5 < Hours ≤ 8.5 fits Ed alone, and gets Gil wrong. Without it all three are right."""
    whole = open_link("/predict?show=scores", **MARKED)
    assert (line(whole), features(whole)) == (
        "This tree: 4 leaves · Gini · grown on 6 rows (3 held out)",
        ["Hours", "Slept"],
    )
    assert whole.tables[1][1:] == [["● no", "1", "0"], ["■ yes", "1", "1"]]
    pruned = open_link("/predict?show=scores&pruning=reduced_error", **MARKED)
    assert line(pruned).startswith("This tree: 2 leaves")
    assert pruned.tables[1][1:] == [["● no", "1", "0"], ["■ yes", "0", "2"]]


def test_a_second_file_does_the_same():
    frame = pd.read_csv(io.BytesIO(CLASS))
    table, held = (rows.drop(columns="Set").to_csv(index=False).encode() for _, rows in frame.groupby("Set"))
    page = open_link(
        "/predict?show=scores&pruning=reduced_error&held_from=file", table=table, held_table=held
    )
    assert line(page).startswith("This tree: 2 leaves · Gini · grown on 6 rows (3 held out)")
    assert page.tables[1][1:] == [["● no", "1", "0"], ["■ yes", "0", "2"]]
    link = next(text for text in page.press("Share").lines if "held_table=" in text)
    assert b"example.org" not in unpack(dict(parse_qsl(urlsplit(link).query))["held_table"])
    assert line(open_link(link)) == line(page)
    opened = open_link("/predict?pruning=reduced_error&held_from=file", table=table)
    opened = opened.enter(opened.state.translate("held.file_lead"), ("test.csv", held))
    assert line(opened) == line(page)


def test_a_shared_link_holds_only_the_columns_in_use_and_says_which():
    page = open_link("/data", **MARKED, left_out="Slept").press("Share")
    link = next(text for text in page.lines if "table=" in text)
    assert list(pd.read_csv(io.BytesIO(unpack(dict(parse_qsl(urlsplit(link).query))["table"])))) == [
        "Hours",
        "Set",
        "Passed",
    ]
    assert "Slept" not in link
    assert "only these columns: Hours, Set and Passed" in page.text
    assert line(open_link(link)) == line(page)


@pytest.mark.parametrize("data", ["moons", "sine", "breast_cancer"])
def test_typing_an_alpha_that_is_shown_gives_the_tree_that_is_shown(data):
    frames = open_link("/prune", data=data).board["frames"]
    for frame in frames[1 :: len(frames) // 3]:
        alpha, leaves = numbers_in(frame["headline"])
        assert numbers_in(line(open_link("/predict", data=data, alpha=alpha)))[0] == leaves


def test_removed_features_stay_removed_when_the_target_changes():
    page = open_link("/data?data=penguins").enter("Use as a feature", False, 1)
    gone = {"island", "bill length", "bill depth", "flipper length", "body mass", "sex"} - set(features(page))
    page = page.enter("Column to predict", "sex")
    assert (len(gone), gone & set(features(page)), "species" in features(page)) == (1, set(), True)


def test_a_column_that_is_said_to_be_left_out_is_not_used():
    page = open_link("/data", table=CLASS).enter("Use as a feature", False, 4)
    page = page.enter("Kind of column", "id", 2)
    assert ("“Hours” is left out" in page.text, features(page)) == (True, ["Slept"])
    page = page.enter("Use as a feature", True, 2)
    assert ("“Hours” is left out" in page.text, features(page)) == (False, ["Hours", "Slept"])


def test_the_guess_is_not_mentioned_once_the_visitor_has_chosen():
    page = open_link("/data", table=CLASS)
    assert "We guessed" in page.text
    assert "We guessed" not in page.enter("Column to predict", "Slept").text


def test_a_built_tree_keeps_its_questions_when_another_feature_goes():
    page = open_link("/build?data=play_tennis&built=root~3~g~0~1")
    page = page.enter("Features", ["Humidity", "Windy"])
    assert (page.board["tree"]["nodes"][0]["question"], page.notices) == ("Windy?", [])
    page = page.enter("Features", ["Humidity"])
    assert (len(page.board["tree"]["nodes"]), "took them back" in page.notices[0]) == (1, True)


def test_each_table_keeps_what_was_chosen_for_it_and_alpha_does_not_move_to_another():
    page = open_link("/predict?data=penguins").enter("Column to predict", "sex")
    page = page.enter("Prune at α (ccp_alpha)", "0.05").enter("Data set", "iris")
    assert not {"alpha", "target"} & page.address.keys()
    back = page.enter("Data set", "penguins").address
    assert (back["target"], back["alpha"]) == ("sex", "0.05")


def test_the_visitors_own_table_comes_back_with_its_very_tree():
    page = open_link("/predict?pruning=reduced_error&min_samples_leaf=2", **MARKED)
    left, own = line(page), page.address["data"]
    page = page.enter("Data set", "iris").enter("Rows in a leaf (min_samples_leaf)", 9)
    assert "min_samples_leaf\u00a0=\u00a09" in page.line("This tree").replace(" = ", "\u00a0=\u00a0")
    assert line(page.enter("Data set", own)) == left


def test_rows_that_chose_the_cuts_are_not_called_a_fair_test():
    assert "never saw them" in open_link("/predict?show=scores", **MARKED).text
    page = open_link("/predict?show=scores&pruning=reduced_error", **MARKED)
    assert ("never saw them" in page.text, "Validation: 3 rows" in page.text) == (False, True)


def test_a_trial_names_its_validation_rows_and_both_answers():
    """Gil and Ida have over 7.5 hours. Ed and Fe, who grew the node, disagree, so its leaf takes the first class."""
    frame = open_link("/prune?pruning=reduced_error", **MARKED).board["frames"][1]
    assert [remark["text"] for remark in frame["remarks"]][:2] == [
        "Validation row Gil is yes. The branch says no, and a leaf says no.",
        "Validation row Ida is yes. The branch says yes, and a leaf says no.",
    ]
    assert len(frame["remarks"]) == 3


def test_the_xor_example_leaves_the_study_alone():
    page = open_link("/prune?data=wine&test_share=0.3&method=early&xor=1")
    assert "gives up" in page.board["frames"][-1]["headline"]
    assert "124 rows (54 held out)" in line(page.press("Back to my tree"))


def test_hosted_files_that_are_hidden_or_unusable_are_named_at_the_start(tmp_path):
    for name, content in {"iris.csv": CLASS, "empty.csv": b"", "marks.csv": CLASS}.items():
        (tmp_path / name).write_bytes(content)
    warnings = []
    assert list(usable_files([str(tmp_path)], warnings.append)) == ["iris.csv", "marks"]
    assert ["empty.csv is not served" in warnings[0], "data=iris.csv" in warnings[1]] == [True, True]


@pytest.mark.parametrize(
    ("other", "same"), [("alpha=0.02", True), ("pruning=chi_squared", True), ("criterion=entropy", False)]
)
def test_guesses_outlast_pruning(other, same):
    first, second = (open_link(link).board["page"]["tree"] for link in ("/", f"/?{other}"))
    assert (first == second) == same


def test_balanced_weights_stay_for_another_column_of_classes():
    page = open_link("/?data=penguins&class_weight=balanced").after(change(Study.target, "island"))
    assert (page.address["class_weight"], page.notices) == ("balanced", [])


def test_the_bare_address_offers_the_visitors_newest_table_with_its_tree():
    label = as_label("Go on with your table “*mine*.csv” →")
    own = (
        open_link("/")
        .enter("Open a file", ("*mine*.csv", b"x,y\n1,a\n2,b\n3,a\n"))
        .enter("Criterion", "entropy")
    )
    assert own.after(link_opened("grow", {})).press(label).address == own.address
    waiting = update(State(), link_opened("grow", own.address))
    reloaded = page_of(update(waiting, take_over(own.state, 0, {"notes": {}, "typed": {}, "absent": []})))
    for other in (own, reloaded, own.after(link_opened("grow", {"data": "wine"}))):
        assert label not in [widget.label for widget in other.widgets]


def test_the_bare_address_offers_the_table_that_was_last_in_use():
    first = open_link("/").enter("Open a file", ("first.csv", b"x,y\n1,a\n2,b\n"))
    page = first.enter("Open a file", ("second.csv", CLASS)).after(change(Study.data, first.address["data"]))
    assert page.after(link_opened("grow", {})).widget(as_label("Go on with your table “first.csv” →"))


def test_the_rows_that_a_column_holds_out_at_first_have_answers():
    parts = ["a,train", "b,train"] * 3 + ["a,validation", "b,validation", "b,validation", "?,test", "?,test"]
    table = "x,y,Set\n" + "".join(f"{at % 4},{row}\n" for at, row in enumerate(parts))
    page = open_link("/?held_from=column&target=y", table=table.encode())
    assert (
        page.enter(page.state.translate("setting.held_column"), "Set").address["held_value"] == "validation"
    )


def test_the_algorithms_pruning_outlasts_a_visit_to_another_table_with_a_built_tree():
    page = open_link("/build?data=play_tennis&alpha=0.2&built=root~0~g~0~1~2").enter("My tree", True)
    page = page.after(change(Study.data, "wine")).after(change(Study.data, "play_tennis"))
    assert page.enter("My tree", False).state.study.alpha == 0.2


@pytest.mark.parametrize(
    "link", ["/data?", "/ensembles?trees=2", "/compare?view=id", "/compare?view=algorithms"]
)
def test_a_page_that_does_not_draw_the_built_tree_does_not_share_it(link):
    assert "built" not in open_link(f"{link}&data=play_tennis&built=root~0~g~0~1~2&use_built=1").shared()
