"""One row's way down a tree, in sentences."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtviz.engine import Dataset, Node, Split, Tree
from dtviz.engine.data import Floats
from dtviz.engine.split import UNSEEN
from dtviz.story.algorithm_remarks import shares_text
from dtviz.story.captions import Caption, Remark
from dtviz.story.conditions import SIGNS, Wording, blanks
from dtviz.story.narration import tied_remark
from dtviz.story.working.classes import class_counts
from dtviz.text import short

# Of the leaves that a shared row reaches, this many are visited.
MAX_PARTS = 6


@dataclass(frozen=True)
class Row:
    """A row as the tree reads it, its cells as text, and its true target if that is known."""

    values: Sequence[float]
    texts: Sequence[str]
    actual: float | None = None
    actual_text: str = ""


def cell_text(wording: Wording, feature: int, value: float) -> str:
    if math.isnan(value):
        return wording.translate("condition.missing")
    numeric = wording.data.features[feature].categories is None
    return wording.amount(feature, value) if numeric else wording.category(feature, int(value))


def table_row(data: Dataset, position: int, wording: Wording) -> Row:
    values = [float(column[position]) for column in data.columns]
    actual = float(data.target[position])
    label = wording.label(data.classes[int(actual)]) if data.classes else ""
    # Held-out rows can have categories that the tree's own rows lack.
    own = wording if wording.data is data else Wording(data, wording.translate, wording.width)
    return Row(values, [cell_text(own, *cell) for cell in enumerate(values)], actual, label)


def decision_path(tree: Tree, row: Row, wording: Wording) -> Iterator[tuple[Node, Caption]]:
    """Each node that a row meets, with what happens there."""
    columns = [np.array([value]) for value in row.values]
    *passed, end = (node for node, _ in tree.walk(columns))
    for node, following in zip(passed, [*passed[1:], end], strict=False):
        yield node, _comparison(tree, node, node.children.index(following.id), row, wording)
    if end.split and end.split.shares and math.isnan(row.values[end.split.feature]):
        yield from _in_parts(tree, end, columns, row, wording)
    else:
        yield end, _answer(tree, end, row, wording)


def _in_parts(
    tree: Tree, top: Node, columns: list[Floats], row: Row, wording: Wording
) -> Iterator[tuple[Node, Caption]]:
    """C4.5 shares a row out. The last node is the top again, with the row's own class shares as its value."""
    assert top.split is not None
    translate, name = wording.translate, wording.name(top.split.feature)
    detail = translate("follow.shared", shares=shares_text(top.split, wording))
    yield top, Caption(translate("condition.is_missing", feature=name), detail)
    shares, predicted = tree.class_shares(columns)[0], int(tree.predict(columns)[0])
    prediction = wording.label((tree.data.classes or ())[predicted])
    ends = [(node, parts.item()) for node, _, parts in tree.spread(columns)]
    heaviest, terms = sorted(ends, key=lambda end: -end[1])[:MAX_PARTS], []
    for node, part in (end for end in ends if end in heaviest):
        own, whole = node.votes[predicted] / sum(node.votes), translate.percent(part)
        terms.append(f"{translate.rounded(part, 3)} × {translate.number(own, 3)}")
        detail = translate(
            "follow.part_detail", share=translate.percent(own), prediction=prediction, term=terms[-1]
        )
        headline = translate("follow.part", part=whole, condition=wording.way_to(tree, node))
        yield node, Caption(headline, detail, whole)
    total = " + ".join([*terms, "…"] if len(ends) > MAX_PARTS else terms)
    detail = translate(
        "follow.added", prediction=prediction, sum=total, share=translate.percent(shares.item(predicted))
    )
    summed = replace(top, value=tuple(shares.tolist()), weight=1.0)
    headline = translate("follow.answer", prediction=prediction)
    yield summed, Caption(headline, detail + _verdict(predicted, row, wording), prediction)


