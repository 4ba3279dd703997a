"""Cells as text: padding, missing markers, and labels that differ only in their capitals."""

import unicodedata
from typing import TypeAlias

import pandas as pd

Texts: TypeAlias = "pd.Series[str]"

# `None` is not here: it is a real category in many tables.
DEFAULT_MISSING = ("?", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "#N/A")
# Older Romanian keyboards put a cedilla where the comma belongs.
SAME_LETTERS = str.maketrans("şţ", "șț")
INVISIBLE = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).translate(INVISIBLE).strip()


def tidied(column: Texts) -> Texts:
    """`tidy` for a whole column. Only the cells that are not plain ASCII need the slow way."""
    column = column.str.strip()
    unusual = column.str.contains(r"[^\x00-\x7f]")
    if unusual.any():
        cells = column[unusual]
        column = column.mask(unusual, cells.map({cell: tidy(cell) for cell in cells.unique()}))
    return column


def spelling(label: str) -> str:
    """What all the ways to write one label have in common."""
    return " ".join(tidy(label).casefold().translate(SAME_LETTERS).split())


def spellings(cells: Texts) -> list[list[str]]:
    """The labels that are written in more than one way, each with its commonest spelling first."""
    groups: dict[str, list[str]] = {}
    for label in cells.value_counts(sort=False).sort_values(ascending=False, kind="stable").index:
        groups.setdefault(spelling(label), []).append(label)
    return [group for group in groups.values() if len(group) > 1]
