"""One node again, on request: all of a feature's candidates, and the children of any split.

A tree does not keep these, which would take far more room than the table.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.engine import fast, textbook
from dtviz.engine.data import Dataset, Floats, Ints
from dtviz.engine.options import Options
from dtviz.engine.questions import questions
from dtviz.engine.record import Summary, Tree
from dtviz.engine.rows import Rows
from dtviz.engine.split import Candidates, Split


def candidates(tree: Tree, node_id: int, feature: int) -> Candidates:
    """Every split of a feature that a node allows."""
    return candidates_among(tree.data, tree.options, tree.rows(node_id), feature)


def branches(tree: Tree, node_id: int, split: Split) -> tuple[Summary, ...]:
    """The children that a split would give a node."""
    children = Rows.of(tree.data, tree.options, tree.rows(node_id), {}).divide(split)
    return tuple(Summary(S.samples, S.weight, S.value, S.impurity) for S in children)


def scored(data: Dataset, options: Options, rows: Ints, split: Split) -> Split:
    """Any split of these rows, with its gain and score."""
    return textbook.scored(Rows.of(data, options, rows, {}), split)


def candidates_among(data: Dataset, options: Options, rows: Ints, feature: int) -> Candidates:
    if fast.covers(data):
        return fast.candidates_among(data, options, rows, feature)
    S = Rows.of(data, options, rows, {})
    tried = [textbook.scored(S, split) for split in questions(S, feature)]
    gain = np.array([split.gain for split in tried])

    def sides(positions: Ints) -> tuple[Ints, Floats, NDArray[Any]]:
        pairs = [S.divide(tried[position]) for position in positions]
        samples, impurity, value = (
            np.array([[getattr(S_c, name) for S_c in pair] for pair in pairs])
            for name in ("samples", "impurity", "value")
        )
        return samples, impurity, value

    most = gain.max(initial=0)
    return Candidates(
        threshold=np.array([split.threshold for split in tried], dtype=float),
        missing=np.array(
            [-1 if s.groups else 1 if s.missing is None else s.missing for s in tried], dtype=int
        ),
        impurity=np.maximum(S.impurity - gain, 0),
        gain=gain,
        score=np.array([split.score for split in tried]),
        best=[position for position, split in enumerate(tried) if S.equal(split.gain, most)],
        question=tried.__getitem__,
        sides=sides if data.features[feature].categories is None else None,
    )
