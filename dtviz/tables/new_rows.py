"""`read_rows`: the one way in for rows that a tree has not seen, whether typed, in a file or in a DataFrame."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from dtviz import progress
from dtviz.engine import Dataset, Feature
from dtviz.engine.data import Floats
from dtviz.tables.cells import spelling, unaccented
from dtviz.tables.conventions import USUAL, Conventions
from dtviz.tables.counts import line_for_each_count
from dtviz.tables.dates import DateOrder, in_no_year, lacking_year, seconds
from dtviz.tables.encode import column_of
from dtviz.tables.limits import MAX_CLASSES
from dtviz.tables.new_file import file_cells, table_cells
from dtviz.tables.new_labels import label_codes
from dtviz.tables.new_numbers import NewNumbers, mark_name
from dtviz.tables.numbers import OTHER_MARK
from dtviz.tables.read import content_of
from dtviz.tables.table import Reading, Table, as_typed
from dtviz.tables.units import times
from dtviz.tables.weights import weights_in
from dtviz.text import DtvizError, Message, shorten

MAX_NAMED = 8
AMBIGUOUS = ("new_rows.two_marks", "new_rows.other_file")


@dataclass(frozen=True, eq=False)
class NewRows:
    # As `Tree.apply` takes them. A category that training never saw has a position past the last.
    columns: list[Floats]
    notes: list[Message]
    # The rows that have a label, if any do. New classes and categories follow the training table's.
    labelled: Dataset | None
    # How the rows are written, for whoever writes more beside them.
    decimal: str
    separator: str | None
    given: pd.DataFrame = field(repr=False)
    # The one that was read, if the rows came from a workbook.
    sheet: str | None = None
    # The columns that were read, as the rows spell their names.
    used: Collection[str] = ()

    def in_decimal(self, mark: str) -> "NewRows":
        """A workbook's numbers have no decimal mark of their own, so they are written with this one."""
        if self.sheet is None:
            return self
        given = self.given.replace(r"^(-?\d+)\.(\d*[1-9](?:e[-+]\d+)?)$", rf"\1{mark}\2", regex=True)
        return replace(self, given=given, decimal=mark)

    @cached_property
    def cells(self) -> pd.DataFrame:
        """Every column, as the text that was typed."""
        return as_typed(self.given, self.decimal)


def read_rows(
    data: Dataset,
    source: bytes | pd.DataFrame | Table,
    needed: Collection[int] | None = None,
    *,
    labels: bool = True,
    keyboard: bool = False,
    sheet: str | None = None,
) -> NewRows:
    """Read rows as `data`'s own table was read. Where that shows no decimal mark or order of dates, the rows do.

    The features in `needed` (None: all) must be there. Any other is missing where it is absent or unreadable.
    With `labels=False`, the target's column is ignored. Rows from a `keyboard` may have either decimal mark.
    """
    with progress.part(0, 0.4):
        reader = _Reader(data, source, keyboard, sheet)
    try:
        return _rows_of(reader, needed, labels)
    except DtvizError as error:
        if reader.may_have_commas and error.message.key in AMBIGUOUS:
            with suppress(DtvizError):
                return _rows_of(reader.with_commas(), needed, labels)
        raise


def _rows_of(reader: "_Reader", needed: Collection[int] | None, labels: bool) -> NewRows:
    data = reader.data
    wanted = range(len(data.features)) if needed is None else needed
    names = [feature.name for at, feature in enumerate(data.features) if at in wanted]
    if absent := [name for name in names if name not in reader.columns]:
        found = _some([shorten(name) for name in reader.given.columns])
        raise DtvizError("new_rows.absent", names=_some([shorten(name) for name in absent]), found=found)
    with progress.part(0.4, 1):
        features = [reader.read(one, at in wanted) for at, one in enumerate(progress.each(data.features))]
    labelled = None
    if labels:
        labelled = reader.labelled(features) if data.target_name in reader.columns else reader.counted()
    if not reader.keyboard:
        reader.refuse_ambiguous()
    columns = [feature.values for feature in features]
    blank = np.flatnonzero(np.logical_and.reduce([np.isnan(values) for values in columns]))
    if len(blank) and names:
        reader.notes.append(Message("new_rows.blank", count=len(blank), rows=_rows(blank)))
    file, used = reader.file, {*reader.columns.values(), *reader.counts.values()}
    return NewRows(
        columns, reader.notes, labelled, reader.decimal, file.separator, reader.given, file.sheet, used
    )


