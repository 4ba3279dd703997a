import os
from itertools import product
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.browser.driving import (
    PLAYER,
    at_frame,
    frames,
    press,
    says,
    settle,
    shared_link,
    switch_language,
    switch_to,
    under_view,
    upload,
)
from tests.browser.test_growing import MARKS

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = "axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)"
# Five bits that all matter give a full tree of 63 nodes.
PARITY = "a,b,c,d,e,y\n" + "".join(
    f"{','.join(map(str, bits))},{('even', 'odd')[sum(bits) % 2]}\n" for bits in product((0, 1), repeat=5)
)
MEASURE = """() => {
  const player = document.querySelector(".dtviz-player");
  const outside = [...player.querySelectorAll(".dtviz-panel, .dtviz-caption, .dtviz-transport")].filter((part) => {
    const { right, bottom } = part.getBoundingClientRect();
    return right > innerWidth || bottom > innerHeight;
  });
  const texts = [...player.querySelectorAll("[data-state=active] text, .dtviz-headline")];
  const sizes = texts.map((text) => parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM?.().a ?? 1));
  return [outside.length + (player.scrollHeight > player.clientHeight), Math.min(...sizes)];
}"""


@pytest.mark.parametrize(("nodes", "size"), [(17, (1920, 1080)), (63, (1366, 768))])
def test_a_clicker_alone_presents_a_tree_after_a_setting_was_touched(visit, nodes, size):
    page = visit(size=size)
    if nodes == 63:
        upload(page, PARITY.encode())
    expect(page.locator("[data-node]")).to_have_count(nodes)
    press(page, "Settings")
    page.get_by_role("slider", name="Share held out").press("ArrowRight")
    says(page, "142 rows" if nodes == 17 else "30 rows")
    page.keyboard.press("f")
    for frame in range(1, frames(page)):
        page.keyboard.press("PageDown")
        at_frame(page, frame)
        overflowing, smallest = page.evaluate(MEASURE)
        assert (overflowing, smallest >= 16) == (0, True), frame
    expect(page.locator(PLAYER)).to_have_attribute("data-presenting", "")


def test_a_shared_link_opens_on_the_same_frame_with_its_table(visit):
    page = visit("?criterion=entropy")
    upload(page, MARKS)
    says(page, "6 rows")
    for _ in range(5):
        page.keyboard.press("PageDown")
    at_frame(page, 5)
    said, link = page.inner_text(".dtviz-narration"), shared_link(page)
    expect(page.get_by_alt_text("QR code")).to_be_visible()
    other = visit(link + "&hide_settings=1", locale="ro-RO")
    at_frame(other, 5)
    assert other.inner_text(".dtviz-narration") == said
    assert other.get_by_role("button", name="Settings").count() == 0


def test_a_link_a_reload_and_a_stop_keep_how_the_panels_are_set(visit):
    def is_as_set(page):
        expect(page.locator(".dtviz-pick-across")).to_have_value("1")
        expect(page.locator("[data-panel=working]")).to_have_attribute("data-open", "")
        expect(page.locator("[data-enlarged]")).to_have_attribute("data-panel", "data")

    page = visit("?node=root&phase=search&rival=0")
    under_view(page, "Data")
    page.locator(".dtviz-pick-across").select_option("1")
    press(page, "Show each step")
    page.locator("[data-panel=data] .dtviz-enlarge").click(force=True)
    page.wait_for_url("**large.data*")
    page.reload()
    is_as_set(page)
    settle(page)
    is_as_set(visit(shared_link(page)))
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    for key in "ql":
        page.keyboard.press(key)
    switch_to(page, "Lecture")
    press(page, "Present", exact=True)
    # The question, its answer, and then the stop's own frame.
    for _ in range(2):
        page.wait_for_selector(".dtviz-ballot")
        page.keyboard.press("PageDown")
    is_as_set(page)
    expect(page.locator("[data-panel=working] h3")).to_contain_text("sepal length")


def test_the_language_follows_the_browser_and_keeps_the_frame(visit):
    page = visit("?node=root&phase=split", locale="ro-RO")
    says(page, "Împărțim după petal length ≤ 2,45")
    switch_language(page, "English")
    says(page, "Split on petal length ≤ 2.45")


