"""Between pandas and the engine: columns to arrays of numbers, and predictions back to labels."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtviz.engine import Dataset, Feature, Label
from dtviz.engine.data import Floats
from dtviz.tables.conventions import USUAL, Conventions
from dtviz.tables.dates import DateOrder, seconds, unit_of
from dtviz.tables.limits import MAX_CLASSES
from dtviz.tables.numbers import are_whole
from dtviz.tables.table import no_column
from dtviz.tables.targets import is_class_name
from dtviz.tables.weights import weights_in
from dtviz.text import DtvizError, Message, shorten

MAX_CODED_CLASSES = 10
# Squares of larger targets, summed over a table, would overflow.
MAX_TARGET = 1e100
MAX_SMALL_ROWS = 10_000


def encode(
    frame: pd.DataFrame,
    target: Hashable,
    features: Sequence[Hashable],
    task: str | None,
    *,
    conventions: Conventions | None = None,
    weights: "pd.Series[Any] | None" = None,
    declared: bool = False,
    coded: bool = False,
) -> Dataset:
    """The rows that have a target. Features keep the table's order, since the first column wins a tie.

    `conventions` say how the frame's cells were read, so that new rows can be read alike. A row whose weight is 0
    is left out. With `declared`, categories and classes are those that the table declares, used or not. With
    `coded`, a column of a few whole numbers is one of categories.
    """
    column = column_of(frame, target)
    rules, notes = conventions or USUAL, list[str]()
    names, cells = float_columns(frame)
    infinite = np.count_nonzero(np.isinf(cells), axis=1)
    special = {*rules.dates, *(rules.codes if coded else ())}
    plain = {name: cells[at] for at, name in enumerate(names) if not (infinite[at] or str(name) in special)}
    given = {name: column_of(frame, name) for name in features if name not in plain}
    orders = rules.categories
    if column.dtype.kind == "M":
        raise DtvizError("grow_error.date_target", name=_name(column))
    if target in features:
        raise DtvizError("grow_error.target_as_feature", name=shorten(str(target)))
    if not len(features):
        raise DtvizError("grow_error.no_features", name=shorten(str(target)))
    kept = np.flatnonzero(pd.notna(column.array))
    if not len(kept):
        raise DtvizError("grow_error.no_targets" if len(frame) else "grow_error.no_rows", name=_name(column))
    dropped, amounts = len(frame) - len(kept), None
    if weights is not None:
        if weights.name in (target, *features):
            raise DtvizError("weights.in_use", name=_name(weights))
        amounts = weights_in(weights.where(column.notna().to_numpy(), 0) if dropped else weights)
        kept = np.flatnonzero(amounts)
        amounts = amounts[kept]
    if len(kept) < len(frame):
        column, given = column.iloc[kept], {name: cells.iloc[kept] for name, cells in given.items()}
    classes = None
    if (task or guess_task(column, conventions, amounts)) == "regression":
        values: NDArray[Any] = _regression_target(column)
    else:
        values, classes = (as_declared if declared else factorize)(column, orders.get(str(target), ()))
        if len(classes) > MAX_CLASSES:
            raise DtvizError(
                "grow_error.too_many_classes", name=_name(column), count=len(classes), most=MAX_CLASSES
            )
    asked = set(features)
    wanted = [name for name in frame.columns.tolist() if name in asked]
    codes = [str(name) for name in wanted if coded and str(name) in rules.codes]
    if codes:
        shown = [
            *map(shorten, codes[:3]),
            *([Message("units.more", count=len(codes) - 3)] if codes[4:] else codes[3:]),
        ]
        notes.append(Message("read.as_categories", names=shown, count=len(codes)))

    def feature(name: Hashable) -> Feature:
        if name in plain:
            return Feature(str(name), plain[name].take(kept), unit=rules.notation(str(name)).unit)
        if str(name) in rules.dates or given[name].dtype.kind == "M":
            return _dates(given[name], rules.dates.get(str(name), DateOrder()), notes)
        return _feature(given[name], rules, declared, coded=str(name) in codes)

    columns = tuple(map(feature, wanted))
    named = None if weights is None else str(weights.name)
    row_names = None if rules.row_names is None else rules.row_names.to_numpy()
    return Dataset(
        columns,
        values,
        str(target),
        classes,
        kept,
        dropped,
        amounts,
        named,
        reading=conventions,
        row_names=row_names,
        notes=tuple(notes),
    )


def guess_task(
    target: "pd.Series[Any]", conventions: Conventions | None = None, weights: NDArray[Any] | None = None
) -> str:
    """Numbers are classes if there are two, or exactly 0…K−1 or 1…K with K ≤ 10 and at least 2K rows.

    So are a few whole numbers in a column that is named as a class.
    """
    if not _is_numeric(target):
        return "classification"
    if conventions and target.name in conventions.measured:
        return "regression"
    values = _numbers(target)
    values = values[~np.isnan(values)]
    found = np.unique(values)
    count = len(found)
    coded = any(np.array_equal(found, np.arange(first, first + count)) for first in (0, 1))
    rows = weights.sum() if weights is not None and weights.dtype.kind == "i" else len(values)
    few, repeated = count <= MAX_CODED_CLASSES, rows >= 2 * count
    named = (
        is_class_name(str(target.name)) and are_whole(found) and (few or (repeated and count <= MAX_CLASSES))
    )
    return "classification" if count == 2 or named or (coded and few and repeated) else "regression"


def labels(data: Dataset, predictions: NDArray[Any]) -> NDArray[Any]:
    """The engine's predictions in the target's own type."""
    if data.classes is None:
        return predictions
    plain = len({type(label) for label in data.classes}) == 1 and not isinstance(data.classes[0], str)
    named: NDArray[Any] = np.array(data.classes, dtype=None if plain else object)[predictions]
    return named


def column_of(frame: pd.DataFrame, name: Hashable) -> "pd.Series[Any]":
    if not isinstance(name, Hashable) or name not in frame.columns:
        raise no_column(name, frame.columns)
    column: pd.Series[Any] | pd.DataFrame = frame[name]
    if isinstance(column, pd.DataFrame):
        raise DtvizError("grow_error.repeated_column", name=shorten(str(name)))
    if column.dtype.kind in "mc":
        raise DtvizError("grow_error.unusable", name=_name(column))
    return column.infer_objects() if column.dtype == object else column


def float_columns(frame: pd.DataFrame) -> tuple[list[Hashable], Floats]:
    """A small table's columns of floats: their names, and their cells by (column, row). A large table gives none.

    Making a Series of a short column takes longer than all that is then done with it.
    """
    names = frame.columns.tolist()
    if len(frame) > MAX_SMALL_ROWS or len(set(names)) < len(names) or frame.columns.nlevels > 1:
        return [], np.empty((0, len(frame)))
    dtypes = frame.dtypes.tolist()
    places = [at for at, dtype in enumerate(dtypes) if dtype == np.float64]
    numeric = all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in set(dtypes))
    cells = (
        frame.to_numpy(np.float64).T[places] if numeric else frame.take(places, axis=1).to_numpy(np.float64).T
    )
    return [names[at] for at in places], cells


def _dates(column: "pd.Series[Any]", order: DateOrder, notes: list[str]) -> Feature:
    """Adds to `notes` what is doubtful about the dates."""
    values, name = seconds(column, order), _name(column)
    if order.doubtful:
        notes.append(Message("read.day_first", name=name, cell=order.doubtful))
    if len(wrong := column[np.isnan(values) & column.notna().to_numpy()]):
        notes.append(Message("read.no_dates", name=name, cell=shorten(str(wrong.iloc[0])), count=len(wrong)))
    return Feature(str(column.name), values, unit=unit_of(column, values))


def _feature(column: "pd.Series[Any]", conventions: Conventions, declared: bool, *, coded: bool) -> Feature:
    order = conventions.categories.get(str(column.name), ())
    if coded:
        column = column.astype("Int64")
    elif _is_numeric(column):
        return Feature(str(column.name), _numbers(column), unit=conventions.notation(str(column.name)).unit)
    codes, categories = (as_declared if declared else factorize)(column, order)
    ranks = None
    if isinstance(column.dtype, pd.CategoricalDtype) and column.dtype.ordered:
        rank_of = dict(zip(codes.tolist(), column.cat.codes.tolist(), strict=True))
        ranks = tuple(code if declared else rank_of[code] for code in range(len(categories)))
    return Feature(str(column.name), np.where(codes < 0, np.nan, codes), categories, ranks)


def _regression_target(column: "pd.Series[Any]") -> Floats:
    values = _numbers(column, "grow_error.text_target")
    if np.abs(values).max() > MAX_TARGET:
        raise DtvizError("grow_error.huge_target", name=_name(column), most=MAX_TARGET)
    return values


def _is_numeric(column: "pd.Series[Any]") -> bool:
    kinds = ("integer", "floating", "mixed-integer-float", "decimal")
    return column.dtype.kind in "iuf" or (
        column.dtype == object and pd.api.types.infer_dtype(column) in kinds
    )


def _numbers(column: "pd.Series[Any]", complaint: str = "grow_error.not_a_number") -> Floats:
    numeric = column if column.dtype.kind in "iufb" else pd.to_numeric(column.astype(object), errors="coerce")
    values: Floats = numeric.to_numpy(dtype=np.float64, na_value=np.nan, copy=True)
    finite = np.isfinite(values)
    if finite.all():
        return values
    wrong = np.flatnonzero(~finite & column.notna().to_numpy())
    if len(wrong):
        key = "grow_error.infinite" if np.isinf(values[wrong[0]]) else complaint
        raise DtvizError(key, name=_name(column), cell=shorten(str(column.iloc[wrong[0]])))
    return values


def as_declared(column: "pd.Series[Any]", first: Sequence[str]) -> tuple[NDArray[np.intp], tuple[Label, ...]]:
    """Like `factorize`, with every label that the file lists, or that a pandas category has, in that order."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        places, labels = factorize(pd.Series(column.cat.categories, name=column.name))
        return column.cat.codes.to_numpy().astype(np.intp), tuple(labels[place] for place in places)
    codes, found = factorize(column, first)
    used = {str(label): label for label in found}
    every = tuple(used.get(name, name) for name in dict.fromkeys([*first, *used])) if first else found
    return np.array([*map(every.index, found), -1], dtype=np.intp)[codes] if first else codes, every


