"""A table with a column of counts for each class."""

import io

import pandas as pd
import pytest

import dtviz
from dtviz.cli import main
from dtviz.tables.new_rows import read_rows
from dtviz.tables.retyping import editable, retyped
from tests.tables.reading import read

COUNTS = "A,B,Yes,No\n0,0,4,30\n0,1,12,3\n1,0,9,0\n1,1,20,2\n"


@pytest.mark.parametrize("pair", ["Yes,No", "+,-", "# Da,# Nu", "Class 0,Class 1", "Y=1,Y=0"])
def test_a_column_of_counts_for_each_class_is_offered(pair):
    table = read(COUNTS.replace("Yes,No", pair))
    assert table.likely_counts == tuple(pair.split(","))
    assert "look like counts" in table.warnings[0]


@pytest.mark.parametrize(
    "text", [COUNTS, "A,B,Yes,No,Total\n0,0,4,30,34\n0,1,12,3,15\n1,0,9,,9\n1,1,20,2,22\n"]
)
def test_counts_give_the_tree_of_the_rows_written_out(text):
    lines = [line.split(",") for line in COUNTS.split()[1:]]
    rows = [
        (int(a), int(b), y)
        for a, b, *ns in lines
        for y, n in zip(("Yes", "No"), ns, strict=True)
        for _ in range(int(n))
    ]
    expected = dtviz.grow(pd.DataFrame(rows, columns=["A", "B", "Class"]), "Class").to_dict()["nodes"]
    table = read(text, counts=["yes", "no"])
    content, arguments = retyped(table, editable(table))
    for one in (table, dtviz.read_table(content, **arguments)):
        trace = dtviz.grow(one, one.target)
        nodes = trace.to_dict()["nodes"]
        assert [node["value"][::-1] for node in nodes] == [node["value"] for node in expected]
    scored = read_rows(dtviz.grow(table, "Class")._tree.data, text.encode()).labelled
    assert scored.size == 80


def test_a_line_for_each_category_keeps_its_only_feature():
    text = "Age,Yes,No\n" + "".join(f"{n}0-{n}9,{n},{9 - n}\n" for n in range(1, 8))
    assert read(text, counts=["Yes", "No"]).usable == ["Age", "Class"]


def test_the_command_offers_counts_and_takes_them(tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text(COUNTS)
    assert main(["grow", str(path)]) == 0
    assert "add --counts Yes,No" in capsys.readouterr().err
    assert main(["predict", str(path), str(path), "--counts", "Yes,No"]) == 0
    assert pd.read_csv(io.StringIO(capsys.readouterr().out)).iloc[:, 4].tolist() == [
        "No",
        "Yes",
        "Yes",
        "Yes",
    ]
    assert main(["grow", str(path), "--counts", "Yes"]) != 0
