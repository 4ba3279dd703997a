"""From a visitor's settings to the rows and the tree that they describe. Every step is cached."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from dtviz.app.cache import TREES
from dtviz.app.choices import Choices
from dtviz.app.page import progress
from dtviz.app.settings import NO_LIMIT
from dtviz.app.visit import Visit
from dtviz.engine import CRITERIA, ChoiceError, Dataset, Tree, grow
from dtviz.engine.options import Options
from dtviz.evaluation.holdout import Holdout, hold_out
from dtviz.story.board import depth_that_fits
from dtviz.tables import SAMPLE_ROWS, Table, sample
from dtviz.tables.encode import encode, guess_task
from dtviz.text import DtvizError, Message

T = TypeVar("T")

FULLY_GROWN_ROWS = 200
READABLE_DEPTH, READABLE_NODES = 4, 31
USUAL_TEST_SHARE = 0.25
# Holding rows out of a smaller table would change its tree and say little.
FEWEST_ROWS_TO_SHARE = 30
LIMITS = ("min_samples_split", "min_samples_leaf", "min_impurity_decrease", "max_leaf_nodes")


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
    """Made anew for each run of a page. A setting that does not suit the table falls back, with a notice."""

    def __init__(self, visit: Visit, favourite: str = "iris") -> None:
        self.visit, self.say = visit, visit.say
        self.source = visit.source(favourite)

    @cached_property
    def table(self) -> Table:
        return self.source.read()

    @cached_property
    def target(self) -> str:
        visit, table = self.visit, self.table
        if visit["target"] not in (None, *table.frame.columns):
            visit.fall_back("target")
        target: str | None = visit["target"] or table.target
        if target is None:
            raise DtvizError("app.no_target")
        return target

    @cached_property
    def features(self) -> tuple[str, ...]:
        """In the table's order, since the first column wins a tie."""
        visit, names = self.visit, [name for name in self.table.frame.columns if name != self.target]
        if not set(visit["features"] or ()) <= set(names):
            visit.fall_back("features")
        chosen = set(visit["features"] or self.table.usable)
        return tuple(name for name in names if name in chosen)

    @property
    def sampled(self) -> bool:
        return len(self.table.frame) > SAMPLE_ROWS and not self.visit["all_rows"]

    @cached_property
    def everything(self) -> Rows:
        """All rows that have a target, or the sample of a very large table."""
        try:
            return self._encode(self.visit["task"])
        except DtvizError as error:
            if self.visit["task"] is None:
                raise
            self.visit.fall_back("task", error.message)
            return self._encode(None)

    @property
    def task(self) -> str:
        return "regression" if self.everything.data.classes is None else "classification"

    @property
    def test_share(self) -> float:
        usual = USUAL_TEST_SHARE if len(self.everything.data) >= FEWEST_ROWS_TO_SHARE else 0.0
        return usual if self.visit["test_share"] is None else float(self.visit["test_share"])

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
        return self.training if self.visit["rows"] == "training" else self.everything

    @property
    def options(self) -> Options:
        visit = self.visit
        criterion = "gini" if visit["criterion"] in (None, "squared_error") else visit["criterion"]
        chosen: dict[str, Any] = {name: visit[name] for name in ("categorical", "order", *LIMITS)}
        return Options(
            criterion=CRITERIA["squared_error" if self.task == "regression" else criterion],
            max_depth=None if visit["max_depth"] == NO_LIMIT else visit["max_depth"],
            **chosen,
        )

    def readable_depth(self, rows: Rows) -> int | None:
        """The depth at which a large table starts, if its tree would go deeper and no limit was asked for."""
        if self.visit["max_depth"] or self.visit["max_leaf_nodes"] or len(rows.data) <= FULLY_GROWN_ROWS:
            return None
        tree = self.grow(rows, replace(self.options, max_depth=READABLE_DEPTH)).tree
        depth = max(1, depth_that_fits(tree, READABLE_NODES))
        return depth if depth < tree.depth or any(node.stop == "max_depth" for node in tree.nodes) else None

    def tree(self, rows: Rows, max_depth: int | None = None) -> Grown:
        """The visitor's tree. Choices made by hand hold only for the rows they were made on."""
        settings = replace(self.options, max_depth=max_depth or self.options.max_depth)
        try:
            return self.grow(rows, settings, self.visit["choices"] if rows.key == self.watched.key else ())
        except ChoiceError:
            self.visit.fall_back("choices", Message("link.wrong_choices"))
            return self.grow(rows, settings)

    def grow(self, rows: Rows, settings: Options, choices: Choices = ()) -> Grown:
        series = (rows.key, settings)
        tree = self.once(
            ("tree", series, choices),
            "progress.growing",
            lambda report: grow(rows.data, settings, dict(choices), progress=report),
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

    def _encode(self, task: str | None) -> Rows:
        key = (self.source, self.sampled, self.target, self.features, task)

        def make() -> Dataset:
            table = sample(self.table, SAMPLE_ROWS) if self.sampled else self.table
            guessed = task or guess_task(self.table.frame[self.target])
            data = encode(table.frame, self.target, list(self.features), guessed)
            return replace(data, row_numbers=table.frame.index.to_numpy()[data.row_numbers])

        return Rows(key, TREES.get(key, make, _data_weight))

    def _holdout_arguments(self) -> tuple[float, int, bool]:
        return self.test_share, self.visit["seed"], self.visit["stratify"]


def tree_weight(tree: Tree) -> int:
    """Roughly, in bytes. A tree keeps its rows alive, so they count too."""
    return _data_weight(tree.data) + len(tree.nodes) * (600 + 100 * len(tree.data.features))


def _data_weight(data: Dataset) -> int:
    return 8 * len(data) * (len(data.features) + 3)
