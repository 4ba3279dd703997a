"""The rows a storyboard carries: all of a small table, and of a large one a fair sample of every node."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.engine import Tree
from dtviz.engine.data import Feature, Floats, Unit
from dtviz.evaluation.importances import importances
from dtviz.story.conditions import Wording, json_numbers, round_digits, row_name
from dtviz.story.parts import RowSample, WrittenUnit
from dtviz.text import short
from dtviz.text.names import short_names

WHOLE_TABLE = 1000
NODE_SAMPLES = (400, 200, 100, 40, 10, 2)
# The first rows of the shuffle all go along, so that a huge tree's upper nodes still have many to show.
FAIR = 400
MAX_CELLS = 120_000
MAX_COLUMNS = 60
# The most rows that are listed and not plotted: where a plot would show every feature, and where it would not.
SMALL_TABLE, SMALL_WIDE_TABLE = 20, 30
LISTED_WIDTH = 44
FEW_VALUES, CROWD = 8, 10


def row_sample(tree: Tree, wording: Wording) -> RowSample:
    """Rows in a shuffled order, so that the first `perNode` of any node are a uniform sample of it."""
    data = tree.data
    ends = _ends(tree)
    used = [found.feature for found in importances(tree)]
    shipped = set([*used, *(f for f in range(len(data.features)) if f not in used)][:MAX_COLUMNS])
    rows, per_node = _pick(ends, len(shipped))
    numeric = [f for f, feature in enumerate(data.features) if feature.categories is None]
    labels = short_names(tuple(feature.name for feature in data.features), LISTED_WIDTH)
    one_curve = data.classes is None and len(data.features) == 1 and bool(numeric)
    listed = SMALL_WIDE_TABLE if len(data.features) > 2 else SMALL_TABLE
    return {
        "total": len(data),
        "perNode": per_node,
        "fair": FAIR,
        "numbers": (data.row_numbers[rows] + 1).tolist(),
        "names": None if data.row_names is None else [row_name(data, n) for n in data.row_numbers[rows]],
        "ends": ends[rows].tolist(),
        "weights": [*map(short, data.weights_of(rows).tolist())] if data.weighted else None,
        "parts": _parts(tree, rows, per_node),
        "target": _listed(data.target[rows].astype(float)),
        "range": data.target_range,
        "columns": [
            {
                "name": feature.name,
                "label": label if (label := labels[feature.name]).startswith("…") else "",
                "categories": wording.lanes(position),
                "spread": 1 if feature.categories or feature.stands_for else _spread(feature.values[rows]),
                "values": (json_numbers if feature.unit.dates else _listed)(feature.values[rows])
                if position in shipped
                else None,
                "unit": written_unit(feature),
            }
            for position, feature in enumerate(data.features)
        ],
        "axes": _axes(used, sorted(shipped), numeric),
        "asTable": not one_curve and (len(data) <= listed or not numeric),
    }


def written_unit(feature: Feature) -> WrittenUnit | None:
    unit = feature.unit
    if unit == Unit():
        return None
    return {"before": unit.before, "after": unit.after, "dates": unit.dates, "step": unit.step}


def _ends(tree: Tree) -> NDArray[np.intp]:
    ends = np.zeros(len(tree.data), dtype=np.intp)
    for node in tree.nodes:
        if tree.options.algorithm.scores_known_rows or not node.split:
            ends[node.rows if node.parts is None else node.rows[node.parts == 1]] = node.id
    return ends


def _parts(tree: Tree, rows: NDArray[np.intp], max_count: int) -> dict[int, dict[int, float]]:
    places = np.full(len(tree.data), -1)
    places[rows] = np.arange(len(rows))
    found = {}
    for node in tree.nodes:
        if node.parts is not None:
            shared = np.flatnonzero((node.parts < 1) & (places[node.rows] >= 0))[:max_count]
            found[node.id] = {places.item(node.rows[at]): short(node.parts.item(at)) for at in shared}
    return found


def _axes(used: list[int], shipped: list[int], numeric: list[int]) -> list[int]:
    """The two most useful features, in the table's order so as not to hint at the first split."""
    ranked = [f for f in dict.fromkeys([*used, *numeric, *shipped]) if f in shipped]
    return sorted(ranked[:2])


def _spread(values: Floats) -> float:
    """Where many rows share a few numbers, the smallest gap between those. Otherwise rows stay in their places."""
    distinct = np.unique(values[~np.isnan(values)])
    crowded = 1 < len(distinct) <= FEW_VALUES and len(values) >= CROWD * len(distinct)
    return float(np.diff(distinct / 2).min()) * 2 if crowded else 0


def _pick(ends: NDArray[Any], columns: int) -> tuple[NDArray[np.intp], int]:
    if len(ends) <= WHOLE_TABLE:
        return np.arange(len(ends)), len(ends)
    shuffled = np.random.default_rng(0).permutation(len(ends))
    by_leaf = np.argsort(ends[shuffled], kind="stable")
    leaves = ends[shuffled][by_leaf]
    rank = np.empty(len(ends), dtype=np.intp)
    rank[by_leaf] = np.arange(len(ends)) - leaves.searchsorted(leaves)
    per_node = next((n for n in NODE_SAMPLES if (rank < n).sum() * columns <= MAX_CELLS), NODE_SAMPLES[-1])
    return shuffled[(rank < per_node) | (np.arange(len(ends)) < FAIR)], per_node


def _listed(values: Floats) -> list[float | None]:
    """Numbers for JSON: whole ones as integers, missing as null, long ones cut to seven telling digits."""
    present = values[~np.isnan(values)]
    with np.errstate(all="ignore"):
        offset = np.log10(np.abs(present).max() / np.ptp(present)) if len(present) else 0.0
    if np.isfinite(offset):
        values = round_digits(values, min(15, 7 + max(0, int(offset))))
    return json_numbers(values)
