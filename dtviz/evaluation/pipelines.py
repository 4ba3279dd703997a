"""What stands before a scikit-learn tree: a `Pipeline`'s other steps, and the one-hot columns that they make."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from dtviz.engine import Dataset
from dtviz.text import DtvizError, shorten

Prepare = Callable[[Any], pd.DataFrame]


def last_step(model: Any) -> tuple[Any, Prepare | None]:
    """The model that a pipeline ends in, and what turns the pipeline's rows into that model's."""
    from sklearn.pipeline import Pipeline

    steps: list[Any] = []
    while isinstance(model, Pipeline):
        if len(model) > 1:
            steps.append(model[:-1])
        model = model[-1]

    def prepare(rows: Any) -> pd.DataFrame:
        names = None
        try:
            for step in steps:
                rows, names = step.transform(rows), _names(step, names)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise DtvizError("fitted.pipeline", why=shorten(str(error), 200)) from error
        if isinstance(rows, pd.DataFrame):
            return rows
        cells = rows.toarray() if hasattr(rows, "toarray") else np.asarray(rows)
        return pd.DataFrame(cells, columns=names or [f"x[{at}]" for at in range(cells.shape[1])])

    return model, prepare if steps else None


def _names(step: Any, given: list[str] | None) -> list[str] | None:
    """The names of a step's output columns, or None for a plain function, which has none."""
    with suppress(AttributeError, ValueError):
        return [*map(str, step.get_feature_names_out(given))]
    return None


def with_one_hot(data: Dataset, originals: Sequence[str]) -> Dataset:
    """Mark the columns of 0 and 1 that stand for a category. `originals` are a pipeline's own columns."""
    binary = [at for at, values in enumerate(data.columns) if np.isin(values, (0, 1)).all()]
    flags = {at: data.features[at].name.rpartition("__")[2] for at in binary}
    features = list(data.features)
    for at, name in flags.items():
        starts = (name[:end] for end, letter in enumerate(name[:-1]) if letter == "_" and end)
        stems = [stem for stem in starts if stem in originals or _is_a_set(data, flags, stem)]
        if stems and name not in originals:
            features[at] = replace(features[at], stands_for=(stems[-1], name[len(stems[-1]) + 1 :]))
    return replace(data, features=tuple(features))


def _is_a_set(data: Dataset, flags: dict[int, str], stem: str) -> bool:
    """As `pd.get_dummies` makes them: several columns with one stem, and a 1 in just one of them in every row."""
    columns = [data.columns[at] for at, name in flags.items() if name.startswith(f"{stem}_")]
    return len(columns) > 1 and bool((np.sum(columns, axis=0) == 1).all())
