"""Moves, which are the splits and leaves chosen by hand, as the text of a link.

Entries are joined by `_`. Each is a node's name, `~`, and one of

- `leaf`;
- `FEATURE~t~THRESHOLD~SIDE`, where SIDE is the child that takes missing cells (left out: the larger child);
- `FEATURE~g~GROUP~GROUP…`, where a group is category numbers (or `m` for missing) joined by `.`;
- `FEATURE~m`, for missing against the rest.

Features count from 0 in the link's own list of features, and categories from 0 in sorted order.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from dtviz.engine import Dataset, Label, Node, Split
from dtviz.story.conditions import path_name, read_path

Path = tuple[int, ...]
Move = tuple[Path, Split | None]
Moves = tuple[Move, ...]
# Each feature's categories, by its name. Moves name both by their positions here.
Schema = Mapping[str, Sequence[Label]]


def write_moves(moves: Moves) -> str:
    return "_".join("~".join([path_name(path), *_fields(split)]) for path, split in moves)


def read_moves(text: str) -> Moves:
    """Raises ValueError if the text is not in the form above."""
    entries = (entry.split("~") for entry in text.split("_"))
    return tuple((read_path(path), _split(fields)) for path, *fields in entries)


def with_move(moves: Moves, path: Path, split: Split | None) -> Moves:
    return (*without_branch(moves, path), (path, split))


def without_branch(moves: Moves, path: Path) -> Moves:
    """Without the moves at a node and under it, which were made for rows that are about to change."""
    return tuple(move for move in moves if move[0][: len(path)] != path)


def playable(moves: Sequence[Move]) -> tuple[Moves, list[Path]]:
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


def branches(moves: Moves) -> int:
    return sum(split.width for _, split in moves if split)


def schema_of(data: Dataset) -> Schema:
    return {feature.name: feature.categories or () for feature in data.features}


def renamed(moves: Moves, old: Schema, new: Schema) -> Moves:
    """The same questions, where features and categories have other positions. They end at a feature that is gone."""
    kept, names = list[Move](), dict(enumerate(old))
    for path, split in moves:
        if split is not None:
            if (name := names.get(split.feature)) is None or name not in new:
                break
            places: dict[int | None, int | None] = {None: None}
            places |= {at: new[name].index(label) for at, label in enumerate(old[name]) if label in new[name]}
            gone = [at for at in range(len(old[name])) if at not in places]
            come = [at for at in range(len(new[name])) if at not in places.values()]
            # One category in the place of another is the same, spelt anew.
            places |= {gone[0]: come[0]} if len(gone) == len(come) == 1 else {}
            groups = tuple(tuple(places[c] for c in group if c in places) for group in split.groups)
            split = replace(split, feature=list(new).index(name), groups=groups)
        kept.append((path, split))
    return tuple(kept)


def refitted(moves: Moves, at: int, node: Node | None, empty_branches: bool) -> Moves:
    """With the move `at` made to suit the categories of its node.

    Those that it does not name get new branches, or else join its last group. A branch with no row loses the
    moves in it, and goes too unless the algorithm has `empty_branches`.
    """
    path, split = moves[at]
    if not (node and split and split.groups) or node.data.features[split.feature].categories is None:
        return moves
    cells = np.unique(node.data.columns[split.feature][node.rows])
    present, groups = [None if math.isnan(c) else int(c) for c in cells], split.groups
    new = [c for c in present if not any(c in group for group in groups)]
    if all(len(group) <= 1 for group in groups):
        groups = (*groups, *((c,) for c in new))
    else:
        groups = (*groups[:-1], (*groups[-1], *new))
    filled = [child for child, group in enumerate(groups) if any(c in present for c in group)]
    kept = [child for child, group in enumerate(groups) if child in filled or (empty_branches and group)]
    later, depth = list[Move](), len(path)
    for way, other in moves[at + 1 :]:
        if way[:depth] != path or len(way) == depth:
            later.append((way, other))
        elif way[depth] in filled:
            later.append(((*path, kept.index(way[depth]), *way[depth + 1 :]), other))
    return (*moves[:at], (path, replace(split, groups=tuple(groups[child] for child in kept))), *later)


def _fields(split: Split | None) -> list[str]:
    if split is None:
        return ["leaf"]
    if split.kind == "threshold":
        side = [str(split.missing)] if split.missing in (0, 1) else []
        return [str(split.feature), "t", repr(split.threshold), *side]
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
