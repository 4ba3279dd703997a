"""Splits in words: the question a node asks, and the answer each branch stands for."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np

from dtviz.engine import Dataset, Label, Node, Split, Summary, Tree
from dtviz.engine.data import Flags, Floats, Unit
from dtviz.tables.conventions import Conventions
from dtviz.text import Translator, short, shorten
from dtviz.text.dates import DAY, date_text
from dtviz.text.names import short_names
from dtviz.text.numbers import LARGEST

# A threshold with up to this many digits, or this many decimals, is written in full. Others keep at least these.
EXACT_DIGITS, EXACT_PLACES = 9, 3
ROUNDED_DIGITS, ROUNDED_PLACES = 6, 1
NAME_WIDTH, ROW_WIDTH, MAX_NAMES = 32, 16, 8
# For the left and the right branch: as usual, and where a split is strict.
SIGNS = (("≤", ">"), ("<", "≥"))


class Wording:
    """Names and conditions for one table in one language.

    With `width=None`, no name is shortened. With `all_names`, no list of categories is.
    """

    def __init__(
        self, data: Dataset, translate: Translator, width: int | None = NAME_WIDTH, *, all_names: bool = False
    ) -> None:
        self.data, self.translate, self.width = data, translate, width
        self.max_names = math.inf if all_names else MAX_NAMES if width is None else MAX_NAMES // 2
        self._short: Mapping[str, str] = {}
        self._flags: dict[int, bool] = {}
        self._printed: dict[tuple[int, float, bool], float] = {}

    def label(self, label: Label) -> str:
        """A class, a category or a column's name."""
        text = self.translate.exact(label) if isinstance(label, float) else str(label)
        return text if self.width is None else shorten(text, self.width)

    def name(self, feature: int) -> str:
        column = self.data.features[feature]
        name = column.stands_for[0] if column.stands_for else column.name
        if self.width is None or len(name) <= self.width:
            return self.label(name)
        if not self._short:
            names = (one.stands_for[0] if one.stands_for else one.name for one in self.data.features)
            self._short = short_names(tuple(names), self.width)
        return self._short[name]

    def asked(self, feature: int) -> str:
        """`Outlook?`"""
        return f"{self.name(feature).removesuffix('?')}?"

    def column(self, feature: int) -> str:
        """Like `name`, but a one-hot column is told apart from its fellows: `Outlook is Sunny`."""
        category = self.stands_for(feature)
        name = self.name(feature)
        return self.translate("condition.is", feature=name, value=category) if category else name

    def lanes(self, feature: int) -> list[str] | None:
        """The names of the values 0, 1 and so on, for a column of categories or a one-hot column."""
        column = self.data.features[feature]
        if column.stands_for:
            return list(self.sides(feature, 0.5))
        return None if column.categories is None else [*map(self.label, column.categories)]

    def amount(self, feature: int, value: float) -> str:
        """A number of a column, with the column's unit, or as a date. A one-hot column's is its category."""
        if self.data.features[feature].stands_for and value in (0, 1):
            return self.sides(feature, 0.5)[int(value)]
        unit = self.data.features[feature].unit
        if unit.dates:
            return date_text(value, clock=unit.dates == "time", whole_days=unit.step == DAY)
        return with_unit(self.translate.exact(value), unit)

    def tick(self, feature: int, value: float) -> str:
        """Like `amount`, for a place on an axis."""
        step = self.data.features[feature].unit.step
        return self.amount(feature, value // step * step if step else float(f"{value:.10g}"))

    def stands_for(self, feature: int) -> str | None:
        """The category that a one-hot column marks."""
        made_from = self.data.features[feature].stands_for
        return made_from and self.label(self.translate.message(made_from[1]))

    def prediction(self, summary: Summary) -> str:
        """The class or the mean that these rows predict."""
        if self.data.classes is not None:
            return self.label(self.data.classes[int(summary.prediction)])
        # Targets that cancel out leave a few stray bits.
        mean = summary.prediction if summary.prediction**2 > 1e-26 * summary.impurity else 0.0
        return self.translate.rounded(mean, 4 if self.data.residuals else mean_digits(summary))

    def answer(self, summary: Summary) -> str:
        """`prediction` with the target's unit. A formula takes it without."""
        return self.in_target_unit(self.prediction(summary))

    def in_target_unit(self, number: str) -> str:
        data = self.data
        if data.classes is not None or data.residuals or not isinstance(data.reading, Conventions):
            return number
        return with_unit(number, data.reading.notation(data.target_name).unit)

    def category(self, feature: int, position: int | None) -> str:
        categories = self.data.features[feature].categories
        assert categories is not None
        return self.translate("condition.missing") if position is None else self.label(categories[position])

    def group(self, feature: int, positions: Sequence[int | None]) -> str:
        """`Rainy or Sunny`."""
        names = [self.category(feature, position) for position in positions]
        if len(names) > self.max_names:
            kept = int(self.max_names) - 1
            names[kept:] = [self.translate("units.more", count=len(names) - kept)]
        return self.translate.join(names, "or")

    def is_flag(self, feature: int) -> bool:
        """Whether a column of numbers holds 0 and 1 and no others. Its conditions then read `= 0` and `= 1`."""
        if feature not in self._flags:
            column = self.data.features[feature]
            zero, one = column.values == 0, column.values == 1
            only = (zero | one | np.isnan(column.values)).all()
            self._flags[feature] = bool(
                column.categories is None and column.unit == Unit() and only and zero.any() and one.any()
            )
        return self._flags[feature]

    def sides(self, feature: int, threshold: float, strict: bool = False) -> tuple[str, str]:
        """`≤ 1.75` and `> 1.75`, or `= 0` and `= 1`."""
        if category := self.stands_for(feature):
            return self.translate("condition.not", value=category), category
        if self.is_flag(feature):
            return "= 0", "= 1"
        written, (left, right) = self.threshold(feature, threshold, strict=strict), SIGNS[strict]
        return f"{left} {written}", f"{right} {written}"

    def printable(
        self, feature: int, thresholds: Floats, strict: bool = False, typed: Flags | None = None
    ) -> Floats:
        """Thresholds with few digits, yet enough to send every row of the table the same way.

        `typed` is their `is_typed`, if that is known.
        """
        if step := self.data.features[feature].unit.step:
            return np.asarray((np.ceil if strict else np.floor)(thresholds / step) * step)
        if (typed := is_typed(thresholds) if typed is None else typed).all():
            return thresholds
        values = self.data.features[feature].distinct_values
        side: Literal["left", "right"] = "left" if strict else "right"
        below = values.searchsorted(thresholds, side)
        printed, long = thresholds.copy(), np.flatnonzero(~typed)
        for digits in range(ROUNDED_DIGITS, 16):
            if not len(long):
                break
            rounded = round_digits(thresholds[long], digits, ROUNDED_PLACES)
            fits = values.searchsorted(rounded, side) == below[long]
            printed[long[fits]] = rounded[fits]
            long = long[~fits]
        return printed

    def _printable_one(self, feature: int, value: float, strict: bool) -> float:
        """`printable` for one threshold. The usual cases need no arrays."""
        column = self.data.features[feature]
        if not column.unit.step and float(f"{value:.{EXACT_DIGITS}g}") == value:
            return value
        if not column.unit.step and 1e-9 < abs(value) < 1e4:
            scale = 10.0 ** (ROUNDED_DIGITS - 1 - math.floor(math.log10(abs(value))))
            rounded, values = round(value * scale) / scale, column.distinct_values
            side: Literal["left", "right"] = "left" if strict else "right"
            if values.searchsorted(rounded, side) == values.searchsorted(value, side):
                return rounded
        return float(self.printable(feature, np.array([value]), strict)[0])

    def printed(self, feature: int, value: float, strict: bool = False) -> float:
        """The number that a threshold is written as."""
        if (key := (feature, value, strict)) not in self._printed:
            self._printed[key] = self._printable_one(feature, value, strict)
        return self._printed[key]

    def threshold(self, feature: int, value: float, beside: float | None = None, strict: bool = False) -> str:
        """How every view writes a threshold. It is in full where rounding would put `beside` on the wrong side."""
        printed = self.printed(feature, value, strict)
        misleads = beside is not None and (
            (beside < printed) != (beside < value) if strict else (beside <= printed) != (beside <= value)
        )
        return self.amount(feature, value if misleads else printed)

    def question(self, split: Split) -> str:
        """`petal width ≤ 1.75`, `Outlook is Overcast`, or just `Outlook` when each category has a branch."""
        name = self.name(split.feature)
        if split.threshold is not None and self.stands_for(split.feature):
            return self.column(split.feature)
        if split.threshold is not None:
            return f"{name} {self.sides(split.feature, split.threshold, split.strict)[0]}"
        if split.kind == "missing":
            return self.translate("condition.is_missing", feature=name)
        if len(split.groups) > 2 or all(len(group) == 1 for group in split.groups):
            return name
        smaller = self.group(split.feature, min(split.groups, key=len))
        return self.translate("condition.is", feature=name, value=smaller)

    def ties(self, node: Node) -> list[str]:
        """The questions that tie with a node's own. Those that differ only in where blanks go say so."""
        cuts = [(split.feature, split.threshold) for split in (node.split, *node.ties) if split]
        return [
            self.conditions(tie, missing=True)[tie.missing or 0]
            if tie.threshold is not None and cuts.count((tie.feature, tie.threshold)) > 1
            else self.question(tie)
            for tie in node.ties
        ]

    def answers(self, split: Split, *, missing: bool) -> list[str]:
        """What each branch says on its edge. `missing` tells whether to name the branch that takes blanks."""
        if split.kind == "missing":
            return [self.translate("condition.present"), self.translate("condition.missing")]
        if split.threshold is None:
            return [self.group(split.feature, group) for group in split.groups]
        return [
            self.translate("condition.or_missing", answer=answer)
            if missing and side == split.missing
            else answer
            for side, answer in enumerate(self.sides(split.feature, split.threshold, split.strict))
        ]

    def answers_at(self, tree: Tree, node: Node, split: Split) -> list[str]:
        """`answers`, naming the branch for missing values if the node has any."""
        return self.answers(split, missing=blanks(tree, node, split.feature) > 0)

    def conditions(self, split: Split, *, missing: bool) -> list[str]:
        """Each branch's answer with the feature's name: `Age > 6.5`, `Outlook is Sunny`."""
        name, answers = self.name(split.feature), self.answers(split, missing=missing)
        if split.threshold is not None and (category := self.stands_for(split.feature)):
            return [
                self.translate(f"condition.{key}", feature=name, value=category) for key in ("is_not", "is")
            ]
        if split.kind == "threshold":
            return [f"{name} {answer}" for answer in answers]
        return [self.translate("condition.is", feature=name, value=answer) for answer in answers]

    def without_edges(self, split: Split, *, missing: bool) -> str:
        """A node's text where its branches have no labels. It asks yes or no only if "no" is the right branch.

        Where `question` names the right branch, it names both.
        """
        if split.width > 2:
            return self.asked(split.feature)
        named = {category for group in split.groups for category in group} - {None}
        lacks_some = len(named) < len(self.data.features[split.feature].categories or ())
        if split.kind == "missing" or (
            split.groups and (lacks_some or len(split.groups[0]) > len(split.groups[1]))
        ):
            return self.both_sides(split)
        return self.conditions(split, missing=missing)[0]

    def both_sides(self, split: Split) -> str:
        """`Outlook: Rainy or Sunny | Overcast`."""
        left, right = self.answers(split, missing=False)
        return self.translate("condition.either", feature=self.name(split.feature), left=left, right=right)

    def way_to(self, tree: Tree, node: Node) -> str:
        """The condition on the edge into a node that is not the root."""
        assert node.parent is not None
        parent = tree.node(node.parent)
        assert parent.split is not None
        missing = blanks(tree, parent, parent.split.feature) > 0
        return self.conditions(parent.split, missing=missing)[parent.children.index(node.id)]


def with_unit(number: str, unit: Unit) -> str:
    """`170 cm`, or `−$5`."""
    sign = "−" if number.startswith("−") else ""
    return f"{sign}{unit.before}{number.removeprefix(sign)}{unit.after}"


def row_name(data: Dataset, number: int) -> str:
    """A row's name or number, given its place in the table."""
    return str(number + 1) if data.row_names is None else shorten(str(data.row_names[number]), ROW_WIDTH)


def blanks(tree: Tree, node: Node, feature: int) -> float:
    """How many of a node's rows have no value for a feature."""
    if feature not in tree.data.with_blanks:
        return 0
    S = tree.reaching(node.id)
    return short(S.sizes[np.isnan(S.column(feature))].sum().item())


def skips_rows(tree: Tree, node: Node, split: Split) -> bool:
    """Whether the algorithm scores this split on only some of the node's rows, since the others lack a value."""
    return tree.options.algorithm.scores_known_rows and blanks(tree, node, split.feature) > 0


def json_numbers(values: Floats) -> list[float | None]:
    """Whole numbers as integers, and missing ones as None."""
    return [None if v != v else int(v) if v.is_integer() and abs(v) < 1e15 else v for v in values.tolist()]


def mean_digits(summary: Summary) -> int:
    """Digits for a mean: four, and more when the rows differ only far down, as values near 1e9 do."""
    mean, spread = abs(summary.prediction), summary.impurity**0.5
    if not spread:
        return 10
    return int(min(max(math.log10(max(mean / spread, 1)) + 3, 4), 14))


def is_typed(thresholds: Floats) -> Flags:
    """Whether each is short enough to be written in full."""
    return np.asarray(round_digits(thresholds, EXACT_DIGITS, EXACT_PLACES) == thresholds)


def round_digits(values: Floats, digits: int, places: int = 0) -> Floats:
    """Round to a number of significant digits, but keep the whole part and `places` decimals."""
    with np.errstate(all="ignore"):
        shift = digits - 1 - np.floor(np.log10(np.abs(values)))
        shift = np.where(np.abs(values) < LARGEST, np.maximum(shift, places), shift)
        scale = 10.0 ** np.abs(shift)
        rounded = np.where(shift > 0, np.round(values * scale) / scale, np.round(values / scale) * scale)
    return np.where(np.isfinite(rounded), rounded, values)


def path_name(path: Sequence[int]) -> str:
    """A node's name in links, such as `root.1.0`."""
    return ".".join(["root", *map(str, path)])


def read_path(name: str) -> tuple[int, ...]:
    """The inverse of `path_name`. Raises ValueError for any other text."""
    root, *steps = name.split(".")
    if root != "root" or not all(step.isdecimal() for step in steps):
        raise ValueError(name)
    return tuple(map(int, steps))
