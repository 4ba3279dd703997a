"""Pruning in sentences and formulas: the weakest link, and a branch on trial before validation rows."""

import math
from collections.abc import Iterable, Sequence
from decimal import ROUND_CEILING, Context

from dtviz.engine import Node, PruningStep, Tree
from dtviz.engine.pruning import JUST_ABOVE_ZERO, Link
from dtviz.evaluation.reduced_error import Verdict
from dtviz.teaching.conditions import Wording
from dtviz.teaching.formula import Line, Working, over, summed, tex
from dtviz.teaching.narration import Caption, Remark
from dtviz.text import Words

DIGITS = 4
MOST_TERMS = 8
RULE = (r"\alpha", "= " + over("C(t) - C(T_t)", "L - 1"))


def alpha_text(alpha: float, say: Words) -> str:
    return say("prune.above_zero") if alpha == JUST_ABOVE_ZERO else say.number(alpha, DIGITS)


def alpha_to_type(path: Sequence[PruningStep], position: int) -> float:
    """A short number that prunes to this step. It is rounded up: rounding down would name the step before."""
    alpha = path[position].alpha
    following = path[position + 1].alpha if position + 1 < len(path) else math.inf
    if alpha == JUST_ABOVE_ZERO:
        return float(f"1e{math.floor(math.log10(min(following, 1e-6))) - 3}")
    for digits in range(DIGITS, 13):
        short = float(Context(digits, ROUND_CEILING).create_decimal(f"{alpha:.12e}"))
        if short < following * (1 - 1e-11):
            return short
    return alpha


def branch_name(node: Node, wording: Wording) -> str:
    assert node.split is not None
    return wording.question(node.split)


def link_working(tree: Tree, link: Link, say: Words) -> Working:
    """A branch's effective alpha. Costs get the digits it takes for their difference to come out right."""
    saving = link.alpha * (link.leaves - 1)
    lost = math.ceil(math.log10(link.cost / saving)) if saving > 1e-9 * link.cost else 0
    digits = DIGITS + max(0, lost)
    cost, branch_cost = (tex(say.number(value, digits)) for value in (link.cost, link.branch_cost))

    def term(node: Node) -> str:
        return rf"{over(node.samples, len(tree.data))} \cdot {tex(say.number(node.impurity, digits))}"

    below = [tree.node(link.node)]
    for node in below:
        below += map(tree.node, node.children)
    mixed = [node for node in below if node.split is None and node.impurity > 0]
    terms = summed(map(term, mixed), "= ") if 0 < len(mixed) <= MOST_TERMS else []
    filled = over(f"{cost} - {branch_cost}", f"{link.leaves} - 1")
    return Working(
        (Line("", (*RULE, f"= {filled}", rf"\approx {tex(say.number(link.alpha, DIGITS))}")),),
        (
            Line(say("prune.as_leaf"), ("C(t)", f"= {term(below[0])}", rf"\approx {cost}")),
            Line(say("prune.as_branch"), ("C(T_t)", *terms, rf"\approx {branch_cost}" if mixed else "= 0")),
            Line(say("summary.leaves"), ("L", f"= {link.leaves}")),
        ),
    )


def totals(
    path: Sequence[PruningStep], position: int, others: Iterable[int], say: Words
) -> list[tuple[str, str]]:
    """Cost + alpha × leaves at one step's alpha, as a sum and its value, for some trees of the path."""
    alpha, listed = path[position].alpha if path[position].alpha > JUST_ABOVE_ZERO else 0.0, []
    for other in others:
        step = path[other]
        total = say.number(step.impurity + alpha * step.leaves, DIGITS)
        # At its own alpha a tree costs the same as the one before it, and wins by being smaller.
        value = say("prune.tie", total=total) if other == position - 1 else total
        listed.append((f"{say.number(step.impurity, DIGITS)} + α × {step.leaves}", value))
    return listed


def step_caption(
    tree: Tree, path: Sequence[PruningStep], position: int, wording: Wording, remarks: Sequence[str]
) -> Caption:
    say, step = wording.say, path[position]
    leaves, alpha = say("units.leaves", count=step.leaves), alpha_text(step.alpha, say)
    headline = say("prune.cut" if position else "prune.start", alpha=alpha, leaves=leaves, count=step.leaves)
    sentences = [
        say("prune.impurity", value=say.number(step.impurity, DIGITS)) if position else say("prune.price")
    ]
    if position + 1 < len(path):
        following = path[position + 1]
        key = "prune.next_free" if following.alpha == JUST_ABOVE_ZERO else "prune.next"
        question = branch_name(tree.node(following.cut[0]), wording)
        sentences.append(
            say(key, count=len(following.cut), question=question, alpha=alpha_text(following.alpha, say))
        )
    else:
        sentences.append(say("prune.nothing"))
    return Caption(headline, " ".join(sentences), leaves, tuple(map(Remark, remarks)))


def error_text(tree: Tree, error: float, say: Words) -> str:
    """A sum of errors on validation rows."""
    if tree.data.classes is None:
        return say("reduced.squared", value=say.number(error, DIGITS))
    return say("units.mistakes", count=round(error))


def verdict_caption(tree: Tree, verdict: Verdict, wording: Wording) -> Caption:
    say, question = wording.say, branch_name(tree.node(verdict.node), wording)
    outcome = "cut" if verdict.cut else "keep"
    detail = say(
        f"reduced.{outcome}_detail" if verdict.rows else "reduced.no_rows",
        count=verdict.rows,
        branch=error_text(tree, verdict.as_branch, say),
        leaf=error_text(tree, verdict.as_leaf, say),
    )
    return Caption(say(f"reduced.{outcome}", question=question), detail, question)
