"""Why a node becomes a leaf. The rules stand in the order in which they are tried."""

import numpy as np

from dtviz.engine.criteria import TIE
from dtviz.engine.data import Dataset, Floats, Ints
from dtviz.engine.impurity import Summary
from dtviz.engine.options import Options
from dtviz.engine.split import Split


def before_search(node: Summary, depth: int, options: Options) -> str | None:
    if node.impurity == 0:
        return "pure"
    if options.max_depth is not None and depth >= options.max_depth:
        return "max_depth"
    if node.samples < options.min_samples_split:
        return "min_samples_split"
    if node.samples < 2 * options.min_samples_leaf:
        return "min_samples_leaf"
    return None


def after_search(
    node: Summary, best: Split | None, rows: Ints, data: Dataset, options: Options
) -> str | None:
    """A split that gains nothing is still made: XOR can only be learned through one."""
    if best is None:
        alike = options.min_samples_leaf == 1 or all(is_constant(values[rows]) for values in data.columns)
        return "no_split" if alike else "min_samples_leaf"
    if node.samples / len(data) * (best.gain + TIE * node.impurity) < options.min_impurity_decrease:
        return "min_impurity_decrease"
    return None


def is_constant(values: Floats) -> bool:
    """Whether all cells are the same, or all missing."""
    return bool((values == values[0]).all() or np.isnan(values).all())
