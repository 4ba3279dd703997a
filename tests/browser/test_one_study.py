import json
import random
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pandas as pd
from playwright.sync_api import expect
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from dtviz.session.study import STUDY_SETTINGS
from tests.browser.driving import (
    AWAY,
    PLAYER,
    at_frame,
    choose,
    frames,
    free_port,
    pick,
    pick_table,
    press,
    says,
    serving,
    serving_again,
    settle,
    stored,
    switch_language,
    switch_to,
    under_view,
    upload,
)
from tests.pages import open_link

LINE = ".dtviz-tree-line"


def noisy():
    random = np.random.default_rng(4)
    frame = pd.DataFrame({"hours": random.permutation(60) + 0.5, "sleep": random.permutation(60) + 0.25})
    return frame.assign(passed=np.where(frame.hours + random.normal(0, 12, 60) > 30, "yes", "no"))


def reloaded(page):
    said = page.inner_text(LINE)
    page.reload()
    settle(page)
    expect(page.locator(LINE)).to_have_text(said)


def downloaded(page):
    """The downloaded trace's root question and number of leaves."""
    press(page, "Download", exact=True)
    with page.expect_download() as download:
        press(page, "JSON")
    page.keyboard.press("Escape")
    nodes = json.loads(download.value.path().read_text("utf-8"))["nodes"]
    return nodes[0]["split"]["feature"], sum(not node["split"] for node in nodes)


def test_one_uploaded_table_has_the_same_tree_on_every_page_and_after_every_reload(visit):
    frame = noisy()
    train, _ = train_test_split(frame, random_state=0)
    model = DecisionTreeClassifier(random_state=0).fit(train[["hours", "sleep"]], train.passed)
    root = f"hours ≤ {model.tree_.threshold[0]:g}"
    page = visit("data")
    upload(page, frame.to_csv(index=False).encode(), "class.csv")
    page.wait_for_url("**data=upload**")
    stored(page, frame.to_csv(index=False).encode())
    reloaded(page)
    press(page, "Settings")
    settle(page)
    for _ in range(5):
        page.get_by_role("slider", name="Share held out").press("ArrowRight", delay=50)
    expect(page.locator(LINE)).to_contain_text("45 rows (15 held out)")
    page.keyboard.press("Escape")
    line = page.inner_text(LINE)
    leaves = int(line.split()[2])

    press(page, "Grow its tree")
    at_frame(page, 0)
    for _ in range(2):
        page.keyboard.press("PageDown")
    says(page, f"Split on {root}")
    expect(page.locator(LINE)).to_have_text(line)
    page.wait_for_url("**phase=split**")
    reloaded(page)
    says(page, f"Split on {root}")

    press(page, "Prune it")
    says(page, f"The full tree has {leaves} leaves")
    press(page, "Stop early")
    says(page, "Of those tried")
    expect(page.locator(LINE)).to_have_text(line)
    press(page, "Reduced error")
    says(page, "The tree grew on 45 rows")
    reloaded(page)
    page.wait_for_selector(f"{PLAYER}[data-frame]")
    page.keyboard.press("End")
    says(page, "The pruned tree has")
    left = int(page.inner_text(".dtviz-headline").split()[-2])
    press(page, f"Predict with {left} leaves")
    expect(page.locator(".dtviz-tree-line")).to_contain_text(f"This tree: {left} leaves")
    assert downloaded(page) == ("hours", left) != ("hours", leaves)

    switch_to(page, "Prune")
    press(page, "Weakest link")
    says(page, "The full tree")
    page.locator(f"{PLAYER} input[type=range]").fill(str(frames(page) - 2))
    says(page, "2 leaves are left")
    switch_to(page, "Predict")
    expect(page.locator(LINE)).to_contain_text("This tree: 2 leaves")
    page.go_back()
    says(page, "2 leaves are left")
    switch_to(page, "Predict")
    reloaded(page)
    choose(page, "Rules")
    expect(page.locator(".dtviz-rules tbody tr").first).to_contain_text(root)

    switch_to(page, "Build")
    page.locator("[data-panel=ranking]").get_by_role("button", name="sleep").click()
    press(page, "Make this split")
    expect(page.locator(LINE)).to_contain_text("2 leaves · built by hand · grown on 45 rows")
    reloaded(page)
    switch_to(page, "Grow")
    assert downloaded(page) == ("sleep", 2)


