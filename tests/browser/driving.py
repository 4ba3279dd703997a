"""Starting the app, and using it as a visitor would."""

import hashlib
import os
import socket
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

PLAYER = ".dtviz-player"
FAILED = ("Something went wrong", "Ceva n-a mers bine")
# Streamlit logs this once the server has been away for a few of its retries.
AWAY = ("Streamlit server is not responding",)
# Runs in each new page. It notes whether Python owes an answer, which no attribute tells until that has begun.
WATCH_SOCKET = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  const note = (owed) => Object.assign(window, { owed, socket: this, lastTraffic: performance.now() });
  if (!this.watched) this.addEventListener("message", () => note(false));
  this.watched = note(true);
  send.call(this, data);
};"""
# One answer can set off another request, as when the browser sends a stored file. So the line must stay quiet too.
SETTLED = """!window.owed && performance.now() - (window.lastTraffic ?? 0) > 150
  && document.querySelector("[data-test-script-state=notRunning] :is(.st-key-memory, .dtviz-error)")"""
# The server's name for the visitor, which the page notes each time it is drawn.
SESSION = 'sessionStorage.getItem("dtviz-session").split(" ")[0]'


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(*arguments, port=None, python=sys.executable, **how):
    """The address of a running app. Its PATH is empty, so it cannot lean on a system Graphviz."""
    command = [python, "-m", "dtviz", "serve", "--no-browser", f"--port={port or free_port()}", *arguments]
    environment = os.environ | {"PATH": "", "PYTHONPATH": ""}
    # In a session of its own, Linux lets its workers give way to its pages only, and not to the other tests.
    how |= {"env": environment, "start_new_session": True}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **how) as server:
        try:
            yield next(word for word in server.stdout.readline().split() if word.startswith("http"))
        finally:
            server.kill()


@contextmanager
def serving_again(page, port):
    """A new server for a page that has lost its own. The page is drawn by it before this goes on."""
    page.wait_for_selector("[data-test-connection-state]:not([data-test-connection-state=CONNECTED])")
    old = page.evaluate(SESSION)
    with serving(port=port):
        # Streamlit waits longer and longer between its tries.
        page.wait_for_function(f"old => {SESSION} !== old", arg=old, polling=100, timeout=120_000)
        settle(page)
        # It is missing while the server waits for the browser's copy of a table.
        page.wait_for_selector(".dtviz-tree-line")
        settle(page)
        yield


def settle(page):
    """Wait until Python has answered, and check that it did not fail."""
    page.evaluate("window.lastTraffic = performance.now()")
    page.wait_for_function(SETTLED, polling=50)
    text = page.inner_text("body")
    assert not any(words in text for words in FAILED), page.url


def at_frame(page, frame):
    expect(page.locator(PLAYER)).to_have_attribute("data-frame", str(frame))


def frames(page):
    return int(page.wait_for_selector(f"{PLAYER}[data-frame]").get_attribute("data-frames"))


def says(page, text):
    expect(page.locator(".dtviz-narration")).to_contain_text(text)


def press(page, name, **more):
    page.get_by_role("button", name=name, **more).first.click()


def under_view(page, name):
    """Press one of the tools that wait under the player's View."""
    page.locator(".dtviz-view").click()
    press(page.locator(".dtviz-more"), name)


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).first.click()
    settle(page)


def switch_language(page, name):
    # A page that is still being drawn again, as after a restart, would close the panel.
    settle(page)
    page.locator(".st-key-preferences button").first.click()
    choose(page, name)
    page.keyboard.press("Escape")


def pick_table(page, name):
    page.locator(".st-key-study button").first.click()
    pick(page, "Data set", name)
    page.keyboard.press("Escape")


def pick(page, menu, option):
    page.get_by_role("combobox", name=menu).first.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(option)
    page.get_by_role("option", name=option).first.click()
    settle(page)


def switch_to(page, name):
    page.get_by_role("link", name=name).first.click()
    page.wait_for_url(lambda url: url.split("?")[0].endswith(f"/{name.lower()}") or name == "Grow")
    settle(page)


def upload(page, content, name="table.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    page.locator(".st-key-bar input[type=file]").first.set_input_files(file)
    expect(page.locator(".st-key-bar input[type=file]").first).to_have_js_property("value", "")
    settle(page)


def stored(page, content):
    """Wait until the browser has its own copy of a file. It fetches that just after the page is drawn."""
    look = """(digest) => new Promise((done) => {
      const opening = indexedDB.open("dtviz", 1);
      opening.onupgradeneeded = () => opening.transaction.abort();
      opening.onerror = () => done(false);
      opening.onsuccess = () => {
        const asked = opening.result.transaction("files").objectStore("files").count(digest);
        asked.onsuccess = () => done(asked.result > 0);
        opening.result.close();
      };
    })"""
    for _ in range(200):
        if page.evaluate(look, hashlib.sha256(content).hexdigest()):
            return
        page.wait_for_timeout(100)
    raise AssertionError("the browser did not keep the file")


def shared_link(page):
    press(page, "Share")
    return page.get_by_role("dialog").locator("code").inner_text()


CROPPED = """([smallest, compact]) => {
  const player = document.querySelector(".dtviz-player");
  const seen = (selector) => [...player.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const faults = [];
  const note = (fault, part) => faults.push(`${fault}: ${part.textContent.slice(0, 60)}`);
  const within = (part, { left, top, right, bottom }) => {
    const box = part.getBoundingClientRect();
    return box.left >= left - 1 && box.top >= top - 1 && box.right <= right + 1 && box.bottom <= bottom + 1;
  };
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  for (const part of seen(".dtviz-panel, .dtviz-caption, .dtviz-remarks, .dtviz-transport button"))
    if (!within(part, screen)) note("off the screen", part);
  for (const part of [player, ...seen(".dtviz-scroller, .dtviz-tab-list")])
    if (part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1) note("scrolls", part);
  for (const part of seen(".dtviz-name, .dtviz-headline"))
    if (part.scrollWidth > part.clientWidth + 1) note("cut short", part);
  for (const part of seen(".dtviz-body > *:not(.dtviz-window, .dtviz-tree-hint), .dtviz-stack > *"))
    if (!within(part, part.closest(".dtviz-panel").getBoundingClientRect())) note("outside its panel", part);
  for (const view of seen(".dtviz-window"))
    for (const node of view.querySelectorAll("[data-node]:not([data-state=hidden])")) {
      if (!node.firstChild && !(compact && node.dataset.face !== "question")) note("no card", node);
      const drawn = node.firstChild ? node : node.parentNode;
      if (!within(drawn, view.getBoundingClientRect())) note("node out of view", node);
      if (!compact && !node.querySelector(".dtviz-node-counts, .dtviz-node-cut")) note("no rows", node);
      for (const text of node.querySelectorAll("text"))
        if (parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a < smallest) note("too small", text);
    }
  for (const table of seen("table"))
    if (parseFloat(getComputedStyle(table).fontSize) < smallest) note("too small", table);
  return faults;
}"""


def cropped(page, smallest=12, compact=False):
    """What the player cuts off, scrolls or writes in under `smallest` pixels. The page must have reduced motion.

    With `compact`, nodes may leave out their rows, and a leaf may be just its marker.
    """
    return page.evaluate(CROPPED, [smallest, compact])
