"""Decision trees in NumPy, with every decision recorded. It returns numbers and reason codes, never sentences.

To learn the algorithm, read `textbook`.
"""

from dtviz.engine import algorithms
from dtviz.engine.algorithm import ALGORITHMS, Algorithm
from dtviz.engine.candidates import branches, candidates, candidates_among, known_summary
from dtviz.engine.choices import ChoiceError, Choices
from dtviz.engine.criteria import CRITERIA, TIE, Criterion
from dtviz.engine.data import Dataset, Feature, Label
from dtviz.engine.growth import grow, grow_whole, prune_by_algorithm
from dtviz.engine.options import Options
from dtviz.engine.pruning import (
    JUST_ABOVE_ZERO,
    Link,
    PruningStep,
    cut,
    links,
    prune,
    pruning_path,
    step_at,
)
from dtviz.engine.record import Node, Tree
from dtviz.engine.split import Candidates, Groups, Split
from dtviz.engine.summary import Cost, Summary

__all__ = [
    "ALGORITHMS",
    "CRITERIA",
    "JUST_ABOVE_ZERO",
    "TIE",
    "Algorithm",
    "Candidates",
    "ChoiceError",
    "Choices",
    "Cost",
    "Criterion",
    "Dataset",
    "Feature",
    "Groups",
    "Label",
    "Link",
    "Node",
    "Options",
    "PruningStep",
    "Split",
    "Summary",
    "Tree",
    "algorithms",
    "branches",
    "candidates",
    "candidates_among",
    "cut",
    "grow",
    "grow_whole",
    "known_summary",
    "links",
    "prune",
    "prune_by_algorithm",
    "pruning_path",
    "step_at",
]
