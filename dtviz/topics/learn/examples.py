"""The trees that the lesson is about, and the links that open the same trees on other pages."""

from functools import cache

from dtviz.engine import Dataset, Options, Tree, criteria_for, cut, grow
from dtviz.evaluation.holdout import hold_out
from dtviz.session.study import COURSE_IRIS
from dtviz.tables import read_table
from dtviz.tables.bundled import BUNDLED, READING
from dtviz.tables.encode import encode

# Few enough penguins to see each one. With this seed, three are strays that a full tree cuts boxes for.
HELD_SHARE, SEED, FOLDS = 0.75, 96, 5
MEASURED = ("bill length", "flipper length")
BILL, FLIPPER = range(2)
TENNIS = {"data": "play_tennis"}
PENGUINS = {
    "data": "penguins",
    "features": ",".join(MEASURED),
    "test_share": str(HELD_SHARE),
    "seed": str(SEED),
    "max_depth": "none",
}


def rows_of(name: str, features: tuple[str, ...] = (), task: str = "classification") -> Dataset:
    target = BUNDLED[name].target
    table = read_table(BUNDLED[name].path, target=target, **READING)
    return encode(table.frame, target, [one for one in features or table.usable if one != target], task)


def grown(data: Dataset) -> Tree:
    return grow(data, Options(criteria_for(data.task)[0]))


@cache
def tennis() -> Tree:
    return grown(rows_of("play_tennis"))


@cache
def penguins() -> tuple[Tree, Dataset]:
    """The full tree, and the penguins that it has not seen."""
    held = hold_out(rows_of("penguins", MEASURED), HELD_SHARE, SEED)
    assert held.test is not None
    return grown(held.train), held.test


@cache
def iris() -> Tree:
    """The tree of the course's notebook."""
    return grown(hold_out(rows_of("iris"), float(COURSE_IRIS["test_share"]), 0).train)


def first_cuts(count: int) -> Tree:
    """The penguins' tree, as far as its best few splits."""
    tree = penguins()[0]
    return grow(tree.data, tree.options.having("max_leaf_nodes", count + 1))


def down_to(tree: Tree, depth: int) -> Tree:
    return cut(tree, {node.id for node in tree.nodes if node.depth == depth})
