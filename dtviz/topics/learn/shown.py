"""What the Learn page shows, as its links say it."""

from dtviz.app.setting import option
from dtviz.topics.learn.lesson import QUESTIONS, SCREENS


class Shown:
    screen = option(*SCREENS, QUESTIONS)