class _Reader:
    def __init__(
        self, data: Dataset, source: bytes | pd.DataFrame | Table, keyboard: bool, sheet: str | None
    ) -> None:
        self.keyboard = keyboard
        # Where the catalogue has the words for a bad cell. A typed row has no number to name.
        self.section = "typed_row" if keyboard else "new_rows"
        self.data = data
        self.conventions = data.reading if isinstance(data.reading, Conventions) else USUAL
        self.table = source if isinstance(source, Table) else None
        features, self.file = [feature.name for feature in data.features], Reading()
        if isinstance(source, pd.DataFrame):
            self.given = source.rename(columns=str).reset_index(drop=True)
        elif isinstance(source, Table):
            own = source.conventions is self.conventions or source.conventions.counts
            self.given = (source.frame if own else table_cells(source)).reset_index(drop=True)
            if source.conventions.missing != USUAL.missing:
                missing = self.conventions.missing | source.conventions.missing
                self.conventions = replace(self.conventions, missing=missing)
        else:
            self.given, self.file = file_cells(
                content_of(source), features, data.target_name, self.conventions, sheet
            )
        if self.file.declared:
            missing = self.conventions.missing.union(self.file.markers)
            self.conventions = replace(self.conventions, missing=missing)
        self.columns = _paired(
            [*features, data.target_name, *filter(None, [data.weights_name])], list(self.given.columns)
        )
        self.counts = _paired(self.conventions.counts, list(self.given.columns))
        self.notes = list(self.file.notes)
        # Each number column, its training values, and whether anything rests on it.
        self.numbers: list[tuple[NewNumbers, Floats, bool]] = []
        self.commas = False

    def with_commas(self) -> Self:
        """A reader that starts again, and takes the comma for the decimal mark."""
        other = copy(self)
        other.commas, other.notes, other.numbers = True, list(self.file.notes), []
        return other

    @property
    def may_have_commas(self) -> bool:
        """A workbook or a DataFrame has no decimal mark to hold a file to. Semicolons suggest commas."""
        return not self.commas and self.conventions.separator is None and self.file.separator == ";"

    @property
    def decimal(self) -> str:
        usual = "," if self.commas else self.conventions.decimal
        marks = {mark for new, _, _ in self.numbers for mark, cells in new.showing.items() if len(cells)}
        return marks.pop() if len(marks) == 1 else usual

    def read(self, feature: Feature, needed: bool, unseen: str = "unseen") -> Feature:
        if feature.name not in self.columns:
            return replace(feature, values=np.full(len(self.given), np.nan))
        column = column_of(self.given, self.columns[feature.name])
        if feature.unit.dates:
            return replace(feature, values=self._dates(feature, column, needed))
        if feature.categories is None:
            return replace(feature, values=self._numbers(feature, column, needed))
        decimal = self.conventions.notation(feature.name).decimal
        values, categories = label_codes(column, feature.categories, decimal, self.conventions)
        found = Feature(feature.name, values, categories)
        if needed:
            self.notes += _unseen(found, len(feature.categories), f"{self.section}.{unseen}")
        return found

    def labelled(self, features: Sequence[Feature]) -> Dataset | None:
        data = self.data
        trained = Feature(data.target_name, data.target.astype(np.float64), data.classes)
        target = self.read(trained, needed=True, unseen="unseen_class")
        if (new := len(target.categories or ()) - len(data.classes or ())) > MAX_CLASSES:
            raise DtvizError("new_rows.too_many_classes", name=shorten(target.name), count=new)
        rows = np.flatnonzero(~np.isnan(target.values))
        weights = self._weights()
        if weights is not None:
            rows = rows[weights[rows] > 0]
        if not len(rows):
            return None
        whole = len(rows) == len(self.given)
        return Dataset(
            tuple(features if whole else (replace(one, values=one.values[rows]) for one in features)),
            target.values[rows].astype(data.target.dtype),
            data.target_name,
            target.categories,
            rows,
            dropped=int(np.isnan(target.values).sum()),
            weights=None if weights is None else weights[rows],
            weights_name=None if weights is None else data.weights_name,
            reading=data.reading,
        )

    def counted(self) -> Dataset | None:
        """The labelled rows of a file that has a column of counts for each class, as the training table had."""
        counts = self.counts
        if not counts or len(counts) < len(self.conventions.counts):
            return None
        amounts = {name: self.given[given].replace("", "0") for name, given in counts.items()}
        frame = self.given.drop(columns=list(counts.values())).assign(**amounts)
        return read_rows(self.data, line_for_each_count(frame, self.conventions.counts), ()).labelled

    def _weights(self) -> NDArray[Any] | None:
        """The rows' weights, if they have the training table's column of weights."""
        name = self.data.weights_name
        if name is None or name not in self.columns:
            return None
        trained = Feature(name, np.asarray(self.data.weights, dtype=np.float64))
        return weights_in(pd.Series(self.read(trained, needed=True).values, name=name))

    def _dates(self, feature: Feature, column: "pd.Series[Any]", needed: bool) -> Floats:
        order = self.conventions.dates.get(feature.name, DateOrder())
        if not order.applies:
            order = DateOrder.of(column, None)
            if needed and order.doubtful:
                self.notes.append(
                    Message("new_rows.day_first", name=shorten(feature.name), cell=order.doubtful)
                )
        values = seconds(column, order)
        if in_no_year(values).any() and not in_no_year(feature.values).any():
            values = np.where(lacking_year(column, values), np.nan, values)
        filled = column.notna() & ~column.astype(str).str.strip().isin(self.conventions.missing)
        if needed and len(wrong := np.flatnonzero(np.isnan(values) & filled.to_numpy())):
            cell, row = shorten(str(column.iloc[wrong[0]])), int(wrong[0]) + 1
            example = "14:30" if feature.unit.dates == "time" else "2024-03-31"
            raise DtvizError(
                f"{self.section}.not_a_date", name=shorten(feature.name), row=row, cell=cell, example=example
            )
        return values

    def _numbers(self, feature: Feature, column: "pd.Series[Any]", needed: bool) -> Floats:
        notation, name = self.conventions.notation(feature.name), self.columns[feature.name]
        if self.table is not None and name in self.table.conventions.notations:
            # What the caller has read beyond doubt stays as it is.
            theirs = self.table.conventions.notations[name]
            if theirs.settled and theirs.suffix == notation.suffix:
                column = self.table.frame[name]
            notation = replace(
                notation,
                strays=notation.strays or theirs.strays,
                stray_units=notation.stray_units or theirs.stray_units,
            )
        by_points = notation.grouped and notation.decimal == "," and self.conventions.separator is None
        if not self.file.typed:
            notation = replace(notation, decimal=".", grouped=False)
        elif self.commas:
            notation = replace(notation, decimal=",", grouped=False)
        new = NewNumbers.of(feature.name, column, notation, self.conventions.missing)
        if needed:
            new.refuse_words(self.section)
        if self.keyboard or self.file.sheet is not None:
            new = new.as_typed(feature.values, grouped=by_points and not self.keyboard)
        new = new.as_shares(feature.values)
        if self.file.sheet is not None and new.are_stored_shares(feature.values):
            new = replace(new, values=times(new.values, np.full(len(new.values), 100)))
            self.notes.append(Message("new_rows.shares", name=shorten(feature.name)))
        self.numbers.append((new, feature.values, needed))
        self.notes += [
            *new.notes(feature.values),
            *(new.maybe_percent(feature.values, self.section) if needed or self.keyboard else ()),
        ]
        return new.without_markers(self.conventions.missing, feature.values)

    def refuse_ambiguous(self) -> None:
        """Refuse a cell such as `8,125` where the rows seem to use the other decimal mark: it could be either."""
        foreign = self.given.shape[1] > 1 and self.file.separator not in (None, self.conventions.separator)
        for new, trained, needed in self.numbers:
            # Which mark the file has must not depend on the columns that the tree asks about.
            if not (needed or self.may_have_commas) or not new.two_ways.any():
                continue
            mark = new.notation.decimal
            for other, _, _ in self.numbers:
                evidence = other.showing[OTHER_MARK[mark]]
                if len(evidence) and other.notation.decimal == mark and not other.notation.mixed:
                    sign = {f"other_{key}": value for key, value in other.first(evidence).items()}
                    raise DtvizError(
                        "new_rows.two_marks", **new.first(new.ambiguous), **sign, mark=mark_name(mark)
                    )
            confirmed = not self.commas and any(len(other.showing[mark]) for other, _, _ in self.numbers)
            if foreign and not confirmed and len(cells := new.ambiguous[new.unlikely(trained)]):
                raise DtvizError("new_rows.other_file", **new.first(cells), mark=mark_name(mark))


