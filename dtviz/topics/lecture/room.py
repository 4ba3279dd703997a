"""Rooms of phones that vote. They live in memory, on the server's one event loop, and know nobody's name."""

import asyncio
import hashlib
import secrets
import time
from collections import Counter
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

CODE_SIGNS = "abcdefghjkmnpqrstuvwxyz23456789"
MAX_ROOMS, MAX_PHONES, MAX_ROUNDS = 200, 2000, 200
MAX_ANSWER_LETTERS = 40
# A phone asks again after this long, so one that has not been heard for twice as long has gone.
WAIT_SECONDS = 20
IDLE_SECONDS = 3 * 3600
PHASES = ("idle", "open", "closed", "told")


class RefusedError(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


@dataclass
class Round:
    """One asking of a question. An answer is an option's position, or what was typed where there are none."""

    name: str
    prompt: str
    options: list[str]
    input: str
    # By phone, until the next round begins. Then only the counts are kept.
    votes: dict[str, str] = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)
    right: list[str] | None = None
    key: str = ""
    # The headline of the step that it was asked at, which tells apart rounds with one prompt.
    step: str = ""


@dataclass
class Room:
    # A digest of the secret that only the teacher's browser has.
    owner: bytes
    language: str = "en"
    phase: str = "idle"
    rounds: list[Round] = field(default_factory=list)
    # When the teacher and each phone were last heard.
    heard: float = field(default_factory=time.monotonic)
    phones: dict[str, float] = field(default_factory=dict)
    version: str = ""
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def direct(self, phase: str, asked: Round | None, same: Container[str] = ()) -> None:
        """Open, close or reveal a round. The right answer is kept only once it is told.

        It then also marks the earlier rounds that asked the `same` question.
        """
        if asked and (not self.rounds or self.rounds[-1].name != asked.name):
            for earlier in self.rounds[-1:]:
                earlier.votes.clear()
            self.rounds = [*(one for one in self.rounds if one.counts), asked][-MAX_ROUNDS:]
        if asked:
            told = phase == "told"
            self.rounds[-1].right, self.rounds[-1].key = (asked.right, asked.key) if told else (None, "")
            for one in self.rounds:
                if told and one.name in same:
                    one.right = asked.right
        self.phase, self.version = phase if asked else "idle", secrets.token_hex(4)
        self.changed.set()
        self.changed = asyncio.Event()

    def for_teacher(self) -> dict[str, Any]:
        """While a round is open, only how many have voted."""
        self.heard, current = time.monotonic(), self.rounds[-1] if self.phase != "idle" else None
        return {
            "phones": sum(self.heard - seen < 2 * WAIT_SECONDS for seen in self.phones.values()),
            "voted": len(current.votes) if current else 0,
            "tally": dict(current.counts) if current and self.phase != "open" else {},
        }

    async def for_phone(self, phone: str, known: str) -> dict[str, Any]:
        """Waits for a change, if the phone knows this version."""
        self._hear(phone)
        if known == self.version:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.changed.wait(), WAIT_SECONDS)
        state: dict[str, Any] = {"version": self.version, "phase": self.phase, "language": self.language}
        if self.phase == "idle":
            return state
        now = self.rounds[-1]
        state |= {"round": now.name, "prompt": now.prompt, "options": now.options, "input": now.input}
        return state | {"vote": now.votes.get(phone), "right": now.right, "key": now.key}

    def vote(self, phone: str, round_name: str, answer: str) -> None:
        if self.phase != "open" or (now := self.rounds[-1]).name != round_name:
            raise RefusedError(409)
        offered = answer in map(str, range(len(now.options)))
        if not (offered if now.options else 0 < len(answer) <= MAX_ANSWER_LETTERS):
            raise RefusedError(400)
        self._hear(phone)
        if phone not in now.votes and len(now.votes) >= MAX_PHONES:
            raise RefusedError(503)
        now.counts -= Counter([now.votes[phone]] if phone in now.votes else [])
        now.votes[phone] = answer
        now.counts[answer] += 1

    def _hear(self, phone: str) -> None:
        self.phones.pop(phone, None)
        self.phones[phone] = time.monotonic()
        if len(self.phones) > MAX_PHONES:
            del self.phones[next(iter(self.phones))]


ROOMS: dict[str, Room] = {}


def own_room(secret: str, *, create: bool) -> tuple[str, Room]:
    """A room's code comes from its teacher's secret, so her browser can bring it back after a restart."""
    owner = hashlib.sha256(secret.encode()).digest()
    # It is typed from a projector, so it has no sign that looks like another.
    code = "".join(CODE_SIGNS[byte % len(CODE_SIGNS)] for byte in owner[:6])
    if code not in ROOMS and create and len(secret) >= 32:
        _make_way()
        ROOMS[code] = Room(owner)
    if code not in ROOMS or not secrets.compare_digest(ROOMS[code].owner, owner):
        raise RefusedError(404)
    return code, ROOMS[code]


def _make_way() -> None:
    """A room that has phones and a teacher is never given up for a new one."""
    if len(ROOMS) < MAX_ROOMS:
        return
    code, room = min(ROOMS.items(), key=lambda item: (bool(item[1].phones), item[1].heard))
    if room.phones and time.monotonic() - room.heard < IDLE_SECONDS:
        raise RefusedError(503)
    del ROOMS[code]
