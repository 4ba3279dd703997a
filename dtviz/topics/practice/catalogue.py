"""Which exercises there are, and how one is made from a seed: on a made-up table, or on the study."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pandas as pd

from dtviz import progress
from dtviz.engine import ALGORITHMS, CRITERIA, Dataset, Options, Tree, defaults_of
from dtviz.text import DtvizError, Translator
from dtviz.topics.practice import drawing, ensemble_kinds, kinds, region_kinds, tree_kinds
from dtviz.topics.practice.drawing import Drawn, SeededRandom, Shape
from dtviz.topics.practice.exercise import Exercise, Setup

LEVELS = (1, 2, 3)
MAX_VARIANTS = 200
ATTEMPTS = 400
# A whole table leaves only the questions to chance.
WHOLE_ATTEMPTS = 20
MAX_HELD = 12


@dataclass(frozen=True)
class Kind:
    make: Callable[[Setup], Exercise | None]
    # The table that it needs at each level, and the tasks of the studies that it suits.
    shapes: tuple[Shape, ...]
    tasks: tuple[str, ...] = ("classification",)
    # Whether a made-up one is always by Gini.
    by_gini: bool = False
    # Whether it suits C4.5 and rpart, which prune by rules of their own.
    any_algorithm: bool = True
    # How many more rows than usual its table has, where the student does not see it.
    more_rows: int = 0


EITHER, MIXED = ("classification", "regression"), (Shape(1, 1),) * 3
MAKERS = {
    "impurity": Kind(kinds.impurity, MIXED),
    "gain": Kind(kinds.gain, (Shape(1, 0),) * 3),
    "feature": Kind(kinds.feature, (Shape(2, 0), Shape(2, 0), Shape(3, 0)), EITHER),
    "threshold": Kind(kinds.threshold, (Shape(0, 1),) * 3, EITHER),
    "regression": Kind(kinds.regression, (Shape(0, 1, regression=True),) * 3, ("regression",)),
    "predict": Kind(tree_kinds.predict, (*MIXED[:2], Shape(1, 2)), EITHER, by_gini=True),
    "stop": Kind(tree_kinds.stop, MIXED, by_gini=True),
    "alpha": Kind(tree_kinds.alpha, MIXED, by_gini=True, any_algorithm=False),
    "tree": Kind(tree_kinds.grow_it, (Shape(2, 0), Shape(3, 0), Shape(2, 1))),
    "validation": Kind(tree_kinds.validation, (Shape(2, 0), Shape(2, 0), Shape(2, 1)), by_gini=True),
    "counts": Kind(partial(kinds.feature, kind="counts"), (Shape(2, 0), Shape(2, 0), Shape(3, 0))),
    "boost": Kind(ensemble_kinds.boosting_round, (Shape(0, 1), Shape(0, 1), Shape(1, 1))),
    "vote": Kind(ensemble_kinds.vote, (Shape(1, 1), Shape(1, 2), Shape(2, 2))),
    "regions": Kind(region_kinds.to_regions, (Shape(0, 2),) * 3, EITHER, by_gini=True, more_rows=10),
    "partition": Kind(region_kinds.from_regions, (Shape(0, 2),) * 3, EITHER, by_gini=True, more_rows=10),
}
KINDS = tuple(MAKERS)
# These ask about the study's own tree, if it is small.
OF_OWN_TREE = frozenset(("predict", "alpha"))


@dataclass(frozen=True)
class Material:
    """What a study gives its exercises. Without a tree, only the options count, on made-up tables."""

    options: Options
    tree: Tree | None = None
    held_out: Dataset | None = None

    @classmethod
    def of_rules(cls, **given: str) -> "Material":
        """For made-up tables, from the names of an algorithm, a criterion or a way to split categories."""
        algorithm = ALGORITHMS[given.get("algorithm")]
        values: dict[str, Any] = defaults_of(algorithm) | given
        values |= {"criterion": CRITERIA[values["criterion"]], "algorithm": algorithm}
        return cls(Options(**values))

    @property
    def by_hand(self) -> Options:
        """The criterion and the algorithm, with no limit that would stop a small table's tree at its root."""
        options, algorithm = self.options, self.options.algorithm
        # Where a threshold's own limit builds on `min_samples_leaf`, that is one of the rules to be learned.
        min_leaf = algorithm.defaults.get("min_samples_leaf", 1) if algorithm.scales_min_side else 1
        rules = Options(options.criterion, options.categorical, algorithm=algorithm)
        rules = rules.having("min_samples_leaf", min_leaf)
        return replace(rules, unpruned=algorithm.has_option("unpruned"))


