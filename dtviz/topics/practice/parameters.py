"""The Practice page's link parameters."""

from dtviz.evaluation.holdout import MAX_SEED
from dtviz.session.settings import Setting, number, option
from dtviz.topics.practice.cards import SOLUTIONS
from dtviz.topics.practice.catalogue import KINDS, LEVELS, MAX_VARIANTS


def _read_kinds(text: str) -> tuple[str, ...]:
    return () if text == "none" else tuple(map(option(*KINDS).read, text.split(",")))


class Parameters:
    practice = option("course", "new", "sheets")
    variant = number(1, 0, MAX_SEED)
    variants = number(2, 1, MAX_VARIANTS)
    kinds = Setting[tuple[str, ...]]("view", KINDS[:5], _read_kinds, lambda kinds: ",".join(kinds) or "none")
    number = option(*"123456")
    exercise = option(*KINDS)
    level = option(*map(str, LEVELS))
    source = option("table", "made_up")
    rules = option("mixed", "gini", "entropy", "id3")
    solution = option(*SOLUTIONS)
