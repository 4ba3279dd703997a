"""How a tree answers: one row's way down in sentences, and the whole tree as rules."""

import math
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from dtviz.engine import Dataset, Node, Split, Tree
from dtviz.evaluation.rules import Condition, Rule
from dtviz.teaching.conditions import Wording, blanks
from dtviz.teaching.narration import Caption, Remark
from dtviz.teaching.working import class_counts


@dataclass(frozen=True)
class Row:
    """A row as the tree reads it, its cells as text, and its true target if that is known."""

    values: Sequence[float]
    texts: Sequence[str]
    actual: float | None = None


def cell_text(wording: Wording, feature: int, value: float) -> str:
    if math.isnan(value):
        return wording.say("condition.missing")
    numeric = wording.data.features[feature].categories is None
    return wording.say.exact(value) if numeric else wording.category(feature, int(value))


def table_row(data: Dataset, position: int, wording: Wording) -> Row:
    values = [float(column[position]) for column in data.columns]
    return Row(
        values, [cell_text(wording, *cell) for cell in enumerate(values)], float(data.target[position])
    )


def way_down(tree: Tree, row: Row, wording: Wording) -> Iterator[tuple[Node, Caption]]:
    """Each node that a row meets, with what happens there."""
    *passed, end = (node for node, _ in tree.walk([np.array([value]) for value in row.values]))
    for node, following in zip(passed, [*passed[1:], end], strict=False):
        yield node, _comparison(tree, node, node.children.index(following.id), row, wording)
    yield end, _answer(end, row, wording)


def rule_text(rule: Rule, wording: Wording, with_blanks: Container[int]) -> tuple[list[str], str]:
    """A rule's conditions and its answer. Missing cells are named for the features in `with_blanks`."""
    conditions = [_condition(wording, f, c, f in with_blanks) for f, c in rule.conditions.items()]
    return conditions, wording.prediction(rule.leaf)


def rule_sentence(rule: Rule, wording: Wording, with_blanks: Container[int]) -> str:
    say, (conditions, answer) = wording.say, rule_text(rule, wording, with_blanks)
    joined = f" {say('rules.and')} ".join(conditions)
    return say("rules.sentence" if conditions else "rules.always", conditions=joined, answer=answer)


def _condition(wording: Wording, feature: int, condition: Condition, blank: bool) -> str:
    say, name = wording.say, wording.name(feature)
    if condition.categories is not None:
        allowed: list[int | None] = [*sorted(condition.categories), *[None] * (condition.missing and blank)]
        return say("condition.is", feature=name, value=wording.group(feature, allowed or [None]))
    if condition.low >= condition.high:
        return say("condition.is_missing", feature=name)
    # Exact thresholds: a rounded one could send a new row the other way.
    low, high = math.isfinite(condition.low), math.isfinite(condition.high)
    if low and high:
        text = f"{say.exact(condition.low)} < {name} ≤ {say.exact(condition.high)}"
    elif low or high:
        text = f"{name} > {say.exact(condition.low)}" if low else f"{name} ≤ {say.exact(condition.high)}"
    else:
        return say("condition.is", feature=name, value=say("condition.present"))
    return f"({say('condition.or_missing', answer=text)})" if condition.missing and blank else text


def _comparison(tree: Tree, node: Node, child: int, row: Row, wording: Wording) -> Caption:
    say, split = wording.say, node.split
    assert split is not None
    name, value, text = wording.name(split.feature), row.values[split.feature], row.texts[split.feature]
    answer = wording.answers(split, missing=False)[child]
    if math.isnan(value):
        return Caption(
            say("condition.is_missing", feature=name),
            say(f"follow.{_why_missing(tree, node, split)}", feature=name, answer=answer),
        )
    if split.threshold is None:
        headline = say("condition.is", feature=name, value=text)
        return Caption(headline, say("follow.category", feature=name, answer=answer), text)
    threshold = say.exact(split.threshold)
    comparison = f"{text} {'>' if child else '≤'} {threshold}"
    key = "follow.above" if child else "follow.equal" if value == split.threshold else "follow.below"
    detail = say(key, feature=name, value=text, threshold=threshold)
    return Caption(f"{name}: {comparison}", detail, comparison)


def _why_missing(tree: Tree, node: Node, split: Split) -> str:
    if split.threshold is None:
        return "missing_own"
    return "missing_learned" if blanks(tree, node, split.feature) else "missing_larger"


def _answer(node: Node, row: Row, wording: Wording) -> Caption:
    say, data, prediction = wording.say, wording.data, wording.prediction(node)
    if data.classes is None:
        detail = say("follow.mean", count=node.samples)
    else:
        most = max(class_counts(node))
        share = say.percent(most / node.samples)
        detail = say("follow.classes", count=node.samples, most=most, prediction=prediction, share=share)
    if row.actual is not None and data.classes is None:
        miss = say.number(abs(row.actual - node.prediction), 3)
        detail += " " + say("follow.off", actual=say.number(row.actual, 10), miss=miss)
    elif row.actual is not None and data.classes is not None:
        key = "follow.right" if row.actual == node.prediction else "follow.wrong"
        detail += " " + say(key, actual=wording.label(data.classes[int(row.actual)]))
    remarks = []
    if node.split is not None:
        feature = node.split.feature
        key = "follow.unseen_blank" if math.isnan(row.values[feature]) else "follow.unseen"
        remarks.append(Remark(say(key, feature=wording.name(feature), value=row.texts[feature])))
    if node.tied:
        remarks.append(Remark(say("remark.tied_leaf", prediction=prediction)))
    return Caption(say("follow.answer", prediction=prediction), detail, prediction, tuple(remarks))
