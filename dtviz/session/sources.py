"""Where a table comes from: the bundled sets, a teacher's own files, or a visitor's upload."""

import hashlib
import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd

from dtviz.session.cache import TABLES
from dtviz.session.heavy import LIGHT_BYTES, heavy
from dtviz.session.hosting import HOSTING, UPLOAD
from dtviz.session.overrides import Overrides, arguments, overruled
from dtviz.tables import Table, read_table
from dtviz.tables.bundled import BUNDLED, READING
from dtviz.tables.retyping import retyped
from dtviz.tables.table import EDITION
from dtviz.text import DtvizError, Translator, shorten


@dataclass(frozen=True)
class Source:
    """A table's bytes and how to read them. Two sources are equal, as cache keys, when both of those are."""

    digest: str
    overrides: Overrides = ()
    name: str = field(default="", compare=False)
    content: bytes | Path = field(default=b"", compare=False, repr=False)

    def __repr__(self) -> str:
        """Browsers store guesses under a hash of this, which the reader's edition must not change."""
        overrides = (
            overruled(self.overrides, edition=None) if "edition" in dict(self.overrides) else self.overrides
        )
        return f"Source(digest={self.digest!r}, overrides={overrides!r}, name={self.name!r})"

    @classmethod
    def uploaded(cls, name: str, content: bytes) -> "Source":
        return cls(hashlib.sha256(content).hexdigest(), name=name, content=content)

    @classmethod
    def named(cls, name: str) -> "Source":
        """One of `data_sets()`."""
        if name in HOSTING.files:
            path = HOSTING.files[name]
            changed = path.stat().st_mtime_ns if path.exists() else 0
            return cls(f"{name} {changed}", name=name, content=path)
        return cls(name, (("target", BUNDLED[name].target),), name, BUNDLED[name].path)

    @property
    def sheet(self) -> str | None:
        sheet: str | None = arguments(self.overrides).get("sheet")
        return sheet

    def overruled(self, **changes: Any) -> "Source":
        return replace(self, overrides=overruled(self.overrides, **changes))

    def retyped(self, name: str, cells: pd.DataFrame, target: str | None) -> "Source":
        """Cells of text as a CSV of their own, read as this table is."""
        content, reading = retyped(self.read(), cells)
        return Source.uploaded(name, content).overruled(**reading | {"target": target})

    def read(self) -> Table:
        # The reader's own message would show a student the teacher's folders.
        if isinstance(self.content, Path) and not os.access(self.content, os.R_OK):
            raise DtvizError("app.hosted_gone", name=shorten(self.name))
        heavy(
            (self.content.stat().st_size if isinstance(self.content, Path) else len(self.content))
            > LIGHT_BYTES
        )
        key = self.overruled(edition=None) if ("edition", EDITION) in self.overrides else self
        known = READING if self.digest in BUNDLED else {}
        return TABLES.get(
            key, lambda: read_table(self.content, **known | arguments(self.overrides)), table_weight
        )


def table_weight(table: Table) -> int:
    return (
        int(table.frame.memory_usage(deep=True).sum()) + len(table.content or b"") + 2000 * len(table.columns)
    )


def own_key(source: Source) -> str:
    """The name of one of a visitor's own tables, as `data` in the address."""
    return f"{UPLOAD}-{source.digest[:12]}"


def is_own(name: str) -> bool:
    return name not in HOSTING.files and name.partition("-")[0] == UPLOAD


def hashed(text: str) -> str:
    """Any text as a few letters that can go in a key."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def first_table() -> str:
    return next(iter(HOSTING.files), "iris")


def data_sets() -> list[str]:
    """The names that a link may give as `data`, the teacher's own first."""
    return list(dict.fromkeys([*HOSTING.files, *BUNDLED]))


def title(name: str, translate: Translator) -> str:
    return shorten(name) if name in HOSTING.files else translate(f"datasets.{name}.title")
