"""The room's addresses, called as a teacher's browser and phones call them."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.routing import Route, Router

from dtviz.session.hosting import HOSTING
from dtviz.topics.lecture import room
from dtviz.topics.lecture.routes import ROUTES

APP = Router([Route(f"/{address}", handler, methods=methods) for address, handler, methods in ROUTES])
HERS, HIS = "a" * 32, "b" * 32
QUESTION = {
    "round": "1",
    "prompt": "=Which?",
    "options": ["x", "y"],
    "input": "pick",
    "right": ["1"],
    "key": "y",
    "step": "Start",
}


@pytest.fixture(autouse=True)
def classroom(monkeypatch):
    monkeypatch.setattr(HOSTING, "address", "http://192.168.1.2:8501")
    room.ROOMS.clear()


def run(coroutine):
    """In a thread, since a browser test leaves Playwright's event loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


async def request(method, address, body=None, secret=""):
    path, _, query = address.partition("?")
    headers, sent = [(b"x-dtviz-secret", secret.encode())], []

    async def receive():
        return {"type": "http.request", "body": json.dumps(body).encode()}

    async def send(message):
        sent.append(message)

    await APP(
        {"type": "http", "method": method, "path": path, "query_string": query.encode(), "headers": headers},
        receive,
        send,
    )
    return sent[0]["status"], sent[1]["body"]


def call(*arguments, **more):
    status, body = run(request(*arguments, **more))
    return json.loads(body) if body.startswith(b"{") else body or status


def direct(phase, secret=HERS, **changes):
    return call("PUT", "/dtviz-room", {"phase": phase, "language": "en", **QUESTION, **changes}, secret)


def opened(secret=HERS, **changes):
    return direct("open", secret, **changes)["address"].removeprefix(HOSTING.address)


def vote(page, phone, answer, name="1"):
    return call("POST", f"{page}/state?phone={phone}", {"round": name, "answer": answer})


def test_a_phone_has_one_vote_and_nobody_sees_the_tally_or_the_answer_early():
    page = opened()
    assert [vote(page, phone, answer) for phone, answer in ("p0", "p1", "q1", "r0")] == [204] * 4
    assert call("GET", "/dtviz-room", secret=HERS) == {"phones": 3, "voted": 3, "tally": {}}
    assert direct("closed")["tally"] == {"0": 1, "1": 2}
    closed = call("GET", f"{page}/state?phone=p")
    assert (closed["vote"], closed["right"], closed["key"], vote(page, "r", "1")) == ("1", None, "", 409)
    direct("told")
    assert call("GET", f"{page}/state?phone=p")["right"] == ["1"]


def test_two_rooms_do_not_mix_and_only_its_teacher_reaches_one():
    hers, his = opened(), opened(HIS)
    vote(hers, "p", "0")
    assert (hers != his, direct("closed", HIS)["tally"], call("GET", f"{hers}/state?phone=p")["phase"]) == (
        True,
        {},
        "open",
    )
    code = hers.rpartition("/")[2]
    assert [direct("told", code), call("GET", "/dtviz-room/tallies", secret=code)] == [404, 404]


def test_the_tallies_have_both_rounds_and_run_no_formula():
    page = opened()
    vote(page, "p", "0")
    opened(round="other")
    vote(page, "p", "1", "other")
    opened(round="2")
    assert (vote(page, "p", "0"), vote(page, "p", "1", "2")) == (409, 204)
    direct("told", round="2", earlier=["1"])
    assert call("GET", "/dtviz-room/tallies", secret=HERS).decode("utf-8-sig").replace('"', "").splitlines()[
        1:
    ] == [
        "1,'=Which?,x,1,No,Start",
        "1,'=Which?,y,0,Yes,Start",
        "2,'=Which?,x,0,,Start",
        "2,'=Which?,y,1,,Start",
        "3,'=Which?,x,0,No,Start",
        "3,'=Which?,y,1,Yes,Start",
    ]


def test_a_waiting_phone_hears_of_a_question_at_once():
    page = direct("idle")["address"].removeprefix(HOSTING.address)
    version = call("GET", f"{page}/state?phone=p")["version"]

    async def both():
        waiting = asyncio.create_task(request("GET", f"{page}/state?phone=p&version={version}"))
        await asyncio.sleep(0.01)
        early = waiting.done()
        await request("PUT", "/dtviz-room", {"phase": "open", "language": "en", **QUESTION}, HERS)
        return early, json.loads((await waiting)[1])["prompt"]

    assert run(both()) == (False, "=Which?")


def test_votes_and_rooms_are_bounded(monkeypatch):
    monkeypatch.setattr(room, "MAX_PHONES", 2)
    monkeypatch.setattr(room, "MAX_ROOMS", 1)
    page = opened()
    assert [vote(page, "p", answer) for answer in ("2", "", "0" * 2000)] == [400, 400, 413]
    assert [vote(page, phone, "0") for phone in "pqr"] == [204, 204, 503]
    assert direct("open", HIS) == 503


def test_the_phones_page_is_light_and_there_is_none_without_a_class(monkeypatch):
    page = opened(language="ro")
    html = call("GET", page)
    assert (len(html) < 20_000, b'lang="ro"' in html, b"src=" in html) == (True, True, False)
    monkeypatch.setattr(HOSTING, "address", None)
    assert [call("GET", page), direct("open")] == [404, 404]
