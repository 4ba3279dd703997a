"""The study: a visitor's table, how the tree is grown on it, and how it is pruned. Every page is a view of it."""

import csv
import io
import sys
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from dtviz.api import TASKS
from dtviz.app.choices import Choices, read_choices, write_choices
from dtviz.app.overrides import Overrides, read_overrides, write_overrides
from dtviz.app.packing import pack, unpack
from dtviz.app.setting import Kind, Setting, T, Values, number, option, switch, text
from dtviz.engine import CRITERIA
from dtviz.engine.options import DECLARED, DEFAULTS, OneOf
from dtviz.evaluation.holdout import MOST_SEED

NO_LIMIT = "none"
# The link to the tree in the course's notebook.
COURSE_IRIS = {"data": "iris", "test_share": "0.2", "rows": "training", "random_state": "20"}

# Changing a setting of one kind resets those that were chosen to go with its old value.
RESETS: Mapping[Kind, tuple[Kind, ...]] = {
    "data": ("reading", "target", "columns", "choices", "built", "alpha"),
    "reading": ("choices", "built", "alpha"),
    "target": ("columns", "choices", "built", "alpha"),
    "columns": ("choices", "built", "alpha"),
    "growth": ("choices", "alpha"),
    "choices": ("alpha",),
}


def _growth(name: str) -> Setting[Any]:
    """One of the engine's options, from its declaration."""
    rule = DECLARED[name]
    kind: Kind = "growth" if rule.changes_tree else "view"
    made: Setting[Any]
    if isinstance(rule, OneOf):
        made = option(*rule.named, kind=kind)
    else:
        made = number(
            0, max(rule.lowest, rule.useful), 10**6 if isinstance(rule.lowest, int) else 1e300, kind
        )
    return replace(made, name=name, default=DEFAULTS[name])


def _read_depth(text: str) -> int | str:
    return text if text == NO_LIMIT else int(_growth("max_depth").read(text))


def _read_names(text: str) -> tuple[str, ...]:
    try:
        return tuple(next(csv.reader([text])))
    except csv.Error as error:
        raise ValueError(text) from error


def _write_names(names: tuple[str, ...]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(names)
    return line.getvalue().removesuffix("\r\n")


class Study(Values):
    data = text("data")
    reading = Setting[Overrides]("reading", (), read_overrides, write_overrides)
    table = Setting("reading", b"", unpack, pack)
    target = text("target")
    features = Setting[tuple[str, ...]]("columns", (), _read_names, _write_names)
    task = option(*TASKS, kind="columns").optional()
    all_rows = switch("columns")
    # None takes the usual one for the task.
    criterion = option(*CRITERIA, kind="growth").optional()
    # None lets a large table start at a depth that reads well.
    max_depth = Setting[int | str | None]("growth", None, _read_depth)
    # None holds out a quarter of the rows, unless the table is tiny.
    test_share = number(0.0, 0.0, 0.9, "growth").optional()
    seed = number(0, 0, MOST_SEED, "growth")
    stratify = switch("growth")
    rows = option("all", "training", kind="growth")
    folds = number(5, 2, 20)
    choices = Setting[Choices]("choices", (), read_choices, write_choices)
    # The moves on the Build page, in the order they were made, and whether the algorithm does the rest.
    built = Setting[Choices]("built", (), read_choices, write_choices)
    finished = switch("built")
    use_built = switch("built")
    alpha = number(0.0, 0.0, sys.float_info.max, "alpha")

    def changed(self, setting: Setting[T], value: T) -> Self:
        """After the user has changed one setting."""
        return self.without(*RESETS.get(setting.kind, ())).having(setting, value)

    def without_table(self) -> Self:
        return self.changed(Study.data, None)


# The engine's options that the study holds just as they are declared.
GROWTH = {name: _growth(name) for name in DECLARED if not hasattr(Study, name)}
