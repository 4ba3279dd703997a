"""Tables to download: new rows with their predictions, in a CSV where no cell runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from dtviz.engine import Dataset, Ints, Tree
from dtviz.tables.new_rows import NewRows, read_rows
from dtviz.tables.numbers import looks_like_number
from dtviz.tables.units import WORD
from dtviz.text import Message, Translator, shorten

FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# Labels such as +, - and +/- have nothing to run. Nor has -2°C.
HARMLESS = re.compile(rf"[+\-/]+|[+-]\d[\d.,]* ?(?:{WORD})")
ROWS_AT_ONCE = 10_000


@dataclass(frozen=True)
class Predicted:
    """A file's rows, and each one's place among the answers. They become text only as they are listed."""

    new: NewRows
    header: list[str]
    places: Ints
    answers: list[str]
    notes: list[str]

    @property
    def separator(self) -> str:
        return ";" if self.new.decimal == "," or self.new.separator == ";" else ","

    def rows(self, max_count: int | None = None) -> Iterator[list[str]]:
        """The header, then the rows as they were typed, each with its prediction."""
        yield self.header
        given = self.new.given.iloc[:max_count]
        for first in range(0, len(given), ROWS_AT_ONCE):
            part = slice(first, first + ROWS_AT_ONCE)
            rows, places = given.iloc[part].to_numpy().tolist(), self.places[part].tolist()
            yield from ([*row, self.answers[place]] for row, place in zip(rows, places, strict=False))


def as_text(cell: str) -> str:
    """An apostrophe in front makes a spreadsheet show a cell, not run it. Amounts and bare signs need none."""
    runs = FORMULA_START.match(cell) and not (HARMLESS.fullmatch(cell) or looks_like_number(cell))
    return f"'{cell}" if runs else cell


def to_csv(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    """With a BOM, which Excel needs to read accents. Quoted, so that no other separator can start a cell."""
    text = io.TextIOWrapper(io.BytesIO(), "utf-8-sig", newline="")
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(map(as_text, row) for row in rows)
    return text.detach().getvalue()


def read_for(tree: Tree, content: bytes, sheet: str | None = None) -> NewRows:
    """A file's rows, read for a tree. It needs only the columns that the tree asks about, in any order."""
    return read_rows(tree.data, content, tree.used_features, sheet=sheet)


def predict_file(tree: Tree, new: NewRows, translate: Translator, column: str | None = None) -> Predicted:
    """New rows with the tree's predictions, in a last column named `column`."""
    data, notes = tree.data, list[str](new.notes)
    distinct, places = np.unique(tree.predict(new.columns), return_inverse=True)
    if len(stopped := _stopped(tree, new)):
        notes.append(Message("predict.stopped", count=len(stopped), row=int(stopped[0]) + 1))
    names, column = list(new.given.columns), column or translate("predict.column", target=data.target_name)
    if column in names:
        free = next(name for n in count(2) if (name := f"{column} ({n})") not in names)
        names[names.index(column)] = free
        notes.append(Message("predict.renamed", name=shorten(column), new=shorten(free)))
    answers = [_answer(data, prediction, new.decimal) for prediction in distinct.tolist()]
    return Predicted(new, [*names, column], places, answers, notes)


def _stopped(tree: Tree, new: NewRows) -> Ints:
    """The rows that meet a question with no branch for them."""
    if tree.options.algorithm.missing_values == "fractional":
        found = [rows for node, rows, _ in tree.spread(new.columns) if node.split]
        return np.unique(np.concatenate([np.zeros(0, np.intp), *found]))
    return np.flatnonzero(np.isin(tree.apply(new.columns), [node.id for node in tree.splits]))


def _answer(data: Dataset, prediction: float, decimal: str) -> str:
    """A prediction as a spreadsheet reads it, whatever the language. It keeps 15 digits."""
    answer = prediction if data.classes is None else data.classes[int(prediction)]
    return f"{answer:.15g}".replace(".", decimal) if isinstance(answer, float) else str(answer)
