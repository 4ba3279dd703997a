"""Serves the player and plotly.js. Each file is compressed once, and browsers keep it until it changes."""

import gzip
import hashlib
import threading
from functools import cache
from importlib.metadata import version

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dtviz import player

# Set once a browser has asked for plotly.js, which it does when it shows a frame.
FIRST_FRAME = threading.Event()


def asset_routes() -> list[Route]:
    return [Route(on_server(asset_address()) + "{name:path}", _serve)]


@cache
def asset_address() -> str:
    """The folder's address, from the page's. It holds a digest of the files, so a new version has a new path."""
    digest = hashlib.sha256(b"".join([version("plotly").encode(), *_files().values()])).hexdigest()[:12]
    return f"dtviz-player/{digest}/"


def on_server(address: str) -> str:
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/{address}" if base else f"/{address}"


@cache
def _files() -> dict[str, bytes]:
    return {
        name: text.encode()
        for name, text in (player.modules() | {"player/player.css": player.styles()}).items()
    }


@cache
def _content(name: str, zipped: bool) -> bytes:
    content = player.plotly_script() if name == "player/plotly.js" else _files()[name]
    return gzip.compress(content, compresslevel=4) if zipped else content


def _serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name != "player/plotly.js" and name not in _files():
        return Response(status_code=404)
    zipped = "gzip" in request.headers.get("accept-encoding", "")
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    content = _content(name, zipped)
    if name == "player/plotly.js":
        FIRST_FRAME.set()
    return Response(
        content,
        media_type="text/css" if name.endswith(".css") else "text/javascript",
        headers=headers | ({"Content-Encoding": "gzip"} if zipped else {}),
    )
