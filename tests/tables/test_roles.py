"""Which column names the rows, which is the target, and which holds categories."""

import io

import pandas as pd
import pytest

import dtviz
from tests.tables.reading import column, every_way, read, root

CODES = "x,y\n0,a\n0,a\n1,b\n1,b\n2,a\n2,a\n"


def test_names_such_as_p_and_q_need_not_come_first():
    assert read("x,class,point\n2,a,P\n4,b,Q\n6,a,R\n8,b,S\n9,b,T\n").usable == ["x", "class"]


@pytest.mark.parametrize("names", ["PQRST", ["x1", "x2", "x3"], ["Ana", "Dan", "Ion", "Eva"]])
def test_a_first_column_of_different_labels_names_the_rows(names):
    text = "point,x,class\n" + "".join(
        f"{name},{3 * at + 2},{'ab'[at % 2]}\n" for at, name in enumerate(names)
    )
    with pytest.warns(UserWarning, match="“point” is left out"):
        traces = every_way(text, "class")
    assert [trace.to_dict()["features"] for trace in traces] == [["x"]] * 3
    assert [[*trace._tree.data.row_names] for trace in traces] == [[*names]] * 3
    assert root(dtviz.grow(read(text), "class", features=["point", "x"]))["feature"] == "point"


def test_a_frame_loses_its_identifiers_as_its_file_does():
    rows = range(1, 13)
    frame = pd.DataFrame({"PassengerId": rows, "Name": [f"Mr {n}" for n in rows], "Sex": [*"mf" * 6]})
    frame["Survived"] = [0, 1] * 5 + [1, 1]
    with pytest.warns(UserWarning, match="“Name” is left out.*name it in features"):
        trace = dtviz.grow(frame, "Survived")
    assert (trace.to_dict()["features"], len(trace.notes)) == (["Sex"], 2)
    assert trace.predict(frame).tolist() == [0, 1] * 6
    assert "leaves=12" in repr(dtviz.grow(frame, "Survived", features=["Name"]))
    with pytest.warns(UserWarning, match="PassengerId"):
        assert "leaves=12" in repr(dtviz.grow(frame.astype({"Name": "category"}), "Survived"))


def test_titanic_as_a_frame_is_titanic_as_a_file(public_tables):
    path = public_tables / "titanic_train.csv"
    with pytest.warns(UserWarning, match="Name"):
        from_frame = dtviz.grow(pd.read_csv(path), "Survived")
    assert from_frame.to_text() == dtviz.grow(dtviz.read_table(path), "Survived").to_text()


def animals(header):
    rows = zip(
        "ABCDEF",
        ["mammal", "bird", "fish"] * 2,
        [4, 2, 0, 2, 2, 0],
        ["fur", "down", "scales"] * 2,
        strict=True,
    )
    return read(header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))


@pytest.mark.parametrize(
    "name",
    ["Classification", "Clasificare", "Decizia", "Output", "WillWait", "Play Tennis", "Ţintă", "Verdict"],
)
def test_an_outcome_is_known_by_its_usual_names(name):
    table = animals(f"name,{name},Legs,Cover")
    assert (table.target, table.likely_targets) == (name, ())


@pytest.mark.parametrize("name", ["Risk group", "Tipul", "Dangerous?"])
def test_the_last_column_is_unsure_beside_a_likelier_one(name):
    assert animals(f"name,{name},Legs,Cover").likely_targets == ("Cover", name)


def test_id3_takes_a_few_whole_numbers_as_categories_and_says_so():
    for trace in every_way(CODES, algorithm="id3"):
        # Three pure branches, so the gain is the entropy of 4 against 2.
        assert (root(trace)["groups"], root(trace)["gain"]) == (
            [[0], [1], [2]],
            pytest.approx(0.9183, abs=1e-4),
        )
        assert "ID3 takes them as categories" in trace.notes[0]
        assert trace.predict(pd.DataFrame({"x": ["1", 2.0, 0]})).tolist() == [*"baa"]
    frame = read(CODES).frame
    for numbers in (
        read(CODES, kinds={"x": "number"}),
        frame.astype({"x": float}),
        read(column([2, 4, 6, 8, 10])),
    ):
        assert root(dtviz.grow(numbers, "y", algorithm="id3"))["kind"] == "threshold"
    assert root(dtviz.grow(frame, "y"))["kind"] == "threshold"


@pytest.mark.parametrize("odd", ["Cluj.", "Ｃｌｕｊ"])
def test_a_full_stop_and_wide_letters_are_spellings(odd):
    text = column(["Cluj", "Arad", "Cluj", "Arad", odd])
    assert (read(text).frame.x.nunique(), read(text, merge_case=False).frame.x.nunique()) == (2, 3)
    assert f"“Cluj” and “{odd}” as one label" in read(text).notes[1]
    assert dtviz.grow(read(text), "y").predict(pd.DataFrame({"x": ["Ａｒａｄ", "Arad."]})).tolist() == [*"bb"]
    frame = pd.read_csv(io.StringIO(text), sep=";").assign(y=["Yes", "No", "Yes", "No", "yes"])
    merged, apart = dtviz.grow(frame, "y"), dtviz.grow(frame.astype("category"), "y")
    assert (len(merged.to_dict()["nodes"]), merged.predict(frame).tolist()) == (
        3,
        ["Yes", "No"] * 2 + ["Yes"],
    )
    assert (f"“Cluj” and “{odd}” as one label" in merged.notes[0], len(apart.to_dict()["nodes"])) == (True, 4)


def test_a_long_list_of_categories_is_cut_short_unless_all_are_asked_for():
    frame = pd.DataFrame({"town": [f"t{n}" for n in range(92)] * 3, "y": [*"ab" * 46] * 3})
    trace = dtviz.grow(frame, "y", categorical="binary")
    assert ("or 39 more" in str(trace), "to_text()" in str(trace), "t90" in str(trace)) == (True, True, False)
    assert all(f"t{n}" in trace.to_text() for n in range(92))


def test_a_pupils_class_is_no_sure_target_beside_an_outcome():
    table = read("Clasa;Nota;Promovat\nX A;4;nu\nX B;6;da\nX A;8;da\nX B;3;nu\n")
    assert (table.target, table.likely_targets) == ("Clasa", ("Clasa", "Promovat"))


def test_absences_among_whole_marks_are_named():
    table = read(column([*range(4, 11)] * 4 + ["abs"] * 5))
    assert [warning.key for warning in table.reading.warnings] == ["read.strays_category"]


@pytest.mark.parametrize(("cells", "kind"), [("1 2 4 5", "id"), ("1 5 2 4", "number")])
def test_a_sheets_row_numbers_may_have_a_gap(cells, kind):
    lines = "".join(f"{cell},{at}.5,{'ab'[at % 2]}\n" for at, cell in enumerate(cells.split()))
    assert dtviz.read_table(f"Nr.,x,y\n{lines}".encode()).columns[0].kind == kind


@pytest.mark.parametrize(("second", "likely"), [("furnished", ["furnished", "price"]), ("class", [])])
def test_a_last_column_with_a_stray_word_may_still_be_the_one_to_predict(second, likely):
    rows = [
        f"{30.5 + at},{'yes' if at % 3 else 'no'},{400 + 7 * at if at else 'negotiable'}" for at in range(30)
    ]
    table = read("\n".join([f"area,{second},price", *rows]))
    assert (table.target, [*table.likely_targets]) == (second, likely)
