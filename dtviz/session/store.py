"""The server's copy of what a visitor's browser stores: notes, which are short texts by key, and files.

player/store.js holds the other end. A note whose key starts with `file.` describes a file, as JSON.
"""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from pathlib import PurePath
from typing import Any, NamedTuple, Self

from dtviz.session.hosting import UPLOAD
from dtviz.session.sources import Source
from dtviz.tables import MAX_BYTES
from dtviz.text import distinct, shorten

# What tells a file from an earlier one of its name.
NUMBER = re.compile(r" \(\d+\)$")
# What a browser adds to a second download of a file.
COPY = re.compile(r" ?\(\d+\)(?=\.\w+$)")
USED = "used."
# The note with the key of the own table that was last on screen.
LAST = "last"
FILE = "file."
# The note with the key of the held-out file that a link to a table has asked for.
AWAITED = "awaited."
# The key of a file of rows to predict is its table's, with this ending.
NEW_ROWS = ".new_rows"


def held_key(table: str, source: "Source | StoredFile") -> str:
    """The key of a file of held-out rows that was opened beside the table with this key."""
    return f"{table}.held.{source.digest[:12]}"


class AwaitedError(Exception):
    """The browser has yet to send its notes, or the file with this digest."""

    def __init__(self, digest: str | None = None) -> None:
        self.digest = digest


class StoredFile(NamedTuple):
    name: str
    digest: str
    # Later files have higher numbers.
    order: int = 0
    # For an edited table, the key of the table that the first edit was made to.
    original: str = ""
    # Tells apart the lines of edits that were each begun from that table.
    line: str = ""
    # An exercise's table, or an undone edit, is listed only while it is in use. Its link brings it back.
    passing: bool = False
    # It came with a link or a lecture, so its `order` does not tell that it corrects a file of its name.
    received: bool = False

    def is_named_like(self, other: "StoredFile | Source") -> bool:
        """Whether both were opened under one file's name. Pasted and shared tables have no such name."""
        name, others = (COPY.sub("", NUMBER.sub("", one.name)) for one in (self, other))
        return name == others and bool(PurePath(name).suffix)


