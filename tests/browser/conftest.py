import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.driving import serving, settle

expect.set_options(timeout=20_000)
# The headless shell comes first: it opens a context without building a window for it.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")


@pytest.fixture(scope="session")
def browser():
    """An installed Chromium or Chrome. Away from CI, these tests skip if there is none."""
    found = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    with sync_playwright() as playwright:
        try:
            where = {"executable_path": found} if found else {"channel": "chrome"}
            launched = playwright.chromium.launch(args=["--disable-background-networking"], **where)
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("neither Chromium nor Chrome is installed")
        yield launched


@pytest.fixture(scope="session")
def app(browser):
    with serving() as address:
        yield address


@pytest.fixture
def new_page(browser):
    """Opens pages in fresh contexts. A console error, or a request to another host, fails the test."""
    contexts, faults = [], []

    def note_request(request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "127.0.0.1":
            faults.append(request.url)

    def note_message(message, expected):
        # On a page other than the first, Streamlit probes for its server under that page's path too.
        probing = "/_stcore/" in message.location["url"] + message.text
        if message.type == "error" and not probing and not message.text.startswith(expected):
            faults.append(f"{message.text} {message.location['url']}")

    def make(size=(1366, 768), expected=(), **options):
        """`expected` lists the starts of console errors that the test brings about on purpose."""
        contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", lambda message: note_message(message, expected))
        page.on("request", note_request)
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def visit(new_page, app):
    def opened(link="", **options):
        page = new_page(**options)
        page.goto(link if link.startswith("http") else f"{app}/{link}")
        settle(page)
        return page

    return opened
