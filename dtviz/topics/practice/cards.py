"""Exercises as the browser gets them, in the app and on a site. practice.js shows and marks them."""

from collections.abc import Sequence
from typing import TypedDict

from dtviz.story.answers import marking
from dtviz.story.parts import Quiz
from dtviz.text import Translator
from dtviz.topics.practice.catalogue import KINDS, LEVELS
from dtviz.topics.practice.exercise import Exercise
from dtviz.topics.practice.markup import given, solution

# When the worked solution opens.
SOLUTIONS = ("tried", "solved", "always", "never")


class Card(TypedDict):
    id: str
    title: str
    intro: str
    given: str
    questions: list[Quiz]
    stepwise: bool
    hint: str
    solution: str
    link: tuple[str, str] | None


class Desk(TypedDict):
    words: dict[str, str]
    kinds: list[tuple[str, str]]
    levels: list[str]
    solution: str
    cards: list[Card]


def card(exercise: Exercise, name: Sequence[object], title: str, address: str, translate: Translator) -> Card:
    """`name` is its kind, its level, and what tells it from the others. It is the same in every language."""
    link = translate("practice.explore" if exercise.page == "compare" else "practice.open_player")
    asked = exercise.questions
    return {
        "id": ".".join(map(str, name)),
        "title": title,
        "intro": exercise.intro,
        "given": str(given(exercise, translate)),
        "questions": [{**marking(q.answer, translate), "prompt": q.prompt, "key": q.key} for q in asked],
        "stepwise": exercise.stepwise,
        "hint": exercise.hint,
        "solution": str(solution(exercise, translate)),
        "link": (link, address) if address else None,
    }


def desk(cards: list[Card], translate: Translator, opens: str = SOLUTIONS[0]) -> Desk:
    if opens == "never":
        cards = [
            {**one, "solution": "", "link": None, "questions": [{**q, "key": ""} for q in one["questions"]]}
            for one in cards
        ]
    return {
        "words": translate.section("practice_player"),
        "kinds": [(kind, translate(f"option.exercise.{kind}")) for kind in KINDS],
        "levels": [translate(f"option.level.{level}") for level in LEVELS],
        "solution": opens,
        "cards": cards,
    }
