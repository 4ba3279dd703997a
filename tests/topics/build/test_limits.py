"""What is said of a built tree whose moves the algorithm would not make."""

import pytest

from tests.pages import open_link


@pytest.mark.parametrize(
    ("settings", "threshold", "said", "has_curve"),
    [
        ("min_samples_leaf=4", 5, "it would make a leaf", False),
        ("algorithm=rpart", 5, "it would make a leaf", False),
        ("min_samples_split=9", 5, "it would make a leaf", True),
        (
            "min_samples_leaf=2",
            1.5,
            "too few rows for the limits in Settings, so the algorithm takes x ≤ 5",
            False,
        ),
        ("min_samples_leaf=3", 4, "would be happy", True),
    ],
)
def test_a_split_that_the_limits_forbid_is_told_so_and_replayed(settings, threshold, said, has_curve):
    table = b"x,y\n1,a\n2,a\n3,a\n7,b\n8,b\n9,a\n"
    page = open_link(f"/build?target=y&{settings}&built=root~0~t~{threshold}&use_built=1", table=table)
    assert said in page.board["frames"][0]["detail"]
    grown = page.go("grow")
    search = grown.board["decisions"]["0"]["search"]
    assert ("curve" in search["rivals"][search["taken"]]) == has_curve
    detailed = str(grown.send("pace", pace="detailed").board)
    assert ("1.5, this feature's best" in detailed, "too few rows" in detailed) == (False, threshold == 1.5)
    assert has_curve or "chosen by hand" in grown.board["frames"][2]["detail"]
    assert grown.dialog("export").download("Download the slides").startswith(b"%PDF")


def test_a_root_that_cannot_be_split_says_why():
    remarks = open_link("/build?data=play_tennis&algorithm=rpart").board["frames"][0]["remarks"]
    assert "20" in remarks[1]["text"]


@pytest.mark.parametrize(
    ("limit", "kept", "broken", "words"),
    [("max_depth", 2, 1, "to depth"), ("min_samples_leaf", 2, 60, "min_samples_leaf =")],
)
def test_the_trees_line_names_no_limit_that_a_built_split_breaks(limit, kept, broken, words):
    link = "/?data=iris&use_built=1&built=root~2~t~2.45_root.1~3~t~1.75"
    lines = [open_link(link, **{limit: value}).lines for value in (kept, broken)]
    assert [any(words in line for line in page if line.startswith("This tree")) for page in lines] == [
        True,
        False,
    ]


@pytest.mark.parametrize("limit", range(3, 9))
def test_the_algorithm_leaves_room_for_poor_moves_under_a_limit_on_leaves(limit):
    built = "root~1~t~3.05_root.0~1~t~2.05_root.1~1~t~4.3"
    page = (
        open_link("/build?data=iris&use_built=1", built=built, max_leaf_nodes=limit).send("finish").go("grow")
    )
    assert sum(not node["children"] for node in page.board["tree"]["nodes"]) == max(limit, 4)
    assert any("max_leaf_nodes =" in line for line in page.lines) == (limit >= 4)


def test_a_built_split_with_no_gain_is_not_told_as_the_algorithms():
    page = open_link(
        "/?target=y&use_built=1&built=root~0~t~1.5", table=b"x,z,y\n1,1,a\n1,2,b\n2,1,a\n2,2,b\n"
    )
    assert page.board["frames"][2]["detail"].startswith("This split was chosen by hand.")
