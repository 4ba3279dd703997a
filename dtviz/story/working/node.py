"""What the working of a node needs, whether the tree predicts classes or numbers."""

from dtviz.engine import Node, Split, Summary, Tree, branches, known_summary
from dtviz.story.conditions import Wording, skips_rows
from dtviz.story.formula import Line, result, tex
from dtviz.story.notation import branch_symbols, notation_for
from dtviz.story.scale import Scale


class NodeWorking:
    def __init__(self, tree: Tree, node: Node, wording: Wording) -> None:
        self.tree, self.node, self.wording, self.translate = tree, node, wording, wording.translate
        self.scale, self.criterion = Scale.of(tree, node, wording.translate), tree.options.criterion
        self.notation = notation_for(self.criterion, self.translate)

    def _known(self, split: Split) -> Summary | None:
        """K, where the algorithm leaves some rows out of a split's score."""
        skips = skips_rows(self.tree, self.node, split)
        return known_summary(self.tree, self.node.id, split) if skips else None

    def _branches(self, split: Split, known: Summary | None) -> list[tuple[str, str, Summary]]:
        """The answer, the symbol and the rows of each branch that has any."""
        labels = self.wording.answers_at(self.tree, self.node, split)
        symbols, parts = branch_symbols(split.width, bool(known)), branches(self.tree, self.node.id, split)
        return [branch for branch in zip(labels, symbols, parts, strict=True) if branch[2].samples]

    def _what_is_left(self, split: Split) -> Line:
        """With rows left out, the children's impurities do not add up to this, so it comes from the gain."""
        scale, node = self.scale, self.node
        ending = result(scale.total(node.impurity - split.gain), None)
        pieces = (tex(scale.impurity(node)), f"- {tex(scale.total(split.gain))}", *ending)
        return Line(self.translate("working.left"), pieces)
