"""The public `grow` and `Trace`: a thin face over the engine that speaks pandas and can export."""

import math
import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import Parameter, Signature, signature
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtviz import engine
from dtviz.engine import CRITERIA, ChoiceError, Dataset, PruningStep, Split, Tree
from dtviz.engine.criteria import criteria_for
from dtviz.engine.options import DECLARED, DEFAULTS, OneOf, Options
from dtviz.evaluation.fitted import check_model, replayed, rows_of
from dtviz.export.moment import Moment
from dtviz.export.text import text_tree
from dtviz.export.trace_format import feature_position, split_from_dict, split_to_dict, tree_to_dict
from dtviz.story.conditions import path_name
from dtviz.story.markup import tag
from dtviz.tables import Table
from dtviz.tables.conventions import Conventions
from dtviz.tables.encode import encode, labels
from dtviz.tables.frames import with_numbers
from dtviz.tables.new_rows import read_rows
from dtviz.tables.table import name_among
from dtviz.text import ENGLISH, DtvizError, Message, languages, shorten, words_for

TASKS = ("classification", "regression")

Rows = pd.DataFrame | Table | NDArray[Any]


@dataclass(frozen=True, repr=False)
class Trace:
    """A grown tree with every decision that made it. `grow` returns one."""

    _tree: Tree

    @property
    def notes(self) -> list[str]:
        """What is worth knowing about the rows that were used."""
        data = self._tree.data
        dropped = Message("status.dropped", count=data.dropped, target=shorten(data.target_name))
        read = data.reading.notes if isinstance(data.reading, Conventions) else ()
        return [*read, *[dropped] * bool(data.dropped)]

    def predict(self, frame: Rows) -> NDArray[Any]:
        """A label in the target's own type, or a number, for each row. An array needs every feature, in order."""
        return labels(self._tree.data, self._tree.predict(self._columns(frame)))

    def predict_proba(self, frame: Rows) -> NDArray[np.float64]:
        """For each row, the class shares of the node where it ends: a column a class, as in `to_dict`."""
        tree = self._tree
        if tree.data.classes is None:
            raise DtvizError("grow_error.no_shares", name=shorten(tree.data.target_name))
        shares = np.zeros((tree.nodes[-1].id + 1, len(tree.data.classes)))
        for node in tree.nodes:
            shares[node.id] = np.divide(node.value, node.weight)
        return shares[tree.apply(self._columns(frame))]

    def apply(self, frame: Rows) -> NDArray[np.intp]:
        """The id of the node where each row ends: a leaf, or a node that never saw the row's category."""
        return self._tree.apply(self._columns(frame))

    def _columns(self, frame: Rows) -> list[NDArray[np.float64]]:
        data = self._tree.data
        if isinstance(frame, np.ndarray) and frame.shape[1:] == (len(data.features),):
            frame = pd.DataFrame(frame, columns=[feature.name for feature in data.features])
        rows = read_rows(data, frame if isinstance(frame, Table) else _frame(frame), labels=False)
        for note in rows.notes:
            # A blank row is plain to see in the caller's own frame, and gets its answer like any other.
            if note.key != "new_rows.blank":
                warnings.warn(note, stacklevel=3)
        return rows.columns

    def candidates(self, node_id: int, feature: Hashable) -> pd.DataFrame:
        """Every split of a feature at a node: `threshold`, `impurity`, `gain`, `score` and how it routes."""
        tree = self._tree
        if node_id not in tree.steps:
            raise DtvizError("grow_error.no_node_id", value=shorten(repr(node_id)))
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
        return list(engine.pruning_path(self._tree))

    def prune(self, alpha: float) -> "Trace":
        """The tree that scikit-learn's `ccp_alpha` would leave. Nodes keep their ids."""
        return Trace(engine.prune(self._tree, _amount("alpha", alpha)))

    def to_dict(self) -> dict[str, Any]:
        """The whole trace as plain data, ready for `json.dumps`."""
        return tree_to_dict(self._tree)

    def to_text(self, *, lang: str = "en") -> str:
        """Every node as a line of text. `print` shows only the top of a large tree."""
        return text_tree(self._tree, words_for(_option("lang", lang, languages())))

    def to_html(self, *, lang: str = "en") -> str:
        """One file that replays the growth and the pruning with no server. It contains the table's rows."""
        # Imported here, since drawing needs libraries that growing does not.
        from dtviz.export.replay import replay_html

        return replay_html(Moment(self._tree), words_for(_option("lang", lang, languages())))

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        from dtviz.export.replay import in_a_frame

        try:
            return in_a_frame(self.to_html(), ENGLISH)
        except DtvizError as error:
            return str(tag("p", str(error)))

    def __str__(self) -> str:
        return text_tree(self._tree, ENGLISH, "text.all_call")

    def __repr__(self) -> str:
        tree = self._tree
        return f"<dtviz.Trace target={tree.data.target_name!r} leaves={tree.leaves} depth={tree.depth}>"


