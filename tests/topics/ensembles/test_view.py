"""The numbers on the Ensembles page."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

import dtviz
from dtviz.text import ENGLISH, translator_for
from dtviz.topics.ensembles.board import overview
from tests.frames import SIX_POINTS, TEN_POINTS, csv_of, frame_of, numbers_in
from tests.pages import open_link


def frames_of(link, **parameters):
    board = open_link(f"/ensembles?{link}", **parameters).board
    return board, {frame["name"]: frame for frame in board["frames"]}


def column(board, frame, name):
    return board["texts"][dict(frame["columns"])[name]]


def test_the_ten_points_show_the_textbooks_table():
    board, frames = frames_of("ensemble=adaboost&rounds=3&target=y", table=csv_of(TEN_POINTS))
    assert frames["end"]["sheet"]["rows"] == [
        ["1", "x ≤ 2.5 → P / N", "3/10", "0.424", "0.917"],
        ["2", "x ≤ 8.5 → P / N", "3/14", "0.650", "0.821"],
        ["3", "x ≤ 5.5 → N / P", "2/11", "0.752", "0.771"],
    ]
    assert [column(board, frames[f"weights{turn}"], "New weight")[::3] for turn in (1, 2, 3)] == [
        ["1/14", "1/14", "1/6", "1/14"],
        ["1/22", "1/6", "7/66", "1/22"],
        ["1/8", "11/108", "7/108", "1/8"],
    ]
    errors = [entry["value"] for entry in frames["search1"]["bars"]["entries"]]
    assert errors == ["2/5", "2/5", "3/10", "2/5", "2/5", "2/5", "2/5", "2/5", "3/10"]
    assert (frames["error1"]["marked"], frames["end"]["accent"]) == ([6, 7, 8], "0%")


def test_a_forests_vote_regions_and_errors_are_those_of_its_members():
    rows = frame_of("moons")
    forest = dtviz.grow_forest(rows, "moon", trees=7)
    board, frames = frames_of("data=moons&ensemble=forest&trees=7&followed=12")
    said, drawn = np.array([one.predict(rows) for one in forest.members]), np.array(forest.to_dict()["drawn"])
    assert [line[-1] for line in frames["vote"]["sheet"]["rows"]] == said[:, 11].tolist()
    assert numbers_in(frames["tree3"]["detail"]) == [
        (drawn[2] == 0).sum(),
        200,
        1,
        (said[2] != said[0]).sum(),
    ]
    lone = np.mean([(own != rows["moon"])[times == 0].mean() for own, times in zip(said, drawn, strict=True)])
    shown = numbers_in(frames["error"]["headline"] + frames["error"]["detail"])
    assert shown == pytest.approx([1 - forest.oob_score, lone], abs=0.00051)

    x1, x2 = np.meshgrid(*(np.convolve(edges, [0.5, 0.5], "valid") for edges in board["edges"]))
    runs = np.reshape(board["series"][frames["with7"]["plot"]["regions"]], (-1, 3))
    painted = np.array(["lower", "upper"])[runs[:, 1].repeat(runs[:, 0])]
    assert painted.tolist() == forest.predict(pd.DataFrame({"x1": x1.ravel(), "x2": x2.ravel()})).tolist()


def test_gradient_boosting_shows_scikit_learns_residuals_and_errors():
    rows = frame_of("sine")
    board, frames = frames_of("data=sine&ensemble=gradient&rounds=3")
    fits = {
        rate: GradientBoostingRegressor(n_estimators=3, learning_rate=rate).fit(rows[["x"]], rows["y"])
        for rate in (0.1, 0.3, 1)
    }
    second = [*fits[0.1].staged_predict(rows[["x"]])][1]
    shown = numbers_in(" ".join(column(board, frames["residuals3"], "r")))
    assert shown == pytest.approx((rows["y"] - second)[:60].tolist(), rel=1e-3)
    errors = [float(line[1]) for line in frames["rate1"]["sheet"]["rows"]]
    assert errors == pytest.approx([fit.train_score_[-1] for fit in fits.values()], rel=5e-3)


def test_a_member_opens_in_the_grow_player_with_its_draws():
    page = open_link("/ensembles?data=iris&ensemble=forest&trees=3&member=2")
    root = dtviz.grow_forest(frame_of("iris"), "species", trees=3).members[1].to_dict()["nodes"][0]
    assert (page.board["scene"], page.board["tree"]["nodes"][0]["counts"]) == ("grow", root["value"])
    assert [one.get("barred") for one in page.board["decisions"]["0"]["search"]["rivals"]] == [
        None,
        None,
        *["not drawn"] * 2,
    ]
    wins = root["rivals"][2]["gain"] > root["split"]["gain"] + 1e-9
    assert any("would have won" in remark["text"] for remark in page.board["frames"][2]["remarks"]) == wins


def test_what_does_not_suit_the_table_is_said():
    assert "AdaBoost predicts classes" in open_link("/ensembles?data=sine&ensemble=adaboost").notices[0]
    large = pd.DataFrame({"x": np.arange(3000) % 997, "y": np.where(np.arange(3000) % 997 < 300, "p", "q")})
    page = open_link("/ensembles?trees=2&target=y", table=csv_of(large))
    assert (page.board, numbers_in(page.notices[0].replace(",", ""))) == (None, [3000, 2500])
    assert ("not grown yet" in page.text, "This tree" in page.text) == (True, False)
    assert "Download" not in [widget.label for widget in page.widgets]
    page = page.press("Use a sample of 2,500 rows")
    assert "2,500 rows" in page.board["frames"][0]["detail"]


def test_a_table_of_counts_is_told_in_rows_and_the_line_names_the_ensemble():
    counts = pd.DataFrame({"a": [*"uuvv"], "y": [*"pqpq"], "n": [30, 7, 5, 20]})
    page = open_link("/ensembles?ensemble=adaboost&rounds=1&target=y&weights=n", table=csv_of(counts))
    assert page.board["frames"][2]["detail"].startswith("It gets 12 rows wrong, with a weight of ε = 6/31")
    assert [line[-2] for line in page.board["table"]["rows"]] == ["30", "7", "5", "20"]
    assert re.match("AdaBoost: 1 tree .* 62 rows", page.line("AdaBoost:"))


AWKWARD = {
    "blanks": pd.DataFrame({"a": [1, None, 3, 4, None, 6], "b": [None, *"uvuvu"], "y": [*"pqppqq"]}),
    "one class": pd.DataFrame({"a": [1, 2, 3], "y": [*"ppp"]}),
    "alike rows": pd.DataFrame({"a": [1, 1, 1], "y": [*"ppq"]}),
    "one row": pd.DataFrame({"a": [1], "y": ["p"]}),
    "one number": pd.DataFrame({"a": [1, 2, 3], "b": [*"uvu"], "y": [0.5, 0.5, 0.5]}),
    "huge numbers": pd.DataFrame({"a": [*"uvuw"], "y": [1e18, -3.5e17, 2.5, 4e18]}),
}


# The only cases that are refused, and some words of the reason. Every other must be told.
REFUSED = {
    ("one class", "gradient"): "have 1 class",
    ("one row", "gradient"): "have 1 class",
    ("one class", "xgboost"): "have 1 class",
    ("one row", "xgboost"): "have 1 class",
    ("one number", "adaboost"): "AdaBoost predicts classes",
    ("huge numbers", "adaboost"): "AdaBoost predicts classes",
}


@pytest.mark.parametrize("method", ["forest", "adaboost", "gradient", "xgboost"])
@pytest.mark.parametrize("name", AWKWARD)
def test_every_method_tells_an_awkward_table_or_says_why_not(name, method):
    def fit():
        if method == "forest":
            return dtviz.grow_forest(AWKWARD[name], "y", trees=3)
        return dtviz.boost(AWKWARD[name], "y", method=method, rounds=3)

    if reason := REFUSED.get((name, method)):
        with pytest.raises(dtviz.DtvizError, match=reason):
            fit()
        return
    for translate in (ENGLISH, translator_for("ro")):
        board = overview(fit()._ensemble, translate)
        assert not re.search(r"\b(nan|inf)\b", repr([board["frames"], board["texts"], board["charts"]]))


def working_of(board, frame):
    """The numbers of each line of a frame's working."""
    lines = frame["working"]["lines"]
    return [[slot for _, *slots in pieces for slot in slots] for _, *pieces in lines]