def factorize(
    column: "pd.Series[Any]", first: Sequence[str] = ()
) -> tuple[NDArray[np.intp], tuple[Label, ...]]:
    """Each cell's position among the sorted labels (−1 if missing), and those labels. `first` overrules the sorting."""
    if column.dtype.kind not in "iu" and _is_numeric(column):
        _numbers(column)
    try:
        codes, found = column.factorize()
    except TypeError as error:
        raise DtvizError("grow_error.unusable", name=_name(column)) from error
    plain = [label.item() if isinstance(label, np.generic) else label for label in found.tolist()]
    values: list[Label] = [label if isinstance(label, Label) else str(label) for label in plain]
    keys: list[Any] = [(0, label) if isinstance(label, Real) else (1, label) for label in values]
    with suppress(ValueError):
        # Numbers that were read as categories still sort as numbers: 2 before 10.
        keys = [(float(label), str(label)) for label in values]
    listed = {label: place for place, label in enumerate(first)}
    order = sorted(range(len(values)), key=lambda at: (listed.get(str(values[at]), len(first)), keys[at]))
    places = np.append(np.argsort(order), -1).astype(np.intp)
    return places[codes], tuple(values[position] for position in order)


def _name(column: "pd.Series[Any]") -> str:
    return shorten(str(column.name))
