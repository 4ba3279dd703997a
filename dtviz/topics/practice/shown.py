"""What the Practice page shows, as its links say it."""

from dtviz.app.setting import number, option
from dtviz.evaluation.holdout import MOST_SEED
from dtviz.topics.practice.catalogue import KINDS, LEVELS


class Shown:
    practice = option("course", "new", "sheets")
    variant = number(1, 0, MOST_SEED)
    number = option(*"123456")
    exercise = option(*KINDS)
    level = option(*map(str, LEVELS))
    source = option("made_up", "table")
