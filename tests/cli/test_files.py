"""A command never loses a file, and never ends in a traceback."""

import errno
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from dtviz.cli import main

PRICES = "Rooms,Price,Area,Year\n1,50,30,1990\n2,80,55,2001\n3,130,80,1985\n4,150,95,2010\n2,75,52,1999\n"
COMMAND = [sys.executable, "-m", "dtviz"]


@pytest.fixture(autouse=True)
def small_site(monkeypatch, tmp_path):
    """A site has a page for each table, which names its target, and little else."""

    def site_files(tables, language, *_):
        yield from (
            (name, b"ours") for name in ("index.html", "en/index.html", "assets/site.css", ".nojekyll")
        )
        yield from ((f"en/{table.name}.html", table.tree.data.target_name.encode()) for table in tables)

    monkeypatch.setattr("dtviz.cli.site.BUNDLED", {})
    monkeypatch.setattr("dtviz.cli.site.site_files", site_files)
    monkeypatch.chdir(tmp_path)
    Path("prices.csv").write_text(PRICES)
    Path("flats.csv").write_text(PRICES)


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["index.html", "en/index.html", "assets/site.css"])
@pytest.mark.parametrize("written_before", [False, True])
def test_a_site_replaces_no_file_of_the_users(name, written_before, capsys):
    assert not written_before or not main(["site", "-o", "mine"])
    (own := Path("mine", name)).parent.mkdir(parents=True, exist_ok=True)
    own.write_text("my own")
    before = contents()
    assert (main(["site", "-o", "mine"]), contents()) == (2, before)
    assert str(own) in capsys.readouterr().err


@pytest.mark.parametrize("digests", [True, False])
def test_a_site_written_again_drops_only_its_own_old_pages(digests):
    assert not main(["site", "prices.csv", "--target=Price", "-o", "mine"])
    Path("mine/en/notes.html").write_text("my own")
    if not digests:
        manifest = Path("mine/dtviz-site.txt")
        manifest.write_text("\n".join(manifest.read_text().split()[::2]))
    assert not main(["site", "flats.csv", "--target=Price", "-o", "mine"])
    assert sorted(path.stem for path in Path("mine/en").iterdir()) == ["flats", "index", "notes"]


@pytest.mark.parametrize(
    ("targets", "published"),
    [
        ([], {}),
        (["Price"], {"prices": "Price", "flats": "Price"}),
        (["flats=Area"], {"flats": "Area"}),
        (["flats=Area", "Price"], {"prices": "Price", "flats": "Area"}),
    ],
)
def test_a_site_takes_a_target_for_each_table_and_publishes_no_unsure_guess(targets, published, capsys):
    flags = [f"--target={target}" for target in targets]
    assert not main(["site", ".", *flags, "-o", "site"])
    pages = {page.stem: page.read_text() for page in Path("site/en").iterdir() if page.stem != "index"}
    assert pages == published
    assert ('--target "prices=' in capsys.readouterr().err) == ("prices" not in published)


def test_a_target_that_no_table_has_is_refused(capsys):
    assert (main(["site", "prices.csv", "--target=flats=Price", "-o", "site"]), Path("site").exists()) == (
        2,
        False,
    )
    assert "flats=Price" in capsys.readouterr().err


def test_a_worksheet_replaces_its_own_key_and_no_other_file():
    command = ["worksheet", "--kinds=impurity", "-o", "a.html"]
    assert (main(command), main(command)) == (0, 0)
    Path("a-key.html").write_text("my own")
    before = contents()
    assert (main([*command, "--seed=5"]), contents()) == (2, before)


@pytest.mark.parametrize(
    ("command", "room"),
    [
        ("export iris -o a.svg", 0),
        ("predict prices.csv flats.csv --target=Price -o a.csv", 0),
        ("worksheet --kinds=impurity -o a.html", 1),
        ("site prices.csv --target=Price -o mine", 3),
    ],
)
def test_a_full_disk_leaves_every_earlier_file_whole(command, room, monkeypatch, capsys):
    assert not main(command.split())
    before, write, files = contents(), Path.write_bytes, iter(range(room))

    def fill_up(path, content):
        write(path, content[:2])
        if next(files, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert (main(command.split()), contents()) == (2, before)
    assert "no room on the disk" in capsys.readouterr().err


@pytest.mark.parametrize("depth", [900, 100_000])
def test_deeply_nested_choices_get_one_short_line(depth, capsys):
    assert main(["grow", "iris", "--choices", '{"root": ' + "[" * depth + "]" * depth + "}"]) == 2
    assert len(capsys.readouterr().err) < 400


@pytest.mark.slow
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's full device")
def test_a_full_standard_output_gets_one_line():
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run([*COMMAND, "grow", "iris"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ran.returncode, ran.stderr.splitlines()[-1]) == (
        2,
        "dtviz: The output could not be written: No space left on device",
    )


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_while_the_libraries_load_is_quiet():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "grow", "iris"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "numpy" in line)
        process.send_signal(signal.SIGINT)
        assert ("Traceback" in process.stderr.read(), process.wait()) == (False, 130)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_ends_the_server_quietly():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        command = [*COMMAND, "serve", "--no-browser", f"--port={probe.getsockname()[1]}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert (server.stderr.read(), server.wait()) == ("", 130)
