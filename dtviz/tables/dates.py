"""Dates and times as seconds: since 1970, or since midnight."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import numpy as np
import pandas as pd
from dateutil import parser

from dtviz.engine.data import Flags, Floats, Unit
from dtviz.tables.cells import tidy
from dtviz.tables.kinds import TIME, looks_like_date
from dtviz.text.dates import DAY

DATE_ORDERS = ("dmy", "mdy")
# A date with no year gets one that has a 29th of February.
NO_YEAR = 2000
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# The day that spreadsheets count as 25569 is 1970-01-01.
SPREADSHEET_EPOCH = 25569
DAY_AND_MONTH = re.compile(r"(?<![\d:/.-])(\d{1,2})([-/.]) ?(\d{1,2})[-/.] ?'?\d{2}")
ROMANIAN = {"ian": "jan", "mai": "may", "iun": "jun", "iul": "jul", "noi": "nov"}
MONTH_WORD = re.compile(r"(jan|ian|feb|mar|apr|ma[yi]|[ji]un|[ji]ul|aug|sep|oct|no[vi]|dec)[a-z]*\.?")
# A weekday's name. Romanian's Tuesday starts as March does.
WEEKDAY = re.compile(rf"^(?:mar[tțţ]i|(?!{MONTH_WORD.pattern})[^\W\d]{{3,9}}),? ")


@dataclass(frozen=True)
class DateOrder:
    """Whether 01/02/2024 has its day first. `doubtful` is such a cell, if nothing in its column tells."""

    day_first: bool = True
    doubtful: str = ""
    # False for a column of dates such as 2024-02-01, which has no such order.
    applies: bool = False

    @classmethod
    def of(cls, cells: "pd.Series[Any]", given: str | None) -> "DateOrder":
        if given or cells.dtype.kind in "ifM":
            return cls(given != "mdy", applies=bool(given))
        texts = cells.dropna().astype(str)
        short = texts[~texts.str.match(r"\d{4}")].str.replace(r"[ ,T]+\d{1,2}:\d\d.*", "", regex=True)
        found = [(text, one) for text in short.unique().tolist() if (one := DAY_AND_MONTH.search(text))]
        days, months = (sum(int(one[at]) > 12 for _, one in found) for at in (1, 3))
        # Nobody who writes dates with points puts the month first.
        unsure = (text for text, one in found if one[2] != "." and int(one[1]) != int(one[3]))
        return cls(days >= months, "" if days or months else next(unsure, ""), bool(found))


def seconds(column: "pd.Series[Any]", order: DateOrder) -> Floats:
    """NaN for a cell that is missing, or is no date. A time with a zone is taken to UTC."""
    codes, found = column.factorize()
    values = np.full(len(found) + 1, np.nan)
    texts = pd.Series(found).astype(str).str.strip()
    # pandas reads the standard form quickly, and most others only need turning round.
    turned = r"\3-\2-\1" if order.day_first else r"\3-\1-\2"
    iso = texts.str.replace(r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b", turned, regex=True)
    iso = iso.where(iso.str.match(r"\d{4}-\d\d?-\d\d?"))
    standard = pd.to_datetime(iso, format="ISO8601", utc=True, errors="coerce")
    values[:-1] = (standard - EPOCH).dt.total_seconds().to_numpy(dtype=float, na_value=np.nan)
    rest = np.flatnonzero(np.isnan(values[:-1]))
    values[rest] = [_seconds(text, order.day_first) for text in texts.iloc[rest].tolist()]
    return np.asarray(values[codes])


def lacking_year(column: "pd.Series[Any]", values: Floats) -> Flags:
    """Which of a column's dates, whose `seconds` these are, have been given `NO_YEAR` for want of their own."""
    texts = column.astype(str)
    undated = texts.str.contains(r"[^\W\d]") & ~texts.str.contains(r"2000|[ ,/'-]00(?:[^:\d]|$)")
    return in_no_year(values) & undated.to_numpy(dtype=bool)


def in_no_year(values: Floats) -> Flags:
    start, end = (datetime(year, 1, 1, tzinfo=UTC).timestamp() for year in (NO_YEAR, NO_YEAR + 1))
    return (start <= values) & (values < end)


def unit_of(column: "pd.Series[Any]", values: Floats) -> Unit:
    """How a column of dates is written, and the step that all its values are multiples of."""
    known = values[~np.isnan(values)]
    clock = all(re.fullmatch(TIME, str(cell).strip(), re.IGNORECASE) for cell in column.dropna().head(20))
    steps = (60, 1) if clock else (DAY, 60, 1)
    return Unit(dates="time" if clock else "date", step=next((s for s in steps if not (known % s).any()), 0))


def _seconds(text: str, day_first: bool) -> float:
    text = re.sub(r"^(\d{5,8})\.0$", r"\1", tidy(text).lower())
    if re.fullmatch(r"\d{5}", text):
        return (int(text) - SPREADSHEET_EPOCH) * DAY
    if not (looks_like_date(text) or re.fullmatch(r"\d{8}", text)):
        return np.nan
    clock = re.fullmatch(TIME, text)
    text = MONTH_WORD.sub(lambda month: ROMANIAN.get(month[1], month[1]), WEEKDAY.sub("", text))
    text = re.sub("[年月]", "-", text.removesuffix("日")).strip("-.").upper()
    numbers = DAY_AND_MONTH.search(text)
    with suppress(ValueError, OverflowError):
        default = datetime(1970 if clock else NO_YEAR, 1, 1)
        moment = parser.parse(text, default=default, dayfirst=bool(numbers) and day_first)
        # dateutil would swap a day and a month to make them fit, which one column must not do.
        if not numbers or moment.day == int(numbers[1 if day_first else 3]):
            return float(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    return np.nan
