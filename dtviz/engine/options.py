"""The options of growth. A line here makes an argument of `dtviz.grow`, a flag, a link parameter and a widget."""

from collections.abc import Collection
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Any, get_args

from dtviz.engine.algorithm import ALGORITHMS, Algorithm
from dtviz.engine.criteria import CRITERIA, Criterion
from dtviz.engine.data import ClassWeight


@dataclass(frozen=True)
class Rule:
    changes_tree: bool = field(default=True, kw_only=True)


class Switch(Rule):
    """On or off."""


class PerClass(Rule):
    """A `ClassWeight`."""


@dataclass(frozen=True)
class OneOf(Rule):
    values: Collection[object]

    @property
    def named(self) -> dict[str, Any]:
        return {str(value): value for value in self.values if str(value)}


@dataclass(frozen=True)
class AtLeast(Rule):
    """A number; a whole one if `lowest` is. `useful` is the lowest that lets the root split, if that is higher."""

    lowest: float
    useful: float = 0
    highest: float | None = None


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
    algorithm: Annotated[Algorithm, OneOf(ALGORITHMS.values())] = field(
        default_factory=lambda: ALGORITHMS[None]
    )
    unpruned: Annotated[bool, Switch()] = False
    confidence: Annotated[float, AtLeast(1e-6, highest=0.5)] = 0.25
    cp: Annotated[float, AtLeast(0.0)] = 0.01

    @property
    def empty_branches(self) -> bool:
        return self.algorithm.declared_categories and self.categorical == "multiway"

    def having(self, name: str, value: Any) -> "Options":
        return replace(self, **{name: value})

    def plain(self) -> dict[str, Any]:
        """The options as plain values, which `dtviz.grow` takes."""
        weights = dict(self.class_weight) if isinstance(self.class_weight, tuple) else self.class_weight
        names = {"criterion": self.criterion.name, "algorithm": self.algorithm.name}
        return vars(self) | names | {"class_weight": weights}

    def unusual(self) -> dict[str, Any]:
        """The plain values of the options that are not at their default."""
        return {name: value for name, value in self.plain().items() if value != DEFAULTS[name]}


DECLARED: dict[str, Rule] = {one.name: get_args(one.type)[1] for one in fields(Options)}
# As `Options.plain` gives them.
DEFAULTS: dict[str, Any] = {one.name: one.default for one in fields(Options)}
DEFAULTS |= {"criterion": Options.criterion.name, "algorithm": None}


def defaults_of(algorithm: Algorithm) -> dict[str, Any]:
    """What each option is unless it is given, as `Options.plain` gives them."""
    return {**DEFAULTS, **algorithm.defaults, "algorithm": algorithm.name}
