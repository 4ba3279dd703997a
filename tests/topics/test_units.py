"""Units and dates are written as the table has them."""

import pandas as pd
import pytest

import dtviz
from dtviz.export.slide_plots import unit_ticks
from dtviz.session.uploads import set_kinds
from dtviz.text import ENGLISH
from tests.marking import call
from tests.pages import open_link

FLATS = "Area;Price\n30,5;40.000,50 €\n35;50.000,50 €\n80;90.000,50 €\n90;110.000,50 €\n".encode()
DATED = b"Day,y\n2024-03-01,a\n2024-03-03,a\n2024-03-07,b\n2024-03-09,b\n"


def test_a_predicted_number_has_the_targets_unit():
    page = open_link("/predict", table=FLATS, max_depth=1)
    last = page.board["frames"][-1]
    assert last["accent"] == "45001 €"
    assert "40000.5 €, so it is off by 5000 €" in last["detail"]
    assert page.board["tree"]["nodes"][1]["prediction"] == last["accent"]
    trace = dtviz.grow(
        dtviz.read_table(b"x,Height\n1,150 cm\n2,160 cm\n8,181 cm\n9,191 cm\n"), "Height", max_depth=1
    )
    assert "x ≤ 5 → 155 cm" in trace.to_text()


@pytest.mark.parametrize(
    ("style", "condition"), [("j48", "Day <= 2024-03-05: a"), ("rpart", "Day<=2024-03-05 2")]
)
def test_the_tools_text_writes_dates(style, condition):
    assert condition in dtviz.grow(dtviz.read_table(DATED), "y").to_text(style=style)


def test_the_code_says_that_its_dates_are_seconds():
    script = (
        open_link("/compare", view="sklearn", table=DATED)
        .press("Code for this tree")
        .download("Download it all as a script")
        .decode()
    )
    assert "seconds since 1970" in script
    exec(script, names := {})
    assert pd.to_datetime(names["model"].tree_.threshold[0], unit="s").round("D") == pd.Timestamp(
        "2024-03-05"
    )
    assert "1970" not in open_link("/compare", view="sklearn", table=FLATS).press("Code for this tree").text


def test_a_columns_card_and_its_exercises_keep_the_unit():
    table = b"Height,y\n150 cm,a\n160 cm,a\n171 cm,b\n175 cm,a\n181 cm,b\n191 cm,b\n"
    assert "150 cm 191 cm" in open_link("/data", table=table).text
    assert "Height (cm)" in open_link("/practice", practice="new", source="table", table=table).text


def test_an_exercise_says_which_day_its_days_count_from():
    table = b"Day,y\n2024-03-01,a\n2024-03-04,a\n2024-03-09,b\n2024-04-02,b\n"
    page = open_link("/practice?practice=new&features=Day&target=y", table=table)
    assert [line[1] for line in page.tables[0]] == ["Day − 2024-03-01 (d)", "0", "3", "8", "32"]
    assert "the days (d)" in page.card["intro"]


def test_an_exercise_on_regions_says_so_too():
    rows = (f"2024-03-{day:02},{x},{'ab'[day > 14 and x > 3]}" for day in range(1, 29, 3) for x in range(8))
    table = "\n".join(["Day,x,y", *rows]).encode()
    page = open_link("/practice?practice=new&exercise=regions&level=1&features=Day,x&target=y", table=table)
    assert "the days (d)" in page.card["intro"]


def test_an_exercise_on_times_of_day_takes_a_time_for_its_threshold():
    table = b"Leaves,y\n07:40,a\n08:05,a\n09:35,a\n22:25,b\n"
    page = open_link(
        "/practice?practice=new&exercise=threshold&level=1&features=Leaves&target=y", table=table
    )
    assert [line[1] for line in page.tables[0]] == ["Leaves − 00:00 (min)", "460", "485", "575", "1345"]
    question = next(one for one in page.card["questions"] if one["threshold"])
    typed = ["Leaves ≤ 09:00", "Leaves ≤ 20:00", "16:00", "Leaves ≤ 2026-10-22", "22/10/2026"]
    assert call("verdicts", question, typed) == ["wrong", "right", "right", "unreadable", "unreadable"]


def test_a_slides_axis_of_times_has_whole_hours():
    ticks = unit_ticks((4 * 3600, 23 * 3600), {"dates": "time", "step": 60}, ENGLISH)
    assert [text for _, text in ticks] == ["06:00", "12:00", "18:00"]


def test_an_exercise_says_when_a_columns_numbers_are_categories():
    table = b"Owners,Fuel,y\n1,p,a\n1,d,b\n2,d,b\n3,p,a\n3,d,a\n2,p,b\n"
    page = open_link("/practice?practice=new&exercise=feature&level=1&target=y", table=table)
    coded = page.after(set_kinds(["Owners"], "category"))
    assert ["The numbers in Owners are categories" in one.card["intro"] for one in (page, coded)] == [
        False,
        True,
    ]
