"""Decision trees in NumPy, with every decision recorded. It returns numbers and reason codes, never sentences.

To learn the algorithm, read `growth`, then `search`, then `impurity`.
"""

from dtviz.engine.candidates import Candidates, branches, candidates
from dtviz.engine.choices import ChoiceError, Choices
from dtviz.engine.data import Dataset, Feature, Label, Settings
from dtviz.engine.growth import grow
from dtviz.engine.impurity import TIE, Summary
from dtviz.engine.pruning import Link, PruningStep, cut, links, prune, pruning_path, step_at
from dtviz.engine.split import Split
from dtviz.engine.tree import Node, Tree

__all__ = [
    "TIE",
    "Candidates",
    "ChoiceError",
    "Choices",
    "Dataset",
    "Feature",
    "Label",
    "Link",
    "Node",
    "PruningStep",
    "Settings",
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
