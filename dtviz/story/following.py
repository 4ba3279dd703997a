"""One row's way down a tree, in sentences."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from dtviz.engine import Dataset, Node, Split, Tree
from dtviz.story.captions import Caption, Remark
from dtviz.story.conditions import Wording, blanks
from dtviz.story.working import class_counts


@dataclass(frozen=True)
class Row:
    """A row as the tree reads it, its cells as text, and its true target if that is known."""

    values: Sequence[float]
    texts: Sequence[str]
    actual: float | None = None
    actual_text: str = ""


def cell_text(wording: Wording, feature: int, value: float) -> str:
    if math.isnan(value):
        return wording.say("condition.missing")
    numeric = wording.data.features[feature].categories is None
    return wording.say.exact(value) if numeric else wording.category(feature, int(value))


def table_row(data: Dataset, position: int, wording: Wording) -> Row:
    values = [float(column[position]) for column in data.columns]
    actual = float(data.target[position])
    label = wording.label(data.classes[int(actual)]) if data.classes else ""
    return Row(values, [cell_text(wording, *cell) for cell in enumerate(values)], actual, label)


def way_down(tree: Tree, row: Row, wording: Wording) -> Iterator[tuple[Node, Caption]]:
    """Each node that a row meets, with what happens there."""
    *passed, end = (node for node, _ in tree.walk([np.array([value]) for value in row.values]))
    for node, following in zip(passed, [*passed[1:], end], strict=False):
        yield node, _comparison(tree, node, node.children.index(following.id), row, wording)
    yield end, _answer(end, row, wording)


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
    flag = wording.is_flag(split.feature)
    if flag and value in (0, 1):
        return Caption(f"{name} {answer}", say("follow.category", feature=name, answer=answer), answer)
    threshold = wording.threshold(split.feature, split.threshold, beside=value)
    comparison = f"{text} {'>' if child else '≤'} {threshold}"
    key = "follow.above" if child else "follow.equal" if value == split.threshold else "follow.below"
    detail = say(
        "follow.not_flag" if flag else key, feature=name, value=text, threshold=threshold, answer=answer
    )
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
        detail += " " + say(key, actual=row.actual_text)
    remarks = []
    if node.split is not None:
        feature = node.split.feature
        key = "follow.unseen_blank" if math.isnan(row.values[feature]) else "follow.unseen"
        remarks.append(Remark(say(key, feature=wording.name(feature), value=row.texts[feature])))
    if node.tied:
        remarks.append(Remark(say("remark.tied_leaf", prediction=prediction)))
    return Caption(say("follow.answer", prediction=prediction), detail, prediction, tuple(remarks))
