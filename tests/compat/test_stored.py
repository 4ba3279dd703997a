"""What users stored with a release opens whole: the tables and trees packed in links, and the browser's store."""

import hashlib
import json
from urllib.parse import urlencode

import pytest

from dtviz.session.events import change, keep_note, receive_file, receive_notes, update
from dtviz.session.links import open_link as link_opened
from dtviz.session.moves import read_moves
from dtviz.session.state import State
from dtviz.session.store import AwaitedError
from dtviz.session.study import Study
from tests.pages import open_link, page_of

SHIP = b"Survived,Fare,Port\n0,7,S\n1,70,C\n1,8,Q\n0,9,S\n"
COUNTED = b"Freq,Sex,Survived\n4,F,No\n118,M,No\n141,F,Yes\n62,M,Yes\n"
# With seed 0, row 23 is among the quarter that is held out. It alone is green, and over 90.
ROWS = [f"{n % 7 + 0.5},{('red', 'blue')[n % 2]},{'pq'[n % 3 > 0]}" for n in range(40)]
RARE = "\n".join(["size,colour,y", *ROWS[:22], "99,green,q", *ROWS[23:]]).encode()


def questions(page):
    assert not any("do not fit" in notice for notice in page.notices)
    splits = [node for node in page.board["tree"]["nodes"] if node["split"]]
    return [(node["question"], node["split"]["threshold"] or len(node["children"])) for node in splits]


def test_a_packed_tree_with_no_target_predicts_the_last_column():
    page = open_link("/build?data=upload&built=root~1~t~8.5", table=SHIP)
    assert (page.board["target"], questions(page)) == ("Port", [("Fare?", 8.5)])


def test_a_packed_tree_with_no_weights_counts_a_column_of_counts_among_its_features():
    page = open_link("/?data=upload&choices=root~1~g~0~1&max_depth=1", table=COUNTED)
    assert questions(page) == [("Sex?", 2)]
    assert (
        questions(open_link(f"/?{urlencode(page.address)}"))
        == questions(open_link(page.shared()))
        == [("Sex?", 2)]
    )


def test_a_tree_built_on_training_rows_takes_in_a_category_that_they_lacked():
    link = "/build?data=upload&built=root~1~g~0~2_root.1~0~t~3.0"
    assert questions(open_link(link, table=RARE, test_share=0.25)) == [("colour?", 2), ("size?", 3)]
    assert questions(open_link(link, table=RARE)) == [("colour?", 3), ("size?", 3)]


def test_a_choice_made_on_all_the_rows_outweighs_a_share_that_would_empty_its_branch():
    page = open_link("/?data=upload&choices=root~0~t~90.0&max_depth=1&test_share=0.25", table=RARE)
    assert (questions(page), "test_share=0.25" in page.notices[0]) == ([("size?", 90)], True)


def test_the_first_version_of_the_browsers_store_opens():
    digest = hashlib.sha256(SHIP).hexdigest()
    key = f"upload-{digest[:12]}"
    cell = "".join(hashlib.sha256(text.encode()).hexdigest()[:12] for text in (key, "Fare"))
    notes = {
        f"file.{key}": json.dumps({"name": "ship.csv", "digest": digest}),
        f"study.{key}": f"data={key}&target=Survived&left_out=Port&criterion=entropy",
        f"edits.{key}": json.dumps([["0", "7", "S"], ["1", "71", "C"]]),
        f"typed.{cell}": "65",
    }
    state = update(
        update(State(), link_opened("predict", {})),
        receive_notes({"notes": notes, "typed": {}, "absent": []}),
    )
    menu = page_of(state).widget("Data set")
    assert menu.options[0] == "ship.csv"
    state = update(state, menu.element.on_change(key))
    with pytest.raises(AwaitedError):
        page_of(state)
    page = page_of(update(state, receive_file(digest, SHIP))).enter("Which row", "typed")
    assert page.address == {
        "data": key,
        "target": "Survived",
        "left_out": "Port",
        "criterion": "entropy",
        "which": "typed",
    }
    assert (page.widget("Fare").value, page.go("data").enter("What to show", "rows").tables[0][-1]) == (
        "65",
        ["1", "71", "C"],
    )


