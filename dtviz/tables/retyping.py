"""A table as cells to edit, and those cells as a file that is read as the table was."""

import csv
import io
from typing import Any

import pandas as pd

from dtviz.engine.data import Floats
from dtviz.tables.cells import ALWAYS_MISSING, Texts, tidied
from dtviz.tables.conventions import USUAL, Notation
from dtviz.tables.grid import is_rule
from dtviz.tables.new_numbers import NewNumbers
from dtviz.tables.table import USABLE, Table, as_typed, no_column

# The reader skips a line that is blank or all dashes. This makes it a row, and is then tidied away.
ZERO_WIDTH = "\u200b"


def editable(table: Table, decimal: str | None = None) -> pd.DataFrame:
    """Every cell as text, with its units and this decimal mark or else the table's. Missing cells are blank."""
    cells = as_typed(table.frame, decimal or table.conventions.decimal)
    for name, notation in table.conventions.notations.items():
        if name in cells:
            cells[name] = _with_unit(cells[name], notation)
    return cells


def _with_unit(cells: Texts, notation: Notation) -> Texts:
    unit = notation.unit
    return (unit.before + cells + unit.after).where(cells != "", "")


def retyped(table: Table, cells: pd.DataFrame) -> tuple[bytes, dict[str, Any]]:
    """A CSV of `cells`, which has some or all of the table's columns, and the `read_table` arguments for it."""
    conventions, columns = table.conventions, {column.name: column for column in table.columns}
    typed = as_typed(cells.reset_index(drop=True), conventions.decimal)
    kinds, strays = {}, []
    for name in typed.columns:
        if name not in columns:
            raise no_column(name, columns)
        column = columns[name]
        # A column that waits for its stray words to be corrected, or for its first cell, is judged again.
        # So is one that may be codes, since naming its kind would settle that.
        if not column.strays and column.missing < len(table.frame) and name not in conventions.codes:
            kinds[name] = column.kind
        if table.frame[name].dtype.kind in "if":
            was = conventions.notation(name)
            notation = Notation(conventions.decimal, signs=was.signs, suffix=was.suffix)
            new = NewNumbers.of(name, typed[name], notation, conventions.missing)
            if not was.strays and (column.kind == "number" or name in table.usable):
                new.refuse_words()
            if new.words.empty or was.strays:
                before = table.frame[name].to_numpy(dtype=float)
                (new := new.as_typed(before).as_shares(before)).refuse_unlikely(before)
                new.refuse_other_signs()
                typed[name] = _in_one_notation(typed[name], new, before)
                if column.kind != "number" or was.strays:
                    strays.append(name)
    separator = conventions.separator if conventions.separator in (";", "\t", "|") else ","
    arguments: dict[str, Any] = {"encoding": "utf-8", "separator": separator, "header": 1}
    arguments |= {"decimal": conventions.decimal, "kinds": kinds, "edition": table.reading.edition}
    dates = [order for name, order in conventions.dates.items() if name in typed and order.applies]
    if len({order.day_first for order in dates}) == 1 and not any(order.doubtful for order in dates):
        arguments["date_order"] = "dmy" if dates[0].day_first else "mdy"
    if table.weights in typed.columns and (
        conventions.counts or table.reading.declared or table.weights not in table.left_out
    ):
        arguments["weights"] = table.weights
    if conventions.missing != USUAL.missing:
        arguments["missing"] = sorted(conventions.missing - ALWAYS_MISSING)
    if not conventions.merge_case:
        arguments["merge_case"] = False
    if orders := {name: list(order) for name, order in conventions.categories.items() if name in typed}:
        arguments["categories"] = orders
    if strays:
        arguments["strays_as_missing"] = strays
    if table.target in typed.columns:
        arguments["target"] = table.target
    if table.usable != [column.name for column in table.columns if column.kind in USABLE]:
        arguments["features"] = [name for name in table.usable if name in typed.columns]
    return _csv(typed, separator), arguments


def _in_one_notation(cells: Texts, new: NewNumbers, before: Floats) -> Texts:
    """A 7.5 typed among decimal commas becomes 7,5, since the file is read with one mark."""
    written = as_typed(pd.DataFrame({"value": new.scaled(before)}), new.notation.decimal)["value"]
    return _with_unit(written, new.notation).where(written != "", tidied(cells))


def _csv(cells: pd.DataFrame, separator: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    for row in (list(cells.columns), *cells.to_numpy().tolist()):
        writer.writerow([ZERO_WIDTH + row[0], *row[1:]] if row and is_rule(row) else row)
    return text.getvalue().encode()
