"""No work is lost."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    PLAYER,
    at_frame,
    choose,
    pick,
    pick_table,
    press,
    says,
    settle,
    stored,
    switch_language,
    switch_to,
    upload,
)
from tests.browser.test_growing import MARKS
from tests.browser.test_one_study import LINE

OTHER = b"a,y\n1,p\n2,q\n4,q\n"


def download(page, label):
    with page.expect_download() as made:
        press(page, label)
    return made.value


def test_tables_outlast_reloads_and_travel_in_a_saved_file(visit, tmp_path):
    page = visit("data")
    upload(page, MARKS, "marks.csv")
    stored(page, MARKS)
    # The browser gets no time to fetch its own copy of the second.
    page.route("**/dtviz-files/**", lambda route: route.fulfill(status=304))
    upload(page, OTHER, "other.csv")
    page.reload()
    page.unroute("**/dtviz-files/**")
    expect(page.locator(LINE)).to_contain_text("3 rows")
    pick_table(page, "marks.csv")
    expect(page.locator(LINE)).to_contain_text("6 rows")
    press(page, "Settings")
    choose(page, "Entropy")
    expect(page.get_by_role("combobox", name="Data set")).to_have_value("marks.csv")
    page.keyboard.press("Escape")
    page.wait_for_url("**criterion=entropy*")
    download(page, "Save my work").save_as(file := tmp_path / "work.json")

    other = visit(f"prune?{urlsplit(page.url).query}&alpha=0.125")
    at_frame(other, 0)
    other.wait_for_timeout(400)
    other.reload()
    assert "alpha=0.125" in other.url
    expect(other.get_by_text("needs a table that this browser does not have")).to_be_visible()
    switch_to(other, "Data")
    chooser = other.locator(".dtviz-saved-work input")
    (newer := tmp_path / "newer.json").write_text(json.dumps(json.loads(file.read_text()) | {"version": 2}))
    (cut := tmp_path / "cut.json").write_text(file.read_text()[:-9])
    for given, said in ((newer, "A newer dtviz"), (cut, "damaged"), (file, "Your saved work is open")):
        chooser.set_input_files(given)
        expect(other.locator(".dtviz-saved-status")).to_contain_text(said)
    expect(other.locator(LINE)).to_have_text(page.inner_text(LINE))
    pick_table(other, "other.csv")
    expect(other.locator(LINE)).to_contain_text("3 rows")
    other.go_back()
    expect(other.locator(LINE)).to_contain_text("6 rows")

    work, asked = json.loads(file.read_text()), []
    other.once("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    for title in ("first", "second"):
        file.write_text(json.dumps(work | {"notes": {"lecture": title}}))
        with other.expect_event("load" if title == "first" else "dialog"):
            chooser.set_input_files(file)
    assert ["would replace" in message for message in asked] == [True]
    assert other.evaluate("localStorage['dtviz.1.lecture']") == "first"
    other.once("dialog", lambda question: question.accept())
    with other.expect_event("load"):
        chooser.set_input_files(file)
    assert {"first", "second"} <= {*other.evaluate("Object.values(localStorage)")}


def test_a_tree_and_a_table_from_another_tab_are_known_in_this_one(visit):
    first = visit("build?data=play_tennis")
    second = first.context.new_page()
    second.goto(first.url.replace("/build", "/"))
    at_frame(second, 0)
    first.bring_to_front()
    for name in ("Outlook", "Make this split"):
        press(first.locator(PLAYER), name)
    expect(first.locator(LINE)).to_contain_text("3 leaves")
    second.bring_to_front()
    switch_to(second, "Build")
    press(second, "Bring back the tree that you built")
    expect(second.locator(LINE)).to_contain_text("3 leaves")

    upload(second, OTHER, "other.csv")
    stored(second, OTHER)
    first.bring_to_front()
    pick_table(first, "other.csv")
    expect(first.locator(LINE)).to_contain_text("3 rows")


def test_a_second_feature_in_a_guess_gets_its_own_axis(visit):
    page = visit("?guess=1")
    at_frame(page, 0)
    plot = page.locator(".dtviz-curve [role=slider]")
    for name, tick, other in (("sepal length", "7", "2"), ("petal width", "2", "7")):
        press(page.locator(PLAYER), name)
        expect(plot.get_by_text(tick, exact=True)).to_be_visible()
        expect(plot.get_by_text(other, exact=True)).to_have_count(0)
    plot.press("ArrowRight")
    page.wait_for_url("**threshold=**")
    moved = plot.get_attribute("aria-valuetext")
    page.reload()
    expect(plot).to_have_attribute("aria-valuetext", moved)
    expect(page.locator(".dtviz-guess")).to_contain_text("petal width")


def test_back_leads_to_the_frame_that_was_left_there(visit):
    page = visit("?data=iris&node=root&phase=split")
    at_frame(page, 2)
    switch_to(page, "Prune")
    switch_to(page, "Grow")
    page.wait_for_url("**phase=split**")
    press(page.locator(PLAYER), "Next")
    at_frame(page, 3)
    page.go_back()
    says(page, "The full tree")
    page.go_back()
    says(page, "Split on petal length")


def test_one_back_returns_from_the_page_that_a_button_led_to(visit):
    page = visit("prune?data=play_tennis&pruning=chi_squared&step=2")
    at_frame(page, 1)
    press(page, "Predict with")
    page.wait_for_url("**/predict?*")
    settle(page)
    page.go_back()
    expect(page.locator(PLAYER)).to_have_attribute("data-scene", "chi")
    at_frame(page, 1)


def test_a_score_and_picked_answers_stay_and_the_rows_can_be_seen_while_guessing(visit):
    page = visit("?data=play_tennis&guess=1")
    at_frame(page, 0)
    expect(page.locator("[data-panel=data] tbody tr").first).to_be_visible()
    for name in ("Outlook", "Check my guess", "Guess first: 10 / 10"):
        press(page.locator(PLAYER), name)
    expect(page.get_by_role("button", name="Guess first: 10 / 10")).to_have_attribute("aria-pressed", "false")

    switch_to(page, "Prune")
    pick_table(page, "Wine")
    press(page, "Hold out a quarter")
    expect(page.locator(LINE)).to_contain_text("133 rows (45 held out)")
    says(page, "The full tree")
    switch_to(page, "Predict")
    page.wait_for_url("**/predict?*data=wine*")
    page.go_back()
    says(page, "The full tree")

    switch_to(page, "Practice")
    choose(page, "New exercises")
    pick(page, "Kind of exercise", "Why a node stopped")
    page.locator(".dtviz-answers").get_by_role("radio").nth(1).check()
    switch_language(page, "Română")
    expect(page.get_by_role("button", name="Verifică")).to_be_visible()
    expect(page.locator(".dtviz-answers").get_by_role("radio").nth(1)).to_be_checked()
    settle(page)


def test_guesses_stay_when_the_other_side_of_a_tie_is_taken(visit):
    page = visit("?guess=1")
    at_frame(page, 0)
    for name in ("petal width", "Check my guess"):
        press(page.locator(PLAYER), name)
    score = page.get_by_role("button", name="Guess first: ").inner_text()
    page.keyboard.press("PageDown")
    press(page.locator(PLAYER), "Take petal width")
    says(page, "Split on petal width")
    expect(page.get_by_role("button", name="Guess first: ")).to_have_text(score)


def test_a_second_tab_takes_up_the_first_ones_answers_and_guesses(visit):
    first = visit("practice?number=1")
    app = first.url.partition("/practice")[0]
    second = first.context.new_page()
    second.goto(first.url)
    boxes = [page.locator(".dtviz-question input[type=text]") for page in (first, second)]
    expect(boxes[1].first).to_be_visible()
    boxes[0].first.fill("45/98")
    expect(boxes[1].first).to_have_value("45/98")
    boxes[1].nth(1).fill("12/35")
    expect(boxes[0].nth(1)).to_have_value("12/35")
    expect(boxes[0].first).to_have_value("45/98")

    for page in (first, second):
        page.goto(f"{app}/?data=play_tennis&guess=1")
        at_frame(page, 0)
    for name in ("Outlook", "Check my guess"):
        press(first.locator(PLAYER), name)
    second.keyboard.press("PageDown")
    expect(second.get_by_role("button", name="Guess first: 10 / 10")).to_be_visible()
    second.close()


def test_a_lecture_that_a_copy_replaced_comes_back_in_a_later_tab(visit):
    page = visit("")
    at_frame(page, 0)
    press(page, "Add to my lecture")
    own = page.evaluate("localStorage['dtviz.1.lecture']")
    page.goto(f"{page.url.partition('/?')[0].rstrip('/')}/lecture?lecture=example")
    press(page, "Copy to my lecture")
    page.wait_for_function("own => localStorage['dtviz.1.lecture'] !== own", arg=own)
    settle(page)
    page.evaluate("sessionStorage.removeItem('dtviz-lecture-history')")
    page.reload()
    expect(page.get_by_role("button", name="Undo")).to_have_attribute("aria-disabled", "true")
    copied = page.evaluate("localStorage['dtviz.1.lecture']")
    for presses, kept in (
        (["Switch to it"], own),
        (["Switch to it"], copied),
        (["Start a new one", "Switch to it"], copied),
    ):
        for name in presses:
            press(page, name)
        assert json.loads(page.evaluate("localStorage['dtviz.1.lecture']")) == json.loads(kept)
    others = page.get_by_text("Also kept")
    for name, count in (("Start a new one", 2), ("Undo", 1), ("Redo", 2)):
        press(page, name)
        expect(others).to_have_count(count)
    page.once("dialog", lambda question: question.accept())
    press(page, "Delete it")
    expect(others).to_have_text("Also kept: “No title” (stops: 1). Switch to itDelete it")


def test_saved_work_leaves_the_answers_that_it_lacks(visit, tmp_path):
    page = visit("practice?number=1")
    boxes = page.locator(".dtviz-question input[type=text]")
    boxes.first.fill("45/98")
    page.locator(".dtviz-progress-fold summary").click()
    with page.expect_download() as download:
        press(page, "Save my work")
    download.value.save_as(file := tmp_path / "work.json")
    boxes.first.fill("")
    boxes.nth(1).fill("12/35")
    with page.expect_event("load"):
        page.locator(".dtviz-saved-work input").set_input_files(file)
    expect(boxes.first).to_have_value("45/98")
    expect(boxes.nth(1)).to_have_value("12/35")


def test_the_first_class_of_a_drawing_outlasts_a_reload_and_the_plane_stays_in_place(visit):
    page = visit("?draw=1")
    at_frame(page, 0)
    page.mouse.click(900, 400)
    page.reload()
    at_frame(page, 0)
    plane = page.locator(".dtviz-plot[data-tool]")
    empty = plane.bounding_box()
    page.locator("button[data-tool='1']").click()
    page.mouse.click(1200, 300)
    expect(page.locator(LINE)).to_contain_text("2 rows")
    expect(page.locator(".dtviz-headline")).to_contain_text("2 leaves")
    assert plane.bounding_box() == pytest.approx(empty, abs=2)
    # The first click's answer brings a new player while the second press is under way.
    page.mouse.click(1000, 200)
    page.mouse.move(1100, 500)
    page.mouse.down()
    expect(page.locator(LINE)).to_contain_text("3 rows")
    page.wait_for_timeout(300)
    page.mouse.up()
    expect(page.locator(LINE)).to_contain_text("4 rows")
