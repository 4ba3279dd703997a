"""One tree is unstable, a vote steadies it, and boosting mends its mistakes."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from dtviz.engine import Floats, Ints, grow
from dtviz.engine.ensembles import BaseEnsemble, adaboost, answers, grow_forest
from dtviz.evaluation.ensembles import staged_losses
from dtviz.text import Translator
from dtviz.topics.learn.examples import PENGUINS, penguins
from dtviz.topics.learn.parts import Plot
from dtviz.topics.learn.planes import cut_penguins, penguin_plane
from dtviz.topics.learn.screen import Screen, View

STOPS = (1, 3, 10, 25)
ROUNDS = 4
BAGGING = ("ensembles", PENGUINS)
BOOSTING = ("ensembles", PENGUINS | {"ensemble": "adaboost", "stumps": "gini"})


def _regions(
    ensemble: BaseEnsemble, count: int, title: str, translate: Translator, *, ringed: bool = False
) -> Plot:
    """A plot of what the first `count` members predict together."""

    def predict(columns: Sequence[Floats]) -> Ints:
        return answers(next(islice(ensemble.staged(columns), count - 1, None)))

    plane, data = penguin_plane(translate, title), ensemble.data
    plane.shade(predict)
    plane.scatter(data, np.flatnonzero(predict(data.columns) != data.target) if ringed else ())
    return plane.plot


def screens(translate: Translator) -> list[Screen]:
    full, unseen = penguins()
    data, classes = full.data, full.data.classes or ()
    forest = grow_forest(data, full.options, STOPS[-1], len(data.features))
    titles = (translate("learn.unstable.tree", number=number) for number in (1, 2))
    trees = [cut_penguins(forest.member(m), translate, title=title).plot for m, title in enumerate(titles)]
    scores = [translate.percent(1 - lost) for lost in staged_losses(forest, unseen)]
    votes = []
    for count in STOPS:
        remark = translate("learn.voting.remark", count=count, score=scores[count - 1])
        votes.append(View([_regions(forest, count, "", translate)], stop=str(count), remark=remark))
    stump = full.options.having("max_depth", 1)
    boosted = adaboost(data, lambda _, rows: grow(rows, stump), ROUNDS)
    rounds = []
    for number, (one, lost) in enumerate(zip(boosted.rounds, staged_losses(boosted, data), strict=True), 1):
        alone = penguin_plane(translate, translate("learn.boosting.alone", number=number))
        alone.boxes(one.tree)
        alone.scatter(data, np.flatnonzero(one.wrong))
        together = _regions(boosted, number, translate("learn.boosting.together"), translate, ringed=True)
        remark = translate("learn.boosting.remark", own=int(one.wrong.sum()), all=round(lost * len(data)))
        rounds.append(View([alone.plot, together], stop=str(number), remark=remark))
    return [
        Screen("unstable", [View(trees)], {"rows": len(data)}, classes, BAGGING),
        Screen("voting", votes, legend=classes, tool=BAGGING),
        Screen("boosting", rounds, legend=classes, tool=BOOSTING),
    ]
