"""Held-out and new rows that come in the table's own workbook."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from dtviz.session import links
from dtviz.session.events import change
from dtviz.session.sources import Source
from dtviz.session.study import Study
from dtviz.session.uploads import open_held_out, open_table, reread
from dtviz.topics.predict.parameters import Parameters
from tests.pages import open_link
from tests.tables.test_forms import workbook


def rows(text):
    return [line.split(",") for line in text.split()]


TRAIN = "x,y 1,low 2,low 3,low 7,high 8,high 9,high"
# The tree asks x ≤ 5, so it gets 3 of the 4 test rows right, and 1 of the 5 later ones.
BOOK = workbook(
    train=rows(TRAIN),
    notes=rows("who,when Ana,May"),
    test=rows("x,y 1,low 4,low 6,low 9,high"),
    later=rows("x,y 1,high 2,high 3,high 8,low 9,high"),
    new=rows("x 0 10"),
)


def opened(link):
    return open_link(link).enter("Open a file", ("book.xlsx", BOOK))


def held_out(content=BOOK):
    page = opened("/predict?show=scores").enter("Held-out rows", "file")
    return page.after(open_held_out(Source.uploaded("book.xlsx", content)))


def scored(page, title):
    """The heading of a score card, and its accuracy."""
    at = page.lines.index(page.line(title))
    return page.lines[at], page.lines[at + 1].split()[0]


def test_held_out_rows_are_the_first_sheet_with_other_rows_until_another_is_picked():
    page = held_out()
    assert scored(page, "Test:") == ("Test: 4 rows", "75%")
    page = page.enter("Their sheet", "later")
    for same in (page, page.after(links.open_link("predict", page.address)), open_link(page.shared())):
        assert scored(same, "Test:") == ("Test: 5 rows", "20%")


@pytest.mark.parametrize(("sheet", "why"), [("train", "the very rows"), ("new", "needs the column “y”")])
def test_a_sheet_that_cannot_test_the_tree_is_refused(sheet, why):
    page = held_out().enter("Their sheet", sheet)
    assert why in page.notices[0]
    assert ("On the sheet “new”" in page.notices[0]) == (sheet == "new")
    assert scored(page, "Test:") == ("Test: 4 rows", "75%")


def test_a_copy_of_the_table_is_no_test():
    page = held_out(TRAIN.replace(" ", "\n").encode())
    assert "the very rows" in page.notices[0]
    assert "held_file" not in page.address


def test_any_sheet_can_be_predicted():
    def answers(page):
        return [
            line.split(",")[-1]
            for line in page.download("Download with predictions").decode().split("\r\n")[1:-1]
        ]

    page = opened("/predict?show=file").enter("Predict new rows", ("book.xlsx", BOOK))
    assert answers(page) == ['"low"', '"low"', '"high"', '"high"']
    page = page.enter("Sheet", "notes").enter("Sheet", "new")
    assert answers(page.after(links.open_link("predict", page.address))) == ['"low"', '"high"']
    assert answers(page.enter("Predict new rows", ("book.xlsx", BOOK))) == ['"low"', '"high"']
    assert answers(page.enter("Predict new rows", ("one.csv", b"x\n9\n"))) == ['"high"']


def test_the_sheet_to_predict_does_not_start_as_the_held_out_one():
    page = held_out().after(change(Parameters.show, "file")).enter("Predict new rows", ("book.xlsx", BOOK))
    assert page.widget("Sheet").value == "later"


def test_a_corrected_file_that_takes_nothing_over_says_why_and_gets_a_second_chance():
    earlier, corrected = held_out(), workbook(train=rows(TRAIN + " 10,high"), test=rows("x,y 1,low 9,low"))
    renamed = earlier.enter("Open a file", ("book.xlsx", workbook(train=rows(TRAIN.replace("x", "z")))))
    assert "other names than those of book.xlsx" in renamed.text
    page = earlier.after(change(Study.data, "iris")).enter("Open a file", ("book.xlsx", corrected))
    assert "You have worked on an earlier book.xlsx." in page.text
    page = page.after(change(Study.data, earlier.state.study.data)).enter(
        "Open a file", ("book.xlsx", corrected)
    )
    assert scored(page, "Test:") == ("Test: 2 rows", "50%")


def test_a_table_with_an_edited_cell_is_still_known_in_its_workbook():
    page = opened("/").send("edit", edits=[{"row": 1, "cells": [[0, 1.5]]}])
    page = page.after(links.open_link("predict", page.address | {"show": "scores", "held_from": "file"}))
    page = page.after(open_held_out(Source.uploaded("book.xlsx", BOOK)))
    assert scored(page, "Test:") == ("Test: 4 rows", "75%")
    told = page.enter("Their sheet", "train").text
    assert ("5 of 6, are training rows too" in told, "never saw them" in told) == (True, False)


def test_a_corrected_workbook_has_its_own_sheet_held_out():
    corrected = workbook(train=rows(TRAIN + " 10,high"), test=rows("x,y 1,low 9,low"))
    assert scored(held_out().enter("Open a file", ("book.xlsx", corrected)), "Test:") == (
        "Test: 2 rows",
        "50%",
    )


def test_a_corrected_table_keeps_its_file_of_held_out_rows():
    corrected = f"{TRAIN} 10,high".replace(" ", "\n").encode()
    assert "still those of the file" in held_out().enter("Open a file", ("train.csv", corrected)).notices[1]
    assert scored(held_out().enter("Open a file", ("train.csv", corrected)), "Test:") == (
        "Test: 4 rows",
        "75%",
    )


def test_a_large_workbook_is_handed_on_without_its_other_sheets():
    lines = " ".join(f"{n**3 % 9973 / 1000},{'low' if n**3 % 9973 < 5000 else 'high'}" for n in range(900))
    sheets = {"test": rows("x,y 1,low 4.5,low 6,low 9,high"), "notes": rows("who,what Ana,cheated")}
    book = workbook(train=rows(f"x,y {lines}"), **sheets)
    page = open_link("/predict?show=scores").enter("Open a file", ("book.xlsx", book))
    page = page.enter("Held-out rows", "file").after(open_held_out(Source.uploaded("book.xlsx", book)))
    receiver = open_link("/")
    for label in ("Download the table", "Download the held-out rows"):
        content = page.dialog("share").download(label)
        assert content.startswith((b"x,y", b'"x","y"'))
        receiver = receiver.enter("Open a file", ("sent.txt", content))
    receiver = receiver.after(links.open_link("predict", dict(parse_qsl(urlsplit(page.shared()).query))))
    assert scored(receiver, "Test:") == ("Test: 4 rows", "75%")


@pytest.mark.parametrize("name", ["predict", "prune", "ensembles"])
def test_a_tree_that_grows_on_its_held_out_sheet_is_warned_of(name):
    assert "4 of 4, are training rows too" in held_out().after(reread(sheet="test")).go(name).text


def test_a_corrected_workbook_may_have_its_sheets_renamed_and_in_another_order():
    corrected = workbook(exam=rows("x,y 1,low 9,low"), train=rows(TRAIN + " 10,high"))
    page = held_out().enter("Open a file", ("book.xlsx", corrected))
    assert (scored(page, "Training:")[0], scored(page, "Test:")) == (
        "Training: 7 rows",
        ("Test: 2 rows", "50%"),
    )


@pytest.mark.parametrize("first", ["x 0 10", "task predict"])
def test_a_corrected_workbook_opens_on_the_sheet_that_was_on_screen(first):
    def book(more):
        return workbook(first=rows(first), train=rows(TRAIN + more), test=rows("x,y 1,low 9,low"))

    page = open_link("/predict?show=scores").after(
        open_table(Source.uploaded("b.xlsx", book("")).overruled(sheet="train"))
    )
    page = page.enter("Held-out rows", "file").after(open_held_out(Source.uploaded("b.xlsx", book(""))))
    page = page.enter("Open a file", ("b.xlsx", book(" 10,high")))
    assert (scored(page, "Training:")[0], scored(page, "Test:")[0]) == ("Training: 7 rows", "Test: 2 rows")


def test_a_look_at_another_sheet_leaves_the_built_tree_whole():
    page = opened("/build").send("move", path="root", kind="threshold", feature=0, threshold=5)
    page = page.send("move", path="root.1", kind="threshold", feature=0, threshold=7.5)
    away = page.after(reread(sheet="test")).after(reread(sheet="later"))
    assert away.address["built"] != page.address["built"]
    assert away.after(reread(sheet="train")).address["built"] == page.address["built"]


def test_a_sheet_to_predict_that_a_corrected_workbook_renames_is_found_again():
    page = held_out()
    page = page.after(links.open_link("predict", page.address | {"show": "file"}))
    page = page.enter("Predict new rows", ("book.xlsx", BOOK))
    corrected = workbook(train=rows(TRAIN + " 10,high"), exam=rows("x,y 1,low 9,low"))
    assert page.enter("Open a file", ("book.xlsx", corrected)).widget("Sheet").element.value == "exam"


def test_a_held_out_sheet_comes_back_once_its_bad_cell_is_corrected():
    bad, good = (workbook(train=rows(TRAIN), test=rows(f"x,y {cell},low 9,low")) for cell in ("many", "4"))
    page = held_out().enter("Open a file", ("book.xlsx", bad)).enter("Open a file", ("book.xlsx", good))
    assert scored(page, "Test:") == ("Test: 2 rows", "50%")


@pytest.mark.parametrize("reloads", [False, True])
@pytest.mark.parametrize(
    "link", ["/predict?row=903&step=2", "/prune?alpha=0.01", "/prune?pruning=reduced_error&step=2"]
)
def test_a_link_that_comes_before_both_its_files_keeps_its_place(link, reloads):
    lines = " ".join(f"{n**3 % 9973 / 1000},{'ab'[n**3 % 9973 < 5000 or not n % 90]}" for n in range(900))
    table, held = (f"x,y {text}".replace(" ", "\n").encode() for text in (lines, "1,a 4.5,b 6,b 9,a"))
    sender = open_link("/").enter("Open a file", ("t.csv", table)).enter("Held-out rows", "file")
    sender = sender.after(open_held_out(Source.uploaded("h.csv", held)))
    name, asked = urlsplit(link).path[1:], dict(parse_qsl(urlsplit(link).query))
    sender = sender.after(links.open_link(name, sender.address | asked))
    dialog, shared = sender.dialog("share"), dict(parse_qsl(urlsplit(sender.shared()).query))
    page = open_link(f"/{name}", **shared, hide_settings=1).enter(
        "Open a file", ("t.csv", dialog.download("Download the table"))
    )
    if reloads:
        page = page.after(links.open_link(name, page.address))
    page = page.enter("Open a file", ("h.csv", dialog.download("Download the held-out rows")))
    assert (page.board["start"], page.board["frames"]) == (sender.board["start"], sender.board["frames"])


def test_a_corrected_file_keeps_the_decimal_mark_and_the_order_of_dates_that_it_leaves_in_doubt():
    text = "price\tday\ty\n1.350\t1/2/2025\ta\n9.800\t3/4/2025\tb\n"
    page = open_link("/?lang=en").enter("Open a file", ("cars.tsv", text.encode()))
    page = page.after(reread(decimal=",", date_order="mdy"))
    table = page.enter(
        "Open a file", ("cars.tsv", f"{text}2.500\t5/6/2025\ta\n".encode())
    ).state.source.read()
    assert (table.frame["price"].tolist(), table.conventions.dates["day"].day_first) == (
        [1350, 9800, 2500],
        False,
    )
