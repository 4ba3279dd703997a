"""A file of held-out or new rows beside the study's table: which of its sheets is meant, and whether it is new."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
import pandas as pd

from dtviz.engine import Dataset
from dtviz.session.cache import TABLES
from dtviz.session.sources import Source
from dtviz.tables.workbook import shown_sheets
from dtviz.text import DtvizError


def sheets_of(source: Source) -> tuple[str, ...]:
    """The sheets to choose from. A file with one sheet, or one that is no workbook, has none."""
    content = source.content
    assert isinstance(content, bytes)
    sheets = TABLES.get(("sheets", source.digest), lambda: shown_sheets(content))
    return sheets if len(sheets) > 1 else ()


def sheet_with_new_rows(
    data: Dataset,
    source: Source,
    read: Callable[[Source], Dataset | None],
    preferred: str | None = None,
    last: str | None = None,
) -> str | None:
    """The first sheet that `read` takes and that is not the table itself, which often shares its workbook."""
    for sheet in sorted(sheets_of(source), key=lambda name: (name != preferred, name == last)):
        with suppress(DtvizError):
            rows = read(source.overruled(sheet=sheet))
            if not (are_same_rows(data, rows) or (rows and count_copied(data, rows))):
                return sheet
    return None


def are_same_rows(data: Dataset, other: Dataset | None) -> bool:
    return other is not None and all(
        np.array_equal(ours, theirs, equal_nan=True)
        for ours, theirs in zip([data.target, *data.columns], [other.target, *other.columns], strict=True)
    )


def count_copied(data: Dataset, other: Dataset) -> int:
    """How many of the `other` rows are in `data` too, if most are. Where rows often repeat, that is no sign, so 0."""
    ours, theirs = (
        pd.util.hash_pandas_object(pd.DataFrame(np.column_stack([one.target, *one.columns])), index=False)
        for one in (data, other)
    )
    count = int(theirs.isin(ours).sum())
    return count if 2 * count > len(theirs) and ours.nunique() >= 0.9 * len(ours) else 0
