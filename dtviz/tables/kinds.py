"""What a column is, judged by its name and its cells."""

import re

import numpy as np
import pandas as pd

from dtviz.engine.data import Floats
from dtviz.tables.cells import Texts, spelling
from dtviz.tables.numbers import are_whole

MONTH = r"(?:jan|ian|feb|mar|apr|ma[yi]|[ji]un|[ji]ul|aug|sep|oct|no[vi]|dec)[a-z]{0,7}\.?"
DAY = r"\d{1,2}(?:st|nd|rd|th)?"
YEAR = r"(?:\d{4}|'?\d{2})"
TIME = r"\d{1,2}:\d{2}(?::\d{2}(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:z|utc|gmt)?(?:[+-]\d{2}:?\d{0,2})?"
DATES = (
    r"\d{4}[-/.] ?\d{1,2}[-/.] ?\d{1,2}\.?",
    rf"\d{{1,2}}[-/.] ?\d{{1,2}}[-/.] ?{YEAR}",
    r"(?:19|20)\d\d[-/](?:0[1-9]|1[0-2])|(?:0?[1-9]|1[0-2])[-/](?:19|20)\d\d",
    rf"{DAY}[-/. ]*(?:of )?{MONTH}(?:[-/, ]*{YEAR})?",
    rf"{MONTH}[-/ ]*(?:{DAY}(?:[-/, ]+{YEAR})?|{YEAR})",
    rf"\d{{4}}[-/ ]{MONTH}(?:[-/ ]{DAY})?",
    r"\d{4}年\d{1,2}月(?:\d{1,2}日)?",
)
DATE = re.compile(rf"(?:[^\W\d]{{3,9}},? )?(?:{'|'.join(DATES)})(?:[t, ]+{TIME})?|{TIME}", re.IGNORECASE)

# Names, in English and Romanian, as `words_of` splits them.
ID_WORDS = {"id", "uuid", "rownames", "rowname", "rowid", "unnamed", "crt", "cnp", "matricol"}
COUNTED = {
    *("", "index", "idx", "row", "record", "obs", "observation", "case", "sample", "example", "instance"),
    *("student", "pupil", "patient", "person", "customer", "passenger", "participant", "subject", "item"),
    *("serial", "roll", "sl", "s"),
    *("elev", "pacient", "client", "persoana", "persoană", "exemplu", "rând", "rand"),
}
NUMBER_WORDS = {"no", "nr", "num", "number", "n", "numar", "număr"}
NAME_WORDS = {"name", "names", "surname", "nume", "prenume", "email", "phone", "telefon"}
DATE_WORDS = {"date", "data", "dată", "timestamp", "datetime"}
MEASURES = {
    *("age", "years", "year", "months", "weeks", "days", "hours", "hour", "minutes", "seconds", "time"),
    *("duration", "size", "length", "width", "height", "weight", "mass", "depth", "distance", "speed"),
    *("dose", "level", "temperature", "temp", "price", "score", "grade", "count", "amount", "quantity"),
    *("value", "experience", "degree", "rooms", "income", "salary", "km", "cm", "kg"),
    *("feature", "attribute", "var", "variable", "input"),
    *("vârstă", "vârsta", "varsta", "ani", "an", "anul", "luni", "zile", "ore", "oră", "minute", "timp"),
    *("durata", "mărime", "lungime", "înălțime", "greutate", "distanță", "viteză", "doză", "nivel"),
    *("temperatură", "preț", "pret", "scor", "notă", "nota", "valoare", "venit", "salariu", "atribut"),
}

# Fewer rows can run 1, 2, 3 by chance.
MIN_ROWS_COUNTED = 5
# A smaller table can have a different category in every row by chance.
MIN_ROWS_FOR_NAMES = 6
MANY_CATEGORIES, MAX_CATEGORIES = 30, 1000
SENTENCE_LETTERS = 30


