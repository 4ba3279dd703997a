"""What a visitor's own browser keeps: notes, which are short texts by key, and files. This is the server's copy.

player/memory.js holds the other end. A note whose key starts with `file.` names a file, as JSON.
"""

import json
import secrets
from dataclasses import dataclass, field

from dtviz.app.sources import Source
from dtviz.tables import MAX_BYTES

FILE = "file."


class AwaitedError(Exception):
    """The page needs something that the browser has yet to send: its notes, or the file with this digest."""

    def __init__(self, digest: str | None = None) -> None:
        self.digest = digest


@dataclass(eq=False)
class Memory:
    # Lets this visitor's browser, and no other, fetch and return the files.
    token: str = field(default_factory=secrets.token_urlsafe)
    notes: dict[str, str] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    # The turn in which each note was last written or dropped here, and the one in which all were.
    turn: int = 0
    written: dict[str, int] = field(default_factory=dict)
    wiped: int = 0
    # Whether the browser has sent its notes, the file that it is asked for, and those that it does not have.
    greeted: bool = False
    wanted: str | None = None
    absent: set[str] = field(default_factory=set)

    def keep(self, key: str, text: str) -> None:
        """An empty text drops the note."""
        if self.notes.get(key, "") != text:
            self.turn += 1
            self.written[key] = self.turn
            self.notes = {name: kept for name, kept in (self.notes | {key: text}).items() if kept}

    def keep_file(self, key: str, source: Source) -> None:
        assert isinstance(source.content, bytes)
        self.keep(FILE + key, json.dumps({"name": source.name, "digest": source.digest}))
        self.hold(source.digest, source.content)

    def hold(self, digest: str, content: bytes) -> None:
        """Past a bound, the oldest files are let go. The browser sends one again if it is needed."""
        self.files.pop(digest, None)
        self.files[digest] = content
        self.absent.discard(digest)
        while len(self.files) > 3 and sum(map(len, self.files.values())) > MAX_BYTES:
            del self.files[next(iter(self.files))]

    def drop_file(self, key: str) -> None:
        self.keep(FILE + key, "")
        named = {source.digest for source in self.listed("").values()}
        self.files = {digest: content for digest, content in self.files.items() if digest in named}

    def wipe(self) -> None:
        self.turn += 1
        self.notes, self.files, self.written, self.wiped = {}, {}, {}, self.turn

    def listed(self, start: str) -> dict[str, Source]:
        """The files whose key starts so, without their contents."""
        found = {}
        for key, note in self.notes.items():
            if key.startswith(FILE + start):
                match _parsed(note):
                    case {"name": str(name), "digest": str(digest)}:
                        found[key.removeprefix(FILE)] = Source(digest, name=name)
        return found

    def file(self, key: str) -> Source | None:
        """None if it is not kept. Raises `AwaitedError` until the browser has answered."""
        named = self.listed(key).get(key)
        if named is None and not self.greeted:
            raise AwaitedError
        if named is None or named.digest in self.absent:
            return None
        if named.digest not in self.files:
            raise AwaitedError(named.digest)
        return Source(named.digest, name=named.name, content=self.files[named.digest])

    def receive(self, message: object) -> None:
        """The browser's notes on arrival, what has been typed since, or word of a file that it lacks."""
        match message:
            case {"notes": dict(notes), "typed": dict(typed), "absent": list(absent)}:
                stored = {
                    key: text for key, text in notes.items() if key not in self.written and not self.wiped
                }
                merged = stored | self.notes | typed
                self.notes = {key: text for key, text in merged.items() if text and isinstance(text, str)}
                self.absent.update(map(str, absent))
                self.greeted = True


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except ValueError:
        return None
