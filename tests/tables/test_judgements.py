"""What the reader makes of columns and rows that courses' tables have."""

import random

import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz import progress
from dtviz.cli import main
from dtviz.tables import delimited
from dtviz.tables.bundled import BUNDLED
from dtviz.tables.numbers import Numerals
from tests.tables.reading import read


def tennis(first):
    frame = dtviz.read_table(BUNDLED["play_tennis"].path).frame.iloc[:, -5:]
    return read(frame.set_axis(range(1, 15)).to_csv(index_label=first))


@pytest.mark.parametrize("name", ["Day", "RID", "Tid", "Zi", "Lp.", "编号", "№"])
def test_a_first_column_that_counts_the_rows_is_left_out(name):
    table = tennis(name)
    assert (table.counter, name in table.usable) == (name, False)
    assert "only counts the rows" in table.left_out[name]
    assert "leaves=5" in repr(dtviz.grow(table, table.target, criterion="entropy"))


@pytest.mark.parametrize("name", ["x", "X1", "hours", "Age", "Vârsta", "t (s)"])
def test_it_stays_if_it_is_named_as_a_measure(name):
    assert name in tennis(name).usable


def test_it_stays_if_it_is_the_only_feature_or_is_asked_for():
    rows = [f"{n},{n % 3},{'ab'[n > 4]}" for n in range(1, 9)]
    assert read("Day,y\n" + "".join(f"{n},{'ab'[n > 4]}\n" for n in range(1, 9))).usable == ["Day", "y"]
    assert read("\n".join(["Day,z,y", *rows]), features=["day"]).usable == ["Day"]


@pytest.mark.parametrize(
    ("name", "task"),
    [("class", "classification"), ("Wine class", "classification"), ("class size", "regression")],
)
def test_a_target_named_as_a_class_is_classified(name, task):
    table = read(f"a,{name}\n3,1\n9,2\n4,5\n7,5\n")
    assert dtviz.grow(table, name).to_dict()["task"] == task


CELLS = {
    "i": lambda n: 1000 + 7 * n,
    "f": lambda n: round(n * 1.37 % 9, 2),
    "2": lambda n: "MB"[n % 2],
    "3": lambda n: "pqr"[n % 3],
    "?": lambda n: ("yes", "no")[n % 2],
    "=": lambda n: "same",
}


def table_of(header, kinds):
    return "\n".join([header, *(",".join(str(CELLS[kind](n)) for kind in kinds) for n in range(30))])


@pytest.mark.parametrize(
    ("header", "kinds", "likely"),
    [
        ("id,diagnosis,radius,texture", "i2ff", ["diagnosis"]),
        ("class,cap,odor,habitat", "2333", ["class"]),
        ("PassengerId,Survived,Pclass,Fare,Embarked", "i?3f3", ["Survived"]),
        ("a,b,c,source", "ff3=", ["c"]),
        ("a,b,c,class", "ff3=", ["c"]),
        ("sex,age,height,weight", "2fff", ["weight"]),
        ("Vehicle class,engine,CO2", "3ff", ["CO2", "Vehicle class"]),
        ("species,size,price", "3ff", ["price", "species"]),
        ("smoker,age,bmi,charges", "?fff", ["charges", "smoker"]),
        ("price,area,age,distance", "ffff", ["price", "distance"]),
        ("", "2" + "f" * 12, ["Column 1", "Column 13"]),
    ],
)
def test_the_target_is_weighed_by_name_place_and_contents(header, kinds, likely):
    table = read(table_of(header, kinds))
    assert (table.target, list(table.likely_targets)) == (likely[0], likely if likely[1:] else [])
    assert any("not sure" in warning for warning in table.warnings) == bool(likely[1:])


@pytest.mark.parametrize("marks", [("train", "Test"), ("antrenare", "validare")])
def test_a_last_column_that_marks_the_test_rows_is_not_the_first_guess(marks):
    rows = [f"{n}.5,{'ab'[n % 2]},{'yes' if n % 3 else 'no'},{marks[n > 7]}" for n in range(12)]
    table = dtviz.read_table("\n".join(["Km,Kind,Late,Set", *rows]).encode())
    assert (table.target, table.likely_targets) == ("Late", ("Late", "Set"))


def test_a_last_question_that_few_answer_is_not_a_sure_target():
    rows = (f"{at % 5},{('good', 'bad')[at % 2]},{('', 'no', '', 'tired')[at % 4]}\n" for at in range(20))
    table = dtviz.read_table(("Sleep,Your mood?,Anything else?\n" + "".join(rows)).encode())
    assert table.likely_targets == ("Anything else?", "Your mood?")