def looks_like_date(cell: str) -> bool:
    return len(cell) < 60 and bool(DATE.fullmatch(cell))


def number_kind(name: str | None, values: Floats, *, leads: bool) -> str:
    """`number`, `id` or `date`, mostly by the column's name. `leads`: whether it is the first of several columns."""
    if not are_whole(values):
        return "number"
    words = words_of(name or "")
    # As 20240115, or as a spreadsheet's count of days.
    spans = [(19000101, 21001231)]
    if words[-1] == "date" or DATE_WORDS.issuperset(words):
        spans.append((20000, 60000))
    if DATE_WORDS & {*words} and any(low <= values.min() and values.max() <= high for low, high in spans):
        return "date"
    distinct = len(pd.unique(values))
    counts_up = distinct == len(values) > 1 and float(values.max()) - float(values.min()) == distinct - 1
    if not name:
        counter = leads and (counts_up and distinct >= MIN_ROWS_FOR_NAMES if name is None else True)
        return "id" if counter and distinct == len(values) else "number"
    if ID_WORDS & {words[0], words[-1]} or name.lower().removesuffix("id") in COUNTED - {name.lower()}:
        return "id" if 2 * distinct > len(values) else "number"
    if words[0] in COUNTED and NUMBER_WORDS.issuperset(words[1:]):
        return "id" if counts_up or (leads and distinct == len(values)) else "number"
    numbered = words[-1] in NUMBER_WORDS or (words[0] in NUMBER_WORDS and words[-1] in COUNTED)
    return "id" if numbered and counts_up and leads else "number"


def numbers_examples(name: str | None, values: Floats) -> bool:
    """Whether a column is called just `No.` or `Nr.` and rises, as row numbers do with some rows taken out."""
    named = words_of(name or "") in (["no"], ["nr"])
    return named and are_whole(values) and bool((np.diff(values) > 0).all())


def counts_rows(name: str, values: Floats) -> bool:
    """Whether a column runs 1, 2, 3 (or from 0) down the rows, and is not named as something measured."""
    if len(values) < MIN_ROWS_COUNTED or values[0] not in (0, 1) or (np.diff(values) != 1).any():
        return False
    # One letter, as in `x` and `A1`, is a variable.
    return not (is_measure(name) or re.fullmatch(r"[a-hl-mo-z]_?\d*", name.lower()))


def is_measure(name: str) -> bool:
    """Whether a name is that of something measured, by one of its words or by a unit in brackets."""
    return bool(MEASURES.intersection(map(spelling, words_of(name))) or re.search(r"[(\[]", name))


def text_kind(name: str | None, cells: Texts) -> str:
    """The kind of a column whose filled cells are not all numbers."""
    labels = cells.unique()
    rows, distinct = len(cells), len(labels)
    some = labels[:: max(1, distinct // 100)].tolist()
    if 5 * sum(map(looks_like_date, some)) >= 4 * len(some):
        return "date"
    words = words_of(name or "")
    hinted = (
        name == "" or (ID_WORDS | NAME_WORDS) & {*words} or (name and words[0] in COUNTED and len(words) == 1)
    )
    if distinct > 1 and 2 * distinct > rows and sum(map(len, some)) > SENTENCE_LETTERS * len(some):
        return "text" if rows >= MIN_ROWS_FOR_NAMES else "category"
    if hinted and distinct > 1 and (distinct == rows or 2 * distinct > rows >= 2 * MIN_ROWS_FOR_NAMES):
        return "id"
    if rows >= MIN_ROWS_FOR_NAMES and 10 * distinct >= 9 * rows:
        return "id"
    many = distinct > MAX_CATEGORIES or (distinct > MANY_CATEGORIES and 5 * distinct > 2 * rows)
    return "text" if many else "category"


def words_of(name: str) -> list[str]:
    """`PassengerId` is "passenger" and "id". A name with no letters, such as `#`, is one empty word."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()) or [
        "" if name == "#" else name
    ]
