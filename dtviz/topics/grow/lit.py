"""Where `textbook.grow` stands in each frame, and what its variables hold there."""

from dtviz.engine import Node, Split, Tree, textbook
from dtviz.story.conditions import Wording
from dtviz.story.listing import listing
from dtviz.story.parts import Listing, Lit
from dtviz.story.scale import Scale, measure_name, ranked_by
from dtviz.text import Words

LINES = {
    "look": "reason_not_to_search(S)",
    "stop": "return Draft(S, stop=reason)",
    "search": "for j in S.features",
    "rival": "best_splits(S, j)",
    "choose": "choose(S, rivals)",
    "give_up": "return Draft(S, rivals, stop=reason)",
    "divide": "in S.divide(split)",
    "descend": "grow(S_c)",
    "end": "return Draft(S, rivals, split, children)",
}
MOST_LISTED = 3


def grow_listing(say: Words) -> Listing:
    return listing(textbook.grow, LINES, "grow_code", say)


class Call:
    """One node's call of `grow`."""

    def __init__(self, tree: Tree, node: Node, wording: Wording) -> None:
        self.tree, self.node, self.wording, self.say = tree, node, wording, wording.say
        self.scale = Scale.of(tree, node, self.say)
        impurity = f"{measure_name(tree, self.say)} {self.scale.impurity(node)}"
        self.rows = f"{self.say('units.rows', count=node.samples)}, {impurity}"

    def look(self) -> Lit:
        return self._at(["look"], reason="None")

    def search(self) -> Lit:
        names = [self.wording.name(j) for j in range(len(self.tree.data.features))]
        return self._at(["search", "rival"], j=self.say.some(names, MOST_LISTED + 1))

    def rival(self, split: Split) -> Lit:
        return self._at(["rival"], j=self.wording.name(split.feature), split=self._scored(split))

    def choose(self) -> Lit:
        assert self.node.split is not None
        rivals = self.say.some([*map(self.wording.question, self.node.rivals)], MOST_LISTED + 1)
        return self._at(["choose"], rivals=rivals, split=self._scored(self.node.split))

    def split(self) -> Lit:
        assert self.node.split is not None
        first = self.tree.node(self.node.children[0])
        part = f"{self.wording.way_to(self.tree, first)}, {self.say('units.rows', count=first.samples)}"
        return self._at(["divide", "descend"], split=self._scored(self.node.split), S_c=part)

    def leaf(self) -> Lit:
        node, reason = self.node, repr(self.node.stop)
        if node.found is None:
            return self._at(["stop"], reason=reason)
        lit = self._at(["give_up"], split=self._scored(node.rivals[0]) if node.rivals else "–", reason=reason)
        # No one call can know of these: they are decided for the tree as a whole.
        if node.stop in ("max_leaf_nodes", "pruned"):
            lit["note"] = self.say(f"grow_code.{node.stop}")
        return lit

    def end(self) -> Lit:
        """For the root."""
        if self.node.split is None:
            return self.leaf()
        children = self.say("grow_code.branches", count=len(self.node.children))
        return self._at(["end"], split=self._scored(self.node.split), children=children)

    def _scored(self, split: Split) -> str:
        return f"{self.wording.question(split)}, {ranked_by(self.tree, self.say)} {self.scale.total(split.score)}"

    def _at(self, lines: list[str], **values: str) -> Lit:
        return {"lines": lines, "values": {"S": self.rows, **values}}
