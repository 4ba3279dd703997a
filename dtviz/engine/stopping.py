"""Why a node becomes a leaf. The rules stand in the order in which they are tried."""

from dtviz.engine.criteria import TIE
from dtviz.engine.data import is_constant
from dtviz.engine.rows import Rows
from dtviz.engine.split import Split


def reason_not_to_search(S: Rows) -> str | None:
    """The stopping rule that holds before a search, or None. A chosen node is searched, to record its rivals."""
    return None if S.chosen and S.samples else _plain_reason(S)


def reason_not_to_split(S: Rows, split: Split | None) -> str | None:
    """The stopping rule that holds after a search, or None. A chosen split overrules every limit."""
    if not S.chosen:
        return _poor_split(S, split)
    return None if S.choices[S.path] else _plain_reason(S) or _poor_split(S, split) or "manual"


def _plain_reason(S: Rows) -> str | None:
    if S.impurity == 0:
        return "pure" if S.samples else "empty"
    if S.options.max_depth is not None and S.depth >= S.options.max_depth:
        return "max_depth"
    # Parts of rows can add up to 3.9999999.
    size = S.size + 1e-6
    if size < S.options.min_samples_split:
        return "min_samples_split"
    if size < 2 * S.options.min_samples_leaf:
        return "min_samples_leaf"
    return None


def _poor_split(S: Rows, best: Split | None) -> str | None:
    """Why the best split will not do, or None. One that gains nothing will: XOR is learned through one."""
    if best is None:
        alike = S.options.min_samples_leaf == 1 or all(is_constant(S.column(j)) for j in S.features)
        return "no_split" if alike else "min_samples_leaf"
    if S.weight / S.data.weight * (best.gain + TIE * S.impurity) < S.options.min_impurity_decrease:
        return "min_impurity_decrease"
    return None
