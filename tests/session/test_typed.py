"""A shared link shows what was typed on its page."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from dtviz.session.events import change, receive_notes, take_over, update
from dtviz.session.links import open_link as link_opened
from dtviz.session.sources import Source
from dtviz.session.state import State
from dtviz.session.store import AwaitedError
from dtviz.session.study import Study
from dtviz.session.uploads import forget_table, open_held_out, open_table
from tests.pages import open_link, page_of

LOANS = b"Income,City,y\n60K,Cluj,no\n70K,Iasi,no\n130K,Cluj,yes\n1.2M,Iasi,yes\n80K,Cluj,no\n"


def test_a_typed_row_reaches_another_visitor():
    page = open_link("/predict", which="typed", table=LOANS).enter("Income", "0.2M")
    other = open_link(page.shared())
    assert other.widget("Income").value == "0.2M"
    assert other.board["frames"][-1]["accent"] == "yes"
    assert "typed" not in other.address
    assert not other.notices


def test_a_changed_cell_shows_its_answer_though_the_link_named_a_step():
    page = open_link("/predict", which="typed", step=1, table=LOANS).enter("Income", "0.2M")
    assert int(page.parcel["start"]["step"]) >= len(page.board["frames"]) > 1


def test_a_blank_cell_stays_blank_whatever_that_visitor_typed_before():
    start = open_link("/predict", which="typed", table=LOANS)
    link = dict(parse_qsl(urlsplit(start.enter("Income", "90K").shared()).query))
    own = open_link(start.shared()).enter("City", "Iasi").state.store.notes
    state = update(State(), link_opened("predict", link))
    other = page_of(update(state, receive_notes({"notes": dict(own), "typed": {}, "absent": []})))
    assert (other.widget("Income").value, other.widget("City").value) == ("90K", None)


def test_moved_sliders_are_shared_and_untouched_ones_add_nothing():
    page = open_link("/compare", data="play_tennis")
    assert "typed" not in page.shared()
    assert open_link(page.enter("Yes", 3).shared()).widget("Yes").value == 3


def test_the_draft_of_a_pasted_table_is_not_shared():
    page = open_link("/data?tab=paste")
    box = next(one for one in page.widgets if one.kind == "area")
    assert "Zenobia" not in page.enter(box.label, "Zenobia").shared()


@pytest.mark.parametrize("typed", ["{", "[]", '{"file.x":"y"}', '{"0123456789ab":3}', "[" * 100_000], ids=len)
def test_damaged_text_gets_a_notice(typed):
    page = open_link("/predict", typed=typed)
    assert "typed" in page.notices[0]
    assert "typed" not in page.address


def test_a_reload_on_another_page_keeps_the_choice_to_type_a_row():
    before = open_link("/predict", which="typed").go("prune")
    reloaded = open_link("/prune").after(take_over(before.state, 0, {}))
    assert reloaded.go("predict").address["which"] == "typed"
    other_table = open_link("/prune?data=wine").after(take_over(before.state, 0, {}))
    assert "which" not in other_table.go("predict").address


def test_a_reload_before_the_browser_has_stored_a_table_keeps_the_frame_and_calls_nothing_lost():
    before = open_link("/").enter("Open a file", ("loans.csv", LOANS))
    waiting = update(State(), link_opened("grow", {**before.address, "phase": "end"}))
    page = page_of(update(waiting, take_over(before.state, 0, {"notes": {}, "typed": {}, "absent": []})))
    assert (page.address["data"], page.parcel["start"]["phase"], page.notices) == (
        before.address["data"],
        "end",
        [],
    )


def test_a_page_with_no_replay_does_not_share_the_single_trees_for_a_large_table():
    rows = b"x,y\n" + b"".join(b"%d,%c\n" % (at**3 % 99_991, b"ab"[at % 2]) for at in range(900))
    shown = open_link("/data").enter("Open a file", ("large.csv", rows)).dialog("share").text
    assert ("too large to travel" in shown, "offline" in shown) == (True, False)


@pytest.mark.parametrize(("page", "link"), [("predict", {"show": "typed_tree"}), ("data", {})])
def test_a_box_waits_for_its_earlier_draft_which_would_replace_what_is_being_typed(page, link):
    with pytest.raises(AwaitedError):
        page_of(update(State(), link_opened(page, link)))


def arriving(link, notes):
    """The page at a link, for a visitor whose browser sends its notes a moment later."""
    state = update(State(), link_opened("predict", dict(parse_qsl(urlsplit(link).query))))
    assert not any(key.startswith("typed") for key in state.store.written)
    return page_of(update(state, receive_notes({"notes": dict(notes), "typed": {}, "absent": []})))


def test_links_do_not_cost_a_visitor_their_own_row():
    start = open_link(open_link("/predict", which="typed", table=LOANS).shared())
    own = start.enter("City", "Iasi")
    first, second = (start.enter("Income", income).shared() for income in ("90K", "95K"))
    page = arriving(second, arriving(first, own.state.store.notes).state.store.notes)
    assert (page.widget("Income").value, page.widget("City").value) == ("95K", None)
    back = page.press("Bring mine back")
    assert (back.widget("Income").value, back.widget("City").value, back.notices) == ("", "Iasi", [])
    kept = page.press("Keep the link's")
    assert (kept.widget("Income").value, kept.notices) == ("95K", [])
    assert not arriving(own.shared(), own.state.store.notes).notices


def test_an_example_is_shared_without_the_visitors_table():
    link = open_link("/prune", method="early", xor=1, table=LOANS).shared()
    assert "table" not in dict(parse_qsl(urlsplit(link).query))
    assert open_link(link).board["target"] == "class"


@pytest.mark.parametrize(("page", "offered"), [("grow", True), ("predict", True), ("build", False)])
def test_only_a_page_that_the_offline_file_shows_offers_it_in_place_of_a_link(page, offered):
    rows = b"x,y\n" + b"".join(b"%d,%c\n" % (at**3 % 99_991, b"ab"[at % 2]) for at in range(900))
    shown = open_link("/").enter("Open a file", ("large.csv", rows)).go(page).dialog("share").text
    assert ("offline" in shown) == offered


def test_held_out_rows_do_not_reach_a_visitor_who_has_only_the_address():
    own = open_link("/predict", table=LOANS, held_from="file")
    own = own.after(open_held_out(Source.uploaded("test.csv", b"Income,City,y\n77K,Cluj,no\n")))
    other = open_link("/predict", table=LOANS).after(link_opened("predict", own.address))
    assert "1 held out" in own.text
    assert ("1 held out" in other.text, "held-out rows is not in this browser" in other.text) == (False, True)


@pytest.mark.parametrize(
    "order", ["table rows link", "rows table link", "link table rows", "table link rows"]
)
def test_a_links_table_and_held_out_rows_can_be_opened_in_any_order(order):
    files = {
        "table": ("loans.csv", LOANS),
        "rows": ("test.csv", b"Income,City,y\n77K,Cluj,no\n30K,Iasi,yes\n"),
    }
    own = open_link("/predict").enter("Open a file", files["table"]).after(change(Study.held_from, "file"))
    own, page = own.after(open_held_out(Source.uploaded(*files["rows"]))), open_link("/predict")
    for step in order.split():
        link = link_opened("predict", own.address)
        page = page.enter("Open a file", files[step]) if step in files else page.after(link)
    assert "2 held out" in page.text
    assert (page.address, page.notices) == (own.address, [])


def test_another_copy_of_a_links_table_is_opened_with_the_links_target():
    own = open_link("/").enter("Open a file", ("loans.csv", LOANS)).after(change(Study.target, "City"))
    other = open_link("/", **own.address).enter("Open a file", ("loans.csv", LOANS.replace(b"60K", b"61K")))
    assert (other.address["target"], "its tree may differ" in other.text) == ("City", True)


@pytest.mark.parametrize(
    ("text", "alpha"),
    [
        ("10 390", 10390),
        ("0,02", 0.02),
        ("2.500", 2.5),
        ("20,000", 0),
        ("29,040.5", 29040.5),
        ("1,250,000", 1250000),
    ],
)
def test_an_alpha_with_a_mark_is_read_one_way_or_refused(text, alpha):
    page = open_link("/prune?data=sine")
    page = page.enter(next(one.label for one in page.widgets if one.label.startswith("Prune at")), text)
    assert (page.state.study.alpha, "Type 20000 or 20." in page.text) == (alpha, not alpha)


def test_a_large_edited_table_is_shared_as_its_own_file_with_a_link():
    rows = "x,y\n" + "".join(f"{n * 7919 % 100003 / 7:.9f},{n * 104729 % 9973 / 3:.9f}\n" for n in range(400))
    page = open_link("/data?tab=rows").enter("Open a file", ("large.csv", rows.encode()))
    grid = next(one for one in page.widgets if one.kind == "grid")
    grown = page.enter(grid.label, grid.value[1:]).press("Grow its tree →").after(change(Study.max_depth, 2))
    dialog = grown.dialog("share", node="root.1")
    file = "table.txt", dialog.download("Download the table")
    assert "in your own browser too" not in dialog.text
    link = dict(parse_qsl(urlsplit(dialog.codes[-1]).query))
    opened = open_link("/").enter("Open a file", file).after(link_opened("grow", link))
    assert (opened.board["tree"], opened.parcel["start"]["node"]) == (grown.board["tree"], "root.1")
    right, wrong = (
        open_link("/", **link).enter("Open a file", one) for one in (file, ("large.csv", rows.encode()))
    )
    assert (right.board["tree"], "not the file" in right.text) == (grown.board["tree"], False)
    assert right.parcel["start"]["node"] == "root.1"
    assert "not the file" in wrong.text


def test_files_opened_beside_a_table_follow_its_edit_and_outlast_the_original():
    rows = b"x,y\n" + b"".join(b"%d,%s\n" % (n, b"a" if n < 5 else b"b") for n in range(10))
    page = open_link("/predict?show=file").enter("Open a file", ("own.csv", rows))
    page = page.enter("Predict new rows", ("new.csv", b"x\n1\n9\n")).after(change(Study.held_from, "file"))
    page = page.after(open_held_out(Source.uploaded("held.csv", b"x,y\n2.5,a\n8.5,b\n")))
    cells = Source.uploaded("edited", rows.replace(b"4,a", b"4,b"))
    edited = page.after(open_table(cells, edited=True)).after(forget_table(page.state.study.data))
    assert ("2 held out" in edited.text, "new.csv" in edited.text, edited.notices) == (True, True, [])


def test_a_reload_on_an_exercise_keeps_the_worksheets_seed():
    label = "What to practise"
    before = open_link("/practice?practice=sheets&variant=77&kinds=impurity&variants=1").enter(label, "new")
    reloaded = open_link("/practice", **before.address).after(take_over(before.state, 0, {}))
    assert reloaded.enter(label, "sheets").address["variant"] == "77"


def test_a_pasted_table_can_be_named_before_it_is_used_or_after():
    page = open_link("/data?tab=paste")
    page = page.enter(next(one for one in page.widgets if one.kind == "area").label, "x,y\n1,a\n2,b")
    for before in (page, page.press("Use this table").enter("Open a file", ("other.csv", b"p,q\n1,a\n2,b"))):
        named = before.enter("The table's name", "Canteen").press("Use this table")
        assert named.line("Canteen → y")


@pytest.mark.parametrize("count", [8, 900])
def test_a_link_or_its_files_carry_only_the_columns_in_use_however_the_held_out_rows_spell_them(count):
    lines = (
        f"s{n}@example.org;{n**3 % 9973},{n % 10};{'da' if n**3 % 9973 < 200 else 'nu'}\n"
        for n in range(count)
    )
    table = "Email;Notă;Trece\n" + "".join(lines)
    held = "Email;nota;Trece\nana@example.org;1,5;da\nion@example.org;9000,5;da\n"
    page = open_link("/predict?show=scores").enter("Open a file", ("note.csv", table.encode()))
    page = page.after(change(Study.held_from, "file")).after(
        open_held_out(Source.uploaded("t.csv", held.encode()))
    )
    other = open_link("/")
    for label in ("Download the table", "Download the held-out rows") if count > 100 else ():
        content = page.dialog("share").download(label)
        assert b"example.org" not in content
        other = other.enter("Open a file", ("sent.txt", content))
    other = other.after(link_opened("predict", dict(parse_qsl(urlsplit(page.shared()).query))))
    assert (other.tables, other.line("Test: 2 rows")) == (page.tables, page.line("Test: 2 rows"))
