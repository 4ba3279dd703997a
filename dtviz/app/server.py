"""Starts the app for `dtviz serve`."""

import os
import signal
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import product
from pathlib import Path
from urllib.parse import urlencode

from streamlit.components.v2 import manifest_scanner
from streamlit.web import cli

from dtviz import registry
from dtviz.app.front_page import VISITED
from dtviz.app.routes import compress_assets
from dtviz.garbage import collect_seldom
from dtviz.paths import APP_ROOT
from dtviz.session.hosting import CLASSROOM_MEGABYTES, HOSTING, network_addresses, usable_files
from dtviz.session.pool import POOL
from dtviz.session.screen import rehearse
from dtviz.text import DtvizError, Message, translator_for

LOOPBACK = "127.0.0.1"
# The first worker starts once the first frame is likely to be on screen.
WARMING_SECONDS = 5
USUAL_PORTS = range(8501, 8601)


def serve(
    tables: Sequence[str],
    lectures: dict[str, Path],
    port: int | None,
    *,
    browser: bool,
    classroom: bool,
    public_address: str | None,
    base_path: str,
    language: str | None,
    announce: Callable[[str], None],
    warn: Callable[[str], None],
) -> None:
    """Run until interrupted. `announce` gets the app's address once it answers."""
    HOSTING.files, HOSTING.language = usable_files(tables, warn), language
    HOSTING.lectures, topics = lectures, registry.parts("lectures") if lectures else []
    for topic, file in product(topics, lectures.values()):
        for fault in topic.check(file, translator_for(language or "en")):
            warn(fault)
    interface = "0.0.0.0" if classroom else LOOPBACK
    asked, port = port, _free_port(interface, port)
    path = f"/{base_path.strip('/')}".rstrip("/")
    address = f"http://{LOOPBACK}:{port}{path}"
    HOSTING.address = public_address and public_address.rstrip("/")
    if asked is None and port != USUAL_PORTS[0]:
        # A browser keeps each port's storage apart.
        HOSTING.notice = Message("cli.other_port", usual=f"http://{LOOPBACK}:{USUAL_PORTS[0]}{path}")
        warn(HOSTING.notice)
    if classroom:
        HOSTING.address = HOSTING.address or f"http://{network_addresses()[0]}:{port}{path}"
        HOSTING.upload_megabytes = CLASSROOM_MEGABYTES

    def greet() -> None:
        while not answers(port):
            time.sleep(0.01)
        announce(HOSTING.address or address)
        links = {
            name: f"/lecture?{urlencode({'lecture': name, 'teacher': HOSTING.teacher_key})}"
            for name in lectures
        }
        for topic, name in product(topics, links):
            warn(topic.teacher_note(name, ((public_address and HOSTING.address) or address) + links[name]))
        if browser:
            webbrowser.open(address + next(iter(links.values()), ""))
        # Sooner, this would hold up the server's own start. The browser now takes half a second to load Streamlit.
        VISITED.wait(1)
        with _giving_way():
            rehearse()
            # Streamlit loads this, slowly, to draw "Română".
            import_module("streamlit.emojis")
            compress_assets()
        time.sleep(WARMING_SECONDS)
        collect_seldom()
        POOL.warm()

    threading.Thread(target=greet, daemon=True).start()
    # Flags, so that no config.toml in the user's folder can turn them round.
    options = {
        "server.address": interface,
        "server.maxUploadSize": HOSTING.upload_megabytes,
        "server.baseUrlPath": path,
        "server.port": port,
        "server.headless": "true",
        "browser.gatherUsageStats": "false",
        "logger.hideWelcomeMessage": "true",
        "logger.level": "warning",
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, _end)
    # We use no packaged component, and looking for some reads every installed package's metadata.
    manifest_scanner.scan_component_manifests = lambda max_workers=None: []
    cli.main(["run", str(APP_ROOT / "app.py"), *flags])


@contextmanager
def _giving_way() -> Iterator[None]:
    """The server gives up Python's lock several times for each file, and usually waits 5 ms to get it back."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0001)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


def _end(number: int, _: object) -> None:
    """End without a word. Python must tidy up after any workers, but not after a server that has half started."""
    (sys.exit if any(seat.worker for seat in POOL.seats) else os._exit)(128 + number)


def _free_port(interface: str, wanted: int | None) -> int:
    for port in USUAL_PORTS if wanted is None else [wanted]:
        try:
            socket.create_server((interface, port or -1)).close()
        except (OSError, OverflowError):
            continue
        return port
    raise DtvizError("cli.port_taken", port=port)


def answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
