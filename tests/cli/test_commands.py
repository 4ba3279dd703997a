import json
import os
import subprocess
import sys

import pytest

from dtviz.cli import main
from dtviz.cli.flags import parse
from dtviz.paths import APP_ROOT
from dtviz.text import ENGLISH


def run(capsys, *arguments):
    status = main([str(argument) for argument in arguments])
    return status, *capsys.readouterr()


def test_grow_prints_the_tree_and_its_notes_apart(capsys):
    status, out, notes = run(capsys, "grow", "study_pass", "--json")
    assert (status, json.loads(out)["nodes"][0]["split"]["threshold"]) == (0, 5)
    assert "“Student” is left out" in notes


def test_flags_reach_the_engine_and_the_hold_out(capsys):
    _, out, notes = run(capsys, "grow", "breast_cancer", "--test-share", 0.25, "--ccp-alpha", 0.015, "--json")
    assert len(json.loads(out)["nodes"]) == 9
    assert "on the test rows" in notes
    assert "≤ 2,45" in run(capsys, "grow", "iris", "--max-depth", 1, "--lang", "ro")[1]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("site a.csv --target X b.toml -o site c", {"tables": ["a.csv", "b.toml", "c"], "target": ["X"]}),
        ("serve a.csv --classroom b.csv", {"command": "serve", "tables": ["a.csv", "b.csv"]}),
        ("predict --seed 1 a.csv --stratify b.csv", {"file": "a.csv", "new_rows": "b.csv"}),
        ("export --frames 2024.csv -o a.pdf", {"file": "2024.csv", "frames": (1, None)}),
        ("export --frames 4-9 a.csv -o a.pdf", {"file": "a.csv", "frames": (4, 9)}),
        ("grow -- -a.csv", {"file": "-a.csv"}),
    ],
)
def test_files_and_options_come_in_any_order(line, expected):
    options = vars(parse(line.split(), ENGLISH, {}))
    assert {name: options[name] for name in expected} == expected


def test_inspect_takes_overrides(capsys, tmp_path):
    (path := tmp_path / "t.csv").write_text("a;b;y\n1,5;-9;x\n2,5;3;z\n4;5;x\n")
    found = json.loads(run(capsys, "inspect", path, "--json", "--missing=-9", "--kind", "a=category")[1])
    assert (found["rows"], found["target"]) == (3, "y")
    assert [(c["kind"], c["missing"]) for c in found["columns"]] == [
        ("category", 0),
        ("number", 1),
        ("category", 0),
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("grow nowhere.csv", "no file called nowhere.csv"),
        ("grow iris --target colour", "no column called “colour”"),
        ("grow iris --max-depth -1", "max_depth must be"),
        ("grow iris --max-depth deep", "--max-depth"),
        ("grow iris --test-share 1", "--test-share"),
        ("export iris -o tree.doc", "End it in one of"),
        ("export iris -o missing/tree.svg", "cannot be written"),
        ("export iris --node root.7 -o tree.svg", "no node called root.7"),
        ("worksheet --variants 0 -o sheet.html", "--variants"),
        ("serve nowhere", "no file called nowhere"),
    ],
)
def test_bad_input_gets_one_line_and_status_two(capsys, monkeypatch, tmp_path, arguments, cause):
    monkeypatch.chdir(tmp_path)
    status, out, error = run(capsys, *arguments.split())
    assert (status, out, error.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, [])
    assert cause in error


@pytest.mark.slow
def test_a_worksheet_is_the_same_in_another_process(tmp_path):
    for turn in "12":
        command = [sys.executable, "-m", "dtviz", "worksheet", "--seed", "5", "-o", tmp_path / f"{turn}.html"]
        subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": turn})
    for ending in (".html", "-key.html"):
        assert (tmp_path / f"1{ending}").read_bytes() == (tmp_path / f"2{ending}").read_bytes()


def test_importing_dtviz_loads_no_heavy_library():
    code = "import sys, dtviz; print(sorted({'streamlit', 'matplotlib', 'sklearn'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.slow
def test_the_first_page_does_not_wait_for_scikit_learn():
    code = (
        "import sys; from streamlit.testing.v1 import AppTest; "
        "page = AppTest.from_string('import app; app.main()').run(timeout=60); "
        "print(page.selectbox[0].value, 'sklearn' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=APP_ROOT).split() == [
        "iris",
        "False",
    ]
