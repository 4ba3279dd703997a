"""run.py's install, with a stand-in for pip."""

import ast
import subprocess

import pytest

import run


@pytest.fixture
def install(monkeypatch, tmp_path):
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run.venv, "create", lambda *given, **options: None)
    start = subprocess.Popen

    def with_pip(lines, status):
        script = f"import sys; print({chr(10).join(lines)!r}); sys.exit({status})"
        monkeypatch.setattr(
            run.subprocess, "Popen", lambda _, **how: start([run.sys.executable, "-S", "-c", script], **how)
        )
        run.install("")

    return with_pip


def test_an_install_prints_a_few_lines_and_only_once(install, capsys):
    lines = [*(f"Collecting package{n}" for n in range(200)), "Installing collected packages: a, b"]
    install(lines, 0)
    printed = capsys.readouterr()
    assert (printed.out, len(printed.err.splitlines())) == ("", 4)
    install(lines, 1)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("ERROR: Failed building wheel for pygraphviz", "x64 Python"),
        ("WARNING: Retrying after connection broken by 'NewConnectionError'", "internet connection"),
        ("ERROR: [Errno 28] No space left on device", "Free 1 GB"),
        ("ERROR: No matching distribution found for pyarrow>=17", r"not ready for Python 3\.\d+.*too new"),
        ("error: metadata-generation-failed", "too new"),
        ("ERROR: something else", "Delete the folder"),
    ],
)
def test_a_failed_install_gives_a_remedy_and_keeps_the_log(install, tmp_path, line, remedy):
    with pytest.raises(SystemExit, match=remedy):
        install(["Collecting pygraphviz", line], 1)
    assert line in (tmp_path / "install.log").read_text()
    assert not list(tmp_path.glob("installed*"))


@pytest.mark.parametrize("minor", [7, 9, 10])
def test_an_old_python_is_told_the_version_that_is_needed(monkeypatch, minor):
    ast.parse((run.ROOT / "run.py").read_text(encoding="utf-8"), feature_version=(3, minor))
    assert 'requires-python = ">=3.11"' in (run.ROOT / "pyproject.toml").read_text(encoding="utf-8")
    monkeypatch.setattr(run.sys, "version_info", (3, minor, 2))
    with pytest.raises(SystemExit, match=f"needs Python 3.11 or later, and this is Python 3.{minor}"):
        run.main([])
