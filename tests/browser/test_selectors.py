"""Streamlit's markup is not ours, and any release of it may change."""

import re
from functools import partial
from pathlib import Path

from tests.browser.driving import press, settle

PACKAGE = Path(__file__).parents[2] / "dtviz"
OURS = PACKAGE / "app" / "streamlit.css"
# Keeps, for each selector, whether it has ever matched. Some hold only while Python is busy.
WATCH = """(css) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  const flat = (rules) => [...rules].flatMap((rule) => (rule.selectorText ? [rule.selectorText] : flat(rule.cssRules)));
  const lists = flat(sheet.cssRules).map((list) => list.replaceAll("::after", ""));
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


def test_each_of_them_still_matches(visit):
    seen = {}

    def watch(page, *actions):
        page.evaluate(WATCH, OURS.read_text("utf-8"))
        for action in actions:
            action()
            settle(page)
        for selector, matched in page.evaluate("matched").items():
            seen[selector] = seen.get(selector) or matched

    page = visit("?data=breast_cancer&max_depth=none")
    watch(page, lambda: press(page, "Settings"), page.get_by_role("radio", name="Gain ratio").click)
    escape = partial(page.keyboard.press, "Escape")
    watch(page, partial(page.get_by_role("spinbutton").first.fill, "3"), escape, escape)
    watch(page, partial(press, page, "Main menu"), escape, partial(press, page, "Share"))
    watch(page, page.get_by_role("dialog").locator("code").hover, escape)
    watch(page, page.get_by_role("combobox").first.click, partial(page.keyboard.type, "qqq"))
    page.evaluate(
        "document.querySelector('[data-test-connection-state]').dataset.testConnectionState = 'LOST'"
    )
    watch(page)
    watch(visit("predict", size=(390, 844)))
    page = visit("practice", size=(390, 844))
    watch(
        page,
        page.get_by_role("radio", name="2 · Entropy").click,
        page.get_by_role("button", name="Share").hover,
    )
    assert len(seen) > 20
    assert [selector for selector, matched in seen.items() if not matched] == []
