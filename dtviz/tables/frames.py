"""A DataFrame's numbers that are stored as text, read as a file's would be."""

from collections.abc import Collection, Hashable
from dataclasses import replace

import numpy as np
import pandas as pd

from dtviz.tables.cells import Texts
from dtviz.tables.columns import ColumnReader, ReadOptions
from dtviz.tables.conventions import USUAL, Conventions
from dtviz.tables.encode import column_of, guess_task
from dtviz.tables.grid import Grid
from dtviz.tables.numbers import may_hold_numbers
from dtviz.tables.table import Reading

WITH_TEXT = ("string", "mixed", "mixed-integer")


def with_numbers(
    frame: pd.DataFrame, target: Hashable, names: Collection[Hashable], task: str | None
) -> tuple[pd.DataFrame, Conventions | None, dict[Hashable, str]]:
    """The frame, how those numbers were read, and why a file's reader would leave some columns out."""
    texts: dict[Hashable, Texts] = {}
    for name in (target, *names):
        column = column_of(frame, name)
        if (
            not isinstance(column.dtype, pd.CategoricalDtype)
            and pd.api.types.infer_dtype(column) in WITH_TEXT
        ):
            cells = column.astype(str).where(column.notna(), "").reset_index(drop=True)
            if may_hold_numbers(cells.str.strip()):
                texts[name] = cells
    if not texts:
        return frame, None, {}
    headers, reading = [str(name) for name in texts], Reading()
    grid = Grid(headers, [None] * len(headers), list(texts.values()), np.arange(1, len(frame) + 1))
    reader = ColumnReader(grid, ReadOptions(None, set(USUAL.missing), {}, False, ()), reading)
    frame, left_out = frame.copy(deep=False), dict[Hashable, str]()
    for position, name in enumerate(texts):
        found, cells = reader.read(position)
        # Classes keep their own type, so that the predictions can be compared with them.
        classes = name == target and (task or guess_task(cells.rename(str(name)))) == "classification"
        if cells.dtype.kind in "if" and not classes:
            frame[name] = cells.to_numpy()
        elif found.strays and found.kind == "text" and name != target:
            left_out[name] = reader.left_out[found.name]
    warnings = tuple(note for note in reading.warnings if not note.key.startswith("read.strays"))
    return frame, replace(reader.conventions(), merge_case=True, names=(), notes=warnings), left_out
