"""Files that declare their own columns, and workbooks of every kind."""

import io

import pandas as pd
import pytest
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

import dtviz
from dtviz.cli import main
from dtviz.session.hosting import usable_files
from dtviz.tables.new_rows import read_rows
from dtviz.tables.retyping import editable, retyped

NAMES = ["sky", "wind speed", "grade", "go"]
ROWS = [["sunny", 1.125, "3", "yes"], ["light rain", None, "1", "no"], ["cloudy", 20.5, "2", "yes"]]
ARFF = """% A comment, with a ' in it
@RELATION 'my weather'

@attribute sky {sunny, cloudy, 'light rain', NA}  % as seen at noon
@ATTRIBUTE\t'wind speed'\tREAL
@attribute grade{3,2,1}
@attribute go {yes, no}

@data
sunny, 1.125, 3, yes
% between rows
'light rain',?,1,no % after one
"cloudy",20.5,2,yes
"""
BODY = "sunny\t1.125\t3\tyes\nlight rain\t?\t1\tno\ncloudy\t20.5\t2\tyes\n"
TAB = "sky\twind speed\tgrade\tgo\ndiscrete\tcontinuous\t3 2 1\td\n\t\t\tclass\n" + BODY


def xls():
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("data")
    for at, row in enumerate([NAMES, *ROWS]):
        for place, cell in enumerate(row):
            sheet.write(at, place, cell)
    book.save(file)
    return file.getvalue()


def ods(repeated=1):
    book, sheet, file = OpenDocumentSpreadsheet(), Table(name="data"), io.BytesIO()
    for row in [NAMES, *ROWS]:
        sheet.addElement(line := TableRow(numberrowsrepeated=repeated))
        for value in row:
            number = {"valuetype": "float", "value": value} if isinstance(value, float) else {}
            line.addElement(cell := TableCell(**number or ({"valuetype": "string"} if value else {})))
            cell.addElement(P(text=str(value or "")))
    book.spreadsheet.addElement(sheet)
    book.write(file)
    return file.getvalue()


FILES = {
    "a.arff": ARFF.encode(),
    "b.arff": ARFF.replace("\n", "\r\n").encode("utf-8-sig"),
    "c.tab": TAB.encode(),
    "d.tab": ("D#sky\tC#wind speed\tD#grade\tcD#go\n" + BODY).encode(),
    "e.xls": xls(),
    "f.ods": ods(),
}


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_same_table(name):
    table = dtviz.read_table(FILES[name])
    expected = pd.DataFrame(ROWS, columns=NAMES)
    # Only a workbook cannot say that its numbers are categories.
    expected = expected.astype({"grade": int}) if name.endswith(("xls", "ods")) else expected
    pd.testing.assert_frame_equal(table.frame, expected, check_dtype=False)
    assert (table.target, table.warnings) == ("go", [])


def test_each_format_is_hosted_and_grown_by_the_command(tmp_path, capsys):
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content)
        assert main(["grow", str(tmp_path / name), "--features", "SKY"]) == 0
        assert "light rain" in capsys.readouterr().out
    assert list(usable_files([tmp_path], pytest.fail)) == list("abcdef")


def test_declared_order_holds_for_branches_and_classes_even_after_an_edit():
    table = dtviz.read_table(ARFF.encode())
    content, arguments = retyped(table, editable(table))
    for source in (table, dtviz.read_table(content, **arguments)):
        trace = dtviz.grow(source, "go", features=["sky"]).to_dict()
        assert trace["classes"] == ["yes", "no"]
        assert trace["nodes"][0]["split"]["groups"] == [["sunny"], ["cloudy"], ["light rain"]]


def test_a_declared_category_is_never_a_missing_marker():
    assert dtviz.read_table((ARFF + "NA,1,1,no\n").encode()).frame.sky.tolist()[-1] == "NA"


