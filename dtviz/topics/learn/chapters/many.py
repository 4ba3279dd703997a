"""One tree is unstable, a vote steadies it, and boosting mends its mistakes."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from dtviz.engine import grow
from dtviz.engine.data import Floats, Ints
from dtviz.engine.ensembles import Team, adaboost, answers, grow_forest
from dtviz.evaluation.teams import staged_losses
from dtviz.text import Words
from dtviz.topics.learn.examples import PENGUINS, penguins
from dtviz.topics.learn.parts import Plot
from dtviz.topics.learn.planes import cut_penguins, penguin_plane
from dtviz.topics.learn.screen import Screen, View

STOPS = (1, 3, 10, 25)
ROUNDS = 4


BAGGING = ("ensembles", PENGUINS)
BOOSTING = ("ensembles", PENGUINS | {"ensemble": "adaboost", "stumps": "gini"})


def _regions(team: Team, count: int, title: str, say: Words, *, ringed: bool = False) -> Plot:
    """What the first `count` members answer together."""

    def predict(columns: Sequence[Floats]) -> Ints:
        return answers(next(islice(team.staged(columns), count - 1, None)))

    plane, data = penguin_plane(say, title), team.data
    plane.shade(predict)
    plane.scatter(data, np.flatnonzero(predict(data.columns) != data.target) if ringed else ())
    return plane.plot


def screens(say: Words) -> list[Screen]:
    full, unseen = penguins()
    data, classes = full.data, full.data.classes or ()
    forest = grow_forest(data, full.options, STOPS[-1], len(data.features))
    trees = [
        cut_penguins(forest.member(m), say, title=say("learn.unstable.tree", number=m + 1)).plot
        for m in (0, 1)
    ]
    scores = [say.percent(1 - lost) for lost in staged_losses(forest, unseen)]
    votes = [
        View(
            [_regions(forest, count, "", say)],
            stop=str(count),
            remark=say("learn.voting.remark", count=count, score=scores[count - 1]),
        )
        for count in STOPS
    ]
    stump = full.options.having("max_depth", 1)
    boosted = adaboost(data, lambda _, rows: grow(rows, stump), ROUNDS)
    rounds = []
    for number, (one, lost) in enumerate(zip(boosted.rounds, staged_losses(boosted, data), strict=True), 1):
        alone = penguin_plane(say, say("learn.boosting.alone", number=number))
        alone.boxes(one.tree)
        alone.scatter(data, np.flatnonzero(one.wrong))
        together = _regions(boosted, number, say("learn.boosting.together"), say, ringed=True)
        remark = say("learn.boosting.remark", own=int(one.wrong.sum()), all=round(lost * len(data)))
        rounds.append(View([alone.plot, together], stop=str(number), remark=remark))
    return [
        Screen("unstable", [View(trees)], {"rows": len(data)}, classes, BAGGING),
        Screen("voting", votes, legend=classes, tool=BAGGING),
        Screen("boosting", rounds, legend=classes, tool=BOOSTING),
    ]
