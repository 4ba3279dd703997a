"""Dates and times as features."""

import datetime

import numpy as np
import pandas as pd
import pytest

import dtviz
from tests.tables.reading import column, every_way, read, root

DAYS = [datetime.date(2024, 1, 5) + datetime.timedelta(9 * n) for n in range(8)]


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%b %d, %Y", "%A %d %B %Y", "%Y%m%d"]
)
def test_dates_are_features_when_nothing_else_is(form):
    text = column([f"{day:{form}}" for day in DAYS], "aaaabbbb", "date")
    for trace in every_way(text):
        # Half-way from 1 to 10 February is noon on the 5th.
        assert ("date ≤ 2024-02-05 →" in trace.to_text(), trace.notes) == (True, [])
        new = [f"{datetime.date(2024, 2, 5):{form}}", f"{datetime.date(2024, 2, 6):{form}}", "2024-02-06"]
        assert trace.predict(pd.DataFrame({"date": new})).tolist() == [*"abb"]


@pytest.mark.parametrize("kind", [pd.to_datetime, list, lambda days: pd.to_datetime(days, utc=True)])
def test_a_frames_dates_are_features_on_request(kind):
    frame = pd.DataFrame({"on": kind(DAYS), "x": [1.5, 2.5] * 4, "y": [*"aaaabbbb"]})
    with pytest.warns(UserWarning, match="holds dates"):
        assert dtviz.grow(frame, "y").to_dict()["features"] == ["x"]
    trace = dtviz.grow(frame, "y", features=["on", "x"])
    assert root(trace)["threshold"] == datetime.datetime(2024, 2, 5, 12, tzinfo=datetime.UTC).timestamp()
    assert trace.predict(frame).tolist() == [*"aaaabbbb"]
    with pytest.raises(dtviz.DtvizError, match="row 1 says “soon”"):
        trace.predict(frame.assign(on="soon"))


@pytest.mark.parametrize(
    ("cells", "threshold"),
    [
        (["9:00", "1:30 pm"], "11:15"),
        (["2024-01-01 10:00", "2024-01-01T13:01+02:00"], "2024-01-01 10:30"),
        (["marți, 1 ianuarie 2019", "3 mai 2019"], "2019-03-03"),
    ],
)
def test_times_and_romanian_months_are_read(cells, threshold):
    assert f"x ≤ {threshold} →" in dtviz.grow(read(column(cells * 2)), "y").to_text()


def test_dates_that_read_two_ways_say_which_was_taken():
    text = column(["01/02/2024", "03/02/2024"] * 2)
    assert "01/02/2024 with the day first" in dtviz.grow(read(text), "y").notes[0]
    assert "x ≤ 2024-02-01 " in dtviz.grow(read(text, date_order="mdy"), "y").to_text()
    trace = dtviz.grow(read(column(["13/02/2024", "14/02/2024", "02/15/2024"])), "y")
    assert ("“02/15/2024” is not a date" in trace.notes[0], np.isnan(trace._tree.data.columns[0][2])) == (
        True,
        True,
    )
