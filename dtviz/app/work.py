"""From a study to the rows and the tree that they describe. Every step is cached."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from dtviz.app.cache import TREES
from dtviz.app.choices import Choices, playable
from dtviz.app.sources import Source, is_own
from dtviz.app.study import AUTOMATIC, GROWTH, Study
from dtviz.app.visit import Visit
from dtviz.engine import ALGORITHMS, Algorithm, Dataset, Tree, grow_whole, prune, prune_by_algorithm
from dtviz.engine.criteria import criteria_for
from dtviz.engine.options import Options, defaults_of
from dtviz.evaluation.holdout import Folds, Holdout, hold_out, hold_out_marked, make_folds
from dtviz.evaluation.reduced_error import reduced
from dtviz.story.board import depth_that_fits
from dtviz.tables import SAMPLE_ROWS, Table, sample
from dtviz.tables.encode import encode, guess_task
from dtviz.tables.new_rows import read_rows
from dtviz.tables.table import as_typed
from dtviz.text import DtvizError, Message, shorten

T = TypeVar("T")

FULLY_GROWN_ROWS = 200
READABLE_DEPTH, READABLE_NODES = 4, 31
CHALLENGE, CHALLENGE_DEPTH = "lookahead", 2
USUAL_TEST_SHARE = 0.25
VALIDATION_SHARE = 1 / 3
# Holding rows out of a smaller table would change its tree and say little.
MIN_ROWS_TO_SHARE = 30


@dataclass(frozen=True)
class Rows:
    """Rows to grow a tree on, with the cache key that stands for them."""

    key: Hashable
    data: Dataset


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

    def __init__(self, visit: Visit, study: Study | None = None) -> None:
        """`study` stands in for the visitor's, on the same table."""
        self.visit, self.study, self.translate, self.source = (
            visit,
            study or visit.study,
            visit.translate,
            visit.source,
        )

    @cached_property
    def table(self) -> Table:
        return self.source.read()

    @property
    def undecided(self) -> bool:
        """Whether the visitor has yet to say which column of their own table to predict."""
        return is_own(self.study.data) and not self.study.target and bool(self.table.likely_targets)

    @cached_property
    def target(self) -> str:
        if self.undecided:
            raise DtvizError("doubts.no_target")
        target = self.study.target or self.table.target
        if target is None:
            raise DtvizError("app.no_target")
        return target

    @property
    def warnings(self) -> list[Message]:
        """The reader's, less a doubt about the target that is settled or is being put to the visitor."""
        settled = self.study.target or self.undecided
        return [
            note for note in self.table.reading.warnings if not (settled and note.key == "read.target_unsure")
        ]

    @cached_property
    def weights(self) -> str | None:
        study = self.study
        name = study.weights or (None if self.table.weights in study.added else self.table.weights)
        return None if study.unweighted or name in (self.target, self.held_column) else name

    @cached_property
    def task(self) -> str:
        def guess() -> str:
            frame = self.table.frame
            counts = frame[self.weights].to_numpy() if self.weights else None
            return guess_task(frame[self.target], self.table.conventions, counts)

        return self.study.task or TREES.get(("task", self.source, self.target, self.weights), guess, len)

    @property
    def algorithm(self) -> Algorithm:
        """The study's, unless that predicts only classes and the target is a number."""
        asked = ALGORITHMS[self.study[GROWTH["algorithm"]]]
        return asked if not asked.name or self.task in asked.tasks else ALGORITHMS[None]

    @property
    def pruning(self) -> str:
        """`alpha`, `reduced_error`, or `own` for an algorithm that prunes by itself."""
        return "own" if self.algorithm.pruning else self.study.pruning

    @cached_property
    def features(self) -> tuple[str, ...]:
        """In the table's order, since the first column wins a tie."""
        study = self.study
        chosen = {*self.table.usable, *study.added} - {
            *study.left_out,
            self.target,
            self.held_column,
            self.weights,
        }
        return tuple(name for name in self.table.frame.columns if name in chosen)

    @property
    def sampled(self) -> bool:
        return len(self.table.frame) > SAMPLE_ROWS and not self.study.all_rows

    @cached_property
    def everything(self) -> Rows:
        """All rows that have a target, or the sample of a very large table."""
        declared = self.algorithm.declared_categories
        key = (self.source, self.sampled, self.target, self.features, self.study.task, self.weights, declared)

        def make() -> Dataset:
            table = sample(self.table, SAMPLE_ROWS) if self.sampled else self.table
            data = encode(
                table.frame,
                self.target,
                list(self.features),
                self.task,
                conventions=table.conventions,
                weights=table.frame[self.weights] if self.weights else None,
                declared=declared,
            )
            return replace(data, row_numbers=table.frame.index.to_numpy()[data.row_numbers])

        return Rows(key, TREES.get(key, make, _data_weight))

    @property
    def test_share(self) -> float:
        usual = USUAL_TEST_SHARE if self.everything.data.size >= MIN_ROWS_TO_SHARE else 0.0
        return usual if isinstance(self.study.test_share, str) else self.study.test_share

    @property
    def held_column(self) -> str | None:
        study = self.study
        return study.held_column if study.held_from == "column" and study.held_column != self.target else None

    @property
    def held_file(self) -> Source | None:
        return self.visit.memory.file(self.study.held_file) if self.study.held_file else None

    @property
    def columns_in_use(self) -> list[str]:
        return [
            name
            for name in self.table.frame.columns
            if name in (*self.features, self.target, self.held_column, self.weights)
        ]

    @cached_property
    def holdout(self) -> Holdout:
        data = self.everything.data
        return TREES.get(("holdout", self.held_key), self._hold_out, lambda _: _data_weight(data))

    @cached_property
    def validation(self) -> Holdout:
        """The rows that grow the tree, and those that judge its branches in reduced-error pruning."""
        if self.pruning == "reduced_error" and self.study.validation == "third":
            return hold_out(self.holdout.train, VALIDATION_SHARE, self.study.seed)
        return self.holdout

    @property
    def training(self) -> Rows:
        data = self.validation.train
        whole = data.size == self.everything.data.size
        return self.everything if whole else Rows((self.held_key, self.study.seed, data.size), data)

    @cached_property
    def folds(self) -> Folds:
        """A tree built by hand cannot be grown again on other rows, so it has none."""
        if self.study.use_built:
            return Folds((), "built")
        return make_folds(self.training.data, self.study.folds, self.study.seed)

    @property
    def asked_options(self) -> Options:
        """Without the depth that a large table starts at."""
        study, values = self.study, defaults_of(self.algorithm)
        for name, setting in GROWTH.items():
            applies = self.algorithm.has_option(name) and name != "algorithm"
            if applies and study[setting] is not None:
                values[name] = study[setting]
        suitable = {one.name: one for one in criteria_for(self.task)}
        named = next(name for name in (study.criterion, values["criterion"], *suitable) if name in suitable)
        values |= {
            "criterion": suitable[named],
            "class_weight": study.class_weight,
            "algorithm": self.algorithm,
        }
        if isinstance(study.max_depth, int):
            values["max_depth"] = study.max_depth
        return Options(**values)

    @cached_property
    def readable_depth(self) -> int | None:
        """The depth at which a large table starts, if its tree would go deeper and no limit was asked for."""
        rows, options = self.training, self.asked_options
        limited = self.study.max_depth != AUTOMATIC or options.max_leaf_nodes or options.algorithm.name
        if limited or len(rows.data) <= FULLY_GROWN_ROWS:
            return None
        tree = self.grow(rows, replace(options, max_depth=READABLE_DEPTH)).tree
        depth = max(1, depth_that_fits(tree, READABLE_NODES))
        return depth if depth < tree.depth or any(node.stop == "max_depth" for node in tree.nodes) else None

    @property
    def options(self) -> Options:
        return replace(self.asked_options, max_depth=self.readable_depth or self.asked_options.max_depth)

    @property
    def building_options(self) -> Options:
        options = self.options if self.study.finished else self.asked_options
        return replace(options, max_depth=CHALLENGE_DEPTH) if self.study.data == CHALLENGE else options

    @cached_property
    def greedy(self) -> Grown:
        return self.grow(self.training, self.options, self.study.choices)

    @cached_property
    def built(self) -> Grown:
        """The tree of the visitor's moves, with the rest left as leaves or finished by the algorithm."""
        made, waiting = playable(self.study.built)
        leaves = () if self.study.finished else ((path, None) for path in waiting)
        return self.grow(self.training, self.building_options, (*made, *leaves))

    @property
    def whole(self) -> Grown:
        """The study's tree before any pruning."""
        return self.built if self.study.use_built else self.greedy

    @property
    def key(self) -> Hashable:
        """What stands for `tree`, with the rows that it is scored on, in caches."""
        return self.whole.key, self.held_key, self.alpha if self.pruning == "alpha" else None

    @property
    def alpha(self) -> float:
        return self.study.alpha if self.pruning == "alpha" else 0.0

    @property
    def judges(self) -> Dataset | None:
        """The validation rows, if the tree is pruned by reduced error."""
        return self.validation.test if self.pruning == "reduced_error" else None

    @cached_property
    def tree(self) -> Tree:
        """The study's tree, as it was grown or built, and then pruned."""
        whole, judges = self.whole.tree, self.judges
        if judges is None and not self.alpha:
            return self.finished(self.whole).tree

        def pruned() -> Tree:
            return prune(whole, self.alpha) if judges is None else reduced(whole, judges)

        # It shares its nodes with the whole tree, which a weight of its own would push out of the cache.
        return TREES.get(("pruned", self.key), pruned, lambda tree: 200 * len(tree.nodes))

    def grow(self, rows: Rows, options: Options, choices: Choices = ()) -> Grown:
        series = (rows.key, options)
        tree = TREES.get(
            ("tree", series, choices), lambda: grow_whole(rows.data, options, dict(choices)), tree_weight
        )
        return Grown(series, choices, tree)

    def finished(self, grown: Grown) -> Grown:
        """After its algorithm's own pruning, if that has any."""
        if not grown.tree.options.algorithm.pruning:
            return grown
        pruned = TREES.get(("cut back", grown.key), lambda: prune_by_algorithm(grown.tree), tree_weight)
        return replace(grown, tree=pruned)

    def once(
        self,
        key: Hashable,
        make: Callable[[], T],
        weigh: Callable[[T], int] = lambda _: 100_000,
        label: str = "",
    ) -> T:
        """Cache slow work. `label` is the catalogue's key for its progress bar."""
        return TREES.get(key, make, weigh, label)

    @property
    def held_key(self) -> Hashable:
        study = self.study
        by_share = (self.test_share, study.seed, study.stratify)
        how = {"share": by_share, "column": (self.held_column, study.held_value), "file": study.held_file}
        return self.everything.key, study.held_from, how[study.held_from]

    def _hold_out(self) -> Holdout:
        study, data = self.study, self.everything.data
        if study.held_from == "share":
            return hold_out(data, self.test_share, study.seed, study.stratify)
        if self.held_column and study.held_value:
            cells = as_typed(self.table.frame[[self.held_column]]).to_numpy()[data.row_numbers, 0]
            return hold_out_marked(data, cells == study.held_value)
        if study.held_from == "file" and study.held_file:
            return Holdout(data, labelled_rows(data, self.held_file))
        return Holdout(data, None)


def labelled_rows(data: Dataset, source: Source | None) -> Dataset:
    """A second file's rows, read as the study's own table is."""
    if source is None or not isinstance(source.content, bytes):
        raise DtvizError("upload.lost")
    rows = read_rows(data, source.content).labelled
    if rows is None:
        raise DtvizError("held.no_labels", target=shorten(data.target_name))
    return rows


def tree_weight(tree: Tree) -> int:
    """Roughly, in bytes. A tree keeps its rows alive, so they count too."""
    return _data_weight(tree.data) + len(tree.nodes) * (600 + 100 * len(tree.data.features))


def _data_weight(data: Dataset) -> int:
    return 8 * len(data) * (len(data.features) + 3)
