import re

from playwright.sync_api import expect

from tests.browser.driving import (
    PLAYER,
    at_frame,
    choose,
    frames,
    pick_table,
    press,
    says,
    settle,
    switch_to,
    upload,
)
from tests.samples import awkward_csv

MARKS = b"""Name;Hours;Slept;Passed
Ana;1,5;no;no
Bob;2;yes;no
Cy;6;no;yes
Dan;7,5;yes;yes
Ed;8;no;no
Fe;9;yes;yes
"""
COUNT_MESSAGES = """() => {
  const send = WebSocket.prototype.send;
  window.sent = 0;
  WebSocket.prototype.send = function (data) { window.sent++; send.call(this, data); };
}"""


def test_an_upload_is_stepped_to_the_end_and_back_and_then_pruned(visit):
    page = visit(reduced_motion="no-preference")
    upload(page, MARKS)
    says(page, "6 rows")
    sent, count = [], frames(page)
    page.on("request", lambda request: sent.append(request.url))
    page.evaluate(COUNT_MESSAGES)
    for key, order in (("ArrowRight", range(1, count)), ("ArrowLeft", range(count - 2, -1, -1))):
        for frame in order:
            page.keyboard.press(key)
            at_frame(page, frame)
    assert (sent, page.evaluate("window.sent")) == ([], 0)
    switch_to(page, "Prune")
    says(page, "The full tree has 4 leaves")
    page.locator(f"{PLAYER} input[type=range]").fill(str(frames(page) - 1))
    says(page, "1 leaf is left")
    assert page.locator("[data-state=pruned]").count() == 6


def test_no_press_of_a_burst_is_lost_and_nothing_is_given_away(visit):
    page = visit("?data=iris&criterion=entropy&max_depth=5", reduced_motion="no-preference")
    at_frame(page, 0)
    assert "petal" not in page.text_content("[data-panel=tree]")
    for key in ["ArrowRight"] * 30 + ["ArrowLeft"] * 20:
        page.keyboard.press(key)
    at_frame(page, 10)


def test_the_other_split_of_a_tie_can_be_taken(visit):
    page = visit("?node=root&phase=split")
    press(page, "Take petal width ≤ 0.8")
    says(page, "Split on petal width ≤ 0.8")


def test_a_refused_file_loses_nothing_and_an_upload_is_private(visit):
    page = visit()
    upload(page, MARKS)
    upload(page, b"%PDF-1.7", "slides.csv")
    expect(page.get_by_role("alert")).to_contain_text("This is a PDF")
    says(page, "6 rows")
    other = visit(page.url)
    expect(other.get_by_role("alert")).to_contain_text("This address needs a table")
    says(other, "150 rows")


def test_awkward_names_are_shown_as_typed_on_every_page(visit):
    page = visit()
    upload(page, awkward_csv())
    says(page, "48 rows")
    page.keyboard.press("End")
    views = {
        "Grow": [],
        "Prune": [],
        "Predict": ["Importances", "Rules", "Rows in a node"],
        "Build": [],
        "Compare": ["Two trees", "The id trap", "Naive Bayes", "scikit-learn", "Instability"],
        "Data": [],
        "Practice": ["New exercises"],
    }
    for name, choices in views.items():
        switch_to(page, name)
        for view in choices or [None]:
            if view:
                choose(page, view)
            expect(page.locator(".st-key-page")).to_contain_text("<b>x</b>")
            assert page.locator(".st-key-page :is(b, img[src=u], .katex)").count() == 0


def test_the_chosen_alpha_reaches_the_predict_page(visit):
    page = visit("prune?data=breast_cancer&test_share=usual&max_depth=none&alpha=0.015")
    says(page, "5 leaves are left")
    assert "Show the test score" in page.inner_text(PLAYER)
    begins = re.search(r"same tree as α = ([\d.]+)", page.inner_text(PLAYER))[1]
    validated = page.locator(".dtviz-reading[data-line=validated]")
    expect(validated).to_contain_text(f"(at α = {begins})")
    page.keyboard.press("ArrowRight")
    says(page, "4 leaves are left")
    expect(validated).not_to_contain_text("α")
    switch_to(page, "Predict")
    expect(page.locator(".dtviz-tree-line")).to_contain_text("4 leaves")
    page.wait_for_selector(f"{PLAYER}[data-scene=predict][data-frame]")
    page.keyboard.press("End")
    says(page, "The tree predicts")
    choose(page, "Rules")
    expect(page.locator(".dtviz-rules tbody tr")).to_have_count(4)


def test_the_other_ways_to_prune(visit):
    page = visit("prune?data=moons")
    press(page, "Reduced error")
    says(page, "The tree has 40 leaves")
    press(page, "Hold out")
    says(page, "Try each branch")
    page.keyboard.press("End")
    says(page, "The pruned tree has")
    press(page, "Stop early")
    says(page, "max_depth")
    pick_table(page, "XOR")
    says(page, "Stopping early gives up")


def test_new_rows_come_back_with_predictions(visit):
    page = visit("predict?data=study_pass&show=file")
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": b"Who,Study Hours\n=A1,3\nb,9\n"}
    page.locator(".st-key-new_rows input[type=file]").set_input_files(file)
    settle(page)
    with page.expect_download() as download:
        press(page, "Download with predictions")
    assert download.value.path().read_text("utf-8-sig").split()[-2:] == ['"\'=A1","3","No"', '"b","9","Yes"']
