"""One node again, on request: all of a feature's candidates, and the children of any split.

A tree does not keep these, which would take far more room than the table.
"""

from dataclasses import replace

from dtviz.engine import fast, known, textbook
from dtviz.engine.growth import OWN_RULES
from dtviz.engine.questions import with_empty_branches
from dtviz.engine.record import Summary, Tree
from dtviz.engine.rows import Rows
from dtviz.engine.split import Candidates, Split


def candidates(tree: Tree, node_id: int, feature: int) -> Candidates:
    """Every split of a feature that a node allows."""
    return candidates_among(tree.reaching(node_id), feature)


def candidates_among(S: Rows, feature: int) -> Candidates:
    if S.samples < 2:
        return known.listed(S, [], 0)
    if own := OWN_RULES.get(S.options.algorithm or ""):
        listed: Candidates = own.candidates(S, feature)
        return listed
    found = fast.candidates_among(S.data, S.options, S.rows, feature)
    return replace(found, question=lambda position: with_empty_branches(S, found.question(position)))


def branches(tree: Tree, node_id: int, split: Split) -> tuple[Summary, ...]:
    """The children that a split is judged by. Under C4.5 and rpart, they hold only the rows that can answer it."""
    return tuple(map(_summary, known.known_rows(tree.reaching(node_id), split)[1]))


def answering(tree: Tree, node_id: int, split: Split) -> Summary:
    """The rows of all those children together."""
    return _summary(known.known_rows(tree.reaching(node_id), split)[0])


def scored(S: Rows, split: Split) -> Split:
    """Any split of these rows, with its gain and score."""
    found: Split = OWN_RULES.get(S.options.algorithm or "", textbook).scored(S, split)
    return found


def _summary(S: Rows) -> Summary:
    return Summary(S.samples, S.weight, S.value, S.impurity)
