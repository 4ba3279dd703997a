"""Small trees, drawn with only what the lesson has explained so far."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtviz.engine import Dataset, Ints, Node, Tree
from dtviz.story import Wording, class_counts
from dtviz.text import Translator
from dtviz.topics.learn.parts import Box, Diagram, Token


def tokens(data: Dataset, rows: Ints | Sequence[int]) -> list[Token]:
    """A token for each row, sorted by class."""
    return sorted((int(data.target[row]), f"{data.target_name} {row}") for row in rows)


def way_down(tree: Tree, row: Sequence[float]) -> list[Node]:
    return [node for node, _ in tree.walk([np.array([cell]) for cell in row])]


@dataclass(frozen=True)
class Drawing:
    """How to draw a tree. `names` stand in for those of numeric features."""

    translate: Translator
    names: Sequence[str] = ()
    # What a box shows of its rows: `tokens`, `counts` or nothing.
    holds: str = ""
    # Whether a leaf names its prediction. In a `small` drawing it shows only the mark.
    predicts: bool = True
    small: bool = False
    note: Callable[[Node], str] = lambda _: ""
    tag: Callable[[Node], str] = lambda _: ""

    def question(self, tree: Tree, node: Node) -> str:
        assert node.split is not None
        wording, split = Wording(tree.data, self.translate), node.split
        if split.threshold is None:
            return wording.asked(split.feature)
        condition = f"{self.names[split.feature]} ≤ {wording.threshold(split.feature, split.threshold)}"
        return condition if self.small else f"{condition}?"

    def of(
        self, tree: Tree, highlight: Sequence[Node] = (), within: Tree | None = None, title: str = ""
    ) -> Diagram:
        """The diagram. Each box stands where it does `within` a larger tree, so none moves as that tree grows."""
        whole, boxes = within or tree, list[Box]()
        across = _across(whole)
        for node in whole.nodes:
            own = tree.at(whole.path(node.id))
            box = self._box(tree, own) if own else self._box(whole, node)
            x, beside = across[node.id], [across[n.id] for n in whole.nodes if n.depth == node.depth]
            gaps = [abs(other - x) for other in beside if other != x]
            box["x"], box["room"] = x, min(2 * x, 200 - 2 * x, *gaps) - 2
            box["above"] = x if node.parent is None else across[node.parent]
            box["tone"] = "unseen" if not own else "highlight" if own in highlight else ""
            boxes.append(box)
        return {"kind": "diagram", "title": title, "small": self.small, "boxes": boxes}

    def with_gini(self) -> "Drawing":
        translate, fixed = self.translate, self.translate.fixed
        return replace(self, note=lambda node: translate("learn.gini_is", value=fixed(node.impurity)))

    def _box(self, tree: Tree, node: Node) -> Box:
        answers = node.split is None and self.predicts
        title = Wording(tree.data, self.translate).prediction(node) if answers and not self.small else ""
        counts = list(enumerate(class_counts(node))) if self.holds == "counts" else []
        return {
            "title": self.question(tree, node) if node.split else title,
            "tokens": tokens(tree.data, node.rows) if self.holds == "tokens" else [],
            "counts": [(mark, count) for mark, count in counts if count],
            "notes": [note] if (note := self.note(node)) else [],
            "mark": int(node.prediction) if answers and tree.data.classes else None,
            "answer": self._answer(tree, node),
            "tag": self.tag(node),
            "depth": node.depth,
            "tone": "",
            "x": 0,
            "room": 0,
            "above": 0,
        }

    def _answer(self, tree: Tree, node: Node) -> str:
        if node.parent is None:
            return ""
        parent = tree.node(node.parent)
        assert parent.split is not None
        position = parent.children.index(node.id)
        if parent.split.threshold is not None:
            return self.translate("learn.no" if position else "learn.yes")
        return Wording(tree.data, self.translate).answers(parent.split, missing=False)[position]


def _across(tree: Tree) -> dict[int, float]:
    """Each node's x, in percent. Leaves are evenly spread, and a question stands midway between its outer branches."""
    leaves = [node.id for node in tree.nodes if node.split is None]
    across = {leaf: 100 * (place + 0.5) / len(leaves) for place, leaf in enumerate(leaves)}
    for node in reversed(tree.nodes):
        if node.children:
            across[node.id] = (across[node.children[0]] + across[node.children[-1]]) / 2
    return across
