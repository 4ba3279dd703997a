"""The numbers on the Grow page, against hand calculations, the exact oracle and scikit-learn."""

import pytest
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from dtviz.text.names import short_names
from tests import oracle
from tests.frames import about, csv_of, frame_of, noisy, numbers_in, parts_by, xy
from tests.pages import open_link, rows_in


def detail(board, phase, node=0):
    return next(f["detail"] for f in board["frames"] if (f["node"], f["phase"]) == (node, phase))


@pytest.mark.parametrize(
    ("link", "before", "left", "rows"),
    [
        ("/?data=play_tennis", 45 / 98, 12 / 35, 14),
        ("/?data=play_tennis&categorical=binary", 45 / 98, 5 / 14, 14),
        ("/?data=play_tennis&criterion=entropy", 0.940286, 0.693536, 14),
        ("/?data=study_pass", 12 / 25, 0, 5),
        ("/?data=study_grade", 17.2, 2.5, 5),
    ],
)
def test_a_split_says_the_impurity_before_it_and_the_impurity_that_is_left(link, before, left, rows):
    board = open_link(link).board
    assert numbers_in(detail(board, "search")) == about(before)
    assert numbers_in(detail(board, "split")) == about(before, left, rows)


def test_a_regression_node_says_its_mean_and_its_error_as_a_sum_and_by_row():
    board = open_link("/?data=study_grade").board
    assert numbers_in(detail(board, "look")) == about(7.4, 17.2, 3.44)
    left = board["tree"]["nodes"][1]
    assert numbers_in(f"{left['summary']} {left['impurity']}") == about(3, 6, 2, 2 / 3)


@pytest.mark.parametrize("criterion", ["gini", "entropy", "gain_ratio"])
def test_the_ranking_gives_each_features_score_and_what_it_leaves(criterion):
    frame = frame_of("play_tennis")
    rivals = open_link("/?data=play_tennis", criterion=criterion).board["decisions"]["0"]["search"]["rivals"]
    scores = {at: oracle.best_of(frame.iloc[:, at], xy(frame)[1].tolist(), criterion)[0] for at in range(4)}
    assert [rival["feature"] for rival in rivals] == sorted(scores, key=scores.get, reverse=True)
    for rival in rivals:
        parts = parts_by(frame, frame.columns[rival["feature"]])
        expected = about(scores[rival["feature"]], oracle.weighted(parts, criterion))
        assert [float(rival["score"]), float(rival["after"])] == expected
        assert [branch["rows"] for branch in rival["branches"]] == list(map(len, parts))


def test_the_curve_has_the_weighted_gini_of_every_threshold():
    curve = open_link("/?data=study_pass").board["decisions"]["0"]["search"]["rivals"][0]["curve"]
    assert curve["thresholds"] == [3, 5, 6.5, 7.5]
    assert curve["after"] == about(3 / 10, 0, 4 / 15, 2 / 5)
    assert curve["gain"] == about(9 / 50, 12 / 25, 16 / 75, 2 / 25)
    assert curve["sizes"] == [[1, 4], [2, 3], [3, 2], [4, 1]]


@pytest.mark.parametrize(("last", "tied"), [("1", [0, 2]), ("1.00001", [2])])
def test_thresholds_tie_by_their_exact_gains_and_not_by_the_printed_ones(last, tied):
    page = open_link("/?task=regression&target=y", table=f"x,y\n2,1\n4,0\n7,0\n9,{last}\n".encode())
    curve = page.board["decisions"]["0"]["search"]["rivals"][0]["curve"]
    assert (curve["tied"], curve["gain"][0]) == (tied, curve["gain"][2])


def test_every_box_and_caption_counts_the_rows_that_reach_its_node():
    frame = frame_of("iris")
    board = open_link("/?data=iris&criterion=entropy").board
    reaching = {0: frame}
    for node in board["tree"]["nodes"]:
        rows = reaching[node["id"]]
        counts = [int((rows.species == name).sum()) for name in ("setosa", "versicolor", "virginica")]
        assert (node["counts"], node["prediction"]) == (counts, rows.species.mode()[0])
        before = oracle.bits(counts)
        assert numbers_in(node["impurity"]) == about(before)
        if split := node["split"]:
            left = rows.iloc[:, split["feature"]] <= split["threshold"]
            reaching |= zip(node["children"], (rows[left], rows[~left]), strict=True)
            after = oracle.weighted(parts_by(rows, left), "entropy")
            assert numbers_in(detail(board, "split", node["id"])) == about(before, after, len(rows))


def test_the_ending_sums_up_the_tree_as_scikit_learn_does():
    model = DecisionTreeClassifier(max_depth=3).fit(*xy(noisy()))
    facts = open_link("/?max_depth=3", table=csv_of(noisy())).board["endings"]["end"]["facts"]
    leaves = model.get_n_leaves()
    assert [numbers_in(value)[0] for _, value in facts] == about(
        leaves - 1, leaves, 3, model.score(*xy(noisy()))
    )


def test_the_training_rows_are_those_of_train_test_split():
    page = open_link("/?data=iris&test_share=0.3&seed=7&stratify=1")
    frame = frame_of("iris")
    train, _ = train_test_split(frame, test_size=0.3, random_state=7, stratify=frame.species)
    assert sorted(page.board["rows"]["numbers"]) == sorted(train.index + 1)
    assert rows_in(page.board["tree"]["nodes"][0]) == 105
    assert numbers_in(page.line("This tree"))[1:] == [105, 45]


