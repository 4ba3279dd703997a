"""Cells as text: padding, missing markers, and labels that differ only in their capitals."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Texts: TypeAlias = "pd.Series[str]"

# `None` is not here: it is a real category in many tables.
DEFAULT_MISSING = ("?", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "#N/A")
# What a spreadsheet shows for a formula that failed. These are missing whatever the markers are.
FAILED = ("#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!")
ALWAYS_MISSING = frozenset(("", *FAILED))
# Older Romanian keyboards put a cedilla where the comma belongs.
SAME_LETTERS = str.maketrans("şţ", "șț")
TRIMMINGS = re.compile(r"^'(.+)'$|(?<=\w)[.,;。]$")
INVISIBLE = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})


def tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).translate(INVISIBLE).strip()


def arrow(column: Texts) -> pa.Array:
    """The cells as an Arrow array, for pyarrow's functions on whole columns."""
    return pa.array(column, pa.large_string())


def flags(found: pa.Array) -> NDArray[np.bool_]:
    return np.array(found, dtype=bool)


def tidied(column: Texts) -> Texts:
    """`tidy` for a whole column. Only the cells that are not plain ASCII need the slow way."""
    column = column.str.strip()
    unusual = ~flags(pc.string_is_ascii(arrow(column)))
    if unusual.any():
        cells = column[unusual]
        column = column.mask(unusual, cells.map({cell: tidy(cell) for cell in cells.unique()}))
    return column


def varies(column: "pd.Series[Any]") -> bool:
    """Whether a column has two different values, missing cells apart."""
    return len({cell for cell in column.array[:20].tolist() if cell == cell}) > 1 or column.nunique() > 1


def folded(label: str) -> str:
    """A label without its capitals and its padding."""
    return " ".join(tidy(label).casefold().translate(SAME_LETTERS).split())


def spelling(label: str) -> str:
    """A label's normalised form, which all the ways to write it share: `Cluj`, `cluj.`, `'Cluj'` and `Ｃｌｕｊ`."""
    return TRIMMINGS.sub(r"\1", folded(unicodedata.normalize("NFKC", label)))


def unaccented(label: str) -> str:
    return "".join(sign for sign in unicodedata.normalize("NFD", label) if not unicodedata.combining(sign))


def spellings(cells: Texts, form: Callable[[str], str] = spelling) -> list[list[str]]:
    """The labels that are written in more than one way, each with its commonest spelling first."""
    groups: dict[str, list[str]] = {}
    for label in cells.value_counts(sort=False).sort_values(ascending=False, kind="stable").index:
        groups.setdefault(form(label), []).append(label)
    return [group for group in groups.values() if len(group) > 1]
