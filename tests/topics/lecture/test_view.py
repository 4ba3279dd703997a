"""The Lecture page, with the browser's part played by the messages that it sends."""

import io
import json

import pandas as pd
import pytest

from dtviz.session.elements import Script, walk
from dtviz.session.events import change, keep_note
from dtviz.session.grid import GRID
from dtviz.session.hosting import HOSTING
from dtviz.session.links import open_link as link_opened
from dtviz.session.sources import Source
from dtviz.session.study import Study
from dtviz.session.uploads import open_held_out, reread
from dtviz.session.view import View
from dtviz.topics.data.parameters import Parameters as DataParameters
from dtviz.topics.data.view.typing_in import use_edited
from dtviz.topics.lecture.file import read_toml
from dtviz.topics.lecture.lecture import Stop
from dtviz.topics.lecture.stops import sight_of
from tests.pages import open_link
from tests.tables.test_forms import workbook

MARKS = b"hours,passed\r\n1,no\r\n2,no\r\n4,yes\r\n5,yes\r\n"


def script(page, key="lecture"):
    return next(one for one in View(page.state).find(Script) if one.key == key)


def data(page, key="lecture"):
    return json.loads(script(page, key).data)


def send(page, kind, *stops, **message):
    lecture = json.dumps({"format": 1, "title": "Week 5", "stop": stops})
    return page.after(script(page).handlers[kind]({"lecture": lecture, **message}))


def root_of(deck):
    [sight] = deck["sights"].values()
    return deck["parcels"][sight["name"]]["board"]["tree"]["nodes"][0]


@pytest.fixture
def grown():
    return open_link("/?criterion=entropy").enter("Open a file", ("marks.csv", MARKS))


def test_a_saved_lecture_opens_in_another_browser_with_its_table_and_her_words(grown):
    stop = {"link": View(grown.state).bookmark, "notes": 'Say "this"\nand \\ that', "title": "Cine trece?"}
    saved = send(grown.go("lecture"), "export", stop).download("Save the lecture (.toml)")
    other = open_link("/lecture").enter("Open a lecture", ("week.toml", saved))
    assert json.loads(data(other)["opened"][1])["stop"] == [stop]
    root = root_of(data(send(other, "tell", stop))["deck"])
    assert (root["split"]["threshold"], root["impurity"]) == (3, "entropy 1.000")


def test_a_saved_lecture_has_no_other_sheet_of_its_workbook():
    book = io.BytesIO()
    with pd.ExcelWriter(book) as sheets:
        pd.read_csv(io.BytesIO(MARKS)).to_excel(sheets, index=False)
        pd.DataFrame({"Parent": ["Ana Pop"]}).to_excel(sheets, sheet_name="Phones", index=False)
    page = open_link("/?criterion=entropy").enter("Open a file", ("marks.xlsx", book.getvalue()))
    stop = {"link": View(page.state).bookmark}
    saved = send(page.go("lecture"), "export", stop).download("Save the lecture (.toml)")
    [table] = read_toml(saved).tables.values()
    assert (table.name, table.content.decode().replace('"', "").split()) == ("marks", MARKS.decode().split())
    other = open_link("/lecture").enter("Open a lecture", ("week.toml", saved))
    [stop] = json.loads(data(other)["opened"][1])["stop"]
    root = root_of(data(send(other, "tell", stop))["deck"])
    assert (root["split"]["threshold"], root["impurity"]) == (3, "entropy 1.000")


def test_a_saved_lecture_has_a_held_out_sheet_without_the_rest_of_its_workbook():
    head = ["hours", "passed"]
    book = workbook(
        train=[head, ["1", "no"], ["5", "yes"]], test=[head, ["2", "no"]], phones=[["who"], ["Ana Pop"]]
    )
    page = open_link("/").enter("Open a file", ("marks.xlsx", book)).enter("Held-out rows", "file")
    page = page.after(open_held_out(Source.uploaded("marks.xlsx", book)))
    stop = {"link": View(page.state).bookmark}
    saved = send(page.go("lecture"), "export", stop).download("Save the lecture (.toml)")
    texts = [table.content.decode().replace('"', "").split() for table in read_toml(saved).tables.values()]
    assert texts == [["hours,passed", "1,no", "5,yes"], ["hours,passed", "2,no"]]
    other = open_link("/lecture").enter("Open a lecture", ("week.toml", saved))
    [stop] = json.loads(data(other)["opened"][1])["stop"]
    assert "1 held out" in other.after(link_opened("grow", Stop(stop["link"]).parameters)).text


def test_a_lesson_stop_takes_no_table_along(grown):
    bookmark = View(grown.go("learn").state).bookmark
    stop = {"link": f"/learn?screen=tree&data={grown.address['data']}"}
    saved = send(grown.go("lecture"), "export", stop).download("Save the lecture (.toml)")
    assert (bookmark, b"table" in saved, b"upload" in saved) == ("/learn?", False, False)


