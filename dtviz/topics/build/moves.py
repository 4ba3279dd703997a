"""What is said about a move: how it ranks against the greedy choice, and hints for the next."""

from dtviz.engine import TIE, Node, Split, Tree
from dtviz.evaluation.greedy import rank
from dtviz.story.captions import Caption
from dtviz.story.conditions import Wording
from dtviz.story.scale import Scale, ranked_by


def verdict(tree: Tree, node: Node, wording: Wording) -> Caption:
    """How the move at a node ranks against the greedy choice."""
    say, scale, split = wording.say, Scale.of(tree, node, wording.say), node.split
    facts: dict[str, object] = {"ranked_by": ranked_by(tree, say)}
    if node.rivals:
        facts |= {"best": wording.question(node.rivals[0]), "best_score": scale.total(node.rivals[0].score)}
    if split is None:
        accent = wording.prediction(node)
        detail = say("build.leaf_detail", **facts) if node.rivals else ""
        return Caption(say("build.leaf", prediction=accent), detail, accent)
    margin, question = TIE * node.impurity, wording.question(split)
    lead = split.score - node.rivals[0].score if node.rivals else 0.0
    key = "better" if lead > margin else "worse" if lead < -margin else "as_good"
    if key == "worse":
        facts["count"], facts["total"] = rank(tree, node, split)
    detail = say(f"build.{key}", score=scale.total(split.score), **facts)
    return Caption(say("build.split", question=question), detail, question)


def hints(node: Node, best: Split, wording: Wording) -> list[str]:
    """First the feature, then its curve or its branches. In the challenge, `best` need not be the greedy one."""
    say, feature = wording.say, wording.name(best.feature)
    if best != node.rivals[0]:
        return [say("build.hint_ahead"), say("build.hint_ahead_feature", feature=feature)]
    if best.threshold is not None:
        second = say("build.hint_curve", feature=feature)
    else:
        answers = say.some([say("read.quoted", text=text) for text in wording.answers(best, missing=False)])
        second = say("build.hint_split", feature=feature, answers=answers)
    return [say("build.hint_feature", feature=feature), second]
