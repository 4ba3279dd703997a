"""An answer that is worked out from rounded numbers, as a student does on paper."""

import re

import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.engine import links
from dtviz.text import ENGLISH
from dtviz.topics.practice.catalogue import new_exercise
from dtviz.topics.practice.course import course_exercise
from tests.marking import verdict, verdicts
from tests.topics.practice.test_exercises import on_study, typed


def typed_sum(line):
    """A line of working up to its result, as a student would type it."""
    text = re.split(r"\\approx|=", line.latex.partition("=")[2])[0]
    return re.sub(r"\\frac{(.*?)}{(.*?)}", r"(\1/\2)", text).replace(r"\cdot", "*")


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_a_small_gain_that_is_worked_from_rounded_impurities_is_right(criterion):
    rng = np.random.default_rng(4)
    survey = pd.DataFrame(
        {name: rng.choice([*"pqrs"[:n]], 320) for name, n in zip("abcdy", (2, 3, 4, 2, 2), strict=True)}
    )
    grown = dtviz.grow(survey, "y", criterion=criterion)._tree
    for seed in range(6):
        exercise = on_study("counts", grown, seed=seed)
        lines = [
            step
            for step in exercise.solution
            if getattr(step, "label", None) == "" and r"- \frac" in step.latex and r"\cdot" in step.latex
        ]
        for question, line in zip(exercise.questions[1:3], lines[-2:], strict=True):
            printed, result = typed_sum(line), line.pieces[-1].split()[-1]
            coarse = re.sub(r"\d\.\d{4,}", lambda found: f"{float(found[0]):.3f}", printed)
            by_hand = [text for text in (printed, coarse, result) if eval(text) > 1e-9]
            assert len(result.lstrip("0.")) >= 2
            assert verdicts(question.answer, by_hand) == dict.fromkeys(by_hand, "right")
            assert verdict(question.answer, typed(question.answer.value + 0.0031)) != "right"


def test_working_with_rounded_shares_is_right_and_with_two_decimals_is_not_called_a_mistake():
    temperature = course_exercise(2, ENGLISH).questions[2].answer
    sums = ["0.286+0.394+0.232", "0.286*1+0.429*0.918+0.286*0.811", "4/14*H(1/2)+6/14*H[4+,2-]+4/14*H(3/4)"]
    assert set(verdicts(temperature, sums).values()) == {"right"}
    table = pd.DataFrame({"a": [*"ppppqqqqrrrrr"], "y": [*"nnnyyyynnnyyy"]})
    # 1.00 − 0.87, where the plain mean of the branches gives 0.131.
    gain = on_study("gain", dtviz.grow(table, "y", criterion="entropy")._tree).questions[1].answer
    assert verdicts(gain, ["0.12", "0.13", "0.131"]) == {"0.12": "right", "0.13": "close", "0.131": "mistake"}


def test_the_next_links_alpha_is_never_right():
    for seed in range(25):
        exercise = new_exercise("alpha", 1 + seed % 3, seed, ENGLISH)
        lowest, following = sorted({round(link.alpha, 9) for link in links(exercise.tree)})[:2]
        said = verdicts(exercise.questions[1].answer, [f"{lowest:.4f}", f"{following:.4f}"])
        assert [*said.values()] == ["right", "mistake"]