def new_exercise(
    kind: str,
    level: int,
    seed: object,
    translate: Translator,
    material: Material | None = None,
    stretch: int = 0,
) -> Exercise:
    """The same arguments give the same exercise anywhere.

    `stretch` makes room for other answers: it adds that many rows, or leaves that many out of a small table.
    """
    rng, maker = SeededRandom(kind, level, seed), MAKERS[kind]
    shape, make, tree = maker.shapes[level - 1], maker.make, material and material.tree
    options = Options(CRITERIA["gini" if level == 1 or maker.by_gini else rng.pick(("gini", "entropy"))])
    if shape.regression and not tree:
        options, make = Options(CRITERIA["squared_error"]), partial(kinds.regression, friendly=True)
    elif material and _suits(maker, material):
        options = material.by_hand
    elif tree:
        raise DtvizError("practice.unsuited")
    if tree and kind in OF_OWN_TREE and len(tree.nodes) <= tree_kinds.MAX_NODES and not stretch:
        own = Setup(Drawn(pd.DataFrame(), whole=True), options, level, rng, translate, tree)
        if exercise := next(filter(None, (make(own) for _ in range(WHOLE_ATTEMPTS))), None):
            return exercise
    small = bool(tree and drawing.is_small(tree.data))
    for attempt in range(ATTEMPTS // 4 if small else ATTEMPTS):
        progress.report()
        if material and tree:
            more = attempt // WHOLE_ATTEMPTS if small else 0
            drawn = _of_study(kind, rng, level, material, stretch + more, translate)
        else:
            drawn = _made_up(kind, rng, level, stretch, translate)
        if drawn and (exercise := make(Setup(drawn, options, level, rng, translate))):
            return exercise
    raise DtvizError("practice.unsuited")


def _suits(maker: Kind, material: Material) -> bool:
    options, tasks = material.options, maker.tasks if material.tree else maker.tasks[:1]
    return options.criterion.task in tasks and (maker.any_algorithm or not options.algorithm.pruning)


def _made_up(kind: str, rng: SeededRandom, level: int, stretch: int, translate: Translator) -> Drawn:
    held = 3 + level if kind == "validation" else 0
    more = stretch + held + MAKERS[kind].more_rows
    columns = drawing.made_up(rng, MAKERS[kind].shapes[level - 1], level, translate, more)
    if kind == "counts":
        lines, name = pd.DataFrame(columns).drop_duplicates(ignore_index=True), translate("story.count")
        return Drawn(lines.assign(**{name: [1 + rng.below(4 * level + 2) for _ in lines.index]}), name)
    return Drawn(columns, held=held)


def _of_study(
    kind: str, rng: SeededRandom, level: int, material: Material, stretch: int, translate: Translator
) -> Drawn | None:
    assert material.tree is not None
    data, validation = material.tree.data, material.held_out
    if kind in ("stop", "validation") and data.weighs_rows:
        # Both ask about numbers of rows, and a drawn tree would show sums of weights.
        data = replace(data, weights=None, weights_name=None)
        validation = validation and replace(validation, weights=None, weights_name=None)
    shape = replace(MAKERS[kind].shapes[level - 1], regression=data.classes is None)
    if (
        kind in ("feature", "tree")
        and not shape.numbers
        and sum(bool(f.categories) for f in data.features) == 1
    ):
        # A lone category has no rival, so numbers take the others' places.
        shape = replace(shape, categories=1, numbers=shape.categories - 1)
    small = drawing.is_small(data)
    if kind == "counts" and not (small and data.counts is not None):
        return drawing.counted(rng, data, translate("story.count"), stretch)
    held = 3 + level if kind == "validation" else 0
    if not small:
        more = stretch + held + MAKERS[kind].more_rows
        drawn = drawing.sampled(rng, shape, drawing.size_for(rng, shape, level) + more, data)
    else:
        drawn = drawing.whole(rng, data, stretch)
    if not (drawn and held):
        return drawn
    alike = validation and bool(validation.weights_name) == bool(data.weights_name)
    fits = validation and alike and len(validation) <= MAX_HELD
    if small and validation and fits:
        both = [drawn.frame, drawing.whole(rng, validation, 0).frame]
        return replace(drawn, table=pd.concat(both, ignore_index=True), held=len(validation))
    order = sorted(range(len(drawn.frame)), key=lambda _: rng.below(1000))
    return replace(drawn, table=drawn.frame.iloc[order], held=min(held, len(order) // 3), whole=False)
