"""What a teacher meets that only a browser can show."""

from playwright.sync_api import expect

from tests.browser.driving import at_frame, press, says, settle, under_view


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
