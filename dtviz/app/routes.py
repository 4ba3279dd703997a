"""Serves the player, its fonts and plotly.js. Each file is compressed once, and browsers keep it until it changes."""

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
from dtviz.player.fonts import FONTS

# Set once a browser has asked for plotly.js, which it does when it shows a frame.
FIRST_FRAME = threading.Event()
# .streamlit/config.toml names the fonts by this address, so it holds no digest.
FONT_ADDRESS = "dtviz-fonts/"
MEDIA_TYPES = {"css": "text/css", "js": "text/javascript", "ttf": "font/ttf"}
KEPT = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}


def asset_routes() -> list[Route]:
    return [
        Route(on_server(asset_address()) + "{name:path}", _serve),
        Route(on_server(FONT_ADDRESS) + "{name}", _serve),
    ]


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
    faces = "".join(font.face(f"../../../{FONT_ADDRESS}{name}") for name, font in FONTS.items())
    texts = player.modules() | {"player/player.css": faces + player.styles()}
    return {name: text.encode() for name, text in texts.items()}


@cache
def _content(name: str, zipped: bool) -> bytes:
    if name in FONTS:
        content = FONTS[name].file.read_bytes()
    else:
        content = player.plotly_script() if name == "player/plotly.js" else _files()[name]
    return gzip.compress(content, compresslevel=4) if zipped else content


def _serve(request: Request) -> Response:
    name = request.path_params["name"]
    if name != "player/plotly.js" and name not in FONTS and name not in _files():
        return Response(status_code=404)
    zipped = "gzip" in request.headers.get("accept-encoding", "")
    content = _content(name, zipped)
    if name == "player/plotly.js":
        FIRST_FRAME.set()
    return Response(
        content,
        media_type=MEDIA_TYPES[name.rpartition(".")[2]],
        headers=KEPT | ({"Content-Encoding": "gzip"} if zipped else {}),
    )
