"""Tables to download: new rows with their predictions, in a CSV where no cell runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from dtviz.engine import Dataset, Node, Tree
from dtviz.tables.new_rows import read_rows
from dtviz.tables.numbers import looks_like_number
from dtviz.text import Message, Words, shorten

FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# Labels such as +, - and +/- have nothing to run.
ONLY_SIGNS = re.compile(r"[+\-/]+")


@dataclass(frozen=True)
class Predicted:
    """A file's rows as they were typed, each with its prediction. The first row is the header."""

    rows: list[list[str]]
    separator: str
    notes: list[str]
    # The rows that came with a label, to score the tree on.
    labelled: Dataset | None


def as_text(cell: str) -> str:
    """An apostrophe in front makes a spreadsheet show a cell, not run it. Numbers and bare signs need none."""
    runs = FORMULA_START.match(cell) and not (ONLY_SIGNS.fullmatch(cell) or looks_like_number(cell))
    return f"'{cell}" if runs else cell


def to_csv(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    """With a BOM, which Excel needs to read accents. Quoted, so that no other separator can start a cell."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def predict_file(tree: Tree, content: bytes, say: Words, column: str | None = None) -> Predicted:
    """The file needs only the columns that the tree asks about, in any order. `column` names the new one."""
    data = tree.data
    new = read_rows(data, content, {node.split.feature for node in tree.nodes if node.split})
    ends = [tree.node(end) for end in tree.apply(new.columns).tolist()]
    answers = {end: _answer(data, end, new.decimal) for end in set(ends)}
    rows = [[*row, answers[end]] for row, end in zip(new.cells.to_numpy().tolist(), ends, strict=True)]
    notes: list[str] = [*new.notes]
    if stopped := [at + 1 for at, end in enumerate(ends) if end.split]:
        notes.append(Message("predict.stopped", count=len(stopped), row=stopped[0]))
    names, column = list(new.cells.columns), column or say("predict.column", target=data.target_name)
    if column in names:
        free = next(name for n in count(2) if (name := f"{column} ({n})") not in names)
        names[names.index(column)] = free
        notes.append(Message("predict.renamed", name=shorten(column), new=shorten(free)))
    separator = ";" if new.decimal == "," or new.separator == ";" else ","
    return Predicted([[*names, column], *rows], separator, notes, new.labelled)


def _answer(data: Dataset, node: Node, decimal: str) -> str:
    """As a spreadsheet reads it, whatever the language. It keeps 15 digits."""
    answer = node.prediction if data.classes is None else data.classes[int(node.prediction)]
    return f"{answer:.15g}".replace(".", decimal) if isinstance(answer, float) else str(answer)
