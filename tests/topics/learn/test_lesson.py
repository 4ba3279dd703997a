import pytest

from dtviz.app.settling import example
from dtviz.app.visit import Visit
from dtviz.story.conditions import read_path
from dtviz.text import languages, words_for
from dtviz.topics.grow.board import grow_board
from dtviz.topics.learn.lesson import ANSWERED_AT, SCREENS, taught
from tests.samples import tree_of


@pytest.mark.parametrize("language", languages())
def test_each_screen_of_the_lesson_is_short(language):
    for name, screen in SCREENS.items():
        paragraphs, question = taught(name, tree_of(screen.link["data"]), words_for(language))
        assert len(" ".join([*paragraphs, question.prompt]).split()) <= 120, name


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
def test_a_learners_question_leads_to_the_frame_that_answers_it(question, said):
    _, place = ANSWERED_AT[question]
    tree = example(dict(place), "grow", Visit()).tree
    node = tree.at(read_path(place.get("node", "root")))
    frames = [frame for frame in grow_board(tree, words_for("en"))["frames"] if frame["node"] == node.id]
    assert said in str(frames[-1 if place.get("phase") else 0])
