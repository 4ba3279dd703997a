"""What the Data page says about a table, against pandas."""

import io

import pandas as pd
import pytest

from dtviz.engine.data import Unit
from dtviz.session.events import change
from dtviz.session.state import Shared
from dtviz.session.study import Study
from dtviz.session.uploads import reread
from dtviz.text import ENGLISH
from dtviz.topics.data.distribution import distribution
from tests.frames import frame_of, numbers_in
from tests.pages import open_link
from tests.tables.test_forms import workbook

MARKS = b"Marks\n\nId;Hours;Day;Passed\n1;2,5;Mon;no\n2;?;mon;no\n3;1.007,5;Tue;yes\n4;8;Mon;\n5;1;Tue;no\n"


@pytest.fixture(scope="module")
def penguins():
    return open_link("/data?data=penguins")


def card(page, name):
    """The lines under a column's name, down to its count of missing cells."""
    lines = page.lines[page.lines.index(name) + 1 :]
    return lines[: 1 + next(at for at, line in enumerate(lines) if line.endswith("missing"))]


@pytest.mark.parametrize("name", frame_of("penguins").columns)
def test_a_card_gives_a_columns_range_or_counts_and_its_missing_cells(penguins, name):
    column, (*summary, missing) = frame_of("penguins")[name], card(penguins, name)
    assert sum(numbers_in(missing)) == column.isna().sum()
    if pd.api.types.is_numeric_dtype(column):
        assert numbers_in(" ".join(summary)) == [column.min(), column.max()]
    else:
        assert summary == [f"{value} {count}" for value, count in column.value_counts().items()]


def test_the_size_and_the_cells_are_those_of_the_file(penguins):
    frame, (header, *rows) = frame_of("penguins"), penguins.enter("What to show", "rows").tables[0]
    assert "344 rows and 7 columns" in penguins.lines
    shown = pd.DataFrame(rows, columns=header).replace("", None).astype(frame.dtypes)
    pd.testing.assert_frame_equal(shown, frame)


def test_every_column_of_a_wide_table_has_a_card_on_one_page():
    page, names, shown = open_link("/data?data=wine"), list(frame_of("wine").columns), []
    for number in (1, 2):
        page = page.enter("", number)
        shown += [line for line in page.lines if line in names]
    assert shown == names


def test_rare_categories_are_counted_together():
    table = b"colour,y\n" + b"".join(
        b"%s,p\n%s,q\n" % (name, name) for name in b"a a a a b b b c c d e".split()
    )
    assert card(open_link("/data", table=table), "colour") == ["a 8", "b 6", "3 more 8", "None missing"]


def test_a_european_sheet_is_shown_as_it_was_meant():
    page = open_link("/data", table=MARKS)
    assert "5 rows and 4 columns" in page.lines
    assert card(page, "Hours") == ["1 1007.5", "1 missing"]
    assert card(page, "Day") == ["Mon 3", "Tue 2", "None missing"]
    assert numbers_in(page.line("The table starts")) == [3]
    assert "grown on 4 rows" in page.text
    assert "One row has no “Passed” and is dropped." in page.text


def test_a_correction_in_the_link_changes_what_is_counted():
    page = open_link("/data", table=MARKS, reading='{"merge_case":false,"missing":["?","8"]}')
    assert sorted(card(page, "Day")) == ["Mon 2", "None missing", "Tue 2", "mon 1"]
    assert card(page, "Hours")[-1] == "2 missing"


def test_download_has_the_table_with_its_decimal_mark_and_units():
    page = open_link("/data", table="Oraș;Notă;Trece\n=A1;7,5;da\nIași;;nu\nCluj;4,25;nu\n".encode())
    file = page.dialog("export").download("Download the CSV file").decode("utf-8-sig")
    assert [line.split(";")[1:] for line in file.replace('"', "").splitlines()[1:]] == [
        ["7,5", "da"],
        ["", "nu"],
        ["4,25", "nu"],
    ]
    assert '"=A1' not in file
    percents = open_link("/data", table=b"Seen,y\n29%,a\n46%,b\n").dialog("export")
    assert b'"29%"' in percents.download("Download the CSV file")


def test_the_reason_for_refusing_typed_text_stands_once_and_under_its_box():
    page = open_link("/data?tab=paste")
    page = page.enter(page.state.translate("data.paste_hint"), "a,b\n1,x\n2,y,3\n4,x").press("Use this table")
    [reason] = [at for at, line in enumerate(page.lines) if "Line 3 has 3 cells" in line]
    assert reason > page.lines.index(page.line("150 rows"))
    corrected = page.enter(page.state.translate("data.paste_hint"), "a,b\n1,x\n2,y\n4,x")
    assert corrected.lines.index(corrected.line("We could not open")) == reason


