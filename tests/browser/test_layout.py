"""Every scene of the player, on phones and on a laptop, in both languages. One page shows them all, with no server."""

import json
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from dtviz import player
from dtviz.export.replay import import_map, packed_plotly
from dtviz.player import fonts
from tests.browser.driving import PLAYER
from tests.pages import open_link

LEGIBILITY = Path(__file__).with_name("legibility.js").read_text(encoding="utf-8")
SIZES = [(1366, 768), (390, 844), (360, 740)]
# The player has the window, less the app's bar and margins.
PAGE = """<!DOCTYPE html><meta charset=utf-8><style>%s</style><script type=importmap>%s</script>
<body style="margin: 48px 12px 0; --dtviz-height: calc(100dvh - 58px)"><main></main><script type=module>
import { mount } from "dtviz/player/index.js";
import { unpack } from "dtviz/player/packed.js";
import { startPlotter } from "dtviz/player/plotter.js";
const plotter = startPlotter(unpack("%s").blob());
window.rest = async () => {
  do for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  while (player.drawing);
};
window.show = async (text, start) => {
  const { board, page } = JSON.parse(text);
  const host = { plotter: await plotter, dark: false, start, send() {} };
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
    "/?data=study_grade": ["node=root&phase=search", "phase=end"],
    "/prune?data=moons": ["alpha=0.006"],
    "/prune?data=iris&method=early": [""],
    "/prune?data=iris&pruning=reduced&test_share=usual": ["step=3"],
    "/prune?data=penguins&algorithm=c4.5": ["step=3"],
    "/predict?data=penguins": ["step=2"],
    "/build?data=iris": ["leaf=root&picked=1&hints=0"],
    "/compare?view=trees&data=penguins": [""],
    "/ensembles?ensemble=adaboost&data=moons&rounds=2": ["frame=weights1"],
    "/ensembles?ensemble=gradient&data=sine&rounds=2": ["frame=tree1"],
    "/learn": [""],
}


@pytest.fixture(scope="module")
def stage(browser, tmp_path_factory):
    file = tmp_path_factory.mktemp("layout") / "stage.html"
    file.write_text(PAGE % (fonts.embedded() + player.styles(), import_map(), packed_plotly()), "utf-8")
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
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
            resize(stage, *SIZES[0])
            show(stage, link, frame, lang=language)
            for size in SIZES:
                resize(stage, *size)
                faults += [(link, frame, size[0], fault) for fault in stage.evaluate(LEGIBILITY, PLAYER)]
    assert faults == []
