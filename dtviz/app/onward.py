"""The step that comes naturally after each page."""

from dtviz.app.visit import Visit
from dtviz.registry import TOPICS


def next_step(visit: Visit) -> tuple[str, str] | None:
    """The next page in the menu, with the words that lead to it. After the last, a new table is there to grow."""
    following = [*TOPICS[TOPICS.index(visit.page) + 1 :], *(page for page in TOPICS if page == "grow")]
    return next(((page, visit.translate(f"onward.{page}")) for page in following if page != visit.page), None)
