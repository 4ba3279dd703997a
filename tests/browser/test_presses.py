"""A press acts on what is on screen, also if it ends some typing or follows another closely."""

from playwright.sync_api import expect

from tests.browser.driving import (
    PLAYER,
    at_frame,
    choose,
    frames,
    press,
    says,
    settle,
    shared_link,
    switch_to,
    under_view,
    upload,
)
from tests.browser.test_kept import OTHER, download
from tests.browser.test_one_study import LINE


def test_a_press_carries_what_is_still_being_typed(visit):
    page = visit("practice?practice=sheets&source=made_up&kinds=impurity")
    page.get_by_role("spinbutton", name="Variants").fill("4")
    assert download(page, "Download the sheets").path().read_text("utf-8").count("<article") == 4
    page.get_by_role("spinbutton", name="Variants").fill("0")
    assert download(page, "Download the sheets").path().read_text("utf-8").count("<article") == 1
    page.get_by_role("spinbutton").last.fill("7")
    assert download(page, "Download the key").suggested_filename == "worksheet-7-key.html"

    switch_to(page, "Data")
    upload(page, OTHER)
    expect(page.locator(LINE)).to_contain_text("3 rows")
    choose(page, "See and edit the rows")
    page.locator("[class*=st-key-rows_] canvas").first.dblclick(position={"x": 90, "y": 50}, force=True)
    page.locator("#portal textarea").fill("3")
    # A person pauses, and holds the button for a moment.
    page.wait_for_timeout(500)
    page.get_by_role("button", name="Use the edited table").click(delay=80)
    expect(page.locator(LINE)).to_contain_text("3 leaves")

    press(page, "Settings")
    page.get_by_role("textbox", name="Prune at").fill("0,3")
    page.keyboard.press("Enter")
    page.wait_for_url("**alpha=0.3*")
    settle(page)
    page.get_by_role("textbox", name="Prune at").fill("0,2")
    switch_to(page, "Predict")
    assert "alpha=0.2" in page.url

    # A dialog stays where it was scrolled to.
    press(page, "Download")
    slides = page.get_by_role("button", name="Download the slides")
    slides.scroll_into_view_if_needed()
    download(page, "Download the slides")
    settle(page)
    expect(slides).to_be_in_viewport()


def test_a_cell_that_is_being_typed_in_the_player_is_taken_by_the_quickest_click(visit):
    page = visit("")
    upload(page, b"x,y\n1.5,a\n2.5,a\n3.5,b\n4.5,b\n")
    says(page, "4 rows")
    press(page, "Edit", exact=True)
    page.locator("[data-row][data-feature='0']").first.click()
    page.keyboard.type("9.5")
    press(page, "Prune it")
    page.wait_for_url("**/prune?*")
    expect(page.locator(LINE)).to_contain_text("3 leaves")


def test_a_press_that_ends_the_typing_of_a_row_acts_on_that_rows_player(visit):
    page = visit("predict?which=typed")
    box, view = page.get_by_role("textbox", name="petal length"), page.locator(".dtviz-view")

    def type_and_press(length, name):
        box.fill(length)
        page.get_by_role("button", name=name, exact=True).click(delay=150)
        expect(page.locator(PLAYER)).to_contain_text(length)
        settle(page)

    type_and_press("5.35", "Back")
    at_frame(page, frames(page) - 2)
    type_and_press("1.25", "View")
    expect(view).to_have_attribute("aria-expanded", "true")
    view.click()
    type_and_press("5.45", "Share")
    expect(page.get_by_role("dialog").locator("code")).to_contain_text(f"step={frames(page)}")


def test_a_held_press_that_ends_the_correction_of_a_refused_cell_reaches_the_new_player(visit):
    page = visit("predict?data=iris&which=typed")
    box = page.get_by_role("textbox", name="petal length")
    box.fill("long")
    box.press("Enter")
    page.wait_for_selector(".st-key-footer")
    settle(page)
    box.fill("5")
    page.get_by_role("button", name="Share").hover()
    page.mouse.down()
    page.wait_for_selector(f"{PLAYER}[data-frame]")
    page.mouse.up()
    expect(page.get_by_role("dialog")).to_be_visible()


