"""Which exercises there are, and how one is made from its number or its seed."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from dtviz.engine import Tree
from dtviz.story.questions import Root
from dtviz.tables import read_table
from dtviz.tables.bundled import BUNDLED
from dtviz.text import DtvizError, Words
from dtviz.topics.practice import kinds
from dtviz.topics.practice.drawing import Dice, Shape, made_up, sampled
from dtviz.topics.practice.exercise import Exercise
from dtviz.topics.practice.kinds import Setup

LEVELS = (1, 2, 3)
MOST_VARIANTS = 40
ATTEMPTS = 400
# Each kind's maker, and the table it needs at each level.
MAKERS: dict[str, tuple[Callable[[Setup], Exercise | None], tuple[Shape, Shape, Shape]]] = {
    "impurity": (kinds.impurity, (Shape(1, 1),) * 3),
    "gain": (kinds.gain, (Shape(1, 0),) * 3),
    "feature": (kinds.feature, (Shape(2, 0), Shape(2, 0), Shape(3, 0))),
    "threshold": (kinds.threshold, (Shape(0, 1),) * 3),
    "regression": (kinds.regression, (Shape(0, 1, regression=True),) * 3),
    "predict": (kinds.predict, (Shape(1, 1), Shape(1, 1), Shape(1, 2))),
    "stop": (kinds.stop, (Shape(1, 1),) * 3),
    "alpha": (kinds.alpha, (Shape(1, 1),) * 3),
}
KINDS = tuple(MAKERS)
# The course's exercises that have one right answer: the table and the criterion of each.
COURSE = {
    1: ("play_tennis", "gini"),
    2: ("play_tennis", "entropy"),
    3: ("study_pass", "gini"),
    4: ("study_grade", "squared_error"),
}


def new_exercise(kind: str, level: int, seed: object, say: Words, own: Tree | None = None) -> Exercise:
    """On a made-up table, or on the visitor's `own` tree: itself where it is small, else a few of its rows.

    The same arguments give the same exercise anywhere."""
    dice, (make, shapes) = Dice(kind, level, seed), MAKERS[kind]
    shape = shapes[level - 1]
    criterion = (
        "gini" if level == 1 or kind in ("predict", "stop", "alpha") else dice.pick(("gini", "entropy"))
    )
    data = own.data if own else None
    if (
        own
        and data
        and kind not in ("predict", "stop", "alpha")
        and own.options.criterion.name in ("gini", "entropy")
    ):
        criterion = own.options.criterion.name
    if (
        own
        and len(own.nodes) <= kinds.MOST_NODES
        and (kind == "predict" or (kind, str(own.options.criterion)) == ("alpha", "gini"))
    ):
        for _ in range(ATTEMPTS // 10):
            if exercise := make(Setup(pd.DataFrame(), criterion, level, dice, say, own)):
                return exercise
    if shape.regression:
        criterion, make = "squared_error", partial(kinds.regression, friendly=data is None)
    frame: pd.DataFrame | None
    for attempt in range(ATTEMPTS):
        if data is None:
            frame = made_up(dice, shape, level, say)
        else:
            # A table with no categories can still be asked about its numbers.
            numbers_only = attempt >= ATTEMPTS // 2 and not shape.numbers
            frame = sampled(dice, Shape(0, shape.categories) if numbers_only else shape, level, data)
        if frame is not None and (exercise := make(Setup(frame, criterion, level, dice, say))):
            return exercise
    raise DtvizError("practice.unsuited")


def course_exercise(number: int, say: Words) -> Exercise:
    name, criterion = COURSE[number]
    table = read_table(BUNDLED[name].path)
    setup = Setup(table.frame[table.usable], criterion, 1, Dice(number), say)
    root = Root(setup.tree(), say)
    if name == "play_tennis":
        both = [split for feature in (0, 1) if (split := root.best_of(feature))]
        questions = [root.impurity(), *map(root.weighted, both), root.best_feature()]
        steps = [
            *(step for split in both for step in root.worked(split)),
            root.ranked(list(root.node.rivals)),
        ]
    else:
        first = [root.mean(), root.error()] if root.scale.regression else [root.impurity()]
        questions = [*first, root.best_threshold()]
        steps = [root.ranked(root.thresholds()), *root.worked(root.node.rivals[0])]
    return setup.exercise(f"course_{number}", root.tree, questions, [*root.working.impurity().lines, *steps])
