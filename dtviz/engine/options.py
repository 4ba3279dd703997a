"""The options of growth. A line here makes an argument of `dtviz.grow`, a flag, a link parameter and a widget."""

from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Any, get_args

from dtviz.engine.criteria import CRITERIA, Criterion
from dtviz.engine.data import ClassWeight

# The options that each textbook's algorithm starts from. C4.5 and rpart have rules of their own besides.
PRESETS: dict[str, dict[str, Any]] = {
    "id3": {"criterion": "entropy", "categorical": "multiway"},
    "c4.5": {"criterion": "gain_ratio", "categorical": "multiway", "min_samples_leaf": 2},
    "cart": {"categorical": "binary"},
    "rpart": {"categorical": "binary", "min_samples_split": 20, "min_samples_leaf": 7, "max_depth": 30},
}
# These predict classes only, and give every category that the table declares a branch, even an empty one.
QUINLANS = ("id3", "c4.5")
# These search only the rows whose cell is filled, and prune the tree themselves.
SELF_PRUNING = ("c4.5", "rpart")


@dataclass(frozen=True)
class Rule:
    changes_tree: bool = field(default=True, kw_only=True)
    # The algorithms that have the option, if not all do.
    of: tuple[str, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True)
class Switch(Rule):
    """On or off."""


@dataclass(frozen=True)
class PerClass(Rule):
    """A `ClassWeight`."""


@dataclass(frozen=True)
class OneOf(Rule):
    values: tuple[object, ...]

    @property
    def named(self) -> dict[str, Any]:
        return {str(value): value for value in self.values}


@dataclass(frozen=True)
class AtLeast(Rule):
    """A number; a whole one if `lowest` is. `useful` is the lowest that lets the root split, if that is higher."""

    lowest: float
    useful: float = 0
    most: float | None = None


@dataclass(frozen=True)
class Options:
    """docs/algorithm.md explains each. Their labels are `setting.NAME` and `flag.NAME` in the catalogue."""

    criterion: Annotated[Criterion, OneOf(tuple(CRITERIA.values()))] = CRITERIA["gini"]
    categorical: Annotated[str, OneOf(("multiway", "binary"))] = "multiway"
    order: Annotated[str, OneOf(("depth", "breadth", "best"), changes_tree=False)] = "depth"
    max_depth: Annotated[int | None, AtLeast(0, useful=1)] = None
    min_samples_split: Annotated[int, AtLeast(2)] = 2
    min_samples_leaf: Annotated[int, AtLeast(1)] = 1
    min_impurity_decrease: Annotated[float, AtLeast(0.0)] = 0.0
    max_leaf_nodes: Annotated[int | None, AtLeast(1, useful=2)] = None
    class_weight: Annotated[ClassWeight, PerClass()] = None
    algorithm: Annotated[str | None, OneOf(tuple(PRESETS))] = None
    unpruned: Annotated[bool, Switch(of=SELF_PRUNING)] = False
    confidence: Annotated[float, AtLeast(1e-6, most=0.5, of=("c4.5",))] = 0.25
    cp: Annotated[float, AtLeast(0.0, of=("rpart",))] = 0.01

    @property
    def self_pruning(self) -> bool:
        return self.algorithm in SELF_PRUNING

    @property
    def empty_branches(self) -> bool:
        return self.algorithm in QUINLANS and self.categorical == "multiway"

    def having(self, name: str, value: Any) -> "Options":
        return replace(self, **{name: value})

    def plain(self) -> dict[str, Any]:
        """As `dtviz.grow` takes them."""
        weights = dict(self.class_weight) if isinstance(self.class_weight, tuple) else self.class_weight
        return vars(self) | {"criterion": self.criterion.name, "class_weight": weights}

    def unusual(self) -> dict[str, Any]:
        """Those of `plain` that are not at their default."""
        return {name: value for name, value in self.plain().items() if value != DEFAULTS[name]}


DECLARED: dict[str, Rule] = {one.name: get_args(one.type)[1] for one in fields(Options)}
DEFAULTS = Options().plain()


def defaults_of(algorithm: str | None) -> dict[str, Any]:
    """What each option is unless it is given."""
    return DEFAULTS | PRESETS.get(algorithm or "", {}) | {"algorithm": algorithm}
