"""Alphas as they are shown and typed, and the working of a branch's alpha."""

import math
from collections.abc import Sequence
from decimal import ROUND_CEILING, Context

from dtviz.engine import JUST_ABOVE_ZERO, Link, Node, PruningStep, Tree
from dtviz.story.conditions import Wording
from dtviz.story.formula import Line, Working, about, over, summed, tex
from dtviz.text import Translator
from dtviz.text.numbers import read_number

DIGITS = 4
MAX_TERMS = 8
RULE = (r"\alpha", "= " + over("C(t) - C(T_t)", "L - 1"))


def alpha_text(alpha: float, translate: Translator, below: float = math.inf) -> str:
    """An alpha as it is shown, so that typing it prunes that branch. `below` is the next alpha up."""
    if alpha == JUST_ABOVE_ZERO:
        return translate("prune.above_zero")
    return translate.number(rounded_up(alpha, below), 13)


def step_text(path: Sequence[PruningStep], position: int, translate: Translator) -> str:
    return alpha_text(path[position].alpha, translate, _following(path, position))


def alpha_to_type(path: Sequence[PruningStep], position: int) -> float:
    """A short number that prunes to this step."""
    alpha, following = path[position].alpha, _following(path, position)
    if alpha == JUST_ABOVE_ZERO:
        return float(f"1e{math.floor(math.log10(min(following, 1e-6))) - 3}")
    return rounded_up(alpha, following)


def rounded_up(alpha: float, below: float = math.inf, least: int = DIGITS) -> float:
    """An alpha rounded up to few digits, yet under `below`. Rounded down, it would name the step before."""
    for digits in range(least, 13):
        short = float(Context(digits, ROUND_CEILING).create_decimal(f"{alpha:.12e}"))
        if short < below * (1 - 1e-11):
            return short
    return alpha


def rounds_up(alpha: float, translate: Translator) -> bool:
    """Whether it is shown as another number than the nearest."""
    return translate.number(alpha, DIGITS) != translate.number(rounded_up(alpha), DIGITS)


def _following(path: Sequence[PruningStep], position: int) -> float:
    return path[position + 1].alpha if position + 1 < len(path) else math.inf


def branch_name(node: Node, wording: Wording) -> str:
    assert node.split is not None
    return wording.question(node.split)


def link_working(tree: Tree, link: Link, translate: Translator) -> Working:
    """A branch's effective alpha. Costs get the digits it takes for their difference to come out right."""
    # Where the alpha on screen is not the nearest short number, more digits show why.
    alpha_digits = DIGITS + 2 if rounds_up(link.alpha, translate) else DIGITS

    def comes_out(digits: int) -> bool:
        cost, branch_cost = (
            read_number(translate.number(one, digits)) or 0 for one in (link.cost, link.branch_cost)
        )
        by_hand = (cost - branch_cost) / (link.leaves - 1)
        return translate.number(by_hand * (1 + 1e-12), alpha_digits) == translate.number(
            link.alpha, alpha_digits
        )

    digits = next(filter(comes_out, range(alpha_digits, 13)), alpha_digits)
    cost, branch_cost = (tex(translate.number(value, digits)) for value in (link.cost, link.branch_cost))

    def term(node: Node) -> str:
        share = over(tex(translate.weight(node.weight)), tex(translate.weight(tree.data.weight)))
        return rf"{share} \cdot {tex(translate.number(node.impurity, digits))}"

    def ending(value: float, places: int, *parts: float) -> str:
        """`=` if the result and all that it is worked out from are printed whole."""
        whole = all(math.isclose(one, float(f"{one:.{places}g}"), rel_tol=1e-12) for one in (value, *parts))
        return (
            f"= {tex(translate.number(value, places))}" if whole else about(translate.number(value, places))
        )

    below = [tree.node(link.node)]
    for node in below:
        below += map(tree.node, node.children)
    mixed = [node for node in below if node.split is None and node.impurity > 0]
    terms = summed(map(term, mixed), "= ") if 0 < len(mixed) <= MAX_TERMS else []
    filled = over(f"{cost} - {branch_cost}", f"{link.leaves} - 1")
    branch = ("C(T_t)", *terms, ending(link.branch_cost, digits, *(node.impurity for node in mixed)))
    details = (
        Line(
            translate("prune.as_leaf"),
            ("C(t)", f"= {term(below[0])}", ending(link.cost, digits, below[0].impurity)),
        ),
        Line(translate("prune.as_branch"), branch),
        Line(translate("summary.leaves"), ("L", f"= {link.leaves}")),
    )
    alpha = ending(link.alpha, alpha_digits, link.cost, link.branch_cost)
    return Working((Line("", (*RULE, f"= {filled}", alpha)),), details)
