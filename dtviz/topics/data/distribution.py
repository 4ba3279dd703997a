"""A column at a glance, as a few lines of HTML."""

from difflib import get_close_matches

import numpy as np
import pandas as pd
from markupsafe import Markup

from dtviz.engine import Floats
from dtviz.engine.data import Unit
from dtviz.evaluation.describe import histogram
from dtviz.story import tag
from dtviz.story.conditions import with_unit
from dtviz.text import Translator

BINS = 18
SHOWN_VALUES = 3
MAX_SPELLINGS, COMMON, SHORTEST_WORD = 50, 4, 4


def distribution(
    column: "pd.Series[str] | pd.Series[float]", kind: str, unit: Unit, translate: Translator
) -> list[Markup]:
    """A histogram for numbers, the commonest values for categories, and the first few of anything else."""
    present = column.dropna()
    if present.empty:
        return []
    if kind == "number":
        return _histogram(np.asarray(present, dtype=np.float64), unit, translate)
    if kind != "category":
        return [_line(str(value), "", 0) for value in present.head(SHOWN_VALUES)]
    counts = present.value_counts()
    first = counts.head(SHOWN_VALUES if len(counts) <= SHOWN_VALUES else SHOWN_VALUES - 1)
    listed = [(str(value), count) for value, count in first.items()]
    if rest := len(counts) - len(first):
        listed.append((translate("units.more", count=rest), len(present) - int(first.sum())))
    return [_line(value, translate.count(count), count / len(present)) for value, count in listed]


def likely_typo(column: "pd.Series[str]") -> tuple[str, str] | None:
    """A word that only one row has, and a much commoner one that is spelled nearly alike."""
    counts = {
        str(label): count
        for label, count in column.value_counts().head(MAX_SPELLINGS).items()
        if len(str(label)) < 100
    }
    common = [label for label, count in counts.items() if count >= COMMON]
    for label in (label for label, count in counts.items() if count == 1):
        for near in get_close_matches(label, common, cutoff=0.8):
            # "Group 1" and "Type A" are no slips for "Group 2" and "Type B".
            words = {*label.split()} ^ {*near.split()}
            if all(word.isalpha() and len(word) >= SHORTEST_WORD for word in words):
                return label, near
    return None


def _histogram(values: Floats, unit: Unit, translate: Translator) -> list[Markup]:
    # Whole numbers that are too few for the bins would leave some empty, as if values were absent.
    few = values.max() - BINS < values.min() and not (values % 1).any()
    counts = histogram(values, int(np.ptp(values)) + 1 if few else BINS)
    heights = np.where(counts, np.maximum(4, 100 * counts // counts.max()), 0)
    bars = (tag("span", style=f"height: {height}%") for height in heights)
    ends = (
        tag("span", with_unit(translate.number(float(end)), unit)) for end in (values.min(), values.max())
    )
    return [tag("div", *bars, classes="histogram"), tag("div", *ends, classes="ends")]


def _line(value: str, count: str, share: float) -> Markup:
    name = tag("span", value[:1000], title=value[:1000])
    return tag("div", name, tag("span", count), classes="value", style=f"--share: {share:.0%}")
