"""Where the algorithm's `grow` stands in each frame, and what its variables hold there."""

from dtviz.engine import Node, Options, Split, Tree, c45
from dtviz.story import Scale, Wording, measure_name, ranked_by, skips_rows
from dtviz.story.listing import listing
from dtviz.story.parts import CodeHighlight, Listing
from dtviz.text import Translator, short

LINES = {
    "look": "reason_not_to_search(S)",
    "stop": "return Subtree(S, stop=reason)",
    "search": "best_splits(S, ",
    "rival": "best_splits(S, ",
    "choose": "choose(S, rivals)",
    "give_up": "return Subtree(S, rivals, stop=reason)",
    "divide": "in S.divide(split)",
    "descend": "grow(S_c",
    "end": ", children)",
}
MAX_LISTED = 3


def grow_listing(options: Options, translate: Translator) -> Listing:
    algorithm = options.algorithm
    lines = LINES | {"missing": "split = with_"} if algorithm.scores_known_rows else LINES
    found = listing(type(algorithm).definition, lines, algorithm.sentence("grow_code"), translate)
    found["pseudocode"]["names"] = translate.section("grow_code.names")
    return found


class Call:
    """One node's call of `grow`."""

    def __init__(self, tree: Tree, node: Node, wording: Wording) -> None:
        self.tree, self.node, self.wording, self.translate = tree, node, wording, wording.translate
        self.scale = Scale.of(tree, node, self.translate)
        impurity = f"{measure_name(tree, self.translate)} {self.scale.impurity(node)}"
        self.rows = f"{self.translate('units.rows', count=short(node.size))}, {impurity}"

    def look(self) -> CodeHighlight:
        return self._at(["look"], reason="None")

    def search(self) -> CodeHighlight:
        names = [self.wording.name(j) for j in range(len(self.tree.data.features))]
        return self._at(["search", "rival"], j=self.translate.some(names, MAX_LISTED + 1))

    def rival(self, split: Split) -> CodeHighlight:
        return self._at(["rival"], j=self.wording.name(split.feature), split=self._scored(split))

    def choose(self) -> CodeHighlight:
        assert self.node.split is not None
        rivals = self.translate.some([*map(self.wording.question, self.node.rivals)], MAX_LISTED + 1)
        if self.tree.options.algorithm.needs_average_gain:
            average = self.scale.text(c45.average_gain(self.tree.reaching(self.node.id), self.node.rivals))
            return self._at(["choose"], average_gain=average, split=self._scored(self.node.split))
        return self._at(["choose"], rivals=rivals, split=self._scored(self.node.split))

    def split(self) -> CodeHighlight:
        assert self.node.split is not None
        first = self.tree.node(self.node.children[0])
        part = f"{self.wording.way_to(self.tree, first)}, {self.translate('units.rows', count=short(first.size))}"
        blank = skips_rows(self.tree, self.node, self.node.split)
        lines = ["missing", "divide", "descend"] if blank else ["divide", "descend"]
        return self._at(lines, split=self._scored(self.node.split), S_c=part)

    def leaf(self) -> CodeHighlight:
        node, reason = self.node, repr(self.node.stop)
        if node.found is None:
            return self._at(["stop"], reason=reason)
        best = self._scored(node.rivals[0]) if node.rivals else "–"
        highlight = self._at(["give_up"], split=best, reason=reason)
        # No one call can know of these: they are decided for the tree as a whole.
        if node.stop in ("max_leaf_nodes", "pruned", "collapsed"):
            highlight["note"] = self.translate(f"grow_code.{node.stop.replace('collapsed', 'pruned')}")
        return highlight

    def end(self) -> CodeHighlight:
        """The highlight of the root's call as it returns."""
        if self.node.split is None:
            return self.leaf()
        children = self.translate("grow_code.branches", count=len(self.node.children))
        return self._at(["end"], split=self._scored(self.node.split), children=children)

    def _scored(self, split: Split) -> str:
        return f"{self.wording.question(split)}, {ranked_by(self.tree, self.translate)} {self.scale.total(split.score)}"

    def _at(self, lines: list[str], **values: str) -> CodeHighlight:
        return {"lines": lines, "values": {"S": self.rows, **values}}
