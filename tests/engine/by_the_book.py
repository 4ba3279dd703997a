"""What fast/ offers, done by textbook.py's own steps."""

import numpy as np

from dtviz.engine import Candidates, textbook
from dtviz.engine.questions import questions
from dtviz.engine.split import Curves
from dtviz.engine.stopping import reason_not_to_search, reason_not_to_split
from dtviz.engine.subtrees import to_tree


def grow(S):
    return to_tree(textbook.grow(S))


def decide(nodes):
    for node in nodes:
        S, node.stop = node.S, reason_not_to_search(node.S)
        if not node.stop:
            node.found = [split for j in S.features for split in textbook.best_splits(S, j)]
            split = textbook.choose(S, node.found)
            node.stop = reason_not_to_split(S, split)
            node.split = None if node.stop else split


def curves(S, features):
    return Curves.joined([candidates_among(S, feature) for feature in features])


def candidates_among(S, feature):
    tried = [textbook.scored(S, split) for split in questions(S, feature)]
    gain = np.array([split.gain for split in tried])

    def sides(positions):
        pairs = [S.divide(tried[position]) for position in positions]
        return tuple(
            np.array([[getattr(S_c, name) for S_c in pair] for pair in pairs])
            for name in ("weight", "impurity", "value")
        )

    return Candidates(
        threshold=np.array([split.threshold for split in tried], dtype=float),
        missing=np.array(
            [-1 if s.groups else 1 if s.missing is None else s.missing for s in tried], dtype=int
        ),
        impurity=np.maximum(S.impurity - gain, 0),
        gain=gain,
        score=np.array([split.score for split in tried]),
        best=[at for at, split in enumerate(tried) if S.equal(split.gain, gain.max())],
        question=tried.__getitem__,
        sides=sides if S.data.features[feature].categories is None else None,
    )
