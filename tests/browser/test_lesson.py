"""The lesson, given with a clicker and read on a phone."""

import re

from playwright.sync_api import expect

from dtviz.text import translator_for
from tests.browser.driving import (
    PLAYER,
    at_frame,
    cropped,
    frames,
    press,
    says,
    settle,
    switch_language,
)

# What leaves the window or its own card, what lies on top of a neighbour, and what is too small to project.
FAULTS = """(smallest) => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)]
    .filter((one) => one.checkVisibility({visibilityProperty: true}));
  const box = (one) => one.getBoundingClientRect();
  const within = (a, b) => a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const apart = (a, b) => a.right < b.left + 1 || b.right < a.left + 1 || a.bottom < b.top + 1 || b.bottom < a.top + 1;
  const [lesson, figure] = all(".dtviz-lesson, .dtviz-lesson-figure");
  const solid = all(`.dtviz-lesson-box, .dtviz-lesson-legend, .dtviz-lesson-plot, .dtviz-formula, table, h3, p,
    .dtviz-lesson-options, .dtviz-lesson-tool a`, lesson);
  const scrolls = (one) => one.scrollWidth > one.clientWidth + 1;
  return [
    ...all(".dtviz-lesson-words *", lesson).filter((one) => !within(box(one), box(lesson))),
    ...all("*", figure).filter((one) => !one.closest("svg, math") && !within(box(one), box(figure))),
    ...solid.filter((one) => solid.some((other) => other !== one && !apart(box(one), box(other)))),
    ...all(".dtviz-player, .dtviz-headline, .dtviz-lesson-box:not(:has(.dtviz-lesson-tag))").filter(scrolls),
    ...all("p, td, strong, span", lesson).filter((one) => parseFloat(getComputedStyle(one).fontSize) < smallest),
  ].map((one) => `${lesson.dataset.screen}: ${one.className} ${one.textContent}`);
}"""
BOTTOM = "selector => document.querySelector(selector).getBoundingClientRect().bottom"


def step_through(page, smallest, check=lambda: None):
    """To the last screen, with PageDown alone."""
    last, faults = frames(page) - 2, []
    for frame in range(last + 1):
        page.wait_for_function(f"document.querySelector('{PLAYER}').dataset.frame === '{frame}'")
        faults += page.evaluate(FAULTS, smallest)
        check()
        if frame < last:
            page.keyboard.press("PageDown")
    assert faults == []


def test_a_clicker_gives_the_lesson_and_then_play_tennis_in_detail_with_nothing_cropped(visit):
    page = visit("learn?data=wine&lang=ro")
    for following in ("English", None):
        frames(page)
        page.keyboard.press("f")
        expect(page.locator(PLAYER)).to_have_attribute("data-presenting", "")
        step_through(page, 15)
        assert page.evaluate(BOTTOM, ".dtviz-transport") <= 768
        if following:
            page.keyboard.press("Home")
            page.keyboard.press("f")
            switch_language(page, following)
            says(page, "Will we play tennis today?")
    expect(page.locator(".dtviz-lesson-remark")).to_contain_text("This is the last screen")
    assert "data=wine" in page.url
    page.keyboard.press("PageDown")
    expect(page.locator(PLAYER)).to_have_attribute("data-scene", "grow")
    expect(page.locator(PLAYER)).to_have_attribute("data-presenting", "")
    headlines = []
    for frame in range(frames(page)):
        at_frame(page, frame)
        assert cropped(page) == [], frame
        headlines.append(page.inner_text(".dtviz-headline"))
        page.keyboard.press("PageDown")
    tried = [f"Try {name}" for name in ("Outlook", "Temperature", "Humidity", "Windy")]
    assert headlines[2:8] == [*tried, "Side by side, Outlook wins", "Split on Outlook"]
    assert headlines[-1] == "The finished tree has 5 leaves"


def test_an_answer_is_marked_and_kept_and_the_address_follows(visit):
    page = visit("learn?screen=feature")
    says(page, "Score a question")
    page.keyboard.press("Space")
    verdict, remark = page.locator(".dtviz-lesson-verdict"), page.locator(".dtviz-lesson-remark")
    box = page.get_by_role("textbox")
    for typed, said in (
        ("several", "cannot read"),
        ("1/0", "cannot read"),
        ("7 / 16", "plain mean"),
        ("2", "Not yet"),
    ):
        box.fill(typed)
        box.press("Enter")
        expect(verdict).to_contain_text(said)
        expect(remark).to_have_count(0)
    box.fill("3/7 (0,429)")
    expect(page.locator(".dtviz-lesson-reading")).to_have_text("We read that as 0.428571.")
    box.fill("0,429")
    press(page, "Check")
    expect(remark).to_contain_text("Answer: 3/7")
    switch_language(page, "Română")
    expect(verdict).to_have_text("Corect.")
    page.wait_for_url(re.compile("screen=rival.*step=2"))
    page.reload()
    settle(page)
    expect(verdict).to_have_text("Corect.")
    expect(box).to_have_value("0,429")
    expect(page.locator(".dtviz-lesson-reading")).to_have_text("Am citit 0,429.")
    page.get_by_role("combobox", name="Cuprins").select_option(label="Fiecare zonă este o frunză")
    press(page, "Gentoo")
    expect(verdict).to_have_text("Încă nu.")
    page.keyboard.press("PageDown")
    expect(remark).to_contain_text("Răspuns: Chinstrap")
    page.goto(page.url.partition("?")[0])
    press(page, "Continuă de unde ai rămas")
    says(page, "Fiecare zonă este o frunză")
    page.keyboard.press("End")
    at_frame(page, frames(page) - 2)
    press(page, translator_for("ro")("player.share"))
    expect(page.get_by_role("dialog").locator("code")).to_contain_text("screen=summary")


def test_on_a_phone_the_words_come_first_with_one_next(visit):
    page = visit("learn?lang=ro", size=(390, 844), has_touch=True, is_mobile=True)
    frames(page)
    expect(page.get_by_role("button", name="Înainte")).to_have_count(1)
    controls = page.locator(".dtviz-transport").bounding_box()
    assert controls["height"] + page.evaluate(BOTTOM, "header") < 0.25 * 844

    def words_are_in_view():
        assert page.evaluate(BOTTOM, ".dtviz-lesson-words") < controls["y"]

    step_through(page, 12, words_are_in_view)