def test_a_stop_has_the_row_that_was_still_being_typed(visit):
    page = visit("predict?data=penguins&which=typed")
    page.get_by_role("combobox", name="island").press_sequentially("Dream")
    page.get_by_role("textbox", name="bill length", include_hidden=True).click()
    expect(page.locator("[data-panel=cells]")).to_contain_text("Dream")
    settle(page)
    page.get_by_role("textbox", name="bill length").fill("6.25")
    press(page, "Add to my lecture")
    page.wait_for_function("localStorage['dtviz.1.lecture']")
    assert "6.25" in page.evaluate("localStorage['dtviz.1.lecture']")


def test_a_stop_is_added_at_once_after_a_text_was_entered(visit):
    page = visit("predict?which=typed")
    box = page.get_by_role("textbox", name="petal length")
    box.fill("6.25")
    box.press("Enter")
    expect(page.locator("[data-panel=cells]")).to_contain_text("6.25")
    settle(page)
    press(page, "Add to my lecture")
    assert "6.25" in page.evaluate("localStorage['dtviz.1.lecture']")
    page.keyboard.press("Home")
    page.wait_for_url("**step=1**")
    page.reload()
    at_frame(page, 0)


def test_each_quick_press_of_undo_takes_back_an_edit(visit):
    page = visit("?data=study_pass")
    under_view(page, "Move a point")
    press(page, "Plot")
    page.locator('[data-tool="0"]').click()
    for rows in (6, 7):
        page.get_by_role("application").click(position={"x": 40 * rows, "y": 90})
        expect(page.locator(".dtviz-tree-line")).to_contain_text(f"{rows} rows")
        settle(page)
    page.get_by_role("button", name="Undo").evaluate("button => { button.click(); button.click(); }")
    expect(page.locator(".dtviz-tree-line")).to_contain_text("5 rows")


def test_a_cell_is_typed_in_its_tables_notation_and_the_level_of_a_test_takes_each_arrow(visit):
    page = visit("prune?pruning=chi_squared")
    slider = page.locator(".dtviz-level input")
    slider.focus()
    for level in ("0.025", "0.01"):
        page.keyboard.press("ArrowLeft")
        page.wait_for_url(lambda url, level=level: f"significance={level}" in url)
        settle(page)
        expect(slider).to_be_focused()
    switch_to(page, "Grow")
    upload(page, b"lei;y\n980,25;a\n1.200,50;a\n1.910,50;b\n2.300,00;b\n")
    press(page, "Edit", exact=True)
    first, second = (page.locator(f"[data-keeps-focus='{row}.0']") for row in (1, 2))
    second.click()
    page.keyboard.type("99")
    page.keyboard.press("Escape")
    expect(second).to_have_text("1200.5")
    first.click()
    page.keyboard.type("2.500")
    second.click()
    # The first edit brings a new player while the second is half typed.
    page.keyboard.type("18")
    expect(first).to_have_text("2500")
    page.keyboard.type("00\n")
    expect(second).to_have_text("1800")


def test_a_cell_that_is_typed_with_a_unit_is_in_its_columns_unit(visit):
    page = visit("")
    upload(page, b"debt,share,length,y\n10%,0.1,1 m,a\n20%,0.2,2 m,a\n30%,0.3,3 m,b\n40%,0.4,4 m,b\n")
    press(page, "Edit", exact=True)
    for column, (typed, shown) in enumerate({"65%": "65%", "15%": "0.15", "50 cm": "1 m"}.items()):
        cell = page.locator(f"[data-keeps-focus='1.{column}']")
        cell.click()
        page.keyboard.type(typed + "\n")
        settle(page)
        expect(cell).to_have_text(shown)
    expect(page.get_by_text("50 cm")).to_be_visible()