def test_the_command_says_when_it_is_unsure_and_finds_a_target_in_other_capitals(tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text(table_of("SMOKER,age,bmi,charges", "?fff"))
    assert main(["grow", str(path)]) == 0
    said = capsys.readouterr().err
    assert ("Also likely: SMOKER" in said, "with --target" in said) == (True, True)
    assert main(["grow", str(path), "--target", "Smoker", "--json"]) == 0
    printed = capsys.readouterr()
    assert ('"target": "SMOKER"' in printed.out, printed.err) == (True, "")


def test_a_name_that_two_columns_match_is_refused():
    frame = pd.DataFrame({"RESULT": [1, 2], "result": [1, 2], "x": [1, 2]})
    assert dtviz.grow(frame, "result").to_dict()["target"] == "result"
    with pytest.raises(dtviz.DtvizError, match="Result"):
        dtviz.grow(frame, "Result")


@pytest.mark.parametrize(
    "cells", [["1.5", "2.5", "10", "11"], ["1,5", " 2,5", "10", "11"], [1.5, "2.5", 10, "11"]], ids=repr
)
def test_a_frames_numbers_may_be_text(cells):
    frame = pd.DataFrame({"x": [*cells, "?", None], "y": list("aabbbb")}, index=list("uvwxyz"))
    trace = dtviz.grow(frame, "y")
    assert trace.to_dict()["nodes"][0]["split"]["threshold"] == 6.25
    assert trace.predict(frame).tolist() == list("aabbbb")
    assert frame.x.tolist()[:4] == cells


def test_a_frames_target_of_text_is_a_number_or_keeps_its_labels():
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "y": ["1.5", "2.5", "7", "9"], "c": ["0", "0", "1", "1"]})
    assert dtviz.grow(frame, "y").predict(frame).tolist() == [1.5, 2.5, 7, 9]
    assert dtviz.grow(frame, "c").predict(frame).tolist() == ["0", "0", "1", "1"]


def test_a_frames_numbers_with_a_stray_word_are_left_out_with_a_note():
    frame = pd.DataFrame(
        {"x": [*map(str, np.arange(30) * 1.5), "absent"], "z": range(31), "y": [*"ab" * 15, "a"]}
    )
    trace = dtviz.grow(frame, "y")
    assert trace.to_dict()["features"] == ["z"]
    assert "“absent”" in trace.notes[0]


@pytest.mark.parametrize(
    ("ordered", "groups"), [(True, [["high", "mid"], ["low"]]), (False, [["high", "low"], ["mid"]])]
)
def test_two_way_splits_keep_the_order_of_a_category(ordered, groups):
    # By hand, Gini after {low} is 2/7, after {high} 12/35, and after {mid} 0.
    size = pd.Categorical(["low"] * 3 + ["mid"] * 2 + ["high"] * 2, ["low", "mid", "high"], ordered)
    trace = dtviz.grow(pd.DataFrame({"size": size, "y": list("aaabbaa")}), "y", categorical="binary")
    assert trace.to_dict()["nodes"][0]["split"]["groups"] == groups
    assert len(trace.candidates(0, "size")) == (2 if ordered else 3)
    assert trace._tree.data.take(np.arange(4)).features[0].ranks == ((2, 0, 1) if ordered else None)


def test_codes_with_zeros_in_front_are_categories_as_typed():
    text = "code,y\n" + "007,a\n012,b\n120,a\n" * 2
    assert read(text).frame.code.tolist()[:3] == ["007", "012", "120"]
    assert read(text, kinds={"code": "number"}).frame.code.tolist()[:3] == [7, 12, 120]
    assert dtviz.grow(pd.DataFrame({"c": ["007", "120"] * 2, "y": [*"abab"]}), "y").to_dict()["nodes"][0][
        "split"
    ]["groups"] == [["007"], ["120"]]


@pytest.mark.parametrize(
    "text", ["n,y\n07,a\n5,b\n12,a\n", "age,y\n07,a\n15,b\n12,a\n", "n,y\n0,a\n10,b\n0,a\n"]
)
def test_a_zero_in_front_does_not_always_make_a_code(text):
    assert read(text).columns[0].kind == "number"


@pytest.mark.parametrize("short", [1, 4])
def test_rows_may_omit_their_last_empty_cells(short):
    table = read("y,a,b,c\np,1,2,3\n" + "q,4\n" * short + "p,5,6,7\n")
    assert table.frame.fillna(0).to_numpy().tolist() == [
        ["p", 1, 2, 3],
        *[["q", 4, 0, 0]] * short,
        ["p", 5, 6, 7],
    ]
    assert "ine 3" in table.warnings[0]


@pytest.mark.parametrize(
    ("encoding", "named", "words"),
    [
        ("gbk", "GBK", ["色泽", "青绿", "乌黑", "浅白"]),
        ("shift_jis", "Shift-JIS", ["天気", "晴れ", "曇り", "あめ"]),
    ],
)
def test_chinese_and_japanese_files_get_their_letters(encoding, named, words):
    text = f"{words[0]},x\n" + "".join(f"{words[1 + n % 3]},0.{n}97\n" for n in range(17))
    table = dtviz.read_table(text.encode(encoding))
    assert table.frame[words[0]].tolist()[:3] == words[1:]
    assert named in table.warnings[0]


