"""Typing and correcting a table on the Data page, and what the other pages then have."""

import pytest

from dtviz.session.events import change
from dtviz.session.links import open_link as link_opened
from dtviz.session.study import Study
from dtviz.text import ENGLISH
from tests.pages import open_link
from tests.session.test_editing import MARKS, cells, edit


@pytest.fixture
def marks():
    return open_link("/").enter("Open a file", ("marks.csv", MARKS))


def test_cells_that_were_changed_but_not_used_say_so(marks):
    page = marks.go("data").enter("What to show", "rows")
    grid = next(one for one in page.widgets if one.kind == "grid")
    changed = page.enter(grid.label, grid.value[1:])
    said = [
        "do not use these changes" in one.text
        for one in (page, changed, changed.press("Use the edited table"))
    ]
    assert said == [False, True, False]


def test_going_on_from_data_uses_the_cells_that_were_changed(marks):
    page = marks.go("data").enter("What to show", "rows")
    grid = next(one for one in page.widgets if one.kind == "grid")
    grown = page.enter(grid.label, grid.value[1:]).press("Grow its tree →")
    assert (grown.state.page, grown.board["rows"]["total"]) == ("grow", len(grid.value) - 1)
    assert page.press("Grow its tree →").state.study == page.state.study


def test_a_truth_table_starts_whole_after_a_table_with_rows_held_out():
    page = open_link("/data?tab=formula&data=iris&test_share=0.25&max_depth=1")
    box = next(one for one in page.widgets if one.kind == "text" and "formula" in one.label.lower())
    grown = page.enter(box.label, "A and B and C").press(ENGLISH("data.use_formula")).go("grow")
    assert (grown.board["rows"]["total"], len(grown.board["tree"]["nodes"])) == (8, 7)


@pytest.mark.parametrize(
    ("tab", "text", "rows"),
    [("paste", "x,y\n1,a\n2,b\n3,b", 3), ("formula", "A or B", 4)],
)
def test_going_on_from_data_uses_a_typed_table_once(tab, text, rows):
    page = open_link(f"/data?tab={tab}")
    assert page.press("Grow its tree →").board["rows"]["total"] == 150
    box = next(one for one in page.widgets if one.label == ENGLISH(f"data.{tab}_hint"))
    grown = page.enter(box.label, text).press("Grow its tree →")
    assert grown.board["rows"]["total"] == rows
    later = grown.go("data").enter("What to show", tab).after(change(Study.data, "play_tennis"))
    assert later.press("Grow its tree →").board["rows"]["total"] == 14


@pytest.mark.parametrize(("rows", "grown"), [(12, 12), (40, 30)])
def test_a_table_to_check_by_hand_does_not_inherit_a_held_out_share(rows, grown):
    table = b"x,y\n" + b"".join(b"%d,%c\n" % (at * at, b"ab"[at % 2]) for at in range(rows))
    page = open_link("/?test_share=0.25&min_samples_leaf=7").enter("Open a file", ("new.csv", table))
    assert page.board["rows"]["total"] == grown
    assert ("min_samples_leaf" in page.address) == (grown < rows)


@pytest.mark.parametrize("tab", ["rows", "paste"])
@pytest.mark.parametrize("dialog", ["share", "export"])
def test_share_and_download_say_that_a_table_which_is_only_typed_is_left_out(marks, tab, dialog):
    page = marks.go("data").enter("What to show", tab)
    box = next(one for one in page.widgets if one.kind in ("grid", "area"))
    typed = page.enter(box.label, box.value[1:] or "x,y\n1,a\n2,b")
    assert ["not in use yet" in one.dialog(dialog).text for one in (page, typed)] == [False, True]


@pytest.mark.parametrize(("mark", "typed", "read"), [(".", "8,125", 8.125), (",", "8.125", 8.125)])
def test_a_typed_cell_may_have_the_other_decimal_mark(mark, typed, read):
    table = "x;y\n5.5;a\n6.25;a\n7.5;b\n9.6;b\n".replace(".", mark).encode()
    page = open_link("/data?tab=rows", table=table)
    grid = next(one for one in page.widgets if one.kind == "grid")
    grown = page.enter(grid.label, [[typed, "b"], *grid.value[1:]]).press("Grow its tree →")
    assert sorted(grown.board["rows"]["columns"][0]["values"]) == [6.25, 7.5, read, 9.6]
    followed = open_link("/predict?which=typed", table=table).enter("x", typed.replace("8", "6"))
    assert (followed.board["frames"][0]["headline"], followed.notices) == ("x: 6.125 ≤ 6.875", [])


COLOURS = b"colour,size,other,y\nred,big,1.5,a\nred,small,2.5,b\nwhite,big,3.5,b\nwhite,small,4.5,b\nred,big,5.5,a\n"


def with_first_cell(page, row, text):
    page = page.go("data").enter("What to show", "rows")
    grid = next(one for one in page.widgets if one.kind == "grid")
    cells = [[text, *line[1:]] if at == row else line for at, line in enumerate(grid.value)]
    return page.enter(grid.label, cells).press("Use the edited table")


def two_splits():
    page = open_link("/build").enter("Open a file", ("colours.csv", COLOURS))
    page = page.send("move", path="root", kind="groups", feature=0, groups=[[0], [1]])
    return page.send("move", path="root.0", kind="groups", feature=1, groups=[[0], [1]])


