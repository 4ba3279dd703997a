"""With weights that are not counts, no page passes a sum of weights off as a number of rows."""

import json
import re

import pytest

from tests.pages import open_link

# Reduced error holds out the last four rows.
HIKE = b"""Sky,Temp,w,Part,Hike
sun,30,2,a,no
sun,27,1,a,no
sun,22,2.5,a,yes
cloud,21,1,a,yes
cloud,18,1.5,a,yes
cloud,12,3,a,no
rain,14,1.5,a,no
rain,19,0.5,a,no
rain,20,2,a,yes
sun,24,1,a,yes
sun,29,2.5,b,yes
cloud,20,4,b,no
rain,19,1.5,b,yes
rain,13,0.5,b,no
"""


def weighted(link, **more):
    return open_link(link, table=HIKE, target="Hike", weights="w", features="Sky,Temp", **more)


def said(page):
    return json.dumps(page.board["frames"], ensure_ascii=False)


@pytest.mark.parametrize("name", ["grow", "prune", "predict", "compare", "ensembles"])
def test_each_page_says_that_scores_add_up_weights(name):
    page = weighted(f"/{name}")
    assert "add up the weights in “w”" in page.text
    assert name == "compare" or "weighted by w" in page.text


def test_reduced_error_weighs_its_mistakes():
    told = said(weighted("/prune?pruning=reduced_error&held_from=column&held_column=Part&held_value=b"))
    # The whole tree misses the rows that weigh 2.5, 4 and 1.5.
    assert "from mistakes that weigh 8 to" in told
    assert not re.search(r"[1-9] mistake", told)


def test_rpart_and_c45_weigh_their_mistakes():
    assert "The root's mistakes weigh 12." in said(weighted("/prune?algorithm=rpart"))
    assert "divided by the mean weight, 1.75." in said(weighted("/prune?algorithm=c4.5"))


def test_adaboost_gives_a_share_of_the_weight():
    assert re.search("% of the rows are wrong, by weight", said(weighted("/ensembles?ensemble=adaboost")))


def test_views_that_leave_weights_out_or_differ_from_weka_say_so():
    assert "with no weights" in weighted("/compare?view=id").text
    assert "Weka takes a weight" in weighted("/?algorithm=c4.5").dialog("export").text


@pytest.mark.parametrize("kind", ["stop", "validation"])
def test_an_exercise_about_numbers_of_rows_has_no_weights(kind):
    page = weighted("/practice?practice=new", exercise=kind, study=1)
    assert "Hike" in page.card["given"] + page.text
    assert not re.search(r"\d\.5\b", " ".join(re.findall(r"\u00a0[\d.]+|<td>[\d.]+", page.card["given"])))
    assert "counts by its weight" not in json.dumps(page.card) + page.text


def test_a_threshold_that_loses_by_its_cost_is_not_blamed_on_the_criterion():
    rows = zip(
        [28, 31, 19, 22, 15, 12, 24, 18, 14, 17, 11, 20],
        "affaaaffafaf",
        [2, 1, 3, 1, 2, 1, 1, 0.5, 2, 1, 1.5, 1],
        "nnyyynyynynn",
        strict=True,
    )
    table = "x,with,w,y\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)
    page = open_link(
        "/compare?view=algorithms", table=table.encode(), target="y", weights="w", algorithm="c4.5"
    )
    assert "takes a cost off" in page.board["frames"][0]["detail"]


@pytest.mark.parametrize("target", ["Part", "w"])
def test_a_column_with_another_role_can_become_the_target(target):
    page = weighted("/?held_from=column&held_column=Part&held_value=b").enter("Column to predict", target)
    assert page.board["target"] == target
    assert "4 held out" in page.enter("Column to predict", "Hike").text


def test_the_total_weight_that_is_told_includes_the_classes_weights():
    # The 7 rows of yes weigh 12, and those of no 12.5.
    assert "add up weights, 36.5 in all" in said(weighted("/", class_weight="yes=2"))


def test_an_exercise_under_c45_says_that_its_limits_and_costs_take_no_weights():
    page = weighted("/practice?practice=new&exercise=feature&algorithm=c4.5", study=1)
    assert "Limits and costs still count each row once." in page.card["intro"]


def test_scores_say_when_whole_weights_put_a_line_on_both_sides():
    # A random half of the rows all but surely cuts each of twelve lines of 80.
    def shown(area):
        table = ("x,Area,y\n" + "".join(f"{n}.5,{area},{'ab'[n % 2]}\n" for n in range(12))).encode()
        return open_link("/predict?show=scores&weights=Area&test_share=0.5", table=table).text

    told = [("share 12 of the lines" in text, "never saw them" in text) for text in map(shown, (80, 80.5))]
    assert told == [(True, False), (False, True)]
