"""A table with a column of counts for each class, as textbooks print one: finding it, and giving it a line a count."""

import math
import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from dtviz.tables.cells import spelling
from dtviz.tables.table import unused_name
from dtviz.tables.weights import MAX_GROUPS, weights_in
from dtviz.text import ENGLISH, DtvizError, shorten

PAIRS = [
    set(pair.split("/"))
    for pair in (
        *("yes/no", "da/nu", "+/-", "positive/negative", "pos/neg", "pozitiv/negativ", "pozitive/negative"),
        *("true/false", "pass/fail", "passed/failed", "admis/respins", "admitted/rejected", "good/bad"),
        *("survived/died", "alive/dead", "success/failure", "sick/healthy", "spam/ham"),
    )
]
# What may stand around a class's name: `# Yes`, `Count (+)`, `Play = no`.
AROUND = re.compile(
    r".*=|[#()\[\]_:]|\b(?:counts?|number|num|nr|of|de|n|instances|examples|class|clasa)\b\.?"
)
NUMBERED = re.compile(r"(?:class|clasa|c)[ _]?\d|(?:class|clasa) \w+|.+=.+")
TOTALS = {"total", "totals", "sum", "all", "suma"}


def class_columns(frame: pd.DataFrame, usable: Sequence[str]) -> tuple[tuple[str, ...], bool]:
    """The last columns, if they may count each class's rows, and whether their names say so."""
    names = [name for name in usable if spelling(name) not in TOTALS]
    for count in range(min(len(names), MAX_GROUPS), 1, -1):
        last = names[-count:]
        others = frame[[name for name in frame.columns if name not in last and spelling(name) not in TOTALS]]
        whole = all(frame[name].dtype.kind == "i" and frame[name].min() >= 0 for name in last)
        if len(frame) > 1000 or not whole or others.empty or others.duplicated().any():
            continue
        classes = {
            AROUND.sub("", spelling(name).replace("−", "-").replace("–", "-")).strip() for name in last
        }
        stems = {re.sub(r"(=.*|\s\w+|\d)$", "", spelling(name)) for name in last}
        numbered = len(stems) == 1 and all(NUMBERED.fullmatch(spelling(name)) for name in last)
        # Features are called C1 and C2 too, but then they are flags, or the other columns make no groups.
        sizes = others.nunique().tolist()
        grouped = len(sizes) == 1 or max(sizes) < len(frame)
        if classes in PAIRS or (numbered and grouped and frame[last].to_numpy().max() > 1):
            return tuple(last), True
        if len(sizes) > 1 and min(sizes) > 1 and math.prod(sizes) == len(frame):
            return tuple(last), False
    return (), False


def line_for_each_count(frame: pd.DataFrame, counts: Sequence[str]) -> pd.DataFrame:
    """The other columns, then the class and its count. A blank count is 0, and a column of totals goes."""
    if len(counts) < 2 or len(counts) == frame.shape[1]:
        raise DtvizError("read_error.few_counts", names=[*map(shorten, counts)])
    amounts = np.column_stack([weights_in(frame[name].fillna(0), zeros=True) for name in counts])
    others = [name for name in frame.columns if name not in counts and spelling(name) not in TOTALS]
    lines = frame[others].iloc[np.arange(len(frame)).repeat(len(counts))].reset_index(drop=True)
    lines[unused_name(ENGLISH("read.class_column"), others)] = pd.Series([*counts] * len(frame), dtype=str)
    lines[unused_name(ENGLISH("read.count_column"), others)] = amounts.ravel()
    return lines
