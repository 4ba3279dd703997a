"""The detailed pace and the highlighted algorithm, against the course's worked exercises and the source itself."""

import inspect

import pytest

from dtviz.engine import textbook
from dtviz.story.board import as_json
from dtviz.text import translator_for
from dtviz.topics.grow.board import grow_board
from tests.frames import about, numbers_in
from tests.pages import open_link
from tests.samples import tree_of

EN = translator_for("en")


@pytest.mark.parametrize(
    ("criterion", "before", "left"),
    [
        ("gini", 45 / 98, [12 / 35, 37 / 84, 18 / 49, 3 / 7]),
        ("entropy", 0.940286, [0.693536, 0.911063, 0.788450, 0.892159]),
    ],
)
def test_each_rival_is_worked_in_the_tables_order_and_then_compared(criterion, before, left):
    detail = grow_board(tree_of("play_tennis", criterion=criterion), EN)["details"][0]
    *tried, compared = detail["frames"]
    names = ["Outlook", "Temperature", "Humidity", "Windy"]
    assert [frame["highlight"]["values"]["j"] for frame in tried] == names
    for frame, after in zip(tried, left, strict=True):
        assert numbers_in(frame["detail"]) == about(after, before, before - after)
    assert [trial["best"] for trial in detail["trials"]] == [True, False, False, False]
    assert numbers_in(compared["detail"]) == about(before - left[0])


def test_a_lone_feature_is_worked_threshold_by_threshold():
    trials = grow_board(tree_of("study_pass"), EN)["details"][0]["trials"]
    assert [numbers_in(trial["question"]) for trial in trials] == [[3], [5], [6.5], [7.5]]
    assert [float(trial["score"]) for trial in trials] == about(9 / 50, 12 / 25, 16 / 75, 2 / 25)


def test_the_highlight_line_is_the_line_of_the_source_that_does_the_step():
    board = grow_board(tree_of("play_tennis"), EN)
    python = board["listing"]["python"]
    assert all(line in inspect.getsource(textbook.grow) for line in python["lines"])

    def highlight(node, phase):
        (frame,) = (one for one in board["frames"] if (one["node"], one["phase"]) == (node, phase))
        return " ".join(
            python["lines"][python["places"][name]].strip() for name in frame["highlight"]["lines"]
        )

    assert highlight(0, "look") == "reason = reason_not_to_search(S)"
    assert "best_splits(S, j)" in highlight(0, "search")
    assert "grow(S_c)" in highlight(0, "split")
    assert highlight(1, "leaf") == "return Subtree(S, stop=reason)"


def test_a_feature_of_zeros_and_ones_is_asked_about_by_its_value():
    board = open_link("/", table=b"A,B,y\n0,0,n\n0,1,n\n1,0,p\n1,1,p\n0,1,n\n").board
    said = as_json([board["frames"], board["tree"], board["details"], board["calls"]]).decode()
    assert "A = 0" in said
    assert "≤ 0.5" not in said
