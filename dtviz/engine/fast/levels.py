"""The growth loop. A node's split depends on its own rows alone, so a whole level is searched at once."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from dtviz import progress
from dtviz.engine import textbook
from dtviz.engine.data import Flags, Ints
from dtviz.engine.fast.batch import Batch, runs
from dtviz.engine.fast.frontier import Frontier
from dtviz.engine.fast.nodes import Nodes
from dtviz.engine.fast.search import PackedSplits, Search
from dtviz.engine.lazy import Lazy
from dtviz.engine.questions import with_empty_branches
from dtviz.engine.record import Tree
from dtviz.engine.rows import Rows
from dtviz.engine.split import Split
from dtviz.engine.stopping import reason_not_to_search, reason_not_to_split
from dtviz.engine.subtrees import Subtree, to_tree

NO_ROWS = np.empty(0, dtype=np.intp)


def grow(S: Rows) -> Tree:
    if reason := reason_not_to_search(S):
        return to_tree(Subtree(S, stop=reason))
    nodes, frontier, level = Nodes(S), _frontier([S]), np.zeros(1, dtype=np.intp)
    # The deepest node that each row has come to.
    reached = np.zeros(S.samples, dtype=np.intp)
    while True:
        batch, child = frontier.batch, _split(nodes, level.tolist(), frontier)
        # All first children, then all second children, and so on. As a small unsigned integer, −1 sorts last.
        members = child.astype(np.min_scalar_type(int(child.max()) + 1)).argsort(kind="stable")
        if not len(members := members[: np.count_nonzero(child >= 0)]):
            break
        positions, parents = child.take(members), batch.node_of.take(members)
        firsts, sizes = runs(positions * len(level) + parents)
        children, first = Batch(S.data, S.options.criterion, batch.rows.take(members), sizes), len(nodes)
        nodes.add(children, level[parents[firsts]].tolist(), positions[firsts].tolist())
        reached[frontier.places.take(members)] = first + children.node_of
        is_open = _stay_open(nodes, first, children)
        if not len(level := first + is_open.nonzero()[0]):
            break
        going = is_open.repeat(sizes)
        frontier = frontier.descend(children.only(is_open, going), members[going], positions[going])
        done, depth = 1 - len(frontier.batch.rows) / S.samples, nodes.depths[first]
        progress.report(max(done, depth / (S.options.max_depth or 60 + depth)))
    return nodes.to_tree(reached)


def decide(nodes: list[Subtree]) -> None:
    """Give each of these nodes its split or its reason to stop, but no children."""
    for node in nodes:
        node.stop = reason_not_to_search(node.S)
    if level := [node for node in nodes if not node.stop]:
        search = Search(_frontier([node.S for node in level]), level[0].S.options)
        for node, (found, best) in zip(level, search.results(), strict=True):
            node.found, node.split, node.stop = _outcome(node.S, found, best)


def _frontier(level: list[Rows]) -> Frontier:
    S, sizes = level[0], np.array([len(own.rows) for own in level])
    return Frontier.of(Batch(S.data, S.options.criterion, np.concatenate([own.rows for own in level]), sizes))


def _stay_open(nodes: Nodes, first: int, level: Batch) -> Flags:
    """Which of these new nodes, numbered from `first`, are to be searched. The others get their reason to stop."""
    S = nodes.root
    is_open = level.may_split(S.options, nodes.depths[first])
    for place in range(len(is_open)) if S.choices else (~is_open).nonzero()[0].tolist():
        pure = not (S.choices or level.impurity.item(place))
        reason = "pure" if pure else reason_not_to_search(nodes.reaching(first + place, level.rows_of(place)))
        if reason:
            nodes.stops[first + place] = reason
        if S.choices:
            is_open[place] = not reason
    return is_open


def _split(nodes: Nodes, level: list[int], frontier: Frontier) -> Ints:
    """Decide the nodes of a frontier. Returns the child that each of its rows goes to, or −1 in a leaf."""
    root, batch = nodes.root, frontier.batch
    search, options = Search(frontier, root.options), root.options
    child = frontier.route(*search.winners())
    plain = not (root.choices or root.data.feature_sampler or options.min_impurity_decrease)
    plain &= not options.empty_branches
    for place, (number, (found, best)) in enumerate(zip(level, search.results(), strict=True)):
        if plain and best and not best.groups:
            nodes.found[number], nodes.splits[number] = found, best
            continue
        S, start = nodes.reaching(number, batch.rows_of(place)), batch.starts.item(place)
        nodes.found[number], split, stop = _outcome(S, found, best)
        if split:
            nodes.splits[number] = split
        elif stop:
            nodes.stops[number] = stop
        child[start : start + S.samples] = split.route(S.column(split.feature)) if split else -1
    return child


def _outcome(
    S: Rows, packed: PackedSplits, split: Split | None
) -> tuple[Iterable[Split], Split | None, str | None]:
    """From a node's search and its greedy choice: its rivals, and its split or else its reason to stop."""
    found: Iterable[Split] = packed
    if sampler := S.data.feature_sampler:
        features = packed.records["feature"].tolist()
        sampled = sampler.at(S.path, len(S.features), features)
        records = packed.records.compress([feature in sampled for feature in features])
        split = textbook.choose(S, list(PackedSplits(records, packed.cells)))
        # A level's rows are one array, and a deep tree must not keep them all.
        found = Lazy(partial(_drawn, S.holding(NO_ROWS), packed))
    if S.options.empty_branches:
        found = Lazy(partial(map, partial(with_empty_branches, S.holding(NO_ROWS)), found))
        split = split and with_empty_branches(S, split)
    if S.chosen and (by_hand := S.choice()):
        split = textbook.scored(S, by_hand)
    stop = reason_not_to_split(S, split)
    return found, None if stop else split, stop


def _drawn(S: Rows, found: PackedSplits) -> list[Split]:
    return textbook.drawn(S, list(found))