@pytest.mark.parametrize(
    ("limit", "numbers"),
    [
        ("max_depth=1", [3, 2, 1, 1]),
        ("min_samples_split=4", [3, 4]),
        ("min_samples_leaf=2", [3, 2]),
        # The best split of the grades 5, 6 and 7 lowers their R from 2 to 1/2.
        ("min_impurity_decrease=0.4", [3 / 2, 5, 3 / 10, 0.4]),
        ("max_leaf_nodes=2", [2]),
    ],
)
def test_a_leaf_gives_the_numbers_that_stopped_it(limit, numbers):
    board = open_link(f"/?data=study_grade&{limit}").board
    assert numbers_in(detail(board, "leaf", 1)) == about(*numbers)


def test_a_lone_leaf_is_not_said_to_lower_r():
    page = open_link("/?algorithm=rpart&task=regression", table=b"x,y\n1,1.5\n2,2.5\n3,5\n", target="y")
    assert page.board["frames"][-1]["detail"].startswith("R is still 6.5 on its 3 rows")


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (
            ["How many hours did you sleep last night?", "How many hours of screen time did you have?"],
            ["…did you sleep last night?", "…of screen time did you have?"],
        ),
        (
            [
                f"{subject} mark in the written exam of term {term}"
                for subject in ("Art", "Law")
                for term in "12"
            ],
            [f"{subject} mark in the writte…of term {term}" for subject in ("Art", "Law") for term in "12"],
        ),
    ],
)
def test_long_names_lose_the_start_that_they_share_if_they_still_differ(names, shown):
    rows = [
        [*names, "y"],
        *([*[str(at)] * len(names), label] for at, label in ((2, "a"), (5, "b"), (5, "b"))),
    ]
    page = open_link("/", table="\n".join(map(",".join, rows)).encode(), target="y")
    [search] = [one["search"] for one in page.board["decisions"].values() if one.get("search")]
    assert [rival["question"].split(" ≤")[0] for rival in search["rivals"]] == shown


def test_a_tie_between_the_sides_for_missing_cells_names_its_rule():
    frames = open_link("/?target=y", table=b"x,y\n1,a\n2,b\n,a\n,b\n").board["frames"]
    tie, side = (one["text"] for one in next(f for f in frames if f["phase"] == "split")["remarks"])
    assert (tie.endswith("We send the missing cells right."), side.endswith("“> 1.5”.")) == (True, True)


def test_c45_claims_the_best_ratio_among_features_and_not_among_thresholds():
    table = b"x,y\n1.5,a\n2.5,a\n3.5,a\n4.5,b\n5.5,b\n6.5,b\n,b\n"
    frames = open_link("/?algorithm=c4.5&target=y", table=table).board["frames"]
    detail = next(frame["detail"] for frame in frames if frame["phase"] == "split")
    assert "it gains 0.857. No feature with at least the average gain beats" in detail


def test_names_that_differ_only_in_their_middles_stay_whole():
    names = tuple(
        f"{who} the hours that I {verb} on a school night" for who in "AB" for verb in ("sleep", "scroll")
    )
    assert [*map(short_names(names, 24).get, names)] == [*names]


def test_c45_says_when_it_stops_for_want_of_an_average():
    rows = ["p,u,a", "p,v,a", "p,w,a", "p,u,a", "q,u,b", "q,u,b", "q,v,c", "q,v,c"]
    board = open_link("/?algorithm=c4.5&target=y", table="\n".join(["f,o,y", *rows]).encode()).board
    assert (
        "with no average C4.5 stops"
        in [one for one in board["frames"] if one["phase"] == "leaf"][-1]["detail"]
    )
    assert "gain below the average" not in str([*board["decisions"].values()][-1])


def test_an_offline_file_from_the_first_step_keeps_guess_first():
    page = open_link("/?data=play_tennis").dialog("export", node="root", phase="look", guess="1")
    assert b'"guess":"1"' in page.download("Download the HTML file")


def test_a_forms_questions_are_listed_by_their_ends():
    names = [f"How much do you agree with the following statements? [{topic}]" for topic in ("Sleep", "Work")]
    page = open_link("/?target=y", table=f"{','.join(names)},y\np,q,a\nq,q,a\nq,p,b\n".encode())
    assert [column["label"] for column in page.board["rows"]["columns"]] == ["…[Sleep]", "…[Work]"]


def test_a_headline_shows_that_a_deep_node_has_more_conditions_than_its_last():
    frames = open_link("/?data=iris").board["frames"]
    assert [frame["headline"] for frame in frames if frame["phase"] == "look"][1:3] == [
        "Look at the 100 rows where petal length > 2.45",
        "Look at the 54 rows where … and petal width ≤ 1.75",
    ]


@pytest.mark.parametrize(("features", "listed"), [("a,b", False), ("a,b,c", True)])
def test_a_class_of_rows_is_listed_if_a_plot_would_hide_a_feature(features, listed):
    table = "a,b,c,y\n" + "".join(f"{at % 7},{at % 5},{at % 4},{'ny'[at % 2]}\n" for at in range(25))
    assert open_link("/", table=table.encode(), features=features).board["rows"]["asTable"] == listed
