"""Why two trees on the same rows differ, in words."""

from dtviz.engine import Node, Tree
from dtviz.evaluation.versus import NodePair, SklearnTree, cause, left_to_chance, node_pairs
from dtviz.story import Caption, Scale, Wording
from dtviz.text import Translator

Difference = tuple[NodePair | None, Caption]


def between_settings(left: Tree, right: Tree, translate: Translator) -> list[Difference]:
    """Each place where the trees part, the first one first. With none, one caption says so."""
    found: list[Difference] = []
    for pair in node_pairs(left, right):
        one, other = pair.left.split, pair.right.split
        if pair.alike and (one and one.feature) == (other and other.feature):
            continue
        place = place_of(left, pair.left, translate)
        headline = translate("parting.later" if found else "parting.first", place=place)
        found.append((pair, Caption(headline, _why(left, right, pair, translate), place)))
    why = "none_other_detail" if left.options.criterion == right.options.criterion else "none_detail"
    detail = translate("parting.same" if left.options == right.options else f"parting.{why}")
    return found or [(None, Caption(translate("parting.none"), detail))]


def from_sklearn_tree(ours: Tree, theirs: SklearnTree, translate: Translator) -> list[Difference]:
    wording, found = Wording(ours.data, translate), list[Difference]()
    for pair in node_pairs(ours, theirs.tree):
        if (why := cause(ours, theirs, pair)) is None:
            continue
        place, mine, other = place_of(ours, pair.left, translate), pair.left.split, pair.right.split
        gain, their_gain = (split.gain if split else 0 for split in (mine, other))
        scale = Scale.of(ours, pair.left, translate).apart(gain, their_gain)
        lacking = f"criterion.{ours.options.criterion}.not_in_sklearn"
        ties, blanks = zip(wording.ties(pair.left), pair.left.ties, strict=True), why == "tie_blanks"
        detail = translate(
            f"versus.{why}_detail",
            ours=decision(ours, pair.left, translate, blanks=blanks),
            theirs=decision(theirs.tree, pair.right, translate, blanks=blanks),
            gain=scale.total(gain),
            their_gain=scale.total(their_gain),
            instead=translate(lacking) if why == "criterion" else "",
            others=translate.some([text for text, tie in ties if mine and left_to_chance(mine, tie)], 3),
        )
        if why == "one_hot" and mine and other and abs(mine.gain - other.gain) * scale.factor <= scale.noise:
            detail += f" {translate('versus.also_tied', gain=scale.total(mine.gain))}"
        found.append((pair, Caption(translate(f"versus.{why}", place=place), detail, place)))
    return found or [(None, Caption(translate("versus.same"), translate("versus.same_detail")))]


def _why(left: Tree, right: Tree, pair: NodePair, translate: Translator) -> str:
    one, other = pair.left.split, pair.right.split
    facts = {"left": decision(left, pair.left, translate), "right": decision(right, pair.right, translate)}
    if one is None or other is None:
        stop = (pair.left if one is None else pair.right).stop
        pruned = stop in ("pruned", "collapsed", "cp")
        key = "depth" if stop == "max_depth" else "pruned" if pruned else "limit"
        return translate(f"parting.{key}", **facts)
    if left.options.categorical != right.options.categorical:
        # With three or more categories in the node, each setting has splits that the other lacks.
        differing = [split for split in (one, other) if sum(map(len, split.groups)) > 2]
        if differing and (left.options.criterion == right.options.criterion or one.feature == other.feature):
            return translate("parting.grouping", **facts)
    sentences = []
    for tree, node, own, rival in ((left, pair.left, one, other), (right, pair.right, other, one)):
        wording, scale = Wording(tree.data, translate), Scale.of(tree, node, translate)
        if own.feature == rival.feature and own.threshold == rival.threshold is not None:
            name = wording.name(own.feature)
            return translate("parting.blanks", question=wording.question(own), feature=name)
        score = tree.scored(node.id, rival).score
        tied = abs(score - own.score) * scale.factor <= scale.noise
        key = "tie" if tied else "not_tried" if score > own.score else "wins"
        scale = scale.apart(own.score, score)
        questions = {"own": wording.question(own), "rival": wording.question(rival)}
        scores = {"score": scale.total(own.score), "rival_score": scale.total(score)}
        criterion = translate(f"criterion.{tree.options.criterion}.name")
        sentences.append(translate(f"parting.{key}", criterion=criterion, **questions, **scores))
        if tied:
            within = "group" if own.threshold is None else "threshold"
            rule = "hand" if node.chosen else "first" if own.feature != rival.feature else within
            sentences.append(translate(f"remark.tie_{rule}"))
    return " ".join(sentences)


def place_of(tree: Tree, node: Node, translate: Translator) -> str:
    """A node by the last conditions on its way: as many as tell it from the tree's other nodes."""
    if node.parent is None:
        return translate("parting.root")
    wording, conditions, alike = Wording(tree.data, translate), list[str](), list(tree.nodes)
    while node.parent is not None and (len(alike) > 1 or node.depth == 1):
        conditions.insert(0, wording.way_to(tree, node))
        node = tree.node(node.parent)
        above = ((tree.node(one.parent), one) for one in alike if one.parent is not None)
        alike = [
            parent
            for parent, one in above
            if parent.split
            and node.split
            and parent.split.feature == node.split.feature
            and wording.way_to(tree, one) == conditions[0]
        ]
    return translate("parting.where", condition=conditions if node.parent is None else ["…", *conditions])


def decision(tree: Tree, node: Node, translate: Translator, *, blanks: bool = False) -> str:
    """A node's question in quotes. With `blanks`, it is the condition of the branch that takes the missing cells."""
    if node.split is None:
        return translate("parting.a_leaf")
    wording, split = Wording(tree.data, translate), node.split
    if blanks and split.threshold is not None:
        return translate("read.quoted", text=wording.conditions(split, missing=True)[split.missing or 0])
    # One group alone could be taken for the other, where two trees name different sides.
    two_groups = len(split.groups) == 2 and sum(map(len, split.groups)) > 2
    return translate("read.quoted", text=wording.both_sides(split) if two_groups else wording.question(split))
