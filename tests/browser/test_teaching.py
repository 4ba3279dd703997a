"""What a teacher meets that only a browser can show."""

from playwright.sync_api import expect

from tests.browser.driving import at_frame, press, says, settle, switch_to, under_view, upload


def test_a_finger_moves_a_point_and_not_the_page_and_a_new_stop_has_nowhere_to_run_on_to(visit):
    page = visit("?data=study_pass")
    at_frame(page, 0)
    for key in ("l", "PageDown"):
        page.keyboard.press(key)
    expect(page.locator(".dtviz-run-on")).to_be_visible()
    page.keyboard.press("l")
    expect(page.locator(".dtviz-run-on")).to_be_hidden()
    under_view(page, "Move a point")
    press(page, "Plot")
    expect(page.get_by_role("application")).to_have_css("touch-action", "none")


def test_prunes_player_goes_to_an_alpha_that_is_typed_in_settings(visit):
    page = visit("prune")
    at_frame(page, 0)
    press(page, "Settings")
    for typed, said in (("0,02", "4 leaves are left"), ("0", "The full tree")):
        page.get_by_role("textbox", name="Prune at").fill(typed)
        page.keyboard.press("Enter")
        says(page, said)
        settle(page)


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