@dataclass(frozen=True)
class Store:
    notes: Mapping[str, str] = field(default_factory=dict)
    contents: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    # Changes are numbered, so that the browser makes each once: the last to each note, and the last wipe.
    revision: int = 0
    written: Mapping[str, int] = field(default_factory=dict)
    wiped: int = 0
    # Whether the browser has sent its notes, and the digests of the files that it turned out not to have.
    loaded: bool = False
    absent: frozenset[str] = frozenset()

    @cached_property
    def files(self) -> dict[str, StoredFile]:
        """By key, the newest first. A damaged note is skipped."""
        found = {}
        for key, note in self.notes.items():
            with suppress(ValueError, KeyError, TypeError):
                if key.startswith(FILE):
                    given = {"order": 0, "original": "", "line": "", **json.loads(note)}
                    name, digest, *edit = (
                        str(given[part]) for part in ("name", "digest", "original", "line")
                    )
                    passing, received = (bool(given.get(flag)) for flag in ("passing", "received"))
                    found[key.removeprefix(FILE)] = StoredFile(
                        name, digest, int(given["order"]), edit[0], edit[1], passing, received
                    )
        return dict(sorted(found.items(), key=lambda item: (-item[1].order, item[0])))

    def tables(self, current: str = "") -> dict[str, StoredFile]:
        """The visitor's own tables, the newest first. Of a line of edits: the last, the last used, the `current`."""
        own = {key: file for key, file in self.files.items() if key.startswith(UPLOAD) and "." not in key}
        last_edits = {(file.original, file.line): key for key, file in reversed(own.items())}.values()
        listed = {*last_edits, *(self.notes.get(USED + file.line) for file in own.values())}
        return {
            key: file
            for key, file in own.items()
            if key == current or not (file.passing or (file.original and key not in listed))
        }

    def names(self, current: str = "") -> dict[str, str]:
        """What `tables` are called on screen. Of those that share a name, the newest keeps it."""
        return distinct({key: shorten(file.name) for key, file in self.tables(current).items()})

    def original(self, key: str) -> str:
        """The key of the table that this one was edited from, or its own if it is no edit."""
        return (self.files[key].original if key in self.files else "") or key

    def using(self, key: str) -> Self:
        """Back can lead to an earlier edit. It then stays among `tables`, with the work that is done on it."""
        store, file = self.with_note(LAST, key), self.files[key]
        if file.original and file.passing:
            store = store.as_newest(key, file._replace(passing=False))
        return store.with_note(USED + file.line, key) if file.original else store

    def source(self, key: str) -> Source | None:
        """The file with its content, or None if it is not stored. Raises `AwaitedError` until that is known."""
        file = self.files.get(key)
        if file is None and not self.loaded:
            raise AwaitedError
        if file is None or file.digest in self.absent:
            return None
        if file.digest not in self.contents:
            raise AwaitedError(file.digest)
        return Source(file.digest, name=file.name, content=self.contents[file.digest])

    def with_note(self, key: str, text: str) -> Self:
        """An empty text drops the note."""
        if self.notes.get(key, "") == text:
            return self
        notes = {name: kept for name, kept in {**self.notes, key: text}.items() if kept}
        revision = self.revision + 1
        return replace(self, notes=notes, revision=revision, written={**self.written, key: revision})

    def with_file(self, key: str, source: Source, original: str = "", line: str = "") -> Self:
        assert isinstance(source.content, bytes)
        file = StoredFile(source.name, source.digest, 0, original, line)
        return self.as_newest(key, file).with_content(source.digest, source.content)

    def with_table(self, key: str, source: Source, edit_of: str = "", *, forks: bool = False) -> Self:
        """With a table as the newest. An edit carries on its table's line of edits, unless it `forks`."""
        if known := self.files.get(key):
            # An edit that is made again must not hide those that came after it.
            if known.original and not self.ends_line(edit_of, key):
                assert isinstance(source.content, bytes)
                return self.with_content(known.digest, source.content)
            return self.with_file(key, replace(source, name=known.name), known.original, known.line)
        original, before = edit_of and self.original(edit_of), self.files.get(edit_of)
        # An edit of a table that has later edits starts a line of its own, so that those stay.
        if before and not forks and self.ends_line(edit_of, edit_of):
            return self.with_file(key, source, original, before.line)
        return self.with_file(
            key, replace(source, name=self.unused_name(source.name)), original, original and key
        )

    def ends_line(self, last: str, key: str) -> bool:
        """Whether `key` is an edit, and `last` the newest in its line of edits."""
        edits = {name: (one.original, one.line) for name, one in self.files.items() if one.original}
        return key in edits and next(name for name, line in edits.items() if line == edits[key]) == last

    def with_received(self, key: str, source: Source, *, passing: bool = False) -> Self:
        """With a file from a link or a lecture. One that is here already keeps its name and its place."""
        assert isinstance(source.content, bytes)
        if known := self.files.get(key):
            return self.with_content(known.digest, source.content)
        file = StoredFile(self.unused_name(source.name), source.digest, passing=passing, received=True)
        return self.as_newest(key, file).with_content(source.digest, source.content)

    def unused_name(self, name: str, own: str = "") -> str:
        """The name, with a number if one of the visitor's tables has it, other than that with the key `own`."""
        taken = {file.name for key, file in self.tables().items() if key != own}
        stem = NUMBER.sub("", name)
        return next(new for n in count(1) if (new := f"{stem} ({n})" if n > 1 else name) not in taken)

    def renamed(self, key: str, name: str) -> Self:
        """The file, if it is stored, becomes the newest, under this name or the first like it that is free."""
        file = self.files.get(key)
        return self.as_newest(key, file._replace(name=self.unused_name(name, key))) if file else self

    def as_newest(self, key: str, file: StoredFile) -> Self:
        order = 1 + max((one.order for one in self.files.values()), default=0)
        return self.with_note(FILE + key, json.dumps(file._replace(order=order)._asdict()))

    def with_content(self, digest: str, content: bytes) -> Self:
        """Past a bound, the oldest contents are let go. The browser sends one again if it is needed."""
        contents = {**{name: kept for name, kept in self.contents.items() if name != digest}, digest: content}
        while len(contents) > 3 and sum(map(len, contents.values())) > MAX_BYTES:
            del contents[next(iter(contents))]
        return replace(self, contents=contents, absent=self.absent - {digest})

    def without(self, keys: Iterable[str]) -> Self:
        """Without these notes, or the contents that only they named."""
        store = self
        for key in keys:
            store = store.with_note(key, "")
        named = {file.digest for file in store.files.values()}
        return replace(store, contents={name: kept for name, kept in store.contents.items() if name in named})

    def emptied(self) -> Self:
        return type(self)(revision=self.revision + 1, wiped=self.revision + 1, loaded=True)

    def merged(self, notes: Mapping[str, Any], typed: Mapping[str, Any], absent: Iterable[str]) -> Self:
        """With the browser's notes, what has been typed there since, and the digests of files that it lacks."""
        stored = {} if self.wiped else {key: text for key, text in notes.items() if key not in self.written}
        merged = {**stored, **self.notes, **typed}
        kept = {key: text for key, text in merged.items() if text and isinstance(text, str)}
        store = replace(self, notes=kept, absent=self.absent | set(absent), loaded=True)
        # A link's table was named and numbered before the browser's own were known.
        for key, file in () if self.loaded else self.tables().items():
            store = store.renamed(key, file.name)
        return store