def _comparison(tree: Tree, node: Node, child: int, row: Row, wording: Wording) -> Caption:
    translate, split = wording.translate, node.split
    assert split is not None
    name, value, text = wording.name(split.feature), row.values[split.feature], row.texts[split.feature]
    answer = wording.answers(split, missing=False)[child]
    if split.route(np.array([value]))[0] == UNSEEN:
        by_rpart = tree.options.algorithm.missing_values == "surrogate"
        why = (
            _stand_in(split, answer, row, wording) if by_rpart else translate("follow.no_code", answer=answer)
        )
        return Caption(translate("condition.is", feature=name, value=text), why)
    if math.isnan(value):
        return Caption(
            translate("condition.is_missing", feature=name),
            translate(
                tree.options.algorithm.sentence(f"follow.{_why_missing(tree, node, split)}"),
                feature=name,
                answer=answer,
                branch=translate(f"follow.branch_{_how_larger(tree, node, child)}"),
            ),
        )
    by_category = translate("follow.category", feature=name, answer=answer)
    if split.threshold is None:
        return Caption(translate("condition.is", feature=name, value=text), by_category, text)
    flag = wording.is_flag(split.feature)
    if flag and value in (0, 1):
        return Caption(wording.conditions(split, missing=False)[child], by_category, answer)
    threshold = wording.threshold(split.feature, split.threshold, value, split.strict)
    comparison = f"{text} {SIGNS[split.strict][child]} {threshold}"
    key = "equal" if value == split.threshold else "above" if child else "below"
    key = "not_flag" if flag else f"{key}_strict" if split.strict else key
    detail = translate(f"follow.{key}", feature=name, value=text, threshold=threshold, answer=answer)
    return Caption(f"{name}: {comparison}", detail, comparison)


def _stand_in(split: Split, answer: str, row: Row, wording: Wording) -> str:
    """How rpart places a row that a split has no branch for."""
    for surrogate in split.surrogates:
        feature = surrogate.split.feature
        if surrogate.route(np.array([row.values[feature]]))[0] != UNSEEN:
            question = wording.question(surrogate.split)
            return wording.translate(
                "follow.surrogate", question=question, value=row.texts[feature], answer=answer
            )
    return wording.translate("follow.no_surrogate", answer=answer)


def _why_missing(tree: Tree, node: Node, split: Split) -> str:
    if split.threshold is None:
        return "missing_own"
    return "missing_learned" if blanks(tree, node, split.feature) else "missing_larger"


def _how_larger(tree: Tree, node: Node, child: int) -> str:
    """What a child has more of than its neighbour: `rows`, `weight`, or nothing when they are `tied`."""
    own, other = (tree.node(node.children[at]) for at in (child, child - 1))
    return "tied" if math.isclose(own.weight, other.weight) else "rows" if own.size > other.size else "weight"


def _verdict(predicted: float, row: Row, wording: Wording) -> str:
    translate = wording.translate
    if row.actual is None:
        return ""
    if wording.data.classes is None:
        actual = wording.in_target_unit(translate.number(row.actual, 10))
        miss = wording.in_target_unit(translate.rounded(abs(row.actual - predicted), 3))
        return " " + translate("follow.off", actual=actual, miss=miss)
    return " " + translate(
        "follow.right" if row.actual == predicted else "follow.wrong", actual=row.actual_text
    )


def _answer(tree: Tree, node: Node, row: Row, wording: Wording) -> Caption:
    translate, data, prediction = wording.translate, wording.data, wording.answer(node)
    if data.classes is None:
        detail = translate(tree.options.algorithm.sentence("follow.mean"), count=short(node.size))
    elif not node.samples:
        detail = translate("leaf.empty")
    else:
        majority = max(class_counts(node))
        facts = {
            "count": short(node.weight),
            "most": short(majority),
            "share": translate.percent(majority / node.weight),
        }
        detail = translate(
            "follow.classes" if data.in_rows else "follow.weighted", prediction=prediction, **facts
        )
    detail += _verdict(node.prediction, row, wording)
    remarks = []
    if node.split is not None:
        feature = node.split.feature
        key = "follow.unseen_blank" if math.isnan(row.values[feature]) else "follow.unseen"
        key = "follow.stays" if tree.options.algorithm.missing_values == "surrogate" else key
        remarks.append(Remark(translate(key, feature=wording.name(feature), value=row.texts[feature])))
    if node.tied:
        remarks.append(tied_remark(tree, node, wording))
    return Caption(translate("follow.answer", prediction=prediction), detail, prediction, tuple(remarks))
