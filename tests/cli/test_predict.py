import io

import pandas as pd
import pytest

from dtviz.cli import main


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cars.csv").write_text("km;price\n12.500;high\n-1;high\n90.000;high\n1.250.000;low\n")
    (tmp_path / "new.csv").write_text("who,km,price\n007,950.000,low\nb,-1,low\nc,20.000,fair\n")
    (tmp_path / "bad.csv").write_text("km\n22O\n")


def test_the_rows_go_to_the_output_and_their_scores_to_the_notes(capsys):
    assert main(["predict", "cars.csv", "new.csv", "--missing=-1"]) == 0
    out, notes = capsys.readouterr()
    rows = pd.read_csv(io.StringIO(out), sep=";", dtype=str)
    assert rows["prediction"].tolist() == ["low", "high", "high"]
    assert rows.iloc[0].tolist() == ["007", "950.000", "low", "low"]
    assert "Accuracy on the new rows: 33.3%" in notes
    assert [" ".join(line.split()) for line in notes.splitlines()[-3:]] == [
        "high 0 0 0",
        "low 1 1 0",
        "fair 1 0 0",
    ]


def test_its_own_output_can_be_predicted_again(capsys):
    assert main(["predict", "cars.csv", "new.csv", "-o", "out.csv"]) == 0
    assert main(["predict", "cars.csv", "out.csv", "-o", "again.csv", "--lang", "ro"]) == 0
    assert capsys.readouterr().out == ""
    assert list(pd.read_csv("again.csv", sep=";").columns[-2:]) == ["prediction (2)", "prediction"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("bad.csv", "bad.csv: “km” should hold numbers, but row 1 says “22O”"),
        ("nowhere.csv", "no file called nowhere.csv"),
        ("new.csv -o new.csv", "write over"),
    ],
)
def test_bad_input_gets_one_line(capsys, arguments, cause):
    assert main(["predict", "cars.csv", *arguments.split()]) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n"), cause in error) == ("", 1, True)
