"""The arithmetic of an XGBoost node and split, from the sums G and H, for a student to check by hand."""

import math

import numpy as np

from dtviz.engine import Ints, Node, Split, Tree
from dtviz.engine.criteria import SecondOrder
from dtviz.engine.ensembles.exact_greedy import gradient_sum
from dtviz.story.conditions import Wording
from dtviz.story.formula import Line, Working, about, over, signed, summed, tex
from dtviz.story.scale import Scale

DIGITS = 5
# Up to this many rows, a sum is written out term by term.
SPELLED_ROWS = 6
SIDES = ("_L", "_R")


def similarity(G: object, H: object, reg_lambda: object = r"\lambda") -> str:
    return over(f"{{{G}}}^2", f"{H} + {reg_lambda}")


def gain_pieces(left: str, right: str, whole: str) -> tuple[str, str, str]:
    return left, f"+ {right}", f"- {whole}"


RULE = gain_pieces(*(similarity(f"G{side}", f"H{side}") for side in (*SIDES, "")))


class SecondOrderWorking:
    """ŷ = −G / (H + λ), and the gain G_L²/(H_L + λ) + G_R²/(H_R + λ) − G²/(H + λ)."""

    def __init__(self, tree: Tree, node: Node, wording: Wording) -> None:
        self.tree, self.node, self.wording, self.translate = tree, node, wording, wording.translate
        self.scale, self.criterion = (
            Scale.of(tree, node, self.translate),
            SecondOrder.of(tree.options.criterion),
        )
        self.reg_lambda = tex(self.translate.exact(self.criterion.reg_lambda))

    def number(self, value: float) -> str:
        return self.translate.number(value, DIGITS)

    def ending(self, value: float, rounded: str) -> str:
        """`= 39.4875` where six digits are all of a value, or else `≈` and its rounded text."""
        exact = math.isclose(float(f"{value:.6g}"), value, rel_tol=1e-12)
        return f"= {tex(self.translate.number(value, 6))}" if exact else about(rounded)

    def sums(self, rows: Ints | None = None) -> tuple[str, str]:
        """G and H as they are written."""
        rows, data = self.node.rows if rows is None else rows, self.tree.data
        return self.number(gradient_sum(data, rows)), self.number(float(data.weights_of(rows).sum()))

    def sums_text(self) -> str:
        """`G −9 · H 2`."""
        G, H = self.sums()
        return f"G {G} · H {H}"

    def sum_lines(self, label: str, rows: Ints, side: str = "") -> list[Line]:
        data, rows = self.tree.data, np.sort(rows)
        h = data.weights_of(rows).astype(float)
        lines = []
        totals = gradient_sum(data, rows), float(h.sum())
        for letter, terms, total in zip("gh", (-data.target[rows] * h, h), totals, strict=True):
            spelled = 1 < len(rows) <= SPELLED_ROWS
            pieces = (
                summed(signed(self.translate.rounded(one, 4)) for one in terms)
                if spelled
                else [rf"\Sigma {letter}"]
            )
            ending = self.ending(total, self.number(total))
            lines.append(Line(label if letter == "g" else "", (f"{letter.upper()}{side} =", *pieces, ending)))
        return lines

    def step_line(self, label: str = "") -> Line:
        if self.criterion.is_too_light(self.node.weight):
            lightest = tex(self.translate.exact(self.criterion.min_child_weight))
            return Line(
                self.translate("second_order.too_light"), ("H", about(self.sums()[1]), f"< {lightest}")
            )
        G, H = self.sums()
        rule, numbers = over("-G", r"H + \lambda"), over(f"-{signed(G)}", f"{tex(H)} + {self.reg_lambda}")
        ending = self.ending(self.node.prediction, self.wording.prediction(self.node))
        return Line(label, (rule, f"= {numbers}", ending))

    def _left_line(self) -> Line:
        """R is what the gains are taken from."""
        squares, score = r"\Sigma " + over("g^2", "h"), similarity("G", "H")
        pieces = () if self.criterion.is_too_light(self.node.weight) else (f"- {score}",)
        ending = about(self.scale.impurity(self.node))
        return Line(self.translate("working.before"), (f"R(S) = {squares}", *pieces, ending))

    def impurity(self) -> Working:
        return Working(tuple(self.sum_lines("", self.node.rows)), (self.step_line(), self._left_line()))

    def leaf(self) -> Working:
        return Working((self.step_line(),), (*self.sum_lines("", self.node.rows), self._left_line()))

    def rule(self, width: int) -> Working:
        return Working((Line(self.translate("player.gain"), RULE),))

    def branches(self, split: Split) -> list[tuple[str, Ints]]:
        """Each branch's answer and rows."""
        rows = self.node.rows
        child = split.route(self.tree.data.features[split.feature].values[rows])
        answers = self.wording.answers_at(self.tree, self.node, split)
        return [(answer, rows[child == side]) for side, answer in enumerate(answers)]

    def gain_line(self, split: Split) -> Line:
        parts = (*(rows for _, rows in self.branches(split)), self.node.rows)
        terms = (similarity(signed(G), tex(H), self.reg_lambda) for G, H in map(self.sums, parts))
        ending = self.ending(split.gain * self.node.weight, self.scale.total(split.gain))
        return Line(self.translate("player.gain"), (*gain_pieces(*terms), ending))

    def gain(self, split: Split) -> Working:
        """The details start with R before the split, and end with R after it."""
        scale, node = self.scale, self.node
        sides = zip(self.branches(split), SIDES, strict=True)
        sums = [line for (answer, rows), side in sides for line in self.sum_lines(answer, rows, side)]
        left = (tex(scale.impurity(node)), f"- {signed(scale.total(split.gain))}")
        after = Line(self.translate("working.left"), (*left, about(scale.total(node.impurity - split.gain))))
        return Working((self.gain_line(split),), (self._left_line(), *sums, after))
