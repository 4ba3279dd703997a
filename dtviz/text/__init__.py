"""Every sentence a user reads, and how numbers are written in each language."""

from dtviz.text.message import DtvizError, Message
from dtviz.text.numbers import short
from dtviz.text.words import ENGLISH, Words, languages, shorten, words_for

__all__ = ["ENGLISH", "DtvizError", "Message", "Words", "languages", "short", "shorten", "words_for"]
