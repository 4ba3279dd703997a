"""What an export shows: a tree, at one frame of its growth or at one alpha."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from dtviz.engine import Dataset, Split, Tree, cut, prune, prune_by_algorithm
from dtviz.evaluation.chi_squared import chi_squared_pruned
from dtviz.evaluation.reduced_error import reduced
from dtviz.export.anonymous import without_names
from dtviz.story import read_path
from dtviz.story.board import to_replay
from dtviz.story.following import Row
from dtviz.story.search import detailed_count
from dtviz.text import DtvizError, Translator, shorten


@dataclass(frozen=True)
class Snapshot:
    """`node` and `phase` name a frame as links do; with neither, the tree is finished. The rest is for scores."""

    whole: Tree
    alpha: float = 0.0
    node: str | None = None
    phase: str | None = None
    test: Dataset | None = None
    folds: int = 5
    seed: int = 0
    # With these rows, the tree is pruned by reduced error.
    validation: Dataset | None = None
    # Above 0, the tree is pruned by χ² tests at this level.
    significance: float = 0.0
    # The rest of how a link would show the replay, such as its `pace`.
    view: Mapping[str, str] = field(default_factory=dict)
    # The page that `view` is of. The offline file opens on its tab, if it has one.
    page: str = ""
    # The tree at a step of its pruning, for the files that show a frame.
    stage: Tree | None = None
    # A row to follow down the finished tree.
    row: Row | None = None
    # Whether the tree's algorithm gets to prune it. One that is being built by hand is shown as it stands.
    self_prunes: bool = True

    @cached_property
    def finished(self) -> Tree:
        tree = prune_by_algorithm(self.whole) if self.self_prunes else self.whole
        if self.significance:
            return chi_squared_pruned(tree, self.significance)
        return reduced(tree, self.validation) if self.validation else prune(tree, self.alpha)

    @property
    def with_blanks(self) -> set[int]:
        """The features that some row lacks, held out or not."""
        parts = (self.whole.data, self.test, self.validation)
        return {feature for rows in parts if rows is not None for feature in rows.with_blanks}

    @property
    def uncut(self) -> "Snapshot":
        """With no pruning but its algorithm's own."""
        return replace(self, alpha=0.0, validation=None, significance=0.0)

    @property
    def replayed(self) -> Tree:
        return to_replay(self.whole, self.finished) if self.whole.options.algorithm.pruning else self.whole

    def so_far(self) -> tuple[Tree, set[int]]:
        """The tree as it stands in the frame, and which of its leaves are still waiting for their decision."""
        if not (self.node or self.phase):
            return self.stage or self.finished, set()
        # An algorithm's own pruning comes after its growth, and can move nodes.
        tree = self.replayed if self.whole.options.algorithm.pruning else self.finished
        if self.phase == "end":
            return tree, set()
        try:
            node = tree.at(read_path(self.node or "root"))
        except ValueError:
            node = None
        if node is None:
            raise DtvizError("export.no_node", node=shorten(self.node or ""))
        decided = node.split is None or self.phase in (None, "split")
        waiting = set(tree.steps[tree.steps.index(node.id) + decided :])
        return cut(tree, waiting), waiting

    def tried(self) -> list[Split]:
        """The rivals whose scores a Search frame shows. In detail they come one by one, in the table's order."""
        node = self.replayed.at(read_path(self.node or "root")) if self.phase == "search" else None
        rivals, step = list(node.rivals if node else ()), self.view.get("step", "")
        if self.view.get("pace") != "detailed":
            return rivals
        # A lone feature's thresholds are tried in turn, and its best may be the last.
        best = rivals[: detailed_count(self.replayed)] if len(rivals) > 1 else []
        return sorted(best, key=lambda split: split.feature)[: int(step[:9]) if step.isdecimal() else 0]


def column_names(data: Dataset, translate: Translator) -> str:
    """The columns that a file with the table's rows in it gives away."""
    names = (*(feature.name for feature in data.features), data.target_name, data.weights_name)
    labels = [translate("export.row_labels")] if without_names(data).row_names is not None else []
    return translate.some([*labels, *(shorten(name) for name in names if name)], 12)