def test_one_accent_at_the_end_of_a_long_file_counts():
    text = "x,y\n" + "1,tea\n" * 50_000 + "2,café\n"
    assert [dtviz.read_table(text.encode(name)).frame.y.iloc[-1] for name in ("utf-8", "cp1252")] == [
        "café"
    ] * 2


def test_a_failed_formula_is_a_missing_cell():
    table = read("x,y\n1.5,a\n#DIV/0!,b\n3,a\n", missing=[])
    assert table.frame.x.fillna(0).tolist() == [1.5, 0, 3]
    assert "#DIV/0!" in table.notes[0]


@pytest.mark.parametrize("units", ["cm,kg,", "(cm),,", "[m],[kg],-"])
def test_a_row_of_units_is_left_out(units):
    table = read(f"height,weight,y\n{units}\n170,60,a\n180,85,b\n165,55,a\n")
    assert table.frame.height.tolist() == [170, 180, 165]
    assert "units" in table.warnings[0]


@pytest.mark.parametrize("cells", [[7, 8, 10], ["Paris", "New York", "Rome", "Rome"]], ids=repr)
def test_a_single_column_may_have_a_space_in_its_name(cells):
    assert read("\n".join(["Final answer", *map(str, cells)])).frame["Final answer"].tolist() == cells


ODD_LINES = [
    "",
    ",,",
    "1,2",
    '1, "a,b",p',
    '1,"a\nb",p',
    '1,"a""b",p',
    "---,---,---",
    "# note",
    "?, 2 ,NA",
    '1,2,"p',
    "1,2,p,4",
]


@pytest.mark.parametrize("odd", ODD_LINES)
@pytest.mark.parametrize("ending", ["", "\n3,4,q\n\n"])
def test_reading_in_bulk_changes_nothing(monkeypatch, odd, ending):
    text = (
        "A title\n\nx,z,y\n"
        + "".join(f"{n % 7}.5,{n % 5},{'pq'[n % 2]}\n" for n in range(110))
        + odd
        + ending
    )

    def outcome(cells):
        monkeypatch.setattr(delimited, "BULK_CELLS", cells)
        try:
            table = read(text)
        except dtviz.DtvizError as error:
            return str(error)
        return table.frame.to_csv(), table.columns, table.notes

    assert outcome(0) == outcome(10**9)


def test_casting_a_column_agrees_with_the_patterns():
    rng, cast = random.Random(0), 0
    for _ in range(300):
        mark = rng.choice(".,")
        parts = [
            ["", "", "-", "+"],
            ["", "0", "7", "12", "1234"],
            ["", mark],
            ["", "5", "250", "250"],
            ["", "", "e2", "x"],
        ]
        cells = pd.Series(["".join(map(rng.choice, parts)) for _ in range(2)], dtype=str)
        if quick := Numerals.cast(cells):
            slow, cast = Numerals(cells, []), cast + 1
            assert (quick.marks, quick.ambiguous.tolist()) == (slow.marks, slow.ambiguous.tolist())
            for one in ".,":
                np.testing.assert_array_equal(quick.values(one, strict=True), slow.values(one, strict=True))
    assert cast > 50


def test_reading_reports_its_progress():
    shares = []
    with progress.listening(lambda _, share: shares.append(share)):
        read("a,b,y\n1,2,p\n3,4,q\n")
    assert shares == sorted(shares)
    assert shares[0] < 0.1 < 0.9 < shares[-1] <= 1


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("algorithm", [None, "id3"])
@pytest.mark.parametrize("target", [[*"aabbab"], [0, 0, 1, None, 0, 1]])
def test_a_small_frames_floats_are_read_as_a_large_ones_are(monkeypatch, algorithm, target):
    columns = {
        "id": [1.0, 2, 3, 4, 5, 6],
        "date": [20240101.0 + day for day in range(6)],
        "code": [1, 2, None, 1, 2, 1],
        "size": [0.5, None, 1.5, 2.5, 0.5, 3],
        7: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6],
    }
    frame = pd.DataFrame(columns | {"y": target}, index=range(12, 0, -2))
    small = dtviz.grow(frame, "y", algorithm=algorithm)
    monkeypatch.setattr("dtviz.tables.encode.MAX_SMALL_ROWS", 0)
    large = dtviz.grow(frame, "y", algorithm=algorithm)
    assert (small.to_dict(), small.notes) == (large.to_dict(), large.notes)


def test_labels_that_differ_only_in_accents_stay_apart_with_a_warning():
    table = dtviz.read_table("x,y\nmică,a\nmare,b\nmică,a\nmica,b\nmare,b\n".encode())
    assert (table.frame["x"].nunique(), sum("“mică” and “mica”" in one for one in table.warnings)) == (3, 1)
