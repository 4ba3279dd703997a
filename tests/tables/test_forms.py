"""A file as people really save it gives the same table as the clean one."""

import csv
import io
import random

import chardet
import openpyxl
import pandas as pd
import pytest

import dtviz

CLEAN = (
    "Town,Income,Share,Passed\nIași,1200.5,12.5,Yes\nBacău,980,7,No\nIași,,30,Yes\nBacău,15300.25,1.5,No\n"
)
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def written(rows=ROWS, separator=",", **more):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **more).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([float(cell) if cell[:1].isdigit() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()


def read(content, **overrides):
    return dtviz.read_table(content.encode() if isinstance(content, str) else content, **overrides)


def kinds(content, **overrides):
    return [column.kind for column in read(content, **overrides).columns]


FORMS = {
    **{f"separator {sign!r}": written(separator=sign) for sign in ";\t|"},
    "runs of spaces": CLEAN.replace(",,", ",?,").replace(",", "    "),
    "decimal commas": written(separator=";").replace(".", ","),
    "quoted decimal commas": written([[cell.replace(".", ",") for cell in row] for row in ROWS]),
    "thousands": CLEAN.replace("1200.5", '"1,200.5"').replace("15300.25", '"15,300.25"'),
    "thousands with points": written(separator=";")
    .replace(".", ",")
    .replace("1200", "1.200")
    .replace("153", "15.3"),
    "thousands with spaces": CLEAN.replace("1200", "1\u00a0200").replace("153", "15 3"),
    "wide digits": CLEAN.replace("1200.5", "１２００．５"),
    "percent": CLEAN.replace(",Yes", "%,Yes").replace(",No", " %,No"),
    "currency": CLEAN.replace(",1200.5", ",$1200.5").replace("980", "980 lei").replace(",153", ",€153"),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16")},
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "sep line": "sep=;\n" + written(separator=";"),
    "title": "Results of the survey\n\n" + CLEAN,
    "title with empty cells": "Results,,,\n,,,\n" + CLEAN,
    "empty rows": CLEAN.replace("No\n", "No\n\n,,,\n"),
    "empty columns": written([["", *row[:2], "", *row[2:], ""] for row in ROWS]),
    "padded": CLEAN.replace(",", " ,  "),
    "all quoted": written(quoting=csv.QUOTE_ALL),
    "mixed case": CLEAN.replace("30,Yes", "30,YES ").replace("1.5,No", "1.5,no"),
    **{f"missing as {m}": CLEAN.replace(",,", f",{m},") for m in ("?", "NA", "N/A", "NaN", "null", "#N/A")},
    "workbook": workbook(data=ROWS),
    "workbook with a notes sheet": workbook(notes=[["About"]], data=[["A title"], [], *ROWS]),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_gives_the_clean_table(form):
    expected = {
        "Town": ["Iași", "Bacău"] * 2,
        "Income": [1200.5, 980, None, 15300.25],
        "Share": [12.5, 7, 30, 1.5],
        "Passed": ["Yes", "No"] * 2,
    }
    pd.testing.assert_frame_equal(read(FORMS[form]).frame, pd.DataFrame(expected), check_dtype=False)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1250", ["Câştigă uşor", "Rămâne acasă"]),
        ("cp1251", ["Погода солнечная", "Идёт дождь"]),
        ("cp1252", ["Température très élevée en été", "Les élèves français"]),
    ],
)
def test_windows_code_pages_are_read_and_the_guess_is_shown(encoding, words):
    if encoding == "cp1250" and chardet.__version__.startswith("5."):
        pytest.skip("chardet 5 knows no Central European encoding")
    table = read(written([["x", "y"], *enumerate(words * 3)]).encode(encoding))
    assert table.frame.y.tolist() == words * 3
    assert "guessed the encoding" in table.warnings[0]


def test_without_a_header_no_row_is_lost():
    assert read(written(ROWS[1:])).frame["Column 3"].tolist() == [12.5, 7, 30, 1.5]


def test_empty_and_repeated_names_become_distinct():
    assert list(read("a,,a,y\n1,5,3,p\n4,5,6,q\n").frame.columns) == ["a", "Column 2", "a (2)", "y"]


def test_case_is_merged_with_a_note_and_a_switch():
    text = "gene,y\nAA,1\nAa,2\nAA,3\n"
    assert any("as one label" in note for note in read(text).notes)
    assert read(text, merge_case=False).frame.gene.tolist() == ["AA", "Aa", "AA"]


def test_labels_stay_as_typed():
    assert read("a,b\nNone,True\nSome,FALSE\n").frame.to_numpy().tolist() == [
        ["None", "True"],
        ["Some", "FALSE"],
    ]


def test_an_ambiguous_number_says_which_reading_was_taken_and_can_be_overruled():
    text = 'x,y\n"1,234",a\n"5,678",b\n'
    assert "1,234" in read(text).warnings[0]
    assert [read(text, decimal=mark).frame.x[0] for mark in ".,"] == [1234, 1.234]


@pytest.mark.parametrize(
    ("name", "kind"), [("#", "id"), ("Student", "id"), ("PassengerId", "id"), ("", "id"), ("Hours", "number")]
)
def test_a_row_counter_is_told_from_a_measurement_by_its_name(name, kind):
    assert kinds(written([[name, "x", "y"], *([n, n % 3, "ab"[n % 2]] for n in range(1, 9))]))[0] == kind


@pytest.mark.parametrize(
    "form",
    ["2024-01-0{}", "0{}/02/2024", "{}.2.24", "{} March 2024", "Mar {}, 2024", "2024-01-0{}T10:00:00Z"],
)
def test_dates_are_left_out_with_a_note(form):
    table = read(written([["when", "x", "y"], *([form.format(n), n % 3, "ab"[n % 2]] for n in range(1, 9))]))
    assert (table.columns[0].kind, table.usable) == ("date", ["x", "y"])
    assert any("holds dates" in note for note in table.notes)


def test_a_spreadsheets_day_numbers_are_dates_only_under_such_a_name():
    assert kinds("Date,data used,y\n45306,45306,a\n45342,30000,b\n") == ["date", "number", "category"]


def test_a_last_minus_is_a_sign_only_after_decimals():
    assert read("x,grade\n310.5-,9-\n7,10\n").frame.to_numpy().tolist() == [[-310.5, "9-"], [7, "10"]]


def test_a_stray_word_is_named_and_can_count_as_missing():
    text = written([["x", "y"], *([n * 1.5, "ab"[n % 2]] for n in range(30)), ["absent", "a"]])
    assert "row 31 (line 32) says “absent”" in read(text).warnings[0]
    assert read(text, strays_as_missing=["x"]).columns[0].missing == 1


def test_an_infinite_value_is_named():
    assert "“-inf”, in row 2" in read("x,y\n1,a\n-inf,b\n3,a\n").warnings[0]


@pytest.mark.parametrize(("header", "target"), [("a,Class,b", "Class"), ("y,a,b", "y"), ("a,b,c", "c")])
def test_the_target_is_guessed_by_name_or_is_the_last(header, target):
    assert read(f"{header}\n5,7,1\n3,9,0\n").target == target


def test_every_decision_can_be_overruled():
    text = "junk\nx|code|y\n1,5|7|-999\n2,5|8|é\n".encode("cp1252")
    overrides = {"encoding": "cp1252", "separator": "|", "decimal": ",", "header": 2, "missing": ["-999"]}
    table = read(text, kinds={"code": "category"}, target="x", features=["code"], **overrides)
    assert table.frame.fillna("").to_numpy().tolist() == [[1.5, "7", ""], [2.5, "8", "é"]]
    assert (table.target, table.usable) == ("x", ["code"])
    assert len(read(workbook(one=ROWS, two=ROWS[:3]), sheet="two").frame) == 2


def random_file(rng):
    """A random table in a random form, and its columns."""
    rows, mark, separator = rng.randint(8, 40), *rng.choice([".,", ".;", ",;", ".\t", ",\t", ".|", ",,"])
    words = ["red", "dark blue", "verde închis", 'the "best"', "a;b", "None"]
    columns = {
        f"{name} {at}": [rng.choice(words[:3] if at % 2 else words) for _ in range(rows)]
        if name == "Colour"
        else [rng.randint(-99999, 99999) / rng.choice([4, 100]) for _ in range(rows)]
        for at, name in enumerate(["Size", *rng.choices(["Colour", "Size"], k=rng.randint(1, 5))])
    }
    for cells in columns.values():
        cells[rng.randrange(2, rows)] = None
    blank = rng.choice(["?", "NA", "null", "#N/A"])
    lines = [
        [blank if c is None else c if isinstance(c, str) else str(c).replace(".", mark) for c in row]
        for row in zip(*columns.values(), strict=True)
    ]
    ending, quoting = rng.choice(["\n", "\r\n", "\r"]), rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    title = rng.choice([[], [], [["My table"], []]])
    text = written([*title, list(columns), *lines], separator, lineterminator=ending, quoting=quoting)
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])), columns


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100))
def test_random_tables_in_random_forms_read_back(seed):
    content, columns = random_file(random.Random(seed))
    pd.testing.assert_frame_equal(read(content).frame, pd.DataFrame(columns), check_dtype=False)


