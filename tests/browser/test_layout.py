"""Every scene of the player, on phones and on a laptop, in both languages. One page shows them all, with no server."""

import json
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest
from playwright.sync_api import expect

from dtviz import player
from dtviz.export.replay import import_map
from dtviz.player import fonts
from tests.browser.driving import PLAYER
from tests.frames import frame_of
from tests.pages import open_link

LEGIBILITY = Path(__file__).with_name("legibility.js").read_text(encoding="utf-8")
SIZES = [(1366, 768), (390, 844), (360, 740)]
# The player has the window, less the app's bar and margins.
PAGE = """<!DOCTYPE html><meta charset=utf-8><style>%s</style><script type=importmap>%s</script>
<body style="margin: 48px 12px 0; --dtviz-height: calc(100dvh - 58px)"><main></main><script type=module>
import { mount } from "dtviz/player/index.js";
window.rest = async () => {
  do for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  while (player.drawing);
};
window.show = async (text, start) => {
  const { board, page } = JSON.parse(text);
  const host = { dark: false, start, send() {} };
  window.player = await mount(document.querySelector("main"), { ...board, page }, host, window.player);
  await document.fonts.ready;
  await rest();
};
</script>"""
# A link, and the frames to look at.
VIEWS = {
    "/?data=iris": [
        "",
        "node=root.1&phase=split",
        "node=root&phase=search&pace=detailed&step=3",
        "phase=end",
    ],
    "/?data=play_tennis": ["node=root&phase=split&guess=1", "node=root&phase=search&pace=detailed&step=5"],
    "/?data=study_grade": ["node=root&phase=search"],
    "/prune?data=moons&max_depth=6": ["alpha=0.006"],
    "/prune?data=iris&method=early": [""],
    "/prune?data=iris&pruning=reduced_error&test_share=usual": ["step=3"],
    "/prune?data=iris&algorithm=c4.5": ["step=3"],
    "/predict?data=penguins": ["step=2"],
    "/build?data=iris": ["node=root&picked=1"],
    "/compare?view=trees&data=penguins": [""],
    "/ensembles?ensemble=adaboost&data=moons&rounds=2": ["frame=weights1"],
    "/ensembles?ensemble=gradient&data=sine&rounds=2": ["frame=tree1"],
    "/learn": [""],
}


@pytest.fixture(scope="module")
def stage(browser, tmp_path_factory):
    file = tmp_path_factory.mktemp("layout") / "stage.html"
    file.write_text(PAGE % (fonts.embedded() + player.styles(), import_map()), "utf-8")
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.goto(file.as_uri())
        page.wait_for_function("Boolean(window.show)")
        yield page


@cache
def parcel_of(link, **parameters):
    return json.dumps(open_link(link, **parameters).parcel)


def show(page, link, frame="", **parameters):
    page.evaluate("given => show(...given)", [parcel_of(link, **parameters), dict(parse_qsl(frame))])


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("window.player && rest()")


@pytest.mark.parametrize("language", ["en", "ro"])
def test_no_text_is_clipped_overlaps_another_or_is_under_12_pixels(stage, language):
    faults = []
    for link, frames in VIEWS.items():
        for frame in frames:
            show(stage, link, frame, lang=language)
            # Each view starts at the size that the last one ended with.
            for size in SIZES if stage.viewport_size["width"] > 400 else reversed(SIZES):
                resize(stage, *size)
                faults += [(link, frame, size[0], fault) for fault in stage.evaluate(LEGIBILITY, PLAYER)]
    assert not faults, "\n".join(map(str, faults))


def test_the_curve_has_220_pixels_and_the_gain_is_a_length(stage):
    resize(stage, *SIZES[0])
    show(stage, "/?data=iris", "node=root&phase=split")
    # From 2/3 down to 1/3: half the way to 0.
    gain = stage.locator(".dtviz-gain").evaluate("line => line.getBBox().height")
    assert 2 * gain >= 220
    assert stage.locator("[data-panel=ranking] .dtviz-sketch-line").count() == 4


# The width of each colour along a level line, some way above a node.
STREAMS = """([id, above]) => {
  const node = document.querySelector(`[data-node="${id}"]`);
  const { e: x, f: y, a: scale } = node.transform.baseVal.consolidate().matrix;
  const height = y + node.querySelector(".dtviz-box").y.baseVal.value * scale - above;
  const widths = {};
  for (const path of document.querySelectorAll(".dtviz-streams > *, .dtviz-bright-streams > *"))
    for (let across = x - 70; across < x + 70; across += 0.1)
      if (path.isPointInFill(new DOMPoint(across, height)))
        widths[path.getAttribute("fill")] = (widths[path.getAttribute("fill")] ?? 0) + 0.1;
  return widths;
}"""


