"""Firefox and WebKit as Debian ships them. Playwright drives only its own builds, so these speak WebDriver."""

import json
import shutil
import socket
import subprocess
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from dtviz.app.server import answers
from tests.browser.driving import free_port

KEYS = {"PageDown": "\ue00f", "End": "\ue010", "Home": "\ue011", "Escape": "\ue00c"}
# Each command's name in Marionette, which is Firefox's own WebDriver, and its path over HTTP.
PATHS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
}
OFFLINE = {"network.proxy.type": 1, "network.proxy.http": "127.0.0.1", "network.proxy.ssl": "127.0.0.1"}


def until(holds, what, seconds=60):
    end = time.monotonic() + seconds
    while not (value := holds()):
        assert time.monotonic() < end, f"never held: {what}"
        time.sleep(0.05)
    return value


class Browser:
    def __init__(self, send):
        self.send = send
        send("SetWindowRect", {"width": 1366, "height": 900})

    def open(self, address):
        self.send("Navigate", {"url": address})

    def value(self, script):
        prelude = "const $ = (selector) => document.querySelector(selector);"
        return self.send("ExecuteScript", {"script": f"{prelude} return {script}", "args": []})

    def wait(self, script):
        return until(lambda: self.value(script), script)

    def press(self, key):
        strokes = [{"type": kind, "value": KEYS.get(key, key)} for kind in ("keyDown", "keyUp")]
        self.send("PerformActions", {"actions": [{"type": "key", "id": "keys", "actions": strokes}]})

    def drag(self, selector, start, end):
        """Across an element, between two shares of its width."""
        box = self.value(f"$({selector!r}).getBoundingClientRect().toJSON()")
        y = round(box["y"] + box["height"] / 2)
        there, here = (
            {"type": "pointerMove", "x": round(box["x"] + share * box["width"]), "y": y, "duration": 100}
            for share in (end, start)
        )
        moves = [here, {"type": "pointerDown", "button": 0}, there, {"type": "pointerUp", "button": 0}]
        self.send("PerformActions", {"actions": [{"type": "pointer", "id": "mouse", "actions": moves}]})


@contextmanager
def _started(command, port):
    assert shutil.which(command[0]), f"{command[0]} is not installed"
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            until(lambda: answers(port), command[0])
            yield
        finally:
            process.terminate()


@contextmanager
def firefox():
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # A proxy that nobody runs keeps Firefox from calling home. Loopback goes past it.
        dead = dict.fromkeys(["network.proxy.http_port", "network.proxy.ssl_port"], free_port())
        # Marionette would let files on disk share one storage, as they do for no user.
        usual = {"security.fileuri.strict_origin_policy": True, "remote.prefs.recommended": False}
        settings = {"marionette.port": port, **OFFLINE, **dead, **usual}.items()
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in settings]
        Path(profile, "user.js").write_text("\n".join(lines))
        command = [
            shutil.which("firefox-esr") or "firefox",
            "--headless",
            "--marionette",
            "--profile",
            profile,
        ]
        with _started(command, port), socket.create_connection(("127.0.0.1", port)) as line:
            stream = line.makefile("rb")

            def receive():
                return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1), b":")))))

            def send(name, parameters):
                message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
                line.sendall(b"%d:%b" % (len(message), message))
                *_, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()
            send("NewSession", {})
            yield Browser(send)


@contextmanager
def webkit():
    port = free_port()

    def ask(path, parameters, method="POST"):
        request = urllib.request.Request(
            f"http://127.0.0.1:{port}/{path}", json.dumps(parameters).encode(), method=method
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return json.load(response)["value"]

    with _started(["WebKitWebDriver", f"--port={port}"], port):
        session = f"session/{ask('session', {'capabilities': {}})['sessionId']}"
        try:
            yield Browser(lambda name, parameters: ask(f"{session}/{PATHS[name]}", parameters))
        finally:
            ask(session, {}, "DELETE")
