"""A teacher makes a lecture on her own table, gives it with a clicker to voting phones, and hands it out."""

import json

from playwright.sync_api import expect

from tests.browser.driving import (
    PLAYER,
    frames,
    free_port,
    press,
    says,
    serving,
    settle,
    switch_to,
    under_view,
    upload,
)

# hours parts the classes at 4.5, and sleep at 6.5: a tie. shoe parts nothing well.
MARKS = b"hours,shoe,sleep,passed\n" + b"".join(
    b"%d,%d,%.1f,%s\n" % (hours, 38 + hours % 2, 4.25 + hours / 2, b"yes" if hours > 4 else b"no")
    for hours in range(1, 9)
)


def at_stop(page, number):
    expect(page.locator(".dtviz-stop-menu")).to_have_js_property("selectedIndex", number - 1)
    page.wait_for_selector(f".dtviz-show {PLAYER}[data-frame]")


def options(page):
    return page.locator(".dtviz-ballot-option")


def test_a_lecture_from_its_first_stop_to_its_offline_file(new_page, tmp_path):
    port = free_port()
    with serving(f"--address=http://127.0.0.1:{port}", port=port) as app:
        page = new_page()
        key = page.keyboard.press
        page.goto(f"{app}/")
        settle(page)
        upload(page, MARKS, "marks.csv")
        says(page, "8 rows")
        key("q")
        phones = [new_page(size=(390, 844)) for _ in range(2)]
        phones[0].goto(page.locator(".dtviz-ballot-foot .dtviz-note").inner_text())
        press(phones[0], "shoe")
        expect(phones[0].get_by_role("status")).to_contain_text("Your vote is in: shoe")
        page.reload()
        expect(page.locator(".dtviz-ballot-count strong")).to_have_text("1")
        settle(page)
        for pressed in ("l", "Escape", "l", "End"):
            key(pressed)
        press(page, "Run stop 2 on to here")
        key("PageDown")
        page.wait_for_selector("[data-scene=prune][data-frame]")
        settle(page)
        press(page, "Add to my lecture")
        switch_to(page, "Lecture")
        # Grow was left at its last frame, and the stop is at its first.
        press(page, "Open its page")
        page.wait_for_selector(".dtviz-stop", state="detached")
        # A stop's picture may still be in the making, in a player off the page.
        expect(page.locator(f".st-key-page {PLAYER}")).to_have_attribute("data-frame", "0")
        switch_to(page, "Lecture")
        last = page.locator(".dtviz-stop").last
        last.get_by_label("Title").fill("<i>Prune</i> it")
        last.get_by_label("Your notes").fill("Only for me")
        asks, own = last.locator("select[data-name^=asks]"), last.locator(".dtviz-own_question")
        asks.select_option("own")
        own.fill("Why?")
        for kind in ("", "own"):
            asks.select_option(kind)
            expect(own).to_have_count(int(bool(kind)))
        expect(own).to_have_value("Why?")
        options_box = last.locator("[data-name^=options]")
        options_box.fill("Yes\nNo")
        last.get_by_role("checkbox", name="Yes").check()
        options_box.press("Control+Home")
        options_box.press_sequentially("Or\n")
        expect(last.locator("label:has(:checked):has([type=checkbox])")).to_have_text("Yes")
        asks.select_option("")
        press(page, "Delete this stop")
        press(page, "Undo")
        page.reload()
        expect(page.locator(".dtviz-still")).to_have_count(3)
        press(page, "Present", exact=True)

        address = page.locator(".dtviz-ballot-foot .dtviz-note").inner_text()
        for phone, choice in zip(phones, ("shoe", "sleep"), strict=True):
            phone.goto(address)
            press(phone, "hours")
            press(phone, choice)
            expect(phone.get_by_role("status")).to_contain_text(f"Your vote is in: {choice}")
        phones[0].reload()
        expect(phones[0].get_by_role("status")).to_contain_text("Your vote is in: shoe")
        expect(page.locator(".dtviz-ballot-count strong")).to_have_text("2")
        expect(options(page)).to_have_text(["hours", "shoe", "sleep"])
        key("PageDown")
        expect(options(page)).to_have_text(["hours0", "shoe1", "sleep1"])
        with page.expect_popup() as notes:
            key("n")
        page.reload()
        expect(options(page)).to_have_text(["hours0", "shoe1", "sleep1"])
        expect(phones[0].get_by_role("status")).to_have_text("Voting is closed. You said: shoe")
        key("PageUp")
        for phone, choice in zip(phones, ("hours", "sleep"), strict=True):
            phone.locator("button:enabled", has_text=choice).click()
        expect(page.locator(".dtviz-ballot-count strong")).to_have_text("2")
        key("PageDown")
        key("PageDown")
        expect(options(page)).to_have_text(["hoursgain 0.50001", "shoegain 0.00010", "sleepgain 0.50011"])
        expect(page.locator(".dtviz-round")).to_have_text(["Round 1: 1 of 2 right", "Round 2: 2 of 2 right"])
        expect(phones[1].get_by_role("status")).to_have_text("Right! You said: sleep")

        notes.value.keyboard.press("PageDown")
        at_stop(page, 2)
        notes.value.close()
        key("m")
        page.locator('[data-keeps-focus="8.-1"]').click()
        page.locator("td select").select_option("no")
        expect(page.locator(".dtviz-edit-sentence")).to_have_text(
            "The tree changed in one place; 2 leaves became 3."
        )
        press(page, "Plot")
        page.wait_for_selector("[role=application] .dtviz-tick")
        assert page.locator(".dtviz-new-point").count() == 0
        for _ in range(frames(page)):
            key("PageDown")
        at_stop(page, 3)
        says(page, "<i>Prune</i> it")
        press(page, "End", exact=True)
        press(page, "Save or export")
        with page.expect_download() as download:
            press(page, "Offline file")
        download.value.save_as(file := tmp_path / "lecture.html")
        for one in (page, *phones):
            one.goto("about:blank")

    page.goto(file.as_uri())
    expect(page.locator(".dtviz-ballot-key")).to_have_text("Hands up!")
    key("PageDown")
    expect(page.locator(".dtviz-ballot-key")).to_have_text("The answer: hours or sleep")
    for _ in range(3):
        key("PageDown")
    says(page, "Split on hours ≤ 4.5")
    assert (page.get_by_role("button", name="Edit").count(), "Only for me" in file.read_text("utf-8")) == (
        0,
        False,
    )


