"""From records to named columns of text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
import pandas as pd

from dtviz import progress
from dtviz.engine.data import Ints
from dtviz.tables.cells import Texts
from dtviz.tables.delimited import Delimited
from dtviz.tables.header import Start, find_start
from dtviz.tables.limits import MAX_COLUMNS, SPARE_LINES, check_shape
from dtviz.tables.table import Reading, Record, Records
from dtviz.tables.totals import count_totals
from dtviz.text import ENGLISH, DtvizError, shorten

CELLS_AT_ONCE = 500_000
# Under the names of a table copied from a text document.
RULE = re.compile(r"[-=:+ ]*[-=]{3}[-=:+ ]*")


@dataclass(frozen=True)
class Grid:
    """`typed` has each column's name as the file gives it: blank if it gives none, None without a header."""

    names: list[str]
    typed: list[str | None]
    columns: list[Texts]
    # The line of the file on which each row starts.
    lines: Ints


def build_grid(records: Records, header: int | None, missing: set[str], reading: Reading) -> Grid:
    if reading.declared:
        header = reading.declared.header
    filled = (record for record in records if "".join(record[1]).strip())
    head = list(islice(filled, SPARE_LINES + (header or 0)))
    head = [(line, cells) for line, cells in head if not is_rule(cells)]
    if not head:
        raise DtvizError("read_error.empty")
    if min(sum(map(bool, cells)) for _, cells in head[-3:]) > MAX_COLUMNS:
        raise DtvizError("read_error.too_many_columns", most=MAX_COLUMNS)
    start = find_start(head, header, missing, reading)
    padded = _padded(chain(start.body, filled), start, reading)
    whole = records.in_bulk(start.body, start.width) if isinstance(records, Delimited) else None
    lines, columns = whole or _to_columns(padded, start.width, reading.lines)
    typed: list[str | None] = [*start.names] if start.names else [None] * start.width
    kept = [place for place, column in enumerate(columns) if typed[place] or _is_filled(column)]
    if len(kept) < len(columns):
        reading.note("empty_columns", count=len(columns) - len(kept))
    typed, columns = [typed[place] for place in kept], [columns[place] for place in kept]
    check_shape(len(lines), len(columns))
    if not reading.declared and (totals := count_totals(columns, reading)):
        reading.warn("total", count=totals, line=int(lines[-totals]))
        lines, columns = lines[:-totals], [column.iloc[:-totals] for column in columns]
    names = _name(typed, reading)
    if start.units is not None:
        reading.units = {
            name: start.units[at] for name, at in zip(names, kept, strict=True) if at < len(start.units)
        }
    return Grid(names, typed, columns, lines)


def _is_filled(column: Texts) -> bool:
    return bool(column.iloc[0].strip() or (column.str.strip() != "").any())


def is_rule(cells: list[str]) -> bool:
    return all(RULE.fullmatch(cell[:200]) for cell in cells if cell.strip())


def _padded(records: Iterable[Record], start: Start, reading: Reading) -> Iterator[Record]:
    """Rows of one length. A short row lacks its last cells, unless spaces separate them: then any may be gone."""
    width = start.width
    needed = max((place + 1 for place, name in enumerate(start.names or ()) if name), default=width)
    footer: list[Record] = []
    comments, short, started = [], [], False
    for record in records:
        line, cells = record
        if len(cells) != width:
            if cells[0].lstrip().startswith("#"):
                comments.append(line)
                continue
            if len(cells) == 1 < width - 1 and started:
                footer.append(record)
                continue
        if len(cells) == width and not footer:
            yield record
        else:
            for line, cells in (*footer, record):
                if "".join(cells[width:]).strip() or (len(cells) < needed and reading.separator == " "):
                    if len(cells) < needed and not started:
                        raise DtvizError("read_error.spaced_names", line=line, count=len(cells), width=width)
                    raise ragged(line, cells, width)
                if len(cells) < needed:
                    short.append(line)
                yield line, cells[:width] + [""] * (width - len(cells))
            footer.clear()
        started = True
    if short:
        reading.warn("short_rows", count=len(short), line=short[0], width=width)
    if comments:
        reading.note("comments", count=len(comments), line=comments[0])
    if footer:
        reading.warn("footer", line=footer[0][0], cell=shorten(footer[0][1][0]))


def ragged(line: int, cells: list[str], width: int) -> DtvizError:
    key = "read_error.long_row" if len(cells) > width else "read_error.short_row"
    return DtvizError(key, line=line, count=len(cells), width=width)


def _to_columns(records: Iterator[Record], width: int, total_lines: int) -> tuple[Ints, list[Texts]]:
    """The line numbers and the columns. It works in chunks: a Python string for every cell would not fit in memory."""
    lines: list[int] = []
    parts: list[list[Texts]] = [[] for _ in range(width)]
    used = np.zeros(width, dtype=bool)
    while chunk := list(islice(records, max(1, CELLS_AT_ONCE // width))):
        lines += [line for line, _ in chunk]
        cells = np.array([row for _, row in chunk], dtype=object)
        used[~used] = (cells[:, ~used] != "").any(axis=0)
        check_shape(len(lines), int(used.sum()))
        for part, column in zip(parts, cells.T, strict=True):
            part.append(pd.Series(column, dtype=str))
        progress.report(lines[-1] / total_lines)
    if not lines:
        raise DtvizError("read_error.header_only")
    return np.array(lines), [pd.concat(parts.pop(0), ignore_index=True) for _ in range(width)]


def _name(typed: list[str | None], reading: Reading) -> list[str]:
    names: dict[str, None] = {}
    given = {" ".join(name.split()) for name in typed if name}
    for position, text in enumerate(typed, 1):
        name = base = " ".join((text or "").split()) or ENGLISH("read.column", number=position)
        copy = 1
        while name in names or (name in given and (copy > 1 or not text)):
            copy += 1
            name = f"{base} ({copy})"
        names[name] = None
        if text == "":
            reading.note("unnamed", position=position, name=name)
        elif text and copy > 1:
            reading.note("repeated", name=shorten(base), new=shorten(name))
    return list(names)
