"""The growth loop. A node's split depends on its own rows alone, so a whole level is searched at once."""

from collections.abc import Callable

import numpy as np

from dtviz.engine import stopping
from dtviz.engine.choices import Choices, checked
from dtviz.engine.data import Dataset, Ints
from dtviz.engine.drafts import Draft, finish, limit_leaves
from dtviz.engine.frontier import Frontier
from dtviz.engine.impurity import Batch
from dtviz.engine.options import Options
from dtviz.engine.search import Search
from dtviz.engine.tree import Tree


def grow(
    data: Dataset,
    options: Options,
    choices: Choices | None = None,
    *,
    progress: Callable[[float], None] | None = None,
) -> Tree:
    """Split every node by its best question until a stopping rule holds. `progress` hears the share done."""
    choices = choices or {}
    everything = Batch(data, options.criterion, np.arange(len(data)), np.array([len(data)]))
    root = Draft(everything.summaries()[0], depth=0, path=())
    level = [root] if _stays_open(root, options, choices) else []
    frontier = Frontier.root(everything)
    # The deepest node that each row has reached.
    homes = np.full(len(data), root, dtype=object)

    while level:
        batch, search = frontier.batch, Search(frontier, options)
        child_of_row = np.full(len(batch.rows), -1)
        for place, (node, start) in enumerate(zip(level, batch.starts.tolist(), strict=True)):
            own = slice(start, start + node.summary.samples)
            node.search, node.place = search, place
            _decide(node, batch.rows[own], data, options, choices)
            if node.split is not None:
                child_of_row[own] = node.split.route(
                    data.features[node.split.feature].values[batch.rows[own]]
                )

        children, members = _make_children(level, batch, child_of_row)
        sizes = np.array([child.summary.samples for child in children], dtype=np.intp)
        is_open = np.array([_stays_open(child, options, choices) for child in children], dtype=bool)
        homes[batch.rows[members]] = np.repeat(np.array(children, dtype=object), sizes)
        child_of_row[members[np.repeat(~is_open, sizes)]] = -1
        level = [child for child, stays in zip(children, is_open, strict=True) if stays]
        if level:
            frontier = frontier.descend(child_of_row, sizes[is_open])
            if progress:
                progress(
                    max(1 - len(frontier.batch.rows) / len(data), level[0].depth / (options.max_depth or 60))
                )

    limit_leaves(root, options.max_leaf_nodes)
    return finish(root, homes, data, options, choices)


def _stays_open(node: Draft, options: Options, choices: Choices) -> bool:
    """Whether a new node gets searched. One with a choice always does, to record what greedy would do."""
    node.stop = stopping.before_search(node.summary, node.depth, options)
    node.chosen = bool(choices) and node.path in choices
    return node.stop is None or node.chosen


def _decide(node: Draft, rows: Ints, data: Dataset, options: Options, choices: Choices) -> None:
    """Give a node its split or its reason to stop. A chosen split overrides the stopping rules."""
    assert node.search is not None
    best = node.search.best(node.place)
    node.stop = node.stop or stopping.after_search(node.summary, best, rows, data, options)
    if not node.chosen:
        node.split = None if node.stop else best
    elif (choice := choices[node.path]) is None:
        node.stop = node.stop or "manual"
    else:
        node.split, node.stop = checked(data, options, rows, node.path, choice), None


def _make_children(level: list[Draft], batch: Batch, child_of_row: Ints) -> tuple[list[Draft], Ints]:
    """All first children, then all second children, and so on, and the positions of their rows in the batch."""
    members = np.flatnonzero(child_of_row >= 0)
    if not len(members):
        return [], members
    small = child_of_row[members].astype(np.min_scalar_type(child_of_row.max()))
    members = members[small.argsort(kind="stable")]
    firsts = np.flatnonzero(np.diff(child_of_row[members] * len(level) + batch.node_of[members], prepend=-1))
    made = Batch(batch.data, batch.criterion, batch.rows[members], np.diff(firsts, append=len(members)))
    parents = batch.node_of[members[firsts]].tolist()
    return [level[parent].add_child(s) for parent, s in zip(parents, made.summaries(), strict=True)], members