def grow(
    data: pd.DataFrame | Table,
    target: Hashable,
    *,
    features: Iterable[Hashable] | None = None,
    task: str | None = None,
    choices: Mapping[tuple[int, ...], Mapping[str, Any] | None] | None = None,
    **options: Any,
) -> Trace:
    """Grow a tree on a Table's usable columns, or on all of a DataFrame's. docs/reference.md has the rest."""
    _GROW.bind(data, target, **options)
    rows = dataset_for(data, target, features, task, options.get("criterion"))
    return Trace(grow_with_choices(rows, options_for(rows, options), choices))


def _with_options(function: Callable[..., object]) -> Signature:
    """Spell out `**options`, for `help`, for a notebook's completion, and to refuse a misspelt one."""
    *own, _ = signature(function).parameters.values()
    defaults = DEFAULTS | {"criterion": None}
    named = [Parameter(name, Parameter.KEYWORD_ONLY, default=value) for name, value in defaults.items()]
    return signature(function).replace(parameters=[*own, *named])


grow.__signature__ = _GROW = _with_options(grow)  # type: ignore[attr-defined]


def from_sklearn(model: Any, X: Any, y: Any) -> Trace:
    """Replay a fitted `DecisionTreeClassifier` or `DecisionTreeRegressor` on the rows it was fitted on."""
    check_model(model)
    trace = Trace(replayed(model, rows_of(model, X, y)))
    for note in trace.notes:
        warnings.warn(note, stacklevel=2)
    return trace


def dataset_for(
    data: pd.DataFrame | Table,
    target: Hashable,
    features: Iterable[Hashable] | None,
    task: str | None,
    criterion: str | None,
) -> Dataset:
    """The task follows the criterion if one is given."""
    frame = _frame(data)
    if task is not None:
        _option("task", task, TASKS)
    if criterion is not None:
        implied = CRITERIA[_option("criterion", criterion, list(CRITERIA))].task
        if task not in (None, implied):
            raise DtvizError("grow_error.criterion_for_task", criterion=criterion, task=task)
        task = implied
    listed = features is not None
    target = name_among(target, frame.columns)
    if features is None:
        usable = data.usable if isinstance(data, Table) else frame.columns
        features = [name for name in usable if name != target]
    single = isinstance(features, str) or not isinstance(features, Iterable)
    names: list[Any] = [features] if single else list(features)
    names = [name_among(name, frame.columns) for name in names]
    if isinstance(data, Table):
        return encode(frame, target, names, task, conventions=data.conventions)
    frame, conventions, left_out = with_numbers(frame, target, names, task)
    if conventions and not listed:
        names = [name for name in names if name not in left_out]
        conventions = replace(conventions, notes=(*conventions.notes, *left_out.values()))
    return encode(frame, target, names, task, conventions=conventions)


def options_for(data: Dataset, given: Mapping[str, Any]) -> Options:
    """Check what a caller gave against each option's declaration."""
    values = DEFAULTS | {"criterion": given.get("criterion") or criteria_for(data.task)[0].name}
    values |= {name: given[name] for name in DECLARED if name in given and name != "criterion"}
    return Options(**{name: _checked(name, value) for name, value in values.items()})


def _checked(name: str, value: Any) -> Any:
    rule = DECLARED[name]
    if isinstance(rule, OneOf):
        return rule.named[_option(name, value, list(rule.named))]
    if value is None and DEFAULTS[name] is None:
        return None
    if isinstance(rule.lowest, float):
        return _amount(name, value)
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < rule.lowest:
        raise DtvizError("grow_error.not_whole", name=name, value=shorten(repr(value)), lowest=rule.lowest)
    return min(int(value), 2**31)


def grow_with_choices(data: Dataset, options: Options, choices: object) -> Tree:
    if not isinstance(choices, Mapping | None):
        raise DtvizError("grow_error.not_a_path", value=shorten(repr(choices)))
    fixed: dict[tuple[int, ...], Split | None] = {}
    for path, split in (choices or {}).items():
        if not isinstance(path, tuple) or not all(isinstance(step, Integral) for step in path):
            raise DtvizError("grow_error.not_a_path", value=shorten(repr(path)))
        fixed[path] = None if split is None else split_from_dict(data, split)
    try:
        return engine.grow(data, options, fixed)
    except ChoiceError as error:
        raise DtvizError(f"grow_error.{error.reason}", node=path_name(error.path)) from None


def _frame(data: object) -> pd.DataFrame:
    if not isinstance(data, Table | pd.DataFrame):
        raise DtvizError("grow_error.not_a_table", kind=type(data).__name__)
    return data.frame if isinstance(data, Table) else data


def _option(name: str, value: str, options: Sequence[str]) -> str:
    if value not in options:
        raise DtvizError("grow_error.not_an_option", name=name, value=shorten(repr(value)), options=options)
    return value


def _amount(name: str, value: object) -> float:
    if not isinstance(value, Real) or math.isnan(value) or value < 0:
        raise DtvizError("grow_error.not_an_amount", name=name, value=shorten(repr(value)))
    return float(value)
