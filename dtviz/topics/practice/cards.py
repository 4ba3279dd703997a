"""Exercises as the browser gets them, in the app and on a site. practice.js shows and marks them."""

import hashlib
from collections.abc import Sequence
from typing import NotRequired, TypedDict

from dtviz.story.answers import Amount, Answer, Cut, marking
from dtviz.story.parts import Quiz
from dtviz.text import Translator
from dtviz.topics.practice.catalogue import KINDS, LEVELS
from dtviz.topics.practice.exercise import Exercise
from dtviz.topics.practice.markup import given, solution

# When the worked solution opens.
SOLUTIONS = ("tried", "solved", "always", "never")


class Card(TypedDict):
    id: str
    digest: str
    title: str
    intro: str
    given: str
    questions: list[Quiz]
    stepwise: bool
    hint: str
    solution: str
    link: tuple[str, str] | None


class ProgressCell(TypedDict):
    start: str
    level: int
    page: NotRequired[str]
    cards: NotRequired[list[dict[str, str]]]


Progress = list[tuple[str, list[ProgressCell]]]


class ExerciseSet(TypedDict):
    words: dict[str, str]
    saved: dict[str, str]
    progress: Progress
    levels: list[str]
    solution: str
    cards: list[Card]


def card(exercise: Exercise, name: Sequence[object], title: str, address: str, translate: Translator) -> Card:
    """`name` is its kind, its level, and what tells it from the others. It is the same in every language."""
    link = translate("practice.explore" if exercise.page == "compare" else "practice.open_player")
    asked = exercise.questions
    return {
        "id": ".".join(map(str, name)),
        "digest": digest(exercise),
        "title": title,
        "intro": exercise.intro,
        "given": str(given(exercise, translate)),
        "questions": [{**marking(q.answer, translate), "prompt": q.prompt, "key": q.key} for q in asked],
        "stepwise": exercise.stepwise,
        "hint": exercise.hint,
        "solution": str(solution(exercise, translate)),
        "link": (link, address) if address else None,
    }


def digest(exercise: Exercise) -> str:
    """A short name for its right answers."""
    return hashlib.sha256(repr([_right(one.answer) for one in exercise.questions]).encode()).hexdigest()[:12]


def _right(answer: Answer) -> list[str]:
    """The right answer, the same in every language and on every processor."""
    if isinstance(answer, Amount):
        return [f"{answer.value:.6g}"]
    numbers = (
        [end for both in answer.ranges for end in both] if isinstance(answer, Cut) else sorted(answer.right)
    )
    return [f"{number:.6g}" for number in numbers]


def progress_rows(translate: Translator) -> Progress:
    """A row for the course's exercises, and one for each kind, with a cell for each level."""
    rows: Progress = [(translate("practice_player.course"), [{"start": "course.", "level": 1}])]
    for kind in KINDS:
        cells: list[ProgressCell] = [{"start": f"{kind}.{level}.", "level": level} for level in LEVELS]
        rows.append((translate(f"option.exercise.{kind}"), cells))
    return rows


def exercise_set(
    cards: list[Card], progress: Progress, translate: Translator, opens: str = SOLUTIONS[0]
) -> ExerciseSet:
    if opens == "never":
        cards = [
            {**one, "solution": "", "link": None, "questions": [{**q, "key": ""} for q in one["questions"]]}
            for one in cards
        ]
    return {
        "words": translate.section("practice_player"),
        "saved": translate.section("saved"),
        "progress": progress,
        "levels": [translate(f"option.level.{level}") for level in LEVELS],
        "solution": opens,
        "cards": cards,
    }
