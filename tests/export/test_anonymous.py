"""A file that is handed out does not give away who the rows are."""

import io
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.cli import main
from dtviz.export.slides import slides_pdf
from dtviz.export.snapshot import Snapshot
from dtviz.session import links
from dtviz.text import ENGLISH
from tests.export.test_slides import pages
from tests.pages import open_link

NAMES = ["Ana Pop", "Bob Ray", "Cy Dean", "Dan Ion", "Ed Lee", "Fe Moss", "Gia Orr", "Hal Bix"]


def table(names):
    rows = (f"{name},{at + 1.5},{('no', 'yes')[at in (2, 4, 5, 7)]}\n" for at, name in enumerate(names))
    return ("Name,Hours,Passed\n" + "".join(rows)).encode()


@pytest.mark.slow
@pytest.mark.parametrize(
    "link",
    [
        "/",
        "/?pruning=reduced_error&test_share=0.25",
        "/?algorithm=c4.5",
        *(
            f"/ensembles?ensemble={method}&trees=2&rounds=2"
            for method in ("forest", "adaboost", "gradient", "xgboost")
        ),
    ],
)
def test_the_screen_names_people_and_the_offline_file_names_only_points(link):
    page = open_link(link, table=table(NAMES))
    assert any(name in str(page.board) for name in NAMES)
    html = page.dialog("export").download("Download the HTML file").decode()
    assert [name for name in NAMES if name in html] == []
    points = open_link(link, table=table([f"x{at}" for at in range(71, 79)]))
    assert '"x7' in points.dialog("export").download("Download the HTML file").decode()


def test_a_site_names_nobody(tmp_path, monkeypatch):
    published = []
    monkeypatch.setattr("dtviz.cli.site.BUNDLED", {})
    monkeypatch.setattr("dtviz.cli.site.site_files", lambda tables, *_: published.extend(tables) or ())
    (tmp_path / "marks.csv").write_bytes(table(NAMES))
    assert not main(["site", str(tmp_path / "marks.csv"), "-o", str(tmp_path)])
    assert [one.tree.data.row_names for one in published] == [None]


@pytest.mark.parametrize(("names", "arrive"), [(NAMES, None), ([*"ABCDEFGH"], [*"ABCDEFGH"])])
def test_a_link_names_only_points(names, arrive):
    sender = open_link("/", table=table(names))
    receiver = open_link(sender.shared())
    assert receiver.board["rows"]["names"] == arrive
    assert ("Name, Hours" in sender.dialog("share").text) == bool(arrive)
    assert ("the rows' labels" in sender.dialog("export").text) == bool(arrive)
    assert receiver.board["tree"] == sender.board["tree"]


def test_a_shared_file_has_no_other_sheet_of_its_workbook():
    book, rows = io.BytesIO(), np.random.default_rng(0).random((400, 2))
    with pd.ExcelWriter(book) as sheets:
        pd.DataFrame({"a": rows[:, 0], "class": np.where(rows.sum(axis=1) > 1, "p", "q")}).to_excel(
            sheets, index=False
        )
        pd.DataFrame({"Name": NAMES}).to_excel(sheets, sheet_name="Others", index=False)
    sender = open_link("/?max_depth=2").enter("Open a file", ("book.xlsx", book.getvalue())).dialog("share")
    file = sender.download("Download the table")
    assert "in your own browser too" in sender.text
    assert file.decode().splitlines()[0].replace('"', "") == "a,class"
    link = dict(parse_qsl(urlsplit(sender.codes[-1]).query))
    receiver = open_link("/").enter("Open a file", ("table.txt", file)).after(links.open_link("grow", link))
    assert receiver.board["tree"] == sender.board["tree"]


@pytest.mark.parametrize(("names", "named"), [(NAMES, False), ([f"x{at}" for at in range(71, 79)], True)])
def test_slides_name_only_points(names, named):
    tree = dtviz.grow(dtviz.read_table(table(names)), "Passed")._tree
    [text] = pages(slides_pdf(Snapshot(tree, view={"display": "data.rows"}), ENGLISH, 1, 1))
    assert ("8.5" in text, names[0] in text) == (True, named)


def test_a_pupils_code_of_digits_is_no_name_of_a_point():
    page = open_link("/", table=table([f"0{at}7" for at in range(41, 49)]))
    assert "0417" in page.board["rows"]["names"]
    assert '"0417"' not in page.dialog("export").download("Download the HTML file").decode()