def test_a_bad_file_leaves_the_lecture_as_it_was():
    page = send(open_link("/lecture"), "tell", {"link": "/?data=xor"})
    after = page.enter("Open a lecture", ("week.toml", b"format = 1\n\n[[stop]\n"))
    assert "Line 3 is not valid TOML" in after.notices[0]
    assert data(after) == data(page)


def test_a_written_file_finds_a_table_that_was_opened_before_it(grown):
    opened = grown.go("lecture").enter(
        "Open a lecture", ("w.toml", b'format = 1\n[[stop]]\nlink = "/?data=marks"')
    )
    assert json.loads(data(opened)["opened"][1])["stop"] == [{"link": f"/?data={grown.address['data']}"}]


def test_a_stop_whose_table_is_gone_says_so(grown):
    page = send(open_link("/lecture"), "tell", {"link": View(grown.state).bookmark})
    [sight] = data(page)["deck"]["sights"].values()
    assert sight["problem"] == "Its table is not in this browser. Open that file again."
    stops = [{"link": "/?data=iris"}, {"link": View(grown.state).bookmark}]
    said = ["in the files below: 2." in send(page, "export", *stops[:count]).text for count in (1, 2)]
    assert said == [False, True]


def test_a_stop_on_a_table_that_was_corrected_since_says_so_and_can_follow(grown):
    stop = Stop(View(grown.state).bookmark)
    downloaded = grown.enter("Open a file", ("marks (1).csv", MARKS + b"6,yes\r\n"))
    assert "not the later marks (1).csv" in sight_of(downloaded.state, stop).warning
    corrected = grown.enter("Open a file", ("marks.csv", MARKS + b"6,yes\r\n"))
    assert sight_of(grown.state, stop).warning == ""
    assert "shows marks.csv, not the later marks.csv (2)" in sight_of(corrected.state, stop).warning
    moved = send(corrected.go("lecture"), "tell", {"link": sight_of(corrected.state, stop).later})
    assert (root_of(data(moved)["deck"])["size"], root_of(data(moved)["deck"])["impurity"]) == (
        "5 rows",
        "entropy 0.971",
    )
    for picked in ("choices=root~0~t~1.5", "phase=split&rival=0"):
        tied = sight_of(corrected.state, Stop(f"{stop.link}&{picked}"))
        assert (tied.later, "add the stop again" in tied.warning) == ("", True)


def test_a_saved_lecture_takes_neither_of_its_tables_for_a_correction_of_the_other(grown):
    corrected = grown.enter("Open a file", ("marks.csv", MARKS + b"6,yes\r\n"))
    stops = [{"link": View(page.state).bookmark} for page in (corrected, grown)]
    saved = send(corrected.go("lecture"), "export", *stops).download("Save the lecture (.toml)")
    other = open_link("/lecture").enter("Open a lecture", ("week.toml", saved))
    assert [sight_of(other.state, Stop(stop["link"])).warning for stop in stops] == ["", ""]


def test_a_stop_on_a_workbooks_sheet_can_follow_a_cell_that_was_corrected_on_data():
    book = io.BytesIO()
    with pd.ExcelWriter(book) as sheets:
        pd.DataFrame({"a": [1, 2], "b": ["x", "y"]}).to_excel(sheets, sheet_name="Old", index=False)
        pd.read_csv(io.BytesIO(MARKS)).to_excel(sheets, sheet_name="New", index=False)
    page = open_link("/").enter("Open a file", ("marks.xlsx", book.getvalue())).after(reread(sheet="New"))
    stop, rows = Stop(View(page.state).bookmark), [["1", "no"], ["3", "no"], ["4", "yes"], ["5", "yes"]]
    page = page.after(keep_note(GRID + page.state.study.data, json.dumps(rows))).after(use_edited())
    moved = send(page.go("lecture"), "tell", {"link": sight_of(page.state, stop).later})
    assert root_of(data(moved)["deck"])["split"]["threshold"] == 3.5
    on_edit = Stop(View(page.state).bookmark)
    again = page.enter(
        "Open a file", ("marks.xlsx", workbook(New=[["hours", "passed"], ["1", "no"], ["2", "yes"]]))
    )
    assert again.state.study.data in sight_of(again.state, on_edit).later


def test_a_point_that_is_moved_in_a_lecture_leaves_the_stop_as_it_was(grown):
    stop = {"link": View(grown.state).bookmark}
    page = send(grown.go("lecture"), "tell", stop)
    move = {"type": "edit", "edits": [{"row": 3, "cells": [[0, 3]]}]}
    moved = send(page, "detour", stop, link=stop["link"], turn="t", message=move)
    assert (data(moved, "detour")["turn"], root_of(data(moved, "detour"))["split"]["threshold"]) == ("t", 2.5)
    assert root_of(data(moved)["deck"])["split"]["threshold"] == 3
    assert moved.address == page.address
    [parcel] = data(moved, "detour")["parcels"].values()
    assert parcel["page"]["edit"]["undo"]


