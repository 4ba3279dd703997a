"""A table that has been read, with every decision that was taken on the way."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import TypeVar

import numpy as np
import pandas as pd

from dtviz.tables.cells import DEFAULT_MISSING, spelling
from dtviz.tables.conventions import Conventions
from dtviz.text import DtvizError, Message, shorten

T = TypeVar("T")

KINDS = ("number", "category", "date", "id", "text", "empty")
USABLE = ("number", "category")
# A stored tree names features and categories by position, so its table is read by the rules that it was made under.
EDITION = 2

# Where a row starts in its file, counting from 1, and its cells.
Record = tuple[int, list[str]]
Records = Iterator[Record]


@dataclass(frozen=True)
class Column:
    """`missing` counts cells. `strays` counts the words in a column that otherwise holds numbers."""

    name: str
    kind: str
    missing: int
    strays: int = 0


@dataclass(frozen=True)
class Declared:
    """What an ARFF or Orange file says about its own columns."""

    # The line that stands for the column names.
    header: int
    kinds: dict[str, str]
    categories: dict[str, list[str]]
    target: str | None
    # The columns that the file itself sets aside.
    aside: frozenset[str] = frozenset()
    # The format's missing markers, beside the usual ones.
    markers: tuple[str, ...] = ()
    # The column that holds the rows' weights.
    weights: str | None = None
    date_order: str | None = None


@dataclass
class Reading:
    """How a file was read. What does not apply to its format stays None."""

    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    # The line with the column names; 0 if there is none.
    header: int = 0
    # How many lines the file or sheet has.
    lines: int = 0
    declared: Declared | None = None
    notes: list[Message] = field(default_factory=list)
    # The notes that may mean a misreading.
    warnings: list[Message] = field(default_factory=list)
    # A few words that show whether the encoding is right.
    accented: list[str] = field(default_factory=list)
    # What a row of units says, by the column's name. None if there is no such row.
    units: dict[str, str] | None = None
    # Which edition of the rules is followed, and whether the editions differ on this file.
    edition: int = EDITION
    revised: bool = False

    def revises(self) -> bool:
        """Whether to follow a rule that the first edition lacks. Ask only where that rule changes the table."""
        self.revised = True
        return self.edition > 1

    @property
    def markers(self) -> list[str]:
        """What stands for a missing cell unless the user says otherwise. A declared category never does."""
        if self.declared is None:
            return list(DEFAULT_MISSING)
        labels = {label for listed in self.declared.categories.values() for label in listed} - {"?"}
        return [marker for marker in (*DEFAULT_MISSING, *self.declared.markers) if marker not in labels]

    @property
    def typed(self) -> bool:
        """Whether numbers reach us as text that a person wrote. Workbooks, Weka and Orange give them a point."""
        return self.sheet is None and self.declared is None

    def note(self, key: str, **values: object) -> Message:
        self.notes.append(Message(f"read.{key}", **values))
        return self.notes[-1]

    def warn(self, key: str, **values: object) -> Message:
        self.warnings.append(self.note(key, **values))
        return self.warnings[-1]


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """What `read_table` returns. In `frame`, number columns are numeric and the others hold text as typed."""

    frame: pd.DataFrame
    columns: list[Column]
    target: str | None
    target_guessed: bool
    # The columns that a tree uses unless told otherwise.
    usable: list[str]
    # Why each of the others is left out.
    left_out: dict[str, Message]
    reading: Reading
    conventions: Conventions
    # The file itself. As another table's new rows, its cells are read again by that table's conventions.
    content: bytes
    # If the guess of a target is unsure: the likely columns, with the guess first.
    likely_targets: tuple[str, ...] = ()
    # A column that is left out only because it runs 1, 2, 3, or has a different label in every row.
    counter: str | None = None
    # The column that says how much each row counts: given, or found to hold counts.
    weights: str | None = None
    # The columns that may each count one class's rows. `read_table` takes them as `counts`.
    likely_counts: tuple[str, ...] = ()

    @property
    def notes(self) -> list[str]:
        """Every decision that the reader took, in plain words."""
        return list(self.reading.notes)

    @property
    def warnings(self) -> list[str]:
        """The notes that deserve a look before the tree is trusted."""
        return list(self.reading.warnings)

    def __repr__(self) -> str:
        return f"<dtviz.Table rows={len(self.frame)} columns={len(self.columns)} target={self.target!r}>"


def sample(table: Table, rows: int) -> Table:
    """The table with a seeded sample of its rows, in their order. The frame's index keeps their positions."""
    chosen = np.random.default_rng(0).permutation(len(table.frame))[:rows]
    return replace(table, frame=table.frame.iloc[np.sort(chosen)])


def as_typed(frame: pd.DataFrame, decimal: str = ".") -> pd.DataFrame:
    """Every cell as the text that reads back as it, and missing cells blank."""

    def text(cell: object) -> str:
        return str(cell).removesuffix(".0").replace(".", decimal) if isinstance(cell, float) else str(cell)

    return frame.astype(object).map(text, na_action="ignore").astype(str).where(frame.notna(), "")


def unused_name(name: str, taken: Collection[str]) -> str:
    return next(new for n in count(1) if (new := f"{name} ({n})" if n > 1 else name) not in taken)


def no_column(name: object, names: Iterable[object]) -> DtvizError:
    others = [shorten(str(other)) for other in names]
    listed = ", ".join(others[:12]) + ("…" if len(others) > 12 else "")
    return DtvizError("grow_error.no_column", name=shorten(str(name)), names=listed)


def name_among(name: T, names: Collection[T]) -> T:
    """The column of that name or, failing that, the only one whose name differs just in its capitals."""
    if isinstance(name, Hashable) and name in names:
        return name
    alike = [other for other in names if isinstance(other, str) and spelling(other) == spelling(str(name))]
    if len(alike) != 1:
        raise no_column(name, names)
    return alike[0]
