"""From a study to the rows and the tree that they describe. Every step is cached."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from dtviz.app.cache import TREES
from dtviz.app.choices import Choices, playable
from dtviz.app.page import progress
from dtviz.app.study import GROWTH
from dtviz.app.visit import Visit
from dtviz.engine import Dataset, Tree, grow
from dtviz.engine.criteria import criteria_for
from dtviz.engine.options import Options
from dtviz.evaluation.holdout import Folds, Holdout, hold_out, make_folds
from dtviz.story.board import depth_that_fits
from dtviz.tables import SAMPLE_ROWS, Table, sample
from dtviz.tables.encode import encode, guess_task
from dtviz.text import DtvizError

T = TypeVar("T")

FULLY_GROWN_ROWS = 200
READABLE_DEPTH, READABLE_NODES = 4, 31
CHALLENGE, CHALLENGE_DEPTH = "lookahead", 2
USUAL_TEST_SHARE = 0.25
# Holding rows out of a smaller table would change its tree and say little.
FEWEST_ROWS_TO_SHARE = 30


@dataclass(frozen=True)
class Rows:
    """Rows to grow a tree on, with the cache key that stands for them."""

    key: Hashable
    data: Dataset
    # For training rows: how the request to hold some out had to give way.
    reason: str | None = None


@dataclass(frozen=True)
class Grown:
    """A tree and its cache key. `series` is the same for trees that differ only in hand-made choices."""

    series: Hashable
    choices: Choices
    tree: Tree

    @property
    def key(self) -> Hashable:
        return self.series, self.choices


class Work:
    """Made anew for each run of a page, from a study that has been settled. It changes nothing."""

    def __init__(self, visit: Visit) -> None:
        self.visit, self.study, self.say, self.source = visit, visit.study, visit.say, visit.source

    @cached_property
    def table(self) -> Table:
        return self.source.read()

    @cached_property
    def target(self) -> str:
        target = self.study.target or self.table.target
        if target is None:
            raise DtvizError("app.no_target")
        return target

    @cached_property
    def features(self) -> tuple[str, ...]:
        """In the table's order, since the first column wins a tie."""
        chosen = set(self.study.features or self.table.usable) - {self.target}
        return tuple(name for name in self.table.frame.columns if name in chosen)

    @property
    def sampled(self) -> bool:
        return len(self.table.frame) > SAMPLE_ROWS and not self.study.all_rows

    @cached_property
    def everything(self) -> Rows:
        """All rows that have a target, or the sample of a very large table."""
        key = (self.source, self.sampled, self.target, self.features, self.study.task)

        def make() -> Dataset:
            table = sample(self.table, SAMPLE_ROWS) if self.sampled else self.table
            guessed = self.study.task or guess_task(self.table.frame[self.target])
            data = encode(table.frame, self.target, list(self.features), guessed, table=self.table)
            return replace(data, row_numbers=table.frame.index.to_numpy()[data.row_numbers])

        return Rows(key, TREES.get(key, make, _data_weight))

    @property
    def test_share(self) -> float:
        usual = USUAL_TEST_SHARE if len(self.everything.data) >= FEWEST_ROWS_TO_SHARE else 0.0
        return usual if self.study.test_share is None else self.study.test_share

    @cached_property
    def holdout(self) -> Holdout:
        data, arguments = self.everything.data, self._holdout_arguments()
        key = ("holdout", self.everything.key, arguments)
        return TREES.get(key, lambda: hold_out(data, *arguments), lambda _: _data_weight(data))

    @property
    def training(self) -> Rows:
        if self.holdout.test is None:
            return replace(self.everything, reason=self.holdout.reason)
        return Rows((self.everything.key, self._holdout_arguments()), self.holdout.train, self.holdout.reason)

    @property
    def watched(self) -> Rows:
        """The rows that the Grow page uses: all of them unless asked, so that hand calculations match."""
        return self.training if self.study.rows == "training" else self.everything

    @property
    def options(self) -> Options:
        study, suitable = self.study, criteria_for(self.everything.data.task)
        return Options(
            criterion=next((one for one in suitable if one.name == study.criterion), suitable[0]),
            max_depth=study.max_depth if isinstance(study.max_depth, int) else None,
            **{name: study[setting] for name, setting in GROWTH.items()},
        )

    @property
    def building_options(self) -> Options:
        return (
            replace(self.options, max_depth=CHALLENGE_DEPTH)
            if self.visit.showing == CHALLENGE
            else self.options
        )

    @cached_property
    def folds(self) -> Folds:
        return make_folds(self.training.data, self.study.folds, self.study.seed)

    def readable_depth(self, rows: Rows) -> int | None:
        """The depth at which a large table starts, if its tree would go deeper and no limit was asked for."""
        if self.study.max_depth or self.options.max_leaf_nodes or len(rows.data) <= FULLY_GROWN_ROWS:
            return None
        tree = self.grow(rows, replace(self.options, max_depth=READABLE_DEPTH)).tree
        depth = max(1, depth_that_fits(tree, READABLE_NODES))
        return depth if depth < tree.depth or any(node.stop == "max_depth" for node in tree.nodes) else None

    def tree(self, rows: Rows, max_depth: int | None = None) -> Grown:
        """The visitor's tree. Choices made by hand hold only for the rows they were made on."""
        options = replace(self.options, max_depth=max_depth or self.options.max_depth)
        return self.grow(rows, options, self.study.choices if rows.key == self.watched.key else ())

    def built(self) -> Grown:
        """The tree of the visitor's moves, with the rest left as leaves or finished by the algorithm."""
        (made, waiting), options = playable(self.study.built), self.building_options
        if not self.study.finished:
            return self.grow(self.training, options, (*made, *((path, None) for path in waiting)))
        depth = options.max_depth or self.readable_depth(self.training)
        return self.grow(self.training, replace(options, max_depth=depth), made)

    def grow(self, rows: Rows, options: Options, choices: Choices = ()) -> Grown:
        series = (rows.key, options)
        tree = self.once(
            ("tree", series, choices),
            "progress.growing",
            lambda report: grow(rows.data, options, dict(choices), progress=report),
            tree_weight,
        )
        return Grown(series, choices, tree)

    def once(
        self,
        key: Hashable,
        label: str,
        make: Callable[[Callable[[float], None]], T],
        weigh: Callable[[T], int] = lambda _: 100_000,
    ) -> T:
        """Cache slow work. `make` gets a function to report progress to; `label` is the bar's catalogue key."""
        with progress(self.say(label)) as report:
            return TREES.get(key, lambda: make(report), weigh)

    def _holdout_arguments(self) -> tuple[float, int, bool]:
        return self.test_share, self.study.seed, self.study.stratify


def tree_weight(tree: Tree) -> int:
    """Roughly, in bytes. A tree keeps its rows alive, so they count too."""
    return _data_weight(tree.data) + len(tree.nodes) * (600 + 100 * len(tree.data.features))


def _data_weight(data: Dataset) -> int:
    return 8 * len(data) * (len(data.features) + 3)