def test_a_downloaded_replay_works_from_disk_with_every_request_blocked(visit, new_page, tmp_path):
    page = visit("?data=play_tennis")
    press(page, "Download")
    with page.expect_download() as download:
        press(page, "Download the HTML file")
    download.value.save_as(path := tmp_path / "tree.html")
    page, asked = new_page(offline=True), []
    page.route(
        lambda url: url != path.as_uri(), lambda route: (asked.append(route.request.url), route.abort())
    )
    page.goto(path.as_uri())
    at_frame(page, 0)
    under_view(page, "Guess first")
    page.keyboard.press("End")
    press(page, "Humidity")
    press(page, "Check my guess")
    expect(page.locator(PLAYER)).to_contain_text("It earns 7 out of 10")
    press(page, "Guess first: 7 / 10")
    page.keyboard.press("End")
    says(page, "The finished tree has 5 leaves")
    press(page, "Prune", exact=True)
    says(page, "The full tree")
    page.keyboard.press("End")
    says(page, "1 leaf is left")
    assert asked == []


def test_two_players_run_in_an_executed_notebook(new_page, tmp_path):
    cells = [
        "import dtviz\nfrom sklearn import datasets, tree\niris = datasets.load_iris(as_frame=True)\n"
        "dtviz.grow(iris.frame, 'target')",
        "dtviz.from_sklearn(tree.DecisionTreeClassifier(max_depth=1).fit(iris.data, iris.target), iris.data, iris.target)",  # noqa: E501
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("IPYTHONDIR", str(tmp_path))
        NotebookClient(notebook, kernel_name="python3").execute()
    body, _ = HTMLExporter(template_name="basic").from_notebook_node(notebook)
    (path := tmp_path / "notebook.html").write_text(f"<!DOCTYPE html><meta charset=utf-8>{body}", "utf-8")
    page = new_page(offline=True)
    page.goto(path.as_uri())
    first, second = (page.frame_locator("iframe").nth(at) for at in (0, 1))
    press(second, "Next")
    page.keyboard.press("ArrowRight")
    at_frame(second, 2)
    expect(second.locator(".dtviz-remarks").last).to_contain_text("scikit-learn picked this one at random")
    at_frame(first, 0)
    under_view(first, "Last")
    says(first, "9 leaves")


PAGES = [
    "?node=root.1&phase=split",
    "prune",
    "predict",
    "build",
    "practice",
    "compare?view=bayes",
    "ensembles?trees=2&frame=tree1",
    "learn",
    "data",
]


@pytest.mark.parametrize("link", PAGES)
def test_axe_finds_nothing_serious_in_light_or_dark_and_nothing_is_cut_off_on_a_phone(visit, link):
    if not AXE.exists() and not os.environ.get("CI"):
        pytest.skip("axe-core is not installed: run `npm ci`")
    # As on a phone, the page is touched, and is laid out by its viewport tag.
    page = visit(link + "&?"["?" not in link] + "lang=ro", has_touch=True, is_mobile=True)
    found = []
    page.wait_for_selector(f"{PLAYER}[data-frame], .st-key-page table, .st-key-tiles")
    page.add_script_tag(path=AXE)
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        expect(page.locator(".stApp")).to_have_css("color-scheme", scheme)
        expect(page.locator(f"{PLAYER}:not([data-theme={scheme}])")).to_have_count(0)
        settle(page)
        for violation in page.evaluate(VIOLATIONS):
            if violation["impact"] in ("serious", "critical"):
                found += [(scheme, violation["id"], node["html"][:200]) for node in violation["nodes"]]
    assert found == []

    if link == "data":
        # A phone on its side has the links in the header, and the bar must not cover them.
        page.set_viewport_size({"width": 844, "height": 390})
        page.get_by_role("link", name="Crește").first.click(trial=True, timeout=10_000)
    page.set_viewport_size({"width": 390, "height": 844})
    expect(page.locator("[data-testid=stMain]")).to_have_js_property("scrollWidth", 390)
    page.get_by_test_id("stExpandSidebarButton").click(trial=link != "data")
    if link == "data":
        page.wait_for_selector("html[lang=ro]", state="attached")
        page.get_by_role("link", name="Pruning").click()
        expect(page.get_by_role("link", name="Pruning")).not_to_be_in_viewport()
