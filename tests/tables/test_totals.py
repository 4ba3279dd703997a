"""Rows of totals and averages under a table of marks."""

import pytest

from tests.tables.reading import read

MARKS = "Elev;Ore;Nota\nAna;2;5,5\nDan;4;6\nEva;7;8,25\nIon;9;10\n"


@pytest.mark.parametrize(
    "under",
    [
        "Total;22;29,75\n",
        "Media;5,5;7,44\n",
        "Mean;;7,44\nStandard deviation;3,1;2,1\n",
        "Mean;5,5;7,44\nSE;1,6;1\nn;4;4\n",
        "Average:;;7,4\n",
        "Media pe clasă;5,5;7,44\nNota minimă;2;5,5\nProf. Ionescu;;\n",
        "Total;22;29,75\nMedia;5,5;7,4375\nMax;9;10\n",
    ],
)
def test_totals_and_averages_under_a_table_are_no_rows_of_it(under):
    table = read(MARKS + under)
    assert table.frame["Nota"].tolist() == [5.5, 6, 8.25, 10]
    assert [warning.key for warning in table.reading.warnings] == ["read.total"]


@pytest.mark.parametrize("last", ["Average;5;7\n", "Max;9;10\n"])
def test_a_row_that_is_only_named_as_a_statistic_stays(last):
    assert len(read(MARKS + last).frame) == 5


def test_averages_with_no_label_are_skipped():
    rows = "a;2;5;1;no\nb;4;6;2;no\nc;7;8;2;yes\nd;9;10;4;yes\n"
    lengths = [
        len(read(f"Name;A;B;C;y\n{rows}{last}").frame)
        for last in (";5,5;7,25;2,25;", ";5,5;7;3;", ";5,5;7,25;2,25;no")
    ]
    assert lengths == [4, 5, 5]


def test_rows_under_a_subtotal_stay():
    assert "Zoe" in read(MARKS + "Total A;22;29,75\nZoe;3;7\n").frame["Elev"].tolist()
