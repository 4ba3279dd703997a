"""The growth loop. A node's split depends on its own rows alone, so a whole level is searched at once."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from dtviz import progress
from dtviz.engine import textbook
from dtviz.engine.data import Flags, Ints
from dtviz.engine.fast.batch import Batch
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
# The open nodes of one depth: their numbers, and their rows.
Level = tuple[Ints, Frontier]


def grow(S: Rows) -> Tree:
    if reason := reason_not_to_search(S):
        return to_tree(Subtree(S, stop=reason))
    nodes = Nodes(S)
    level: Level | None = np.zeros(1, dtype=np.intp), _frontier([S])
    while level:
        numbers, frontier = level
        done, depth = 1 - len(frontier.places) / S.samples, nodes.depths[-1]
        progress.report(max(done, depth / (S.options.max_depth or 60 + depth)))
        level = _next_level(nodes, numbers, frontier)
    return nodes.to_tree()


def _next_level(nodes: Nodes, numbers: Ints, frontier: Frontier) -> Level | None:
    """Split these nodes. Returns their children that stay open, if any do."""
    child = _split(nodes, numbers.tolist(), frontier)
    if child.max() < 0:
        return None
    (children, members), first = frontier.children(child), len(nodes)
    heads = members[children.starts]
    parents, positions = numbers[frontier.batch.node_of[heads]].tolist(), child[heads].tolist()
    nodes.add(children, parents, positions, frontier.places.take(members))
    is_open = _stay_open(nodes, first, children)
    if not len(places := is_open.nonzero()[0]):
        return None
    if len(places) < len(is_open):
        going = is_open.repeat(children.sizes)
        children, members = children.only(is_open, going), members[going]
    return first + places, frontier.descend(children, members, child.take(members))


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
