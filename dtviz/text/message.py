"""Sentences that are made before the reader's language is known."""

from __future__ import annotations

from functools import partial
from typing import Any

from dtviz.text.translator import ENGLISH, Phrase


class Message(Phrase):
    """An English string that remembers its catalogue key, so `Translator.message` can say it in another language."""

    def __new__(cls, key: str, /, **values: object) -> Message:
        message = super().__new__(cls, ENGLISH(key, **values))
        message.key, message.values = key, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, self.key, **self.values), ()


class DtvizError(Exception):
    """Base of every error that a user's input can cause. Its text names the cause and the remedy."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.message = Message(key, **values)
        super().__init__(self.message)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.message.key, **self.message.values), ()