def test_a_stream_is_as_wide_as_its_rows_class_by_class_and_a_click_lists_them(stage):
    resize(stage, *SIZES[0])
    show(stage, "/?data=iris", "node=root.1&phase=split")
    [setosa] = stage.evaluate(STREAMS, [1, 0.2]).values()
    widths = stage.evaluate(STREAMS, [3, 0.2])
    rows = {colour: 50 * width / setosa for colour, width in widths.items()}
    assert rows == pytest.approx({"#E69F00": 49, "#009E73": 5}, abs=0.6)

    stage.locator('[data-node="3"]').click()
    iris = frame_of("iris")
    inside = iris.index[(iris["petal length"] > 2.45) & (iris["petal width"] <= 1.75)] + 1
    expect(stage.locator(".dtviz-node-rows td:first-child")).to_have_text([*map(str, inside)])
    stage.keyboard.press("ArrowLeft")
    expect(stage.locator(".dtviz-node-rows")).to_be_hidden()


WHOLE = """() => {
  const view = document.querySelector(".dtviz-window").getBoundingClientRect();
  const { left, top, right, bottom } = document.querySelector(".dtviz-world").getBoundingClientRect();
  return left >= view.left && top >= view.top && right <= view.right && bottom <= view.bottom;
}"""


def test_long_numbers_have_separators_and_names_keep_their_digits(stage):
    show(
        stage,
        "/",
        "node=root&phase=split",
        table=b"zip,price\n" + b"Z 400123,0.5\nZ 500321,3000.5\n" * 2,
        task="regression",
    )
    # Four rows, each 1500 from their mean.
    for part in (".dtviz-detail", "[data-panel=working]", "[data-panel=ranking]"):
        assert "9\u202f000\u202f000" in stage.text_content(part)
    assert "Z 400123" in stage.text_content("[data-panel=tree]")


def test_a_tree_of_200_leaves_is_whole_with_its_ghosts_and_shows_more_on_zoom(stage):
    cells = np.random.default_rng(0).integers(0, [99, 99, 2], (640, 3))
    table = "\n".join(["a,b,y", *(f"{a},{b},{'pq'[y]}" for a, b, y in cells)]).encode()
    for frame in ("alpha=0.002", ""):
        show(stage, "/prune", frame, table=table, max_depth="none")
        for size in reversed(SIZES):
            resize(stage, *size)
            assert (stage.evaluate(WHOLE), stage.evaluate(LEGIBILITY, PLAYER)) == (True, []), (frame, size)
        assert stage.locator(".dtviz-ghost-streams > [d]").count() == bool(frame)
        assert stage.locator("[data-state=active] text").count() > 0
    assert stage.locator("[data-state=leaf]").count() >= 200
    assert stage.locator(".dtviz-node-cut").count() == 0
    stage.locator('[data-node="0"]').hover()
    expect(stage.locator(".dtviz-lens")).to_contain_text("640 rows")
    stage.mouse.wheel(0, -1200)
    expect(stage.locator(".dtviz-world .dtviz-node-cut").first).to_be_attached()


def test_two_answers_that_are_cut_short_stay_apart(stage):
    answers = ["Agree", "Disagree", "Neutral", "Strongly agree", "Strongly disagree"]
    rows = "".join(f"{answers[n % 5]},{n}.5,{'ab'[n % 5 % 2]}\n" for n in range(60))
    resize(stage, 390, 844)
    show(stage, "/", "phase=end&panel=data", table=f"view,x,y\n{rows}".encode())
    cut = [text for text in stage.locator("[data-panel=data] text").all_text_contents() if "…" in text]
    assert len(set(cut)) == len(cut) >= 2


def test_leaves_too_many_for_cards_still_say_their_branch_and_their_number(stage):
    brands = [f"{letter}ord" for letter in "BCDFGHLMNPRSTW"]
    rows = "".join(
        f"{brand},{12000 + 100 * at + off}\n" for at, brand in enumerate(brands) for off in (-7, 7)
    )
    show(stage, "/", "phase=end", table=f"brand,price\n{rows}".encode(), task="regression")
    for size in SIZES:
        resize(stage, *size)
        assert stage.locator("[data-state=leaf] text").all_text_contents() == [
            text for at, brand in enumerate(brands) for text in (brand, f"{12 + at // 10}\u202f{at % 10}00")
        ]
        assert (stage.evaluate(WHOLE), stage.evaluate(LEGIBILITY, PLAYER)) == (True, []), size
