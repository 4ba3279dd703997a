"""Decision trees in NumPy, with every decision recorded. It returns numbers and reason codes, never sentences.

To learn the algorithm, read `textbook`.
"""

from dtviz.engine import algorithms
from dtviz.engine.algorithm import ALGORITHMS, Algorithm
from dtviz.engine.candidates import (
    branches,
    candidates,
    candidates_among,
    curves,
    is_allowed,
    known_summary,
    would_stop,
)
from dtviz.engine.choices import ChoiceError, Choices
from dtviz.engine.criteria import CRITERIA, TIE, Criterion, criteria_for
from dtviz.engine.data import Array, Dataset, Feature, Flags, Floats, Ints, Label
from dtviz.engine.growth import grow, grow_whole, prune_by_algorithm
from dtviz.engine.options import DEFAULTS, Options, defaults_of
from dtviz.engine.pruning import JUST_ABOVE_ZERO, Link, PruningStep, cut, links, prune, pruning_path, step_at
from dtviz.engine.record import Node, Tree
from dtviz.engine.small import grow_small
from dtviz.engine.split import UNSEEN, Candidates, Groups, Split, Surrogate
from dtviz.engine.summary import Cost, Summary
