"""New rows are read like the training table. What each cell means is written out by hand."""

import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

import dtviz
from dtviz.evaluation.metrics import confusion, loss
from dtviz.export.spreadsheet import to_csv
from dtviz.story.conditions import Wording
from dtviz.tables.encode import encode
from dtviz.tables.new_rows import read_rows
from dtviz.text import ENGLISH, translator_for
from dtviz.topics.predict.reports import confusion_table, score_facts
from tests.frames import noisy, xy
from tests.samples import predicted
from tests.tables.test_forms import workbook

NAN = float("nan")
KM = "km;price\n12.500;high\n90.000;high\n1.250.000;low\n"
COMMAS = "hours;pass\n1,5;no\n2;no\n7,25;yes\n9;yes\n"
MASSES = "mass,bill,kind\n3750,39.1,a\n3800,39.5,a\n5200,46.1,b\n"
TOWNS = "town,y\nIași,a\nIași,a\nDream,b\nYes,c\nYes,c\nyes,c\n"


def grown(text, **reading):
    table = dtviz.read_table(text.encode(), **reading)
    return dtviz.grow(table, table.target)


def read(trace, source, needed=None):
    return read_rows(trace._tree.data, source.encode() if isinstance(source, str) else source, needed)


def every_way(name, *cells):
    """One column as typed rows, as a file, and as a table that has been read on its own."""
    content = "\n".join([f"{name};note", *(f"{cell};n" for cell in cells)]).encode()
    return pd.DataFrame({name: cells}), content, dtviz.read_table(content, header=1)


def numbers(trace, source):
    return pytest.approx(read(trace, source, [0]).columns[0].tolist(), nan_ok=True)


@pytest.mark.parametrize("source", [*every_way("km", "250.000"), "km\n250.000\n", "km,note\n250.000,n\n"])
def test_thousands_are_those_of_the_training_table(source):
    assert numbers(grown(KM), source) == [250_000]


@pytest.mark.parametrize("source", [*every_way("hours", "7,5", "8,125"), "hours\n7,5\n8,125\n"])
def test_decimal_commas_are_too(source):
    assert numbers(grown(COMMAS), source) == [7.5, 8.125]
    assert read(grown(COMMAS), source).notes == []


def test_a_column_of_whole_numbers_takes_the_mark_of_its_table():
    assert numbers(grown("n;x;y\n1;2,5;a\n9;3;b\n"), pd.DataFrame({"n": ["8,125"]})) == [8.125]


@pytest.mark.parametrize(("cell", "value"), [("3,750", "3750"), ("3.750", "3.75")])
def test_an_ambiguous_number_is_announced(cell, value):
    rows = read(grown(MASSES), pd.DataFrame({"mass": [cell], "bill": ["40.125"]}))
    assert [column[0] for column in rows.columns] == [float(value), 40.125]
    [note] = rows.notes
    assert f"“mass”, row 1, we read {cell} as {value}," in note
    assert f"am citit {cell}" in translator_for("ro").message(note)


def yields():
    book = workbook(one=[["Producție", "azot", "y"], ["4000", "60.5", "a"], ["6000", "150", "b"]])
    return dtviz.grow(dtviz.read_table(book), "y")


@pytest.mark.parametrize(("azot", "value"), [("140,5", 140.5), ("140", 140), ("62,125", 62.125)])
def test_a_workbook_holds_a_file_with_semicolons_to_no_decimal_mark(azot, value):
    rows = read(yields(), f"Producție;azot\n5.100;{azot}\n")
    assert ([column[0] for column in rows.columns], rows.decimal) == ([5100, value], ",")
    assert "we read 5.100 as 5100" in rows.notes[0]


@pytest.mark.parametrize("azot", ["60.5", "60.125"])
def test_such_a_file_is_still_refused_if_it_has_both_marks(azot):
    with pytest.raises(dtviz.DtvizError, match="can be read two ways"):
        read(yields(), f"Producție;azot\n5.100;140,5\n4000;{azot}\n")


