"""The exercises about many trees, worked from nothing but the text that a student is given."""

import math
from fractions import Fraction

import pytest

from dtviz.story.answers import marking
from dtviz.text import ENGLISH
from dtviz.topics.practice.catalogue import LEVELS, new_exercise
from tests.marking import call, verdict


def answer_of(rule, row):
    for branch in rule.split("; "):
        condition, label = branch.rsplit(": ", 1)
        for sign, holds in (
            (" ≤ ", lambda a, b: a <= float(b)),
            (" > ", lambda a, b: a > float(b)),
            (" is ", str.__eq__),
        ):
            name, _, value = condition.partition(sign)
            if name in row and holds(row[name], value):
                return label
    raise AssertionError(rule)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(3))
def test_a_round_of_adaboost(level, seed):
    made = new_exercise("boost", level, seed, ENGLISH)
    rule, rows = "; ".join(map(": ".join, made.more[0].rows)), made.frame.to_dict("records")
    weights, K = [*map(Fraction, made.frame["Weight in this round"])], made.frame.iloc[:, -2].nunique()
    wrong = [answer_of(rule, row) != [*row.values()][-2] for row in rows]
    error = sum(weight for weight, missed in zip(weights, wrong, strict=True) if missed)
    alpha = math.log((1 - error) / error * (K - 1)) / 2
    raised = [
        weight * math.exp(alpha if missed else -alpha) for weight, missed in zip(weights, wrong, strict=True)
    ]
    asked = [int(question.prompt.split()[-1][:-1]) - 1 for question in made.questions[2:]]
    typed = [str(error), f"{alpha:.4f}", *(f"{raised[row] / sum(raised):.5f}" for row in asked)]
    assert sum(weights) == 1
    assert [verdict(q.answer, text) for q, text in zip(made.questions, typed, strict=True)] == ["right"] * 4
    doubled = call("mark", marking(made.questions[1].answer, ENGLISH), f"{2 * alpha:.4f}")
    assert doubled == {"verdict": "mistake", "text": f"Not yet. {ENGLISH('mistake.no_half')}"}
    for question in made.questions:
        value = question.answer.value
        assert {
            verdict(question.answer, text) for text in (question.key, f"{value:.3f}", f"{value:.3g}")
        } == {"right"}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", range(3))
def test_a_vote(level, seed):
    made = new_exercise("vote", level, seed, ENGLISH)
    row = made.frame.to_dict("records")[int(made.questions[0].prompt.split()[-1][:-1]) - 1]
    votes = [(answer_of(rule, row), Fraction(alpha)) for _, rule, alpha in made.more[0].rows]
    for question, weighted in zip(made.questions, (False, True), strict=False):
        tally = [
            sum(alpha if weighted else 1 for label, alpha in votes if label == name)
            for name in question.answer.options
        ]
        assert question.answer.right == {at for at, total in enumerate(tally) if total == max(tally)}
    assert verdict(made.questions[2].answer, str(max(tally))) == "right"
    assert len({label for label, _ in votes}) > 1
