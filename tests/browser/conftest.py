import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.driving import WATCH_SOCKET, serving, settle

expect.set_options(timeout=20_000)
# The headless shell comes first: it opens a context without building a window for it.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
# Every core is busy, so helper threads and processes only add work. Pages live briefly, so garbage can wait.
FLAGS = [
    "--disable-background-networking",
    # A request to another host then fails, with a console error. Listening to every request would cost more.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--in-process-gpu",
    "--num-raster-threads=1",
    "--js-flags=--single-threaded --min-semi-space-size=64 --initial-old-space-size=512",
]


@pytest.fixture(scope="session")
def browser():
    """An installed Chromium or Chrome. Away from CI, these tests skip if there is none."""
    found = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    with sync_playwright() as playwright:
        try:
            where = {"executable_path": found} if found else {"channel": "chrome"}
            launched = playwright.chromium.launch(args=FLAGS, **where)
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("neither Chromium nor Chrome is installed")
        yield launched


@pytest.fixture(scope="session")
def app(browser):
    with serving() as address:
        yield address


@pytest.fixture(scope="session")
def spare_pages():
    """Pages that earlier tests left clean. They load the app in a third of the time, since its scripts are compiled."""
    return []


@pytest.fixture
def new_page(browser, spare_pages):
    """Opens pages with nothing stored. A console error, or a request to another host, fails the test."""
    opened, faults = [], []

    def note_message(message, expected):
        # On a page other than the first, Streamlit probes for its server under that page's path too.
        probing = "/_stcore/" in message.location["url"] + message.text
        # It logs this as soon as a test ends its server, when the page tells it the address to come back to.
        usual = (*expected, "Cannot send rerun")
        if message.type == "error" and not probing and not message.text.startswith(usual):
            faults.append(f"{message.text} {message.location['url']}")

    def make(size=(1366, 768), expected=(), reduced_motion="reduce", **options):
        """`expected` lists the starts of console errors that the test brings about on purpose."""
        spare = next((spare for spare in spare_pages if spare[1] == options), None)
        page = spare[0] if spare else browser.new_context(**options).new_page()
        if spare:
            spare_pages.remove(spare)
        else:
            page.add_init_script(WATCH_SOCKET)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(color_scheme="light", reduced_motion=reduced_motion)
        listeners = {
            "pageerror": lambda error: faults.append(error.stack or error.message),
            "console": lambda message: note_message(message, expected),
        }
        for name, listener in listeners.items():
            page.on(name, listener)
        opened.append((page, options, listeners))
        return page

    yield make
    for page, options, listeners in opened:
        if page.is_closed() or not page.url.startswith("http"):
            page.context.close()
            continue
        for name, listener in listeners.items():
            page.remove_listener(name, listener)
        origin = "{0.scheme}://{0.netloc}".format(urlsplit(page.url))
        page.evaluate("sessionStorage.clear()")
        page.goto("about:blank")
        cleared = {"origin": origin, "storageTypes": "local_storage,indexeddb,cookies"}
        page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", cleared)
        spare_pages.append((page, options))
    assert faults == []


@pytest.fixture
def visit(new_page, app):
    def opened(link="", **options):
        page = new_page(**options)
        page.goto(link if link.startswith("http") else f"{app}/{link}")
        settle(page)
        return page

    return opened
