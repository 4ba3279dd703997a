"""Pruning in sentences: a step of the path, and a branch on trial before validation rows."""

from collections.abc import Iterable, Sequence

from dtviz.engine import JUST_ABOVE_ZERO, Dataset, Node, PruningStep, Tree
from dtviz.evaluation.reduced_error import ReducedErrorStep
from dtviz.story import Caption, Remark, Wording
from dtviz.story.alphas import DIGITS, branch_name, rounds_up, step_text
from dtviz.story.conditions import row_name
from dtviz.story.scores import mistakes_text
from dtviz.text import Translator


def totals(
    path: Sequence[PruningStep], position: int, others: Iterable[int], translate: Translator
) -> list[tuple[str, str]]:
    """Cost + alpha × leaves at one step's alpha, as a sum and its value, for some trees of the path."""
    alpha, listed = path[position].alpha if path[position].alpha > JUST_ABOVE_ZERO else 0.0, []
    for other in others:
        step = path[other]
        total = translate.number(step.impurity + alpha * step.leaves, DIGITS)
        # At its own alpha a tree costs the same as the one before it, and wins by being smaller.
        value = translate("prune.tie", total=total) if other == position - 1 else total
        listed.append((f"{translate.number(step.impurity, DIGITS)} + α × {step.leaves}", value))
    return listed


def step_caption(
    tree: Tree, path: Sequence[PruningStep], position: int, wording: Wording, remarks: Sequence[str]
) -> Caption:
    translate, step = wording.translate, path[position]
    leaves, alpha = translate("units.leaves", count=step.leaves), step_text(path, position, translate)
    limited = not position and any(node.stop == "max_depth" for node in tree.nodes)
    key = "prune.cut" if position else "prune.start_limited" if limited else "prune.start"
    headline = translate(key, alpha=alpha, leaves=leaves, count=step.leaves)
    cost = translate.number(step.impurity, DIGITS)
    sentences = [translate("prune.impurity", value=cost) if position else translate("prune.price")]
    if position + 1 < len(path):
        following = path[position + 1]
        key = "prune.next_free" if following.alpha == JUST_ABOVE_ZERO else "prune.next"
        question = branch_name(tree.node(following.cut[0]), wording)
        next_alpha = step_text(path, position + 1, translate)
        if rounds_up(following.alpha, translate):
            next_alpha = translate("prune.rounded_up", alpha=next_alpha)
        sentences.append(translate(key, count=len(following.cut), question=question, alpha=next_alpha))
    else:
        sentences.append(translate("prune.nothing"))
    return Caption(headline, " ".join(sentences), leaves, tuple(map(Remark, remarks)))


def error_text(validation: Dataset, error: float, translate: Translator) -> str:
    """A sum of errors on validation rows."""
    if validation.classes is None:
        return translate("reduced.squared", value=translate.number(error, DIGITS))
    return mistakes_text(error, translate, weighed=validation.weighs_rows)


def verdict_caption(tree: Tree, validation: Dataset, verdict: ReducedErrorStep, wording: Wording) -> Caption:
    translate, question = wording.translate, branch_name(tree.node(verdict.node), wording)
    outcome = "cut" if verdict.cut else "keep"
    key = f"reduced.{outcome}_detail" if verdict.rows else "reduced.no_rows"
    branch, leaf = (
        error_text(validation, error, translate) for error in (verdict.as_branch, verdict.as_leaf)
    )
    detail = translate(key, count=verdict.rows, branch=branch, leaf=leaf)
    return Caption(translate(f"reduced.{outcome}", question=question), detail, question)


def trial_remarks(tree: Tree, node: Node, validation: Dataset, wording: Wording) -> tuple[Remark, ...]:
    """Each validation row that reaches a branch, with what the branch and its leaf make of it."""
    translate, leaf, remarks = wording.translate, wording.prediction(node), []
    numbers, ends = validation.row_numbers.tolist(), tree.apply(validation.columns).tolist()
    for number, y, end in zip(numbers, validation.target.tolist(), ends, strict=True):
        actual = wording.label(validation.classes[y]) if validation.classes else translate.number(y)
        branch = wording.prediction(tree.node(end))
        remarks.append(
            translate(
                "reduced.row", number=row_name(validation, number), actual=actual, branch=branch, leaf=leaf
            )
        )
    if node.tied:
        remarks.append(translate("reduced.tied", leaf=leaf))
    return tuple(map(Remark, remarks))
