"""Rows that are moved, added and deleted as points of a plot, as the cells of the table that they stand in."""

import math
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from string import ascii_uppercase
from typing import Any

import numpy as np
import pandas as pd

from dtviz.engine import Dataset, Feature
from dtviz.tables.retyping import editable
from dtviz.tables.table import Table, as_typed, unused_name

TARGET = -1
DATE_FORMATS = {86400: "%Y-%m-%d", 60: "%Y-%m-%d %H:%M"}

# `row` is a row's number, from 1. `cells` lists a feature's position, or TARGET, with a number or a category's
# position. With `add`, they go into a copy of the row. With `delete`, the row goes. A `text` stands in for
# the number, and is read as any cell that is typed into the table.
Edit = Mapping[str, Any]


def edited_cells(table: Table, data: Dataset, edits: Iterable[Edit], used: Iterable[str]) -> pd.DataFrame:
    """The table's cells as text, after the edits. A new row has only the `used` columns filled.

    Raises ValueError, LookupError or TypeError for an edit that does not fit.
    """
    cells, used = editable(table), set(used)
    rows: dict[int, dict[Any, str]] = dict(enumerate(cells.to_dict("records"), start=1))
    added = []
    for edit in edits:
        if edit.get("delete"):
            rows.pop(edit["row"], None)
            continue
        row = rows[edit["row"]]
        if edit.get("add"):
            added.append(row := {name: text if name in used else "" for name, text in row.items()})
        for position, value in edit["cells"]:
            target = Feature(data.target_name, data.target.astype(float), data.classes)
            feature = target if position == TARGET else data.features[position]
            texts = cells[feature.name].to_numpy()[data.row_numbers]
            row[feature.name] = str(edit.get("text") or _text(table, texts, feature, value))
    return pd.DataFrame([*rows.values(), *added], columns=cells.columns, dtype=object)


def next_class(classes: Iterable[object]) -> str:
    """The name for one more class: the letter after the last, where they are named by letters."""
    names = sorted(map(str, classes))
    later = ascii_uppercase.partition(names[-1])[2] if names and len(names[-1]) == 1 else ""
    return later[:1] or unused_name("A", names)


def _text(table: Table, texts: Any, feature: Feature, value: float | None) -> str:
    if value is None:
        return ""
    if feature.categories is not None:
        if value == len(feature.categories):
            return next_class(feature.categories)
        # As the table spells it, since a label may have been read as a number.
        holders = np.flatnonzero(feature.values == value)
        return str(texts[holders[0]] if len(holders) else feature.categories[int(value)])
    if not math.isfinite(value):
        raise ValueError(value)
    if dates := feature.unit.dates:
        form = "%H:%M:%S" if dates == "time" else DATE_FORMATS.get(feature.unit.step, "%Y-%m-%d %H:%M:%S")
        return (datetime(1970, 1, 1) + timedelta(seconds=value)).strftime(form)
    unit = table.conventions.notation(feature.name).unit
    number = as_typed(pd.DataFrame([float(value)]), table.conventions.decimal).iloc[0, 0]
    return f"{unit.before}{number!s}{unit.after}"
