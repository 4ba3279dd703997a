"""Files that are handed out carry the columns that the tree uses, and not the names of its rows."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from dtviz.engine import Dataset, Tree
from dtviz.engine.ensembles import BaseEnsemble

Model = TypeVar("Model", Tree, BaseEnsemble)
# A textbook's names for points, such as P or x14, are nobody's.
POINT = re.compile(r"[^\W\d_]\d{0,3}")


def are_points(names: Iterable[object]) -> bool:
    """A row that has no name goes by its own number, which is nobody's either."""
    return all(POINT.fullmatch(name) or name == str(at) for at, name in enumerate(map(str, names), 1))


def without_names(data: Dataset) -> Dataset:
    if data.row_names is None or are_points(data.row_names):
        return data
    return replace(data, row_names=None)


def anonymous(model: Model) -> Model:
    """The same tree or ensemble, on rows that have numbers for names."""
    data = without_names(model.data)
    unpruned = getattr(model, "unpruned", None)
    within: dict[str, Any] = {"unpruned": anonymous(unpruned)} if unpruned else {}
    return model if data is model.data else replace(model, data=data, **within)