def test_tables_scores_and_typing_outlast_a_restart_until_they_are_forgotten(new_page):
    page, port = new_page(expected=AWAY), free_port()
    with serving(port=port) as address:
        page.goto(f"{address}/?guess=1")
        settle(page)
        upload(page, b"a;b;y\n1,5;p;no\n2;q;no\n4;p;yes\n5;q;yes\n", "first.csv")
        under_view(page, "Guess first")
        page.locator("[data-panel=ranking]").get_by_role("button", name="b").click()
        press(page, "Check my guess")
        switch_to(page, "Data")
        choose(page, "Paste or type a table")
        page.locator("textarea").fill("c,1.5,3\ny,p,q")
        press(page, "Swap rows and columns")
        settle(page)
        page.reload()
        expect(page.locator("textarea")).to_have_value("c,y\n1.5,p\n3,q\n")
        press(page, "Use this table")
        expect(page.locator(LINE)).to_contain_text("2 rows")
        upload(page, b"only\n1\n2\n", "one.csv")
        expect(page.get_by_role("alert")).to_contain_text("only one column")
        pick_table(page, "first.csv")
        switch_to(page, "Predict")
        pick(page, "Which row", "Type a row")
        page.get_by_role("textbox").fill("4,5")
    with serving_again(page, port):
        says(page, "The tree predicts yes")
        switch_language(page, "Română")
        expect(page.get_by_role("textbox")).to_have_value("4,5")
        page.goto(address)
        settle(page)
        expect(page.locator(".dtviz-player")).to_have_attribute("lang", "ro")
        page.goto(f"{address}/?lang=en")
        settle(page)
        pick_table(page, "Pasted table")
        says(page, "2 rows")
        pick_table(page, "first.csv")
        expect(page.get_by_role("button", name="Guess first: 0 / 10")).to_be_visible()
        kept = page.url
        switch_to(page, "Data")
        press(page, "Forget everything")
        press(page, "Yes, forget")
        expect(page.locator(LINE)).to_contain_text("150 rows")
        page.wait_for_function("!Object.keys(localStorage).some((key) => key.startsWith('dtviz'))")
        page.goto(kept)
        expect(page.get_by_role("alert")).to_contain_text("This address needs a table")
        page.close()


def address(url):
    """The part of it that names the study."""
    names = {setting.name for setting in STUDY_SETTINGS}
    return {name: text for name, text in parse_qsl(urlsplit(url).query) if name in names}


def test_a_random_walk_changes_only_what_it_names_and_its_address_reopens_the_screen(visit):
    page, dice = visit("compare?view=sklearn&data=wine"), random.Random(5)

    def in_settings(act):
        def opened():
            press(page, "Settings")
            act()
            settle(page)
            page.keyboard.press("Escape")

        return opened

    def one_of(*names):
        return lambda: choose(page, dice.choice(names))

    def number(label):
        def typing():
            page.get_by_role("spinbutton", name=label).fill(str(dice.randint(2, 6)))
            page.keyboard.press("Enter")

        return typing

    def hold_more_out():
        before = address(page.url)
        page.get_by_role("slider", name="Share").press("ArrowRight")
        page.wait_for_url(lambda url: address(url) != before)

    def course_tree():
        switch_to(page, "Compare")
        choose(page, "scikit-learn")
        press(page, "The course's iris tree")
        expect(page.locator(LINE)).to_contain_text("120 rows (30 held out)")

    def slide():
        switch_to(page, "Prune")
        press(page, "Weakest link")
        page.locator(f"{PLAYER} input[type=range]").fill(str(dice.randrange(1, 3)))
        expect(page.locator(LINE)).to_contain_text("pruned from")

    # Each action, and the parameters that it names. A table takes what was chosen for it along.
    actions = [
        (in_settings(lambda: None), set()),
        (in_settings(one_of("Entropy", "Gain ratio", "Misclassification")), {"criterion"}),
        (in_settings(one_of("Level", "Best first")), {"order"}),
        (in_settings(number("Rows in a leaf")), {"min_samples_leaf"}),
        (in_settings(number("Seed")), {"seed"}),
        (in_settings(hold_more_out), {"test_share"}),
        (lambda: pick_table(page, dice.choice(["Wine", "Penguins", "Iris"])), {"data", "alpha"}),
        (lambda: switch_to(page, dice.choice(["Grow", "Predict", "Data", "Build"])), set()),
        (slide, {"alpha"}),
        (course_tree, None),
    ]
    for step, (act, named) in enumerate(
        action for _ in range(2) for action in dice.sample(actions, len(actions))
    ):
        before = address(page.url)
        act()
        settle(page)
        page.wait_for_url("**data=**")
        after = address(page.url)
        changed = {name for name in {*before, *after} if before.get(name) != after.get(name)}
        assert named is None or changed <= named, (step, before, after)
        again = open_link(page.url)
        assert (again.notices, page.get_by_role("alert").count()) == ([], 0), step
        assert again.line("This tree").startswith(" ".join(page.inner_text(LINE).split())), step
