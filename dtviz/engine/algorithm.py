"""All that the rest of dtviz may ask of an algorithm. The algorithms themselves are in algorithms.py."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from dtviz.engine.split import Candidates, Curves, Split
from dtviz.engine.summary import IMPURITY, Cost

# By the value of the option `algorithm`, which is None for the usual one.
ALGORITHMS: dict[str | None, "Algorithm"] = {}


@dataclass(frozen=True, repr=False)
class Algorithm(ABC):
    """The values here are those of the usual algorithm.

    `Rows` and `Tree` hold their algorithm, so this module cannot import them, and its methods take `Any`.
    """

    name: ClassVar[str | None] = None
    tasks: ClassVar[tuple[str, ...]] = ("classification", "regression")
    # The options whose default it changes, and those that other algorithms lack.
    defaults: ClassVar[Mapping[str, Any]] = {}
    own_options: ClassVar[tuple[str, ...]] = ()
    # The deepest tree that it can grow.
    depth_limit: ClassVar[int | None] = None

    # Whether classes and categories are those that the table declares, in its order, with or without rows.
    declared_categories: ClassVar[bool] = False
    # Whether a column of a few whole numbers is taken for categories.
    codes_are_categories: ClassVar[bool] = False
    # A row with a missing value takes the side that gains more, is shared among the branches, or asks a surrogate.
    missing_values: ClassVar[Literal["best_side", "fractional", "surrogate"]] = "best_side"
    # Whether a threshold asks x < t, not x ≤ t.
    strict: ClassVar[bool] = False
    # Whether a threshold is a value of the table, not a midpoint.
    thresholds_from_data: ClassVar[bool] = False
    # Whether a threshold's gain is charged for the number of cuts that were tried.
    penalises_thresholds: ClassVar[bool] = False
    # Whether a split must gain something, and whether it must gain the average of all features' best.
    needs_gain: ClassVar[bool] = False
    needs_average_gain: ClassVar[bool] = False
    # Whether `min_side` rises with the size of the node.
    scales_min_side: ClassVar[bool] = False
    # Scores this close tie. At 0, the tolerance is a share `TIE` of the node's impurity.
    tolerance: ClassVar[float] = 0.0

    # How it prunes every tree that it grows, if it does.
    pruning: ClassVar[Literal["pessimistic", "cp", "gamma"] | None] = None
    pruning_cost: ClassVar[Cost] = IMPURITY

    # The function that is shown, line by line, as its definition.
    definition: ClassVar[Callable[..., object]]
    # The `style` of text that its own tool prints, and whether that reports a gain as |S| · Δi.
    text_style: ClassVar[str | None] = None
    reports_improvement: ClassVar[bool] = False
    # The keys of its own sentences, by the key of the general sentence that each replaces.
    sentences: ClassVar[Mapping[str, str]] = {}

    def __repr__(self) -> str:
        return repr(self.name)

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            ALGORITHMS[cls.name] = cls()

    def __str__(self) -> str:
        return self.name or ""

    @property
    def section(self) -> str:
        """Its section of the catalogue, which has its `name` and how it is `taught`."""
        return f"algorithm.{(self.name or 'usual').replace('.', '')}"

    def sentence(self, key: str) -> str:
        """The key of its own version of a sentence, or the same key if it has none."""
        return self.sentences.get(key, key)

    @property
    def scores_known_rows(self) -> bool:
        """Whether a split is scored only on the rows that have a value for its feature."""
        return self.missing_values != "best_side"

    def has_option(self, name: str) -> bool:
        return name in self.own_options or not algorithms_with(name)

    @abstractmethod
    def grow(self, S: Any) -> Any:
        """The unpruned `Tree` of some `Rows`."""

    @abstractmethod
    def scored(self, S: Any, split: Split) -> Split:
        """Any split of some `Rows`, with its gain and score."""

    @abstractmethod
    def candidates(self, S: Any, feature: int, /) -> Candidates:
        """Every split of some `Rows` by one feature that it allows."""

    def curves(self, S: Any, features: Sequence[int]) -> Curves:
        """The `candidates` of several numeric features."""
        return Curves.joined([self.candidates(S, feature) for feature in features])

    def min_side(self, S: Any, known_rows: float) -> float:
        """The fewest rows that a threshold may leave on a side."""
        return float(S.options.min_samples_leaf)

    def prune(self, whole: Any) -> Any:
        """A `Tree` that it grew, after its own pruning."""
        return whole


def algorithms_with(option: str) -> list[str]:
    """The names of the algorithms that have an option, unless all have it."""
    return [str(algorithm) for algorithm in ALGORITHMS.values() if option in algorithm.own_options]
