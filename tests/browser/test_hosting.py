import asyncio
import shutil
import subprocess
import sys
import sysconfig
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    AWAY,
    SESSION,
    WATCH_SOCKET,
    at_frame,
    frames,
    free_port,
    press,
    says,
    serving,
    serving_again,
    settle,
    shared_link,
    switch_to,
    upload,
)
from tests.browser.test_growing import MARKS

ROOT = Path(__file__).parents[2]


@contextmanager
def proxy(port, upstream, prefix, kept):
    """A reverse proxy that passes on only the connections which ask for something under `prefix`.

    It turns that into `kept`.
    """

    async def copy(reader, writer, data):
        with suppress(ConnectionError):
            while data or (data := await reader.read(65536)):
                if data.startswith((b"GET /", b"PUT /")) and not data[4:].startswith(prefix.encode()):
                    break
                if data.startswith((b"GET /", b"PUT /")):
                    data = data.replace(prefix.encode(), kept.encode(), 1)
                writer.write(data)
                data = await writer.drain()
        writer.close()

    async def relay(reader, writer):
        back, forth = await asyncio.open_connection("127.0.0.1", upstream)
        await asyncio.gather(copy(reader, forth, b""), copy(back, writer, b""))

    async def run():
        async with await asyncio.start_server(relay, "127.0.0.1", port):
            started.set()
            await asyncio.to_thread(stop.wait)

    started, stop = threading.Event(), threading.Event()
    threading.Thread(target=lambda: asyncio.run(run()), daemon=True).start()
    started.wait()
    try:
        yield
    finally:
        stop.set()


@pytest.mark.parametrize(("prefix", "known"), [("/trees", "/trees"), ("/~/+", "")])
def test_a_teachers_folder_is_served_under_a_prefix_that_the_server_knows_or_not(
    new_page, tmp_path, prefix, known
):
    (tmp_path / "marks.csv").write_bytes(MARKS)
    inner, outer = free_port(), free_port()
    public = f"http://127.0.0.1:{outer}{prefix}"
    with (
        serving(tmp_path, f"--base-path={known}", f"--address={public}", port=inner),
        proxy(outer, inner, prefix, known),
    ):
        page = new_page()
        page.goto(f"{public}/prune?data=marks")
        says(page, "The full tree has 4 leaves")
        upload(page, b"a,y\n1.5,p\n2,q\n4,q\n")
        says(page, "The full tree has 2 leaves")
        assert shared_link(page).startswith(f"{public}/prune?")
        page.close()


def test_a_player_keeps_stepping_through_a_restart_and_a_reload_returns_to_its_frame(new_page):
    (page, pruned, lecture), port = (new_page(expected=AWAY) for _ in range(3)), free_port()
    with serving(port=port) as address:
        lecture.goto(address)
        settle(lecture)
        upload(lecture, b"x,y\n1,a\n2,a\n3,b\n")
        press(lecture, "Add to my lecture")
        switch_to(lecture, "Lecture")
        press(lecture, "Present", exact=True)
        at_frame(lecture, 0)
        lecture.keyboard.press("End")
        at_frame(lecture, last := frames(lecture) - 1)
        editing = lecture.context.new_page()
        editing.add_init_script(WATCH_SOCKET)
        editing.goto(f"{address}/lecture")
        editing.get_by_label("The lecture's title").click()
        editor = editing.query_selector(".dtviz-lecture")
        lecture_sessions = {one: one.evaluate(SESSION) for one in (lecture, editing)}
        pruned.goto(f"{address}/prune?data=xor&alpha=0.4")
        at_frame(pruned, frames(pruned) - 1)
        pruned.keyboard.press("Home")
        expect(pruned.locator(".dtviz-tree-line")).not_to_contain_text("pruned")
        session = pruned.evaluate(SESSION)
        page.goto(f"{address}/?data=wine&criterion=entropy")
        settle(page)
        at_frame(page, 0)
    page.wait_for_selector("[data-test-connection-state=PINGING_SERVER]")
    for _ in range(4):
        page.keyboard.press("PageDown")
    at_frame(page, 4)
    with serving_again(page, port):
        page.keyboard.press("PageDown")
        at_frame(page, 5)
        assert "phase=split" in shared_link(page)
        page.wait_for_url("**phase=split**")
        page.reload()
        at_frame(page, 5)
        expect(page.locator("[data-state=active]")).to_contain_text("entropy")
        pruned.wait_for_function(f"old => {SESSION} !== old", arg=session, polling=100, timeout=120_000)
        settle(pruned)
        assert "pruned" not in pruned.text_content(".dtviz-tree-line")
        for one, old in lecture_sessions.items():
            one.wait_for_function(f"old => {SESSION} !== old", arg=old, polling=100, timeout=120_000)
            one.wait_for_selector(".st-key-detour", state="attached")
            settle(one)
        assert editor.evaluate("element => element.isConnected")
        expect(editing.get_by_label("The lecture's title")).to_be_focused()
        editing.close()
        assert lecture.get_attribute(".dtviz-show [data-frame]", "data-frame") == str(last)
        press(lecture, "End", exact=True)
        expect(lecture.locator(".dtviz-stop")).to_have_count(1)
        pruned.close()
        page.close()


def test_a_page_that_streamlit_gives_up_on_comes_back_at_its_frame(app, new_page):
    page = new_page(
        expected=("Failed to process a Websocket message", "Websocket connection", "Client Error")
    )
    page.goto(f"{app}/?data=wine&criterion=entropy")
    settle(page)
    at_frame(page, 0)
    page.keyboard.press("PageDown")
    page.wait_for_url("**phase=search**")
    with page.expect_event("load"):
        page.evaluate("socket.dispatchEvent(new MessageEvent('message', {data: Uint8Array.of(255).buffer}))")
    at_frame(page, 1)
    assert "criterion=entropy" in shared_link(page)


@pytest.mark.skipif(not (ROOT / ".git").exists() or not shutil.which("git"), reason="needs a git checkout")
def test_an_installed_copy_serves_the_app(new_page, tmp_path):
    """pip builds a wheel from the last commit. Only the dependencies are borrowed from this environment."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    paths = sysconfig.get_paths("venv", vars={"base": str(tmp_path), "platbase": str(tmp_path)})
    python = Path(paths["scripts"], "python")
    install = ["--python", python, "install", "--quiet", "--no-deps", f"git+{ROOT.as_uri()}"]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    with serving(python=python, cwd=tmp_path) as address:
        page = new_page()
        page.goto(f"{address}/prune?data=iris&test_share=0")
        says(page, "The full tree has 9 leaves")
        assert page.get_by_role("button", name="Deploy").count() == 0
        page.close()
