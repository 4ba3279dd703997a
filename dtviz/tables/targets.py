"""Which column to predict, judged by the columns' names, places and contents."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from dtviz.tables.cells import spelling, varies
from dtviz.tables.kinds import NUMBER_WORDS, words_of
from dtviz.tables.table import USABLE, Column

# Names in English and Romanian. These settle it, in this order.
TARGET_NAMES = ("target", "class", "label", "clasa", "clasă", "eticheta", "etichetă", "outcome", "y")
CLASS_WORDS = {"class", "label", "category", "species", "clasa", "clasă", "eticheta", "etichetă"}
# A column of a few values with just such a name is the target, wherever it stands.
OUTCOMES = {
    *(CLASS_WORDS - {"category"}),
    *("target", "outcome", "result", "decision", "diagnosis", "survived", "churn", "fraud", "spam"),
    *("attrition", "passed", "approved", "accepted", "admitted", "admit", "play", "edible", "poisonous"),
    *("purchased", "buys", "rezultat", "decizie", "diagnostic", "promovat", "admis", "specie", "specia"),
}
# One of these among a name's words makes it likely, no more.
HINTS = OUTCOMES | {"category", "classes", "response", "default", "pass", "variety", "type", "disease"}
AMOUNTS = {
    *("price", "saleprice", "salary", "quality", "mpg", "medv", "sales", "rent"),
    *("preț", "pret", "salariu"),
}
# The same two lists, as the reader's second edition lengthened them.
MORE_OUTCOMES = {
    *("classification", "classes", "labels", "prediction", "output", "verdict", "answer", "response", "goal"),
    *("conclusion", "willwait", "will", "wait", "buy", "bought", "defaulted", "borrower", "cheat", "evade"),
    *(
        "survival",
        "pass",
        "fail",
        "failed",
        "hired",
        "stolen",
        "tennis",
        "golf",
        "enjoy",
        "sport",
        "computer",
    ),
    *("clasificare", "clasificarea", "clasificație", "decizia", "rezultatul", "diagnosticul", "verdictul"),
    *(
        "țintă",
        "ținta",
        "tinta",
        "ieșire",
        "iesire",
        "răspuns",
        "raspuns",
        "concluzie",
        "concluzia",
        "predicție",
    ),
    *(
        "predictie",
        "joacă",
        "joaca",
        "cumpără",
        "cumpara",
        "aprobat",
        "acceptat",
        "comestibil",
        "comestibilă",
    ),
    *("comestibila", "supraviețuit", "supravietuit", "promovează", "promoveaza"),
}
# These name an outcome only beside another word: WillWait, Play Tennis, Defaulted Borrower.
BESIDE = {"will", "borrower", "tennis", "golf", "sport", "computer", "enjoy"}
MORE_HINTS = {"status", "risk", "group", "kind", "categorie", "categoria", "tip", "tipul", "risc", "boală"}
# Two-valued columns that are seldom what a course predicts.
DESCRIPTIONS = {"sex", "gender", "gen"}
ANSWERS = {*["yes", "no", "y", "n", "true", "false", "t", "f", "0", "1", "da", "nu", "+", "-"]}
PARTS = {
    "train",
    "training",
    "test",
    "testing",
    "val",
    "valid",
    "validation",
    "antrenare",
    "testare",
    "validare",
}
MAX_CLASSES, MAX_CODES, MAX_LIKELY = 20, 10, 4
FEW_COLUMNS, WIDE, ROWS_SEEN = 3, 10, 5000
# The share of a last column that may be blank, as an exam's rows to classify are, before it is in doubt.
MOST_BLANKS = 0.4


def plain_target(columns: Sequence[Column]) -> str | None:
    """By a name that settles it, or else the last usable column. A packed tree with no target means this one."""
    usable = [column.name for column in columns if column.kind in USABLE]
    return _named_as_target(usable) or next(reversed(usable), None)


def likely_targets(
    frame: pd.DataFrame, usable: Sequence[str], *, named: bool, counted: bool = False, revised: bool = True
) -> list[str]:
    """The best guess, followed by its rivals if it is unsure. `named`: whether the file has a header.

    Without `revised`, it knows only the names that the reader's first edition knew.
    The last column gives way only to strong signs. Weaker ones add rivals after it.
    """
    varied = [name for name in usable if varies(frame[name])]
    # A table of counts ends with its outcome. In R's Titanic, `Class` is the ticket's.
    if counted and varied and OUTCOMES.issuperset(words_of(varied[-1]) or [""]):
        return varied[-1:]
    if settled := _named_as_target(varied):
        # A ticket and a pupil have a class too.
        last = varied[-1]
        rival = (
            revised and last != settled and settled.casefold().startswith("clas") and is_outcome_name(last)
        )
        return [settled, last] if rival else [settled]
    if len(varied) < 2:
        return varied or list(usable[-1:])
    first, last = varied[0], varied[-1]
    seen = frame.iloc[:: max(1, len(frame) // ROWS_SEEN)]
    labels = {name: _labels(seen[name]) for name in varied}
    hinted = [name for name in varied if HINTS.intersection(words_of(name)) and labels[name]]
    outcomes = [name for name in hinted if OUTCOMES.issuperset(words_of(name))]
    if revised:
        outcomes += [
            name for name in varied if labels[name] and is_outcome_name(name) and name not in outcomes
        ]
        more = (MORE_HINTS | MORE_OUTCOMES) - BESIDE
        hinted += [name for name in varied if labels[name] and more & {*_words(name)} and name not in hinted]
    amounts = [name for name in varied if AMOUNTS.intersection(words_of(name))]
    answers = bool(labels[last]) and labels[last] <= ANSWERS
    if revised and len(varied) > 2 and not outcomes and seen[last].isna().mean() > MOST_BLANKS:
        # A form ends with a question that few answer.
        return [last, *likely_targets(frame, varied[:-1], named=named)][:MAX_LIKELY]
    if revised and len(varied) > 2 and labels[last] and labels[last] <= PARTS:
        # An exam's table ends with the column that marks its validation rows.
        return [*likely_targets(frame, varied[:-1], named=named)[: MAX_LIKELY - 1], last]
    if last in outcomes or last.endswith("?") or (last in hinted and not outcomes):
        return [last]
    if outcomes:
        if last in amounts or (answers and not labels[outcomes[0]] <= ANSWERS):
            return [last, *outcomes]
        return [*outcomes, last] if len(labels[last]) == 2 or last in hinted else outcomes
    if not named and _stands_out(labels, first):
        return [last, first] if answers else [first, last]
    if answers or last in amounts:
        asked = [name for name in varied[:-1] if revised and name.endswith("?")]
        # In a table of questions, the last is as likely as any.
        return [last, *asked] if len(asked) == 1 else [last]
    rivals = [*hinted, *(name for name in amounts if not labels[name])]
    if revised and labels[last]:
        # A lone question, or a lone column of yes and no, is likelier than a last column of other labels.
        asked = [name for name in varied if name.endswith("?")]
        replies = [name for name in varied if labels[name] and labels[name] <= ANSWERS - {"0", "1", "f"}]
        rivals += next((found for found in (asked, replies) if len(found) == 1), [])
    if first in rivals and len(varied) > FEW_COLUMNS and frame[last].dtype.kind in "if":
        return list(dict.fromkeys([first, last, *rivals]))[:MAX_LIKELY]
    two = len(labels[first]) == 2 and spelling(first) not in DESCRIPTIONS
    # A course's table that does not end with its target mostly starts with it.
    if len(varied) > FEW_COLUMNS and not labels[last] and (two or len(varied) > WIDE):
        rivals.append(first)
    return list(dict.fromkeys([last, *rivals]))[:MAX_LIKELY]


def is_outcome_name(name: str) -> bool:
    words = {*_words(name)}
    return words <= OUTCOMES | MORE_OUTCOMES and not words <= BESIDE


def _words(name: str) -> list[str]:
    return [*map(spelling, words_of(name))]


def is_class_name(name: str) -> bool:
    """True for `class`, `Wine class` and `class_id`, but not for `class size`."""
    words = [word for word in words_of(name) if word not in ("id", "code", "cod", *NUMBER_WORDS)]
    return bool(words) and words[-1] in CLASS_WORDS


def _named_as_target(names: Sequence[str]) -> str | None:
    found = {name.casefold(): name for name in names}
    # Beside x, and before the last column, y is a coordinate.
    return next((found[name] for name in TARGET_NAMES[: -1 if "x" in found else None] if name in found), None)


def _labels(column: "pd.Series[Any]") -> set[str]:
    """A column's values, if they are few enough to be classes."""
    found, numeric = column.dropna().unique(), column.dtype.kind in "if"
    if numeric and (len(found) > min(MAX_CODES, max(2, len(column) // 2)) or (found % 1).any()):
        return set()
    return {spelling(str(one).removesuffix(".0")) for one in found} if len(found) <= MAX_CLASSES else set()


def _stands_out(labels: dict[str, set[str]], first: str) -> bool:
    """Whether the first column of a wide table with no header looks like its classes, and the last like a feature."""
    *others, last = (found for name, found in labels.items() if name != first)
    if not labels[first] or len(labels) <= WIDE or labels[first] in (*others, last):
        return False
    return not any((*others, last)) or (len(labels[first]) == 2 and (len(last) != 2 or last in others))
