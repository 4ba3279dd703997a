"""`read_table`: the steps from a file to a `Table`, and the arguments that overrule each."""

import os
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

import pandas as pd

from dtviz import progress
from dtviz.tables.cells import ALWAYS_MISSING, tidy
from dtviz.tables.columns import ColumnReader, ReadOptions
from dtviz.tables.delimited import SEPARATORS, text_records
from dtviz.tables.grid import build_grid
from dtviz.tables.kinds import counts_rows
from dtviz.tables.limits import MAX_BYTES, MAX_ROWS, check_bytes
from dtviz.tables.orange import with_orange_header
from dtviz.tables.table import KINDS, USABLE, Declared, Reading, Records, Table, name_among
from dtviz.tables.targets import likely_targets
from dtviz.tables.weights import count_column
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
    categories: Mapping[str, Iterable[str]] | None = None,
    weights: str | None = None,
) -> Table:
    """Read a path, bytes or a binary file. Whatever is left as None is worked out; docs/data-files.md says how."""
    kinds, strays = dict(kinds or {}), _listed(strays_as_missing)
    _check("separator", separator, SEPARATORS)
    _check("decimal", decimal, (".", ","))
    for kind in kinds.values():
        _check("kind", kind, KINDS)
    if header is not None and (isinstance(header, bool) or header not in range(MAX_ROWS)):
        raise DtvizError("read_error.bad_header", value=shorten(repr(header)))
    content, reading = content_of(source), Reading()
    records = records_of(content, reading, sheet, encoding, separator)
    declared = reading.declared or Declared(0, {}, {}, None)
    listed = reading.markers if missing is None else _listed(missing)
    markers = {*ALWAYS_MISSING, *map(tidy, listed)}
    with progress.part(0.05, 0.5):
        grid = build_grid(records, header, markers, reading)
    find = partial(name_among, names=grid.names)
    chosen = None if features is None else [*map(find, _listed(features))]
    kinds = {find(name): kind for name, kind in kinds.items()}
    orders = {find(name): _listed(order) for name, order in (categories or {}).items()}
    options = ReadOptions(
        decimal,
        markers,
        dict.fromkeys(orders, "category") | kinds,
        merge_case,
        [*map(find, strays)],
        declared.categories | orders,
    )
    with progress.part(0.5, 0.9):
        reader = ColumnReader(grid, options, reading)
    with progress.part(0.9, 1):
        read = [reader.read(position) for position in progress.each(range(len(grid.names)))]
    columns = [column for column, _ in read]
    frame = pd.DataFrame({column.name: cells for column, cells in read}, copy=False)
    if len(columns) == 1:
        reading.warn("one_column")
    usable = [column.name for column in columns if column.kind in USABLE]
    for name in [name for name in usable if name in declared.aside]:
        usable.remove(name)
        reader.left_out[name] = reading.note("left_out.aside", name=shorten(name))

    target = find(target) if target is not None else declared.target if declared.target in usable else None
    weights = None if weights is None else find(weights)
    counter = None if chosen else _counter(frame, usable, (target, weights, *kinds))
    if counter:
        usable.remove(counter)
        columns[0] = replace(columns[0], kind="id")
        reader.left_out[counter] = reading.note("left_out.counter", name=shorten(counter))
    if weights is None and not chosen and (weights := count_column(frame, usable, (target, *kinds))):
        reader.left_out[weights] = reading.note(
            "counts", name=shorten(weights), count=int(frame[weights].sum())
        )
    usable = [name for name in usable if name != weights]
    guessed, likely = target is None, []
    if guessed:
        free = [name for name in usable if name not in (chosen or ())]
        likely = likely_targets(frame, free, named=reading.header > 0, counted=weights is not None)
        if target := next(iter(likely), None):
            record, key = (reading.warn, "target_unsure") if likely[1:] else (reading.note, "target")
            record(key, name=shorten(target), others=[*map(shorten, likely[1:])])
    return Table(
        frame,
        columns,
        target,
        guessed,
        usable if chosen is None else [name for name in grid.names if name in chosen],
        reader.left_out,
        reading,
        reader.conventions(),
        content,
        likely_targets=tuple(likely) if likely[1:] else (),
        counter=counter,
        weights=weights,
    )


def _counter(frame: pd.DataFrame, usable: list[str], wanted: Container[str | None]) -> str | None:
    """The first column, if it only counts the rows and leaves a target and a feature behind."""
    name = frame.columns[0]
    if name not in usable or name in wanted or len(usable) < 3 or frame[name].dtype.kind != "i":
        return None
    return name if counts_rows(name, frame[name].to_numpy(dtype=float)) else None


def records_of(
    content: bytes,
    reading: Reading,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    names: Container[str] = (),
) -> Records:
    if content.startswith((ZIP, OLD_EXCEL)):
        return with_orange_header(sheet_records(content, sheet, reading), reading)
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
        allowed = [repr(option) for option in options]
        raise DtvizError("grow_error.not_an_option", name=name, value=shorten(repr(value)), options=allowed)


def _listed(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else [str(name) for name in names]
