"""The growth loop. A node's split depends on its own rows alone, so a whole level is searched at once."""

from itertools import compress

import numpy as np

from dtviz import progress
from dtviz.engine import textbook
from dtviz.engine.data import Ints
from dtviz.engine.drafts import Draft
from dtviz.engine.fast.batch import Batch, runs
from dtviz.engine.fast.frontier import Frontier
from dtviz.engine.fast.search import Search
from dtviz.engine.rows import Rows
from dtviz.engine.stopping import reason_not_to_search, reason_not_to_split

NO_ROWS = np.empty(0, dtype=np.intp)


def grow(S: Rows) -> Draft:
    root = Draft(S)
    if not _stays_open(root):
        return root
    level, frontier = [root], _frontier([root])
    while level:
        _search(level, frontier)
        child_of_row = np.full(len(frontier.batch.rows), -1)
        for node, start in zip(level, frontier.batch.starts.tolist(), strict=True):
            if split := node.split:
                child_of_row[start : start + node.S.samples] = split.route(node.S.column(split.feature))
        children, members = _make_children(level, frontier.batch, child_of_row)
        sizes = np.array([child.S.samples for child in children], dtype=np.intp)
        is_open = np.array([_stays_open(child) for child in children], dtype=bool)
        child_of_row[members[np.repeat(~is_open, sizes)]] = -1
        # A level's rows are one array, and a deep tree must not keep them all. Only leaves' rows are needed.
        for node in (*level, *compress(children, ~is_open)):
            node.S = node.S._replace(rows=NO_ROWS if node.split else node.S.rows.copy())
        if level := list(compress(children, is_open)):
            frontier = frontier.descend(child_of_row, sizes[is_open])
            done, depth = 1 - len(frontier.batch.rows) / S.samples, level[0].S.depth
            progress.report(max(done, depth / (S.options.max_depth or 60 + depth)))
    return root


def decide(nodes: list[Draft]) -> None:
    """Give each of these nodes its split or its reason to stop, but no children."""
    if level := [node for node in nodes if _stays_open(node)]:
        _search(level, _frontier(level))


def _stays_open(node: Draft) -> bool:
    node.stop = reason_not_to_search(node.S)
    return node.stop is None


def _frontier(level: list[Draft]) -> Frontier:
    S, rows = level[0].S, [node.S.rows for node in level]
    sizes = np.array([len(own) for own in rows])
    return Frontier.of(Batch(S.data, S.options.criterion, np.concatenate(rows), sizes))


def _search(level: list[Draft], frontier: Frontier) -> None:
    for node, (found, split) in zip(level, Search(frontier, level[0].S.options).results(), strict=True):
        if node.S.chosen and (by_hand := node.S.choice()):
            split = textbook.scored(node.S, by_hand)
        node.found, node.stop = found, reason_not_to_split(node.S, split)
        node.split = None if node.stop else split


def _make_children(level: list[Draft], batch: Batch, child_of_row: Ints) -> tuple[list[Draft], Ints]:
    """All first children, then all second children, and so on, and the positions of their rows in the batch."""
    members = np.flatnonzero(child_of_row >= 0)
    if not len(members):
        return [], members
    small = child_of_row[members].astype(np.min_scalar_type(child_of_row.max()))
    members = members[small.argsort(kind="stable")]
    firsts, sizes = runs(child_of_row[members] * len(level) + batch.node_of[members])
    made = Batch(batch.data, batch.criterion, batch.rows[members], sizes)
    values = made.value.tolist() if batch.data.classes is None else map(tuple, made.value.tolist())
    columns = (batch.node_of[members[firsts]], firsts, sizes, made.impurity)
    children = []
    for value, place, first, size, impurity in zip(values, *(c.tolist() for c in columns), strict=True):
        S, siblings = level[place].S, level[place].children
        rows, way = made.rows[first : first + size], (len(siblings), S.way)
        siblings.append(
            Draft(Rows(size, size, value, impurity, rows, S.depth + 1, way, S.data, S.options, S.choices))
        )
        children.append(siblings[-1])
    return children, members
