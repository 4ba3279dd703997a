"""What is said about a move: how it ranks against the greedy choice, and hints for the next."""

from dtviz.engine import TIE, Node, Split, Tree, is_allowed, would_stop
from dtviz.evaluation.greedy import rank
from dtviz.story import Caption, Scale, Wording, ranked_by


def verdict(tree: Tree, node: Node, wording: Wording) -> Caption:
    """How the move at a node ranks against the greedy choice."""
    translate, scale, split = wording.translate, Scale.of(tree, node, wording.translate), node.split
    facts: dict[str, object] = {"ranked_by": ranked_by(tree, translate)}
    if node.rivals:
        facts |= {"best": wording.question(node.rivals[0]), "best_score": scale.total(node.rivals[0].score)}
    if split is None:
        accent = wording.answer(node)
        detail = translate("build.leaf_detail", **facts) if node.rivals else ""
        return Caption(translate("build.leaf", prediction=accent), detail, accent)
    margin, question = TIE * node.impurity, wording.question(split)
    lead = split.score - node.rivals[0].score if node.rivals else 0.0
    key = "better" if lead > margin else "worse" if lead < -margin else "as_good"
    if would_stop(tree, node):
        key = "would_stop" if node.impurity else "was_pure"
    elif not is_allowed(tree, node, split):
        key = "forbidden"
    if key == "worse":
        facts["count"], facts["total"] = rank(tree, node, split)
    detail = translate(f"build.{key}", score=scale.total(split.score), **facts)
    return Caption(translate("build.split", question=question), detail, question)


def hints(node: Node, best: Split | None, wording: Wording, *, last: bool) -> list[str]:
    """First the feature, then its curve or its branches.

    In the challenge, `best` need not be the greedy one, and no question may come after the `last`.
    """
    translate = wording.translate
    if best is None:
        return [translate("build.hint_leaf")]
    feature = wording.name(best.feature)
    if best != node.rivals[0]:
        key = "build.hint_last" if last else "build.hint_ahead"
        return [translate(key), translate(f"{key}_feature", feature=wording.question(best))]
    if best.threshold is not None:
        second = translate("build.hint_curve", feature=feature)
    else:
        answers = [translate("read.quoted", text=text) for text in wording.answers(best, missing=False)]
        second = translate("build.hint_split", feature=feature, answers=translate.some(answers))
    return [translate("build.hint_feature", feature=feature), second]
