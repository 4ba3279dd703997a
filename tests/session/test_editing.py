"""Moving a point: the cells that change, the sentence, and the ways back."""

import pytest

from dtviz.session.events import change
from dtviz.session.links import open_link as link_opened
from dtviz.session.results import Results
from dtviz.session.study import Study
from dtviz.tables.retyping import editable
from tests.pages import open_link

TARGET = -1
MARKS = b"name;hours;passed\nAna;1,5 h;no\nBob;2,5 h;no\nCris;3,5 h;yes\nDan;4,5 h;yes\nEva;5,5 h;yes\n"


def cells(page):
    return editable(Results(page.state).table).to_numpy().tolist()


def edit(page, *edits, **place):
    return page.send("edit", edits=list(edits), place=place)


def told(page):
    return page.parcel["page"]["edit"]["sentence"], page.parcel["page"]["edit"]["changed"]


@pytest.fixture
def marks():
    return open_link("/").enter("Open a file", ("marks.csv", MARKS))


def test_a_moved_point_keeps_its_tables_units_and_the_players_place(marks):
    moved = edit(marks, {"row": 3, "cells": [[0, 4.1]]}, node="root", phase="split")
    assert cells(moved) == [*cells(marks)[:2], ["Cris", "4,1 h", "yes"], *cells(marks)[3:]]
    assert moved.board["tree"]["nodes"][0]["split"]["threshold"] == pytest.approx((2.5 + 4.1) / 2)
    assert told(moved) == ("The root's question changed; there are still 2 leaves.", ["root"])
    assert (moved.board["start"]["node"], moved.board["start"]["phase"]) == ("root", "split")


def test_a_new_row_has_nobodys_name_and_rows_keep_their_numbers_within_one_batch(marks):
    added = {"row": 5, "add": True, "cells": [[0, 9], [TARGET, 0]]}
    after = edit(marks, {"row": 1, "delete": True}, added, {"row": 4, "cells": [[0, 4]]})
    assert cells(after)[2:] == [["Dan", "4 h", "yes"], ["Eva", "5,5 h", "yes"], ["", "9 h", "no"]]
    assert after.board["rows"]["names"][2:] == ["Dan", "Eva", "5"]
    assert told(after) == ("The tree changed in one place; 2 leaves became 3.", ["root.1"])


def test_a_change_that_moves_no_question_says_so(marks):
    assert told(edit(marks, {"row": 5, "cells": [[0, 7]]})) == ("The tree asks and predicts the same.", [])


def test_a_regression_leaf_that_predicts_another_number_is_marked():
    page = open_link("/?data=study_grade&max_depth=1")
    assert told(edit(page, {"row": 5, "cells": [[TARGET, 9.5]]})) == (
        "The questions are the same, but one leaf predicts something else.",
        ["root.1"],
    )


def test_one_day_of_tennis_changes_the_root():
    # By hand, with day 3 a No: Humidity gains 8/49 = 0.163, and Outlook only 0.040.
    after = edit(open_link("/?data=play_tennis"), {"row": 3, "cells": [[TARGET, 0]]})
    assert after.board["frames"][2]["headline"] == "Split on Humidity"
    assert told(after)[0] == "The root's question changed; 5 leaves became 9."


def test_undo_and_reset_lead_back_and_the_original_is_kept(marks):
    once = edit(marks, {"row": 1, "cells": [[TARGET, 1]]})
    twice = edit(once, {"row": 2, "delete": True})
    assert cells(twice.send("edit", undo=True)) == cells(once)
    for back in (twice.send("edit", undo=True).send("edit", undo=True), twice.send("edit", reset=True)):
        assert (back.address, cells(back)) == (marks.address, cells(marks))
    assert cells(twice.send("edit", reset=True).send("edit", undo=True)) == cells(twice)
    assert twice.widget("Data set").options[:2] == ["marks.csv (edited)", "marks.csv"]


def test_a_date_moves_by_days_whatever_order_the_file_writes_it_in():
    table = b"day,y\n13.01.2024,a\n02.02.2024,a\n03.04.2024,b\n25.04.2024,b\n"
    page = open_link("/?data=upload&added=day&target=y", table=table)
    [first, *rest] = page.board["rows"]["columns"][0]["values"]
    moved = edit(page, {"row": 1, "cells": [[0, first - 8 * 86400]]})
    assert moved.board["rows"]["columns"][0]["values"] == [first - 8 * 86400, *rest]


def test_a_point_more_does_not_tip_the_tree_into_a_depth_limit():
    page = open_link("/?data=moons")
    after = edit(page, {"row": 1, "add": True, "cells": []})
    assert (page.board["rows"]["total"], after.board["rows"]["total"]) == (200, 201)
    assert max(node["depth"] for node in after.board["tree"]["nodes"]) > 4


@pytest.mark.parametrize(
    "wrong", [{"row": 99, "cells": []}, {"row": 1, "cells": [[7, 1]]}, {"row": 1, "cells": [[0, "x"]]}]
)
def test_an_edit_that_does_not_fit_changes_nothing(marks, wrong):
    after = edit(marks, wrong)
    assert (cells(after), after.notices) == (
        cells(marks),
        ["That change does not fit the table. Nothing was changed."],
    )


def test_a_drawing_becomes_a_table_and_gains_a_class():
    plane = open_link("/?data=iris").send("draw")
    points = [
        {"cells": [[0, x], [1, y], [TARGET, kind]]} for x, y, kind in ((1, 2, 0), (2, 2.5, 0), (3, 7, 1))
    ]
    drawn = plane.send("edit", edits=points)
    assert cells(drawn) == [["1", "2", "A"], ["2", "2.5", "A"], ["3", "7", "B"]]
    assert (drawn.board["start"]["phase"], drawn.parcel["page"]["edit"]["newClass"]["name"]) == ("end", "C")
    more = edit(drawn, {"row": 1, "add": True, "cells": [[0, 9], [1, 9], [TARGET, 2]]})
    assert [one["name"] for one in more.board["classes"]] == ["A", "B", "C"]


