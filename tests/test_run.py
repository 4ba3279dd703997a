"""run.py's install, with a stand-in for pip."""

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
        ("ERROR: something else", "Delete the folder"),
    ],
)
def test_a_failed_install_gives_a_remedy_and_keeps_the_log(install, tmp_path, line, remedy):
    with pytest.raises(SystemExit, match=remedy):
        install(["Collecting pygraphviz", line], 1)
    assert line in (tmp_path / "install.log").read_text()
    assert not list(tmp_path.glob("installed*"))
