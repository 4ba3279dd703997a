"""What greedy growth gains where it parts from the best possible tree, and what it pays further down."""

from dtviz.engine import Tree
from dtviz.evaluation.versus import NodePair, node_pairs
from dtviz.story import Caption, Remark, Scale, Wording, ranked_by
from dtviz.story.scores import outcome_text
from dtviz.text import Translator
from dtviz.topics.compare.differences import Difference, place_of


def from_best_tree(greedy: Tree, best: Tree, translate: Translator) -> list[Difference]:
    """The best tree keeps greedy's choices while they cost nothing, so each place where they part is a loss."""
    whole = {"greedy": outcome_text(greedy, translate), "best": outcome_text(best, translate)}
    found: list[Difference] = []
    for pair in node_pairs(greedy, best):
        if not pair.alike and (pair.left.split or pair.right.split):
            place = place_of(greedy, pair.left, translate)
            headline = translate("parting.later" if found else "parting.first", place=place)
            notes = [] if pair.left.parent is None else [translate("best.in_all", **whole)]
            remarks = tuple(map(Remark, notes if found else [*notes, translate("best.caution")]))
            found.append((pair, Caption(headline, _trade(greedy, best, pair, translate), place, remarks)))
    return found or [
        (None, Caption(translate("best.same"), translate("best.same_detail", best=whole["best"])))
    ]


def _trade(greedy: Tree, best: Tree, pair: NodePair, translate: Translator) -> str:
    own, other = pair.left.split, pair.right.split
    wording, scale = Wording(greedy.data, translate), Scale.of(greedy, pair.left, translate)
    assert own is not None
    scale = scale.apart(own.score, other.score) if other else scale
    facts = {
        "question": wording.question(own),
        "ranked_by": ranked_by(greedy, translate),
        "score": scale.total(own.score),
        "greedy": outcome_text(greedy, translate, pair.left),
        "best": outcome_text(best, translate, pair.right),
    }
    if other is None:
        return translate("best.needless", **facts)
    key = "tied" if own.score - other.score <= pair.left.margin else "paid"
    return translate(
        f"best.{key}", other=wording.question(other), other_score=scale.total(other.score), **facts
    )
