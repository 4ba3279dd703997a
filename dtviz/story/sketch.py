"""A split node's data with its cut: bars by class, or dots with each branch's mean. Places run from 0 to 100."""

import math
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from dtviz.engine import Ints, Node, Split, Tree
from dtviz.engine.data import Floats
from dtviz.story.conditions import Wording
from dtviz.story.parts import Sketch

BINS = 18
# A column with this few numbers has a bar for each, as categories do.
FEW_VALUES = 6
MAX_DOTS = 80
# How many values are looked at to tell whether a column moves in steps.
GLANCE = 500
GOLDEN = 0.618034


class _Axis(NamedTuple):
    """Where rows stand, counted in slots. Rows with no slot have -1."""

    slots: Ints
    across: Floats
    length: int
    cuts: list[int]
    names: list[str]
    ends: list[str]


def sketch(tree: Tree, node: Node, wording: Wording) -> Sketch | None:
    """None for a leaf, and for a split with nothing to draw."""
    data, split = tree.data, node.split
    if split is None:
        return None
    values = data.features[split.feature].values[node.rows]
    axis = _named(split, values, wording) if split.threshold is None else _numbered(split, values, wording)
    if axis is None or not (drawn := axis.slots >= 0).any():
        return None
    found: Sketch = {
        "slots": axis.length,
        "cuts": axis.cuts,
        "names": axis.names,
        "ends": axis.ends,
        "bars": [],
        "dots": [],
        "means": [],
    }
    target = data.target[node.rows][drawn]
    if data.classes is not None:
        weights = data.weights_of(node.rows) * (1 if node.parts is None else node.parts)
        found["bars"] = _bars(axis.slots[drawn], target, weights[drawn], len(data.classes))
        return found
    means = np.array([tree.node(child).prediction for child in node.children])
    low, high = min(target.min(), means.min()) / 2, max(target.max(), means.max()) / 2
    sample = np.unique(np.linspace(0, len(target) - 1, MAX_DOTS).astype(np.intp))
    heights = _percent((np.concatenate([target[sample], means]) / 2 - low) / (high - low or 1))
    found["dots"] = list(zip(_percent(axis.across[drawn][sample] / axis.length), heights, strict=False))
    found["means"] = heights[len(sample) :]
    return found


def _percent(shares: Floats) -> list[float]:
    return list((100 * shares).round(1).tolist())


def _bars(slots: Ints, target: Ints, weights: Floats, classes: int) -> list[tuple[int, int, float, float]]:
    cells = np.bincount(slots * classes + target, weights, (slots.max() + 1) * classes).reshape(-1, classes)
    tops = cells.cumsum(axis=1)
    slot, kind = cells.nonzero()
    bottom, top = (_percent(edge[slot, kind] / tops.max()) for edge in (tops - cells, tops))
    return list(zip(slot.tolist(), kind.tolist(), bottom, top, strict=True))


def _lanes(slots: Ints, sizes: list[int], names: list[str]) -> _Axis:
    """An axis with a named slot for each value. `sizes` says how many go down each branch."""
    across = slots + 0.2 + 0.6 * (np.arange(len(slots)) * GOLDEN % 1)
    return _Axis(slots, across, len(names), list(accumulate(sizes))[:-1], names, [])


def _named(split: Split, values: Floats, wording: Wording) -> _Axis:
    if split.kind == "missing":
        return _lanes(split.route(values), [1, 1], wording.answers(split, missing=False))
    members = tuple((category,) for group in split.groups for category in group)
    slots = Split(split.feature, "groups", groups=members).route(values)
    names = [wording.category(split.feature, category) for (category,) in members]
    return _lanes(slots, [len(group) for group in split.groups], names)


def _numbered(split: Split, values: Floats, wording: Wording) -> _Axis | None:
    assert split.threshold is not None
    known = ~np.isnan(values)
    steps = np.unique(values[known][:GLANCE])
    if len(steps) <= FEW_VALUES:
        steps = np.unique(values[known])
    if len(steps) < 2:
        return None
    if len(steps) <= FEW_VALUES:
        right = int(split.route(steps).sum())
        slots = np.where(known, steps.searchsorted(values), -1)
        return _lanes(
            slots, [len(steps) - right, right], [wording.tick(split.feature, one) for one in steps.tolist()]
        )
    # Halves, since the distance between two floats may be more than a float.
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    width, step = (high / 2 - low / 2) / BINS, min(b / 2 - a / 2 for a, b in pairwise(steps.tolist()))
    if not width:
        return None
    # Bins hold a whole number of the column's steps, and one of their edges is the cut.
    if step > width / BINS:
        width = step * math.ceil(width / step)
    away = (np.where(known, values, low) / 2 - split.threshold / 2) / width
    bins = np.floor(away.round(9)) if split.strict else np.ceil(away.round(9)) - 1
    bins = np.where(split.route(np.where(known, values, low)) == 1, np.maximum(bins, 0), np.minimum(bins, -1))
    first, last = min(int(bins.min()), -1), max(int(bins.max()), 0)
    slots = np.where(known, bins - first, -1).astype(np.intp)
    # The ends are rounded to a thousandth of the range or to a whole number, unless they are dates.
    places = 2 - math.floor(math.log10(high / 2 - low / 2))
    dated = wording.data.features[split.feature].unit.dates
    ends = [wording.tick(split.feature, end if dated else round(end, max(places, 0))) for end in (low, high)]
    return _Axis(slots, away - first, last - first + 1, [-first], [], ends)
