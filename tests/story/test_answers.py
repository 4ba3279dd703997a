"""How a typed answer is read and marked."""

import pytest

from dtviz.story.answers import Amount, mark
from dtviz.story.typed import number_in
from dtviz.text import ENGLISH
from dtviz.topics.practice.course import course_exercise


def verdict(number, question, text):
    return mark(course_exercise(number, ENGLISH).questions[question].answer, text)[0]


@pytest.mark.parametrize(
    ("number", "question", "texts"),
    [
        (1, 0, ["45.9%", "G = 0.459", "1-(9/14)^2-(5/14)^2", "1 − (9/14)² − (5/14)²", "0,46"]),
        (1, 1, ["12/35 ≈ 0.3429", "12/35", "24 / 70", "0,343", "0.342", ".34"]),
        (2, 0, ["0.94 bits", "-(9/14)log2(9/14) - 5/14*log₂(5/14)"]),
        (3, 1, ["t = 5", "≤ 5", "Study Hours ≤ 5", "<= 4", "4 ≤ t < 6"]),
    ],
)
def test_a_right_answer_may_be_typed_in_many_ways(number, question, texts):
    assert {text: verdict(number, question, text) for text in texts} == dict.fromkeys(texts, "right")


@pytest.mark.parametrize(
    ("question", "text", "expected"),
    [
        (0, "0", "wrong"),
        (0, "0.5", "wrong"),
        (1, "0.3", "wrong"),
        (1, "0.349", "close"),
        (1, "0.32", "mistake"),
        (1, "5/14", "mistake"),
        (1, "0.9", "wrong"),
        (1, " ", "blank"),
        (1, "1/0", "unreadable"),
        (1, "__import__('os')", "unreadable"),
        (1, "1e999999", "unreadable"),
        (1, "9^9^9^9", "unreadable"),
        (1, "(" * 100 + "1" + ")" * 100, "unreadable"),
    ],
)
def test_other_answers(question, text, expected):
    assert verdict(1, question, text) == expected


def test_precision_follows_the_size_of_the_answer():
    marks = [mark(Amount(0.0035), text)[0] for text in ("0.00", "0.004", "0.0035", "3.5e-3")]
    assert marks == ["wrong", "wrong", "right", "right"]
    assert [mark(Amount(53271.4), text)[0] for text in ("53270", "53000")] == ["right", "wrong"]


def test_a_rounding_that_a_mistake_shares_asks_for_more_decimals():
    answer = Amount(0.3429, {"unweighted": 0.3381})
    assert [mark(answer, text)[0] for text in ("0.34", "0.343", "0.338")] == ["close", "right", "mistake"]
    assert number_in("−1,5") == -1.5