def test_xgboost_shows_the_gain_of_the_six_points_and_prunes_it():
    link = "ensemble=xgboost&rounds=1&member_depth=2&gamma=40&target=y&features=x"
    board, frames = frames_of(link, table=csv_of(SIX_POINTS))
    assert list(frames)[:7] == ["start", "residuals1", "search1", "prune1-1", "prune1-2", "tree1", "sum1"]
    assert column(board, frames["residuals1"], "g") == ["5.5", "3.5", "−3.5", "−5.5", "−4.5", "4.5"]
    assert column(board, frames["residuals1"], "h") == ["1"] * 6
    assert frames["search1"]["headline"] == "Tree 1: x < 2.5 gains 43.2"
    assert [one for one in working_of(board, frames["search1"])[-1] if one != "2"] == [
        *"91",
        "−9",
        *"41",
        *"061",
        "43.2",
    ]
    _, curve = board["charts"][frames["search1"]["chart"][0]]
    by_hand = [G**2 / (H + 1) + G**2 / (7 - H) for H, G in enumerate([5.5, 9, 5.5, 0, -4.5], 1)]
    assert curve["lines"]["validated"]["values"] == pytest.approx(by_hand, rel=1e-5)
    assert (frames["prune1-1"]["headline"], frames["prune1-1"]["cut"]) == ("Prune x < 5.5", [2])
    assert numbers_in(frames["prune1-1"]["detail"]) == [39.49, 40]
    assert column(board, frames["sum1"], "F") == ["6.6"] * 2 + ["8.04"] * 4