def test_another_edit_of_the_original_hides_no_earlier_one(marks):
    first = edit(marks, {"row": 1, "cells": [[TARGET, 1]]})
    second = edit(first.enter("Data set", marks.address["data"]), {"row": 2, "delete": True})
    listed = edit(second, {"row": 1, "delete": True}).widget("Data set").options
    assert listed[:3] == ["marks.csv (edited) (2)", "marks.csv (edited)", "marks.csv"]


def test_an_undone_edit_leaves_the_menu(marks):
    page = marks
    first = edit(page, {"row": 1, "cells": [[0, 7.5]]})
    undone = edit(first, {"row": 2, "cells": [[0, 8.5]]}).send("edit", undo=True)
    listed = undone.after(change(Study.data, "xor")).state.store.tables()
    assert [*listed] == [first.state.study.data, page.state.study.data]


def test_an_edit_of_an_earlier_edit_leaves_the_later_ones_in_the_menu(marks):
    stop = edit(marks, {"row": 3, "cells": [[0, 4.1]]})
    later = edit(stop, {"row": 1, "cells": [[0, 0.5]]})
    back = later.after(link_opened("grow", stop.address))
    assert Results(back.state).title == back.widget("Data set").value != Results(later.state).title
    touched = edit(back, {"row": 2, "cells": [[0, 2.1]]})
    assert {later.state.study.data, touched.state.study.data} <= {*touched.state.store.tables()}


@pytest.mark.parametrize(
    ("column", "text", "read"), [(TARGET, "2.500", "2500"), (TARGET, "2,500", "2500"), (0, "2.125", "2,125")]
)
def test_a_typed_cell_that_reads_two_ways_is_settled_by_its_column(column, text, read):
    page = open_link("/?target=lei", table=b"ani;lei\n1,5;1.910,50\n2,5;1.200,00\n3,5;980,25\n4;2.300,00\n")
    assert cells(edit(page, {"row": 2, "cells": [[column, 2.5]], "text": text}))[1][column] == read
    assert "“mult”" in edit(page, {"row": 2, "cells": [[column, None]], "text": "mult"}).notices[0]


def test_an_edit_that_is_refused_is_answered_too():
    page = open_link("/?data=study_grade")
    refused = page.send("edit", id="7", edits=[{"row": 1, "cells": [[0, None]], "text": "many"}])
    assert "many" in refused.notices[0]
    assert (refused.board["page"]["edit"]["answered"], refused.address) == ("7", page.address)


@pytest.mark.parametrize("undoes", [False, True])
def test_an_edit_that_is_made_again_hides_none_that_came_after_it(marks, undoes):
    erase = {"row": 1, "delete": True}
    later = edit(edit(marks, erase), {"row": 1, "cells": [[0, 2.7]]})
    again = edit(later.after(change(Study.data, marks.address["data"])), erase)
    if undoes:
        again = edit(again, erase).send("edit", undo=True)
    assert cells(again) == cells(marks)[1:]
    assert {later.address["data"], again.address["data"]} <= {*again.state.store.names()}


def test_a_cell_that_is_far_too_small_by_the_tables_own_mark_is_asked_about():
    page = open_link("/?target=y", table=b"price,y\n899.99,a\n2649.99,b\n4599.5,b\n")

    def typed(text):
        return edit(page, {"row": 1, "cells": [[0, None]], "text": text})

    assert typed("2.599").notices[0].endswith("2.599 can be read in two ways. Type 2599 or 2.5990.")
    assert [cells(typed(text))[0][0] for text in ("2599", "2.5990")] == ["2599", "2.599"]
    assert len(cells(edit(typed("2.5990"), {"row": 2, "delete": True}))) == 2


@pytest.mark.parametrize("back", ["undo", "reset"])
def test_undoing_an_edit_brings_back_the_moves_that_it_took_away(back):
    table = b"x,y\n1,a\n2,a\n3,b\n7,b\n8,b\n9,a\n"
    page = open_link("/?target=y&built=root~0~t~1.5&use_built=1", table=table)
    edited = page.send("edit", edits=[{"row": 1, "cells": [[0, 4]]}])
    assert "built" not in edited.address
    assert edited.send("edit", **{back: True}).address["built"] == page.address["built"]


def test_undo_brings_back_a_branch_that_an_edit_emptied_with_the_moves_in_it():
    table = b"k,x,y\np,1,a\np,9,b\nq,2,a\nr,3,b\nr,4,a\n"
    built = "root~1~t~8.0~0_root.0~0~g~0~1~2_root.0.0~leaf_root.0.2~1~t~3.5~1"
    page = open_link("/?target=y&features=k,x&use_built=1", table=table, built=built)
    edited = edit(page, {"row": 1, "cells": [[1, 8.5]]})
    assert edited.address["built"] != page.address["built"] == built
    assert edited.send("edit", undo=True).address["built"] == built


def test_first_edits_that_are_undone_do_not_pile_up_in_the_menu(marks):
    page = marks
    for hours in (1.1, 1.2):
        page = edit(page, {"row": 1, "cells": [[0, hours]]}).send("edit", undo=True)
    assert page.state.store.tables() == marks.state.store.tables()
    again = edit(page, {"row": 1, "cells": [[0, 1.1]]})
    assert again.state.study.data in again.state.store.tables()
