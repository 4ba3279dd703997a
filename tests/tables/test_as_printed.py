"""Tables as textbooks, exams and labs print them give the tree that the key has."""

import datetime
import io
import shutil
import subprocess
from pathlib import Path

import chardet
import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.cli import main
from dtviz.tables.new_rows import read_rows
from dtviz.tables.retyping import editable, retyped

WEKA = Path("/usr/share/java/weka.jar")
# Tan, Steinbach and Kumar's incomes. Their best cut is between 95 and 100, with a Gini of 0.3.
COUNTS = "A,B,Yes,No\n0,0,4,30\n0,1,12,3\n1,0,9,0\n1,1,20,2\n"
CODES = "x,y\n0,a\n0,a\n1,b\n1,b\n2,a\n2,a\n"


def read(text, **overrides):
    return dtviz.read_table(text.encode(), **overrides)


def column(cells, labels=None, name="x"):
    rows = zip(cells, labels or "ab" * len(cells), strict=False)
    return f"{name};y\n" + "".join(f"{cell};{label}\n" for cell, label in rows)


def root(trace):
    return trace.to_dict()["nodes"][0]["split"]


def every_way(text, target="y", **options):
    """The tree from the file, from the file after the app has written it again, and from a DataFrame."""
    table = read(text)
    content, arguments = retyped(table, editable(table))
    frame = pd.read_csv(io.StringIO(text), sep=table.reading.separator)
    return [
        dtviz.grow(one, target, **options) for one in (table, dtviz.read_table(content, **arguments), frame)
    ]


def test_names_such_as_p_and_q_need_not_come_first():
    assert read("x,class,point\n2,a,P\n4,b,Q\n6,a,R\n8,b,S\n9,b,T\n").usable == ["x", "class"]


def test_ampersands_and_backslashes_alone_make_no_latex():
    assert read("a,b\nx&y\\\\z,1\nx&w\\\\z,2\n").frame.b.tolist() == [1, 2]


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


@pytest.mark.parametrize(
    "types", ["categorical\tnumeric\tcategorical", "discrete\tcontinous\tdiscrete", "\t\t", ""]
)
def test_oranges_header_may_say_categorical_or_no_type(types):
    table = read(f"go\tt\tsky\n{types}\nclass\t\t\nyes\t1\tsun\nno\t5\train\nno\t4\tsun\n")
    assert (table.target, table.frame.t.tolist()) == ("go", [1, 5, 4])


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


LATEX = r"""\begin{table}[h] \centering \caption{Who buys? 50\% do}
\begin{tabular}{|p{2cm}|r|c|} \toprule % the head
\textbf{V\^{a}rst\u{a}} & $x_{1}$ & {\bf R\&D} \\ \midrule
\multirow{2}{*}{$\leq 30$} & $-1.5$ & $+$ \\[2pt]
  & 2.5 & \multicolumn{1}{c|}{$-$} \\ \cline{1-2}
31--40 & 4 & $+$ \\
\bottomrule
\end{tabular} \end{table}"""


@pytest.mark.parametrize("text", [LATEX, "\n".join(LATEX.splitlines()[2:6])])
def test_a_latex_tabular_is_a_table(text):
    assert read(text).frame.to_dict("list") == {
        "Vârstă": ["≤ 30", "≤ 30", "31–40"],
        "x1": [-1.5, 2.5, 4],
        "R&D": ["+", "-", "+"],
    }


DAYS = [datetime.date(2024, 1, 5) + datetime.timedelta(9 * n) for n in range(8)]


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%b %d, %Y", "%A %d %B %Y", "%Y%m%d"]
)
def test_dates_are_features_when_nothing_else_is(form):
    text = column([f"{day:{form}}" for day in DAYS], "aaaabbbb", "date")
    for trace in every_way(text):
        # Half-way from 1 to 10 February is noon on the 5th.
        assert ("date ≤ 2024-02-05 →" in trace.to_text(), trace.notes) == (True, [])
        new = [f"{datetime.date(2024, 2, 5):{form}}", f"{datetime.date(2024, 2, 6):{form}}", "2024-02-06"]
        assert trace.predict(pd.DataFrame({"date": new})).tolist() == [*"abb"]