def test_xgboost_tells_of_a_tie():
    table = b"a,b,y\np,2,1.5\np,1,1.5\nq,3,7.5\nq,3,7.5\n"
    _, frames = frames_of("ensemble=xgboost&rounds=1&target=y&task=regression", table=table)
    told = frames["search1"]["remarks"][0]["text"]
    assert told == "A tie: b < 2.5 is just as good. We take the first column."


def test_an_xgboost_member_shows_gains_below_zero_as_they_are():
    link = "/ensembles?ensemble=xgboost&rounds=1&member_depth=2&target=y&features=x&member=1"
    search = open_link(link, table=csv_of(SIX_POINTS)).board["decisions"]["1"]["search"]
    (rival,) = search["rivals"]
    assert (
        float(rival["score"].replace("−", "-")) == rival["curve"]["gain"][0] == 5.5**2 / 2 + 3.5**2 / 2 - 27
    )
    assert rival["curve"]["gradients"] == [[5.5, 3.5]]


def test_iris_is_boosted_with_a_tree_for_each_class():
    board, frames = frames_of("data=iris&ensemble=gradient&rounds=2&member_depth=1&features=petal length")
    X, y = frame_of("iris")[["petal length"]], frame_of("iris")["species"]
    theirs = GradientBoostingClassifier(n_estimators=2, max_depth=1).fit(X, y)
    shown = [float(text) for text in column(board, frames["sum2"], "p(versicolor)")]
    assert shown == pytest.approx(theirs.predict_proba(X)[:60, 1], abs=5e-5)
    # Setosa's own leaf: 2/3 × (50 × 2/3) / (50 × 2/9).
    assert set(column(board, frames["tree1"], "Step")) == {"2", "−1"}
    assert frames["residuals6"]["headline"] == "Round 2: what is still wrong for virginica?"


def test_a_stump_with_one_class_on_both_sides_is_told_as_a_constant():
    # Every threshold leaves P the heavier class on both sides.
    table = b"x,y\n1,P\n2,P\n3,N\n4,P\n5,P\n"
    board = open_link("/ensembles?ensemble=adaboost&rounds=1&target=y", table=table).board
    assert board["frames"][1]["headline"] == "Round 1: always answer P"
    assert "always P" in str(board)


@pytest.mark.parametrize(
    ("data", "said"),
    [("iris", "0.5 for setosa. Then p = exp(F)"), ("study_pass", "F = 0."), ("sine", "base_score.")],
)
def test_a_given_first_guess_is_told_for_the_tables_own_kind_of_target(data, said):
    _, frames = frames_of(f"data={data}&ensemble=xgboost&rounds=1&member_depth=1&base_score=half")
    assert said in frames["start"]["detail"]
    assert ("That is a probability" in frames["start"]["detail"]) == (data == "study_pass")


def test_the_key_of_a_members_colours_reaches_its_steps():
    board, _ = frames_of("ensemble=gradient&rounds=1&target=y", table=b"x,y\n1.5,p\n2.5,p\n3.5,q\n4.5,q\n")
    # The residuals are ±1/2, and each step is their sum over the sum of p (1 − p): ±1 / (1/2).
    assert board["members"][0]["range"] == pytest.approx([-2, 2])


def test_adaboost_never_sets_fractions_beside_decimals():
    board, frames = frames_of("ensemble=adaboost&data=play_tennis")
    lists = [[entry["value"] for entry in f["bars"]["entries"]] for f in frames.values() if f.get("bars")]
    lists += [*board["texts"], [row[2] for row in frames["end"]["sheet"]["rows"]]]
    signs = [{sign for sign in "/." if sign in "".join(texts)} for texts in lists]
    assert {"/"} in signs
    assert {"."} in signs
    assert {"/", "."} not in signs


def test_the_line_names_a_limit_that_the_members_obey():
    assert "min_samples_leaf = 9" in open_link("/ensembles?ensemble=forest&trees=3&min_samples_leaf=9").line(
        "Random forest:"
    )


def test_each_way_to_boost_keeps_its_own_rate_and_depth():
    page = open_link("/ensembles?data=xor&ensemble=gradient&rounds=2&learning_rate=0.5&member_depth=1")
    label = page.state.translate("setting.ensemble")
    other = page.enter(label, "adaboost")
    assert ("learning_rate" in other.address, other.enter(label, "gradient").address) == (False, page.address)


def test_a_forests_line_names_the_studys_depth():
    assert "to depth 2" in open_link("/ensembles?trees=2&max_depth=2").line("Bagging:")


def test_the_way_on_to_data_speaks_of_the_visitors_table_once_she_has_one():
    shown = (open_link("/ensembles?trees=2", **own) for own in ({}, {"table": b"x,y\n1,a\n2,a\n3,b\n4,b"}))
    assert [page.parcel["page"]["onward"] for page in shown] == ["Bring your own table", "Look at your table"]


def test_a_method_that_refuses_the_table_offers_no_other_tree_to_download():
    page = open_link("/ensembles?data=study_grade&ensemble=adaboost")
    assert {"Share", "Download"} & {widget.label for widget in page.widgets} == {"Share"}
