"""A tree that is only its rules, with no table behind it: where a row goes, and the region of each leaf."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

# A number or a category. None is any category that the tree does not name.
Value = float | str | None


@dataclass(frozen=True)
class Test:
    """A value passes if it lies between `low` and `high`, or is one of `among`; or if it does not, with `negated`."""

    low: float = -math.inf
    high: float = math.inf
    # Whether each end itself passes.
    closed: tuple[bool, bool] = (False, False)
    among: tuple[Value, ...] = ()
    negated: bool = False

    def passes(self, value: Value) -> bool:
        if self.among or not isinstance(value, float):
            return (value in self.among) != self.negated
        on_an_end = any(
            closed and value == end for closed, end in zip(self.closed, (self.low, self.high), strict=True)
        )
        return (on_an_end or self.low < value < self.high) != self.negated

    @property
    def named(self) -> tuple[Value, ...]:
        return self.among or tuple(end for end in (self.low, self.high) if math.isfinite(end))


@dataclass(frozen=True)
class Branch:
    """With no `test`, it takes what the others leave."""

    text: str
    test: Test | None
    child: "RuleNode"


@dataclass(frozen=True, eq=False)
class RuleNode:
    """`text` is the feature that it asks about, or a leaf's answer. `line` is where it was typed."""

    text: str
    branches: tuple[Branch, ...] = ()
    line: int = 0

    def branch_for(self, value: Value) -> Branch | None:
        passed = (one for one in self.branches if one.test and one.test.passes(value))
        return next(passed, next((one for one in self.branches if not one.test), None))

    def ways(self, way: tuple[str, ...] = ()) -> Iterator[tuple["RuleNode", tuple[str, ...]]]:
        """Each node from here down, with the conditions that lead to it."""
        yield self, way
        for branch in self.branches:
            sign = " " if branch.text[0] in "<≤>≥≠" else " = " if branch.test else ": "
            yield from branch.child.ways((*way, f"{self.text}{sign}{branch.text}"))

    def walk(self) -> Iterator["RuleNode"]:
        yield self
        for branch in self.branches:
            yield from branch.child.walk()


@dataclass(frozen=True, eq=False)
class RuleTree:
    root: RuleNode

    @cached_property
    def leaves(self) -> list[RuleNode]:
        return [node for node in self.root.walk() if not node.branches]

    @cached_property
    def named(self) -> dict[str, list[Value]]:
        """For each feature, its thresholds in rising order, or its categories as they come."""
        found: dict[str, dict[Value, None]] = {}
        for node in self.root.walk():
            for test in (branch.test for branch in node.branches if branch.test):
                found.setdefault(node.text, {}).update(dict.fromkeys(test.named))
        return {
            name: [*sorted(v for v in values if isinstance(v, float))] if name in self.numeric else [*values]
            for name, values in found.items()
        }

    @cached_property
    def numeric(self) -> set[str]:
        """The features that some branch compares with a threshold."""
        nodes = self.root.walk()
        return {node.text for node in nodes if any(one.test and not one.test.among for one in node.branches)}

    def cases(self, feature: str) -> list[Value]:
        """A value for each case that the tree can tell apart. A number's are below, at and between its thresholds."""
        named = self.named[feature]
        if feature not in self.numeric:
            splits = (node for node in self.root.walk() if node.branches and node.text == feature)
            return [*named, *([None] if any(node.branch_for(None) for node in splits) else [])]
        cuts = [value for value in named if isinstance(value, float)]
        between = [math.nextafter(cuts[0], -math.inf), *(a / 2 + b / 2 for a, b in pairwise(cuts))]
        return [
            *(case for pair in zip(between, cuts, strict=True) for case in pair),
            math.nextafter(cuts[-1], math.inf),
        ]

    @cached_property
    def reach(self) -> dict[RuleNode, dict[str, list[int]]]:
        """For each node and feature, the places in `cases` of those that can get there."""
        cases = {feature: self.cases(feature) for feature in self.named}
        found = {self.root: {feature: list(range(len(own))) for feature, own in cases.items()}}
        for node in self.root.walk():
            taken = (
                [(at, node.branch_for(cases[node.text][at])) for at in found[node][node.text]]
                if node.branches
                else []
            )
            for branch in node.branches:
                found[branch.child] = found[node] | {node.text: [at for at, way in taken if way is branch]}
        return found

    def way(self, row: Mapping[str, Value]) -> list[RuleNode]:
        """The nodes that a row meets. It stops early where it has no value, or no branch takes it."""
        way = [self.root]
        while way[-1].text in row and (branch := way[-1].branch_for(row[way[-1].text])):
            way.append(branch.child)
        return way
