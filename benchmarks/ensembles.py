"""Ensembles beside scikit-learn's, each on one core."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from sklearn import ensemble

import dtviz
from benchmarks import tables
from benchmarks.measure import RUNS, compared, seconds


def rows() -> Iterator[str]:
    frame = tables.classes(1000, 20)
    X, y = frame.drop(columns="y").to_numpy(), frame["y"].to_numpy()

    def beside(
        work: str, ours: Callable[[], object], model: ensemble.BaseEnsemble, goal: float | None = None
    ) -> str:
        times = [(seconds(ours), seconds(partial(model.fit, X, y))) for _ in range(RUNS)]
        return compared(work, median(own for own, _ in times), median(other for _, other in times), goal)

    forest, theirs = partial(dtviz.grow_forest, frame, "y", trees=100), ensemble.RandomForestClassifier(100)
    yield beside("100 trees on 1,000 × 20, beside RandomForestClassifier", forest, theirs, 2)
    boosted = partial(dtviz.boost, frame, "y", rounds=100)
    yield beside(
        "100 rounds, beside AdaBoostClassifier", boosted, ensemble.AdaBoostClassifier(n_estimators=100)
    )
