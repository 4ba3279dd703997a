"""The default static site: how long it takes to write, its size, and its first frame beside the app's."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.browser import chromium
from benchmarks.measure import RUNS, alone, compared, seconds
from benchmarks.servers import dtviz_server, static_server

# Seconds from the start of the navigation until the frame that shows the root has been painted.
WATCH = """window.painted = new Promise((resolve) => {
  const look = () => requestAnimationFrame(() => {
    if (!document.querySelector(".dtviz-player [data-state=active]")) look();
    else setTimeout(() => resolve(performance.now() / 1000));
  });
  look();
})"""


def rows() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "dtviz", "site", "-o", folder]
        yield alone(
            "Write it", seconds(lambda: subprocess.run(command, check=True, capture_output=True)), None
        )
        yield alone("Size", sum(file.stat().st_size for file in Path(folder).rglob("*.*")) / 1e6, 25, "MB")
        with chromium() as browser, dtviz_server() as app, static_server(folder) as host:
            page = "en/iris-grow.html"
            addresses = (f"{host.address}/{page}", Path(folder, page).as_uri(), f"{app.address}/?data=iris")
            # The first turn is not counted: it fills the app's caches.
            times = [[_first_frame(browser, address) for address in addresses] for _ in range(RUNS + 1)][1:]
        hosted, from_disk, served = map(median, zip(*times, strict=True))
        yield compared("First frame from a static host, beside the app's", hosted, served, 0.5)
        yield compared("First frame from disk, beside the app's", from_disk, served, 0.5)


def _first_frame(browser: Browser, address: str) -> float:
    """In a context of its own, so with an empty cache."""
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.add_init_script(WATCH)
        page.goto(address, wait_until="commit")
        return float(page.evaluate("window.painted"))
