"""New cells of a category column or of the classes. Each is matched alone with the training table's labels."""

from collections.abc import Hashable, Iterable, Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from dtviz.engine import Label
from dtviz.engine.data import Floats
from dtviz.tables.cells import spelling, tidy
from dtviz.tables.conventions import Conventions
from dtviz.tables.encode import factorize
from dtviz.tables.numbers import numbers_in


def label_codes(
    column: "pd.Series[Any]", trained: Sequence[Label], decimal: str, conventions: Conventions
) -> tuple[Floats, tuple[Label, ...]]:
    """Each cell's position among the labels, NaN if it is missing, and the labels with any new ones at the end."""
    codes, found = factorize(column)
    labels, theirs = list(trained), numbers_in(map(str, trained), decimal)
    exact: dict[Hashable, int] = {str(label): at for at, label in enumerate(trained)}
    exact |= {label: at for at, label in enumerate(trained)}
    spelled = _unique(_typed(str(label)) for label in trained)
    valued = _unique(a if isinstance(a, Real) else b for a, b in zip(trained, theirs.tolist(), strict=True))
    markers, new = set(numbers_in(conventions.missing, decimal).tolist()), dict[str, int]()

    def place(cell: Label, value: float) -> float:
        text = tidy(cell) if isinstance(cell, str) else str(cell).removesuffix(".0")
        if (at := exact.get(cell, exact.get(text))) is not None:
            return at
        if text in conventions.missing or (not isinstance(cell, str | bool) and cell in markers):
            return np.nan
        # pandas turns TRUE into True and 007 into 7, so such cells have no spelling of their own.
        if (conventions.merge_case or isinstance(cell, bool)) and _typed(text) in spelled:
            return spelled[_typed(text)]
        at = valued.get(value if isinstance(cell, str) else cell)
        if at is not None and not (isinstance(cell, str) and isinstance(trained[at], str)):
            return at
        at = new.setdefault(spelling(text) if conventions.merge_case else text, len(labels))
        if at == len(labels):
            labels.append(text)
        return at

    places = [*map(place, found, numbers_in(map(str, found), decimal).tolist()), np.nan]
    return np.array(places, dtype=np.float64)[codes], tuple(labels)


def _typed(label: str) -> str:
    """Its spelling, without the curl that an office program gives an apostrophe."""
    return spelling(label).replace("’", "'")


def _unique(keys: Iterable[Hashable]) -> dict[Hashable, int]:
    """The position of each key that occurs once: where training keeps `Yes` and `yes` apart, `YES` is neither."""
    places: dict[Hashable, list[int]] = {}
    for at, key in enumerate(keys):
        places.setdefault(key, []).append(at)
    return {key: found[0] for key, found in places.items() if len(found) == 1}