def test_new_rows_are_in_the_tables_encoding_unless_they_are_in_unicode():
    table = dtviz.read_table("Þór,y\n1,a\n2,b\n".encode("cp861"), encoding="cp861")
    for encoding in ("cp861", "utf-8", "utf-16"):
        rows = read(dtviz.grow(table, "y"), "Þór,y\n7,a\n".encode(encoding))
        assert (rows.columns[0].tolist(), rows.notes) == ([7], [])


def test_a_column_is_found_without_its_accents():
    assert [column[0] for column in read(yields(), "azot,productie\n7,4100\n").columns] == [4100, 7]


def test_the_other_decimal_mark_is_read_where_it_is_plain_and_refused_where_it_is_not():
    assert numbers(grown(COMMAS), "hours,note\n7.5,n\n") == [7.5]
    for text in ("hours,note\n7.5,n\n8.125,n\n", "hours,note\n8.125,n\n"):
        with pytest.raises(dtviz.DtvizError, match=r"8\.125 in “hours”, row ., can be read two ways"):
            read(grown(COMMAS), text)
    assert numbers(grown(COMMAS), dtviz.read_table(b"hours,note\n7.5,n\n8.125,n\n")) == [7.5, 8.125]


def test_a_workbooks_numbers_have_no_notation():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["hours", "note"], [8.125, "n"]):
        book.active.append(row)
    book.save(file)
    assert numbers(grown(COMMAS), file.getvalue()) == [8.125]


@pytest.mark.parametrize("source", [*every_way("x", "-999", "4"), pd.DataFrame({"x": [-999.0, 4]})])
def test_the_training_tables_marker_is_missing(source):
    assert numbers(grown("x,y\n1,a\n-999,b\n5,b\n", missing=["-999"]), source) == [NAN, 4]


@pytest.mark.parametrize("word", ["220 mm", "22O"])
def test_a_word_among_numbers_is_named_with_its_row_and_column(word):
    for source in every_way("mass", "3000", word):
        with pytest.raises(dtviz.DtvizError, match=f"“mass” should hold numbers, but row 2 says “{word}”"):
            read(grown(MASSES), source, [0])


def test_a_first_row_of_words_is_not_taken_for_units():
    with pytest.raises(dtviz.DtvizError, match="row 1 says “3 kg”"):
        read(grown(MASSES), "mass,bill\n3 kg,40 mm\n3000,40\n3100,41\n3200,42\n")


def test_words_are_missing_where_they_were_in_training():
    trace = grown("x,y\n1,a\nabs,b\n5,b\n", strays_as_missing=["x"])
    assert numbers(trace, "x\nabs\n2\n") == [NAN, 2]


@pytest.mark.parametrize("cells", [("Iaşi", "Iași"), ("Iaşi", "Iaşi", "Iași", "dream", " yes", "YES")])
def test_each_spelling_matches_whatever_the_other_rows_say(cells):
    for source in every_way("town", *cells)[::2]:
        assert "".join(grown(TOWNS).predict(source)) == ("aa" if len(cells) == 2 else "aaabcc")
    rows = list(predicted(grown(TOWNS)._tree, every_way("town", *cells)[1]).rows())
    assert [row[-1] for row in rows[1:3]] == ["a", "a"]


def test_spellings_that_training_kept_apart_stay_apart():
    trace = dtviz.grow(pd.DataFrame({"x": ["Yes", "yes", "NA", None], "y": [*"abcd"]}, dtype="category"), "y")
    assert trace.predict(pd.DataFrame({"x": ["yes", "Yes", "NA", "?"]})).tolist() == [*"bacd"]
    assert "“dream”" in read(grown(TOWNS, merge_case=False), "town\ndream\n").notes[0]


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("windy,play\nTRUE,no\nFALSE,yes\nFALSE,yes\n", {}),
        ("windy,play\nTRUE,no\nFALSE,yes\nFALSE,yes\n", {"merge_case": False}),
        ("code,play\n007,no\n1.50,yes\n1.50,yes\n", {"kinds": {"code": "category"}}),
    ],
)
def test_the_training_file_through_pandas_gets_its_own_labels(text, reading):
    assert grown(text, **reading).predict(pd.read_csv(io.StringIO(text))).tolist() == ["no", "yes", "yes"]


