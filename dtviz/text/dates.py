"""Dates and times, written the same in every language. player/text.js writes them alike."""

from datetime import datetime, timedelta

DAY = 86400


def date_text(seconds: float, *, clock: bool, whole_days: bool) -> str:
    """`2024-03-31`, `2024-03-31 14:30` or `14:30`, with seconds only if there are any."""
    day, time = (
        (datetime(1970, 1, 1) + timedelta(seconds=seconds)).isoformat(timespec="milliseconds").split("T")
    )
    time = time.removesuffix(".000").removesuffix(":00")
    return time if clock else day if whole_days and not seconds % DAY else f"{day} {time}"
