"""Serves the player and plotly.js. Each file is compressed once, and browsers keep it until it changes."""

import gzip
import hashlib
from functools import cache
from importlib.metadata import version

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dtviz import player


def asset_routes() -> list[Route]:
    return [Route(asset_address() + "{name:path}", _serve)]


@cache
def asset_address() -> str:
    """The folder's path on this server. It holds a digest of the files, so a new version has a new path."""
    digest = hashlib.sha256(b"".join([version("plotly").encode(), *_files().values()])).hexdigest()[:12]
    return f"{own_address('player')}{digest}/"


def own_address(name: str) -> str:
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"{'/' * bool(base)}{base}/dtviz-{name}/"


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
    return Response(
        _content(name, zipped),
        media_type="text/css" if name.endswith(".css") else "text/javascript",
        headers=headers | ({"Content-Encoding": "gzip"} if zipped else {}),
    )