@pytest.mark.parametrize("kind", [pd.to_datetime, list, lambda days: pd.to_datetime(days, utc=True)])
def test_a_frames_dates_are_features_on_request(kind):
    frame = pd.DataFrame({"on": kind(DAYS), "x": [1.5, 2.5] * 4, "y": [*"aaaabbbb"]})
    with pytest.warns(UserWarning, match="holds dates"):
        assert dtviz.grow(frame, "y").to_dict()["features"] == ["x"]
    trace = dtviz.grow(frame, "y", features=["on", "x"])
    assert root(trace)["threshold"] == datetime.datetime(2024, 2, 5, 12, tzinfo=datetime.UTC).timestamp()
    assert trace.predict(frame).tolist() == [*"aaaabbbb"]
    with pytest.raises(dtviz.DtvizError, match="row 1 says “soon”"):
        trace.predict(frame.assign(on="soon"))


@pytest.mark.parametrize(
    ("cells", "threshold"),
    [
        (["9:00", "1:30 pm"], "11:15"),
        (["2024-01-01 10:00", "2024-01-01T13:01+02:00"], "2024-01-01 10:30"),
        (["marți, 1 ianuarie 2019", "3 mai 2019"], "2019-03-03"),
    ],
)
def test_times_and_romanian_months_are_read(cells, threshold):
    assert f"x ≤ {threshold} →" in dtviz.grow(read(column(cells * 2)), "y").to_text()


def test_dates_that_read_two_ways_say_which_was_taken():
    text = column(["01/02/2024", "03/02/2024"] * 2)
    assert "01/02/2024 with the day first" in dtviz.grow(read(text), "y").notes[0]
    assert "x ≤ 2024-02-01 " in dtviz.grow(read(text, date_order="mdy"), "y").to_text()
    trace = dtviz.grow(read(column(["13/02/2024", "14/02/2024", "02/15/2024"])), "y")
    assert ("“02/15/2024” is not a date" in trace.notes[0], np.isnan(trace._tree.data.columns[0][2])) == (
        True,
        True,
    )


def test_a_long_list_of_categories_is_cut_short_unless_all_are_asked_for():
    frame = pd.DataFrame({"town": [f"t{n}" for n in range(92)] * 3, "y": [*"ab" * 46] * 3})
    trace = dtviz.grow(frame, "y", categorical="binary")
    assert ("or 39 more" in str(trace), "to_text()" in str(trace), "t90" in str(trace)) == (True, True, False)
    assert all(f"t{n}" in trace.to_text() for n in range(92))


def latex_column(cells):
    rows = "".join(rf"{cell} & {'ab'[at % 2]} \\ " for at, cell in enumerate(cells))
    return read(rf"\begin{{tabular}}{{cc}} v & y \\ {rows} \end{{tabular}}").frame["v"].tolist()


def test_a_latex_formula_of_plain_numbers_is_its_value():
    values = {
        r"$\frac{1}{4}$": 0.25,
        r"$-\dfrac{3}{8}$": -0.375,
        r"$\tfrac12$": 0.5,
        r"$2\frac{1}{8}$": 2.125,
        r"$10^{2}$": 100,
        r"$2^5$": 32,
        r"$1.5 \times 10^{-3}$": 0.0015,
        r"$3\cdot 10^4$": 30000,
        r"$\sqrt{2}$": 1.41421356237,
        "--": np.nan,
    }
    assert latex_column(values) == pytest.approx([*values.values()], nan_ok=True)


@pytest.mark.parametrize(
    "cell",
    [
        r"\frac{1}{0}",
        r"\frac{1+1}{2}",
        r"2^{0.5}",
        r"2^{1+2}",
        r"\sqrt[3]{8}",
        r"101_2",
        r"\binom{4}{2}",
        r"\sqrt{1+3}",
        r"0.\overline{3}",
        r"\log 2",
    ],
)
def test_another_latex_formula_is_no_number(cell):
    assert isinstance(latex_column([f"${cell}$"] * 4)[0], str)


def test_a_pupils_class_is_no_sure_target_beside_an_outcome():
    table = read("Clasa;Nota;Promovat\nX A;4;nu\nX B;6;da\nX A;8;da\nX B;3;nu\n")
    assert (table.target, table.likely_targets) == ("Clasa", ("Clasa", "Promovat"))


def test_absences_among_whole_marks_are_named():
    table = read(column([*range(4, 11)] * 4 + ["abs"] * 5))
    assert [warning.key for warning in table.reading.warnings] == ["read.strays_category"]
