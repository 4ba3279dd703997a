"""The lesson as a whole: its links, the length of its screens, and how its questions are marked."""

from functools import cache
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from dtviz.text import languages, translator_for
from dtviz.topics.learn.board import learn_board
from tests.pages import band_of, open_link

RELEASED = {
    "tree": "decision tree",
    "gini": "Gini",
    "entropy": "Entropy",
    "feature": "Score a question",
    "threshold": "threshold",
    "regression": "predict a number",
    "sklearn": "scikit-learn",
    "overfit": "by heart",
    "early": "stop early",
    "weakest": "weakest link",
    "alpha": "Choose α",
    "models": "Naive Bayes",
    "questions": "Learners ask",
}


@cache
def lesson(language="en"):
    """Each screen by its name, with its frames."""
    board = learn_board(translator_for(language), lambda page, link: f"/{page}?{urlencode(link)}")
    return {
        screen["name"]: screen | {"frames": [frame for frame in board["frames"] if frame["screen"] == at]}
        for at, screen in enumerate(board["screens"])
    }


def test_a_released_link_still_names_a_screen_on_its_subject():
    for name, subject in RELEASED.items():
        assert subject in lesson()[name]["frames"][0]["headline"]


def test_the_page_objects_only_to_a_screen_that_it_lacks():
    assert open_link("/learn?screen=weakest").notices == []
    assert "screen=nowhere" in open_link("/learn?screen=nowhere").notices[0]


def test_rows_come_before_cuts_and_cuts_before_any_formula():
    early = list(lesson())[: list(lesson()).index("gini")]
    assert early == ["rows", "tree", "dots", "cut", "again", "boxes", "mixed"]
    assert "Gini" not in str([lesson()[name] for name in early])
    assert not any(frame["formulas"] for name in early for frame in lesson()[name]["frames"])


@pytest.mark.parametrize("language", languages())
def test_each_screen_is_short_and_each_question_is_asked_and_then_told(language):
    for name, screen in lesson(language).items():
        assert len(" ".join(screen["paragraphs"]).split()) <= 70, name
        assert all(paragraph.count("*") % 2 == 0 for paragraph in screen["paragraphs"]), name
        if "quiz" in screen:
            assert [bool(frame["remark"]) for frame in screen["frames"]] == [False, True], name


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("squares", 45 / 98, "Right"),
        ("squares", 0.459, "Right"),
        ("squares", 0.46, "Right"),
        ("squares", 0.5, "Keep more digits"),
        ("squares", 0.6, "Not yet"),
        ("squares", 0.47, "Keep more digits"),
        ("rival", 0.43, "Right"),
        ("rival", 0.4, "Keep more digits"),
        ("squares", 53 / 98, "Gini is 1 minus that sum"),
        ("rival", (8 * 0.375 + 6 * 0.5) / 14, "Right"),
        ("rival", 0.429, "Right"),
        ("rival", 0.4375, "plain mean"),
        ("rival", 0.031, "That is the gain"),
        ("steps", 9.5, "Right"),
        ("steps", 19, "That is the sum"),
    ],
)
def test_a_number_worked_by_hand_has_its_reply(name, typed, said):
    reply = band_of(lesson()[name]["quiz"], typed)
    assert (said in reply["text"], reply["verdict"] == "right") == (True, said == "Right")


def test_the_link_beside_the_penguins_opens_the_same_tree():
    boxes = lesson()["again"]["frames"][0]["pictures"][1]["boxes"]
    nodes = open_link(lesson()["again"]["link"]["address"]).board["tree"]["nodes"]
    assert [count for _, count in boxes[0]["counts"]] == nodes[0]["counts"]
    assert [node["split"]["threshold"] for node in nodes[:2]] == [205.5, 44.2]
    assert sum(node["split"] is None for node in nodes) == 8


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("no_split", "max_depth is 2"),
        ("same_class", "Every branch still predicts"),
        ("less_pure", "less pure than its parent"),
        ("above_one", "Entropy can be above 1"),
        ("missing", "We tried them on both sides"),
    ],
)
def test_a_learners_question_links_to_the_frame_that_answers_it(question, said):
    cards = [
        card for name in ("questions", "sums") for card in lesson()[name]["frames"][0]["pictures"][0]["cards"]
    ]
    asked = translator_for("en")(f"learn.asked.{question}")
    link = next(card["link"]["address"] for card in cards if asked.startswith(card["title"]))
    place, board = dict(parse_qsl(urlsplit(link).query)), open_link(link).board
    node = next(node["id"] for node in board["tree"]["nodes"] if node["path"] == place.get("node", "root"))
    frames = [frame for frame in board["frames"] if frame["node"] == node]
    assert said in str([frame for frame in frames if place.get("phase") in (None, frame["phase"])])
