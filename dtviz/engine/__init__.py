"""Decision trees in NumPy, with every decision recorded. It returns numbers and reason codes, never sentences.

To learn the algorithm, read `textbook`.
"""

from dtviz.engine.candidates import answering, branches, candidates, candidates_among, scored
from dtviz.engine.choices import ChoiceError, Choices
from dtviz.engine.criteria import CRITERIA, TIE, Criterion
from dtviz.engine.data import Dataset, Feature, Label
from dtviz.engine.growth import cut_back, grow, grow_whole
from dtviz.engine.options import Options
from dtviz.engine.pruning import (
    JUST_ABOVE_ZERO,
    Cost,
    Link,
    PruningStep,
    cut,
    links,
    prune,
    pruning_path,
    step_at,
)
from dtviz.engine.record import Node, Summary, Tree
from dtviz.engine.split import Candidates, Groups, Split

__all__ = [
    "CRITERIA",
    "JUST_ABOVE_ZERO",
    "TIE",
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
    "answering",
    "branches",
    "candidates",
    "candidates_among",
    "cut",
    "cut_back",
    "grow",
    "grow_whole",
    "links",
    "prune",
    "pruning_path",
    "scored",
    "step_at",
]