def test_a_tree_that_is_carried_over_a_new_category_is_stored_as_it_is_shown():
    edited = with_first_cell(two_splits(), 3, "blue").go("build")
    back = edited.after(link_opened("build", {"data": "xor"})).after(
        change(Study.data, edited.state.study.data)
    )
    assert (back.board["tree"], back.state.notices) == (edited.board["tree"], ())


def test_a_tree_that_is_carried_over_fewer_features_can_be_brought_back():
    fewer = two_splits().after(change(Study.left_out, ("other",)))
    later = fewer.after(change(Study.target, "size")).after(change(Study.target, "y"))
    assert later.press("Bring back the tree that you built").board["tree"] == fewer.board["tree"]


def test_an_edit_that_back_led_to_stays_in_the_menu_beside_the_later_one():
    first = with_first_cell(two_splits(), 3, "blue")
    second = with_first_cell(first, 2, "green")
    left = second.after(link_opened("grow", first.address)).after(change(Study.data, "xor"))
    assert {first.state.study.data, second.state.study.data} < {*left.state.store.tables()}


@pytest.mark.parametrize("separator", ["\t", ";", " "])
@pytest.mark.parametrize(("lang", "mark", "first"), [("ro", ".", 2500), ("ro", ",", 2.5), ("en", ".", 2.5)])
def test_the_language_settles_a_decimal_mark_that_no_cell_does_and_says_so(separator, lang, mark, first):
    text = "pay y\n2.500 a\n3.755 b\n950 a\n".replace(".", mark).replace(" ", separator)
    page = open_link("/", lang=lang)
    page = page.enter(page.state.translate("chrome.upload"), ("pay.txt", text.encode()))
    assert page.board["rows"]["columns"][0]["values"][0] == first
    assert f"2{mark}500" in " ".join(page.notices)


def test_cells_that_wait_on_data_outlast_an_edit_in_the_player(marks):
    def grid(page):
        page = page.go("data").enter("What to show", "rows")
        return page, next(one for one in page.widgets if one.kind == "grid")

    page, box = grid(marks)
    waiting = page.enter(box.label, [["Ana", "9 h", "no"], *box.value[1:]]).go("grow")
    moved = edit(waiting, {"row": 3, "cells": [[0, 4.1]]})
    assert [row[1] for row in grid(moved)[1].value[:3]] == ["9 h", "2,5 h", "4,1 h"]
    assert cells(moved)[0][1] == "1,5 h"
    others = edit(
        waiting, *({"row": row, "delete": True} for row in (2, 4)), {"row": 3, "add": True, "cells": [[0, 8]]}
    )
    assert [row[1] for row in grid(others)[1].value] == ["9 h", "3,5 h", "5,5 h", "8 h"]
    shorter = page.enter(box.label, box.value[1:]).go("grow")
    assert edit(shorter, {"row": 3, "delete": True}).notices == [ENGLISH("edit.grid_left")]


def test_a_table_corrected_on_the_data_page_stays_when_its_points_are_moved(marks):
    page = marks.go("data").after(link_opened("data", marks.address | {"tab": "rows"}))
    grid = next(one for one in page.widgets if one.kind == "grid")
    corrected = page.enter(grid.label, grid.value[1:]).press("Grow its tree →")
    assert not corrected.parcel["page"]["edit"]["reset"]
    moved = edit(edit(corrected, {"row": 1, "delete": True}), {"row": 1, "delete": True})
    assert corrected.address["data"] in moved.state.store.names()
    assert len(moved.state.store.names()) == 3
    assert cells(moved.send("edit", reset=True)) == cells(corrected)


def test_the_grid_is_numbered_afresh_for_each_message_that_counts_its_rows(marks):
    page = marks.after(link_opened("data", marks.address | {"tab": "rows"}))
    _, second, *rest = page.widget("").value
    shorter = page.enter("", [second, *rest])
    refused = page.enter("", [[second[0], "oops", second[2]], *rest]).press("Use the edited table")
    grids = [
        one.widget("").element.name for one in (page, shorter, shorter.press("Use the edited table"), refused)
    ]
    assert [name == grids[0] for name in grids] == [True, True, False, False]
    assert "row 1" in refused.notices[-1]
    assert refused.press("Discard unused edits").notices == []


def test_id3_keeps_its_empty_branch_when_a_correction_brings_a_new_category():
    table = b"k,x,y\np,1.5,a\nq,2.5,b\nq,3.5,b\nr,8.5,a\np,9.5,a\n"
    built = "root~1~t~6.0_root.0~0~g~0~1~2"
    page = open_link("/build?target=y&features=k,x&algorithm=id3", table=table, built=built)
    nodes = with_first_cell(page, 2, "s").go("build").board["tree"]["nodes"]
    assert [node["answer"] for node in nodes if node["depth"] == 2] == ["p", "q", "r", "s"]


def test_a_percentage_that_is_typed_among_shares_is_a_share():
    page = open_link("/").enter("Open a file", ("own.csv", b"attended,y\n0.5,a\n0.9,b\n1,b\n"))
    assert with_first_cell(page, 0, "30%").state.source.read().frame["attended"].tolist() == [0.3, 0.9, 1]


def test_another_currency_is_not_typed_into_a_column_as_its_own():
    page = open_link("/").enter("Open a file", ("own.csv", b"price,y\n500 lei,a\n900 lei,b\n700 lei,b\n"))
    assert "row 1 says “250 €”. Write it in lei, not in €." in with_first_cell(page, 0, "250 €").text
    assert with_first_cell(page, 0, "250 Lei").state.source.read().frame["price"].tolist() == [250, 900, 700]
