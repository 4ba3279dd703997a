"""Weka's and Orange's files, quotes and encodings, as loosely as people write them."""

import shutil
import subprocess
from pathlib import Path

import chardet
import pandas as pd
import pytest

import dtviz
from tests.tables.reading import read

WEKA = Path("/usr/share/java/weka.jar")


@pytest.mark.parametrize(
    "types", ["categorical\tnumeric\tcategorical", "discrete\tcontinous\tdiscrete", "\t\t", ""]
)
def test_oranges_header_may_say_categorical_or_no_type(types):
    table = read(f"go\tt\tsky\n{types}\nclass\t\t\nyes\t1\tsun\nno\t5\train\nno\t4\tsun\n")
    assert (table.target, table.frame.t.tolist()) == ("go", [1, 5, 4])


@pytest.mark.parametrize("quotes", ["''", "‘’", "“”"])
def test_single_and_curly_quotes_are_no_part_of_a_value(quotes):
    rows = [["age", "n", "y"], ["30-39", "1", "no, never"], ["40-49", "5", "it's so"], ["30-39", "3", "a"]]
    text = "\n".join(", ".join(cell.join(quotes) for cell in row) for row in rows)
    assert read(text).frame.astype(str).to_numpy().tolist() == rows[1:]


def test_an_apostrophe_is_no_quote():
    rows = [["'90s", "dogs'"], ["'80s", "x"], ["'90s", "a,'b',c"]]
    assert read("era,y\n'90s,dogs'\n'80s,x\n'90s,\"a,'b',c\"\n").frame.to_numpy().tolist() == rows


@pytest.mark.skipif(chardet.__version__.startswith("5."), reason="chardet 5 knows few Windows encodings")
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Marcă,Preţ,An fabricaţie\n" + "".join(f"Dacia,{n}00 €,2019\n" for n in range(1, 90))),
        ("cp1254", "Hava,Sıcaklık\nGüneşli,Sıcak\nYağmurlu,Ilık\nGüneşli,Soğuk\n"),
        ("cp1253", "Καιρός,Παιχνίδι\nΉλιος,Όχι\nΆνεμος,Ναι\nΉλιος,Ναι\n"),
        ("cp949", "날씨,운동\n맑음,아니오\n흐림,예\n맑음,예\n"),
        ("cp1257", "Oras,Temperatūra\nSaulėta,Karšta\nLietinga,Vėsu\nSaulėta,Šalta\n"),
    ],
)
def test_other_windows_encodings_are_read_and_shown(encoding, text):
    table = dtviz.read_table(text.encode(encoding))
    pd.testing.assert_frame_equal(table.frame, read(text).frame)
    assert text.split()[0].split(",")[1] in table.warnings[0]


HEAD = "@relation r\n@attribute a numeric\n@attribute b {x,y}\n@data\n"
# Each file's name for `a`, and its rows, as Weka 3.6 reads them.
ARFFS = [
    (HEAD + "1 x\n2\ty\n", "a", [[1, "x"], [2, "y"]]),
    (HEAD + "1,x,\n2,y,\n", "a", [[1, "x"], [2, "y"]]),
    (
        HEAD + "1,x,{2}\n2,y {0.5}\n3,y\n{0 4},{3}\n",
        "a",
        [[1, "x", 2], [2, "y", 0.5], [3, "y", 1], [4, "x", 3]],
    ),
    (HEAD.replace("x,y", "x y") + "1,x\n2,y\n", "a", [[1, "x"], [2, "y"]]),
    (HEAD.replace("x,y", r"'5\%',y") + "1,'5\\%' % 5\n2,y\n", "a", [[1, "5%"], [2, "y"]]),
    (HEAD.replace(" a ", r" 'it\'s' ") + "1,x\n2,y\n", "it's", [[1, "x"], [2, "y"]]),
]


@pytest.mark.parametrize(("text", "name", "rows"), ARFFS)
def test_arff_is_read_as_loosely_as_weka_reads_it(text, name, rows):
    table = read(text)
    assert (table.frame.columns[0], table.frame.to_numpy().tolist(), table.target) == (name, rows, "b")
    assert dtviz.grow(table, "b").to_dict()["nodes"][0]["weight"] == sum((*row, 1)[2] for row in rows)


@pytest.mark.skipif(not (WEKA.exists() and shutil.which("java")), reason="Debian's weka is not installed")
@pytest.mark.parametrize("text", [text for text, _, _ in ARFFS])
def test_an_arff_file_is_the_table_that_weka_writes_back(text):
    command = ["java", "-cp", WEKA, "weka.filters.AllFilter"]
    tidied = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    pd.testing.assert_frame_equal(read(text).frame, read(tidied).frame)


@pytest.mark.parametrize("width", [12, 18])
def test_columns_that_are_lined_up_with_spaces_may_have_spaces_in_their_cells(width):
    rows = [["Animal", "Age group", "Adopted"], ["Guinea pig", "very old", "yes"], ["Cat", "young", "no"]]
    text = "\n".join("".join(cell.ljust(width) for cell in row) for row in rows)
    frame = dtviz.read_table(text.encode()).frame
    assert [[*frame.columns], *frame.to_numpy().tolist()] == rows
