"""The study: a visitor's table, how the tree is grown on it, and how it is pruned. Every page is a view of it."""

import csv
import io
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self
from urllib.parse import parse_qsl

from dtviz.api.arguments import TASKS, read_class_weight
from dtviz.engine import ALGORITHMS, CRITERIA
from dtviz.engine.data import ClassWeight
from dtviz.engine.options import DECLARED, DEFAULTS, AtLeast, OneOf
from dtviz.evaluation.holdout import MAX_FOLDS, MAX_SEED
from dtviz.session.moves import Moves, read_moves, write_moves
from dtviz.session.overrides import Overrides, read_overrides, write_overrides
from dtviz.session.packing import pack, unpack
from dtviz.session.settings import Kind, Setting, T, Values, declared_in, number, option, switch, text

AUTOMATIC, NO_LIMIT, USUAL = "automatic", "none", "usual"
# The link to the tree in the course's notebook.
COURSE_IRIS = {"data": "iris", "test_share": "0.2"}

# What was chosen for one table. It is put aside when another is opened, and comes back with the table.
OF_TABLE: tuple[Kind, ...] = ("reading", "columns", "problem", "built", "choices", "alpha")
# What loses its meaning when a setting of this kind changes.
RESETS: Mapping[Kind, tuple[Kind, ...]] = {
    "data": ("data", *OF_TABLE),
    "problem": ("choices", "built", "alpha"),
}
# What a preset may set. Each is None until the visitor overrules it.
OF_PRESETS = {name for algorithm in ALGORITHMS.values() for name in algorithm.defaults}


def _growth(name: str) -> Setting[Any]:
    """One of the engine's options, from its declaration."""
    rule = DECLARED[name]
    kind: Kind = "growth" if rule.changes_tree else "view"
    made: Setting[Any]
    if isinstance(rule, OneOf):
        made = option(*rule.named, kind=kind)
    elif isinstance(rule, AtLeast):
        most = rule.highest or (10**6 if isinstance(rule.lowest, int) else 1e300)
        made = number(0, max(rule.lowest, rule.useful), most, kind)
    else:
        made = switch(kind)
    default: Any = None if name in OF_PRESETS else DEFAULTS[name]
    return replace(made, name=name, default=default)


def _read_class_weight(text: str) -> ClassWeight:
    try:
        read = read_class_weight(text)
    except csv.Error as error:
        raise ValueError(text) from error
    return read if isinstance(read, str) else tuple(read.items())


def _write_class_weight(weights: ClassWeight) -> str:
    if isinstance(weights, tuple):
        return write_names(tuple(f"{label}={weight!r}" for label, weight in weights))
    return weights or ""


def _read_depth(text: str) -> int | str:
    return text if text in (AUTOMATIC, NO_LIMIT) else int(_growth("max_depth").read(text))


def _read_share(text: str) -> float | str:
    return text if text == USUAL else number(0.0, 0.0, 0.9).read(text)


def read_names(text: str) -> tuple[str, ...]:
    try:
        return tuple(next(csv.reader([text])))
    except csv.Error as error:
        raise ValueError(text) from error


def write_names(names: tuple[str, ...]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(names)
    return line.getvalue().removesuffix("\r\n")


class Study(Values):
    # A data set's name, or the key of one of the visitor's own tables. `table` is that table inside a link.
    data = Setting("data", "", str)
    table = Setting("data", b"", unpack, pack)
    reading = Setting[Overrides]("reading", (), read_overrides, write_overrides)
    target = text("problem")
    task = option(*TASKS, kind="problem").optional()
    # The features are those listed, or else the usable columns, less `left_out`, with `added`.
    features = Setting[tuple[str, ...]]("columns", (), read_names, write_names)
    left_out = Setting[tuple[str, ...]]("columns", (), read_names, write_names)
    added = Setting[tuple[str, ...]]("columns", (), read_names, write_names)
    all_rows = switch("columns")
    # The column of weights: the one that the reader proposes, unless this names one or `unweighted` refuses it.
    weights = text("columns")
    unweighted = switch("columns")
    class_weight = Setting[ClassWeight]("columns", None, _read_class_weight, _write_class_weight)

    # None takes the usual one for the task.
    criterion = option(*CRITERIA, kind="growth").optional()
    # `AUTOMATIC` lets a large table start at a depth that reads well.
    max_depth = Setting[int | str]("growth", AUTOMATIC, _read_depth)
    choices = Setting[Moves]("choices", (), read_moves, write_moves)
    # The moves on the Build page, in the order they were made, and whether the algorithm does the rest.
    built = Setting[Moves]("built", (), read_moves, write_moves)
    finished = switch("built")
    use_built = switch("built")
    # The depth within which the visitor tries to beat the greedy tree there. 0 is no challenge.
    challenge = number(0, 0, 10, "built")

    # Rows are held out by a share, by a column's value, or come from a second file.
    held_from = option("share", "column", "file", kind="columns")
    # `USUAL` is a quarter of the rows, unless the table is tiny.
    test_share = Setting[float | str]("growth", 0.0, _read_share)
    seed = number(0, 0, MAX_SEED, "growth")
    stratify = switch("growth")
    held_column = text("columns")
    held_value = text("columns")
    held_file = text("columns")
    held_sheet = text("columns")
    held_table = Setting("data", b"", unpack, pack)
    folds = number(5, 2, MAX_FOLDS, "growth")
    leave_one_out = switch("growth")

    pruning = option("alpha", "reduced_error", "chi_squared", kind="alpha")
    significance = number(0.05, 1e-9, 0.99, "alpha")
    alpha = number(0.0, 0.0, sys.float_info.max, "alpha")
    # The validation rows of reduced-error pruning: the held-out rows, or a third of the others.
    validation = option("held_out", "third", kind="growth")

    @classmethod
    def from_query(cls, query: str) -> Self:
        """The study that a stored query string names. What is wrong in it is skipped."""
        study, given = cls(), dict(parse_qsl(query))
        for setting in STUDY_SETTINGS:
            with suppress(KeyError, ValueError):
                study = study.having(setting, setting.read(given[setting.name]))
        return study

    def columns(self, usable: Iterable[str]) -> set[str]:
        """The columns that may be features, given those that the reader finds usable."""
        return {*(self.features or usable), *self.added} - {*self.left_out}

    def changed(self, setting: Setting[T], value: T) -> Self:
        """After the user has changed one setting."""
        study = self.without(*RESETS.get(setting.kind, ()))
        if setting is Study.target:
            # Weights for named classes mean nothing for another target.
            balanced = self.class_weight if isinstance(self.class_weight, str) else None
            study = study.having(Study.task, None).having(Study.class_weight, balanced)
        if setting is GROWTH["algorithm"]:
            # The visitor asks for that very algorithm, so what would overrule it goes.
            study = study.without("choices", "alpha").having(Study.use_built, False)
            options = [other for other in GROWTH.values() if other.kind == "growth"]
            study = study.excluding([Study.criterion, Study.max_depth, *options])
        return study.having(setting, value)


# The engine's options that the study holds just as they are declared.
Growth = type("Growth", (), {name: _growth(name) for name in DECLARED if not hasattr(Study, name)})
GROWTH = {setting.name: setting for setting in declared_in(Growth)}
STUDY_SETTINGS = dict.fromkeys([*declared_in(Study), *GROWTH.values()]).keys()
