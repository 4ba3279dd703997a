"""Tables to download: new rows with their predictions, in a CSV where no cell runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dtviz.engine import Feature, Tree
from dtviz.story.conditions import Wording
from dtviz.tables import read_table
from dtviz.tables.encode import encode_rows
from dtviz.tables.table import as_typed
from dtviz.text import DtvizError, Message, Words, shorten

FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
SIGNED_NUMBER = re.compile(r"[+-]\d*[.,]?\d+([eE][+-]?\d+)?")


@dataclass(frozen=True)
class Predicted:
    """A file's rows as they were typed, each with its prediction. The first row is the header."""

    rows: list[list[str]]
    separator: str
    notes: list[str]


def as_text(cell: str) -> str:
    """An apostrophe in front makes a spreadsheet show a cell, not run it. Plain numbers need none."""
    return f"'{cell}" if FORMULA_START.match(cell) and not SIGNED_NUMBER.fullmatch(cell) else cell


def to_csv(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    """With a BOM, which Excel needs to read accents. Quoted, so that no other separator can start a cell."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def predict_file(tree: Tree, content: bytes, say: Words) -> Predicted:
    """The file needs only the columns that the tree asks about, in any order."""
    data, first = tree.data, read_table(content)
    used = [data.features[f] for f in sorted({node.split.feature for node in tree.nodes if node.split})]
    if not first.reading.header and {feature.name for feature in used} <= set(
        as_typed(first.frame[:1]).iloc[0]
    ):
        first = read_table(content, header=1)
    header, names = first.reading.header, list(first.frame.columns)
    if absent := [shorten(feature.name) for feature in used if feature.name not in names]:
        raise DtvizError("predict.absent", names=say.some(absent))
    kinds = {feature.name: "number" if feature.categories is None else "category" for feature in used}
    table = read_table(content, header=header, kinds=kinds)
    frame = pd.DataFrame({feature.name: np.nan for feature in data.features}, index=table.frame.index)
    for feature in used:
        frame[feature.name] = _in_known_case(table.frame[feature.name], feature)
    ends = [tree.node(end) for end in tree.apply(encode_rows(data, frame)).tolist()]
    mark, wording = table.reading.decimal or ".", Wording(data, say, width=None)
    answers = [
        wording.prediction(end) if data.classes else f"{end.prediction:.12g}".replace(".", mark)
        for end in ends
    ]
    typed = read_table(
        content, header=header, kinds=dict.fromkeys(names, "text"), missing=(), merge_case=False
    )
    cells = as_typed(typed.frame if len(typed.frame) == len(frame) else table.frame)
    rows = [[*row, answer] for row, answer in zip(cells.to_numpy().tolist(), answers, strict=True)]
    stopped = sum(end.split is not None for end in ends)
    notes = [*table.warnings, *[Message("predict.stopped", count=stopped)] * bool(stopped)]
    separator = ";" if mark == "," or table.reading.separator == ";" else ","
    return Predicted(
        [[*cells.columns, say("predict.column", target=data.target_name)], *rows], separator, notes
    )


def _in_known_case(cells: "pd.Series[str]", feature: Feature) -> "pd.Series[str]":
    """`sunny` as the table's own `Sunny`, unless the table has both."""
    if feature.categories is None:
        return cells
    known = [str(label) for label in feature.categories]
    spelled = {label.casefold(): label for label in known} | {label: label for label in known}
    return cells.astype(object).map(
        lambda c: spelled.get(c, spelled.get(c.casefold(), c)), na_action="ignore"
    )
