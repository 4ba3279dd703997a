"""scikit-learn's `min_weight_fraction_leaf`. The search counts rows, so a limit on weight is kept by choices."""

import math
from dataclasses import replace

import numpy as np

from dtviz.engine.candidates import candidates
from dtviz.engine.choices import Path
from dtviz.engine.criteria import TIE
from dtviz.engine.data import Dataset
from dtviz.engine.growth import grow
from dtviz.engine.options import Options
from dtviz.engine.pruning import cut
from dtviz.engine.record import Node, Tree
from dtviz.engine.split import Split


def grow_heavy_leaves(data: Dataset, options: Options, fraction: float) -> Tree:
    """The tree in which each branch that has rows has at least this share of the weight."""
    weighed = data.by_class(options.class_weight)
    if weighed.in_rows:
        rows = math.ceil(fraction * weighed.weight * (1 - TIE))
        return grow(data, options.having("min_samples_leaf", max(rows, options.min_samples_leaf)))
    if options.max_leaf_nodes:
        # A choice would be made whatever the limit, so the limit comes after the choices.
        whole = grow_heavy_leaves(data, options.having("max_leaf_nodes", None), fraction)
        return _best_first(replace(whole, options=options), options.max_leaf_nodes)
    lightest, choices = fraction * weighed.weight * (1 - TIE), dict[Path, Split | None]()
    while True:
        tree, wrong = grow(data, options, choices), set[int | None]()
        for node in tree.splits:
            if node.parent in wrong:
                wrong.add(node.id)
            elif any(0 < tree.node(child).weight < lightest for child in node.children):
                wrong.add(node.id)
                choices[tree.path(node.id)] = _best_allowed(tree, node, lightest)
        if not wrong:
            return replace(tree, chooser="weight")


def _best_first(whole: Tree, max_leaves: int) -> Tree:
    leaves, made = 1, set[int | None]([None])
    for node in map(whole.node, replace(whole, options=whole.options.having("order", "best")).steps):
        if node.split and node.parent in made and leaves + node.split.width - 1 <= max_leaves:
            leaves += node.split.width - 1
            made.add(node.id)
    return cut(whole, {node.id for node in whole.splits} - made, "max_leaf_nodes")


def _best_allowed(tree: Tree, node: Node, lightest: float) -> Split | None:
    S, best = tree.reaching(node.id), list[Split]()
    for feature in S.features if node.weight >= 2 * lightest else ():
        found = candidates(tree, node.id, feature)
        places = np.arange(len(found.gain))
        if found.sides and len(places):
            places = places[found.sides(places)[0].min(axis=1) >= lightest]
        else:
            parts = (np.bincount(found.split(int(at)).route(S.column(feature)), S.weights) for at in places)
            places = places[np.array([part[part > 0].min() >= lightest for part in parts], dtype=bool)]
        if len(places):
            best.append(found.split(places[found.gain[places].argmax()]))
    split = max(best, key=lambda split: split.score, default=None)
    enough = split and node.weight / tree.data.weight * split.gain >= tree.options.min_impurity_decrease
    return split if enough else None