# Tables that the reader's first edition read differently, each with a tree that was built on that reading.
REVISED = [
    ("point,x,class\nP,2,a\nQ,4,b\nR,6,a\nS,8,b\nT,9,b\n", "root~1~t~5.0", "class", ("x?", 5)),
    (
        "pay,x,y\n" + "".join(f"{n}K,{n % 4},{'ab'[n % 2]}\n" for n in range(70, 78)),
        "root~0~t~1.5",
        "y",
        ("x?", 1.5),
    ),
    ("Verdict,x,Cover\nu,2,a\nv,4,b\nu,6,c\nv,8,b\n", "root~1~t~5.0", "Cover", ("x?", 5)),
    ("town,y\nCluj,a\nCluj.,b\nArad,a\nCluj,a\n", "root~0~g~0~1~2", "y", ("town?", 3)),
    ("'age','y'\n'old',a\n'young',b\n'old',a\n", "root~0~g~0~1", "'y'", ("'age'?", 2)),
    ("A,Yes,No\np,4,30\nq,12,3\nr,9,0\ns,20,2\n", "root~1~t~10.5", "No", ("Yes?", 10.5)),
    ("g,x,y\nu,1,2\nu,3,4\nv,8,6\nv,8,8\nMean,5,5\n", "root~0~g~0~1~2", "y", ("g?", 3)),
]


@pytest.mark.parametrize(("text", "moves", "target", "question"), REVISED)
def test_a_tree_opens_whole_on_a_table_that_is_now_read_differently(text, moves, target, question):
    content = text.encode()
    digest = hashlib.sha256(content).hexdigest()
    key = f"upload-{digest[:12]}"
    notes = {
        f"file.{key}": json.dumps({"name": "old.csv", "digest": digest}),
        f"study.{key}": urlencode({"data": key, "built": moves}),
    }
    state = update(State(), link_opened("build", {}))
    state = update(state, receive_notes({"notes": notes, "typed": {}, "absent": []}))
    state = update(state, page_of(state).widget("Data set").element.on_change(key))
    stored, linked = (
        page_of(update(state, receive_file(digest, content))),
        open_link("/build?data=upload", built=moves, table=content),
    )
    for page in (stored, linked, open_link(linked.shared())):
        assert (page.board["target"], questions(page)) == (target, [question])
    assert '"edition":2' in linked.press("Read it afresh").address["reading"]


def test_a_new_tree_on_such_a_table_keeps_todays_reading():
    page = open_link("/build", table=REVISED[0][0].encode())
    page = page.after(change(Study.built, read_moves("root~0~t~5.0")))
    again = page.after(link_opened("build", page.address))
    assert questions(again) == questions(open_link(page.shared())) == [("x?", 5)]


def test_naming_the_edition_does_not_rename_stored_guesses():
    content = b"on,x,y\n2024-01-01,2,a\n2024-01-02,4,b\n"
    source = open_link("/", table=content).state.source
    assert source.overrides == (("edition", 2),)
    assert repr(source) == f"Source(digest={source.digest!r}, overrides=(), name={source.name!r})"


def test_a_link_that_names_quoted_columns_still_finds_them():
    page = open_link("/", table=REVISED[4][0].encode(), reading=json.dumps({"target": "'y'"}))
    assert (page.board["target"].strip("'"), page.notices) == ("y", [])


def test_a_threshold_that_was_chosen_under_id3_stays_one():
    page = open_link("/?algorithm=id3&choices=root~0~t~1.5&max_depth=1", table=b"x,y\n0,a\n0,a\n1,b\n2,a\n")
    assert questions(page) == [("x?", 1.5)]


@pytest.mark.parametrize(
    ("link", "name"),
    [
        ("/?data=play_tennis", "53aa85c0e28d8130"),
        ("/?data=wine&criterion=gain_ratio&test_share=0.25&alpha=0.1", "a6d9e51fb3a26400"),
        ("/?data=iris&algorithm=c4.5", "03d04cd89960fcd8"),
        ("/?data=sine&max_depth=2", "1c0101af5a2232f0"),
        ("/?data=iris&criterion=entropy&choices=root~3~t~0.8", "cc2fbe080a04206a"),
        ("/?data=iris&criterion=misclassification", "af20203b1b32af11"),
        ("/ensembles?data=iris&ensemble=forest&trees=2&member=1", "f050333cc68e7cc6"),
        ("/ensembles?data=iris&ensemble=adaboost&rounds=2&member=1", "89d61418e7c598f6"),
        ("/ensembles?data=sine&ensemble=gradient&rounds=2&member=2", "9fa5fe7d8a39f6f3"),
        ("/practice?data=iris&practice=new&algorithm=id3", "impurity.1.1.b01aca06ea1a"),
        (
            "/practice?data=iris&practice=new&pruning=reduced_error&test_share=0.25",
            "impurity.1.1.7233353a2a00",
        ),
    ],
)
def test_guesses_and_answers_are_found_under_the_names_that_the_release_gave_them(link, name):
    page = open_link(link).after(keep_note(f"{'exercise' if 'practice' in link else 'guesses'}.{name}", "{}"))
    assert (page.card["id"] if page.card else page.board["page"]["tree"]) == name
