"""The public `grow` and `Trace`: a thin face over the engine that speaks pandas and can export."""

import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from inspect import Parameter, Signature, signature
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from dtviz import engine
from dtviz.api.arguments import amount, as_written, dataset_for, frame_of, one_of, options_for
from dtviz.api.progress_bar import progress_bar
from dtviz.engine import ChoiceError, Dataset, PruningStep, Split, Tree
from dtviz.engine.options import DEFAULTS, Options
from dtviz.evaluation.pipelines import Prepare
from dtviz.export.snapshot import Snapshot
from dtviz.export.text import text_tree
from dtviz.export.tool_text import STYLES
from dtviz.export.trace_format import feature_position, split_from_dict, split_to_dict, tree_to_dict
from dtviz.story.conditions import path_name
from dtviz.story.markup import tag
from dtviz.tables import Table
from dtviz.tables.conventions import USUAL, Conventions
from dtviz.tables.encode import labels
from dtviz.tables.new_rows import read_rows
from dtviz.text import ENGLISH, DtvizError, Message, languages, shorten, translator_for

NewData = pd.DataFrame | Table | NDArray[Any]


@dataclass(frozen=True, repr=False)
class Trace:
    """A grown tree with every decision that made it. `grow` returns one."""

    _tree: Tree
    # What `prune` has cut from the tree that its algorithm left.
    _alpha: float = 0.0
    # A replayed pipeline's steps before its tree.
    _prepare: Prepare | None = None

    @property
    def notes(self) -> list[str]:
        """What is worth knowing about the rows that were used."""
        data = self._tree.data
        dropped = Message("status.dropped", count=data.dropped, target=shorten(data.target_name))
        how = data.reading if isinstance(data.reading, Conventions) else USUAL
        read = [*how.notes, *how.left_out, *data.notes]
        return [*read, dropped] if data.dropped else read

    def predict(self, frame: NewData) -> NDArray[Any]:
        """A label in the target's own type, or a number, for each row. An array needs every feature, in order."""
        return labels(self._tree.data, self._tree.predict(self._columns(frame)))

    def predict_proba(self, frame: NewData) -> NDArray[np.float64]:
        """For each row, the class shares where it ends: a column a class, as in `to_dict`."""
        tree = self._tree
        if tree.data.classes is None:
            raise DtvizError("grow_error.no_shares", name=shorten(tree.data.target_name))
        return tree.class_shares(self._columns(frame))

    def apply(self, frame: NewData) -> NDArray[np.intp]:
        """The id of the node where each row ends: a leaf, or a node that cannot send it down one branch."""
        return self._tree.apply(self._columns(frame))

    def _columns(self, frame: NewData) -> list[NDArray[np.float64]]:
        return columns_of(self._tree.data, frame, self._prepare)

    def candidates(self, node_id: int, feature: Hashable) -> pd.DataFrame:
        """Every split of a feature at a node: `threshold`, `impurity`, `gain`, `score` and how it routes."""
        tree = self._tree
        if node_id not in tree.steps:
            raise DtvizError("grow_error.no_node_id", value=as_written(node_id))
        position = feature_position(tree.data, feature)
        found = engine.candidates(tree, node_id, position)
        table = pd.DataFrame(
            {name: getattr(found, name) for name in ("threshold", "impurity", "gain", "score")}
        )
        if tree.data.features[position].categories is None:
            return table.assign(missing=found.missing)
        groups = [split_to_dict(tree.data, found.split(row))["groups"] for row in range(len(table))]
        return table.assign(groups=pd.Series(groups, dtype=object))

    def pruning_path(self) -> list[PruningStep]:
        """The weakest-link steps, each with `alpha`, `leaves` and `impurity`. The first is the whole tree."""
        with progress_bar("progress.pruning"):
            return list(engine.pruning_path(self._tree))

    @progress_bar("progress.pruning")
    def prune(self, alpha: float) -> "Trace":
        """The tree that scikit-learn's `ccp_alpha` would leave. Nodes keep their ids."""
        return Trace(engine.prune(self._tree, amount("alpha", alpha)), max(self._alpha, alpha), self._prepare)

    @progress_bar()
    def to_dict(self) -> dict[str, Any]:
        """The whole trace as plain data, ready for `json.dumps`."""
        return tree_to_dict(self._tree)

    def to_text(self, *, lang: str = "en", style: str | None = None) -> str:
        """Every node as a line of text, or as `j48` or `rpart` prints it. `print` shows only a large tree's top."""
        if style is not None:
            return STYLES[one_of("style", style, list(STYLES))](self._tree)
        return text_tree(self._tree, translator_for(one_of("lang", lang, languages())))

    def to_html(self, *, lang: str = "en") -> str:
        """One file that replays the growth and the pruning with no server. It contains the table's rows."""
        # Imported here, since drawing needs libraries that growing does not.
        from dtviz.export.replay import replay_html

        snapshot = Snapshot(self._tree.unpruned, self._alpha) if self._tree.unpruned else Snapshot(self._tree)
        with progress_bar("progress.drawing"):
            return replay_html(snapshot, translator_for(one_of("lang", lang, languages())))

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        return in_a_notebook(self.to_html)

    def __str__(self) -> str:
        return text_tree(self._tree, ENGLISH, "text.all_call")

    def __repr__(self) -> str:
        tree = self._tree
        return f"<dtviz.Trace target={tree.data.target_name!r} leaves={tree.leaves} depth={tree.depth}>"


