"""Exercises from a tree to its regions, and back. The student gets no table. A maker returns None for a poor tree."""

from dataclasses import dataclass, replace
from itertools import pairwise, product

from dtviz.engine import Node, Options, Tree, grow_small
from dtviz.evaluation.greedy import first_splits
from dtviz.evaluation.rule_tree import Branch, RuleNode, RuleTree, Test
from dtviz.export.regions import Regions, Span
from dtviz.story import Step, Wording, pick
from dtviz.story.answers import Amount, Question
from dtviz.text import Translator
from dtviz.topics.practice.exercise import Exercise, Setup

# The least share of an axis between two of its lines, so that each can be read.
MIN_GAP = 0.13
PICTURES = "ABC"


@dataclass(frozen=True)
class _Plane:
    """A tree that asks about two numbers, with their ranges."""

    tree: RuleTree
    extents: dict[str, Span]
    # Those of them that are only ever 0 or 1.
    flags: tuple[str, ...] = ()

    def cuts(self, name: str) -> list[float]:
        return [cut for cut in self.tree.named[name] if isinstance(cut, float)]

    def span(self, node: RuleNode, name: str) -> Span:
        """Where a node's region starts and ends."""
        (low, high), cases = self.extents[name], self.tree.reach[node][name]
        edges = [low, *self.cuts(name), high]
        return edges[(cases[0] + 1) // 2], edges[cases[-1] // 2 + 1]

    def grid(self) -> list[str]:
        """Its answer in each cell that the lines make."""
        middles = [
            [(a + b) / 2 for a, b in pairwise([low, *self.cuts(n), high])]
            for n, (low, high) in self.extents.items()
        ]
        return [
            self.tree.way(dict(zip(self.extents, point, strict=True)))[-1].text for point in product(*middles)
        ]

    def picture(self, title: str = "") -> Regions:
        across, up = self.extents
        drawn = Regions(self.tree, (across, up), self.extents, title=title)
        return replace(drawn, width=225, height=215) if title else drawn


def _plane(setup: Setup) -> _Plane | None:
    data = setup.data
    numeric = [
        at for at, one in enumerate(data.features) if one.categories is None and at not in data.with_blanks
    ]
    if len(numeric) < 2:
        return None
    data = replace(data, features=tuple(data.features[numeric[at]] for at in setup.rng.some(2, len(numeric))))
    grown = grow_small(data, Options(setup.options.criterion, max_depth=3))
    grown, wording = first_splits(grown, setup.level + 1), Wording(data, setup.translate, 24)
    if len(grown.used_features) < 2 or grown.leaves < setup.level + 2 or wording.name(0) == wording.name(1):
        return None
    extents = {
        wording.name(at): (float(cells.min()), float(cells.max())) for at, cells in enumerate(data.columns)
    }
    flags = tuple(name for at, name in enumerate(extents) if wording.is_flag(at))
    plane = _Plane(RuleTree(_as_rules(grown, grown.nodes[0], wording)), extents, flags)
    for name, (low, high) in list(extents.items()):
        cuts, margin = plane.cuts(name), (high - low) / 5
        extents[name] = low, high = min(low, cuts[0] - margin), max(high, cuts[-1] + margin)
        if any(b - a < MIN_GAP * (high - low) for a, b in pairwise(cuts)):
            return None
    return plane if len({leaf.text for leaf in plane.tree.leaves}) > 1 else None


def _as_rules(tree: Tree, node: Node, wording: Wording) -> RuleNode:
    if node.split is None:
        return RuleNode(wording.prediction(node))
    assert node.split.threshold is not None
    cut = wording.printed(node.split.feature, node.split.threshold)
    left, right = (_as_rules(tree, tree.node(child), wording) for child in node.children)
    text = wording.translate.exact(cut)
    branches = (
        Branch(f"≤ {text}", Test(high=cut, closed=(False, True)), left),
        Branch(f"> {text}", Test(cut), right),
    )
    return RuleNode(wording.name(node.split.feature), branches)


def _cut(node: RuleNode) -> float:
    assert node.branches[0].test is not None
    return node.branches[0].test.high


def _threshold(prompt: str, value: float, translate: Translator) -> Question:
    exact = abs(value) >= 0.1
    prompt += f" {translate('bank.in_full')}" if exact else ""
    return Question(prompt, Amount(value, exact=exact), translate.exact(value))


def _exercise(setup: Setup, kind: str, questions: list[Question], solution: list[Step]) -> Exercise:
    intro, hint = (setup.translate(f"exercise.{kind}.{part}") for part in ("intro", "hint"))
    intro += f" {setup.translate('rules_of.dated')}" if setup.drawn.dated else ""
    return Exercise(intro, questions, hint, solution, shows_tree=True, page="")


def _swapped(node: RuleNode, at: set[RuleNode]) -> RuleNode:
    """With the two sides of some splits mistaken for each other."""
    children = [_swapped(branch.child, at) for branch in node.branches][:: -1 if node in at else 1]
    return replace(
        node, branches=tuple(replace(b, child=c) for b, c in zip(node.branches, children, strict=True))
    )


def _splits(top: RuleNode) -> list[tuple[RuleNode, tuple[str, ...]]]:
    return [(node, way) for node, way in top.ways() if node.branches]


def _place(way: tuple[str, ...], translate: Translator) -> str:
    return translate("ask.under", conditions=list(way)) if way else translate("ask.at_root")


def to_regions(setup: Setup) -> Exercise | None:
    if not (plane := _plane(setup)):
        return None
    translate, rng, tree = setup.translate, setup.rng, plane.tree
    splits, planes = _splits(tree.root), [plane]
    for _ in range(12):
        mistaken = {splits[at][0] for at in rng.some(1 + rng.below(2), len(splits))}
        other = _Plane(RuleTree(_swapped(tree.root, mistaken)), plane.extents)
        whole = all(all(other.tree.reach[leaf].values()) for leaf in other.tree.leaves)
        if len(planes) < len(PICTURES) and whole and all(other.grid() != one.grid() for one in planes):
            planes.append(other)
    if len(planes) < len(PICTURES):
        return None
    right = rng.below(len(PICTURES))
    planes.insert(right, planes.pop(0))
    bounded = [
        (leaf, n)
        for leaf in tree.leaves
        for n, (_, high) in plane.extents.items()
        if plane.span(leaf, n)[1] < high
    ]
    leaf, rising = rng.pick(bounded)
    point = {name: _inside(*plane.span(leaf, name)) for name in plane.extents}
    point |= {name: float(point[name] > 0.5) for name in plane.flags}
    cells = [f"{name} = {translate.exact(value)}" for name, value in point.items()]
    answers, edge = [*dict.fromkeys(one.text for one in tree.leaves)], plane.span(leaf, rising)[1]
    questions = [
        pick(translate("ask.picture"), [*PICTURES], [right], translate),
        pick(translate("ask.predict", row=cells), answers, [answers.index(leaf.text)], translate),
        _threshold(translate("ask.leaves_region", feature=rising), edge, translate),
    ]
    solution: list[Step] = [
        translate(
            "solution.line", place=_place(way, translate), feature=node.text, cut=translate.exact(_cut(node))
        )
        for node, way in splits
    ]
    solution.append(translate("solution.dot", answer=leaf.text, feature=rising, cut=translate.exact(edge)))
    pictures = (one.picture(letter) for one, letter in zip(planes, PICTURES, strict=True))
    made = _exercise(setup, "regions", questions, solution)
    return replace(made, figures=(tree, *pictures), solved_figures=(replace(plane.picture(), row=point),))


def _inside(low: float, high: float) -> float:
    """A short number well between two others."""
    near = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(1, 18))
    return next(value for value in near if abs(value - (low + high) / 2) < 0.35 * (high - low))


def from_regions(setup: Setup) -> Exercise | None:
    """Only where one line alone crosses each part, so that there is one right tree."""
    if not (plane := _plane(setup)):
        return None
    translate, names = setup.translate, [*plane.extents]
    questions, solution = list[Question](), list[Step]()
    for node, way in _splits(plane.tree.root):
        leaves = [one for one in node.walk() if not one.branches]
        for other, _ in _splits(node)[1:]:
            spans = (plane.span(leaf, other.text) for leaf in leaves)
            if not any(low < _cut(other) < high for low, high in spans):
                return None
        place = _place(way, translate)
        questions.append(
            pick(translate("ask.asked", place=place), names, [names.index(node.text)], translate)
        )
        questions.append(_threshold(translate("ask.asked_at", feature=node.text), _cut(node), translate))
        solution.append(
            translate("solution.crosses", place=place, feature=node.text, cut=translate.exact(_cut(node)))
        )
    made = _exercise(setup, "partition", questions, solution)
    return replace(made, stepwise=True, figures=(plane.picture(),), solved_figures=(plane.tree,))