def _paired(names: Sequence[str], given: Sequence[str]) -> dict[str, str]:
    """The given column for each name: its namesake, or else the only one that differs in spelling or accents."""
    pairs = {name: name for name in set(names) & set(given)}
    for form in (spelling, lambda name: unaccented(spelling(name))):
        spare, taken = dict[str, list[str]](), set(pairs.values())
        for name in given:
            if name not in taken:
                spare.setdefault(form(name), []).append(name)
        near = {name: spare.pop(form(name), []) for name in names if name not in pairs}
        pairs |= {name: found[0] for name, found in near.items() if len(found) == 1}
    return pairs


def _unseen(feature: Feature, trained: int, key: str) -> Iterator[Message]:
    name, new = shorten(feature.name), (feature.categories or ())[trained:]
    known = {unaccented(spelling(str(one))): one for one in (feature.categories or ())[:trained] if new}
    for at, label in enumerate(new[:MAX_NAMED], trained):
        rows = np.flatnonzero(feature.values == at)
        said = Message(key, name=name, cell=shorten(str(label)), count=len(rows), rows=_rows(rows))
        near = known.get(unaccented(spelling(str(label))))
        yield said if near is None else Message("new_rows.near", said=said, known=shorten(str(near)))
    if len(new) > MAX_NAMED:
        yield Message("new_rows.more_unseen", name=name, count=len(new) - MAX_NAMED)


def _rows(rows: Collection[int]) -> list[str]:
    return _some([str(row + 1) for row in rows])


def _some(items: Sequence[str]) -> list[str]:
    more = len(items) - MAX_NAMED
    return [*items[:MAX_NAMED], *([Message("units.more", count=more)] if more > 0 else [])]
