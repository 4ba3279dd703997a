"""Variants of an exercise that differ in their answers, so that copying a neighbour's does not help."""

import zlib
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count

from dtviz import progress
from dtviz.story.answers import Amount, Answer, Cut, Pick
from dtviz.text import DtvizError, Message, Translator
from dtviz.topics.practice.catalogue import Material, new_exercise
from dtviz.topics.practice.drawing import is_small
from dtviz.topics.practice.exercise import Exercise

# How many are drawn in search of new answers, and how many once a kind has no new ones left.
TRIES, FEW_TRIES = 24, 2
MAX_STRETCH = 24
# How many of the first exercises a later one is held against.
COMPARED = 8


def variants(
    kind: str, level: int, seed: int, translate: Translator, material: Material | None
) -> Iterator[Exercise]:
    """Each has answers that no earlier one accepts, while there are such; then other exact answers; then the rarest."""
    made, seen, stretch, avoid_copies, tries = list[list[Answer]](), Counter[Hashable](), 0, True, TRIES
    for number in count(1):
        drawn = [] if number > 1 else [new_exercise(kind, level, f"{seed} 1", translate, material)]
        for turn in range(tries if number > 1 else 0):
            more = min(stretch + turn // 4, MAX_STRETCH)
            with suppress(DtvizError):
                name = f"{seed} {number} {turn}" if turn else f"{seed} {number}"
                extra = more - more // 2 if turn % 2 else more
                drawn.append(new_exercise(kind, level, name, translate, material, extra))
                if not seen[_signature(drawn[-1])] and not (avoid_copies and _can_be_copied(drawn[-1], made)):
                    drawn, stretch = drawn[-1:], more if turn else max(more - 1, 0)
                    break
        else:
            avoid_copies = number == 1
        drawn = drawn or [new_exercise(kind, level, f"{seed} 1", translate, material)]
        exercise = min(drawn, key=lambda one: seen[_signature(one)])
        only_picks = all(isinstance(question.answer, Pick) for question in exercise.questions)
        one_pick = only_picks and len(exercise.questions) == 1
        # A lone pick has few answers, so the first repeat says that they have run out.
        if used_up := seen[_signature(exercise)] > (0 if one_pick else 1):
            tries = FEW_TRIES
        stretch = 0 if one_pick or (only_picks and used_up) else stretch
        seen[_signature(exercise)] += 1
        made.append([question.answer for question in exercise.questions])
        yield exercise


def numbered(
    kind: str, level: int, number: int, translate: Translator, material: Material | None
) -> Exercise:
    """The exercise with this number. Where a small table would repeat one of the first, it loses a few rows."""
    make = partial(new_exercise, kind, level, translate=translate, material=material)
    exercise = make(number)
    if material and material.tree and is_small(material.tree.data):
        first = (_signature(make(earlier)) for earlier in range(1, min(number, COMPARED + 1)))
        with suppress(DtvizError):
            return make(number, stretch=1 + number % 4) if _signature(exercise) in first else exercise
    return exercise


def _given(answer: Answer) -> float | str:
    """What a student who has it right would write."""
    if isinstance(answer, Pick):
        return answer.options[min(answer.right)]
    return sum(answer.ranges[0]) / 2 if isinstance(answer, Cut) else float(f"{answer.value:.9g}")


def _signature(exercise: Exercise) -> Hashable:
    """Its numbers; or its options, if it asks for no number."""
    answers = [question.answer for question in exercise.questions]
    amounts = [answer for answer in answers if isinstance(answer, Amount) and not answer.exact]
    return tuple(map(_given, amounts or answers))


def code_of(sheet: Mapping[str, Exercise]) -> str:
    """Four signs that tell one sheet from another, by its kinds, numeric answers and trees, in any language."""
    parts = [
        (
            kind,
            [f"{_given(asked.answer):.6g}" for asked in one.questions if not isinstance(asked.answer, Pick)],
            one.tree and sorted(node.size for node in one.tree.nodes),
        )
        for kind, one in sheet.items()
    ]
    return f"{zlib.crc32(repr(parts).encode()) % 16**4:04X}"


def _can_be_copied(exercise: Exercise, earlier: list[list[Answer]]) -> bool:
    """Whether it would take an earlier variant's answer to its first question that asks for a number."""
    for at, question in enumerate(exercise.questions):
        if isinstance(question.answer, Amount) and not question.answer.exact:
            right = [band for band in question.answer.bands if band.verdict == "right"]
            others = (answers[at] for answers in earlier if at < len(answers))
            theirs = [other.value for other in others if isinstance(other, Amount)]
            return any(band.low <= value <= band.high for band in right for value in theirs)
    return False


@dataclass(frozen=True)
class Homework:
    """Some variants of some kinds. A variant does not change when more variants or other kinds are asked for."""

    level: int
    seed: int
    # The table's name, or "" for made-up ones.
    table: str
    exercises: dict[str, list[Exercise]]
    notes: list[Message]


def homework(
    kinds: Sequence[str],
    level: int,
    many: int,
    seed: int,
    translate: Translator,
    material: Material | None,
    table: str,
    run: progress.Runner[tuple[list[Exercise], list[Message]]] = progress.in_turn,
) -> Homework:
    made = run([partial(_of_kind, kind, level, many, seed, translate, material) for kind in kinds])
    exercises = {kind: own for kind, (own, _) in zip(kinds, made, strict=True)}
    notes = [note for _, notes in made for note in notes]
    whole = {kind: own[0] for kind, own in exercises.items() if not own[0].drawn or own[0].drawn.whole}
    telling = [Message(f"option.exercise.{kind}") for kind, one in whole.items() if one.shows_tree]
    if 0 < len(telling) < sum(bool(one.drawn or one.shows_tree) for one in whole.values()):
        notes.append(Message("sheet.gives_away", kinds=[Message("read.quoted", text=one) for one in telling]))
    if any(map(_names_threshold, exercises.get("gain", ()), exercises.get("threshold", ()))):
        names = {kind: Message(f"option.exercise.{kind}") for kind in ("gain", "threshold")}
        notes.append(Message("sheet.gives_threshold", **names))
    return Homework(level, seed, table, exercises, notes)


def _names_threshold(gain: Exercise, threshold: Exercise) -> bool:
    """Whether the first prints the threshold that the second asks for: that of one feature, on the same rows."""
    tables = [one.drawn and one.drawn.lines() for one in (gain, threshold)]
    return gain.place == threshold.place and tables[0] == tables[1]


def _of_kind(
    kind: str, level: int, many: int, seed: int, translate: Translator, material: Material | None
) -> tuple[list[Exercise], list[Message]]:
    """A kind that does not suit the study's table gets made-up ones. A note says so, or that answers repeat."""
    notes, name = [], Message(f"option.exercise.{kind}")
    try:
        new_exercise(kind, level, f"{seed} 1", translate, material)
    except DtvizError:
        material = material and Material(material.options)
        notes.append(Message("sheet.unsuited", kind=name))
    made = variants(kind, level, seed, translate, material)
    exercises = [next(made) for _ in progress.each(range(many))]
    if (different := len(set(map(_signature, exercises)))) < many:
        notes.append(Message("sheet.repeats", kind=name, count=different))
    return exercises, notes
