"""Numbers that are written with a unit or a footnote's mark."""

import io

import pandas as pd
import pytest

import dtviz
from dtviz.tables.encode import encode
from dtviz.tables.new_rows import read_rows
from tests.tables.reading import column, every_way, read, root
from tests.tables.test_forms import workbook

INCOMES = [125, 100, 70, 120, 95, 60, 220, 85, 75, 90]


CHEATS = ["No", "No", "No", "No", "Yes", "No", "No", "Yes", "No", "Yes"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "form", ["{}K", "{}k", "${}K", "{} cm", "{}kg", "{} km/h", "{} m²", "{}°C", "{} goats", "{}%", "{} lei"]
)
def test_a_columns_unit_is_kept_in_its_thresholds_and_new_rows(form):
    for trace in every_way(column(map(form.format, INCOMES), CHEATS)):
        assert (root(trace)["threshold"], root(trace)["gain"]) == (97.5, pytest.approx(0.42 - 0.3))
        assert f"x ≤ {form.format(97.5)} " in trace.to_text()
        new = pd.DataFrame({"x": [form.format(97), form.format(98), "97"]})
        assert trace.predict(new).tolist() == ["Yes", "No", "Yes"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["130K", "1.1M", "72k"], [130, 1100, 72]),
        (["1.2K", "950", "15K"], [1.2, 0.95, 15]),
        (["130K", "95", "72K", "85000"], [130, 95, 72, 85]),
        (["2.5*", "3", "4.5†", "7[a]"], [2.5, 3, 4.5, 7]),
        (["1 year", "2 years", "10 Years*"], [1, 2, 10]),
        (["1 an", "2,5 ani", "3 ani"], [1, 2.5, 3]),
        (["170", "180 cm", "1e2"], [170, 180, 100]),
    ],
)
def test_multiples_footnotes_and_plurals_are_numbers(cells, values):
    table = read(column(cells))
    assert table.frame.x.tolist() == values
    assert bool(table.warnings) == ("K" in cells[0] and any(map(str.isdecimal, cells)))


@pytest.mark.parametrize(
    "cells", [["3A", "12B"], ["3A", "5A"], ["12K", "12C"], ["1st", "2nd"], ["1", "2", "3 plus"], ["9a", "9b"]]
)
def test_codes_stay_categories(cells):
    table = read(column(cells * 3))
    assert (table.columns[0].kind, table.frame.x.tolist(), table.warnings) == ("category", cells * 3, [])


def test_mixed_units_are_named():
    table = read(column(["170 cm", "1.8 m", "165 cm"]))
    assert ("mixes the units cm and m" in table.warnings[0], table.usable) == (True, ["y"])
    assert read(column(["6 months", "1 year"] * 3)).usable == ["x", "y"]
    with pytest.raises(dtviz.DtvizError, match=r"is in cm, but row 2 says “1\.8 m”"):
        every_way(column(["170 cm", "180 cm"]))[0].predict(pd.DataFrame({"x": ["170 cm", "1.8 m"]}))


@pytest.mark.parametrize("other", ["1 TB", "1TB", "1 terra"])
def test_one_cell_in_another_unit_is_named_and_the_rest_can_be_read(other):
    text = column(["64 GB", "128 GB", "256 GB"] * 3 + [other])
    assert f"mixes the units GB and {other[1:].strip()}" in read(text).warnings[0]
    assert read(text, kinds={"x": "number"}).frame["x"].isna().tolist() == [False] * 9 + [True]


def test_bytes_may_be_written_in_small_letters():
    assert read(column(["64 GB", "32gb", "128GB"])).frame["x"].tolist() == [64, 32, 128]


def test_a_new_row_may_spell_its_thousands_out():
    trace = every_way(column([f"{n}K" for n in INCOMES], CHEATS))[0]
    with pytest.warns(UserWarning, match="as 90K"):
        assert trace.predict(pd.DataFrame({"x": ["90000", "0.09M", "1M"]})).tolist() == ["Yes", "Yes", "No"]


@pytest.mark.parametrize("units", ["-,F,-", "–,deg,–", ",mg/dL,"])
def test_a_row_of_units_may_have_dashes(units):
    table = read(f"sky,t,y\n{units}\nsun,80,a\nrain,60,b\nsun,70,a\n")
    assert f"t ≤ 65 {units.split(',')[1]} " in dtviz.grow(table, "y", features=["t"]).to_text()


def test_a_row_of_dashes_and_blanks_is_one_of_units():
    assert read("sky,t,y\n,-,\nsun,80,a\nrain,60,b\nsun,70,a\n").frame.t.tolist() == [80, 60, 70]


