"""Splits chosen by hand, as the text of a link.

Entries are joined by `_`. Each is a node's name, `~`, and one of

- `leaf`;
- `FEATURE~t~THRESHOLD~SIDE`, where SIDE is the child that takes missing cells (left out: the larger child);
- `FEATURE~g~GROUP~GROUP…`, where a group is category numbers (or `m` for missing) joined by `.`;
- `FEATURE~m`, for missing against the rest.

Features count from 0 in the link's own list of features, and categories from 0 in sorted order.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from dtviz.engine import Dataset, Split
from dtviz.story.conditions import path_name, read_path

Path = tuple[int, ...]
Move = tuple[Path, Split | None]
Choices = tuple[Move, ...]


def write_choices(choices: Choices) -> str:
    return "_".join("~".join([path_name(path), *_fields(split)]) for path, split in choices)


def read_choices(text: str) -> Choices:
    """Raises ValueError if the text is not in the form above."""
    entries = (entry.split("~") for entry in text.split("_"))
    return tuple((read_path(path), _split(fields)) for path, *fields in entries)


def with_choice(choices: Choices, path: Path, split: Split | None) -> Choices:
    return (*without_branch(choices, path), (path, split))


def without_branch(choices: Choices, path: Path) -> Choices:
    """Forget the choices at a node and under it: they were made for rows that are about to change."""
    return tuple(choice for choice in choices if choice[0][: len(path)] != path)


def playable(moves: Sequence[Move]) -> tuple[Choices, list[Path]]:
    """The moves up to the first that is not made at an open leaf, and the leaves that they leave open."""
    made: list[Move] = []
    waiting: list[Path] = [()]
    for path, split in moves:
        if path not in waiting:
            break
        waiting.remove(path)
        waiting += [(*path, child) for child in range(split.width if split else 0)]
        made.append((path, split))
    return tuple(made), waiting


def renamed(choices: Choices, old: Dataset, new: Dataset) -> Choices:
    """The same questions, where features and categories have other positions. A lost feature ends them there."""
    names, kept = [feature.name for feature in new.features], list[Move]()
    for path, split in choices:
        if split is not None:
            if not 0 <= split.feature < len(old.features) or old.features[split.feature].name not in names:
                break
            was = old.features[split.feature]
            now = new.features[names.index(was.name)].categories or ()
            places = {at: now.index(label) for at, label in enumerate(was.categories or ()) if label in now}
            groups = [
                [places.get(c) if c is not None else c for c in g if c is None or c in places]
                for g in split.groups
            ]
            split = replace(split, feature=names.index(was.name), groups=tuple(map(tuple, groups)))
        kept.append((path, split))
    return tuple(kept)


def _fields(split: Split | None) -> list[str]:
    if split is None:
        return ["leaf"]
    if split.kind == "threshold":
        return [
            str(split.feature),
            "t",
            repr(split.threshold),
            *[str(split.missing)] * (split.missing in (0, 1)),
        ]
    groups = (".".join("m" if c is None else str(c) for c in group) for group in split.groups)
    return [str(split.feature), "g", *groups] if split.kind == "groups" else [str(split.feature), "m"]


def _split(fields: list[str]) -> Split | None:
    match fields:
        case ["leaf"]:
            return None
        case [feature, "t", threshold, *side] if side in ([], ["0"], ["1"]) and math.isfinite(
            float(threshold)
        ):
            return Split(int(feature), "threshold", float(threshold), int(side[0]) if side else None)
        case [feature, "g", *groups]:
            read = (tuple(None if c == "m" else int(c) for c in group.split(".")) for group in groups)
            return Split(int(feature), "groups", groups=tuple(read))
        case [feature, "m"]:
            return Split(int(feature), "missing")
    raise ValueError(fields)
