"""Streamlit's markup is not ours, and any release of it may change."""

import re
from functools import partial
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driving import press, settle, upload

PACKAGE = Path(__file__).parents[2] / "dtviz"
OURS = PACKAGE / "app" / "streamlit.css"
# Keeps, for each selector, whether it has ever matched. Some hold only while Python is busy.
WATCH = """(css) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  const flat = (rules) => [...rules].flatMap((rule) => (rule.selectorText ? [rule.selectorText] : flat(rule.cssRules)));
  const lists = flat(sheet.cssRules).map((list) => list.replace(/::(after|before)/g, ""));
  const selectors = lists.flatMap((list) => list.split(/,(?![^(]*\\))/));
  window.matched = Object.fromEntries(selectors.map((selector) => [selector, false]));
  const look = () => selectors.forEach((selector) => (matched[selector] ||= Boolean(document.querySelector(selector))));
  new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
  look();
}"""


def test_streamlits_selectors_stand_in_one_file():
    sources = [path for path in PACKAGE.rglob("*.*") if path.suffix in (".py", ".js", ".css")]
    assert [
        p
        for p in sources
        if re.search(r"data-(testid|stale|variant|baseweb)|\.st[A-Z]", p.read_text("utf-8"))
    ] == [OURS]


def test_each_of_them_still_matches(visit, app):
    seen = {}

    def watch(page, *actions):
        page.evaluate(WATCH, OURS.read_text("utf-8"))
        for action in actions:
            action()
            settle(page)
        for selector, matched in page.evaluate("matched").items():
            seen[selector] = seen.get(selector) or matched

    page = visit("?data=breast_cancer&max_depth=none&foo=1")
    watch(page, lambda: press(page, "Settings"), page.get_by_role("radio", name="Gain ratio").click)
    escape = partial(page.keyboard.press, "Escape")
    watch(page, partial(page.get_by_role("spinbutton").first.fill, "3"), escape, escape)
    watch(page, partial(press, page, "EN", exact=True), partial(press, page, "Dark"))
    expect(page.locator(".stApp")).to_have_css("color-scheme", "dark")
    watch(page, partial(page.set_viewport_size, {"width": 900, "height": 768}), partial(press, page, "Share"))
    watch(page, page.get_by_role("dialog").locator("code").hover, escape)
    watch(page, partial(press, page, "Settings"), page.get_by_role("combobox", name="Data set").click)
    watch(page, partial(page.keyboard.type, "qqq"))
    reconnected = "old => socket !== old"
    watch(
        page,
        lambda: page.wait_for_function(reconnected, arg=page.evaluate_handle("(socket.close(), socket)")),
    )
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{app}/predict")
    # The theme lasts, though Streamlit's own memory of it is for one path alone.
    expect(page.locator(".stApp")).to_have_css("color-scheme", "dark")
    watch(page, partial(upload, page, b"Id,a,code,y\n1,1.5,0,p\n2,2,1,q\n3,4,2,q\n4,5,2,p\n5,7,1,p\n"))
    page.goto(f"{app}/predict?data=play_tennis&which=typed")
    settle(page)
    watch(page, page.get_by_role("combobox", name="Outlook").click, partial(page.keyboard.type, "Fog"))
    page.goto(f"{app}/practice")
    settle(page)
    watch(
        page,
        page.get_by_role("radio", name="2 · Entropy").click,
        page.get_by_role("button", name="Share").hover,
    )
    page.goto(f"{app}/ensembles?data=breast_cancer&trees=2&rounds=100")
    settle(page)
    # A hundred rounds bring up the progress bar, even when the workers have started and the caches are warm.
    watch(page, page.get_by_role("radio", name="Gradient boosting").click)
    assert len(seen) > 20
    # This one makes the page reload, which test_hosting.py checks.
    del seen['[data-test-connection-state="DISCONNECTED_FOREVER"] .st-key-memory']
    assert "\n".join(selector for selector, matched in seen.items() if not matched) == ""
