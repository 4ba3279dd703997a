"""Where two algorithms' trees part, and the rule that did it, in words."""

from dtviz.engine import Options, Tree
from dtviz.evaluation.parting import partings
from dtviz.story.algorithms import algorithm_name
from dtviz.story.captions import Caption
from dtviz.text import Words
from dtviz.topics.compare.differences import Difference, decision, place_of

# Rules that only C4.5 has.
OF_C45 = ("average", "penalty", "side", "collapse", "raising", "threshold")


def between_algorithms(left: Tree, right: Tree, say: Words) -> list[Difference]:
    one, other = (algorithm_name(tree.options.algorithm, say) for tree in (left, right))
    found: list[Difference] = []
    for parting in partings(left, right):
        pair, place = parting.pair, place_of(left, parting.pair.left, say)
        mine, theirs = decision(left, pair.left, say), decision(right, pair.right, say)
        key = "both" if mine == theirs else "each"
        sentences = [say(f"rule.{key}", one=one, other=other, left=mine, right=theirs)]
        for rule in parting.rules:
            ways = [_way(rule, tree.options, say) for tree in (left, right)]
            sentences.append(
                say(
                    "rule.tie" if rule == "tie" else "rule.is",
                    one=one,
                    other=other,
                    left=ways[0],
                    right=ways[1],
                )
            )
        key = "written" if parting.rules == ("threshold",) else "later" if found else "first"
        found.append((pair, Caption(say(f"parting.{key}", place=place), " ".join(sentences), place)))
    return found or [
        (None, Caption(say("rule.none"), say("rule.none_detail" if one != other else "parting.same")))
    ]


def _way(rule: str, options: Options, say: Words) -> str:
    """What an algorithm does under a rule, as the rest of a sentence that starts with its name."""
    own = options.algorithm.replace(".", "") if options.algorithm and options.self_pruning else "usual"
    if rule in ("min_samples_split", "min_samples_leaf"):
        least = options.min_samples_leaf
        return say(
            f"rule.{rule}",
            count=least if rule == "min_samples_leaf" else max(options.min_samples_split, 2 * least),
        )
    if rule == "criterion":
        return say("rule.criterion", name=say(f"criterion.{options.criterion}.name"))
    if rule in OF_C45:
        return say(f"rule.{rule}.{'yes' if own == 'c45' else 'no'}")
    kinds = {
        "categorical": options.categorical,
        "missing": own,
        "pruning": own,
        "empty": "yes" if options.empty_branches else "no",
        "no_gain": "yes" if options.self_pruning else "no",
    }
    return say(f"rule.{rule}.{kinds[rule]}") if rule in kinds else ""
