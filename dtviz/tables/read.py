"""`read_table`: the steps from a file to a `Table`, and the arguments that overrule each."""

import os
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

import pandas as pd

from dtviz import progress
from dtviz.engine.data import Unit
from dtviz.tables.cells import ALWAYS_MISSING, tidy
from dtviz.tables.columns import ColumnReader, ReadOptions
from dtviz.tables.counts import line_for_each_count
from dtviz.tables.dates import DATE_ORDERS
from dtviz.tables.delimited import SEPARATORS, text_records
from dtviz.tables.grid import build_grid
from dtviz.tables.limits import MAX_BYTES, MAX_ROWS, check_bytes
from dtviz.tables.orange import with_orange_header
from dtviz.tables.roles import Roles, may_be_codes, row_names
from dtviz.tables.table import EDITION, KINDS, Column, Declared, Reading, Records, Table, name_among
from dtviz.tables.workbook import OLD_EXCEL, ZIP, sheet_records
from dtviz.text import DtvizError, short, shorten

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
    counts: Iterable[str] | None = None,
    date_order: str | None = None,
    edition: int = EDITION,
) -> Table:
    """Read a path, bytes or a binary file. Whatever is left as None is worked out; docs/data-files.md says how."""
    kinds, strays = dict(kinds or {}), _listed(strays_as_missing)
    _check("separator", separator, SEPARATORS)
    _check("decimal", decimal, (".", ","))
    _check("date_order", date_order, DATE_ORDERS)
    _check("edition", edition, (1, EDITION))
    for kind in kinds.values():
        _check("kind", kind, KINDS)
    if header is not None and (isinstance(header, bool) or header not in range(MAX_ROWS)):
        raise DtvizError("read_error.bad_header", value=shorten(repr(header)))
    content, reading = content_of(source), Reading(edition=edition)
    records = records_of(content, reading, sheet, encoding, separator, decimal=decimal)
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
        date_order or declared.date_order,
    )
    with progress.part(0.5, 0.9):
        reader = ColumnReader(grid, options, reading)
    with progress.part(0.9, 1):
        read = [reader.read(position) for position in progress.each(range(len(grid.names)))]
    columns = [column for column, _ in read]
    frame = pd.DataFrame({column.name: cells for column, cells in read}, copy=False)
    if len(columns) == 1:
        reading.warn("one_column")
    conventions = reader.conventions()
    if counts:
        conventions = replace(conventions, counts=tuple(dict.fromkeys(map(find, _listed(counts)))))
        frame, columns = _with_counts(frame, columns, conventions.counts, reader)
        classes, weights = frame.columns[-2:]
        conventions = replace(conventions, categories={**conventions.categories, classes: conventions.counts})
        target = classes if target in (None, *conventions.counts) else name_among(str(target), frame.columns)
    else:
        target, weights = (None if name is None else find(name) for name in (target, weights))
    roles = Roles(frame, columns, reader.left_out, reading, target, weights)
    roles.settle(chosen, kinds)
    numbers = [
        one.name for one in columns if one.kind == "number" and one.name not in {*kinds, *declared.kinds}
    ]
    plain = [name for name in numbers if conventions.notation(name).unit == Unit()]
    codes = frozenset(name for name in plain if may_be_codes(frame[name]))
    return Table(
        frame,
        columns,
        roles.target,
        target is None and not (declared.target and declared.target == roles.target),
        roles.usable,
        roles.left_out,
        reading,
        replace(conventions, codes=codes, row_names=row_names(frame, columns[0])),
        content,
        likely_targets=tuple(roles.likely_targets),
        counter=roles.counter,
        weights=roles.weights,
        likely_counts=roles.likely_counts,
    )


def _with_counts(
    frame: pd.DataFrame, columns: list[Column], counts: Sequence[str], reader: ColumnReader
) -> tuple[pd.DataFrame, list[Column]]:
    """The table with a line for each count, and its columns."""
    lines = line_for_each_count(frame, counts)
    *others, target, weights = lines.columns
    kinds = {column.name: column.kind for column in columns} | {target: "category", weights: "number"}
    # Such a table has a line for each category, so labels that never repeat are no names.
    if len(others) == 1 and kinds[others[0]] == "id":
        kinds[others[0]] = "number" if lines[others[0]].dtype.kind in "if" else "category"
        reader.reading.notes.remove(reader.left_out.pop(others[0]))
    reader.left_out[weights] = reader.reading.note(
        "counted", names=[*map(shorten, counts)], name=target, count=short(lines[weights].sum().item())
    )
    return lines, [Column(name, kinds[name], int(lines[name].isna().sum())) for name in lines.columns]


def records_of(
    content: bytes,
    reading: Reading,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    names: Container[str] = (),
    decimal: str | None = None,
) -> Records:
    if content.startswith((ZIP, OLD_EXCEL)):
        return with_orange_header(sheet_records(content, sheet, reading, decimal), reading)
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


def _check(name: str, value: object, options: tuple[object, ...]) -> None:
    if value is not None and value not in options:
        allowed = [repr(option) for option in options]
        raise DtvizError("grow_error.not_an_option", name=name, value=shorten(repr(value)), options=allowed)


def _listed(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else [str(name) for name in names]
