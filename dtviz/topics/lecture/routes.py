"""The addresses that a teacher's browser and the room's phones talk to. They answer only while a class is served."""

import json
from collections.abc import Awaitable, Callable
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Any

import segno
from markupsafe import Markup
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from dtviz.export.spreadsheet import to_csv
from dtviz.session.hosting import HOSTING
from dtviz.story.markup import PAGE_START
from dtviz.text import languages, translator_for
from dtviz.topics.lecture.room import PHASES, ROOMS, RefusedError, Room, Round, own_room

Handler = Callable[[Request], Awaitable[Response]]

MAX_QUESTION_BYTES, MAX_VOTE_BYTES = 60_000, 1000
FOLDER = Path(__file__).parent
POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; connect-src 'self'; img-src data:"
PAGE = PAGE_START + Markup("""\
<style>{styles}</style>
</head>
<body data-words="{words}"><main></main><p role="status"></p><script type="module">{script}</script></body>
</html>
""")


def _guarded(handler: Handler) -> Handler:
    @wraps(handler)
    async def answer(request: Request) -> Response:
        try:
            response = await handler(request) if HOSTING.address else Response(status_code=404)
        except RefusedError as refused:
            response = Response(status_code=refused.status)
        except (ValueError, KeyError, TypeError, RecursionError, ClientDisconnect):
            response = Response(status_code=400)
        response.headers["Cache-Control"] = "no-store"
        return response

    return answer


async def _json(request: Request, max_bytes: int) -> Any:
    sent = bytearray()
    async for chunk in request.stream():
        sent += chunk
        if len(sent) > max_bytes:
            raise RefusedError(413)
    return json.loads(sent)


def _text(value: object) -> str:
    """Half of a surrogate pair could not be sent on."""
    return str(value).encode(errors="replace").decode()


@_guarded
async def _teacher(request: Request) -> Response:
    """PUT says what the room is doing. Both methods answer with its votes."""
    given = await _json(request, MAX_QUESTION_BYTES) if request.method == "PUT" else None
    code, room = own_room(request.headers.get("x-dtviz-secret", ""), create=given is not None)
    if given is None:
        return JSONResponse(room.for_teacher())
    asked, phase = None, PHASES[PHASES.index(given["phase"])]
    if phase != "idle":
        name, prompt, kind, key, step = (
            _text(given[part]) for part in ("round", "prompt", "input", "key", "step")
        )
        right = None if given["right"] is None else [*map(_text, given["right"])]
        asked = Round(name, prompt, [*map(_text, given["options"])], kind, right=right, key=key, step=step)
    room.language = given["language"] if given["language"] in languages() else "en"
    room.direct(phase, asked, {*map(_text, given.get("earlier", ()))})
    address = f"{HOSTING.address}/vote/{code}"
    return JSONResponse(room.for_teacher() | {"address": address, "qr": _qr(address)})


@lru_cache(maxsize=16)
def _qr(address: str) -> str:
    return str(segno.make(address, error="m").png_data_uri(scale=1, border=2))


@_guarded
async def _tallies(request: Request) -> Response:
    _, room = own_room(request.headers.get("x-dtviz-secret", ""), create=False)
    translate, closed = translator_for(room.language), room.rounds[: -1 if room.phase == "open" else None]
    rows = [translate("phone.columns").split("|")]
    for number, one in enumerate((one for one in closed if one.counts), start=1):
        labels = dict(zip(map(str, range(len(one.options))), one.options, strict=True))
        for answer in (
            labels if one.input == "pick" else sorted(one.counts, key=lambda text: (len(text), text))
        ):
            right = (
                "" if one.right is None else translate("player.yes" if answer in one.right else "player.no")
            )
            rows.append(
                [
                    str(number),
                    one.prompt,
                    labels.get(answer, answer),
                    str(one.counts[answer]),
                    right,
                    one.step,
                ]
            )
    return Response(to_csv(rows, ";" if translate.decimal == "," else ","), media_type="text/csv")


def _room(request: Request) -> Room:
    if room := ROOMS.get(request.path_params["code"].lower()):
        return room
    raise RefusedError(404)


@_guarded
async def _phone_page(request: Request) -> Response:
    """The page waits for a room that is not there yet, as after a restart."""
    room, asked = (
        ROOMS.get(request.path_params["code"].lower()),
        request.headers.get("accept-language", "")[:2],
    )
    language = room.language if room else HOSTING.language or (asked if asked in languages() else "en")
    return HTMLResponse(_page(language), headers={"Content-Security-Policy": POLICY})


@cache
def _page(language: str) -> str:
    translate = translator_for(language)
    styles, script = (
        Markup((FOLDER / f"phone.{kind}").read_text(encoding="utf-8")) for kind in ("css", "js")
    )
    words = json.dumps(translate.section("phone"))
    return PAGE.format(
        language=language, title=translate("phone.title"), words=words, styles=styles, script=script
    )


@_guarded
async def _phone(request: Request) -> Response:
    """GET waits for the room to change, and POST votes."""
    room, phone = _room(request), request.query_params["phone"][:32]
    if request.method != "POST":
        return JSONResponse(await room.for_phone(phone, request.query_params.get("version", "")))
    given = await _json(request, MAX_VOTE_BYTES)
    room.vote(phone, _text(given["round"]), _text(given["answer"]))
    return Response(status_code=204)


ROUTES = [
    ("dtviz-room", _teacher, ["GET", "PUT"]),
    ("dtviz-room/tallies", _tallies, ["GET"]),
    ("vote/{code}", _phone_page, ["GET"]),
    ("vote/{code}/state", _phone, ["GET", "POST"]),
]