def test_signs_as_labels_are_downloaded_as_they_are_and_formulas_as_text():
    found = predicted(grown("x,y\n1,+\n2,-\n")._tree, b"x,note\n1,=1+1\n2,-A1\n")
    rows = list(csv.reader(io.StringIO(to_csv(found.rows()).decode("utf-8-sig"))))
    assert rows[1:] == [["1", "'=1+1", "+"], ["2", "'-A1", "-"]]


def test_an_unseen_category_and_blank_rows_are_named():
    rows = read(grown(TOWNS), "town,n\nDream,1\nCluj,2\n,\n?,3\n")
    assert rows.cells.to_numpy().tolist() == [["Dream", "1"], ["Cluj", "2"], ["?", "3"]]
    assert [note.split(",")[0].split(".")[0] for note in rows.notes] == [
        "We skipped the blank row on line 4",
        "Row 2 has “Cluj” for “town”",
        "Row 3 has no value for any feature",
    ]
    with pytest.warns(UserWarning, match="Row 1 has “Cluj”"):
        assert grown(TOWNS).apply(pd.DataFrame({"town": ["Cluj"]})).tolist() == [0]


def test_only_the_needed_columns_must_be_there_in_any_order_or_case():
    rows = read(grown(MASSES), "Note\tBILL\nn\t40\n".encode("utf-16"), [1])
    assert np.ravel(rows.columns).tolist() == pytest.approx([NAN, 40], nan_ok=True)
    with pytest.raises(dtviz.DtvizError, match="needs mass"):
        read(grown(MASSES), "bill\n40\n")


def test_without_a_header_the_columns_keep_their_places():
    trace = grown("a,1,5\nb,2,6\na,3,7\nb,4,8\n", target="Column 1")
    assert np.ravel(read(trace, "9,10\n11,12\n").columns).tolist() == [9, 11, 10, 12]
    assert read(trace, "a,,10\nb,,12\n").columns[1].tolist() == [10, 12]


def test_a_class_that_training_never_saw_is_a_mistake():
    tree = grown(COMMAS)._tree
    rows = read_rows(tree.data.take(np.arange(3)), b"hours;pass\n1,125;NO\n8;\n8;maybe\n9;yes\n").labelled
    assert (rows.classes, rows.row_numbers.tolist()) == (("no", "yes", "maybe"), [0, 2, 3])
    assert confusion(tree, rows).tolist() == [[1, 0, 0], [0, 1, 0], [0, 1, 0]]
    assert loss(tree, rows) == pytest.approx(1 / 3)
    assert "maybe" in confusion_table(tree, rows, Wording(tree.data, ENGLISH))
    assert "66.7%" in score_facts(tree, rows, Wording(tree.data, ENGLISH))


def test_classes_that_are_numbers_match_their_text():
    assert read(grown("x,y\n1,0\n2,1\n"), "x,y\n1,1.0\n2,0\n").labelled.target.tolist() == [1, 0]


def test_shares_and_nodes_are_those_of_scikit_learn():
    features, target = xy(noisy())
    model = DecisionTreeClassifier(max_depth=3).fit(features, target)
    trace = dtviz.grow(noisy(), "y", max_depth=3)
    assert trace.predict_proba(features) == pytest.approx(model.predict_proba(features))
    assert trace.apply(features).tolist() == model.apply(features).tolist()
    assert trace.predict_proba(features[:0]).shape == (0, 2)


