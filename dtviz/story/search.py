"""One node's search as the player shows it: the ranking, and each feature's curve or branches."""

from dataclasses import dataclass, replace

import numpy as np

from dtviz.engine import Groups, Node, Split, Tree, branches, candidates
from dtviz.story.algorithm_remarks import why_barred
from dtviz.story.board import BoardWriter
from dtviz.story.conditions import Wording, skips_rows
from dtviz.story.curves import CurveWriter, guess_points, shown, thin
from dtviz.story.narration import Narrator
from dtviz.story.parts import Branch, Curve, Decision, Ranking, Rival
from dtviz.story.scale import Scale
from dtviz.story.tree import mixture
from dtviz.story.working import working_for
from dtviz.text.numbers import short

MAX_POINTS = 200
MIN_POINTS = 8
MAX_GROUPINGS = 7
MAX_RIVALS = 4000
MAX_NUMBERS = 320_000
# As many lines of working as fit side by side, and as a whole storyboard may have.
DETAILED_AT_A_NODE, DETAILED_IN_ALL = 6, 1200


def detailed_count(tree: Tree) -> int:
    """How many of a node's best rivals the detailed pace works through."""
    return min(DETAILED_AT_A_NODE, max(2, DETAILED_IN_ALL // max(1, len(tree.nodes) - tree.leaves)))


@dataclass(frozen=True)
class Budget:
    """How many features a ranking lists and how many candidates a curve has, to bound a storyboard's size."""

    rivals: int
    points: int

    @classmethod
    def of(cls, tree: Tree) -> "Budget":
        searched = [node for node in tree.nodes if node.rivals]
        rivals = max(3, MAX_RIVALS // max(1, len(searched)))
        per_point = 8 + 2 * len(tree.data.classes or [0])
        curves = np.array([min(rivals, len(node.rivals)) for node in searched])
        rows = np.array([node.samples for node in searched])
        points = MAX_POINTS
        while points > MIN_POINTS and (curves * np.minimum(rows, points)).sum() * per_point > MAX_NUMBERS:
            points = points * 4 // 5
        return cls(rivals, points)


class SearchView:
    def __init__(self, writer: BoardWriter, node: Node, budget: Budget, asks: bool = False) -> None:
        """`asks` adds what "Guess first" needs."""
        self.asks = asks
        self.writer, self.tree, self.node, self.budget = writer, writer.tree, node, budget
        self.translate, self.wording = writer.translate, writer.wording
        self.scale = Scale.of(self.tree, node, self.translate)
        self.working = working_for(self.tree, node, self.wording)

    def splits(self, offered: list[Split] | None = None) -> list[Split]:
        """The ranking, which has the node's own split in it. `offered` stand in for each feature's best."""
        splits = offered or list(self.node.rivals[: self.budget.rivals])
        taken = self._taken(splits)
        if taken is not None and taken not in splits:
            splits.insert(sum(split.score >= taken.score and not split.barred for split in splits), taken)
        return splits

    def _taken(self, splits: list[Split]) -> Split | None:
        node = self.node
        return next((split for split in splits if node.split and node.takes(split)), node.split)

    def fields(self, offered: list[Split] | None = None) -> Ranking:
        node, translate, splits = self.node, self.translate, self.splits(offered)
        taken = self._taken(splits)
        best = max(0.0 if split.barred else split.score for split in splits)
        longest = max(split.score for split in splits)
        hidden = len(node.rivals) - self.budget.rivals
        reasons = {"count": self.tree.options.min_samples_leaf}
        sentence = self.tree.options.algorithm.sentence
        widest = max(len(split.groups) for split in splits)
        scale = self.scale
        worths = [max(0.0, one.score / best) if best * scale.factor > scale.noise else 1.0 for one in splits]
        worths = [0.0 if split.barred else worth for split, worth in zip(splits, worths, strict=True)]
        drawn = CurveWriter(self.tree, node, self.wording, scale, self.budget.points).curves(splits, worths)
        return {
            "before": shown(scale, np.array(node.impurity * scale.factor)),
            "places": self.scale.places,
            "rule": self.writer.formulas.working(self.working.rule(max(2, widest))),
            "rivals": [self._rival(*one, longest) for one in zip(splits, worths, drawn, strict=True)],
            "taken": None if taken is None else splits.index(taken),
            "ruledOut": [
                {"feature": feature, "reason": translate(sentence(f"ranking.{reason}"), **reasons)}
                for feature, reason in list(node.ruled_out.items())[: self.budget.rivals]
            ],
            "rest": translate("ranking.rest", count=hidden) if hidden > 0 else "",
        }

    def _rival(self, split: Split, worth: float, curve: Curve | None, longest: float) -> Rival:
        """`worth` is its share of the best score."""
        scale = self.scale
        share = max(0.0, split.score / longest) if longest * scale.factor > scale.noise else 0
        rival: Rival = {
            "feature": split.feature,
            "question": self.wording.question(split),
            "score": scale.total(split.score),
            "share": round(share, 3),
            "points": int(guess_points(worth)),
            "after": scale.total(self.node.impurity - split.gain),
            "working": self.writer.formulas.working(self.working.gain(split)),
        }
        if split.barred:
            rival["barred"] = self.translate(f"ranking.{why_barred(self.node, split)}")
        if skips_rows(self.tree, self.node, split):
            rival["unanswered"] = self.translate("condition.missing")
        if self.asks and self.tree.options.categorical == "binary" and sum(map(len, split.groups)) > 2:
            rival["groupings"] = self._groupings(split, worth)
            apart = sorted(((c,) for group in split.groups for c in group), key=lambda c: (c[0] is None, c))
            rival["apart"] = self._branches(replace(split, groups=tuple(apart)))
        if curve:
            rival["curve"] = curve
        if not curve or self.wording.is_flag(split.feature):
            rival["branches"] = self._branches(split)
        return rival

    def _groupings(self, split: Split, worth: float) -> list[tuple[str, int]]:
        """Some ways to make two groups, the best among them, each with what guessing it earns."""
        found = candidates(self.tree, self.node.id, split.feature)
        points = guess_points(worth * (found.gain / split.gain if split.gain else np.ones(len(found.gain))))
        offered = thin(found.gain, found.best[0], MAX_GROUPINGS) if found.best else []
        return [
            (" | ".join(self.wording.answers(found.split(at), missing=False)), int(points[at]))
            for at in offered
        ]

    def _branches(self, split: Split) -> list[Branch]:
        data, rows = self.tree.data, self.node.rows
        routes = split.route(data.features[split.feature].values[rows])
        answers = Wording(data, self.translate, width=None).answers_at(self.tree, self.node, split)
        return [
            {
                "answer": answers[position],
                "members": _members(split)[position],
                "rows": short(part.weight),
                "impurity": self.scale.impurity(part),
                "mean": self.wording.prediction(part),
                **mixture(part, data, rows[routes == position]),
            }
            for position, part in enumerate(branches(self.tree, self.node.id, split))
        ]


def _members(split: Split) -> Groups:
    """The cells that go down each branch. Those that no branch names go down the first."""
    if split.kind == "groups":
        return split.groups
    if split.kind == "missing":
        return (), (None,)
    return (), (1, None) if split.missing == 1 else (1,)


def decision_fields(
    writer: BoardWriter, node: Node, budget: Budget, offered: list[Split] | None = None
) -> Decision:
    tree = writer.tree
    working = working_for(tree, node, writer.wording)
    decision: Decision = {
        "rows": node.samples,
        "own": writer.formulas.working(working.impurity() if node.split else working.leaf()),
        "search": SearchView(writer, node, budget, asks=offered is None).fields(offered)
        if node.rivals or node.split
        else None,
    }
    if isinstance(node.value, tuple):
        decision["shares"] = [writer.translate.percent(count / (node.weight or 1)) for count in node.value]
    if node.split is None:
        decision["checks"] = Narrator(tree, node, writer.wording).checks()
    return decision
