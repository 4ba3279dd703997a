"""The static site, with no app running."""

import io
import json
import re

import pytest
from playwright.sync_api import Locator, expect
from pypdf import PdfReader

from benchmarks.servers import static_server
from dtviz.cli import main
from dtviz.tables.bundled import BUNDLED
from dtviz.text import ENGLISH
from dtviz.topics.practice.catalogue import KINDS
from tests import oracle
from tests.browser.driving import at_frame, press, says, under_view
from tests.samples import trace_of

PHONE = (390, 844)
MARKS = b"Hours,<b>Notes</b>,Result\n1,no,fail\n2,yes,fail\n3,no,fail\n6,no,pass\n7,yes,pass\n8,no,fail\n"


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """With a teacher's table, one bundled table and one exercise of each kind and level."""
    folder = tmp_path_factory.mktemp("host")
    (folder / "marks.csv").write_bytes(MARKS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("dtviz.topics.practice.site.POOL", 1)
        patch.setattr("dtviz.cli.site.BUNDLED", {"play_tennis": BUNDLED["play_tennis"]})
        assert not main(["site", str(folder / "marks.csv"), "-o", str(folder / "my course" / "trees")])
    return folder / "my course" / "trees"


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_student_reads_steps_and_practises_from_disk_on_a_phone(site, new_page):
    page = new_page(PHONE, offline=True)

    def follow(name):
        page.goto((site / "index.html").as_uri())
        assert fits(page)
        page.get_by_role("link", name=name, exact=True).first.click()

    follow(ENGLISH("pages.start"))
    says(page, "Will we play tennis today?")
    press(page, "Next")
    at_frame(page, 1)

    follow("Grow")
    expect(page.locator(".dtviz-other-language")).to_have_text(["Română"])
    says(page, "6 rows")
    press(page, "Next")
    press(page, "Next")
    says(page, "Split on Hours ≤ 4.5")
    page.wait_for_url("**phase=split*")
    page.reload()
    says(page, "Split on Hours ≤ 4.5")

    follow("Practice")
    page.get_by_role("row", name="A node's impurity").get_by_role("link").first.click()
    classes = page.wait_for_selector(".dtviz-given").query_selector_all("td strong")
    gini = oracle.impurity([cell.inner_text() for cell in classes], "gini")
    for typed, said in ((0.99, "Not yet."), (gini, "All correct")):
        page.get_by_role("textbox").fill(str(typed))
        press(page, "Check")
        expect(page.get_by_text(said)).to_be_visible()
    expect(page.get_by_text(f"We read that as {float(gini):.6g}.")).to_be_visible()
    assert fits(page)
    page.reload()
    expect(page.get_by_role("textbox")).to_have_value(str(gini))
    expect(page.get_by_text("1 solved of 1 tried")).to_be_visible()
    follow("Practice")
    expect(page.get_by_role("row", name="A node's impurity")).to_contain_text("✓ 1 / 1")

    # An exercise on the teacher's table has a row of its own, and counts only while its answers are the same.
    own = page.get_by_role("row", name="marks")
    own.get_by_role("link").click()
    page.get_by_role("textbox").first.fill("1/2")
    press(page, "Check")
    follow("Practice")
    expect(own).to_contain_text("/ 1")
    expect(page.get_by_role("row", name="A node's impurity").get_by_role("link").nth(1)).to_have_text("Start")
    with page.expect_download() as download:
        press(page, "Save my work")
    work = json.loads(download.value.path().read_text("utf-8"))
    name = "exercise.impurity.2.marks"
    work["notes"][name] = json.dumps(json.loads(work["notes"][name]) | {"digest": "of another table"})
    page = new_page(PHONE, offline=True)
    follow("Practice")
    file = {"name": "work.json", "mimeType": "application/json", "buffer": json.dumps(work).encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("row", name="A node's impurity")).to_contain_text("✓ 1 / 1")
    expect(page.get_by_role("row", name="marks")).to_contain_text("Start")


def test_it_works_under_a_sub_path_and_keeps_the_frame_in_the_other_language(site, new_page):
    with static_server(str(site.parents[1])) as host:
        page = new_page()
        page.goto(f"{host.address}/my course/trees/")
        page.get_by_role("link", name="Prune").first.click()
        says(page, "The full tree")
        page.goto(f"{host.address}/my course/trees/en/marks-grow.html#node=root.1&phase=search")
        at_frame(page, 5)
        page.get_by_role("link", name="Română").click()
        page.wait_for_url("**/trees/ro/**")
        at_frame(page, 5)
        page.wait_for_selector(".dtviz-tick", state="attached")


def test_guess_first_asks_for_a_grouping_and_counts_a_skipped_guess(new_page, tmp_path):
    (tmp_path / "a.html").write_text(trace_of("play_tennis", categorical="binary").to_html(), "utf-8")
    page = new_page(offline=True)
    page.goto((tmp_path / "a.html").as_uri())
    under_view(page, "Guess first")
    for name in ("Outlook", "Overcast | Rainy or Sunny", "Check my guess"):
        press(page, name)
    expect(page.get_by_role("button", name="Guess first: 10 / 10")).to_be_visible()
    page.keyboard.press("End")
    press(page, "Skip")
    expect(page.get_by_role("button", name="Guess first: 10 / 20")).to_be_visible()


def test_every_printed_page_names_its_variant(new_page, tmp_path):
    assert not main(
        ["worksheet", "--variants=2", f"--kinds={','.join(KINDS)}", "-o", str(tmp_path / "a.html")]
    )
    page = new_page(offline=True)
    for name in ("a.html", "a-key.html"):
        page.goto((tmp_path / name).as_uri())
        sheets = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
        named = [re.findall(r"variant\s*(\d)", sheet.extract_text()) for sheet in sheets]
        assert len(named) > 4
        assert named == [["1"]] * named.count(["1"]) + [["2"]] * named.count(["2"])
        assert (named[0], named[-1]) == (["1"], ["2"])


def test_a_wide_tree_stays_on_the_paper(new_page, tmp_path):
    rows = (f"{at + 0.5},the diagnosis number {at // 4}\n" for at in range(24))
    (table := tmp_path / "wide.csv").write_text("x,y\n" + "".join(rows))
    assert not main(["worksheet", str(table), "--kinds=predict", "--level=3", "-o", str(tmp_path / "a.html")])
    page = new_page(offline=True)
    page.goto((tmp_path / "a.html").as_uri())
    page.emulate_media(media="print")
    paper, cards = page.locator("body").bounding_box(), page.locator(".dtviz-small-node").all()
    assert len(cards) > 8
    assert (
        max(box["x"] + box["width"] for box in map(Locator.bounding_box, cards))
        <= paper["x"] + paper["width"]
    )