def test_a_curled_apostrophe_is_the_plain_one_and_a_missing_accent_is_pointed_out():
    rows = read(grown("town,y\nIași,a\nIași,a\nSt Mary's,b\nSt Mary's,b\n"), "town\nSt Mary’s\niasi\n", [0])
    assert rows.columns[0].tolist() == [1, 2]
    [said] = map(translator_for("ro").message, rows.notes)
    assert said.startswith("Rândul 2")
    assert said.endswith("Ai vrut să scrii „Iași”?")


def test_another_unit_is_no_stray_word_unless_the_table_had_one():
    table, reading = "x (cm),y\n5,a\n6,a\n9,b\n11,b\n{},b\n", {"strays_as_missing": ["x (cm)"]}
    torn, mixed = (grown(table.format(cell), **reading) for cell in ("torn", "70 mm"))
    assert numbers(torn, "x (cm)\nbent\n7\n") == [NAN, 7]
    assert numbers(mixed, "x (cm)\n50 mm\n7\n") == [NAN, 7]
    with pytest.raises(dtviz.DtvizError, match="row 2 says “50 mm”"):
        read(torn, "x (cm)\nbent\n50 mm\n")


@pytest.mark.parametrize(
    ("cells", "meant"), [([0.608, 0.07, 1.3], [60.8, 7, 130]), ([60.8, 0.7, 13], [60.8, 0.7, 13]), ([5], [5])]
)
@pytest.mark.parametrize(("name", "sign"), [("debt", "%"), ("debt (%)", "")])
def test_a_workbooks_percent_cells_are_in_the_tables_percent(cells, meant, name, sign):
    trace = grown(f"{name};y\n6,4{sign};a\n30{sign};a\n45{sign};b\n61,5{sign};b\n")
    pd.DataFrame({name: cells, "note": "n"}).to_excel(book := io.BytesIO(), index=False)
    new = read(trace, book.getvalue())
    assert new.columns[0].tolist() == meant
    assert [note.key for note in new.notes] == ["new_rows.shares"] * (cells != meant)


@pytest.mark.parametrize(
    ("trained", "new", "day", "noted"),
    [
        ("2025-01-20 2025-06-20", "5/1/2025 5/13/2025", "2025-05-01", False),
        ("2025-01-20 2025-06-20", "5/1/2025 5/2/2025", "2025-01-05", True),
        ("1/20/2025 6/20/2025", "5/1/2025 5/2/2025", "2025-05-01", False),
    ],
)
def test_new_dates_have_their_own_order_if_the_table_has_none(trained, new, day, noted):
    lines = "".join(f"{cell},{y}\n" for cell, y in zip(trained.split(), "ab", strict=True))
    table = dtviz.read_table(f"day,y\n{lines}".encode())
    data = encode(table.frame, "y", ["day"], None, conventions=table.conventions)
    read = read_rows(data, f"day {new}".replace(" ", "\n").encode())
    assert (read.columns[0][0], bool(read.notes)) == (pd.Timestamp(day).timestamp(), noted)


def test_a_files_percentage_with_no_sign_among_shares_gets_a_note():
    [note] = read(grown("x,y\n0.2,a\n0.4,a\n0.9,b\n"), b"x\n0.5\n30\n").notes
    assert "row 2 says 30. If that is a percentage, write 30%" in note


@pytest.mark.parametrize("needed", [None, [0]])
def test_a_files_decimal_mark_does_not_depend_on_the_columns_that_the_tree_asks_about(needed):
    trace = dtviz.grow(pd.DataFrame({"a": [1, 2, 3], "sleep": [5.5, 7.25, 8], "y": list("nny")}), "y")
    new = read(trace, "a;sleep\n1;6,125\n2;6,5\n", needed)
    assert (new.columns[1].tolist(), [*new.notes]) == ([6.125, 6.5], [])