def test_a_table_of_units_with_no_header_loses_no_row():
    assert read("125K,No\n100K,No\n70K,Yes\n20K,Yes\n").frame["Column 1"].tolist() == [125, 100, 70, 20]


def test_a_first_row_with_footnotes_is_no_row_of_units():
    assert read("a,b,y\n1.5*,2*,p\n3,4,q\n5,6,p\n7,8,q\n").frame.a.tolist() == [1.5, 3, 5, 7]


def test_the_ways_to_write_an_hour_are_one_unit():
    table = dtviz.read_table(b"sleep,y\n7 hours,a\n8 hrs,b\n6h,a\n5,b\n9,a\n")
    assert (table.frame["sleep"].tolist(), table.warnings) == ([7, 8, 6, 5, 9], [])


def test_a_cell_in_another_unit_than_its_columns_name_does_not_set_the_unit():
    table = dtviz.read_table(b"Length (cm),w,y\n5.5,1,a\n6.5,2,a\n9,1,b\n70 mm,2,b\n")
    assert "Length (cm)" not in table.usable
    assert "cm and mm" in table.left_out["Length (cm)"]
    assert "Length (cm)" in dtviz.read_table(b"Length (cm),y\n5.5,a\n6.5,a\n9,b\n7 cm,b\n").usable


@pytest.mark.parametrize("form", [" {} lei ", " $ {}  ", "{} €"])
def test_the_accounting_formats_dash_is_zero(form):
    text = column([form.format(cell) for cell in ("800", "-", "340", "-", "25")], "ababa")
    assert (read(text).frame.x.tolist(), read(text).warnings) == ([800, 0, 340, 0, 25], [])
    assert dtviz.grow(read(text), "y").predict(pd.DataFrame({"x": [form.format("-")]})).tolist() == ["b"]
    assert read(text, edition=1).frame.x.dtype.kind != "f"


def test_thousands_that_are_typed_among_a_workbooks_numbers_are_thousands():
    rows = [
        ["price", "size", "y"],
        [1350, 2, "a"],
        ["12.500 €", 1.125, "b"],
        [9800, 3, "a"],
        ["7.255", 1, "b"],
    ]
    book = io.BytesIO()
    pd.DataFrame(rows).to_excel(book, header=False, index=False)
    table = dtviz.read_table(book.getvalue())
    assert table.frame[["price", "size"]].to_numpy().T.tolist() == [
        [1350, 12500, 9800, 7255],
        [2, 1.125, 3, 1],
    ]
    assert ["12.500" in warning for warning in table.warnings] == [True]
    data = encode(table.frame, "y", ["price"], None, conventions=table.conventions)
    assert read_rows(data, book.getvalue()).columns[0].tolist() == [1350, 12500, 9800, 7255]
    assert (
        len(dtviz.read_table(workbook(one=[["price", "y"], ["€1.350", "a"], ["€9.800", "b"]])).warnings) == 1
    )
    assert dtviz.read_table(workbook(one=[["x", "y"], ["1.125", "a"], ["900", "b"]])).frame["x"][0] == 1.125
    text = dtviz.read_table(b"price,y\n1350,a\n12.500,b\n9800,a\n")
    assert (text.frame["price"][1], len(text.warnings)) == (12.5, 1)


@pytest.mark.parametrize(("unit", "kinds"), [("CP", None), ("cai", {"power": "number"})])
def test_a_unit_in_a_few_cells_leaves_a_column_of_numbers(unit, kinds):
    table = dtviz.read_table(f"power,y\n75,a\n90 {unit},b\n105,a\n150,b\n".encode(), kinds=kinds)
    assert table.frame["power"].tolist() == [75, 90, 105, 150]


@pytest.mark.parametrize("separator", ";,\t")
@pytest.mark.parametrize(
    ("prices", "first"),
    [(["2.010 lei", "570 lei", "990 lei"], 2010), (["1.859 €", "1.799 €", "2 €"], 1.859)],
)
def test_a_price_with_a_point_is_in_thousands_if_only_that_brings_it_near_the_others(
    separator, prices, first
):
    text = "".join(f"{one}{separator}{y}\n" for one, y in zip(["x", *prices], "yaba", strict=True))
    assert read(text).frame["x"][0] == first


@pytest.mark.parametrize(
    ("cells", "meant"),
    [
        (["0.85", "62%", "1", "0.59"], [0.85, 0.62, 1, 0.59]),
        (["0.5", "0.9%", "0.25", "0.75"], [0.5, 0.9, 0.25, 0.75]),
        (["0.5", "62%", "12%", "7%"], [0.5, 62, 12, 7]),
        (["0", "62%", "0", "1"], [0, 62, 0, 1]),
    ],
)
def test_a_percentage_among_shares_is_a_share(cells, meant):
    assert read(column(cells)).frame["x"].tolist() == meant
