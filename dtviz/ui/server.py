"""Starts the app for `dtviz serve`."""

import socket
import threading
import time
import webbrowser
from collections.abc import Callable

from streamlit.web import cli

from dtviz.paths import APP_ROOT
from dtviz.text import DtvizError

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8501, 8601)


def serve(port: int | None, *, browser: bool, announce: Callable[[str], None]) -> None:
    """Run until interrupted. `announce` gets the app's address once it answers."""
    port = _free_port(port)
    address = f"http://{LOOPBACK}:{port}"

    def greet() -> None:
        while not _answers(port):
            time.sleep(0.05)
        announce(address)
        if browser:
            webbrowser.open(address)

    threading.Thread(target=greet, daemon=True).start()
    # Flags, so that no config.toml in the user's folder can turn them round.
    options = {
        "server.address": LOOPBACK,
        "server.port": port,
        "server.headless": "true",
        "browser.gatherUsageStats": "false",
        "logger.hideWelcomeMessage": "true",
        "logger.level": "warning",
    }
    cli.main(["run", str(APP_ROOT / "app.py"), *(f"--{name}={value}" for name, value in options.items())])


def _free_port(wanted: int | None) -> int:
    for port in USUAL_PORTS if wanted is None else [wanted]:
        try:
            socket.create_server((LOOPBACK, port)).close()
        except (OSError, OverflowError):
            continue
        return port
    raise DtvizError("cli.port_taken", port=port)


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
