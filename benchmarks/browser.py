"""What a visitor waits for, in Chromium, beside plain Streamlit apps."""

import shutil
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measure import RUNS, alone, compared, p95
from benchmarks.servers import Server, dtviz_server, peer_server

PRESSES, BURST = 30, 50
PLAYER = ".dtviz-player[data-frame]"
# Seconds from the next key press until the frame in which `shown()` first holds has been painted. A timer tells of
# that, or else the start of the next frame: during a glide, Chromium draws one more before it runs any timer.
WATCH = """() => {
  const before = document.querySelector(".dtviz-player");
  const frame = before?.dataset.frame;
  const shown = () => %s;
  window.painted = new Promise((resolve) => {
    const look = (start) => requestAnimationFrame(() => {
      if (!shown()) return look(start);
      const done = () => resolve((performance.now() - start) / 1000);
      setTimeout(done);
      requestAnimationFrame(done);
    });
    addEventListener("keydown", (event) => look(event.timeStamp), { once: true, capture: true });
  });
}"""
ANOTHER_FRAME = "before.dataset.frame !== frame"
ANOTHER_PLAYER = f"!before.isConnected && document.querySelector('{PLAYER}')"
PEER_SHOWS = (
    "[...document.querySelectorAll('svg text')].filter((t) => t.textContent === 'step %d;').length === 3"
)


@contextmanager
def chromium() -> Iterator[Browser]:
    found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=found,
            channel=None if found else "chrome",
            args=["--disable-background-networking"],
        )


def rows() -> Iterator[str]:
    with chromium() as browser:
        with peer_server("reruns.py") as peer, _opened(browser, peer.address, ".js-plotly-plot") as page:
            reruns = [_press(page, "ArrowRight", PEER_SHOWS % step) for step in range(1, PRESSES + 4)][3:]
        with dtviz_server() as server:
            yield from _stepping(browser, server, median(reruns))
        starts = [
            (
                _start(browser, dtviz_server(), PLAYER),
                _start(browser, peer_server("empty.py"), "[data-testid=stText]"),
            )
            for _ in range(RUNS + 2)
        ]
        ours, empty = map(median, zip(*starts, strict=True))
        yield compared("Command to the first frame, beside an empty app", ours, empty, 1.8)


def _stepping(browser: Browser, server: Server, rerun: float) -> Iterator[str]:
    with _opened(browser, f"{server.address}/?data=breast_cancer&max_depth=none", PLAYER) as page:
        yield from _spread(
            "Key press", [_press(page, "ArrowRight", ANOTHER_FRAME) for _ in range(PRESSES)], rerun
        )
        for _ in range(BURST):
            page.keyboard.press("ArrowRight")
        page.wait_for_timeout(1000)
        reached = int(page.get_attribute(PLAYER, "data-frame") or 0)
        yield alone(f"Presses lost in a burst of {BURST}", PRESSES + BURST - reached, 0, "")
    with _opened(
        browser, f"{server.address}/prune?data=breast_cancer&max_depth=none&test_share=usual", PLAYER
    ) as page:
        page.focus(f"{PLAYER} input[type=range]")
        keys = (["ArrowRight"] * 10 + ["ArrowLeft"] * 10) * 2
        yield from _spread("Alpha move", [_press(page, key, ANOTHER_FRAME) for key in keys], rerun)
    with _opened(browser, f"{server.address}/?data=iris", PLAYER) as page:
        page.get_by_role("button", name="Settings").click()
        changes = []
        for rows in range(3, 12):
            page.locator("[class*=st-key-min_samples_split_] input").fill(str(rows))
            changes.append(_press(page, "Enter", ANOTHER_PLAYER))
        yield compared("A new setting to its first frame, iris", median(changes), rerun, 2)


def _spread(what: str, times: list[float], rerun: float) -> Iterator[str]:
    yield compared(f"{what} to paint, median", median(times), rerun, 0.1)
    yield compared(f"{what} to paint, p95", p95(times), rerun, 0.25)


def _opened(browser: Browser, address: str, selector: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(address)
    page.wait_for_selector(selector)
    page.wait_for_timeout(2000)
    return page


def _press(page: Page, key: str, shown: str) -> float:
    page.evaluate(WATCH % shown)
    page.keyboard.press(key)
    waited = float(page.evaluate("window.painted"))
    page.wait_for_timeout(400)
    return waited


def _start(browser: Browser, starting: AbstractContextManager[Server], selector: str) -> float:
    """The seconds until the selector matches. The browser is running already, with an empty cache."""
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        start = time.perf_counter()
        with starting as server:
            page.goto(server.address, wait_until="commit")
            page.wait_for_function("(selector) => !!document.querySelector(selector)", arg=selector)
            return time.perf_counter() - start
