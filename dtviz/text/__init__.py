"""Every sentence a user reads, and how numbers are written in each language."""

from dtviz.text.message import DtvizError, Message
from dtviz.text.numbers import grouped, short
from dtviz.text.translator import ENGLISH, Translator, distinct, languages, shorten, translator_for

__all__ = [
    "ENGLISH",
    "DtvizError",
    "Message",
    "Translator",
    "distinct",
    "grouped",
    "languages",
    "short",
    "shorten",
    "translator_for",
]