@pytest.mark.slow
def test_mutated_bytes_raise_nothing_but_our_own_error():
    rng, outcomes = random.Random(0), set()
    for turn in range(400):
        content = bytearray(random_file(rng)[0] if turn % 4 else FORMS["workbook"])
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(content))
            content[at : at + rng.choice([0, 1, 20])] = rng.choice(
                [b"", b'"', b"\n", b",", b"1e999", rng.randbytes(2)]
            )
        try:
            table = read(bytes(content))
            outcomes.add(type(dtviz.grow(table, table.target, max_depth=2)))
        except dtviz.DtvizError as error:
            outcomes.add(type(error))
    assert outcomes == {dtviz.Trace, dtviz.DtvizError}


def test_the_sample_of_accented_words_has_no_cut_word():
    for pad in range(12):
        table = "x,y\n1" + "0" * pad + ",Poșta\n" + "1234,Poșta\n" * 199
        assert dtviz.read_table(table.encode()).reading.accented == ["Poșta"]
    assert read("price;y\n€15,450;a\n€8,650;b\n").reading.accented == ["€15,450", "€8,650"]


def test_saved_work_and_a_lecture_are_told_from_a_table():
    with pytest.raises(dtviz.DtvizError, match="Lecture page"):
        dtviz.read_table(b'format = 1\ntitle = "Week 5"\n\n[[stop]]\nlink = "/"')
    with pytest.raises(dtviz.DtvizError, match="Open saved work"):
        dtviz.read_table(b'{"format":"dtviz work","version":1,"link":"","notes":{},"files":{}}')