def in_a_notebook(to_html: Callable[[], str]) -> str:
    from dtviz.export.replay import in_a_frame

    try:
        return in_a_frame(to_html(), ENGLISH)
    except DtvizError as error:
        return str(tag("p", str(error)))


def columns_of(data: Dataset, frame: NewData, prepare: Prepare | None) -> list[NDArray[np.float64]]:
    """New rows, read as the table was."""
    if prepare:
        frame = prepare(frame.frame if isinstance(frame, Table) else frame).astype(float)
    if isinstance(frame, np.ndarray) and frame.shape[1:] == (len(data.features),):
        frame = pd.DataFrame(frame, columns=[feature.name for feature in data.features])
    rows = read_rows(data, frame if isinstance(frame, Table) else frame_of(frame), labels=False)
    for note in rows.notes:
        # A blank row is plain to see in the caller's own frame, and gets its answer like any other.
        if note.key != "new_rows.blank":
            warnings.warn(note, stacklevel=4)
    return rows.columns


def grow(
    data: pd.DataFrame | Table,
    target: Hashable,
    *,
    features: Iterable[Hashable] | None = None,
    task: str | None = None,
    weights: Hashable | ArrayLike | None = None,
    choices: Mapping[tuple[int, ...], Mapping[str, Any] | None] | None = None,
    **options: Any,
) -> Trace:
    """Grow a tree on the usable columns of a Table or a DataFrame. docs/reference.md has the rest."""
    _GROW.bind(data, target, **options)
    rows = dataset_for(data, target, features, task, weights, options)
    return Trace(grow_with_choices(rows, options_for(rows, options), choices))


def with_options(function: Callable[..., object]) -> Signature:
    """Spell out `**options`, for `help`, for a notebook's completion, and to refuse a misspelt one."""
    *own, _ = signature(function).parameters.values()
    defaults = DEFAULTS | {"criterion": None}
    named = [Parameter(name, Parameter.KEYWORD_ONLY, default=value) for name, value in defaults.items()]
    return signature(function).replace(parameters=[*own, *named])


grow.__signature__ = _GROW = with_options(grow)  # type: ignore[attr-defined]


def grow_with_choices(data: Dataset, options: Options, choices: object) -> Tree:
    if not isinstance(choices, Mapping | None):
        raise DtvizError("grow_error.not_a_path", value=as_written(choices))
    fixed: dict[tuple[int, ...], Split | None] = {}
    for path, split in (choices or {}).items():
        if not isinstance(path, tuple) or not all(isinstance(step, Integral) for step in path):
            raise DtvizError("grow_error.not_a_path", value=as_written(path))
        fixed[path] = None if split is None else split_from_dict(data, split)
    try:
        with progress_bar("progress.growing"):
            return engine.grow(data, options, fixed)
    except ChoiceError as error:
        raise DtvizError(f"grow_error.{error.reason}", node=path_name(error.path)) from None