def test_a_point_moves_by_mouse_and_by_keys_and_the_player_stays_where_it_was(visit):
    page = visit("?data=study_pass&node=root&phase=split")
    says(page, "Study Hours ≤ 5")
    under_view(page, "Move a point")
    press(page, "Plot")
    plot = page.get_by_role("application")
    plot.press("n")
    expect(page.locator(".dtviz-row-label")).to_have_text("Row 1Study Hours: 2Pass?: No")
    for key in ("n", "Delete"):
        plot.press(key)
    # The rows at 2 and 6 hours are now neighbours.
    says(page, "Split on Study Hours ≤ 4")
    expect(plot).to_be_focused()
    ticks = {text: plot.locator(".dtviz-tick", has_text=text).last.bounding_box() for text in ("2", "5")}
    x, to = (ticks[text]["x"] + ticks[text]["width"] / 2 for text in "25")
    box = plot.locator("[fill-opacity]").first.bounding_box()
    page.mouse.move(x, y := box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(to, y, steps=2)
    page.mouse.up()
    says(page, "Split on Study Hours ≤ 5.5")
    # The plot keeps only the keys that it uses.
    plot.press("l")
    expect(page.locator(".dtviz-toast")).to_contain_text("lecture")
    press(page, "Original table")
    expect(page.locator(".dtviz-headline")).to_have_text("Split on Study Hours ≤ 5")


def test_a_stop_that_is_run_on_in_detail_is_played_in_detail(visit):
    page = visit("?data=play_tennis")
    press(page, "Add to my lecture")
    page.locator(".dtviz-toast").click()
    expect(page.locator(".dtviz-toast")).to_have_count(0, timeout=1000)
    for key in ("d", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    # As if another tab had put a stop before it.
    kept = json.loads(page.evaluate("localStorage['dtviz.1.lecture']"))
    kept["stop"].insert(0, {"link": "/?data=xor"})
    page.evaluate("text => localStorage['dtviz.1.lecture'] = text", json.dumps(kept))
    press(page, "Run stop 1 on to here")
    switch_to(page, "Lecture")
    expect(page.locator("select[data-name=until1] :checked")).to_contain_text("Try Outlook")


def test_the_script_goes_on_after_a_look_at_another_replay(visit):
    page = visit("ensembles?data=play_tennis&ensemble=forest&trees=3")
    page.wait_for_selector("[data-frame]")
    page.keyboard.press("ArrowRight")
    press(page, "Add to my lecture")
    page.keyboard.press("ArrowRight")
    press(page, "Run stop 1 on to here")
    last = page.inner_text(".dtviz-headline")
    switch_to(page, "Lecture")
    press(page, "Present", exact=True)
    press(page, "Watch it grow")
    page.wait_for_selector("[data-scene=grow][data-frame='0']")
    page.keyboard.press("ArrowRight")
    page.wait_for_selector("[data-scene=grow][data-frame='1']")
    page.keyboard.press("PageDown")
    expect(page.locator(".dtviz-show .dtviz-headline")).to_have_text(last)


def test_the_room_is_asked_about_the_curve_on_screen(visit):
    page = visit("?data=iris&node=root&phase=search&rival=1")
    page.wait_for_selector("[data-frame]")
    page.keyboard.press("t")
    says(page, "sepal width")
    page.wait_for_url("**phase=look*")
    page.reload()
    says(page, "sepal width")


def test_an_exercise_becomes_a_stop(visit):
    page = visit("practice?number=3")
    press(page, "Add to my lecture")
    expect(page.get_by_text("Stop 1 is in your lecture.")).to_be_visible()
    switch_to(page, "Lecture")
    expect(page.locator(".dtviz-still")).to_contain_text("Five students studied for an exam")


def test_next_scrolls_through_a_long_page_before_it_leaves_the_stop(visit):
    page = visit("compare?view=impurity", size=(1366, 500))
    press(page, "Add to my lecture")
    switch_to(page, "Lecture")
    press(page, "Present", exact=True)
    last = page.locator(".dtviz-show").get_by_text("it can pass 1")
    page.wait_for_selector(".dtviz-show [data-drawn]")
    expect(last).not_to_be_in_viewport()
    for _ in range(6):
        page.keyboard.press("PageDown")
    expect(page.get_by_text("That was the last stop.")).to_be_visible()
    expect(last).to_be_in_viewport()