def test_a_workbooks_numbers_stay_as_they_are_under_a_decimal_comma():
    book = workbook(
        one=[["pH", "mass", "rain", "y"], ["5.8", "1.125", " 4,5", "a"], ["6", "2.25", " 1.250", "b"]]
    )
    frame = read(book, decimal=",").frame
    assert frame.iloc[:, :3].to_numpy().tolist() == [[5.8, 1.125, 4.5], [6, 2.25, 1250]]


@pytest.mark.parametrize(("typed", "value"), [("2,9", 2.9), ("3", 3)])
def test_cells_after_a_comma_and_a_space_may_have_decimal_commas(typed, value):
    table = read(f"Soi, Azot, Productie\nGlosa, 80, 4,3\nIzvor, 120, 5,1\n\nPitar, 0, {typed}\n")
    assert table.frame.to_numpy().tolist() == [["Glosa", 80, 4.3], ["Izvor", 120, 5.1], ["Pitar", 0, value]]


HARVEST = "Soi, Azot, Productie, Udat\nGlosa, 80, 4,3, da\nIzvor, 120, 5,1, nu\nPitar, 0, 3, nu\nAlex, 40, 3,5, da\n"


@pytest.mark.parametrize("slip", [("Soi", "Tema 3\nSoi"), ("3, nu", "3,nu"), ("Izvor, ", "Izvor,")])
def test_a_title_or_a_missing_space_leaves_decimal_commas_whole(slip):
    assert read(HARVEST.replace(*slip)).frame.equals(read(HARVEST).frame)


@pytest.mark.parametrize("end", [",", "", ", "])
def test_new_rows_that_leave_their_answer_off_keep_their_decimal_commas(end):
    table = read(
        f"Zi, Soi, Azot, Productie, Udat\n1, Glosa, 80, 4,3{end}\n2, Pitar, 0, 3{end}\n", target="Soi"
    )
    assert table.frame["Productie"].tolist() == [4.3, 3]


def test_the_line_with_a_split_number_is_the_one_that_is_blamed():
    with pytest.raises(dtviz.DtvizError, match="Line 5 "):
        read(HARVEST.replace("3,5", "3, 5"))


def test_a_missing_space_among_whole_numbers_makes_no_decimal():
    assert read("x, y, z\n1, 2, 3\n4, 5,6\n7, 8, 9\n").frame["z"].tolist() == [3, 6, 9]
    assert read("Title\nx,y\n1,2\n3,4\n5, 6\n").frame["y"].tolist() == [2, 4, 6]


def test_accents_are_warned_of_whatever_the_capitals():
    [warning] = read("x;y\nmică;a\nmică;b\nMica;a\nmare;b\n").reading.warnings
    assert "“mică” and “Mica”" in warning
    assert read("x;y\nmică;a\nMică;b\nmare;a\nmare;b\n", merge_case=False).reading.warnings == []


def test_a_short_header_over_what_may_be_decimal_commas_is_warned_of():
    [warning] = read("Soi,Productie\nGlosa,4,3\nIzvor,5,1\n").reading.warnings
    assert "If 4,3 on line 2 is one number" in warning
    assert read("Soi,Productie\nGlosa,4.5,3\nIzvor,5,1\n").reading.warnings == []
