"""Where `textbook.grow` stands in each frame, and what its variables hold there."""

from dtviz.engine import Node, Options, Split, Tree, c45, rpart, textbook
from dtviz.story.conditions import Wording, blanks
from dtviz.story.listing import listing
from dtviz.story.parts import CodeHighlight, Listing
from dtviz.story.scale import Scale, measure_name, ranked_by
from dtviz.text import Translator, short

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
MAX_LISTED = 3
# C4.5 and rpart search all features in one line, and have lines of their own.
OWN_LINES = LINES | dict.fromkeys(("search", "rival"), "best_splits(S, S.features)")
OWN_CODE = {
    "c4.5": (c45.grow, OWN_LINES | {"missing": "with_shares("}, "c45_code"),
    "rpart": (
        rpart.grow,
        OWN_LINES
        | {
            "descend": "grow(S_c, to_save)",
            "missing": "with_surrogates(",
            "end": "for_new_rows(split, children)",
        },
        "rpart_code",
    ),
}


def grow_listing(options: Options, translate: Translator) -> Listing:
    if own := OWN_CODE.get(options.algorithm or ""):
        return listing(*own, translate, "grow_code")
    return listing(textbook.grow, LINES, "grow_code", translate)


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
        if self.tree.options.algorithm == "c4.5":
            average = self.scale.text(c45.average_gain(self.tree.reaching(self.node.id), self.node.rivals))
            return self._at(["choose"], average_gain=average, split=self._scored(self.node.split))
        return self._at(["choose"], rivals=rivals, split=self._scored(self.node.split))

    def split(self) -> CodeHighlight:
        assert self.node.split is not None
        first = self.tree.node(self.node.children[0])
        part = f"{self.wording.way_to(self.tree, first)}, {self.translate('units.rows', count=short(first.size))}"
        blank = self.tree.options.self_pruning and blanks(self.tree, self.node, self.node.split.feature)
        return self._at(
            [*["missing"] * bool(blank), "divide", "descend"], split=self._scored(self.node.split), S_c=part
        )

    def leaf(self) -> CodeHighlight:
        node, reason = self.node, repr(self.node.stop)
        if node.found is None:
            return self._at(["stop"], reason=reason)
        highlight = self._at(
            ["give_up"], split=self._scored(node.rivals[0]) if node.rivals else "–", reason=reason
        )
        # No one call can know of these: they are decided for the tree as a whole.
        if node.stop in ("max_leaf_nodes", "pruned", "collapsed"):
            highlight["note"] = self.translate(f"grow_code.{node.stop.replace('collapsed', 'pruned')}")
        return highlight

    def end(self) -> CodeHighlight:
        """For the root."""
        if self.node.split is None:
            return self.leaf()
        children = self.translate("grow_code.branches", count=len(self.node.children))
        return self._at(["end"], split=self._scored(self.node.split), children=children)

    def _scored(self, split: Split) -> str:
        return f"{self.wording.question(split)}, {ranked_by(self.tree, self.translate)} {self.scale.total(split.score)}"

    def _at(self, lines: list[str], **values: str) -> CodeHighlight:
        return {"lines": lines, "values": {"S": self.rows, **values}}