def test_a_sparse_row_has_zero_or_the_first_category_where_it_says_nothing():
    table = dtviz.read_table((ARFF + "{1 4, 3 no}\n{0 'light rain', 2 ?}\n{}\n").encode())
    assert table.frame.astype(object).fillna("?").to_numpy().tolist()[3:] == [
        ["sunny", 4, "3", "no"],
        ["light rain", 0, "?", "yes"],
        ["sunny", 0, "3", "yes"],
    ]


def test_the_last_attribute_is_the_target_and_stays_numeric():
    head = (
        "@relation r\n@attribute class {a,b}\n@attribute on date 'yyyy-MM-dd'\n@attribute n integer\n@data\n"
    )
    table = dtviz.read_table((head + "a,2020-01-01,0\nb,2020-01-02,1\n" * 3).encode())
    assert (table.target, table.usable) == ("n", ["class", "n"])
    assert dtviz.grow(table, "n").to_dict()["task"] == "regression"


def test_oranges_header_is_found_past_a_title_and_blank_lines():
    table = dtviz.read_table(("Our survey\n\n" + TAB.replace("\n", "\n\n")).encode())
    pd.testing.assert_frame_equal(table.frame, dtviz.read_table(TAB.encode()).frame)


@pytest.mark.parametrize(
    "rows", ["c,d\n\nd,c\n\nc,c\n", "c,d\nm,i\nc,c\n", "text,New York\n\ntime,Rome\ntext,Rome\n"]
)
def test_rows_of_data_are_not_taken_for_oranges_header(rows):
    assert len(dtviz.read_table(f"one,two\n{rows}".encode()).frame) == 3


def test_orange_names_its_class_and_what_is_no_feature():
    table = dtviz.read_table(b"kind\tnote\tx\tz\nd\td\tc\tc\nclass\tmeta\t\t\na\tp\t1\t~\nb\tq\t5\t2\n")
    assert (table.target, table.usable, table.columns[3].missing) == ("kind", ["kind", "x", "z"], 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ARFF + "foggy,1,1,no\n", "Line 14 has a value that its @attribute does not list"),
        (ARFF + "sunny,much,1,no\n", "Line 14 has a word"),
        (ARFF + "sunny,1\n", "Line 14 is not a row of 4 cells"),
        (ARFF.replace("REAL", "relational"), r"at line 5\..*date or \{a, b\}"),
        (ARFF[: ARFF.index("sunny, 1.125")], "no rows"),
    ],
)
def test_a_wrong_arff_file_is_refused_by_its_line(text, cause):
    with pytest.raises(dtviz.DtvizError, match=cause):
        dtviz.read_table(text.encode())


def test_repeated_rows_of_an_ods_count_towards_the_limit():
    with pytest.raises(dtviz.DtvizError, match="1,000,000 rows"):
        dtviz.read_table(ods(repeated=10**9))


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_is_cut_short_raises_nothing_but_our_own_error(name):
    content, outcomes = FILES[name], set()
    for end in range(1, len(content), len(content) // 25):
        try:
            outcomes.add(type(dtviz.read_table(content[:end])))
        except dtviz.DtvizError as error:
            outcomes.add(type(error))
    assert dtviz.DtvizError in outcomes


@pytest.mark.parametrize("name", FILES)
def test_new_rows_keep_their_own_points_and_markers(name):
    trained = dtviz.read_table(b"wind speed;go\n1,5;yes\n2.000,5;no\n-;no\n", missing=["-"])
    content = FILES[name]
    (speeds,) = read_rows(dtviz.grow(trained, "go")._tree.data, content).columns
    assert speeds.tolist() == pytest.approx([1.125, float("nan"), 20.5], nan_ok=True)


def test_a_tree_from_arff_reads_a_csv_by_the_declared_kinds():
    trace = dtviz.grow(dtviz.read_table(ARFF.encode()), "go", features=["grade", "wind speed"])
    speeds, grades = read_rows(trace._tree.data, b"grade,wind speed\n1,N/A\n3,2\n").columns
    assert (grades.tolist(), pd.isna(speeds).tolist()) == ([2, 0], [True, False])
