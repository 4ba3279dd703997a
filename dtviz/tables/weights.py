"""A column that says how much each row counts: finding one, and checking its cells."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtviz.tables.kinds import words_of
from dtviz.text import DtvizError, shorten

# In English and Romanian. Not `weight`, which is mostly a body's.
COUNT_NAMES = {
    *("freq", "frequency", "frequencies", "count", "counts", "n", "cases", "instances", "examples", "rows"),
    *("frecventa", "frecvență", "frecvența", "frecvenţa", "cazuri", "instanțe", "exemple", "apariții"),
}
FILLERS = {"number", "no", "num", "nr", "of", "de", "număr", "numar"}
# A table of counts sorts its rows into a few groups by each of its other columns.
MAX_GROUPS = 12
MIN_WEIGHT, MAX_WEIGHT = 1e-12, 1e12
# Sums of counts stay exact up to about this.
MAX_COUNTED = 1e15


def count_column(frame: pd.DataFrame, usable: Sequence[str], taken: Sequence[str | None]) -> str | None:
    """A column named as a count, in a table that lists each mix of its other columns' few values once."""
    named = [name for name in usable if name not in taken and _is_count_name(name)]
    if len(named) != 1 or len(usable) < 3:
        return None
    counts, others = frame[named[0]], frame[[name for name in usable if name != named[0]]]
    if counts.dtype.kind != "i" or counts.min() < 0 or not counts.any():
        return None
    few = all(cells.dtype.kind not in "if" or cells.nunique() <= MAX_GROUPS for _, cells in others.items())
    crossed = all(cells.nunique() < len(frame) for _, cells in others.items())
    return named[0] if few and crossed and not others.duplicated().any() else None


def _is_count_name(name: str) -> bool:
    words = [word for word in words_of(name) if word not in FILLERS]
    return len(words) == 1 and words[0] in COUNT_NAMES


def weights_in(column: "pd.Series[Any]", *, zeros: bool = False) -> NDArray[Any]:
    """Integers if all are whole, which makes them counts. With `zeros`, they may all be 0."""
    name = shorten(str(column.name))
    values = pd.to_numeric(
        column.astype(object) if column.dtype.kind not in "iufb" else column, errors="coerce"
    )
    weights = values.to_numpy(dtype=np.float64, na_value=np.nan, copy=True)
    if len(wrong := np.flatnonzero(~((weights == 0) | ((weights >= MIN_WEIGHT) & (weights <= MAX_WEIGHT))))):
        cell, row = column.iloc[wrong[0]], int(wrong[0]) + 1
        key = "weights.blank" if pd.isna(cell) else "weights.wrong"
        raise DtvizError(key, name=name, row=row, cell=shorten(str(cell)), low=MIN_WEIGHT, high=MAX_WEIGHT)
    if not (zeros or weights.any()):
        raise DtvizError("weights.all_zero", name=name)
    whole = not (weights % 1).any() and weights.sum() <= MAX_COUNTED
    return weights.astype(np.intp) if whole else weights
