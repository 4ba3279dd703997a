"""The measures of impurity side by side, and a column that fools one of them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtviz.engine import CRITERIA, Dataset, Feature, Floats, Options, Split, grow


def measures(shares: Floats) -> dict[str, Floats]:
    """Each measure of some class shares, which run along the last axis."""
    # The engine works on counts.
    counts = shares * 2.0**40
    found = {name: np.abs(CRITERIA[name].impurity(counts)) for name in ("entropy", "gini")}
    return found | {"error": 1 - shares.max(axis=-1)}


def ceilings(classes: int) -> dict[str, float]:
    """Each measure at its highest, which is at equal shares."""
    return {name: float(value) for name, value in measures(np.full(classes, 1 / classes)).items()}


def along_first_share(counts: Sequence[int]) -> tuple[Floats, dict[str, Floats]]:
    """Shares of the first class, its own among them, and the measures there. The others keep their proportions."""
    rest = np.array(counts[1:], dtype=float) if any(counts[1:]) else np.ones(len(counts) - 1)
    corner = rest.max() / (rest.max() + rest.sum())
    firsts = np.unique([*np.linspace(0, 1, 121), counts[0] / sum(counts), corner])
    return firsts, measures(np.column_stack([firsts, np.outer(1 - firsts, rest / rest.sum())]))


def with_an_id(data: Dataset, name: str) -> tuple[Dataset, tuple[Split, ...]]:
    """The table with one more column that differs in every row, and each feature's split by gain ratio."""
    ids = Feature(name, np.arange(len(data), dtype=float), tuple(range(len(data))))
    widened = replace(data, features=(*data.features, ids))
    return widened, grow(widened, Options(CRITERIA["gain_ratio"]), {(): None}).nodes[0].rivals
