"""A tree's rules in words."""

import math
from collections.abc import Container

from dtviz.engine import Tree
from dtviz.evaluation.rules import Condition, Rule, rules
from dtviz.story.conditions import SIGNS, Wording
from dtviz.text import Translator


def rule_text(rule: Rule, wording: Wording, with_blanks: Container[int]) -> tuple[list[str], str]:
    """A rule's conditions and its answer. Missing cells are named for the features in `with_blanks`."""
    conditions = [_condition(wording, f, c, f in with_blanks) for f, c in rule.conditions.items()]
    return conditions, wording.answer(rule.leaf)


def rule_sentence(rule: Rule, wording: Wording, with_blanks: Container[int]) -> str:
    translate, (conditions, answer) = wording.translate, rule_text(rule, wording, with_blanks)
    joined = f" {translate('rules.and')} ".join(conditions)
    return translate("rules.sentence" if conditions else "rules.always", conditions=joined, answer=answer)


def blanks_note(tree: Tree, translate: Translator, with_blanks: Container[int]) -> str:
    """What the rules cannot say themselves: that some have no rows, and where a row with a missing cell goes."""
    algorithm = tree.options.algorithm
    note = translate(algorithm.sentence(f"rules.missing_{algorithm.missing_values}"))
    unreached = any(rule.leaf.split or not rule.leaf.samples for rule in rules(tree, with_blanks))
    return f"{translate('rules.unreached')} {note}" if unreached else note


def _condition(wording: Wording, feature: int, condition: Condition, blank: bool) -> str:
    translate, name = wording.translate, wording.name(feature)
    if condition.categories is not None:
        allowed: list[int | None] = [*sorted(condition.categories)]
        if condition.missing and blank:
            allowed.append(None)
        return translate("condition.is", feature=name, value=wording.group(feature, allowed or [None]))
    if condition.low >= condition.high:
        return translate("condition.is_missing", feature=name)
    low, high = (
        wording.threshold(feature, end, strict=condition.strict) if math.isfinite(end) else ""
        for end in (condition.low, condition.high)
    )
    below, above = SIGNS[condition.strict]
    if (low or high) and (category := wording.stands_for(feature)):
        text = translate("condition.is" if low else "condition.is_not", feature=name, value=category)
    elif (low or high) and wording.is_flag(feature):
        text = f"{name} = {1 if low else 0}"
    elif low and high:
        text = f"{low} {SIGNS[not condition.strict][0]} {name} {below} {high}"
    elif low or high:
        text = f"{name} {above} {low}" if low else f"{name} {below} {high}"
    else:
        return translate("condition.is", feature=name, value=translate("condition.present"))
    return f"({translate('condition.or_missing', answer=text)})" if condition.missing and blank else text
