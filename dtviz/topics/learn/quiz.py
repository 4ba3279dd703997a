"""A question as data, so that the player can mark an answer with no server."""

import math

from dtviz.story.answers import Amount, Mark, Pick
from dtviz.story.questions import key_text
from dtviz.text import Words
from dtviz.topics.learn.parts import Quiz, Reply

MOST_PLACES = 9


def quiz(prompt: str, answer: Amount | Pick, say: Words) -> Quiz:
    if isinstance(answer, Pick):
        options, key = list(answer.options), answer.options[min(answer.right)]
        replies = [_reply(at, answer.mark(at), say) for at in range(len(options))]
    else:
        options, key = [], key_text(answer.value, say)
        marks = {float(text): answer.mark(text) for text in _likely(answer)}
        replies = [_reply(value, mark, say) for value, mark in marks.items() if mark.verdict != "wrong"]
    return {
        "prompt": prompt,
        "options": options,
        "replies": replies,
        "wrong": say("mark.wrong"),
        "unreadable": say("mark.unreadable"),
        "key": say("learn.key", answer=key),
    }


def _likely(answer: Amount) -> list[str]:
    """The answer and each usual mistake: in full, and rounded or cut off at any place."""
    texts = []
    for value in (*answer.mistakes.values(), answer.value):
        for places in range(1, MOST_PLACES):
            texts += [f"{math.floor(value * 10**places + up) / 10**places:.{places}f}" for up in (0, 0.5)]
        texts.append(f"{value:.15f}")
    return texts


def _reply(value: float, mark: Mark, say: Words) -> Reply:
    sentences = [say(f"mark.{mark.verdict}"), *(say(f"mistake.{name}") for name in mark.mistakes[:1])]
    return {"value": value, "right": mark.verdict == "right", "text": " ".join(sentences)}
