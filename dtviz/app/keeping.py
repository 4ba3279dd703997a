"""The way between a visitor's `Memory` and their browser: a component for the notes, and a route for the files."""

import hashlib
from weakref import WeakValueDictionary

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dtviz.app.hosting import HOSTING
from dtviz.app.memory import Memory
from dtviz.app.player import script_of
from dtviz.app.routes import on_server
from dtviz.app.visit import Visit
from dtviz.tables.limits import MEGABYTE
from dtviz.text import Message

FILES = "dtviz-files/"
_BY_TOKEN: WeakValueDictionary[str, Memory] = WeakValueDictionary()


def keep_in_browser(visit: Visit, *, waiting: bool) -> None:
    """Have the browser store what has changed. `waiting` asks it to answer even if it holds nothing."""
    memory = _BY_TOKEN[visit.memory.token] = visit.memory

    def heard() -> None:
        message = st.session_state.get("memory", {}).get("message")
        memory.receive(message)
        visit.hear_resting(message)
        if isinstance(message, dict) and message.get("failed"):
            visit.notices.append(Message("memory.failed"))

    data = {
        "address": f"{FILES}{memory.token}/",
        "view": [visit.page, visit.translate.language, visit.shown.to_link(), visit.study.data],
        "language": visit.translate.language,
        "greeted": memory.greeted,
        "waiting": waiting,
        "wanted": memory.wanted,
        "held": list(memory.files),
        "rested": visit.rested,
        "wiped": memory.wiped,
        "written": [(turn, key, memory.notes.get(key, "")) for key, turn in memory.written.items()],
    }
    component = st.components.v2.component(
        "dtviz_memory", js=script_of("memory", "remember"), isolate_styles=False
    )
    component(data=data, key="memory", on_message_change=heard)


def file_routes() -> list[Route]:
    """Files go by plain requests, since Streamlit limits what a widget may send."""
    return [Route(on_server(FILES) + "{token}/{digest}", _pass_file, methods=["GET", "PUT"])]


async def _pass_file(request: Request) -> Response:
    memory, digest = _BY_TOKEN.get(request.path_params["token"]), request.path_params["digest"]
    if request.method != "PUT" and memory and (content := memory.files.get(digest)) is not None:
        return Response(content, media_type="application/octet-stream", headers={"Cache-Control": "no-store"})
    if request.method != "PUT" or memory is None or digest != memory.wanted:
        return Response(status_code=404)
    sent = bytearray()
    async for chunk in request.stream():
        sent += chunk
        if len(sent) > HOSTING.upload_megabytes * MEGABYTE:
            return Response(status_code=413)
    if hashlib.sha256(sent).hexdigest() != digest:
        return Response(status_code=400)
    memory.hold(digest, bytes(sent))
    return Response(status_code=204)
