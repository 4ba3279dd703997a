"""From a valid state to the tree that its study describes. Every step is cached.

Browsers store guesses and answers under a hash of these keys' `repr`, so the form of a key is a stored format.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from dtviz.engine import Dataset, Tree, grow_whole, prune_by_algorithm
from dtviz.engine.criteria import criteria_for
from dtviz.engine.options import Options, defaults_of
from dtviz.evaluation.best import searchable
from dtviz.export.snapshot import Snapshot
from dtviz.session.cache import TREES
from dtviz.session.heavy import LIGHT_ROWS, heavy
from dtviz.session.moves import Moves, playable
from dtviz.session.rows import KeyedData, StudyRows, data_bytes
from dtviz.session.settings import Setting
from dtviz.session.state import State
from dtviz.session.study import AUTOMATIC, GROWTH, NO_LIMIT, Study
from dtviz.story.board import depth_that_fits

FULLY_GROWN_ROWS = 200
READABLE_DEPTH, READABLE_NODES = 4, 31


@dataclass(frozen=True)
class KeyedTree:
    key: Hashable
    tree: Tree

    def self_pruned(self) -> "KeyedTree":
        """After its algorithm's own pruning, if that has any."""
        if not self.tree.options.algorithm.pruning:
            return self
        return replace(
            self, tree=TREES.get(("self-pruned", self.key), lambda: prune_by_algorithm(self.tree), tree_bytes)
        )


def grow(rows: KeyedData, options: Options, moves: Moves = ()) -> KeyedTree:
    """The tree before any pruning."""
    heavy(len(rows.data) > LIGHT_ROWS)
    key = ((rows.key, options), moves)
    return KeyedTree(
        key, TREES.get(("tree", key), lambda: grow_whole(rows.data, options, dict(moves)), tree_bytes)
    )


class Results(StudyRows):
    """The options and the trees of a study, on its rows."""

    @cached_property
    def asked_options(self) -> Options:
        """Without the depth that a large table starts at."""
        study, values = self.study, defaults_of(self.algorithm)
        for name, setting in GROWTH.items():
            if self.algorithm.has_option(name) and name != "algorithm" and study[setting] is not None:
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
        limited = self.study.max_depth != AUTOMATIC or options.max_leaf_nodes or self.algorithm.name
        if limited or len(rows.data) <= FULLY_GROWN_ROWS:
            return None
        tree = grow(rows, replace(options, max_depth=READABLE_DEPTH)).tree
        depth = max(1, depth_that_fits(tree, READABLE_NODES))
        return depth if depth < tree.depth or any(node.stop == "max_depth" for node in tree.nodes) else None

    def with_its_depth(self, changed: State) -> State:
        """A later state, in which a depth that was left to the app is still the one that it is here."""
        if changed.study.max_depth != AUTOMATIC or Results(changed).readable_depth == self.readable_depth:
            return changed
        return changed.having(Study.max_depth, self.readable_depth or NO_LIMIT)

    @property
    def options(self) -> Options:
        return replace(self.asked_options, max_depth=self.readable_depth or self.asked_options.max_depth)

    @property
    def building_options(self) -> Options:
        if self.challenge:
            return searchable(self.asked_options, self.challenge)
        return self.options if self.study.finished else self.asked_options

    @cached_property
    def greedy(self) -> KeyedTree:
        return grow(self.training, self.options, self.study.choices)

    @cached_property
    def built(self) -> KeyedTree:
        """The tree of the visitor's moves, with the rest left as leaves or finished by the algorithm."""
        made, waiting = playable(self.study.built)
        leaves = () if self.study.finished else ((path, None) for path in waiting)
        return grow(self.training, self.building_options, (*made, *leaves))

    @property
    def whole(self) -> KeyedTree:
        """The study's tree before any pruning."""
        return self.built if self.study.use_built else self.greedy

    @property
    def alpha(self) -> float:
        return self.study.alpha if self.pruning == "alpha" else 0.0

    @property
    def significance(self) -> float:
        """The level of χ² pruning, or 0."""
        return self.study.significance if self.pruning == "chi_squared" else 0.0

    @property
    def is_pruned(self) -> bool:
        """Whether the study prunes the tree, beyond what its algorithm does."""
        return bool(self.alpha or self.significance or self.pruning_rows)

    @property
    def pruning_rows(self) -> Dataset | None:
        """The validation rows, if the tree is pruned by reduced error."""
        return self.validation.test if self.pruning == "reduced_error" else None

    @property
    def key(self) -> Hashable:
        """What stands for `tree`, with the rows that it is scored on, in caches."""
        how = {"alpha": self.alpha, "chi_squared": ("chi_squared", self.significance)}
        return self.whole.key, self.held_key, how.get(self.pruning)

    @cached_property
    def tree(self) -> Tree:
        """The study's tree, as it was grown or built, and then pruned."""
        if not self.is_pruned:
            return self.whole.self_pruned().tree
        # It shares its nodes with the whole tree, which a weight of its own would push out of the cache.
        return TREES.get(
            ("pruned", self.key), lambda: self.moment.finished, lambda tree: 200 * len(tree.nodes)
        )

    @property
    def moment(self) -> Snapshot:
        """The study's tree, ready to export."""
        folds, test = 0 if self.study.use_built else self.fold_count, self.holdout.test
        return Snapshot(
            self.whole.tree,
            self.alpha,
            test=test,
            folds=folds,
            seed=self.study.seed,
            validation=self.pruning_rows,
            significance=self.significance,
        )

    def unused(self) -> Iterator[Setting[Any]]:
        """The study's settings that would have no effect, whatever their values."""
        study, pruning = self.study, self.pruning
        yield from (setting for name, setting in GROWTH.items() if not self.algorithm.has_option(name))
        in_force: dict[Setting[Any], bool] = {
            Study.criterion: study.criterion == self.asked_options.criterion.name,
            Study.pruning: pruning == study.pruning,
            Study.significance: pruning == "chi_squared",
            Study.alpha: pruning == "alpha",
            Study.validation: pruning == "reduced_error",
            **dict.fromkeys([Study.test_share, Study.stratify], study.held_from == "share"),
            **dict.fromkeys([Study.held_column, Study.held_value], bool(self.held_column)),
            **dict.fromkeys([Study.held_file, Study.held_sheet, Study.held_table], study.held_from == "file"),
        }
        yield from (setting for setting, counts in in_force.items() if not counts)


def tree_bytes(tree: Tree) -> int:
    """A rough figure. A tree keeps its rows alive, so they count too."""
    return data_bytes(tree.data) + len(tree.nodes) * (600 + 100 * len(tree.data.features))
