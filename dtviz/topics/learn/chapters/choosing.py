"""Choosing a feature: what a question leaves, what it gains, and the same search in every branch."""

from dtviz.engine import Node, Split, Tree, cut, grow
from dtviz.story import Line, NodeQuestions, Wording, over, summed, tex
from dtviz.text import Translator
from dtviz.topics.learn.diagrams import Drawing, tokens
from dtviz.topics.learn.examples import TENNIS, tennis
from dtviz.topics.learn.parts import Cell
from dtviz.topics.learn.screen import Screen, View, amount, highlight, sheet

# Its branches differ in size, and their Ginis are exact as they are shown.
ASKED_FEATURE = "Windy"
AT_THE_ROOT = ("grow", TENNIS | {"node": "root", "phase": "search"})


def stump(tree: Tree, split: Split) -> Tree:
    """The tree of depth 1 that makes this split."""
    return grow(tree.data, tree.options.having("max_depth", 1), {(): split})


def weighted_gini(tree: Tree) -> float:
    root = tree.nodes[0]
    assert root.split is not None
    return max(0.0, root.impurity - root.split.gain)


def weighted_gini_line(tree: Tree, translate: Translator) -> Line:
    """The weighted Gini of a stump, from the numbers in its boxes."""
    root, *children = tree.nodes
    terms = [rf"{over(c.samples, root.samples)} \cdot {tex(translate.fixed(c.impurity))}" for c in children]
    after = weighted_gini(tree)
    exact = all(round(one, 3) == round(one, 12) for one in (after, *(child.impurity for child in children)))
    sign = "=" if exact else r"\approx"
    return Line(translate("learn.after"), (*summed(terms), f"{sign} {tex(translate.fixed(after))}"))


def screens(translate: Translator) -> list[Screen]:
    tree, drawing = tennis(), Drawing(translate, holds="tokens", predicts=False).with_gini()
    root, wording, classes = tree.nodes[0], Wording(tree.data, translate), tree.data.classes or ()
    stumps = {wording.name(split.feature): stump(tree, split) for split in root.rivals}
    winner, best = next(iter(stumps.items()))
    rival, asked = stumps[ASKED_FEATURE], root.rivals[list(stumps).index(ASKED_FEATURE)]
    facts = {
        "best": winner,
        "rival": ASKED_FEATURE,
        "rows": root.samples,
        "before": translate.fixed(root.impurity),
        "after": translate.fixed(weighted_gini(best)),
        "gain": translate.fixed(root.rivals[0].gain),
    }

    def rank(name: str, split: Split) -> list[Cell]:
        parts = [[(mark, "") for mark, _ in tokens(tree.data, one.rows)] for one in stumps[name].nodes[1:]]
        gain: Cell = {"text": translate.fixed(split.gain), "share": split.gain / root.rivals[0].gain}
        after = translate.fixed(weighted_gini(stumps[name]))
        return highlight([f"{name}?", {"groups": parts}, after, gain], name == winner)

    head, title = translate("learn.gain.head").split("|"), translate("learn.gain.picture", **facts)
    ranking = sheet("ranking", head, [*map(rank, stumps, root.rivals)], title)
    before, after, gain = (tex(str(facts[name])) for name in ("before", "after", "gain"))
    fall = Line(translate("learn.gain.formula", feature=winner), (before, f"- {after}", rf"\approx {gain}"))
    worked = [View([drawing.of(one)], [weighted_gini_line(one, translate)]) for one in (best, rival)]
    answer = amount(NodeQuestions(tree, translate).weighted(asked))
    return [
        Screen("feature", worked[:1], facts, classes, AT_THE_ROOT),
        Screen("rival", [View([drawing.of(rival)]), worked[1]], facts, classes, answer=answer),
        Screen("gain", [View([ranking], [fall])], facts, classes, AT_THE_ROOT),
        Screen("repeat", _growth(tree, translate), facts, classes, ("grow", TENNIS)),
    ]


def _growth(tree: Tree, translate: Translator) -> list[View]:
    wording, splits = Wording(tree.data, translate), [node for node in tree.nodes if node.split]
    drawing = Drawing(translate, holds="tokens")

    def view(done: int, node: Node) -> View:
        waiting = {one.id for one in splits[done:]}
        so_far = cut(tree, waiting)
        picture = drawing.of(so_far, [so_far.node(node.id)], tree)
        for one, box in zip(tree.nodes, picture["boxes"], strict=True):
            if one.id in waiting:
                box["title"], box["mark"] = translate("learn.still_mixed"), None
            # A day is in one place at a time, so that it can be seen to move down.
            if box["tone"] == "unseen" or (one.split and one.id not in waiting):
                box["tokens"] = [(mark, "") for mark, _ in box["tokens"]]
        feature = wording.name(node.rivals[0].feature)
        key = "first" if node.parent is None else "next" if waiting else "last"
        remark = translate(f"learn.repeat.{key}", feature=feature, rows=node.samples)
        return View([picture], stop=feature, remark=remark)

    return [view(done, node) for done, node in enumerate(splits, 1)]
