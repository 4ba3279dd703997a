"""The options of growth. A line here makes an argument of `dtviz.grow`, a flag, a link parameter and a widget."""

from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, get_args

from dtviz.engine.criteria import CRITERIA, Criterion


@dataclass(frozen=True)
class OneOf:
    values: tuple[object, ...]
    changes_tree: bool = True

    @property
    def named(self) -> dict[str, Any]:
        return {str(value): value for value in self.values}


@dataclass(frozen=True)
class AtLeast:
    """A number; a whole one if `lowest` is. `useful` is the lowest that lets the root split, if that is higher."""

    lowest: float
    useful: float = 0
    changes_tree: bool = True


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

    def having(self, name: str, value: Any) -> "Options":
        return replace(self, **{name: value})

    def plain(self) -> dict[str, Any]:
        """As `dtviz.grow` takes them."""
        return vars(self) | {"criterion": self.criterion.name}

    def unusual(self) -> dict[str, Any]:
        """Those of `plain` that are not at their default."""
        return {name: value for name, value in self.plain().items() if value != DEFAULTS[name]}


DECLARED: dict[str, OneOf | AtLeast] = {field.name: get_args(field.type)[1] for field in fields(Options)}
DEFAULTS = Options().plain()