def test_next_takes_one_step_when_it_ends_the_typing_of_a_cell_or_a_setting(visit):
    page = visit("?data=study_pass")
    under_view(page, "Move a point")
    cell, next_step = page.locator("[data-keeps-focus='1.0']"), page.get_by_role("button", name="Next")
    cell.click()
    page.keyboard.type("1")
    next_step.click(delay=150)
    expect(cell).to_have_text("1")
    settle(page)
    at_frame(page, 1)
    press(page, "Settings")
    page.get_by_role("spinbutton", name="Rows in a leaf").fill("2")
    next_step.hover()
    page.mouse.down()
    page.wait_for_url("**min_samples_leaf=2*")
    page.mouse.up()
    settle(page)
    at_frame(page, 2)


def test_rows_that_are_deleted_in_quick_succession_are_the_ones_that_were_picked(visit):
    page = visit("?data=study_pass")
    under_view(page, "Move a point")
    # All three are picked before Python can answer the first, and so by the numbers that they had then.
    page.evaluate("""for (const row of [1, 3, 4]) {
      const cell = document.querySelector(`[data-keeps-focus="${row}.null"]`);
      cell.click();
      Object.assign(cell.firstChild, { selectedIndex: 2 }).dispatchEvent(new Event("change"));
    }""")
    expect(page.locator("[data-row][data-feature='0']")).to_have_text(["4", "8"])


def test_the_edit_after_a_refused_one_waits_for_no_timer(visit):
    page = visit("?data=study_pass")
    under_view(page, "Move a point")
    page.evaluate(
        "const wait = setTimeout; window.setTimeout = (run, ms) => (ms === 3000 ? 0 : wait(run, ms)); 0"
    )
    cell = page.locator("[data-row][data-feature='0']").first
    for text in ("many", "lots", "1.5"):
        cell.click()
        page.keyboard.type(f"{text}\n")
        expect(page.locator("body")).to_contain_text(text)
    expect(cell).to_have_text("1.5")


def test_the_limit_that_is_marked_on_its_curve_is_shared_and_taken(visit):
    page = visit("prune?data=iris&method=early")
    page.locator("[data-drags]:visible").first.click(position={"x": 70, "y": 40})
    expect(page.get_by_role("button", name="Use max_depth = 1")).to_be_visible()
    page.goto(shared_link(page))
    press(page, "Use max_depth = 1")
    expect(page.locator(LINE)).to_contain_text("2 leaves")


def test_a_link_has_every_panel_that_is_on_stage(visit):
    page, panels = visit("?data=iris&node=root&phase=search"), ".dtviz-panel:visible"

    def shown():
        settle(page)
        frames(page)
        return page.locator(panels).evaluate_all("all => all.map(one => one.dataset.panel).sort()")

    for tools in (["The algorithm", "Move a point"], ["Thresholds"], ["In detail", "The algorithm"]):
        for tool in tools:
            under_view(page, tool)
        before = shown()
        page.goto(shared_link(page))
        assert shown() == before


def test_a_finger_that_scrolls_over_a_chart_chooses_nothing(visit):
    page = visit("prune?data=iris", size=(390, 844), has_touch=True, is_mobile=True)
    chart, fingers = page.locator("[data-panel=scores] [data-drags]"), page.context.new_cdp_session(page)

    def swipe(across, down):
        settle(page)
        chart.scroll_into_view_if_needed()
        box = chart.bounding_box()
        for step, kind in enumerate(["touchStart", *["touchMove"] * 10]):
            spot = {"x": box["x"] + 200 + across * step, "y": box["y"] + 60 + down * step}
            fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [spot]})
        fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(page)

    swipe(0.3, 10)
    at_frame(page, 0)
    swipe(13, 0)
    at_frame(page, frames(page) - 1)
    chart.tap(position={"x": 66, "y": 60})
    at_frame(page, 0)


def test_a_tree_that_was_entered_by_its_keys_is_added_to_the_lecture_at_once(visit):
    page = visit("predict?show=typed_tree")
    page.locator("textarea").fill("Pay <= 4: poor\nelse: rich")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("This tree has 2 leaves")).to_be_visible()
    settle(page)
    press(page, "Add to my lecture")
    switch_to(page, "Lecture")
    expect(page.locator(".dtviz-still")).to_contain_text("poor")
