"""Cells that were changed in the Data page's grid, and wait to be used."""

import json
from contextlib import suppress

import pandas as pd

from dtviz.session.results import Results
from dtviz.session.state import State
from dtviz.tables.retyping import editable
from dtviz.text import Message

# With a table's key, it names the note that has all the grid's rows.
GRID = "edits."


def grid_cells(results: Results) -> pd.DataFrame:
    """The cells, with the changes that wait, if those still fit the table."""
    with suppress(ValueError, TypeError, KeyError):
        rows = json.loads(results.state.store.notes[GRID + results.study.data])
        return pd.DataFrame(rows, columns=results.table.frame.columns, dtype=object)
    return editable(results.table)


def is_grid_changed(results: Results) -> bool:
    return GRID + results.study.data in results.state.store.notes and (
        grid_cells(results).to_numpy().tolist() != editable(results.table).to_numpy().tolist()
    )


def with_grid_of(before: Results, edited: State) -> State:
    """After an edit in a player, the changes still wait. If rows came or went, a notice says where they are."""
    if not is_grid_changed(before):
        return edited
    old, new = (editable(results.table).to_numpy() for results in (before, Results(edited)))
    waiting = grid_cells(before).to_numpy()
    if not old.shape == new.shape == waiting.shape:
        return edited.with_notice(Message("edit.grid_left"))
    merged = waiting.copy()
    merged[new != old] = new[new != old]
    return edited.with_note(GRID + edited.study.data, json.dumps(merged.tolist()))