def test_leaving_the_script_keeps_what_was_chosen_for_the_stops_table_since():
    grown = open_link("/").enter("Open a file", ("tie.csv", b"a,b,y\np,u,no\np,u,no\nq,v,yes\nq,v,yes\n"))
    stop, back = {"link": View(grown.state).bookmark}, change(Study.data, grown.state.study.data)
    later = grown.after(change(Study.max_depth, 1)).after(change(Study.data, "iris")).go("lecture")
    choice = {"type": "choose", "path": "root", "offer": 0}
    left = send(later, "detour", stop, link=stop["link"], turn="t", message=choice)
    assert root_of(data(left, "detour"))["question"] == "b?"
    assert (left.after(back).state.study.max_depth, left.after(back).state.study.choices) == (1, ())


def test_a_served_lectures_notes_go_only_to_the_browser_that_has_the_key(tmp_path, monkeypatch):
    (tmp_path / "marks.csv").write_bytes(MARKS)
    (file := tmp_path / "w.toml").write_text(
        'format = 1\ntitle = "Five"\n[[stop]]\nlink = "/?data=marks"\nnotes = "Hush"'
    )
    monkeypatch.setattr(HOSTING, "lectures", {"w": file})
    page = open_link("/lecture?lecture=w")
    assert page.widget("Lecture").options[:2] == ["My lecture", "Five"]
    assert root_of(data(page)["deck"])["split"]["threshold"] == 3
    for key, sees in (("", False), ("guess", False), (HOSTING.teacher_key, True)):
        told, copied, saving = (
            send(page, kind, **{"lecture.key": key}) for kind in ("tell", "copy", "export")
        )
        places = script(told).data, script(copied).data, saving.download("Save the lecture (.toml)")
        assert [b"Hush" in place for place in places] == [sees] * 3
        assert ("stops, notes and tables" in saving.text) == sees
    assert HOSTING.teacher_key not in send(told, "share", **{"lecture.key": key}).codes[-1]


def test_a_stop_has_what_was_typed_for_it_and_no_file_that_was_opened_beside_its_table():
    page = open_link("/predict?show=typed_tree")
    page = page.enter(
        next(one for one in page.widgets if one.kind == "area").label, "Pay <= 4: poor\nelse: rich"
    )
    typed = Stop(View(page.state).bookmark)
    page = page.after(link_opened("predict", {"data": "study_pass", "show": "file"}))
    page = page.enter(page.state.translate("predict.file"), ("mine.csv", b"Who,Study Hours\nZenobia,3\n"), -1)
    assert "Zenobia" in page.text
    tree, file = (str(sight_of(page.state, stop).parts) for stop in (typed, Stop(View(page.state).bookmark)))
    assert ("poor" in tree, "Zenobia" in file) == (True, False)


@pytest.mark.parametrize(
    ("link", "kept", "about_controls"),
    [
        ("/data?data=iris", "The tree predicts", "the bar above"),
        ("/compare", "The curves follow", "Move the sliders"),
    ],
)
def test_a_stop_does_not_speak_of_controls_that_it_lacks(link, kept, about_controls):
    page = open_link(link)
    shown = str(sight_of(page.state, Stop(View(page.state).bookmark)).parts)
    assert (about_controls in page.text, about_controls in shown, kept in shown) == (True, False, True)


def test_a_table_that_is_opened_as_a_lecture_is_sent_to_the_data_page():
    said = [
        open_link("/lecture").enter("Open a lecture", (name, MARKS)).notices[0]
        for name in ("a.csv", "a.toml")
    ]
    assert [("Data page" in one, "Line 1" in one) for one in said] == [(True, False), (False, True)]


def test_a_stop_has_none_of_the_cells_that_wait_on_the_data_page():
    page = open_link("/data?tab=rows", table=MARKS)
    waiting = page.enter("", [["99", "no"], *page.widget("").value[1:]])
    before, after = (sight_of(one.state, Stop(View(page.state).bookmark)).parts for one in (page, waiting))
    assert before == after


@pytest.mark.parametrize(
    ("link", "offered"),
    [
        ("/data", True),
        ("/data?tab=rows", True),
        ("/practice", True),
        ("/data?tab=paste", False),
        ("/predict?show=file", False),
        ("/data?tab=formula", False),
        ("/practice?practice=sheets", False),
    ],
)
def test_a_form_is_not_offered_as_a_stop(link, offered):
    footer = walk(View(open_link(link).state).footer())
    assert any(isinstance(one, Script) for one in footer) == offered


def test_a_stop_that_would_lack_waiting_cells_is_added_with_a_word(grown):
    page = grown.go("data").after(change(DataParameters.tab, "rows"))
    typed = page.after(keep_note(GRID + page.state.study.data, json.dumps([["9", "no"], ["2", "yes"]])))
    tools = [
        one for shown in (page, typed) for one in walk(View(shown.state).footer()) if isinstance(one, Script)
    ]
    assert [tool.data["pending"] for tool in tools] == [False, True]
