"""`read_table`: the steps from a file to a `Table`, and the arguments that overrule each."""

import os
from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import BinaryIO

import pandas as pd

from dtviz.tables.cells import DEFAULT_MISSING, tidy
from dtviz.tables.columns import ColumnReader, Wishes
from dtviz.tables.delimited import SEPARATORS, text_records
from dtviz.tables.grid import build_grid
from dtviz.tables.kinds import guess_target
from dtviz.tables.limits import MAX_BYTES, MAX_ROWS, check_bytes
from dtviz.tables.table import KINDS, USABLE, Reading, Records, Table, no_column
from dtviz.tables.workbook import OLD_EXCEL, ZIP, sheet_records
from dtviz.text import DtvizError, shorten

Source = str | os.PathLike[str] | bytes | BinaryIO


def read_table(
    source: Source,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    missing: Iterable[str] | None = None,
    kinds: Mapping[str, str] | None = None,
    merge_case: bool = True,
    strays_as_missing: Iterable[str] = (),
    target: str | None = None,
    features: Iterable[str] | None = None,
) -> Table:
    """Read a path, bytes or a binary file. Whatever is left as None is worked out; docs/data-files.md says how."""
    kinds, strays = dict(kinds or {}), _listed(strays_as_missing)
    _check("separator", separator, SEPARATORS)
    _check("decimal", decimal, (".", ","))
    for kind in kinds.values():
        _check("kind", kind, KINDS)
    if header is not None and (isinstance(header, bool) or header not in range(MAX_ROWS)):
        raise DtvizError("read_error.bad_header", value=shorten(repr(header)))
    markers = {"", *map(tidy, DEFAULT_MISSING if missing is None else _listed(missing))}

    content, reading = content_of(source), Reading()
    grid = build_grid(records_of(content, reading, sheet, encoding, separator), header, markers, reading)
    chosen = None if features is None else _listed(features)
    for name in (*kinds, *strays, *(chosen or ()), *([] if target is None else [target])):
        if name not in grid.names:
            raise no_column(name, grid.names)

    reader = ColumnReader(grid, Wishes(decimal, markers, kinds, merge_case, strays), reading)
    read = [reader.read(position) for position in range(len(grid.names))]
    columns = [column for column, _ in read]
    frame = pd.DataFrame({column.name: cells for column, cells in read}, copy=False)
    usable = [c.name for c in columns if (c.kind in USABLE if chosen is None else c.name in chosen)]
    guessed = target is None
    if len(columns) == 1:
        reading.warn("one_column")
    if guessed and (target := guess_target([c for c in columns if c.name not in (chosen or ())])):
        reading.note("target", name=shorten(target))
    return Table(
        frame, columns, target, guessed, usable, reader.left_out, reading, reader.conventions(), content
    )


def records_of(
    content: bytes,
    reading: Reading,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    names: Container[str] = (),
) -> Records:
    if content.startswith((ZIP, OLD_EXCEL)):
        return sheet_records(content, sheet, reading)
    return text_records(content, encoding, separator, reading, names)


def content_of(source: Source) -> bytes:
    try:
        if isinstance(source, str | os.PathLike):
            check_bytes(Path(source).stat().st_size)
            with Path(source).open("rb") as file:
                content = file.read(MAX_BYTES + 1)
        else:
            content = source.read(MAX_BYTES + 1) if hasattr(source, "read") else source
    except (OSError, ValueError) as error:
        key = "no_file" if isinstance(error, FileNotFoundError) else "unreadable"
        raise DtvizError(f"read_error.{key}", name=shorten(str(source), 80)) from None
    if not isinstance(content, bytes | bytearray | memoryview):
        raise DtvizError("read_error.not_bytes")
    check_bytes(len(content))
    if not content:
        raise DtvizError("read_error.empty")
    if content[:5] == b"%PDF-":
        raise DtvizError("read_error.pdf")
    return bytes(content)


def _check(name: str, value: str | None, options: tuple[str, ...]) -> None:
    if value is not None and value not in options:
        shown = [repr(option) for option in options]
        raise DtvizError("grow_error.not_an_option", name=name, value=shorten(repr(value)), options=shown)


def _listed(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else [str(name) for name in names]