def test_a_few_whole_numbers_get_a_bar_each():
    bars = distribution(pd.Series(range(15), dtype=float), "number", Unit(), ENGLISH)[0]
    assert bars.count("height: 100%") == bars.count("<span") == 15


def test_a_shared_formula_arrives_in_its_box():
    label = ENGLISH("data.formula_hint")
    page = open_link("/data?tab=formula").enter(label, "A xor B").press(ENGLISH("data.use_formula"))
    assert open_link(page.shared()).widget(label).value == "A xor B"


@pytest.mark.parametrize(
    ("lang", "cell", "header"), [("ro", "3", '"x";"y"'), ("ro", "3.5", '"x","y"'), ("en", "3", '"x","y"')]
)
def test_a_table_with_no_decimals_is_saved_for_the_visitors_spreadsheet(lang, cell, header):
    page = open_link("/data", table=f"x,y\n1,a\n2,b\n{cell},a\n".encode(), lang=lang).dialog("export")
    saved = page.download(page.state.translate("export.formats.csv"))
    assert saved.decode("utf-8-sig").splitlines()[0] == header


def test_an_edit_is_used_after_the_stray_word_beside_it_has_become_missing():
    rows = [[str(at + 0.5), "died" if at == 3 else str(at * at + 0.5), "ab"[at % 2]] for at in range(30)]
    table = "\n".join(map(",".join, [["x", "height", "y"], *rows])).encode()
    rows[0][1] = "7.25"
    page = open_link("/data?tab=rows&target=y", table=table).enter("", rows)
    used = page.after(reread(strays_as_missing=["height"])).press("Use the edited table")
    assert [row[1] for row in used.tables[-1][1:5]] == ["7.25", "1.5", "4.5", ""]


def test_another_sheet_keeps_alpha_only_if_it_has_the_target():
    with pd.ExcelWriter(book := io.BytesIO()) as sheets:
        for name, target in {"cars": "price", "more": "price", "marks": "mark"}.items():
            pd.DataFrame({"x": [1, 2, 3, 5], target: [*"aabb"]}).to_excel(
                sheets, sheet_name=name, index=False
            )
    page = open_link("/data").enter("Open a file", ("book.xlsx", book.getvalue()))
    page = page.after(change(Study.alpha, 0.2))
    assert [page.after(reread(sheet=name)).state.study.alpha for name in ("more", "marks")] == [0.2, 0]


def test_a_card_counts_the_cells_that_are_no_times_as_missing():
    table = b"t,x,y\n30:06,1,a\n1:54:06,2,a\n1:10:00,3,b\n1:20:00,5,b\n"
    assert card(open_link("/data", table=table, features="t"), "t") == [
        "1:54:06",
        "1:10:00",
        "1:20:00",
        "1 missing",
    ]


@pytest.mark.parametrize(("lang", "line"), [("en", '"5.8","a"'), ("ro", '"5,8";"a"')])
def test_a_workbooks_csv_has_the_visitors_decimal_mark(lang, line):
    book = workbook(one=[["pH", "y"], ["5.8", "a"], ["6", "b"]])
    page = open_link("/data").enter("Open a file", ("soil.xlsx", book)).after(change(Shared.lang, lang))
    file = page.dialog("export").download(page.state.translate("export.formats.csv"))
    assert file.decode().splitlines()[1] == line


def test_a_large_tables_first_rows_keep_their_decimal_commas_and_units():
    table = "mass;y\n" + "".join(f"{n},5 kg;{'ab'[n % 2]}\n" for n in range(1000))
    page = open_link("/data?tab=rows").enter("Open a file", ("large.csv", table.encode()))
    assert page.widget("").element.value[1] == ["1,5 kg", "b"]


def test_a_skipped_line_is_told_under_the_box_where_it_was_typed():
    page = open_link("/data?tab=paste")
    box = next(one.label for one in page.widgets if one.kind == "area")
    page = page.enter(box, "pet\tage\ty\ncat\told\tno\ndog\tnew\tyes\nemu, old, no").press("Use this table")
    (skipped,) = (at for at, line in enumerate(page.lines) if "skipped the text" in line)
    assert skipped < page.lines.index("How we read it")


def test_a_used_edit_leads_back_to_the_unedited_table():
    page = open_link("/data?tab=rows", table=b"x,y\n1.5,a\n2.5,a\n3.5,b\n")
    edited = page.enter("", page.widget("").value[1:]).press("Use the edited table")
    assert edited.press("Back to the unedited table").widget("").value == page.widget("").value
