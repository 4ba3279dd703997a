"""Where two algorithms' trees part, and the rule that did it, in words."""

from dtviz.engine import Options, Tree
from dtviz.evaluation.divergence import divergences
from dtviz.story import Caption
from dtviz.text import Translator
from dtviz.topics.compare.differences import Difference, decision, place_of


def between_algorithms(left: Tree, right: Tree, translate: Translator) -> list[Difference]:
    one, other = (translate(f"{tree.options.algorithm.section}.name") for tree in (left, right))
    found: list[Difference] = []
    for divergence in divergences(left, right):
        pair, place = divergence.pair, place_of(left, divergence.pair.left, translate)
        mine, theirs = decision(left, pair.left, translate), decision(right, pair.right, translate)
        key = "both" if mine == theirs else "each"
        sentences = [translate(f"rule.{key}", one=one, other=other, left=mine, right=theirs)]
        for rule in divergence.rules:
            ways = [_way(rule, tree.options, translate) for tree in (left, right)]
            key = "rule.tie" if rule == "tie" else "rule.is"
            sentences.append(translate(key, one=one, other=other, left=ways[0], right=ways[1]))
        key = "written" if divergence.rules == ("threshold",) else "later" if found else "first"
        found.append((pair, Caption(translate(f"parting.{key}", place=place), " ".join(sentences), place)))
    detail = translate("rule.none_detail" if one != other else "parting.same")
    return found or [(None, Caption(translate("rule.none"), detail))]


def _way(rule: str, options: Options, translate: Translator) -> str:
    """What an algorithm does under a rule, as the rest of a sentence that starts with its name."""
    algorithm = options.algorithm
    if rule == "min_samples_leaf":
        return translate(f"rule.{rule}", count=options.min_samples_leaf)
    if rule == "min_samples_split":
        return translate(f"rule.{rule}", count=max(options.min_samples_split, 2 * options.min_samples_leaf))
    if rule == "criterion":
        return translate("rule.criterion", name=translate(f"criterion.{options.criterion}.name"))
    has = {
        "average": algorithm.needs_average_gain,
        "penalty": algorithm.penalises_thresholds,
        "side": algorithm.scales_min_side,
        "collapse": algorithm.pruning == "pessimistic",
        "raising": algorithm.pruning == "pessimistic",
        "threshold": algorithm.thresholds_from_data,
        "empty": options.empty_branches,
        "no_gain": algorithm.needs_gain,
    }
    kinds = {name: "yes" if held else "no" for name, held in has.items()}
    kinds.update(categorical=options.categorical, missing=algorithm.missing_values)
    if (options.categorical, algorithm.missing_values) == ("multiway", "best_side"):
        kinds["missing"] = "own_branch"
    kinds["pruning"] = algorithm.pruning or "none"
    return translate(algorithm.sentence(f"rule.{rule}.{kinds[rule]}")) if rule in kinds else ""
