"""The numbers on the Build page, against hand calculations, the exact oracle and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from dtviz.session.events import change
from dtviz.session.study import Study
from dtviz.topics.practice.parameters import Parameters as Practice
from tests import oracle
from tests.frames import SEVEN, about, csv_of, noisy, numbers_in, parts_by, with_errors, xy
from tests.pages import open_link, rows_in
from tests.topics.build.test_kept import split_on_sepals

PARTS = TRAIN, TEST = train_test_split(noisy(), test_size=0.25, random_state=0)


def built(moves, **more):
    return open_link("/build?test_share=0.25", table=csv_of(noisy()), built=moves, **more).board


def test_a_move_is_ranked_among_all_questions_by_its_gain():
    # Outlook and Humidity gain more than Windy, and Temperature less.
    (frame,) = open_link("/build?data=play_tennis&built=root~3~g~0~1").board["frames"]
    assert numbers_in(frame["detail"]) == about(3 / 98, 4, 2, 57 / 490)


def test_a_regression_move_is_ranked_by_the_fall_in_the_sum_of_squares():
    (frame,) = open_link("/build?data=study_grade&built=root~0~t~6.5").board["frames"]
    assert numbers_in(frame["detail"]) == about(8.45, 4, 2, 4.5, 14.7)


def test_a_move_below_the_root_is_judged_on_the_rows_that_reach_it():
    rows = TRAIN[TRAIN.x > 100]
    gains = [oracle.gain(parts_by(rows, rows.x <= x), "gini") for x in sorted(rows.x)[:-1]]
    mine = oracle.gain(parts_by(rows, rows.x <= 250), "gini")
    (frame,) = built("root~0~t~100_root.1~0~t~250")["frames"]
    gain, questions, better, _, best = numbers_in(frame["detail"])
    assert [gain, questions, better, best] == about(
        mine, len(gains), sum(g > mine for g in gains), max(gains)
    )


def test_the_built_tree_and_the_greedy_tree_of_its_size_are_scored_on_both_sets_of_rows():
    board = built("root~0~t~100_root.1~0~t~250")

    def leaf(rows):
        return (rows.x > 100).astype(int) + (rows.x > 250)

    answers = TRAIN.y.groupby(leaf(TRAIN)).agg(lambda labels: labels.mode()[0])
    assert numbers_in(board["scores"]) == with_errors(
        (leaf(rows).map(answers) == rows.y).mean() for rows in PARTS
    )
    greedy = DecisionTreeClassifier(max_leaf_nodes=3).fit(*xy(TRAIN))
    assert numbers_in(board["greedy"]["scores"]) == with_errors(greedy.score(*xy(rows)) for rows in PARTS)


def test_the_algorithm_finishes_each_branch_as_scikit_learn_would():
    board = built("root~0~t~100", finished=1)
    sides = [DecisionTreeClassifier().fit(*xy(rows)) for _, rows in TRAIN.groupby(TRAIN.x > 100)]
    sizes = [size for model in sides for size in model.tree_.n_node_samples]
    assert [rows_in(node) for node in board["tree"]["nodes"]] == [len(TRAIN), *sizes]
    assert numbers_in(board["frames"][0]["headline"]) == [sum(model.get_n_leaves() for model in sides)]


def test_the_challenge_can_be_won_where_the_greedy_tree_gets_three_quarters():
    assert numbers_in(open_link("/build?data=lookahead").board["frames"][0]["detail"]) == [2, 4, 4, 0, 4]
    won = open_link("/build?data=lookahead&built=root~1~g~0~1_root.0~2~g~0~1_root.1~2~g~0~1").board
    assert (numbers_in(won["scores"]), numbers_in(won["greedy"]["scores"])) == ([1, 0], [0.75, 0.25])


def test_the_challenge_is_set_on_ones_own_table_against_both_trees():
    page = open_link("/build?criterion=entropy&target=Y", table=csv_of(SEVEN)).send("challenge")
    # Within two questions, greedy starts at C and gets two rows wrong.
    assert numbers_in(page.board["frames"][0]["detail"]) == [2, 2, 4, 0, 4]
    assert (
        "try A = 0" in page.board["open"]["0"]["hints"][-1]
        or "try B = 0" in page.board["open"]["0"]["hints"][-1]
    )
    for path, feature in (("root", 0), ("root.0", 1), ("root.1", 1)):
        page = page.send("move", path=path, kind="threshold", feature=feature, threshold=0.5)
        said = page.board["frames"][0]["remarks"][0]["text"]
        assert said.startswith({"root": "So far", "root.0": "You have beaten", "root.1": "You found"}[path])
    assert "You found" in str(open_link(page.shared()).board["frames"])
    assert "challenge" not in page.send("free").address


def test_the_challenge_hints_at_the_tree_that_wins_and_says_when_it_is_lost():
    (root,) = open_link("/build?data=lookahead").board["open"].values()
    assert "try Upstairs" in root["hints"][-1]
    (frame,) = open_link("/build?data=lookahead&finished=1").board["frames"]
    assert "does not beat the greedy one: it has 4 mistakes with 4 leaves" in str(frame["remarks"])


@pytest.mark.parametrize(("rows", "blank"), [(1000, 0), (40, 0.15)])
def test_the_challenges_goal_is_among_the_thresholds_and_the_sides_for_blanks_on_offer(rows, blank):
    random = np.random.default_rng(1)
    x = random.random((rows, 2)).round(4)
    y = np.where((x[:, 0] > 0.37) ^ (x[:, 1] > 0.55) ^ (random.random(rows) < 0.15), "a", "b")
    x[random.random(x.shape) < blank] = np.nan
    table = csv_of(pd.DataFrame({"u": x[:, 0], "v": x[:, 1], "Y": y}))
    page = open_link("/build?data=iris").enter("Open a file", ("xor.csv", table)).send("challenge")
    while page.board["open"]:
        node, leaf = next(iter(page.board["open"].items()))
        move = {"kind": "leaf"} if (at := leaf["hinted"][-1]) is None else leaf["moves"][at]
        if move["kind"] == "threshold":
            curve = leaf["search"]["rivals"][at]["curve"]
            move["threshold"] = curve["thresholds"][curve["best"]]
            move["missing"] = curve["missing"] and curve["missing"][curve["best"]]
        page = page.send("move", path=page.board["tree"]["nodes"][int(node)]["path"], **move)
    assert page.board["frames"][0]["remarks"][0]["text"].startswith("You found a best possible tree")


def test_an_earlier_trees_alpha_does_not_cut_a_new_one():
    page = split_on_sepals(open_link("/build?data=iris&alpha=0.3"))
    assert page.notices == []
    for back in (page.send("undo"), page.send("restart"), page.after(change(Study.use_built, False))):
        assert back.address["alpha"] == "0.3"
    assert "This tree: 2 leaves" in page.send("predict").text
    pruned = page.after(change(Study.alpha, 0.3))
    assert pruned.dialog("export").download("Rules").count(b"sepal") == 2
    moved = pruned.send("move", path="root.0", kind="leaf")
    assert [("α = 0.3" in notice) for notice in moved.notices] == [True]
    both = page.after(change(Study.alpha, 0.01))
    assert (
        both.after(change(Study.use_built, False)).after(change(Study.use_built, True)).address
        == both.address
    )


def test_share_carries_the_leaf_and_the_grouping_that_are_being_tried():
    page = open_link("/build?data=play_tennis")
    tried = page.send("try", path="root", kind="groups", feature=0, groups=[[0, 2], [1]])
    shared = open_link(tried.shared(node="root", picked="0"))
    assert shared.board["open"]["0"]["moves"][0]["groups"] == [[0, 2], [1]]
    assert shared.parcel["start"] == {"node": "root", "picked": "0"}
    twice = open_link("/build?data=play_tennis", trial=tried.address["trial"].replace("2", "0"))
    assert twice.board["open"] == page.board["open"]


@pytest.mark.parametrize("algorithm", ["rpart", "c4.5"])
def test_a_tree_from_a_challenge_is_pruned_by_the_weakest_link(algorithm):
    page = split_on_sepals(open_link(f"/build?data=iris&challenge=2&algorithm={algorithm}")).go("prune")
    assert "α" in page.board["frames"][0]["detail"]


def test_a_hint_at_the_challenges_last_level_names_no_next_question():
    # Where side is l, a has the larger gain and leaves 4 mistakes, and b leaves 3.
    rows = ["l,0,0,n"] * 5 + ["l,1,0,n"] * 3 + ["l,1,0,y"] * 2 + ["l,1,1,y"] * 2 + ["l,1,1,n", "r,0,0,y"]
    table = "\n".join(["side,a,b,y", *rows]).encode()
    page = open_link("/build?challenge=2&built=root~0~g~0~1", table=table, target="y")
    hints = page.board["open"]["1"]["hints"]
    assert ("last question" in hints[0], hints[1]) == (True, "Hint: try b = 0.")


def test_a_download_has_the_splits_that_come_after_the_picked_leaf():
    page = open_link("/build?data=play_tennis&built=root~3~g~0~1_root.1~0~g~0~1~2&use_built=1")
    text = page.dialog("export", node="root.0").download("DOT").decode()
    assert ("Outlook" in text, "waiting" in text) == (True, False)


def test_only_a_page_that_shows_the_built_tree_shares_it():
    page = open_link("/build?data=play_tennis&built=root~0~g~0~1~2&finished=1")
    shared = [("built=" in page.go(name).shared()) for name in ("build", "grow", "practice", "compare")]
    assert shared == [True, False, False, False]
    used = page.after(change(Study.use_built, True))
    exercise = used.go("practice").after(change(Practice.practice, "new"))
    pages = (
        used.go("grow"),
        used.go("ensembles"),
        exercise,
        exercise.after(change(Practice.exercise, "predict")),
    )
    assert ["built=" in one.shared() for one in pages] == [True, False, False, True]


@pytest.mark.parametrize("algorithm", ["c4.5", "rpart"])
def test_the_download_is_the_built_tree_though_its_algorithm_would_prune_it(algorithm):
    page = open_link(f"/build?data=iris&algorithm={algorithm}")
    page = page.send("move", path="root", kind="threshold", feature=2, threshold=2.45)
    page = page.send("move", path="root.1", kind="threshold", feature=3, threshold=1.75)
    page = page.send("move", path="root.1.0", kind="threshold", feature=1, threshold=2.65)
    assert page.dialog("export").download("Rules").count(b"sepal") == 2
    assert "prunes this tree to 3 leaves" in page.board["frames"][0]["remarks"][-1]["text"]


def test_going_on_with_a_tree_leaves_a_tab_that_shows_another():
    typed = open_link("/predict?data=iris&show=typed_tree")
    assert "This tree: 2 leaves" in split_on_sepals(typed.go("build")).send("predict").text
    assert "This tree: 9 leaves" in typed.go("prune").send("onward").text
    assert typed.go("prune").go("predict").address["show"] == "typed_tree"
    rules = open_link("/predict?data=iris&show=rules")
    assert rules.go("prune").send("onward").address["show"] == "rules"


def test_a_move_that_only_just_loses_does_not_look_level_with_the_best():
    # One cut leaves a stranger among 103 rows, and the other among 102.
    table = b"x,y\n" + b"0,a\n" * 100 + b"1,a\n1,b\n" + b"2,b\n" * 101
    detail = open_link("/build", table=table, built="root~0~t~0.5").board["frames"][0]["detail"]
    own, *_, best = numbers_in(detail)
    before = 2 * 101 * 102 / 203**2
    assert own < best
    assert [own, best] == pytest.approx(
        [before - 2 * 102 / 103 / 203, before - 2 * 101 / 102 / 203], abs=1e-6
    )
