"""From a table to everything that the player shows, beside dtreeviz's one picture. dtreeviz needs `dot` on PATH."""

import logging
import warnings
from collections.abc import Iterator

import dtreeviz
from sklearn.tree import DecisionTreeClassifier

import dtviz
from benchmarks import tables
from benchmarks.measure import alone, compared, medians
from dtviz.story.board import as_json
from dtviz.tables.limits import MEGABYTE
from dtviz.text import ENGLISH
from dtviz.topics.grow.board import grow_board


def rows() -> Iterator[str]:
    frame = tables.classes(10_000, 10)
    features, target = frame.drop(columns="y").to_numpy(), frame["y"].to_numpy()

    def ours() -> bytes:
        return as_json(grow_board(dtviz.grow(frame, "y", max_depth=5)._tree, ENGLISH))

    def theirs() -> str:
        model = DecisionTreeClassifier(max_depth=5, random_state=0).fit(features, target)
        names = {"feature_names": list(frame.columns[:-1]), "target_name": "y", "class_names": list("abc")}
        return str(dtreeviz.model(model, features, target, **names).view().svg())

    # It warns about a missing font for every label.
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        yield compared("10,000×10, depth 5, beside fit and dtreeviz", *medians(ours, theirs), 0.2)
    yield alone("Its size", len(ours()) / MEGABYTE, 3, "MB")
