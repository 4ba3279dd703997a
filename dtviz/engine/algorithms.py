"""The textbooks' algorithms, one class each. algorithm.py explains their attributes.

To add one, write its class here and its `[algorithm.NAME]` messages. It is then offered everywhere.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from dtviz.engine import c45, cp_pruning, fast, pessimistic, rpart, textbook
from dtviz.engine.algorithm import Algorithm
from dtviz.engine.best_first import best_first
from dtviz.engine.record import Tree
from dtviz.engine.rows import Rows
from dtviz.engine.split import Candidates, Curves
from dtviz.engine.subtrees import Subtree, to_tree
from dtviz.engine.summary import ERROR_RATE, IMPURITY

# For those that call themselves at each level, since Python allows only so many calls.
MAX_RECURSION = 200
MAX_KEPT_CELLS = 2_000_000


class Usual(Algorithm):
    """The rules of the lesson."""

    name: ClassVar[str | None] = None
    definition = textbook.grow
    scored = staticmethod(textbook.scored)

    def grow(self, S: Rows) -> Tree:
        if S.options.max_leaf_nodes is None:
            return fast.grow(S)
        fast.decide([root := Subtree(S)])
        return to_tree(best_first(root, fast.decide))

    def candidates(self, S: Rows, feature: int) -> Candidates:
        return fast.candidates_among(S, feature)

    def curves(self, S: Rows, features: Sequence[int]) -> Curves:
        return fast.curves(S, features)


class ID3(Usual):
    name = "id3"
    tasks = ("classification",)
    defaults = {"criterion": "entropy", "categorical": "multiway"}
    declared_categories = codes_are_categories = True


class C45(Algorithm):
    """As Weka's J48."""

    name = "c4.5"
    tasks = ("classification",)
    defaults = {"criterion": "gain_ratio", "categorical": "multiway", "min_samples_leaf": 2}
    own_options = ("unpruned", "confidence")
    depth_limit = MAX_RECURSION
    declared_categories = True
    missing_values = "fractional"
    thresholds_from_data = penalises_thresholds = scales_min_side = True
    needs_gain = needs_average_gain = True
    tolerance = c45.SMALL
    pruning = "pessimistic"
    # A gain is measured on the known rows, but the children get shares of the others too.
    pruning_cost = replace(IMPURITY, falls_by_gain=False)
    definition = c45.grow
    scored, candidates = staticmethod(c45.scored), staticmethod(c45.SEARCH.candidates)
    text_style = "j48"
    sentences = {
        "grow_code": "c45_code",
        "search.ratio": "search.c45",
        "split.known": "split.known_average",
        "bayes.effect.duplicate": "bayes.effect.duplicate_average",
        "leaf.no_gain": "leaf.no_gain_c45",
        "leaf.min_samples_leaf": "leaf.min_samples_leaf_c45",
        "remark.tie_column": "remark.tie_first",
        "rules_of.algorithm": "rules_of.c45",
    }

    def grow(self, S: Rows) -> Tree:
        return to_tree(best_first(c45.grow(S)))

    def min_side(self, S: Rows, known_rows: float) -> float:
        return float(c45.min_side(S, known_rows))

    def prune(self, whole: Tree) -> Tree:
        return replace(pessimistic.prune_tree(whole), options=whole.options, unpruned=whole)


class CART(Usual):
    name = "cart"
    defaults = {"categorical": "binary"}


class Rpart(Algorithm):
    name = "rpart"
    defaults = {"categorical": "binary", "min_samples_split": 20, "min_samples_leaf": 7, "max_depth": 30}
    own_options = ("unpruned", "cp")
    depth_limit = MAX_RECURSION
    missing_values = "surrogate"
    strict = True
    needs_gain = True
    pruning = "cp"
    pruning_cost = ERROR_RATE
    definition = rpart.grow
    scored, candidates = staticmethod(rpart.scored), staticmethod(rpart.SEARCH.candidates)
    text_style = "rpart"
    reports_improvement = True
    sentences = {
        "grow_code": "rpart_code",
        "remark.tie_column": "remark.tie_first",
        "rules_of.algorithm": "rules_of.rpart",
    }

    def grow(self, S: Rows) -> Tree:
        price = 0.0 if S.options.unpruned else S.options.cp * S.errors
        # Surrogates sweep the columns that the search has just sorted. A large table cannot spare the memory.
        if len(S.data) * len(S.features) <= MAX_KEPT_CELLS and S.data.with_blanks:
            S = S._replace(sorts={})
        return to_tree(best_first(rpart.grow(S, price)))

    def prune(self, whole: Tree) -> Tree:
        if whole.options.unpruned:
            return whole
        return replace(cp_pruning.cut_by_cp(whole, whole.options.cp), unpruned=whole)
