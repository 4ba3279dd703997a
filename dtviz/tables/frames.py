"""A DataFrame, read as its file would be."""

from collections import Counter
from collections.abc import Collection, Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from dtviz.engine import Flags
from dtviz.tables.cells import Texts
from dtviz.tables.columns import ColumnReader, ReadOptions
from dtviz.tables.conventions import USUAL, Conventions
from dtviz.tables.dates import DateOrder
from dtviz.tables.encode import column_of, float_columns, guess_task
from dtviz.tables.grid import Grid
from dtviz.tables.kinds import number_kind
from dtviz.tables.roles import Roles, may_be_codes, row_names
from dtviz.tables.table import Column, Reading
from dtviz.text import DtvizError, shorten

WITH_TEXT = ("string", "mixed", "mixed-integer")
WITH_DATES = ("datetime64", "datetime", "date", "time", "period")


@dataclass(frozen=True)
class ReadFrame:
    frame: pd.DataFrame
    conventions: Conventions
    features: list[Hashable]
    weights: Hashable | None


def read_frame(
    frame: pd.DataFrame,
    target: Hashable,
    features: Collection[Hashable] | None,
    weights: Hashable | None,
    task: str | None,
) -> ReadFrame:
    """Labels keep their type. With `features`, no column is left out, and a `category` never is."""
    every = frame.columns.tolist()
    wanted = [name for name in every if (features is None or name in (target, *features)) and name != weights]
    renumbered, plain = _renumbered(frame), _with_fractions(frame)
    given = {name: column_of(renumbered, name) for name in wanted if name not in plain}
    if len({*map(str, wanted)}) < len(wanted):
        twice = Counter(map(str, wanted)).most_common(1)[0][0]
        raise DtvizError("grow_error.repeated_column", name=shorten(twice))
    # A column that is not named by text is like one of a file with no header.
    typed = {name: name if isinstance(name, str) else None for name in given}
    texts = {name: _as_text(cells) for name, cells in given.items() if _holds(cells, WITH_TEXT)}
    reading, lines = Reading(), np.arange(1, len(frame) + 1)
    grid = Grid([*map(str, texts)], [typed[name] for name in texts], [*texts.values()], lines)
    reader = ColumnReader(grid, ReadOptions(None, set(USUAL.missing), {}, True, ()), reading)
    from_text = {name: reader.read(position) for position, name in enumerate(texts)}
    spelt = {note.values["name"] for note in reading.notes if note.key == "read.merged"}
    frame, columns, dates = frame.copy(deep=False), list[Column](), dict(reader.dates)
    leading = every[0] if len(every) > 2 else None
    for name in wanted:
        if name in plain:
            columns.append(Column(str(name), "number", plain[name]))
            continue
        cells = given[name]
        if name in from_text:
            column, read = from_text[name]
            # Classes keep their own type, so that the predictions can be compared with them.
            classes = name == target and (task or guess_task(read.rename(str(name)))) == "classification"
            if read.dtype.kind in "if" and not classes:
                frame[name] = read.to_numpy()
            elif shorten(column.name) in spelt and _holds(cells, ("string",)):
                frame[name] = read.astype(object).where(read.notna(), cells).to_numpy()
        else:
            blank = pd.isna(cells.array)
            column = Column(
                str(name), _kind(typed[name], cells, blank, leads=name == leading), int(blank.sum())
            )
            if column.kind in ("id", "date"):
                reader.left_out[column.name] = reading.note(
                    f"left_out.{column.kind}", name=shorten(column.name)
                )
            if column.kind == "date":
                dates[column.name] = DateOrder()
        columns.append(column)
    names = {str(name): name for name in wanted}
    used = _renumbered(frame)
    if every != [*names]:
        asked = set(wanted)
        places = [at for at, name in enumerate(every) if name in asked]
        used = used.iloc[:, places].set_axis([*names], axis=1)
    roles = Roles(used, columns, reader.left_out, reading, str(target), None if weights is None else "")
    chosen = None if features is None else [*map(str, features)]
    roles.settle(chosen, [str(name) for name, cells in given.items() if cells.dtype == "category"])
    out = [why for name, why in roles.left_out.items() if name not in (str(target), *roles.usable)]
    said = [
        *reading.warnings,
        *(note for note in reading.notes if note.key == "read.merged"),
    ]
    # pandas stores whole numbers as floats only beside a missing cell. Other floats were meant as floats.
    final = {str(name): used[str(name)] for name in given if name != target}
    whole = {
        name: cells
        for name, cells in final.items()
        if cells.dtype.kind in "iu" or (cells.dtype == np.float64 and cells.hasnans)
    }
    indexed = pd.api.types.is_string_dtype(frame.index) and frame.index.is_unique
    conventions = replace(
        reader.conventions(),
        names=(),
        merge_case=True,
        dates=dates,
        codes=frozenset(name for name, cells in whole.items() if may_be_codes(cells)),
        row_names=frame.index.to_series() if indexed else row_names(used, columns[0]),
        notes=tuple(note for note in said if note not in roles.left_out.values()),
        left_out=tuple(out),
    )
    kept: list[Hashable] = (
        [names[name] for name in roles.usable if names[name] != target] if features is None else [*features]
    )
    return ReadFrame(frame, conventions, kept, names[roles.weights] if roles.weights else weights)


def _renumbered(frame: pd.DataFrame) -> pd.DataFrame:
    numbered = isinstance(frame.index, pd.RangeIndex) and (frame.index.start, frame.index.step) == (0, 1)
    return frame if numbered else frame.reset_index(drop=True)


def _with_fractions(frame: pd.DataFrame) -> dict[Hashable, int]:
    """Columns that can only be numbers, whatever their names, and how many cells each lacks."""
    names, cells = float_columns(frame)
    fractions, missing = (
        np.count_nonzero(np.floor(cells) < cells, axis=1),
        np.count_nonzero(np.isnan(cells), axis=1),
    )
    return {name: int(missing[at]) for at, name in enumerate(names) if fractions[at]}


def _holds(cells: "pd.Series[Any]", kinds: tuple[str, ...]) -> bool:
    return (
        cells.dtype.kind not in "iufb"
        and cells.dtype != "category"
        and pd.api.types.infer_dtype(cells) in kinds
    )


def _as_text(cells: "pd.Series[Any]") -> Texts:
    return cells.astype(str).where(cells.notna(), "")


def _kind(name: str | None, cells: "pd.Series[Any]", blank: Flags, *, leads: bool) -> str:
    if _holds(cells, WITH_DATES):
        return "date"
    if cells.dtype.kind not in "iuf":
        return "category"
    values = (cells[~blank] if blank.any() else cells).to_numpy(dtype=float)
    return number_kind(name, values, leads=leads) if len(values) and np.isfinite(values).all() else "number"
