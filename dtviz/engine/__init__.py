"""Decision trees in NumPy, with every decision recorded. It returns numbers and reason codes, never sentences.

To learn the algorithm, read `growth`, then `search`, then `impurity`.
"""

from dtviz.engine.candidates import Candidates, branches, candidates
from dtviz.engine.choices import ChoiceError, Choices
from dtviz.engine.criteria import CRITERIA, TIE, Criterion
from dtviz.engine.data import Dataset, Feature, Label
from dtviz.engine.growth import grow
from dtviz.engine.impurity import Summary
from dtviz.engine.options import Options
from dtviz.engine.pruning import Link, PruningStep, cut, links, prune, pruning_path, step_at
from dtviz.engine.split import Split
from dtviz.engine.tree import Node, Tree

__all__ = [
    "CRITERIA",
    "TIE",
    "Candidates",
    "ChoiceError",
    "Choices",
    "Criterion",
    "Dataset",
    "Feature",
    "Label",
    "Link",
    "Node",
    "Options",
    "PruningStep",
    "Split",
    "Summary",
    "Tree",
    "branches",
    "candidates",
    "cut",
    "grow",
    "links",
    "prune",
    "pruning_path",
    "step_at",
]
