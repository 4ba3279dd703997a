"""The one table of settings. It drives the widgets, both directions of a link, validation and cache keys."""

import csv
import io
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from dtviz.app.choices import read_choices, write_choices
from dtviz.app.overrides import read_overrides, write_overrides
from dtviz.app.packing import pack, unpack
from dtviz.engine.criteria import criteria_for
from dtviz.evaluation.bayes import CHANGES
from dtviz.tables.table import KINDS
from dtviz.text import Message, languages, shorten
from dtviz.topics.learn.lesson import QUESTIONS, SCREENS
from dtviz.topics.practice.catalogue import LEVELS

NO_LIMIT = "none"
FOR_CLASSES = tuple(map(str, criteria_for("classification")))

# What a setting depends on. Changing one kind resets the kinds that `RESETS` lists for it.
Kind = Literal["data", "reading", "target", "columns", "growth", "choices", "built", "alpha", "view"]
RESETS: Mapping[Kind, tuple[Kind, ...]] = {
    "data": ("reading", "target", "columns", "choices", "built", "alpha"),
    "reading": ("choices", "built", "alpha"),
    "target": ("columns", "choices", "built", "alpha"),
    "columns": ("choices", "built", "alpha"),
    "growth": ("choices", "alpha"),
    "choices": ("alpha",),
}


@dataclass(frozen=True)
class Setting:
    """`read` turns a link's text into a value, or raises ValueError. `write` is its inverse."""

    kind: Kind
    default: Any
    read: Callable[[str], Any] = str
    write: Callable[[Any], str] = str
    options: tuple[str, ...] = ()
    bounds: tuple[float, float] | None = None


def option(kind: Kind, default: str | None, *options: str) -> Setting:
    return Setting(kind, default, lambda text: options[options.index(text)], options=options)


def number(kind: Kind, default: float | None, low: float, high: float) -> Setting:
    """A number from `low` to `high`; a whole one if `low` is."""

    def read(text: str) -> float:
        value = type(low)(text)
        if not low <= value <= high:
            raise ValueError(text)
        return value

    return Setting(kind, default, read, bounds=(low, high))


def switch(kind: Kind) -> Setting:
    return Setting(kind, False, lambda text: bool(("0", "1").index(text)), lambda on: str(int(on)))


def _read_depth(text: str) -> int | str:
    return text if text == NO_LIMIT else int(number("growth", None, 1, 10**6).read(text))


def _read_names(text: str) -> tuple[str, ...]:
    try:
        return tuple(next(csv.reader([text])))
    except csv.Error as error:
        raise ValueError(text) from error


def _write_names(names: tuple[str, ...]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(names)
    return line.getvalue().removesuffix("\r\n")


SETTINGS: Mapping[str, Setting] = {
    "data": Setting("data", None),
    "reading": Setting("reading", (), read_overrides, write_overrides),
    "table": Setting("reading", b"", unpack, pack),
    "target": Setting("target", None),
    "features": Setting("columns", None, _read_names, _write_names),
    "task": option("columns", None, "classification", "regression"),
    "all_rows": switch("columns"),
    "criterion": option("growth", None, *FOR_CLASSES, "squared_error"),
    "categorical": option("growth", "multiway", "multiway", "binary"),
    "order": option("view", "depth", "depth", "breadth", "best"),
    # None lets a large table start at a depth that reads well.
    "max_depth": Setting("growth", None, _read_depth),
    "min_samples_split": number("growth", 2, 2, 10**6),
    "min_samples_leaf": number("growth", 1, 1, 10**6),
    "min_impurity_decrease": number("growth", 0.0, 0.0, 1e300),
    "max_leaf_nodes": number("growth", None, 2, 10**6),
    # None holds out a quarter of the rows, unless the table is tiny.
    "test_share": number("growth", None, 0.0, 0.9),
    "seed": number("growth", 0, 0, 2**32 - 1),
    "stratify": switch("growth"),
    "rows": option("growth", "all", "all", "training"),
    "folds": number("view", 5, 2, 20),
    "method": option("view", "alpha", "alpha", "reduced_error", "early"),
    "show": option("view", "row", "row", "scores", "importances", "rules", "node", "file"),
    "choices": Setting("choices", (), read_choices, write_choices),
    # The moves on the Build page, in the order they were made, and whether the algorithm does the rest.
    "built": Setting("built", (), read_choices, write_choices),
    "finished": switch("built"),
    "use_built": switch("built"),
    "practice": option("view", "course", "course", "new", "sheets"),
    "number": option("view", "1", *"123456"),
    "exercise": option("view", KINDS[0], *KINDS),
    "level": option("view", "1", *map(str, LEVELS)),
    "variant": number("view", 1, 0, 2**32 - 1),
    "source": option("view", "made_up", "made_up", "table"),
    "view": option("view", "impurity", "impurity", "trees", "id", "bayes", "sklearn", "resample"),
    "left": option("view", "gini", *FOR_CLASSES),
    "right": option("view", "entropy", *FOR_CLASSES),
    "left_categorical": option("view", "multiway", "multiway", "binary"),
    "right_categorical": option("view", "multiway", "multiway", "binary"),
    "left_depth": number("view", 3, 1, 10),
    "right_depth": number("view", 3, 1, 10),
    "random_state": number("view", 0, 0, 2**32 - 1),
    # The feature that the Naive Bayes comparison changes, and how.
    "changing": Setting("view", None),
    **{change: switch("view") for change in CHANGES},
    "screen": option("view", next(iter(SCREENS)), *SCREENS, QUESTIONS),
    "alpha": number("alpha", 0.0, 0.0, math.nextafter(math.inf, 0)),
    "lang": option("view", None, *languages()),
    "hide_settings": switch("view"),
}


def defaults() -> dict[str, Any]:
    return {name: setting.default for name, setting in SETTINGS.items()}


def from_link(parameters: Mapping[str, str]) -> tuple[dict[str, Any], list[Message]]:
    """Every setting's value, and a notice for each one that the link got wrong."""
    values, notices = defaults(), []
    for name, text in parameters.items():
        if name in SETTINGS and text:
            try:
                values[name] = SETTINGS[name].read(text)
            except ValueError:
                notices.append(wrong_in_link(name, text))
    return values, notices


def to_link(values: Mapping[str, Any]) -> dict[str, str]:
    """The parameters for the settings that are not at their default."""
    return {name: s.write(values[name]) for name, s in SETTINGS.items() if values[name] != s.default}


def wrong_in_link(name: str, text: str) -> Message:
    return Message("link.wrong", name=name, value=shorten(text))
