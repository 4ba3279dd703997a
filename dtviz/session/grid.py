"""Cells that were changed in the Data page's grid, and wait to be used."""

import json
from collections.abc import Collection
from contextlib import suppress

import numpy as np
import pandas as pd

from dtviz.session.results import Results
from dtviz.session.state import State
from dtviz.tables.retyping import editable
from dtviz.text import DtvizError, Message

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


def with_grid_of(before: Results, edited: State, deleted: Collection[int]) -> State:
    """After an edit in a player, the changes still wait. If they add or delete rows, a notice says where they are.

    `deleted` are the numbers of the rows that the edit took out. Those that it added come last.
    """
    if not is_grid_changed(before):
        return edited
    old, new = (editable(results.table).to_numpy() for results in (before, Results(edited)))
    waiting = grid_cells(before).to_numpy()
    kept = [at for at in range(len(old)) if at + 1 not in deleted]
    if old.shape != waiting.shape or len(new) < len(kept) or new.shape[1] != old.shape[1]:
        return edited.with_notice(Message("edit.grid_left"))
    merged, still = new.copy(), new[: len(kept)]
    merged[: len(kept)] = np.where(still == old[kept], waiting[kept], still)
    return edited.with_note(GRID + edited.study.data, json.dumps(merged.tolist()))


def with_grid_reread(before: Results, state: State) -> State:
    """After the table is read another way, the waiting cells are too. Only what the visitor typed stays as it was."""
    with suppress(DtvizError):
        if is_grid_changed(before):
            old, new = (editable(results.table).to_numpy() for results in (before, Results(state)))
            if old.shape == new.shape:
                now = [dict(zip(*cells, strict=True)) for cells in zip(old.T, new.T, strict=True)]
                rows = grid_cells(before).to_numpy().tolist()
                rows = [[read.get(cell, cell) for read, cell in zip(now, row, strict=True)] for row in rows]
                return state.with_note(GRID + state.study.data, json.dumps(rows))
    return state
