"""What used to need a mouse, or to get in the way, in a lecture."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driving import (
    PLAYER,
    at_frame,
    cropped,
    frames,
    pick_table,
    press,
    says,
    settle,
    under_view,
)
from tests.pages import pack

CONTROLS = """() => {
  const bands = [...document.querySelectorAll("header, .dtviz-transport, .dtviz-phases, .st-key-views")];
  const seen = bands.map((band) => band.getBoundingClientRect()).filter(({ top }) => top < innerHeight);
  return seen.reduce((sum, { height }) => sum + height, 0) / innerHeight;
}"""


def test_the_player_stands_still_behind_a_dialog_and_keeps_its_place_through_changes(visit):
    page = visit(permissions=["clipboard-read"])
    pick_table(page, "Wine")
    says(page, "178 rows")
    for key in ("f", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    at_frame(page, 2)
    page.locator("[data-panel=ranking]").get_by_role("button", name="alcohol").click()
    press(page, "Share")
    link = page.get_by_role("dialog").locator("code").inner_text()
    page.keyboard.press("PageDown")
    # Over plain http there is no such interface.
    page.evaluate("window.board = navigator.clipboard; Object.defineProperty(navigator, 'clipboard', {})")
    press(page, "Copy", exact=True)
    assert page.evaluate("board.readText()") == link
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(PLAYER)).to_have_attribute("data-presenting", "")
    at_frame(page, 2)
    expect(visit(link).locator("[data-panel=working]")).to_contain_text("The working: alcohol")

    press(page, "Show each step")
    press(page, "View")
    page.get_by_role("combobox", name="Speed").select_option("2")
    press(page, "Exit full screen")
    press(page, "Settings")
    page.get_by_role("radio", name="Entropy").click()
    says(page, "It lowers entropy")
    expect(page.get_by_role("button", name="Show less")).to_be_visible()
    page.keyboard.press("Escape")
    press(page, "View")
    expect(page.get_by_role("combobox", name="Speed")).to_have_value("2")


def test_a_clicker_steps_past_a_guess_and_the_page_says_its_language(visit):
    page = visit("?data=wine&guess=1&panel=thresholds&lang=ro")
    at_frame(page, 0)
    page.keyboard.press("PageDown")
    at_frame(page, 1)
    expect(thresholds := page.locator("[data-panel=thresholds] table")).to_be_visible()
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    at_frame(page, 3)
    expect(thresholds).to_have_count(0)
    expect(page.locator("html")).to_have_attribute("lang", "ro")


@pytest.mark.parametrize(("link", "panel"), [("?node=root&phase=search", "search"), ("predict", "tree")])
def test_a_phone_shows_the_panel_that_is_spoken_of_and_gives_controls_under_a_quarter(visit, link, panel):
    page = visit(link, size=(390, 844), has_touch=True, is_mobile=True)
    page.wait_for_selector(f"{PLAYER}[data-frame]")
    settle(page)
    expect(page.locator(f"[data-panel={panel}]")).to_be_in_viewport(ratio=1)
    assert 0.1 < page.evaluate(CONTROLS) < 0.25


@pytest.mark.parametrize(
    ("link", "name", "size"),
    [
        ("?node=root&phase=search", "search", (1366, 768)),
        ("?node=root&phase=search&data=play_tennis&panel=data", "data", (1366, 768)),
        ("prune", "tree", (390, 844)),
    ],
)
def test_a_panel_is_saved_as_the_picture_that_is_on_screen(visit, link, name, size):
    page = visit(link, size=size)
    at_frame(page, int("phase" in link))
    panel = page.locator(f"[data-panel={name}]")
    with page.expect_download() as download:
        press(panel, "Save this panel")
    page.mouse.move(0, 0)
    shown = Image.open(io.BytesIO(panel.screenshot())).convert("L")
    saved = Image.open(download.value.path()).convert("L").resize(shown.size)
    blurred = (np.asarray(image.reduce(8), dtype=float).ravel() for image in (shown, saved))
    assert np.corrcoef(*blurred)[0, 1] > 0.95


def test_the_working_follows_a_moved_threshold_and_the_algorithm_is_highlighted(visit):
    page = visit("?data=study_pass&node=root&phase=search&lang=en")
    at_frame(page, 1)
    thresholds = page.locator("[data-panel=thresholds] tbody tr")
    expect(thresholds.locator("td:last-child")).to_have_text(["0.180", "0.480", "0.213", "0.080"])
    page.get_by_role("slider", name="Threshold").press("End")
    expect(page.locator("[data-panel=working]")).to_contain_text(re.compile(r"≤\s7.5.*0.080"))
    page.wait_for_url("**threshold=7.5*")
    page.reload()
    expect(page.locator("[data-panel=working]")).to_contain_text(re.compile(r"≤\s7.5.*0.080"))
    under_view(page, "The algorithm")
    press(page, "Python")
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    expect(page.locator(".dtviz-code-line[aria-current]")).to_have_text("return Subtree(S, stop=reason)")
    expect(page.locator(".dtviz-open-calls .dtviz-call")).to_have_count(2)
    expect(page.locator(".dtviz-next-calls .dtviz-call")).to_have_text("grow(Study Hours > 5)")


def test_a_tree_of_15_nodes_and_a_table_of_20_by_6_are_always_whole(visit):
    bits = [[row >> bit & 1 for bit in range(3)] for row in [*range(8), *range(8), *range(4)]]
    rows = [
        f"{','.join(('no', 'yes')[bit] for bit in row)},same,alike,{('even', 'odd')[sum(row) % 2]}"
        for row in bits
    ]
    page = visit(f"?table={pack(chr(10).join(['a,b,c,d,e,y', *rows]).encode())}")
    at_frame(page, 0)
    expect(page.locator("[data-node]")).to_have_count(15)
    page.keyboard.press("f")
    for frame in range(1, frames(page)):
        page.keyboard.press("PageDown")
        at_frame(page, frame)
        assert cropped(page, smallest=13, compact=True) == [], frame
