import json

import pandas as pd
import pytest

import dtviz
from dtviz.tables.bundled import BUNDLED
from dtviz.tables.new_rows import read_rows
from dtviz.tables.retyping import editable, retyped
from tests.samples import awkward_csv

COMMAS = b"hours;km;pass\n1,5;12.500;no\n2,125;-999;no\n7,25;1.250.000;yes\n"
ODD = b",day,code,none,x,y\n0,2020-01-02,007,,1e-7,---\n1,2020-01-03,8,,0.1,a\n2,?,?,?,?,?\n3,?,8,,abs,a\n"
TABLES = [
    *((table.path, {}) for table in BUNDLED.values()),
    (awkward_csv(), {}),
    (COMMAS, {"missing": ["-999"], "features": ["km"]}),
    (ODD, {"kinds": {"code": "category"}, "strays_as_missing": ["x"]}),
    (b"a;y\n8,125;Yes\n9,250;yes\n", {"merge_case": False}),
]


def again(table, cells):
    content, arguments = retyped(table, cells)
    return dtviz.read_table(content, **json.loads(json.dumps(arguments)))


@pytest.mark.slow
@pytest.mark.parametrize(("source", "reading"), TABLES, ids=range(len(TABLES)))
def test_unedited_cells_give_the_same_table_and_so_does_each_column_alone(source, reading):
    table = dtviz.read_table(source, **reading)
    cells, read = editable(table), again(table, editable(table))
    pd.testing.assert_frame_equal(read.frame, table.frame, check_exact=True)
    assert (read.usable, read.target) == (table.usable, table.target)
    assert [column.kind for column in read.columns] == [column.kind for column in table.columns]
    for name in cells.columns[:6]:
        pd.testing.assert_frame_equal(again(table, cells[[name]]).frame, table.frame[[name]])


def test_typed_cells_and_later_rows_are_read_by_the_tables_own_reading():
    table = dtviz.read_table(COMMAS, missing=["-999"])
    cells = editable(table)
    assert cells["hours"].tolist() == ["1,5", "2,125", "7,25"]
    cells["hours"] = ["7,5", "8,125", "6.5"]
    edited = again(table, cells)
    assert edited.frame["hours"].tolist() == [7.5, 8.125, 6.5]
    later = read_rows(dtviz.grow(edited, "pass")._tree.data, b"hours;km\n-999;250.000\n").columns
    assert (pd.isna(later[0][0]), later[1][0]) == (True, 250_000)


def test_a_word_typed_among_numbers_is_named():
    table = dtviz.read_table(COMMAS)
    with pytest.raises(dtviz.DtvizError, match="“hours” should hold numbers, but row 2 says “22O”"):
        retyped(table, editable(table).assign(hours=["1", "22O", None]))


def test_correcting_a_stray_word_brings_its_column_back():
    table = dtviz.read_table(b"x,y\n1,a\n2,a\nabs,b\n4,b\n5,b\n")
    assert again(table, editable(table).replace("abs", "3")).frame["x"].tolist() == [1, 2, 3, 4, 5]
